"""The column of amounts that a calibration learns from, or is tested against."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np

from pcastudio.core.data import cells, gaps
from pcastudio.core.data.dataset import COLUMN, KIND, ROW, CellKind, Dataset
from pcastudio.core.data.names import pair_names
from pcastudio.core.data.units import surely_differ
from pcastudio.core.errors import Error
from pcastudio.core.messages import Notice
from pcastudio.core.numerics.arrays import Flags, Floats
from pcastudio.core.pls import notices

_CELLS_JUDGED = 20
_FAR = 2  # times the largest calibrated value


def measured(data: Dataset, name: str) -> Floats | None:
    """A table's column of the response, whichever role the reader gave it. NaN where it has no value.

    Raises an Error where its cells are in several units, or can be read in two ways.
    """
    column = _column(data, name)
    if column is None:
        return None
    choices = gaps.choices_made(data)
    if column in data.numbers:
        values = data.numbers[column]
    elif column in data.variables:
        values = data.values[:, data.variables.index(column)]
        if choices.get("text_cells") != "zero":
            values = np.where(_are(data, column, CellKind.BELOW_LIMIT), np.nan, values)
    else:
        texts = _worded_columns(data)[column]
        values = _numbers_in(texts)
        if np.isnan(values).all():
            return None
        if doubt := _doubt(column, [text for text, value in zip(texts, values, strict=True) if abs(value) > 0]):
            raise Error(doubt)
    # The reader looks for codes among the variables of a training table only.
    choice = choices.get("missing_code")
    missing = () if choice == gaps.NO_CODE else (*gaps.USUAL_CODES, *gaps.missing_codes(choice or gaps.NO_CODE))
    return np.where(np.isin(values, missing), np.nan, values)


def with_measured(test: Dataset, name: str, calibrated: Floats) -> Dataset:
    """With the response among its numbers, if it has one that can be read."""
    try:
        values = measured(test, name)
    except Error as doubt:
        return replace(test, notices=(*test.notices, doubt.message))
    if values is None:
        return test
    # A workbook holds 3.55% as 0.0355, and a text file saved from it as 3.55%.
    if 0 < calibrated.max() <= 1:
        percentages = _are(test, _column(test, name) or "", CellKind.PERCENT)
        if 2 * np.count_nonzero(values[percentages] > _FAR * calibrated.max()) > np.count_nonzero(values[percentages]):
            values = np.where(percentages, values / 100, values)
    return replace(test, numbers={**test.numbers, name: values})


def possible_responses(data: Dataset) -> list[str]:
    """The likeliest first: a column beside the variables, the last of them, or one with a few words among numbers."""
    worded = [name for name, texts in data.labels.items() if _mostly_numbers(texts)]
    return [*data.numbers, *(() if data.axis else data.variables[::-1]), *worded]


def _column(data: Dataset, name: str) -> str | None:
    return pair_names([name], list({*data.variables, *data.numbers, *_worded_columns(data)})).get(name)


def _worded_columns(data: Dataset) -> dict[str, Sequence[str]]:
    classes = {data.class_source: [label or "" for label in data.classes]} if data.classes else {}
    return {**classes, **data.labels}


def _are(data: Dataset, column: str, kind: CellKind) -> Flags:
    if column in data.variables:
        listed = data.text_cells[data.text_cells[:, COLUMN] == data.variables.index(column)]
        return np.isin(np.arange(len(data)), listed[listed[:, KIND] == kind, ROW])
    texts = _worded_columns(data).get(column, ("",) * len(data))
    return np.array([cells.meaning(text, "")[0] is kind for text in texts])


def _mostly_numbers(texts: Sequence[str]) -> bool:
    judged = [text for text in texts[:: len(texts) // _CELLS_JUDGED + 1] if text]
    return 2 * int(np.isfinite(_numbers_in(judged)).sum()) > len(judged)


def _numbers_in(texts: Sequence[str]) -> Floats:
    """A cell below the detection limit has no value to calibrate on."""
    mark = cells.prevailing_mark(map(cells.figure_of, texts))
    read = (cells.meaning(text, mark) for text in texts)
    return np.array([np.nan if kind is CellKind.BELOW_LIMIT else number for kind, number in read])


def _doubt(column: str, texts: list[str]) -> Notice | None:
    """Of cells that each state a number other than zero, which is the same in any unit."""
    examples = {cells.unit_of(text): text for text in texts}
    unlike = [(examples[one], examples[other]) for one, other in combinations(examples, 2) if surely_differ(one, other)]
    if unlike := unlike or _fraction_among_percentages(texts):
        return notices.RESPONSE_IN_TWO_UNITS(response=column, first=unlike[0][0], second=unlike[0][1])
    figures = list(map(cells.figure_of, texts))
    if not cells.prevailing_mark(figures):
        for text, figure in zip(texts, figures, strict=True):
            if "," in figure and cells.is_ambiguous(figure):
                return notices.RESPONSE_MARK_IN_DOUBT(response=column, text=text)
    return None


def _fraction_among_percentages(texts: list[str]) -> list[tuple[str, str]]:
    """A bare number is in the others' unit, unless it is as small as a workbook's own percentages are."""
    numbers = dict(zip(texts, np.abs(_numbers_in(texts)), strict=True))
    percentages = [text for text in numbers if "%" in cells.unit_of(text)]
    if not percentages:
        return []
    least = min(percentages, key=numbers.__getitem__)
    return [(text, least) for text in numbers if not cells.unit_of(text) and numbers[text] < min(1, numbers[least] / 5)]
