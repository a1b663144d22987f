"""The verdicts on a set of samples."""

from collections.abc import Sequence
from dataclasses import dataclass

from pcastudio.core.arrays import Flags, Floats, freeze
from pcastudio.core.limits import Boundary

NONE_OF_THESE = "none of these"


@dataclass(frozen=True, eq=False)
class Judgement:
    """Arrays have a row per sample and a column per class, and are NaN for a sample with no result."""

    classes: tuple[str, ...]
    alpha: float
    verdicts: tuple[str | None, ...]  # None: none of these, or no result
    nearest: tuple[str | None, ...]  # None: no result
    p_values: Floats
    also: tuple[tuple[str, ...], ...]  # other classes that also fit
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
