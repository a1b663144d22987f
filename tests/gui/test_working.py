"""Selecting, editing and refitting in the real window."""

import threading
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

import pcastudio as ps
from pcastudio.core import progress
from pcastudio.core.pca import survey
from pcastudio.export.methods import methods_text
from pcastudio.export.results import results_table
from tests.driving import accept, answer, dialog, drop, run, settle
from tests.synthetic import assays, spectra, write_table


def cell(table, row, column):
    return table.model().index(row, column)


def test_a_row_picked_in_a_sorted_table_is_the_one_excluded(loaded, qtbot):
    table, session = loaded.data_table.table, loaded.session
    data = session.project.entry.data
    table.sortByColumn(2, Qt.SortOrder.DescendingOrder)
    qtbot.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=table.visualRect(cell(table, 0, 0)).center())
    largest, before = int(data.values[:, 0].argmax()), session.scene
    run(loaded, "exclude")
    assert session.scene.excluded.samples == (data.samples[largest],)
    assert cell(table, 0, 0).data(Qt.ItemDataRole.ForegroundRole) is not None
    fresh = ps.fit(data, exclude_samples=[data.samples[largest]])
    assert fresh.fingerprint in loaded.status.model_id.text()
    shown = float(cell(loaded.prediction_panel.table, 0, 2).data())
    assert shown == pytest.approx(fresh.project(session.project.tests[0].data).t2[0], rel=0.01)
    run(loaded, "undo")
    assert session.scene.model is before.model
    run(loaded, "redo")
    run(loaded, "include")
    assert session.scene.model.fingerprint == before.model.fingerprint


def test_names_sort_as_people_count_and_copy_gives_a_table(loaded):
    table = loaded.data_table.table
    table.sortByColumn(0, Qt.SortOrder.AscendingOrder)
    assert [cell(table, row, 0).data() for row in (1, 9)] == ["S2", "S10"]
    table.model().setData(cell(table, 0, 1), "=1+1")
    settle(loaded)
    table.selectAll()
    table.copy()
    settle(loaded)
    lines = [line.split("\t") for line in QApplication.clipboard().text().splitlines()]
    assert (len(lines), lines[0][2], lines[1][1][0]) == (31, "assay 1", "'")
    assert float(lines[1][2]) == loaded.session.project.entry.data.values[0, 0]


def test_editing_a_cell_refits_and_a_bad_entry_changes_nothing(loaded):
    table, session = loaded.data_table.table, loaded.session
    table.model().setData(cell(table, 2, 3), "")
    settle(loaded)
    assert session.scene.model.latent.by_nipals
    assert cell(table, 2, 3).data() == "missing"
    before = session.project
    table.model().setData(cell(table, 2, 3), "<b>ten")
    assert "'<b>ten' is not a number" in answer(loaded, "OK")
    assert session.project is before


def test_a_setting_that_cannot_be_fitted_is_taken_back(loaded):
    session = loaded.session
    before = session.scene.model
    session.select(session.project.entry.data.ids[1:])
    run(loaded, "exclude")
    assert "at least 2 samples" in answer(loaded, "OK")
    assert session.scene.model is before and session.up_to_date


def test_scaling_variables_flips_and_settings_reach_the_model(loaded):
    session = loaded.session
    loaded.model_bar.control("scaling").pick("pareto")
    session.select_variables(np.array([1]))
    run(loaded, "exclude")
    run(loaded, "settings")
    dialog(loaded).limits.pick("ddmoments")
    dialog(loaded).alpha.setValue(0.01)
    accept(loaded)
    run(loaded, "flip_x")
    same = ps.fit(session.project.entry.data, None, "pareto", (), "ddmoments", 0.01, exclude_variables="assay 2")
    assert session.scene.model.limits == same.limits
    np.testing.assert_allclose(session.scene.training.scores[:, 0], -same.training.scores[:, 0])


def test_a_provisional_model_is_drawn_but_never_saved_and_cancel_leaves_the_work(loaded, qtbot, tmp_path, monkeypatch):
    release, validate, session = threading.Event(), survey.cross_validate, loaded.session

    def slow(*arguments, **keywords):
        while not release.wait(0.005):
            progress.report()
        return validate(*arguments, **keywords)

    def start():
        session.edit("Open", lambda project: project.add_training(spectra(60), "spectra"))
        qtbot.waitUntil(lambda: session.scene.model.provisional)
        loaded.saving.save_model_to(tmp_path / "model.pcamodel")

    monkeypatch.setattr(survey, "cross_validate", slow)
    before = session.scene.model
    start()
    qtbot.waitUntil(lambda: "Provisional" in loaded.model_panel.panes[0].canvas.drawing.title)
    assert loaded.prediction_panel.table.model().rowCount() == 0
    run(loaded, "deselect")
    assert session.scene is None and len(session.project.entries) == 2
    answer(loaded, "OK")
    run(loaded, "undo")
    assert session.scene.model is before
    assert not (tmp_path / "model.pcamodel").exists()
    start()
    release.set()
    settle(loaded)
    assert ps.load(tmp_path / "model.pcamodel").scree.q2 is not None


