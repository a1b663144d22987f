"""Peak tables: a feature per row, described by some columns and measured in the others."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pcastudio.core.data import cells
from pcastudio.core.data.roles import arithmetic, words
from pcastudio.core.data.roles.columns import carried, spread
from pcastudio.core.numerics.arrays import Floats, row_medians
from pcastudio.files.tables.grid import CellGrid, is_text, is_value, per_row, runs
from pcastudio.files.tables.layout import peak_words
from pcastudio.files.tables.layout.peak_words import AMOUNTS, Fact
from pcastudio.files.tables.layout.survey import MOST_HEADER_ROWS

IDENTITIES = (Fact.MASS, Fact.TIME, Fact.NAME, Fact.FORMULA, Fact.IDENTIFIER)
PLACES = (Fact.MASS, Fact.TIME, Fact.RETENTION_INDEX)
MOST_FACTS = 80
_ENOUGH_SAMPLES = 200  # to tell the usual size of a feature


@dataclass(frozen=True, kw_only=True)
class Injections:
    """The columns that are samples, and the number columns that are not."""

    columns: list[int]
    statistics: list[int]
    unlike: list[int]
    measures: dict[str, list[int]]  # where the headers name what was measured: each measure of amount, the best first


class PeakTable:
    """An unflipped sheet, seen as a peak table. `has_facts` says whether that adds anything to turning it over."""

    def __init__(self, grid: CellGrid, fact_row: int) -> None:
        self.grid = grid
        everywhere = np.arange(grid.kinds.shape[1])
        filled = per_row(grid.kinds > 0)
        rows = fact_row + 1 + np.flatnonzero(filled[fact_row + 1 :])
        self._probe = spread(rows, 300)
        kinds = grid.kinds[self._probe]
        self.numeric = is_value(kinds).sum(axis=0) >= np.maximum(is_text(kinds).sum(axis=0), 1)
        self.top = np.flatnonzero(filled[: fact_row + 1]).tolist()
        for row in rows[:3].tolist():
            if 2 * is_text(grid.kinds[row, self.numeric]).sum() <= self.numeric.sum():
                break
            self.top.append(row)
        self.rows = rows[rows > self.top[-1]]
        self.lines = {row: grid.headings(row, everywhere) for row in self.top}
        numeric = np.flatnonzero(self.numeric).tolist()
        self.name_row = self._find_name_row(fact_row, numeric)
        self.titles = [own or fact for own, fact in zip(self.lines[self.name_row], self.lines[fact_row], strict=True)]
        self.spanning_row = self._take_spanning_names(numeric)
        # SD_1 to SD_6 are samples, such as those of a strain of rat.
        self._forms = [words.without_digits(title) for title in self.titles]
        uses = Counter(dict(zip(self.titles, self._forms, strict=True)).values())
        worded = [at for at, form in enumerate(self._forms) if uses[form] < 3 or len(form) > 4]
        self.facts = {at: fact for at in worded if (fact := peak_words.fact_of(self.titles[at]))}

    def _find_name_row(self, fact_row: int, numeric: list[int]) -> int:
        """The one that best tells the columns apart. It lies above the facts only where their row holds classes."""

        def names(row: int) -> int:
            return len({self.lines[row][at] for at in numeric} - {""})

        best = max((row for row in self.top if row >= fact_row), key=names)
        uses = Counter(self.lines[best][at] for at in numeric)
        repeated = [at for at in numeric if uses[self.lines[best][at]] > 1]
        for row in self.top[: self.top.index(fact_row)] if 2 * len(repeated) > len(numeric) else ():
            all_differ = len({self.lines[row][at] for at in repeated}) == len(repeated)
            if all_differ and is_text(self.grid.kinds[row, repeated]).all():
                return row
        return best

    def _take_spanning_names(self, numeric: list[int]) -> int | None:
        """The row, if any, in which each sample's name stands over such as RT and Area. It is joined to the titles."""
        uses = Counter(self.titles[at] for at in numeric)
        repeated = [at for at in numeric if self.titles[at] and uses[self.titles[at]] > 1]
        if self.name_row == self.top[0] or not any(self.titles[at].lower().endswith(AMOUNTS) for at in repeated):
            return None
        row = self.top[self.top.index(self.name_row) - 1]
        names = carried(self.lines[row])
        joined = {at: f"{names[at]} {self.titles[at]}" for at in repeated if names[at]}
        if len(set(joined.values())) < len(repeated):
            return None
        self.titles = [joined.get(at, title) for at, title in enumerate(self.titles)]
        return row

    def column_of(self, fact: Fact) -> int | None:
        """The first that holds this fact, and is no sample."""
        samples = set(self.injections.columns)
        found = [at for at, own in self.facts.items() if own is fact and at not in samples]
        found = [at for at in found if self.grid.kinds[self._probe, at].any()]
        if fact is Fact.NAME:  # the most particular, such as the peptide beside its protein
            found.sort(key=lambda at: (self.numeric[at], -len(set(self.grid.column(self._probe, at)))))
        return found[0] if found else None

    @property
    def has_facts(self) -> bool:
        found = self.injections
        return len(found.columns) > 0 and (len(found.columns) < self.numeric.sum() or bool(found.measures))

    @cached_property
    def injections(self) -> Injections:
        numeric = np.flatnonzero(self.numeric).tolist()
        statistics = [at for at in numeric if (at in self.facts or len(self.top) > 1) and self._is_statistic(at)]
        if measures := self._measures(set(statistics)):
            return Injections(columns=next(iter(measures.values())), statistics=[], unlike=[], measures=measures)
        free = sorted(set(numeric) - self.facts.keys() - set(statistics))
        if not free:
            return Injections(columns=[], statistics=statistics, unlike=[], measures={})
        first, last = max(runs(free), key=lambda run: (run[1] - run[0], run[0]))
        # The samples follow the mass and the time, or else precede them.
        places = [at for at, fact in self.facts.items() if fact in (Fact.MASS, Fact.TIME) and at < first]
        alike = self._alike([at for at in free if at > max(places, default=-1)], list(range(first, last + 1)))
        unlike = sorted(set(free) - set(alike))
        means = self._means(alike)
        alike, statistics = sorted(set(alike) - set(means)), sorted(statistics + means)
        # A sample that was never detected has no numbers, and one may be called like a statistic.
        unused = np.flatnonzero(~self.grid.kinds[self.rows].any(axis=0)).tolist()
        gaps = [at for at in unused if alike[0] <= at < alike[-1] and self.titles[at]]
        columns = sorted({*alike, *(at for at in gaps if at not in self.facts)})
        return Injections(columns=columns, statistics=statistics, unlike=unlike, measures={})

    def values(self, columns: list[int]) -> Floats:
        return self.grid.numbers(self._probe, np.array(columns))

    def _is_statistic(self, column: int) -> bool:
        if self.facts.get(column) is Fact.STATISTIC:
            return True
        above = (self.lines[row][column] for row in self.top if row != self.name_row)
        return column not in self.facts and any(words.names_statistic(text) for text in above if text)

    def _measures(self, statistics: set[int]) -> dict[str, list[int]]:
        """Columns by what their headers, or the headings over repeated names, say was measured."""
        written = "\n".join([*self.titles, *self.lines[self.top[0]]]).lower()
        if not any(word in written for word in AMOUNTS):
            return {}
        groups: dict[str, list[int]] = {}
        numeric = [at for at in np.flatnonzero(self.numeric).tolist() if at not in statistics]
        for at in numeric:
            if self.facts.get(at) in (None, Fact.OTHER):
                groups.setdefault(peak_words.sample_and_measure(self.titles[at])[1], []).append(at)
        plain = [at for at in groups.pop("", []) if at not in self.facts]
        if len({self.titles[at] for at in plain}) <= len(plain) / 2 and self.name_row != self.top[0]:
            headings = carried(self.lines[self.top[0]])
            for at in plain:
                groups.setdefault(headings[at], []).append(at)
        ranks = {
            measure: next((rank for rank, word in enumerate(AMOUNTS) if word in measure.lower()), None)
            for measure in groups
        }
        amounts = {measure: rank for measure, rank in ranks.items() if rank is not None and "range" not in measure}
        if not amounts:
            return {}
        most = max(len(groups[measure]) for measure in amounts)
        samples = {peak_words.sample_and_measure(self.titles[at])[0] for name in amounts for at in groups[name]}
        plain = [at for at in plain if not _is_about_one_of(samples, self.titles[at])]
        if 2 * most < len(plain) or (most == 1 and plain):
            return {}
        best = sorted((measure for measure in amounts if len(groups[measure]) == most), key=amounts.__getitem__)
        return {measure: groups[measure] for measure in best}

    def _alike(self, free: list[int], longest: list[int]) -> list[int]:
        """Of the `free` columns, those named or filled like the `longest` run of them. Facts lie at its ends."""
        if len(longest) < 3 or len(self._probe) < 5:
            return free
        some = spread(np.array(longest), _ENOUGH_SAMPLES).tolist()
        usual = row_medians(_logs(self.values(some)))
        forms = Counter(self._forms[at] for at in free)

        # Two facts may be named alike, as Q1 and Q2, but then labels part them from the samples.
        last_label = max((at for at in range(longest[0]) if at in self.facts and not self.numeric[at]), default=-1)

        def fits(at: int) -> bool:
            title = self.titles[at]
            named_alike = title and forms[self._forms[at]] > 1 and at > last_label
            if words.is_control(title) or (named_alike and len(self._levels(at)) > 3):
                return True
            return _is_like(_logs(self.values([at])).ravel(), usual, self._levels(at))

        kept = [at for at in free if longest[0] <= at <= longest[-1] or fits(at)]
        for end in (0, -1):
            while len(kept) > max(2, len(longest) // 2) and not fits(kept[end]):
                kept.pop(end)
        return kept

    def _means(self, columns: list[int]) -> list[int]:
        """Group means under the group's name alone. They are named unlike the samples, which are numbered alike."""
        forms = Counter(self._forms[at] for at in columns)
        odd = [at for at in columns if forms[self._forms[at]] == 1]
        usual = sorted(set(columns) - set(odd))
        if not odd or len(usual) < 2 or len(odd) > len(usual):
            return []
        others = self.values(usual)
        return [at for at in odd if arithmetic.is_mean_of_a_run(self.values([at]).ravel(), others)]

    def _levels(self, column: int) -> Floats:
        values = self.values([column])
        return np.unique(values[np.isfinite(values)])


def _is_about_one_of(samples: set[str], title: str) -> bool:
    """Such as 'S1 Background' or 'Peptides S1'."""
    parts = title.split(" ")
    inner = (" ".join(parts[first:stop]) for first in range(len(parts)) for stop in range(first + 1, len(parts) + 1))
    return title.startswith(tuple(samples)) or not samples.isdisjoint(inner)


def _logs(values: Floats) -> Floats:
    return np.log10(np.where(values > 0, values, np.nan))


def _is_like(own: Floats, usual: Floats, levels: Floats) -> bool:
    """Whether a column has the size of the usual sample, or rises and falls with it. Both are logarithms."""
    both = np.isfinite(own) & np.isfinite(usual)
    if both.sum() < 5:
        return True
    own, usual = own[both], usual[both]
    if len(own) >= 8 and np.all(np.diff(own) > 0) and not np.all(np.diff(usual) > 0):
        return False  # the table is sorted by it
    if len(levels) <= len(own) / 4 and np.all(levels == np.round(levels)) and len(np.unique(usual)) > len(own) / 2:
        return False  # a count or a flag
    distance = abs(float(np.median(own - usual)))
    together = np.ptp(own) > 0 and np.ptp(usual) > 0 and np.corrcoef(own, usual)[0, 1] > 0.5
    return bool(distance < (2.5 if together else 1))


def find_fact_row(grid: CellGrid, identities: tuple[Fact, ...]) -> int | None:
    """Of the first rows, the one with most headers that say what identifies a feature."""
    best, most = None, 0
    for row in np.flatnonzero(grid.kinds[:500].any(axis=1))[:MOST_HEADER_ROWS].tolist():
        worded = np.flatnonzero(grid.kinds[row] == cells.TEXT)
        if len(worded) < 2 and 2 * np.count_nonzero(grid.kinds[row]) <= grid.kinds.shape[1]:
            continue
        found = {peak_words.fact_of(text) for text in grid.headings(row, worded[:MOST_FACTS])}
        count = len(found.intersection(identities))
        if count > most and grid.kinds[row + 1 :].any():
            best, most = row, count
    return best
