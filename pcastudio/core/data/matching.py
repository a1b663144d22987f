"""Finding a model's variables in a test table. Every interface goes through `align`."""

from collections import Counter
from dataclasses import dataclass, field, replace
from enum import Enum, auto

import numpy as np

from pcastudio.core.data import cells, notices, units
from pcastudio.core.data.dataset import Dataset
from pcastudio.core.data.grid import Grid
from pcastudio.core.data.names import likely_renames, pair_names
from pcastudio.core.data.source import Source
from pcastudio.core.data.spectrum_matching import onto_axis
from pcastudio.core.errors import Error
from pcastudio.core.messages import About, Message, Notice, listing, sentences
from pcastudio.core.numerics.arrays import Floats, Ints, pick

# Every row this many training ranges beyond the range, or this many times smaller or larger, suggests another unit.
_FAR = 5.0


@dataclass(frozen=True)
class Mapping:
    """The user's word on which column is which."""

    columns: dict[str, str] = field(default_factory=dict)  # model variable -> column of the test table
    by_position: bool = False


class Matching(Enum):
    BY_NAME = auto()
    BY_POSITION = auto()
    BY_AXIS = auto()
    INTERPOLATED = auto()

    def summary(self, count: int) -> Message:
        """For a model of this many variables."""
        return {
            Matching.BY_NAME: Message("{count:,} of {count:,} by name", count=count),
            Matching.BY_POSITION: Message("{count:,} of {count:,} by position", count=count),
            Matching.BY_AXIS: Message("{count:,} of {count:,} by axis value", count=count),
            Matching.INTERPOLATED: Message("{count:,} of {count:,} interpolated", count=count),
        }[self]


class MatchError(Error):
    """The user can put it right by saying which column is which."""

    def __init__(self, text: str, suggested: dict[str, str] | None = None) -> None:
        super().__init__(text)
        self.suggested = suggested or {}  # model variable -> column


def align(test: Dataset, grid: Grid, source: Source, mapping: Mapping) -> tuple[Dataset, Matching]:
    """The test table in the model's variables and under the model's import choices, and how it was matched."""
    label = test.name or Message("The test table")
    _require_block(test, source, label)
    said: list[Notice] = []
    if mapping.by_position or not (test.has_header or source.has_header):
        how = Matching.BY_POSITION
        aligned = _in_columns(test, _by_position(test, grid, source, label), grid, source)
    elif grid.axis and test.axis and not mapping.columns:
        try:
            aligned, interpolated = onto_axis(test, grid, source)
        except Error as mismatch:
            raise Error(Message("{name}: {problem}", name=label, problem=mismatch.message)) from None
        how = Matching.INTERPOLATED if interpolated else Matching.BY_AXIS
        said += _left_out([], test, source)
    else:
        how = Matching.BY_NAME
        test = _without_false_classes(test, grid)
        pairs = _by_name(test, grid, source, mapping, label)
        used = set(pairs.values())
        test = with_variables(test, [name for name in (*test.numbers, *test.labels) if name in used])
        places = {name: place for place, name in enumerate(test.variables)}
        aligned = _in_columns(test, np.array([places[pairs[name]] for name in grid.names]), grid, source)
        said += _left_out([name for name in test.variables if name not in used], test, source)
        said += _mapped(grid, mapping)
    said += units.compare(aligned.units, source.units, test.title or label, source.name)
    said += _unit_doubts(aligned.values, grid, source)
    return replace(aligned, notices=(*aligned.notices, *said)), how


def column_names(test: Dataset) -> list[str]:
    """A column that the reader set aside as information may be a variable of the model all the same."""
    return [*test.variables, *test.numbers, *test.labels]


def fits_by_position(test: Dataset, grid: Grid, source: Source) -> bool:
    return len(test.variables) in (source.width, len(grid))


def _require_block(test: Dataset, source: Source, label: str) -> None:
    wanted = source.choices.get("block", "")
    if not test.block or "block" in test.choices or test.block.casefold() == wanted.casefold():
        return
    if wanted:
        raise Error(
            Message(
                "{name}: The block {found} was read, but the model was fitted on the block {wanted}. Read it again "
                "with that block.",
                name=label,
                found=test.block,
                wanted=wanted,
            )
        )
    if test.block_for_model:
        raise Error(
            Message(
                "{name}: The block {found} was read for another model. Add the files again.",
                name=label,
                found=test.block,
            )
        )


def _in_columns(test: Dataset, columns: Ints, grid: Grid, source: Source) -> Dataset:
    taken = test.take_columns(columns)
    values = np.ascontiguousarray(taken.values)
    stated = {name: test.units[own] for name, own in zip(grid.names, taken.variables, strict=True) if own in test.units}
    renamed = replace(taken, values=values, variables=grid.names, units=stated, axis=grid.axis, own_points=())
    return source.filled(renamed)


def _by_position(test: Dataset, grid: Grid, source: Source, label: str) -> Ints:
    if not fits_by_position(test, grid, source):
        raise Error(
            Message(
                "{name} has {count:,} variable and the training table had {width:,}, so they cannot be matched by "
                "position.",
                plural="{name} has {count:,} variables and the training table had {width:,}, so they cannot be "
                "matched by position.",
                name=label,
                count=len(test.variables),
                width=source.width,
            )
        )
    return np.arange(len(grid)) if len(test.variables) == len(grid) else grid.columns


