"""The preprocessing steps in order, with what they learned from the training set."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from pcastudio.core import progress
from pcastudio.core.data.grid import Grid
from pcastudio.core.errors import Error
from pcastudio.core.messages import Message, sentences
from pcastudio.core.numerics.arrays import Flags, Floats, require_shape, row_blocks
from pcastudio.core.preprocessing.completion import Completer
from pcastudio.core.preprocessing.steps import Step
from pcastudio.core.preprocessing.steps.kind import StepKind

Problems = dict[int, str]  # row -> why it has no result, in whole sentences
_TOO_LITTLE = Message("Too much of what sets samples apart is in its missing cells.")
# Where components leave less of the variance than this, the errors of NIPALS would swamp the true residual.
_LITTLE_NOISE = 0.1


@dataclass(frozen=True)
class _Link:
    kind: StepKind
    parameters: dict[str, float]
    grid: Grid  # the columns that go in
    out: Grid


@dataclass(frozen=True, eq=False)
class Chain:
    """`stage` runs the leading steps that learn nothing, so that cross-validation can do them once; `finish` runs
    the rest. A row that a step cannot treat comes out as NaN, with its reason in `problems`."""

    source: Grid  # the variables that a sample must have
    steps: tuple[Step, ...]
    learned: tuple[Floats, ...] = ()  # one for each step that learns, in order
    # Runs ahead of the first step that mixes a row's cells, which a gap would distort, or else after the last.
    completer: Completer | None = None
    completes_training: bool = False  # the training set has gaps too, so each fold learns its own completer

    def __post_init__(self) -> None:
        if self.learned:
            for link, learned in zip((link for link in self._links if link.kind.learn), self.learned, strict=True):
                require_shape((len(link.grid),), learned=learned)
        if self.completer:
            require_shape((len(self._grids[self._first_mixer]),), completer=self.completer.floor)

    @property
    def grid(self) -> Grid:
        """The columns that reach the latent model."""
        return self._grids[-1]

    @property
    def differs_by_fold(self) -> bool:
        """Whether what becomes of a training row depends on the others."""
        return self.completes_training or self._first_learner < len(self._links)

    def with_completer(self, values: Floats, complete: bool, scaling: str, always: bool = False) -> "Chain":
        """With a completer learned from these training rows, if gaps in them or in test rows would need one.

        `always` is for a latent model that cannot work around a gap.
        """
        mixes = always or self._first_mixer < len(self._links)
        if complete and not mixes:
            return self
        completer = self._completer_of(values, 0, scaling, 1.0 if mixes else _LITTLE_NOISE)
        needed = mixes or completer.unexplained < _LITTLE_NOISE
        return replace(self, completer=completer, completes_training=not complete) if needed else self

    def for_fold(self, staged: Floats) -> "Chain":
        """With the completer that only these training rows teach. That is slow, so callers keep the result."""
        if not self.completer or not self.completes_training:
            return self
        return replace(self, completer=self._completer_of(staged, self._first_learner, self.completer.scaling.method))

    def apply(self, values: Floats, problems: Problems | None = None) -> Floats:
        return self.finish(self.stage(values, problems), problems)

    def stage(self, values: Floats, problems: Problems | None = None) -> Floats:
        rows = _read_only(values)
        for place, link in enumerate(self._links[: self._first_learner]):
            rows = _run(link, self._completed(place, rows, problems), (), problems)
        return rows if rows.flags.writeable else values

    def finish(self, staged: Floats, problems: Problems | None = None) -> Floats:
        learned, rows = iter(self.learned), _read_only(staged)
        for place, link in self._later_links:
            rows = self._completed(place, rows, problems)
            if link:
                rows = _run(link, rows, (next(learned),) if link.kind.learn else (), problems)
        return rows if rows.flags.writeable else staged

    def learn(
        self, staged: Floats, problems: Problems | None = None, overwrite: bool = False
    ) -> tuple["Chain", Floats]:
        """With what the steps learn from these rows, which taught the completer, and the rows as it leaves them."""
        learned, rows = list[Floats](), staged if overwrite else _read_only(staged)
        for place, link in self._later_links:
            if self.completes_training:
                rows = self._completed(place, rows, None)
            if link:
                lesson = _lesson(link, rows)
                learned += lesson
                rows = _run(link, rows, lesson, problems)
        chain = replace(self, learned=tuple(learned)) if learned else self
        return chain, rows if rows.flags.writeable else staged

    def _completer_of(self, values: Floats, steps_done: int, scaling: str, wanted_below: float = 1.0) -> Completer:
        for link in self._links[steps_done : self._first_mixer]:
            values = _run(link, _read_only(values), _lesson(link, values), None)
        return Completer.learn(values, scaling, wanted_below)

    def _completed(self, place: int, values: Floats, problems: Problems | None) -> Floats:
        if place != self._first_mixer or not self.completer:
            return values
        values, doubtful = self.completer.fill(values)
        if problems is not None:
            problems |= {row: problems.get(row, _TOO_LITTLE) for row in np.flatnonzero(doubtful).tolist()}
        return values

    @property
    def _grids(self) -> list[Grid]:
        return [self.source, *(link.out for link in self._links)]

    @property
    def _later_links(self) -> list[tuple[int, _Link | None]]:
        """Those that `finish` runs, by their place. The last place has no link, but may have the completer."""
        return list(enumerate([*self._links, None]))[self._first_learner :]

    @cached_property
    def _first_mixer(self) -> int:
        return next((place for place, link in enumerate(self._links) if not link.kind.cellwise), len(self._links))

    @cached_property
    def _first_learner(self) -> int:
        first = next((place for place, link in enumerate(self._links) if link.kind.learn), len(self._links))
        return min(first, self._first_mixer) if self.completes_training else first

    @cached_property
    def _links(self) -> list[_Link]:
        links: list[_Link] = []
        for place, step in enumerate(self.steps):
            kind, parameters = step.kind, dict(step.parameters)
            grid = links[-1].out if links else self.source
            if place and step.name == self.steps[place - 1].name == "keep":
                # Keeping one range and then another means both, not their overlap.
                earlier = links.pop()
                grid = earlier.grid
                parameters = earlier.parameters | {f"{name}{place}": end for name, end in parameters.items()}
            try:
                if kind.check:
                    kind.check(grid, **parameters)
                links.append(_Link(kind, parameters, grid, kind.regrid(grid, **parameters) if kind.regrid else grid))
            except Error as unsuited:
                raise Error(
                    sentences(Message("{step} cannot be applied.", step=step.title), unsuited.message)
                ) from None
        return links


def _read_only(values: Floats) -> Floats:
    """Steps work in place wherever they may write, which saves a copy of the table for each."""
    view = values.view()
    view.flags.writeable = False
    return view


def _lesson(link: _Link, training: Floats) -> tuple[Floats, ...]:
    return (link.kind.learn(training),) if link.kind.learn else ()


def _run(link: _Link, values: Floats, learned: tuple[Floats, ...], problems: Problems | None) -> Floats:
    in_place = values.flags.writeable and not link.kind.regrid
    result = values if in_place else np.empty((len(values), len(link.out)))
    for block in row_blocks(values, cells=100_000):
        progress.report()
        with np.errstate(all="ignore"):
            treated = link.kind.apply(values[block], link.grid, *learned, **link.parameters)
        if not link.kind.regrid and not np.isfinite(treated).all():
            missing = np.isnan(values[block])
            broken = ~(np.isfinite(treated) | missing)
            for row in np.flatnonzero(broken.any(axis=1)).tolist():
                treated[row] = np.nan
                if problems is not None:
                    problems.setdefault(block.start + row, _failure(link, broken[row], missing[row]))
        result[block] = treated
    return result


def _failure(link: _Link, broken: Flags, missing: Flags) -> Message:
    step = link.kind.title
    if (broken | missing).all():
        return sentences(Message("{step} fails.", step=step), link.kind.failure)
    variable = link.grid.names[broken.argmax()]
    return sentences(Message("{step} fails at {variable}.", step=step, variable=variable), link.kind.failure)
