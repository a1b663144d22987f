"""The training rows that a recipe leaves in, ready for fitting and for cross-validation."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile

import numpy as np

from pcastudio.core.data.dataset import Dataset
from pcastudio.core.errors import Error
from pcastudio.core.messages import Message, listing, sentences
from pcastudio.core.numerics.arrays import Floats, Ints, among, pick
from pcastudio.core.preprocessing.chain import Chain, Problems
from pcastudio.core.preprocessing.scaling import Scaling
from pcastudio.core.preprocessing.steps import Step
from pcastudio.core.training import folds, notices
from pcastudio.core.training.averaging import averaged
from pcastudio.core.training.recipe import Recipe
from pcastudio.core.training.replicates import (
    FEWEST_GROUPS,
    Replicates,
    Replication,
    find_replicates,
    in_finest_classes,
    no_replicates,
)
from pcastudio.core.training.twins import SEARCHED_ROWS, may_have_twins, twin_groups
from pcastudio.core.training.usable import bounds, in_use, require_two_samples, scarce_among_samples

RANGE_STEPS = ("keep", "cut")
_GLANCED_VARIABLES = 300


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
    training = _prepare(table, recipe, known_scarce=np.empty(0, np.int64))
    if training.complete or training.samples == len(table):
        return training
    # Only now is it known which rows are replicates, whose values count as one.
    scarce = scarce_among_samples(training.data.values, training.groups)
    return _prepare(table, recipe, training.chain.source.columns[scarce]) if scarce.any() else training


def _prepare(table: Dataset, recipe: Recipe, known_scarce: Ints) -> Training:
    ranges = leading_ranges(recipe.steps)
    data, grid, said, (low, high, complete) = in_use(table, recipe, ranges, known_scarce)
    left_out = table.ids[~among(table.ids, data.ids)]
    found = find_replicates(data, recipe.replicates)
    if notice := found.taken.notice:
        said.append(notice)
    if recipe.average_replicates:
        if found.taken.samples == len(data):
            said.append(notices.NOTHING_TO_AVERAGE())
        data = averaged(data, found)
        require_two_samples(data, said)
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
        return twin_groups(Scaling.learn(treated, scaling)[1], in_finest_classes(data).classes)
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
