"""The sheets of an xlsx, xlsb, xls or ods workbook."""

import io
import re
import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from pcastudio.core.errors import Error
from pcastudio.core.messages import Message
from pcastudio.core.progress import report
from pcastudio.files.tables import limits
from pcastudio.files.tables.formats.workbook_cells import grid_of, patch_of
from pcastudio.files.tables.formats.xlsx import WORKBOOK, Xlsx
from pcastudio.files.tables.grid import CellGrid

_PROTECTED = Message("The workbook is protected by a password. Open it in Excel and save a copy without the password.")
_SIGNS_OF_DAMAGE: tuple[Any, ...] = (
    BadZipFile,
    CalamineError,
    EOFError,
    KeyError,
    NotImplementedError,
    ParseError,
    OSError,
    zlib.error,
)
_LEAST_BYTES_PER_CELL = 6
_FEW_XLS_ROWS = 10_000  # of at most 256 columns, these cost little


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except PasswordError:
        raise Error(_PROTECTED) from None
    except _SIGNS_OF_DAMAGE:
        raise Error(
            Message(
                "The file is damaged or incomplete. Copy or download it again, or open it in Excel and save it anew."
            )
        ) from None


class Workbook:
    def __init__(self, data: bytes) -> None:
        self._xlsx: Xlsx | None = None
        self._size, self._has_merges = len(data), True
        with _explained():
            if data.startswith(b"PK"):
                self._inspect(ZipFile(io.BytesIO(data)))
            elif "EncryptedPackage".encode("utf-16-le") in data:
                raise Error(_PROTECTED)
            else:
                _check_xls(data)
            self._whole = CalamineWorkbook.from_filelike(io.BytesIO(data))
        # Whether each is visible.
        self.sheets = {
            sheet.name: sheet.visible == SheetVisibleEnum.Visible
            for sheet in self._whole.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet
        }
        if self._xlsx:
            self._whole.close()

    def _inspect(self, archive: ZipFile) -> None:
        limits.check_packing(archive)
        parts = {name.replace("\\", "/").lower() for name in archive.namelist()}
        self._size = sum(part.file_size for part in archive.infolist())
        if any(part.flag_bits & 1 for part in archive.infolist()):
            raise Error(_PROTECTED)
        if WORKBOOK in parts:
            self._xlsx = Xlsx(archive)
        elif "xl/workbook.bin" in parts:
            _check_xlsb(archive)
        elif "meta-inf/manifest.xml" in parts and b"encryption-data" in archive.read("META-INF/manifest.xml"):
            raise Error(_PROTECTED)
        elif "mimetype" in parts and b"spreadsheet" in archive.read("mimetype"):
            self._has_merges = False  # calamine does not read them from ods
            _check_ods(archive.read("content.xml"))
        else:
            raise Error(
                Message(
                    "The file is a zip archive or a document, not a workbook. Unpack it, or save the table as xlsx."
                )
            )

    def grid(self, name: str, decimal: str | None) -> CellGrid:
        with _explained():
            if self._xlsx:
                return self._xlsx.grid(name, self._whole.sheet_names.index(name), decimal)
            most_filled = self._size / _LEAST_BYTES_PER_CELL
            return grid_of([patch_of(self._whole, name, most_filled, with_merges=self._has_merges)], decimal)


def _check_xls(data: bytes) -> None:
    """On opening, calamine takes memory for every cell up to the last one in use, in all sheets."""
    # A Dimensions record: the first row, one past the last, and the same of columns. It counts formatted cells too.
    for after_last in set(re.findall(rb"\x00\x02\x0e\x00..\0\0(..[\0\1]\0).\0.[\0\1]\0\0", data, re.DOTALL)):
        if _FEW_XLS_ROWS < (height := int.from_bytes(after_last, "little")) <= 1 << 16:
            # The records LabelSst, RK and Number, which start with their row and column.
            value = rb"(?:\xfd\0\x0a|\x7e\x02\x0a|\x03\x02\x0e)\0%s(.)\0" % re.escape(struct.pack("<H", height - 1))
            for column in re.findall(value, data, re.DOTALL):
                limits.check_extent(height, ord(column) + 1, len(data) / _LEAST_BYTES_PER_CELL)


def _check_xlsb(archive: ZipFile) -> None:
    for part in archive.infolist():
        if re.fullmatch(r"xl/worksheets/[^/]+\.bin", part.filename):
            with archive.open(part) as stream:
                # The record BrtWsDim: type 148, 16 bytes long, the first and last row and then column.
                if found := re.search(rb"\x94\x01\x10(.{16})", stream.read(1000), re.DOTALL):
                    _, bottom, _, right = struct.unpack("<4I", found[1])
                    limits.check_extent(bottom + 1, right + 1, part.file_size / _LEAST_BYTES_PER_CELL)


def _check_ods(content: bytes) -> None:
    """Empty stretches are stored as repeat counts, which calamine expands up to the last value."""
    for table in content.split(b"<table:table ")[1:]:
        height = width = line = 0
        for row in table.split(b"<table:table-row")[1:]:
            report()
            repeats = re.match(rb'[^>]*rows-repeated="(\d+)"', row)
            line += int(repeats[1]) if repeats else 1
            if (last := row.rfind(b"office:value-type")) >= 0:
                used = row[: row.find(b">", last)]
                extra = sum(int(count) - 1 for count in re.findall(rb'columns-repeated="(\d+)"', used))
                height, width = line, max(width, used.count(b"<table:table-cell") + extra)
        limits.check_extent(height, width, len(table) / _LEAST_BYTES_PER_CELL)
