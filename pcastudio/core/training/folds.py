"""Dealing samples to the folds of a cross-validation. The order of the rows and columns plays no part."""

from collections.abc import Sequence

import numpy as np

from pcastudio.core.numerics.arrays import Floats, Ints, row_blocks
from pcastudio.core.training import notices
from pcastudio.core.training.replicates import codes

# Cross-validation may refit this many cells in all; each refit also has a fixed cost.
_CELL_BUDGET, _CELLS_PER_REFIT, _GAPS_COST = 1e7, 5e4, 8
# From this many samples on, twenty folds set the limits no better than five.
_AMPLE_SAMPLES = 500


def affordable_folds(samples: int, cells: int, complete: bool) -> int:
    """One for each sample if that is quick enough, else 20, 10 or 5."""
    if samples >= _AMPLE_SAMPLES:
        return 5
    affordable = _CELL_BUDGET / (cells + _CELLS_PER_REFIT)
    if not complete:
        affordable /= _GAPS_COST
    for count in (samples, 20, 10):
        if count <= affordable:
            return min(count, samples)
    return min(5, samples)


def dealing_order(values: Floats, groups: Ints, classes: Sequence[str | None] | None = None) -> Ints:
    """Per row, its sample's place in a fixed shuffle. That place modulo the number of folds is its fold.

    Replicates share a place. Given the classes, each takes a run of places, and so is spread over the folds.
    """
    by_value = _sorted_by_value(values, groups)
    order = by_value[np.random.default_rng(0).permutation(len(by_value))]
    if classes is not None:
        first_rows = np.unique(groups, return_index=True)[1]
        runs = codes([classes[row] for row in first_rows[order].tolist()])
        order = order[np.argsort(runs, kind="stable")]
    return np.argsort(order)[groups]


def rows_by_fold(places: Ints, count: int) -> list[Ints]:
    """The rows that each of up to `count` folds leaves out."""
    return [np.flatnonzero(places % count == fold) for fold in range(min(count, int(places.max()) + 1))]


def scheme(folds: int, samples: int, rows: int) -> str:
    """The name of a cross-validation, as a message that a saved model can hold."""
    if samples < rows:
        return notices.LEAVE_SAMPLE_OUT() if folds == samples else notices.K_FOLD_OF_SAMPLES(folds=folds)
    return notices.LEAVE_ONE_OUT() if folds == samples else notices.K_FOLD(folds=folds)


def _sorted_by_value(values: Floats, groups: Ints) -> Ints:
    """The groups, in an order that only their measurements decide, whatever their units."""
    low, high = np.fmin.reduce(values, axis=0), np.fmax.reduce(values, axis=0)
    spans = np.where(high > low, high - low, np.inf)
    sums, squares = np.empty((2, len(values)))
    for block in row_blocks(values, cells=100_000):
        shares = (values[block] - low) / spans
        shares[np.isnan(shares)] = 0.0
        sums[block], squares[block] = shares.sum(axis=1), np.vecdot(shares, shares)
    # Rounded, so that the last digits of a sum cannot decide between equal samples.
    keys = [np.bincount(groups, key).round(9) for key in (squares, sums)]
    return np.lexsort(keys)
