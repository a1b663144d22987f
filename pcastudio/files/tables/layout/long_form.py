"""Lists of results, with a row per sample and analyte or per position and shift: which column is which."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pcastudio.core.data import cells, spectral
from pcastudio.core.data.roles import labels, spelling, words
from pcastudio.core.data.roles.band import names_axis
from pcastudio.core.data.roles.columns import spread
from pcastudio.core.data.roles.inquiry import NONE, Inquiry
from pcastudio.core.errors import Error
from pcastudio.core.messages import Message
from pcastudio.core.numerics.arrays import Ints
from pcastudio.core.training import replicates
from pcastudio.files.tables.grid import CellGrid, block, is_number, is_text, without
from pcastudio.files.tables.layout import peak_words
from pcastudio.files.tables.layout.columns import SheetColumns
from pcastudio.files.tables.layout.header import Header, find_header
from pcastudio.files.tables.layout.measure import Measure, peak_size, wanted_measure
from pcastudio.files.tables.layout.samples import chosen_samples
from pcastudio.files.tables.layout.survey import Survey

_MOST_COLUMNS = 100
_MOST_MEASUREMENTS = 6  # unless a header names the analytes
_SPARSEST = 0.2  # the share of a pivoted table's cells that must be filled
_FEWEST_POINTS = 10
_LARGE = 5000  # rows


@dataclass(frozen=True, kw_only=True)
class Pivot:
    samples: list[int]  # the columns that together say which sample a row is of
    analytes: int
    qualifiers: list[int]  # those that part an analyte further, such as its isotopologue
    values: int

    @property
    def variables(self) -> list[int]:
        return [self.analytes, *self.qualifiers]


class ResultList:
    """A sheet seen as a list of results."""

    def __init__(self, grid: CellGrid, found: Survey, inquiry: Inquiry) -> None:
        self.grid, self.inquiry = grid, inquiry
        self.header: Header = find_header(grid, found, Inquiry(inquiry.options))
        top = self.header.body if self.header.row is None else self.header.row + 1
        rows = top + np.flatnonzero(found.filled[top:] > 1)
        # A row of units has no label, and a total or a note has none but its own.
        worded = np.count_nonzero(is_text(grid.kinds[rows]) & ~found.numeric, axis=1)
        self.strays = rows[worded < 2] if len(rows) and np.median(worded) >= 2 else rows[:0]
        rows = without(rows, self.strays)
        if "samples" in inquiry.options:
            rows, self.strays = chosen_samples(grid, inquiry), rows[:0]
        elif self.header.row is not None and len(rows):
            some = np.flatnonzero(grid.kinds[self.header.row])[:3]
            same = block(grid.kinds, rows, some) == grid.kinds[self.header.row, some]
            rows = rows[~(same & (block(grid.content, rows, some) == grid.content[self.header.row, some])).all(axis=1)]
        self.columns = SheetColumns(grid, self.header.names, rows)
        self._codes: dict[int, Ints] = {}
        sparse = np.flatnonzero((self.columns.filled > 0) & (2 * self.columns.filled <= len(rows))).tolist()
        for at in sparse if inquiry.options.get("fill_down") != "no" else ():
            # A sample's name may be merged over its results, or written beside the first alone.
            if all(self.columns.texts(at)) or labels.written_once(self.columns.texts(at)):
                self.columns.fill_down(at)

    def codes(self, column: int) -> Ints:
        """A number for each distinct cell of the column, from 0 in the order of their first rows."""
        if column not in self._codes:
            columns = self.columns
            if columns.number_count[column] == columns.count and not columns.is_padded(column):
                self._codes[column] = by_first_row(columns.numbers(column))
            elif not self.grid.merges and is_text(self.grid.kinds[columns.rows, column]).all():
                places = self.grid.content[columns.rows, column].astype(int)
                self._codes[column] = by_first_row(self._text_codes[places])
            else:
                self._codes[column] = replicates.codes(columns.texts(column))
        return self._codes[column]

    @cached_property
    def _text_codes(self) -> Ints:
        """The sheet may hold one text twice, where it was typed with other spaces."""
        return replicates.codes(self.grid.texts)

    def merge_spellings(self, column: int) -> dict[str, str]:
        """Take 'zinc' for 'Zinc'. Returns what each other spelling is taken as."""
        firsts: dict[str, int] = {}
        names = self.distinct(column)
        merged = np.array([firsts.setdefault(spelling.folded(name), code) for code, name in enumerate(names)])
        self._codes[column] = by_first_row(merged[self.codes(column)])
        return {name: names[merged[code]] for code, name in enumerate(names) if merged[code] != code}

    def levels(self, column: int) -> int:
        return int(self.codes(column).max()) + 1

    def joint(self, columns: list[int]) -> Ints:
        codes = self.codes(columns[0])
        for column in columns[1:]:
            codes = by_first_row(codes * self.levels(column) + self.codes(column))
        return codes

    def combinations(self, columns: list[int]) -> int:
        return int(self.joint(columns).max()) + 1

    def distinct(self, column: int) -> list[str]:
        """The column's distinct cells, as names of variables."""
        # Codes count up in the order of their first rows, so each first row is a new maximum.
        firsts = np.flatnonzero(np.diff(np.maximum.accumulate(self.codes(column)), prepend=-1))
        return self.grid.flip().headings(column, self.columns.rows[firsts])

    @cached_property
    def free(self) -> list[int]:
        """The columns that the user has not set aside."""
        options = self.inquiry.options
        listed = [*options.get("ignore", ()), *options.get("information", ())]
        aside = {at for reference in listed for at in self.columns.find(reference)}
        return [at for at in np.flatnonzero(self.columns.filled).tolist() if at not in aside]

    @cached_property
    def measurements(self) -> list[int]:
        """Number columns that mostly differ from row to row, and do not count the rows."""
        columns, found = self.columns, []
        for at in self.free:
            known = columns.sample[np.isfinite(columns.sample[:, at]), at]
            if columns.value_count[at] <= columns.text_count[at] or not len(known):
                continue
            counts = columns.whole[at] and len(known) > 2 and np.all(np.diff(known) > 0)
            if peak_words.names_values(columns.headers[at]) or (3 * len(np.unique(known)) > len(known) and not counts):
                found.append(at)
        return found

    def is_axis(self, column: int) -> bool:
        """Numbers that run through the same even steps again and again."""
        columns = self.columns
        if columns.number_count[column] < columns.count:
            return False
        if words.names_information(columns.headers[column]) or words.ends_as_identifier(columns.headers[column]):
            return False
        positions, uses = np.unique(columns.numbers(column), return_counts=True)
        is_repeated = len(positions) >= _FEWEST_POINTS and 1 < uses.min() == uses.max()
        return bool(is_repeated and spectral.is_regular(positions))

    def names_analytes(self, column: int) -> bool:
        header = self.columns.headers[column]
        return words.names_variables(header) or names_axis(header) or peak_words.names_analytes(header)

    def holds_compounds(self, column: int) -> bool:
        return (
            bool(self.columns.text_count[column]) and peak_words.share_of_variables(self.distinct(column)[:300]) > 0.4
        )

    def holds_expected(self, column: int) -> bool:
        return bool(self.inquiry.expected) and self.inquiry.recognises(self.distinct(column))

    @cached_property
    def pivot(self) -> Pivot | None:
        """The likeliest roles, within the user's choices."""
        if self.columns.count < 2:
            return None
        analytes, values = self._chosen("analytes"), self._chosen("values")
        if analytes is None:
            analytes = self._find_analytes(values)
        if analytes is not None and values is None:
            wanted = wanted_measure([self.columns.headers[at] for at in self.measurements], self.inquiry)
            values = self.columns.headers.index(wanted) if wanted else self._find_values(analytes)
        if analytes is None or values is None:
            return None
        choice = self.inquiry.options.get("names", NONE)
        qualifiers = (
            self.columns.find(self.inquiry.options["analytes"])[1:] if "analytes" in self.inquiry.options else []
        )
        if choice != NONE:
            samples = self.columns.find(choice)
        else:
            samples = self._find_samples([analytes, *qualifiers], values)
            if "analytes" not in self.inquiry.options:
                qualifiers = [at for at in samples if self._qualifies(at, analytes, samples)][:1]
                samples = [at for at in samples if at not in qualifiers]
        if len({analytes, values, *samples, *qualifiers}) < len(samples) + len(qualifiers) + 2:
            raise Error(Message("The samples, the analytes and the values must be in different columns."))
        return Pivot(samples=samples, analytes=analytes, qualifiers=qualifiers, values=values) if samples else None

    def _qualifies(self, column: int, analytes: int, samples: list[int]) -> bool:
        """Whether the table has fewer gaps with this column as part of the variable than as part of the sample."""
        others = [at for at in samples if at != column]
        if not others or words.names_information(self.columns.headers[column]):
            return False
        as_variable = self.combinations(others) * self.combinations([analytes, column])
        return as_variable < self.combinations(samples) * self.levels(analytes)

    def _chosen(self, key: str) -> int | None:
        return self.columns.find(self.inquiry.options[key])[0] if key in self.inquiry.options else None

    def _find_analytes(self, values: int | None) -> int | None:
        columns = self.columns
        choice = self.inquiry.options.get("names", NONE)
        taken = [values, *(columns.find(choice) if choice != NONE else ())]

        def merit(at: int) -> tuple[object, ...]:
            header, worded = columns.headers[at], bool(columns.text_count[at])
            return (
                self.holds_expected(at),
                self.names_analytes(at) and (worded or self.is_axis(at)),
                self.holds_compounds(at),
                self.names_analytes(at),
                not words.names_information(header),
                self.levels(at) if self.is_axis(at) else 0,
                self._explained(at),
            )

        found = [
            at
            for at in self.free
            if at not in taken and 10 * columns.filled[at] >= 9 * columns.count
            if columns.text_count[at] or self.names_analytes(at) or self.is_axis(at) or self.holds_expected(at)
            if self.levels(at) > 1 and (1.5 * self.levels(at) <= columns.count or self.holds_expected(at))
        ]
        return max(found, key=merit, default=None)

    def measure(self, pivot: Pivot) -> Measure:
        """A header such as Value names no measure, and may well differ from file to file."""
        header, is_usual = self.columns.headers[pivot.values], pivot.values == self._find_values(pivot.analytes)
        named = not is_usual or wanted_measure([header], self.inquiry) or peak_size(header)
        return Measure(name=header if named else "", is_usual=is_usual)

    def _explained(self, column: int) -> float:
        """The share of the values' spread in size that lies between this column's groups."""
        values = self._find_values(column)
        if values is None:
            return 0.0
        sizes = np.log10(np.abs(self.columns.numbers(values)))
        known = np.isfinite(sizes)
        if known.sum() < 2 or not np.ptp(sizes[known]):
            return 0.0
        codes, sizes = self.codes(column)[known], sizes[known]
        means = np.bincount(codes, sizes) / np.maximum(np.bincount(codes), 1)
        return float(means[codes].var() / sizes.var())

    def _find_values(self, analytes: int) -> int | None:
        columns = self.columns

        def merit(at: int) -> tuple[bool, bool, bool, int]:
            header = columns.headers[at]
            plain = not (words.names_information(header) or words.names_spread(header) or peak_words.fact_of(header))
            is_result = peak_words.names_values(header)
            return is_result, plain, not peak_words.names_signal(header), self.levels(at) if not header else -at

        numeric = [at for at in self.free if columns.value_count[at] > columns.text_count[at] and at != analytes]
        found = [at for at in self.measurements if at != analytes] or numeric
        return max(found, key=merit, default=None)

    def _find_samples(self, variables: list[int], values: int) -> list[int]:
        """The fewest columns that tell the rows of one analyte apart, without scattering a sample over many rows."""
        columns, width = self.columns, self.combinations(variables)

        def merit(at: int) -> tuple[bool, bool, int]:
            return words.names_samples(columns.headers[at]), bool(columns.text_count[at]), self.levels(at)

        keys = [at for at in self.free if at not in (*variables, values) and 1.5 * self.levels(at) <= columns.count]
        keys = [at for at in keys if 10 * columns.filled[at] >= 9 * columns.count]
        chosen: list[int] = []
        cells_filled, density = width, 1.0
        for at in sorted(keys, key=merit, reverse=True):
            filled = self.combinations([*chosen, at, *variables])
            share = filled / (self.combinations([*chosen, at]) * width)
            if filled >= 1.2 * cells_filled and share >= (0.6 * density if chosen else _SPARSEST):
                chosen.append(at)
                cells_filled, density = filled, share
            if cells_filled == columns.count:
                break
        if not chosen and width == columns.count:  # one sample
            chosen = sorted((at for at in keys if self.levels(at) == 1), key=merit, reverse=True)[:1]
        return sorted(chosen)


