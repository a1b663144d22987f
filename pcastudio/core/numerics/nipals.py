"""Principal components of a matrix with missing cells.

Each is the point at which the NIPALS iteration comes to rest: the best fit of rank one to the observed cells of what
the components before it leave. That iteration crawls where eigenvalues lie close. So once its steps are short, they
serve only as the gradient for conjugate gradients.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from pcastudio.core import progress
from pcastudio.core.numerics.arrays import Flags, Floats, row_blocks
from pcastudio.core.numerics.eigen import leading_directions

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_TINY = np.finfo(float).tiny
# A sum that is found by subtraction loses too many digits below this share of what is taken off.
_CANCELLATION = 0.01
# So many leading directions of the matrix, with zeros in its gaps, guide the search.
_GUIDES, _SPARE_GUIDES = 80, 2
# The gaps blur how close two eigenvalues are, so none counts as closer to the first than this.
_CLOSEST = 0.99
# Steps, as shares of the loading's length. Longer ones could lead to another point of rest than NIPALS reaches.
_SHORT_STEP, _LONGEST_LEAP = 0.02, 0.2
_MOST_HALVINGS = 30
# With a greater share of gaps, or less of the variance left, sums over all cells are quicker or more exact.
_FEW_GAPS, _LITTLE_LEFT = 0.05, 1e-4
# A rough search of a matrix with so many cells ends when a round improves the fit by less than this share.
_LARGE, _WORTHWHILE = 200_000, 0.02


@dataclass(frozen=True)
class _Observed:
    """Sums over the observed cells of each row. They go by the gaps, which are far fewer."""

    missing: Flags
    gaps: "csr_array"  # ones there

    @staticmethod
    def of(missing: Flags) -> "_Observed":
        from scipy.sparse import csr_array

        height, width = missing.shape
        places = np.flatnonzero(missing)
        starts = np.searchsorted(places, width * np.arange(height + 1))
        return _Observed(missing, csr_array((np.ones(len(places)), places % width, starts), missing.shape))

    @cached_property
    def turned(self) -> "_Observed":
        return _Observed(self.missing.T, self.gaps.T)

    def products(self, per_column: Floats, factors: Floats) -> Floats:
        """For each row, the sum over its observed cells of `per_column` times each column of `factors`."""
        weighted = per_column[:, None] * factors
        return weighted.sum(axis=0) - self.gaps @ weighted

    def sums(self, per_column: Floats) -> Floats:
        in_gaps = self.gaps @ per_column
        sums = per_column.sum() - in_gaps
        inexact = np.flatnonzero(np.abs(sums) < _CANCELLATION * np.abs(in_gaps))
        sums[inexact] = ~self.missing[inexact] @ per_column
        return sums


def nipals(
    matrix: Floats, count: int, floor: float, rough: bool, gram: Floats | None = None
) -> tuple[Floats, Floats, Floats, int]:
    """Per component: the scores' sum of squares, the fall in the residual's, and the loadings as columns.

    Last, how many of the leading components settled within the allowed iterations.
    """
    observed = _Observed.of(np.isnan(matrix))
    residual, gaps = matrix.copy(), np.flatnonzero(observed.missing)
    residual.put(gaps, 0.0)
    total = left = float(np.vdot(residual, residual))
    guide_count = min(count + _SPARE_GUIDES if rough else max(_GUIDES, count), *matrix.shape)
    guides, images = np.empty((matrix.shape[1], 0)), np.empty((len(matrix), 0))
    loadings: list[Floats] = []
    squares, falls, settled = [], [], 0
    while len(loadings) < count and left > floor:
        # The largest eigenvalue is never below the mean one, so then it lies outside the guides.
        if np.linalg.eigvalsh(images.T @ images).max(initial=0) <= left / min(matrix.shape):
            guides = leading_directions(
                residual, guide_count, 1e-9 * left, rough=True, gram=None if loadings else gram
            )[1]
            images = residual @ guides
        search = _Search(residual, observed, guides, images)
        settled += search.comes_to_rest(rough) and settled == len(loadings)
        for block in row_blocks(residual, cells=30_000):
            residual[block] -= search.scores[block, None] * search.loading
        residual.put(gaps, 0.0)
        before, left = left, left - search.fit
        if len(gaps) < _FEW_GAPS * residual.size and left > _LITTLE_LEFT * total:
            images = images - search.scores[:, None] * observed.products(search.loading, guides)
        else:
            left, images = float(np.vdot(residual, residual)), residual @ guides
        squares.append(search.scores @ search.scores)
        falls.append(before - left)
        loadings.append(search.loading)
    return np.array(squares), np.array(falls), np.reshape(loadings, (-1, matrix.shape[1])).T, settled


class _Search:
    """For one component. It starts from the best mix of the guides, whose `images` are `residual @ guides`."""

    def __init__(self, residual: Floats, observed: _Observed, guides: Floats, images: Floats) -> None:
        self._residual, self._observed = residual, observed
        values, mixes = np.linalg.eigh(images.T @ images)
        # Along a rival with nearly the same eigenvalue, a plain step goes only a small part of the way.
        closeness = np.minimum(values[:-1] / values[-1], _CLOSEST)
        self._guides, self._boosts = guides, mixes[:, :-1] * (closeness / (1 - closeness)) @ mixes[:, :-1].T
        self._move_to(guides @ mixes[:, -1], images @ mixes[:, -1])

    def comes_to_rest(self, rough: bool) -> bool:
        tolerance, rounds = (1e-4, 40) if rough else (1e-12, 3000)
        course, earlier_gradient, earlier_slope = np.zeros_like(self.loading), np.zeros_like(self.loading), np.inf
        for _ in range(rounds):
            progress.report()
            weights = self._observed.turned.sums(self.scores**2) + _TINY
            gradient = self.scores @ self._residual - weights * self.loading
            step, earlier_fit = gradient / weights, self.fit
            if np.abs(step).max() < tolerance:
                return True
            if np.linalg.norm(step) > _SHORT_STEP:
                self._move_to(self.loading + step, self._residual @ (self.loading + step))
                earlier_slope = np.inf
            else:
                step = self._boosted(gradient / np.sqrt(weights)) / np.sqrt(weights)
                course = step + max(0.0, step @ (gradient - earlier_gradient) / earlier_slope) * course
                course = course if course @ gradient > 0 else step
                earlier_gradient, earlier_slope = gradient, step @ gradient
                self._leap(course, course @ gradient)
            if rough and self._residual.size > _LARGE and self.fit < (1 + _WORTHWHILE) * earlier_fit:
                return True
        return False

    def _boosted(self, step: Floats) -> Floats:
        return step + self._guides @ (self._boosts @ (step @ self._guides))

    def _leap(self, course: Floats, slope: float) -> None:
        """To where the fit is best along this course, by Newton's rule, or less far if that would make it worse."""
        change = self._residual @ course
        crossed, own = self._observed.sums(self.loading * course), self._observed.sums(course**2)
        curvature = self.scores**2 @ own - np.sum((change - 2 * self.scores * crossed) ** 2 / self._lengths)
        distance = _LONGEST_LEAP / np.linalg.norm(course)
        if curvature > 0:
            distance = min(distance, slope / curvature)
        for _ in range(_MOST_HALVINGS):
            lengths = self._lengths + distance * (2 * crossed + distance * own)
            if np.sum((self._products + distance * change) ** 2 / lengths) >= self.fit * (1 - 1e-14):
                break
            distance /= 2
        self._move_to(self.loading + distance * course, self._products + distance * change)

    def _move_to(self, loading: Floats, products: Floats) -> None:
        """`products` are `residual @ loading`."""
        size = np.linalg.norm(loading)
        self.loading, self._products = loading / size, products / size
        self._lengths = self._observed.sums(self.loading**2) + _TINY
        self.scores = self._products / self._lengths
        self.fit = self.scores @ self._products
