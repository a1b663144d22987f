"""Reads an xlsx sheet by handing calamine a megabyte or two of rows at a time.

Given a whole sheet, calamine cannot be cancelled, uses one core, and takes memory for every cell up to the last one
in use. Each piece is first searched for what calamine does not tell: its extent, and formulas with no saved value.
"""

import io
import os
import posixpath
import re
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from xml.etree import ElementTree
from zipfile import ZipFile, ZipInfo

from python_calamine import CalamineWorkbook

from pcastudio.core.progress import report
from pcastudio.files.tables import limits
from pcastudio.files.tables.formats.workbook_cells import Patch, grid_of, patch_of
from pcastudio.files.tables.grid import CellGrid, column_index, parse_box

WORKBOOK = "xl/workbook.xml"
_RELATIONS = "xl/_rels/workbook.xml.rels"
_PIECE_BYTES = 1_500_000
_LEAST_BYTES_PER_CELL = 15
_ADDRESS = re.compile(rb"""\br=["']([A-Z]{1,3})(\d+)["']""")


class Xlsx:
    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._parts = {part.filename.replace("\\", "/").lower(): part for part in archive.infolist()}
        wanted = (WORKBOOK, _RELATIONS, "_rels/.rels", "xl/styles.xml", "xl/sharedStrings.xml")
        self._common = {name: archive.read(part) for name in wanted if (part := self._parts.get(name.lower()))}

    def grid(self, name: str, place: int, decimal: str | None) -> CellGrid:
        part = self._part_of(place)
        # Programs that cannot calculate write 0 as each formula's value, and ask Excel to calculate on loading.
        zeros_are_unsaved = bool(re.search(rb'fullCalcOnLoad="(?:1|true)"', self._common[WORKBOOK]))
        patches: list[Patch] = []
        formulas: list[tuple[int, int]] = []
        running: list[Future[Patch]] = []
        threads = min(4, os.cpu_count() or 1)
        with ThreadPoolExecutor(threads) as pool:
            for xml in self._pieces(part):
                formulas += _unsaved_formulas(xml, zeros_are_unsaved)
                running.append(pool.submit(self._read_piece, name, part, xml))
                if len(running) > threads:
                    patches.append(running.pop(0).result())
            patches += [piece.result() for piece in running]
        return grid_of(patches, decimal, formulas, most_filled=part.file_size / _LEAST_BYTES_PER_CELL)

    def _part_of(self, place: int) -> ZipInfo:
        sheet = ElementTree.fromstring(self._common[WORKBOOK]).findall("{*}sheets/{*}sheet")[place]
        targets = {item.get("Id"): item.get("Target", "") for item in ElementTree.fromstring(self._common[_RELATIONS])}
        target = targets[next(value for key, value in sheet.items() if key.endswith("}id"))]
        return self._parts[posixpath.join("/xl", target)[1:].lower()]

    def _pieces(self, part: ZipInfo) -> Iterator[bytes]:
        """Each is the XML of a sheet from its rows on. The last has all that follows them, such as merged ranges."""
        # Every piece repeats the shared strings, so it must outweigh them.
        step = max(_PIECE_BYTES, 12 * sum(map(len, self._common.values())))
        with self._archive.open(part) as stream:
            data = stream.read(step)
            if not (opening := re.search(rb"<(\w+:)?sheetData\s*>", data)):
                return
            _check_declared_size(data[: opening.start()], part.file_size)
            prefix = opening[1]
            data = _without_prefix(data[opening.end() :], prefix)
            # Rows need not state their number, and then they cannot be read apart from those above.
            numbered = re.match(rb"\s*<row [^>]*?\br=", data)
            while more := stream.read(step if numbered else -1):
                report(stream.tell() / part.file_size)
                if numbered and (cut := data.rfind(b"</row>")) > 0:
                    yield data[:cut] + b"</row></sheetData></worksheet>"
                    data = data[cut + len(b"</row>") :]
                data = _without_prefix(data + more, prefix)
            # calamine refuses a sheet for a merged range that is not written as A1:B2.
            yield re.sub(rb"<mergeCell ref=.(?![A-Z]+\d)[^>]*>", b"", data)

    def _read_piece(self, name: str, part: ZipInfo, xml: bytes) -> Patch:
        most_filled = part.file_size / _LEAST_BYTES_PER_CELL
        _check_reach(xml, most_filled)
        packed = io.BytesIO()
        with ZipFile(packed, "w") as small:
            for path, content in self._common.items():
                small.writestr(path, content)
            small.writestr(part.filename, b"<worksheet><sheetData>" + xml)
        packed.seek(0)
        with CalamineWorkbook.from_filelike(packed) as workbook:
            return patch_of(workbook, name, most_filled, with_merges=b"<mergeCell" in xml)


def _without_prefix(xml: bytes, prefix: bytes | None) -> bytes:
    """Some programs write <x:row> for <row>."""
    return xml.replace(b"<" + prefix, b"<").replace(b"</" + prefix, b"</") if prefix else xml


def _check_declared_size(head: bytes, size: int) -> None:
    """The declared range counts formatted empty cells too, so it is believed only of a part that could fill it."""
    if declared := re.search(rb'dimension ref="([A-Z]+\d+:[A-Z]+\d+)"', head):
        _, _, bottom, right = parse_box(declared[1].decode())
        if limits.MOST_CELLS < (area := (bottom + 1) * (right + 1)) <= size / _LEAST_BYTES_PER_CELL:
            raise limits.too_many_cells(area)


def _place(xml: bytes, inside: int) -> tuple[int, int] | None:
    """The row and column of the cell whose XML holds the position `inside`."""
    start = xml.rfind(b"<c ", max(0, inside - 100_000), inside)
    found = _ADDRESS.search(xml, start, xml.find(b">", start)) if start >= 0 else None
    return (int(found[2]) - 1, column_index(found[1].decode())) if found else None


def _check_reach(xml: bytes, most_filled: float) -> None:
    """Refuse a stray cell before calamine takes memory for all the cells up to it."""
    ends = []
    start = 0
    while (stop := xml.find(b"</row", start)) >= 0:
        # An empty cell closes itself, so this is the row's last cell with content.
        if (last := xml.rfind(b"</c>", start, stop)) >= 0 and (place := _place(xml, last)):
            ends.append(place)
        start = stop + 1
    if not ends:
        return
    lowest, widest = max(ends), max(ends, key=lambda place: place[1])
    farthest = lowest if lowest[0] > 10 * widest[1] else widest
    limits.check_extent(lowest[0] + 1, widest[1] + 1, most_filled, farthest)


def _unsaved_formulas(xml: bytes, zeros_too: bool) -> list[tuple[int, int]]:
    if b"f" not in xml:  # much faster than searching for <f
        return []
    zero = b"0?" if zeros_too else b""
    places = []
    for found in re.finditer(rb"<f(?:\s[^>]*)?(?:/>|>[^<]*</f>)\s*(?:<v\s*/>|<v>%s</v>)?\s*</c>" % zero, xml):
        opening = xml[xml.rfind(b"<", 0, found.start()) : found.start()]
        # A formula whose result is the empty text has been calculated.
        if b't="str"' not in opening and (place := _place(xml, found.start())):
            places.append(place)
    return places
