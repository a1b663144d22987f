from dataclasses import replace

import numpy as np

import pcastudio as ps
from pcastudio.export.content.registry import TABLES
from pcastudio.export.methods import methods_text
from pcastudio.plots.catalogue import class_colours
from tests.driving import accept, dialog, drop, run, settle
from tests.synthetic import assays, write_table


def rename(window, *names):
    run(window, "rename_class")
    for row, name in enumerate(names):
        dialog(window).table.item(row, 1).setText(name)
    accept(window)


def test_a_renamed_class_is_renamed_everywhere_and_keeps_its_colour(loaded, tmp_path):
    session = loaded.session
    colours, verdicts = class_colours(session.scene), session.scene.tests[0].verdicts
    rename(loaded, "甘肃")
    assert class_colours(session.scene) == {"甘肃": colours["A"], "B": colours["B"], "C": colours["C"]}
    assert "A" in verdicts and session.scene.tests[0].verdicts == [{"A": "甘肃"}.get(each, each) for each in verdicts]
    assert loaded.prediction_panel.table.model().index(verdicts.index("A"), 1).data().startswith("甘肃")
    assert "甘肃" in methods_text(session.scene)
    loaded.saving.save_model_to(tmp_path / "model.pcamodel")
    settle(loaded)
    assert "甘肃" in ps.load(tmp_path / "model.pcamodel").training.classes


def test_classes_can_be_swapped_or_merged_in_one_step_of_undo(loaded):
    session = loaded.session
    rename(loaded, "B", "A")
    assert session.scene.training.classes[:3] == session.scene.tests[0].classes[:3] == ("B", "A", "C")
    run(loaded, "undo")
    colours = class_colours(session.scene)
    rename(loaded, "C")
    assert session.scene.training.classes[:3] == ("C", "B", "C")
    assert class_colours(session.scene) == {"B": colours["B"], "C": colours["C"]}


def in_triplicate(data, letter, path):
    rows = data.take(np.repeat(np.arange(len(data)), 3))
    noise = 0.02 * np.random.default_rng(0).normal(size=rows.values.shape)
    names = tuple(f"{letter}{row // 3 + 1:02}-{row % 3 + 1}" for row in range(len(rows)))
    return write_table(replace(rows, values=rows.values + noise, samples=names), path)


def averaging(window, tmp_path):
    drop(window, in_triplicate(assays(18), "S", tmp_path / "train.csv"))
    drop(window, in_triplicate(assays(3, seed=1), "T", tmp_path / "test.csv"))
    window.session.edit("Average", lambda project: project.with_recipe(average_replicates=True))
    settle(window)
    return window.session


def type_in(window, tab, row, column, text):
    window.data_table.tabs.setCurrentIndex(tab)
    model = window.data_table.table.model()
    model.setData(model.index(row, column), text)
    settle(window)


def test_a_class_goes_to_all_the_replicates_of_an_averaged_sample(window, tmp_path):
    session = averaging(window, tmp_path)
    session.select(np.array([session.scene.training.ids[0], session.scene.tests[0].ids[0]]))
    run(window, "assign_class")
    dialog(window).setTextValue("C")
    accept(window)
    assert len(session.scene.training) == 18 and not session.scene.failed
    assert session.project.entry.data.classes[:4] == session.project.tests[0].data.classes[:4] == ("C", "C", "C", "B")
    for tab in (0, 1):
        type_in(window, tab, 4, 1, "A")
    assert session.scene.training.classes[:3] == session.scene.tests[0].classes == ("C", "A", "C")
    assert len(session.scene.training) == 18


def test_a_test_file_added_after_renaming_is_shown_and_edited_in_the_new_names(trained, tmp_path):
    rename(trained, "B", "A")
    drop(trained, write_table(assays(3, seed=1), tmp_path / "test.csv"))
    assert trained.session.scene.tests[0].classes == ("B", "A", "C")
    type_in(trained, 1, 2, 1, "A")
    assert trained.session.scene.tests[0].classes == ("B", "A", "A")
    assert [trained.data_table.table.model().index(row, 1).data() for row in range(3)] == ["B", "A", "A"]


def test_a_test_table_that_changed_is_no_longer_said_to_be_inside_the_pooled_model(loaded, tmp_path):
    run(loaded, "explore")
    loaded.saving.save_project_to(tmp_path / "work.pcaproject")
    settle(loaded)
    drop(loaded, tmp_path / "work.pcaproject")
    assert "inside this model" in loaded.prediction_panel.message.text()
    type_in(loaded, 1, 0, 2, "31")
    assert "test.csv has changed" in loaded.prediction_panel.message.text() and loaded.session.scene.failed
    run(loaded, "undo")
    assert "inside this model" in loaded.prediction_panel.message.text()


def test_edited_test_cells_are_on_record_though_they_are_averaged_or_not_in_the_model(window, tmp_path):
    session = averaging(window, tmp_path)
    window.selecting.exclude_variables(frozenset({"assay 2"}))
    type_in(window, 1, 1, 2, "31")
    type_in(window, 1, 5, 3, "32")
    rows = TABLES["edits"].make(session.scene).rows
    assert [(*row[1:3], row[4]) for row in rows] == [("T01-2", "assay 1", "31"), ("T02-3", "assay 2", "32")]
    assert "2 values were changed by hand" in methods_text(session.scene)
    run(window, "explore")
    assert "pooled, 2 values were changed by hand" in methods_text(session.scene)
