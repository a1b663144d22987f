"""From a list of results to a row per sample and a column per analyte."""

from dataclasses import dataclass, replace
from itertools import combinations, starmap

import numpy as np

from pcastudio.core.data import cells, spectral
from pcastudio.core.data.dataset import Axis, Dataset
from pcastudio.core.data.roles import labels, spelling, words
from pcastudio.core.data.roles.band import find_band
from pcastudio.core.data.roles.columns import unique
from pcastudio.core.data.roles.finding import Roles
from pcastudio.core.data.roles.inquiry import NONE, Inquiry
from pcastudio.core.data.roles.notices import TAKEN_AS
from pcastudio.core.data.units import may_pass_for_one
from pcastudio.core.errors import Answer, Error, Question
from pcastudio.core.messages import Message, listing, sentences
from pcastudio.core.numerics.arrays import Floats, Ints
from pcastudio.files.tables import limits
from pcastudio.files.tables.grid import CellGrid, is_number
from pcastudio.files.tables.layout import notices
from pcastudio.files.tables.layout.columns import SheetColumns
from pcastudio.files.tables.layout.long_form import Pivot, ResultList, by_first_row
from pcastudio.files.tables.notices import AS_THEY_STAND
from pcastudio.files.tables.values import read_values

_REPEATS = {
    "mean": (notices.REPEATS_AVERAGED, notices.USE_MEAN),
    "keep": (notices.REPEATS_KEPT, notices.KEEP_AS_REPLICATES),
    "first": (notices.REPEATS_DROPPED, notices.USE_FIRST),
}


@dataclass(frozen=True, kw_only=True)
class _Places:
    """Where each row of the list goes."""

    rows: Ints
    columns: Ints
    averaged: bool = False


def pivot_roles(results: ResultList, pivot: Pivot, inquiry: Inquiry) -> Roles:
    """Columns that hold one value per sample are its class or its information."""
    columns, count = results.columns, results.combinations(pivot.samples)
    ignored = {at for reference in inquiry.options.get("ignore", ()) for at in columns.find(reference)}
    others = [
        at for at in np.flatnonzero(columns.filled).tolist() if at not in {*ignored, *pivot.variables, pivot.values}
    ]
    steady = [at for at in others if results.combinations([*pivot.samples, at]) == count]
    if varying := [at for at in others if at not in steady]:
        inquiry.tell(notices.PER_RESULT(columns=columns.titles(varying)))
    _check_units(results, pivot, inquiry)
    names = pivot.samples[0] if len(pivot.samples) == 1 else None
    choice, classes = inquiry.options.get("classes"), None
    if choice not in (None, NONE):
        classes = columns.find(choice)[0]
    elif choice is None and inquiry.options.get("classes_from", NONE) == NONE:
        samples = _first_rows(results, results.joint(pivot.samples))
        free = [at for at in steady if at in results.free]
        texts = [at for at in free if samples.text_count[at]]
        codes = [at for at in free if at not in texts and words.names_codes(columns.headers[at])]
        if candidates := labels.class_columns(samples, texts, codes, names, pivot.values):
            labels.tell_rivals(samples, candidates, inquiry)
            classes = candidates[0]
    information = [at for at in steady if at not in (names, classes)]
    return Roles(names=names, classes=classes, variables=[pivot.values], information=information)


def _unit_column(results: ResultList) -> int | None:
    """Its cells must say so too, as 单位 also heads the name of a laboratory."""
    headed = [at for at in results.free if words.names_units(results.columns.headers[at])]
    return next((at for at in headed if any(map(words.is_unit, results.distinct(at)))), None)


def _check_units(results: ResultList, pivot: Pivot, inquiry: Inquiry) -> None:
    if (at := _unit_column(results)) is None:
        return
    columns = results.columns
    units: dict[str, set[str]] = {}
    for analyte, unit in set(zip(columns.texts(pivot.analytes), columns.texts(at), strict=True)):
        units.setdefault(analyte, set()).add(unit)
    if mixed := sorted(name for name, own in units.items() if not all(starmap(may_pass_for_one, combinations(own, 2)))):
        notice = notices.MIXED_UNITS(variables=listing(mixed))
        if "annotated" not in inquiry.options:
            text = sentences(notice, Message("Give each variable one unit in the file."))
            raise Error(text, (Question(text, (Answer(AS_THEY_STAND(), {"annotated": "number"}),)),))
        inquiry.tell(notice)


def pivoted(results: ResultList, pivot: Pivot, roles: Roles, inquiry: Inquiry) -> Dataset:
    if merged := results.merge_spellings(pivot.analytes):
        inquiry.tell(
            notices.ANALYTES_MERGED(pairs=listing(TAKEN_AS(text=text, name=name) for text, name in merged.items()))
        )
    if len(results.strays):
        inquiry.tell(notices.NO_RESULTS(places=results.grid.rows.describe(results.strays.tolist())))
    variables, order = _variables(results, pivot)
    places = _with_repeats(results, pivot, _Places(rows=results.joint(pivot.samples), columns=order), inquiry)
    grid = _wide_grid(results, pivot, places)
    height, width = grid.kinds.shape
    values, text_cells = read_values(grid, np.arange(height), np.arange(width), inquiry)
    samples = _first_rows(results, places.rows)
    texts, numbers = samples.information(roles.information)
    data = Dataset(
        values,
        spelling.sample_names(_names(samples, pivot.samples)),
        unique(variables),
        axis=_axis(variables, values, results, pivot, inquiry),
        labels=texts,
        numbers=numbers,
        text_cells=text_cells,
        units=_units(results, unique(variables), order),
    )
    if roles.classes is None:
        return data
    classes = spelling.class_labels(samples.texts(roles.classes), inquiry)
    return replace(data, classes=classes, class_source=samples.title(roles.classes))


