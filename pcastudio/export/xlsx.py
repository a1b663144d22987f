"""Writing tables to a workbook that is formatted to be read. Text is always written as text."""

import io
import math
import os
import tempfile
import textwrap
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from pcastudio.core import progress
from pcastudio.core.table import Table
from pcastudio.export.cells import Look, encodable, looks, text_width
from pcastudio.files import atomic

# Excel's limits.
MOST_ROWS, MOST_COLUMNS, MOST_CHARACTERS = 1_048_576, 16_384, 32_767
_CUT = " [cut: too long for a cell]"
_WIDEST, _NOTE_WIDTH = 80, 100
_A4, _LINE_POINTS = 9, 15
HEADER = {"bold": True, "bg_color": "#DCE6F1", "bottom": 1, "text_wrap": True, "valign": "bottom"}
TITLE = {"bold": True, "font_size": 13}
NOTE = {"italic": True, "font_color": "#595959"}


@dataclass(frozen=True)
class Sheet:
    """One table starts in A1, ready to sort and filter. Several stand under their titles."""

    name: str
    tables: tuple[Table, ...]
    about: str = ""


class Book:
    """A workbook being written, row by row and top to bottom."""

    def __init__(self, workbook: Any, footer: str) -> None:
        self.workbook, self._footer = workbook, footer
        self._styles: dict[tuple[Any, ...], Any] = {}

    def style(self, **properties: Any) -> Any:
        key = tuple(properties.items())
        if key not in self._styles:
            self._styles[key] = self.workbook.add_format({"valign": "top"} | properties)
        return self._styles[key]

    def number_style(self, decimals: int | None, **properties: Any) -> Any:
        return self.style(num_format="0.00E+00" if decimals is None else f"{0:.{decimals}f}", **properties)

    def page(self, name: str, widths: Sequence[float]) -> Any:
        page = self.workbook.add_worksheet(name)
        for column, width in enumerate(widths):
            page.set_column(column, column, width)
        page.set_paper(_A4)
        page.set_margins(0.5, 0.5)
        page.set_footer(f"&L&A&C{self._footer}&RPage &P of &N")
        if sum(widths) > 130:
            page.set_landscape()
        page.fit_to_pages(math.ceil(sum(widths) / 340), 0)
        return page

    def text(self, page: Any, row: int, column: int, text: str, **properties: Any) -> None:
        page.write_string(row, column, _storable(text), self.style(**properties))

    def heading(self, page: Any, row: int, title: str, note: str) -> int:
        """Returns the first free row. A note runs over the cells beside it, so it is cut into lines here."""
        self.text(page, row, 0, title, **TITLE)
        lines = textwrap.wrap(note, _NOTE_WIDTH)
        for place, line in enumerate(lines, row + 1):
            self.text(page, place, 0, line, **NOTE)
        return row + 1 + len(lines)

    def add(self, sheet: Sheet, share: tuple[float, float] = (0.0, 1.0)) -> None:
        """`share` is this sheet's stretch of the progress bar."""
        for number, tables in enumerate(_pages(sheet.tables), 1):
            shown = [looks(table) for table in tables]
            widths = _widths(tables, shown)
            page = self.page(sheet.name if number == 1 else f"{sheet.name} ({number})", widths)
            titled, row = len(sheet.tables) > 1, 0
            for table, columns in zip(tables, shown, strict=True):
                row = self.heading(page, row, table.title, table.note) if titled else row
                row = self._table(page, row, table, columns, widths, share) + 1
            if titled:
                page.hide_gridlines(2)
            else:
                headers = tables[0].headers
                names = headers.index("Sample") if "Sample" in headers else 0
                page.freeze_panes(1, names + 1)
                page.repeat_columns(names)
                page.autofilter(0, 0, len(tables[0].rows), len(headers) - 1)
                page.repeat_rows(0)

    def _table(
        self, page: Any, top: int, table: Table, columns: list[Look], widths: list[float], share: tuple[float, float]
    ) -> int:
        for column, (header, look) in enumerate(zip(table.headers, columns, strict=True)):
            self.text(page, top, column, header, **HEADER, align="right" if look.numeric else "left", indent=1)
        words = self.style(text_wrap=True, align="left", indent=1, quote_prefix=True)
        numbers = {
            (decimals, right): self.number_style(decimals, align="right" if right else "left", indent=1)
            for decimals in (None, *range(8))
            for right in (True, False)
        }
        every = max(1, 2000 // len(columns))
        for done, cells in enumerate(table.rows):
            if not done % every:
                progress.report(share[0] + (share[1] - share[0]) * done / len(table.rows))
            row, lines = top + 1 + done, 1
            for column, cell in enumerate(cells):
                if isinstance(cell, str):
                    if cell:
                        page.write_string(row, column, _storable(cell), words)
                        if 2 * len(cell) > widths[column]:
                            lines = max(lines, math.ceil(text_width(cell) / (widths[column] - 4)))
                elif cell is not None and math.isfinite(cell):
                    look = columns[column]
                    decimals = look.decimals_for(cell) if isinstance(cell, float) else 0
                    page.write_number(row, column, cell, numbers[decimals, look.numeric])
            if lines > 1:
                # LibreOffice does not grow a row to fit its wrapped text.
                page.set_row(row, _LINE_POINTS * min(lines, 20))
        return top + 1 + len(table.rows)


class _Packed(io.BytesIO):
    """Packing a large workbook takes seconds, and its writes are the only chance to cancel."""

    watching = True

    def write(self, data: Any) -> int:
        if self.watching:
            # After a cancel the zip file still writes its ending, which must not raise again.
            self.watching = False
            progress.report()
            self.watching = True
        return super().write(data)

    def close(self) -> None:
        """An abandoned zip file writes its ending whenever it is collected."""


@contextmanager
def writing_book(path: str | os.PathLike[str], footer: str) -> Iterator[Book]:
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    with atomic.writing(path) as stream, tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        packed = _Packed()
        workbook = Workbook(packed, {"constant_memory": True, "tmpdir": scratch, "use_zip64": True})
        try:
            yield Book(workbook, footer)
            workbook.close()
        except FileCreateError as failure:
            raise failure.args[0] from None
        finally:
            # Windows cannot delete the scratch files while they are open.
            for page in workbook.worksheets():
                page.row_data_fh.close()
        stream.write(packed.getbuffer())


def save_sheets(sheets: Sequence[Sheet], path: str | os.PathLike[str], footer: str) -> None:
    sizes = [sum(len(table.rows) * len(table.headers) + 1 for table in sheet.tables) for sheet in sheets]
    with writing_book(path, footer) as book:
        for place, sheet in enumerate(sheets):
            book.add(sheet, (sum(sizes[:place]) / sum(sizes), sum(sizes[: place + 1]) / sum(sizes)))


def _storable(text: str) -> str:
    if text.isascii() and len(text) <= MOST_CHARACTERS:
        return text
    units = encodable(text).encode("utf-16-le")  # as Excel counts characters
    if len(units) <= 2 * MOST_CHARACTERS:
        return encodable(text)
    return units[: 2 * (MOST_CHARACTERS - len(_CUT))].decode("utf-16-le", "ignore") + _CUT


def _pages(tables: Sequence[Table]) -> list[list[Table]]:
    """What one sheet cannot hold goes on to the next, under the same headers and beside the same first column."""
    pages: list[list[Table]] = []
    free = 0
    for table in tables:
        overhead = 3 + len(textwrap.wrap(table.note, _NOTE_WIDTH)) if len(tables) > 1 else 1
        for top in range(0, max(1, len(table.rows)), MOST_ROWS - overhead):
            for part in _strips(replace(table, rows=table.rows[top : top + MOST_ROWS - overhead])):
                if len(part.rows) + overhead > free or len(tables) == 1:
                    pages.append([])
                    free = MOST_ROWS
                pages[-1].append(part)
                free -= len(part.rows) + overhead
    return pages


def _strips(table: Table) -> Iterator[Table]:
    if len(table.headers) <= MOST_COLUMNS:
        yield table
        return
    for left in range(1, len(table.headers), MOST_COLUMNS - 1):
        kept = slice(left, left + MOST_COLUMNS - 1)
        rows = tuple((row[0], *row[kept]) for row in table.rows)
        yield replace(table, headers=(table.headers[0], *table.headers[kept]), rows=rows)


def _widths(tables: Sequence[Table], shown: Sequence[list[Look]]) -> list[float]:
    widths = [8.0] * max(len(table.headers) for table in tables)
    for table, columns in zip(tables, shown, strict=True):
        for place, (header, look) in enumerate(zip(table.headers, columns, strict=True)):
            # The header leaves room for its filter button, and a long one wraps.
            widths[place] = max(widths[place], min(text_width(header), 24) + 5, min(look.width, _WIDEST) + 4)
    if len(tables) > 1 and any(table.note for table in tables):
        # Notes must not run off the printed page.
        widths = [width * max(1, 0.9 * _NOTE_WIDTH / sum(widths)) for width in widths]
    return widths
