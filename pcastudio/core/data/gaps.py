"""What stands for cells that hold no plain number.

A table lists such cells in `text_cells`, so they can be filled again: by the training rows in use, or by a model's
choices. Given the choices and the `LowValues`, each cell is filled from its own content alone.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from pcastudio.core.data import cells, notices
from pcastudio.core.data.dataset import COLUMN, KIND, ROW, STATED, CellKind, Dataset
from pcastudio.core.data.names import pair_names
from pcastudio.core.errors import Error
from pcastudio.core.messages import About, Message, Notice, NoticeKind, listing
from pcastudio.core.numerics.arrays import Flags, Floats, Ints, freeze, pick, require_shape, row_blocks

CELL_CHOICES = ("text_cells", "detection_limits", "blanks", "annotated", "missing_code")
# No laboratory measures these, unless its other values are as low.
USUAL_CODES = (-999.0, -999.25, -9999.0, -99999.0)
NO_CODE = "none"
_SHARE_OF_LIMIT, _SHARE_OF_SMALLEST = 1 / 2, 1 / 5


@dataclass(frozen=True, eq=False, kw_only=True)
class LowValues:
    """What the training set teaches about each variable's cells below the detection limit."""

    substitutes: Floats  # for a cell that states no limit; NaN in a model of version 1.0.0 that left those missing
    undetected: Flags  # no positive value was measured, so the substitute stands for every such cell
    unseen_below: Floats  # of an undetected variable: a value under this limit could have been there in training too
    counts: Ints  # of training cells below the limit
    # The least and the most that may stand for a test cell below the limit, in two rows. None where all is allowed.
    span: Floats | None = None

    def __post_init__(self) -> None:
        require_shape(
            self.substitutes.shape, undetected=self.undetected, unseen_below=self.unseen_below, counts=self.counts
        )
        if self.span is not None:
            require_shape((2, self.substitutes.size), span=self.span)
        freeze(self)

    @staticmethod
    def learn(data: Dataset, choices: Mapping[str, Any]) -> "LowValues":
        width = len(data.variables)
        measured = data.values
        stand_ins = data.text_cells[~_are(data.text_cells, CellKind.ANNOTATED, CellKind.PERCENT)]
        if len(stand_ins):
            measured = measured.copy()
            measured[_places(stand_ins)] = np.nan
        lowest = np.fmin.reduce(measured, axis=0, initial=np.inf)
        smallest = lowest if (lowest > 0).all() else _smallest_positive(measured)

        below = data.text_cells[_are(data.text_cells, CellKind.BELOW_LIMIT)]
        columns = below[:, COLUMN].astype(int)
        stated = np.full(width, np.nan)
        np.fmax.at(stated, columns, below[:, STATED])
        entered = _entered_limits(data.variables, choices)
        limits = np.where(np.isnan(entered), stated, entered)

        # A variable that was never detected must come out constant, whichever limits its cells state.
        undetected = np.isinf(smallest)
        constant = np.where(np.isfinite(lowest), lowest, np.nan_to_num(_half(limits)))
        return LowValues(
            substitutes=np.where(undetected, constant, _SHARE_OF_SMALLEST * smallest),
            undetected=undetected,
            unseen_below=np.where(undetected, np.nan_to_num(limits), 0.0),
            counts=np.bincount(columns, minlength=width),
        )

    @staticmethod
    def from_ranges(low: Floats, high: Floats) -> "LowValues":
        """For a model that kept only each variable's range. Where that includes zero, zero is as low as is known."""
        substitutes = np.where(low > 0, _SHARE_OF_SMALLEST * low, np.where(high > 0, 0.0, low))
        none = np.zeros(len(low))
        return LowValues(substitutes=substitutes, undetected=high <= 0, unseen_below=none, counts=none.astype(np.int64))

    def take(self, columns: Ints) -> "LowValues":
        return LowValues(
            substitutes=self.substitutes[columns],
            undetected=self.undetected[columns],
            unseen_below=self.unseen_below[columns],
            counts=self.counts[columns],
            span=None if self.span is None else self.span[:, columns],
        )


def span_of_non_detects(data: Dataset, in_use: Ints, low: Floats) -> Floats:
    """The least and the most that stands for "not detected" in a filled training table, its zeros included.

    Otherwise the mere spelling of a test cell, n.d. for <0.01, would set it apart where a variable is seldom detected.
    `low` is the smallest value of each column `in_use`, and the most for one with no such cell.
    """
    least, most = np.full((2, len(data.variables)), np.nan)
    rows, columns = _places(data.text_cells[_are(data.text_cells, CellKind.BELOW_LIMIT)])
    np.fmin.at(least, columns, data.values[rows, columns])
    np.fmax.at(most, columns, data.values[rows, columns])
    least = np.where(low == 0, 0.0, np.nan_to_num(least[in_use], nan=-np.inf))
    return np.array([least, np.fmax(most[in_use], low)])


