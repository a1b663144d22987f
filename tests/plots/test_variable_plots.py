"""Plots along the variables: loadings, correlations, variance, contributions and spectra."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pcastudio as ps
from pcastudio.core.data.dataset import Axis
from pcastudio.core.data.grid import Grid
from pcastudio.core.scene import Scene
from pcastudio.core.style import Stacking
from pcastudio.plots.catalogue import draw, spectra_preview
from pcastudio.plots.marks import Band, Bars, Labels, Lines, Points, Rule, plots_of
from pcastudio.plots.parts.measurements import correlations
from pcastudio.plots.parts.variables import variable_axis
from pcastudio.plots.render.extent import home_view
from pcastudio.plots.render.greyscale import in_greyscale
from tests import scenes
from tests.scenes import marks_of, scene_of, selecting, styled


def _heights(plot):
    """In the order of the table's columns."""
    bars = marks_of(plot, Bars)
    return np.concatenate([bar.height for bar in bars])[np.argsort(np.concatenate([bar.variables for bar in bars]))]


def _curves(plot):
    marks = (mark for each in plots_of(plot) for mark in marks_of(each, Lines) if mark.ids is not None)
    return {int(i): y[np.isfinite(mark.x)] for mark in marks for i, y in zip(mark.ids, mark.y, strict=True)}


@pytest.mark.parametrize(
    ("unit", "quantity", "title", "inverted"),
    [
        ("cm⁻¹", "Wavenumber", "Wavenumber (cm⁻¹)", True),
        ("cm⁻¹", "Raman shift", "Raman shift (cm⁻¹)", False),
        ("ppm", "Chemical shift", "Chemical shift (ppm)", True),
        ("nm", "Wavelength", "Wavelength (nm)", False),
        ("", "Point number", "Point number", False),
        ("", "", "Spectral position", False),
    ],
)
def test_the_axis_says_only_what_the_file_says(unit, quantity, title, inverted):
    data = scenes.simulated_spectra(3, 30)
    axis = variable_axis(Grid.of(replace(data, axis=Axis(data.axis.positions, unit, quantity))))
    assert (axis.title, axis.inverted) == (title, inverted)


def test_an_excluded_variable_stays_in_grey_and_the_others_keep_their_columns():
    train, _ = scenes.wine_tables()
    scene = scene_of(train, components=2, exclude_variables=["ash"])
    greyed, points = marks_of(draw("loadings", scene), Points)
    assert list(greyed.variables) == [2] and list(points.names) == [train.variables[i] for i in points.variables]
    np.testing.assert_array_equal(np.column_stack([points.x, points.y]), scene.model.loadings)
    bars = draw("loadings-bars", scene)
    (greyed,) = marks_of(bars, Points)
    assert dict(bars.x.ticks)[greyed.x[0]] == "ash"


@pytest.mark.parametrize("binned", [[], ["bin(4)"]])
def test_a_cut_is_shaded_and_no_line_crosses_it(binned):
    plot = draw("loadings", scene_of(scenes.simulated_spectra(12), components=2, steps=["cut(2500, 2650)", *binned]))
    (band,) = marks_of(plot, Band)
    assert (band.low, band.high) == pytest.approx((2500, 2650), abs=7)
    assert all(np.nanmax(abs(np.diff(line.x))) < 30 for line in marks_of(plot, Lines))


@pytest.mark.parametrize("scaling", ["autoscale", "center", "none"])
def test_correlation_loadings_are_pearson_correlations(scaling):
    train, _ = scenes.wine_tables()
    scene = scene_of(train, components=2, scaling=scaling, limits="jm")
    r = np.corrcoef(train.values.T, scene.training.scores.T)
    (points,) = marks_of(draw("correlation-loadings", scene), Points)
    np.testing.assert_allclose([points.x, points.y], r[-2:, :-2], atol=1e-10)


@given(st.integers(0, 99), st.floats(0, 0.3), st.integers(1, 29))
def test_correlations_with_gaps_are_those_of_pandas_in_any_blocks(seed, missing, split):
    random = np.random.default_rng(seed)
    values = random.normal(50, 1, (30, 4))
    values[random.random(values.shape) < missing] = np.nan
    found = correlations((block, block[:, :2]) for block in np.split(values, [split]))
    np.testing.assert_allclose(found, pd.DataFrame(values).corr().to_numpy()[:, :2], atol=1e-9)


