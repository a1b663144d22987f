"""A table of samples, as every reader returns it."""

import math
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import Any

import numpy as np

from pcastudio.core.data.quantities import Quantity, Signal
from pcastudio.core.errors import Question
from pcastudio.core.messages import Message
from pcastudio.core.numerics.arrays import Floats, Ints, freeze, pick, require_shape


class CellKind(IntEnum):
    """Why a cell's value is a matter of choice. Saved files hold these numbers."""

    BELOW_LIMIT = 0  # <0.01, n.d.
    TEXT = 1  # #DIV/0!, "lost"
    ANNOTATED = 2  # 5 mg/L, >100, 2.5 ± 0.1
    PERCENT = 3  # 12%
    BLANK = 4  # listed only where it was set to zero
    CODE = 5  # a number that stands for missing
    CLEARED = 6  # by the user, so it is missing whatever an empty cell means


# The columns of `Dataset.text_cells`. STATED is the limit or the number that the cell holds, or NaN.
ROW, COLUMN, STATED, KIND = range(4)
NO_TEXT_CELLS = np.empty((0, 4))


@dataclass(frozen=True)
class Axis:
    """Where the variables of a spectrum lie. Strictly monotonic, in the order of the columns."""

    positions: Floats
    unit: str = ""  # "cm⁻¹", "nm", "ppm" and so on; empty where the file does not say
    quantity: Quantity = Quantity.UNKNOWN
    signal: Signal = Signal.UNKNOWN
    # The file's own titles, where they name no quantity or signal that is known here.
    position_words: str = ""
    signal_words: str = ""
    # Of chemical shifts that the file gave as frequencies: the Hz per ppm, and the Hz at 0 ppm.
    hertz: tuple[float, float] | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "quantity", Quantity(self.quantity))
        object.__setattr__(self, "signal", Signal(self.signal))
        freeze(self)

    @property
    def signal_title(self) -> str:
        return self.signal_words or self.signal.label

    @property
    def title(self) -> str:
        """Such as 'Wavelength (nm)'."""
        if self.position_words and not self.quantity and not self.unit:
            return self.position_words
        if not self.unit:
            return self.quantity.label
        return Message("{quantity} ({unit})", quantity=self.quantity.label, unit=self.unit)

    def in_unit(self, unit: str) -> "Axis":
        """Chemical shifts as the file's own frequencies, where `unit` is Hz. Nothing else is ever converted."""
        if unit != "Hz" or not self.hertz:
            return self
        per_ppm, at_zero = self.hertz
        return Axis(at_zero + per_ppm * self.positions, unit, Quantity.FREQUENCY, self.signal)


@dataclass(frozen=True, eq=False)
class OwnPoints:
    """Spectra as they were measured, where the table holds them on another axis."""

    rows: Ints
    axis: Axis
    values: Floats

    def __post_init__(self) -> None:
        require_shape((len(self.rows), len(self.axis.positions)), values=self.values)
        freeze(self)

    def moved(self, new_row: Ints) -> "OwnPoints":
        """`new_row` has each row's new number, or -1 for one that goes."""
        rows = new_row[self.rows]
        return OwnPoints(rows[rows >= 0], self.axis, self.values[rows >= 0])


@dataclass(frozen=True)
class Edit:
    """A cell that the user typed over."""

    row: int
    column: int
    old: float  # NaN where it was missing
    old_text: str = ""  # where it was below the detection limit

    @property
    def before(self) -> str:
        if self.old_text:
            return self.old_text
        return Message("missing") if math.isnan(self.old) else f"{self.old:.15g}"


