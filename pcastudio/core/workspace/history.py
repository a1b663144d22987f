"""Undo and redo: a list of labelled projects that share their arrays."""

from dataclasses import dataclass, field, replace

from pcastudio.core.model.model import Model
from pcastudio.core.workspace.holdings import Entry
from pcastudio.core.workspace.project import Project

_MOST_STATES = 200
# Each edit of a cell copies its table, so large tables keep a shorter history.
_MOST_BYTES, _FEWEST_STATES = 1_500_000_000, 3


@dataclass(frozen=True, eq=False)
class State:
    label: str
    project: Project
    revision: object = field(default_factory=object)  # survives the arrival of a fit, which is no edit


@dataclass(frozen=True, eq=False)
class History:
    states: tuple[State, ...]
    place: int = 0

    @property
    def now(self) -> State:
        return self.states[self.place]

    @property
    def undo_label(self) -> str:
        return self.now.label if self.place else ""

    @property
    def redo_label(self) -> str:
        return self.states[self.place + 1].label if self.place + 1 < len(self.states) else ""

    def pushed(self, label: str, project: Project, merge: bool = False) -> "History":
        """`merge` folds a run of like changes, such as the moves of one drag, into one."""
        kept = self.states[: self.place + 1]
        if merge and self.undo_label == label:
            kept = kept[:-1]
        states = (*kept, State(label, project))[-_MOST_STATES:]
        while len(states) > _FEWEST_STATES and _bytes(states) > _MOST_BYTES:
            states = states[1:]
        return History(states, len(states) - 1)

    def moved(self, steps: int) -> "History":
        return replace(self, place=min(max(self.place + steps, 0), len(self.states) - 1))

    def with_fit(self, entry: Entry, model: Model) -> "History":
        """The model, put into every state that was waiting for it."""

        def filled(project: Project) -> Project:
            if not any(other.awaits(entry) for other in project.entries):
                return project
            entries = (replace(other, model=model) if other.awaits(entry) else other for other in project.entries)
            return replace(project, entries=tuple(entries))

        return replace(self, states=tuple(replace(state, project=filled(state.project)) for state in self.states))


def _bytes(states: tuple[State, ...]) -> int:
    sizes = {}
    for state in states:
        for table in state.project.tables:
            sizes[id(table.values)] = table.values.nbytes
    return sum(sizes.values())
