"""DataFrames and arrays as Datasets."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from numbers import Real
from typing import Any, cast

import numpy as np

from pcastudio.core.data import cells, gaps
from pcastudio.core.data.dataset import CellKind, Dataset
from pcastudio.core.data.roles import notices, spelling, words
from pcastudio.core.data.roles.columns import Columns
from pcastudio.core.data.roles.finding import Roles, find_roles
from pcastudio.core.data.roles.inquiry import Inquiry
from pcastudio.core.data.roles.sorter import Known
from pcastudio.core.errors import Error
from pcastudio.core.messages import Message, listing
from pcastudio.core.numerics.arrays import Floats, Ints

# A column so headed has its role whatever it holds. The first of each list is preferred.
_CLASS_HEADERS = ("class", "classes", "label", "target", "group")
_NAME_HEADERS = ("sample", "samples", "sample name", "name", "sample id", "sampleid", "id", "index", "unnamed 0")
_FEW_CLASSES = 10
_ROLE_CHOICES = ("names", "classes", "variables", "information", "ignore", "fill_down", "spectrum", "axis_unit")
FRAME_CHOICES = (*_ROLE_CHOICES, "misspelt", *gaps.CELL_CHOICES)


def as_dataset(table: Any, classes: Iterable[object] | None = None, *, expected: Sequence[str] = ()) -> Dataset:
    """`expected` are the variables of the model that the table is meant for."""
    if isinstance(table, Dataset):
        data = table
    elif hasattr(table, "iloc"):
        data = gaps.fill_gaps(from_frame(table, {} if classes is None else {"classes": "none"}, expected))
    else:
        data = _from_array(table)
    if classes is None:
        return data
    if hasattr(classes, "iloc") and hasattr(table, "iloc") and not table.index.equals(cast(Any, classes).index):
        raise Error(
            Message("The classes and the DataFrame have different indexes. Align them, or give the classes as a list.")
        )
    given = np.asarray(classes).ravel().tolist() if getattr(classes, "ndim", 1) == 2 else classes
    texts = list(map(_as_text, given))
    if len(texts) != len(data):
        raise Error(
            Message(
                "There are {labels} class labels for {samples} samples. Give one label per sample.",
                labels=len(texts),
                samples=len(data),
            )
        )
    inquiry = Inquiry({})
    labels = spelling.class_labels(texts, inquiry)
    return replace(data, classes=labels, class_source="", notices=(*data.notices, *inquiry.notices))


def _as_text(cell: object) -> str:
    if isinstance(cell, str):
        return cell.strip()
    if str(cell) in ("None", "nan", "<NA>", "NaT"):
        return ""
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


@lru_cache(maxsize=4)
def _numbered(prefix: str, count: int) -> tuple[str, ...]:
    return tuple([f"{prefix}{number}" for number in range(1, count + 1)])


def _from_array(table: Any) -> Dataset:
    try:
        if np.iscomplexobj(table):
            raise TypeError
        masked = np.ma.isMaskedArray(table)
        values = np.array(table.astype(float).filled(np.nan) if masked else table, float, order="C", ndmin=2, copy=None)
    except (TypeError, ValueError):
        raise Error(Message("Give a table from read(), a DataFrame, or a 2-D array of real numbers.")) from None
    if values.ndim != 2 or not values.size:
        raise Error(
            Message(
                "The array must be samples x variables, with at least one of each; its shape is {shape}.",
                shape=str(values.shape),
            )
        )
    return Dataset(values, _numbered("", len(values)), _numbered("Variable ", values.shape[1]), has_header=False)


class FrameColumns(Columns):
    def __init__(self, frame: Any, expected: frozenset[str]) -> None:
        super().__init__([str(header).strip() for header in frame.columns], len(frame))
        if repeated := [header for header, uses in Counter(self.headers).items() if uses > 1]:
            raise Error(
                Message(
                    "More than one column is named {names}. Give each column its own name.", names=listing(repeated)
                )
            )
        self.frame = frame
        self._kinds = [dtype.kind for dtype in frame.dtypes]
        numeric = np.array([kind in "fiub" for kind in self._kinds])
        self.text_count = np.zeros(len(numeric), int)
        if numeric.all():
            self.values = np.array(frame.to_numpy(float, na_value=np.nan), order="C")
        else:
            self.values = np.full(frame.shape, np.nan)
            self.values[:, numeric] = frame.iloc[:, numeric].to_numpy(float, na_value=np.nan)
        self.listed: list[tuple[int, int, float, CellKind]] = []  # as the `text_cells` of a Dataset
        for at in np.flatnonzero(~numeric).tolist():
            if self._kinds[at] != "O" or not self._read_as_values(at, expected):
                self.text_count[at] = sum(map(bool, self.texts(at)))
        self.number_count = self.count - np.isnan(self.values).sum(axis=0)
        unnumbered = [column for row, column, _, _ in self.listed if np.isnan(self.values[row, column])]
        self.value_count = self.number_count + np.bincount(np.array(unnumbered, int), minlength=len(numeric))
        self.filled = self.value_count + self.text_count

    def _read_as_values(self, column: int, expected: frozenset[str]) -> bool:
        """Take a column of objects as a file's cells are taken, unless it holds names or classes."""
        series, header = self.frame.iloc[:, column], self.headers[column]
        if header not in expected and (series.dtype == "category" or words.names_information(header)):
            return False
        if all(isinstance(cell, Real) for cell in series.dropna()):
            self.values[:, column] = series.astype("Float64").to_numpy(float, na_value=np.nan)
            return True
        if header not in expected and _headed([header], _CLASS_HEADERS + _NAME_HEADERS):
            return False
        texts = self.typed(column)
        mark = cells.prevailing_mark(texts)
        kinds = {text: cells.classify(text, mark)[0] for text in set(texts)}
        values = sum(cells.NUMBER <= kinds[text] <= cells.ANNOTATED for text in texts)
        if header not in expected and values <= sum(kinds[text] >= cells.TEXT for text in texts):
            return False
        # A script has no preview in which to be asked, so what is in doubt is refused.
        for text in texts:
            if kinds[text] >= cells.TEXT or (kinds[text] == cells.UNSURE and cells.is_ambiguous(text)):
                raise Error(
                    Message(
                        "The column {column} holds text such as '{example}'. Convert it to numbers, or drop it.",
                        column=header,
                        example=text,
                    )
                )
        meanings = {text: cells.meaning(text, mark) for text in kinds}
        for row, text in enumerate(texts):
            kind, number = meanings[text]
            self.values[row, column] = np.nan if kind is CellKind.BELOW_LIMIT else number
            if kind is not None:
                self.listed.append((row, column, number, kind))
        return True

    def block(self, rows: Ints, columns: Ints) -> Floats:
        return self.values[np.ix_(rows, columns)]

    def typed(self, column: int) -> list[str]:
        return list(map(_as_text, self.frame.iloc[:, column]))

    def is_padded(self, column: int) -> bool:
        return False

    def is_dates(self, column: int) -> bool:
        return self._kinds[column] in "mM"

    def title(self, column: int) -> str:
        return self.headers[column] or f"Column {column + 1}"

    def find(self, reference: str) -> list[int]:
        if found := self.headed(reference):
            return found
        raise Error(Message("The DataFrame has no column '{given}'.", given=reference))

    def refer(self, columns: Iterable[int]) -> list[str]:
        return [self.headers[at] for at in columns]


