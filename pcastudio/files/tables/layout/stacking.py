"""Headers further down a sheet: repeats of the first, and those that begin another table."""

import numpy as np

from pcastudio.core.data import spectral, units
from pcastudio.core.data.roles import words
from pcastudio.core.errors import Answer, Error
from pcastudio.core.messages import Message
from pcastudio.core.numerics.arrays import Floats, Ints
from pcastudio.files.tables.grid import block, is_number, without
from pcastudio.files.tables.layout import notices
from pcastudio.files.tables.layout.body import Body
from pcastudio.files.tables.layout.header import header_units, units_in
from pcastudio.files.tables.layout.number_row import is_bare_axis, labels_axis

_MOST_CHECKED = 200  # rows
_FEWEST_POSITIONS, _GLANCED = 3, 6
_MOST_TIMES = 20  # as wide or as narrow as the first axis


def repeats_of_header(body: Body) -> tuple[list[int], list[int]]:
    """The rows that repeat it and, where it is an axis, those that give another."""
    grid, row, some = body.grid, body.header.row, body.columns[:30]
    if row is None:
        return [], []
    if labels_axis(grid, row):
        return _repeats_of_axis(body, row), []
    alike = body.below[grid.content[body.below, some[0]] == grid.content[row, some[0]]]
    alike = alike[(block(grid.kinds, alike, some) == grid.kinds[row, some]).all(axis=1)]
    names = grid.headings(row, body.columns)
    repeats = [at for at in alike.tolist() if grid.headings(at, body.columns) == names]
    axes = _later_axes(body, row, without(body.below, repeats))
    others = [at for at in axes if not _is_same_axis(body, row, at)]
    return sorted({*repeats, *axes} - {*others}), others


def _repeats_of_axis(body: Body, header: int) -> list[int]:
    """Spectrometers export each spectrum with its own copy of the axis."""
    repeats = [row for row in body.below.tolist() if labels_axis(body.grid, row)]
    for row in repeats:
        if not _is_same_axis(body, header, row):
            raise Error(
                Message(
                    "The axis in {place} differs from the first one. "
                    "Export each spectrum to a file of its own and open the folder, which puts them on one axis.",
                    place=body.grid.rows.describe([row]),
                )
            )
    return repeats


def _later_axes(body: Body, header: int, rows: Ints) -> list[int]:
    """Rows of ordered numbers that are labelled as the header is, or whose steps are too even to have been measured."""
    if (own := _positions(body, header)) is None:
        return []
    grid = body.grid
    named_alike = np.zeros(len(rows), bool)
    for column in body.label_columns[:1].tolist():
        if grid.kinds[header, column]:
            same_kind = grid.kinds[rows, column] == grid.kinds[header, column]
            named_alike = same_kind & (grid.content[rows, column] == grid.content[header, column])
    steps = np.diff(grid.numbers(rows, body.columns[is_number(grid.kinds[header, body.columns])][:_GLANCED]))
    suspects = named_alike | np.isclose(steps, steps[:, :1], rtol=0.05, atol=0).all(axis=1) & (steps[:, 0] != 0)
    if 2 * np.count_nonzero(suspects) > len(rows):
        return []
    found = []
    for row, is_named in zip(rows[suspects][:_MOST_CHECKED].tolist(), named_alike[suspects], strict=False):
        line = _positions(body, row)
        # A straight baseline is even too, but is far from the size of an axis.
        is_of_size = line is not None and np.ptp(own) / _MOST_TIMES < np.ptp(line) < np.ptp(own) * _MOST_TIMES
        if is_of_size and (is_named or is_bare_axis(grid, row, body.columns)):
            found.append(row)
    return found


def _positions(body: Body, row: int) -> Floats | None:
    numbers = body.grid.content[row, body.columns[is_number(body.grid.kinds[row, body.columns])]]
    return numbers if len(numbers) >= _FEWEST_POSITIONS and spectral.is_monotonic(numbers) else None


