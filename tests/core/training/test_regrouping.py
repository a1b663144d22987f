"""Putting samples into other classes does not change which rows are one sample."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pcastudio as ps
from pcastudio.core.data import editing
from pcastudio.core.data.dataset import Dataset
from pcastudio.core.model.fitting import analyse
from pcastudio.core.training.replicates import replicate_groups
from pcastudio.core.workspace.project import Project
from pcastudio.files.storage.saving import load_project, save_project
from tests.sheets import METALS, metals

CLASSES = ("CK", "T1", "T2")


def trial(pattern, size=4, repeats=1):
    labels = [(label, number) for label in CLASSES for number in range(1, size + 1) for _ in range(repeats)]
    values = metals(len(labels)) * np.repeat([[1.0], [2.0], [3.0]], size * repeats, axis=0)
    names = tuple(pattern.format(label=label, number=number) for label, number in labels)
    return Dataset(values, names, tuple(METALS), tuple(label for label, _ in labels), name="trial.xlsx")


def merged(data):
    return editing.rename_class(data, "T2", "T1")


def assigned(data):
    return editing.assign_class(data, data.ids[np.array(data.classes) != "CK"], "Treated")


def cleared(data):
    return editing.assign_class(data, data.ids, "")


@pytest.mark.parametrize("pattern", ["{label}-{number}", "S{number}", "{number}"])
@pytest.mark.parametrize("repeats", [1, 3])
@pytest.mark.parametrize("change", [merged, assigned, cleared, lambda data: assigned(merged(data))])
def test_merged_classes_keep_their_samples_apart(pattern, repeats, change):
    expected = np.arange(12).repeat(repeats)
    np.testing.assert_array_equal(replicate_groups(change(trial(pattern, repeats=repeats)), None), expected)


@pytest.mark.parametrize("pattern", ["{label}-{number}", "S{number}"])
def test_one_class_against_the_rest_counts_every_sample(pattern):
    model = ps.fit(trial(pattern), kind="oplsda", compare=["CK"])
    assert model.replication.samples == 12
    assert model.permutation_p < 0.05


def test_a_mislabelled_replicate_rejoins_its_sample():
    data = trial("S{number}", repeats=3)
    typed = Dataset(data.values, data.samples, data.variables, ("Ck ", *data.classes[1:]))
    for mended in (editing.rename_class(typed, "Ck ", "CK"), editing.assign_class(typed, typed.ids[:1], "CK")):
        np.testing.assert_array_equal(replicate_groups(mended, None), np.arange(12).repeat(3))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("drift", [0.0, 0.5])
def test_samples_that_were_measured_on_several_days_are_one_once_the_days_are_no_classes(seed, drift):
    days = np.repeat([0, 7, 14], 12)
    values = np.tile(metals(12, seed), (3, 1)) * (1 + drift * days[:, None] / 7) * (metals(36, 9) / metals(1)) ** 0.2
    data = Dataset(values, tuple(f"S{row % 12}" for row in range(36)), tuple(METALS), tuple(map(str, days)))
    for label, chosen in (("A", data.ids % 12 < 6), ("B", data.ids % 12 >= 6)):
        data = editing.assign_class(data, data.ids[chosen], label)
    np.testing.assert_array_equal(replicate_groups(data, None), np.arange(36) % 12)


@pytest.mark.parametrize("varieties", [4, 20])
def test_varieties_in_triplicate_are_the_samples_of_their_regions(varieties):
    labels = np.repeat([f"V{at:02}" for at in range(varieties)], 3).tolist()
    values = metals(varieties).repeat(3, axis=0) * (metals(3 * varieties, 9) / metals(1)) ** 0.1
    names = tuple(f"{label}-{row % 3 + 1}" for row, label in enumerate(labels))
    data = Dataset(values, names, tuple(METALS), tuple(labels))
    for at, label in enumerate(dict.fromkeys(labels)):
        data = editing.rename_class(data, label, "NS"[at % 2])
    np.testing.assert_array_equal(replicate_groups(data, None), np.arange(varieties).repeat(3))


@pytest.mark.parametrize("typos", [2, 3, 4])
def test_several_mislabelled_replicates_rejoin_their_samples(typos):
    data = trial("S{number}", repeats=3)
    labels = tuple("Ck " if row in range(0, 3 * typos, 3) else label for row, label in enumerate(data.classes))
    mended = editing.rename_class(replace(data, classes=labels), "Ck ", "CK")
    np.testing.assert_array_equal(replicate_groups(mended, None), np.arange(12).repeat(3))


@given(
    st.sampled_from(["{label}-{number}", "S{number}", "S{number}-{number}"]),
    st.integers(1, 3),
    st.lists(st.tuples(st.integers(0, 35), st.integers(1, 20), st.sampled_from([*CLASSES, "New", ""])), max_size=4),
)
def test_after_any_class_edits_a_sample_lies_in_one_class(pattern, repeats, edits):
    data = trial(pattern, repeats=repeats)
    for first, count, label in edits:
        data = editing.assign_class(data, data.ids[first : first + count], label)
    groups = replicate_groups(data, None).tolist()
    assert len(set(zip(groups, data.classes or [None] * len(data), strict=True))) == len(set(groups))


def test_a_label_that_only_a_test_table_has_is_corrected_there():
    data = trial("{label}-{number}")
    test = replace(data, classes=tuple(label.replace("T1", "T-1") for label in data.classes))
    project = Project().add_training(data, "Trial").add_test(test).rename_class("T-1", "T1")
    assert project.tests[0].data.classes == data.classes


def renamed_model(data, names, **recipe):
    entry = Project().add_training(data, "Trial").with_recipe(**recipe).rename_classes(names).entry
    return entry.built(analyse(entry.data, entry.recipe))


def test_test_samples_of_merged_classes_are_not_averaged_together():
    data = trial("S{number}", repeats=3)
    model = renamed_model(data, {"T2": "T1"}, average_replicates=True)
    with pytest.raises(ps.Error, match="their classes differ"):
        model.project(data.take(np.arange(12, 36)))


def test_nor_are_those_that_were_split_off_after_the_merger():
    project = Project().add_training(trial("S{number}", repeats=3), "Trial").with_recipe(average_replicates=True)
    ids = project.entry.data.ids
    project = project.rename_class("T2", "T1").split(np.r_[ids[12:15], ids[24:27]])
    model = project.entry.built(analyse(project.entry.data, project.entry.recipe))
    with pytest.raises(ps.Error, match="their classes differ"):
        model.project(project.tests[0].data)


def test_a_corrected_test_label_lets_its_replicates_be_averaged():
    data = trial("{label}{number}", repeats=3)
    test = replace(data, classes=("T2", *data.classes[1:]))
    project = Project().add_training(data, "Trial").with_recipe(average_replicates=True).add_test(test)
    project = project.assign_class(project.tests[0].data.ids[:1], "CK")
    model = project.entry.built(analyse(project.entry.data, project.entry.recipe))
    assert len(model.project(project.tests[0].data)) == 12


def test_a_test_label_that_is_both_a_present_and_a_former_name_is_noted():
    data = trial("{label}-{number}")
    assert not renamed_model(data, {"T1": "Low"}).project(data).notices
    (notice,) = renamed_model(data, {"T1": "T2", "T2": "T1"}).project(data).notices
    assert "correct the training file" in notice


def test_classes_that_are_read_again_are_no_clusters():
    project = Project().add_training(trial("S{number}"), "Trial").with_analysis_settings(cluster_classes={"CK"})
    assert not project.with_training_read_again(trial("S{number}")).entry.analysis_settings.cluster_classes


def test_classes_that_are_retyped_cell_by_cell_keep_their_samples_apart():
    data = trial("S{number}")
    for row in range(8, 12):
        data = editing.assign_class(data, data.ids[row : row + 1], "T1")
    np.testing.assert_array_equal(replicate_groups(data, None), np.arange(12))


def test_like_names_in_two_pooled_files_are_replicates_only_if_their_values_agree():
    first = trial("S{number}")
    levels = np.repeat([[1.0], [2.0], [3.0]], 4, axis=0)
    for values, samples in ((metals(12, seed=5) * levels, 24), (first.values * 1.01, 12)):
        pooled = editing.pool([first, replace(first, values=values)], "both")
        assert replicate_groups(pooled, None).max() + 1 == samples


def test_a_saved_project_remembers_it(tmp_path):
    save_project(Project().add_training(merged(trial("S{number}")), "Trial"), tmp_path / "a.pcaproj")
    assert replicate_groups(load_project(tmp_path / "a.pcaproj").entry.data, None).max() + 1 == 12
