from dataclasses import fields, replace

import numpy as np
import pytest

import pcastudio as ps
from pcastudio.core.analyses.settings import AnalysisSettings, Cut, Linkage
from pcastudio.core.data.editing import rename_variable
from pcastudio.core.messages import About
from pcastudio.core.model.fitting import analyse
from pcastudio.core.style import ClassLook
from pcastudio.core.workspace.notices import ALSO_IN_TRAINING, STRANGE_LABELS
from pcastudio.core.workspace.outcome import evaluate
from pcastudio.core.workspace.project import Project
from pcastudio.export.content.registry import SECTIONS, TABLES
from pcastudio.files.storage.saving import load_project, save_project
from pcastudio.files.storage.schema.analyses import AnalysisSettingsRecord
from tests.synthetic import assays, spectra, write_table


@pytest.fixture
def project():
    project = Project().add_training(assays(), "first").with_recipe(class_components={"A": 1, "B": 2})
    project = project.add_entry(replace(project.entry, name="second")).add_test(assays(6, seed=1))
    looks = {"A": ClassLook(colour="#111111"), "B": ClassLook(colour="#222222")}
    return project.with_style(looks=looks, acceptance_class="A", coomans_classes=("C", "A"))


def scene_of(project):
    entry = project.entry
    return evaluate(project, entry.model or entry.built(analyse(entry.data, entry.recipe))).scene(project)


def test_a_class_is_renamed_everywhere_and_keeps_its_settings(project):
    renamed = project.rename_class("A", " Arabica ")
    shown = [*(entry.data for entry in renamed.entries), scene_of(renamed).tests[0]]
    for before, after in zip(project.tables, shown, strict=True):
        assert after.classes == tuple("Arabica" if label == "A" else label for label in before.classes)
    assert renamed.entries[0].data is renamed.entries[1].data
    assert renamed.entry.recipe.class_components == {"Arabica": 1, "B": 2}
    assert renamed.style.looks["Arabica"].colour == "#111111" and "A" not in renamed.style.looks
    assert (renamed.style.acceptance_class, renamed.style.coomans_classes) == ("Arabica", ("C", "Arabica"))


def test_a_merged_class_takes_on_the_others_settings(project):
    merged = project.rename_class("A", "B")
    assert merged.entry.data.classes.count("B") == 20
    assert merged.entry.recipe.class_components == {"B": 2}
    assert merged.style.looks["B"].colour == "#222222"


@pytest.mark.parametrize(("new", "compared"), [("Arabica", ("Arabica", "B")), ("C", ("C", "B")), ("B", ())])
def test_the_classes_to_tell_apart_follow(project, new, compared):
    supervised = project.with_recipe(kind="plsda", compared=("A", "B"))
    assert supervised.rename_class("A", new).entry.recipe.compared == compared


def test_an_opened_model_refuses_to_rename_its_class():
    with pytest.raises(ps.Error, match="without its training data"):
        Project().add_model(ps.fit(assays()), "opened").rename_class("A", "Arabica")


def test_test_sets_added_together_get_names_and_identities_of_their_own(project):
    added = project.add_tests([replace(assays(4, seed=seed), name="day.csv") for seed in range(3)])
    assert [test.data.name for test in added.tests[1:]] == ["day.csv", "day.csv (2)", "day.csv (3)"]
    ids = np.concatenate([added.entry.data.ids, *(test.data.ids for test in added.tests)])
    assert len(set(ids)) == 30 + 6 + 12


def test_a_notice_points_at_the_same_sample_in_a_project(project):
    notices = (ALSO_IN_TRAINING(About(samples=(4,)), samples="S5"),)
    table = project.add_test(replace(assays(), notices=notices)).tests[-1].data
    assert table.notices == notices and table.notices[0].about.samples == (table.ids[4],)
    model = replace(ps.fit(assays()), notices=notices)
    opened = project.add_model(model, "opened").entry.model
    assert opened.notices[0].about.samples == (opened.rows.ids[4],) and opened.fingerprint == model.fingerprint


