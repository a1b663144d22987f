"""The one mutable object: the current project, its history and the selection."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from PySide6.QtCore import QObject, Signal

from pcastudio.core.errors import Error
from pcastudio.core.messages import Message, say, tr
from pcastudio.core.model import fitting
from pcastudio.core.model.model import Model
from pcastudio.core.numerics.arrays import Ints
from pcastudio.core.scene import Focus, Scene
from pcastudio.core.style import Style
from pcastudio.core.workspace.history import History, State
from pcastudio.core.workspace.holdings import Entry
from pcastudio.core.workspace.outcome import Outcome, evaluate
from pcastudio.core.workspace.project import Project
from pcastudio.gui.state.worker import Worker

# A table this small is validated so soon that a provisional plot would only flicker.
_SKETCH_ABOVE_CELLS = 5000
_FIT, _PLACE, _FIT_OTHER = "fit", "place", "fit another model"


class Session(QObject):
    changed = Signal()  # the project, or the scene
    focus_changed = Signal()
    refused = Signal(str)  # a sentence in the reader's language, for the user to acknowledge
    announced = Signal(str)  # one for the status bar
    settled = Signal()  # the scene is final, and is that of the project
    ending = Signal()  # the present work is about to be replaced
    started = Signal()  # all earlier work is gone
    interrupted = Signal()  # a fit failed or was stopped, so whatever waits for it waits in vain

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.worker = Worker(self)
        self.worker.refused.connect(self.refused)
        self.history = History((State("", Project()),))
        self.outcome: Outcome | None = None
        self.scene: Scene | None = None  # lags behind the project while `up_to_date` is false
        self.focus = Focus()
        self.variables: Ints = np.empty(0, np.int64)  # selected columns of the training table
        self.shown = list(self.project.shown)  # the kind of each plot; looking at another is no edit
        self._saved = self.history.now.revision
        self._analysis: fitting.Analysis | None = None
        self._fitting: Entry | None = None
        self._redoing = False  # the last move in the history was forwards
        self._stepping_back = False  # from a failed fit, whose cause the user has been told

    @property
    def project(self) -> Project:
        return self.history.now.project

    @property
    def up_to_date(self) -> bool:
        return self.scene is not None and self._outcome_is_current

    @property
    def _outcome_is_current(self) -> bool:
        return bool(self.project.entries and self.outcome and self.outcome.covers(self.project))

    @property
    def modified(self) -> bool:
        project = self.project
        # A model that was merely opened is safe in its own file.
        own_work = project.tests or project.style != Style() or any(entry.data for entry in project.entries)
        return self.history.now.revision is not self._saved and bool(own_work)

    def snapshot(self) -> State:
        """The work as a project file should hold it."""
        return replace(self.history.now, project=replace(self.project, shown=(self.shown[0], self.shown[1])))

    def start(self, project: Project, saved: bool = True) -> None:
        """Replace all work, history included."""
        self.ending.emit()
        for key in (_FIT, _PLACE, _FIT_OTHER):
            self.worker.drop(key)
        self.worker.cancel()
        self.history = History((State("", project),))
        self._saved = self.history.now.revision if saved else None
        self.outcome = self.scene = None
        self._stepping_back = False
        self.shown = list(project.shown)
        self.started.emit()
        self.clear_selection()
        self._refresh()

    def carry_on(self, other: "Session") -> None:
        """Take over another window's work as it stands."""
        self.start(other.snapshot().project)
        self.history, self._saved, self.outcome = other.history, other._saved, other.outcome
        self._refresh()

    def resume(self) -> None:
        """Go on with a fit that was stopped."""
        if not self.up_to_date and not any(map(self.worker.running, (_FIT, _PLACE))):
            self._refresh()

    def mark_saved(self, revision: object) -> None:
        self._saved = revision
        self.changed.emit()

    def edit(self, label: str, edit: Callable[[Project], Project], merge: bool = False) -> None:
        """The entry point of every edit: a function of the project as it is now, so that none undoes another.

        An Error that it raises is shown. An edit that cannot be fitted is taken back. `merge` folds a run of edits with
        one label, such as the moves of a drag, into one step of Undo.
        """
        try:
            project = edit(self.project)
        except Error as error:
            self.refused.emit(say(error.message))
            return
        if project is not self.project:
            self._redoing = self._stepping_back = False
            self.history = self.history.pushed(label, project, merge)
            self._refresh()

    def escape(self) -> None:
        """Select nothing or, with nothing selected, stop the work in hand. No edit and no write is lost by it."""
        if len(self.focus.selected) or len(self.focus.compared) or len(self.variables):
            self.clear_selection()
        else:
            self.worker.cancel()

    def unless_moved(self, then: Callable[..., object]) -> Callable[..., None]:
        """`then`, for a dialog's answer: background work may swap the model or a table while the dialog is open."""
        before = self.project

        def guarded(*arguments: object) -> None:
            if self.project.has_tables_of(before):
                then(*arguments)
            else:
                self.refused.emit(tr("The data changed in the meantime, so nothing was done. Give the command again."))

        return guarded

    def undo(self) -> None:
        self._redoing = False
        self.history = self.history.moved(-1)
        self._refresh()

    def redo(self) -> None:
        self._redoing = True
        self.history = self.history.moved(1)
        self._refresh()

    def select(self, ids: Ints, add: bool = False) -> None:
        self.focus = replace(self.focus, selected=np.union1d(self.focus.selected, ids) if add else np.sort(ids))
        if not add:
            self.variables = self.variables[:0]
        self.focus_changed.emit()

    def select_variables(self, columns: Ints, add: bool = False) -> None:
        self.variables = np.union1d(self.variables if add else columns[:0], columns)
        self.focus_changed.emit()

    def mark_for_comparison(self) -> None:
        self.focus = Focus(compared=self.focus.selected)
        self.focus_changed.emit()

    def clear_selection(self) -> None:
        self.focus, self.variables = Focus(), self.variables[:0]
        self.focus_changed.emit()

    def _refresh(self) -> None:
        project, earlier = self.project, self.outcome
        self.worker.drop(_PLACE)
        if project.fitted:
            self.worker.drop(_FIT)
        else:
            self.worker.drop(_FIT_OTHER)
        if not project.entries:
            self.outcome = self.scene = self._analysis = None
        elif self._outcome_is_current:
            self._show(earlier)
            return
        elif model := project.entry.model:
            self._submit(_PLACE, Message("Projecting"), lambda: evaluate(project, model, earlier), self._show)
        elif not (self.worker.running(_FIT) and self._fitting and project.entry.awaits(self._fitting)):
            self._fit(project)
        self.changed.emit()

    def _fit(self, project: Project) -> None:
        entry = self._fitting = project.entry
        data, recipe = entry.data, entry.recipe
        assert data is not None
        known = self._analysis if self._analysis and self._analysis.serves(data, recipe) else None
        self._analysis = known

        def outcome_of(analysis: fitting.Analysis) -> Outcome:
            return evaluate(project, entry.built(analysis))

        def finish() -> tuple[fitting.Analysis, Outcome]:
            analysis = known or fitting.analyse(data, recipe)
            return analysis, outcome_of(analysis)

        def finished(result: tuple[fitting.Analysis, Outcome]) -> None:
            self._analysis, self.outcome = result
            self.history = self.history.with_fit(entry, self.outcome.base.model)
            self._refresh()

        def sketched(outcome: Outcome) -> None:
            self._submit(_FIT, Message("Validating"), finish, finished)
            self._show(outcome)

        quick = data.values.size < _SKETCH_ABOVE_CELLS and not np.isnan(data.values).any()
        if known or (quick and self.scene):
            self._submit(_FIT, Message("Fitting"), finish, finished)
        else:
            self._submit(_FIT, Message("Fitting"), lambda: outcome_of(fitting.sketch(data, recipe)), sketched)

    def _submit(self, key: str, label: str, work: Callable[[], Any], done: Callable[[Any], object]) -> None:
        self.worker.submit(key, label, work, done, self._take_back, self._stop, faulted=self._take_back)

    def _show(self, outcome: Outcome | None) -> None:
        assert outcome is not None
        self.outcome, self.scene = outcome, outcome.scene(self.project)
        self.changed.emit()
        if self.up_to_date:
            self._stepping_back = False
            self._fit_another()
            self.settled.emit()

    def _fit_another(self) -> None:
        """An edit such as renaming a class unfits the other models too. Fit them unseen, for comparisons."""
        unfitted = [entry for entry in self.project.entries if entry.model is None]
        if not unfitted or self.worker.running(_FIT_OTHER):
            return
        entry = unfitted[0]

        def fit() -> Model:
            assert entry.data is not None
            return entry.built(fitting.analyse(entry.data, entry.recipe))

        def fitted(model: Model) -> None:
            self.history = self.history.with_fit(entry, model)
            if self.up_to_date:
                self._fit_another()

        # One that cannot be fitted says why when the user turns to it.
        self.worker.submit(_FIT_OTHER, "", fit, fitted, failed=lambda _: None)

    def _stop(self) -> None:
        """The edits stay, unfitted. An earlier model's results are not shown in their place."""
        self.scene = None
        self.interrupted.emit()
        self.changed.emit()
        self.announced.emit(tr("Stopped, with your changes kept. Press F5 to fit the model, or undo."))

    def _take_back(self, error: Error | None = None) -> None:
        """Undo one step only: the edits before it may be sound, and are fitted next."""
        if self._redoing and self.history.redo_label:
            # A later edit may have mended this one, and must not be out of reach.
            self.redo()
            return
        explained, self._redoing = self._stepping_back, False
        if label := self.history.undo_label:
            self._stepping_back = True
            self.history = self.history.moved(-1)
            self.interrupted.emit()
            self._refresh()
            self.announced.emit(tr("Taken back: {change}. Redo tries again.", change=label))
        else:
            self._stop()
        if error and not explained:
            self.refused.emit(say(error.message))
