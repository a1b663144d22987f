"""The verdicts on a set of samples."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from pcastudio.core.classes.reasons import Amended, Reasons, beyond_the_model
from pcastudio.core.latent.limits import Boundary
from pcastudio.core.messages import Message
from pcastudio.core.numerics.arrays import Flags, Floats, Ints, freeze

NONE_OF_THESE = Message("none of these")


@dataclass(frozen=True, eq=False, kw_only=True)
class Judgement:
    """Arrays have a row per sample and a column per class, and are NaN for a sample with no result."""

    classes: tuple[str, ...]
    alpha: float
    verdicts: tuple[str | None, ...]  # None: none of these, or no result
    nearest: tuple[str | None, ...]  # None: no result
    p_values: Floats
    also: tuple[tuple[str, ...], ...]  # other classes that also fit, the best supported first
    borderline: Flags
    reasons: Sequence[str]
    distances: Floats  # 1 is the class's limit
    t2: Floats | None = None  # these three for the SIMCA methods
    q: Floats | None = None
    boundaries: tuple[Boundary, ...] | None = None
    posteriors: Floats | None = None  # for PCA-LDA

    def __post_init__(self) -> None:
        freeze(self)

    def __len__(self) -> int:
        return len(self.verdicts)

    def with_rivals(self, rivals: Sequence[str | None]) -> "Judgement":
        """Where something else chooses among the classes, it also says which one runs each verdict close."""
        assert isinstance(self.reasons, Reasons)
        place_of: dict[str | None, int] = {name: place for place, name in enumerate(self.classes)}
        made = self.reasons.decisions
        places = np.array([place_of.get(rival, -1) for rival in rivals], np.int64)
        made = replace(made, rival=np.where(made.verdict >= 0, places, -1))
        return replace(self, borderline=made.borderline, reasons=replace(self.reasons, decisions=made))

    def beside(self, boundary: Boundary, t2: Floats, q: Floats) -> "Judgement":
        """A row that a class accepts is borderline if it lies beyond the whole model's limits, as strangers do."""
        accepted = np.array([verdict is not None for verdict in self.verdicts], bool)
        doubtful = accepted & boundary.beyond(t2, q)
        t2_ratios, q_ratios = boundary.ratios(t2, q)
        added = {
            row: beyond_the_model(float(t2_ratios[row]), float(q_ratios[row]), first=not self.borderline[row])
            for row in np.flatnonzero(doubtful).tolist()
        }
        return replace(self, borderline=self.borderline | doubtful, reasons=Amended(self.reasons, added=added))

    def overruled(self, rows: Ints, p_values: Floats, reasons: Mapping[int, str]) -> "Judgement":
        """With these rows given no class, on evidence from outside the rule that has these p-values."""
        if not len(rows):
            return self
        struck = np.zeros(len(self), bool)
        struck[rows] = True
        lowered, distances = self.p_values.copy(), self.distances.copy()
        lowered[rows] = np.minimum(lowered[rows], p_values[:, None])
        distances[rows] = np.maximum(distances[rows], 1.0)
        return replace(
            self,
            verdicts=tuple(None if out else verdict for verdict, out in zip(self.verdicts, struck, strict=True)),
            also=tuple(() if out else others for others, out in zip(self.also, struck, strict=True)),
            borderline=self.borderline & ~struck,
            p_values=lowered,
            distances=distances,
            reasons=Amended(self.reasons, replaced=dict(reasons)),
        )
