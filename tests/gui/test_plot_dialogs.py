"""The plot editor and the choice of panels, driven as a user would."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QColorDialog, QComboBox, QDialog, QDialogButtonBox, QLineEdit

from pcastudio.core.style import ClassLook, PlotEdits, Style
from pcastudio.gui.dialogs.compose_figure import ComposeFigureDialog
from pcastudio.gui.dialogs.plot_style import PlotStyleDialog
from pcastudio.plots.catalogue import KINDS, draw, edit_key
from tests import scenes
from tests.scenes import styled


@pytest.fixture
def editor(qtbot):
    def opened(scene, kind="scores"):
        dialog = PlotStyleDialog(scene, kind, draw(kind, scene, scenes.selecting(1)))
        qtbot.addWidget(dialog)
        dialog.show()
        return dialog

    return opened


def _ok(dialog):
    dialog.findChild(QDialogButtonBox).button(QDialogButtonBox.StandardButton.Ok).click()
    return dialog.result() == QDialog.DialogCode.Accepted


def _type(qtbot, field, text):
    field.selectAll()
    qtbot.keyClicks(field, text)


def test_accepting_any_plot_untouched_changes_nothing(editor):
    wine = scenes.wine()
    scene = replace(wine, model=replace(wine.model, pooled=True))
    for key in (key for key, kind in KINDS.items() if kind.available(scene)):
        dialog = editor(scene, key)
        assert all(control.accessibleName() for kind in (QLineEdit, QComboBox) for control in dialog.findChildren(kind))
        assert _ok(dialog) and replace(dialog.chosen_style, coomans_classes=("", "")) == Style()


def test_edits_reach_the_plot(editor, qtbot):
    scene = scenes.wine()
    dialog = editor(scene)
    _type(qtbot, dialog.titles["title"], "$a_1$ <b>")
    _type(qtbot, dialog.ranges["x_limits"].low, "4")
    _type(qtbot, dialog.ranges["x_limits"].high, "-2,5")
    dialog.regions.pick("hull")
    dialog.equal_scale.click()
    barolo = dialog.looks.rows["Barolo"]
    _type(qtbot, barolo.name, "Nebbiolo")
    barolo.marker.pick("star")
    barolo.colour_button.click()
    chooser = dialog.findChild(QColorDialog)
    chooser.setCurrentColor(QColor("#123456"))
    chooser.accept()
    assert _ok(dialog) and dialog.chosen_style.looks == {"Barolo": ClassLook("#123456", "star", "Nebbiolo")}
    plot = draw("scores", replace(scene, style=dialog.chosen_style))
    assert (plot.title, plot.x.limits, plot.y.limits, plot.equal_scale) == ("$a_1$ <b>", (-2.5, 4), None, True)
    assert plot.x.title.startswith("PC1") and "convex hull" in plot.caption


@pytest.mark.parametrize(("low", "high"), [("abc", "1"), ("nan", ""), ("2", "2"), ("1,500", "9")])
def test_a_bad_range_keeps_the_dialog_open_and_says_why(editor, qtbot, low, high):
    dialog = editor(scenes.wine())
    _type(qtbot, dialog.ranges["y_limits"].low, low)
    _type(qtbot, dialog.ranges["y_limits"].high, high)
    assert not _ok(dialog) and dialog.problem.isVisible() and "Y range" in dialog.problem.text()


def test_two_classes_cannot_share_a_name(editor, qtbot):
    dialog = editor(scenes.wine())
    _type(qtbot, dialog.looks.rows["Barolo"].name, "Barbera")
    assert not _ok(dialog) and "Barbera" in dialog.problem.text()


def test_earlier_edits_stay_until_they_are_reset(editor):
    key, scene = edit_key("scores", scenes.wine()), scenes.wine()
    edits = PlotEdits("Mine", x_limits=(-1.5, 2.0), labels={"sample 1": (0.0, 0.0)})
    elsewhere = {"edits": {"other": PlotEdits("Kept")}, "looks": {"Arabica": ClassLook(name="Kept")}}
    looks = elsewhere["looks"] | {"Barolo": ClassLook(marker="plus")}
    scene = styled(scene, edits=elsewhere["edits"] | {key: edits}, looks=looks, hotelling=False)
    dialog = editor(scene)
    assert _ok(dialog) and dialog.chosen_style == scene.style
    dialog = editor(scene)
    dialog.reset_labels.click()
    assert _ok(dialog) and dialog.chosen_style.edits[key] == replace(edits, labels={})
    dialog = editor(scene)
    dialog.restore.click()
    assert _ok(dialog) and dialog.chosen_style == Style(**elsewhere)


def test_the_classes_of_the_class_plots_are_chosen_here(editor):
    dialog = editor(scenes.wine(), "coomans")
    dialog.class_choices[0].pick("Barolo")
    assert not _ok(dialog)
    dialog.class_choices[1].pick("Grignolino")
    assert _ok(dialog) and dialog.chosen_style.coomans_classes == ("Barolo", "Grignolino")
    dialog = editor(scenes.wine(), "acceptance")
    dialog.class_choices[0].pick("Barolo")
    assert _ok(dialog) and dialog.chosen_style.acceptance_class == "Barolo"


def test_many_classes_fit_a_small_screen(editor):
    dialog = editor(scenes.scene_of(scenes.simulated_classes(20, 1), components=2))
    assert len(dialog.looks.rows) == 20 and dialog.height() < 700


def test_panels_are_chosen_and_ordered_by_keyboard(qtbot):
    dialog = ComposeFigureDialog(scenes.wine())
    qtbot.addWidget(dialog)
    dialog.show()
    assert (dialog.kinds, dialog.columns) == (["scores", "loadings"], 2)
    for key in (Qt.Key.Key_Space, Qt.Key.Key_Down, Qt.Key.Key_Space):
        qtbot.keyClick(dialog.plots, key)
    assert not _ok(dialog)
    for key in (Qt.Key.Key_Space, Qt.Key.Key_Down, Qt.Key.Key_Space):
        qtbot.keyClick(dialog.plots, key)
    dialog.up.click()
    qtbot.keyClick(dialog.column_count, Qt.Key.Key_Down)
    assert _ok(dialog) and (dialog.kinds, dialog.columns) == (["score-matrix", "loadings"], 1)
