"""Cross-validation of a PCA: how well it predicts, and how far samples that it has not seen lie from it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pcastudio.core import progress
from pcastudio.core.numerics.arrays import Flags, Floats, row_blocks, row_squares
from pcastudio.core.numerics.distributions import stand_apart
from pcastudio.core.numerics.overlaps import observed_overlaps
from pcastudio.core.pca.basis import Basis
from pcastudio.core.preprocessing.scaling import Scaling
from pcastudio.core.training.preparation import Training

# With less of any direction in a row's observed cells, its overlap is too near to singular to invert.
_WELL_COVERED = 0.01


@dataclass(frozen=True, eq=False)
class Validation:
    """A row per training sample and a column per number of components, from the fold that left that sample out."""

    t2: Floats
    q: Floats
    errors: Floats  # squared error when each cell is predicted from the other cells of its row
    totals: Floats  # the same with no components

    @property
    def q2(self) -> Floats:
        errors, total = self.usual
        return 1 - errors.sum(axis=0) / (total or 1)

    @cached_property
    def usual(self) -> tuple[Floats, float]:
        """The errors and their total, without the few samples that would otherwise be all of them."""
        usual = ~stand_apart(self.errors.min(axis=1))
        return self.errors[usual], float(self.totals[usual].sum())


def cross_validate(training: Training, count: int) -> Validation:
    t2, q, errors = np.zeros((3, len(training.data), count))
    totals = np.zeros(len(training.data))
    for done, left_out in enumerate(training.folds):
        progress.report(done / len(training.folds))
        _, kept, unseen = training.split(left_out)
        scaling, kept = Scaling.learn(kept, training.scaling, overwrite=True)
        basis = Basis.learn(kept, count, scaling, rough=True)
        del kept
        # A fold can have fewer components than the whole set; it then stands in with all that it has.
        reach = np.minimum(np.arange(1, count + 1), len(basis))
        for block in row_blocks(unseen, cells=100_000):
            rows, scaled = left_out[block], scaling.apply(unseen[block])
            scores, fold_q = basis.project(scaled)
            totals[rows] = total = np.nansum(scaled**2, axis=1)
            t2[rows] = np.column_stack([0 * total, basis.t2(scores)])[:, reach]
            q[rows] = np.column_stack([total, fold_q])[:, reach]
            errors[rows] = np.column_stack([total, prediction_errors(basis, scaled, scores)])[:, reach]
    return Validation(t2, q, np.nan_to_num(errors), totals)


def prediction_errors(basis: Basis, scaled: Floats, scores: Floats) -> Floats:
    """Per row and number of components, the squared error of predicting each cell from the row's other cells.

    In least squares that error is the cell's residual over one minus its leverage, so no cell needs a refit.
    """
    missing = np.isnan(scaled)
    residual = np.where(missing, 0.0, scaled)
    directions = basis.loadings.T[None, :, :]
    if basis.by_nipals or missing.any():
        directions = _orthonormal_over(basis.loadings, missing)
        scores = (directions @ residual[:, :, None])[:, :, 0]
    leverage: Floats = np.zeros(1)
    errors = np.empty_like(scores)
    for component in range(len(basis)):
        progress.report()
        direction = np.ascontiguousarray(directions[:, component])
        residual -= scores[:, component, None] * direction
        leverage = leverage + direction**2
        # A cell that alone defines a component cannot be predicted from the others: the mean is the best guess.
        alone = leverage > 1 - 1e-9
        misses = residual * (1 / np.where(alone, 1.0, 1 - leverage))
        errors[:, component] = row_squares(np.where(alone & ~missing, scaled, misses) if alone.any() else misses)
    return errors


def _orthonormal_over(loadings: Floats, missing: Flags) -> Floats:
    """Rows x components x variables. Over a row's observed cells the loadings themselves are no longer so."""
    seen = np.ascontiguousarray(loadings.T) * ~missing[:, None, :]
    overlaps = observed_overlaps(loadings, missing)
    if np.linalg.eigvalsh(overlaps).min(initial=1.0) < _WELL_COVERED:
        return np.linalg.qr(seen.mT)[0].mT
    return np.linalg.inv(np.linalg.cholesky(overlaps)) @ seen  # several times quicker
