"""What keeps a supervised model from fooling its user."""

import pickle
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.cross_decomposition import PLSRegression
from sklearn.datasets import load_iris

import pcastudio as ps
from pcastudio.core.pls.reference_values import possible_responses
from pcastudio.core.training.twins import twin_groups
from tests.alike import assert_alike
from tests.synthetic import assays, low_rank, spectra

KINDS = [
    {"kind": "plsda"},
    {"kind": "oplsda", "compare": ["A", "C"]},
    {"kind": "oplsda", "compare": "B", "vip_above": 1},
    {"kind": "pls", "response": "assay 8"},
    {"kind": "pcr", "response": "assay 8"},
]
every_kind = pytest.mark.parametrize("settings", KINDS, ids=lambda settings: "-".join(map(str, settings.values())))


def noise(seed, samples=16, repeats=1, width=120):
    random = np.random.default_rng(seed)
    values = np.repeat(random.normal(size=(samples, width)), repeats, axis=0)
    return values + 0.3 * random.normal(size=values.shape), np.repeat(["a", "b"], samples * repeats // 2)


@pytest.mark.parametrize(("repeats", "settings"), [(1, {}), (3, {}), (1, {"vip_above": 1})])
def test_noise_seldom_passes_and_says_so_when_it_fails(repeats, settings):
    tables = 12 if settings else 40
    models = [
        ps.fit(x, kind="plsda", classes=y, **settings) for x, y in (noise(s, repeats=repeats) for s in range(tables))
    ]
    assert np.mean([model.permutation_p <= 0.05 for model in models]) <= 0.125
    assert np.mean([model.q2 for model in models]) < 0
    assert min(model.r2y for model in models) > 0.6
    for model in models:
        assert any("no evidence" in notice for notice in model.notices) == (model.permutation_p > 0.05 or model.q2 <= 0)


def test_real_classes_pass_with_the_smallest_p():
    model = ps.fit(assays(), kind="plsda")
    assert model.permutation_p == 0.001 and not model.latent.caveat
    assert model.latent.supervision.permutations.q2[0] == pytest.approx(model.q2, abs=1e-9)
    assert model.latent.supervision.permutations.r2y[0] == pytest.approx(model.r2y, abs=1e-9)


@every_kind
def test_the_order_of_the_rows_plays_no_part(settings):
    data = assays()
    shuffled = replace(data.take(np.random.default_rng(1).permutation(len(data))), ids=data.ids)
    one, other = ps.fit(data, **settings), ps.fit(shuffled, **settings)
    assert (one.components, one.permutation_p) == (other.components, other.permutation_p)
    assert one.q2 == pytest.approx(other.q2, abs=1e-10)


@every_kind
def test_a_saved_model_gives_each_row_the_result_that_it_has_alone(settings, tmp_path):
    values = assays().values.copy()
    values[3, 2] = np.nan
    model, test = ps.fit(replace(assays(), values=values), **settings), assays(6, seed=1)
    gappy = test.values.copy()
    gappy[1, 0], gappy[2] = np.nan, np.nan
    test = replace(test, values=gappy)
    ps.save(model, tmp_path / "m.pcamodel")
    loaded = ps.load(tmp_path / "m.pcamodel")
    assert_alike(loaded, model)
    together = model.project(test).to_frame()
    assert together["Verdict"][2] == "no result" and together["Predicted"].notna().sum() == 5
    for row in (0, 1):
        alone = loaded.project(test.take(np.array([row]))).to_frame()
        pd.testing.assert_frame_equal(
            alone, together.loc[[row], alone.columns].reset_index(drop=True), check_dtype=False
        )
    assert pickle.loads(pickle.dumps(model.project(test))).to_frame().equals(together)


@pytest.mark.parametrize("kind", ["plsda", "oplsda"])
def test_a_stranger_is_none_of_these_although_the_regression_picks_a_class(kind):
    values, species = load_iris(return_X_y=True)
    train = np.r_[50:75, 100:125]
    model = ps.fit(values[train], kind=kind, classes=species[train])
    strangers, genuine = model.project(values[:50]), model.project(values[np.r_[75:100, 125:150]])
    assert strangers.predicted == ["1"] * 50
    assert strangers.verdicts.count(None) >= 45
    assert genuine.verdicts.count(None) <= 5
    assert all(verdict in (None, picked) for verdict, picked in zip(genuine.verdicts, genuine.predicted, strict=True))


def test_a_calibration_equals_scikit_learn_and_its_intervals_cover():
    table = low_rank(1060, 31, 4, noise=0.3)
    x, y = table[:, 1:], table[:, 0]
    model = ps.fit(x[:60], 4, kind="pls", response=y[:60])
    amounts = model.project(x[60:]).amounts
    np.testing.assert_allclose(amounts.predicted, PLSRegression(4).fit(x[:60], y[:60]).predict(x[60:]), atol=1e-9)
    left_out = [
        PLSRegression(4).fit(np.delete(x[:60], i, 0), np.delete(y[:60], i)).predict(x[[i]])[0] for i in range(60)
    ]
    assert model.rmsecv == pytest.approx(np.sqrt(np.mean((left_out - y[:60]) ** 2)))
    assert 0.9 < np.mean(np.abs(amounts.predicted - y[60:]) < amounts.margins) < 0.99


def test_a_calibration_names_rows_with_no_response_and_marks_extrapolation():
    amount = np.r_[np.linspace(1, 2, 20)]
    x = np.outer(amount, [1.0, 2, 3, 4]) + np.random.default_rng(0).normal(0, 0.02, (20, 4))
    frame = pd.DataFrame(x, columns=list("abcd"), index=[f"S{n}" for n in range(20)]).assign(fat=amount)
    frame.loc["S4", "fat"] = np.nan
    model = ps.fit(frame, 1, kind="pls", response="fat")
    assert model.variables == tuple("abcd") and "no value of fat: S4" in model.notices[0]
    result = model.project(pd.DataFrame(np.outer([1.5, 2.05, 9], [1.0, 2, 3, 4]), columns=list("abcd")))
    assert result.verdict_texts() == ["within the model", "outside the calibrated range", "outside the model"]
    assert "calibrated range, 1 to 2" in result.reason(1)
    np.testing.assert_array_equal(model.project(frame.assign(fat=0.0)).predicted, model.project(frame).predicted)


@pytest.mark.parametrize("kind", ["plsda", "oplsda"])
@pytest.mark.parametrize("sizes", [(4, 4), (3, 3), (3, 12), (2, 3), (1, 7), (2, 2), (3, 3, 3), (1, 4, 4)])
@pytest.mark.parametrize("width", [1, 40])
def test_tiny_tables_get_a_result_or_a_reason(kind, sizes, width):
    labels = np.repeat(list("abc")[: len(sizes)], sizes)
    values = np.random.default_rng(0).normal(size=(len(labels), width)) + 5 * (labels == "a")[:, None]
    if sum(sizes) < 5 or sorted(sizes)[-2] < 2 or (kind == "oplsda" and len(sizes) > 2):
        with pytest.raises(ps.Error, match=r"at least|pair"):
            ps.fit(values, kind=kind, classes=labels)
    else:
        model = ps.fit(values, kind=kind, classes=labels)
        assert 0 < model.permutation_p <= 1 and len(model.project(values).to_frame()) == len(labels)


@pytest.mark.parametrize("sizes", [(2, 3), (3, 3, 3, 2), (1, 2, 3, 4)])
def test_unnamed_replicates_of_unequal_number_count_once(sizes):
    random, counts = np.random.default_rng(0), np.resize(sizes, 12)
    values = np.repeat(random.normal(size=(12, 60)), counts, axis=0)
    values += 0.2 * random.normal(size=values.shape)
    classes = np.repeat(list("aaaaaabbbbbb"), counts)
    model = ps.fit(values, kind="plsda", classes=classes)
    assert model.rows.independent == 12 and model.latent.caveat
    assert ps.compare_classes(values, classes=classes).permanova.p > 0.05


@pytest.mark.parametrize("width", [1, 2, 3, 20])
def test_rows_are_seldom_taken_for_replicates_by_chance(width):
    tables = np.random.default_rng(0).normal(size=(200, 16, width))
    assert np.mean([twin_groups(table, None) is not None for table in tables]) <= 0.03


@pytest.mark.parametrize("cell", ["lost", "待测", "<0.5", "n.d.", -999])
def test_a_reference_cell_with_no_value_leaves_its_row_out(cell, tmp_path):
    data = spectra(20, 40)
    fat = (100 * data.values[:, 9]).round(2)
    frame = pd.DataFrame(data.values, pd.Index(data.samples, name="Sample"), data.variables)
    frame.insert(0, "Fat", [*fat[:3], cell, *fat[4:]])
    frame.to_csv(tmp_path / "spectra.csv")
    table = ps.read(tmp_path / "spectra.csv")
    assert possible_responses(table) == ["Fat"]
    model = ps.fit(table, 2, kind="pls", response="Fat")
    assert "no value of Fat: S4" in model.notices[0]
    np.testing.assert_array_equal(model.calibration.measured, np.delete(fat, 3))
    np.testing.assert_array_equal(model.project(table).amounts.measured, [*fat[:3], np.nan, *fat[4:]])


def test_levels_that_were_read_as_classes_can_be_the_response():
    frame = pd.DataFrame(assays().values, columns=assays().variables).assign(target=np.arange(30) % 3)
    model = ps.fit(frame, 2, kind="pls", response="target")
    assert len(model.variables) == 8
    np.testing.assert_array_equal(model.calibration.measured, frame["target"])


def test_a_column_of_the_table_can_be_given_by_its_values():
    frame = pd.DataFrame(assays().values, columns=assays().variables)
    by_name, by_values = (ps.fit(frame, 2, kind="pls", response=given) for given in ("assay 3", frame["assay 3"]))
    assert by_values.variables == by_name.variables and by_values.rmsecv == by_name.rmsecv


@pytest.mark.parametrize("name", ["A", "甘肃"])
def test_a_class_that_is_set_against_the_rest_is_the_positive_one(name):
    classes = [name if label == "A" else label for label in assays().classes]
    model = ps.fit(assays(), kind="oplsda", classes=classes, compare=name)
    members = np.array(classes) == name
    assert model.picker.classes == (f"≠ {name}", name)
    assert (model.project(assays()).prediction.y[:, 0] > 0.5).tolist() == members.tolist()
    assert (model.training.scores[members, 0] > 0).all()


@pytest.mark.parametrize("shape", [(24, 150), (45, 12)])
@pytest.mark.parametrize("settings", [{"kind": "plsda"}, {"kind": "oplsda", "compare": "B"}])
def test_shuffles_choose_their_variables_as_the_model_does(shape, settings):
    """The shuffles run on the principal axes of each fold, and the model on the variables themselves."""
    model = ps.fit(spectra(*shape), vip_above=1, **settings)
    unshuffled = model.latent.supervision.permutations
    assert (unshuffled.q2[0], unshuffled.r2y[0]) == pytest.approx((model.q2, model.r2y), rel=1e-9)


@pytest.mark.parametrize("labels", ["ab", "abc"])
def test_a_class_is_nearly_as_likely_only_by_the_regression_that_picks(labels):
    random, classes = np.random.default_rng(3), np.resize(list(labels), 180)
    values = random.normal(size=(180, 12)) + 1.5 * (classes[:, None] == np.resize(list(labels), 12))
    result = ps.fit(values[:60], kind="plsda", classes=classes[:60]).project(values[120:] * 0.7)
    y = result.to_frame().filter(like="Y (").to_numpy()
    ordered = np.sort(np.column_stack([1 - y, y]) if len(labels) == 2 else y, axis=1)
    reasons = [result.reason(row) for row in range(len(y))]
    agreed = np.array([reason.startswith("Fits") and "regression" not in reason for reason in reasons])
    close = ordered[agreed, -1] - ordered[agreed, -2] < 0.3
    assert 0 < close.sum() < len(close)
    np.testing.assert_array_equal(np.array(["nearly as likely" in reason for reason in reasons])[agreed], close)
    assert result.judgement.borderline[agreed][close].all()
