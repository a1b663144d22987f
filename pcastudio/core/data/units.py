"""Whether two tables give a variable in the same unit. No value is ever converted."""

import math
import re
from collections.abc import Mapping

from pcastudio.core.data import notices
from pcastudio.core.data.roles import words
from pcastudio.core.errors import Error
from pcastudio.core.messages import About, Message, Notice, listing

_PREFIXES = {"p": 1e-12, "n": 1e-9, "u": 1e-6, "m": 1e-3, "c": 1e-2, "d": 0.1, "": 1.0, "k": 1e3}
_SHARES = {"%": 1e-2, "wt%": 1e-2, "wt.%": 1e-2, "‰": 1e-3, "ppm": 1e-6, "10-6": 1e-6, "ppb": 1e-9, "10-9": 1e-9}
_SYMBOLS = str.maketrans("μ−微毫千克升", "u-umkgl")
_SIMPLE = re.compile(rf"(10+)?([{''.join(_PREFIXES)}]?)(g|mol|l|m|s|v|j|pa)")
_BASIS = re.compile(r"\(?(?:[df]\.?w\.?|[干鲜]重)\)?$")  # dry or fresh weight
_NONE_STATED = ("", "-", "—", "/")


def compare(ours: Mapping[str, str], theirs: Mapping[str, str], first: str, second: str) -> list[Notice]:
    """The units by variable of two tables, which are called `first` and `second`.

    Raises an Error where they surely differ. Where they may just be spelt differently, there is a notice.
    """
    pairs = {name: (unit, theirs.get(name, "")) for name, unit in ours.items()}
    unlike = [name for name, pair in pairs.items() if not may_pass_for_one(*pair)]

    def both(names: list[str]) -> Message:
        return listing(notices.TWO_UNITS(variable=name, first=ours[name], second=theirs[name]) for name in names)

    if differing := [name for name in unlike if surely_differ(*pairs[name])]:
        raise Error(
            Message(
                "{first} has other units than {second}: {variables}. Convert the values to one unit in the file.",
                first=first,
                second=second,
                variables=both(differing),
            )
        )
    if unlike:
        about = About(variables=tuple(unlike))
        return [notices.UNITS_WRITTEN_UNLIKE(about, first=first, second=second, variables=both(unlike))]
    return []


def surely_differ(one: str, other: str) -> bool:
    """Never so of a unit that is not known here."""
    ours, theirs = (_measure(_BASIS.sub("", _plain(unit))) for unit in (one, other))
    return bool(ours and theirs and (ours[0] != theirs[0] or not math.isclose(ours[1], theirs[1])))


def may_pass_for_one(one: str, other: str) -> bool:
    """They are spellings of one unit, or either states none."""
    plain = {_plain(one), _plain(other)}
    if len(plain) == 1 or not plain.isdisjoint(_NONE_STATED):
        return True
    return all(map(_measure, plain)) and not surely_differ(one, other)


def _plain(unit: str) -> str:
    """mg·kg⁻¹, (mg/Kg) and 毫克/千克 all become mg/kg."""
    text = re.sub(r"[·•∙⋅.* ](\d* ?[^\W\d]+)\^?[-−⁻][1¹]", r"/\1", unit)
    text = re.sub(r"\b([nµμum])M\b", r"\1mol/L", text)
    text = words.key(text).strip("()[]/").translate(_SYMBOLS)
    return text.replace("dm3", "l").replace("cm3", "ml").replace("m3", "kl")


def _measure(unit: str) -> tuple[str, float] | None:
    """Its kind and its size. A litre counts as a kilogram, as it does where mg/L is called ppm."""
    if unit in _SHARES:
        return "g/g", _SHARES[unit]
    kinds, sizes = [], []
    for part in unit.split("/"):
        if not (found := _SIMPLE.fullmatch(part)):
            return None
        count, prefix, base = found.groups()
        kinds.append("g" if base == "l" else base)
        sizes.append(int(count or 1) * _PREFIXES[prefix] * (1000 if base == "l" else 1))
    return "/".join(kinds), sizes[0] / math.prod(sizes[1:])
