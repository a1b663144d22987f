"""Which rows head a table, and what its columns are called."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from pcastudio.core.data import cells, spectral
from pcastudio.core.data.roles import words
from pcastudio.core.data.roles.band import names_axis
from pcastudio.core.data.roles.columns import carried, spread
from pcastudio.core.data.roles.inquiry import NONE, Inquiry
from pcastudio.core.errors import Answer, Error
from pcastudio.core.messages import Message
from pcastudio.core.numerics.arrays import Ints
from pcastudio.files.tables.grid import CellGrid, is_number
from pcastudio.files.tables.layout import notices
from pcastudio.files.tables.layout.number_row import (
    Heads,
    NumberRow,
    is_bare_axis,
    judge,
    labels_axis,
    numbers_replicates,
)
from pcastudio.files.tables.layout.survey import MOST_HEADER_ROWS, Survey

_MOST_UNITS = 100  # a row with more distinct texts is not one of units
_NEAR_ROWS = 3


@dataclass(frozen=True, kw_only=True)
class Header:
    names: list[str]  # per column of the sheet; empty where there is none
    row: int | None
    rows: list[int]  # with group headings and units
    body: int  # the first row below it
    caption: str = ""  # the header's other words, which may name the axis


def closed_up(grid: CellGrid, inquiry: Inquiry) -> CellGrid:
    """Some programs part the names in a text file's first line by two tabs, and its numbers by one."""
    if grid.lengths is None or len(grid.lengths) < 2:
        return grid
    named, below = np.flatnonzero(grid.kinds[0]), grid.lengths[1:200]
    if len(named) < 2 or named[-1] < len(named) or set(below[below > 1].tolist()) != {len(named)}:
        return grid
    if is_number(grid.kinds[0]).any():
        return grid
    kinds, content, lengths = (
        grid.kinds[:, : len(named)].copy(),
        grid.content[:, : len(named)].copy(),
        grid.lengths.copy(),
    )
    if grid.kinds[1:, len(named) :].any():
        return grid
    kinds[0], content[0], lengths[0] = grid.kinds[0, named], grid.content[0, named], len(named)
    inquiry.tell(notices.HEADER_CLOSED_UP())
    return replace(grid, kinds=kinds, content=content, lengths=lengths)


def chosen_header_row(grid: CellGrid, inquiry: Inquiry) -> int:
    row, *more = grid.rows.chosen("header", inquiry.options["header"], len(grid.kinds))
    if more:
        raise Error(Message("The import choice header takes one address: that of the variable names."))
    return row


def find_header(grid: CellGrid, found: Survey, inquiry: Inquiry) -> Header:
    choice, above = inquiry.options.get("header"), _rows_above(grid, found)
    if choice == NONE:
        return _no_header(grid, found)
    if choice is not None:
        row = chosen_header_row(grid, inquiry)
        return _header(grid, found, row, above if row in above else [row])
    if (displaced := _displaced_axis(grid, found)) is not None:
        if found.values[displaced + 1 :].any():
            return _header(grid, found, displaced, [*above, found.start, displaced])
        return replace(_header(grid, found, displaced, [displaced]), body=found.start)
    named = _best_names(grid, found, above, inquiry)
    if (grouped := _over_replicates(grid, found, above)) is not None:
        return grouped
    columns = np.flatnonzero(found.numeric)
    weak = named is None or 2 * _distinct_names(grid, named, columns) <= len(columns)
    if weak or labels_axis(grid, found.start):
        numbered = _numeric_header(grid, found, named, inquiry)
        if numbered is not None:
            return _header(grid, found, numbered, sorted({*above, numbered}))
    if named is None:
        if not inquiry.questions:
            inquiry.tell(notices.NO_HEADER(place=grid.rows.describe([found.start])))
        return _no_header(grid, found)
    # A sample may have more remarks than numbers, where a row of units has no number at all.
    body = found.start
    for row in above[: above.index(named) : -1]:
        if not is_number(grid.kinds[row, columns]).any():
            break
        body = row
    return replace(_header(grid, found, named, [row for row in above if row < body]), body=body)


