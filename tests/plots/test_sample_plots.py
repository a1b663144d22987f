"""Plots of samples: where they lie, how they look, and the regions and limits around them."""

import re
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.path import Path
from scipy import stats
from sklearn.decomposition import PCA

from pcastudio.core.style import ClassLook, Regions
from pcastudio.plots.catalogue import class_colours, colour_choices, draw
from pcastudio.plots.kinds.distances import DistanceAxis
from pcastudio.plots.marks import FAINT, INK, THIN_CROSS, Labels, Lines, Points, Rule, plots_of
from pcastudio.plots.parts.colouring import PALETTE, class_looks
from pcastudio.plots.parts.regions import ellipse, outline_of
from pcastudio.plots.render.extent import home_view
from pcastudio.plots.render.greyscale import in_greyscale
from pcastudio.plots.render.inks import channels
from tests import scenes
from tests.scenes import marks_of, scene_of, selecting, styled


def _by_id(plot):
    """Each sample's place, and the mark that it is in."""
    marks = (mark for mark in marks_of(plot, Points) if mark.ids is not None)
    return {int(i): (x, y, mark) for mark in marks for i, x, y in zip(mark.ids, mark.x, mark.y, strict=True)}


def _places(plot, ids):
    found = _by_id(plot)
    return np.array([found[i][:2] for i in ids.tolist()])


def _regions(plot):
    return [np.column_stack([mark.x[0], mark.y[0]]) for mark in marks_of(plot, Lines)]


def test_scores_are_those_of_scikit_learn():
    scene, (train, test) = styled(scenes.wine(), pcs=(2, 0, 1)), scenes.wine_tables()
    mean, sd = train.values.mean(axis=0), train.values.std(axis=0, ddof=1)
    pca, plot = PCA(3).fit((train.values - mean) / sd), draw("scores", scene)
    for data, ids in ((train, train.ids), (test, scene.tests[0].ids)):
        np.testing.assert_allclose(abs(_places(plot, ids)), abs(pca.transform((data.values - mean) / sd)[:, [2, 0]]))
    assert plot.x.title == f"PC3 ({100 * pca.explained_variance_ratio_[2]:.1f}%)"


def test_a_test_sample_shows_its_verdict_and_hides_nothing():
    (test,) = scenes.wine().tests
    test = replace(test, judgement=replace(test.judgement, borderline=np.arange(len(test)) % 7 == 0))
    scene = replace(scenes.wine(), tests=(test,))
    plot = draw("scores", scene)
    found, looks = _by_id(plot), class_looks(scene)
    (dots,) = [mark for mark in marks_of(plot, Points) if mark.legend == "Borderline"]
    assert None in test.verdicts and test.judgement.borderline.any()
    for identity, verdict, doubtful in zip(test.ids.tolist(), test.verdicts, test.judgement.borderline, strict=True):
        x, _, mark = found[identity]
        assert not mark.filled and (x in dots.x) == doubtful
        if verdict:
            assert (mark.colour, mark.marker) == (looks[verdict].colour, looks[verdict].marker)
        else:
            assert (mark.marker, mark.legend) == (THIN_CROSS, "None of these")


def test_training_samples_and_each_test_file_differ_even_in_greyscale():
    train, test = scenes.wine_tables()
    scene = scene_of(train, *(replace(test, name=f"day {day}") for day in range(7)), components=3)
    plot = in_greyscale(draw("scores", scene))
    assert all(_by_id(plot)[i][2].filled for i in train.ids[::9].tolist())
    frames = [mark for mark in marks_of(plot, Points) if mark.legend.startswith("Test: day") and len(mark.x)]
    assert not any(frame.filled for frame in frames)
    assert len({(frame.marker, frame.colour, frame.outline_width) for frame in frames}) == 6
    np.testing.assert_array_equal(frames[-1].x, scene.tests[-1].scores[:, 0])


