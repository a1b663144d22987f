"""The mean and the spread of every variable in every class."""

from dataclasses import dataclass

import numpy as np

from pcastudio.core import progress
from pcastudio.core.numerics.arrays import Floats, Ints, row_blocks

# A spread this far below the mean is rounding.
_ROUNDING = 1e-12


@dataclass(frozen=True, eq=False)
class Moments:
    """Classes x variables, over the observed cells."""

    counts: Floats
    means: Floats  # NaN where a class has no value
    squares: Floats  # about the class mean

    @staticmethod
    def of(rows: Floats, known: Ints, count: int) -> "Moments":
        blocks = row_blocks(rows, cells=max(100_000, count * rows.shape[1]))
        places = np.arange(count)[:, None]
        counts, sums, squares = np.zeros((3, count, rows.shape[1]))
        for block in blocks:
            progress.report()
            total, observed = _class_sums(rows[block], known[block] == places)
            sums += total
            counts += observed
        means = sums / np.where(counts, counts, np.nan)
        for block in blocks:
            progress.report()
            residuals = rows[block] - means[known[block]]
            np.square(residuals, out=residuals)
            squares += (known[block] == places).astype(float) @ np.fmax(residuals, 0.0, out=residuals)  # a gap gives 0
        return Moments(counts, means, np.where(squares > counts * (_ROUNDING * means) ** 2, squares, 0.0))

    @property
    def freedom(self) -> Floats:
        return np.maximum(self.counts - 1, 0)

    @property
    def spreads(self) -> Floats:
        """Standard deviations; 0 where a variable does not vary in a class."""
        return np.sqrt(self.squares / np.maximum(self.freedom, 1))

    @property
    def grand_mean(self) -> Floats:
        return np.nansum(self.counts * self.means, axis=0) / np.maximum(self.counts.sum(axis=0), 1)

    @property
    def total_variance(self) -> Floats:
        """Over all classes together."""
        centre = self.grand_mean
        squares = np.nansum(self.squares + self.counts * (self.means - centre) ** 2, axis=0)
        variance = squares / np.maximum(self.counts.sum(axis=0) - 1, 1)
        return np.where(variance > (_ROUNDING * centre) ** 2, variance, 0.0)


def moderated(squares: Floats, freedom: Floats, broader: Floats | float, worth: int) -> Floats:
    """An estimated variance, averaged with a broader estimate that is worth this many degrees of freedom."""
    return (squares + worth * broader) / (freedom + worth)


def _class_sums(rows: Floats, member: Floats) -> tuple[Floats, Floats]:
    member = member.astype(float)
    sums = member @ rows
    if not np.isnan(sums).any():
        return sums, member.sum(axis=1, keepdims=True)
    observed = ~np.isnan(rows)
    return member @ np.where(observed, rows, 0.0), member @ observed
