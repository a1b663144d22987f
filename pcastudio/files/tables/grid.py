"""A sheet as arrays, whatever file it came from, and the addresses of its cells."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from functools import cached_property, lru_cache
from itertools import chain, filterfalse, repeat

import numpy as np

from pcastudio.core.data import cells
from pcastudio.core.errors import Error
from pcastudio.core.messages import Message, listing
from pcastudio.core.numerics.arrays import Flags, Floats, Ints
from pcastudio.files.tables.layout import notices

Box = tuple[int, int, int, int]  # top, left, bottom, right; inclusive, from zero
_MANY_HEADINGS = 1000
_NARROW = 8  # columns


def letters(column: int) -> str:
    return (letters(column // 26 - 1) if column >= 26 else "") + chr(65 + column % 26)


@lru_cache(1024)
def column_index(name: str) -> int:
    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(reversed(name.upper()))) - 1


def parse_box(text: str) -> Box:
    found = re.fullmatch(r"([A-Z]{1,4})([1-9]\d*):([A-Z]{1,4})([1-9]\d*)", re.sub(r"[$\s]", "", text.upper()))
    if not found:
        raise Error(Message("The range '{given}' is not understood. Write it like A4:O34.", given=text))
    top, bottom = sorted((int(found[2]) - 1, int(found[4]) - 1))
    left, right = sorted((column_index(found[1]), column_index(found[3])))
    return top, left, bottom, right


def runs(positions: Iterable[int]) -> list[tuple[int, int]]:
    """The first and last of each stretch of consecutive positions."""
    found: list[tuple[int, int]] = []
    for position in map(int, positions):
        if found and found[-1][1] == position - 1:
            found[-1] = found[-1][0], position
        else:
            found.append((position, position))
    return found


def is_number(kinds: Ints) -> Flags:
    return (kinds == cells.NUMBER) | (kinds == cells.UNSURE)


def is_value(kinds: Ints) -> Flags:
    """A number, or what a laboratory writes in place of one."""
    return (kinds >= cells.NUMBER) & (kinds <= cells.ANNOTATED)


def is_text(kinds: Ints) -> Flags:
    return kinds >= cells.TEXT


class SheetLines(Enum):
    """The rows or the columns of a sheet, and how they are called."""

    ROWS = "row"
    COLUMNS = "column"

    def address(self, index: int) -> str:
        return str(index + 1) if self is SheetLines.ROWS else letters(index)

    def spans(self, positions: Iterable[int]) -> list[str]:
        return [self.address(a) if a == b else f"{self.address(a)}:{self.address(b)}" for a, b in runs(positions)]

    def describe(self, positions: Iterable[int]) -> Message:
        """'row 4', or 'rows 4:6 and 9'."""
        positions = sorted(positions)
        phrase = notices.ROWS if self is SheetLines.ROWS else notices.COLUMNS
        return phrase(count=len(positions), places=listing(self.spans(positions)))

    def chosen(self, choice: str, text: str, count: int) -> list[int]:
        """The positions that an import choice names."""
        found = self.parse(text, count)
        if found is None:
            raise Error(
                Message(
                    "The import choice {choice} is '{given}', but it must lie within {places}.",
                    choice=choice,
                    given=text,
                    places=self.describe(range(count)),
                )
            )
        return sorted(set(found))

    def parse(self, text: str, count: int) -> list[int] | None:
        """The positions meant by '3:29,34' or 'B:F,H', or None if it is no address within `count` lines."""
        one = r"\$?([1-9]\d{0,8})" if self is SheetLines.ROWS else r"\$?([A-Za-z]{1,4})"
        positions: list[int] = []
        for part in text.replace(" ", "").split(","):
            if not (found := re.fullmatch(rf"{one}(?:[:-]{one})?", part)):
                return None
            ends = [int(end) - 1 if end.isdigit() else column_index(end) for end in found.groups() if end]
            if min(ends) >= count:
                return None
            positions += range(min(ends), min(max(ends) + 1, count))
        return positions


@dataclass(frozen=True, eq=False)
class CellGrid:
    """Every cell from A1 on. Once flipped, its rows are the sheet's columns, so samples are always rows."""

    kinds: Ints
    content: Floats  # the number; for other kinds a position in `texts`; anything where empty
    texts: list[str]
    spelling: Callable[[int, int], str | None]  # a number as it was typed, by its place in the sheet
    mark: str = ""  # the decimal mark of numbers written as text
    merges: tuple[Box, ...] = ()
    lengths: Ints | None = None  # of a text file: how many fields each line has
    notices: tuple[str, ...] = ()
    flipped: bool = False
    origin: Callable[[int, int], str] | None = None  # of rearranged cells: the address that each had

    @property
    def rows(self) -> SheetLines:
        return SheetLines.COLUMNS if self.flipped else SheetLines.ROWS

    @property
    def columns(self) -> SheetLines:
        return SheetLines.ROWS if self.flipped else SheetLines.COLUMNS

    def flip(self) -> "CellGrid":
        merges = tuple((left, top, right, bottom) for top, left, bottom, right in self.merges)
        return replace(self, kinds=self.kinds.T, content=self.content.T, merges=merges, flipped=not self.flipped)

    def within(self, box: Box) -> "CellGrid":
        inside = np.s_[box[0] : box[2] + 1, box[1] : box[3] + 1]
        kinds = np.zeros_like(self.kinds)
        kinds[inside] = self.kinds[inside]
        return replace(self, kinds=kinds, lengths=None)

    def address(self, row: int, column: int) -> str:
        if self.origin:
            return self.origin(row, column)
        return f"{letters(row)}{column + 1}" if self.flipped else f"{letters(column)}{row + 1}"

    def text(self, row: int, column: int) -> str:
        return self._text(row, column, self.kinds.item(row, column), self.content.item(row, column))

    def _text(self, row: int, column: int, kind: int, value: float) -> str:
        if kind == cells.EMPTY:
            return ""
        if kind > cells.UNSURE:
            return self.texts[int(value)]
        typed = self.spelling(column, row) if self.flipped else self.spelling(row, column)
        if not typed:
            return cells.number_text(value)
        return typed if typed.isdigit() else cells.tidy(typed)

    def column(self, rows: Ints, column: int) -> list[str]:
        """The `text` of each of these cells."""
        kinds, content = self.kinds[rows, column], self.content[rows, column]
        if (kinds > cells.UNSURE).all():
            return list(map(self.texts.__getitem__, content.astype(int).tolist()))
        return list(map(self._text, rows.tolist(), repeat(column), kinds.tolist(), content.tolist()))

    def headings(self, row: int, columns: Ints) -> list[str]:
        """Cells as variables' names: a number reads the same from every format and with either decimal mark."""
        if len(columns) < max(_MANY_HEADINGS, self.kinds.shape[1] / 4):
            return self._spelt(row, columns)
        if row not in self._header_rows:
            self._header_rows[row] = self._spelt(row, np.arange(self.kinds.shape[1]))
        return list(map(self._header_rows[row].__getitem__, columns.tolist()))

    @cached_property
    def _header_rows(self) -> dict[int, list[str]]:
        """Every reading that is weighed asks for the same few rows, which for spectra are long."""
        return {}

    def _spelt(self, row: int, columns: Ints) -> list[str]:
        found = zip(self.kinds[row, columns].tolist(), self.content[row, columns].tolist(), strict=True)
        return [self._heading(kind, value) if kind else "" for kind, value in found]

    def _heading(self, kind: int, value: float) -> str:
        return self.texts[int(value)] if kind > cells.UNSURE else cells.number_text(value)

    def shared_numbers(self, rows: Ints, columns: Ints) -> Floats | None:
        """`numbers` without a copy, where the cells are most of the sheet, adjacent, and plain numbers or empty.

        They are still the sheet's own, so they must not be changed.
        """
        if self.flipped or 2 * len(rows) * len(columns) < self.kinds.size or not (_adjoin(rows) and _adjoin(columns)):
            return None
        area = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
        kinds, content = self.kinds[area], self.content[area]
        empty = kinds.size - np.count_nonzero(kinds)
        if kinds.max() > cells.NUMBER or (empty and np.count_nonzero(np.isnan(content)) != empty):
            return None
        return content

    def numbers(self, rows: Ints, columns: Ints) -> Floats:
        """These cells, with NaN for all but numbers."""
        values = block(self.content, rows, columns)
        values[~is_number(block(self.kinds, rows, columns))] = np.nan
        return values


