"""How large a table may be, and the refusals of larger ones."""

from zipfile import ZipFile

from pcastudio.core.errors import Error
from pcastudio.core.messages import Message
from pcastudio.files.tables.grid import letters

MOST_CELLS = 120_000_000
MOST_FILE_BYTES = 2_500_000_000
MOST_UNPACKED_BYTES = 8_000_000_000
_MOST_PACKING = 150  # sheets of measurements pack 4 to 40 times
_SMALL_PART_BYTES = 30_000_000
_SMALL_AREA = 3_000_000
_MOST_AREA_PER_CELL = 100


def too_many_cells(cells: float) -> Error:
    return Error(
        Message(
            "The table has about {found:,.0f} million cells, and the limit is {most} million. "
            "Split it, or remove the columns that you do not need.",
            found=cells / 1e6,
            most=MOST_CELLS // 10**6,
        )
    )


def check_file_size(size: int) -> None:
    if size > MOST_FILE_BYTES:
        raise Error(
            Message(
                "The file has {found:.1f} GB, and the limit is {most:g} GB. Split it.",
                found=size / 1e9,
                most=MOST_FILE_BYTES / 1e9,
            )
        )


def check_extent(height: int, width: int, filled: float, farthest: tuple[int, int] | None = None) -> None:
    """Refuse a sheet that would fill the memory. `filled` is at least the number of cells in use."""
    area = height * width
    if area > _SMALL_AREA and area > _MOST_AREA_PER_CELL * filled:
        row, column = farthest or (height - 1, width - 1)
        raise Error(
            Message(
                "The sheet reaches to {address} but is almost empty: a stray cell lies far outside the table. "
                "Delete that cell, or copy the table to a new sheet.",
                address=f"{letters(column)}{row + 1}",
            )
        )
    if area > MOST_CELLS:
        raise too_many_cells(area)


def check_packing(archive: ZipFile) -> None:
    unpacked = sum(part.file_size for part in archive.infolist())
    packed = sum(part.compress_size for part in archive.infolist())
    if unpacked > MOST_UNPACKED_BYTES or unpacked > max(_SMALL_PART_BYTES, _MOST_PACKING * packed):
        raise Error(
            Message(
                "The workbook would unpack from {packed:,.1f} MB to {unpacked:,.0f} MB, which is past the limit. "
                "Copy the table to a new workbook, or save it as CSV.",
                packed=packed / 1e6,
                unpacked=unpacked / 1e6,
            )
        )
