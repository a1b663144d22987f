"""Sheets with the same variables, joined into one table."""

from dataclasses import replace

import numpy as np

from pcastudio.core.data import units
from pcastudio.core.data.dataset import Dataset, OwnPoints
from pcastudio.core.data.roles import spelling, words
from pcastudio.core.data.roles.inquiry import Inquiry
from pcastudio.core.errors import Error, Question
from pcastudio.core.messages import About, Message, Notice, Severity, as_notice, listing, tr
from pcastudio.files.tables.layout import notices


def for_joining(part: Dataset, inquiry: Inquiry) -> Dataset:
    """A test sheet may have variables that the model, and the other sheets, lack."""
    if part.axis or not inquiry.expected or not inquiry.recognises(part.variables):
        return part
    return part.take_columns(np.flatnonzero([words.key(name) in inquiry.expected_keys for name in part.variables]))


def joined(sheets: tuple[str, ...], parts: list[Dataset], inquiry: Inquiry) -> Dataset:
    if len({frozenset(part.variables) for part in parts}) > 1:
        parts = [for_joining(part, inquiry) for part in parts]
    first = parts[0]
    values, text_cells, top = [], [], 0
    own_points: list[OwnPoints] = []
    stated: dict[str, str] = {}
    for place, (sheet, part) in enumerate(zip(sheets, parts, strict=True)):
        order = _order_like(first, part, sheets[0], sheet)
        own_units = _units_as_in(first, part, order)
        inquiry.notices.extend(units.compare(own_units, stated, sheet, listing(sheets[:place])))
        stated = own_units | stated
        values.append(part.values[:, order])
        cells = part.text_cells.copy()
        cells[:, 0] += top
        cells[:, 1] = np.argsort(order)[cells[:, 1].astype(int)]
        text_cells.append(cells)
        own_points += [spectra.moved(top + np.arange(len(part))) for spectra in part.own_points]
        top += len(part)
    origins = tuple(sheet for sheet, part in zip(sheets, parts, strict=True) for _ in part.samples)
    texts = {
        title: tuple(text for part in parts for text in part.labels.get(title, ("",) * len(part)))
        for title in dict.fromkeys(title for part in parts for title in part.labels)
    }
    classes: tuple[str | None, ...] | None = origins
    source: str = notices.SHEET_NAMES()
    own = tuple(label for part in parts for label in part.classes or (None,) * len(part))
    if "classes" in inquiry.options or all(part.classes for part in parts):
        classes, source = own if any(own) else None, first.class_source
        texts[tr("Sheet")] = origins
    elif any(own):
        texts[tr("Class in the sheet")] = tuple(label or "" for label in own)
    names = [name for part in parts for name in part.samples]
    if sum(len(set(part.samples)) for part in parts) > len(set(names)):
        # The same name in two sheets is two samples, not replicates.
        names = [f"{origin} {name}" for origin, name in zip(origins, names, strict=True)]
    return replace(
        first,
        values=np.vstack(values),
        samples=spelling.sample_names(names),
        classes=classes,
        class_source=source,
        labels=texts,
        numbers={
            title: np.concatenate([part.numbers.get(title, np.full(len(part), np.nan)) for part in parts])
            for title in dict.fromkeys(title for part in parts for title in part.numbers)
        },
        units=stated,
        own_points=tuple(own_points),
        ids=np.arange(top),
        text_cells=np.vstack(text_cells),
        notices=tuple(
            _in_sheet(sheet, text) for sheet, part in zip(sheets, parts, strict=True) for text in part.notices
        ),
        questions=tuple(
            Question(_in_sheet(sheet, question.text), tuple(a for a in question.answers if "samples" not in a.options))
            for sheet, part in zip(sheets, parts, strict=True)
            for question in part.questions
        ),
    )


def _order_like(first: Dataset, part: Dataset, first_sheet: str, sheet: str) -> list[int]:
    exact = set(first.variables) == set(part.variables)
    wanted, have = ([name if exact else words.key(name) for name in data.variables] for data in (first, part))
    if sorted(wanted) != sorted(have) or len(set(have)) < len(have):
        shared = set(wanted) & set(have)
        differing = [name for name in (*first.variables, *part.variables) if words.key(name) not in shared]
        raise Error(
            Message(
                "The sheets '{first}' and '{second}' cannot be joined: only one has {variables}.",
                first=first_sheet,
                second=sheet,
                variables=listing(differing),
            )
        )
    position = {name: at for at, name in enumerate(have)}
    return [position[name] for name in wanted]


def _units_as_in(first: Dataset, part: Dataset, order: list[int]) -> dict[str, str]:
    """The part's units, under the first sheet's spelling of each variable."""
    names = zip(first.variables, (part.variables[at] for at in order), strict=True)
    return {name: part.units[own] for name, own in names if own in part.units}


def _in_sheet(sheet: str, text: str) -> Notice:
    notice = as_notice(text)
    kind = notices.ROUTINE_IN_SHEET if notice.severity is Severity.ROUTINE else notices.IN_SHEET
    return kind(About(variables=notice.about.variables), sheet=sheet, notice=notice)
