"""The analyses in the real window."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt

import pcastudio as ps
from pcastudio.core.analyses.settings import Cut, Linkage, Variant
from pcastudio.core.workspace.project import Project
from pcastudio.gui.results import table_address
from pcastudio.plots.marks import Points, Rule
from tests.analysed import herbs
from tests.driving import accept, dialog, run, settle
from tests.synthetic import assays

TRAIN = herbs(replicates=2)


@pytest.fixture
def opened(window):
    window.session.start(Project().add_training(TRAIN, "Herbs"))
    settle(window)
    return window


def shown(window, address):
    window.bench.show_result(address)
    settle(window)
    return window.model_panel.panes[1]


def settings(window):
    return window.session.project.entry.analysis_settings


def test_the_first_screen_computes_no_analysis(opened):
    assert "treated" not in vars(opened.session.scene.study)


def test_dragging_the_cut_recolours_the_scores_without_a_refit(opened, qtbot):
    model, pane = opened.session.scene.model, shown(opened, "dendrogram")
    pane.options.control("colour_by_cluster").click()
    settle(opened)
    pane.canvas.finish()
    canvas = pane.canvas
    rule = next(mark for mark in canvas.drawing.marks if isinstance(mark, Rule))
    start, end = (canvas.position_of(at, 0.5) for at in (rule.at, ps.cluster(TRAIN).heights[-2:].mean()))
    qtbot.mousePress(canvas, Qt.MouseButton.LeftButton, pos=start)
    qtbot.mouseMove(canvas, end)
    qtbot.mouseRelease(canvas, Qt.MouseButton.LeftButton, pos=end)
    settle(opened)
    scores = opened.model_panel.panes[0].canvas.drawing
    assert {mark.legend for mark in scores.marks if isinstance(mark, Points)} == {"Cluster 1", "Cluster 2"}
    assert opened.session.scene.model is model

    pane.options.control("linkage").pick(Linkage.AVERAGE)
    assert settings(opened).sample_cut.height is None


@pytest.mark.parametrize("averaged", [False, True])
def test_clusters_become_the_classes_in_one_step(opened, averaged):
    opened.session.edit("Average", lambda project: project.with_recipe(average_replicates=averaged))
    settle(opened)
    run(opened, "clusters_as_classes")
    data = opened.session.project.entry.data
    assert list(data.classes) == [f"Cluster {number}" for number in ps.cluster(TRAIN).cut(3)]
    assert data.labels["Former class"] == TRAIN.classes
    assert opened.session.scene.analyses.classes_are_clusters
    run(opened, "undo")
    assert opened.session.project.entry.data.classes == TRAIN.classes


def test_the_composite_dialog_shows_and_sets_the_signs(opened):
    shown(opened, table_address("composite-scores"))
    run(opened, "composite")
    asked = dialog(opened)
    asked.variants.pick(Variant.FACTOR)
    asked.variables.items["v3"].setCheckState(Qt.CheckState.Checked)
    before = asked.rows[1].text(1)
    asked.rows[1].setCheckState(0, Qt.CheckState.Checked)
    assert {before[0], asked.rows[1].text(1)[0]} == {"+", "−"}
    assert before[1:] in asked.formula.text()
    accept(opened)
    expected = ps.factor_analysis(TRAIN).composite("factor", less_is_better="v3", turned=2)
    assert opened.session.scene.analyses.composite.scores == pytest.approx(expected)


def test_one_click_gives_plots_and_tables_the_signs_of_spss(opened):
    run(opened, "flip_x")
    run(opened, "spss_signs")
    scene = opened.session.scene
    assert scene.analyses.factors.component_matrix == pytest.approx(ps.factor_analysis(TRAIN).component_matrix)
    assert scene.model.loadings[:, 0].sum() > 0


def test_selected_variables_are_offered_for_box_plots(opened):
    opened.session.select_variables(np.array([1, 4]))
    run(opened, "boxed")
    accept(opened)
    assert [plot.y.title for plot in opened.model_panel.panes[1].canvas.drawing.plots] == ["v2", "v5"]


def test_picking_the_control_as_the_class_swaps_them(opened):
    pane = shown(opened, "volcano")
    pane.options.control("compared").pick("North")
    settle(opened)
    assert "North / South" in pane.canvas.drawing.x.title


def test_permanova_is_printed_on_the_score_plot(opened):
    run(opened, "permanova_on_scores")
    assert f"R² = {ps.compare_classes(TRAIN).permanova.r2:.3f}" in opened.model_panel.panes[0].canvas.drawing.note


@pytest.mark.parametrize(("kind", "classes"), [("plsda", 3), ("oplsda", 2)])
def test_clusters_become_the_classes_of_a_discriminant_model(opened, kind, classes):
    opened.session.edit("Kind", lambda project: project.with_recipe(kind=kind, compared=TRAIN.classes[:1]))
    settle(opened)
    opened.session.edit("Cut", lambda project: project.with_analysis_settings(sample_cut=Cut(count=3)))
    run(opened, "clusters_as_classes")
    assert opened.session.scene.model.picker.classes == ("Cluster 1", "Cluster 2", "Cluster 3")[:classes]


def test_opls_da_begins_with_two_classes_that_can_be_compared(window):
    classes = ("Lone",) + ("QC",) * 4 + ("Excluded",) * 4 + ("Plasma",) * 8 + ("Serum",) * 8
    data = replace(assays(len(classes)), classes=classes)
    project = Project().add_training(data, "Peaks")
    window.session.start(project.with_recipe(excluded_samples=frozenset(project.entry.data.ids[5:9].tolist())))
    settle(window)
    window.model_bar.control("kind").pick("oplsda")
    settle(window)
    assert window.session.scene.model.picker.classes == ("Plasma", "Serum")
    assert window.data_table.reading.label.text().startswith("9 samples not compared;")
    assert "Excluded" not in window.model_bar.control("first_class").options
