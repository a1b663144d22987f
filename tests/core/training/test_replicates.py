from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import pcastudio as ps
from pcastudio.core.data.dataset import Dataset
from pcastudio.core.training.averaging import averaged, averaged_as_in_training
from pcastudio.core.training.folds import dealing_order
from pcastudio.core.training.preparation import prepare
from pcastudio.core.training.recipe import NAME_STEM, NO_REPLICATES, Recipe
from pcastudio.core.training.replicates import Sign, codes, find_replicates
from tests.shared import DATA, needs_data, reference

SAMPLE, RUN = np.repeat(np.arange(15), 3), np.tile([1, 2, 3], 15)


def triplicates(name="S{sample}-{run}", noise=0.3, seed=0, **parts):
    """Fifteen samples in three classes, each measured three times."""
    random = np.random.default_rng(seed)
    samples = random.normal(size=(15, 8)) + 3 * random.normal(size=(3, 8))[np.arange(15) // 5]
    values = samples[SAMPLE] + noise * random.normal(size=(45, 8))
    names = [
        name.format(sample=sample + 1, run=run, letter="abc"[run - 1], row=row, within=sample % 5 + 1)
        for row, (sample, run) in enumerate(zip(SAMPLE, RUN, strict=True))
    ]
    return Dataset(values, tuple(names), tuple("abcdefgh"), tuple("ABC"[each // 5] for each in SAMPLE), **parts)


def assert_found(data, sign, order=np.arange(45)):  # noqa: B008
    found = find_replicates(data.take(order), None)
    assert found.taken.sign is sign
    assert found.groups.tolist() == codes(SAMPLE[order].tolist()).tolist()
    assert "45 rows are 15 samples" in found.taken.notice


@pytest.mark.parametrize(
    "name",
    [
        "S{sample}-{run}",
        "S{sample}{letter}",
        "茶{sample}（{run}）",
        "Tea {sample} rep {run}",
        "S{sample}R{run}",
        "{within}.{run}",
    ],
)
def test_names_are_found_in_any_row_order(name):
    assert_found(triplicates(name), Sign.STEM, np.random.default_rng(1).permutation(45))


def test_names_alone_do_not_make_replicates():
    taken = [find_replicates(triplicates(noise=100, seed=seed), None).taken.sign is Sign.STEM for seed in range(60)]
    assert sum(taken) <= 1


@pytest.mark.parametrize("heading", ["Replicate group", "重复", "Rep"])
def test_a_column_that_names_the_samples(heading):
    data = triplicates("row{row}", labels={heading: tuple(f"M{each}" for each in SAMPLE)})
    assert_found(data, Sign.COLUMN, np.random.default_rng(1).permutation(45))


def test_a_column_that_counts_the_replicates():
    assert_found(triplicates("row{row}", numbers={"重复": RUN * 1.0}), Sign.COUNTER)
    assert_found(triplicates(numbers={"Replicate": RUN * 1.0}), Sign.STEM, np.random.default_rng(1).permutation(45))
    assert_found(triplicates("row{row}", numbers={"Replicate": SAMPLE % 5 + 1.0}), Sign.COLUMN)


@pytest.mark.parametrize("heading", ["Biological replicate", "Report", "Preparation"])
def test_other_columns_are_not_taken(heading):
    assert find_replicates(triplicates("row{row}", numbers={heading: SAMPLE * 1.0}), None).taken.notice is None


@pytest.mark.parametrize("name", ["T{sample}-{run}", "T{sample}"])
@pytest.mark.parametrize("numbers", [{}, {"重复": RUN * 1.0}])
def test_rows_that_are_a_whole_class_are_its_samples(name, numbers):
    data = replace(triplicates(name, numbers=numbers), classes=tuple(f"T{each + 1}" for each in SAMPLE))
    assert find_replicates(data, None).taken.samples == 45


def test_numbered_members_of_large_families_are_samples():
    data = triplicates()
    names = tuple(f"{label}-{row}" for row, label in enumerate(data.classes))
    assert find_replicates(replace(data, samples=names, classes=None), None).taken.sign is Sign.NONE


def test_the_user_s_choice_overrules_the_search():
    assert find_replicates(triplicates(), NO_REPLICATES).taken.samples == 45
    assert find_replicates(triplicates(noise=100), NAME_STEM).taken.samples == 15


@needs_data
def test_real_replicates():
    assert find_replicates(ps.read(DATA / "exports" / "herb_triplicates.xlsx"), None).taken.samples == 15
    assert find_replicates(reference("meats_ftir", "train"), None).taken.samples == 28
    for name in ("mayonnaise_nir", "honey_minerals"):
        data = ps.read(DATA / "classes" / f"{name}.csv")
        samples = len(set(data.labels["Replicate group"]))
        assert find_replicates(data, None).taken.samples == samples
        names = [f"{group}-{row}" for row, group in enumerate(data.labels["Replicate group"])]
        assert find_replicates(replace(data, samples=tuple(names), labels={}), None).taken.samples == samples


def test_folds_do_not_depend_on_the_order_of_rows_or_columns():
    data, random = triplicates(), np.random.default_rng(0)
    rows, columns = random.permutation(45), random.permutation(8)
    shuffled = replace(data.take(rows), values=1000 * data.values[rows][:, columns])
    places = prepare(data, Recipe()).places
    assert prepare(shuffled, Recipe()).places.tolist() == places[rows].tolist()
    assert (places.reshape(15, 3) == places[::3, None]).all()
    for label in "ABC":
        assert set(places[np.array(data.classes) == label] % 5) == set(range(5))
    assert sorted(dealing_order(data.values, np.arange(45))) == list(range(45))


def test_a_mean_is_of_the_cells_that_have_a_value():
    data = triplicates()
    values = data.values.copy()
    values[0, 0] = values[3:6, 1] = np.nan
    means = averaged(replace(data, values=values), find_replicates(data, None))
    assert means.samples[:2] == ("S1", "S2")
    assert means.values[0, 0] == pytest.approx(values[1:3, 0].mean())
    assert np.isnan(means.values[1, 1])
    np.testing.assert_allclose(means.values[2:], values.reshape(15, 3, 8).mean(axis=1)[2:])


def test_a_test_table_is_averaged_by_the_training_table_s_sign():
    taken = find_replicates(triplicates(), None).taken
    values = np.arange(40.0).reshape(5, 8)
    test = Dataset(values, ("T1-1", "Unknown-1", "T1-2", "Unknown-2", "T1-3"), tuple("abcdefgh"))
    means = averaged_as_in_training(test, taken)
    assert means.samples == ("T1", "Unknown-1", "Unknown-2")
    np.testing.assert_allclose(means.values, values[[2, 1, 3]])
    assert "5 rows give 3 results" in means.notices[0]
    assert "Unknown-1 and Unknown-2" in means.notices[1]


@pytest.mark.parametrize(("samples", "width", "sizes"), [(15, 30, [3]), (60, 700, [2]), (24, 30, [2, 3, 4])])
def test_unnamed_replicates_give_a_pca_the_limits_that_named_ones_do(samples, width, sizes):
    random, counts = np.random.default_rng(0), np.resize(sizes, samples)
    genuine = random.normal(size=(samples, 3)) @ random.normal(size=(3, width)) + random.normal(size=(samples, width))
    owners = random.permutation(np.repeat(range(samples), counts))
    rows = genuine[owners] + 0.15 * random.normal(size=(len(owners), width))
    model = ps.fit(rows)
    assert model.rows.independent == samples and "seem to be replicates" in model.notices[0]
    named = ps.fit(pd.DataFrame(rows, [f"S{number}" for number in owners]))
    np.testing.assert_allclose(model.limits.extreme.q, named.limits.extreme.q)
    assert ps.fit(rows, replicates="none").limits.extreme.q < model.limits.extreme.q
