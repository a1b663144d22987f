from dataclasses import replace

import numpy as np
import pytest

from pcastudio.core.messages import Severity
from pcastudio.gui.notes import notes_of
from tests.driving import dialog, run, settle
from tests.synthetic import assays, write_table


@pytest.fixture
def mistyped(trained, tmp_path):
    """As a second model, so that identities are not row numbers."""
    data = assays(45)
    values = data.values.copy()
    values[7, 5] *= 10
    trained.opening.open_training(write_table(replace(data, values=values), tmp_path / "mistyped.csv"))
    settle(trained)
    return trained


def test_a_clean_table_has_no_bar(trained):
    assert not trained.notes_bar.isVisible()


def test_a_typing_error_comes_first_and_show_goes_to_its_cell(mistyped):
    bar, table = mistyped.notes_bar, mistyped.data_table.table
    assert bar.isVisible() and bar.notes[0].severity is Severity.WARNING
    assert "S8" in bar.row.label.text() and "assay 6" in bar.row.label.text()
    bar.row.buttons["Show"].click()
    cursor = table.currentIndex()
    assert (cursor.siblingAtColumn(0).data(), table.sheet.titles[cursor.column()]) == ("S8", "assay 6")
    assert mistyped.session.focus.selected.tolist() == [mistyped.session.project.entry.data.ids[7]]


def test_exclude_takes_that_sample_out_and_the_note_goes(mistyped):
    mistyped.notes_bar.row.buttons["Exclude"].click()
    settle(mistyped)
    assert mistyped.session.scene.excluded.samples == ("S8",)
    assert not [note for note in notes_of(mistyped.session) if "typing error" in note.text]


def test_a_dismissed_note_stays_away_but_is_still_listed(mistyped):
    bar = mistyped.notes_bar
    first = bar.notes[0]
    bar.dismiss_button.click()
    mistyped.model_panel.panes[0].options.control("labels").pick("all")
    settle(mistyped)
    assert first not in bar.notes
    run(mistyped, "notes")
    assert dialog(mistyped).rows[0].label.text() == first.text


def test_that_a_model_fails_validation_comes_even_before_a_typing_error(mistyped):
    def with_classes_by_chance(project):
        data = project.entry.data
        labels = tuple("AB"[row % 4 // 2] for row in np.random.default_rng(0).permutation(len(data)))
        return project.with_training(replace(data, classes=labels)).with_recipe(kind="plsda")

    mistyped.session.edit("Classes", with_classes_by_chance)
    settle(mistyped)
    first, *others = (note.text for note in mistyped.notes_bar.notes)
    assert "fails validation" in first and any("typing error" in text for text in others)
