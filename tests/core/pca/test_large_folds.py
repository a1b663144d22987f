"""The short cuts that the folds of a large table take, against plain refits."""

from dataclasses import replace

import numpy as np
import pytest

from pcastudio.core.classes.mahalanobis import Mahalanobis
from pcastudio.core.classes.treatment import _bridged
from pcastudio.core.numerics import rough_search
from pcastudio.core.pca.basis import Basis
from pcastudio.core.pca.prediction_errors import prediction_errors
from pcastudio.core.pca.survey import survey_pca
from pcastudio.core.preprocessing import completion
from pcastudio.core.preprocessing.completion import Completer
from pcastudio.core.preprocessing.scaling import Scaling
from pcastudio.core.training.preparation import prepare
from pcastudio.core.training.recipe import Recipe
from tests.synthetic import compounds, low_rank, spectra


@pytest.mark.parametrize(("rows", "gaps"), [(3, False), (40, False), (40, True)])
def test_errors_are_those_of_refitting_each_cell_from_the_others(rows, gaps):
    values = low_rank(100 + rows, 30, rank=3, noise=1e-4)
    scaling, scaled = Scaling.learn(values[:100], "center")
    basis, unseen = Basis.learn(scaled, 4, scaling), scaling.apply(values[100:])
    if gaps:
        unseen[::2, 5] = unseen[1, [0, 9]] = np.nan
    expected = np.zeros((rows, 4))
    for row, cell in np.argwhere(~np.isnan(unseen)):
        others = ~np.isnan(unseen[row]) & (np.arange(30) != cell)
        for count in range(1, 5):
            scores = np.linalg.lstsq(basis.loadings[others, :count], unseen[row, others])[0]
            expected[row, count - 1] += (unseen[row, cell] - basis.loadings[cell, :count] @ scores) ** 2
    np.testing.assert_allclose(prediction_errors(basis, unseen, basis.project(unseen)[0]), expected, rtol=1e-8)


@pytest.mark.parametrize("scaling", ["center", "autoscale", "pareto", "none"])
@pytest.mark.parametrize("typing_error", [False, True])
def test_guided_folds_leave_the_residuals_of_exact_ones(scaling, typing_error):
    data = compounds(500, 600)
    values = np.array(data.values)
    if typing_error:
        values[7] *= 1000
    training = prepare(replace(data, values=values), Recipe(scaling=scaling))
    found = survey_pca(training, Recipe(scaling=scaling), thorough=True).validation.q
    for left_out in training.folds:
        learned, kept = Scaling.learn(np.delete(values, left_out, axis=0), scaling)
        loadings, unseen = np.linalg.svd(kept, full_matrices=False)[2][:20].T, learned.apply(values[left_out])
        exact = np.sum((unseen - unseen @ loadings @ loadings.T) ** 2, axis=1)
        assert np.median(found[left_out, -1] / exact) == pytest.approx(1, abs=0.01)


def test_rows_left_out_do_not_steer_the_folds_of_a_table_of_mostly_zeros():
    data = compounds(500, 1300)
    values = data.values * (np.random.default_rng(0).random(data.values.shape) < 0.02)
    training = prepare(replace(data, values=values), Recipe(scaling="autoscale"))
    found = survey_pca(training, Recipe(scaling="autoscale"), thorough=True).validation.t2[:, -1]
    exact = np.zeros(500)
    for left_out in training.folds:
        learned, kept = Scaling.learn(np.delete(values, left_out, axis=0), "autoscale")
        _, singular, directions = np.linalg.svd(kept, full_matrices=False)
        scores = learned.apply(values[left_out]) @ directions[:20].T
        exact[left_out] = (len(kept) - 1) * np.sum((scores / singular[:20]) ** 2, axis=1)
    assert found.mean() == pytest.approx(exact.mean(), rel=0.1)  # the search of a fold stops early


def test_a_guide_that_lacks_a_direction_is_not_followed():
    matrix = low_rank(300, 900, rank=4, noise=1.0)
    guide = matrix @ matrix.T
    assert rough_search.guided(matrix, 10, guide) is not None
    matrix[:, 0] = 50 * np.random.default_rng(1).normal(size=300)
    assert rough_search.guided(matrix, 10, guide) is None


@pytest.mark.parametrize("unit", [1e-60, 1e60])
@pytest.mark.parametrize("own_variances", [False, True])
def test_class_distances_in_single_precision_are_those_in_double(monkeypatch, unit, own_variances):
    values, known = np.array(spectra(130, 4000).values) * unit, np.arange(90) % 3
    single = Mahalanobis.learn(values[:90], known, 3, "center", own_variances=own_variances)
    monkeypatch.setattr(rough_search, "_MANY_CELLS", np.inf)
    double = Mahalanobis.learn(values[:90], known, 3, "center", own_variances=own_variances)
    assert not np.array_equal(single.directions, double.directions)
    np.testing.assert_allclose(single.measure(values[90:]), double.measure(values[90:]), rtol=1e-3)


def test_scattered_gaps_in_a_large_table_are_estimated_to_within_the_noise():
    random = np.random.default_rng(0)
    signal = random.normal(size=(300, 8)) * 0.4 ** np.arange(8) @ random.normal(size=(8, 1200))
    missing = random.random(signal.shape) < 0.01
    values = np.where(missing, np.nan, signal + 1e-4 * random.normal(size=signal.shape))
    completer = Completer.learn(values, "center")
    assert completer.factors.shape[1] == 8
    assert np.std((completer.fill(values)[0] - signal)[missing]) < 0.5e-4


def test_variables_that_most_rows_lack_are_estimated_as_well_as_in_a_small_table(monkeypatch):
    whole = np.array(spectra(300, 1300).values)
    missing = np.zeros(whole.shape, bool)
    missing[30:, 300:350] = True
    values = np.where(missing, np.nan, whole)
    found = Completer.learn(values, "center").fill(values.copy())[0]
    monkeypatch.setattr(completion, "_MANY_CELLS", np.inf)
    by_turns = Completer.learn(values, "center").fill(values.copy())[0]
    assert np.std((found - whole)[missing]) <= 1.05 * np.std((by_turns - whole)[missing])


def test_an_offset_does_not_change_how_a_gap_in_a_spectrum_is_bridged():
    whole = np.array(spectra(20, 500).values)
    gappy = whole.copy()
    gappy[:, 200:260] = np.nan
    raised = _bridged(gappy + 1e8, whole.mean(axis=0) + 1e8)
    np.testing.assert_allclose(raised - 1e8, _bridged(gappy, whole.mean(axis=0)), atol=1e-5)
