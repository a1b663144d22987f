"""Which rows below the header are samples."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pcastudio.core.data.roles.columns import spread
from pcastudio.core.data.roles.inquiry import Inquiry, NoTable
from pcastudio.core.errors import Error, Question
from pcastudio.core.messages import Message
from pcastudio.core.numerics.arrays import Ints
from pcastudio.files.tables.grid import CellGrid, is_number, without
from pcastudio.files.tables.layout import notices, set_words, stacking, summaries
from pcastudio.files.tables.layout.body import Body
from pcastudio.files.tables.layout.header import Header
from pcastudio.files.tables.layout.measure import UNNAMED, Measure
from pcastudio.files.tables.layout.survey import Survey

_MOST_CHECKED, _MOST_WORKINGS = 200, 5
_LARGEST_STANDARDISED = 5


@dataclass(frozen=True, kw_only=True)
class Samples:
    rows: Ints
    sections: tuple[str, ...] | None = None  # the heading that each row stands under, where headings part the samples
    captions: list[str] | None = None  # the titles over spectra that stand side by side
    are_injections: bool = False  # of a peak table, whose headers add a file's suffix and a measure to each name
    measure: Measure = UNNAMED


def chosen_samples(grid: CellGrid, inquiry: Inquiry) -> Ints:
    """Those that the import choice lists, but for empty ones."""
    rows = np.array(grid.rows.chosen("samples", inquiry.options["samples"], len(grid.kinds)), int)
    return _some(rows[grid.kinds[rows].any(axis=1)])


def _some(rows: Ints) -> Ints:
    if not len(rows):
        raise NoTable(Message("There are no samples below the header."))
    return rows


def find_samples(grid: CellGrid, survey: Survey, header: Header, inquiry: Inquiry) -> Samples:
    body = Body(grid, survey, header, inquiry)
    if "samples" in inquiry.options:
        rows = _some(without(chosen_samples(grid, inquiry), header.rows))
        stacked = any(map(body.is_heading, without(body.below, rows)[:_MOST_CHECKED]))
        stacking.refuse_other_headers(body, rows)
    else:
        rows, headings = _rows_of_numbers(body)
        rows, stacked = _without_others(body, rows, headings)
        rows = _of_one_set(body, rows)
        _check_lengths(body, rows)
    return Samples(rows=rows, sections=None if stacked else _sections(body, rows))


def _rows_of_numbers(body: Body) -> tuple[Ints, list[int]]:
    """The rows that could be samples, and the new headings between them."""
    survey, header, lines = body.survey, body.header, body.grid.rows
    repeats, other_axes = stacking.repeats_of_header(body)
    below = without(body.below, repeats + other_axes)
    headings = [row for row in below[survey.texts[below] > survey.values[below]].tolist() if body.is_heading(row)]
    headings = sorted({*headings, *other_axes, *stacking.other_units(body, below)})
    wordy = [row for row in headings if 4 * survey.values[row] < survey.texts[row]]
    rows = _some(without(below[survey.values[below] > 0], wordy))
    headings = [row for row in without(np.array(headings, int), rows).tolist() if rows[0] < row < rows[-1]]
    workings = _workings(body, rows, repeats)
    headings, repeats = sorted(headings + workings), [row for row in repeats if row not in workings]
    if len(header.rows) > 1 and header.row is not None:
        others = lines.describe(set(header.rows) - {header.row})
        body.inquiry.tell(notices.MORE_HEADINGS(place=lines.describe([header.row]), others=others))
    spreads = summaries.spread_rows(body, rows)
    for notice, skipped in (
        (notices.BEFORE_SAMPLES, without(np.flatnonzero(survey.filled[: header.body]), header.rows).tolist()),
        (notices.REPEATED_HEADERS, repeats),
        (notices.WITHOUT_NUMBERS, without(below, np.append(rows, headings)).tolist()),
        (notices.SPREADS, spreads),
    ):
        if skipped:
            body.inquiry.tell(notice(places=body.named(skipped)))
    return without(rows, spreads), headings


def _without_others(body: Body, rows: Ints, headings: list[int]) -> tuple[Ints, bool]:
    """The samples, and whether other tables are stacked below them."""
    inquiry, found = body.inquiry, summaries.find_summaries(body, rows)
    if found.shown:
        inquiry.tell(notices.SUMMARIES(places=body.named(found.shown)))
    rows = without(rows, found.shown)
    unlikely = sorted({*found.unlikely, *summaries.stragglers(body, without(rows, found.unlikely))})
    kept, possible = without(rows, unlikely), found.possible
    if not len(kept):
        kept, unlikely, possible = rows, [], unlikely
    tables = [table for table in np.split(kept, np.searchsorted(kept, headings)) if len(table)]
    if len(tables) > 1:
        stacking.ask_which_table(body, tables, headings, unlikely)
        return tables[0], True
    if unlikely:
        answers = body.choose(notices.LEAVE_OUT(), kept), body.choose(notices.READ_AS_SAMPLES(), rows)
        inquiry.ask(notices.UNLIKE_SAMPLES(places=body.named(unlikely)), *answers)
    if possible := sorted({*possible, *summaries.misfits(body, kept)}):
        answers = (
            body.choose(notices.READ_AS_SAMPLES(), kept),
            body.choose(notices.LEAVE_OUT(), without(kept, possible)),
        )
        inquiry.ask(notices.MAYBE_SUMMARIES(places=body.named(possible)), *answers)
    return kept, False


def _of_one_set(body: Body, rows: Ints) -> Ints:
    """Where the sheet says which rows are for training and which for testing, those that are being read for."""
    for labels in _possible_sets(body, rows):
        in_training = {label: set_words.is_training_sheet(label) for label in set(labels)}
        if len(set(in_training.values())) == 2 and all(map(set_words.names_set, in_training)):
            wanted = np.array([in_training[label] for label in labels]) != bool(body.inquiry.expected)
            body.inquiry.ask(
                notices.OTHER_SET(name=labels[wanted.argmin()], places=body.grid.rows.describe(rows[~wanted])),
                body.choose(notices.LEAVE_OUT(), rows[wanted]),
                body.choose(notices.READ_AS_SAMPLES(), rows),
            )
            return rows[wanted]
    return rows


def _possible_sets(body: Body, rows: Ints) -> Iterator[list[str]]:
    """A label per row, from a column or from the captions over the blocks of rows."""
    for column in body.label_columns[:_MOST_CHECKED].tolist():
        if set_words.names_set(body.grid.text(rows[0], column)):
            yield body.grid.column(rows, column)
    lone = np.flatnonzero(body.survey.filled[: rows[-1]] == 1)[:_MOST_CHECKED].tolist()
    captions = {row: body.label(row) for row in lone if set_words.names_set(body.label(row))}
    if captions:
        labels = ["training", *captions.values()]
        yield [labels[at] for at in np.searchsorted(list(captions), rows)]


def _workings(body: Body, rows: Ints, repeats: list[int]) -> list[int]:
    """The repeats of the header that begin standardised values or correlations, and not more samples."""
    if not 0 < len(repeats) <= _MOST_WORKINGS or body.inquiry.expected:
        return []
    columns = spread(body.columns, 50)
    first, *later = (
        body.grid.numbers(spread(part, 200), columns) for part in np.split(rows, np.searchsorted(rows, repeats))
    )
    if len(first) < 3 or not (first > _LARGEST_STANDARDISED).any():
        return []
    low = np.fmin.reduce(first)
    return [
        row
        for row, values in zip(repeats, later, strict=True)
        if len(values) > 2 and not (np.abs(values) > _LARGEST_STANDARDISED).any() and np.mean(values < low) > 0.6
    ]


def _sections(body: Body, rows: Ints) -> tuple[str, ...] | None:
    """Lone labels that head each block of samples, the first block too."""
    top = max((row + 1 for row in body.header.rows if row < body.header.body), default=body.header.body)
    lone = top + np.flatnonzero(body.survey.filled[top : rows[-1]] == 1)
    lone = lone[~is_number(body.grid.kinds[lone]).any(axis=1) & ~np.isin(lone, rows)]
    if len(lone) < 2 or lone[0] > rows[0]:
        return None
    labels = [body.label(row) for row in lone.tolist()]
    return tuple(labels[at] for at in np.searchsorted(lone, rows) - 1)


def _check_lengths(body: Body, rows: Ints) -> None:
    """In a text file, a line with a field too many or too few may have all its values in the wrong columns."""
    grid = body.grid
    if grid.lengths is None or grid.flipped:
        return
    lengths = grid.lengths[rows]
    commonest = int(np.bincount(lengths).argmax())
    usual = commonest if body.header.row is None else int(grid.lengths[body.header.row])
    if len(longer := rows[grid.kinds[rows, usual:].any(axis=1)]):
        text = Message(
            "Line {line} has {fields} fields where {usual} are expected. A decimal comma, or a separator inside a "
            "name, may have split a field: put quotation marks around it, or save as xlsx.",
            line=int(longer[0]) + 1,
            fields=int(grid.lengths[longer[0]]),
            usual=usual,
        )
        answers = [body.choose(Message("Read them as they are"), rows)]
        if len(sound := without(rows, longer)):
            answers.insert(0, body.choose(Message("Leave such lines out"), sound))
        raise Error(text, (Question(text, tuple(answers)),))
    if len(shorter := rows[lengths < min(usual, commonest)]):
        body.inquiry.ask(
            notices.TOO_FEW_FIELDS(places=body.named(shorter.tolist())),
            body.choose(notices.LAST_ARE_MISSING(), rows),
            body.choose(notices.LEAVE_OUT(), without(rows, shorter)),
        )
