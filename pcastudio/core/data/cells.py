"""What the text of one cell means, whether it was imported or typed."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from typing import Final

from pcastudio.core.data.dataset import CellKind

# The kinds of cell. Plain integers, as they fill arrays and hot loops. Their order lets a range test for a family.
EMPTY: Final = 0
NUMBER: Final = 1
UNSURE: Final = 2  # a number whose decimal mark is in doubt
LIMIT: Final = 3  # <0.01, n.d.
FAULT: Final = 4  # #DIV/0!, inf
FORMULA: Final = 5  # with no saved value
MEAN: Final = 6  # 2.5 ± 0.1, 12.3a ± 0.2: the value is beyond doubt
ANNOTATED: Final = 7  # 12%, 5 mg/L, >100
ABSENT: Final = 8  # NA, -
TEXT: Final = 9
DATE: Final = 10

_LONGEST_VALUE = 60  # characters
UNIT = (
    r"(?:%|‰|pp[mbt]|wt\.? ?%|°[CF]?|℃|a\.?u\.?|cps|cm(?:-1|⁻¹|\^-1)|1/cm|[nµμumc]m|[nµμumk]g|[µμum][lL]|[nµμum]M|k?eV"
    r"|[µμum]?mol|min|NTU|[kMm]?Pa|(?:[nµμumk]?(?:g|mol|eq|S)(?: \w{1,5})? ?/ ?\d* ?[µμumdkc]?(?:[lLg]|m[3³]?)))"
)
_PLAIN = str.maketrans("０１２３４５６７８９．。，＜＞％（）＋－−–\u00a0\u202f\u2009’", "0123456789..,<>%()+---   '")
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u200e\u200f\ufeff]")
_SIMPLE = re.compile(r"[+-]?(?:\d++[.,]?+\d*+|[.,]\d++)(?:[eE][+-]?\d+)?", re.ASCII)
_AMBIGUOUS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}", re.ASCII)
_GROUPED = re.compile(r"([+-]?[1-9]\d{0,2}([., '])(?:\d{2,3}\2)*\d{3})(?:(?!\2)[.,](\d*))?", re.ASCII)
_POWER = re.compile(r"([+-]?\d+(?:[.,]\d+|(?=.*\^)))(?: ?[x×*] ?10\^?|[dD](?=[+-]))([+-]?\d+)", re.ASCII)
_RAISED = re.compile(r"(?<=10)[⁻⁰¹²³⁴-⁹]+$")
_LOWERED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_FIGURE = r"[+-]?(?:\d[\d.,]*+|[.,]\d++)(?:[eE][+-]?\d+)?"
_NOT_DETECTED = (
    r"(?i:n[./]? ?[dq]\.?|n\.n\.?|n/f|b\.?d\.?l?\.?|b?l\.?o\.?[dq]\.?|b[lq][qld]|bm[dr]l|tr\.?|traces?"
    r"|non?[ -]?detect\w*|not (?:detect\w+|found)|undetect\w+|no peak"
    r"|below (?:the )?(?:l?lo[dq]|m?dl|(?:limit|detection|quanti)\D*)"
    r"|未检出|未檢出|未检测到|未测出|未检到|不检出|不検出|[低小]于(?:方法)?(?:检出|检测|定量)下?限|痕量|微量)"
)
# LOD, MDL, RL, the French LQ, the German NWG and their like.
_LIMIT_WORDS = (
    r"(?i:[a-z]?l\.?o?\.?[dqr]\.?[a-z]?|[a-z]{0,2}[dqr]\.?l\.?|nw?g|bg|n\.?d\.?|min\.?|blank|cal\w*|std\w*"
    r"|\D{0,16}(?:limit|detect|grenze|seuil)\D{0,16}|\w{0,6}限)"
)
_BELOW = re.compile(
    rf"(?:<=?|≤|≦|﹤|〈|小于|低于|(?i:less than)) ?({_FIGURE}) ?(?:{UNIT})? ?(?:U|\*|\(\D{{1,12}}\))?"
    rf"|(?:(?:<=?|≤|≦|﹤|〈) ?{_LIMIT_WORDS}?|{_NOT_DETECTED}) ?(?:[(=:<] ?<? ?({_FIGURE}) ?(?:{UNIT})? ?\)?)?"
    # Chinese monitoring reports write 0.01L, and American laboratories 0.01 U.
    r"|(0[.,]\d+)(?:L|\(L\)| ?U)"
)
# The letters and stars that mark significant differences, which may stand before the ± or after the deviation.
_LETTERS = rf"(?: ?(?!{UNIT}$)[\^(]?(?:[^\W\d_]|[*†#,]){{1,8}}\)?)?"
_MEAN = re.compile(rf"\(?({_FIGURE}){_LETTERS} ?(?:±|\+/?-|士) ?{_FIGURE}\)?{_LETTERS}")
_ANNOTATED = re.compile(
    rf"(?:>=?|≥|~|≈|ca\. ?|[$€£¥]) ?({_FIGURE})"
    rf"|({_FIGURE}) ?(?:{UNIT}|[€*†]+|{_LETTERS} ?(?:±|\+/?-).*|% ?±.*|\([\d.,]+\))"
    r"|([+-]?\d++[.,]\d++) ?(?:[^\W\d_]{1,4}|\(\D{1,12}\))"
)
_FAULT = re.compile(r"#[^\W\d][\w/]*[!?]|#N/[AD]|#NV|#{3,}|[+-]?inf(?:inity)?|Err:\d+", re.IGNORECASE)
_ABSENT = re.compile(r"n[./]?a\.?|nan|<na>|null|none|missing|-+|—+|[./?]|缺失", re.IGNORECASE)
_DATE = re.compile(r"\d{1,4}([-/.])\d{1,2}\1\d{1,4}(?:[ T].*)?|\d{1,2}:\d\d(?::\d\d.*)?(?: ?[AP]M)?|\d{4}年.*")
# Most texts are names, and are told quickly: W01, 2-Methylbutanal, 12-3, and any that begins with a letter but not with
# a word for a value. Na and Nd are elements, unlike NA and ND.
_WORD_FOR_VALUE = rf"{_NOT_DETECTED}|(?i:{_ABSENT.pattern}|{_FAULT.pattern}|less than)|ca\.|[小低]于"
NAME = re.compile(
    r"N[ad]|[0-9]++[#号]|(?![小低]于)[A-Za-z_一-鿿]{1,30}+[ -]?\d[\w.-]*+(?: [\w.-]++)*"
    rf"|(?:[0-9][0-9.,]*+(?:[-_@]|/(?=\d))(?!\d+[-/]\d)\w|(?!{_WORD_FOR_VALUE})[^\W\d_])[\w!-~]*+(?: [\w!-~]++)*"
)


def tidy(text: str) -> str:
    """Without the outer spaces, line breaks and invisible characters that a user cannot see."""
    return " ".join((text if text.isprintable() else _INVISIBLE.sub("", text)).split())


def _plain(text: str) -> str:
    # Excel guards text with a leading apostrophe, or by writing ="01".
    text = tidy(text if text.isascii() else text.translate(_PLAIN))
    return text[2:-1] if text.startswith('="') and text.endswith('"') else text.removeprefix("'")


def _mark_in(number: str) -> str:
    if "." in number:
        return "."
    return "," if "," in number else ""


def stated_mark(text: str) -> str:
    """The decimal mark that this text shows beyond doubt, or nothing."""
    if "." not in text and "," not in text:
        return ""
    text = _plain(text)
    if _AMBIGUOUS.fullmatch(text):
        return ""
    if _SIMPLE.fullmatch(text):
        return _mark_in(text)
    grouped = _GROUPED.fullmatch(text)
    return text[grouped.end(1)] if grouped and grouped[3] is not None else ""


def is_ambiguous(text: str) -> bool:
    """Whether its one mark could part either decimals or thousands, as in 1,234."""
    return bool(_AMBIGUOUS.fullmatch(_plain(text)))


def prevailing_mark(texts: Iterable[str]) -> str:
    """The decimal mark that most of these texts show, or nothing."""
    marks = Counter[str]()
    for text, uses in Counter(texts).items():
        marks[stated_mark(text)] += uses
    if marks[","] > marks["."]:
        return ","
    return "." if marks["."] else ""


def as_number(text: str, mark: str) -> tuple[int, float] | None:
    """The kind and value of a number, where `mark` is the file's decimal mark or nothing if unknown."""
    if text[-1:].isalpha():
        return None
    if _SIMPLE.fullmatch(text):
        own = _mark_in(text)
        value = float(text.replace(",", "."))
        if not math.isfinite(value):
            return None
        if not own or own == (mark or "."):
            return NUMBER, value
        if mark and _AMBIGUOUS.fullmatch(text):
            return UNSURE, float(text.replace(own, ""))
        return UNSURE, value
    if grouped := _GROUPED.fullmatch(text):
        return NUMBER, float(f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}")
    if text.endswith("-") and text[0].isdigit() and "." in text.replace(",", "."):
        return as_number(f"-{text[:-1]}", mark)
    if not text.isascii():
        text = _RAISED.sub(lambda raised: f"^{raised[0].translate(_LOWERED)}", text)
    if power := _POWER.fullmatch(text):
        return as_number(f"{power[1]}e{power[2]}", mark)
    return None