def _headed(headers: list[str], known: tuple[str, ...]) -> list[int]:
    """The columns whose header is one of the `known`, the likeliest first."""
    plain = {at: re.sub(r"[\W_]+", " ", header).strip().lower() for at, header in enumerate(headers)}
    return sorted((at for at in plain if plain[at] in known), key=lambda at: known.index(plain[at]))


def from_frame(frame: Any, options: Mapping[str, Any], expected: Sequence[str] = ()) -> Dataset:
    """The columns get their roles as a file's do. `options` are checked import choices, among `FRAME_CHOICES`."""
    import pandas as pd

    if unknown := [name for name in options if name not in FRAME_CHOICES]:
        raise Error(Message("The import choice {names} does not apply to a DataFrame.", names=listing(unknown)))
    frame = frame if frame.ndim == 2 else frame.to_frame().T.infer_objects()
    if not frame.size:
        raise Error(Message("The DataFrame holds no numbers."))
    columns, inquiry = FrameColumns(frame, frozenset(expected)), Inquiry(options, expected)
    if columns.text_count.all():
        raise Error(Message("The DataFrame holds no numbers."))
    unnamed = isinstance(frame.columns, pd.RangeIndex) and (frame.columns.start, frame.columns.step) == (0, 1)
    has_index = frame.index.name is not None or frame.index.dtype.kind not in "iu"
    known = _known(columns, inquiry, unnamed=unnamed, has_index=has_index)
    roles = find_roles(columns, inquiry, known)
    _tell_roles(columns, roles, known, inquiry)
    names = list(map(str, frame.index)) if roles.names is None else spelling.filled_down(columns, roles.names, inquiry)
    classes = None
    if roles.classes is not None:
        classes = spelling.class_labels(spelling.filled_down(columns, roles.classes, inquiry), inquiry)
    texts, numbers = columns.information(roles.information)
    whole = len(roles.variables) == len(columns.headers)
    places = {column: place for place, column in enumerate(roles.variables)}
    listed = [(row, places[column], stated, kind) for row, column, stated, kind in columns.listed if column in places]
    return Dataset(
        columns.values if whole else columns.values.take(roles.variables, axis=1),
        spelling.sample_names(names),
        tuple(map(columns.title, roles.variables)),
        classes=classes,
        class_source="" if roles.classes is None else columns.title(roles.classes),
        axis=roles.axis,
        labels=texts,
        numbers=numbers,
        has_header=not unnamed,
        text_cells=np.array(listed, float),
        notices=tuple(inquiry.notices),
        questions=tuple(inquiry.questions),
    )