def by_first_row(values: np.ndarray) -> Ints:
    """Equal values get one number, counted from 0 in the order in which they first occur."""
    if values.dtype == float or values.max(initial=0) > 2 * len(values):  # small codes need no sorting
        values = np.unique(values, return_inverse=True)[1]
    rows, firsts = np.arange(len(values)), np.full(values.max(initial=0) + 1, len(values))
    np.minimum.at(firsts, values, rows)
    first_of_row = firsts[values]
    return np.cumsum(first_of_row == rows)[first_of_row] - 1


def could_be_long(grid: CellGrid, found: Survey) -> bool:
    """A quick test that spares an ordinary table the search for its keys."""
    width = grid.kinds.shape[1]
    if width > _MOST_COLUMNS or width < 3:
        return False
    top = grid.kinds[: found.start + 1]
    headers = [grid.text(row, column) for row, column in np.argwhere(top == cells.TEXT)[-200:].tolist()]
    if any(words.names_variables(text) or peak_words.names_analytes(text) for text in headers):
        return any(map(peak_words.names_values, headers)) or found.width <= _MOST_MEASUREMENTS
    rows = spread(found.start + np.flatnonzero(found.values[found.start :]), 60)
    numbers = np.where(is_number(grid.kinds[rows]), grid.content[rows], 0)
    varied = np.array([3 * len(np.unique(column)) > len(rows) for column in numbers.T])
    if varied.sum() > _MOST_MEASUREMENTS:
        return False
    # It takes two columns that repeat. Equal cells have equal content, whatever their kind.
    body = grid.content[found.start :]
    return len(body) < _LARGE or sum(1.5 * len(np.unique(column)) <= len(body) for column in body.T) > 1
