"""The publications that these sections cite. Steps and class methods declare their own."""

from pcastudio.core.references import Reference

_CHEMOLAB = "Chemometrics and Intelligent Laboratory Systems"  # not shown in translation

PCA = Reference(
    authors=("Wold, S.", "Esbensen, K.", "Geladi, P."),
    year=1987,
    title="Principal component analysis",
    source=_CHEMOLAB,
    volume="2",
    pages="37-52",
)
MISSING_CELLS = Reference(
    authors=("Nelson, P. R. C.", "Taylor, P. A.", "MacGregor, J. F."),
    year=1996,
    title="Missing data methods in PCA and PLS: score calculations with incomplete observations",
    source=_CHEMOLAB,
    volume="35",
    pages="45-65",
)
CROSS_VALIDATION = Reference(
    authors=("Bro, R.", "Kjeldahl, K.", "Smilde, A. K.", "Kiers, H. A. L."),
    year=2008,
    title="Cross-validation of component models: a critical look at current methods",
    source="Analytical and Bioanalytical Chemistry",
    volume="390",
    pages="1241-1251",
)
SCALING = Reference(
    authors=("van den Berg, R. A.", "Hoefsloot, H. C. J.", "Westerhuis, J. A.", "Smilde, A. K.", "van der Werf, M. J."),
    year=2006,
    title="Centering, scaling, and transformations: improving the biological information content of metabolomics data",
    source="BMC Genomics",
    volume="7",
    pages="142",
)
HOTELLING = Reference(
    authors=("Hotelling, H.",),
    year=1931,
    title="The generalization of Student's ratio",
    source="Annals of Mathematical Statistics",
    volume="2",
    pages="360-378",
)
T2_LIMITS = Reference(
    authors=("Tracy, N. D.", "Young, J. C.", "Mason, R. L."),
    year=1992,
    title="Multivariate control charts for individual observations",
    source="Journal of Quality Technology",
    volume="24",
    pages="88-95",
)
JACKSON_MUDHOLKAR = Reference(
    authors=("Jackson, J. E.", "Mudholkar, G. S."),
    year=1979,
    title="Control procedures for residuals associated with principal component analysis",
    source="Technometrics",
    volume="21",
    pages="341-349",
)
KENNARD_STONE = Reference(
    authors=("Kennard, R. W.", "Stone, L. A."),
    year=1969,
    title="Computer aided design of experiments",
    source="Technometrics",
    volume="11",
    pages="137-148",
)
