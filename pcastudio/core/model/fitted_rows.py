"""What a model keeps of its training samples: enough to draw them, but not their measurements."""

from dataclasses import dataclass

from pcastudio.core.messages import Message
from pcastudio.core.numerics.arrays import Floats, Ints, freeze, require_shape


@dataclass(frozen=True, eq=False, kw_only=True)
class FittedRows:
    samples: tuple[str, ...]
    ids: Ints
    classes: tuple[str | None, ...] | None
    coordinates: Floats
    t2: Floats
    q: Floats
    missing: Floats  # the share of each row's cells that are empty
    groups: Ints | None  # replicates share a number; None where a file of format 1 does not say
    independent: int  # samples, with replicates counted once
    excluded: tuple[str, ...]
    gross: tuple[str, ...]  # in the fit, but so far from the rest that cross-validated limits pass them over

    def __post_init__(self) -> None:
        require_shape(
            (len(self.samples),),
            ids=self.ids,
            classes=self.classes,
            t2=self.t2,
            q=self.q,
            missing=self.missing,
            groups=self.groups,
        )
        freeze(self)

    @property
    def has_replicates(self) -> bool:
        """Whether some of the rows are measurements of one sample."""
        return self.independent < len(self.samples)

    def counted(self, count: int) -> Message:
        """So many rows, in words. Replicates are not called samples."""
        if self.has_replicates:
            return Message("{count:,} measurement", plural="{count:,} measurements", count=count)
        return Message("{count:,} sample", plural="{count:,} samples", count=count)
