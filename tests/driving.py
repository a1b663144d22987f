"""Driving the real window."""

import time

from PySide6.QtCore import QEvent, QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication, QDialog, QMessageBox


def settle(window, seconds=60):
    """Until no work is left."""
    deadline, quiet = time.monotonic() + seconds, 0
    while quiet < 3:
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        quiet = quiet + 1 if window.session.worker.idle else 0
        assert time.monotonic() < deadline, "the window is still busy"
        if not quiet:
            time.sleep(0.001)


def drop(window, *paths):
    files = QMimeData()
    files.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    keys, button = Qt.KeyboardModifier.NoModifier, Qt.MouseButton.LeftButton
    window.dropEvent(QDropEvent(QPointF(50, 50), Qt.DropAction.CopyAction, files, button, keys))
    settle(window)


def run(window, command):
    action = window.menus.actions[command]
    assert action.isEnabled(), command
    action.trigger()
    settle(window)


def dialog(window):
    """The topmost open dialog, or None."""
    return next((each for each in reversed(window.findChildren(QDialog)) if each.isVisible()), None)


def accept(window):
    dialog(window).accept()
    settle(window)


def answer(window, label):
    """Press a message box's button, and return the box's text."""
    box = dialog(window)
    assert isinstance(box, QMessageBox), box
    text = box.text()
    next(button for button in box.buttons() if button.text().replace("&", "") == label).click()
    settle(window)
    return text