def test_a_renamed_column_stops_the_projection_until_it_is_mapped(loaded, tmp_path):
    test = assays(6, seed=1)
    drop(loaded, write_table(replace(test, variables=("assay one", *test.variables[1:])), tmp_path / "renamed.csv"))
    assert len(loaded.session.scene.tests) == 1
    assert "assay 1" in loaded.prediction_panel.message.text()
    assert dialog(loaded).choices["assay 1"].currentText() == "assay one"
    accept(loaded)
    clean, mapped = loaded.session.scene.tests
    np.testing.assert_allclose(mapped.scores, clean.scores)


def test_pasted_rows_with_no_header_are_matched_by_position_on_request(loaded):
    values = loaded.session.project.tests[0].data.values
    QApplication.clipboard().setText("\n".join("\t".join(map(str, row)) for row in values))
    run(loaded, "paste")
    dialog(loaded).by_position.click()
    settle(loaded)
    np.testing.assert_allclose(loaded.session.scene.tests[1].scores, loaded.session.scene.tests[0].scores)


def test_a_doubtful_file_opens_the_preview_and_its_choice_carries_over(window, tmp_path):
    def write(name, data):
        lines = write_table(data, tmp_path / name).read_text().splitlines()
        lines[2] = lines[2].rpartition(",")[0] + ",<20"
        (tmp_path / name).write_text("\n".join(lines))
        return tmp_path / name

    drop(window, write("train.csv", assays()))
    preview = dialog(window)
    next(b for b in preview.findChildren(type(window.welcome.open_button)) if "half" in b.text().lower()).click()
    settle(window)
    if dialog(window):
        accept(window)
    drop(window, write("test.csv", assays(4, seed=1)))
    assert dialog(window) is None
    assert window.session.scene.tests[0].data.values[1, -1] == 10


def test_the_preprocessing_editor_previews_and_applies(window, tmp_path):
    drop(window, write_table(spectra(), tmp_path / "spectra.csv"))
    run(window, "preprocessing")
    editor = dialog(window)
    editor.add_step("savgol")
    editor.fields["window"].setValue(301)
    settle(window)
    assert "needs 301" in editor.problem.text()
    editor.fields["window"].setValue(7)
    editor.before.range_dragged.emit(1050.0, 1100.0)
    settle(window)
    assert not editor.problem.text() and editor.after.drawing
    accept(window)
    model = window.session.scene.model
    assert [str(step) for step in model.recipe.steps] == [
        "cut(low=1050, high=1100)",
        "savgol(window=7, order=2, derivative=0)",
    ]
    assert len(model.variables) == 94


def test_splitting_assigning_and_keeping_models(loaded):
    session = loaded.session
    run(loaded, "keep")
    accept(loaded)
    run(loaded, "split")
    accept(loaded)
    assert [len(entry.data) for entry in session.project.entries] == [30, 21]
    assert [len(test) for test in session.scene.tests] == [6, 9]
    assert "About 30% of the samples were drawn at random as the test set (seed 1). Each class was" in methods_text(
        session.scene
    )
    session.select(session.scene.training.ids[:4])
    run(loaded, "assign_class")
    dialog(loaded).setTextValue("New")
    accept(loaded)
    assert session.scene.training.classes.count("New") == 4
    run(loaded, "compare_models")
    compared = dialog(loaded).page.view.sheet.columns[1:]
    assert all(
        entry.model.fingerprint in column.cells for entry, column in zip(session.project.entries, compared, strict=True)
    )


def test_exploring_together_makes_a_separate_labelled_model(loaded):
    session, before = loaded.session, loaded.session.scene.model
    run(loaded, "explore")
    assert (len(session.scene.training), session.scene.tests) == (36, ())
    assert "not a prediction" in loaded.model_panel.panes[0].canvas.drawing.title
    loaded.model_bar.control("model").pick(0)
    settle(loaded)
    assert session.scene.model is before


