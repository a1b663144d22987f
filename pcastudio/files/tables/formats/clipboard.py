"""Cells copied in Excel. Its plain text has only the digits that are shown, and its "XML Spreadsheet" has all."""

import csv
import datetime
import io
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from xml.etree import ElementTree

import numpy as np

from pcastudio.core.errors import Error
from pcastudio.core.messages import Message
from pcastudio.core.progress import report
from pcastudio.files.tables import limits
from pcastudio.files.tables.formats.workbook_cells import Patch, grid_of
from pcastudio.files.tables.grid import Box, CellGrid

# What Qt calls that format on Windows, and its own name.
SPREADSHEET_FORMATS = ('application/x-qt-windows-mime;value="XML Spreadsheet"', "XML Spreadsheet")
_SS = "{urn:schemas-microsoft-com:office:spreadsheet}"


@dataclass(frozen=True)
class Pasted:
    """What the clipboard holds."""

    text: str
    spreadsheet: bytes = b""  # in one of the SPREADSHEET_FORMATS, where that is offered


@dataclass(frozen=True)
class _Row:
    number: int
    hidden: bool
    values: dict[int, Any]  # by column
    merges: list[tuple[int, int, int]]  # the column, and how many further rows and columns it covers


def read_spreadsheet(pasted: Pasted, decimal: str | None) -> CellGrid:
    try:
        rows = list(_rows(pasted.spreadsheet))
        lines = sum(1 for _ in csv.reader(io.StringIO(pasted.text), delimiter="\t"))
    except (ElementTree.ParseError, ValueError, csv.Error):
        raise Error(Message("The cells that were copied cannot be read. Save the workbook and open it.")) from None
    # Rows that a filter hides are not in the text, and are not meant.
    if rows and 0 < lines <= rows[-1].number:
        rows = _without_hidden(rows)
    height = max((row.number + 1 for row in rows if row.values), default=0)
    width = max((max(row.values) + 1 for row in rows if row.values), default=0)
    limits.check_extent(height, width, sum(len(row.values) for row in rows))
    numbers, others, merges = np.full((height, width), np.nan), [], list[Box]()
    for row in rows:
        merges += [(row.number, left, row.number + down, left + across) for left, down, across in row.merges]
        for column, value in row.values.items():
            if isinstance(value, float):
                numbers[row.number, column] = value
            else:
                others.append((row.number, column, value))
    return grid_of([Patch(0, 0, numbers, others, merges)], decimal)


def _rows(xml: bytes) -> Iterator[_Row]:
    """Empty rows and cells are not written: the next one states its Index, counted from 1."""
    number = 0
    # Windows pads the clipboard's memory after the zero byte that ends the text.
    for _, element in ElementTree.iterparse(io.BytesIO(xml.partition(b"\0")[0])):
        if element.tag != f"{_SS}Row":
            continue
        report()
        number = _count(element, "Index") or number + 1
        row = _Row(number - 1, element.get(f"{_SS}Hidden") == "1", {}, [])
        column = 0
        for cell in element.iterfind(f"{_SS}Cell"):
            column = _count(cell, "Index") or column + 1
            down, across = _count(cell, "MergeDown"), _count(cell, "MergeAcross")
            if (data := cell.find(f"{_SS}Data")) is not None:
                row.values[column - 1] = _value(data)
            if down or across:
                row.merges.append((column - 1, down, across))
            column += across
        number += _count(element, "Span")
        element.clear()
        yield row


def _count(element: ElementTree.Element, name: str) -> int:
    return abs(int(element.get(_SS + name, 0)))


def _value(data: ElementTree.Element) -> Any:
    text = "".join(data.itertext())  # a subscript or a second font is a child element
    kind = data.get(f"{_SS}Type")
    if kind == "Number":
        return float(text)
    if kind == "DateTime":
        return datetime.datetime.fromisoformat(text)
    if kind == "Boolean":
        return text == "1"
    return text


def _without_hidden(rows: list[_Row]) -> list[_Row]:
    shown, hidden = [], 0
    for row in rows:
        if row.hidden:
            hidden += 1
        else:
            shown.append(_Row(row.number - hidden, False, row.values, row.merges))
    return shown
