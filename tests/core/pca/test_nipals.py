import numpy as np
import pytest

from pcastudio.core import progress
from pcastudio.core.numerics.nipals import nipals
from pcastudio.core.numerics.overlaps import observed_overlaps
from tests.synthetic import low_rank


def gappy(rows, columns, share, seed):
    values = low_rank(rows, columns, 3, noise=1.0, seed=seed)
    values[np.random.default_rng(seed).random(values.shape) < share] = np.nan
    return values - np.nanmean(values, axis=0)


def as_published(values, count):
    """The loadings by the plain iteration."""
    seen, residual = ~np.isnan(values), np.nan_to_num(values)
    loadings = []
    for _ in range(count):
        loading, moved = np.linalg.svd(residual, full_matrices=False)[2][0], 1.0
        while moved > 1e-13:
            scores = residual @ loading / (seen @ loading**2)
            found = scores @ residual / (scores**2 @ seen)
            found /= np.linalg.norm(found)
            loading, moved = found, np.abs(found - loading).max()
        residual = residual - np.outer(residual @ loading / (seen @ loading**2), loading) * seen
        loadings.append(loading)
    return np.array(loadings).T


def assert_same_directions(found, known):
    np.testing.assert_allclose(found * np.sign(np.sum(found * known, axis=0)), known, atol=1e-8)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("rows", "columns", "share"), [(40, 12, 0.05), (30, 200, 0.2), (300, 120, 0.01)])
def test_it_rests_where_the_plain_iteration_does_also_in_the_noise(rows, columns, share, seed):
    values = gappy(rows, columns, share, seed)
    *_, loadings, settled = nipals(values, 6, 0.0, rough=False)
    assert settled == 6
    assert_same_directions(loadings, as_published(values, 6))


def test_a_gap_in_a_variable_that_dwarfs_the_others_costs_no_digits():
    values = gappy(40, 8, 0.05, seed=0)
    values[:, 0] *= 1e5
    values[3, 0] = np.nan
    assert_same_directions(nipals(values, 2, 0.0, rough=False)[2], as_published(values, 2))


def test_close_eigenvalues_take_few_rounds():
    rounds = []
    with progress.listening(rounds.append):
        settled = nipals(gappy(200, 1500, 0.01, seed=0), 10, 0.0, rough=False)[3]
    assert settled == 10 and len(rounds) < 600  # the plain iteration takes thousands


@pytest.mark.parametrize("share", [0, 0.02, 0.6])
def test_overlaps_are_those_of_each_rows_observed_cells(share):
    random = np.random.default_rng(0)
    directions, missing = random.normal(size=(200, 4)), random.random((9, 200)) < share
    known = [directions[~row].T @ directions[~row] for row in missing]
    np.testing.assert_allclose(observed_overlaps(directions, missing), known, atol=1e-11)