def _over_replicates(grid: CellGrid, found: Survey, above: list[int]) -> Header | None:
    """Names that each stand over columns numbered 1, 2, 3."""
    everywhere, columns = np.arange(grid.kinds.shape[1]), np.flatnonzero(found.numeric)
    worded = [row for row in above if (grid.kinds[row, columns] == cells.TEXT).any()]
    if not worded:
        return None
    row = max(worded, key=lambda row: _distinct_names(grid, row, columns))
    counting = next((at for at in range(row + 1, found.start + 1) if numbers_replicates(grid, at, columns)), None)
    if counting is None:
        return None
    own, numbers = grid.headings(row, everywhere), grid.headings(counting, everywhere)
    numbered, names = is_number(grid.kinds[counting]) & found.numeric, carried(own)
    later = [at for at in np.flatnonzero(numbered).tolist() if numbers[at] != "1"]
    if any(names[at] != names[at - 1] for at in later):
        return None
    header = _header(grid, found, row, sorted({*above, counting}))
    titles = [f"{names[at]} {numbers[at]}" if numbered[at] else name for at, name in enumerate(header.names)]
    return replace(header, names=titles)


def _displaced_axis(grid: CellGrid, found: Survey) -> int | None:
    """An axis that follows a count of its points, or that stands last."""
    rows = found.start + np.flatnonzero(found.values[found.start :])
    if len(rows) < 2 or labels_axis(grid, found.start):
        return None
    counted = spectral.is_regular(grid.content[rows[0], is_number(grid.kinds[rows[0]])])
    return next((row for row in rows[[1, -1] if counted else [-1]].tolist() if labels_axis(grid, row)), None)


def _rows_above(grid: CellGrid, found: Survey) -> list[int]:
    """The rows over the numbers that belong to the header rather than to a title."""
    rows: list[int] = []
    full = False
    for row in np.flatnonzero(found.filled[: found.start])[::-1][:MOST_HEADER_ROWS].tolist():
        inside = np.count_nonzero(grid.kinds[row, found.numeric])
        if _is_comment(grid, row, found.start):
            continue
        if full and (rows[0] - row > 1 or found.filled[row] < 2 or not inside):
            break
        if inside and (found.filled[row] > 1 or found.width == 1):
            rows.insert(0, row)
            full = full or 2 * _distinct_names(grid, row, np.flatnonzero(found.numeric)) > found.width
    return rows


def _is_comment(grid: CellGrid, row: int, start: int) -> bool:
    """A line of a text file that begins with # and, unlike a header that does, has its own number of fields."""
    if grid.lengths is None or grid.flipped:
        return False
    return grid.text(row, 0).startswith("#") and bool(grid.lengths[row] != grid.lengths[start])


def _distinct_names(grid: CellGrid, row: int, columns: Ints) -> int:
    names = set(grid.headings(row, columns)) - {""}
    return len(names) if len(names) > _MOST_UNITS else sum(not words.is_unit(name) for name in names)


def _best_names(grid: CellGrid, found: Survey, rows: list[int], inquiry: Inquiry) -> int | None:
    columns = np.flatnonzero(found.numeric)

    def merit(row: int) -> tuple[int, ...]:
        matches = inquiry.matches(grid.headings(row, columns))
        worded = int(np.count_nonzero(grid.kinds[row, columns] == cells.TEXT))
        corners = grid.headings(row, np.flatnonzero(~found.numeric)[:10])
        cornered = any(words.names_samples(text) or words.names_variables(text) for text in corners)
        return matches, _distinct_names(grid, row, columns), worded, cornered, row

    wide = [row for row in rows if 2 * np.count_nonzero(grid.kinds[row, columns]) >= min(len(columns), 8)]
    return max(wide, key=merit, default=None)


def _numeric_header(grid: CellGrid, found: Survey, named: int | None, inquiry: Inquiry) -> int | None:
    """The row of numbers, such as wavelengths, that names the variables."""
    row, columns = found.start, np.flatnonzero(found.numeric)
    if named is not None:
        # The names above are too alike to tell the columns apart, as with a table of features and their facts.
        earlier = np.flatnonzero(found.values[:row] == len(columns))[:MOST_HEADER_ROWS].tolist()
        if unique := [at for at in earlier if _distinct_names(grid, at, columns) == len(columns)]:
            return unique[0]
    below = spread(row + 1 + np.flatnonzero(found.values[row + 1 :]), 50)
    if not len(below):
        return row if is_bare_axis(grid, row, columns) else None
    if inquiry.recognises(grid.headings(row, columns)):
        return row
    heads = judge(NumberRow(grid, row, below, columns))
    if heads is Heads.PROBABLY and named is None:
        inquiry.ask(
            notices.NUMBERS_AS_NAMES(place=grid.rows.describe([row])),
            Answer(notices.THEY_ARE_NAMES(), {"header": grid.rows.address(row)}),
            Answer(notices.THEY_ARE_A_SAMPLE(), {"header": NONE}),
        )
        return row
    return row if heads is Heads.SURELY else None


