"""Centring and scaling of columns, with the training set's statistics."""

from dataclasses import dataclass

import numpy as np

from pcastudio.core.arrays import Floats, freeze, require_shape

SCALINGS = {"center": "Centre", "autoscale": "Autoscale", "pareto": "Pareto", "range": "Range", "none": "None"}
# A spread this far below a column's mean is rounding.
_CONSTANT = 1e-12


@dataclass(frozen=True, eq=False)
class Scaling:
    method: str
    center: Floats
    weights: Floats  # 1 / divisor; 0 for a constant column, whose divisor would be 0

    def __post_init__(self) -> None:
        require_shape(self.center.shape, weights=self.weights)
        freeze(self)

    @staticmethod
    def learn(rows: Floats, method: str, overwrite: bool = False) -> tuple["Scaling", Floats]:
        """The scaling that these rows give, and the rows scaled by it. Statistics use the observed cells."""
        count, width = rows.shape
        if method == "none":
            return Scaling(method, np.zeros(width), np.ones(width)), rows
        center = np.full(count, 1 / count) @ rows
        gappy = np.flatnonzero(np.isnan(center))
        counts = np.full(width, count)
        if len(gappy):
            counts[gappy] = (~np.isnan(rows[:, gappy])).sum(axis=0)
            center[gappy] = np.nansum(rows[:, gappy], axis=0) / np.maximum(counts[gappy], 1)
        scaled = np.subtract(rows, center, out=rows if overwrite else None)
        if method == "center":
            return Scaling(method, center, np.ones(width)), scaled
        if method == "range":
            spread = np.nan_to_num(np.fmax.reduce(scaled, axis=0) - np.fmin.reduce(scaled, axis=0))
        else:
            squares = np.einsum("ij,ij->j", scaled, scaled)
            squares[gappy] = np.nansum(scaled[:, gappy] ** 2, axis=0)
            spread = np.sqrt(squares / np.maximum(counts - 1, 1))
        varies = spread > _CONSTANT * np.abs(center)
        weights = np.divide(1, np.sqrt(spread) if method == "pareto" else spread, out=np.zeros(width), where=varies)
        scaled *= weights
        return Scaling(method, center, weights), scaled

    def apply(self, rows: Floats) -> Floats:
        scaled = rows - self.center
        scaled *= self.weights
        return scaled

    def offset_squares(self) -> float:
        """The squared length of what centring took from a row, which sets the size of its rounding errors."""
        return float(np.sum((self.center * self.weights) ** 2))
