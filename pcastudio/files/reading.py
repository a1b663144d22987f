"""`read`: any table, spectrum file or folder as a Dataset."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from pcastudio.core.data import gaps
from pcastudio.core.data.conversion import from_frame
from pcastudio.core.data.dataset import Dataset
from pcastudio.core.data.roles import words
from pcastudio.core.data.roles.band import with_unit
from pcastudio.core.errors import Answer, Error, Question
from pcastudio.core.messages import Message, listing, tr
from pcastudio.core.numerics.arrays import Floats
from pcastudio.files import spectra
from pcastudio.files.options import OPTIONS, TABLE_SUFFIXES, checked
from pcastudio.files.tables.formats.book import Book
from pcastudio.files.tables.formats.clipboard import Pasted
from pcastudio.files.tables.layout.sheets import Reading, read_book

if TYPE_CHECKING:
    import pandas as pd

    from pcastudio.core.model.model import Model

__all__ = ["Pasted", "Reader", "Source", "read"]

Source = str | os.PathLike[str] | Sequence[str | os.PathLike[str]] | Pasted
Sheets = Mapping[str, Sequence[str]]  # by the name of their file


def read(
    source: "Source | pd.DataFrame",
    *,
    expected: Iterable[str] | None = None,
    onto: Floats | None = None,
    fitted_on: "Model | Sheets | None" = None,
    **options: Any,
) -> Dataset:
    """Read a table, a spectrum file, a list of spectrum files or a folder of them.

    Parameters
    ----------
    source : path, list of paths, or DataFrame
        Reading a DataFrame lets you overrule the roles of its columns, as with ``variables=["Year"]``.
    expected : sequence of str, optional
        For a test file, the model's variable names, which help to find the table.
    onto : ndarray, optional
        Axis positions to put each spectrum file on. A model needs none: it takes each file's own points.
    fitted_on : Model or dict, optional
        For a test file, the model. It stands for `expected`, and its training sheet is passed over where the workbook
        holds it. A dict such as ``{"milk.xls": ["train"]}`` names the sheets to pass over.
    **options
        The import choices, such as ``sheet="2024"``, ``classes="Site"`` or ``detection_limits={"Pb": 0.01}``.

    Returns
    -------
    Dataset
        Its `notices` say what was guessed or skipped, and its `questions` offer the keywords that settle a doubt.

    Raises
    ------
    Error
        If the file cannot be read. It may have `questions` too.

    Examples
    --------
    >>> train = ps.read("wine.xlsx", classes="Cultivar")
    >>> model = ps.fit(train)
    >>> result = model.project(ps.read("batch-7.xlsx", fitted_on=model))
    """
    outcome = Reader(source, expected, onto, fitted_on).attempt(options).outcome
    if isinstance(outcome, Error):
        raise outcome
    return outcome


class Reader:
    """Reads one source again and again with other choices, opening a table's file only once."""

    def __init__(
        self,
        source: "Source | pd.DataFrame",
        expected: Iterable[str] | None = None,
        onto: Floats | None = None,
        fitted_on: "Model | Sheets | None" = None,
    ) -> None:
        self._source, self._onto = source, onto
        self._model = None if isinstance(fitted_on, Mapping) else fitted_on
        self._passed_over = fitted_on if isinstance(fitted_on, Mapping) else {}
        if expected is None:
            expected = self._model.variables if self._model else ()
        self._expected = tuple(map(str, expected))
        self.book: Book | None = None
        self.holds_spectra = False

    def attempt(self, options: Mapping[str, Any]) -> Reading:
        try:
            options = checked(options)
            for_model = self._models_block(options)
            reading = self._attempt(options | for_model)
            data = reading.outcome
            if isinstance(data, Error):
                return reading
            if for_model:
                data = replace(data, choices={}, block_for_model="block" in data.choices)
            return replace(reading, outcome=_finished(data, options))
        except Error as error:
            return Reading(error)

    def _models_block(self, options: dict[str, Any]) -> dict[str, Any]:
        """A test file is read from the block, or the measure, that the model was fitted on."""
        block = self._model.pipeline.source.choices.get("block") if self._model else None
        if not block or options.keys() & {"block", "values"} or hasattr(self._source, "iloc"):
            return {}
        return {"block": block}

    def _attempt(self, options: dict[str, Any]) -> Reading:
        if hasattr(self._source, "iloc"):
            return Reading(from_frame(self._source, options, self._expected))
        if isinstance(self._source, Pasted):
            self.book = self.book or Book(self._source)
        elif self.book is None:
            paths = _paths(self._source)
            # A file of two columns is a table where the choices are a table's, or the model has just two variables.
            tabular = _meant_for_tables(options) or len(self._expected) in (1, 2)
            as_table = len(paths) == 1 and paths[0].suffix.lower() in TABLE_SUFFIXES and tabular
            self.holds_spectra = not as_table and spectra.claims(paths)
            if self.holds_spectra:
                return Reading(self._spectra(paths, options))
            self.book = _opened(paths[0])
        return self._table(self.book, options)

    def _spectra(self, paths: list[Path], options: dict[str, Any]) -> Dataset:
        if unsuited := _meant_for_tables(options):
            raise Error(Message("The import choice {names} does not apply to spectrum files.", names=listing(unsuited)))
        return spectra.read_spectra(
            paths,
            classes_from=options.get("classes_from"),
            block=options.get("block"),
            encoding=options.get("encoding"),
            onto=self._onto,
            for_model=bool(self._expected),
        )

    def _table(self, book: Book, options: dict[str, Any]) -> Reading:
        try:
            doubt = None if "encoding" in options else book.encoding_question
        except Error as error:
            raise _about(book.name, error) from None
        if doubt and (known := self._encoding_like_the_models(book, doubt)):
            options, doubt = options | known, None
        # Zeros, gaps and huge numbers are no fault while the layout is being judged.
        with np.errstate(all="ignore"):
            sheets = self._training_sheets(book, options)
            reading = read_book(book, options, self._expected, *sheets)
            data = reading.outcome
            if self._model and isinstance(data, Dataset) and not options.keys() & {"classes", "classes_from"}:
                if column := _column_of_known_classes(data, self._model):
                    reading = read_book(book, options | {"classes": column}, self._expected, *sheets)
                else:
                    reading = replace(reading, outcome=_without_strange_classes(data, self._model))
        return replace(reading, outcome=_asking(reading.outcome, doubt)) if doubt else reading

    def _encoding_like_the_models(self, book: Book, doubt: Question) -> dict[str, Any]:
        """The answer, if any, under which the file has names of the model's variables or classes."""
        model = self._model
        names = [*self._expected, *((*(model.rows.classes or ()), *model.former.classes) if model else ())]
        foreign = [name.casefold() for name in set(names) if name and not name.isascii()]

        def has_names(answer: Answer) -> bool:
            text = "\n".join(book.foreign_words(answer.options["encoding"])).casefold()
            return any(name in text for name in foreign)

        fitting = list(filter(has_names, doubt.answers)) if foreign else []
        return fitting[0].options if len(fitting) == 1 else {}

    def _training_sheets(self, book: Book, options: dict[str, Any]) -> tuple[Sequence[str], Sequence[str]]:
        """The sheets that hold the model's training samples, and any that is only named as its one sheet was."""
        model = self._model
        if model is None or len(book.sheets) < 2 or "sheet" in options:
            return self._passed_over.get(book.name, ()), ()
        source = model.pipeline.source
        namesakes = [sheet for sheet in source.sheets if sheet in book.sheets]
        suspects = list(book.sheets) if not source.sheets and book.name == source.name else namesakes
        share = 1 / max(1, len(source.sheets))
        trained = [sheet for sheet in suspects if _holds_training(book, sheet, options, model, share)]
        return trained, [sheet for sheet in namesakes if sheet not in trained and len(source.sheets) == 1]