@pytest.mark.parametrize(("files", "entries"), [(16, 16), (17, 1)])
def test_more_files_than_frames_share_one_legend_entry(files, entries):
    train, test = scenes.wine_tables()
    plot = draw("scores", scene_of(train, *(replace(test, name=f"day {day}") for day in range(files)), components=2))
    assert len({mark.legend for mark in marks_of(plot, Points) if mark.legend.startswith("Test")}) == entries
    assert ("Frames tell" in plot.caption) == (entries > 1)
    assert len(_by_id(plot)) == len(train) + files * len(test)


def test_a_row_with_no_result_is_left_out_and_counted():
    train, test = scenes.wine_tables()
    values = test.values.copy()
    values[3, 1:] = np.nan
    plot = draw("scores", scene_of(train, replace(test, values=values), components=2))
    assert 10**6 + 3 not in _by_id(plot) and "1 test sample has no result" in plot.caption


def test_the_hotelling_ellipse_lies_at_the_textbook_limit_and_ignores_test_samples():
    scene = styled(scene_of(*scenes.wine_tables(), components=3, alpha=0.01), regions="none")
    plot, n = draw("scores", scene), len(scene.training)
    (outline,) = _regions(plot)
    limit = 2 * (n * n - 1) / (n * (n - 2)) * stats.f.ppf(0.99, 2, n - 2)
    np.testing.assert_allclose((outline**2 / scene.model.eigenvalues[:2]).sum(axis=1), limit)
    assert "99% Hotelling" in plot.caption
    np.testing.assert_array_equal(_regions(draw("scores", replace(scene, tests=())))[0], outline)


@pytest.mark.parametrize("of_mean", [False, True])
@pytest.mark.parametrize("replicates", [1, 3])
def test_ellipses_cover_what_they_claim(of_mean, replicates):
    random, model, hits = np.random.default_rng(0), scenes.wine().model, 0
    model = replace(model, rows=replace(model.rows, independent=len(model.rows.samples) / replicates))
    kind = Regions.CONFIDENCE if of_mean else Regions.PREDICTION
    for _ in range(2000):
        points = random.normal(size=(7, 2)) @ [[3, 1], [0, 0.5]]
        outline = outline_of(ellipse(np.repeat(points[1:], replicates, axis=0), model, kind))
        hits += Path(outline.T).contains_point((0, 0) if of_mean else points[0])
    assert hits / 2000 == pytest.approx(0.95, abs=0.015)


def test_the_default_ellipse_describes_the_points_and_a_class_of_three_has_one():
    scene = styled(scene_of(scenes.simulated_classes(3, 3), components=2), hotelling=False)
    plot = draw("scores", scene)
    for outline, points in zip(_regions(plot), np.split(scene.training.scores, 3), strict=True):
        offsets = outline - points.mean(axis=0)
        distances = np.sum(offsets @ np.linalg.inv(np.cov(points.T)) * offsets, axis=1)
        np.testing.assert_allclose(distances, stats.chi2.ppf(0.95, 2))
    assert "95% data ellipse" in plot.caption
    assert "prediction ellipse" in draw("scores", styled(scenes.wine(), regions="prediction")).caption


def test_a_hotelling_ellipse_that_would_dwarf_the_samples_is_left_out_and_said_to_be():
    plot = draw("scores", scene_of(replace(scenes.simulated_classes(4, 1), classes=None), components=2))
    assert not _regions(plot) and "lies beyond the axes" in plot.caption


def test_an_ellipsoid_seen_along_an_axis_is_the_ellipse_at_its_own_radius():
    scene = styled(scenes.wine(), rotation=(0, 90))
    plot, rows = draw("scores-3d", scene), np.array(scene.training.classes) == "Barolo"
    (outline,) = [mark for mark in marks_of(plot, Lines) if mark.legend_key == "Barolo"]
    points = _places(plot, scene.training.ids[rows])
    offsets = np.column_stack([outline.x[0], outline.y[0]]) - points.mean(axis=0)
    distances = np.sum(offsets @ np.linalg.inv(np.cov(points.T)) * offsets, axis=1)
    np.testing.assert_allclose(distances, stats.chi2.ppf(0.95, 3))


