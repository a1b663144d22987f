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
from pcastudio.files.tables.formats.text_blocks import Block, cell_by_cell, in_bulk
from pcastudio.files.tables.formats.text_records import (
    blocks_of_records,
    fields_of,
    with_line_feeds,
    without_padding,
)
from pcastudio.files.tables.grid import CellGrid, TextPool, is_number

_START_BYTES = 50  # names stand in the first columns, and a long line need not be split beyond them
_QUOTED_NAME = re.compile(rb'.*+\s+"')  # at the start of the second line
_SPARSE = 10  # a text table may be so much emptier than a sheet, as its empty cells are written out


def read_delimited(text: bytes, separator: str | None, decimal: str | None, encoding: str = "utf_8") -> CellGrid:
    """The encoding must write ASCII as ASCII. Raises UnicodeDecodeError where the text is not in it."""
    text = with_line_feeds(text)
    if declared := re.match(rb'"?sep=([\t -~])"?[;,\t]*\r?\n?', text, re.IGNORECASE):
        separator, text = separator or declared[1].decode(), text[declared.end() :]
    sample = sample_of(text, encoding)
    separator = choose_separator(sample, separator)
    pool = TextPool(decimal or choose_mark(sample, separator), encoding)
    text = without_padding(text, separator)
    whole, starts = _read_blocks(text, separator, pool)
    lengths = np.array(whole.lengths, int)
    kinds, content = _as_table(whole, lengths)
    lengths *= kinds.any(axis=1)

    @lru_cache(64)
    def fields(row: int) -> list[str]:
        return fields_of(text[starts[row] : starts[row + 1]].decode(encoding), separator)

    if pool.mark == ".":
        _settle_by_line(kinds, fields)
    shifted = len(lengths) > 1 and _lacks_corner(kinds, content, lengths, fields, text)
    if shifted:
        kinds[0], content[0] = np.roll(kinds[0], 1), np.roll(content[0], 1)
        lengths[0] += 1

    def spelling(row: int, column: int) -> str:
        start = text[starts[row] : min(starts[row] + _START_BYTES, starts[row + 1])]
        if row and len(whole_fields := fields_of(start.decode(encoding, "ignore"), separator)[:-1]) > column:
            return whole_fields[column].strip('="')
        return fields(row)[column - 1 if shifted and not row else column].strip('="')

    said = (notices.SHORT_HEADER(),) if shifted else ()
    return CellGrid(kinds, content, pool.texts, spelling, pool.mark, lengths=lengths, notices=said)


def _read_blocks(text: bytes, separator: str, pool: TextPool) -> tuple[Block, Ints]:
    """All of them as one, with where each record starts in the text and where the last one ends."""
    # Room for the most cells that the text can hold. Only the part in use is touched, and the rest is given back.
    content = np.empty(min(len(text) + 1, limits.MOST_CELLS))
    kinds = np.empty_like(content, np.uint8)
    sizes, lengths = [0], []
    blank = f"{separator}\r\n".encode()
    block, done = None, 0
    for written in blocks_of_records(text, separator):
        # A line of bare separators counts as one empty field.
        records = [record if record.lstrip(blank) else b" \n" for record in written]
        block = (block and in_bulk(records, block, separator, pool)) or cell_by_cell(records, separator, pool)
        sizes += map(len, written)
        lengths += block.lengths
        end = done + len(block.kinds)
        if end > limits.MOST_CELLS:
            raise limits.too_many_cells(end * len(text) / sum(sizes))
        kinds[done:end], content[done:end] = block.kinds, block.content
        done = end
    content.resize(done, refcheck=False)
    return Block(kinds[:done], content, lengths), np.cumsum(sizes)


def _as_table(whole: Block, lengths: Ints) -> tuple[Ints, Floats]:
    height, width = len(lengths), lengths.max(initial=0)
    widest = int(lengths.argmax()) if height else 0
    filled = _SPARSE * int(np.count_nonzero(whole.kinds))
    limits.check_extent(height, width, filled, farthest=(widest or height - 1, width - 1))
    if len(whole.kinds) == height * width:
        return whole.kinds.reshape(height, width), whole.content.reshape(height, width)
    used = np.arange(width) < lengths[:, None]
    kinds, content = np.zeros((height, width), np.uint8), np.empty((height, width))
    kinds[used], content[used] = whole.kinds, whole.content
    return kinds, content


def _settle_by_line(kinds: Ints, fields: Callable[[int], list[str]]) -> None:
    """1,065 beside 14.23 in the same line is settled by that line alone."""
    unsure = kinds == cells.UNSURE
    for row in np.flatnonzero(unsure.any(axis=1)).tolist():
        report()
        if {*map(cells.stated_mark, fields(row))} - {""} == {"."}:
            kinds[row, unsure[row]] = cells.NUMBER


def _lacks_corner(kinds: Ints, content: Floats, lengths: Ints, fields: Callable[[int], list[str]], text: bytes) -> bool:
    """R's write.table gives the column of row names no header, so the first line is one field short."""
    last = lengths[0]
    rows = 1 + np.flatnonzero(lengths[1:] > 1)
    if last < 2 or (lengths[rows] != last + 1).any() or not kinds[0, 0] or not kinds[1:, last:].any():
        return False
    # A first header such as Sample belongs to the first column, unless that counts rows and names follow it.
    counts_rows = content[1, 0] == 1 and is_number(kinds[1, 0]) and kinds[1, 1] == cells.TEXT
    if words.names_samples(fields(0)[0]) and not counts_rows:
        return False
    # R's row names are all different, and are texts or whole numbers.
    if not is_number(kinds[rows, 0]).all():
        return True
    names = content[rows, 0]
    return len(np.unique(names)) == len(rows) and bool(_QUOTED_NAME.match(text) or (names % 1 == 0).all())


def check_size(head: bytes, size: int) -> None:
    """Refuse a text file that is clearly past the limit, judging by its first bytes."""
    if size <= limits.MOST_CELLS:
        return
    separators = max(head.count(separator.encode()) for separator in "\t;|") or head.count(b",")
    if (estimate := separators * size / max(len(head), 1)) > 1.1 * limits.MOST_CELLS:
        raise limits.too_many_cells(estimate)