def cell_choices(options: Mapping[str, Any], variables: Sequence[str]) -> dict[str, Any]:
    """Those of the import choices that concern cells, each in one spelling, so that like choices give like models."""
    choices = {key: options[key] for key in CELL_CHOICES if key in options}
    if "missing_code" in choices:
        choices["missing_code"] = codes_text(missing_codes(choices["missing_code"]))
    if "detection_limits" in choices:
        limits = detection_limits(choices["detection_limits"])
        found = pair_names(list(limits), variables)
        if unknown := [name for name in limits if name not in found]:
            raise Error(
                Message("There is no variable named {names} to give a detection limit.", names=listing(unknown))
            )
        choices["detection_limits"] = limit_entries({found[name]: limit for name, limit in limits.items()})
    return choices


def choices_made(data: Dataset) -> dict[str, Any]:
    """The user's choices, and the answers that were assumed where a question about cells was left open."""
    assumed: dict[str, Any] = {"text_cells": "half"} if _are(data.text_cells, CellKind.BELOW_LIMIT).any() else {}
    for question in data.questions:
        options = question.answers[0].options if question.answers else {}
        for key in options.keys() & CELL_CHOICES:
            if key == "missing_code" and key in assumed:  # each of several joined sheets may have its own
                assumed[key] = codes_text(missing_codes(f"{assumed[key]} {options[key]}"))
            else:
                assumed[key] = options[key]
    return assumed | data.choices


def fill_gaps(data: Dataset) -> Dataset:
    """The table under its own choices, as a training set."""
    choices = choices_made(data)
    if not len(data.text_cells) and not choices:
        return data
    # Codes and percentages come first, since the smallest value depends on them.
    unlearned = LowValues.from_ranges(*np.zeros((2, len(data.variables))))
    data = filled(data, choices, unlearned)
    if _are(data.text_cells, CellKind.BELOW_LIMIT).any():
        data = filled(data, choices, LowValues.learn(data, choices))
    return data


def filled(data: Dataset, choices: Mapping[str, Any], low_values: LowValues) -> Dataset:
    """The table under these choices, whatever stood for its cells before. Its notices say what was done."""
    codes = missing_codes(choices.get("missing_code", NO_CODE))
    blanks_are_zero = choices.get("blanks") == "zero"
    if not len(data.text_cells) and not codes and not blanks_are_zero:
        return data
    values = data.values.copy()
    values[_places(data.text_cells)] = np.nan
    coded = data.text_cells[_are(data.text_cells, CellKind.CODE)]
    values[_places(coded)] = coded[:, STATED]
    written = data.text_cells[~_are(data.text_cells, CellKind.BLANK, CellKind.CODE)]

    found = [written]
    if codes:
        found.append(_listed(values, np.isin(values, codes), CellKind.CODE))
    if blanks_are_zero:
        blank = np.isnan(values)
        blank[_places(written)] = False
        found.append(_listed(values, blank, CellKind.BLANK))
    listed = np.vstack(found)

    said = [notice for notice in data.notices if not _tells_of_filling(notice)]
    for kind, which, stand_ins in _treatments(listed, data.variables, choices, low_values):
        values[_places(listed[which])] = np.broadcast_to(stand_ins, which.shape)[which]
        if kind and which.any():
            said.append(_notice(kind, data, listed[which]))
    return replace(data, values=values, text_cells=listed, notices=tuple(said))


def _treatments(
    listed: Floats, variables: Sequence[str], choices: Mapping[str, Any], low_values: LowValues
) -> list[tuple[NoticeKind | None, Flags, Floats | float]]:
    """For each way to treat cells: the notice that tells of it, the cells, and what stands for them."""
    stated, columns = listed[:, STATED], listed[:, COLUMN].astype(int)
    below, text = _are(listed, CellKind.BELOW_LIMIT), _are(listed, CellKind.TEXT)
    annotated, percent = _are(listed, CellKind.ANNOTATED), _are(listed, CellKind.PERCENT)
    coded = _are(listed, CellKind.CODE)
    treatments: list[tuple[NoticeKind | None, Flags, Floats | float]] = []

    if choices.get("annotated") == "text":
        text = text | annotated | percent
    elif choices.get("annotated") == "fraction":
        treatments += [(None, annotated, stated), (notices.PERCENT_AS_FRACTION, percent, stated / 100)]
    else:
        treatments.append((None, annotated | percent, stated))

    if choices.get("blanks") == "zero":
        treatments += [(notices.BLANKS_ZERO, _are(listed, CellKind.BLANK), 0.0), (notices.CODES_ZERO, coded, 0.0)]
    else:
        treatments.append((notices.CODES_MISSING, coded, np.nan))

    if choices.get("text_cells") == "zero":
        return [*treatments, (notices.TEXT_ZERO, below | text, 0.0)]
    if choices.get("text_cells") == "missing":
        return [*treatments, (notices.TEXT_MISSING, below | text, np.nan)]
    entered = _entered_limits(variables, choices)[columns]
    limits = np.where(np.isnan(entered), stated, entered)
    undetected, substitutes = low_values.undetected[columns], low_values.substitutes[columns]
    unknown = below & np.isnan(limits) & np.isnan(substitutes)
    below = below & ~unknown
    if low_values.span is not None:
        usual = np.where(np.isnan(limits), substitutes, _half(limits))
        bounded = np.clip(usual, *low_values.span[:, columns])
        moved = below & ~undetected & (bounded != usual)
        treatments.append((notices.AS_IN_TRAINING, moved, bounded))
        below = below & ~moved
    return [
        *treatments,
        (notices.TEXT_MISSING, text | unknown, np.nan),
        (notices.HALF_THE_LIMIT, below & ~undetected & ~np.isnan(limits), _half(limits)),
        (notices.FIFTH_OF_SMALLEST, below & ~undetected & np.isnan(limits), substitutes),
        (notices.NEVER_DETECTED, below & undetected, substitutes),
    ]