@pytest.mark.parametrize("components", [1, 2])
def test_with_too_few_components_the_3d_plot_shows_the_distance_from_their_plane(components):
    train, _ = scenes.wine_tables()
    plot = draw("scores-3d", styled(scene_of(train, components=components), rotation=(0, 0)))
    scaled = stats.zscore(train.values, ddof=1)
    pca = PCA(2).fit(scaled)
    distances = np.linalg.norm(scaled - pca.inverse_transform(pca.transform(scaled)), axis=1)
    assert np.corrcoef(_places(plot, train.ids)[:, 1], distances)[0, 1] == pytest.approx(1)
    assert "no third component" in plot.caption


@pytest.mark.parametrize("key", ["scores", "biplot", "score-matrix", "scores-3d", "distances", "q", "coomans"])
def test_an_excluded_sample_is_not_exported_and_sets_no_range(key):
    train, _ = scenes.wine_tables()
    values = train.values.copy()
    values[0] *= 50
    scene = styled(scene_of(replace(train, values=values), components=3, exclude_samples=["W2"]), labelled="outliers")
    exported, on_screen = draw(key, scene), draw(key, scene, on_screen=True)
    assert "1 sample was excluded from the fit, and is not shown" in exported.caption
    for in_file, shown in zip(plots_of(exported), plots_of(on_screen), strict=True):
        assert 1 not in _by_id(in_file) and 1 in _by_id(shown)
        assert home_view(in_file) == home_view(shown)


def test_a_caveat_of_the_model_stands_beside_every_picture_of_its_scores(monkeypatch):
    scene = scenes.wine()
    monkeypatch.setattr(type(scene.model.latent), "caveat", "Mind the noise.")
    assert all(
        "Mind the noise." in draw(key, scene).caption for key in ("scores", "biplot", "score-matrix", "scores-3d")
    )


def test_hulls_enclose_their_class_and_a_small_class_is_named():
    data = scenes.simulated_classes(2, 10)
    scene = styled(scene_of(data.take(np.arange(12)), components=2), regions="hull", hotelling=False)
    plot = draw("scores", scene)
    (outline,) = _regions(plot)
    assert Path(outline).contains_points(scene.training.scores[:10], radius=1e-9).all()
    assert "convex hull" in plot.caption and "Too few samples for a region: Origin 2." in plot.caption


def test_a_class_keeps_its_look_when_another_is_excluded():
    train, _ = scenes.wine_tables()
    gone = [name for name, label in zip(train.samples, train.classes, strict=True) if label == "Barbera"]
    scene = scene_of(train, components=2, exclude_samples=gone)
    assert class_colours(scene) == class_colours(scenes.wine())
    greyed = _by_id(draw("scores", scene, on_screen=True))[int(train.ids[-1])][2]
    assert (greyed.colour, greyed.legend, len(greyed.ids)) == (FAINT, "Excluded", len(gone))


def test_edited_looks_reach_every_plot():
    looks = {"Barolo": ClassLook("#123456", "star"), "Barbera": ClassLook("mauve", "blob")}
    scene = styled(scenes.wine(), looks=looks, legend_texts={"Barolo": "Nebbiolo"})
    for key in ("scores", "distances", "coomans"):
        mark = _by_id(draw(key, scene))[1][2]
        assert (mark.colour, mark.marker, mark.legend) == ("#123456", "star", "Nebbiolo")
    assert class_colours(scene)["Barbera"] == PALETTE[2]


