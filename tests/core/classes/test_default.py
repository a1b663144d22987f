import numpy as np
import pytest
from scipy import signal, stats

import pcastudio as ps
from pcastudio.core.classes.mahalanobis import Mahalanobis
from pcastudio.core.classes.prediction_limits import learn_laws
from pcastudio.core.data.dataset import Axis
from pcastudio.core.preprocessing.steps import Step
from tests import synthetic
from tests.core.classes.samples import clusters, fitted, judged


def covariance(rule):
    return np.eye(len(rule.centre)) + rule.directions * rule.excess @ rule.directions.T


def correlated(width=14):
    values, labels = clusters(width=width)
    return values @ (np.eye(width) + 0.5), labels


def test_distances_are_mahalanobis_distances_over_the_observed_cells():
    values, labels = correlated()
    rule = fitted(values, labels)[0].rule.views[-1]
    rows = values[:6] + 1
    rows[1, 2] = rows[2, [0, 5, 7]] = np.nan
    for row, found in zip(rows, rule.measure(rows), strict=True):
        seen = ~np.isnan(row)
        for place in range(3):
            difference = ((row - rule.means[place]) * rule.weights[place])[seen]
            exact = difference @ np.linalg.solve(covariance(rule)[np.ix_(seen, seen)], difference)
            assert found[place, 0] == pytest.approx(exact * len(row) / seen.sum())


def test_a_large_sample_gives_the_true_covariance_and_discriminant_distance():
    random = np.random.default_rng(0)
    mixing, known = random.normal(size=(4, 4)) + 2 * np.eye(4), np.arange(40_000) % 2
    shift, precision = np.array([9.0, 0, -6, 3]), np.linalg.inv(mixing.T @ mixing)
    values = random.normal(size=(len(known), 4)) @ mixing + known[:, None] * shift
    rows = 3 * random.normal(size=(20, 4)) @ mixing
    found = Mahalanobis.learn(values, known, 2, "autoscale").measure(rows)[:, 0]
    between = shift @ precision @ shift / 2
    along = (rows @ precision @ shift) ** 2 / (2 * between) * between / (1 + between)
    np.testing.assert_allclose(found[:, 0], np.einsum("ij,jk,ik->i", rows, precision, rows), rtol=0.08)
    np.testing.assert_allclose(found[:, 1], along, rtol=0.08, atol=0.1)


def test_a_lone_class_has_a_student_prediction_limit_for_its_cube_roots():
    roots = np.array([1.0, 1.1, 1.3, 1.4, 1.5, 1.6, 1.7, 1.9, 2.0, 2.5, 1.2, 2.0])
    upper_variance = 2 * (0.1**2 + 0.3**2 + 0.4**2 + 0.9**2 + 0.4**2) / 11
    limit = (1.6 + stats.t.ppf(0.95, 0.6 * 11) * np.sqrt(upper_variance * (1 + 1 / 12))) ** 3
    laws = learn_laws(np.column_stack([roots**3, 0 * roots, roots**3]), np.zeros(12, int), np.array([12]))
    outcome = laws.outcome(np.array([[[limit, 0.0, limit]]]), 0.05)
    assert (outcome.p_values[0, 0], outcome.distances[0, 0]) == pytest.approx((0.05, 1))


# Among many variables of pure noise, the folds' smaller training sets make the limits err on the wide side.
@pytest.mark.parametrize(
    ("size", "width", "repeats", "least"),
    [(6, 5, 40, 0.03), (20, 12, 20, 0.03), (300, 8, 4, 0.04), (12, 200, 20, 0.004)],
)
def test_alpha_is_the_share_of_genuine_samples_rejected(size, width, repeats, least):
    shares, spread = [], {"A": 0.5, "B": 1.0, "C": 3.0}
    for seed in range(repeats):
        (values, labels), (new, known) = clusters((size,) * 3, width, seed), clusters((200,) * 3, width, seed + 99)
        widened = [
            rows * np.array([spread[name] for name in names])[:, None]
            for rows, names in ((values, labels), (new, known))
        ]
        found = judged(*fitted(widened[0], labels), widened[1]).p_values
        shares.append(np.mean(found[np.arange(600), np.repeat(range(3), 200)] <= 0.05))
    assert least < np.mean(shares) < 0.08


