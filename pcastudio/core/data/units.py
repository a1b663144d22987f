"""Whether two tables give a variable in the same unit. No value is ever converted."""

import math
import re
from collections.abc import Mapping

from pcastudio.core.data import notices
from pcastudio.core.data.roles import words
from pcastudio.core.errors import Error
from pcastudio.core.messages import About, Message, Notice, listing

_PREFIXES = {"p": 1e-12, "n": 1e-9, "u": 1e-6, "m": 1e-3, "c": 1e-2, "d": 0.1, "": 1.0, "k": 1e3}
_SHARES = {"%": 1e-2, "wt%": 1e-2, "‰": 1e-3, "ppm": 1e-6, "ppb": 1e-9}
_SIMPLE = re.compile(rf"(10+)?([{''.join(_PREFIXES)}]?)(g|mol|eq|l|m|s|v|j|pa)")
_NONE_STATED = ("", "-", "—", "/")


def compare(ours: Mapping[str, str], theirs: Mapping[str, str], first: str, second: str) -> list[Notice]:
    """The units by variable of two tables, which are called `first` and `second`.

    Raises an Error where they surely differ. Where they may just be spelt differently, there is a notice.
    """
    stated = {name: (_plain(unit), _plain(theirs.get(name, ""))) for name, unit in ours.items()}
    unlike = [name for name, (one, other) in stated.items() if one != other and {one, other}.isdisjoint(_NONE_STATED)]
    factors = {name: _factor(*stated[name]) for name in unlike}

    def both(names: list[str]) -> Message:
        return listing(notices.TWO_UNITS(variable=name, first=ours[name], second=theirs[name]) for name in names)

    if differing := [name for name, factor in factors.items() if factor and not math.isclose(factor, 1)]:
        raise Error(
            Message(
                "{first} has other units than {second}: {variables}. Convert the values to one unit in the file.",
                first=first,
                second=second,
                variables=both(differing),
            )
        )
    if doubtful := [name for name, factor in factors.items() if not factor]:
        about = About(variables=tuple(doubtful))
        return [notices.UNITS_WRITTEN_UNLIKE(about, first=first, second=second, variables=both(doubtful))]
    return []


def are_same(one: str, other: str) -> bool:
    return _plain(one) == _plain(other) or math.isclose(_factor(_plain(one), _plain(other)) or 0, 1)


def _plain(unit: str) -> str:
    """mg·kg⁻¹ and (mg/Kg) both become mg/kg."""
    text = re.sub(r"[·∙⋅.* ](\d* ?[^\W\d]+)\^?[-−⁻][1¹]", r"/\1", unit)
    return words.key(text).strip("()[]/").replace("μ", "u")


def _factor(one: str, other: str) -> float | None:
    """How many of the other unit make the one. None unless both are known, and of one kind."""
    ours, theirs = _measure(one), _measure(other)
    return ours[1] / theirs[1] if ours and theirs and ours[0] == theirs[0] else None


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
