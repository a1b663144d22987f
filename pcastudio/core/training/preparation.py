"""The training rows that a recipe leaves in, ready for fitting and for cross-validation."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile

import numpy as np

from pcastudio.core.data.dataset import Dataset
from pcastudio.core.data.grid import Grid
from pcastudio.core.data.source import training_rows
from pcastudio.core.errors import Error
from pcastudio.core.messages import About, Message, listing, sentences
from pcastudio.core.numerics.arrays import Flags, Floats, Ints, among, pick, row_blocks
from pcastudio.core.preprocessing.chain import Chain, Problems
from pcastudio.core.preprocessing.scaling import Scaling
from pcastudio.core.preprocessing.steps import Step
from pcastudio.core.training import folds, notices
from pcastudio.core.training.averaging import averaged
from pcastudio.core.training.recipe import Recipe
from pcastudio.core.training.replicates import FEWEST_GROUPS, Replicates, Replication, find_replicates, no_replicates
from pcastudio.core.training.twins import SEARCHED_ROWS, may_have_twins, twin_groups

RANGE_STEPS = ("keep", "cut")
_LARGEST_VALUE = 1e100
# A point so many times the usual spectrum's highest is no measurement, but a mark such as 3.4e38.
_NO_MEASUREMENT, _GLANCED_SPECTRA = 1e9, 50
_GLANCED_VARIABLES = 300
# A variable needs this many values, or else values in this share of the rows. Fewer do not fix its mean and loadings,
# so that new samples which do have it would be flagged.
_ENOUGH_VALUES, _ENOUGH_SHARE = 10, 0.25


@dataclass(frozen=True, eq=False, kw_only=True)
class Training:
    data: Dataset  # the rows and columns in use, as read or with replicates averaged
    chain: Chain  # learned from all of them
    staged: Floats  # after the leading steps that learn nothing
    treated: Floats  # after all steps, before centring and scaling
    scaling: str
    groups: Ints  # replicates share a number, counted from 0
    replication: Replication
    left_out: Ints  # the identities of the table's rows that play no part
    excluded: frozenset[int]  # those of them that the recipe excludes
    low: Floats  # of each variable, as read
    high: Floats
    complete: bool
    notices: tuple[str, ...]

    @property
    def samples(self) -> int:
        """With replicates counted as one."""
        return int(self.groups.max()) + 1

    @cached_property
    def places(self) -> Ints:
        """Per row, its sample's turn in the deal to the folds."""
        return folds.dealing_order(self.data.values, self.groups, self.data.classes)

    @cached_property
    def folds(self) -> list[Ints]:
        """The rows left out in turn. Replicates go together, and each class is spread over the folds."""
        if self.samples < FEWEST_GROUPS:
            return []
        return folds.rows_by_fold(self.places, folds.affordable_folds(self.samples, self.staged.size, self.complete))

    @property
    def scheme(self) -> str:
        return folds.scheme(len(self.folds), self.samples, len(self.data))

    def split(self, left_out: Ints) -> tuple[Ints, Floats, Floats]:
        """The other rows' numbers, then those rows and the left-out ones, treated with what the others alone teach.

        Both matrices are fresh copies. A row that the relearned steps cannot treat is NaN.
        """
        kept = np.delete(np.arange(len(self.data)), left_out)
        rows, fold = self.staged[kept], left_out.tobytes()
        if fold not in self._fold_chains:
            self._fold_chains[fold] = self.chain.for_fold(rows)
        chain, treated = self._fold_chains[fold].learn(rows, overwrite=True)
        return kept, treated, chain.finish(self.staged[left_out])

    @cached_property
    def _fold_chains(self) -> dict[bytes, Chain]:
        """The latent model and the classes are validated on the same folds, whose gaps are slow to estimate."""
        return {}


def leading_ranges(steps: tuple[Step, ...]) -> tuple[Step, ...]:
    """They only choose columns, so test files need not cover what they drop."""
    return tuple(takewhile(lambda step: step.name in RANGE_STEPS, steps))


