"""What the headers of peak tables and lists of results say, and whether names look like compounds or like samples."""

import re
from collections.abc import Sequence
from enum import Enum, auto

from pcastudio.core.data.roles import measures, words
from pcastudio.core.data.roles.words import any_of, plain_words


class Fact(Enum):
    """What a column says of each feature."""

    MASS = auto()
    TIME = auto()
    RETENTION_INDEX = auto()
    NAME = auto()
    FORMULA = auto()
    IDENTIFIER = auto()
    STATISTIC = auto()
    OTHER = auto()


_ABOUT = any_of("row average avg mean median med calc calculated measured observed exp precursor apex basepeak peak")
_FEATURE = any_of(
    "row alignment align feature peak compound comp metabolite component analyte lipid molecule peptide protein "
    "gene variable scan cluster bucket chemical biochemical substance constituent"
)
# not shown: words to look for in files
_STATISTICS = any_of(
    "means? avg average median sd std stdev stdv rsd cv sem fold_change log2?_fc fc log2_fold ratio p_values? p_val "
    "q_values? p_adj adj_p fdr vip anova tstat t_test variance group_area group_cv"
)
# not shown: words to look for in files
_DESCRIPTIONS = any_of(
    "adducts? isotop\\w* charge ccs mobility polarity ion ions mode annotations? annot identity identifications? "
    "identified inchi_key inchi smiles cas hmdb kegg pubchem chebi lipid_maps ontology pathway superclass subclass "
    "scores? similarity matched match spectrum spectra ms2 msms ms_ms fragment\\w* ppm error delta\\w* fwhm width "
    "npeaks pcgroup peakidx found_in fill s_n snr dot_product comments? tags? checked flag\\w* ri index platform "
    "library reference partners correlation network peptides coverage confidence mass weight mw mz rt m_z status "
    "rating sequence purity quality missing lod loq mdl q3 chr start end strand thresholds? oavs?"
)
# not shown: words to look for in files
_RETENTION_INDEX = any_of("l?ri ki kovats(?:_index)? retention_ind(?:ex|ices)")
_FACTS = (
    (
        Fact.MASS,
        rf"(?:{_ABOUT} ?)?(?:m ?z|quant mass|pepmass|(?:exact|neutral|monoisotopic|accurate) mass)(?: ?{_ABOUT})?"
        r"|q1|质荷比",
    ),
    (
        Fact.TIME,
        rf"(?:{_ABOUT} ?)?(?:r ?t|t ?r|rtime|ret(?:ention)? ?time)(?: ?{_ABOUT})?(?: ?(?:min|minutes|s|sec|seconds))?"
        r"|tmean|保留时间.*",
    ),
    (Fact.RETENTION_INDEX, rf"(?:\w+ )?{_RETENTION_INDEX}(?: ?(?:exp|lit|cal|ref|obs)\w*| \w+|[a-d])?|.*保留指数.*"),
    (Fact.FORMULA, r"(?:\w+ )?formula|分子式|化学式"),
    (Fact.IDENTIFIER, rf"(?:{_FEATURE} ?)?(?:id|idx|no|nr|num|number|index|#)|序号|编号|峰号"),
    (
        Fact.NAME,
        rf"(?:ms2 )?(?:{_FEATURE}s? ?)?names?(?: [a-z]+)?|{_FEATURE}s?|row identity.*|accession|\w+ compounds?"
        r"|(?:化合物|代谢物|物质|成分|组分|中文|英文)?(?:名称|名)?",
    ),
    (
        Fact.STATISTIC,
        rf"(?:.* )?{_STATISTICS}(?: .*)?|fold|p|total|sum|min|max|(?:min|max)(?:imum)? \D+|.*(?:平均|均值|标准差).*",
    ),
    (
        Fact.OTHER,
        rf"(?:\D* )?{_DESCRIPTIONS}(?: \D*)?|(?:mz|rt)(?:min|max)|(?:mz|rt) range.*|row \D+|ms ?[12](?: .*)?"
        r"|factor|level|units?|class|(?:peak )?(?:area|height|intensity)(?: max| range.*)?"
        r"|.*(?:指数|匹配度|分子量|相似度|阈值|单位|类别|分类|cas.?)",
    ),
)
_FACT = re.compile("|".join(f"(?P<{fact.name}>{pattern})" for fact, pattern in _FACTS))
_RAW_FILE = r"\.(?:mz(?:x?ml|data)|cdf|raw|wiff2?|abf|lcd|qgd|bam|d)(?![a-z])"
_RAW = re.compile(_RAW_FILE, re.IGNORECASE)
# The best measure of amount comes first.
AMOUNTS = ("lfq intensity", "area", "abundance", "height", "intensity", "concentration", "amount", "峰面积", "含量")
_AMOUNT = rf"(?:(?:norm\w*|raw|group|peak|corrected|scaled)\W+)*(?:{'|'.join(AMOUNTS)})"
_PER_SAMPLE = (
    re.compile(r"datafile:(?P<sample>.+?\.\w+):(?P<measure>.+)", re.IGNORECASE),
    re.compile(rf"(?P<measure>[^:]*[^\W\d][^:]*): (?P<sample>.+{_RAW_FILE}.*|.+\(F\d+\))", re.IGNORECASE),
    re.compile(
        rf"(?P<sample>.+{_RAW_FILE})(?: filtered| baseline-corrected)*[ ._](?P<measure>[^\W\d].*)", re.IGNORECASE
    ),
    re.compile(rf"(?P<measure>{_AMOUNT})(?:: ?|[ _.\[])(?P<sample>[^(\[%].*?)\]?", re.IGNORECASE),
    re.compile(r"(?P<measure>abundances \((?:normalized|scaled)\)): (?P<sample>.+)", re.IGNORECASE),
    re.compile(rf"(?P<sample>.+?)[ _.:](?P<measure>{_AMOUNT}|peak \D+)", re.IGNORECASE),
)
_DIGITS = re.compile(r"\d+")
_BETWEEN_PARTS = re.compile(r"[ _.:\[]")
_UNKNOWN = re.compile(r"(?:unknown|unidentified|w/o ms2|no ms2|no match|null|n/?a\b|nan\b|-$|未知).*", re.IGNORECASE)
_RESULT = any_of("values? results? conc concentration amount abundance intensity area height response")
_VALUE = re.compile(
    rf"(?:\w+ ){{0,2}}{_RESULT}"
    r"(?: \w+){0,2}|absorbance|abs|reflectance|signal|counts?|content|reading|measurement|ct|cq|wert|valor|valeur"
    r"|.*(?:含量|浓度|结果|峰面积|强度|吸光度|值)"
)
_ANALYTES = re.compile(
    rf"(?:\w+ )?(?:{_FEATURE}|element|parameter|param|determinand|characteristic|measure|attribute|wave|shift|assay"
    r"|target)(?: ?(?:id|name|code|label))?|test(?: name)?|key|.*(?:项目|指标|元素|化合物|参数)(?:名称?)?"
)
_NUMBERED_VARIABLE = re.compile(
    rf"(?:{_FEATURE}|var|v|x|pc|ft|hmdb|ensg|otu|asv|band|bin|mz|m/z|rt|item|attr\w*|wl|峰)[\W_]*\d[\d.]*"
    r"|m\d+(?:\.\d+)?t\d+.*|\d+\.\d+[_/@]+\d+\.\d+.*",
    re.IGNORECASE,
)
_MOST_JUDGED = 100


