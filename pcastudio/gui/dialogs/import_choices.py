"""The form of import choices in the preview."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit, QWidget

from pcastudio.core.data.roles.inquiry import NONE
from pcastudio.core.messages import Message, say, tr
from pcastudio.files.options import OPTIONS
from pcastudio.gui.widgets.text import tooltip, without_shortcut


@dataclass(frozen=True)
class ChoiceField:
    label: Message
    values: Mapping[str, str] = field(default_factory=dict)  # the words for each value
    typed: bool = False


_ENCODINGS = {
    "utf-8": Message("Unicode (UTF-8)"),
    "utf-16": Message("Unicode (UTF-16)"),
    "cp1252": Message("Western European"),
    "cp1250": Message("Central European"),
    "cp1251": Message("Cyrillic"),
    "cp1253": Message("Greek"),
    "cp1254": Message("Turkish"),
    "cp1255": Message("Hebrew"),
    "cp1256": Message("Arabic"),
    "cp1257": Message("Baltic"),
    "cp874": Message("Thai"),
    "gb18030": Message("Simplified Chinese"),
    "cp950": Message("Traditional Chinese"),
    "cp932": Message("Japanese"),
    "cp949": Message("Korean"),
    "mac_roman": Message("Old Macintosh"),
}
_YES_NO = {"yes": Message("Yes"), "no": Message("No")}
_MISSING_OR_ZERO = {"missing": Message("Missing"), "zero": Message("Zero")}
_NAME_PARTS = {f"name:{number}": Message("Part {number} of the name", number=number) for number in range(1, 7)}
CLASSES_OF_FILES = {"folder": Message("Subfolder names"), NONE: Message("Nowhere")} | _NAME_PARTS
CLASSES_OF_TABLE = {NONE: Message("No"), "name": Message("The name without its number")} | _NAME_PARTS
_FIELDS = {
    "sheet": ChoiceField(Message("&Sheet")),
    "details": ChoiceField(Message("Sheet with the\nsamples' classes"), {NONE: Message("None", context="sheet")}),
    "range": ChoiceField(Message("&Range"), typed=True),
    "orientation": ChoiceField(
        Message("Samples are &in"),
        {"rows": Message("Rows"), "columns": Message("Columns"), "long": Message("A long table")},
    ),
    "repeats": ChoiceField(
        Message("Repeated results"),
        {"mean": Message("Use the mean"), "keep": Message("Keep as replicates"), "first": Message("Use the first")},
    ),
    "classes_from": ChoiceField(Message("Classes &from names")),
    "controls": ChoiceField(
        Message("Blanks and QCs"), {"keep": Message("Read as samples"), "drop": Message("Leave out")}
    ),
    "encoding": ChoiceField(Message("&Encoding"), _ENCODINGS),
    "separator": ChoiceField(
        Message("Se&parator"),
        {
            "tab": Message("Tab", context="separator"),
            "semicolon": Message("Semicolon"),
            "comma": Message("Comma"),
            "bar": Message("Bar", context="separator"),
            "space": Message("Space", context="separator"),
        },
    ),
    "decimal": ChoiceField(Message("&Decimal mark"), {".": Message("Point (1.5)"), ",": Message("Comma (1,5)")}),
    "text_cells": ChoiceField(Message("&Text such as <0.01"), {"half": Message("Half the limit")} | _MISSING_OR_ZERO),
    "blanks": ChoiceField(Message("E&mpty cells"), _MISSING_OR_ZERO),
    "spectrum": ChoiceField(Message("Spectr&um"), _YES_NO),
    "axis_unit": ChoiceField(
        Message("A&xis unit"),
        {unit: unit for unit in ("nm", "cm⁻¹", "µm", "ppm", "keV", "eV")}
        | {"raman_shift": Message("cm⁻¹ (Raman shift)")},
    ),
    "block": ChoiceField(Message("&Block or array"), typed=True),
    "fill_down": ChoiceField(Message("Fill labels down"), _YES_NO),
    "na_class": ChoiceField(Message("NA is a class"), _YES_NO),
    "misspelt": ChoiceField(Message("Correct misspelt classes"), {"merge": _YES_NO["yes"], "keep": _YES_NO["no"]}),
    "duplicates": ChoiceField(
        Message("Repeated headers"),
        {"keep": Message("Keep all"), "first": Message("Keep the first"), "replicates": Message("Replicates")},
    ),
    "annotated": ChoiceField(
        Message("Cells such as 12%"),
        {"number": Message("The number"), "fraction": "0.12", "text": Message("Not numbers")},
    ),
    "brackets": ChoiceField(
        Message("Cells such as (0.30)"), {"negative": Message("Negative numbers"), "text": Message("Not numbers")}
    ),
    "formulas": ChoiceField(Message("Unsaved formulas"), _MISSING_OR_ZERO),
    "missing_code": ChoiceField(Message("Code for missing"), typed=True),
}


class ChoiceForm(QWidget):
    chosen = Signal(str, object)  # an option and its value; None for automatic

    def __init__(self) -> None:
        super().__init__()
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        self.fields: dict[str, QComboBox | QLineEdit] = {}
        for name, declared in _FIELDS.items():
            widget = self.fields[name] = self._line(name) if declared.typed else self._combo(name)
            widget.setAccessibleName(without_shortcut(say(declared.label)).replace("\n", " "))
            widget.setToolTip(tooltip(say(OPTIONS[name].help)))
            self._form.addRow(say(declared.label), widget)
            self._form.setRowVisible(widget, False)

    def add_button(self, button: QWidget) -> None:
        self._form.addRow("", button)

    def _line(self, name: str) -> QLineEdit:
        line = QLineEdit()
        line.setPlaceholderText(tr("Such as A4:O34") if name == "range" else tr("Automatic"))

        def finished() -> None:
            if line.isModified():
                line.setModified(False)
                self.chosen.emit(name, line.text().strip() or None)

        line.editingFinished.connect(finished)
        return line

    def _combo(self, name: str) -> QComboBox:
        combo = QComboBox()
        combo.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        combo.setMinimumContentsLength(20)
        combo.activated.connect(lambda: self.chosen.emit(name, combo.currentData()))
        return combo

    def display(
        self,
        options: Mapping[str, Any],
        *,
        offered: set[str],
        more_values: Mapping[str, Mapping[str, str]],
        guesses: Mapping[str, str],
    ) -> None:
        """Show the `offered` choices and any that are set, with what "Automatic" came to in `guesses`."""
        for name, widget in self.fields.items():
            value = options.get(name)
            self._form.setRowVisible(widget, name in offered or value is not None)
            if isinstance(widget, QLineEdit):
                widget.setText("" if value is None else str(value))
            else:
                _fill(widget, {**_FIELDS[name].values, **more_values.get(name, {})}, value, guesses.get(name, ""))


def _fill(combo: QComboBox, known: dict[str, str], value: Any, guess: str) -> None:
    automatic = tr("Automatic: {guess}", guess=known[guess]) if value is None and guess in known else tr("Automatic")
    items: list[tuple[str, Any]] = [(automatic, None), *((say(label), key) for key, label in known.items())]
    if all(value != key for _, key in items):
        items.append((" + ".join(map(str, value)) if isinstance(value, list) else str(value), value))
    combo.clear()
    for label, key in items:
        combo.addItem(label, key)
    combo.setCurrentIndex([key for _, key in items].index(value))