def test_the_variance_plot_marks_and_explains_the_choice():
    train, _ = scenes.wine_tables()
    scene = scene_of(train)
    plot, scree = draw("variance", scene), scene.model.scree
    shares = 100 * np.linalg.eigvalsh(np.corrcoef(train.values.T))[::-1][:10] / 13
    r2, q2 = (mark for mark in marks_of(plot, Points) if mark.legend)
    np.testing.assert_allclose(r2.y, np.cumsum(shares))
    np.testing.assert_allclose(q2.y, 100 * scree.q2[: len(q2.y)])
    assert len(q2.y) > scree.suggested
    (rule,) = [rule for rule in marks_of(plot, Rule) if rule.legend]
    assert rule.at == scree.suggested and "cross-validation" in rule.legend and scree.why in plot.caption
    other = draw("variance", scene_of(train, components=scree.suggested + 2))
    assert [rule.at for rule in marks_of(other, Rule) if rule.legend] == [scree.suggested + 2, scree.suggested]


@pytest.mark.parametrize("statistic", ["t2", "q"])
def test_contributions_sum_to_the_mean_statistic_of_the_selection(statistic):
    scene = scenes.wine()
    training, test = getattr(scene.training, statistic), getattr(scene.tests[0], statistic)
    assert _heights(draw(f"contributions-{statistic}", scene, selecting(10**6))).sum() == pytest.approx(test[0])
    both = draw(f"contributions-{statistic}", scene, selecting(1, 10**6))
    assert _heights(both).sum() == pytest.approx((training[0] + test[0]) / 2) and "Mean of W2 and W1" in both.title


def test_class_contributions_are_in_standard_deviations_of_the_nearest_class():
    train, test = scenes.wine_tables()
    plot, barolo = draw("contributions-class", scenes.wine(), selecting(10**6)), np.array(train.classes) == "Barolo"
    expected = (test.values[0] - train.values[barolo].mean(axis=0)) / train.values[barolo].std(axis=0, ddof=1)
    np.testing.assert_allclose(_heights(plot), expected)
    assert plot.title == "W1 against Barolo"


def test_the_difference_is_from_the_marked_group_or_else_from_the_other_training_samples():
    train, _ = scenes.wine_tables()
    scaled = train.values / train.values.std(axis=0, ddof=1)
    for compared, others in (((), scaled[2:]), (train.ids[-9:], scaled[-9:])):
        plot = draw("difference", scenes.wine(), selecting(1, 2, compared=compared))
        np.testing.assert_allclose(_heights(plot), scaled[:2].mean(axis=0) - others.mean(axis=0))
    with pytest.raises(ps.Error, match="none is left"):
        draw("difference", scenes.wine(), selecting(*train.ids))


def test_an_opened_model_explains_test_samples_and_names_the_foreign_peak():
    scene = Scene.of(scenes.spectra().model, scenes.spectra().tests)
    (labels,) = marks_of(draw("contributions-q", scene, selecting(10**6 + 7)), Labels)
    assert float(labels.texts[0]) == pytest.approx(2240, abs=7)
    with pytest.raises(ps.Error, match="needs the training data"):
        draw("contributions-q", scene, selecting(0))


def test_spectra_are_raw_preprocessed_and_residual():
    scene = scenes.spectra()
    raw, positions = scene.table.values[5], scene.table.axis.positions
    np.testing.assert_array_equal(_curves(draw("spectra-raw", scene))[5], raw)
    kept = raw[(positions < 2500) | (positions > 2650)]
    np.testing.assert_allclose(_curves(draw("spectra-preprocessed", scene))[5], (kept - kept.mean()) / kept.std(ddof=1))
    plot = draw("spectra-residual", scene)
    assert (_curves(plot)[10**6 + 7] ** 2).sum() == pytest.approx(scene.tests[0].q[7])


def test_test_spectra_have_a_panel_of_their_own_in_the_colours_of_their_verdicts():
    scene = scenes.spectra()
    above, below = plots_of(draw("spectra-raw", scene))
    assert set(_curves(above)) == set(scene.training.ids) and set(_curves(below)) == set(scene.tests[0].ids)
    assert (above.x, above.y) == (below.x, below.y) and not marks_of(below, Points)
    area, *lines = marks_of(below, Lines)
    assert area.y.max() == scene.table.values.max() and area.y.min() == scene.table.values.min()
    legends = {int(i): line.legend for line in lines for i in line.ids}
    assert [legends[i] for i in scene.tests[0].ids] == [each or "None of these" for each in scene.tests[0].verdicts]


def test_mean_spectra_lie_in_a_band_of_one_standard_deviation():
    data = scenes.simulated_spectra(12, 50)
    values = data.values.copy()
    values[1, 7] = np.nan
    plot = draw("spectra-means", scene_of(replace(data, values=values), components=2))
    band, mean = marks_of(plot, Lines)[::3]
    expected, sd = np.nanmean(values[:4], axis=0), np.nanstd(values[:4], axis=0, ddof=1)
    assert mean.legend == "Olive"
    np.testing.assert_allclose(mean.y[0], expected)
    np.testing.assert_allclose(band.y[0], np.append(expected + sd, (expected - sd)[::-1]))