def fact_of(header: str) -> Fact | None:
    plain = plain_words(header)
    found = _FACT.fullmatch(plain)
    return Fact[str(found.lastgroup)] if found and plain and not _RAW.search(header) else None


def sample_and_measure(header: str) -> tuple[str, str]:
    """'leaf_1.mzML Peak area' as ('leaf_1.mzML', 'Peak area'). The measure is empty where the header names none."""
    for pattern in _PER_SAMPLE if _BETWEEN_PARTS.search(header) else ():
        if found := pattern.fullmatch(header[:300]):
            return found["sample"], found["measure"]
    return header, ""


def injection_name(header: str) -> str:
    """The sample's name without its measure and the suffix of its file."""
    sample = sample_and_measure(header)[0]
    return re.sub(rf"{_RAW_FILE}(?: \(F\d+\))?$", "", sample, flags=re.IGNORECASE) or header


def is_unknown(name: str) -> bool:
    return not name or bool(_UNKNOWN.fullmatch(name))


def names_values(header: str) -> bool:
    """Such as Result or Peak area, which head the numbers of any analyte."""
    return bool(_VALUE.fullmatch(plain_words(header)))


def names_signal(header: str) -> bool:
    """What the detector gave, from which a concentration is worked out."""
    return bool(re.search(r"area|height|intensity|response|峰面积|强度", header, re.IGNORECASE))


def share_of_variables(names: Sequence[str]) -> float:
    """How many of these names are of something measured, or of numbered features."""
    # Glycine_1 to Glycine_6 are samples of one compound.
    stems = set(filter(_NUMBERED_VARIABLE.fullmatch, names))
    stems |= {
        re.sub(r"[ _-]\d+$", "", name) for name in names if name not in stems and measures.names_measurement(name)
    }
    return len(stems) / max(1, len(set(names)))


def are_serial(names: Sequence[str]) -> bool:
    """Such as W01, W02, or QC1 and Serum4."""
    numbered = list(filter(_DIGITS.search, names))
    stems = {_DIGITS.sub("#", name) for name in numbered}
    if len(numbered) < max(3, 0.8 * len(names)) or 2.5 * len(stems) > len(numbered):
        return False
    return stems.isdisjoint({"#", "#.#"}) and share_of_variables(names) < 0.4


def are_called_samples(names: Sequence[str]) -> bool:
    """Such as Sample 1, or the names of raw files."""
    names = names[:: 1 + len(names) // _MOST_JUDGED]
    called = sum(bool(_RAW.search(name)) or words.names_samples(re.sub(r"[\d\W_]+$", "", name)) for name in names)
    return called > 0.8 * len(names)


def names_analytes(header: str) -> bool:
    """Heads the column of a list of results that says what each row measured."""
    return bool(_ANALYTES.fullmatch(plain_words(header)))
