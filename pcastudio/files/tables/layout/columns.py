"""The columns of a sheet, below its header."""

import re
from collections.abc import Iterable

import numpy as np

from pcastudio.core.data import cells
from pcastudio.core.data.roles import words
from pcastudio.core.data.roles.columns import Columns
from pcastudio.core.errors import Error
from pcastudio.core.messages import Message
from pcastudio.core.numerics.arrays import Floats, Ints, row_blocks
from pcastudio.core.progress import report
from pcastudio.files.tables.grid import CellGrid, block, is_number, is_text, is_value, letters, mixed_columns, per_row


class SheetColumns(Columns):
    def __init__(self, grid: CellGrid, headers: list[str], rows: Ints) -> None:
        super().__init__(headers, len(rows))
        self.grid, self.rows, self.transposed, self.mark = grid, rows, grid.flipped, grid.mark
        mixed = mixed_columns(grid.kinds[rows[0] : rows[-1] + 1]) if len(rows) else slice(None)
        some = grid.kinds[:, mixed]
        counted = np.zeros((4, some.shape[1]), int)
        for step in row_blocks(some[: len(rows)]):
            report()
            kinds = some[rows[step]].T
            counted += [per_row(flags) for flags in (kinds > 0, is_number(kinds), is_value(kinds), is_text(kinds))]
        counts = np.outer([len(rows), len(rows), len(rows), 0], np.ones(len(headers), int))
        counts[:, mixed] = counted
        self.filled, self.number_count, self.value_count, self.text_count = counts

    def block(self, rows: Ints, columns: Ints) -> Floats:
        return self.grid.numbers(self.rows[rows], columns)

    def typed(self, column: int) -> list[str]:
        """With a merged cell repeated."""
        grid, texts = self.grid, []
        for top in range(0, self.count, 10_000):
            report()
            texts += grid.column(self.rows[top : top + 10_000], column)
        for top, left, bottom, right in grid.merges:
            if left <= column <= right and bottom > top and top < len(grid.kinds):
                first, stop = np.searchsorted(self.rows, (top, bottom + 1))
                texts[first:stop] = [grid.text(top, left)] * (stop - first)
        return texts

    def is_padded(self, column: int) -> bool:
        typed = (self.grid.text(row, column) for row in self.rows[:200].tolist())
        return bool(self.whole[column]) and any(re.match(r"0\d", text) for text in typed)

    def is_dates(self, column: int) -> bool:
        return bool(2 * np.count_nonzero(self.grid.kinds[self.rows, column] == cells.DATE) > self.filled[column])

    def marks_gaps_with(self, text: str, columns: list[int]) -> bool:
        places = np.array(columns)
        absent = block(self.grid.kinds, self.rows, places) == cells.ABSENT
        found = np.unique(block(self.grid.content, self.rows, places)[absent])
        return any(self.grid.texts[int(at)] == text for at in found)

    def title(self, column: int) -> str:
        # A made name may become a variable's, which must be the same in every language.
        return self.headers[column] or (f"Row {column + 1}" if self.transposed else f"Column {letters(column)}")

    def find(self, reference: str) -> list[int]:
        """By header or else by address. K is potassium where there is any; $K never is."""
        found = self.headed(reference) or self.grid.columns.parse(reference, len(self.headers))
        if found:
            return found
        if self.transposed:
            raise Error(Message("The table has no row '{given}'. Give a header, or a number.", given=reference))
        raise Error(Message("The table has no column '{given}'. Give a header, or a letter.", given=reference))

    def refer(self, columns: Iterable[int]) -> list[str]:
        taken = set(self.keys)
        return [f"${span}" if words.key(span) in taken else span for span in self.grid.columns.spans(sorted(columns))]
