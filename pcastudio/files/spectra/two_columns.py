"""A spectrum as text: a column of positions and a column of values, between any header and footer."""

import math
import re
import unicodedata
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from pcastudio.core.data.axis_words import axis_named, described_axis
from pcastudio.core.data.quantities import Quantity
from pcastudio.core.errors import Error
from pcastudio.core.messages import listing
from pcastudio.core.numerics.arrays import Floats
from pcastudio.core.progress import report
from pcastudio.files.spectra import notices
from pcastudio.files.spectra.blocks import Block

_FEWEST_POINTS = 8
_LONGEST_LINE = 200
_MOST_LINES = 1_000_000
_MISSING = r"#[\w/!?.]+|[-+]?(?:nan|inf(?:inity)?|1\.#\w+)|n/?a|-+|\?"
_NUMBER = r"[-+]?(?:\d+(?:(?:{marks})\d+)*\.?|(?:{marks})\d+)(?:e[-+]?\d+)?"
_ANY = _NUMBER.format(marks=r"[.,]|[ '](?=\d{3}(?!\d))")
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([.,])\d{3}(?:\1\d{3})*")


def _row_pattern(separator: str, bare_number: str) -> re.Pattern[str]:
    number = f'" *{_ANY} *"|{bare_number}'
    return re.compile(rf'({number})(?:{separator})({number}|"?(?:{_MISSING})"?|"")', re.IGNORECASE)


# Outside quotes, a number cannot hold the mark that parts the columns.
_PATTERNS = (
    _row_pattern(r" *[\t;|][\s;|]*", _ANY),
    _row_pattern(r",?\s+", _NUMBER.format(marks="[.,]")),
    _row_pattern(r"\s*,[\s,]*", _NUMBER.format(marks=r"\.")),
)
_HALF_A_ROW = re.compile(rf"{_ANY}([\t,; ].*)?|[^#=:]*[\t,;] *{_ANY}", re.IGNORECASE)
_PADDING = " \t,;|\ufeff\ufffd\x1a"


@dataclass(frozen=True)
class _Columns:
    x: Floats
    y: Floats
    header: list[str]  # the lines above the numbers that are not blank
    notices: tuple[str, ...]


def read(text: str) -> list[Block]:
    if max(text.count("\n"), text.count("\r")) > _MOST_LINES:
        raise Error(notices.TOO_MANY_LINES(most=_MOST_LINES))
    columns = _columns(text)
    if columns is None:
        raise Error(notices.NOT_TWO_COLUMNS())
    x_words, y_words = _position_and_value(columns.header)
    # Instruments also state their units in labelled lines, such as "XUNITS 1/CM".
    stated = {
        found[1].lower(): found[2]
        for line in columns.header
        if (found := re.match(r"\W*([xy])[ _-]?(?:units?|axis|label)\b(.*)", line[:_LONGEST_LINE], re.IGNORECASE))
    }
    axis = described_axis(columns.x, stated.get("x", x_words), stated.get("y", y_words))
    return [Block(axis, columns.y[None], notices=columns.notices)]


def resembles_spectrum(text: str) -> bool:
    """Whether this is one spectrum rather than a table of samples with two variables."""
    columns = _columns(text)
    if columns is None or len(columns.x) < 20:
        return False
    steps, y = np.diff(columns.x), columns.y[np.isfinite(columns.y)]
    if max((steps > 0).mean(), (steps < 0).mean()) < 0.9:
        return False
    x_words = _position_and_value(columns.header)[0].lower()
    if axis_named(x_words)[1] or re.search(r"wave|raman|pixel|channel|freq|energy", x_words):
        return True
    if len(y) < 50 or x_words not in ("", "x"):
        return False
    if len(columns.header) >= 5:
        return True
    # With no words to go by: a spectrum is a smooth curve or a long trace, and it is no straight line.
    trend = np.polyval(np.polyfit(np.arange(len(y)), y, 1), np.arange(len(y)))
    scatter = np.std(y - trend)
    return bool(np.std(np.diff(y)) < 0.7 * scatter or (len(y) >= 500 and scatter > 0.9 * np.std(y)))


def _position_and_value(header: list[str]) -> tuple[str, str]:
    first, second = _headings(header)
    return (second, first) if _axis_is_second((first, second)) else (first, second)


def _axis_is_second(headings: tuple[str, str]) -> bool:
    first, second = (axis_named(heading)[1] for heading in headings)
    return second in (Quantity.WAVENUMBER, Quantity.WAVELENGTH, Quantity.RAMAN_SHIFT) and not first


