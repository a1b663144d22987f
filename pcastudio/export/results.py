"""The results as a workbook, a CSV file or text."""

import codecs
import csv
import os
import re
from functools import lru_cache

from pcastudio.core.messages import Message, say
from pcastudio.core.scene import Scene
from pcastudio.core.table import Table
from pcastudio.export.content.tables.samples import results_table
from pcastudio.export.guards import checked_suffix
from pcastudio.export.writers.cells import looks, text_width, watched
from pcastudio.files import atomic

__all__ = ["RESULT_SUFFIXES", "as_text", "results_table", "safe_text", "save_results"]

RESULT_SUFFIXES = (".xlsx", ".csv")
# A spreadsheet may start a new cell after any of these separators: Excel splits a CSV at ";" in much of Europe.
_FORMULA = re.compile(r"""(?:^|(?<=[;\t\r\n]))(?=[^\S\t\r\n]*+["\0]*+[^\S\t\r\n]*+[-=+@＝＋－＠])""")
# Programs read the CSV by its headers, so this one keeps the name that it was released with.
_MODEL_ID = Message("Model fingerprint")
_NUMBER = re.compile(r"[-+]?\d+(\.\d+)?([eE][-+]?\d+)?")
_CONTROL = re.compile(r"[\0-\x1f\x7f-\x9f\ud800-\udfff]")


def save_results(scene: Scene, path: str | os.PathLike[str]) -> None:
    """Write every result table as a workbook, or the verdicts alone as a CSV file.

    Parameters
    ----------
    scene : Scene
        The model with its test samples.
    path : str or path
        A file whose name ends in .xlsx or .csv.

    Examples
    --------
    >>> save_results(Scene.of(model, (result,), train), "results.xlsx")  # doctest: +SKIP
    """
    model_id = scene.model.fingerprint
    if checked_suffix(path, *RESULT_SUFFIXES) == ".xlsx":
        from pcastudio.export.workbook import result_sheets
        from pcastudio.export.writers.xlsx import save_sheets

        sheets = result_sheets(scene)
        save_sheets(sheets, path, model_id)
        while sheets:
            sheets.pop()  # freeing millions of cells in one go would freeze the window
        return
    table = results_table(scene, for_programs=True)
    safe = lru_cache(1000)(safe_text)  # most texts recur in every row
    with atomic.writing(path) as stream:
        # Without the byte-order mark, Excel reads the file in the computer's own code page.
        writer = csv.writer(codecs.getwriter("utf-8-sig")(stream, "replace"))
        writer.writerow(map(safe_text, (*table.headers, say(_MODEL_ID))))
        for row in watched(table.rows, len(table.rows)):
            writer.writerow([*(safe(say(cell)) if isinstance(cell, str) else cell for cell in row), model_id])


def safe_text(text: str) -> str:
    """With an apostrophe wherever a spreadsheet that opens or pastes it could see the start of a formula."""
    return text if _NUMBER.fullmatch(text) else _FORMULA.sub("'", text)


def as_text(table: Table) -> str:
    """Aligned for a terminal, with the table's note below."""
    columns = []
    for place, look in enumerate(looks(table)):
        texts = [look.column.header, *(look.shown(row[place]) for row in watched(table.rows))]
        texts = [_CONTROL.sub(" ", text) for text in texts]
        widths = list(map(text_width, texts))
        widest = max(widths)
        padded = ((" " * (widest - width), text) for width, text in zip(widths, texts, strict=True))
        columns.append([gap + text if look.numeric else text + gap for gap, text in padded])
    lines = ["  ".join(cells).rstrip() for cells in zip(*columns, strict=True)]
    return "\n".join([*lines, say(table.note)] if table.note else lines)