def test_a_stranger_inside_an_ellipse_is_explained(loaded):
    session = loaded.session
    model, data = session.scene.model, session.project.entry.data
    plane = model.latent.loadings[:, :2]
    away = np.eye(8)[0] - plane @ plane[0]
    stranger = data.values[::3].mean(axis=0) + 8 * away / model.pipeline.scaling.weights
    session.edit("Add", lambda project: project.add_test(replace(data.take(np.array([0])), values=stranger[None, :])))
    settle(loaded)
    loaded.model_panel.panes[0].canvas.activated.emit(int(session.scene.tests[1].ids[0]))
    settle(loaded)
    assert "inside the ellipse of A on PC1–PC2" in loaded.prediction_panel.reason.text()
    assert loaded.model_panel.panes[1].result.address == "contributions-class"
    reasons = model.project(stranger).to_frame()["Reason"].tolist()
    assert [row[-1] for row in results_table(session.scene).rows[-1:]] == reasons
    assert loaded.prediction_panel.reason.text().endswith(reasons[0])
    assert "ellipse" not in model.project(stranger + 50 * plane[:, 0] / model.pipeline.scaling.weights).reason(0)


def test_outliers_are_found_and_excluded_in_one_click(window, tmp_path):
    data = assays(45)
    values = data.values.copy()
    values[[3, 7], 2] += 40
    drop(window, write_table(replace(data, values=values), tmp_path / "train.csv"))
    run(window, "outliers")
    assert "S4 and S8" in answer(window, "Exclude and refit")
    assert window.session.scene.excluded.samples == ("S4", "S8")


def test_editing_a_sorted_table_keeps_the_same_sample_under_the_cursor(loaded, qtbot, tmp_path):
    table = loaded.data_table.table
    table.sortByColumn(2, Qt.SortOrder.AscendingOrder)
    name = cell(table, 0, 0).data()
    table.setCurrentIndex(cell(table, 0, 2))
    table.edit(cell(table, 0, 2))
    table.indexWidget(cell(table, 0, 2)).setText("45")
    run(loaded, "exclude")  # while the value is still being typed
    assert (cell(table, 0, 0).data(), cell(table, 0, 2).data()) == (name, "45")
    assert loaded.session.scene.excluded.samples == (name,)


def test_reading_again_uses_the_tables_own_file_and_asks_before_dropping_work(window, tmp_path):
    for folder, rows in (("a", 30), ("b", 6)):
        (tmp_path / folder).mkdir()
        drop(window, write_table(assays(rows, seed=rows), tmp_path / folder / "data.csv"))
    run(window, "split")
    accept(window)
    run(window, "reimport")
    answer(window, "Read it again")
    accept(window)
    assert len(window.session.project.entry.data) == 30
    assert "Also in the training set" in window.session.scene.tests[1].notices[-1]
    assert not window.session.scene.tests[0].notices


def test_a_waiting_save_never_writes_another_model(loaded, tmp_path):
    session = loaded.session
    session.edit("Open", lambda project: project.add_training(spectra(60), "spectra"))
    loaded.saving.save_model_to(tmp_path / "spectra.pcamodel")
    loaded.model_bar.control("model").pick(0)
    assert "give that again" in answer(loaded, "OK")
    assert not loaded.saving.writing and not (tmp_path / "spectra.pcamodel").exists()


def test_two_tables_dropped_together_ask_which_trains(window, tmp_path):
    drop(window, write_table(assays(4, seed=1), tmp_path / "new.csv"), write_table(assays(), tmp_path / "old.csv"))
    answer(window, "old.csv")
    assert [len(part) for part in window.session.scene.projections] == [30, 4]


def test_test_files_follow_a_renamed_variable_and_can_be_removed_while_shown(loaded):
    before = loaded.session.scene.tests[0]
    loaded.data_table.rename_variable(0)
    dialog(loaded).setTextValue("pH")
    accept(loaded)
    assert np.array_equal(loaded.session.scene.tests[0].scores, before.scores)
    loaded.session.select(before.ids[:1])
    run(loaded, "remove_test")
    assert loaded.data_table.data is loaded.session.project.entry.data


def test_a_dialog_never_changes_a_model_that_arrived_while_it_was_open(loaded):
    run(loaded, "settings")
    dialog(loaded).alpha.setValue(0.2)
    loaded.session.edit("Open", lambda project: project.add_training(spectra(), "spectra"))
    accept(loaded)
    assert "nothing was done" in answer(loaded, "OK")
    assert [entry.recipe.alpha for entry in loaded.session.project.entries] == [0.05, 0.05]
