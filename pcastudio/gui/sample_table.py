"""A sortable table of samples that shares the window's selection and stays quick at any size."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QItemSelection, QModelIndex, QPersistentModelIndex, QRect, QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent, QKeySequence, QPainter, QPalette
from PySide6.QtWidgets import QApplication, QHeaderView, QStyle, QStyleOptionHeader, QTableView

from pcastudio.core.arrays import Flags, Floats, Ints
from pcastudio.core.errors import Error
from pcastudio.gui.cells import ALL_DIGITS, cell_text, tab_separated
from pcastudio.gui.session import Session
from pcastudio.gui.text import tooltip

Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
# Comparing Qt's enums is slow in Python, and a repaint asks for thousands of cells.
_DISPLAY, _EDIT, _TIP = int(_Role.DisplayRole), int(_Role.EditRole), int(_Role.ToolTipRole)
_ALIGN, _BACK, _FORE = int(_Role.TextAlignmentRole), int(_Role.BackgroundRole), int(_Role.ForegroundRole)
_SWATCH, _FONT = int(_Role.DecorationRole), int(_Role.FontRole)
_RIGHT = int(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
_READ_ONLY = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_EDITABLE = _READ_ONLY | Qt.ItemFlag.ItemIsEditable
_MISSING_TINT, _GREY = QColor(230, 159, 0, 70), QColor(135, 135, 135)
_NARROWEST = 70
_MOST_COPIED = 5_000_000


@dataclass(frozen=True, eq=False)
class Column:
    title: str
    cells: Sequence[Any] | np.ndarray
    tip: str = ""
    swatches: dict[Any, str] = field(default_factory=dict)  # cell -> colour
    editable: bool = False


@dataclass(frozen=True, eq=False)
class Sheet:
    """Some described columns, then a matrix of measurements."""

    ids: Ints
    columns: tuple[Column, ...] = ()
    matrix: Floats | None = None
    variables: tuple[str, ...] = ()
    grey_rows: Flags | None = None
    grey_variables: frozenset[str] = frozenset()
    digits: int = 7

    @property
    def titles(self) -> tuple[str, ...]:
        return (*(column.title for column in self.columns), *self.variables)

    def cells(self, column: int) -> Any:
        if column < len(self.columns):
            return self.columns[column].cells
        assert self.matrix is not None
        return self.matrix[:, column - len(self.columns)]


class SheetModel(QAbstractTableModel):
    def __init__(self, parent: QTableView, edited: Callable[[int, int, str], object] | None) -> None:
        super().__init__(parent)
        self.sheet = Sheet(np.empty(0, np.int64))
        self.titles: tuple[str, ...] = ()
        self.order: Ints = np.empty(0, np.int64)  # the sheet's row at each place on screen
        self.marked: Flags = np.empty(0, bool)
        self.marked_variables: set[int] = set()
        self.mark_colour = QColor()
        self._sorting = (-1, Qt.SortOrder.AscendingOrder)
        self._edited = edited

    def show(self, sheet: Sheet) -> None:
        titles = sheet.titles
        # Without a reset the view keeps its place, its widths and any cell being edited.
        same_shape = titles == self.titles and np.array_equal(sheet.ids, self.sheet.ids)
        if not same_shape:
            self.beginResetModel()
            self.marked = np.zeros(len(sheet.ids), bool)
        self.sheet, self.titles = sheet, titles
        self.order = self._sorted()
        if not same_shape:
            self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.order)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self.titles)

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role > _FORE or role == _FONT:
            return None
        sheet, row, column = self.sheet, self.order[index.row()], index.column()
        variable = column - len(sheet.columns)
        cell = sheet.cells(column)[row]
        if role == _DISPLAY:
            return "missing" if variable >= 0 and cell != cell else cell_text(cell, sheet.digits)
        if role == _ALIGN:
            return _RIGHT if isinstance(cell, float) else None
        if role == _BACK:
            if self.marked[row] or variable in self.marked_variables:
                return self.mark_colour
            return _MISSING_TINT if variable >= 0 and cell != cell else None
        if role == _FORE:
            greyed = sheet.grey_rows is not None and sheet.grey_rows[row]
            return _GREY if greyed or (variable >= 0 and self.titles[column] in sheet.grey_variables) else None
        if role == _SWATCH and variable < 0 and sheet.columns[column].swatches:
            colour = sheet.columns[column].swatches.get(cell)
            return QColor(colour) if colour else None
        if role == _EDIT:
            return cell_text(cell, ALL_DIGITS)
        return tooltip(cell) if role == _TIP and isinstance(cell, str) else None

    def setData(self, index: Index, value: Any, role: int = _EDIT) -> bool:
        if self._edited and value != self.data(index, _EDIT):
            self._edited(int(self.order[index.row()]), index.column(), str(value))
        return True

    def flags(self, index: Index) -> Qt.ItemFlag:
        column, described = index.column(), self.sheet.columns
        return _EDITABLE if self._edited and (column >= len(described) or described[column].editable) else _READ_ONLY

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if role not in (_DISPLAY, _TIP) or orientation != Qt.Orientation.Horizontal or section >= len(self.titles):
            return None
        title, described = self.titles[section], self.sheet.columns
        if role == _DISPLAY:
            return title
        excluded = ": not in the model" * (title in self.sheet.grey_variables)
        return tooltip((section < len(described) and described[section].tip) or title + excluded)

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self.beginResetModel()
        self._sorting = column, order
        self.order = self._sorted()
        self.endResetModel()

    def _sorted(self) -> Ints:
        column, order = self._sorting
        if not 0 <= column < len(self.titles):
            return np.arange(len(self.sheet.ids))
        cells, sign = self.sheet.cells(column), 1 if order == Qt.SortOrder.AscendingOrder else -1
        if isinstance(cells, np.ndarray) and cells.dtype != object:
            return np.argsort(sign * cells, kind="stable")
        texts = np.strings.lower(np.array([cell or "" for cell in cells], str))
        # A trailing number sorts as a number, so that S2 comes before S10.
        return np.lexsort((texts, np.strings.str_len(texts), np.strings.rstrip(texts, "0123456789")))[::sign]


class _Header(QHeaderView):
    """Qt's own header asks whether every cell of a column is selected, which takes a second in a large table."""

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        option: Any = QStyleOptionHeader()
        self.initStyleOption(option)
        title = self.model().headerData(section, Qt.Orientation.Horizontal) or ""
        sorted_here = section == self.sortIndicatorSection()
        room = rect.width() - (24 if sorted_here else 8)
        option.rect, option.textAlignment = rect, Qt.AlignmentFlag.AlignCenter
        option.text = self.fontMetrics().elidedText(title, Qt.TextElideMode.ElideRight, room)
        if sorted_here:
            marks = QStyleOptionHeader.SortIndicator
            ascending = self.sortIndicatorOrder() == Qt.SortOrder.AscendingOrder
            option.sortIndicator = marks.SortDown if ascending else marks.SortUp
        self.style().drawControl(QStyle.ControlElement.CE_Header, option, painter, self)

    def sectionSizeFromContents(self, section: int) -> QSize:
        return QSize(self.defaultSectionSize(), self.fontMetrics().height() + 8)

    def sizeHint(self) -> QSize:
        return self.sectionSizeFromContents(0)


