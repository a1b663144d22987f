"""Tabs as plain words, the current one underlined."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QTabBar

_PADDING, _MOST_LETTERS = 9, 24
_MANY_TABS = 5


class FlatTabs(QTabBar):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setExpanding(False)
        self.setDrawBase(False)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def set_titles(self, titles: Sequence[str]) -> None:
        """With no signal. A bar in view lays out all its tabs for each one added, so it is hidden for many."""
        is_many = abs(len(titles) - self.count()) > _MANY_TABS and self.isVisible()
        with QSignalBlocker(self):
            if is_many:
                self.hide()
            while self.count() > len(titles):
                self.removeTab(self.count() - 1)
            for place, title in enumerate(titles):
                if place == self.count():
                    self.addTab(title)
                elif self.tabText(place) != title:
                    self.setTabText(place, title)
            if is_many:
                self.show()

    def tabSizeHint(self, index: int) -> QSize:
        metrics = self.fontMetrics()
        width = min(metrics.horizontalAdvance(self.tabText(index)), _MOST_LETTERS * metrics.averageCharWidth())
        return QSize(width + 2 * _PADDING, metrics.height() + 9)

    def minimumSizeHint(self) -> QSize:
        return super().minimumSizeHint().boundedTo(self.sizeHint())

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, palette = QPainter(self), self.palette()
        for index in range(self.count()):
            tab, current = self.tabRect(index), index == self.currentIndex()
            text = self.fontMetrics().elidedText(
                self.tabText(index), Qt.TextElideMode.ElideMiddle, tab.width() - _PADDING
            )
            painter.setPen((palette.text() if current else palette.placeholderText()).color())
            painter.drawText(tab, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextHideMnemonic, text)
            if current:
                thickness = 4 if self.hasFocus() else 2
                painter.fillRect(tab.adjusted(3, tab.height() - thickness, -3, 0), palette.highlight())
