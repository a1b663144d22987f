"""The list of test files, each with a tick that shows or hides it."""

from PySide6.QtCore import QItemSelectionModel, Qt
from PySide6.QtGui import QIcon, QResizeEvent
from PySide6.QtWidgets import QFrame, QListWidget, QListWidgetItem

from pcastudio.core.errors import Error
from pcastudio.core.messages import Message, sentences, tr
from pcastudio.core.model.projection import Projection
from pcastudio.gui.state.session import Session
from pcastudio.gui.widgets import theme
from pcastudio.gui.widgets.icons import icon
from pcastudio.gui.widgets.text import tooltip

_MOST_ROWS = 4


class FileList(QListWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.setAccessibleName(tr("Test files; untick one to hide it"))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.itemChanged.connect(self._set_visible, Qt.ConnectionType.QueuedConnection)

    @property
    def place(self) -> int | None:
        return self.currentRow() if 0 <= self.currentRow() < len(self._session.project.tests) else None

    def result(self, place: int) -> Projection | Error | None:
        outcome = self._session.outcome if self._session.up_to_date else None
        return outcome.result(self._session.project.tests[place]) if outcome else None

    def refresh(self) -> None:
        tests = self._session.project.tests
        self.blockSignals(True)
        while self.count() > len(tests):
            self.takeItem(len(tests))
        for place, test in enumerate(tests):
            if place == self.count():
                self.setCurrentItem(QListWidgetItem(self), QItemSelectionModel.SelectionFlag.ClearAndSelect)
            item, result = self.item(place), self.result(place)
            count = len(test.data)
            size = Message(
                "{file} has {count:,} sample.", plural="{file} has {count:,} samples.", count=count, file=test.data.name
            )
            item.setText(test.data.name)
            item.setToolTip(tooltip(sentences(size, self._matching(result))))
            item.setIcon(icon("alert", theme.WARNING) if isinstance(result, Error) else QIcon())
            item.setCheckState(Qt.CheckState.Checked if test.visible else Qt.CheckState.Unchecked)
        self.blockSignals(False)
        self.setVisible(bool(tests))
        # With one file there is nothing to choose between.
        self.setSelectionMode(self.SelectionMode.SingleSelection if len(tests) > 1 else self.SelectionMode.NoSelection)
        if len(tests) == 1:
            self.clearSelection()
        self.setFixedHeight(min(len(tests), _MOST_ROWS) * max(self.sizeHintForRow(0), 0) + 2)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The sentence below the list is about the current file, so that must be in view."""
        super().resizeEvent(event)
        self.executeDelayedItemsLayout()
        self.scrollTo(self.currentIndex())

    def _matching(self, result: Projection | Error | None) -> str:
        if isinstance(result, Error):
            return result.message
        scene = self._session.scene
        if not (result and result.matched and scene):
            return ""
        return Message("Variables matched: {matched}.", matched=result.matched.summary(len(scene.model.variables)))

    def _set_visible(self) -> None:
        for place, test in enumerate(self._session.project.tests[: self.count()]):
            if (ticked := self.item(place).checkState() == Qt.CheckState.Checked) != test.visible:
                self._show_file(place, ticked)

    def _show_file(self, place: int, visible: bool) -> None:
        label = Message("Show test file") if visible else Message("Hide test file")
        self._session.edit(label, lambda project: project.with_test(place, visible=visible))
