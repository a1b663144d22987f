"""What the clues look at: the edges of a sheet's numbers, and the kinds of table that it could be."""

from functools import cached_property
from itertools import chain

import numpy as np

from pcastudio.core.data import cells, spectral
from pcastudio.core.data.roles import words
from pcastudio.core.data.roles.band import find_band
from pcastudio.core.data.roles.columns import spread
from pcastudio.core.data.roles.inquiry import Inquiry
from pcastudio.core.numerics.arrays import Floats, row_medians
from pcastudio.files.tables.grid import CellGrid, is_text, without
from pcastudio.files.tables.layout.blocks import Blocks, find_blocks
from pcastudio.files.tables.layout.peak_words import AMOUNTS, Fact, fact_of, share_of_variables
from pcastudio.files.tables.layout.peaks import IDENTITIES, PLACES, PeakTable, find_fact_row
from pcastudio.files.tables.layout.survey import Survey

_EDGE = 30
MOST_JUDGED = 900  # points of a spectrum
_MANY_VARIABLES, _AT_AN_END = 300, 40
_MOST_NAMES = 50_000
_MOST_NAMED_BELOW = 10  # rows


class Edges:
    """The names along the top and the left of a sheet's numbers, and some of those numbers."""

    def __init__(self, grid: CellGrid, found: Survey, inquiry: Inquiry) -> None:
        self.grid, self.inquiry = grid, inquiry
        self.columns = np.flatnonzero(found.numeric)
        self.rows = found.start + np.flatnonzero(found.values[found.start :])
        self.left = int(np.argmax(grid.kinds[spread(self.rows, 50)].any(axis=0)))
        self.top = np.flatnonzero(found.filled[: found.start + 8] > 1).tolist()[-_EDGE:]
        wordy = [row for row in self.top if 2 * found.texts[row] > len(self.columns)]
        self.header_rows = [row for row in self.top if row <= found.start or row in wordy]
        self.corners = [grid.text(row, self.left) for row in self.header_rows if is_text(grid.kinds[row, self.left])]
        self.beyond = spread(self.columns[self.columns > self.left], 300)
        self.headers = [grid.headings(row, self.beyond) for row in wordy if row < found.start]
        self.across = max(self.headers, key=lambda line: len(set(line)), default=[])
        self.is_table = len(self.beyond) > 1 and len(self.rows) > 1

    @cached_property
    def down(self) -> list[str]:
        """The first column of names, which may follow a numbering."""
        rows = spread(self.rows, 300)
        for column in range(self.left, min(self.left + 3, self.grid.kinds.shape[1])):
            if is_text(self.grid.kinds[rows, column]).mean() > 0.8:
                return self.grid.column(rows, column)
        return []

    @cached_property
    def variables_across(self) -> bool:
        return _are_variables(self.across)

    @cached_property
    def variables_down(self) -> bool:
        return _are_variables(self.down)

    @cached_property
    def values(self) -> Floats:
        return self.grid.numbers(self.rows[:3000], spread(self.beyond, 30))

    @cached_property
    def sizes(self) -> tuple[float, float]:
        """Without the rows of spreads and totals, and the columns that describe each row of a peak table."""
        rows, columns = self.rows[:300], self.beyond
        for column in range(self.left, min(self.left + 2, self.grid.kinds.shape[1])):
            worded = rows[self.grid.kinds[rows, column] > cells.UNSURE]
            labels = self.grid.column(worded, column)
            derived = {text for text in set(labels) if words.names_spread(text) or words.is_sure_summary(text)}
            rows = without(rows, worded[[text in derived for text in labels]])
        if (table := self.likely_peaks) and len(table.injections.columns) > 2:
            columns = np.array(table.injections.columns)
        return size_differences(self.grid.numbers(rows, spread(columns, 30)))

    @cached_property
    def axis_across(self) -> bool:
        columns = self.columns[:MOST_JUDGED]
        values = self.grid.numbers(self.rows[-5:], columns)
        for row in self.header_rows:
            band = find_band(self.grid.headings(row, columns), values)
            # Samples in columns are often numbered, which is no evidence.
            if band and band.is_spectrum and not (band.axis and spectral.is_counter(band.axis.positions)):
                return True
        return False

    @cached_property
    def regular_down(self) -> bool:
        positions = self.grid.numbers(self.rows[3:], np.array([self.left])).ravel()
        # Reference values may stand in a few named rows below the spectra, as they may above.
        named_last = np.isnan(positions[::-1][:_MOST_NAMED_BELOW]).cumprod().sum()
        positions = positions[: len(positions) - named_last]
        return len(positions) >= 7 and bool(np.isfinite(positions).all()) and spectral.is_regular(positions)

    @cached_property
    def matches(self) -> tuple[int, int]:
        """How many of the model's variables are named across, and down."""
        if not self.inquiry.expected:
            return 0, 0
        return best_match(self.grid, self.inquiry), best_match(self.grid.flip(), self.inquiry)

    @cached_property
    def peaks(self) -> PeakTable | None:
        # Beside the axis of a spectrum, a header such as ID or Name is that of the samples.
        row = find_fact_row(self.grid, (Fact.MASS, Fact.TIME, Fact.FORMULA) if self.axis_across else IDENTITIES)
        table = None if row is None else PeakTable(self.grid, row)
        return table if table and table.has_facts else None

    @cached_property
    def likely_peaks(self) -> PeakTable | None:
        """None where only the corner of a wide table, such as ID, suggests one. Its headers take long to go through."""
        return None if len(self.columns) > _MANY_VARIABLES and not self._describes_features() else self.peaks

    def _describes_features(self) -> bool:
        """Whether a header near either end says anything of a feature, or any says what was measured."""
        beyond = np.arange(self.left + 1, self.grid.kinds.shape[1])
        ends = np.union1d(beyond[:_AT_AN_END], beyond[-_AT_AN_END:])
        texts = [text for row in self.header_rows for text in self.grid.headings(row, ends)]
        if any(fact_of(text) and not words.names_groups(text) for text in texts):
            return True
        written = "\n".join(chain(*self.headers)).lower()
        return any(fact_of(corner) in (*PLACES, Fact.FORMULA) for corner in self.corners) or any(
            word in written for word in AMOUNTS
        )

    @cached_property
    def blocks(self) -> Blocks | None:
        return find_blocks(self.grid)


