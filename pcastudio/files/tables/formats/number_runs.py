"""Long stretches of plain numbers, read in bulk.

With commas between them they are a JSON array, which simdjson reads exactly, and several times faster than a
parser of cells. Whatever is not quite that is declined here, and left to the general parser.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import simdjson

from pcastudio.core.numerics.arrays import Floats
from pcastudio.files.tables.grid import column_index

_NUMBER_CELL = re.compile(rb'<c r="([A-Z]+)((\d+)"(?: s="\d+")?(?: t="n")?><v>)')
_BRACKET = ord("[")
_SHORTEST_ROW_BYTES = 4000  # about 100 cells; calamine reads shorter rows sooner than they are cut out


def listed_numbers(
    lines: Sequence[bytes | bytearray], width: int, separator: str = ",", mark: str = "."
) -> Floats | None:
    """Lines of `width` numbers, end to end, or None if JSON would not write them so."""
    if separator != "," or mark == ",":
        # The mark becomes a point and the separator a comma. Any other point or comma spoils its number.
        spelling = bytes.maketrans(f".,{mark or '.'}{separator}".encode(), b"xx.,")
        lines = [bytearray(line).translate(spelling) for line in lines]  # twice as fast as bytes
    if any(_BRACKET in line for line in lines):
        return None
    try:
        rows: Any = simdjson.Parser().parse(b"[[%s]]" % b"],[".join(lines))
        numbers = np.frombuffer(rows.as_buffer(of_type="d"))
    except (ValueError, TypeError):
        return None
    return numbers if set(map(len, rows)) == {width} else None


@dataclass(frozen=True)
class Run:
    row: int
    column: int
    values: Floats


def lift_runs(xml: bytes) -> tuple[bytes, list[Run]]:
    """Take from each row of a sheet's XML its run of adjacent numbers of one style.

    The first cell of a run stays, and so shows whether its style is that of a date.
    """
    kept: list[bytes] = []
    runs: list[Run] = []
    start = copied = declined = 0
    while (stop := xml.find(b"</row", start)) >= 0 and declined < 10 + len(runs):
        if stop - start > _SHORTEST_ROW_BYTES and (lifted := _lift(xml, start, stop)):
            run, begin, end = lifted
            runs.append(run)
            kept.append(xml[copied:begin])
            copied = end
        else:
            declined += 1
        start = stop + 1
    return b"".join([*kept, xml[copied:]]), runs


def _lift(xml: bytes, start: int, stop: int) -> tuple[Run, int, int] | None:
    """The run through the middle of a row, and where its cells after the first begin and end."""
    if not (middle := _NUMBER_CELL.search(xml, (start + stop) // 2, stop)):
        return None
    opening = middle[2]
    first, last = (
        _NUMBER_CELL.match(xml, xml.rfind(b"<", start, at))
        for at in (xml.find(opening, start, stop), xml.rfind(opening, start, stop))
    )
    if not first or not last or first[2] != opening or last[2] != opening or first.start() == last.start():
        return None
    cells, attributes = xml[first.start() : xml.find(b"<", last.end())], opening.removeprefix(middle[3])
    # The end of a cell with a style or a type would pass for the end of one without.
    if any(letter in cells and letter not in attributes for letter in (b"s", b"t")):
        return None
    column = column_index(first[1].decode())
    listed = b",".join(re.findall(attributes + b"([^<]*)", cells))
    values = listed_numbers([listed], column_index(last[1].decode()) - column + 1)
    if values is None:
        return None
    begin, end = (xml.find(b"</c", cell.end()) for cell in (first, last))
    return Run(int(middle[3]) - 1, column, values), begin, end