def _is_same_axis(body: Body, header: int, row: int) -> bool:
    positions, line = body.grid.numbers(np.array([header, row]), body.columns)
    slack = np.median(np.abs(np.diff(positions[np.isfinite(positions)]))) / 4
    return np.allclose(line, positions, 0, slack, equal_nan=True)


def other_units(body: Body, rows: Ints) -> list[int]:
    """Those of these rows that give a variable another unit than the header does."""
    if not (stated := header_units(body.grid, body.header, body.columns, body.header.body)):
        return []

    def differs(row: int) -> bool:
        own = units_in(body.grid, row, body.columns)
        return any(units.surely_differ(unit, stated.get(at, unit)) for at, unit in own.items())

    worded = rows[body.survey.texts[rows] > body.survey.values[rows]]
    return list(filter(differs, worded[:_MOST_CHECKED].tolist()))


def _rearranges(body: Body, row: int) -> bool:
    """Whether the row puts the header's variables in other columns, or is another axis."""
    if body.header.row is None:
        return False
    if _positions(body, body.header.row) is not None and _positions(body, row) is not None:
        return not _is_same_axis(body, body.header.row, row)
    first, own = (list(map(words.key, body.grid.headings(at, body.columns))) for at in (body.header.row, row))
    names = set(first) - {""}
    return any(name != usual and name in names for name, usual in zip(own, first, strict=True))


def refuse_other_headers(body: Body, rows: Ints) -> None:
    """Chosen samples must not be read under a header that is not theirs."""
    skipped = without(body.below[body.below < rows[-1]], rows)
    axes = _later_axes(body, body.header.row, body.below) if body.header.row is not None else []
    headers = [row for row in skipped[:_MOST_CHECKED].tolist() if row in axes or body.is_heading(row)]
    for row, following in zip(headers, [*headers, rows[-1] + 1][1:], strict=True):
        if _rearranges(body, row) and np.any((rows > row) & (rows < following)):
            raise Error(
                Message(
                    "The samples below {place} have their variables in other places than the header says. Make that "
                    "the header and read them alone, or put both tables in the same order.",
                    place=body.grid.rows.describe([row]),
                )
            )


def ask_which_table(body: Body, tables: list[Ints], headings: list[int], unlikely: list[int]) -> None:
    lines = body.grid.rows
    if unlikely:
        others = body.named(unlikely)
        text = notices.STACKED_AND_UNLIKE(tables=len(tables), places=lines.describe(headings), others=others)
    else:
        text = notices.STACKED_TABLES(tables=len(tables), places=lines.describe(headings))
    first, *later = (_reading(body, table, headings) for table in tables[:3])
    unlike = any(_rearranges(body, row) for row in headings[:_MOST_CHECKED]) or other_units(body, np.array(headings))
    together = [] if unlike else [body.choose(notices.READ_AS_ONE(), np.concatenate(tables))]
    body.inquiry.ask(text, first, *together, *later)


def _reading(body: Body, table: Ints, headings: list[int]) -> Answer:
    """The table alone, under its own header."""
    answer = body.choose(notices.READ_PLACES(places=body.grid.rows.describe(table)), table)
    own = [row for row in headings if row < table[0] and not units_in(body.grid, row, body.columns)]
    if not own or not _is_new_header(body, own[-1], table):
        return answer
    return Answer(answer.label, answer.options | {"header": body.grid.rows.address(own[-1])})


def _is_new_header(body: Body, row: int, table: Ints) -> bool:
    """A row that repeats the first header, or only some of its names, leaves that one in force."""
    used = body.columns[is_number(block(body.grid.kinds, table[:_MOST_CHECKED], body.columns)).any(axis=0)]
    names = body.grid.headings(row, used)
    if body.header.row is not None and names == body.grid.headings(body.header.row, used):
        return False
    return _rearranges(body, row) or 2 * sum(map(bool, names)) > len(names)
