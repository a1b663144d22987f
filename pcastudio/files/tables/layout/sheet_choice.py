"""Which sheet of a workbook to read."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from pcastudio.core.data.dataset import Dataset
from pcastudio.core.data.roles import words
from pcastudio.core.data.roles.inquiry import Inquiry
from pcastudio.core.errors import Answer, Error
from pcastudio.core.messages import Message, listing, sentences
from pcastudio.files.tables.formats.book import Book
from pcastudio.files.tables.grid import CellGrid, is_value
from pcastudio.files.tables.layout import notices, set_words
from pcastudio.files.tables.layout.edges import best_match
from pcastudio.files.tables.layout.joining import for_joining
from pcastudio.files.tables.layout.table import dataset_of, find_layout

_MOST_OFFERED = 4
_MANY_VARIABLES, _MANY_POINTS = 20, 100
# Two sheets are as often a training and a test set, under any names, as they are two classes.
_FEWEST_JOINED = 3


@dataclass(frozen=True, kw_only=True)
class Hints:
    listed: Sequence[str] = ()  # the sheet of details, which holds no measurements
    trained: Sequence[str] = ()  # those that hold the model's training rows
    usual: Sequence[str] = ()  # the name of the one that it was fitted on in another workbook


def named_sheets(book: Book, references: list[str]) -> tuple[str, ...]:
    names = list(book.sheets)
    if names == [""]:
        raise Error(Message("A text table has no sheets to choose from."))
    by_key = {str(number): name for number, name in enumerate(names, 1)} | {words.key(name): name for name in names}
    for reference in references:
        if reference not in names and words.key(reference) not in by_key:
            raise Error(
                Message(
                    "There is no sheet '{given}'. The sheets are {sheets}; the first is number 1.",
                    given=reference,
                    sheets=listing(names, 20),
                )
            )
    return tuple(dict.fromkeys(one if one in names else by_key[words.key(one)] for one in references))


def table_size(grid: CellGrid) -> int:
    """How many values stand in rows of two or more, which notes and lone columns do not."""
    counts = np.count_nonzero(is_value(grid.kinds), axis=1)
    return int(counts[counts > 1].sum())


def choose_sheets(book: Book, inquiry: Inquiry, hints: Hints) -> tuple[str, ...]:
    names = [name for name, visible in book.sheets.items() if visible and name not in hints.listed] or list(book.sheets)
    if not names:
        raise Error(Message("The workbook has no sheet of cells."))
    if len(names) == 1:
        return (names[0],)
    grids: dict[str, CellGrid] = {}
    refusals: dict[str, Error] = {}
    for name in names:
        try:
            grids[name] = book.grid(name, inquiry.options)
        except Error as error:
            refusals[name] = error
    tables, passed, unfit = _candidates(grids, inquiry, hints)
    if unfit:
        inquiry.tell(notices.SHEETS_WITHOUT_VARIABLES(sheets=_quoted(unfit)))
    if not tables:
        with_values = [name for name, grid in grids.items() if is_value(grid.kinds).any()]
        return ([*refusals, *with_values, *names][0],)
    best, *others = tables
    if others or refusals:
        alike = _alike(book, [name for name in names if name in _peers(tables, inquiry, hints)], inquiry)
        together = bool(alike) and (bool(inquiry.expected) or _are_one_table(alike))
        chosen = tuple(alike) if together else (best,)
        remarks = [notices.FITTED_ON(sheets=_quoted(passed))] if passed else []
        if unread := [name for name in tables if name not in chosen]:
            remarks.append(notices.ALSO_NUMBERS(sheets=_quoted(unread)))
        remarks += [notices.SHEET_REFUSED(sheet=name, reason=str(error)) for name, error in refusals.items()]
        answers = [Answer(notices.READ_NAMED(name=name), {"sheet": name}) for name in tables[:_MOST_OFFERED]]
        if alike:
            join = notices.READ_AS_ONE() if inquiry.expected else notices.JOIN_SHEETS()
            answers.insert(0 if together else 1, Answer(join, {"sheet": list(alike)}))
        if together:
            inquiry.ask(notices.SHEETS_READ(sheets=_quoted(list(chosen)), remarks=sentences(*remarks)), *answers)
        else:
            inquiry.ask(notices.SHEET_READ(sheet=best, remarks=sentences(*remarks)), *answers)
        return chosen
    if passed:
        inquiry.tell(notices.SHEET_NOT_TRAINED(sheet=best, others=_quoted(passed)))
    elif best != names[0] and not unfit and grids[names[0]].kinds.any():
        inquiry.tell((notices.ONLY_VARIABLES if inquiry.expected else notices.ONLY_TABLE)(sheet=best))
    return (best,)


def _quoted(sheets: list[str]) -> Message:
    return listing(notices.QUOTED(text=name) for name in sheets)


def _candidates(grids: dict[str, CellGrid], inquiry: Inquiry, hints: Hints) -> tuple[list[str], list[str], list[str]]:
    """The sheets that could be read, the likeliest first, those passed over as the model's own, and other tables."""
    sizes = {name: table_size(grid) for name, grid in grids.items()}
    tables = [name for name in grids if sizes[name]]
    if not inquiry.expected:
        largest = max(sizes.values(), default=0)
        tables.sort(
            key=lambda name: (
                not set_words.is_training_sheet(name),
                set_words.is_test_sheet(name),
                10 * sizes[name] < largest,
            )
        )
        return tables, [], []
    fitting = [
        name
        for name, grid in grids.items()
        if 2 * max(best_match(grid, inquiry), best_match(grid.flip(), inquiry)) > len(inquiry.expected)
    ]
    unfit = [
        name for name in tables if fitting and name not in fitting and _could_be_samples(name, grids[name], inquiry)
    ]
    found = list(fitting or tables)
    if all(name in hints.trained or set_words.is_training_sheet(name) for name in fitting):
        # A test sheet is meant for the model even under other headers, which can be matched or interpolated.
        found += filter(set_words.is_test_sheet, unfit)
    fresh = [name for name in found if name not in hints.trained]
    passed = [name for name in fitting if name in hints.trained] if fresh else []
    ranked = sorted(
        fresh or found,
        key=lambda name: (
            not set_words.is_test_sheet(name),
            name not in hints.usual,
            set_words.is_training_sheet(name),
        ),
    )
    return ranked, passed, [name for name in unfit if name not in found]


