"""CSV, TSV and other text tables."""

import re
from collections.abc import Callable
from functools import lru_cache

import numpy as np

from pcastudio.core.data import cells
from pcastudio.core.data.roles import words
from pcastudio.core.numerics.arrays import Floats, Ints
from pcastudio.core.progress import report
from pcastudio.files.tables import limits, notices
from pcastudio.files.tables.formats.dialect import choose_mark, choose_separator, sample_of
from pcastudio.files.tables.formats.text_cells import Block, cell_by_cell, in_bulk
from pcastudio.files.tables.formats.text_records import blocks_of_records, fields_of
from pcastudio.files.tables.grid import CellGrid, TextPool, is_number

_FEW_FIELDS = 4


def read_delimited(text: bytes, separator: str | None, decimal: str | None) -> CellGrid:
    if b"\r" in text and b"\r\n" not in text:  # as Excel for Mac ends its lines
        text = text.replace(b"\r", b"\n")
    start = 0
    if declared := re.match(rb'"?sep=([\t -~])"?[;,\t]*\r?\n?', text, re.IGNORECASE):
        separator, start = separator or declared[1].decode(), declared.end()
    sample = sample_of(text, start)
    separator = choose_separator(sample, separator)
    pool = TextPool(decimal or choose_mark(sample, separator))
    blocks, starts = _read_blocks(text, start, separator, pool)
    kinds, content, lengths = _joined(blocks, starts[-1])

    def record(row: int) -> str:
        return text[starts[row] : starts[row + 1]].decode()

    if pool.mark == ".":
        _settle_by_line(kinds, record, separator)
    shifted = len(lengths) > 1 and _lacks_corner(kinds, content, lengths, record, separator)
    if shifted:
        kinds[0], content[0] = np.roll(kinds[0], 1), np.roll(content[0], 1)
        lengths[0] += 1

    @lru_cache(64)
    def fields(row: int) -> list[str]:
        return fields_of(record(row), separator)

    def spelling(row: int, column: int) -> str:
        if column < _FEW_FIELDS and row and separator != " " and '"' not in (line := record(row)):
            return line.split(separator, column + 1)[column]
        return fields(row)[column - 1 if shifted and not row else column].removeprefix('="').removesuffix('"')

    said = (notices.SHORT_HEADER(),) if shifted else ()
    return CellGrid(kinds, content, pool.texts, spelling, pool.mark, lengths=lengths, notices=said)


def _read_blocks(text: bytes, start: int, separator: str, pool: TextPool) -> tuple[list[Block], Ints]:
    """With where each record starts in the text, and where the last one ends."""
    blocks: list[Block] = []
    sizes = [np.array([start])]
    count = 0
    for records in blocks_of_records(text, start, separator):
        block = in_bulk(records, blocks[-1], separator, pool) if blocks else None
        blocks.append(block or cell_by_cell(records, separator, pool))
        sizes.append(np.fromiter(map(len, records), int))
        if (count := count + len(blocks[-1].kinds)) > limits.MOST_CELLS:
            raise limits.too_many_cells(count * len(text) / sum(map(np.sum, sizes)))
    return blocks, np.concatenate(sizes).cumsum()


def _joined(blocks: list[Block], size: int) -> tuple[Ints, Floats, Ints]:
    """Kinds, content and lengths. The list is emptied on the way, so that the table is never held twice."""
    lengths = np.concatenate([np.zeros(0, int), *(block.lengths for block in blocks)])
    height, width = len(lengths), lengths.max(initial=0)
    widest = int(lengths.argmax()) if height else 0
    limits.check_extent(height, width, filled=size - lengths.sum(), farthest=(widest or height - 1, width - 1))
    kinds, content = np.zeros((height, width), np.uint8), np.empty((height, width))
    while blocks:
        block = blocks.pop()
        rows = slice(height - len(block.lengths), height)
        used = np.arange(width) < block.lengths[:, None]
        kinds[rows][used], content[rows][used] = block.kinds, block.content
        height = rows.start
    lengths[~kinds.any(axis=1)] = 0
    width = lengths.max(initial=0)
    return kinds[:, :width], content[:, :width], lengths


def _settle_by_line(kinds: Ints, record: Callable[[int], str], separator: str) -> None:
    """1,065 beside 14.23 in the same line is settled by that line alone."""
    unsure = kinds == cells.UNSURE
    for row in np.flatnonzero(unsure.any(axis=1)).tolist():
        report()
        if {*map(cells.stated_mark, fields_of(record(row), separator))} - {""} == {"."}:
            kinds[row, unsure[row]] = cells.NUMBER


def _lacks_corner(kinds: Ints, content: Floats, lengths: Ints, record: Callable[[int], str], separator: str) -> bool:
    """R's write.table gives the column of row names no header, so the first line is one field short."""
    last = lengths[0]
    rows = 1 + np.flatnonzero(lengths[1:] > 1)
    if last < 2 or np.unique(lengths[rows]).tolist() != [last + 1] or not kinds[0, 0] or not kinds[1:, last].any():
        return False
    # A first header such as Sample belongs to the first column, unless that counts rows and names follow it.
    counts_rows = content[1, 0] == 1 and is_number(kinds[1, 0]) and kinds[1, 1] == cells.TEXT
    if words.names_samples(fields_of(record(0), separator)[0]) and not counts_rows:
        return False
    # R's row names are all different, and are texts or whole numbers.
    if not is_number(kinds[rows, 0]).all():
        return True
    names = content[rows, 0]
    return len(np.unique(names)) == len(rows) and (record(rows[0]).startswith('"') or bool((names % 1 == 0).all()))


def check_size(head: bytes, size: int) -> None:
    """Refuse a text file that is clearly past the limit, judging by its first bytes."""
    if size <= limits.MOST_CELLS:
        return
    separators = max(head.count(separator.encode()) for separator in "\t;|") or head.count(b",")
    if (estimate := separators * size / max(len(head), 1)) > 1.1 * limits.MOST_CELLS:
        raise limits.too_many_cells(estimate)
