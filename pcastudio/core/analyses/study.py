"""A training set that is ready to be analysed. Each result is computed when it is first asked for, and then kept."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile
from typing import Any, TypeVar

import numpy as np

from pcastudio.core.analyses.clusters import FEWEST_LEAVES, MOST_LEAVES, Tree
from pcastudio.core.analyses.comparison import Comparison, Separation, require_classes
from pcastudio.core.analyses.factors import Factors
from pcastudio.core.analyses.samples import Samples, class_names
from pcastudio.core.analyses.settings import ClassTest, Distance, Linkage
from pcastudio.core.data.dataset import Dataset
from pcastudio.core.errors import Error
from pcastudio.core.messages import Message
from pcastudio.core.numerics.arrays import Floats, Ints, pick
from pcastudio.core.preprocessing.chain import Chain, Problems
from pcastudio.core.training.recipe import Recipe
from pcastudio.core.training.replicates import FEWEST_GROUPS, find_replicates, no_replicates
from pcastudio.core.training.twins import twin_groups
from pcastudio.core.training.usable import too_sparse

Result = TypeVar("Result")
_LOGARITHMS = ("log", "clr")
_MOST_KEPT = 64


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Study:
    data: Dataset  # the rows and variables in use, as measured
    chain: Chain
    scaling: str
    recipe: Recipe  # for its replicates and its alpha
    scores: Floats | None = None  # the model's, whose signs the factor tables follow
    _results: dict[Hashable, Any] = field(default_factory=dict, init=False)

    def once(self, key: Hashable, compute: Callable[[], Result]) -> Result:
        result: Result | None = self._results.get(key)
        if result is None:
            result = self._results[key] = compute()
            for oldest in list(self._results)[:-_MOST_KEPT]:
                self._results.pop(oldest, None)
        return result

    @cached_property
    def treated(self) -> Floats:
        """The rows after the preprocessing steps, before centring and scaling."""
        rows = self.chain.apply(self.data.values).view()
        rows.flags.writeable = False  # else an analysis that estimates the gaps would fill them for all the others
        return rows

    @cached_property
    def class_names(self) -> tuple[str, ...]:
        return class_names(self.data.classes or ())

    def admitted(self, test: Dataset, as_measured: bool = False) -> Floats:
        """Test rows in the model's variables, treated as the training rows were. NaN for those that cannot be."""
        problems: Problems = {}
        rows = np.array(test.values if as_measured else self.chain.apply(test.values, problems))
        rows[too_sparse(np.count_nonzero(~np.isnan(test.values), axis=1), len(test.variables))] = np.nan
        rows[list(problems)] = np.nan
        return rows

    @cached_property
    def samples(self) -> Samples:
        found = find_replicates(self.data, self.recipe.replicates)
        # As in the fit: so few names are those of kinds of sample, not of samples.
        if self.recipe.average_replicates or found.taken.samples < FEWEST_GROUPS:
            found = no_replicates(self.data)
        return Samples.of(self.data, self.treated, self.chain.grid, found)

    @cached_property
    def independent(self) -> Samples:
        """What the tests count. Replicates that are not named as such would make pure noise significant."""
        samples = self.samples
        if self.recipe.replicates is not None or self.recipe.average_replicates or samples.has_replicates:
            return samples
        twins = twin_groups(self.scaled, self.data.classes)
        return samples if twins is None else samples.merged(twins)

    def measured(self, samples: Samples) -> Samples:
        """These samples without the preprocessing steps."""
        if not self.chain.steps:
            return samples
        return self.once(("measured", samples), lambda: samples.with_values(self.data.values, self.chain.source))

    @cached_property
    def before_logarithm(self) -> Samples:
        steps = tuple(takewhile(lambda step: step.name not in _LOGARITHMS, self.chain.steps))
        if steps == self.chain.steps:
            return self.independent
        chain = Chain(self.chain.source, steps).with_completer(
            self.data.values, not np.isnan(self.data.values).any(), self.scaling
        )
        chain, amounts = chain.learn(chain.stage(self.data.values))
        return self.independent.with_values(amounts, chain.grid)

    @cached_property
    def factors(self) -> Factors:
        factors = Factors.of(self.treated, self.independent)
        return factors if self.scores is None else factors.signed_like(self.scores)

    @cached_property
    def scaled(self) -> Floats:
        """The samples as they are clustered."""
        return self.samples.scaled(self.scaling)

    @cached_property
    def varying(self) -> Ints:
        """The variables that can be clustered."""
        spread = np.ptp(self.scaled, axis=0)
        return np.flatnonzero(spread > 1e-12 * spread.max())

    def sample_tree(self, linkage: Linkage, distance: Distance) -> Tree:
        samples = self.samples
        if not FEWEST_LEAVES <= len(samples) <= MOST_LEAVES:
            raise Error(
                Message(
                    "From {fewest} to {most:,} samples can be clustered, with replicates counted once, "
                    "and there are {count:,}.",
                    fewest=FEWEST_LEAVES,
                    most=MOST_LEAVES,
                    count=len(samples),
                )
            )
        return self.once(
            ("samples", linkage, distance),
            lambda: Tree.grow(self.scaled, samples.names, samples.of_row, linkage, distance),
        )

    def variable_tree(self, linkage: Linkage, distance: Distance) -> Tree:
        """Its leaves are the variables in `varying`."""
        columns = self.varying
        if not FEWEST_LEAVES <= len(columns) <= MOST_LEAVES:
            raise Error(
                Message(
                    "From {fewest} to {most:,} variables can be clustered, constant ones aside, "
                    "and there are {count:,}.",
                    fewest=FEWEST_LEAVES,
                    most=MOST_LEAVES,
                    count=len(columns),
                )
            )
        names, leaves = pick(self.chain.grid.names, columns), np.arange(len(columns))
        return self.once(
            ("variables", linkage, distance),
            lambda: Tree.grow(self.scaled.T[columns], names, leaves, linkage, distance),
        )

    @cached_property
    def separation(self) -> Separation:
        return Separation(self.independent, self.scaling)

    def comparison(self, test: ClassTest, as_measured: bool = False) -> Comparison:
        samples = self.measured(self.independent) if as_measured else self.independent
        require_classes(samples)
        return self.once(
            ("comparison", test, samples),
            lambda: Comparison(
                samples=samples,
                test=test,
                alpha=self.recipe.alpha,
                separation=self.separation,
            ),
        )