def test_a_tight_class_inside_a_wide_one_keeps_its_samples():
    random = np.random.default_rng(0)
    values = np.vstack([random.normal(size=(30, 8)), 0.2 * random.normal(size=(30, 8))])
    judgement = judged(*fitted(values, ["wide"] * 30 + ["tight"] * 30), 0.2 * random.normal(size=(200, 8)))
    assert judgement.verdicts.count("tight") > 175
    assert judgement.also[judgement.verdicts.index("tight")] == ("wide",)


def test_a_blend_of_two_classes_is_caught_among_many_idle_variables():
    values, labels = clusters((40, 40), width=100, apart=10)
    new = clusters((50, 50), width=100, seed=1, apart=0)[0]
    new[:, :2] += 5
    assert judged(*fitted(values, labels), new).verdicts.count(None) > 90


def test_one_mistyped_value_does_not_widen_its_class():
    values, labels = clusters()
    values[3, 4] = 5000
    classifier, training = fitted(values, labels)
    stranger = np.array([8.0, 0, 0, 0, 12, 0])
    assert judged(classifier, training, stranger).verdicts == (None,)
    assert training.data.samples[3] in classifier.messages[0]
    assert training.data.samples[3] in classifier.description
    assert classifier.training_judgement(0.05).verdicts[3] is None


def test_replicates_do_not_tighten_the_limits():
    values, labels = clusters((12, 12), width=40)
    noise = 1e-3 * np.random.default_rng(1).normal(size=(72, 40))
    names = tuple(f"S{row}" for row in range(24) for _ in range(3))
    model = fitted(np.repeat(values, 3, axis=0) + noise, np.repeat(labels, 3), samples=names)
    assert model[0].samples.tolist() == [12, 12]
    assert judged(*model, clusters((200, 200), 40, seed=2)[0]).verdicts.count(None) < 50


def test_units_do_not_matter_under_autoscaling():
    values, labels = correlated()
    units = np.geomspace(1e-9, 1e9, 14)
    plain, scaled = (
        judged(*fitted(values, labels), values + 1),
        judged(*fitted(values * units, labels), (values + 1) * units),
    )
    np.testing.assert_allclose(scaled.p_values, plain.p_values, rtol=1e-6)


def amounts(size, seed):
    """Three classes of log-normal concentrations."""
    values, labels = clusters((size,) * 3, width=8, seed=seed, apart=4)
    return np.exp(values), labels


def spectra(size, seed, scale=(1, 1), band=(0, 0.02), wander=1.0):
    """Two classes that differ in a faint band or in intensity, under a wandering baseline and path length."""
    random, axis = np.random.default_rng(seed), np.linspace(0, 1, 150)
    place = np.repeat([0, 1], size)
    peaks = np.exp(-(((axis - np.array([[0.2], [0.5], [0.8]])) / 0.03) ** 2))
    pure = (1 + 0.01 * random.normal(size=(2 * size, 3))) @ peaks
    pure += np.take(band, place)[:, None] * np.exp(-(((axis - 0.35) / 0.02) ** 2))
    lengths = np.take(scale, place) * (1 + 0.03 * random.normal(size=2 * size))
    baselines = 0.05 * wander * random.normal(size=(2 * size, 2)) @ [np.ones(150), axis]
    return pure * lengths[:, None] + baselines + 0.001 * random.normal(size=pure.shape), ["AB"[each] for each in place]


def on_axis(values, labels, **settings):
    return fitted(values, labels, axis=Axis(np.arange(1000.0, 1300, 2), "nm"), settings=settings)


def share_right(model, values, labels):
    return np.mean([said == known for said, known in zip(judged(*model, values).verdicts, labels, strict=True)])


def test_the_treatments_are_the_published_ones():
    values, labels = amounts(10, 0)
    expected = np.arcsinh(3 * values / stats.gmean(values))
    np.testing.assert_allclose(fitted(values, labels)[0].rule.treatment.apply(values), expected)
    values, labels = spectra(10, 0)
    treatment = on_axis(values, labels)[0].rule.treatment
    expected = stats.zscore(signal.savgol_filter(values, treatment.window, 2, deriv=1), axis=1, ddof=1)
    np.testing.assert_allclose(treatment.apply(values), expected, atol=1e-9)