def _by_name(test: Dataset, grid: Grid, source: Source, mapping: Mapping, label: str) -> dict[str, str]:
    """The test table's column for each of the model's variables."""
    offered = column_names(test)
    # The mapping may also serve other models, with other variables.
    mapped = {name: column for name, column in mapping.columns.items() if name in grid.names}
    uses = Counter(mapped.values())
    if unknown := [column for column in uses if column not in offered]:
        raise Error(Message("{name} has no number column named {columns}.", name=label, columns=listing(unknown)))
    if twice := [column for column in uses if uses[column] > 1]:
        raise Error(
            Message(
                "The column {columns} of {name} is mapped to more than one variable.",
                name=label,
                columns=listing(twice),
            )
        )
    found = pair_names(grid.names, offered) if test.has_header else {}
    pairs = {name: column for name, column in found.items() if column not in uses} | mapped
    missing = [name for name in grid.names if name not in pairs]
    if not missing:
        return pairs
    if not test.has_header:
        raise _no_header(label, fits_by_position(test, grid, source))
    _require_same_reading(test, missing, label)
    used = set(pairs.values())
    raise _lacking(label, missing, [column for column in (*test.variables, *test.numbers) if column not in used])


def _require_same_reading(test: Dataset, missing: list[str], label: str) -> None:
    """Read without its model, a table's Cu 1 and Cu 2 may have become two rows of Cu."""
    assumed = [question.answers[0].options for question in test.questions]
    if {"duplicates": "replicates"} in assumed and any(name in missing[0] for name in test.variables):
        raise Error(
            Message(
                "The columns of {name} were read as replicates, but {variables} are separate variables of the model. "
                'Read it again with duplicates="keep".',
                name=label,
                variables=listing(missing),
            )
        )


def _no_header(label: str, fits: bool) -> MatchError:
    problem = Message("{name} has no header, so its columns cannot be matched by name.", name=label)
    if fits:
        remedy = Message("If its columns are in the training order, confirm matching by position.")
    else:
        remedy = Message("Add a header.")
    return MatchError(sentences(problem, remedy))


def _lacking(label: str, missing: list[str], spare: list[str]) -> MatchError:
    problem = Message(
        "{name} lacks the model's variable {variables}. Add it, or say which column is which.",
        plural="{name} lacks the model's variables {variables}. Add them, or say which column is which.",
        name=label,
        count=len(missing),
        variables=listing(missing, most=12),
    )
    suggested = likely_renames(missing, spare)
    hints = [
        Message("Is {column} the model's {variable}?", column=column, variable=variable)
        for variable, column in suggested.items()
    ]
    return MatchError(sentences(problem, *hints[:6]), suggested)


def _without_false_classes(test: Dataset, grid: Grid) -> Dataset:
    """In a short table read without its model, a variable whose cells are mostly text can pass for the classes."""
    if not test.classes or test.class_source not in grid.names or test.class_source in column_names(test):
        return test
    texts = tuple(label or "" for label in test.classes)
    return replace(test, classes=None, class_source="", labels=test.labels | {test.class_source: texts})


def with_variables(test: Dataset, names: list[str]) -> Dataset:
    """With these columns of information as variables."""
    if not names:
        return test
    columns, listed = [], [test.text_cells]
    for place, name in enumerate(names, len(test.variables)):
        if name in test.numbers:
            columns.append(test.numbers[name])
            continue
        mark = cells.prevailing_mark(test.labels[name])
        read = [cells.meaning(text, mark) for text in test.labels[name]]
        columns.append(np.array([number for _, number in read]))
        listed += [
            np.array([[row, place, number, kind]]) for row, (kind, number) in enumerate(read) if kind is not None
        ]
    return replace(
        test,
        values=np.column_stack([test.values, *columns]),
        variables=(*test.variables, *names),
        axis=None,
        labels={name: column for name, column in test.labels.items() if name not in names},
        numbers={name: column for name, column in test.numbers.items() if name not in names},
        text_cells=np.vstack(listed),
    )


def _left_out(spare_variables: list[str], test: Dataset, source: Source) -> list[Notice]:
    """Columns that the training table also had as information are no news."""
    new_information = [name for name in (*test.numbers, *test.labels) if name not in source.information]
    extra = spare_variables + new_information
    return [notices.NOT_IN_MODEL(names=listing(extra))] if extra else []


def _mapped(grid: Grid, mapping: Mapping) -> list[Notice]:
    pairs = [
        notices.COLUMN_AS_VARIABLE(column=column, variable=variable)
        for variable, column in mapping.columns.items()
        if variable in grid.names
    ]
    return [notices.MAPPED(pairs=listing(pairs))] if pairs else []


def _unit_doubts(values: Floats, grid: Grid, source: Source) -> list[Notice]:
    least, most = np.fmin.reduce(values, axis=0), np.fmax.reduce(values, axis=0)
    reach = _FAR * (source.high - source.low)
    shifted = ((least > source.high + reach) | (most < source.low - reach)) & (reach > 0)
    # Where training had a zero, small values are usual. The bound is then well under what stands for a non-detect.
    tiny = np.where(source.low == 0, source.low_values.substitutes / _FAR**2, source.low / _FAR)
    rescaled = (tiny > 0) & (least > 0) & ((least > _FAR * source.high) | (most < tiny))
    contaminant = source.low_values.undetected & (reach == 0)
    far = np.flatnonzero((shifted | rescaled) & ~contaminant)
    # In spectra a few odd points are chemistry; a wrong unit moves most of them.
    if not len(far) or (grid.axis and len(far) < len(grid) / 2):
        return []
    ranges = [
        notices.RANGES(
            variable=grid.names[at],
            least=float(least[at]),
            most=float(most[at]),
            low=float(source.low[at]),
            high=float(source.high[at]),
        )
        for at in far
    ]
    return [notices.UNIT_IN_DOUBT(About(variables=pick(grid.names, far)), variables=listing(ranges, most=4))]
