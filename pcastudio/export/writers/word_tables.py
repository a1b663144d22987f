"""Three-line tables for Word: a rule above, one under the headers and one below."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any
from xml.sax.saxutils import escape

from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Mm

from pcastudio.core.messages import say
from pcastudio.core.table import Cell, Table
from pcastudio.export.writers.cells import Look, looks, text_width, watched
from pcastudio.export.writers.word_markup import literal
from pcastudio.export.writers.word_styles import TEXT_WIDTH_MM
from pcastudio.plots.parts.wording import typeset

_LONGEST_CELL, _LONGEST_LINE, _LONGEST_WORD, _SHORT_TEXT = 600, 80, 18, 30
# Tables up to this long stay on one page.
_UNBROKEN_ROWS = 25
_MM_PER_LETTER, _PADDING_MM, _CELL_MARGIN_MM = 1.65, 3.4, 1.2
_AIR_MM = 16  # the most that a column gets beyond its need
_THICK, _THIN = 12, 6  # in eighths of a point
_LEFT, _CENTRE, _RIGHT = (f'<w:jc w:val="{side}"/>' for side in ("left", "center", "right"))
_INDENTED = f'<w:ind w:left="{Mm(3).twips}"/>'


@dataclass(frozen=True, kw_only=True)
class PrintedColumn:
    title: str
    over: str
    texts: list[str]
    numeric: bool
    least_mm: float  # room for its longest word
    wanted_mm: float  # room for its longest cell on one line


def blocks(table: Table) -> list[list[PrintedColumn]]:
    """As many columns as fit the page, then the next ones beside the first column again."""
    first, *others = _printed(table)
    found = [[first]]
    for column in others:
        if len(found[-1]) > 1 and sum(each.least_mm for each in (*found[-1], column)) > TEXT_WIDTH_MM:
            found.append([first])
        found[-1].append(column)
    return found


def _printed(table: Table) -> Iterator[PrintedColumn]:
    for place, look in enumerate(looks(table)):
        title, texts = say(look.column.title), [_text(look, row[place]) for row in table.rows]
        longest_word = min(max(map(_letters, " ".join([title, *texts]).split()), default=0), _LONGEST_WORD)
        longest_cell = min(max(map(_letters, [title, *texts])), _LONGEST_LINE)
        yield PrintedColumn(
            title=title,
            over=say(look.column.over),
            texts=texts,
            numeric=look.numeric,
            least_mm=longest_word * _MM_PER_LETTER + _PADDING_MM,
            wanted_mm=max(longest_word, longest_cell) * _MM_PER_LETTER + _PADDING_MM,
        )


def _text(look: Look, cell: Cell) -> str:
    text = look.shown(cell)
    if isinstance(cell, float):
        return typeset(text)
    return text if len(text) <= _LONGEST_CELL else text[:_LONGEST_CELL] + "…"


def _letters(text: str) -> float:
    """Capitals are wider than the average letter."""
    return text_width(text) + 0.4 * sum(map(str.isupper, text))


def _widths(columns: Sequence[PrintedColumn]) -> list[int]:
    """In twips. Columns that would wrap share the spare room by their need, and all share what is then left."""
    spare = max(TEXT_WIDTH_MM - sum(column.least_mm for column in columns), 0)
    need = sum(column.wanted_mm - column.least_mm for column in columns)
    granted = min(1, spare / need) if need else 0
    widths = [column.least_mm + granted * (column.wanted_mm - column.least_mm) for column in columns]
    air = min((TEXT_WIDTH_MM - sum(widths)) / len(widths), _AIR_MM)
    return [Mm(width + air).twips for width in widths]


def table_element(columns: Sequence[PrintedColumn], style_id: str) -> Any:
    """Written as markup, since python-docx takes most of a millisecond for each cell."""
    widths = _widths(columns)
    margins = "".join(f'<w:{side} w:w="{Mm(_CELL_MARGIN_MM).twips}" w:type="dxa"/>' for side in ("left", "right"))
    grid = "".join(f'<w:gridCol w:w="{width}"/>' for width in widths)
    return parse_xml(
        f'<w:tbl {nsdecls("w")}><w:tblPr><w:tblW w:w="{sum(widths)}" w:type="dxa"/>'
        f"<w:tblBorders>{_rule('top', _THICK)}{_rule('bottom', _THICK)}</w:tblBorders>"
        f'<w:tblLayout w:type="fixed"/><w:tblCellMar>{margins}</w:tblCellMar></w:tblPr><w:tblGrid>{grid}</w:tblGrid>'
        f"{''.join(_header_rows(columns, style_id))}{''.join(_body_rows(columns, style_id))}</w:tbl>"
    )


def _rule(side: str, weight: int) -> str:
    return f'<w:{side} w:val="single" w:sz="{weight}" w:space="0" w:color="000000"/>'


def _header_rows(columns: Sequence[PrintedColumn], style_id: str) -> Iterator[str]:
    def cell(text: str, align: str, span: int = 1, ruled: bool = True) -> str:
        rule = f"<w:tcBorders>{_rule('bottom', _THIN)}</w:tcBorders>" if ruled else ""
        properties = f'<w:tcPr><w:gridSpan w:val="{span}"/>{rule}<w:vAlign w:val="bottom"/></w:tcPr>'
        return f"<w:tc>{properties}{_paragraph(text, style_id, align, with_next=True, bold=True)}</w:tc>"

    def row(cells: Sequence[str]) -> str:
        return f"<w:tr><w:trPr><w:cantSplit/><w:tblHeader/></w:trPr>{''.join(cells)}</w:tr>"

    if any(column.over for column in columns):
        spans = itertools.groupby(column.over for column in columns)
        yield row([cell(heading, _CENTRE, len(list(run)), ruled=bool(heading)) for heading, run in spans])
    yield row([cell(column.title, align) for column, align in zip(columns, _alignments(columns), strict=True)])


def _body_rows(columns: Sequence[PrintedColumn], style_id: str) -> Iterator[str]:
    count, aligned = len(columns[0].texts), list(zip(columns, _alignments(columns), strict=True))
    for row in watched(range(count)):
        with_next = count <= _UNBROKEN_ROWS or row in (0, count - 1)
        cells = (_paragraph(each.texts[row], style_id, align, with_next=with_next) for each, align in aligned)
        yield f"<w:tr><w:trPr><w:cantSplit/></w:trPr>{''.join(f'<w:tc>{cell}</w:tc>' for cell in cells)}</w:tr>"


def _alignments(columns: Sequence[PrintedColumn]) -> list[str]:
    """Text after a column of numbers is centred or indented, or it would run into those numbers."""
    found: list[str] = []
    for column in columns:
        if column.numeric:
            found.append(_RIGHT)
        elif not found or found[-1] == _LEFT:
            found.append(_LEFT)
        elif max(map(len, column.texts), default=0) <= _SHORT_TEXT:
            found.append(_CENTRE)
        else:
            found.append(_INDENTED)
    return found


def _paragraph(text: str, style_id: str, align: str, *, with_next: bool, bold: bool = False) -> str:
    keeping = "<w:keepNext/>" if with_next else ""
    weight = "<w:rPr><w:b/></w:rPr>" if bold else ""
    lines = "<w:br/>".join(f'<w:t xml:space="preserve">{escape(line)}</w:t>' for line in literal(text).split("\n"))
    return f'<w:p><w:pPr><w:pStyle w:val="{style_id}"/>{keeping}{align}</w:pPr><w:r>{weight}{lines}</w:r></w:p>'
