"""The missing cells of some rows, under the covariance I + V diag(excess) V'."""

import numpy as np

from pcastudio.core.numerics.arrays import Flags, Floats
from pcastudio.core.numerics.overlaps import observed_overlaps


class Gaps:
    def __init__(self, missing: Flags, directions: Floats, excess: Floats) -> None:
        height, width = missing.shape
        self.missing = missing
        self._factors = directions * np.sqrt(excess)
        self._places = np.divmod(np.flatnonzero(missing), width)
        observed = width - np.bincount(self._places[0], minlength=height)
        self.gappy = np.flatnonzero(observed < width)
        self.inflation = width / np.where(observed, observed, np.nan)  # of a sum over a row's observed cells
        self._overlaps = observed_overlaps(self._factors, missing[self.gappy]) + np.eye(len(excess))

    def fill(self, differences: Floats) -> None:
        """Each gap takes the value that the row's other cells predict, which adds nothing to its distance."""
        rows, columns = self._places
        differences[rows, columns] = 0.0
        scores = differences @ self._factors
        scores[self.gappy] = np.linalg.solve(self._overlaps, scores[self.gappy, :, None])[:, :, 0]
        differences[rows, columns] = np.vecdot(scores[rows], self._factors[columns])
