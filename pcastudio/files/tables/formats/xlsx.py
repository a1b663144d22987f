"""Reads an xlsx sheet by handing calamine a megabyte or two of rows at a time.

Given a whole sheet, calamine cannot be cancelled, uses one core, and takes memory for every cell up to the last one
in use. Each piece is first searched for what calamine does not tell: its extent, and formulas with no saved value.
"""

import io
import os
import posixpath
import re
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from xml.etree import ElementTree
from zipfile import ZIP_DEFLATED, ZipFile

from python_calamine import CalamineWorkbook
from zlib_ng import zlib_ng

from pcastudio.core.progress import report
from pcastudio.files.tables import limits
from pcastudio.files.tables.formats.number_runs import lift_runs
from pcastudio.files.tables.formats.workbook_cells import Patch, extent, grid_of, patch_of
from pcastudio.files.tables.grid import Box, CellGrid, column_index, parse_box

WORKBOOK = "xl/workbook.xml"
_RELATIONS = "xl/_rels/workbook.xml.rels"
_PIECE_BYTES = 1_500_000
_LEAST_BYTES_PER_CELL = 15
_ADDRESS = re.compile(rb"""\br=["']([A-Z]{1,3})(\d+)["']""")


class Xlsx:
    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        paths = {name.replace("\\", "/").lower(): name for name in archive.namelist()}
        wanted = (WORKBOOK, _RELATIONS, "_rels/.rels", "xl/styles.xml", "xl/sharedStrings.xml")
        self._common = {name: archive.read(paths[name.lower()]) for name in wanted if name.lower() in paths}
        targets = {item.get("Id"): item.get("Target", "") for item in ElementTree.fromstring(self._common[_RELATIONS])}
        self._parts: dict[str, str] = {}
        self.sheets: dict[str, bool] = {}  # whether each is visible
        for sheet in ElementTree.fromstring(self._common[WORKBOOK]).iterfind("{*}sheets/{*}sheet"):
            target = targets[next(value for key, value in sheet.items() if key.endswith("}id"))]
            if "chartsheets/" not in target:
                name = sheet.attrib["name"]
                self._parts[name] = paths[posixpath.join("/xl", target)[1:].lower()]
                self.sheets[name] = sheet.get("state", "visible") == "visible"
        # Programs that cannot calculate write 0 as each formula's value, and ask Excel to calculate on loading.
        self._zeros_are_unsaved = bool(re.search(rb'fullCalcOnLoad="(?:1|true)"', self._common[WORKBOOK]))

    def grid(self, name: str, decimal: str | None) -> CellGrid:
        size = self._archive.getinfo(self._parts[name]).file_size
        patches: list[Patch] = []
        formulas: list[tuple[int, int]] = []
        merges: list[Box] = []
        running: deque[Future[Patch]] = deque()
        threads = min(4, os.cpu_count() or 1)
        with ThreadPoolExecutor(threads) as pool:
            for prefix, rows in self._pieces(name, size, merges):
                formulas += _unsaved_formulas(rows, prefix, self._zeros_are_unsaved)
                running.append(pool.submit(self._read_piece, name, prefix, rows))
                if len(running) > threads:
                    patches.append(running.popleft().result())
            patches += [piece.result() for piece in running]
        limits.check_extent(*extent(patches), self._most_filled(name))
        return grid_of(patches, merges, formulas, decimal)

    def _most_filled(self, name: str) -> float:
        return self._archive.getinfo(self._parts[name]).file_size / _LEAST_BYTES_PER_CELL

    def _pieces(self, name: str, size: int, merges: list[Box]) -> Iterator[tuple[bytes, bytes]]:
        """The XML namespace prefix, with whole rows. The merged ranges, which follow the rows, go into `merges`."""
        # Every piece repeats the shared strings, so it must outweigh them.
        step = max(_PIECE_BYTES, 12 * sum(map(len, self._common.values())))
        with self._archive.open(self._parts[name]) as stream:
            if self._archive.getinfo(self._parts[name]).compress_type == ZIP_DEFLATED:
                # Unpacking is a third of the work, and zipfile has no public way to take a faster zlib.
                vars(stream)["_decompressor"] = zlib_ng.decompressobj(-zlib_ng.MAX_WBITS)
            data = stream.read(step)
            if not (opening := re.search(rb"<(\w+:)?sheetData\s*>", data)):
                return
            _check_declared_size(data[: opening.start()], size)
            prefix, data = opening[1] or b"", data[opening.end() :]
            row_end = b"</%srow>" % prefix
            # Rows need not state their number, and then they cannot be read apart from those above.
            numbered = re.match(rb"\s*<[\w:]+ [^>]*?\br=", data)
            while more := stream.read(step if numbered else -1):
                report(stream.tell() / size)
                if numbered and (cut := data.rfind(row_end)) >= 0:
                    yield prefix, data[: cut + len(row_end)]
                    data = data[cut + len(row_end) :]
                data += more
            rows, closing, below = data.partition(b"</%ssheetData" % prefix)
            if not closing:
                raise EOFError
            yield prefix, rows
            spans = re.findall(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"', below)
            merges += [parse_box(span.decode()) for span in spans]

    def _read_piece(self, name: str, prefix: bytes, rows: bytes) -> Patch:
        rest, runs = lift_runs(rows)
        patch = self._parse(name, prefix, rest)
        for run in runs:
            line = patch.numbers[run.row - patch.top, run.column - patch.left :]
            if line[0] != run.values[0]:  # its style is that of a date
                return self._parse(name, prefix, rows)
            line[: len(run.values)] = run.values
        return patch

    def _parse(self, name: str, prefix: bytes, rows: bytes) -> Patch:
        _check_reach(rows, prefix, self._most_filled(name))
        packed = io.BytesIO()
        with ZipFile(packed, "w") as small:
            for path, content in self._common.items():
                small.writestr(path, content)
            with small.open(self._parts[name], "w", force_zip64=len(rows) > 2e9) as part:
                part.write(b"<%sworksheet><%ssheetData>" % (prefix, prefix))
                part.write(rows)
                part.write(b"</%ssheetData></%sworksheet>" % (prefix, prefix))
        packed.seek(0)
        with CalamineWorkbook.from_filelike(packed) as workbook:
            return patch_of(workbook.get_sheet_by_name(name, load_merged_cells=False))


def _check_declared_size(head: bytes, size: int) -> None:
    """The declared range counts formatted empty cells too, so it is believed only of a part that could fill it."""
    if declared := re.search(rb'dimension ref="([A-Z]+\d+:[A-Z]+\d+)"', head):
        _, _, bottom, right = parse_box(declared[1].decode())
        if limits.MOST_CELLS < (area := (bottom + 1) * (right + 1)) <= size / _LEAST_BYTES_PER_CELL:
            raise limits.too_many_cells(area)


def _place(rows: bytes, prefix: bytes, inside: int) -> tuple[int, int] | None:
    """The row and column of the cell whose XML holds the position `inside`."""
    start = rows.rfind(b"<%sc " % prefix, max(0, inside - 100_000), inside)
    found = _ADDRESS.search(rows, start, rows.find(b">", start)) if start >= 0 else None
    return (int(found[2]) - 1, column_index(found[1].decode())) if found else None


def _check_reach(rows: bytes, prefix: bytes, most_filled: float) -> None:
    """Refuse a stray cell before calamine takes memory for all the cells up to it."""
    ends = []
    start = 0
    while (stop := rows.find(b"</%srow" % prefix, start)) >= 0:
        # An empty cell closes itself, so this is the row's last cell with content.
        if (last := rows.rfind(b"</%sc>" % prefix, start, stop)) >= 0 and (place := _place(rows, prefix, last)):
            ends.append(place)
        start = stop + 1
    if not ends:
        return
    lowest, widest = max(ends), max(ends, key=lambda place: place[1])
    farthest = lowest if lowest[0] > 10 * widest[1] else widest
    limits.check_extent(lowest[0] + 1, widest[1] + 1, most_filled, farthest)


def _unsaved_formulas(rows: bytes, prefix: bytes, zeros_too: bool) -> list[tuple[int, int]]:
    if b"f" not in rows:
        return []
    zero = b"0?" if zeros_too else b""
    pattern = rb"<Pf(?:\s[^>]*)?(?:/>|>[^<]*</Pf>)\s*(?:<Pv\s*/>|<Pv>%s</Pv>)?\s*</Pc>" % zero
    places = []
    for found in re.finditer(pattern.replace(b"P", prefix), rows):
        opening = rows[rows.rfind(b"<", 0, found.start()) : found.start()]
        # A formula whose result is the empty text has been calculated.
        if b't="str"' not in opening and (place := _place(rows, prefix, found.start())):
            places.append(place)
    return places
