"""The preprocessing steps in order, with what they learned from the training set."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from pcastudio.core import progress
from pcastudio.core.arrays import Floats, freeze, require_shape, row_blocks
from pcastudio.core.errors import Error
from pcastudio.core.grid import Grid
from pcastudio.core.steps import Step
from pcastudio.core.steps.kind import StepKind

Problems = dict[int, str]  # row -> why it has no result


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

    def __post_init__(self) -> None:
        if self.learned:
            for link, learned in zip((link for link in self._links if link.kind.learn), self.learned, strict=True):
                require_shape((len(link.grid),), learned=learned)
        freeze(self)

    @property
    def grid(self) -> Grid:
        """The columns that reach the PCA."""
        return self._links[-1].out if self.steps else self.source

    def apply(self, values: Floats, problems: Problems | None = None) -> Floats:
        return self.finish(self.stage(values, problems), problems)

    def stage(self, values: Floats, problems: Problems | None = None) -> Floats:
        for link in self._links[: self._first_learner]:
            values = _run(link, values, (), problems)
        return values

    def finish(self, staged: Floats, problems: Problems | None = None) -> Floats:
        learned = iter(self.learned)
        for link in self._links[self._first_learner :]:
            staged = _run(link, staged, (next(learned),) if link.kind.learn else (), problems)
        return staged

    def learn(self, staged: Floats, problems: Problems | None = None) -> tuple["Chain", Floats]:
        """The chain that these training rows give, and the rows as it leaves them."""
        learned: list[Floats] = []
        for link in self._links[self._first_learner :]:
            lesson = (link.kind.learn(staged),) if link.kind.learn else ()
            staged = _run(link, staged, lesson, problems)
            learned += lesson
        return (replace(self, learned=tuple(learned)) if learned else self), staged

    @property
    def _first_learner(self) -> int:
        return next((place for place, link in enumerate(self._links) if link.kind.learn), len(self._links))

    @cached_property
    def _links(self) -> list[_Link]:
        links: list[_Link] = []
        for place, step in enumerate(self.steps):
            kind, parameters = step.kind, step.parameters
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
                raise Error(f"{step.title} cannot be applied: {unsuited}.") from None
        return links


def _run(link: _Link, values: Floats, learned: tuple[Floats, ...], problems: Problems | None) -> Floats:
    result = np.empty((len(values), len(link.out)))
    for block in row_blocks(values):
        progress.report()
        rows = values[block]
        missing = np.isnan(rows)
        if not link.kind.regrid and (link.kind.needs_neighbours or link.grid.axis) and missing.any():
            rows = _bridged(rows, link.grid)
        with np.errstate(all="ignore"):
            result[block] = treated = link.kind.apply(rows, link.grid, *learned, **link.parameters)
        if link.kind.regrid:
            continue
        result[block][missing] = np.nan
        broken = ~(np.isfinite(treated) | missing)
        for row in np.flatnonzero(broken.any(axis=1)).tolist():
            result[block.start + row] = np.nan
            where = "" if (broken[row] | missing[row]).all() else f" at {link.grid.names[broken[row].argmax()]}"
            if problems is not None:
                problems.setdefault(block.start + row, f"{link.kind.title} fails{where}: {link.kind.failure}")
    return result


def _bridged(rows: Floats, grid: Grid) -> Floats:
    """Gaps closed by straight lines, so that they do not distort a step. The cells are missing again after it."""
    rows = rows.copy()
    for stretch in grid.stretches:
        missing = np.isnan(rows[:, stretch])
        for row in np.flatnonzero(missing.any(axis=1) & ~missing.all(axis=1)):
            part, gaps = rows[row, stretch], missing[row]
            part[gaps] = np.interp(np.flatnonzero(gaps), np.flatnonzero(~gaps), part[~gaps])
    return rows
