"""The PLS algorithm, for many versions of the response at once.

It is the kernel form, which needs the table Z only through Z'Y and products with Z'Z. So it runs unchanged on the
variables themselves and on the table's principal axes, where such a product is a mere multiplication.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from pcastudio.core.numerics.arrays import Flags, Floats, Ints

# Below this share of its first length, what is left of Z'Y is rounding.
_EXHAUSTED = 1e-11

TimesGram = Callable[[Floats], Floats]  # rows -> rows @ Z'Z


@dataclass(frozen=True, eq=False, kw_only=True)
class Extracted:
    """One component, with a row for each version of the response. All zero where there was none left."""

    weights: Floats
    rotation: Floats  # the scores are Z @ rotation
    loadings: Floats
    y_loadings: Floats
    squares: Floats  # of the scores

    @property
    def y_squares(self) -> Floats:
        """The sum of squares of Y that it explains."""
        return self.squares * np.vecdot(self.y_loadings, self.y_loadings)


class Extraction:
    def __init__(
        self, cross: Floats, times_gram: TimesGram, selected: Flags | None = None, axes: Floats | None = None
    ) -> None:
        """`cross` is Y'Z, as versions x responses x columns. `selected` limits each version's variables.

        Where the columns are not the variables themselves, `axes` gives each as a row over the variables.
        """
        self._cross, self._times_gram, self._selected, self._axes = cross.copy(), times_gram, selected, axes
        self._floor = _EXHAUSTED * np.sqrt(np.vecdot(cross, cross).sum(axis=1))
        self._earlier: list[tuple[Floats, Floats]] = []  # the rotation and the loadings of each component

    def next(self) -> Extracted:
        weights = self._direction()
        lengths = np.sqrt(np.vecdot(weights, weights))
        weights = weights / np.where(lengths > self._floor, lengths, np.inf)[:, None]
        rotation = weights
        for earlier_rotation, earlier_loadings in self._earlier:
            rotation = rotation - np.vecdot(earlier_loadings, weights)[:, None] * earlier_rotation
        product = self._times_gram(rotation)
        squares = np.vecdot(product, rotation)
        divisor = np.where(squares > 0, squares, np.inf)[:, None]
        y_loadings = np.vecdot(self._cross, rotation[:, None]) / divisor
        self._cross -= y_loadings[:, :, None] * product[:, None]
        product /= divisor
        self._earlier.append((rotation, product))
        return Extracted(weights=weights, rotation=rotation, loadings=product, y_loadings=y_loadings, squares=squares)

    def _direction(self) -> Floats:
        if self._selected is None:
            return leading_direction(self._cross)
        if self._axes is None:
            return leading_direction(self._cross * self._selected[:, None])
        versions, responses, columns = self._cross.shape
        by_variable = (self._cross.reshape(-1, columns) @ self._axes).reshape(versions, responses, -1)
        by_variable *= self._selected[:, None]
        return leading_direction(by_variable) @ self._axes.T

    def keep(self, versions: Ints) -> None:
        """Go on with these alone."""
        self._cross, self._floor = self._cross[versions], self._floor[versions]
        self._earlier = [(rotation[versions], loadings[versions]) for rotation, loadings in self._earlier]
        if self._selected is not None:
            self._selected = self._selected[versions]


def leading_direction(cross: Floats) -> Floats:
    """Per version, the direction among the variables that covaries most with the responses; not of length 1."""
    if cross.shape[1] == 1:
        return cross[:, 0]
    mixes = np.linalg.eigh(cross @ cross.mT)[1][:, :, -1]
    return (mixes[:, None] @ cross)[:, 0]


def importance(components: list[Extracted], variables: int, axes: Floats | None = None) -> Floats:
    """Wold's VIP, per version. Its squares have the mean 1 over this many variables."""
    total = sum(each.y_squares for each in components)
    per_square = variables / np.where(total > 0, total, np.inf)
    parts = [np.sqrt(per_square * each.y_squares)[:, None] * each.weights for each in components]
    by_variable = np.array(parts) if axes is None else np.array(parts) @ axes
    return np.sqrt(np.einsum("kij,kij->ij", by_variable, by_variable))


@dataclass(frozen=True)
class Screen:
    """Keeps the variables whose VIP, in a first model of them all, is above a threshold."""

    threshold: float
    components: int

    def select(self, cross: Floats, times_gram: TimesGram, axes: Floats | None = None) -> Flags:
        extraction = Extraction(cross, times_gram)
        variables = cross.shape[-1] if axes is None else axes.shape[1]
        vip = importance([extraction.next() for _ in range(self.components)], variables, axes)
        return (vip > self.threshold) | (vip == vip.max(axis=1, keepdims=True))


def times_gram_of(scaled: Floats) -> TimesGram:
    return lambda rows: rows @ scaled.T @ scaled
