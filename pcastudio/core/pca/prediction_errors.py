"""How well a PCA predicts each cell of a row from the row's other cells.

In least squares that error is the cell's residual over one minus its leverage, so no cell needs a refit.
"""

import numpy as np

from pcastudio.core import progress
from pcastudio.core.numerics.arrays import Flags, Floats, row_blocks, row_squares
from pcastudio.core.numerics.overlaps import observed_overlaps
from pcastudio.core.pca.basis import Basis

# With less of any direction in a row's observed cells, its overlap is too near to singular to invert.
_WELL_COVERED = 0.01
# A cell whose leverage is this near to 1 alone defines a component. The others cannot predict it, so the mean does.
_ALONE = 1e-9
# Matrix products pay only for more rows than this, and their work grows with the square of the components.
_FEW_ROWS, _MOST_COMPONENTS = 30, 30


def prediction_errors(basis: Basis, scaled: Floats, scores: Floats) -> Floats:
    """The sum of squared errors, per row and number of components."""
    loadings = basis.loadings
    is_complete = not basis.by_nipals and not np.isnan(scaled.sum())
    products_pay = len(scaled) > _FEW_ROWS and 0 < len(basis) <= _MOST_COMPONENTS
    if is_complete and products_pay and row_squares(loadings).max() < 0.5:
        return _by_products(loadings, scaled, scores)
    errors = np.empty_like(scores)
    for block in row_blocks(scaled, cells=50_000):
        progress.report()
        rows = scaled[block]
        directions = loadings.T[None].copy() if is_complete else _orthonormal_over(loadings, np.isnan(rows))
        errors[block] = _cell_by_cell(directions, rows)
    return errors


def _cell_by_cell(directions: Floats, rows: Floats) -> Floats:
    """`directions` are rows x components x variables, or one set for all rows."""
    observed = np.where(np.isnan(rows), 0.0, rows)
    residual, scores = observed.copy(), (directions @ observed[:, :, None])[:, :, 0]
    slack = np.ones((len(directions), rows.shape[1]))  # one minus the leverage
    errors = np.empty_like(scores)
    for component, direction in enumerate(directions.swapaxes(0, 1)):
        residual -= scores[:, component, None] * direction
        slack -= direction**2
        if slack.min() < _ALONE:
            misses = np.where(slack < _ALONE, observed, residual / np.maximum(slack, _ALONE))
        else:
            misses = residual / slack
        errors[:, component] = row_squares(misses)
    return errors


def _by_products(loadings: Floats, rows: Floats, scores: Floats) -> Floats:
    """The same for many complete rows, in half the time. It would lose digits where a leverage is near 1.

    The residual after some components is that after all, plus the later components. Its square has three terms.
    """
    count = loadings.shape[1]
    kept, later = np.triu_indices(count, 1)
    errors, crossed = np.zeros_like(scores), np.zeros((len(rows), len(kept)))
    overlaps = np.zeros((len(kept), count))
    for block in row_blocks(loadings, cells=10_000):
        progress.report()
        directions = loadings[block].T.copy()
        weights = 1 / (1 - np.cumsum(directions**2, axis=0)) ** 2
        pairs, residual = weights[kept] * directions[later], rows[:, block] - scores @ directions
        errors += residual**2 @ weights.T
        crossed += residual @ pairs.T
        overlaps += pairs @ directions.T
    among_later = scores @ (overlaps * (np.arange(count) > kept[:, None])).T
    return errors + (scores[:, later] * (2 * crossed + among_later)) @ np.eye(count)[kept]


def _orthonormal_over(loadings: Floats, missing: Flags) -> Floats:
    """Rows x components x variables. Over a row's observed cells the loadings themselves are no longer so."""
    overlaps = observed_overlaps(loadings, missing)
    if np.linalg.eigvalsh(overlaps).min(initial=1.0) < _WELL_COVERED:
        directions = np.linalg.qr(loadings * ~missing[:, :, None])[0].mT
    else:
        directions = np.linalg.inv(np.linalg.cholesky(overlaps)) @ loadings.T  # several times quicker
    rows, columns = np.divmod(np.flatnonzero(missing), missing.shape[1])
    directions[rows, :, columns] = 0.0
    return directions
