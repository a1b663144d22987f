"""Where the numbers of a sheet lie."""

from dataclasses import dataclass, replace

import numpy as np

from pcastudio.core.data.roles.columns import spread
from pcastudio.core.data.roles.inquiry import NoTable
from pcastudio.core.messages import Message
from pcastudio.core.numerics.arrays import Flags, Ints, row_blocks
from pcastudio.core.progress import report
from pcastudio.files.tables.grid import CellGrid, is_text, is_value, mixed_columns, per_row

MOST_HEADER_ROWS = 40


@dataclass(frozen=True, kw_only=True)
class Survey:
    """Which columns hold measurements, and for each row what it has in them."""

    numeric: Flags  # per column
    filled: Ints  # cells of any kind, in every column
    values: Ints  # numbers and what stands for them
    texts: Ints
    start: int  # the first row of numbers that belongs to the table, which may yet be a header

    @property
    def width(self) -> int:
        return int(self.numeric.sum())


def _count(all_kinds: Ints) -> Ints:
    """Per row: its filled cells, its values and its texts."""
    parts = []
    for step in row_blocks(all_kinds):
        report()
        kinds = all_kinds[step]
        kinds = kinds[:, mixed_columns(kinds)]
        plain = all_kinds.shape[1] - kinds.shape[1]
        parts.append([plain + per_row(kinds > 0), plain + per_row(is_value(kinds)), per_row(is_text(kinds))])
    return np.concatenate(parts, axis=1)


def survey(grid: CellGrid) -> Survey:
    if not grid.kinds.any():
        raise NoTable(Message("The sheet is empty."))
    filled, values, texts = _count(grid.kinds)
    if not values.any():
        raise NoTable(
            Message("There are no numbers in it. Check the sheet or, for a text file, the separator and encoding.")
        )
    # The median number, not the median row: a long preamble of single numbers must not outweigh the table.
    ordered = np.sort(values)
    usual = ordered[np.searchsorted(np.cumsum(ordered), ordered.sum() / 2)]
    core = np.flatnonzero(2 * values >= usual)
    kinds = grid.kinds[spread(core, 2000)]
    numeric = is_value(kinds).sum(axis=0, dtype=np.int16) >= np.maximum(is_text(kinds).sum(axis=0, dtype=np.int16), 1)
    if not numeric.any():
        numeric = is_value(kinds).any(axis=0)
    _, other_values, other_texts = _count(grid.kinds[:, ~numeric])
    counted = Survey(numeric=numeric, filled=filled, values=values - other_values, texts=texts - other_texts, start=0)
    return replace(counted, start=_start(grid.kinds, counted, usual))


def _start(kinds: Ints, counted: Survey, usual: int) -> int:
    filled, values, texts, width = counted.filled, counted.values, counted.texts, counted.width
    data = np.flatnonzero(values > texts)
    if not len(data):
        return int(np.argmax(values))
    # Lines such as "Batch, 7" above a header are thinner than both the header and the samples.
    for row in np.flatnonzero((2 * texts > width) & (texts > values))[:MOST_HEADER_ROWS][::-1]:
        above, below = data[data < row], data[data > row]
        thin = len(above) and len(below) and filled[above].max() < min(np.median(filled[below]), filled[row])
        if thin and (len(above) < len(below) or 2 * filled[above].max() <= filled[row]):
            return int(below[0])
    first = int(data[np.argmax(2 * values[data] >= usual)])
    if first != data[0] and _holds_names(texts[: data[0]], width):
        return int(data[0])
    # A sample with few values differs from a line such as "Batch, 7" in that they do not lie side by side.
    while first and values[first - 1] > texts[first - 1] and np.ptp(np.flatnonzero(kinds[first - 1])) > 1:
        first -= 1
    return first


def _holds_names(texts: Ints, width: int) -> bool:
    """Whether a row of names lies among these rows."""
    return bool(np.any(2 * texts > width))
