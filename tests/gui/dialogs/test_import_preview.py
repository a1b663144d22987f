import json
from unittest.mock import patch

import numpy as np
import pytest
from PySide6.QtCore import QItemSelection, QItemSelectionModel, Qt
from PySide6.QtWidgets import QComboBox, QDialog, QLineEdit, QPushButton

from pcastudio.core.data.quantities import Quantity
from pcastudio.files.reading import Pasted, Reader, read
from pcastudio.gui.dialogs.detection_limits import DetectionLimitsDialog
from pcastudio.gui.dialogs.import_preview import ImportPreview
from pcastudio.gui.dialogs.import_sheet import COLOURS, Part
from pcastudio.gui.state.worker import Worker
from tests.driving import accept, dialog, drop
from tests.files.tables.formats.test_workbooks import saved
from tests.files.tables.layout.test_kinds import AREAS, PLACE, PLAIN, pasted, peak_table
from tests.files.test_test_files import by_class, workbook
from tests.synthetic import assays, write_long_table

TABLE = Pasted("Sample,Site,Pb,K,Zn\na,x,<0.5,1.5,7\nb,x,2,3.5,8\nc,y,4,5.5,6\nd,y,3,2.5,9\n")


class Session:
    def __init__(self, qtbot, worker, source, options):
        self.qtbot, self.worker = qtbot, worker
        self.dialog = ImportPreview(source, options, worker, None)
        qtbot.addWidget(self.dialog)
        self.dialog.open()
        self.wait()

    def wait(self):
        self.qtbot.waitUntil(lambda: self.worker.idle)
        return self.dialog.dataset

    def answer(self, start):
        next(b for b in self.dialog.remarks.widget().findChildren(QPushButton) if b.text().startswith(start)).click()
        return self.wait()

    def assign(self, role, first, last):
        model = self.dialog.sheet.model()
        selection = QItemSelection(model.index(*first), model.index(*last))
        self.dialog.sheet.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        self.dialog.role_buttons[role].click()
        return self.wait()

    def pick(self, name, value):
        combo = self.dialog.form.fields[name]
        combo.setCurrentIndex(combo.findData(value))
        combo.activated.emit(combo.currentIndex())
        return self.wait()


@pytest.fixture
def preview(qtbot):
    worker = Worker()
    yield lambda source, **options: Session(qtbot, worker, source, options)
    worker.close()


def test_one_click_settles_the_doubt_and_the_options_repeat_the_reading(preview):
    session = preview(TABLE)
    model = session.dialog.sheet.model()
    colours = [model.index(1, column).data(Qt.ItemDataRole.BackgroundRole) for column in range(4)]
    assert colours == [COLOURS[role] for role in (Part.NAME, Part.CLASS, Part.VARIABLE, Part.VARIABLE)]
    assert session.answer("Half").values[0, 0] == 0.25
    session.dialog.import_button.click()
    assert session.dialog.result() == QDialog.DialogCode.Accepted
    again = read(TABLE, **json.loads(json.dumps(session.dialog.options)))
    np.testing.assert_array_equal(again.values, session.dialog.dataset.values)


def test_roles_of_many_columns_and_rows_can_be_changed_and_changed_back(preview):
    session = preview(TABLE, information="K")
    assert list(session.assign("information", (1, 2), (1, 3)).numbers) == ["Pb", "K"]
    assert session.assign("variables", (1, 3), (1, 3)).variables == ("K", "Zn")
    assert session.assign("ignore", (1, 1), (1, 1)).classes is None
    assert session.assign("classes", (1, 4), (1, 4)).classes == ("7", "8", "6", "9")
    assert session.assign("skip", (2, 0), (3, 0)).samples == ("a", "d")
    session.dialog.reset_button.click()
    assert session.wait().values.shape == (4, 3)


def test_roles_follow_the_orientation(preview):
    session = preview(Pasted("n,a,b,c\nPb,1,2,3\nCd,4,5,6\nZn,7,9,8\n"), orientation="rows", ignore="B")
    assert session.pick("orientation", "columns").samples == ("a", "b", "c")
    assert session.assign("ignore", (2, 1), (2, 1)).variables == ("Pb", "Zn")


def test_a_bad_range_blocks_the_import_until_it_is_put_right(preview, qtbot):
    session = preview(TABLE)
    field = session.dialog.form.fields["range"]
    for text, shape in (("nonsense", None), ("A1:D3", (2, 2))):
        field.setFocus()
        field.selectAll()
        qtbot.keyClicks(field, text)
        qtbot.keyClick(field, Qt.Key.Key_Return)
        data = session.wait()
        assert (data and data.values.shape, session.dialog.import_button.isEnabled()) == (shape, bool(shape))
        assert session.dialog.isVisible()


def test_a_selection_spans_the_rows_that_are_not_shown(preview):
    session = preview(Pasted("n,a,b\n" + "".join(f"s{at},{at % 7}.5,{at % 5}.5\n" for at in range(2000))))
    assert session.assign("skip", (2, 0), (498, 0)).samples == ("s0", "s1999")


