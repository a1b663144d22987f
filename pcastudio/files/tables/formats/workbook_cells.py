"""From calamine's cells to a grid."""

import datetime
import math
import struct
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np
from python_calamine import CalamineSheet, CalamineWorkbook, CellError

from pcastudio.core.data import cells
from pcastudio.core.numerics.arrays import Floats
from pcastudio.core.progress import report
from pcastudio.files.tables import limits
from pcastudio.files.tables.grid import Box, CellGrid, TextPool

_CELLS_PER_REPORT = 20_000


@dataclass(frozen=True)
class Patch:
    """A rectangle of a sheet: its numbers, its other cells by row and column, and the merged ranges."""

    top: int
    left: int
    numbers: Floats
    others: list[tuple[int, int, Any]]
    merges: Sequence[Box]


def patch_of(workbook: CalamineWorkbook, name: str, most_filled: float, *, with_merges: bool) -> Patch:
    sheet = workbook.get_sheet_by_name(name, load_merged_cells=with_merges)
    top, left = sheet.start or (0, 0)
    limits.check_extent(top + sheet.height, left + sheet.width, most_filled)
    numbers = np.empty((sheet.height, sheet.width))
    packer = struct.Struct(f"{sheet.width}d")  # faster than assigning a list to a row
    others = []
    types_above: list[type] = []
    for index, row in enumerate(_rows_in_use(sheet, top)):
        report()
        if (types := list(map(type, row))) != types_above:
            types_above = types
            not_numbers = [column for column, kind in enumerate(types) if kind is not float and kind is not int]
        for column in not_numbers:
            if row[column] is not None:
                others.append((top + index, left + column, row[column]))
            row[column] = math.nan
        packer.pack_into(numbers.data, index * numbers.strides[0], *row)
    merges = [(*first, *last) for first, last in sheet.merged_cell_ranges] if with_merges else []
    return Patch(top, left, numbers, others, merges)


def _rows_in_use(sheet: CalamineSheet, top: int) -> Iterable[list[Any]]:
    # The iterator spares memory, but starts at the sheet's first row, which is far above a late piece.
    if top >= sheet.height:
        return sheet.to_python(preserve_errors=True, empty_as_none=True)
    return islice(sheet.iter_rows(preserve_errors=True, empty_as_none=True), top, None)


def grid_of(
    patches: list[Patch], decimal: str | None, formulas: Sequence[tuple[int, int]] = (), most_filled: float = math.inf
) -> CellGrid:
    """Join the patches, emptying the list on the way so that the sheet is never held twice."""
    corners = [(patch.top + patch.numbers.shape[0], patch.left + patch.numbers.shape[1]) for patch in patches]
    height, width = np.max([(0, 0), *corners, *((row + 1, column + 1) for row, column in formulas)], axis=0).tolist()
    limits.check_extent(height, width, most_filled)
    kinds, content = np.zeros((height, width), np.uint8), np.empty((height, width))
    others = [cell for patch in patches for cell in patch.others]
    merges = tuple(box for patch in patches for box in patch.merges)
    while patches:
        patch, (bottom, right) = patches.pop(), corners.pop()
        place = np.s_[patch.top : bottom, patch.left : right]
        content[place], kinds[place] = patch.numbers, np.isfinite(patch.numbers)
    sample = others[:: max(1, len(others) // 5000)]
    pool = TextPool(decimal or cells.prevailing_mark(cell for _, _, cell in sample if isinstance(cell, str)))
    typed = {}
    for index, (row, column, cell) in enumerate(others):
        if index % _CELLS_PER_REPORT == 0:
            report()
        if isinstance(cell, str):
            kind, value = pool.add(cell)
            if kind <= cells.UNSURE:
                typed[row, column] = cell
        elif isinstance(cell, CellError):
            kind, value = cells.FAULT, pool.keep(cell.value)
        elif isinstance(cell, bool):
            kind, value = pool.add(str(cell).upper())
        else:
            midnight = isinstance(cell, datetime.datetime) and cell.time() == datetime.time()
            kind, value = cells.DATE, pool.keep(str(cell.date() if midnight else cell))
        kinds[row, column], content[row, column] = kind, value
    if formulas:
        places = tuple(np.array(formulas).T)
        kinds[places], content[places] = cells.FORMULA, pool.keep("=?")
    return CellGrid(kinds, content, pool.texts, lambda *place: typed.get(place), pool.mark, merges)