def test_the_scene_names_a_ticked_test_set_that_has_no_result():
    model = ps.fit(assays())
    project = Project().add_model(model, "opened").add_test(replace(assays(4, 7, seed=2), name="short.csv"))
    outcome = evaluate(project, project.entry.model)
    ((name, reason),) = outcome.scene(project).failed
    assert name == "short.csv" and "assay 8" in reason
    assert outcome.scene(project.with_test(0, visible=False)).failed == ()


def test_every_analysis_setting_is_saved_and_none_unfits_the_model(project, tmp_path):
    fitted = project.with_entry(model=ps.fit(project.entry.data))
    chosen = fitted.with_analysis_settings(linkage=Linkage.AVERAGE, sample_cut=Cut(count=4), pair=("A", "C"))
    assert chosen.entry.model is fitted.entry.model
    save_project(chosen, tmp_path / "work.pcaproject")
    assert load_project(tmp_path / "work.pcaproject").entry.analysis_settings == chosen.entry.analysis_settings
    assert set(AnalysisSettingsRecord.__struct_fields__) == {each.name for each in fields(AnalysisSettings)}
    assert chosen.rename_class("A", "Arabica").entry.analysis_settings.pair == ("Arabica", "C")


def test_a_file_added_after_exploring_together_is_named_as_having_no_result():
    project = Project().add_training(assays(), "first").add_test(replace(assays(6, seed=1), name="early.csv"))
    project = project.explore_together(evaluate(project, ps.fit(project.entry.data, 2)).scene(project))
    model = replace(ps.fit(project.entry.data, 2), pooled=True)
    project = project.with_entry(model=model).add_test(replace(assays(3, seed=2), name="late.csv"))
    outcome = evaluate(project, model)
    scene = outcome.scene(project)
    assert outcome.covers(project) and not scene.tests and [name for name, _ in scene.failed] == ["late.csv"]


RENAMINGS = [
    ([{"A": "X"}], "XBC"),
    ([{"A": "B"}], "BBC"),
    ([{"A": "B", "B": "A"}], "BAC"),
    ([{"A": "X", "B": "X"}, {"X": "A"}], "AAC"),
    ([{"A": "X"}, {"B": "A"}, {"X": "B"}], "BAC"),
]


@pytest.mark.parametrize(("steps", "names"), RENAMINGS)
def test_labels_mean_the_same_classes_whenever_and_however_a_test_set_comes(project, steps, names, tmp_path):
    for step in steps:
        project = project.rename_classes(step)
    save_project(project, tmp_path / "work.pcaproject")
    project = load_project(tmp_path / "work.pcaproject").add_test(replace(assays(6, seed=1), classes=tuple("abcABC")))
    scene = scene_of(project.split(project.entry.data.ids[:6]))
    assert [test.classes for test in scene.tests] == [tuple(2 * names)] * 3
    ps.save(scene.model, tmp_path / "model.pcamodel")
    assert ps.load(tmp_path / "model.pcamodel").project(assays(3)).classes == tuple(names)
    assert scene.model.fingerprint == ps.fit(scene.table).fingerprint


@pytest.mark.parametrize(("steps", "names"), RENAMINGS)
def test_renaming_leaves_the_labels_to_an_opened_model_and_to_a_table_read_again(project, steps, names):
    project = replace(project.add_model(ps.fit(assays()), "opened"), current=0)
    for step in steps:
        project = project.rename_classes(step)
    for other in (replace(project, current=2), project.with_training_read_again(assays())):
        assert scene_of(other).tests[0].classes == tuple("ABCABC")


def test_a_former_name_that_is_assigned_again_is_a_class_of_its_own(project):
    project = project.rename_class("A", "X")
    project = project.assign_class(project.entry.data.ids[:12:3], "A")
    assert scene_of(project.split(project.entry.data.ids[:1])).tests[1].classes == ("A",)


def test_the_reader_knows_a_column_of_classes_by_their_former_names(project, tmp_path):
    model = scene_of(project.rename_classes({"A": "X", "B": "Y", "C": "Z"})).model
    path = write_table(assays(9, seed=1), tmp_path / "test.csv")
    path.write_text(path.read_text().replace("Class", "Cask"))
    assert model.project(ps.read(path, fitted_on=model)).classes == tuple("XYZ" * 3)