def test_colouring_by_a_label_a_number_or_a_variable():
    train, test = scenes.wine_tables()
    scene = scene_of(train, test, components=2, exclude_samples=["W2"], exclude_variables=["proline"])
    assert list(colour_choices(scene).values()) == ["Cluster", "Batch", "Age", *train.variables]
    found = _by_id(draw("scores", styled(scene, colour_by="Batch")))
    assert [found[i][2].legend for i in train.ids[1:].tolist()] == list(train.labels["Batch"][1:])
    for column, values in (("Age", train.numbers["Age"]), ("proline", train.values[:, -1])):
        plot = draw("scores", styled(scene, colour_by=column))
        shaded = [mark for mark in marks_of(plot, Points) if mark.shades is not None and mark.ids is not None]
        shades = {i: shade for mark in shaded for i, shade in zip(mark.ids, mark.shades, strict=True)}
        assert [shades[i] for i in train.ids[1:]] == list(values[1:]) and plot.colour_scale.title == column
    assert draw("scores", styled(scene, colour_by="gone")).colour_scale is None


def _lab(colour, deficiency):
    rgb = np.array(channels(colour)) / 255
    linear = np.clip(deficiency @ np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4), 0, 1)
    to_xyz = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])
    xyz = to_xyz @ linear / to_xyz.sum(axis=1)
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


# Normal vision, then protanopia, deuteranopia and tritanopia after Machado, Oliveira and Fernandes (2009).
@pytest.mark.parametrize(
    "deficiency",
    [
        np.eye(3),
        [[0.152286, 1.052583, -0.204868], [0.114503, 0.786281, 0.099216], [-0.003882, -0.048116, 1.051998]],
        [[0.367322, 0.860646, -0.227968], [0.280085, 0.672501, 0.047413], [-0.011820, 0.042940, 0.968881]],
        [[1.255528, -0.076749, -0.178779], [-0.078411, 0.930809, 0.147602], [0.004733, 0.691367, 0.303900]],
    ],
)
def test_twelve_classes_stay_apart_for_the_colour_blind(deficiency):
    marks = marks_of(draw("scores", scene_of(scenes.simulated_classes(12, 1), components=2)), Points)
    assert len({mark.marker for mark in marks}) == 12 and marks[9].legend == "Origin 10"
    colours = [_lab(mark.colour, np.array(deficiency)) for mark in marks]
    assert min(np.linalg.norm(first - second) for first, second in combinations(colours, 2)) > 15


def test_labels_follow_the_style_and_are_capped():
    def named(scene, mode):
        plot = draw("scores", styled(scene, labelled=mode), selecting(1, 10**6))
        return [text for mark in marks_of(plot, Labels) for text in mark.texts], plot.caption

    scene = scenes.wine()
    assert [named(scene, mode)[0] for mode in ("none", "selection")] == [[], ["W1", "W2"]]
    assert named(scene, "test")[0] == list(scene.tests[0].samples)
    assert {"W1", *np.array(scene.training.samples)[scene.training.outside]} <= set(named(scene, "outliers")[0])
    crowd = replace(scenes.simulated_classes(1, 400), classes=None)
    texts, caption = named(scene_of(crowd, components=2, limits="jm"), "all")
    assert len(texts) == 300 and "Of 400 names" in caption


def test_one_component_says_that_pc2_is_only_drawn_and_one_variable_uses_sample_order():
    assert "not in the model" in draw("scores", scene_of(scenes.simulated_classes(2, 5), components=1)).y.title
    data = scenes.simulated_classes(2, 5, width=1)
    assert list(_places(draw("scores", scene_of(data)), data.ids)[:, 0]) == list(range(1, 11))


@pytest.mark.parametrize("limits", ["cv", "ddmoments"])
def test_the_drawn_limits_divide_the_samples_as_the_model_does_despite_a_gross_outlier(limits):
    train, test = scenes.wine_tables()
    values = test.values.copy()
    values[2, 0] = 1e4
    scene = scene_of(train, replace(test, values=values), components=3, limits=limits)
    plot = draw("distances", scene)
    outlines = _regions(plot)
    assert len(outlines) == (2 if limits == "cv" else 1) and "log scale" in plot.y.title
    for projection, outline in ((scene.training, outlines[0]), (scene.tests[0], outlines[-1])):
        inside = Path(np.vstack([outline, [0, 0]])).contains_points(_places(plot, projection.ids))
        np.testing.assert_array_equal(~inside, projection.outside)
        assert (outline.max(axis=0) > 0.05 * np.array([plot.x.limits[1], plot.y.limits[1]])).all()


