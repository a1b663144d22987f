"""Whether the first row of numbers is a header or a sample. Each rule is a test and one entry in a table."""

from collections.abc import Callable
from enum import Enum, auto

import numpy as np

from pcastudio.core.data import cells, spectral
from pcastudio.core.data.roles import words
from pcastudio.core.data.roles.band import names_axis
from pcastudio.core.numerics.arrays import Floats, Ints
from pcastudio.files.tables.grid import CellGrid, is_number, is_text


class Heads(Enum):
    SURELY = auto()
    PROBABLY = auto()
    NO = auto()


class NumberRow:
    """The row, beside some of those `below` it, in the `columns` that hold measurements."""

    def __init__(self, grid: CellGrid, row: int, below: Ints, columns: Ints) -> None:
        self.grid, self.row, self.below, self.columns = grid, row, below, columns
        self.kinds, self.kinds_below = grid.kinds[row], grid.kinds[below]
        self.labels = [grid.text(row, at) for at in np.flatnonzero(is_text(self.kinds))[:50]]
        numbered = columns[is_number(self.kinds[columns])]
        self.own, self.others = grid.content[row, numbered], grid.numbers(below, numbered)

    @property
    def alone_whole(self) -> bool:
        whole = len(self.own) > 1 and np.all(self.own == np.round(self.own))
        return bool(whole and np.mean(self.others == np.round(self.others)) < 0.5)

    @property
    def alone_ordered(self) -> bool:
        return (
            len(self.own) >= 3 and spectral.is_monotonic(self.own) and not _mostly(spectral.is_monotonic, self.others)
        )

    @property
    def has_corner(self) -> bool:
        return bool(np.any((self.kinds == cells.EMPTY) & is_text(self.kinds_below).all(axis=0)))


def alone_has_units(row: NumberRow) -> bool:
    """Such as '400 nm', over plain numbers."""
    own, others = row.kinds[row.columns], row.kinds_below[:, row.columns]
    return bool(np.mean(own == cells.ANNOTATED) > 0.5 > np.mean(others == cells.ANNOTATED))


def evenly_spaced(row: NumberRow) -> bool:
    if not ((len(row.own) >= 5 or row.alone_whole) and spectral.is_regular(row.own)):
        return False
    return labels_axis(row.grid, row.row) or not _mostly(spectral.is_regular, row.others[:9])


def labelled_as_header(row: NumberRow) -> bool:
    """It begins with a word such as Sample, which the rows below do not repeat unless they are headers too."""
    if not any(words.names_samples(text) or words.names_classes(text) for text in row.labels):
        return False
    places = np.flatnonzero(is_text(row.kinds))[:5]
    samples = row.below[~np.isclose(row.others, row.own, rtol=0.02).all(axis=1)] if len(row.own) > 2 else row.below
    labels = {row.grid.text(at, column) for at in samples[:20] for column in places}
    return bool(labels) and labels.isdisjoint(row.labels)


def the_only_ordered_row(row: NumberRow) -> bool:
    if not row.alone_ordered or any(map(spectral.is_monotonic, row.others)):
        return False
    over_numbers = np.any(is_text(row.kinds) & is_number(row.kinds_below).all(axis=0))
    long = len(row.own) >= 8 and len(row.below) >= 3
    return bool(row.has_corner or over_numbers or long or any(map(names_axis, row.labels)))


def far_from_the_rest(row: NumberRow) -> bool:
    if len(row.own) < 2 or len(row.below) < 4:
        return False
    low, high = np.fmin.reduce(row.others), np.fmax.reduce(row.others)
    return bool(np.mean((row.own < 2 * low - high) | (row.own > 2 * high - low)) > 0.7)


def under_an_empty_corner(row: NumberRow) -> bool:
    return len(row.own) >= 2 and row.has_corner


def whole_and_ordered(row: NumberRow) -> bool:
    return row.alone_ordered and row.alone_whole


RULES = (
    (alone_has_units, Heads.SURELY),
    (evenly_spaced, Heads.SURELY),
    (labelled_as_header, Heads.SURELY),
    (the_only_ordered_row, Heads.SURELY),
    (far_from_the_rest, Heads.PROBABLY),
    (under_an_empty_corner, Heads.PROBABLY),
    (whole_and_ordered, Heads.PROBABLY),
)


def judge(row: NumberRow) -> Heads:
    return next((heads for holds, heads in RULES if holds(row)), Heads.NO)


def numbers_replicates(grid: CellGrid, row: int, columns: Ints) -> bool:
    """Whether the row's numbers count from 1 and start again, as 1, 2, 3, 1, 2, 3."""
    own = grid.content[row, columns[is_number(grid.kinds[row, columns])]]
    if len(own) < 2 or own[0] != 1 or own.max() < 2:
        return False
    restarts = np.count_nonzero(own == 1) > 1 or len(own) < len(columns)
    return restarts and bool(np.all((own[1:] == 1) | (np.diff(own) == 1)))


def labels_axis(grid: CellGrid, row: int) -> bool:
    """Whether the row is a spectrum's axis, and labelled so. The label alone will not do: EV is also an olive oil."""
    kinds = grid.kinds[row]
    if not any(names_axis(grid.text(row, at)) for at in np.flatnonzero(is_text(kinds[:10])).tolist()):
        return False
    positions = grid.content[row, is_number(kinds)]
    return len(positions) >= 8 and spectral.is_regular(positions)


def is_bare_axis(grid: CellGrid, row: int, columns: Ints) -> bool:
    """Whether a sheet's only row of numbers is too evenly spaced to have been measured."""
    steps = np.diff(grid.content[row, columns[is_number(grid.kinds[row, columns])]])
    return len(steps) >= 9 and bool(steps[0]) and np.allclose(steps, steps[0], rtol=0.02, atol=0)


def _mostly(test: Callable[[Floats], bool], lines: Floats) -> bool:
    return 2 * sum(map(test, lines)) > len(lines)