def _known(columns: FrameColumns, inquiry: Inquiry, *, unnamed: bool, has_index: bool) -> Known:
    if unnamed:  # as an array, all of whose numbers are variables
        numeric = frozenset(np.flatnonzero(columns.text_count == 0).tolist())
        return Known(has_header=False, variables=numeric, named_elsewhere=has_index, may_be_spectra=False)

    def free(known: tuple[str, ...]) -> list[int]:
        return [at for at in _headed(columns.headers, known) if columns.keys[at] not in inquiry.expected_keys]

    def is_response(at: int) -> bool:
        """A target that is measured on a scale."""
        if columns.keys[at] != "target" or columns.text_count[at]:
            return False
        return not columns.whole[at] or columns.levels(at) > max(_FEW_CLASSES, columns.count / 5)

    classes = [at for at in free(_CLASS_HEADERS) if not is_response(at)]
    names = free(_NAME_HEADERS)
    return Known(
        labels=frozenset(classes + names),
        names=names[0] if names else None,
        classes=classes[0] if classes else None,
        named_elsewhere=has_index,
    )


def _tell_roles(columns: FrameColumns, roles: Roles, known: Known, inquiry: Inquiry) -> None:
    """There is no preview of a DataFrame, so each role that was guessed is named."""
    if roles.classes is not None and roles.classes != known.classes and "classes" not in inquiry.options:
        inquiry.tell(notices.FRAME_CLASS(column=columns.title(roles.classes)))
    if roles.names is not None and roles.names != known.names and "names" not in inquiry.options:
        inquiry.tell(notices.FRAME_NAMES(column=columns.title(roles.names)))
    if labels := [at for at in roles.information if columns.text_count[at] or at in known.labels]:
        inquiry.tell(notices.FRAME_TEXTS(columns=columns.titles(labels)))