def missing_codes(choice: str) -> list[float]:
    """The numbers of the choice `missing_code`, which spaces set apart."""
    if choice == NO_CODE:
        return []
    codes = [cells.number_in(word) for word in choice.split()]
    if not codes or np.isnan(codes).any():
        raise Error(Message("The import choice missing_code must be a number or none, not '{choice}'.", choice=choice))
    return codes


def codes_text(codes: Sequence[float]) -> str:
    return " ".join(cells.number_text(code) for code in sorted(set(codes))) or NO_CODE


def detection_limits(entries: Sequence[str]) -> dict[str, float]:
    """By variable, from the entries of the choice `detection_limits`, such as Pb=0.01."""
    limits = {}
    for entry in entries:
        name, _, number = entry.rpartition("=")
        limit = cells.number_in(number)
        if not name.strip() or not limit > 0:
            raise Error(
                Message("Write a detection limit as Pb=0.01, with a number above zero, not as '{entry}'.", entry=entry)
            )
        limits[name.strip()] = limit
    return limits


def limit_entries(limits: Mapping[str, float]) -> list[str]:
    return [f"{name}={cells.number_text(limit)}" for name, limit in sorted(limits.items())]


def variables_below_limit(data: Dataset) -> tuple[str, ...]:
    """Those that have a cell below the detection limit."""
    below = data.text_cells[_are(data.text_cells, CellKind.BELOW_LIMIT)]
    return pick(data.variables, np.unique(below[:, COLUMN].astype(int)))


def were_set_as_in_training(test: Dataset) -> bool:
    return any(isinstance(notice, Notice) and notice.phrase is notices.AS_IN_TRAINING for notice in test.notices)


def below_limit_cells(data: Dataset) -> dict[tuple[int, int], str]:
    """By row and column, the text to show for each cell below the detection limit."""
    below = data.text_cells[_are(data.text_cells, CellKind.BELOW_LIMIT)]
    return {
        (int(row), int(column)): "n.d." if np.isnan(limit) else f"<{cells.number_text(limit)}"
        for row, column, limit, _ in below.tolist()
    }


def _are(text_cells: Floats, *kinds: CellKind) -> Flags:
    return np.isin(text_cells[:, KIND], kinds)


def _places(text_cells: Floats) -> tuple[Ints, Ints]:
    return text_cells[:, ROW].astype(int), text_cells[:, COLUMN].astype(int)


def _listed(values: Floats, which: Flags, kind: CellKind) -> Floats:
    rows, columns = np.nonzero(which)
    return np.column_stack([rows, columns, values[rows, columns], np.full(len(rows), kind)])


def _half(limits: Floats) -> Floats:
    """Half of a negative limit, as in a table of logarithms, would lie above it."""
    return np.minimum(_SHARE_OF_LIMIT * limits, limits)


def _smallest_positive(values: Floats) -> Floats:
    smallest = np.full(values.shape[1], np.inf)
    for block in row_blocks(values, cells=100_000):
        smallest = np.minimum(smallest, np.where(values[block] > 0, values[block], np.inf).min(axis=0))
    return smallest


def _entered_limits(variables: Sequence[str], choices: Mapping[str, Any]) -> Floats:
    """The user's limit for each variable, or NaN."""
    limits = detection_limits(choices.get("detection_limits", ()))
    entered = np.full(len(variables), np.nan)
    for name, variable in pair_names(list(limits), variables).items():
        entered[variables.index(variable)] = limits[name]
    return entered


def _tells_of_filling(notice: str) -> bool:
    return isinstance(notice, Notice) and notice.phrase in notices.OF_FILLING


def _notice(kind: NoticeKind, data: Dataset, listed: Floats) -> Notice:
    names = pick(data.variables, np.unique(listed[:, COLUMN].astype(int)))
    return kind(About(variables=names), count=len(listed), variables=listing(names))