def _holds_training(book: Book, sheet: str, options: dict[str, Any], model: "Model", share: float) -> bool:
    """Whether its rows land where the training samples lie, of which it may hold a `share`.

    Next month's workbook may have the same file, sheet and sample names, so only the numbers can tell.
    """
    data = read_book(book, options | {"sheet": [sheet]}, model.variables, ()).outcome
    if isinstance(data, Error):
        return False
    try:
        distances = np.sort(model.project(data).t2)
    except Error:
        return False
    fitted = model.training.t2
    nearest = distances[np.minimum(np.searchsorted(distances, fitted * (1 - 1e-9)), len(distances) - 1)]
    found = np.count_nonzero(np.isclose(nearest, fitted, rtol=1e-9, atol=0))
    return bool(found > min(len(data), share * len(fitted)) / 2)


def _has_known_class(labels: Iterable[str | None], model: "Model") -> bool:
    known = {words.key(name) for name in {*(model.rows.classes or ()), *model.former.classes} if name}
    return any(words.key(name) in known for name in set(labels) if name)


def _column_of_known_classes(data: Dataset, model: "Model") -> str | None:
    """A short test table cannot show that its labels repeat, but they may be the model's classes."""
    if not model.rows.classes or _has_known_class(data.classes or (), model) or len(data.sheets) > 1:
        return None
    grouping = (title for title in data.labels if words.names_groups(title))
    return next((title for title in grouping if _has_known_class(data.labels[title], model)), None)