@pytest.mark.parametrize(("stacking", "tiers"), [(Stacking.CLASSES, 3), (Stacking.SAMPLES, 9)])
def test_stacked_spectra_keep_their_shape_on_named_tiers(stacking, tiers):
    data = scenes.simulated_spectra(9, 60)
    plot = draw("spectra-raw", styled(scene_of(data, components=2), stacking=stacking))
    offsets = np.array([_curves(plot)[row] for row in range(9)]) - data.values
    np.testing.assert_allclose(
        offsets,
        np.repeat(np.arange(tiers), 9 // tiers)[:, None] * offsets.max() / (tiers - 1) * np.ones(60),
        atol=1e-12,
    )
    assert offsets.max() > 0 and [name for _, name in plot.y.ticks] == list(
        dict.fromkeys(data.samples if tiers == 9 else data.classes)
    )


def test_loadings_name_true_peaks_and_no_noise_on_a_slope():
    random, positions = np.random.default_rng(0), np.arange(1000.0, 2000.0)
    shape = (positions - 1000) / 2000 + np.exp(-(((positions - 1200) / 15) ** 2))
    values = np.outer(random.normal(size=12), shape) + random.normal(0, 0.004, (12, 1000))
    data = replace(scenes.simulated_spectra(12, 1000), values=values, axis=Axis(positions, "nm"))
    scene = scene_of(data, components=1)
    (text,) = marks_of(draw("loadings", scene), Labels)[0].texts[:1]
    assert float(text) == pytest.approx(1200, abs=2)
    assert not [x for x in marks_of(draw("loadings", scene), Labels)[0].x if 1250 < x < 1980]
    assert not marks_of(draw("loadings", styled(scene, peaks=0)), Labels)


@pytest.mark.parametrize("q2", [[0.4, 0.1, -0.2, -3.0, -9.0], [-2.0, -3.0, 0.1, 0.1, 0.1], [0.5, np.nan, 0, 0, 0]])
def test_the_q2_curve_stays_inside_its_axes(q2):
    scene = scene_of(scenes.simulated_classes(2, 8, width=5), components=2)
    scree = replace(scene.model.scree, q2=np.array(q2)[: len(scene.model.scree.q2)])
    plot = draw("variance", replace(scene, model=replace(scene.model, latent=replace(scene.model.latent, scree=scree))))
    for mark in marks_of(plot, Points | Lines):
        assert ((plot.y.limits[0] < mark.y) & (mark.y < plot.y.limits[1])).all()
    assert ("below the axis" in plot.caption) == (np.nanmin(q2) < -1)


def test_many_spectra_are_thinned_but_keep_the_odd_one():
    data = replace(scenes.simulated_spectra(1500, 40), classes=None)
    values = data.values.copy()
    values[701, 20] += 0.5
    plot = draw("spectra-raw", scene_of(replace(data, values=values), components=3, limits="jm"))
    assert 701 in _curves(plot) and len(_curves(plot)) <= 500 and "Of 1,500 spectra" in plot.caption


def test_the_preview_shades_cuts_and_draws_named_variables_as_profiles():
    train, _ = scenes.wine_tables()
    plot = spectra_preview(train.values[:50], Grid.of(train), train.classes[:50], [(5, 3)])
    assert marks_of(plot, Band)[0].low == 3 and [name for _, name in plot.x.ticks] == list(train.variables)
    np.testing.assert_array_equal(np.vstack([line.y for line in marks_of(plot, Lines)]), train.values[:50])


def test_the_curves_of_r2_and_q2_differ_in_greyscale():
    plot = in_greyscale(draw("variance", scene_of(scenes.wine_tables()[0])))
    r2, q2 = (line for line in marks_of(plot, Lines) if line.legend)
    assert r2.dash != q2.dash


def test_loadings_that_are_all_alike_are_shown_with_the_origin():
    random = np.random.default_rng(0)
    values = random.normal(size=(40, 1)) + 0.2 * random.normal(size=(40, 5))
    scene = scene_of(ps.read(pd.DataFrame(values, columns=["Ca", "Mg", "Fe", "Zn", "Sr"])), components=2)
    (left, right), _ = home_view(draw("loadings", scene))
    assert scene.model.loadings[:, 0].min() > 0.4
    assert left < 0 and right > scene.model.loadings[:, 0].max()
