"""One view of the default method: a mean for each class, and one regularised covariance for all of them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np

from pcastudio.core import progress
from pcastudio.core.classes.gaps import Gaps
from pcastudio.core.classes.moments import Moments, moderated
from pcastudio.core.numerics.arrays import Floats, Ints, freeze, require_shape, row_blocks, row_squares
from pcastudio.core.numerics.eigen import leading_directions
from pcastudio.core.numerics.rough_search import suits_single_precision

# A row's squared distances from a class: in all directions, in those along which the class means differ, and in all
# directions again but allowing for the class's own main directions of scatter.
WHOLE, ALONG, ADAPTED = range(3)
STATISTICS = 3

MOST_DIRECTIONS, _MOST_OWN_DIRECTIONS = 10, 8
# A class's own covariance is added to this multiple of the shared one.
_SHARED_WEIGHT = 1.5
# In learning the correlations, no row counts for more than this many times the median squared length.
_MOST_INFLUENCE = 6.0
# The degrees of freedom that the median variance is worth to a pooled one, and a pooled one to a class's own.
_MEDIAN_WORTH, _POOLED_WORTH = 2, 5
# The power of a variable's variance by which each scaling divides that variance.
_SCALING_POWERS = {"autoscale": 1.0, "range": 1.0, "pareto": 0.5}


@dataclass(frozen=True, eq=False, kw_only=True)
class Mahalanobis:
    """A row's difference from a class mean, times the class's weights, has the covariance I + V diag(excess) V'."""

    means: Floats  # classes x variables; NaN where a class has no value
    weights: Floats  # classes x variables
    centre: Floats
    directions: Floats  # V, variables x directions
    excess: Floats
    discriminants: Floats  # variables x classes: the inverse pooled covariance times each mean's offset
    own_directions: Floats  # classes x variables x directions: what a weighted difference has along them is excused

    def __post_init__(self) -> None:
        count, width = self.means.shape
        require_shape((count, width), weights=self.weights, discriminants=self.discriminants.T)
        require_shape((width,), centre=self.centre)
        require_shape((width, *self.excess.shape), directions=self.directions)
        require_shape(
            (count, width, _MOST_OWN_DIRECTIONS if self.own_directions.size else 0), own_directions=self.own_directions
        )
        freeze(self)

    @staticmethod
    def learn(
        table: Floats,
        known: Ints,
        count: int,
        scaling: str,
        *,
        moments: Moments | None = None,
        further_rows: int = 0,
        drifts: Floats | None = None,
        own_variances: bool = False,
    ) -> "Mahalanobis":
        """`known` are the rows' classes, and those of -1 take no part. `moments` are theirs, if already at hand.

        The covariance is shrunk as if there were `further_rows` more.
        `drifts` are further ways in which each class may vary: ways x classes x variables.
        Each class gets either its own variances or its own directions.
        """
        # Sorted by class, so that each class is a slice. The room below is for the drifts.
        order = np.argsort(known, kind="stable")[np.count_nonzero(known < 0) :]
        ends = np.bincount(known[order], minlength=count).cumsum()
        spans = [slice(start, end) for start, end in pairwise([0, *ends.tolist()])]
        moments = moments or Moments.of(table, known, count)
        precisions = _precisions(moments, scaling)
        pooled = np.sqrt(precisions)
        weights = pooled / np.sqrt(_class_shapes(moments, precisions) if own_variances else np.ones((count, 1)))
        shape = len(order) + (0 if drifts is None else len(drifts) * count), table.shape[1]
        scatter = np.empty(shape, np.float32 if suits_single_precision(shape) else float)
        for place, span in enumerate(spans):
            has_gaps = moments.counts[place].min() < span.stop - span.start
            _weigh(table, order[span], moments.means[place], weights[place], has_gaps, out=scatter[span])
        rows, drifting = np.split(scatter, [len(order)])
        lengths = row_squares(rows)
        if longest := _MOST_INFLUENCE * np.median(lengths):
            too_long = np.flatnonzero(lengths > longest)
            rows[too_long] *= np.sqrt(longest / lengths[too_long])[:, None]
        freedom = max(len(order) - count, 1)
        if drifts is not None:
            drifting[:] = np.concatenate(drifts * weights * np.sqrt(freedom / len(drifting)))
        directions, excess, base = _shrunken(scatter, freedom, further_rows)
        own = np.zeros((count, rows.shape[1], 0 if own_variances or count == 1 else _MOST_OWN_DIRECTIONS))
        for place in range(count if own.size else 0):
            found = _own_directions(rows[spans[place]], directions, excess, base)
            own[place, :, : found.shape[1]] = found
        centre, pooled = moments.grand_mean, pooled / base**0.5
        offsets = np.nan_to_num(moments.means - centre) * pooled
        discriminants = (_times_inverse(offsets, directions, excess) * pooled).T.copy()
        return Mahalanobis(
            means=moments.means,
            weights=weights / base**0.5,
            centre=centre,
            directions=directions,
            excess=excess,
            discriminants=discriminants,
            own_directions=own,
        )

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.means), len(self.centre)

    def measure(self, rows: Floats) -> Floats:
        """Rows x classes x statistics."""
        statistics = np.empty((len(rows), len(self.means), STATISTICS))
        for block, found, _ in self.compare(rows):
            statistics[block] = found
        return statistics

    def compare(self, treated: Floats) -> Iterator[tuple[slice, Floats, Floats]]:
        """Block by block: the rows, their statistics, and their differences from each class along every
        discriminant. With gaps, all are raised in proportion, so that one limit serves all rows."""
        count, width = self.shape
        for block in row_blocks(treated, cells=300_000 * width // max(width, count**2)):
            rows = treated[block]
            statistics = np.empty((len(rows), count, STATISTICS))
            contrasts = ((rows - self.centre) @ self.discriminants)[:, None, :] - self._mean_scores
            gaps = None
            for place in range(count):
                progress.report()
                differences = rows - self.means[place]
                differences *= self.weights[place]
                squares = row_squares(differences)
                inflation = np.ones(len(rows))
                if np.isnan(squares).any():
                    missing = np.isnan(differences)
                    # They are the same for every class that has a mean of each variable.
                    if gaps is None or not np.array_equal(gaps.missing, missing):
                        gaps = Gaps(missing, self.directions, self.excess)
                    gaps.fill(differences)
                    squares, inflation, gappy = row_squares(differences), gaps.inflation, gaps.gappy
                    along = self._along_discriminants(differences, place)
                    contrasts[gappy, place] = along[gappy] * inflation[gappy, None] ** 0.5
                explained = (differences @ self.directions) ** 2 @ (self.excess / (1 + self.excess))
                excused = row_squares(differences @ self.own_directions[place])
                statistics[:, place, WHOLE] = np.maximum(squares - explained, 0) * inflation
                statistics[:, place, ADAPTED] = np.maximum(squares - explained - excused, 0) * inflation
            statistics[:, :, ALONG] = squared_lengths(contrasts, self._axes)
            yield block, statistics, contrasts

    def axes(self, present: Floats) -> Floats:
        """For each row of flags, the matrix that turns contrasts into coordinates along the directions in
        which those classes differ. A direction with the ratio b of between- to within-class variance has the weight
        b / (1 + b), so that one in which the classes hardly differ adds no noise."""
        count = present.sum(axis=1)[:, None, None]
        identity = np.eye(len(self.means))
        centring = identity * present[:, None, :] - present[:, :, None] * present[:, None, :] / np.maximum(count, 1)
        values, vectors = np.linalg.eigh(centring @ self._mean_scores @ centring)
        return centring @ vectors / np.sqrt(np.maximum(values[:, None, :], 0) + np.maximum(count - 1, 1))

    def deciding_facts(self) -> dict[str, Any]:
        return {
            "means": self.means,
            "weights": self.weights,
            "centre": self.centre,
            "directions": self.directions,
            "excess": self.excess,
            "discriminants": self.discriminants,
            "own directions": self.own_directions,
        }

    def unexplained(self, treated_row: Floats, place: int) -> Floats:
        differences = (treated_row - self.means[place]) * self.weights[place]
        filled = differences[None].copy()
        Gaps(np.isnan(filled), self.directions, self.excess).fill(filled)
        residual = _times_inverse(filled, self.directions, self.excess)[0]
        precision = 1 - self.directions**2 @ (self.excess / (1 + self.excess))
        return np.where(np.isnan(differences), np.nan, residual / np.sqrt(precision))

    @cached_property
    def _mean_scores(self) -> Floats:
        return np.nan_to_num(self.means - self.centre) @ self.discriminants

    @cached_property
    def _axes(self) -> Floats:
        return self.axes(np.ones((1, len(self.means))))[0]

    def _along_discriminants(self, differences: Floats, place: int) -> Floats:
        """Of differences that are weighted for this class."""
        return differences * self._divisors[place] @ self.discriminants

    @cached_property
    def _divisors(self) -> Floats:
        return 1 / np.where(self.weights, self.weights, np.inf)


def squared_lengths(contrasts: Floats, axes: Floats) -> Floats:
    return np.square(contrasts @ axes).sum(axis=-1)


def _weigh(table: Floats, rows: Ints, mean: Floats, weights: Floats, has_gaps: bool, out: Floats) -> None:
    """These rows' weighted differences from the mean, with zeros in the gaps. Each block stays in the cache."""
    progress.report()
    for block in row_blocks(out, cells=60_000):
        differences = table[rows[block]]
        differences -= mean
        differences *= weights
        if has_gaps:
            differences[np.isnan(differences)] = 0.0
        out[block] = differences


def _times_inverse(rows: Floats, directions: Floats, excess: Floats) -> Floats:
    return rows - (rows @ directions * (excess / (1 + excess))) @ directions.T


def _whiten(rows: Floats, directions: Floats, excess: Floats) -> Floats:
    """In place, block by block, as fresh memory for a whole class costs more than the arithmetic."""
    directions = directions.astype(rows.dtype, copy=False)
    along = rows @ directions
    along *= 1 - (1 + excess) ** -0.5
    for block in row_blocks(rows, cells=100_000):
        rows[block] -= along[block] @ directions.T
    return rows


def _own_directions(residuals: Floats, directions: Floats, excess: Floats, base: float) -> Floats:
    """Fewer than half as many as the class has rows, so that no row can be read from them. Overwrites `residuals`."""
    most = min(_MOST_OWN_DIRECTIONS, (len(residuals) - 1) // 2, residuals.shape[1])
    whitened = _whiten(residuals, directions, excess)
    total = float(row_squares(whitened).sum(dtype=float))
    if most < 1 or not total:
        return np.empty((residuals.shape[1], 0))
    squares, own = leading_directions(whitened, most, 1e-9 * total, rough=True)
    variances = squares / base / (len(residuals) - 1)
    # Their signs mean nothing, and must not make two fits of one table differ.
    own *= np.sign(own[np.abs(own).argmax(axis=0), np.arange(len(squares))])
    return _whiten(own.T, directions, excess).T * np.sqrt(variances / (variances + _SHARED_WEIGHT))


def _precisions(moments: Moments, scaling: str) -> Floats:
    """One over the pooled within-class variances, which lean on their median in the units of the chosen scaling.

    A variable that never varies gets no weight.
    """
    total = moments.total_variance
    unit = np.where(total > 0, total ** _SCALING_POWERS.get(scaling, 0.0), 0.0)
    squares, freedom = moments.squares.sum(axis=0), moments.freedom.sum(axis=0)
    varies = (squares > 0) & (unit > 0)
    median = float(np.median(squares[varies] / freedom[varies] / unit[varies])) if varies.any() else 1.0
    variances = moderated(squares, freedom, median * unit, _MEDIAN_WORTH)
    return np.divide(1, variances, out=np.zeros_like(variances), where=unit > 0)


def _class_shapes(moments: Moments, precisions: Floats) -> Floats:
    """Each class's variances over the pooled ones, apart from the class's overall size."""
    relative = moments.squares * precisions
    sizes = relative.sum(axis=1, keepdims=True) / np.maximum(moments.freedom @ (precisions > 0), 1)[:, None]
    return moderated(relative / np.where(sizes, sizes, 1.0), moments.freedom, 1.0, _POOLED_WORTH)


def _shrunken(residuals: Floats, freedom: int, further_rows: int) -> tuple[Floats, Floats, float]:
    """The leading directions of the residuals' covariance after oracle approximating shrinkage, by what share their
    variances exceed that of all other directions, and that variance."""
    width = residuals.shape[1]
    total = float(row_squares(residuals).sum(dtype=float))
    if not total:
        return np.empty((width, 0)), np.empty(0), 1.0
    rank = min(freedom, width)
    squares, directions = leading_directions(residuals, min(MOST_DIRECTIONS, rank), 1e-9 * total, rough=True)
    shares = squares / total
    rest = max(1 - float(shares.sum()), 0.0)
    # The eigenvalues that were not computed are taken as equal.
    concentration = float(shares @ shares) + rest**2 / max(rank - len(shares), 1)
    numerator = (1 - 2 / width) * concentration + 1
    denominator = (freedom + further_rows + 1 - 2 / width) * (concentration - 1 / width)
    shrinkage = numerator / denominator if denominator > numerator > 1e-9 else 1.0
    base = (1 - shrinkage) * rest / max(width - len(shares), 1) + shrinkage / width
    excess = np.maximum(((1 - shrinkage) * shares + shrinkage / width) / base - 1, 0)
    return np.ascontiguousarray(directions), excess, base * total / freedom
