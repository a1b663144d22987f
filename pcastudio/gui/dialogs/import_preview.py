"""Shows how a file is read, puts the doubts, and lets the user change every choice."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QGridLayout, QHBoxLayout, QLineEdit, QPushButton, QWidget

from pcastudio.core.data import gaps
from pcastudio.core.data.dataset import Dataset
from pcastudio.core.data.summary import what_was_read
from pcastudio.core.errors import Error
from pcastudio.core.messages import Message, say, tr
from pcastudio.files.options import checked, model_and_choices, swapped
from pcastudio.files.reading import Reader, Source
from pcastudio.files.tables.grid import CellGrid
from pcastudio.files.tables.layout.clues import Orientation
from pcastudio.files.tables.layout.sheets import Reading
from pcastudio.gui.dialogs import import_roles
from pcastudio.gui.dialogs.detection_limits import DetectionLimitsDialog
from pcastudio.gui.dialogs.import_choices import CLASSES_OF_FILES, CLASSES_OF_TABLE, ChoiceForm
from pcastudio.gui.dialogs.import_remarks import Remarks, preview_button
from pcastudio.gui.dialogs.import_sheet import COLOURS, DatasetCells, Part, SheetCells, SheetView
from pcastudio.gui.state.worker import Worker
from pcastudio.gui.widgets import prompts
from pcastudio.gui.widgets.text import plain_label, tooltip, without_shortcut

_COLUMN_ROLES = {
    "variables": Message("&Variables"),
    "analytes": Message("Anal&ytes"),
    "values": Message("&Values"),
    "information": Message("N&ot variables"),
    "names": Message("&Names"),
    "classes": Message("&Class"),
    "ignore": Message("&Left out"),
}
_ROW_ROLES = {
    "samples": Message("S&amples"),
    "header": Message("&Header"),
    "skip": Message("Left out", context="what selected rows are"),
}


class ImportPreview(QDialog):
    """After it is accepted, `read(source, **options)` gives `dataset`.

    `first` is the reader that has already tried these options, with its result, which spares reading the file again.
    """

    def __init__(
        self,
        source: Source,
        options: dict[str, Any],
        worker: Worker,
        parent: QWidget | None = None,
        first: tuple[Reader, Reading] | None = None,
    ) -> None:
        super().__init__(parent)
        self.dataset: Dataset | None = None
        self._model, self._choices = model_and_choices(options)
        self._reader = first[0] if first else Reader(source, **self._model)
        self._worker = worker
        self._reading: Reading | None = None
        self.setWindowTitle(tr("Import preview"))
        self._build()
        self.resize(1180, 670)
        self._read(first[1] if first else None)

    @property
    def options(self) -> dict[str, Any]:
        return self._choices | self._model

    def _build(self) -> None:
        self.remarks = Remarks()
        self.remarks.answered.connect(self._choose)
        self.sheet = SheetView()
        self._abridged = plain_label(tr("The middle of the table is not shown."), wrap=False)
        self.form = ChoiceForm()
        self.form.chosen.connect(lambda name, value: self._choose({name: value}))
        self.limits_button = preview_button(tr("Detection limits…"), self._enter_limits)
        self.limits_button.hide()
        self.form.add_button(self.limits_button)
        layout = QGridLayout(self)
        layout.addLayout(self._summary_line(), 0, 0, 1, 2)
        layout.addWidget(self.remarks, 1, 0)
        layout.addWidget(self.sheet, 2, 0)
        layout.addWidget(self.form, 1, 1, 2, 1)
        layout.addLayout(self._legend(), 3, 0, 1, 2)
        layout.addWidget(self._role_bar(), 4, 0, 1, 2)
        layout.addWidget(self._button_box(), 5, 0, 1, 2)
        layout.setRowStretch(2, 1)
        layout.setColumnStretch(0, 1)

    def _summary_line(self) -> QHBoxLayout:
        self.summary = plain_label()
        font = self.summary.font()
        font.setBold(True)
        self.summary.setFont(font)
        self.swap_button = preview_button(tr("S&wap"), self._swap)
        self.swap_button.setToolTip(tooltip(tr("Read the samples as variables, and the variables as samples.")))
        line = QHBoxLayout()
        line.addWidget(self.summary, 1)
        line.addWidget(self.swap_button)
        return line

    def _button_box(self) -> QDialogButtonBox:
        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
        self.import_button = self.buttons.button(QDialogButtonBox.StandardButton.Ok)
        self.import_button.setText(tr("Import"))
        self.reset_button = preview_button(tr("Undo all choices"), self._reset)
        self.buttons.addButton(self.reset_button, QDialogButtonBox.ButtonRole.ResetRole)
        for button in self.buttons.buttons():
            button.setAccessibleName(without_shortcut(button.text()))
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        return self.buttons

    def _legend(self) -> QHBoxLayout:
        legend = QHBoxLayout()
        self._keys = {part: plain_label(say(part.label), wrap=False) for part in COLOURS}
        for part, label in self._keys.items():
            label.setStyleSheet(f"background: rgba{COLOURS[part].getRgb()}; padding: 2px 8px")
            legend.addWidget(label)
        legend.addStretch()
        legend.addWidget(self._abridged)
        return legend

    def _role_bar(self) -> QWidget:
        self._roles = QWidget()
        bar = QGridLayout(self._roles)
        bar.setContentsMargins(0, 0, 0, 0)
        self._captions = plain_label(wrap=False), plain_label(wrap=False)
        self.role_buttons: dict[str, QPushButton] = {}
        for line, roles in enumerate((_COLUMN_ROLES, _ROW_ROLES)):
            buttons = QHBoxLayout()
            for role, text in roles.items():
                self.role_buttons[role] = preview_button(say(text), partial(self._assign, role))
                buttons.addWidget(self.role_buttons[role])
            buttons.addStretch()
            bar.addWidget(self._captions[line], line, 0)
            bar.addLayout(buttons, line, 1)
        bar.setColumnStretch(1, 1)
        self.role_buttons["information"].setToolTip(tooltip(tr("They describe the samples, and can colour plots.")))
        self.role_buttons["analytes"].setToolTip(tooltip(tr("It says what each row measured.")))
        return self._roles

    def _read(self, known: Reading | None = None) -> None:
        self.dataset = None
        self.summary.setText(tr("Reading…"))
        for widget in (self.import_button, self.swap_button, self.limits_button, self.remarks):
            widget.setEnabled(False)
        self.reset_button.setEnabled(bool(self._choices))
        self._enable_roles()
        choices = dict(self._choices)

        def work() -> Reading:
            return known or self._reader.attempt(choices)

        stopped = partial(self._show, Reading(Error(Message("The reading was stopped."))))
        self._worker.submit(self, tr("Reading"), work, self._show, lambda error: self._show(Reading(error)), stopped)

    def _choose(self, choices: dict[str, Any]) -> None:
        self._choices = import_roles.with_choices(self._choices, choices, self._placement())
        self._read()

    def _reset(self) -> None:
        self._choices = {}
        self._read()

    def _swap(self) -> None:
        self._choices = swapped(self._choices, self._orientation)
        self._read()

    def _enter_limits(self) -> None:
        if self.dataset is not None:
            dialog = DetectionLimitsDialog(self.dataset, checked(self._choices).get("detection_limits", []), self)
            prompts.show(dialog, lambda: self._choose({"detection_limits": dialog.limits or None}))

    @property
    def _orientation(self) -> Orientation:
        if self._reading and self._reading.layout:
            return self._reading.layout.orientation
        return Orientation(self._choices.get("orientation", Orientation.ROWS))

    def _oriented(self) -> CellGrid | None:
        reading = self._reading
        if not reading or not reading.grid:
            return None
        if reading.layout:
            return reading.layout.grid
        return reading.grid.flip() if self._orientation is Orientation.COLUMNS else reading.grid

    def _placement(self) -> dict[str, str]:
        """The sheet and the orientation that are on show."""
        if not self._reading or not self._reading.grid:
            return {}
        return {"sheet": self._reading.sheets[0], "orientation": self._orientation.value}

    def _selected(self, grid: CellGrid) -> tuple[set[int], set[int]]:
        rows, columns = self.sheet.selected()
        return (columns, rows) if grid.flipped else (rows, columns)

    def _assign(self, role: str) -> None:
        if not self._reading or not (grid := self._oriented()):
            return
        layout, (rows, columns) = self._reading.layout, self._selected(grid)
        if role in _ROW_ROLES:
            choices = import_roles.row_choices(grid, layout, role, rows)
        else:
            choices = import_roles.column_choices(self._choices, grid, layout, role, columns)
        # What was selected belongs to this sheet read this way, so neither may be guessed anew.
        self._choices["orientation"] = self._orientation.value
        if self._reader.book and len(self._reader.book.sheets) > 1:
            sheets = self._reading.sheets
            self._choices.setdefault("sheet", list(sheets) if len(sheets) > 1 else sheets[0])
        self._choose(choices)

    def _enable_roles(self) -> None:
        grid, long = self._oriented(), self._orientation is Orientation.LONG
        rows, columns = self._selected(grid) if grid and self.remarks.isEnabled() else (set(), set())
        if grid and (len(rows), len(columns)) != grid.kinds.shape:
            # A whole column touches every row, but says nothing about them.
            height, width = grid.kinds.shape
            rows = set() if len(rows) == height > 1 else rows
            columns = set() if len(columns) == width > 1 else columns
        for role, button in self.role_buttons.items():
            count = len(rows if role in _ROW_ROLES else columns)
            single = role in (*import_roles.SINGLES, "header") and not (long and role in ("names", "analytes"))
            button.setEnabled(count == 1 if single else count > 0)
        self.role_buttons["variables"].setVisible(not long)
        for widget in (self.role_buttons["analytes"], self.role_buttons["values"], self._keys[Part.ANALYTE]):
            widget.setVisible(long)
        captions = [tr("The selected columns are"), tr("The selected rows are")]
        for label, text in zip(self._captions, captions[::-1] if grid and grid.flipped else captions, strict=True):
            label.setText(text)

    def _show(self, reading: Reading) -> None:
        opening, self._reading = self._reading is None, reading
        data = self.dataset = reading.outcome if isinstance(reading.outcome, Dataset) else None
        if data is None:
            self.summary.setText(tr("This cannot be imported as it is."))
        else:
            self.summary.setText(tr("{file}: {contents}", file=data.title, contents=what_was_read(data)))
        for button in (self.import_button, self.limits_button):
            button.setEnabled(data is not None)
        self.limits_button.setVisible(data is not None and bool(gaps.variables_below_limit(data)))
        self.swap_button.setVisible(reading.grid is not None and self._orientation is not Orientation.LONG)
        self.swap_button.setEnabled(True)
        self._show_form(reading)
        width = self.width() - self.form.sizeHint().width() - 50
        self.remarks.display(reading.outcome, reading.offers, width=width, most_height=self.height() * 2 // 5)
        if reading.grid:
            self.sheet.display(SheetCells(reading.grid, reading.layout))
        else:
            self.sheet.display(DatasetCells(data) if data else None)
        if opening and reading.layout and reading.layout.samples.are_injections:
            self.sheet.reveal(int(reading.layout.samples.rows[0]))
        if self.sheet.cells:
            self.sheet.selectionModel().selectionChanged.connect(self._enable_roles)
        self._abridged.setVisible(bool(self.sheet.cells and self.sheet.cells.abridged))
        self._roles.setVisible(not self._reader.holds_spectra)
        self._enable_roles()

    def _show_form(self, reading: Reading) -> None:
        book, guesses = self._reader.book, self._placement()
        sheets = {name: name for name in book.sheets if name} if book else {}
        offered = {"classes_from", "block", "encoding", "axis_unit"} if self._reader.holds_spectra else set()
        if book:
            offered = {
                "range",
                "orientation",
                "classes_from",
                "decimal",
                "text_cells",
                "blanks",
                "spectrum",
                "axis_unit",
            }
            offered |= {"sheet"} if sheets else {"encoding", "separator"}
        if len(sheets) > 1:
            offered.add("details")
        if self._orientation is Orientation.LONG:
            offered.add("repeats")
        if reading.layout:
            guesses["decimal"] = reading.layout.grid.mark
        if data := self.dataset:
            guesses |= {"text_cells": "half", "blanks": "missing", "spectrum": "yes" if data.axis else "no"}
            guesses["axis_unit"] = data.axis.unit if data.axis else ""
            for question in data.questions:
                assumed = question.answers[0].options if question.answers else {}
                guesses |= {name: value for name, value in assumed.items() if isinstance(value, str)}
        classes = CLASSES_OF_TABLE if book else CLASSES_OF_FILES
        more_values: dict[str, Mapping[str, str]] = {"sheet": sheets, "details": sheets, "classes_from": classes}
        self.form.display(self._choices, offered=offered, more_values=more_values, guesses=guesses)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter in a text field applies it, and on a button presses it; neither imports."""
        focus = self.focusWidget()
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter) or not isinstance(focus, QLineEdit | QPushButton):
            super().keyPressEvent(event)
        elif isinstance(focus, QPushButton):
            focus.click()

    def done(self, result: int) -> None:
        if result == QDialog.DialogCode.Accepted and self.dataset is None:
            return
        self._worker.drop(self)
        super().done(result)
