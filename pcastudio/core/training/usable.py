"""Which rows and columns of a training table can be used, and which values in it cannot."""

import numpy as np

from pcastudio.core.data.dataset import Dataset
from pcastudio.core.data.grid import Grid
from pcastudio.core.data.source import training_rows
from pcastudio.core.errors import Error
from pcastudio.core.messages import About, Message, listing, sentences
from pcastudio.core.numerics.arrays import Flags, Floats, Ints, pick, row_blocks
from pcastudio.core.preprocessing.chain import Chain
from pcastudio.core.preprocessing.steps import Step
from pcastudio.core.training import notices
from pcastudio.core.training.recipe import Recipe

_LARGEST_VALUE = 1e100
# A point so many times the usual spectrum's highest is no measurement, but a mark such as 3.4e38.
_NO_MEASUREMENT, _GLANCED_SPECTRA = 1e9, 50
# A variable needs values in so many samples, or else in this share of them. Fewer do not fix its mean and loadings,
# so that new samples which do have it would be flagged.
_ENOUGH_VALUES, _ENOUGH_SHARE = 10, 0.25


def require_two_samples(data: Dataset, said: list[str]) -> None:
    if len(data) < 2:
        too_few = Message("A model needs at least 2 samples, and the training set has {count}.", count=len(data))
        raise Error(sentences(too_few, *said))


def too_sparse(observed: Ints, width: int) -> Flags:
    """Rows that have less than a third of the variables, or only one of several."""
    return observed < max(min(2, width), width / 3)


def bounds(data: Dataset) -> tuple[Floats, Floats, bool]:
    """Each variable's smallest and largest value, and whether no cell is missing. Refuses infinite values."""
    low, high = np.full((2, len(data.variables)), np.nan)
    complete = True
    for block in row_blocks(data.values, cells=100_000):
        rows = data.values[block]
        if np.isnan(least := rows.min(axis=0)).any():
            complete, least = False, np.fmin.reduce(rows, axis=0)
        low, high = np.fmin(low, least), np.fmax(high, np.fmax.reduce(rows, axis=0))
    _refuse_from(_LARGEST_VALUE, data, low, high)
    return low, high, complete


def refuse_marks(data: Dataset, low: Floats, high: Floats) -> None:
    """Spectra are not scaled, so beside a program's mark for no value all else would be lost in rounding."""
    if data.axis:
        some = np.abs(data.values[:: len(data) // _GLANCED_SPECTRA + 1])
        usual = float(np.median(np.fmax.reduce(some, axis=1)))
        _refuse_from(_NO_MEASUREMENT * usual or np.inf, data, low, high)


def _refuse_from(size: float, data: Dataset, low: Floats, high: Floats) -> None:
    too_large = np.maximum(-low, high) >= size
    if too_large.any():
        column = int(too_large.argmax())
        row = int(np.nanargmax(np.abs(data.values[:, column])))
        raise Error(
            Message(
                "{table}: {variable} of sample {sample} is {value:g}, which is infinite or too large to use. "
                "Correct that cell or clear it.",
                table=data.name or Message("The table"),
                variable=data.variables[column],
                sample=data.samples[row],
                value=float(data.values[row, column]),
            )
        )


def _are_scarce(counts: Ints, samples: int) -> Flags:
    return counts < min(_ENOUGH_VALUES, _ENOUGH_SHARE * samples)


def scarce_among_samples(values: Floats, groups: Ints) -> Flags:
    """Per variable, with replicates counted as one."""
    order = np.argsort(groups, kind="stable")
    starts = np.unique(groups[order], return_index=True)[1]
    return _are_scarce(np.logical_or.reduceat(~np.isnan(values)[order], starts).sum(axis=0), len(starts))


def in_use(
    data: Dataset, recipe: Recipe, ranges: tuple[Step, ...], known_scarce: Ints
) -> tuple[Dataset, Grid, list[str], tuple[Floats, Floats, bool]]:
    grid, said = Grid.of(data), list[str]()
    data = training_rows(data, recipe.excluded_samples)
    if recipe.excluded_variables or ranges:
        in_range = Chain(grid, ranges).grid.columns
        wanted = [name not in recipe.excluded_variables for name in pick(data.variables, in_range)]
        data, grid = _with_columns(data, grid, in_range[wanted])
    low, high, complete = bounds(data)
    while not complete and len(data) > 1:
        observed = ~np.isnan(data.values)
        counts = observed.sum(axis=0)
        if (empty := counts < 2).any():
            names = pick(data.variables, np.flatnonzero(empty))
            said.append(notices.EMPTY_VARIABLES(About(variables=names), names=listing(names)))
            data, grid = _with_columns(data, grid, np.flatnonzero(~empty))
        elif (sparse := too_sparse(observed.sum(axis=1), len(grid))).any():
            names = pick(data.samples, np.flatnonzero(sparse))
            said.append(notices.SPARSE_SAMPLES(About(samples=tuple(data.ids[sparse].tolist())), names=listing(names)))
            data = data.take(np.flatnonzero(~sparse))
        elif (scarce := _are_scarce(counts, len(data)) | np.isin(grid.columns, known_scarce)).any():
            names = pick(data.variables, np.flatnonzero(scarce))
            said.append(notices.SCARCE_VARIABLES(About(variables=names), names=listing(names)))
            data, grid = _with_columns(data, grid, np.flatnonzero(~scarce))
        else:
            low, high, complete = bounds(data)
            break
    require_two_samples(data, said)
    return data, grid, said, (low, high, complete)


def _with_columns(data: Dataset, grid: Grid, kept: Ints) -> tuple[Dataset, Grid]:
    if not len(kept):
        raise Error(Message("No variable is left to model: each is excluded or has fewer than two values."))
    return data.take_columns(kept), grid.take(kept)
