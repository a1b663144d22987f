"""Principal components of scaled rows, and the projection of rows onto them."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from pcastudio.core.numerics.arrays import Flags, Floats, freeze, require_shape, row_blocks, row_squares, running_sums
from pcastudio.core.numerics.eigen import leading_directions, sign_by_largest
from pcastudio.core.numerics.nipals import nipals
from pcastudio.core.preprocessing.completion import LEAST_COVERAGE
from pcastudio.core.preprocessing.scaling import Scaling

# Variation below this share of the uncentred sum of squares is rounding.
_ROUNDING = 1e-26
# Below this share of a row's squared length, Q by subtraction loses too many digits.
_CANCELLATION = 1e-5


@dataclass(frozen=True, eq=False)
class Basis:
    loadings: Floats  # variables x components
    eigenvalues: Floats
    explained: Floats  # fractions of the total variance
    total_variance: float
    rounding: float  # a Q at or below this is zero
    by_nipals: bool = False
    settled: int = 0  # how many of the leading components converged

    def __post_init__(self) -> None:
        require_shape(self.loadings.shape[1:], eigenvalues=self.eigenvalues, explained=self.explained)
        freeze(self)

    def __len__(self) -> int:
        return len(self.eigenvalues)

    @staticmethod
    def learn(scaled: Floats, count: int, scaling: Scaling, rough: bool = False, gram: Floats | None = None) -> "Basis":
        """Up to `count` components: fewer where the rank is lower. `gram` is as for `leading_directions`."""
        rows, width = scaled.shape
        count = max(1, min(count, width, rows - (scaling.method != "none")))
        total = float(np.vdot(scaled, scaled))
        by_nipals = bool(np.isnan(total))
        if by_nipals:
            total = sum(float(np.fmax(scaled[block] ** 2, 0.0).sum()) for block in row_blocks(scaled, cells=100_000))
        floor = _ROUNDING * (total + rows * scaling.offset_squares())
        if by_nipals:
            squares, falls, loadings, settled = nipals(scaled, count, floor, rough, gram)
        else:
            squares, loadings = leading_directions(scaled, count, floor, rough, gram)
            falls, settled = squares, len(squares)
        loadings *= sign_by_largest(loadings)
        divisor = max(rows - 1, 1)
        return Basis(loadings, squares / divisor, falls / (total or 1), total / divisor, floor, by_nipals, settled)

    def deciding_facts(self) -> dict[str, Any]:
        return {
            "loadings": self.loadings,
            "eigenvalues": self.eigenvalues,
            "rounding": self.rounding,
            "by NIPALS": self.by_nipals,
        }

    def first(self, count: int) -> "Basis":
        return replace(
            self,
            loadings=np.ascontiguousarray(self.loadings[:, :count]),
            eigenvalues=self.eigenvalues[:count],
            explained=self.explained[:count],
        )

    def project(self, scaled: Floats) -> tuple[Floats, Floats]:
        """The scores, and Q after each component. Both are NaN for a row whose observed cells do not fix them.

        A row with gaps has its Q raised in proportion, so that one limit serves all rows.
        """
        scores, lengths = np.empty((len(scaled), len(self))), np.empty(len(scaled))
        for block in row_blocks(scaled):  # so that the second pass finds the rows in the cache
            scores[block], lengths[block] = scaled[block] @ self.loadings, row_squares(scaled[block])
        q = lengths[:, None] - running_sums(scores**2)
        if not len(self):
            return scores, q
        careful = np.flatnonzero(self.by_nipals | ~(q[:, -1] > _CANCELLATION * lengths))
        for block in row_blocks(scaled[: len(careful)], cells=100_000):
            rows = careful[block]
            scores[rows], q[rows] = self._project_explicitly(scaled[rows])
        q[q <= self.rounding] = 0.0
        return scores, q

    def t2(self, scores: Floats) -> Floats:
        """After each component."""
        return running_sums(scores**2 / self.eigenvalues[: scores.shape[1]])

    def score_weights(self, observed: Flags) -> Floats:
        """The variables x components matrix that turns a row with these cells, and zeros elsewhere, into scores."""
        loadings = self.loadings * observed[:, None]
        overlap = loadings.T @ loadings
        return loadings @ np.linalg.pinv(np.triu(overlap) if self.by_nipals else overlap)

    def _project_explicitly(self, scaled: Floats) -> tuple[Floats, Floats]:
        observed = ~np.isnan(scaled)
        residual = np.where(observed, scaled, 0.0)
        scores = residual @ self.loadings
        complete = observed.all(axis=1)
        if complete.all() and not self.by_nipals:
            last = row_squares(residual - scores @ self.loadings.T)
            return scores, last[:, None] + scores**2 @ np.tri(len(self), k=-1)
        if not self.by_nipals:
            for row in np.flatnonzero(~complete):
                seen = self.loadings[observed[row]]
                overlap = seen.T @ seen
                fixed = np.linalg.eigvalsh(overlap)[0] > LEAST_COVERAGE
                scores[row] = np.linalg.solve(overlap, scores[row]) if fixed else np.nan
        q, gaps = np.empty_like(scores), np.flatnonzero(~observed)
        lengths = observed @ self.loadings**2 + np.finfo(float).tiny
        for component, loading in enumerate(self.loadings.T.copy()):
            if self.by_nipals:
                scores[:, component] = residual @ loading / lengths[:, component]
            residual -= scores[:, component, None] * loading
            residual.put(gaps, 0.0)
            q[:, component] = row_squares(residual)
        counts = observed.sum(axis=1)
        scores[counts == 0] = np.nan
        return scores, q * (scaled.shape[1] / np.where(counts, counts, np.nan))[:, None]
