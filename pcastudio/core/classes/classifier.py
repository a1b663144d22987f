"""The frozen rule that gives verdicts."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from pcastudio.core import progress
from pcastudio.core.classes.confusion_matrix import confusion, share
from pcastudio.core.classes.decisions import Decisions, decide
from pcastudio.core.classes.differences import Differences
from pcastudio.core.classes.judgement import Judgement
from pcastudio.core.classes.methods import CLASS_METHODS
from pcastudio.core.classes.reasons import Reasons
from pcastudio.core.classes.rule import Cited, Facts, Outcome, Rule, Wording
from pcastudio.core.classes.simca import Simca
from pcastudio.core.classes.trust import Trust, cautions
from pcastudio.core.data.grid import Grid
from pcastudio.core.errors import Error
from pcastudio.core.messages import Message, listing, sentences
from pcastudio.core.numerics.arrays import Floats, Ints, freeze, pick, require_shape, row_blocks

Rows = Callable[[Ints], Floats]  # gives a copy of the treated rows with these numbers


@dataclass(frozen=True, eq=False, kw_only=True)
class Trials:
    """What cross-validation found for each training row, in a form that does not depend on alpha."""

    others: tuple[str, ...]  # labels that are not among the classes
    label: Ints  # its place among the classes and then the others; -1 for none
    fold: Ints
    statistics: Floats  # rows x classes x statistics
    as_stranger: Floats  # its highest p-value were its own class not in the model

    def __post_init__(self) -> None:
        require_shape(self.statistics.shape[:1], label=self.label, fold=self.fold, as_stranger=self.as_stranger)
        freeze(self)

    @property
    def folds(self) -> int:
        return int(self.fold.max(initial=0)) + 1


@dataclass(frozen=True, eq=False, kw_only=True)
class Classifier:
    method: str  # its key in CLASS_METHODS
    classes: tuple[str, ...]  # those that can be judged
    messages: tuple[str, ...]  # notices
    samples: Ints  # per class, with replicates counted as one
    means: Floats  # classes x variables; NaN where a class has no value
    spreads: Floats  # the same, of SDs; NaN where a class has fewer than two values
    rule: Rule | None  # None where there are no classes
    laws: Floats  # the distributions of the rule's statistics: one set for each fold, then the one for new samples
    trials: Trials
    grouped: bool = False  # replicates were left out together
    outliers: tuple[str, ...] = ()  # samples that were not used to define their classes
    chosen: tuple[str, ...] = ()  # classes whose number of components cross-validation chose

    contribution_title = Message("Difference from the class mean (class SDs)")

    def __post_init__(self) -> None:
        count, trials, rule = len(self.classes), self.trials, self.rule
        if self.method not in CLASS_METHODS:
            raise ValueError(f"there is no class method {self.method}")
        shape = rule.shape if rule else (0, self.means.shape[-1])
        require_shape(shape, means=self.means, spreads=self.spreads)
        require_shape(shape[:1], classes=self.classes, samples=self.samples)
        require_shape((trials.folds + 1, count, *(rule.law_shape if rule else (0, 0))), laws=self.laws)
        require_shape((len(trials.label), count, rule.statistics if rule else 0), statistics=trials.statistics)
        if (trials.fold < 0).any() or (trials.label < -1).any() or (trials.label >= count + len(trials.others)).any():
            raise ValueError("a training row has an unknown class or fold")
        freeze(self)

    @property
    def title(self) -> Message:
        """The method's name, to cite."""
        return CLASS_METHODS[self.method].title

    @property
    def components(self) -> dict[str, int]:
        """Per class, for the SIMCA methods."""
        if not isinstance(self.rule, Simca):
            return {}
        return {name: len(model.basis) for name, model in zip(self.classes, self.rule.models, strict=True)}

    def methods(self) -> list[Cited]:
        """The method in a few plain sentences, each with its sources."""
        return self._wording().summary

    def method_details(self) -> list[Cited]:
        """A further paragraph, for the reader who would repeat it. It may be empty."""
        return self._wording().details

    @property
    def description(self) -> str:
        """Both of these as one paragraph."""
        return sentences(*(sentence for sentence, _ in [*self.methods(), *self.method_details()]))

    def judge(self, treated: Floats, grid: Grid, alpha: float) -> Judgement:
        """`treated` holds rows after the steps, before centring and scaling."""
        statistics = self.rule.measure(treated) if self.rule else np.empty((len(treated), 0, 0))
        return self._judged(statistics, np.full(len(treated), len(self.laws) - 1), alpha, treated.__getitem__, grid)

    def training_judgement(self, alpha: float, treated: Rows | None = None, grid: Grid | None = None) -> Judgement:
        """Each training row as the fold that left it out judges it. With the rows at hand, reasons name variables."""
        return self._judged(self.trials.statistics, self.trials.fold, alpha, treated, grid)

    def trust(self, alpha: float) -> Trust:
        trials, count = self.trials, len(self.classes)
        matrix = confusion(pick((*self.classes, *trials.others, None), trials.label), self.training_judgement(alpha))
        tried = (trials.label >= 0) & (trials.label < count) & ~np.isnan(trials.as_stranger)
        label = trials.label[tried]
        caught = share(np.bincount(label, trials.as_stranger[tried] <= alpha, count), np.bincount(label, None, count))
        said = cautions(matrix, caught, self.samples, alpha, CLASS_METHODS[self.method])
        return Trust(matrix, caught, (*self.messages, *said))

    def contributions(self, treated_row: Floats, class_name: str) -> Floats:
        """NaN where the row or the class has no value. A variable that never varies in the class is measured in the
        mean SD of the classes in which it does, and is 0 if there is none."""
        if class_name not in self.classes:
            raise Error(
                Message(
                    "The model has no class {name!r}. Its classes are {classes}.",
                    name=class_name,
                    classes=listing(self.classes),
                )
            )
        place, varies = self.classes.index(class_name), self.spreads > 0
        typical = np.where(varies, self.spreads, 0.0).sum(axis=0) / np.maximum(varies.sum(axis=0), 1)
        spreads = np.where(varies[place], self.spreads[place], np.where(typical, typical, np.inf))
        return (treated_row - self.means[place]) / spreads

    def _wording(self) -> Wording:
        if not self.rule:
            return Wording(summary=[], details=[])
        facts = Facts(
            classes=self.classes,
            folds=self.trials.folds,
            grouped=self.grouped,
            outliers=self.outliers,
            chosen=self.chosen,
        )
        return self.rule.wording(facts)

    def _tested(self, statistics: Floats, law_of_row: Ints, alpha: float) -> Outcome:
        p_values, distances, support = (np.empty(statistics.shape[:2]) for _ in range(3))
        if self.rule:
            for law in np.unique(law_of_row).tolist():
                rows = np.flatnonzero(law_of_row == law)
                for block in row_blocks(p_values[: len(rows)], cells=50_000):
                    progress.report()
                    these = rows[block]
                    part = self.rule.test(statistics[these], self.laws[law], alpha)
                    p_values[these], distances[these], support[these] = part.p_values, part.distances, part.support
        return Outcome(p_values, distances, support)

    def _judged(
        self, statistics: Floats, law_of_row: Ints, alpha: float, treated: Rows | None, grid: Grid | None
    ) -> Judgement:
        outcome = self._tested(statistics, law_of_row, alpha)
        made = decide(outcome, self.classes, alpha, forced=CLASS_METHODS[self.method].forces_a_class)
        boundaries = self.rule.boundaries(self.laws[-1], alpha) if self.rule else None
        names = (*self.classes, None)
        return Judgement(
            classes=self.classes,
            alpha=alpha,
            verdicts=pick(names, made.verdict),
            nearest=pick(names, made.nearest),
            p_values=outcome.p_values,
            also=made.also,
            borderline=made.borderline,
            reasons=Reasons(self.classes, alpha, made, self._differences(treated, grid, made, alpha)),
            distances=outcome.distances,
            t2=statistics[..., 0] if boundaries else None,
            q=statistics[..., 1] if boundaries else None,
            boundaries=boundaries,
            posteriors=made.posteriors,
        )

    def _differences(
        self, treated: Rows | None, grid: Grid | None, made: Decisions, alpha: float
    ) -> Differences | None:
        if treated is None or grid is None or self.rule is None:
            return None
        outside = np.flatnonzero(made.p_value <= alpha)
        # A copy of just these rows, so that the caller's matrix may change or be freed.
        return Differences(
            numbers=outside, rows=treated(outside), means=self.means, spreads=self.spreads, rule=self.rule, grid=grid
        )
