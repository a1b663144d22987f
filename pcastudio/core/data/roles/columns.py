"""What the columns of a table hold, as evidence for their roles. A sheet and a DataFrame each fill this in."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable
from functools import cached_property

import numpy as np

from pcastudio.core.data import cells
from pcastudio.core.data.roles import arithmetic, words
from pcastudio.core.messages import listing
from pcastudio.core.numerics.arrays import Flags, Floats, Ints

SAMPLED_ROWS = 60
MOST_CODES = 30


class Columns(ABC):
    headers: list[str]  # empty where a column has none
    count: int  # of samples
    transposed = False  # they are the rows of a sheet
    mark = ""  # the decimal mark of numbers that are written as text, where it is known
    # Per column, how many samples have a cell of each sort.
    filled: Ints
    number_count: Ints
    value_count: Ints  # numbers, and what stands for them, such as <0.01
    text_count: Ints

    def __init__(self, headers: list[str], count: int) -> None:
        self.headers, self.count = headers, count
        self._texts: dict[int, list[str]] = {}
        self._levels: dict[int, int] = {}
        self._totals: dict[tuple[int, ...], list[int]] = {}

    @abstractmethod
    def block(self, rows: Ints, columns: Ints) -> Floats:
        """These cells, with NaN for all but numbers. The first sample is row 0."""

    @abstractmethod
    def typed(self, column: int) -> list[str]:
        """Each sample's cell as text."""

    @abstractmethod
    def is_dates(self, column: int) -> bool: ...

    @abstractmethod
    def title(self, column: int) -> str:
        """The header, or a name made for a column that has none."""

    @abstractmethod
    def find(self, reference: str) -> list[int]:
        """The columns that an import choice names."""

    @abstractmethod
    def refer(self, columns: Iterable[int]) -> list[str]:
        """The reverse of `find`."""

    def marks_gaps_with(self, text: str, columns: list[int]) -> bool:
        """Whether this text stands in place of a number in any of these columns."""
        return False

    @cached_property
    def sample(self) -> Floats:
        """Some rows of every column."""
        return self.block(spread(np.arange(self.count), SAMPLED_ROWS), np.arange(len(self.headers)))

    @cached_property
    def whole(self) -> Flags:
        """Per column, whether it may hold nothing but whole numbers, judged by the sample."""
        return ~(self.sample > np.floor(self.sample)).any(axis=0) & (self.number_count > 0)

    @cached_property
    def small(self) -> Flags:
        """Per column, whether it holds whole numbers no larger than codes are, judged by the sample."""
        return self.whole & (np.fmax.reduce(np.abs(self.sample)) <= MOST_CODES)

    @cached_property
    def codes(self) -> set[int]:
        """The columns that hold every whole number from 0 or 1 up to a small one, or just -1 and 1, twice or more."""
        some = np.flatnonzero(self.small & (self.number_count == self.count))
        values = np.ascontiguousarray(self.block(np.arange(self.count), some).T)
        fitting = ((values == np.round(values)) & (values >= -1) & (values <= MOST_CODES)).all(axis=1)
        found = set()
        for column, own in zip(some[fitting].tolist(), values[fitting], strict=True):
            uses = {level: count for level, count in enumerate(np.bincount(own.astype(int) + 1).tolist(), -1) if count}
            dense = min(uses) in (0, 1) and max(uses) - min(uses) == len(uses) - 1
            if 2 <= len(uses) <= MOST_CODES and min(uses.values()) >= 2 and (dense or list(uses) == [-1, 1]):
                found.add(column)
        return found

    def numbers(self, column: int) -> Floats:
        return self.block(np.arange(self.count), np.array([column])).ravel()

    def integers(self, column: int) -> Floats | None:
        """The column's values, if each sample has one and it is whole."""
        if not self.whole[column] or self.number_count[column] < self.count:
            return None
        values = self.numbers(column)
        return values if np.all(values == np.round(values)) else None

    def texts(self, column: int) -> list[str]:
        if column not in self._texts:
            self._texts[column] = self.typed(column)
        return self._texts[column]

    def fill_down(self, column: int) -> None:
        self._texts[column] = carried(self.texts(column))
        self.filled[column] = self.text_count[column] = self.count
        self.number_count[column] = self.value_count[column] = 0

    def levels(self, column: int) -> int:
        if column not in self._levels:
            self._levels[column] = len(set(filter(None, self.texts(column))))
        return self._levels[column]

    def totals(self, among: tuple[int, ...]) -> list[int]:
        """Those that are the sum of most of the others."""
        if among not in self._totals:
            self._totals[among] = [among[at] for at in arithmetic.totals(self.sample.take(among, axis=1))]
        return self._totals[among]

    def is_padded(self, column: int) -> bool:
        """Whole numbers such as 007, which are codes."""
        if not self.whole[column]:
            return False
        return any(text[:1] == "0" and text[1:2].isdigit() for text in self.texts(column))

    def headed(self, reference: str) -> list[int]:
        exact = [at for at, header in enumerate(self.headers) if header == reference]
        return exact or [at for at, key in enumerate(self.keys) if key == words.key(reference)]

    @cached_property
    def keys(self) -> list[str]:
        return [words.key(header) for header in self.headers]

    def titles(self, columns: Iterable[int]) -> str:
        return listing(map(self.title, columns))

    def information(self, wanted: list[int]) -> tuple[dict[str, tuple[str, ...]], dict[str, Floats]]:
        """These columns as the `labels` and `numbers` of a Dataset."""
        texts, numbers = {}, {}
        for title, at in zip(unique([self.title(at) for at in wanted]), wanted, strict=True):
            is_plain = 2 * self.number_count[at] > self.value_count[at]  # and not mostly such as 5% or 2 mg/L
            if is_plain and not self.text_count[at] and not self.is_padded(at):
                numbers[title] = self.numbers(at)
            else:
                texts[title] = tuple(self._settled_texts(at))
        return texts, numbers

    def may_be_amounts(self, column: int) -> bool:
        is_numeric = self.value_count[column] > self.text_count[column]
        return bool(is_numeric) and not words.names_information(self.headers[column])

    def _settled_texts(self, column: int) -> Iterable[str]:
        """Numbers among words are kept as text, where nothing would recall the file's decimal mark."""
        texts = self.texts(column)
        if not self.mark or not self.may_be_amounts(column):
            return texts
        if cells.prevailing_mark(map(cells.figure_of, texts)) not in ("", self.mark):
            return texts
        return (cells.with_decimal_point(text, self.mark) for text in texts)


def spread(positions: Ints, most: int) -> Ints:
    """At most `most` of the positions, evenly spaced: enough to judge a large table by."""
    return positions[:: max(1, -(-len(positions) // most))]


def carried(line: list[str]) -> list[str]:
    """A heading or a label holds until the next one."""
    last = ""
    return [last := text or last for text in line]


def unique(names: list[str]) -> tuple[str, ...]:
    """The second Ash becomes 'Ash (2)'."""
    taken, seen, result = set(names), Counter[str](), []
    if len(taken) == len(names):
        return tuple(map(str, names))
    for name in names:
        seen[name] += 1
        if seen[name] > 1:
            while f"{name} ({seen[name]})" in taken:
                seen[name] += 1
            name = f"{name} ({seen[name]})"
        result.append(str(name))
    return tuple(result)