def _adjoin(positions: Ints) -> bool:
    return bool((np.diff(positions) == 1).all())


def block(array: np.ndarray, rows: Ints, columns: Ints) -> np.ndarray:
    """A copy of these rows and columns, which ascend. Slices are several times faster than two lists of positions."""
    if len(columns) and columns[-1] - columns[0] + 1 == len(columns):
        return np.ascontiguousarray(array[:, columns[0] : columns[-1] + 1][rows])
    return array[np.ix_(rows, columns)]


def without(positions: Ints, others: Sequence[int] | Ints) -> Ints:
    return positions[~np.isin(positions, np.asarray(others, int))]


def mixed_columns(kinds: Ints) -> Ints | slice:
    """Those with any cell that is no plain number. The others need no counting, and are usually nearly all."""
    if kinds.shape[1] <= _NARROW:
        return slice(None)
    mixed = np.flatnonzero((kinds != cells.NUMBER).any(axis=0))
    return mixed if 4 * len(mixed) < kinds.shape[1] else slice(None)


def per_row(flags: Flags) -> Ints:
    """How many are set in each row. Several times faster than count_nonzero, above all in a narrow table."""
    return np.einsum("ij->i", flags.view(np.uint8), dtype=np.int32).astype(int)


class TextPool:
    """Turns text cells into a grid's kinds and content, keeping each distinct text once."""

    def __init__(self, mark: str, encoding: str = "utf_8") -> None:
        self.mark, self.encoding = mark, encoding  # as the file has them
        self.texts: list[str] = []
        self._known: dict[str, tuple[int, float]] = {}

    def add(self, text: str) -> tuple[int, float]:
        if known := self._known.get(text):
            return known
        if number := cells.as_number(text, self.mark):
            return number
        kind, value = cells.classify(text, self.mark)
        known = self._known[text] = kind, self.keep(text) if kind > cells.UNSURE else value
        return known

    def add_all(self, texts: list[str]) -> tuple[Floats, Floats]:
        """Their kinds and content."""
        distinct = dict.fromkeys(texts)
        # Most texts of a long table are new names, which need no tidying.
        names = list(filter(cells.NAME.fullmatch, filterfalse(self._known.__contains__, distinct)))
        places = range(len(self.texts), len(self.texts) + len(names))
        self._known.update(zip(names, zip(repeat(cells.TEXT), places), strict=True))
        self.texts += names
        if len(names) == len(texts):
            return np.full(len(names), cells.TEXT), np.arange(places.start, places.stop)
        found = np.fromiter(chain.from_iterable(map(self.add, distinct)), float)
        order = dict(zip(distinct, range(len(distinct)), strict=True))
        uses = np.fromiter(map(order.__getitem__, texts), int, len(texts))
        return found[::2][uses], found[1::2][uses]

    def keep(self, text: str) -> int:
        self.texts.append(cells.tidy(text))
        return len(self.texts) - 1
