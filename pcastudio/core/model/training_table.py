"""Finding a model's training samples again in a table, whatever order its rows and columns have come to have."""

from dataclasses import dataclass, replace

import numpy as np

from pcastudio.core.data.dataset import Dataset
from pcastudio.core.data.matching import with_variables
from pcastudio.core.errors import Error
from pcastudio.core.messages import Message
from pcastudio.core.model.fitted_rows import FittedRows
from pcastudio.core.model.kinds import MODEL_KINDS
from pcastudio.core.model.model import Model
from pcastudio.core.numerics.arrays import Flags, among, pick
from pcastudio.core.training.averaging import averaged
from pcastudio.core.training.replicates import find_replicates

_ROWS_CHECKED = 8
_NOT_ITS_TABLE = Message(
    "This is not the table that the model was fitted on. Give the training table as it was read for the fit."
)


@dataclass(frozen=True, eq=False)
class TrainingTable:
    whole: Dataset  # in the order of the fit
    fitted: Dataset  # the model's rows, in its variables
    left_out: Dataset | None


def recognise(model: Model, table: Dataset, every_row: bool = False) -> TrainingTable:
    """Raises Error for another table, whose values would give wrong reasons.

    A few rows tell another table. It takes `every_row` to notice that one cell was corrected since.
    """
    whole = _with_the_model_s_columns(model, _with_the_model_s_roles(model, table))
    whole = _with_the_model_s_rows(model, whole)
    if model.recipe.average_replicates:
        training = MODEL_KINDS[model.recipe.kind].prepare(whole, model.recipe)
        # Names alone cannot tell replicates apart, and today's rules may leave out a row that the model has.
        were_named = np.isin(whole.samples, model.rows.excluded) | model.recipe.not_compared(whole)
        inside = ~(among(whole.ids, training.left_out) & were_named)
    else:
        inside = among(whole.ids, model.rows.ids)
        whole = _with_the_model_s_classes(model, whole, inside)
    used = model.pipeline.in_variables(model.with_known_answers(whole))
    fitted = used if inside.all() else used.take(np.flatnonzero(inside))
    if model.recipe.average_replicates:
        fitted = averaged(fitted, find_replicates(fitted, model.recipe.replicates))
    if not np.array_equal(fitted.ids, model.rows.ids) or _labels(fitted) != _labels(model.rows):
        raise Error(_NOT_ITS_TABLE)
    _check_values(model, fitted, len(fitted) if every_row else _ROWS_CHECKED)
    return TrainingTable(whole, fitted, None if inside.all() else used.take(np.flatnonzero(~inside)))


def _with_the_model_s_roles(model: Model, table: Dataset) -> Dataset:
    """Where the import for the fit made information of a variable, or the reverse, or ignored a column."""
    if model.axis or (len(table.variables) == model.source.width and set(model.variables) <= set(table.variables)):
        return table
    were_variables = {*model.variables, *model.recipe.excluded_variables}
    table = with_variables(table, [name for name in (*table.numbers, *table.labels) if name in were_variables])
    strange = [name for name in table.variables if name not in were_variables]
    # The others may have been variables too, which the fit left out by itself, such as its response.
    strange.sort(key=lambda name: (name == model.recipe.response, name not in model.source.information))
    surplus = strange[: max(0, len(table.variables) - model.source.width)]
    numbers = {name: table.values[:, table.variables.index(name)] for name in surplus}
    kept = np.flatnonzero([name not in numbers for name in table.variables])
    return replace(table.take_columns(kept), numbers=table.numbers | numbers)


def _with_the_model_s_classes(model: Model, table: Dataset, inside: Flags) -> Dataset:
    """They may have been renamed or assigned before the fit, or read from another column."""
    rows, known = np.flatnonzero(inside), _labels(model.rows)
    if pick(_labels(model.with_known_answers(table)), rows) == known:
        return table
    class_of = dict(zip(rows.tolist(), known, strict=True))
    classes = tuple(class_of.get(row) for row in range(len(table)))
    return replace(table, classes=classes if any(classes) else None, class_source="")


def _labels(rows: Dataset | FittedRows) -> tuple[str | None, ...]:
    return rows.classes or (None,) * len(rows.samples)


def _with_the_model_s_columns(model: Model, table: Dataset) -> Dataset:
    grid = model.pipeline.chain.source
    if len(table.variables) != model.source.width:
        raise Error(_NOT_ITS_TABLE)
    if pick(table.variables, grid.columns) == grid.names:
        return table
    place_of = {name: place for place, name in enumerate(table.variables)}
    if not place_of.keys() >= set(grid.names):
        raise Error(_NOT_ITS_TABLE)
    order = np.full(len(table.variables), -1)
    order[grid.columns] = [place_of.pop(name) for name in grid.names]
    order[order < 0] = list(place_of.values())
    if table.axis:
        positions = table.axis.positions
        order = np.argsort(positions if grid.positions[0] < grid.positions[-1] else -positions)
    return table.take_columns(order)


def _with_the_model_s_rows(model: Model, table: Dataset) -> Dataset:
    rows = model.rows
    inside = np.flatnonzero(among(table.ids, rows.ids))
    if model.recipe.average_replicates or pick(table.samples, inside) == rows.samples:
        return table
    row_of = {name: row for row, name in enumerate(table.samples)}
    if len(row_of) < len(table) or not row_of.keys() >= set(rows.samples):
        raise Error(_NOT_ITS_TABLE)
    order = [row_of.pop(name) for name in rows.samples] + list(row_of.values())
    ids = np.append(rows.ids, rows.ids.max() + 1 + np.arange(len(row_of)))
    return replace(table.take(np.array(order)), ids=ids)


def _check_values(model: Model, fitted: Dataset, count: int) -> None:
    complete = np.flatnonzero(model.rows.missing == 0)
    checked = complete[:: max(1, len(complete) // count)]
    if not len(checked):
        return
    found = model.latent.place(model.pipeline.scaled(fitted.values[checked])).coordinates[:, 0]
    if not (np.abs(found - model.rows.coordinates[checked, 0]) <= 1e-4 * model.latent.variances[0] ** 0.5).all():
        raise Error(_NOT_ITS_TABLE)
