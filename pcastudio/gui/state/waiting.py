"""Commands that wait for final results: a validated model, with every test file that is on its way."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QObject, Signal

from pcastudio.core.messages import Message, say, tr
from pcastudio.core.scene import Scene
from pcastudio.core.workspace.holdings import Entry
from pcastudio.gui.state.session import Session

_MODEL_CHANGED = Message("The model was changed while a command was waiting for it, so give that again.")


@dataclass(frozen=True)
class _Command:
    entry: Entry  # the model that the user saw when giving it
    run: Callable[[Scene], object]


class Waiting(QObject):
    ran = Signal()
    dropped = Signal(str)  # why, for the user to acknowledge

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._commands: list[_Command] = []
        self._tests_expected = False
        session.settled.connect(self._run_if_final)
        session.interrupted.connect(self.give_up)
        session.ending.connect(self.give_up)
        session.changed.connect(self._follow_project)

    @property
    def busy(self) -> bool:
        return bool(self._commands)

    def add(self, run: Callable[[Scene], object]) -> None:
        session = self._session
        if not session.project.entries:  # its fit failed while a dialog was open
            self.dropped.emit(say(_MODEL_CHANGED))
            return
        self._commands.append(_Command(session.project.entry, run))
        session.resume()
        if not session.up_to_date:
            session.announced.emit(tr("Waiting for the model to be validated…"))
        elif self._tests_expected:
            session.announced.emit(tr("Waiting for the test files to be read…"))
        self._run_if_final()

    def expect_tests(self, expected: bool) -> None:
        self._tests_expected = expected
        self._run_if_final()

    def give_up(self) -> None:
        self._drop(tr("The work that a command was waiting for has stopped. Nothing was saved or exported."))

    def _follow_project(self) -> None:
        project = self._session.project
        if not all(project.entries and project.entry.is_same_model(command.entry) for command in self._commands):
            self._drop(say(_MODEL_CHANGED))

    def _drop(self, reason: str) -> None:
        if self._commands:
            self._commands.clear()
            self._session.announced.emit("")
            self.dropped.emit(reason)

    def _run_if_final(self) -> None:
        session = self._session
        while self._commands and session.up_to_date and not self._tests_expected:
            assert session.scene is not None
            session.announced.emit("")
            self._commands.pop(0).run(session.scene)
            self.ran.emit()
