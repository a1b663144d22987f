"""How often verdicts are right: on a test file with known classes, or by cross-validation."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pcastudio.core.arrays import Floats, Ints, freeze
from pcastudio.core.classes.judgement import NONE_OF_THESE, Judgement
from pcastudio.core.table import Cell, Table


@dataclass(frozen=True, eq=False)
class Confusion:
    classes: tuple[str, ...]
    labels: tuple[str, ...]  # the classes, then the labels that the model does not know
    counts: Ints  # labels x (classes, then "none of these")

    def __post_init__(self) -> None:
        freeze(self)

    @property
    def sensitivity(self) -> Floats:
        """Per class, the share of its samples that were given it. NaN where it has none."""
        size = len(self.classes)
        return _share(self.counts.diagonal()[:size], self.counts.sum(axis=1)[:size])

    @property
    def specificity(self) -> Floats:
        """Per class, the share of all other samples, strangers included, that were not given it."""
        size = len(self.classes)
        others = self.counts.sum() - self.counts.sum(axis=1)[:size]
        return 1 - _share(self.counts.sum(axis=0)[:size] - self.counts.diagonal()[:size], others)

    def tables(self) -> tuple[Table, ...]:
        rows = tuple((label, *row) for label, row in zip(self.labels, self.counts.tolist(), strict=True))
        figures = zip(self.classes, _percent(self.sensitivity), _percent(self.specificity), strict=True)
        return (
            Table("Confusion matrix", ("Known class", *self.classes, NONE_OF_THESE), rows),
            Table("Figures per class", ("Class", "Sensitivity (%)", "Specificity (%)"), tuple(figures)),
        )


@dataclass(frozen=True, eq=False)
class Trust:
    confusion: Confusion  # cross-validated
    caught: Floats  # per class, the share of its samples that a model without it rejects; NaN where there is none
    messages: tuple[str, ...]

    def tables(self) -> tuple[Table, ...]:
        return self.confusion.tables()


def confusion(known: Sequence[str | None], judgement: Judgement) -> Confusion:
    classes = judgement.classes
    labels = list(dict.fromkeys([*classes, *filter(None, known)]))
    counts = np.zeros((len(labels), len(classes) + 1), np.int64)
    for label, verdict, nearest in zip(known, judgement.verdicts, judgement.nearest, strict=True):
        if label and nearest:
            counts[labels.index(label), classes.index(verdict) if verdict else -1] += 1
    return Confusion(classes, tuple(labels), counts)


def _share(part: Ints, whole: Ints) -> Floats:
    return part / np.where(whole, whole, np.nan)


def _percent(shares: Floats) -> list[Cell]:
    return [None if np.isnan(share) else round(100 * share, 1) for share in shares.tolist()]