@given(st.floats(1e-9, 1e9), st.floats(6.01, 1e15))
def test_ticks_of_a_log_scale_stand_at_their_values(limit, excess):
    scale = DistanceAxis.of("Q", [np.array([0, limit * excess])], [limit])
    places, texts = zip(*scale.axis.ticks, strict=True)
    written = [re.sub("(×|^)10(?=[⁻⁰¹²³⁴⁵⁶⁷⁸⁹])", lambda found: "e" if found[1] else "1e", text) for text in texts]
    values = [float(text.translate(str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789"))) for text in written]
    np.testing.assert_allclose(scale.at(np.array(values)), places)
    assert 3 <= len(places) <= 6


def test_sample_order_keeps_the_place_of_an_excluded_sample_and_an_untested_q_has_no_line():
    data = scenes.simulated_classes(2, 6, width=3)
    scene = scene_of(data, scenes.simulated_classes(2, 1, width=3, seed=1), components=3, exclude_samples=["S2"])
    plot = draw("t2", scene, on_screen=True)
    assert list(_places(plot, np.append(data.ids, scene.tests[0].ids))[:, 0]) == list(range(1, 15))
    plot = draw("q", scene)
    assert not [rule for rule in marks_of(plot, Rule) if rule.axis == "y"] and "not tested" in plot.caption


@pytest.mark.parametrize("method", ["default", "simca", "ddsimca"])
def test_class_plots_agree_with_the_p_values(method):
    scene = scene_of(*scenes.wine_tables(), components=3, method=method)
    test, names = scene.tests[0], ("Grignolino", "Barolo")
    fits = {name: test.judgement.p_values[:, test.judgement.classes.index(name)] > 0.05 for name in names}
    plot = draw("coomans", styled(scene, coomans_classes=names))
    for name, places, rule in zip(names, _places(plot, test.ids).T, marks_of(plot, Rule), strict=True):
        np.testing.assert_array_equal(places < rule.at, fits[name])
    assert [each.title for each in plots_of(draw("acceptance", scene))] == ["Barolo", "Grignolino", "Barbera"]
    plot = draw("acceptance", styled(scene, acceptance_class="Barolo"))
    places = _places(plot, test.ids)
    if method == "default":
        accepted = places[:, 1] < next(rule.at for rule in marks_of(plot, Rule) if rule.colour == INK)
    else:
        accepted = Path(np.vstack([*_regions(plot), [0, 0]])).contains_points(places)
    np.testing.assert_array_equal(accepted, fits["Barolo"])


@pytest.mark.parametrize(("rotation", "pcs"), [((0, 0), (0, 2)), ((90, 0), (1, 2)), ((0, 90), (0, 1))])
def test_the_3d_plot_seen_along_an_axis_is_a_score_plot(rotation, pcs):
    scene = styled(scenes.wine(), rotation=rotation)
    places = _places(draw("scores-3d", scene), scene.training.ids)
    for seen, pc in zip(places.T, pcs, strict=True):
        assert np.corrcoef(seen, scene.training.scores[:, pc])[0, 1] == pytest.approx(1)


@given(st.floats(-360, 360), st.floats(-90, 90))
def test_the_3d_plot_stays_in_view_at_any_angle(azimuth, elevation):
    plot = draw("scores-3d", styled(scenes.wine(), rotation=(azimuth, elevation)))
    for mark in marks_of(plot, Points | Lines | Labels):
        for values, (low, high) in ((mark.x, plot.x.limits), (mark.y, plot.y.limits)):
            assert ((low < values) & (values < high)).all()


def test_the_score_matrix_shares_its_axes():
    scene = scenes.wine()
    first, empty, below, beside = draw("score-matrix", scene).plots
    assert empty is None and first.x == below.x and below.y == beside.y
    np.testing.assert_array_equal(_places(beside, scene.training.ids), scene.training.scores[:, 1:])
