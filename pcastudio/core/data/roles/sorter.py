"""The columns of a table while the rules sort them."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pcastudio.core.data.roles import labels, notices, words
from pcastudio.core.data.roles.band import Band
from pcastudio.core.data.roles.columns import Columns
from pcastudio.core.data.roles.inquiry import NONE, Inquiry
from pcastudio.core.errors import Answer, Error
from pcastudio.core.messages import Message, Phrase
from pcastudio.core.numerics.arrays import Flags

FEWEST_FOR_PATTERN = 6
_LONG_SERIES = 100


@dataclass(frozen=True)
class Known:
    """What the kind of table has settled before any rule. The user's choices come before it."""

    has_header: bool = True
    caption: str = ""  # the header's other words, which may name an axis
    variables: frozenset[int] = frozenset()
    labels: frozenset[int] = frozenset()  # about the samples, even where they are numbers
    ignored: frozenset[int] = frozenset()
    names: int | None = None
    classes: int | None = None
    named_elsewhere: bool = False  # as by the index of a DataFrame
    may_be_spectra: bool = True


class Sorter:
    """Number columns start in `undecided`. Those that no rule takes out of it are variables, as are the `fixed`."""

    def __init__(self, columns: Columns, inquiry: Inquiry, known: Known) -> None:
        self.columns, self.inquiry, self.known = columns, inquiry, known
        self.chosen: dict[int, str] = {}  # the import choice that names each column
        self._take_listed()
        self.names = self._single("names", known.names)
        self.classes = self._single("classes", known.classes)
        used = [at for at, header in enumerate(columns.headers) if header or columns.filled[at]]
        self.first = next((at for at in used if columns.filled[at]), 0)
        free = [at for at in used if at not in self.chosen and at not in known.ignored]
        wanted = {at for at in free if columns.keys[at] in inquiry.expected_keys} if inquiry.expected else set()
        # With all of a model's variables in hand, the other columns cannot enter it.
        self.settled = bool(wanted) and inquiry.expected_keys.issubset(columns.keys)
        self.fixed = wanted | known.variables.intersection(free)
        self.fixed |= {at for at in used if self.chosen.get(at) == "variables"}
        self.undecided: list[int] = []
        self.texts: list[int] = []
        self.empty: list[int] = []
        plain = ((columns.number_count > 0) & (columns.text_count == 0)).tolist()
        for at in free:
            if at not in self.fixed:
                place = self.undecided if plain[at] and at not in known.labels else self._first_place(at)
                place.append(at)
        self.identifiers: list[int] = []
        self.codes: list[int] = []
        self.aside: list[int] = []
        self.band: Band | None = None

    @property
    def variables(self) -> list[int]:
        return sorted({*self.undecided, *self.fixed}) if self.fixed else list(self.undecided)

    def among_undecided(self, fitting: Flags) -> list[int]:
        if not fitting.any():
            return []
        return list(filter(fitting.tolist().__getitem__, self.undecided))

    def worded(self, columns: list[int]) -> list[int]:
        """Those whose header may say what they are."""
        return [at for at in columns if self._is_worded[at]]

    @cached_property
    def _is_worded(self) -> list[bool]:
        """No number, and none of a long series such as V1 to V900."""
        forms = [header.encode(errors="ignore").translate(None, b"0123456789") for header in self.columns.headers]
        uses = Counter(forms)
        return [
            bool(header) and not header[0].isdigit() and (uses[form] < _LONG_SERIES or form.decode() == header)
            for header, form in zip(self.columns.headers, forms, strict=True)
        ]

    @property
    def few_samples(self) -> bool:
        return self.columns.count < FEWEST_FOR_PATTERN

    @property
    def has_names(self) -> bool:
        if self.names is not None or self.known.named_elsewhere:
            return True
        return labels.name_column(self.columns, self.texts, self.identifiers, len(self.columns.headers)) is not None

    @property
    def has_classes(self) -> bool:
        if "classes" in self.inquiry.options or self.classes is not None or self.codes:
            return True
        return bool(labels.class_columns(self.columns, self.texts, [], None, 0))

    def move(self, columns: list[int], into: list[int]) -> None:
        gone = set(columns)
        self.undecided = [at for at in self.undecided if at not in gone]
        into += columns

    def answer(self, label: Phrase, key: str, columns: list[int]) -> Answer:
        """The answer that gives these columns to the import choice `key`."""
        references = self.columns.refer(columns)
        if key in ("names", "classes"):
            return Answer(label(), {key: references[0]})
        return Answer(label(), self.inquiry.adding(key, references))

    def call_in(self, columns: list[int]) -> Answer:
        return self.answer(notices.USE_AS_VARIABLES, "variables", columns)

    def _take_listed(self) -> None:
        for key in ("variables", "information", "ignore"):
            for reference in self.inquiry.options.get(key, ()):
                for column in self.columns.find(reference):
                    if self.chosen.setdefault(column, key) != key:
                        raise Error(
                            Message(
                                "{column} is listed under both {first} and {second}.",
                                column=self.columns.title(column),
                                first=self.chosen[column],
                                second=key,
                            )
                        )

    def _single(self, key: str, known: int | None) -> int | None:
        reference = self.inquiry.options.get(key)
        if reference is None and known is not None and known not in self.chosen:
            self.chosen[known] = key
            return known
        if reference in (None, NONE):
            return None
        column, *more = self.columns.find(reference)
        if more:
            raise Error(
                Message(
                    "The import choice {choice} takes one header or address, not '{given}'.",
                    choice=key,
                    given=reference,
                )
            )
        self.chosen[column] = key
        return column

    def _first_place(self, column: int) -> list[int]:
        if not self.columns.filled[column]:
            return self.empty
        return self.undecided if column not in self.known.labels and self._holds_numbers(column) else self.texts

    def _holds_numbers(self, column: int) -> bool:
        columns = self.columns
        texts, numbers, header = columns.text_count[column], columns.number_count[column], columns.headers[column]
        if not texts:
            return not (words.names_information(header) or (words.is_unit(header) and not columns.value_count[column]))
        if words.names_samples(header) or words.names_codes(header) or words.names_remarks(header):
            return False
        if columns.whole[column] and self._are_mixed_names(column):
            return False
        # A few words among many numbers are remarks in place of values, and so is one word used throughout.
        if columns.value_count[column] >= texts and (numbers or column != self.first):
            return True
        return bool(numbers > 1 and not columns.whole[column] and columns.levels(column) <= numbers + 3)

    def _are_mixed_names(self, column: int) -> bool:
        """Such as 1, 2, 3a, 3b."""
        columns = self.columns
        if column != self.first:
            coded = sum(bool(re.fullmatch(r"\d{1,3}[A-Za-z]", text)) for text in columns.texts(column))
            return 5 * coded > columns.count
        known = columns.sample[np.isfinite(columns.sample[:, column]), column]
        rising = len(known) > 2 and np.all(np.diff(known) > 0)
        return bool(columns.text_count[column] > max(1, columns.count / 5) or not columns.headers[column] or rising)