class SampleTable(QTableView):
    def __init__(self, session: Session, name: str, edited: Callable[[int, int, str], object] | None = None) -> None:
        super().__init__()
        self._session, self._syncing = session, False
        self.setAccessibleName(name)
        self.sheet_model = SheetModel(self, edited)
        header = _Header(Qt.Orientation.Horizontal, self)
        self.setHorizontalHeader(header)
        self.setModel(self.sheet_model)
        header.setSectionsClickable(True)
        header.setSortIndicatorClearable(True)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.setSortingEnabled(True)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        self.setWordWrap(False)
        self.setIconSize(QSize(10, 10))
        self.setTabKeyNavigation(False)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        session.focus_changed.connect(self._follow_selection)

    def show_sheet(self, sheet: Sheet) -> None:
        titles, swatches = self.sheet_model.titles, [column.swatches for column in self.sheet_model.sheet.columns]
        if sheet.titles != titles:
            self.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.sheet_model.show(sheet)
        if self.sheet_model.titles != titles or swatches != [column.swatches for column in sheet.columns]:
            self._fit_columns()
        self._mark()

    def selected_cells(self) -> tuple[Ints, Ints]:
        """The sheet's rows, in screen order, and columns. Rows that were selected elsewhere count whole."""
        model = self.sheet_model
        rows, columns = np.zeros(len(model.order), bool), np.zeros(len(model.titles), bool)
        selection = self.selectionModel().selection()
        for part in (selection.at(place) for place in range(selection.count())):
            rows[part.top() : part.bottom() + 1] = columns[part.left() : part.right() + 1] = True
        if not rows.any():
            rows, columns = model.marked[model.order], ~columns
        return model.order[rows], np.flatnonzero(columns)

    def copy(self) -> None:
        sheet, (rows, columns) = self.sheet_model.sheet, self.selected_cells()
        if len(rows):
            done = QApplication.clipboard().setText
            self._session.worker.submit("copy", "Copying", lambda: _copied(sheet, rows, columns), done)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        else:
            super().keyPressEvent(event)

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        # Not the inherited method: it walks every selected cell for the accessibility bridge.
        self.viewport().update()
        if not self._syncing and not self.selectionModel().selection().isEmpty():
            self._syncing = True
            self._session.select(self.sheet_model.sheet.ids[self.selected_cells()[0]])
            self._syncing = False

    def _follow_selection(self) -> None:
        self._mark()
        if self._syncing:
            return
        self._syncing = True
        self.selectionModel().clearSelection()
        self._syncing = False
        model = self.sheet_model
        for place in np.flatnonzero(model.marked[model.order])[:1].tolist():
            self.scrollTo(model.index(place, max(0, self.columnAt(0))))

    def _mark(self) -> None:
        model = self.sheet_model
        model.marked = np.isin(model.sheet.ids, self._session.focus.selected)
        scene = self._session.scene
        is_training = scene and scene.table and model.sheet.matrix is scene.table.values
        model.marked_variables = set(self._session.variables.tolist()) if is_training else set()
        model.mark_colour = self.palette().color(QPalette.ColorRole.Highlight)
        model.mark_colour.setAlpha(70)
        self.viewport().update()

    def _fit_columns(self) -> None:
        model, measure = self.sheet_model, self.fontMetrics().horizontalAdvance
        sheet = model.sheet
        self.horizontalHeader().setDefaultSectionSize(measure("-0.00123456") + 14)
        for column, title in enumerate(model.titles[:40]):
            swatches = sheet.columns[column].swatches if column < len(sheet.columns) else {}
            cells = sheet.cells(column)
            texts = {cell_text(cell, sheet.digits) for cell in cells[:: len(cells) // 40 + 1]} | set(swatches)
            if sheet.matrix is None and isinstance(cells, np.ndarray) and len(cells):
                texts.add(cell_text(np.fmin.reduce(cells), sheet.digits))  # the smallest has the most digits
            widest = max(map(measure, texts), default=0) + 17 * bool(swatches)
            least = 0 if column < len(sheet.columns) else measure("missing")
            self.setColumnWidth(column, min(max(widest, measure(title), least) + 12, 230))

    def keep_in_view(self, count: int) -> None:
        """Narrow the widest of the first columns until all of them fit."""
        widths = [self.columnWidth(column) for column in range(min(count, len(self.sheet_model.titles)))]
        room = self.width() - self.verticalScrollBar().sizeHint().width() - 2 * self.frameWidth()
        while widths and sum(widths) > room and max(widths) > _NARROWEST:
            widths[widths.index(max(widths))] -= 1
        for column, width in enumerate(widths):
            self.setColumnWidth(column, width)


def _copied(sheet: Sheet, rows: Ints, columns: Ints) -> str:
    if len(rows) * len(columns) > _MOST_COPIED:
        raise Error(f"At most {_MOST_COPIED:,} cells can be copied at once. Select fewer.")
    chosen = [sheet.cells(column) for column in columns.tolist()]
    header = [sheet.titles] if len(columns) == len(sheet.titles) else []
    return tab_separated(chain(header, ([column[row] for column in chosen] for row in rows.tolist())))
