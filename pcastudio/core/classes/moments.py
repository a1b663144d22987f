"""The mean and the spread of every variable in every class."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pcastudio.core import progress
from pcastudio.core.numerics.arrays import Floats, Ints
from pcastudio.core.numerics.centring import Centred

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
        """Rows of class -1 take no part."""
        found = []
        for place in range(count):
            progress.report()
            centred = Centred.of(rows[known == place], overwrite=True)
            found.append((centred.counts, centred.means, centred.squares))
        return Moments._tidied(*(np.array(each, float) for each in zip(*found, strict=True)))

    @staticmethod
    def joined(parts: Sequence["Moments"]) -> "Moments":
        """Of all the rows of these parts. Nothing is found by subtraction, so an outlier elsewhere costs no digits."""
        counts = np.array([part.counts for part in parts])
        means = np.where(counts, [part.means for part in parts], 0.0)
        total = counts.sum(axis=0)
        centres = (counts * means).sum(axis=0) / np.maximum(total, 1)
        between = (counts * (means - centres) ** 2).sum(axis=0)
        return Moments._tidied(total, centres, between + sum(part.squares for part in parts))

    @staticmethod
    def _tidied(counts: Floats, means: Floats, squares: Floats) -> "Moments":
        squares[squares <= counts * (_ROUNDING * means) ** 2] = 0.0
        return Moments(counts, np.where(counts, means, np.nan), squares)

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
