"""Changes to a table. Each returns a new Dataset."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pcastudio.core.data import cells, gaps
from pcastudio.core.data.dataset import COLUMN, ROW, CellKind, Dataset, Edit
from pcastudio.core.errors import Error
from pcastudio.core.messages import Message
from pcastudio.core.numerics.arrays import Ints, among

FILE = "File"


def set_value(data: Dataset, row: int, column: int, text: str) -> Dataset:
    """Takes whatever import takes for a value, such as −1.5 or <0.01. A blank makes the cell missing."""
    kind, number = _typed(text)
    values = data.values.copy()
    values[row, column] = number
    listed = data.text_cells[(data.text_cells[:, ROW] != row) | (data.text_cells[:, COLUMN] != column)]
    if kind is not None:
        listed = np.vstack([listed, [row, column, number, kind]])
    # The table's row is now the truth, and no longer the points that it was interpolated from.
    new_row = np.where(np.arange(len(data)) == row, -1, np.arange(len(data)))
    own_points = [spectra.moved(new_row) if row in spectra.rows else spectra for spectra in data.own_points]
    kept_points = tuple(spectra for spectra in own_points if len(spectra.rows))
    edited = gaps.fill_gaps(replace(data, values=values, text_cells=listed, own_points=kept_points))

    edits = edited_cells(data)
    original = edits.pop((row, column), None) or _as_it_is(data, row, column)
    if _as_it_is(edited, row, column).before != original.before:
        edits[row, column] = original
    return replace(edited, edits=tuple(edits[place] for place in sorted(edits)))


def edited_cells(data: Dataset) -> dict[tuple[int, int], Edit]:
    """By row and column, the cells that differ from the file."""
    return {(edit.row, edit.column): edit for edit in data.edits}


def _as_it_is(data: Dataset, row: int, column: int) -> Edit:
    text = gaps.below_limit_cells(data.take(np.array([row]))).get((0, column), "")
    return Edit(row, column, float(data.values[row, column]), text)


def _typed(text: str) -> tuple[CellKind | None, float]:
    text = text.strip()
    if "," in text and cells.is_ambiguous(text):
        raise Error(
            Message(
                "{typed} could be {decimal} or {whole}. Type one of those.",
                typed=text,
                decimal=text.replace(",", "."),
                whole=text.replace(",", ""),
            )
        )
    kind, number = cells.meaning(text, "")
    if kind is CellKind.TEXT:
        raise Error(
            Message(
                "'{typed}' is not a number. Type a number or a limit such as <0.01, or clear the cell to mark it as "
                "missing.",
                typed=text,
            )
        )
    if kind is None and math.isnan(number):
        return CellKind.CLEARED, number
    return kind, number


def rename_sample(data: Dataset, row: int, name: str) -> Dataset:
    if not name.strip():
        raise Error(Message("A sample needs a name."))
    return replace(data, samples=(*data.samples[:row], name.strip(), *data.samples[row + 1 :]))


def rename_variable(data: Dataset, column: int, name: str) -> Dataset:
    name, others = name.strip(), data.variables[:column] + data.variables[column + 1 :]
    if data.axis:
        raise Error(
            Message("The points of a spectrum are named by their place on the axis, so they cannot be renamed.")
        )
    if not name or name in others:
        raise Error(Message("A variable needs a name that no other variable has."))
    choices = dict(data.choices)
    limits = gaps.detection_limits(choices.get("detection_limits", ()))
    if data.variables[column] in limits:
        limits[name] = limits.pop(data.variables[column])
        choices["detection_limits"] = gaps.limit_entries(limits)
    units = {name if old == data.variables[column] else old: unit for old, unit in data.units.items()}
    variables = (*others[:column], name, *others[column:])
    return gaps.fill_gaps(replace(data, variables=variables, choices=choices, units=units))


def assign_class(data: Dataset, ids: Ints, label: str) -> Dataset:
    """A blank label takes the class away."""
    chosen = among(data.ids, ids)
    if not chosen.any():
        return data
    before = data.classes or (None,) * len(data)
    classes = tuple((label.strip() or None) if picked else old for picked, old in zip(chosen, before, strict=True))
    return data.regrouped(classes if any(classes) else None)


def rename_class(data: Dataset, old: str, new: str) -> Dataset:
    """Naming it as another class merges the two. A table without that class is returned as it is."""
    if not new.strip():
        raise Error(Message("A class needs a name."))
    if not data.classes or old not in data.classes:
        return data
    return data.regrouped(tuple(new.strip() if label == old else label for label in data.classes))


def pool(parts: Sequence[Dataset], name: str) -> Dataset:
    """Tables with the same variables as one, with each row's file as a label."""
    first = parts[0]
    classes = tuple(label for part in parts for label in part.classes or (None,) * len(part))
    labels = {
        column: tuple(label for part in parts for label in part.labels.get(column, ("",) * len(part)))
        for column in first.labels
    }
    labels[FILE] = tuple(part.name for part in parts for _ in part.samples)
    numbers = {
        column: np.concatenate([part.numbers.get(column, np.full(len(part), np.nan)) for part in parts])
        for column in first.numbers
    }
    text_cells, edits, top = [], list[Edit](), 0
    for part in parts:
        moved = part.text_cells.copy()
        moved[:, ROW] += top
        text_cells.append(moved)
        edits += [replace(edit, row=edit.row + top) for edit in part.edits]
        top += len(part)
    return Dataset(
        values=np.vstack([part.values for part in parts]),
        samples=tuple(sample for part in parts for sample in part.samples),
        variables=first.variables,
        classes=classes if any(classes) else None,
        first_classes=tuple(label for part in parts for label in _first_classes(part, is_first=part is first)),
        axis=first.axis,
        labels=labels,
        numbers=numbers,
        has_header=first.has_header,
        name=name,
        ids=np.concatenate([part.ids for part in parts]),
        text_cells=np.vstack(text_cells),
        choices=first.choices,
        units=first.units,
        edits=tuple(edits),
    )


def _first_classes(part: Dataset, *, is_first: bool) -> Sequence[str | None]:
    """Each file's rows start in classes of their own, as S1 of one need not be S1 of another."""
    if is_first:
        return part.earliest_classes
    return [f"{part.title}: {label or ''}" for label in part.earliest_classes]
