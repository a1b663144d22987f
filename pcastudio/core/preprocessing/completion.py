"""Estimating a row's missing cells from its other cells, by a probabilistic PCA of the training set."""

from dataclasses import dataclass

import numpy as np

from pcastudio.core import progress
from pcastudio.core.numerics.arrays import Flags, Floats, Ints, freeze, require_shape, row_blocks, row_squares
from pcastudio.core.numerics.eigen import leading_directions
from pcastudio.core.numerics.overlaps import observed_overlaps
from pcastudio.core.preprocessing.scaling import Scaling

# The observed cells must carry this share of every direction in the model, or the scores are guesswork.
LEAST_COVERAGE = 0.02
_MOST_COMPONENTS = 20
_MOST_ROUNDS = 12
# Further rows would not improve an estimate noticeably.
_ENOUGH_ROWS = 5000
# The estimates have settled when they move by this share of the noise's SD.
_SETTLED = 0.1
# A component is no artefact of the gaps if it is this many times all that the new components put into them.
_ABOVE_GUESSES = 4
# Such components are taken in together only in a large table whose rows and columns all have less than these shares of
# gaps. An emptier one needs more rounds than it would then get.
_MANY_CELLS, _GAPS_IN_A_ROW, _GAPS_IN_A_COLUMN = 300_000, 0.05, 0.2
_LEAST_NOISE = 1e-14
# The observed cells must show each component that has this share of the variance.
_MAJOR = 0.05


