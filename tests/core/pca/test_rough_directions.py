"""The quick search that folds use, against a full singular value decomposition."""

import numpy as np
import pytest

from pcastudio.core.numerics.eigen import leading_directions
from tests.synthetic import low_rank


@pytest.mark.parametrize("unit", [1e-60, 1.0, 1e60])
@pytest.mark.parametrize("shape", [(300, 900), (900, 400)])
def test_strong_directions_are_exact_in_any_unit_and_noise_leaves_nearly_the_least_residual(shape, unit):
    matrix = low_rank(*shape, rank=5, noise=1e-3) * unit
    exact = np.linalg.svd(matrix, compute_uv=False) ** 2
    squares, directions = leading_directions(matrix, 10, 0.0, rough=True)
    np.testing.assert_allclose(squares[:5], exact[:5], rtol=1e-8)
    np.testing.assert_allclose(directions.T @ directions, np.eye(10), atol=1e-7)
    residual = matrix - matrix @ directions @ directions.T
    assert np.sum(residual**2) == pytest.approx(exact[10:].sum(), rel=0.01, abs=0)


def test_single_precision_invents_no_direction():
    matrix = low_rank(300, 900, rank=4, noise=0)
    assert len(leading_directions(matrix, 10, 1e-26 * np.sum(matrix**2), rough=True)[0]) == 4


@pytest.mark.parametrize("rows", [60, 200])
def test_a_class_in_single_precision_has_the_directions_of_a_full_decomposition(rows):
    matrix = low_rank(rows, 6000, rank=5, noise=0.05)
    _, singular, exact = np.linalg.svd(matrix, full_matrices=False)
    squares, directions = leading_directions(matrix.astype(np.float32), 8, 0.0, rough=True)
    np.testing.assert_allclose(squares[:5], singular[:5] ** 2, rtol=1e-5)
    np.testing.assert_allclose(np.abs(np.diag(exact[:5] @ directions)), 1, atol=1e-5)
    np.testing.assert_allclose(squares[5:], singular[5:8] ** 2, rtol=0.1)
