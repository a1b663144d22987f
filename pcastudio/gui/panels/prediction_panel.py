"""The prediction panel: the test files, and a verdict for each of their samples."""

from collections.abc import Mapping

from PySide6.QtCore import QModelIndex, QRectF, Qt, Signal
from PySide6.QtGui import QAction, QMouseEvent, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QFrame, QScrollArea, QVBoxLayout, QWidget

from pcastudio.core.errors import Error
from pcastudio.core.messages import Message, say, sentences, tr
from pcastudio.core.model.result_columns import Q
from pcastudio.core.scene import Scene
from pcastudio.gui.commands.opening import Opening
from pcastudio.gui.state.session import Session
from pcastudio.gui.widgets.card import Card
from pcastudio.gui.widgets.controls import ElidedLabel, action_button, embolden, icon_button, row
from pcastudio.gui.widgets.file_list import FileList
from pcastudio.gui.widgets.reading_line import ReadingLine
from pcastudio.gui.widgets.sheet_view import SheetView
from pcastudio.gui.widgets.spreadsheet import Spreadsheet
from pcastudio.gui.widgets.text import flowing_label
from pcastudio.gui.widgets.verdict_sheet import leading_columns, tally, verdict_sheet
from pcastudio.plots.catalogue import class_colours

_REASON_LINES = 6