def _are_variables(names: list[str]) -> bool:
    return share_of_variables(names) > 0.4


def best_match(grid: CellGrid, inquiry: Inquiry) -> int:
    """The most of a model's variables that any one of the first rows names."""
    rows = np.flatnonzero(np.count_nonzero(grid.kinds[:200], axis=1) * 2 > len(inquiry.expected))[:_EDGE]
    best = 0
    for row in rows.tolist():
        columns = np.flatnonzero(grid.kinds[row])[:_MOST_NAMES]
        if inquiry.matches(grid.headings(row, spread(columns, 300))):
            best = max(best, inquiry.matches(grid.headings(row, columns)))
    return best


def size_differences(values: Floats) -> tuple[float, float]:
    """How much the rows, and the columns, differ from one another in order of magnitude."""
    if min(values.shape) < 3:
        return 0.0, 0.0
    sizes = np.log10(np.abs(values), where=values != 0, out=np.full(values.shape, np.nan))
    if np.isfinite(sizes).sum() < 9:
        return 0.0, 0.0
    return _beyond_chance(sizes), _beyond_chance(sizes.T)


def _beyond_chance(sizes: Floats) -> float:
    """The spread of the rows' levels, less what the scatter within short rows would give by itself."""
    centred = sizes - row_medians(sizes.T)
    levels = row_medians(centred)
    scatter = row_medians(np.abs(centred - levels[:, None]).reshape(1, -1))[0] * 1.5
    return float(np.sqrt(max(0.0, np.nanvar(levels) - 3 * scatter**2 / sizes.shape[1])))
