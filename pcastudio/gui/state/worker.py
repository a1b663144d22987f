"""Runs long work off the window's thread."""

import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from pcastudio.core import progress
from pcastudio.core.errors import Error
from pcastudio.core.messages import Message, say

_SECONDS_BETWEEN_REPORTS = 0.05


@dataclass(eq=False, kw_only=True)
class _Task:
    key: object
    label: str
    done: Callable[[Any], object]
    failed: Callable[[Error], object] | None
    abandoned: Callable[[], object] | None
    faulted: Callable[[], object] | None
    writes: bool
    dropped: bool = False
    fraction: float | None = None
    reported_at: float = 0.0


class Worker(QObject):
    """Runs pure functions and hands their results to the window's thread. A superseded result is dropped."""

    changed = Signal()
    refused = Signal(str)  # the text of an Error that the caller did not ask to handle
    _finished = Signal(object, object, object)
    _progressed = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        # More than one thread, so that a plot or an autosave does not queue behind a long validation.
        self._threads = ThreadPoolExecutor(4, thread_name_prefix="worker")
        self._tasks: dict[object, _Task] = {}
        self._closed = False
        # One result for each turn of the event loop: a chain of quick tasks would else be one long freeze.
        self._results: deque[tuple[_Task, object, BaseException | None]] = deque()
        self._next_turn = QTimer(self, singleShot=True, interval=0)
        self._next_turn.timeout.connect(self._deliver_next)
        self._finished.connect(self._receive, Qt.ConnectionType.QueuedConnection)
        self._progressed.connect(self.changed, Qt.ConnectionType.QueuedConnection)

    def submit(
        self,
        key: object,
        label: str,
        work: Callable[[], Any],
        done: Callable[[Any], object],
        failed: Callable[[Error], object] | None = None,
        abandoned: Callable[[], object] | None = None,
        *,
        faulted: Callable[[], object] | None = None,
        writes: bool = False,
    ) -> None:
        """Start `work`, in place of any task with this key. A task with no label is not shown and cannot be cancelled.

        `abandoned` runs when the user cancels. `faulted`, or else that too, runs after an unexpected exception.
        `cancel` spares a task that `writes` a file.
        """
        if self._closed:
            return
        self.drop(key)
        task = _Task(
            key=key,
            label=label,
            done=done,
            failed=failed,
            abandoned=abandoned,
            faulted=faulted or abandoned,
            writes=writes,
        )
        self._tasks[key] = task
        self._threads.submit(self._run, task, work)
        self.changed.emit()

    @property
    def idle(self) -> bool:
        return not self._tasks

    @property
    def status(self) -> tuple[str, float | None] | None:
        """The label and progress of the newest task that the user should see."""
        shown = self._shown()
        return (say(shown[-1].label), shown[-1].fraction) if shown else None

    def running(self, key: object) -> bool:
        return key in self._tasks

    def drop(self, key: object) -> None:
        if task := self._tasks.pop(key, None):
            task.dropped = True
            self.changed.emit()

    def cancel(self) -> None:
        """Stop all that the user sees running, except the writing of files."""
        for task in self._shown():
            if not task.writes:
                self._abandon(task)

    def cancel_shown(self) -> None:
        """For the button beside the progress bar: a write stops only if it is the very task that the bar shows."""
        shown = self._shown()
        if shown and shown[-1].writes:
            self._abandon(shown[-1])
        else:
            self.cancel()

    def close(self) -> None:
        self._closed = True
        for key in list(self._tasks):
            self.drop(key)
        self._threads.shutdown(cancel_futures=True)

    def _shown(self) -> list[_Task]:
        return [task for task in self._tasks.values() if task.label]

    def _abandon(self, task: _Task) -> None:
        if task.dropped:
            return
        self.drop(task.key)
        if task.abandoned:
            task.abandoned()

    def _run(self, task: _Task, work: Callable[[], Any]) -> None:
        def listen(fraction: float | None) -> None:
            if task.dropped:
                raise progress.Cancelled
            if fraction is not None and time.monotonic() - task.reported_at > _SECONDS_BETWEEN_REPORTS:
                task.fraction, task.reported_at = fraction, time.monotonic()
                self._progressed.emit()

        try:
            with progress.listening(listen):
                progress.report()
                self._finished.emit(task, work(), None)
        except progress.Cancelled:
            pass
        except MemoryError:
            error = Error(Message("There is not enough free memory for this. Close other programs."))
            self._finished.emit(task, None, error)
        except BaseException as failure:  # a panic in a compiled library is no Exception
            self._finished.emit(task, None, failure)

    def _receive(self, task: _Task, result: object, failure: BaseException | None) -> None:
        self._results.append((task, result, failure))
        self._next_turn.start()

    def _deliver_next(self) -> None:
        finished = self._results.popleft()
        if self._results:
            self._next_turn.start()
        self._deliver(*finished)

    def _deliver(self, task: _Task, result: object, failure: BaseException | None) -> None:
        if task.dropped:
            return
        del self._tasks[task.key]
        try:
            if failure is None:
                task.done(result)
            elif not isinstance(failure, Error):
                if task.faulted:
                    task.faulted()
                raise failure
            elif task.failed:
                task.failed(failure)
            else:
                self.refused.emit(say(failure.message))
        finally:
            self.changed.emit()