def _could_be_samples(name: str, grid: CellGrid, inquiry: Inquiry) -> bool:
    """Whether it has about as many variables as the model, which a sheet of notes or conditions has not."""
    values, wanted = is_value(grid.kinds), len(inquiry.expected)
    across, down = (int(values.sum(axis=axis).max()) for axis in (1, 0))
    is_wide = across >= min(wanted, _MANY_VARIABLES) or down == wanted or min(down, wanted) >= _MANY_POINTS
    return is_wide and not set_words.is_workings_sheet(name)


def _peers(tables: list[str], inquiry: Inquiry, hints: Hints) -> list[str]:
    """Of the sheets with tables, those whose names give none a better claim than the others."""
    if "samples" in inquiry.options:
        return []
    tables = [name for name in tables if not set_words.is_workings_sheet(name)]
    for_testing = list(filter(set_words.is_test_sheet, tables))
    if not inquiry.expected:
        return [] if for_testing or any(map(set_words.is_training_sheet, tables)) else tables
    usual = [name for name in tables if name in hints.usual and not set_words.is_unnamed_sheet(name)]
    return for_testing or usual or [name for name in tables if not set_words.is_training_sheet(name)]


def _alike(book: Book, sheets: list[str], inquiry: Inquiry) -> dict[str, Dataset]:
    """The table of each sheet that has the first one's variables, where there are several such."""
    tables: dict[str, Dataset] = {}
    wanted = None
    for name in sheets if len(sheets) > 1 else ():
        own = Inquiry(inquiry.options, inquiry.expected)
        with suppress(Error):
            data = dataset_of(find_layout(book.grid(name, inquiry.options), own), own, book.name)
            variables = frozenset(map(words.key, for_joining(data, inquiry).variables))
            wanted = wanted or variables
            if variables == wanted:
                tables[name] = data
    if not inquiry.expected and all(len(set(data.classes or ())) > 1 for data in tables.values()):
        return {}
    return tables if len(tables) > 1 else {}


def _are_one_table(tables: dict[str, Dataset]) -> bool:
    """Whether each sheet seems to be a class, and not a test set or the same samples over again."""
    if len(tables) < _FEWEST_JOINED:
        return False
    names = [name for data in tables.values() for name in set(data.samples)]
    other_columns = {(*data.labels, *data.numbers, bool(data.classes)) for data in tables.values()}
    return (
        len(set(names)) == len(names) and len(other_columns) == 1 and not any(map(set_words.is_unnamed_sheet, tables))
    )
