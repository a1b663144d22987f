"""The data panel: the training and test tables, with editing."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QMenu

from pcastudio.core.data import editing
from pcastudio.core.data.dataset import Dataset
from pcastudio.core.messages import Message, tr
from pcastudio.core.numerics.arrays import Ints, among
from pcastudio.core.workspace.project import Project
from pcastudio.gui.commands.opening import Opening
from pcastudio.gui.commands.selecting import Selecting
from pcastudio.gui.options.option import View
from pcastudio.gui.options.registry import OF_THE_DATA
from pcastudio.gui.state.session import Session
from pcastudio.gui.widgets import prompts
from pcastudio.gui.widgets.card import Card
from pcastudio.gui.widgets.controls import action_button, passing_menu
from pcastudio.gui.widgets.data_sheets import CLASS_COLUMN, SAMPLE_COLUMN, data_sheet, left_out, names_sheet, remarks_on
from pcastudio.gui.widgets.option_row import OptionRow
from pcastudio.gui.widgets.reading_line import ReadingLine
from pcastudio.gui.widgets.sheet_view import SheetView
from pcastudio.gui.widgets.spreadsheet import Remark, Spreadsheet
from pcastudio.gui.widgets.tabs import FlatTabs
from pcastudio.gui.widgets.text import button_text
from pcastudio.plots.catalogue import class_colours

_MOST_REMARKS_AT_ONCE = 5000
_LETTERS_FOR_WORDS = 125
_ROW_COMMANDS = ("exclude", "include", "assign_class", "rename_class", "split")


class DataTable(Card):
    def __init__(
        self, session: Session, actions: Mapping[str, QAction], opening: Opening, selecting: Selecting
    ) -> None:
        super().__init__()
        self._session, self._actions, self._selecting = session, actions, selecting
        self._shown: tuple[object, ...] = ()
        self.tabs = FlatTabs(tr("Tables"))
        self.options = OptionRow(session, actions, OF_THE_DATA)
        self.tabs.currentChanged.connect(self._show)
        self.reading = ReadingLine(opening, lines=2, with_text=True)
        self.table = SheetView(session, tr("Data table"), self._edit)
        self.tabs.tabBarClicked.connect(self.table.finish_editing)
        for widget in (self.table, self.table.horizontalHeader()):
            widget.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.table.customContextMenuRequested.connect(self._cell_menu)
        self.table.horizontalHeader().customContextMenuRequested.connect(self._header_menu)
        self.header.setContentsMargins(3, 0, 2, 0)
        self.header.addWidget(self.tabs)
        self.header.addWidget(self.reading, 1)
        self.header.addWidget(self.options)
        self.header.addSpacing(6)
        for key in ("exclude", "include"):
            button = action_button(actions[key])
            self.header.addWidget(button)
            actions[key].enabledChanged.connect(button.setVisible)
        self.header.addWidget(self.maximise_button)
        self.body.addWidget(self.table)
        session.changed.connect(self._refresh)
        session.focus_changed.connect(self._follow_selection)

    @property
    def test_place(self) -> int | None:
        """Which test set is shown, or None for the training set."""
        place = self.tabs.currentIndex() - 1
        return place if 0 <= place < len(self._session.project.tests) else None

    @property
    def data(self) -> Dataset | None:
        return _table_at(self._session.project, self.test_place)

    def show_cells(self, test_place: int | None, ids: Ints, variables: Sequence[str]) -> None:
        """Select these samples or, with none, these variables, and put the cursor on the first such cell."""
        self.tabs.setCurrentIndex(0 if test_place is None else test_place + 1)
        data, model = self.data, self.table.sheet_model
        assert data is not None
        wanted = set(variables)
        columns = np.flatnonzero([name in wanted for name in data.variables])
        self._session.select(ids)
        if not len(ids) and test_place is None:
            self._session.select_variables(columns)
        rows = np.flatnonzero(model.marked[model.order])
        first = len(model.sheet.columns) + int(columns[0]) if len(columns) else SAMPLE_COLUMN
        self.table.point_at(model.index(int(rows[0]) if len(rows) else 0, first))

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The words on the buttons give way to the sentence."""
        roomy = self.width() > _LETTERS_FOR_WORDS * self.fontMetrics().averageCharWidth()
        style = Qt.ToolButtonStyle.ToolButtonTextBesideIcon if roomy else Qt.ToolButtonStyle.ToolButtonIconOnly
        for button in (self.reading.swap_button, self.reading.change_button):
            button.setToolButtonStyle(style)

    def _refresh(self) -> None:
        titles = [tr("Training"), *(button_text(test.data.name) for test in self._session.project.tests)]
        self.tabs.set_titles(titles)
        self._show()

    def _show(self) -> None:
        scene, data = self._session.scene, self.data
        colours = class_colours(scene) if scene else {}
        shows_training = scene and self.test_place is None
        self.options.show_view(View(project=self._session.project, scene=scene) if scene and shows_training else None)
        is_fitted_table = scene and shows_training and scene.table is data
        model = scene.model if scene and is_fitted_table else None
        project = self._session.project
        former = project.entry.former if project.entries and self.test_place is not None else None
        if (shown := (data, colours, model, former)) == self._shown:
            return
        self._shown = shown
        self._session.worker.drop(self)
        if data is None:
            self.table.show_sheet(names_sheet(model.rows, colours) if model else Spreadsheet())
            self.reading.show_text(tr("A model file holds its samples' names and scores, but not their measurements."))
            return
        sheet = data_sheet(former.named(data) if former else data, colours, scene if model else None)
        not_compared = int(model.recipe.not_compared(data).sum()) if model else 0
        self.reading.show_table(data, self.test_place, left_out(sheet, not_compared))

        def show(remarks: Mapping[tuple[int, int], Remark]) -> None:
            self.table.show_sheet(replace(sheet, remarks=remarks))

        if len(data.text_cells) <= _MOST_REMARKS_AT_ONCE:
            show(remarks_on(data))
        else:
            show({})
            self._session.worker.submit(self, "", partial(remarks_on, data), show)

    def _follow_selection(self) -> None:
        """Turn to the table that holds the selection."""
        project, selected = self._session.project, self._session.focus.selected
        if not len(selected) or self.table.sheet_model.marked.any() or not project.entries:
            return
        for place, data in enumerate((project.entry.data, *(test.data for test in project.tests))):
            if data and among(data.ids, selected).any():
                self.tabs.setCurrentIndex(place)
                return

    def _edit(self, row: int, column: int, text: str) -> None:
        variable, place = column - len(self.table.sheet.columns), self.test_place
        if column == SAMPLE_COLUMN:
            self._apply(Message("Rename sample"), lambda data: editing.rename_sample(data, row, text), place)
        elif column == CLASS_COLUMN:
            ids = self.table.sheet.ids[[row]]
            self._session.edit(Message("Assign class"), lambda project: project.assign_class(ids, text))
        else:
            self._apply(Message("Edit cell"), lambda data: editing.set_value(data, row, variable, text), place)

    def _apply(self, label: str, edit: Callable[[Dataset], Dataset], place: int | None) -> None:

        def change(project: Project) -> Project:
            data = _table_at(project, place)
            assert data is not None
            return project.with_training(edit(data)) if place is None else project.with_test_edited(place, edit(data))

        self._session.edit(label, change)

    def _cell_menu(self, at: QPoint) -> None:
        menu = passing_menu(self)
        menu.addAction(tr("Copy"), self.table.copy)
        menu.addActions([self._actions[key] for key in _ROW_COMMANDS])
        menu.addSeparator()
        self._add_variable_entries(menu, self.table.selected_cells()[1] if self.table.currentIndex().isValid() else [])
        menu.popup(self.table.viewport().mapToGlobal(at))

    def _header_menu(self, at: QPoint) -> None:
        menu, header = passing_menu(self), self.table.horizontalHeader()
        if header.logicalIndexAt(at) == CLASS_COLUMN:
            menu.addAction(self._actions["rename_class"])
        self._add_variable_entries(menu, [header.logicalIndexAt(at)])
        menu.addAction(self._actions["reimport"])
        menu.popup(header.mapToGlobal(at))

    def _add_variable_entries(self, menu: QMenu, columns: Sequence[int] | Ints) -> None:
        def add(text: str, act: Callable[[], object]) -> None:
            guarded = self._session.unless_moved(act)
            menu.addAction(text, lambda: guarded())

        data, first = self.data, len(self.table.sheet.columns)
        chosen = [int(column) - first for column in columns if column >= first]
        if not data or not chosen:
            return
        if len(chosen) == 1 and not data.axis:
            add(tr("Rename variable…"), partial(self.rename_variable, chosen[0]))
        if self.test_place is not None or len(chosen) == len(data.variables):
            return
        names, count = frozenset(data.variables[column] for column in chosen), len(chosen)
        if names <= self._session.project.entry.recipe.excluded_variables:
            text = tr("Put back {count:,} variable", plural="Put back {count:,} variables", count=count)
            add(text, partial(self._selecting.include_variables, names))
        else:
            text = tr("Exclude {count:,} variable", plural="Exclude {count:,} variables", count=count)
            add(text, partial(self._selecting.exclude_variables, names))

    def rename_variable(self, column: int) -> None:
        shown, place = self.data, self.test_place
        assert shown is not None

        def rename(name: str) -> None:
            self._apply(Message("Rename variable"), lambda data: editing.rename_variable(data, column, name), place)

        prompts.ask_text(self, tr("Name of the variable:"), shown.variables[column], self._session.unless_moved(rename))


def _table_at(project: Project, test_place: int | None) -> Dataset | None:
    if test_place is not None:
        return project.tests[test_place].data
    return project.entry.data if project.entries else None