def _headings(header: list[str]) -> tuple[str, str]:
    """The names of the two columns, which a row of units may follow."""
    last = _two_headings(header[-1]) if header else None
    if last is None:
        return "", ""
    above = _two_headings(header[-2]) if len(header) > 1 else None
    if above and axis_named(above[0])[1]:
        return f"{above[0]} {last[0]}".strip(), f"{above[1]} {last[1]}".strip()
    return last


def _two_headings(line: str) -> tuple[str, str] | None:
    if re.search(r"[\t;,|]", line):
        separator = r"[\t;,|]+"
    elif "  " in line:
        separator = r"\s{2,}"
    else:
        separator = r" (?![(\[])"  # a unit in brackets belongs to the word before it
    cells = [cell.strip('"# ') for cell in re.split(separator, line.lstrip("# "))]
    is_setting = re.search(r"[=:]", cells[0])
    return (cells[0], cells[1]) if len(cells) == 2 and not is_setting else None


def _columns(text: str) -> _Columns | None:
    # Line by line, since one sign such as ² makes normalising slow for all that follows it.
    lines = [unicodedata.normalize("NFKC", line).replace("−", "-").strip(_PADDING) for line in text.splitlines()]
    sample = [line for line in lines[:: len(lines) // 199 + 1] if len(line) < _LONGEST_LINE]
    pattern = max(_PATTERNS, key=lambda pattern: sum(1 for line in sample if pattern.fullmatch(line)))
    rows: list[int] = []
    cells: list[str] = []
    for row, line in enumerate(lines):
        if not row % 20_000:
            report()
        if len(line) < _LONGEST_LINE and (found := pattern.fullmatch(line)):
            rows.append(row)
            cells += found.groups()
    if len(rows) < _FEWEST_POINTS:
        return None
    numbers, said = _numbers(cells)
    x, y = numbers[::2], numbers[1::2]
    if _axis_is_second(_headings([line for line in lines[: rows[0]] if line])):
        x, y = y, x
    start, stop = _extent(rows, x)
    rows, x, y = rows[start:stop], x[start:stop], y[start:stop]
    between = [row for above, below in pairwise(rows) for row in range(above + 1, below)]
    unread = [row for row in between if lines[row] and not lines[row].startswith("#")]
    if len(rows) < _FEWEST_POINTS or len(unread) > len(rows) // 2:
        return None
    beside = [row for row in (rows[0] - 1, rows[-1] + 1) if 0 <= row < len(lines)]
    beside = [row for row in beside if _HALF_A_ROW.fullmatch(lines[row][:_LONGEST_LINE])]
    if skipped := sorted(row + 1 for row in unread + beside):
        said += (notices.LINES_SKIPPED(lines=listing(skipped)),)
    return _Columns(x, y, [line for row, line in enumerate(lines[: rows[0]]) if line and row not in beside], said)


def _extent(rows: list[int], x: Floats) -> tuple[int, int]:
    """Leave out the odd pairs of numbers in a header or a footer: they do not continue the axis."""
    steps = np.diff(x)
    usual = np.median(steps)
    if not usual or not np.isfinite(usual):
        return 0, len(x)
    apart = np.diff(rows) > 1
    odd = ~(np.abs(steps / usual) < np.where(apart, 10, 100)) | (steps / usual < np.where(apart, 0, -2))
    breaks = (np.flatnonzero(odd) + 1).tolist()
    start = max((at for at in breaks if at < _FEWEST_POINTS), default=0)
    return start, min((at for at in breaks if len(x) - at < _FEWEST_POINTS), default=len(x))


def _numbers(cells: list[str]) -> tuple[Floats, tuple[str, ...]]:
    """In 1,234 the mark parts thousands only if other cells show that the decimal mark is the other one."""
    cells = [cell.strip('"').replace(" ", "").replace("'", "") for cell in cells]
    if not any("," in cell for cell in cells):
        return np.array([_float(cell) for cell in cells]), ()
    decimal_marks = {_last_mark(cell) for cell in cells if not _GROUPED.fullmatch(cell)} - {""}
    numbers = []
    for cell in cells:
        mark = _last_mark(cell)
        if decimal_marks and mark not in decimal_marks:
            mark = ""
        whole, _, fraction = cell.rpartition(mark) if mark else (cell, "", "")
        numbers.append(_float(whole.replace(",", "").replace(".", "") + ("." + fraction if mark else "")))
    return np.array(numbers), () if decimal_marks else (notices.COMMA_AS_DECIMAL(),)


def _last_mark(cell: str) -> str:
    at = max(cell.rfind(","), cell.rfind("."))
    return cell[at] if at >= 0 else ""


def _float(cell: str) -> float:
    try:
        return float(cell)
    except ValueError:
        return math.nan