@dataclass(frozen=True, eq=False)
class Completer:
    scaling: Scaling
    factors: Floats  # variables x components, in units of the noise's SD
    floor: Floats  # so that a variable that was always positive stays so, for a logarithm's sake
    unexplained: float  # the share of the variance that the components leave

    def __post_init__(self) -> None:
        require_shape(self.scaling.center.shape, floor=self.floor)
        require_shape((len(self.floor), *self.factors.shape[-1:]), factors=self.factors)
        freeze(self)

    @staticmethod
    def learn(rows: Floats, scaling_method: str, wanted_below: float = 1.0) -> "Completer":
        """It is left unfinished where it is clear that `unexplained` will not come below `wanted_below`."""
        scaling, scaled = Scaling.learn(rows, "center" if scaling_method in ("center", "none") else "autoscale")
        scaled = np.ascontiguousarray(scaled[:: max(1, len(rows) // _ENOUGH_ROWS)])
        fit = _GappyFit(scaled, max(1, min(_MOST_COMPONENTS, min(rows.shape) // 3)))
        # Taking components in by turns stops a badly guessed cell from becoming a component of its own.
        rank = 0
        # The zeros that stand in the gaps at first look like noise, so the margin grows with their number.
        is_wanted = 1 - fit.squares.sum() / (fit.total or 1) <= 2 * wanted_below + 3 * fit.share_in_gaps
        while is_wanted and rank < len(fit.squares):
            rank += max(1, fit.count_sound(rank)) if fit.can_hurry else 1
            fit.settle(rank)
            if not (fit.squares[rank:] > fit.edge(rank)).any():
                break
        noise, signal = fit.variances(rank)
        least = np.fmin.reduce(rows, axis=0)
        return Completer(
            Scaling(scaling.method, scaling.center + fit.mean * scaling.divisors, scaling.weights),
            fit.directions[:, :rank] * np.sqrt(signal / noise),
            np.where(least > 0, least / 10, -np.inf),
            1 - float(fit.squares[:rank].sum() / (fit.total or 1)),
        )

    def fill(self, rows: Floats) -> tuple[Floats, Flags]:
        """The rows with each gap at its conditional mean, and which had too little to go on. Empty rows stay so.

        Writable rows are filled in place.
        """
        doubtful = np.zeros(len(rows), bool)
        gappy = np.flatnonzero(np.isnan(row_squares(rows)))
        if len(gappy):
            gappy = gappy[~np.isnan(np.fmax.reduce(rows, axis=1)[gappy])]  # NaN only where all cells are
        if not len(gappy):
            return rows, doubtful
        filled, factors, count = rows if rows.flags.writeable else rows.copy(), self.factors, self.factors.shape[1]
        center, divisors = self.scaling.center, self.scaling.divisors
        strengths = row_squares(factors.T)
        major = strengths > _MAJOR * (strengths.sum() + len(factors))
        for block in row_blocks(rows[: len(gappy)], cells=min(400_000, 2000 * rows.shape[1])):
            progress.report()
            these = gappy[block]
            scaled = self.scaling.apply(rows[these])
            missing = np.isnan(scaled)
            gap_rows, gap_columns = _places(missing)
            scaled[gap_rows, gap_columns] = 0.0
            overlap = observed_overlaps(factors, missing)
            scores = np.linalg.solve(overlap + np.eye(count), (scaled @ factors)[:, :, None])[:, :, 0]
            estimates = (scores @ factors.T)[gap_rows, gap_columns]
            estimates = center[gap_columns] + estimates * divisors[gap_columns]
            filled[these[gap_rows], gap_columns] = np.maximum(estimates, self.floor[gap_columns])
            if major.any():
                coverage = overlap[:, major][:, :, major] / np.sqrt(np.outer(strengths[major], strengths[major]))
                doubtful[these] = np.linalg.eigvalsh(coverage)[:, 0] <= LEAST_COVERAGE
        return filled, doubtful


class _GappyFit:
    """Alternates between estimating the gaps and improving the components. Overwrites the gaps of `scaled`.

    The means of the observed cells alone are off by what the missing ones would have added. That `mean` is taken off
    in each product, so that a round reads the table twice and writes only its gaps.
    """

    def __init__(self, scaled: Floats, count: int) -> None:
        self._table = scaled
        self._gaps = _places(np.isnan(scaled))
        scaled[self._gaps] = 0.0
        self._observed_sums, self._observed_total = scaled.sum(axis=0), float(np.vdot(scaled, scaled))
        self._in_gaps = np.zeros(len(self._gaps[0]))
        self.share_in_gaps = len(self._in_gaps) / scaled.size
        in_a_row = np.bincount(self._gaps[0]).max(initial=0) / scaled.shape[1]
        in_a_column = np.bincount(self._gaps[1]).max(initial=0) / len(scaled)
        self.can_hurry = scaled.size > _MANY_CELLS and in_a_row < _GAPS_IN_A_ROW and in_a_column < _GAPS_IN_A_COLUMN
        self.mean, self.total = np.zeros(scaled.shape[1]), self._observed_total
        self.squares, self.directions = leading_directions(scaled, count, 0.0, rough=True)
        self._scores = scaled @ self.directions

    def variances(self, rank: int) -> tuple[float, Floats]:
        """Of a cell's noise, and of each component above that."""
        (height, width), squares = self._table.shape, self.squares[:rank]
        freedom = max(height - 1, 1)
        spare = max(freedom - rank, 1) * max(width - rank, 1)
        noise = max(self.total - float(squares.sum()), _LEAST_NOISE * self.total) / spare or 1.0
        return noise, np.maximum(squares / freedom - noise, 0.0)

    def edge(self, rank: int) -> float:
        """The largest squared singular value that noise alone would give."""
        return float(self.variances(rank)[0] * np.sqrt(self._table.shape).sum() ** 2)

    def count_sound(self, rank: int) -> int:
        """How many further components are too large to come from noise, or from the guesses in the gaps."""
        rows, columns = self._gaps
        scores, directions = self._scores[:, rank:] ** 2, self.directions[:, rank:] ** 2
        in_gaps = np.vdot(scores.take(rows, axis=0), directions.take(columns, axis=0))
        return int(np.count_nonzero(self.squares[rank:] > max(_ABOVE_GUESSES * in_gaps, self.edge(rank))))

    def settle(self, rank: int) -> None:
        if not len(self._in_gaps):
            return
        for _ in range(_MOST_ROUNDS):
            progress.report()
            noise, signal = self.variances(rank)
            estimates = self._estimates(self._scores[:, :rank] * signal / (signal + noise))
            if np.mean((estimates - self._in_gaps) ** 2) < _SETTLED**2 * noise:
                return
            self._put_in_gaps(estimates)
            self._improve()

    def _estimates(self, shrunk_scores: Floats) -> Floats:
        rows, columns = self._gaps
        estimates = self.mean.take(columns)
        for score, direction in zip(shrunk_scores.T, self.directions.T, strict=False):
            estimates += score.take(rows) * direction.take(columns)
        return estimates

    def _put_in_gaps(self, estimates: Floats) -> None:
        self._table[self._gaps] = self._in_gaps = estimates
        height, width = self._table.shape
        self.mean = (self._observed_sums + np.bincount(self._gaps[1], estimates, width)) / height
        self.total = self._observed_total + float(estimates @ estimates - height * self.mean @ self.mean)

    def _improve(self) -> None:
        """One step of subspace iteration."""
        images = (self._scores.T @ self._table).T - np.outer(self.mean, self._scores.sum(axis=0))
        directions = np.linalg.qr(images)[0]
        scores = self._table @ directions - self.mean @ directions
        squares, turn = np.linalg.eigh(scores.T @ scores)
        turn = turn[:, ::-1].copy()
        self.squares, self.directions, self._scores = squares[::-1], directions @ turn, scores @ turn


def _places(flags: Flags) -> tuple[Ints, Ints]:
    """The rows and columns of those that are set. On a matrix, `nonzero` takes several times as long."""
    return np.divmod(np.flatnonzero(flags), flags.shape[1])