def classify(text: str, mark: str) -> tuple[int, float]:
    """A cell's kind, and the number that it holds or states (a limit, or the number before a unit), else NaN."""
    text = _plain(text)
    if not text:
        return EMPTY, math.nan
    if NAME.fullmatch(text) or len(text) > _LONGEST_VALUE:
        return TEXT, math.nan
    if _DATE.fullmatch(text) and not _GROUPED.fullmatch(text):
        return DATE, math.nan
    if number := as_number(text, mark):
        return number
    if _ABSENT.fullmatch(text):
        return ABSENT, math.nan
    for kind, pattern in ((LIMIT, _BELOW), (MEAN, _MEAN), (ANNOTATED, _ANNOTATED)):
        if found := pattern.fullmatch(text):
            number = as_number(found[found.lastindex], mark) if found.lastindex else None
            if number or kind == LIMIT:
                return kind, number[1] if number else math.nan
    if _FAULT.fullmatch(text) or _SIMPLE.fullmatch(text):
        return FAULT, math.nan
    return TEXT, math.nan


def meaning(text: str, mark: str) -> tuple[CellKind | None, float]:
    """A variable's cell as a Dataset lists it, with the number that it states. No kind for a number or a gap."""
    kind, number = classify(text, mark)
    if kind in (EMPTY, NUMBER, UNSURE, ABSENT):
        return None, number
    if kind == LIMIT:
        return CellKind.BELOW_LIMIT, number
    if kind in (MEAN, ANNOTATED):
        return CellKind.PERCENT if "%" in _plain(text) else CellKind.ANNOTATED, number
    return CellKind.TEXT, number


