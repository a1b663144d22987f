import numpy as np
import pytest
from scipy import stats

from pcastudio.core.classes.mahalanobis import Mahalanobis
from pcastudio.core.classes.prediction_limits import p_values, prediction_laws
from tests.core.classes.samples import clusters, fitted, judged


def covariance(rule):
    return np.eye(len(rule.centre)) + rule.directions * rule.excess @ rule.directions.T


def correlated(width=14):
    values, labels = clusters(width=width)
    return values @ (np.eye(width) + 0.5), labels


def test_distances_are_mahalanobis_distances_over_the_observed_cells():
    values, labels = correlated()
    rule = fitted(values, labels)[0].mahalanobis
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


def test_a_lone_class_has_the_published_gamma_prediction_limit():
    squares = np.random.default_rng(0).gamma(3, size=12)
    roots = np.cbrt(squares)
    limit = (roots.mean() + stats.t.ppf(0.95, 11) * roots.std(ddof=1) * np.sqrt(1 + 1 / 12)) ** 3
    laws = prediction_laws(np.column_stack([squares, 0 * squares]), np.zeros(12, int), np.array([12]))
    assert p_values(np.array([[[limit, 0.0]]]), laws)[0, 0] == pytest.approx(0.05)


# Among many variables of pure noise, the folds' smaller training sets make the limits err on the wide side.
@pytest.mark.parametrize(
    ("size", "width", "repeats", "least"), [(6, 5, 40, 0.03), (20, 12, 20, 0.03), (300, 8, 4, 0.04), (12, 200, 20, 0.0)]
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
