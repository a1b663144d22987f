"""Known classes against verdicts."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from pcastudio.core.classes.judgement import NONE_OF_THESE, Judgement
from pcastudio.core.messages import Message, sentences
from pcastudio.core.numerics.arrays import Floats, Ints, freeze, require_shape
from pcastudio.core.table import Cell, Column, Table, named_columns

_KNOWN_CLASS = Column("known_class", Message("Known class"))
_NO_CLASS = Column("none_of_these", NONE_OF_THESE)
_CLASS = Column("class", Message("Class"))
_RATES = (
    Column("sensitivity", Message("Sensitivity (%)"), percent=True),
    Column("specificity", Message("Specificity (%)"), percent=True),
)


@dataclass(frozen=True, eq=False)
class Confusion:
    classes: tuple[str, ...]
    labels: tuple[str, ...]  # the classes, then the labels that the model does not know: the strangers
    counts: Ints  # labels x (classes, then "none of these")
    of_replicates: bool = False  # several of the rows counted are measurements of one sample

    def __post_init__(self) -> None:
        require_shape((len(self.labels), len(self.classes) + 1), counts=self.counts)
        freeze(self)

    @property
    def strangers(self) -> tuple[str, ...]:
        return self.labels[len(self.classes) :]

    @property
    def sizes(self) -> Ints:
        """Per class, the samples known to belong to it."""
        return self.counts[: len(self.classes)].sum(axis=1)

    @property
    def right(self) -> Ints:
        return self.counts.diagonal()[: len(self.classes)]

    @property
    def rejected(self) -> Ints:
        return self.counts[: len(self.classes), -1]

    @property
    def sensitivity(self) -> Floats:
        """Per class, the share of its samples that were given it. NaN where it has none."""
        return share(self.right, self.sizes)

    @property
    def specificity(self) -> Floats:
        """Per class, the share of all other samples, strangers included, that were not given it."""
        return 1 - share(self.counts.sum(axis=0)[:-1] - self.right, self.counts.sum() - self.sizes)

    @property
    def summary(self) -> str:
        genuine, right, rejected = (int(counts.sum()) for counts in (self.sizes, self.right, self.rejected))
        strangers = self.counts[len(self.classes) :]
        said = []
        wrong, share_right = genuine - right - rejected, right / max(genuine, 1)
        numbers: dict[str, Any] = {"right": right, "share": share_right, "wrong": wrong, "rejected": rejected}
        if genuine and self.of_replicates:
            said.append(
                Message(
                    "Of {total:,} measurements, {right:,} ({share:.0%}) got the right class, {wrong:,} a wrong one and "
                    "{rejected:,} none of these.",
                    total=genuine,
                    **numbers,
                )
            )
        elif genuine:
            said.append(
                Message(
                    "Of {count:,} sample from the model's classes, {right:,} ({share:.0%}) got the right class, "
                    "{wrong:,} a wrong one and {rejected:,} none of these.",
                    plural="Of {count:,} samples from the model's classes, {right:,} ({share:.0%}) got the right "
                    "class, {wrong:,} a wrong one and {rejected:,} none of these.",
                    count=genuine,
                    **numbers,
                )
            )
        if total := int(strangers.sum()):
            caught = int(strangers[:, -1].sum())
            said.append(
                Message(
                    "Of {count:,} sample from other classes, {caught:,} ({share:.0%}) got none of these.",
                    plural="Of {count:,} samples from other classes, {caught:,} ({share:.0%}) got none of these.",
                    count=total,
                    caught=caught,
                    share=caught / total,
                )
            )
        return sentences(*said) if said else Message("No sample has both a known class and a result.")

    def tables(self) -> tuple[Table, ...]:
        strangers = [Message("{name} (not in the model)", name=label) for label in self.strangers]
        names = [*self.classes, *strangers]
        matrix = tuple((name, *row) for name, row in zip(names, self.counts.tolist(), strict=True))
        figures = zip(
            self.classes, self.sizes.tolist(), percent(self.sensitivity), percent(self.specificity), strict=True
        )
        size = Column("samples", Message("Measurements") if self.of_replicates else Message("Samples"))
        return (
            Table(
                Message("Confusion matrix"),
                (_KNOWN_CLASS, *named_columns(*self.classes), _NO_CLASS),
                matrix,
                sentences(Message("Rows are known classes and columns are verdicts."), self.summary),
            ),
            Table(
                Message("Figures per class"),
                (_CLASS, size, *_RATES),
                tuple(figures),
                Message(
                    "Sensitivity: the share of the class's samples that were given it. Specificity: the share of all "
                    "other samples that were not."
                ),
            ),
        )


def confusion(known: Sequence[str | None], judgement: Judgement) -> Confusion:
    """Rows with no label or no result are left out."""
    classes, labels = judgement.classes, list(judgement.classes)
    column: dict[str | None, int] = {name: place for place, name in enumerate(classes)}
    # Classes that differ only in case or spacing stay apart: an exact match goes first.
    row, by_key = dict(column), {label_key(name): column[name] for name in reversed(classes)}
    judged = [
        (label, verdict)
        for label, verdict, nearest in zip(known, judgement.verdicts, judgement.nearest, strict=True)
        if label and label.strip() and nearest is not None
    ]
    for label in dict.fromkeys(label for label, _ in judged if label not in row):
        row[label] = by_key.setdefault(label_key(label), len(labels))
        if row[label] == len(labels):
            labels.append(label.strip())
    counts = np.zeros((len(labels), len(classes) + 1), np.int64)
    cells = np.array([(row[label], column.get(verdict, -1)) for label, verdict in judged], np.int64).reshape(-1, 2)
    np.add.at(counts, tuple(cells.T), 1)
    return Confusion(classes, tuple(labels), counts)


def share(part: Ints, whole: Ints) -> Floats:
    return part / np.where(whole, whole, np.nan)


def percent(shares: Floats) -> list[Cell]:
    return [None if np.isnan(each) else round(100 * each, 1) for each in shares.tolist()]


def label_key(label: str) -> str:
    return "".join(label.split()).casefold()
