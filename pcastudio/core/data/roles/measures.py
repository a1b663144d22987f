"""Headers that name something measured, and those that only go with a result."""

import re

from pcastudio.core.data.roles.words import any_of, is_analyte, plain_words

_COMPOUND = re.compile(
    r"[a-z]{2}(?:ine|ose|ate|ol|one|ene|ane|ide|anal|enal|[cdtlmr]in|yl)s?\b|acid|vitamin|[酸醇酯醛酮烯烷苷素糖酚胺碱]"
    r"|^c ?\d{1,2}:\d|^[a-z]{2,5} ?\(?[dop]?-?\d\d:\d"
)
_MASS_NUMBER = re.compile(r"^\d+|[ _-]?\d{2,3}$")
_WITH_UNIT = re.compile(r"[(\[（/].*(?:%|g/|/[lg]|ppm|ppb|mol|°|[cmn]m\b)", re.IGNORECASE)
# not shown: words to look for in files
_PROPERTIES = any_of(
    "length width height diameter thickness weight mass mw volume density viscosity hardness firmness temperature "
    "pressure conductivity turbidity salinity alkalinity brix "
    "energy calories yield ratio count log_p (?:boiling|melting)_point refractive_index "
    "(?:sweet|sour|bitter|salti)(?:ness)? salty umami aroma tds tss toc cod bod5? orp"
)
_PROPERTY = re.compile(rf"(?:\w+ )*{_PROPERTIES}|.*(?:[量率度重比]|指数|株高)")
# not shown: words to look for in files
_CONSTITUENTS = any_of("moisture protein fat oil ash fib(?:re|er) starch sugars? content conc concentration")
_CONSTITUENT = re.compile(rf"(?:\w+ )*{_CONSTITUENTS}|.*(?:含量|浓度|蛋白质?|脂肪|[水灰]分|淀粉|纤维)")
# What a report gives for each analyte. A result is wanted before a signal, and either before the rest.
# not shown: words to look for in files
_GIVEN = (
    r"(?:(?:final|calc\w*|calib|corr\w*)\W+)?(?:conc|concentration|amount)|浓度|含量",
    r"(?:peak\W+)?area|resp|response|cps|intensity|峰面积",
    r"mean|average|avg|平均值|均值",
    r"(?:peak\W+)?height|峰高",
    r"(?:(?:conc|cps|intensity|area)\W+)?%?(?:rsd|sd|stdev|std\W*dev|cv|sem)|rt|ret\w*\W*time|s/n|accuracy|保留时间|标准差",
)
_ANALYTE_AND_GIVEN = re.compile(
    rf"(?P<analyte>.+?)[ _.:-]+(?:{'|'.join(f'({given})' for given in _GIVEN)})[ .%]*(?:[(\[].*)?", re.IGNORECASE
)
_LONGEST_HEADER = 120


def names_measurement(name: str) -> bool:
    return names_amount(name) or bool(_PROPERTY.fullmatch(plain_words(name)))


def names_amount(name: str) -> bool:
    """A substance or another constituent, or anything that has a unit."""
    return names_substance(name) or bool(_WITH_UNIT.search(name) or _CONSTITUENT.fullmatch(plain_words(name)))


def names_substance(name: str) -> bool:
    """An element or a compound."""
    if _COMPOUND.search(name.lower()):
        return True
    element = is_analyte(_MASS_NUMBER.sub("", name) if len(name) > 3 else name)
    return element and len(re.sub(r"[\d\W_]", "", name)) > 1  # S01 and W12 are samples


def companions(headers: list[str]) -> list[int]:
    """The positions of such as 'Zn RSD' and 'Zn CPS', where most analytes have several columns like 'Zn Conc.'."""
    some = headers[:: 1 + len(headers) // 100]  # most headers must be such, so these tell for a wide table
    if not any(_ANALYTE_AND_GIVEN.fullmatch(header[:_LONGEST_HEADER]) for header in some):
        return []
    ranks: dict[str, dict[int, int]] = {}
    for at, header in enumerate(headers):
        if found := _ANALYTE_AND_GIVEN.fullmatch(header[:_LONGEST_HEADER]):
            rank = next(rank for rank, given in enumerate(found.groups()[1:]) if given)
            ranks.setdefault(found["analyte"], {})[at] = rank
    # The area and height of a leaf are two measurements, so it takes a concentration, a time or a spread to tell.
    reported = [own for own in ranks.values() if len(own) > 1 and {0, len(_GIVEN) - 1} & set(own.values())]
    if len(reported) < 2 or 2 * sum(map(len, reported)) < len(headers):
        return []
    return sorted(at for own in reported for at, rank in own.items() if rank > min(own.values()))