def _without_strange_classes(data: Dataset, model: "Model") -> Dataset:
    """Days, suppliers and the like would count as strangers. It takes a header, or one known class, to be the class."""
    if not model.rows.classes or not data.classes:
        return data
    if words.names_groups(data.class_source) or _has_known_class(data.classes, model):
        return data
    title = tr("Sheet") if set(data.classes) == set(data.sheets) else str(data.class_source)
    labels = {title: tuple(name or "" for name in data.classes)} | data.labels
    return replace(data, classes=None, class_source="", labels=labels)


def _asking(outcome: Dataset | Error, question: Question) -> Dataset | Error:
    if isinstance(outcome, Error):
        return Error(outcome.message, (*outcome.questions, question))
    return replace(outcome, notices=(question.text, *outcome.notices), questions=(question, *outcome.questions))


def _paths(source: Any) -> list[Path]:
    items = source if isinstance(source, list | tuple) else [source]
    if not items or not all(isinstance(item, str | os.PathLike) and str(item) for item in items):
        raise Error(Message("Give the path of a file or a folder, or a list of paths."))
    paths = [Path(os.path.expanduser(item)) for item in items]
    if absent := [path for path in paths if not os.path.exists(path)]:
        raise Error(
            Message("There is no file or folder {names}. It may have been moved or renamed.", names=listing(absent))
        )
    return paths


def _opened(path: Path) -> Book:
    try:
        return Book(path)
    except PermissionError:
        raise Error(
            Message(
                "{name} is locked by another program, or you have no right to read it. Close it there, or copy it.",
                name=path.name,
            )
        ) from None
    except OSError as error:
        raise Error(Message("{name} cannot be opened: {reason}.", name=path.name, reason=error.strerror)) from None
    except Error as error:
        raise _about(path.name, error) from None


def _about(name: str, error: Error) -> Error:
    return Error(Message("{name}: {problem}", name=name, problem=error.message))


def _meant_for_tables(options: Mapping[str, Any]) -> list[str]:
    return [name for name in options if OPTIONS[name].source == "table"]


def _finished(data: Dataset, options: Mapping[str, Any]) -> Dataset:
    if data.axis and "axis_unit" in options:
        data = replace(data, axis=with_unit(data.axis, options["axis_unit"]))
    return gaps.fill_gaps(replace(data, choices=data.choices | gaps.cell_choices(options, data.variables)))
