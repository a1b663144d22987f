"""The evidence for a row, or a column, per sample. A clue is a test and one entry in a table."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Generic, TypeVar

import numpy as np

from pcastudio.core.data import spectral
from pcastudio.core.data.roles import words
from pcastudio.core.data.roles.band import names_axis
from pcastudio.core.data.roles.columns import spread
from pcastudio.core.messages import Phrase
from pcastudio.files.tables.layout import notices, peak_words
from pcastudio.files.tables.layout.edges import MOST_JUDGED, Edges, size_differences
from pcastudio.files.tables.layout.number_row import labels_axis
from pcastudio.files.tables.layout.peak_words import Fact
from pcastudio.files.tables.layout.peaks import PLACES, PeakTable

Seen = TypeVar("Seen")
DECISIVE = 8  # a clue of this weight needs no other
_FEW_ROWS = 6


class Orientation(StrEnum):
    """The values of the import choice."""

    ROWS = "rows"
    COLUMNS = "columns"
    LONG = "long"


@dataclass(frozen=True)
class Clue(Generic[Seen]):
    holds: Callable[[Seen], bool]
    favours: Orientation
    weight: int
    reason: Phrase | None = None


def model_variables_across(edges: Edges) -> bool:
    across, down = edges.matches
    return across > down and 2 * across > len(edges.inquiry.expected)


def model_variables_down(edges: Edges) -> bool:
    across, down = edges.matches
    return down > across and 2 * down > len(edges.inquiry.expected)


def spectra_side_by_side(edges: Edges) -> bool:
    return edges.blocks is not None


def labelled_axis_down(edges: Edges) -> bool:
    if edges.regular_down and any(map(names_axis, edges.corners)):
        return True
    return not axis_across(edges) and any(labels_axis(edges.grid.flip(), at) for at in edges.columns[[1, -1]])


def axis_across(edges: Edges) -> bool:
    return edges.axis_across


def labelled_class_row(edges: Edges) -> bool:
    """A row that is labelled as the class, and whose few labels repeat across the table."""
    grid, beyond = edges.grid, edges.beyond
    for row in edges.top:
        at = int(np.argmax(grid.kinds[row] > 0))
        if words.names_groups(grid.text(row, at)):
            labels = [text for text in grid.headings(row, beyond[beyond > at]) if text]
            repeats = 2 * len(set(labels)) <= len(labels) or (row != edges.top[0] and len(set(labels)) < len(labels))
            if repeats and 2 * len(labels) > len(beyond) and not any(map(words.is_unit, labels)):
                return True
    return False


def labelled_class_column(edges: Edges) -> bool:
    places = range(edges.left + 1, edges.columns[0])
    return any(words.names_classes(edges.grid.text(row, at)) for row in edges.header_rows for at in places)


def features_with_places(edges: Edges) -> bool:
    """A mass or a retention time for each row, beside columns that are alike."""
    table = edges.likely_peaks
    if not table:
        return False
    places = sum(table.column_of(fact) is not None for fact in (Fact.MASS, Fact.TIME))
    if len(table.injections.columns) < 2:
        return places == 2 and not sample_column(edges)
    found, has_names = table.injections, table.column_of(Fact.NAME) is not None
    if found.measures and _are_analytes(table):
        return False
    if not places:
        if has_names and features_with_facts(edges) and sample_codes_across(edges):
            return True
        numbered = sample_codes_down(edges) and not (variable_column(edges) or sample_codes_across(edges))
        return bool(found.measures) and has_names and not (sample_column(edges) or numbered)
    if found.measures or sample_codes_across(edges):
        return True
    if sample_column(edges) or 3 * len(found.unlike) > len(found.columns):
        return False
    rows, columns = size_differences(table.values(found.columns[:60]))
    named = peak_words.share_of_variables([table.titles[at] for at in found.columns[:300]])
    return columns < max(0.3, rows / 2) and named < 0.4


def _are_analytes(table: PeakTable) -> bool:
    """'Hexanal Area' heads a variable, where 'Leaf1 Area' heads a sample."""
    names = [peak_words.injection_name(table.titles[at]) for at in table.injections.columns[:300]]
    return peak_words.share_of_variables(names) > 0.6


def features_with_facts(edges: Edges) -> bool:
    table = edges.likely_peaks
    return table is not None and any(table.column_of(fact) is not None for fact in (*PLACES, Fact.FORMULA))


def smooth_down(edges: Edges) -> bool:
    """Columns of one size that are curves."""
    values = edges.values[3:]
    if len(values) < 30 or not (spectral.is_smooth(values.T) or spectral.roughness(values.T) <= spectral.SMOOTH):
        return False
    if not (_has_axis_down(edges) or spectral.has_slopes(values.T)):
        return False
    spans = np.fmax.reduce(values) - np.fmin.reduce(values)
    varied = values[:, spans > 0]
    if not varied.size or np.median([len(np.unique(column)) for column in varied.T]) <= 10:
        return False
    return bool(np.std(np.log10(spans[spans > 0])) < 0.6)


def _has_axis_down(edges: Edges) -> bool:
    """Even steps in the first column that do not just count the rows."""
    first = edges.grid.numbers(edges.rows[:5], np.array([edges.left])).ravel()
    counted = first[-1] <= 10 and np.all(np.diff(first[1:]) == 1)
    return edges.regular_down and not counted


def smooth_down_an_axis(edges: Edges) -> bool:
    return _has_axis_down(edges) and smooth_down(edges)


def smooth_across(edges: Edges) -> bool:
    values = edges.grid.numbers(spread(edges.rows, 20), edges.columns[:MOST_JUDGED])
    return spectral.is_smooth(values) and (values.shape[1] < 20 or spectral.has_slopes(values))


def sample_column(edges: Edges) -> bool:
    return any(words.names_samples(corner) and not peak_words.fact_of(corner) for corner in edges.corners[:3])


def log_over_time(edges: Edges) -> bool:
    return (sample_column(edges) or any(map(words.names_circumstance, edges.corners[:3]))) and smooth_down(edges)


def variable_column(edges: Edges) -> bool:
    """The header of the first column, or of the names that follow a numbering."""
    second = [edges.grid.text(row, edges.left + 1) for row in edges.header_rows if edges.left + 1 not in edges.columns]
    return any(map(words.names_variables, edges.corners[:3] + (second[:3] if edges.left in edges.columns else [])))


def samples_named_across(edges: Edges) -> bool:
    return bool(edges.across) and peak_words.are_called_samples(edges.across)


def samples_named_down(edges: Edges) -> bool:
    return bool(edges.down) and peak_words.are_called_samples(edges.down)


def sample_codes_across(edges: Edges) -> bool:
    names = edges.across if edges.down or edges.regular_down or smooth_down(edges) else []
    if edges.likely_peaks:
        names = [edges.likely_peaks.titles[at] for at in edges.likely_peaks.injections.columns[:300]]
    return peak_words.are_serial(names) or sum(map(words.is_control, set(names))) > 1


def sample_codes_down(edges: Edges) -> bool:
    return peak_words.are_serial(edges.down)


def variables_across(edges: Edges) -> bool:
    return edges.variables_across


def variables_down(edges: Edges) -> bool:
    return len(set(edges.down)) > 2 and edges.variables_down


def rows_differ_more(edges: Edges) -> bool:
    rows, columns = edges.sizes
    return rows > 2 * columns and bool(edges.across)


def rows_differ_greatly(edges: Edges) -> bool:
    return rows_differ_more(edges) and edges.sizes[0] > 0.3


def columns_differ_more(edges: Edges) -> bool:
    rows, columns = edges.sizes
    return columns > 2 * rows


def columns_differ_greatly(edges: Edges) -> bool:
    return columns_differ_more(edges) and edges.sizes[1] > 0.3


def columns_differ_vastly(edges: Edges) -> bool:
    """By more than samples ever do."""
    return columns_differ_more(edges) and edges.sizes[1] > 1 and not sample_codes_across(edges)


def columns_are_near_copies(edges: Edges) -> bool:
    """Samples share one profile, which shows even in logarithms. Different variables seldom agree so."""
    values = edges.values[np.isfinite(edges.values).all(axis=1)]
    if len(values) < 20 or values.shape[1] < 4 or not edges.down:
        return False
    profile = values.mean(axis=1, keepdims=True)
    if not np.std(values - profile) < 0.35 * np.std(profile) or variables_across(edges):
        return False
    return sample_codes_across(edges) or not (sample_column(edges) or sample_codes_down(edges))


def repeating_row(edges: Edges) -> bool:
    """A few labels, repeated across the top, over rows that each have their own name."""
    grouped = [line for line in edges.headers if all(line) and 1 < len(set(line)) <= len(line) / 2]
    if not grouped or any(words.is_unit(text) or peak_words.names_values(text) for text in grouped[0]):
        return False
    return len(set(edges.down)) == len(edges.down) > 0


def few_long_rows(edges: Edges) -> bool:
    """Too few rows for a model, under many headers of which nothing says that they are variables."""
    if not edges.down or not edges.across or len(edges.rows) > _FEW_ROWS or len(edges.beyond) < 5 * len(edges.rows):
        return False
    return not any(test(edges) for test in (variables_across, sample_column, sample_codes_down, columns_differ_greatly))


_ROWS, _COLUMNS = Orientation.ROWS, Orientation.COLUMNS
OF_THE_MODEL: tuple[Clue[Edges], ...] = (
    Clue(model_variables_across, _ROWS, 100),
    Clue(model_variables_down, _COLUMNS, 100),
)
ROWS_OR_COLUMNS: tuple[Clue[Edges], ...] = (
    Clue(spectra_side_by_side, _COLUMNS, 30),
    Clue(labelled_axis_down, _COLUMNS, 30),
    Clue(labelled_class_row, _COLUMNS, 25, notices.CLUE_CLASS_ROW),
    Clue(features_with_places, _COLUMNS, 20, notices.CLUE_FACTS),
    Clue(axis_across, _ROWS, 12),
    Clue(labelled_class_column, _ROWS, 6),
    Clue(smooth_down, _COLUMNS, 4, notices.CLUE_SMOOTH),
    Clue(smooth_down_an_axis, _COLUMNS, 2, notices.CLUE_SMOOTH),
    Clue(smooth_across, _ROWS, 7),
    Clue(log_over_time, _ROWS, 7),
    Clue(samples_named_across, _COLUMNS, 4, notices.CLUE_SAMPLE_CODES),
    Clue(samples_named_down, _ROWS, 4),
    Clue(sample_codes_across, _COLUMNS, 2, notices.CLUE_SAMPLE_CODES),
    Clue(sample_codes_down, _ROWS, 2),
    Clue(variables_down, _COLUMNS, 3, notices.CLUE_COMPOUNDS),
    Clue(variables_across, _ROWS, 3),
    Clue(variable_column, _COLUMNS, 2, notices.CLUE_COMPOUNDS),
    Clue(sample_column, _ROWS, 1),
    Clue(features_with_facts, _COLUMNS, 2, notices.CLUE_FACTS),
    Clue(repeating_row, _COLUMNS, 3, notices.CLUE_CLASS_ROW),
    Clue(few_long_rows, _COLUMNS, 3, notices.CLUE_SHAPE),
    Clue(columns_are_near_copies, _COLUMNS, 2, notices.CLUE_SIZES),
    Clue(rows_differ_more, _COLUMNS, 1, notices.CLUE_SIZES),
    Clue(rows_differ_greatly, _COLUMNS, 2, notices.CLUE_SIZES),
    Clue(columns_differ_more, _ROWS, 1),
    Clue(columns_differ_greatly, _ROWS, 2),
    Clue(columns_differ_vastly, _ROWS, 2),
)