def figure_of(text: str) -> str:
    """The first number in a cell, as it is written."""
    found = re.search(_FIGURE, _plain(text))
    return found[0] if found else ""


def unit_of(text: str) -> str:
    """Such as mg/L of '5.2 ± 0.1 mg/L'; nothing where the cell ends in no unit."""
    found = re.search(rf"[\d.)] ?({UNIT})$", _plain(text))
    return found[1] if found else ""


def with_decimal_point(text: str, mark: str) -> str:
    """A number of a file with this decimal mark, so written that it needs none to be understood."""
    thousands = "." if mark == "," else ","
    grouped = rf"(?<![\d.,])[1-9]\d{{0,2}}(?:[{thousands}]\d{{3}})+(?!\d)"
    text = re.sub(grouped, lambda found: found[0].replace(thousands, ""), text)
    return re.sub(r"(?<=\d),(?=\d)", ".", text) if mark == "," else text


def number_in(text: str) -> float:
    """A plain number with either decimal mark, or NaN."""
    kind, number = classify(text, "")
    return number if kind in (NUMBER, UNSURE) else math.nan


def number_text(value: float) -> str:
    return str(int(value)) if value.is_integer() and abs(value) < 1e18 else f"{value:.15g}"


def is_dash(text: str) -> bool:
    """Of the ways to write that a value is absent, these are also used for "not detected"."""
    return bool(text) and not text.translate(_PLAIN).strip("-—/ ")
