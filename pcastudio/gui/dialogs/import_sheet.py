"""The sheet in the import preview, coloured by role."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QTableView

from pcastudio.core.data import cells
from pcastudio.core.data.dataset import Dataset
from pcastudio.core.messages import Message, say, tr
from pcastudio.core.numerics.arrays import Ints
from pcastudio.files.tables.grid import CellGrid, letters
from pcastudio.files.tables.layout.table import Layout
from pcastudio.gui.widgets.text import tooltip

Index = QModelIndex | QPersistentModelIndex
_TOP = QModelIndex()
_FIRST, _LAST = 400, 100
_COLUMNS_IN_SIGHT = 6
_NARROWEST = "0" * 10  # also the room for five Chinese characters


class Part(Enum):
    """What a cell is in the reading."""

    VARIABLE = auto()
    ANALYTE = auto()
    NAME = auto()
    CLASS = auto()
    INFORMATION = auto()
    HEADER = auto()
    NOT_A_NUMBER = auto()
    LEFT_OUT = auto()

    @property
    def label(self) -> Message:
        return _LABELS[self]


_LABELS = {
    Part.VARIABLE: Message("Variable"),
    Part.ANALYTE: Message("Analyte"),
    Part.NAME: Message("Name"),
    Part.CLASS: Message("Class"),
    Part.INFORMATION: Message("Not a variable"),
    Part.HEADER: Message("Header"),
    Part.NOT_A_NUMBER: Message("Not a number"),
    Part.LEFT_OUT: Message("Left out"),
}
# Translucent, so that they suit a light and a dark window.
COLOURS = {
    Part.VARIABLE: QColor(60, 140, 230, 45),
    Part.ANALYTE: QColor(0, 190, 210, 100),
    Part.NAME: QColor(0, 170, 110, 75),
    Part.CLASS: QColor(170, 90, 220, 80),
    Part.INFORMATION: QColor(235, 175, 0, 80),
    Part.HEADER: QColor(128, 128, 128, 75),
    Part.NOT_A_NUMBER: QColor(240, 70, 50, 125),
}
_READABLE = (cells.EMPTY, cells.NUMBER, cells.ABSENT, cells.MEAN, cells.LIMIT)


def _shown(count: int) -> Ints:
    """Both ends of a long table, which is where the doubts lie. Selecting in a full view would stall the window."""
    return np.arange(count) if count <= _FIRST + _LAST else np.r_[:_FIRST, count - _LAST : count]


class _Cells(QAbstractTableModel):
    """Cells with a role each. `lines` holds the rows and the columns that are shown."""

    def __init__(self, height: int, width: int) -> None:
        super().__init__()
        self.lines = _shown(height), _shown(width)
        self.abridged = max(height, width) > _FIRST + _LAST
        self.dim = QColor("gray")

    def cell(self, row: int, column: int) -> tuple[str, Part | None]:
        """The text and the role."""
        raise NotImplementedError

    def title(self, line: int, across: bool) -> str:
        raise NotImplementedError

    def rowCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.lines[0])

    def columnCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.lines[1])

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        roles = Qt.ItemDataRole
        if role not in (roles.DisplayRole, roles.ToolTipRole, roles.BackgroundRole, roles.ForegroundRole):
            return None
        text, part = self.cell(int(self.lines[0][index.row()]), int(self.lines[1][index.column()]))
        if role == roles.BackgroundRole:
            return COLOURS.get(part) if part else None
        if role == roles.ForegroundRole:
            return self.dim if part is Part.LEFT_OUT else None
        if role == roles.DisplayRole:
            return text[:200]
        return tooltip(tr("{role}: {text}", role=part.label, text=text[:500])) if part and text else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        across = orientation == Qt.Orientation.Horizontal
        return self.title(int(self.lines[across][section]), across) if role == Qt.ItemDataRole.DisplayRole else None


class SheetCells(_Cells):
    """A sheet as the user knows it, whichever way its samples run."""

    def __init__(self, grid: CellGrid, layout: Layout | None) -> None:
        self._flipped = bool(layout and layout.grid.flipped)
        # A long table's header may have been closed up.
        self._grid = layout.grid if layout and layout.grid.kinds.size != grid.kinds.size else grid
        if self._grid.flipped:
            self._grid = self._grid.flip()
        super().__init__(*self._grid.kinds.shape)
        self._layout = layout
        self._parts = _parts(layout) if layout else {}
        self._is_sample = np.zeros(max(grid.kinds.shape), bool)
        if layout:
            self._is_sample[layout.samples.rows] = True

    def cell(self, row: int, column: int) -> tuple[str, Part | None]:
        text = self._grid.text(row, column)
        if not self._layout:
            return text, None
        sample, field = (column, row) if self._flipped else (row, column)
        part = self._parts.get(field, Part.LEFT_OUT)
        if not self._is_sample[sample]:
            heads = sample in self._layout.header.rows and part is not Part.LEFT_OUT
            return text, Part.HEADER if heads else Part.LEFT_OUT
        if part is Part.VARIABLE and self._layout.grid.kinds[sample, field] not in _READABLE:
            return text, Part.NOT_A_NUMBER
        return text, part

    def title(self, line: int, across: bool) -> str:
        name = letters(line) if across else str(line + 1)
        if not self._layout or across == self._flipped:
            return name
        label = say(self._parts.get(line, Part.LEFT_OUT).label)
        return f"{name}\n{label}" if across else f"{name}  {label}"


def _parts(layout: Layout) -> dict[int | None, Part]:
    """By column of the oriented grid."""
    roles = layout.roles
    parts: dict[int | None, Part] = dict.fromkeys(roles.variables, Part.VARIABLE)
    parts |= dict.fromkeys(roles.information, Part.INFORMATION)
    if layout.results and (pivot := layout.results.pivot):
        parts |= dict.fromkeys(pivot.samples, Part.NAME)
        parts |= dict.fromkeys(pivot.variables, Part.ANALYTE)
    return parts | {roles.names: Part.NAME, roles.classes: Part.CLASS}


class DatasetCells(_Cells):
    """The table that spectrum files make."""

    def __init__(self, data: Dataset) -> None:
        self._data = data
        self._labels: list[tuple[Part, Sequence[str | None]]] = [(Part.NAME, data.samples)]
        if data.classes:
            self._labels.append((Part.CLASS, data.classes))
        super().__init__(len(data), len(self._labels) + len(data.variables))

    def cell(self, row: int, column: int) -> tuple[str, Part | None]:
        if column < len(self._labels):
            part, texts = self._labels[column]
            return texts[row] or "", part
        value = self._data.values[row, column - len(self._labels)]
        return "" if np.isnan(value) else f"{value:.6g}", Part.VARIABLE

    def title(self, line: int, across: bool) -> str:
        if not across:
            return str(line + 1)
        if line < len(self._labels):
            return say(self._labels[line][0].label)
        return self._data.variables[line - len(self._labels)]


class SheetView(QTableView):
    def __init__(self) -> None:
        super().__init__()
        self.cells: _Cells | None = None
        self.setAccessibleName(tr("The sheet, coloured by role"))
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        widths = map(self.fontMetrics().horizontalAdvance, (say(Part.INFORMATION.label), _NARROWEST))
        self.horizontalHeader().setDefaultSectionSize(max(widths) + 18)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)

    def display(self, model: _Cells | None) -> None:
        """Keeps the scroll position, so that the effect of a change is seen where it was made."""
        bars = self.horizontalScrollBar(), self.verticalScrollBar()
        positions = [bar.value() for bar in bars]
        selection = self.selectionModel()
        if model:
            model.dim = self.palette().placeholderText().color()
        self.setModel(model)
        self.cells = model
        if selection:
            selection.deleteLater()
        self.updateGeometries()
        for bar, position in zip(bars, positions, strict=True):
            bar.setValue(position)

    def reveal(self, column: int) -> None:
        """A peak table may have so many columns of facts that its first sample lies out of sight."""
        if column >= _COLUMNS_IN_SIGHT:
            self.horizontalScrollBar().setValue(min(column, _FIRST) - 2)

    def selected(self) -> tuple[set[int], set[int]]:
        """The sheet's rows and columns that the selection touches, with any unshown ones that it spans."""
        rows: set[int] = set()
        columns: set[int] = set()
        if self.cells:
            down, across = self.cells.lines
            selection = self.selectionModel().selection()
            for part in (selection.at(at) for at in range(selection.count())):
                rows.update(range(down[part.top()], down[part.bottom()] + 1))
                columns.update(range(across[part.left()], across[part.right()] + 1))
        return rows, columns
