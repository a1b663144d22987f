"""Asks for new names of the classes."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QDialog, QHeaderView, QTableWidget, QTableWidgetItem, QVBoxLayout, QWidget

from pcastudio.core.messages import tr
from pcastudio.gui.widgets import prompts
from pcastudio.gui.widgets.text import plain_label

_NOW, _NEW = 0, 1


class ClassNamesDialog(QDialog):
    def __init__(self, names: Sequence[str], colours: Mapping[str, str], parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Rename or merge classes"))
        self._names = names
        self.table = QTableWidget(len(names), 2)
        self.table.setAccessibleName(tr("Names of the classes"))
        self.table.setHorizontalHeaderLabels([tr("Class"), tr("New name")])
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.table.verticalHeader().hide()
        self.table.setIconSize(QSize(10, 10))
        self.table.setEditTriggers(QTableWidget.EditTrigger.AllEditTriggers)
        for row, name in enumerate(names):
            now = QTableWidgetItem(name)
            now.setFlags(Qt.ItemFlag.ItemIsEnabled)
            if name in colours:
                now.setData(Qt.ItemDataRole.DecorationRole, QColor(colours[name]))
            self.table.setItem(row, _NOW, now)
            self.table.setItem(row, _NEW, QTableWidgetItem(name))
        self.table.setCurrentCell(0, _NEW)
        layout = QVBoxLayout(self)
        layout.addWidget(plain_label(tr("A new name is used everywhere. Give two classes one name to merge them.")))
        layout.addWidget(self.table)
        layout.addWidget(prompts.ok_cancel(self))
        self.resize(520, min(150 + len(names) * self.table.rowHeight(0), 520))

    def accept(self) -> None:
        self.table.setCurrentCell(-1, -1)  # takes a name that is still being typed
        super().accept()

    def new_names(self) -> dict[str, str]:
        """A class whose name was cleared keeps it."""
        items = (self.table.item(row, _NEW) for row in range(len(self._names)))
        typed = (item.text().strip() if item else "" for item in items)
        return {old: new for old, new in zip(self._names, typed, strict=True) if new}
