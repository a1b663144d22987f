"""Numbers in brackets, as Excel writes negative ones into a text file, and as people write SDs and serial numbers."""

from dataclasses import replace

import numpy as np

from pcastudio.core.data import cells
from pcastudio.core.data.roles import words
from pcastudio.core.data.roles.inquiry import Inquiry
from pcastudio.core.errors import Answer
from pcastudio.core.numerics.arrays import Flags
from pcastudio.core.progress import report
from pcastudio.files.tables.grid import CellGrid, is_number, is_value, per_row
from pcastudio.files.tables.layout import notices
from pcastudio.files.tables.notices import NO_MEASUREMENTS


def with_negatives(grid: CellGrid, inquiry: Inquiry, *, is_text_file: bool) -> CellGrid:
    """The sheet as it would be with minus signs, where that is what its brackets mean."""
    choice = inquiry.options.get("brackets")
    if choice == "text":
        return grid
    signed, bracketed = _signed(grid)
    if not bracketed.any():
        return grid
    bracketed[_rows_of_asides(grid, signed, bracketed)] = False
    bracketed[:, _rows_of_asides(grid.flip(), signed.flip(), bracketed.T)] = False
    if not bracketed.any():
        return grid
    if choice is None:
        # A workbook holds its negative numbers as numbers, so there the brackets were typed.
        _ask(grid, bracketed, inquiry, assume_negative=is_text_file)
        if not is_text_file:
            return grid
    kinds, content = np.where(bracketed, signed.kinds, grid.kinds), np.where(bracketed, signed.content, grid.content)
    return replace(grid, kinds=kinds, content=content)


def _signed(grid: CellGrid) -> tuple[CellGrid, Flags]:
    """The sheet with every number in brackets made negative, and which cells those are."""
    kinds, numbers = np.zeros(len(grid.texts), np.uint8), np.zeros(len(grid.texts))
    for at, text in enumerate(grid.texts):
        if text[:1] == "(" and text[-1] == ")" and text[1].isdigit():
            report()
            kinds[at], numbers[at] = cells.as_number(f"-{text[1:-1]}", grid.mark) or (cells.EMPTY, 0.0)
    if not kinds.any():
        return grid, np.zeros(0, bool)
    bracketed = grid.kinds == cells.TEXT
    bracketed[bracketed] = kinds[grid.content[bracketed].astype(int)] != cells.EMPTY
    texts = grid.content[bracketed].astype(int)
    signed = replace(grid, kinds=grid.kinds.copy(), content=grid.content.copy())
    signed.kinds[bracketed], signed.content[bracketed] = kinds[texts], numbers[texts]
    return signed, bracketed


def _rows_of_asides(grid: CellGrid, signed: CellGrid, bracketed: Flags) -> list[int]:
    """Rows with all their numbers in brackets that count 1, 2, 3, or that belong to the row before."""
    has_plain_values = per_row(is_value(grid.kinds)) > 0
    found = []
    for row in np.flatnonzero(bracketed.any(axis=1) & ~has_plain_values).tolist():
        report()
        numbers = -signed.content[row, bracketed[row]]
        counts = len(numbers) > 1 and np.array_equal(numbers, 1 + np.arange(len(numbers)))
        if counts or (row and _adds_to_row_before(signed, row, follows_values=bool(has_plain_values[row - 1]))):
            found.append(row)
    return found


def _adds_to_row_before(signed: CellGrid, row: int, *, follows_values: bool) -> bool:
    """Whether it is a second line of the header, or follows values and is headed SD or has no label of its own."""
    labels, before = _labels(signed, row), _labels(signed, row - 1)
    if not follows_values:
        return bool(before) and not labels and not signed.flipped
    if not labels:
        return bool(before)
    is_repeated = labels == before and not np.any(signed.content[row - 1, is_number(signed.kinds[row - 1])] < 0)
    return is_repeated or any(map(words.names_spread, labels))


def _labels(grid: CellGrid, row: int) -> list[str]:
    return grid.headings(row, np.flatnonzero(grid.kinds[row] == cells.TEXT))


def _ask(grid: CellGrid, bracketed: Flags, inquiry: Inquiry, *, assume_negative: bool) -> None:
    row, column = np.argwhere(bracketed)[0].tolist()
    count, text, address = int(bracketed.sum()), grid.text(row, column), grid.address(row, column)
    negative = Answer(notices.BRACKETS_MEAN_MINUS(), {"brackets": "negative"})
    no_number = Answer(NO_MEASUREMENTS(), {"brackets": "text"})
    if assume_negative:
        inquiry.ask(notices.READ_AS_NEGATIVE(count=count, text=text, address=address), negative, no_number)
    else:
        inquiry.ask(notices.MAY_BE_NEGATIVE(count=count, text=text, address=address), no_number, negative)