def test_chosen_steps_take_the_treatment_s_place():
    classifier = on_axis(*spectra(10, 0), steps=(Step("snv"),))[0]
    assert classifier.rule.treatment is None
    assert "derivative" not in classifier.description
    assert on_axis(*spectra(10, 0), steps=(Step.parse("cut(1004, 1020)"),))[0].rule.treatment is not None


def test_skewed_amounts_are_told_apart_and_reasons_stay_in_their_units():
    values, labels = amounts(20, 0)
    model = fitted(values, labels, variables=tuple("abcdefgh"))
    assert np.mean([share_right(fitted(*amounts(20, seed)), *amounts(100, 99)) for seed in range(5)]) > 0.92
    row = np.median(values[:20], axis=0)
    row[7] = values[:20, 7].mean() + 400 * values[:20, 7].std(ddof=1)
    assert judged(*model, row).reasons[0] == "Closest to A, but h is 400.0 SD too high."


def test_altered_spectra_are_rejected_but_a_small_shift_and_gaps_pass():
    model, (new, labels) = on_axis(*spectra(20, 0)), spectra(50, 1)
    points = np.arange(150)
    shifted = np.array([np.interp(points + 0.25, points, row) for row in new])
    gappy = np.where(np.random.default_rng(0).random(new.shape) < 0.1, np.nan, new)
    gappy[:, 70:80] = np.nan
    unaltered = share_right(model, new, labels)
    assert unaltered > 0.85
    assert min(share_right(model, rows, labels) for rows in (shifted, gappy)) > unaltered - 0.1
    for altered in (0.5 * new, new + 0.1 * np.exp(-(((points - 90) / 40) ** 2)), np.ones(new.shape)):
        assert judged(*model, altered).verdicts.count(None) > 95


def test_training_spectra_may_have_gaps():
    values, labels = spectra(20, 0)
    values[np.random.default_rng(0).random(values.shape) < 0.05] = np.nan
    assert share_right(on_axis(values, labels), *spectra(50, 1)) > 0.85


def test_classes_that_differ_only_in_intensity_are_told_apart():
    same_shape = {"scale": (1, 1.2), "band": (0, 0)}
    model = on_axis(*spectra(20, 0, **same_shape))
    assert share_right(model, *spectra(50, 1, **same_shape)) > 0.88


def test_a_variable_that_is_constant_in_training_has_no_weight():
    values, labels = clusters()
    values[:, 5] = 2.0
    for scaling in ("center", "autoscale"):
        found = judged(*fitted(values, labels, settings={"scaling": scaling}), [[8, 0, 0, 0, 0, 2], [8, 0, 0, 0, 0, 9]])
        np.testing.assert_allclose(found.p_values[0], found.p_values[1])


def test_the_order_of_the_training_rows_changes_no_result():
    values, labels = amounts(15, 0)
    order = np.random.default_rng(0).permutation(45)
    plain, shuffled = (judged(*fitted(values[each], np.take(labels, each)), 2 * values) for each in (range(45), order))
    places = [shuffled.classes.index(name) for name in plain.classes]
    np.testing.assert_allclose(shuffled.p_values[:, places], plain.p_values, rtol=1e-6)


def test_methods_name_the_rule_in_three_sentences():
    classifier = fitted(*amounts(10, 0))[0]
    assert len(classifier.methods()) == 3
    assert classifier.title.lower() in classifier.methods()[0][0].lower()
    assert "asinh" in classifier.method_details()[0][0]


@pytest.mark.parametrize("shape", [(300, 1500), (900, 450)])
def test_a_table_too_large_for_exact_folds_gives_one_result_in_any_order(shape):
    data, test = synthetic.spectra(*shape), synthetic.spectra(60, shape[1], seed=1).values
    random = np.random.default_rng(0)
    rows, columns = random.permutation(shape[0]), random.permutation(shape[1])
    classes = np.array(data.classes)
    as_given = ps.fit(data.values, classes=classes).project(test)
    shuffled = ps.fit(data.values[rows][:, columns], classes=classes[rows]).project(test[:, columns])
    assert shuffled.verdicts == as_given.verdicts
    best = [result.judgement.p_values.max(axis=1) for result in (shuffled, as_given)]
    np.testing.assert_allclose(*best, atol=2e-3)