@dataclass(frozen=True, eq=False)
class Dataset:
    """A table of samples, as `read` returns it.

    Attributes
    ----------
    values : ndarray
        float64, samples x variables, NaN where missing.
    samples, variables : tuple of str
        Their names. A repeated sample name marks replicates.
    classes : tuple or None
        A label per sample, None for a sample that has no class.
    axis : Axis or None
        Where the variables lie, if they are points of a spectrum.
    notices : tuple of str
        What was guessed, skipped or doubtful.
    questions : tuple of Question
        The doubts, each with `answers` whose `options` are keywords of `read` that settle it.

    Examples
    --------
    >>> train = ps.read("wine.xlsx")
    >>> train.values.shape == (len(train.samples), len(train.variables))
    True
    """

    values: Floats
    samples: tuple[str, ...]
    variables: tuple[str, ...]  # unique
    classes: tuple[str | None, ...] | None = None
    axis: Axis | None = None
    labels: dict[str, tuple[str, ...]] = field(default_factory=dict)  # other text columns, for colouring and grouping
    numbers: dict[str, Floats] = field(default_factory=dict)  # number columns that are not variables
    has_header: bool = True  # False: the variable names are placeholders, so they cannot be matched
    name: str = ""  # the file's name, never its folder
    ids: Ints = field(default_factory=lambda: np.empty(0, np.int64))  # stable identity; left out: the row numbers
    # A line per cell whose value is a matter of choice, so that a model can choose otherwise. See `gaps`.
    text_cells: Floats = field(default_factory=lambda: NO_TEXT_CELLS)
    choices: dict[str, Any] = field(default_factory=dict)  # the user's keywords of `read` that carry over to test files
    notices: tuple[str, ...] = ()  # every question's text is among them
    questions: tuple[Question, ...] = ()
    sheets: tuple[str, ...] = ()  # those that were read, where the workbook has others with numbers too
    own_points: tuple[OwnPoints, ...] = ()  # a model interpolates from these, so that no file affects another
    block: str = ""  # the one that was read, of spectrum files that hold several
    block_for_model: bool = False  # it was read only because a model asked for it
    edits: tuple[Edit, ...] = ()
    class_source: str = ""  # the header of the column that gave the classes, or a Message on their origin
    orientation: str = ""  # of a table file: the import choice that it was read by
    units: dict[str, str] = field(default_factory=dict)  # by variable, where a row or a column of units states them
    # Once classes were merged or replaced, those that the rows had. They still tell which rows can be replicates.
    first_classes: tuple[str | None, ...] | None = None

    def __post_init__(self) -> None:
        if not len(self.ids):
            object.__setattr__(self, "ids", np.arange(len(self.samples), dtype=np.int64))
        if not len(self.text_cells):
            object.__setattr__(self, "text_cells", NO_TEXT_CELLS)
        require_shape((len(self.samples), len(self.variables)), values=self.values)
        require_shape((len(self.variables),), axis=self.axis and self.axis.positions)
        require_shape((len(self.samples),), classes=self.classes, first_classes=self.first_classes, ids=self.ids)
        require_shape((len(self.text_cells), 4), text_cells=self.text_cells)
        for column in (*self.labels.values(), *self.numbers.values()):
            require_shape((len(self.samples),), column=column)
        freeze(self)

    def __len__(self) -> int:
        return len(self.samples)

    def __repr__(self) -> str:
        return f"<Dataset {self.name!r}: {len(self)} samples x {len(self.variables)} variables>"

    @property
    def title(self) -> str:
        """What tells it from other tables, also of the same workbook."""
        return f"{self.name} [{', '.join(self.sheets)}]" if self.sheets else self.name

    def take(self, rows: Ints) -> "Dataset":
        """These rows, each with its identity and all that is known of it."""
        new_row = _new_places(rows, len(self))
        own_points = [spectra.moved(new_row) for spectra in self.own_points]
        return replace(
            self,
            values=self.values[rows],
            samples=pick(self.samples, rows),
            classes=self.classes and pick(self.classes, rows),
            first_classes=self.first_classes and pick(self.first_classes, rows),
            labels={name: pick(column, rows) for name, column in self.labels.items()},
            numbers={name: column[rows] for name, column in self.numbers.items()},
            ids=self.ids[rows],
            text_cells=_moved(self.text_cells, ROW, new_row),
            own_points=tuple(spectra for spectra in own_points if len(spectra.rows)),
            edits=tuple(replace(edit, row=int(new_row[edit.row])) for edit in self.edits if new_row[edit.row] >= 0),
        )

    def regrouped(self, classes: tuple[str | None, ...] | None) -> "Dataset":
        """The same samples in other classes."""
        return replace(self, classes=classes, first_classes=self.earliest_classes)

    @property
    def earliest_classes(self) -> tuple[str | None, ...]:
        """The first that each row had."""
        none = (None,) * len(self)
        return tuple(first or now for first, now in zip(self.first_classes or none, self.classes or none, strict=True))

    def take_columns(self, columns: Ints) -> "Dataset":
        """These variables, in this order."""
        if np.array_equal(columns, np.arange(len(self.variables))):
            return self
        new_column = _new_places(columns, len(self.variables))
        edits = [replace(edit, column=int(new_column[edit.column])) for edit in self.edits]
        return replace(
            self,
            values=self.values.take(columns, axis=1),
            variables=pick(self.variables, columns),
            axis=self.axis and replace(self.axis, positions=self.axis.positions[columns]),
            text_cells=_moved(self.text_cells, COLUMN, new_column),
            own_points=(),
            edits=tuple(edit for edit in edits if edit.column >= 0),
        )


def _new_places(kept: Ints, count: int) -> Ints:
    places = np.full(count, -1)
    places[kept] = np.arange(len(kept))
    return places


def _moved(text_cells: Floats, direction: int, new_places: Ints) -> Floats:
    moved = text_cells.copy()
    moved[:, direction] = new_places[moved[:, direction].astype(int)]
    return moved[moved[:, direction] >= 0]
