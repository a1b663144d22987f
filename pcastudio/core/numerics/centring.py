"""Taking the column means off some rows, which may have gaps."""

from dataclasses import dataclass

import numpy as np

from pcastudio.core.numerics.arrays import Floats, Ints


@dataclass(frozen=True, eq=False)
class Centred:
    rows: Floats  # with zeros in the gaps
    gaps: Ints  # their places, counted row by row
    counts: Ints  # of each column's observed cells
    means: Floats  # 0 for a column with none

    @staticmethod
    def of(rows: Floats, overwrite: bool) -> "Centred":
        height, width = rows.shape
        means = np.full(height, 1 / max(height, 1)) @ rows
        if not np.isnan(means).any():
            centred = np.subtract(rows, means, out=rows if overwrite else None)
            return Centred(centred, np.empty(0, np.int64), np.full(width, height), means)
        centred = rows if overwrite else rows.copy()
        gaps = np.flatnonzero(np.isnan(centred))
        counts = height - np.bincount(gaps % width, minlength=width)
        centred.put(gaps, 0.0)
        means = np.ones(height) @ centred / np.maximum(counts, 1)
        centred -= means
        centred.put(gaps, 0.0)
        return Centred(centred, gaps, counts, means)

    @property
    def squares(self) -> Floats:
        """Per column."""
        return np.einsum("ij,ij->j", self.rows, self.rows)
