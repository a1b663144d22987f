"""Verdicts of PLS-DA and OPLS-DA. They must pick some class, so the class method says first whether any fits."""

from dataclasses import dataclass, fields, replace
from typing import Any

import numpy as np

from pcastudio.core.classes import Classifier, Judgement
from pcastudio.core.classes.classifier import Rows
from pcastudio.core.classes.reasons import Amended
from pcastudio.core.data.grid import Grid
from pcastudio.core.messages import Message, listing
from pcastudio.core.numerics.arrays import Floats, Ints, freeze, pick, require_shape
from pcastudio.core.pls.equation import Equation
from pcastudio.core.pls.survey import PlsSurvey
from pcastudio.core.table import Column

# A pick is borderline where another class's predicted response comes this close to its own.
_CLOSE_RESPONSE = 0.3


@dataclass(frozen=True, eq=False)
class Picks:
    """What PLS-DA alone makes of each sample."""

    classes: tuple[str, ...]
    y: Floats  # near 1 for a member: of the second of two classes, or else of each class

    @property
    def places(self) -> Ints:
        """-1 for a sample with no result."""
        best = (self.y[:, 0] > 0.5).astype(int) if len(self.classes) == 2 else self.y.argmax(axis=1)
        return np.where(np.isnan(self.y[:, 0]), -1, best)

    @property
    def predicted(self) -> list[str | None]:
        return list(pick((*self.classes, None), self.places))

    @property
    def rivals(self) -> tuple[str | None, ...]:
        """The runner-up, where it is close."""
        y = np.column_stack([1 - self.y, self.y]) if len(self.classes) == 2 else self.y
        second, first = np.sort(y, axis=1)[:, -2:].T
        others = np.where(np.arange(len(self.classes)) == self.places[:, None], -np.inf, y)
        return pick((*self.classes, None), np.where(first - second < _CLOSE_RESPONSE, others.argmax(axis=1), -1))

    def result_columns(self) -> dict[Column, Any]:
        tip = Message("The class that the regression alone picks. It picks one even for a stranger.")
        title = Message("Predicted", context="a class")
        columns: dict[Column, Any] = {Column("predicted", title, tip=tip): self.predicted}
        tip = Message("The predicted response: near 1 for a member of this class, and near 0 for others.")
        for name, y in zip(self.classes[-self.y.shape[1] :], self.y.T, strict=True):
            columns[Column(f"y_{name}", Message("Y ({name})", name=name), tip=tip)] = y
        return columns


@dataclass(frozen=True, eq=False, kw_only=True)
class Picker:
    classes: tuple[str, ...]
    equation: Equation
    unseen: Floats  # the training rows' predicted responses, each from the fold that left it out

    def __post_init__(self) -> None:
        responses = 1 if len(self.classes) == 2 else len(self.classes)
        require_shape((responses,), intercepts=self.equation.intercepts)
        require_shape((len(self.unseen), responses), unseen=self.unseen)
        freeze(self)

    @staticmethod
    def learn(survey: PlsSurvey) -> "Picker":
        assert survey.validated
        unseen = survey.validated.unseen.predicted[:, survey.count - 1].copy()
        return Picker(classes=survey.response.classes, equation=survey.equation, unseen=unseen)

    def picks(self, treated: Floats) -> Picks:
        return Picks(self.classes, self.equation(treated))

    @property
    def training_picks(self) -> Picks:
        return Picks(self.classes, self.unseen)

    def deciding_facts(self) -> dict[str, Any]:
        return {"classes": self.classes, "equation": self.equation.deciding_facts()}


@dataclass(frozen=True, eq=False, kw_only=True)
class Discriminant(Classifier):
    picker: Picker

    @staticmethod
    def of(classifier: Classifier, picker: Picker) -> "Discriminant":
        return Discriminant(**{each.name: getattr(classifier, each.name) for each in fields(Classifier)}, picker=picker)

    def judge(self, treated: Floats, grid: Grid, alpha: float) -> Judgement:
        return _with_picks(super().judge(treated, grid, alpha), self.picker.picks(treated))

    def training_judgement(self, alpha: float, treated: Rows | None = None, grid: Grid | None = None) -> Judgement:
        return _with_picks(super().training_judgement(alpha, treated, grid), self.picker.training_picks)


def _with_picks(judgement: Judgement, picks: Picks) -> Judgement:
    """A sample that some class accepts gets the class that the regression picks."""
    judgement = judgement.with_rivals(picks.rivals)
    verdicts, nearest, also = list(judgement.verdicts), list(judgement.nearest), list(judgement.also)
    borderline, reasons = judgement.borderline.copy(), {}
    for row, (verdict, picked) in enumerate(zip(judgement.verdicts, picks.predicted, strict=True)):
        if verdict is None or picked is None or picked == verdict:
            continue
        others = tuple(name for name in (verdict, *also[row]) if name != picked)
        if picked in also[row]:
            reasons[row] = Message(
                "Fits {picked}, which the regression picks. Borderline: it also fits {others}.",
                picked=picked,
                others=listing(others),
            )
        else:
            reasons[row] = Message(
                "The regression picks {picked}. Borderline: by its distance from each class, it fits only {others}.",
                picked=picked,
                others=listing(others),
            )
        verdicts[row], also[row], borderline[row] = picked, others, True
        if picked in judgement.classes:
            nearest[row] = picked
    if not reasons:
        return judgement
    return replace(
        judgement,
        verdicts=tuple(verdicts),
        nearest=tuple(nearest),
        also=tuple(also),
        borderline=borderline,
        reasons=Amended(judgement.reasons, replaced=reasons),
    )
