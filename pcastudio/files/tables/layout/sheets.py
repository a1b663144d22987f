"""From a workbook or a text table to a Dataset."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from pcastudio.core.data.dataset import Dataset
from pcastudio.core.data.roles import notices as role_notices
from pcastudio.core.data.roles import spelling, words
from pcastudio.core.data.roles.inquiry import NONE, Inquiry
from pcastudio.core.errors import Answer, Error, Question
from pcastudio.core.messages import About, Message, listing
from pcastudio.files.tables.formats.book import Book
from pcastudio.files.tables.grid import CellGrid
from pcastudio.files.tables.layout import notices
from pcastudio.files.tables.layout.details import Details
from pcastudio.files.tables.layout.joining import joined
from pcastudio.files.tables.layout.sheet_choice import Hints, choose_sheets, named_sheets, table_size
from pcastudio.files.tables.layout.table import Layout, dataset_of, find_layout

_MOST_SEARCHED_FOR_CONTROLS = 20_000


@dataclass(frozen=True)
class Reading:
    """As far as a reading got. The preview shows the sheet even where there is no result."""

    outcome: Dataset | Error
    sheets: tuple[str, ...] = ()  # those that were read; the grid and the layout are the first one's
    grid: CellGrid | None = None
    layout: Layout | None = None
    offers: tuple[Question, ...] = ()  # notices that have one-click alternatives


def read_book(
    book: Book, options: Mapping[str, Any], expected: Sequence[str], trained: Sequence[str], usual: Sequence[str] = ()
) -> Reading:
    """For a test file, `expected` are the model's variables; `trained` and `usual` are as in `Hints`."""
    inquiry = Inquiry(options, expected)
    sheets: tuple[str, ...] = ()
    grid = layout = None
    try:
        listed = named_sheets(book, [options["details"]]) if options.get("details", NONE) != NONE else ()
        if "sheet" in options:
            sheets = named_sheets(book, options["sheet"])
        else:
            sheets = choose_sheets(book, inquiry, Hints(listed=listed, trained=trained, usual=usual))
        grid = book.grid(sheets[0], options)
        _check(sheets, listed, options)
        details = Details(listed[0], book.grid(listed[0], options)) if listed else None
        if details and details.column(options.get("classes")) is not None:
            inquiry = replace(inquiry, options={key: value for key, value in options.items() if key != "classes"})
        # What is said of several sheets together belongs to none of them.
        first = inquiry if len(sheets) == 1 else Inquiry(inquiry.options, expected)
        layout = find_layout(grid, first)
        data = dataset_of(layout, first, book.name)
        if len(sheets) > 1:
            data = joined(sheets, [data, *(_read_one(book, sheet, inquiry) for sheet in sheets[1:])], inquiry)
            data = replace(
                data, notices=(*inquiry.notices, *data.notices), questions=(*inquiry.questions, *data.questions)
            )
        later = Inquiry(options, expected)
        data = _with_details(data, details, _other_sheets(book, sheets, options), later)
        data = _with_controls(_with_classes_from_names(data, layout, later), later)
        data = replace(data, notices=(*data.notices, *later.notices), questions=(*data.questions, *later.questions))
        if len(sheets) > 1 or any(table_size(other) for _, other in _other_sheets(book, (*sheets, *listed), options)):
            data = replace(data, sheets=sheets)
        offers = (*inquiry.offers, *later.offers) if len(sheets) == 1 else tuple(later.offers)
        return Reading(data, sheets, grid, layout, offers)
    except Error as error:
        if len(sheets) == 1 and len(book.sheets) > 1:
            text = Message("{file}, sheet '{sheet}': {reason}", file=book.name, sheet=sheets[0], reason=error.message)
        else:
            text = Message("{file}: {reason}", file=book.name, reason=error.message)
        others = [question for question in inquiry.questions if question not in error.questions]
        return Reading(Error(text, (*error.questions, *others)), sheets, grid, layout)


def _check(sheets: Sequence[str], listed: Sequence[str], options: Mapping[str, Any]) -> None:
    if len(sheets) > 1 and "samples" in options:
        raise Error(
            Message("The samples cannot be listed for several sheets at once. Read one sheet, or tidy them first.")
        )
    if set(listed) & set(sheets):
        raise Error(Message("The details of the samples must come from another sheet than their measurements."))


def _other_sheets(book: Book, sheets: Sequence[str], options: Mapping[str, Any]) -> Iterator[tuple[str, CellGrid]]:
    """The visible ones that can be read."""
    for name, visible in book.sheets.items():
        if visible and name not in sheets:
            with suppress(Error):
                yield name, book.grid(name, options)


def _read_one(book: Book, sheet: str, like: Inquiry) -> Dataset:
    inquiry = Inquiry(like.options, like.expected)
    try:
        return dataset_of(find_layout(book.grid(sheet, like.options), inquiry), inquiry, book.name)
    except Error as error:
        raise Error(Message("Sheet '{sheet}': {reason}", sheet=sheet, reason=error.message), error.questions) from None


def _with_details(
    data: Dataset, details: Details | None, others: Iterator[tuple[str, CellGrid]], inquiry: Inquiry
) -> Dataset:
    if details:
        return details.added_to(data, inquiry)
    if not data.classes and not inquiry.options.keys() & {"details", "classes", "classes_from"}:
        for name, grid in others:
            with suppress(Error):
                if Details(name, grid).offer(data, inquiry):
                    break
    return data


def _with_classes_from_names(data: Dataset, layout: Layout, inquiry: Inquiry) -> Dataset:
    choice = inquiry.options.get("classes_from")
    if choice is not None and choice != NONE:
        classes = spelling.classes_from_names(data.samples, choice, inquiry)
        return replace(data, classes=classes, class_source=role_notices.THE_SAMPLE_NAMES())
    settled = choice is not None or inquiry.options.keys() & {"classes", "details"} or inquiry.questions
    if not (data.classes or settled or inquiry.expected):
        # An instrument numbers all of its files, so their names are weaker evidence than names that were typed.
        spelling.offer_classes_from_names(data.samples, inquiry, ask=not layout.samples.are_injections)
    return data


def _with_controls(data: Dataset, inquiry: Inquiry) -> Dataset:
    """Blanks and quality controls, known by their names, their class or the type that a program gives them."""
    choice = inquiry.options.get("controls")
    if choice == "keep" or (choice is None and (inquiry.expected or len(data) > _MOST_SEARCHED_FOR_CONTROLS)):
        return data
    kinds = [labels for title, labels in data.labels.items() if words.names_groups(title)]
    found = np.zeros(len(data), bool)
    for labels in (data.samples, data.classes or (), *kinds):
        if controls := {label for label in set(labels) if label and words.is_control(label)}:
            found |= [label in controls for label in labels]
    if not found.any() or found.all():
        return data
    names = listing(dict.fromkeys(data.samples[at] for at in np.flatnonzero(found)))
    if choice == "drop":
        inquiry.tell(notices.CONTROLS_DROPPED(samples=names))
        return data.take(np.flatnonzero(~found))
    notice = notices.CONTROLS(About(samples=tuple(data.ids[found].tolist())), samples=names)
    inquiry.offer(notice, Answer(notices.DROP_CONTROLS(), {"controls": "drop"}))
    return data
