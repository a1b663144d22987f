"""Long stretches of plain numbers, read in bulk.

With commas between them they are a JSON array, which simdjson reads exactly, and several times faster than a
parser of cells. Whatever is not quite that is declined here, and left to the general parser.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import simdjson

from pcastudio.core.numerics.arrays import Floats

_BRACKET = ord("[")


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
