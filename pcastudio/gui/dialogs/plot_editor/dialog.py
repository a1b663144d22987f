"""Edits one plot beside a preview that follows every change."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSize, QTimer
from PySide6.QtWidgets import (
    QDialog,
    QFrame,
    QGridLayout,
    QLineEdit,
    QMenu,
    QPushButton,
    QScrollArea,
    QTabWidget,
    QWidget,
)

from pcastudio.core.errors import Error
from pcastudio.core.messages import Message, say, tr
from pcastudio.core.scene import Focus, Scene
from pcastudio.core.style import LegendAt, PlotEdits, Style
from pcastudio.core.workspace.project import Project
from pcastudio.gui.canvas import Canvas, Part, Target
from pcastudio.gui.dialogs.plot_editor.axes_page import AxesPage
from pcastudio.gui.dialogs.plot_editor.classes_page import ClassesPage
from pcastudio.gui.dialogs.plot_editor.legend_page import LegendPage
from pcastudio.gui.dialogs.plot_editor.marks_page import MarksPage
from pcastudio.gui.dialogs.plot_editor.page import Page, Settings, Subject
from pcastudio.gui.dialogs.plot_editor.saved_styles import keep_styles, restyled, saved_styles
from pcastudio.gui.state.session import Session
from pcastudio.gui.state.worker import Worker
from pcastudio.gui.widgets import prompts
from pcastudio.gui.widgets.controls import push_button, row
from pcastudio.gui.widgets.text import button_text, plain_label
from pcastudio.plots.catalogue import KINDS, all_edits, draw, edits_of, unedited
from pcastudio.plots.marks import Drawing

_TYPING_MS = 120
_OPENING_SIZE, _PAGE_WIDTH = QSize(1040, 520), 420


def edit_plot(session: Session, kind: str, parent: QWidget, target: Target | None = None) -> None:
    """Opens the editor, at the part that was double-clicked, and makes what is accepted one step to undo."""
    scene, focus = session.scene, session.focus
    if scene is None:
        return

    def open_editor(drawing: Drawing) -> None:
        editor = PlotEditor(Subject(scene, kind, drawing), focus, session.worker, parent)
        prompts.show(editor, lambda: session.edit(Message("Edit plot"), editor.applied_to))
        if target:
            editor.go_to(target)

    session.worker.submit(edit_plot, "", lambda: unedited(kind, scene, focus), open_editor)


class PlotEditor(QDialog):
    def __init__(self, subject: Subject, focus: Focus, worker: Worker, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Edit plot: {plot}", plot=KINDS[subject.kind].title))
        self._subject, self._focus, self._worker = subject, focus, worker
        self._start = Settings(subject.scene.style, edits_of(subject.kind, subject.scene))
        self.axes, self.legend, self.classes = AxesPage(subject), LegendPage(subject), ClassesPage(subject)
        self.marks = MarksPage(subject, dragged=len(self._start.edits.labels))
        self._pages: tuple[Page, ...] = (self.axes, self.marks, self.classes, self.legend)
        self.preview = Canvas()
        self.preview.setAccessibleName(tr("Preview"))
        self.preview.set_tool("pan")
        self.problem = plain_label()
        self.problem.setStyleSheet("font-weight: bold")
        self.styles = QPushButton(tr("Saved &styles"), autoDefault=False)
        self.styles_menu = QMenu(self)
        self.styles.setMenu(self.styles_menu)
        self.restore = push_button(tr("Restore defaults"), tr("Undo every change of look."), self._restore)
        self._arrange()
        self._show(self._start)
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_MS)
        self._pause.timeout.connect(self._redraw)
        for page in self._pages:
            page.changed.connect(self._pause.start)
        self.styles_menu.aboutToShow.connect(self._list_styles)
        self.preview.edit_requested.connect(self.go_to)
        self.preview.legend_moved.connect(self._move_legend)
        self._redraw()

    def _arrange(self) -> None:
        self.tabs, self._areas = QTabWidget(), dict[Page, QScrollArea]()
        self.tabs.setAccessibleName(tr("Parts of the plot"))
        self.tabs.setMinimumWidth(_PAGE_WIDTH)
        for page in self._pages:
            area = self._areas[page] = QScrollArea(widgetResizable=True)
            area.setFrameShape(QFrame.Shape.NoFrame)
            area.setWidget(page)
            self.tabs.setTabVisible(self.tabs.addTab(area, page.title), not page.is_empty)
        grid = QGridLayout(self)
        grid.addWidget(self.tabs, 0, 0)
        grid.addWidget(self.preview, 0, 1)
        grid.addWidget(self.problem, 1, 0, 1, 2)
        grid.addLayout(row(self.styles, self.restore, None, prompts.ok_cancel(self)), 2, 0, 1, 2)
        grid.setColumnStretch(1, 1)
        grid.setRowStretch(0, 1)
        self.resize(_OPENING_SIZE)

    def go_to(self, target: Target) -> None:
        page: Page = self.axes
        field: QWidget | None = None
        if target.part is Part.CLASS and target.key in self.classes.rows:
            page, field = self.classes, self.classes.rows[target.key].colour_button
        elif target.part is Part.LEGEND and (each := self.classes.rows.get(target.key)) and each.name.isEnabled():
            # A class's name is better changed everywhere than in the legend alone, unless that was done before.
            page, field = self.classes, each.name
            if target.key in self._start.style.legend_texts:
                page, field = self.legend, self.legend.entries[target.key].field
        elif target.part in (Part.CLASS, Part.LEGEND):
            page = self.legend
            field = self.legend.entries[target.key].field if target.key in self.legend.entries else None
        elif target.part is Part.TITLE:
            field = self.axes.heading.field
        elif rows := self.axes.axes.get("x" if target.part is Part.X_AXIS else "y"):
            field = rows.title.field
        if not page.is_empty:
            self.tabs.setCurrentWidget(self._areas[page])
        if field:
            self._areas[page].ensureWidgetVisible(field)
            field.setFocus()
        if isinstance(field, QLineEdit):
            field.selectAll()

    def _show(self, settings: Settings) -> None:
        for page in self._pages:
            page.show_settings(settings)

    def _settings(self) -> Settings:
        settings = self._start
        for page in self._pages:
            settings = page.applied_to(settings)
        return settings

    @property
    def chosen_style(self) -> Style:
        """Raises Error for an entry that cannot be used."""
        settings, scene, kind = self._settings(), self._subject.scene, self._subject.kind
        if settings.edits == self._start.edits:
            return settings.style
        return replace(settings.style, edits=all_edits(kind, replace(scene, style=settings.style), settings.edits))

    def applied_to(self, project: Project) -> Project:
        return replace(project, style=self.chosen_style).rename_classes(self.classes.new_names())

    def _scene_now(self) -> Scene | None:
        """None, with the reason on show, while an entry cannot be used."""
        try:
            style, names = self.chosen_style, self.classes.new_names()
        except Error as problem:
            self.problem.setText(say(problem.message))
            return None
        self.problem.clear()
        return replace(self._subject.scene, style=replace(style, legend_texts=style.legend_texts | names))

    def _redraw(self) -> None:
        def explain(error: Error) -> None:
            self.preview.show_message(error.message)

        if scene := self._scene_now():
            kind, focus = self._subject.kind, self._focus
            self._worker.submit(self, "", lambda: draw(kind, scene, focus), self.preview.show_drawing, explain)

    def _move_legend(self, legend: LegendAt) -> None:
        self.legend.show_place(legend)
        self._redraw()

    def _restore(self) -> None:
        self._show(Settings(restyled(self._start.style, Style()), PlotEdits()))

    def _list_styles(self) -> None:
        self.styles_menu.clear()
        styles = saved_styles()
        for name in styles:
            self.styles_menu.addAction(button_text(name), partial(self.use_style, name))
        self.styles_menu.addSeparator()
        self.styles_menu.addAction(tr("Save this style…"), self._ask_name)
        if styles:
            removing = self.styles_menu.addMenu(tr("Remove"))
            for name in styles:
                removing.addAction(button_text(name), partial(self._remove_style, name))

    def _ask_name(self) -> None:
        prompts.ask_text(self, tr("Name of the style"), "", self.save_style, list(saved_styles()))

    def save_style(self, name: str) -> None:
        if name.strip() and self._scene_now():
            keep_styles(saved_styles() | {name.strip(): self.chosen_style})

    def use_style(self, name: str) -> None:
        if self._scene_now():
            settings = self._settings()
            self._start = replace(self._start, style=restyled(self._start.style, saved_styles()[name]))
            self._show(replace(settings, style=restyled(settings.style, self._start.style)))

    def _remove_style(self, name: str) -> None:
        keep_styles({other: style for other, style in saved_styles().items() if other != name})

    def accept(self) -> None:
        if self._scene_now():
            super().accept()

    def done(self, result: int) -> None:
        self._pause.stop()
        self._worker.drop(self)
        super().done(result)