def _no_header(grid: CellGrid, found: Survey) -> Header:
    return Header(names=[""] * grid.kinds.shape[1], row=None, rows=[], body=found.start)


def _header(grid: CellGrid, found: Survey, row: int, rows: list[int]) -> Header:
    lines = {at: grid.headings(at, np.arange(grid.kinds.shape[1])) for at in rows}
    own = lines[row]
    others = sorted((at for at in rows if at != row), key=lambda at: (abs(at - row), at))
    # A header merged over several rows has its text in the top one, and a title over the labels may lie higher still.
    names = [
        name or next((lines[at][column] for at in others if lines[at][column]), "") for column, name in enumerate(own)
    ]
    for top, left, bottom, right in grid.merges:
        if top <= row <= bottom and right > left and left < len(names) and found.numeric[left]:
            for column in range(left + 1, min(right + 1, len(names))):
                own[column] = names[column] = names[left]
    if row + 1 in lines:
        spanning = carried(own)
        for column in _under_one_name(own, lines[row + 1], np.flatnonzero(found.numeric).tolist()):
            own[column] = names[column] = spanning[column]
    repeated = _repeated(names, [at for at, name in enumerate(own) if name and found.numeric[at]]) if others else {}
    headings = {at: carried(lines[at]) if at < row else lines[at] for at in others}
    for name, columns in repeated.items():
        # Add the heading of the nearest row that differs between these columns.
        telling = next((at for at in others if len({headings[at][one] for one in columns}) == len(columns)), None)
        if telling is not None:
            for column in columns:
                heading = headings[telling][column]
                names[column] = (f"{heading} {name}" if telling < row else f"{name} {heading}").strip()
    spoken = [
        text for at in rows for column, text in enumerate(lines[at][:50]) if at != row or not found.numeric[column]
    ]
    caption = " ".join(text for text in spoken if names_axis(text))
    return Header(names=names, row=row, rows=rows, body=max(max(rows) + 1, found.start), caption=caption)


def units_in(grid: CellGrid, row: int, columns: Ints) -> dict[int, str]:
    """By column, if this is a row of units."""
    stated = {at: text for at, text in zip(columns.tolist(), grid.headings(row, columns), strict=True) if text}
    distinct = set(stated.values())
    if len(distinct) > _MOST_UNITS:
        return {}
    labels = grid.headings(row, np.arange(columns[0]))
    known = set(filter(words.is_unit, distinct))
    is_mostly_units = 2 * sum(text in known for text in stated.values()) > len(stated)
    return stated if is_mostly_units or (known and any(map(words.names_units, labels))) else {}


def header_units(grid: CellGrid, header: Header, columns: Ints, first_sample: int) -> dict[int, str]:
    """From the nearest row of units just above the samples, or else in the header."""
    above = range(first_sample - 1, max(first_sample - 1 - _NEAR_ROWS, -1), -1)
    found = (units_in(grid, row, columns) for row in (*above, *header.rows) if row != header.row)
    return next(filter(None, found), {})


def _under_one_name(own: list[str], below: list[str], numeric: list[int]) -> list[int]:
    """The columns that share the name to their left, as where each analyte heads a 'Conc.' and an 'RSD'."""
    uses = Counter(below[at] for at in numeric)
    return [at for at in numeric if not own[at] and below[at] and uses[below[at]] > 1 and any(own[:at])]


def _repeated(names: list[str], columns: list[int]) -> dict[str, list[int]]:
    counts = Counter(names)
    places: dict[str, list[int]] = {}
    for column in columns:
        if counts[names[column]] > 1:
            places.setdefault(names[column], []).append(column)
    return places