def test_labels_that_count_as_strangers_are_named(project):
    scene = scene_of(project.add_test(replace(assays(4, seed=2), classes=("a", "Fake", None, "Fake"))))
    known, strange = scene.tests
    (notice,) = strange.notices
    assert not known.notices and notice.phrase is STRANGE_LABELS and "no class Fake," in notice
    assert notice.about.samples == tuple(strange.ids[[1, 3]])
    assert notice in SECTIONS["predictions"].results(scene)[0]


def explored(project):
    return project.explore_together(scene_of(project))


def test_exploring_together_takes_the_classes_that_were_not_compared(project):
    scene = scene_of(explored(project.with_recipe(kind="oplsda", compared=("A", "B"))))
    assert scene.training.classes == tuple("ABC" * 12) and not scene.model.rows.excluded


@pytest.mark.parametrize("average", [False, True])
def test_exploring_together_keeps_the_record_of_what_was_excluded(project, average):
    left_out = {"excluded_samples": frozenset({3}), "excluded_variables": frozenset({"assay 2"})}
    scene = scene_of(explored(project.with_recipe(average_replicates=average, **left_out)))
    assert len(scene.training) == 35 and len(scene.model.variables) == 7
    assert TABLES["exclusions"].make(scene).rows == (("Sample", "S4"), ("Variable", "assay 2"))
    assert {("Samples excluded", 1), ("Variables excluded", 1)} <= set(TABLES["summary"].make(scene).rows)
    methods = " ".join(SECTIONS["data"].methods(scene))
    assert "(S4)" in methods and "(assay 2)" in methods


def test_exploring_together_keeps_the_record_of_a_range():
    recipe = ps.fit(spectra(), 2, steps=["cut(1010, 1050)"]).recipe
    project = Project().add_training(spectra(), "first", recipe).add_test(spectra(3, seed=1))
    assert TABLES["exclusions"].make(scene_of(explored(project))).rows == (("Range", recipe.steps[0].title),)


def renamed_in_training(project, name):
    return project.with_training(rename_variable(project.entry.data, 0, name))


def renamed_in_test(project, name):
    return project.with_test_edited(0, rename_variable(project.tests[0].data, 0, name))


@pytest.mark.parametrize("steps", [(renamed_in_training, renamed_in_test), (renamed_in_test, renamed_in_training)])
def test_a_variable_renamed_alike_in_both_tables_stays_matched_for_every_model(project, steps):
    before = scene_of(project).tests[0]
    for step in steps:
        project = step(project, "ash")
    assert not scene_of(project).tests[0].notices
    for current in (0, 1):
        np.testing.assert_allclose(scene_of(replace(project, current=current)).tests[0].t2, before.t2)


def test_a_renamed_response_keeps_its_reference_values(project, tmp_path):
    test = project.tests[0].data
    project = renamed_in_training(renamed_in_training(project.with_recipe(kind="pls", response="assay 1"), "x"), "fat")
    scene = scene_of(renamed_in_test(project, "lipid").add_test(test))
    ps.save(scene.model, tmp_path / "model.pcamodel")
    for result in (*scene.tests, ps.load(tmp_path / "model.pcamodel").project(test)):
        np.testing.assert_array_equal(result.amounts.measured, test.values[:, 0])
        assert not result.notices
    assert project.with_training_read_again(assays()).entry.recipe.response == "assay 1"


def test_a_variable_that_took_the_former_name_of_the_response_is_not_its_reference(project):
    project = renamed_in_training(project.with_recipe(kind="pls", response="assay 1"), "fat")
    project = project.with_training(rename_variable(project.entry.data, 1, "assay 1"))
    test = project.entry.data.take_columns(np.arange(1, 8))
    assert scene_of(project).model.project(test).amounts.measured is None


def test_two_headers_of_a_test_table_can_be_put_right_by_renaming(project):
    test = project.tests[0].data
    mixed = project.with_test(0, data=replace(test, values=test.values[:, [1, 0, *range(2, 8)]]))
    for column, name in ((0, "x"), (1, "assay 1"), (0, "assay 2")):
        mixed = mixed.with_test_edited(0, rename_variable(mixed.tests[0].data, column, name))
    np.testing.assert_array_equal(scene_of(mixed).tests[0].data.values, test.values)