def scaling_for(data: Dataset, recipe: Recipe) -> str:
    return recipe.scaling or ("center" if data.axis else "autoscale")


def prepare(table: Dataset, recipe: Recipe) -> Training:
    ranges = leading_ranges(recipe.steps)
    data, grid, said, (low, high, complete) = _in_use(table, recipe, ranges)
    left_out = table.ids[~among(table.ids, data.ids)]
    found = find_replicates(data, recipe.replicates)
    if notice := found.taken.notice:
        said.append(notice)
    if recipe.average_replicates:
        if found.taken.samples == len(data):
            said.append(notices.NOTHING_TO_AVERAGE())
        data = averaged(data, found)
        _require_two_samples(data, said)
        low, high, complete = bounds(data)
        found = replace(found, groups=np.arange(len(data)))
    elif found.taken.samples < min(FEWEST_GROUPS, len(data)):
        _refuse_if_chosen(found, recipe)
        said[-1] = notices.TOO_FEW_TO_GROUP(count=found.taken.samples)
        found = no_replicates(data)
    scaling = scaling_for(data, recipe)
    chain = Chain(grid, recipe.steps[len(ranges) :]).with_completer(
        data.values, complete, scaling, always=recipe.is_supervised
    )
    chain, staged, treated = _treat(data, chain)
    groups = found.groups
    if recipe.replicates is None and groups.max() + 1 == len(data):
        twins = _twins(treated, scaling, data, thorough=recipe.is_supervised)
        if twins is not None:
            groups, sizes = twins, np.bincount(twins)
            example = listing(pick(data.samples, np.flatnonzero(twins == sizes.argmax())))
            said.append(notices.TWINS(names=example, rows=len(twins), samples=len(sizes)))
    return Training(
        data=data,
        chain=chain,
        staged=staged,
        treated=treated,
        scaling=scaling,
        groups=groups,
        replication=found.taken,
        left_out=left_out,
        excluded=recipe.excluded_samples,
        low=low,
        high=high,
        complete=complete,
        notices=tuple(said),
    )


