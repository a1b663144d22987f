"""Replicates that nothing but their values gives away.

Split across folds, they let a model recognise a left-out sample by its twin, so that pure noise validates and
the limits reject every new sample. Grouping rows that are no replicates only makes validation stricter.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from pcastudio.core.numerics.arrays import Floats, Ints, row_squares
from pcastudio.core.training.replicates import codes

_MOST_TWINS, _FEWEST_GROUPS = 11, 5
SEARCHED_ROWS = range(2 * _FEWEST_GROUPS, 3001)
# A row's twins are nearer than this share of its distance to the next row, and nearly every row must have some.
_GAP, _SHARE_OF_ROWS = 0.9, 0.7
# Sets of several sizes, as where an injection was lost, come by chance more easily, and must stand out more.
_CLEAR_SHARE_OF_GAP = 2 / 3
# Among p variables a gap g comes by chance about g ** p of the time, so with few of them it must be wider.
_BY_CHANCE = 0.4
_PROBES = 40


@dataclass(frozen=True)
class _Circle:
    """Rows that each have just the others as their nearest."""

    rows: frozenset[int]
    gap: float  # at worst, a member's distance to the farthest of them over that to the next row


def twin_groups(scaled: Floats, classes: Sequence[str | None] | None) -> Ints | None:
    """A number per row, which replicates share. None where the table shows no such pattern."""
    rows = len(scaled)
    if rows not in SEARCHED_ROWS or _repeat_by_chance(scaled):
        return None
    gap = _gap(scaled)
    circles = _closed_circles(np.nan_to_num(scaled), gap)
    if classes:
        sizes = Counter(classes)
        circles = [circle for circle in circles if _within_a_class(circle, classes, sizes)]
    clearest = _clearest(circles)
    signs = [[circle for circle in circles if len(circle.rows) == size] for size in range(2, _MOST_TWINS + 2)]
    signs.append([circle for circle in clearest if circle.gap < _CLEAR_SHARE_OF_GAP * gap])
    if not any(_are_the_rule(sign, rows) for sign in signs):
        return None
    circle_of = {row: circle for circle in clearest for row in circle.rows}
    return codes([circle_of.get(row, row) for row in range(rows)])


def may_have_twins(scaled: Floats) -> bool:
    """A quick look at a few rows: whether half of them are in circles of one size, or in clear ones."""
    scaled, gap = np.nan_to_num(scaled), _gap(scaled)
    probes = np.random.default_rng(0).permutation(len(scaled))[:_PROBES]
    nearest, ratios = _neighbours(scaled, probes)
    their_nearest, their_ratios = _neighbours(scaled, nearest[:, 1])
    gaps = np.maximum(ratios, their_ratios)
    for place in range(gaps.shape[1]):
        own, theirs = np.sort(nearest[:, : place + 2]), np.sort(their_nearest[:, : place + 2])
        gaps[(own != theirs).any(axis=1), place] = 1.0
    of_one_size = np.mean(gaps < gap, axis=0).max()
    clear = np.mean(gaps.min(axis=1) < _CLEAR_SHARE_OF_GAP * gap)
    return bool(max(of_one_size, clear) >= 0.5)


def _repeat_by_chance(scaled: Floats) -> bool:
    """A few scores or yes-or-no answers allow so few patterns that different samples share one."""
    patterns = 1
    for column in scaled.T:
        patterns *= len(np.unique(column))
        if patterns > 2 * len(scaled):
            return False
    return True


def _gap(scaled: Floats) -> float:
    return float(min(_GAP, _BY_CHANCE ** (1 / scaled.shape[1])))


def _neighbours(scaled: Floats, rows: Ints) -> tuple[Ints, Floats]:
    """Each of these rows and its nearest, in order; and the distance to each of those over that to the next."""
    lengths = row_squares(scaled)
    squares = np.maximum(lengths[rows, None] + lengths - 2 * scaled[rows] @ scaled.T, 1e-12 * lengths.mean() + 1e-300)
    squares[np.arange(len(rows)), rows] = 0
    reach = min(_MOST_TWINS + 2, len(scaled) // _FEWEST_GROUPS + 3)
    nearest = np.argpartition(squares, reach - 1, axis=1)[:, :reach]
    squares = np.take_along_axis(squares, nearest, axis=1)
    distances = np.sqrt(np.sort(squares, axis=1))
    return np.take_along_axis(nearest, np.argsort(squares, axis=1), axis=1), distances[:, 1:-1] / distances[:, 2:]


def _closed_circles(scaled: Floats, gap: float) -> list[_Circle]:
    nearest, ratios = _neighbours(scaled, np.arange(len(scaled)))
    gaps: dict[frozenset[int], list[float]] = defaultdict(list)
    for row, place in np.argwhere(ratios < gap).tolist():
        gaps[frozenset(nearest[row, : place + 2].tolist())].append(float(ratios[row, place]))
    return [_Circle(rows, max(found)) for rows, found in gaps.items() if len(found) == len(rows)]


def _within_a_class(circle: _Circle, classes: Sequence[str | None], sizes: Counter[str | None]) -> bool:
    """A small, tight class is no sample's replicates, and nor are rows of several classes."""
    label, *others = {classes[row] for row in circle.rows}
    return not others and len(circle.rows) < sizes[label]


def _clearest(circles: Iterable[_Circle]) -> list[_Circle]:
    """Of circles that lie within one another, the one that stands out most."""
    chosen, taken = [], set[int]()
    for circle in sorted(circles, key=lambda circle: circle.gap):
        if taken.isdisjoint(circle.rows):
            chosen.append(circle)
            taken |= circle.rows
    return chosen


def _are_the_rule(circles: Sequence[_Circle], rows: int) -> bool:
    return len(circles) >= _FEWEST_GROUPS and sum(len(circle.rows) for circle in circles) >= _SHARE_OF_ROWS * rows
