"""A file or pasted cells, opened as named sheets. What the file is follows from its content, not its suffix."""

import io
import re
from codecs import BOM_UTF8
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from threading import Lock
from typing import Any

from pcastudio.core.errors import Error, Question
from pcastudio.core.messages import Message, tr
from pcastudio.core.progress import report
from pcastudio.files.suffixes import WORKBOOK_STARTS
from pcastudio.files.tables import limits
from pcastudio.files.tables.formats import decoding
from pcastudio.files.tables.formats.clipboard import Pasted, read_spreadsheet
from pcastudio.files.tables.formats.delimited import check_size, read_delimited
from pcastudio.files.tables.formats.workbooks import Workbook
from pcastudio.files.tables.grid import CellGrid

_OTHER_FORMATS = {
    rb"<\?xml.*?urn:schemas-microsoft-com:office:spreadsheet": Message(
        "The file is XML, not an Excel workbook. Open it in Excel and save it as xlsx."
    ),
    rb"(?:<[^>]*>\s*)*?<(?:!doctype html|html|table)|MIME-Version": Message(
        "The file is a web page (HTML), not an Excel workbook. Open it in Excel and save it as xlsx."
    ),
    rb"%PDF": Message("The file is a PDF. Copy its table into a spreadsheet."),
    rb"\x89PNG|\xff\xd8\xff|GIF8": Message("The file is a picture, not a table."),
    rb"\x1f\x8b|Rar!|7z\xbc\xaf": Message("The file is a compressed archive. Unpack it first."),
}


class Book:
    """Keeps the sheets that it has read, so that the preview can try other choices at once."""

    def __init__(self, source: Path | Pasted) -> None:
        self.name = source.name if isinstance(source, Path) else tr("Pasted data")
        self._content: Workbook | bytes | Pasted
        self._content, self._is_marked = _load(source) if isinstance(source, Path) else (source, False)
        # Whether each sheet is visible. A text file has one sheet, with no name.
        self.sheets = self._content.sheets if isinstance(self._content, Workbook) else {"": True}
        self._grids: dict[str, tuple[tuple[Any, ...], CellGrid]] = {}
        self._lock = Lock()

    def grid(self, sheet: str, options: Mapping[str, Any]) -> CellGrid:
        settings = options.get("encoding"), options.get("separator"), options.get("decimal")
        with self._lock:
            if sheet not in self._grids or self._grids[sheet][0] != settings:
                self._grids[sheet] = settings, self._read(sheet, *settings)
            return self._grids[sheet][1]

    @cached_property
    def encoding_question(self) -> Question | None:
        """Where a text file can be read in two ways. The first answer is how it is read with no choice."""
        if not isinstance(self._content, bytes) or len(self._encodings) < 2:
            return None
        return decoding.encoding_question(self._content, self._encodings)

    def foreign_words(self, encoding: str) -> list[str]:
        """Fields of a text file that are not ASCII, as they read in this encoding."""
        assert isinstance(self._content, bytes)
        return decoding.foreign_words(self._content, encoding)

    @cached_property
    def _encodings(self) -> list[str]:
        assert isinstance(self._content, bytes)
        return [decoding.UTF8] if self._is_marked else decoding.encodings_of(self._content)

    def _read(self, sheet: str, encoding: str | None, separator: str | None, decimal: str | None) -> CellGrid:
        content = self._content
        if isinstance(content, Workbook):
            return content.grid(sheet, decimal)
        if isinstance(content, bytes):
            text, encoding = decoding.ready_to_cut(content, encoding or self._encodings[0], separator)
            try:
                return read_delimited(text, separator, decimal, encoding)
            except UnicodeDecodeError:
                raise decoding.not_in(encoding) from None
        # One column of cells may be lines of text that Excel did not split.
        if content.spreadsheet and not separator and (grid := read_spreadsheet(content, decimal)).kinds.shape[1] > 1:
            return grid
        return read_delimited(content.text.removeprefix("\ufeff").encode(errors="replace"), separator, decimal)


def _load(path: Path) -> tuple[Workbook | bytes, bool]:
    """The content, and whether it began with the mark of UTF-8, which is left out."""
    if path.name.startswith(("~$", ".~lock.")):
        raise Error(
            Message(
                "This is the lock file that a spreadsheet program keeps beside an open workbook. Open the workbook."
            )
        )
    size = path.stat().st_size
    limits.check_file_size(size)
    with path.open("rb") as file:
        head = file.read(1 << 20)
    if not head.strip(b"\0 \r\n\t\xef\xbb\xbf\xff\xfe"):
        raise Error(Message("The file is empty."))
    if head.startswith(WORKBOOK_STARTS):
        return Workbook(_content(path)), False
    for pattern, refusal in _OTHER_FORMATS.items():
        if re.match(pattern, head[:2000].lstrip(b"\xef\xbb\xbf \r\n\t"), re.DOTALL | re.IGNORECASE):
            raise Error(refusal)
    check_size(head, size)
    is_marked = head.startswith(BOM_UTF8)
    return _content(path, len(BOM_UTF8) if is_marked else 0), is_marked


def _content(path: Path, start: int = 0) -> bytes:
    """Read in steps, so that a large file or a slow network drive can be cancelled."""
    content = io.BytesIO()
    with path.open("rb") as file:
        file.seek(start)
        while content.write(file.read(1 << 20)):
            report()
    return content.getvalue()