def _twins(treated: Floats, scaling: str, data: Dataset, *, thorough: bool) -> Ints | None:
    """The full search would slow a PCA, so there it waits for a sign of twins among some of the variables."""
    if len(treated) not in SEARCHED_ROWS:
        return None
    some = treated[:, :: treated.shape[1] // _GLANCED_VARIABLES + 1]
    if thorough or may_have_twins(Scaling.learn(some, scaling)[1]):
        return twin_groups(Scaling.learn(treated, scaling)[1], data.classes)
    return None


def _treat(data: Dataset, chain: Chain) -> tuple[Chain, Floats, Floats]:
    """The chain that the rows teach, and the rows part of the way and all the way through it."""
    problems: Problems = {}
    staged = chain.stage(data.values, problems)
    if not problems:
        chain, treated = chain.learn(staged, problems)
    if not problems:
        return chain, staged, treated
    first, *others = sorted(problems)
    said = [Message("Sample {name} cannot be preprocessed.", name=data.samples[first]), problems[first]]
    if others:
        said.append(Message("The same goes for {names}.", names=listing(data.samples[row] for row in others)))
    raise Error(sentences(*said))


def _refuse_if_chosen(found: Replicates, recipe: Recipe) -> None:
    if recipe.replicates:
        raise Error(
            Message(
                "Telling replicates in this way leaves {count:,} group, and cross-validation needs {fewest}. "
                "Choose another way to tell replicates.",
                plural="Telling replicates in this way leaves {count:,} groups, and cross-validation needs {fewest}. "
                "Choose another way to tell replicates.",
                count=found.taken.samples,
                fewest=FEWEST_GROUPS,
            )
        )


def _require_two_samples(data: Dataset, said: list[str]) -> None:
    if len(data) < 2:
        too_few = Message("A model needs at least 2 samples, and the training set has {count}.", count=len(data))
        raise Error(sentences(too_few, *said))


def too_sparse(observed: Ints, width: int) -> Flags:
    """Rows that have less than a third of the variables, or only one of several."""
    return observed < max(min(2, width), width / 3)


def bounds(data: Dataset) -> tuple[Floats, Floats, bool]:
    """Each variable's smallest and largest value, and whether no cell is missing. Refuses infinite values."""
    low, high = np.full((2, len(data.variables)), np.nan)
    complete = True
    for block in row_blocks(data.values, cells=100_000):
        rows = data.values[block]
        if np.isnan(least := rows.min(axis=0)).any():
            complete, least = False, np.fmin.reduce(rows, axis=0)
        low, high = np.fmin(low, least), np.fmax(high, np.fmax.reduce(rows, axis=0))
    _refuse_from(_LARGEST_VALUE, data, low, high)
    return low, high, complete


def refuse_marks(training: Training) -> None:
    """Spectra are not scaled, so beside a program's mark for no value all else would be lost in rounding."""
    data = training.data
    if data.axis:
        some = np.abs(data.values[:: len(data) // _GLANCED_SPECTRA + 1])
        usual = float(np.median(np.fmax.reduce(some, axis=1)))
        _refuse_from(_NO_MEASUREMENT * usual or np.inf, data, training.low, training.high)


def _refuse_from(size: float, data: Dataset, low: Floats, high: Floats) -> None:
    too_large = np.maximum(-low, high) >= size
    if too_large.any():
        column = int(too_large.argmax())
        row = int(np.nanargmax(np.abs(data.values[:, column])))
        raise Error(
            Message(
                "{table}: {variable} of sample {sample} is {value:g}, which is infinite or too large to use. "
                "Correct that cell or clear it.",
                table=data.name or Message("The table"),
                variable=data.variables[column],
                sample=data.samples[row],
                value=float(data.values[row, column]),
            )
        )


def _in_use(
    data: Dataset, recipe: Recipe, ranges: tuple[Step, ...]
) -> tuple[Dataset, Grid, list[str], tuple[Floats, Floats, bool]]:
    grid, said = Grid.of(data), list[str]()
    data = training_rows(data, recipe.excluded_samples)
    if recipe.excluded_variables or ranges:
        in_range = Chain(grid, ranges).grid.columns
        wanted = [name not in recipe.excluded_variables for name in pick(data.variables, in_range)]
        data, grid = _with_columns(data, grid, in_range[wanted])
    low, high, complete = bounds(data)
    while not complete and len(data) > 1:
        observed = ~np.isnan(data.values)
        counts = observed.sum(axis=0)
        if (empty := counts < 2).any():
            names = pick(data.variables, np.flatnonzero(empty))
            said.append(notices.EMPTY_VARIABLES(About(variables=names), names=listing(names)))
            data, grid = _with_columns(data, grid, np.flatnonzero(~empty))
        elif (sparse := too_sparse(observed.sum(axis=1), len(grid))).any():
            names = pick(data.samples, np.flatnonzero(sparse))
            said.append(notices.SPARSE_SAMPLES(About(samples=tuple(data.ids[sparse].tolist())), names=listing(names)))
            data = data.take(np.flatnonzero(~sparse))
        elif (scarce := counts < min(_ENOUGH_VALUES, _ENOUGH_SHARE * len(data))).any():
            names = pick(data.variables, np.flatnonzero(scarce))
            said.append(notices.SCARCE_VARIABLES(About(variables=names), names=listing(names)))
            data, grid = _with_columns(data, grid, np.flatnonzero(~scarce))
        else:
            low, high, complete = bounds(data)
            break
    _require_two_samples(data, said)
    return data, grid, said, (low, high, complete)


def _with_columns(data: Dataset, grid: Grid, kept: Ints) -> tuple[Dataset, Grid]:
    if not len(kept):
        raise Error(Message("No variable is left to model: each is excluded or has fewer than two values."))
    return data.take_columns(kept), grid.take(kept)
