"""What adds up: columns that are totals of others, and rows that are statistics of others."""

from collections.abc import Iterator

import numpy as np

from pcastudio.core.numerics.arrays import Flags, Floats, Ints

_FEWEST_TERMS = 3
_FEWEST_ROWS = 5
_LARGEST_GROUP = 40
_MOST_SPREADS = 4
_MOST_GAP = 0.02  # between a total and the sum, as a share of the total
_WIDEST_WITH_SUBTOTALS = 200
_MOST_BEFORE_THE_TERMS = 4  # such as pH and moisture, before the oxides
_SCALES = 10.0 ** np.arange(7)


def last_place(values: Floats) -> Floats:
    """The step to which the numbers along the last axis were rounded."""
    inexact = np.abs(values[..., None] - np.rint(values[..., None] * _SCALES) / _SCALES) > 1e-12
    return np.where(inexact.any(axis=-2), 0.0, 1 / _SCALES).max(axis=-1)


def totals(values: Floats) -> list[int]:
    """The columns that are, but for rounding, the sum of most of the others: of a run beside them, or of all."""
    height, width = values.shape
    if height < _FEWEST_ROWS or width <= _FEWEST_TERMS:
        return []
    # Four rows of five must agree, so the first fifth and one more rule out nearly every table.
    head = values[: height // 5 + 1]
    if not any((np.abs(head[:, own] - sums) <= _MOST_GAP * np.abs(head[:, own])).any() for own, sums in _sums(head)):
        return []
    slack = _slack(values)
    return sorted({at for own, sums in _sums(values) for at in _agreeing(values, slack, sums, own, width)})


def _sums(values: Floats) -> Iterator[tuple[slice, Floats]]:
    """Some columns, and what each would be as a total."""
    width = values.shape[1]
    terms = np.where(np.isfinite(values), values, 0.0)
    yield np.s_[:], terms.sum(axis=1, keepdims=True) - terms
    fewest = max(_FEWEST_TERMS, (width - 1) // 2)
    for first in range(min(_MOST_BEFORE_THE_TERMS, width - fewest - 1) + 1):
        yield np.s_[first + fewest :], terms[:, first:-1].cumsum(axis=1)[:, fewest - 1 :]
        yield np.s_[-1 - first - fewest :: -1], terms[:, ::-1][:, first:-1].cumsum(axis=1)[:, fewest - 1 :]


def sums_of_neighbours(values: Floats) -> list[int]:
    """The columns that are, but for rounding, the sum of a few directly before or after them."""
    height, width = values.shape
    if height < _FEWEST_ROWS or width > _WIDEST_WITH_SUBTOTALS:
        return []
    running = np.cumsum(np.pad(np.nan_to_num(values, posinf=0.0, neginf=0.0), ((0, 0), (1, 0))), axis=1)
    found, slack = [], _slack(values)
    for length in range(_FEWEST_TERMS, min(_LARGEST_GROUP, width)):
        sums = running[:, length:] - running[:, :-length]
        found += _agreeing(values, slack, sums[:, :-1], np.s_[length:], length)
        found += _agreeing(values, slack, sums[:, 1:], np.s_[:-length], length)
    return sorted(set(found))


def _slack(values: Floats) -> Floats:
    """How far each cell may lie from a sum. NaN where it can equal none."""
    # The gap must be small beside the column's spread too, or two large and nearly equal columns would pass.
    slack = np.minimum(_MOST_GAP * np.abs(values), 0.05 * (np.fmax.reduce(values) - np.fmin.reduce(values)))
    return np.where(slack > 0, slack, np.nan)


def _agreeing(values: Floats, slack: Floats, sums: Floats, columns: slice, terms: int) -> list[int]:
    """Of these columns, those that equal the column of `sums` in the same place."""
    own = values[:, columns]
    gaps = np.abs(own - sums)
    found = []
    for place in np.flatnonzero((gaps <= slack[:, columns]).sum(axis=0) / len(own) >= 0.8).tolist():
        rounding = np.sqrt(terms) * last_place(own[:, place]) + 1e-6 * np.abs(own[:, place])
        if np.mean(gaps[:, place] <= rounding) >= 0.8:
            found.append(range(values.shape[1])[columns][place])
    return found


def summing_rows(values: Floats, terms: Flags) -> Flags:
    """Which other rows add up the rows that are `terms`: all of them, the run on either side, or a share each."""

    def agree(one: Floats, other: Floats) -> bool:
        return bool(one.any() and np.allclose(one, other, rtol=0.02, atol=0))

    whole, others = values[terms].sum(axis=0), np.flatnonzero(~terms)
    bounds = [-1, *others.tolist(), len(values)]
    found = np.zeros(len(values), bool)
    for before, row, after in zip(bounds, bounds[1:], bounds[2:], strict=False):
        sums = (whole, values[before + 1 : row].sum(axis=0), values[row + 1 : after].sum(axis=0))
        found[row] = any(agree(values[row], one) for one in sums)
    shares = [row for row in others.tolist() if not agree(values[row], whole)]
    return ~terms if agree(values[shares].sum(axis=0), whole) else found


def is_mean_of_a_run(own: Floats, others: Floats) -> bool:
    """Whether a column is, but for rounding, the mean of two or more neighbours among the `others`."""
    usable = np.flatnonzero(np.isfinite(others).all(axis=1) & np.isfinite(own) & (own != 0))[:12]
    if len(usable) < _FEWEST_ROWS:
        return False
    own, sums = own[usable, None], np.cumsum(np.pad(others[usable], ((0, 0), (1, 0))), axis=1)
    slack = np.minimum(last_place(own.ravel()), 0.002 * np.abs(own)) + 1e-6 * np.abs(own)
    for length in range(2, sums.shape[1]):
        means = (sums[:, length:] - sums[:, :-length]) / length
        if np.all(np.abs(means - own) <= slack, axis=0).any():
            return bool(np.any(np.ptp(others[usable], axis=1) > slack.ravel()))  # not where all are copies
    return False


def roughly_adds_up(values: Floats, column: int) -> bool:
    """Whether the column is about 100, or the sum or mean of a run of others that begins beside it or at the first."""
    own = values[:, [column]]
    before, after = np.arange(column), np.arange(column + 1, values.shape[1])
    candidates = [np.full_like(own, 100)]
    for run in (before, before[::-1], after):
        sums = np.nancumsum(values[:, run], axis=1)[:, 1:]
        candidates += [sums, sums / np.arange(2, len(run) + 1)]
    near = np.abs(np.hstack(candidates) - own) <= 0.03 * np.abs(own)
    return bool(near.sum(axis=0).max() >= max(2, 0.7 * np.isfinite(own).sum()))


def are_statistics(lines: Floats, values: Floats, *, named: bool) -> Flags:
    """Which of `lines` are a mean, sum, spread or the like of the rows of `values`.

    Unless a line is `named` as a statistic, it must agree closely, and cannot be one that a sample could equal.
    """
    varied = np.fmax.reduce(values) > np.fmin.reduce(values)
    found = np.zeros(len(lines), bool)
    if len(values) < 2 or varied.sum() < 2:
        return found
    statistics, deviation = _statistics(values[:, varied], named)
    for place, line in enumerate(lines[:, varied]):
        told = np.isfinite(line)
        rounding = 0.6 * last_place(line)
        if named:
            slack, fewest, share = np.maximum(0.03 * deviation, 1e-3 * np.abs(line)) + rounding, 2, 0.7
        else:
            # Where the rounding is coarse, as with scores, an ordinary sample can equal the mean.
            slack, fewest, share = np.where(rounding < 0.05 * deviation, rounding, 0) + 1e-9 * deviation, 3, 0.85
        if told.sum() >= fewest:
            found[place] = (np.abs(line - statistics) <= slack)[:, told].mean(axis=1).max() > share
    return found


def statistics_after_each_group(values: Floats) -> list[int]:
    """Where the whole table is groups of rows that each end in their mean: those means, and the spreads after them."""
    found: list[int] = []
    start, groups = 0, 0
    while start < len(values):
        if not len(ends := _means_of_those_above(values[start : start + _LARGEST_GROUP])):
            return []
        mean = start + int(ends[0])
        following = are_statistics(values[mean + 1 : mean + 1 + _MOST_SPREADS], values[start:mean], named=True)
        start = mean + 1 + int(np.cumprod(following).sum())
        found += range(mean, start)
        groups += 1
    return found if groups > 1 else []


def _means_of_those_above(values: Floats) -> Ints:
    """The rows that are the mean of all above them."""
    above = values[:-1]
    means = above.cumsum(axis=0) / np.arange(1, len(values))[:, None]
    lines = np.where(np.isfinite(means), values[1:], np.nan)
    rounding = last_place(lines)[:, None] + 1e-9 * np.abs(lines)
    varied = np.maximum.accumulate(above) - np.minimum.accumulate(above) > 2 * rounding
    apart = np.abs(means - lines) > rounding
    return 1 + np.flatnonzero((varied.sum(axis=1) >= _FEWEST_TERMS) & ~apart.any(axis=1))


def _statistics(values: Floats, named: bool) -> tuple[Floats, Floats]:
    """A row for each, and the standard deviation."""
    count, total = np.isfinite(values).sum(axis=0), np.nansum(values, axis=0)
    mean = total / count
    squares = np.nansum((values - mean) ** 2, axis=0)
    found = [mean, total]
    for lost in (0, 1):
        deviation = np.sqrt(squares / (count - lost))
        found += [deviation, deviation**2, deviation / np.sqrt(count), deviation / mean, 100 * deviation / mean]
    if named:
        low, high = np.nanmin(values, axis=0), np.nanmax(values, axis=0)
        found += [np.nanmedian(values, axis=0), low, high, high - low]
    return np.array(found), deviation
