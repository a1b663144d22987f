"""Wrapping and shortening text in any script, with or without spaces between its words."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from itertools import chain

Measure = Callable[[str], float]
ELLIPSIS = "…"
# Chinese, Japanese and full-width forms: a line may end after any of them.
_UNSPACED = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff"
# No line ends with an opening sign or starts with a closing one.
_OPENING, _CLOSING = (
    "\uff08《〈「『【\u3014“\u2018(",
    "\uff0c。、\uff1b\uff1a\uff1f\uff01\uff09》〉」』】\u3015”\u2019…,.;:?!)%",
)
_PIECE = re.compile(f"[{_OPENING}]*(?:[{_UNSPACED}]|[^\\s{_UNSPACED}]+)[{_CLOSING}]*\\s*")
_DECIMAL = re.compile(r"\d+\.\d+")
_WORD = re.compile(r"[^\W_]+")


def is_unspaced(character: str) -> bool:
    return bool(re.match(f"[{_UNSPACED}]", character))


def columns(text: str) -> float:
    """The width in letters, where a Chinese character is as wide as two."""
    visible = (character for character in text if not unicodedata.combining(character))
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in visible)


def _longest_start(text: str, room: float, width: Measure) -> int:
    """How many characters fit; at least one."""
    low, high = 1, len(text)
    while low < high:
        middle = (low + high + 1) // 2
        if width(text[:middle]) <= room:
            low = middle
        else:
            high = middle - 1
    return low


def wrap(text: str, room: float, width: Measure = columns, most: int | None = None) -> list[str]:
    """Lines that fit the room. With `most`, the last line takes all that is left, and may be too long."""
    lines: list[str] = []
    rest = text.strip()
    while len(rest) > 1 and len(lines) + 1 != most and width(rest) > room:
        fitting = _longest_start(rest, room, width)
        breaks = [piece.end() for piece in _PIECE.finditer(rest) if piece.start() + len(piece[0].rstrip()) <= fitting]
        # A word is cut only where keeping it whole would leave most of the line empty.
        end = breaks[-1] if breaks and breaks[-1] > fitting // 3 else fitting
        lines.append(rest[:end].rstrip())
        rest = rest[end:].lstrip()
    return [*lines, rest] if rest else lines


def shorten_name(name: str, room: float, width: Measure = columns) -> str:
    """Cut in the middle, since names that begin alike differ at their ends."""
    if (whole := width(name)) <= room + 1e-6:
        return name
    most = min(len(name) - 1, int(len(name) * room / whole) + 1)
    cuts = [(kept - kept * 2 // 5, len(name) - kept * 2 // 5) for kept in range(most, 0, -1)]
    # Part of a number, such as an m/z, would read as another number, so one is cut only where nothing else fits.
    between_numbers = ((_past_number(name, start), _past_number(name, end)) for start, end in cuts)
    for start, end in chain(between_numbers, cuts):
        short = name[:start].rstrip(" _") + ELLIPSIS + name[end:].lstrip(" _")
        if width(short) <= room:
            return short
    return ELLIPSIS


def _past_number(name: str, place: int) -> int:
    return next((number.end() for number in _DECIMAL.finditer(name) if number.start() < place < number.end()), place)


def without_shared_words(names: Sequence[str]) -> list[str]:
    """Only what tells the names apart: "2026_north_plot_7" beside "2026_south_plot_9" is "north…7"."""
    shared = set.intersection(*(set(_WORD.findall(name)) for name in names)) if names else set()
    short = [_without(name, shared) or name for name in names]
    return short if len(set(short)) == len(set(names)) else list(names)


def _without(name: str, words: set[str]) -> str:
    stretches: list[tuple[int, int]] = []
    follows_kept = False
    for word in _WORD.finditer(name):
        if word[0] not in words:
            stretches.append((stretches.pop()[0] if follows_kept else word.start(), word.end()))
        follows_kept = word[0] not in words
    if not words or not stretches:
        return name
    kept = ELLIPSIS.join(name[start:end] for start, end in stretches)
    if len(stretches) > 1:
        return kept
    return ELLIPSIS + kept if stretches[0][0] else kept + ELLIPSIS
