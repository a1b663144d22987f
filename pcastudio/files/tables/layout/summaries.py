"""Rows of numbers that are no samples: means, spreads, limits and the like."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from pcastudio.core.data import cells
from pcastudio.core.data.roles import arithmetic, words
from pcastudio.core.data.roles.columns import spread
from pcastudio.core.numerics.arrays import Flags, Ints
from pcastudio.core.progress import report
from pcastudio.files.tables.grid import block, runs, without
from pcastudio.files.tables.layout.body import Body

_MOST_VERIFIED = 200
_LONGEST_TAIL = 8
_LARGE_TABLE = 5000
_LABEL_COLUMNS = 4


@dataclass(frozen=True)
class Summaries:
    shown: list[int] = field(default_factory=list)  # by arithmetic
    unlikely: list[int] = field(default_factory=list)  # to be samples, going by their labels
    possible: list[int] = field(default_factory=list)


def spread_rows(body: Body, rows: Ints) -> list[int]:
    """Rows of SDs or RSDs, each directly after the sample that it is of."""
    if len(rows) < 4:
        return []
    grid, columns = body.grid, spread(body.columns, 20)
    marked = np.zeros(len(rows), bool)
    labels: list[str] = []
    for column in _label_places(body, rows).tolist():
        worded = np.flatnonzero(grid.kinds[rows[:200], column] == cells.TEXT)
        if any(map(words.names_spread, set(grid.column(rows[worded], column)))):
            labels = grid.column(rows, column)
            marked |= np.array(list(map(words.names_spread, labels)))

    def in_percent(some: Ints) -> Flags:
        return np.mean(block(grid.kinds, some, columns) == cells.ANNOTATED, axis=1) > 0.5

    if not marked.any() and in_percent(rows[1:2]) and in_percent(rows[1::2]).all() and not in_percent(rows[::2]).any():
        marked[1::2] = True
    if not marked.any() and _alternate_with_nameless(body, rows):
        return [int(row) for row in rows[1::2]]
    places = np.flatnonzero(marked)
    if len(places) < 2 or places[0] == 0 or 7 * len(places) < len(rows):
        return []
    # A class called SD or CV has its rows together, or values like those of the other samples.
    if max(last - first for first, last in runs(places)) > 1:
        return []
    samples = np.flatnonzero(~marked)
    theirs = samples[np.searchsorted(samples, places) - 1]
    own, before = (np.abs(grid.numbers(rows[at], columns)) for at in (places, theirs))
    smaller = np.count_nonzero(own < 0.5 * before) > 0.7 * np.count_nonzero(np.isfinite(own))
    relative = bool(labels) and any("rsd" in labels[at].lower() for at in places[:2].tolist())
    alternate = 2 * len(places) == len(rows) and len(set(places % 2)) == 1
    if (
        smaller
        or relative
        or in_percent(rows[places]).all()
        or (alternate and not np.allclose(own, before, 0.9, 0, True))
    ):
        return [int(row) for row in rows[places]]
    return []


def _alternate_with_nameless(body: Body, rows: Ints) -> bool:
    """Whether every second row has no label, and values too unlike those before it to be a replicate."""
    labelled = np.count_nonzero(block(body.grid.kinds, rows[:200], body.label_columns), axis=1) > 0
    if len(rows) % 2 or labelled[1::2].any() or not labelled[::2].all():
        return False
    sizes = np.log10(np.abs(body.grid.numbers(rows[:200], spread(body.columns, 20))))
    gaps = np.abs(sizes[1::2] - sizes[::2])
    return bool(np.count_nonzero(gaps > np.log10(2)) > 0.6 * np.count_nonzero(gaps >= 0))


def find_summaries(body: Body, rows: Ints) -> Summaries:
    if len(rows) < _LARGE_TABLE:
        values = body.grid.numbers(rows, spread(body.columns, 20))
        if between := arithmetic.statistics_after_each_group(values):
            return Summaries(rows[between].tolist())
    labels = _labels(body, rows)
    found = _named_summaries(body, rows, labels)
    others = without(rows, [*found.shown, *found.unlikely, *found.possible])
    last_labels = [labels[at] for at in np.searchsorted(rows, others[-_LONGEST_TAIL:])]
    tail = _statistics_at_the_end(body, others, last_labels, max(found.shown, default=len(body.grid.kinds)))
    if not tail:
        return found
    # What follows a statistic is one too, or else a note.
    later = [row for row in others.tolist() if row > tail[0] and row not in tail]
    return Summaries(sorted(found.shown + tail), found.unlikely + later, found.possible)


def _label_places(body: Body, rows: Ints) -> Ints:
    first = int(np.argmax(body.grid.kinds[rows[0]] > 0))
    return np.arange(min(first + _LABEL_COLUMNS, body.grid.kinds.shape[1]))


def _labels(body: Body, rows: Ints) -> list[str]:
    """The first text in each row, or nothing."""
    grid, places = body.grid, _label_places(body, rows)
    kinds = block(grid.kinds, rows, places)
    # LOD heads a row as well as standing for a value.
    texts = (kinds == cells.TEXT) | ((kinds == cells.LIMIT) & ~body.survey.numeric[places])
    found = np.where(texts.any(axis=1), grid.content[rows, texts.argmax(axis=1)], -1).astype(int)
    return list(map([*grid.texts, ""].__getitem__, found.tolist()))


def _named_summaries(body: Body, rows: Ints, labels: list[str]) -> Summaries:
    if not (suspect := words.summaries_among(labels)):
        return Summaries()
    label_of = dict(zip(rows.tolist(), labels, strict=True))
    uses = Counter(filter(None, labels))
    named = [row for row, label in label_of.items() if label in suspect]
    others, found, previous = without(rows, named), Summaries(), -1
    if not len(others):
        return found
    for first, last in runs(np.searchsorted(rows, named))[:_MOST_VERIFIED]:
        report()
        run = rows[first : last + 1].tolist()
        groups = (others[(others > previous) & (others < run[0])], others)
        previous = run[-1]
        distinct = len({label_of[row] for row in run}) == len(run)
        if distinct and any(_are_statistics(body, run[:8], group, named=True).any() for group in groups):
            found.shown.extend(run)
            continue
        # A word that labels row after row, such as the grade "Average", is a class.
        run = [row for row in run if uses[label_of[row]] <= max(1, len(uses) // 3)]
        if any(words.is_sure_summary(label_of[row]) for row in run):
            found.unlikely.extend(run)
        elif last == len(rows) - 1:
            found.possible.extend(run)
    return found


def _statistics_at_the_end(body: Body, rows: Ints, last_labels: list[str], last_summary: int) -> list[int]:
    """Last rows that the arithmetic shows to be statistics of the rest, under any label or none."""
    for count in range(1, 1 + (_LONGEST_TAIL if len(rows) < _LARGE_TABLE else 1)):
        if len(rows) - count < 4:
            break
        label = last_labels[-count]
        # A named test sample is never judged by the rows beside it, unless it follows their summary.
        if any(map(str.isdigit, label)) or (label and body.inquiry.expected and rows[-count] < last_summary):
            break
        tail = rows[-count:]
        found = _are_statistics(body, tail.tolist(), rows[:-count], named=False)
        if found[0]:
            return [int(row) for row in tail[found]]
    return []


def _are_statistics(body: Body, candidates: list[int], rows: Ints, *, named: bool) -> Flags:
    if len(rows) < 2:
        return np.zeros(len(candidates), bool)
    columns = spread(body.columns, 20)
    lines = body.grid.numbers(np.array(candidates), columns)
    return arithmetic.are_statistics(lines, body.grid.numbers(rows, columns), named=named)


def stragglers(body: Body, rows: Ints) -> list[int]:
    """Rows of numbers at the end of a block that lack the name which every sample has, or lie apart and are thin."""
    grid, survey = body.grid, body.survey
    if len(rows) < 4:
        return []
    odd = np.zeros(len(rows), bool)
    if len(body.label_columns):
        odd = ~block(grid.kinds, rows, body.label_columns).any(axis=1) & (grid.kinds[rows, 0] == cells.EMPTY)
        if odd.sum() > max(1, len(rows) // 4):
            odd[:] = False
    found: list[int] = []
    for first, last in runs(np.flatnonzero(odd)):
        if last == len(rows) - 1 or rows[last + 1] > rows[last] + 1:
            found += rows[first : last + 1].tolist()
    usual = np.median(survey.values[rows])
    last_full = np.flatnonzero(2 * survey.values[rows] >= usual)[-1]
    tail = rows[last_full + 1 :]
    apart = np.flatnonzero(np.diff(rows[last_full:]) > 1)
    return found + (tail[apart[0] :].tolist() if len(apart) else [])


def misfits(body: Body, rows: Ints) -> list[int]:
    """Rows at either end that are not numbered like the samples, and whose values lie outside theirs."""
    if len(rows) < 10 or len(body.columns) < 3 or body.inquiry.expected:
        return []
    inner, ends = spread(rows[2:-2], 200), rows[[0, 1, -2, -1]]

    def numbered(row: int) -> bool:
        return any(map(str.isdigit, body.label(row)))

    usual, own = (body.grid.numbers(part, spread(body.columns, 50)) for part in (inner, ends))
    outside = np.mean((own < np.fmin.reduce(usual)) | (own > np.fmax.reduce(usual)), axis=1) > 0.7
    found = [row for row in ends[outside].tolist() if not numbered(row)]
    return found if found and all(map(numbered, inner.tolist())) else []