def test_spectrum_files_offer_their_own_choices(preview, tmp_path):
    for name in ("oak_1", "elm_1"):
        (tmp_path / f"{name}.txt").write_text("".join(f"{400 + x}\t{np.cos(x / 9):.4f}\n" for x in range(80)))
    session = preview(tmp_path)
    assert not session.dialog.form.fields["range"].isVisible()
    assert sorted(session.pick("classes_from", "name:1").classes) == ["elm", "oak"]
    assert session.pick("axis_unit", "raman_shift").axis.quantity is Quantity.RAMAN_SHIFT


def test_it_fits_a_small_screen_and_every_control_has_a_name(preview):
    dialog = preview(TABLE, duplicates="keep", formulas="zero", annotated="text", expected=["Pb"]).dialog
    assert dialog.width() <= 1366 and dialog.height() <= 700
    controls = [widget for kind in (QPushButton, QComboBox, QLineEdit) for widget in dialog.findChildren(kind)]
    assert all(widget.accessibleName() for widget in controls)
    assert dialog.options["expected"] == ["Pb"]


def test_classes_come_from_another_sheet_in_one_click(preview, tmp_path):
    rows = [["Sample", "Ca", "Mg"], *([f"s{at}", at**2 + 0.5, at % 3 + 0.25] for at in range(4))]
    listed = [["Sample", "Group"], *([f"s{at}", "xy"[at % 2]] for at in (3, 2, 1, 0))]
    path = saved(tmp_path, Old=rows[:3], New=rows, List=listed)
    session = preview(path, expected=["Ca", "Mg"], fitted_on={path.name: ["Old"]})
    assert session.answer("Classes from Group").classes == tuple("xyxy")
    assert read(path, **session.dialog.options).title == "book.xlsx [New]"
    assert session.pick("details", "none").classes is None


def test_a_long_table_with_questions_fits_a_small_screen(preview):
    rows = (f"s{at},{2000 + at % 7},{at % 13 / 7 or '<0.1'},{at % 11 / 3}" for at in range(600))
    dialog = preview(Pasted("\n".join(["Sample,Year,Pb,Zn", *rows]))).dialog
    assert dialog.sheet.cells.abridged and len(dialog.dataset.questions) == 2
    dialog.resize(900, 500)
    assert (dialog.width(), dialog.height()) == (900, 500)


def test_a_peak_table_loses_its_controls_in_one_click_and_can_be_swapped(preview):
    session = preview(peak_table(PLACE, after={"QC1": AREAS[0] + 1}))
    assert "7 samples (Ctl_1, Ctl_2, …), 12 variables" in session.dialog.summary.text()
    assert len(session.answer("Leave out blanks")) == 6
    assert session.answer("Take the classes").classes == ("Ctl",) * 3 + ("Trt",) * 3
    assert len(session.assign("skip", (1, 2), (1, 2))) == 5
    session.dialog.swap_button.click()
    session.wait()
    assert session.dialog.options["orientation"] == "rows" and "samples" not in session.dialog.options


def test_the_columns_and_repeats_of_a_long_table_can_be_chosen(preview):
    rows = [["Sample", "Analyte", "Area", "Height"], *([*row, row[2] / 2] for row in (*PLAIN[1:], PLAIN[1]))]
    session = preview(pasted(rows))
    assert session.pick("repeats", "first").values.tolist() == AREAS.tolist()
    assert session.assign("values", (1, 3), (1, 3)).values.tolist() == (AREAS / 2).tolist()
    assert session.assign("analytes", (1, 0), (1, 0)).values.tolist() == (AREAS.T / 2).tolist()
    assert len(session.pick("orientation", "rows")) == 73


def test_a_detection_limit_can_be_entered(preview):
    session = preview(TABLE)
    session.dialog.limits_button.click()
    dialog = session.dialog.findChild(DetectionLimitsDialog)
    dialog.fields["Pb"].setText("0.2")
    dialog.accept()
    assert session.wait().values[0, 0] == 0.1


def test_giving_a_column_a_role_keeps_every_sheet_that_was_read(preview, tmp_path):
    session = preview(workbook(tmp_path / "classes.xlsx", **by_class(assays(12))))
    before = session.dialog.dataset
    after = session.assign("ignore", (1, 2), (1, 2))
    assert len(before.sheets) > 1 and (after.sheets, after.samples) == (before.sheets, before.samples)
    assert len(after.variables) == len(before.variables) - 1


def test_a_file_that_raises_a_question_is_not_read_again_for_the_preview(window, tmp_path):
    path = write_long_table((12, 6), tmp_path / "long.csv")
    with patch.object(Reader, "attempt", autospec=True, side_effect=Reader.attempt) as attempt:
        drop(window, path)
        assert isinstance(dialog(window), ImportPreview)
        accept(window)
    assert attempt.call_count == 1
    np.testing.assert_allclose(window.session.scene.table.values, assays(12, 6).values, atol=5e-4)


def test_a_number_in_brackets_is_coloured_as_it_is_read(preview):
    session = preview(Pasted(TABLE.text.replace("<0.5", "(0.5)")))

    def colour():
        return session.dialog.sheet.model().index(1, 2).data(Qt.ItemDataRole.BackgroundRole)

    assert session.dialog.dataset.values[0, 0] == -0.5
    assert colour() == COLOURS[Part.VARIABLE]
    assert np.isnan(session.answer("They are not").values[0, 0])
    assert colour() == COLOURS[Part.NOT_A_NUMBER]