def _units(results: ResultList, variables: tuple[str, ...], order: Ints) -> dict[str, str]:
    """`order` has the variable of each row."""
    if (column := _unit_column(results)) is None:
        return {}
    stated = zip(order.tolist(), results.columns.texts(column), strict=True)
    return {variables[at]: unit for at, unit in stated if unit}


def _first_rows(results: ResultList, groups: Ints) -> SheetColumns:
    """The first row of each group. Groups are numbered in the order of those rows."""
    firsts = np.unique(groups, return_index=True)[1]
    return SheetColumns(results.grid, results.columns.headers, results.columns.rows[firsts])


def _names(rows: SheetColumns, keys: list[int]) -> list[str]:
    """Such as 'Creek 2011', or 'X=0 Y=2.5' where there are only numbers."""
    labelled = len(keys) > 1 and not rows.text_count[keys].any()
    parts = []
    for at in keys:
        label = f"{rows.headers[at].lstrip('#')}=" if labelled and rows.headers[at] else ""
        parts.append([f"{label}{text}" for text in rows.texts(at)])
    return [" ".join(own) for own in zip(*parts, strict=True)]


def _variables(results: ResultList, pivot: Pivot) -> tuple[list[str], Ints]:
    """Their names, and the variable of each row. Numbers are put in order."""
    columns, codes = results.columns, results.joint(pivot.variables)
    if pivot.qualifiers:
        return _names(_first_rows(results, codes), pivot.variables), codes
    names = results.distinct(pivot.analytes)
    if columns.number_count[pivot.analytes] == columns.count:
        positions = np.array(names, float)
        if not spectral.is_monotonic(positions):
            order = np.argsort(positions)
            return [names[at] for at in order], np.argsort(order)[codes]
    return [name or columns.title(pivot.analytes) for name in names], codes


def _with_repeats(results: ResultList, pivot: Pivot, places: _Places, inquiry: Inquiry) -> _Places:
    cell = by_first_row(places.rows * (places.columns.max() + 1) + places.columns)
    uses = np.bincount(cell)
    if uses.max() == 1:
        return places
    # Where all was measured more than once, the repeats are replicates.
    choice = inquiry.options.get("repeats", "keep" if uses.min() == uses.max() else "mean")
    example = int(np.argmax(uses[cell] > 1))
    sample, variable = (results.columns.texts(at)[example] for at in (pivot.samples[0], pivot.analytes))
    text = _REPEATS[choice][0](sample=sample, variable=variable)
    if "repeats" in inquiry.options:
        inquiry.tell(text)
    else:
        inquiry.ask(text, *(Answer(_REPEATS[way][1](), {"repeats": way}) for way in dict.fromkeys([choice, *_REPEATS])))
    if choice != "keep":
        return replace(places, averaged=choice == "mean")
    order = np.argsort(cell, kind="stable")
    turn = np.empty_like(cell)
    turn[order] = np.arange(len(cell)) - np.repeat(np.cumsum(uses) - uses, uses)
    return replace(places, rows=by_first_row(places.rows * uses.max() + turn))


def _wide_grid(results: ResultList, pivot: Pivot, places: _Places) -> CellGrid:
    grid, rows = results.grid, results.columns.rows
    shape = int(places.rows.max()) + 1, int(places.columns.max()) + 1
    if shape[0] * shape[1] > limits.MOST_CELLS:
        raise limits.too_many_cells(shape[0] * shape[1])
    cell = np.ravel_multi_index((places.rows, places.columns), shape)
    filled, firsts = np.unique(cell, return_index=True)
    sources = np.zeros(shape, np.int32)
    kinds, content = np.zeros(shape, grid.kinds.dtype), np.full(shape, np.nan)
    sources.flat[filled] = rows[firsts]
    kinds.flat[filled] = grid.kinds[rows[firsts], pivot.values]
    content.flat[filled] = grid.content[rows[firsts], pivot.values]
    if places.averaged:
        numbers = is_number(grid.kinds[rows, pivot.values])
        counts = np.bincount(cell[numbers], minlength=kinds.size)
        sums = np.bincount(cell[numbers], grid.content[rows[numbers], pivot.values], kinds.size)
        known = np.flatnonzero(counts)
        content.flat[known] = sums[known] / counts[known]
        kinds.flat[known] = np.where(is_number(kinds.flat[known]), kinds.flat[known], cells.NUMBER)
    return CellGrid(
        kinds,
        content,
        grid.texts,
        lambda row, column: grid.text(sources.item(row, column), pivot.values),
        mark=grid.mark,
        origin=lambda row, column: grid.address(sources.item(row, column), pivot.values),
    )


def _axis(variables: list[str], values: Floats, results: ResultList, pivot: Pivot, inquiry: Inquiry) -> Axis | None:
    choice, headers = inquiry.options.get("spectrum"), results.columns.headers
    if choice == "no":
        return None
    forced = choice == "yes" or "axis_unit" in inquiry.options
    band = find_band(variables, values[:60], f"{headers[pivot.analytes]} {headers[pivot.values]}", forced=forced)
    return band.axis if band and band.is_spectrum and len(band.columns) == len(variables) else None