class PredictionStrip(QWidget):
    """All that shows of the panel while it is folded."""

    def __init__(self, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._unfold = actions["predictions"]
        self.add_button = action_button(actions["add_test"], with_text=False)
        unfold = icon_button("chevron-double-left", tr("Show the predictions"), self._unfold.trigger)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(1, 3, 1, 3)
        layout.setSpacing(2)
        layout.addWidget(unfold)
        layout.addWidget(self.add_button)
        layout.addStretch()
        self.setFixedWidth(self.sizeHint().width())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._unfold.trigger()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        painter.setPen(self.palette().placeholderText().color())
        painter.translate(self.width(), self.add_button.geometry().bottom() + 10)
        painter.rotate(90)
        painter.drawText(QRectF(0, 0, self.height(), self.width()), Qt.AlignmentFlag.AlignVCenter, tr("Predictions"))


class PredictionPanel(Card):
    explain = Signal(object)  # a sample's identity
    width_wanted = Signal(int, int)  # for the names and verdicts, and for T² and Q as well

    def __init__(self, session: Session, actions: Mapping[str, QAction], opening: Opening) -> None:
        super().__init__()
        self._session = session
        self._listed: tuple[object, ...] = ()
        self._fitted: tuple[object, ...] = ()
        self.title = ElidedLabel()
        embolden(self.title)
        self.files = FileList(session)
        self.files.currentRowChanged.connect(self._show_message)
        self.files.addActions([actions["match"], actions["remove_test"]])
        self.files.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.reading = ReadingLine(opening, lines=3, with_text=False)
        self.message, self.reason = flowing_label(), flowing_label()
        self.reason.setAccessibleName(tr("Reason for the verdict"))
        self.reason.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.table = SheetView(session, tr("Predictions"))
        self.table.room_changed.connect(self._fit_table, Qt.ConnectionType.QueuedConnection)
        self.table.activated.connect(self._explain_row)
        self.why = icon_button("chart-bar", tr("Show why"), self._explain_selected, with_text=True)
        self.why.setToolTip(tr("Plot each variable's part in the verdict."))
        self._lay_out(actions)
        session.changed.connect(self._refresh)
        session.focus_changed.connect(self._show_reason)

    def _lay_out(self, actions: Mapping[str, QAction]) -> None:
        self.header.addSpacing(5)
        self.header.addWidget(self.title, 1)
        for key in ("add_test", "match", "remove_test"):
            self.header.addWidget(action_button(actions[key], with_text=False))
        self.header.addWidget(self.maximise_button)
        self.header.addWidget(icon_button("chevron-double-right", tr("Fold away"), actions["predictions"].trigger))
        for label in (self.message, self.reason):
            label.setMargin(6)
        reason_area = QScrollArea()
        reason_area.setWidget(self.reason)
        reason_area.setAccessibleName(self.reason.accessibleName())
        reason_area.setWidgetResizable(True)
        reason_area.setFrameShape(QFrame.Shape.NoFrame)
        reason_area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        reason_area.setFixedHeight(_REASON_LINES * self.fontMetrics().lineSpacing() + 12)
        self.reason.setBackgroundRole(QPalette.ColorRole.AlternateBase)
        for widget in (self.files, self.reading, self.message):
            self.body.addWidget(widget)
        self.body.addWidget(self.table, 1)
        self.body.addWidget(reason_area)
        self.body.addLayout(row(self.why, None, action_button(actions["trust"])))

    @property
    def test_place(self) -> int | None:
        return self.files.place

    def _final_scene(self) -> Scene | None:
        return self._session.scene if self._session.up_to_date else None

    def _refresh(self) -> None:
        session, scene = self._session, self._final_scene()
        several = len(session.project.entries) > 1
        self.title.setText(
            tr("Predictions by {model}", model=session.project.entry.name) if several else tr("Predictions")
        )
        self.files.refresh()
        self._show_message()
        self._show_reason()
        # Verdicts of another model, or of one that is not validated yet, are never on screen.
        listed = (scene.tests, class_colours(scene)) if scene else ()
        if listed != self._listed:
            if not scene or not self._listed or self._listed[0] != scene.tests:
                self.table.setEnabled(False)
            self._listed = listed
            if scene:
                session.worker.submit(self, "", lambda: verdict_sheet(scene), self._show_sheet)
            else:
                session.worker.drop(self)
        if not scene and (session.scene is None or session.scene.model.provisional):
            self.table.show_sheet(Spreadsheet())

    def _show_sheet(self, sheet: Spreadsheet) -> None:
        self.table.show_sheet(sheet)
        self.table.setEnabled(True)
        if len(sheet):
            keys = [column.key for column in sheet.columns]
            self.width_wanted.emit(self._width_of(leading_columns(sheet)), self._width_of(keys.index(Q.key) + 1))
        self._fit_table()

    def _width_of(self, columns: int) -> int:
        cells = sum(self.table.columnWidth(place) for place in range(columns))
        return cells + self.table.verticalScrollBar().sizeHint().width() + 4

    def _fit_table(self) -> None:
        if self._fitted != (fitting := (self.table.sheet, self.table.viewport().width())):
            self._fitted = fitting
            self.table.end_on_a_whole_column(leading_columns(self.table.sheet))

    def _show_message(self) -> None:
        project, scene = self._session.project, self._final_scene()
        result, place = None, self.test_place
        self.reading.setVisible(place is not None)
        if place is not None:
            result = self.files.result(place)
            self.reading.show_table(project.tests[place].data, place)
        if isinstance(result, Error):
            text = say(result.message)
        elif project.entries and project.entry.pooled and project.entry.data:
            text = tr(
                "Explore together: the test samples are inside this model, so it does not predict them. "
                "Choose another model for predictions."
            )
        elif not project.tests:
            text = tr("Add test data, or drop its files on this window, to see where new samples fall.")
        elif scene and scene.model.pooled:
            text = say(sentences(Message("This model was fitted on training and test samples together."), tally(scene)))
        elif scene:
            text = say(tally(scene))
        else:
            return
        self.message.setText(text)

    def _show_reason(self) -> None:
        scene, selected = self._final_scene(), self._session.focus.selected
        found = scene.locate(int(selected[0])) if scene and len(selected) == 1 else None
        self.why.setEnabled(bool(found))
        self.reason.setForegroundRole(QPalette.ColorRole.Text if found else QPalette.ColorRole.PlaceholderText)
        if found:
            projection, place = found
            self.reason.setText(
                tr("{sample}: {reason}", sample=projection.samples[place], reason=projection.reason(place))
            )
        else:
            self.reason.setText(tr("Select one sample to read the reason for its verdict.") if scene else "")

    def _explain_row(self, index: QModelIndex) -> None:
        self.explain.emit(int(self.table.sheet.ids[self.table.sheet_model.order[index.row()]]))

    def _explain_selected(self) -> None:
        self.explain.emit(int(self._session.focus.selected[0]))
