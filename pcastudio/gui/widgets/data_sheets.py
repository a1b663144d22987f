"""A table of measurements as a Spreadsheet."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from pcastudio.core.data.dataset import Dataset
from pcastudio.core.data.editing import edited_cells
from pcastudio.core.data.gaps import below_limit_cells
from pcastudio.core.messages import Joint, Message, Series, tr
from pcastudio.core.model.fitted_rows import FittedRows
from pcastudio.core.numerics.arrays import among
from pcastudio.core.scene import Scene
from pcastudio.gui.widgets.spreadsheet import Remark, SheetColumn, Spreadsheet

SAMPLE_COLUMN, CLASS_COLUMN = 0, 1


def data_sheet(data: Dataset, colours: Mapping[str, str], fitted: Scene | None) -> Spreadsheet:
    """Given the scene that was `fitted` on it, what that left out is grey."""
    described: dict[str, Any] = {**data.labels, **data.numbers}
    details = [
        SheetColumn(
            title=name,
            cells=cells,
            numeric=name in data.numbers,
            tip=tr("{column} describes the samples and is not a variable.", column=name),
        )
        for name, cells in described.items()
    ]
    grey_rows, grey_variables = None, frozenset[str]()
    if fitted:
        grey_rows = among(data.ids, fitted.model.recipe.excluded_samples) | fitted.model.recipe.not_compared(data)
        if fitted.excluded:  # also rows with no response or no class
            grey_rows |= among(data.ids, fitted.excluded.ids)
        grey_variables = frozenset(data.variables).difference(fitted.model.variables)
    return Spreadsheet(
        ids=data.ids,
        columns=(*_naming(data.samples, data.classes, colours, editable=True), *details),
        matrix=data.values,
        variables=data.variables,
        grey_rows=grey_rows,
        grey_variables=grey_variables,
    )


def remarks_on(data: Dataset) -> dict[tuple[int, int], Remark]:
    """On the cells below the detection limit, and on those that the user typed over."""
    below, tip = below_limit_cells(data), tr("Below the detection limit. The notes say which value stands for it.")
    alike = {text: Remark(text=text, tip=tip) for text in set(below.values())}
    remarks = {cell: alike[text] for cell, text in below.items()}
    for cell, edit in edited_cells(data).items():
        tip = tr("Edited here. The file has {value}.", value=edit.before)
        remarks[cell] = Remark(text=below.get(cell, ""), tip=tip, edited=True)
    return remarks


def names_sheet(rows: FittedRows, colours: Mapping[str, str]) -> Spreadsheet:
    return Spreadsheet(ids=rows.ids, columns=_naming(rows.samples, rows.classes, colours, editable=False))


def left_out(sheet: Spreadsheet, not_compared: int) -> str:
    """Of the grey rows, `not_compared` are of classes that the model does not tell apart."""
    parts = []
    if not_compared:
        parts.append(
            Message("{count:,} sample not compared", plural="{count:,} samples not compared", count=not_compared)
        )
    if sheet.grey_rows is not None and (count := int(np.count_nonzero(sheet.grey_rows)) - not_compared):
        parts.append(Message("{count:,} sample excluded", plural="{count:,} samples excluded", count=count))
    if count := len(sheet.grey_variables):
        parts.append(Message("{count:,} variable excluded", plural="{count:,} variables excluded", count=count))
    return Series(parts, Joint.COMMA)


def _naming(
    samples: Sequence[str], classes: Sequence[str | None] | None, colours: Mapping[str, str], editable: bool
) -> tuple[SheetColumn, SheetColumn]:
    return (
        SheetColumn(title=tr("Sample"), cells=samples, editable=editable),
        SheetColumn(
            title=tr("Class"),
            cells=classes or (None,) * len(samples),
            tip=tr("The group that the sample is known to belong to. Right-click here to rename or merge classes."),
            swatches=colours,
            editable=editable,
        ),
    )
