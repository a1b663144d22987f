"""The publications that the methods' descriptions cite."""

DISCRIMINANTS = (
    "Fisher, R. A. (1936). The use of multiple measurements in taxonomic problems. Annals of Eugenics 7, 179-188."
)
MODERATION = (
    "Smyth, G. K. (2004). Linear models and empirical Bayes methods for assessing differential expression in "
    "microarray experiments. Statistical Applications in Genetics and Molecular Biology 3, Article 3."
)
SHRINKAGE = (
    "Chen, Y., Wiesel, A., Eldar, Y. C. and Hero, A. O. (2010). Shrinkage algorithms for MMSE covariance estimation. "
    "IEEE Transactions on Signal Processing 58, 5016-5029."
)
GAMMA_LIMITS = (
    "Krishnamoorthy, K., Mathew, T. and Mukherjee, S. (2008). Normal-based methods for a gamma distribution: "
    "prediction and tolerance intervals and stress-strength reliability. Technometrics 50, 69-78."
)
SIDAK = (
    "Šidák, Z. (1967). Rectangular confidence regions for the means of multivariate normal distributions. "
    "Journal of the American Statistical Association 62, 626-633."
)
SIMCA = (
    "Wold, S. (1976). Pattern recognition by means of disjoint principal components models. "
    "Pattern Recognition 8, 127-139."
)
SCALED_CHI_SQUARE = (
    "Box, G. E. P. (1954). Some theorems on quadratic forms applied in the study of analysis of variance problems, "
    "I. Annals of Mathematical Statistics 25, 290-302."
)
DD_SIMCA = (
    "Pomerantsev, A. L. and Rodionova, O. Ye. (2014). Concept and role of extreme objects in PCA/SIMCA. "
    "Journal of Chemometrics 28, 429-438."
)
