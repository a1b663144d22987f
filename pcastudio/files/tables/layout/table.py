"""From one sheet to a Dataset."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from pcastudio.core.data.dataset import NO_TEXT_CELLS, Axis, Dataset, OwnPoints
from pcastudio.core.data.quantities import Quantity
from pcastudio.core.data.roles import spelling, words
from pcastudio.core.data.roles.columns import unique
from pcastudio.core.data.roles.finding import Roles, find_roles
from pcastudio.core.data.roles.inquiry import Inquiry
from pcastudio.core.data.roles.sorter import Known
from pcastudio.core.errors import Answer
from pcastudio.core.messages import listing, tr
from pcastudio.core.numerics.arrays import Ints
from pcastudio.files.tables.grid import CellGrid, parse_box
from pcastudio.files.tables.layout import blocks, clues, notices, peak_words, pivoting, weighing
from pcastudio.files.tables.layout.brackets import with_negatives
from pcastudio.files.tables.layout.clues import Orientation
from pcastudio.files.tables.layout.columns import SheetColumns
from pcastudio.files.tables.layout.edges import Edges
from pcastudio.files.tables.layout.header import Header, closed_up, find_header, header_units
from pcastudio.files.tables.layout.long_form import ResultList
from pcastudio.files.tables.layout.peak_layout import peak_layout
from pcastudio.files.tables.layout.samples import Samples, find_samples
from pcastudio.files.tables.layout.side_replicates import find_side_replicates
from pcastudio.files.tables.layout.survey import Survey, survey
from pcastudio.files.tables.values import ask_of_marks_beside, read_values


@dataclass(frozen=True, kw_only=True)
class Layout:
    """The role of every row and column of a sheet, with its samples turned into rows."""

    grid: CellGrid
    header: Header
    samples: Samples
    columns: SheetColumns
    roles: Roles
    results: ResultList | None = None  # of a long table, whose `samples` are its results
    side_by_side: blocks.Blocks | None = None

    @property
    def orientation(self) -> Orientation:
        if self.results:
            return Orientation.LONG
        return Orientation.COLUMNS if self.grid.flipped else Orientation.ROWS


def find_layout(grid: CellGrid, inquiry: Inquiry) -> Layout:
    inquiry.notices.extend(grid.notices)
    grid = closed_up(grid, inquiry)
    is_text_file = grid.lengths is not None
    if "range" in inquiry.options:
        grid = grid.within(parse_box(inquiry.options["range"]))
    grid = with_negatives(grid, inquiry, is_text_file=is_text_file)
    found = survey(grid)
    edges = Edges(grid, found, inquiry)
    if (results := weighing.as_result_list(edges, found, inquiry)) and results.pivot:
        roles = pivoting.pivot_roles(results, results.pivot, inquiry)
        samples = Samples(rows=results.columns.rows)
        return Layout(
            grid=grid, header=results.header, samples=samples, columns=results.columns, roles=roles, results=results
        )
    side_by_side = None
    if not weighing.samples_are_columns(edges, inquiry):
        grid, header, samples, known = _plain_layout(grid, found, inquiry)
    elif edges.blocks and "header" not in inquiry.options:
        side_by_side = edges.blocks
        grid, header, samples, known = blocks.block_layout(side_by_side, inquiry)
    elif edges.peaks and not (edges.is_table and (clues.labelled_axis_down(edges) or clues.smooth_down_an_axis(edges))):
        grid, header, samples, known = peak_layout(edges.peaks, inquiry)
    else:
        turned = _without_margins(grid, inquiry).flip()
        grid, header, samples, known = _plain_layout(turned, survey(turned), inquiry)
    columns = SheetColumns(grid, header.names, samples.rows)
    roles = find_roles(columns, inquiry, known)
    return Layout(grid=grid, header=header, samples=samples, columns=columns, roles=roles, side_by_side=side_by_side)


def _plain_layout(grid: CellGrid, found: Survey, inquiry: Inquiry) -> tuple[CellGrid, Header, Samples, Known]:
    header = find_header(grid, found, inquiry)
    samples = find_samples(grid, found, header, inquiry)
    return grid, header, samples, Known(has_header=header.row is not None, caption=header.caption)


def _without_margins(grid: CellGrid, inquiry: Inquiry) -> CellGrid:
    """Titles and footnotes lie above and below a table whichever way it runs, and are no variables."""
    filled = np.count_nonzero(grid.kinds, axis=1)
    top = int(np.argmax(np.where(filled > 2, 3, 2) * filled > filled.max()))
    left = int(np.argmax(grid.kinds.any(axis=0)))
    while top and _heads_groups(grid.text(top - 1, left), filled[top - 1]):
        top -= 1
    bottom = int(np.flatnonzero(filled > 1).max(initial=top))
    while bottom + 1 < len(filled) and filled[bottom + 1]:
        bottom += 1
    if not (skipped := [row for row in np.flatnonzero(filled).tolist() if not top <= row <= bottom]):
        return grid
    inquiry.tell(notices.MARGINS(places=grid.rows.describe(skipped)))
    return grid.within((top, 0, bottom, grid.kinds.shape[1]))


def _heads_groups(corner: str, filled: int) -> bool:
    """Whether a row holds headings over groups of samples, and is no title."""
    if not corner:
        return filled > 1
    return filled > 2 and (words.names_variables(corner) or words.names_groups(corner))


def dataset_of(layout: Layout, inquiry: Inquiry, name: str) -> Dataset:
    if layout.results and layout.results.pivot:
        data = pivoting.pivoted(layout.results, layout.results.pivot, layout.roles, inquiry)
        measure = layout.results.measure(layout.results.pivot)
    else:
        data, measure = _plain_dataset(layout, inquiry), layout.samples.measure
    data = measure.noted_in(data, inquiry)
    told, asked = tuple(inquiry.notices), tuple(inquiry.questions)
    return replace(data, name=name, orientation=layout.orientation.value, notices=told, questions=asked)


def _plain_dataset(layout: Layout, inquiry: Inquiry) -> Dataset:
    variables = layout.roles.variables
    replicates = find_side_replicates(layout.columns, layout.roles, inquiry)
    if not replicates:
        variables = _without_repeats(layout.columns, variables, inquiry)
    data = _with_classes(_measured(layout, np.array(variables), inquiry), layout, inquiry)
    return replicates.as_rows(data) if replicates else data


def _measured(layout: Layout, variables: Ints, inquiry: Inquiry) -> Dataset:
    columns, roles, rows = layout.columns, layout.roles, layout.samples.rows
    has_header, axis = layout.header.row is not None, roles.axis
    titles = [columns.title(at) for at in variables.tolist()]
    if not has_header:
        titles = [f"Variable {number}" for number in range(1, len(variables) + 1)]
        if inquiry.options.get("spectrum") == "yes":
            axis = Axis(np.arange(1.0, len(variables) + 1), quantity=Quantity.POINT_NUMBER)
    names = spelling.sample_names(_names(layout, inquiry))
    own_points: tuple[OwnPoints, ...] = ()
    if layout.side_by_side and not blocks.share_one_axis(layout.side_by_side, rows, variables):
        values, own_points = blocks.on_one_axis(layout.side_by_side, rows, np.array(titles, float), names, inquiry)
        text_cells = NO_TEXT_CELLS
    else:
        values, text_cells = read_values(layout.grid, rows, variables, inquiry)
    if amounts := sorted(filter(columns.may_be_amounts, roles.information)):
        ask_of_marks_beside(layout.grid, rows, np.array(amounts), inquiry)
    texts, numbers = columns.information(roles.information)
    titled, units = unique(titles), header_units(layout.grid, layout.header, variables, rows[0])
    return Dataset(
        values,
        names,
        titled,
        units={title: units[at] for title, at in zip(titled, variables.tolist(), strict=True) if at in units},
        axis=axis,
        labels=texts,
        numbers=numbers,
        has_header=has_header,
        text_cells=text_cells,
        own_points=own_points if axis else (),
    )


def _names(layout: Layout, inquiry: Inquiry) -> list[str]:
    if layout.roles.names is None:
        captions = layout.samples.captions if "names" not in inquiry.options else None
        return captions or [""] * layout.columns.count
    names = spelling.filled_down(layout.columns, layout.roles.names, inquiry)
    if layout.samples.are_injections:
        short = list(map(peak_words.injection_name, names))
        return short if len(set(short)) == len(set(names)) else names
    return names


def _with_classes(data: Dataset, layout: Layout, inquiry: Inquiry) -> Dataset:
    columns, roles, sections = layout.columns, layout.roles, layout.samples.sections
    if roles.classes is None and sections and "classes" not in inquiry.options:
        inquiry.tell(notices.SECTIONS_AS_CLASSES(classes=listing(dict.fromkeys(sections))))
        return replace(data, classes=spelling.class_labels(sections, inquiry), class_source=notices.THE_HEADINGS())
    if sections:
        data = replace(data, labels={tr("Section"): sections, **data.labels})
    if roles.classes is None:
        return data
    classes = spelling.class_labels(spelling.class_texts(columns, roles.classes, roles.variables, inquiry), inquiry)
    if classes and layout.grid.flipped and _count_within_classes(data.samples, classes):
        data = replace(
            data, samples=tuple(f"{label} {name}" for label, name in zip(classes, data.samples, strict=True))
        )
    return replace(data, classes=classes, class_source=columns.title(roles.classes))


def _count_within_classes(names: Sequence[str], classes: Sequence[str | None]) -> bool:
    """Columns numbered 1, 2, 3 under each group's heading, which must not pass for replicates across the groups."""
    return (
        all(map(str.isdigit, names)) and all(classes) and len(set(zip(classes, names, strict=True))) > len(set(names))
    )


def _without_repeats(columns: SheetColumns, variables: list[int], inquiry: Inquiry) -> list[int]:
    titles = list(map(columns.title, variables))
    if len(set(titles)) == len(titles):
        return variables
    places: dict[str, list[int]] = {}
    for at, title in zip(variables, titles, strict=True):
        places.setdefault(title, []).append(at)
    repeated = [
        notices.AT_PLACES(name=name, places=columns.grid.columns.describe(own))
        for name, own in places.items()
        if len(own) > 1
    ]
    choice = inquiry.options.get("duplicates")
    if repeated and choice == "first":
        inquiry.tell(notices.FIRST_OF_REPEATED(headers=listing(repeated)))
        return [own[0] for own in places.values()]
    if repeated and choice is None:
        inquiry.ask(
            notices.REPEATED_HEADER(headers=listing(repeated)),
            Answer(notices.KEEP_ALL(), {"duplicates": "keep"}),
            Answer(notices.KEEP_FIRST(), {"duplicates": "first"}),
        )
    return variables
