"""Where samples lie in a model. Training and test samples share this one type."""

from dataclasses import dataclass, field
from enum import Enum
from typing import TYPE_CHECKING, Any

import numpy as np

from pcastudio.core.classes import NONE_OF_THESE, Judgement
from pcastudio.core.data.dataset import Dataset
from pcastudio.core.data.matching import Matching
from pcastudio.core.latent.limits import OUTLIER, REGULAR, Limits
from pcastudio.core.messages import Joint, Message, listing, say, sentences
from pcastudio.core.model import result_columns as known
from pcastudio.core.model.first_view import FirstView
from pcastudio.core.numerics.arrays import Flags, Floats, Ints, freeze
from pcastudio.core.pls.calibration import Amounts
from pcastudio.core.pls.discriminant import Picks
from pcastudio.core.table import Column

if TYPE_CHECKING:
    import pandas as pd

NO_RESULT = Message("no result")
WITHIN = Message("within the model")
OUTSIDE = Message("outside the model")
BEYOND_RANGE = Message("outside the calibrated range")


class Standing(Enum):
    """What became of a sample."""

    ACCEPTED = "accepted"  # by a class or, with no classes, by the model
    REJECTED = "rejected"
    NO_RESULT = "no_result"


@dataclass(frozen=True, eq=False, kw_only=True)
class Projection:
    """The results of a set of samples, as `Model.project` returns them.

    Attributes
    ----------
    t2, q : ndarray
        Each sample's distance within the model, and from it. NaN for a sample with no result.
    judgement : Judgement or None
        The `p_values`, `nearest`, `also`, `borderline` and `reasons`, where the model tells classes apart.
    problems : dict
        By row, why a sample has no result.
    notices : tuple of str
        What was guessed, skipped or doubtful.

    Examples
    --------
    >>> result = model.project(ps.read("test.xlsx"))
    >>> dict(zip(result.samples, result.verdicts))
    """

    name: str
    samples: tuple[str, ...]
    ids: Ints
    classes: tuple[str | None, ...] | None  # as the file gives them; they never affect a result
    coordinates: Floats  # the scores; a one-component model adds a second, so that its samples can be drawn
    component_names: tuple[str, ...]  # of those in the model
    t2: Floats
    q: Floats
    limits: Limits  # those that are right for these rows
    missing: Floats  # the share of each row's cells that are empty
    judgement: Judgement | None = None
    prediction: Amounts | Picks | None = None  # of a supervised model; for training rows, cross-validated
    problems: dict[int, str] = field(default_factory=dict)
    departures: dict[int, Message] = field(default_factory=dict)  # rows that differ in a constant variable, and how
    data: Dataset | None = None  # the rows in the model's variables; a model file has none for its training set
    table: Dataset | None = None  # a test table as it was given, with all its columns and before any averaging
    matched: Matching | None = None
    notices: tuple[str, ...] = ()
    first_view: FirstView | None = None

    def __post_init__(self) -> None:
        freeze(self)

    def __len__(self) -> int:
        return len(self.samples)

    def __repr__(self) -> str:
        return f"<Projection {self.name!r}: {len(self)} samples, {int(self.outside.sum())} outside>"

    @property
    def components(self) -> int:
        return len(self.component_names)

    @property
    def scores(self) -> Floats:
        """Samples x components."""
        return self.coordinates[:, : self.components]

    @property
    def categories(self) -> Ints:
        """0 regular, 1 extreme (beyond the limits at alpha), 2 outlier."""
        categories = self.limits.categories(self.t2, self.q)
        categories[list(self.departures)] = OUTLIER
        return categories

    @property
    def outside(self) -> Flags:
        """Beyond the limits at alpha. A row with no result is never counted as inside."""
        return (self.categories != REGULAR) | np.isnan(self.t2)

    @property
    def verdicts(self) -> list[str | None]:
        """Per sample a class, or None for "none of these". All None where the model has no classes."""
        return list(self.judgement.verdicts) if self.judgement else [None] * len(self)

    @property
    def predicted(self) -> Floats | list[str | None] | None:
        """Per sample, a calibration's value, or the class that PLS-DA alone would pick. None for a PCA."""
        return self.prediction.predicted if self.prediction else None

    @property
    def amounts(self) -> Amounts | None:
        """A calibration's `predicted` values, the `margins` of their intervals, and which are `beyond_range`."""
        return self.prediction if isinstance(self.prediction, Amounts) else None

    def standings(self) -> list[Standing]:
        rejected = self.outside | self.amounts.beyond_range if self.amounts else self.outside
        if self.judgement:
            rejected = np.array([verdict is None for verdict in self.verdicts])
        standings = [Standing.REJECTED if is_rejected else Standing.ACCEPTED for is_rejected in rejected]
        for row in self.problems:
            standings[row] = Standing.NO_RESULT
        return standings

    def verdict_texts(self) -> list[str]:
        """Each is a class's name or a Message."""
        texts: list[str]
        if self.judgement:
            texts = [NONE_OF_THESE if verdict is None else verdict for verdict in self.judgement.verdicts]
        else:
            texts = [OUTSIDE if outside else WITHIN for outside in self.outside.tolist()]
        if self.amounts:
            for row in np.flatnonzero(self.amounts.beyond_range & ~self.outside).tolist():
                texts[row] = BEYOND_RANGE
        for row in self.problems:
            texts[row] = NO_RESULT
        return texts

    def reason(self, row: int) -> str:
        """Why that sample got its result, in sentences that can be checked against its row."""
        if row in self.problems:
            return self.problems[row]
        if row in self.departures:
            return self.departures[row]
        if self.judgement and self.judgement.verdicts[row] is not None:
            return self.judgement.reasons[row]
        causes = [self.judgement.reasons[row]] if self.judgement else self._limits_passed(row)
        if causes and self.first_view:
            causes.append(self.first_view.despite(self.coordinates[row]))
        if self.amounts and self.amounts.beyond_range[row]:
            causes.append(self.amounts.range_reason(row))
        return sentences(*causes) or Message("T² and Q are within their limits.")

    def result_columns(self, reasons: bool = True) -> dict[Column, Any]:
        """The results table that every interface shows: each column with its cells."""
        table: dict[Column, Any] = {known.SAMPLE: self.samples}
        if self.classes:
            table[known.KNOWN_CLASS] = self.classes
        if self.amounts:
            table |= self.amounts.result_columns()
        table[known.VERDICT] = self.verdict_texts()
        if self.judgement:
            table[known.BORDERLINE] = self.judgement.borderline
            table[known.NEAREST] = self.judgement.nearest
            table[known.ALSO] = [_listed(others) for others in self.judgement.also]
            for place, name in enumerate(self.judgement.classes):
                table[known.p_value(name)] = self.judgement.p_values[:, place]
        if isinstance(self.prediction, Picks):
            table |= self.prediction.result_columns()
        for place, name in enumerate(self.component_names):
            table[known.score(place, name)] = self.scores[:, place]
        table |= {known.T2: self.t2, known.Q: self.q, known.OUTSIDE: self.outside}
        if self.missing.any():
            table[known.MISSING] = 100 * self.missing
        if reasons:
            table[known.REASON] = [self.reason(row) for row in range(len(self))]
        return table

    def to_frame(self) -> "pd.DataFrame":
        """The results as a pandas DataFrame, with a row per sample.

        Examples
        --------
        >>> result.to_frame().to_excel("results.xlsx", index=False)
        """
        import pandas as pd

        def worded(cells: Any) -> Any:
            return cells if isinstance(cells, np.ndarray) else [cell if cell is None else say(cell) for cell in cells]

        return pd.DataFrame({say(column.title): worded(cells) for column, cells in self.result_columns().items()})

    def _limits_passed(self, row: int) -> list[str]:
        boundary = self.limits.extreme
        t2, q = self.t2[row] / (boundary.t2 or np.inf), self.q[row] / (boundary.q or np.inf)
        causes: list[str] = []
        if t2 >= 1:
            causes.append(Message("T² is {ratio:.2f} times its limit: the usual pattern, but extreme.", ratio=t2))
        if q >= 1:
            causes.append(Message("Q is {ratio:.2f} times its limit: a pattern that the training set lacks.", ratio=q))
        if not causes and boundary.joint and t2 + q > 1:
            causes.append(Message("T² and Q together are beyond the limit."))
        return causes


def _listed(names: tuple[str, ...]) -> str:
    return listing(names, most=len(names), joint=Joint.COMMA) if names else ""
