"""Centring and scaling of columns, with the training set's statistics."""

from dataclasses import dataclass

import numpy as np

from pcastudio.core.messages import Message
from pcastudio.core.numerics.arrays import Floats, freeze, require_shape
from pcastudio.core.numerics.centring import Centred

SCALINGS = {
    "center": Message("Centre", context="scaling"),
    "autoscale": Message("Autoscale"),
    "pareto": Message("Pareto"),
    "range": Message("Range", context="scaling"),
    "none": Message("None", context="scaling"),
}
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
        width = rows.shape[1]
        if method == "none":
            return Scaling(method, np.zeros(width), np.ones(width)), rows
        centred = Centred.of(rows, overwrite)
        center, scaled, weights = centred.means, centred.rows, np.ones(width)
        if method != "center":
            if method == "range":
                spread = np.ptp(scaled, axis=0)  # the zeros in the gaps lie within the range, as the mean does
            else:
                spread = np.sqrt(centred.squares / np.maximum(centred.counts - 1, 1))
            varies = spread > _CONSTANT * np.abs(center)
            divisors = np.sqrt(spread) if method == "pareto" else spread
            weights = np.divide(1, divisors, out=np.zeros(width), where=varies)
            scaled *= weights
        scaled.put(centred.gaps, np.nan)
        return Scaling(method, center, weights), scaled

    def apply(self, rows: Floats) -> Floats:
        scaled = rows - self.center
        scaled *= self.weights
        return scaled

    def undo(self, scaled: Floats) -> Floats:
        """A constant column comes back as its constant."""
        return self.center + scaled * self.divisors

    @property
    def divisors(self) -> Floats:
        return 1 / np.where(self.weights, self.weights, np.inf)

    def deciding_facts(self) -> dict[str, Floats]:
        return {"center": self.center, "weights": self.weights}

    def offset_squares(self) -> float:
        """The squared length of what centring took from a row, which sets the size of its rounding errors."""
        return float(np.sum((self.center * self.weights) ** 2))
