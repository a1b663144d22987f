import datetime
import re
import struct
import zipfile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from pcastudio.core import progress
from pcastudio.core.errors import Error
from pcastudio.files.reading import read
from pcastudio.files.tables import limits
from pcastudio.files.tables.formats import xlsx
from pcastudio.files.tables.formats.book import Book
from pcastudio.files.tables.grid import letters

SHEET = "xl/worksheets/sheet1.xml"
ROWS = [["Sample", "Ca", "Mg"], ["a", 1.5, 2.25], ["b", 3.5, 4.75]]


def saved(folder, **sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(folder / "book.xlsx")
    return folder / "book.xlsx"


def packed(path, parts):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return path


def rewritten(path, change):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    return packed(path, parts | {SHEET: change(parts[SHEET])})


@pytest.mark.parametrize(
    "change",
    [
        lambda xml: xml,
        lambda xml: re.sub(rb' r="\w+"', b"", xml),
        lambda xml: re.sub(rb"<(/?)(?=\w)", rb"<\1x:", xml).replace(b"xmlns=", b"xmlns:x="),
    ],
    ids=["plain", "no addresses", "prefixed"],
)
def test_a_sheet_read_in_pieces_is_the_sheet(tmp_path, monkeypatch, change):
    monkeypatch.setattr(xlsx, "_PIECE_BYTES", 1)
    values = np.random.default_rng(0).normal(size=(300, 20)).round(5)
    rows = [[f"v{at}x" for at in range(20)], *values.tolist()]
    rows[200][3], values[199, 3] = True, np.nan
    data = read(rewritten(saved(tmp_path, Data=rows), change))
    np.testing.assert_array_equal(data.values, values)
    assert "'TRUE' in D201" in data.questions[0].text


@pytest.mark.parametrize("prefix", [b"", b"x:"])
def test_merged_ranges_below_many_pieces_are_kept(tmp_path, monkeypatch, prefix):
    def merged(xml):
        xml = xml.replace(b"</sheetData>", b"</sheetData><mergeCells><mergeCell ref='A2:A301'/></mergeCells>")
        xml = xml.replace(b"</mergeCells>", b'<mergeCell ref="40:40"/></mergeCells>')
        return re.sub(rb"<(/?)(?=\w)", rb"<\1" + prefix, xml)

    monkeypatch.setattr(xlsx, "_PIECE_BYTES", 1)
    path = rewritten(saved(tmp_path, Data=np.ones((301, 60)).tolist()), merged)
    grid = Book(path).grid("Data", {})
    assert grid.merges == ((1, 0, 300, 0),) and grid.content.sum() == 301 * 60


@pytest.mark.parametrize("end", [b"</row>", b"</v>", b"</c>"])
def test_a_sheet_that_stops_among_its_rows_is_damaged(tmp_path, end):
    path = rewritten(saved(tmp_path, Data=ROWS * 2), lambda xml: xml[: xml.rindex(end)] + end)
    with pytest.raises(Error, match="damaged"):
        read(path)


@given(
    st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1, max_size=5),
    st.sampled_from(["", ' s="2"', ' t="n"']),
    st.sampled_from([repr, "{:.17E}".format, lambda value: repr(value).upper().replace("+", "")]),
    st.integers(0, 4000),
)
def test_a_row_holds_the_numbers_of_its_cells(tmp_path_factory, numbers, style, spell, first):
    values = (numbers * 40)[:40]
    cells = [f'<c r="{letters(at)}2"{style}><v>{spell(value)}</v></c>' for at, value in enumerate(values, first)]
    sheet = f'<worksheet><sheetData><row r="2">{"".join(cells)}</row></sheetData></worksheet>'
    path = rewritten(saved(tmp_path_factory.mktemp("row"), Data=ROWS), lambda _: sheet)
    grid = Book(path).grid("Data", {})
    assert np.flatnonzero(grid.kinds[1]).tolist() == list(range(first, first + 40))
    assert grid.content[1, first:].tolist() == values


def test_a_run_of_dates_is_no_run_of_numbers(tmp_path):
    days = [datetime.date(2024, 1, 1) + datetime.timedelta(at) for at in range(40)]
    data = read(saved(tmp_path, Data=[["Sample", *days], ["a", *np.arange(40) + 0.5], ["b", *np.arange(40) * 1.5]]))
    assert (data.variables, data.values[1, 2]) == (tuple(map(str, days)), 3)


def test_reading_can_be_cancelled(tmp_path):
    def cancel(_):
        raise progress.Cancelled

    with progress.listening(cancel), pytest.raises(progress.Cancelled):
        read(saved(tmp_path, Data=ROWS))


@pytest.mark.parametrize("value", [b"<v></v>", b"<v>0</v>", b""])
def test_a_formula_that_was_never_calculated_is_named(tmp_path, value):
    path = saved(tmp_path, Data=[*ROWS, ["c", 1, "=B4*2"]])
    rewritten(path, lambda xml: re.sub(rb"</f><v ?/>|</f><v></v>", b"</f>" + value, xml))
    with pytest.raises(Error, match="C4 have no saved value") as refusal:
        read(path)
    assert np.isnan(read(path, **refusal.value.questions[0].answers[0].options).values[2, 1])


def test_the_sheet_follows_the_purpose(tmp_path):
    path = saved(tmp_path, Notes=[["Run", 3]], test=ROWS[:2], train=ROWS)
    assert (len(read(path)), len(read(path, expected=["Ca", "Mg"])), len(read(path, sheet=2))) == (2, 1, 1)
    assert all("Join" not in answer.label for answer in read(path).questions[0].answers)
    with pytest.raises(Error, match="The sheets are Notes, test and train"):
        read(path, sheet="Data")


def test_joined_sheets_match_by_name_and_keep_samples_apart(tmp_path):
    path = saved(
        tmp_path, Oak=ROWS, Elm=[["Sample", "MG", "Ca"], ["a", "<4", 8.5]], Ash=[["Sample", "Ca", "K"], ROWS[1]]
    )
    data = read(path, sheet=["Oak", "Elm"], text_cells="half")
    assert (data.values[2].tolist(), data.classes) == ([8.5, 2], ("Oak", "Oak", "Elm"))
    assert len(set(data.samples)) == 3
    with pytest.raises(Error, match="only one has Mg and K"):
        read(path, sheet=["Oak", "Ash"])


def with_last_cell(folder, content):
    row = b'<row r="1048576"><c r="XFD1048576"%s</row></sheetData>' % content
    return rewritten(saved(folder, Data=ROWS), lambda xml: xml.replace(b"</sheetData>", row))


def test_a_stray_cell_is_named_and_a_formatted_one_is_harmless(tmp_path):
    with pytest.raises(Error, match="XFD1048576"):
        read(with_last_cell(tmp_path, b"><v>1</v></c>"))
    assert read(with_last_cell(tmp_path, b' s="0"/>')).values.shape == (2, 2)


def test_a_stray_cell_in_ods(tmp_path):
    cell = '<table:table-cell office:value-type="float" office:value="1"/>'
    rows = f'<table:table-row>{cell}</table:table-row><table:table-row table:number-rows-repeated="1048574"/>'
    rows += f'<table:table-row><table:table-cell table:number-columns-repeated="16383"/>{cell}</table:table-row>'
    parts = {"mimetype": "application/vnd.oasis.opendocument.spreadsheet", "content.xml": f"<table:table >{rows}"}
    with pytest.raises(Error, match="XFD1048576"):
        read(packed(tmp_path / "t.ods", parts))


def binary_workbook(path, last_row, last_column):
    def record(kind, body=b""):
        return (bytes([kind]) if kind < 128 else bytes([kind & 127 | 128, kind >> 7])) + bytes([len(body)]) + body

    def wide(text):
        return struct.pack("<I", len(text)) + text.encode("utf-16-le")

    sheet = record(129) + record(148, struct.pack("<4I", 0, last_row, 0, last_column)) + record(145)
    for at, row in enumerate(ROWS):
        sheet += record(0, struct.pack("<I", at) + bytes(13))
        for column, cell in enumerate(row):
            place = struct.pack("<2I", column, 0)
            sheet += (
                record(6, place + wide(cell)) if isinstance(cell, str) else record(5, place + struct.pack("<d", cell))
            )
    relation = '<Relationships><Relationship Id="r1" Target="worksheets/sheet1.bin"/></Relationships>'
    book = record(156, struct.pack("<2I", 0, 1) + wide("r1") + wide("Data")) + record(144) + record(132)
    parts = {"xl/workbook.bin": book, "xl/_rels/workbook.bin.rels": relation}
    return packed(path, parts | {"xl/worksheets/sheet1.bin": sheet + record(146) + record(130)})


def test_xlsb(tmp_path):
    assert read(binary_workbook(tmp_path / "t.xlsb", 2, 2)).values.tolist() == [row[1:] for row in ROWS[1:]]
    with pytest.raises(Error, match="XFD1048576"):
        read(binary_workbook(tmp_path / "t.xlsb", 1048575, 16383))


def test_a_workbook_that_unpacks_absurdly_is_refused(tmp_path):
    with pytest.raises(Error, match="would unpack"):
        read(rewritten(saved(tmp_path, Data=ROWS), lambda xml: xml + b" " * 31_000_000))


def test_too_many_cells_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MOST_CELLS", 5)
    (tmp_path / "t.csv").write_text("a,b,c\n1,2,3\n4,5,6\n")
    for path in (saved(tmp_path, Data=ROWS), tmp_path / "t.csv"):
        with pytest.raises(Error, match="million cells"):
            read(path)


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("t.xlsx", b"", "is empty"),
        ("t.xlsx", b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "password"),
        ("t.xls", b"\xd0\xcf\x11\xe0" + bytes(600), "damaged"),
        ("~$t.xlsx", b"owner", "lock file"),
        ("t.csv", b"%PDF-1.4", "PDF"),
    ],
)
def test_an_unreadable_file_has_its_cause_named(tmp_path, name, content, words):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(Error, match=words):
        read(tmp_path / name)


@pytest.mark.parametrize(("record", "words"), [(0x0203, "reaches to IV65536"), (0x0201, "damaged")])
def test_a_stray_xls_value_is_refused_before_parsing_and_a_blank_is_not(tmp_path, record, words):
    dimensions = struct.pack("<2H2I3H", 0x0200, 14, 0, 65536, 0, 256, 0)
    path = tmp_path / "book.xls"
    path.write_bytes(b"\xd0\xcf\x11\xe0" + dimensions + struct.pack("<5Hd", record, 14, 65535, 255, 0, 1.5))
    with pytest.raises(Error, match=words):
        read(path)


@pytest.mark.parametrize("at", [0.02, 0.3, 0.6, 0.95])
def test_damage_inside_the_packed_sheet_is_explained(tmp_path, at):
    rows = [[f"s{row}", *np.random.default_rng(row).normal(size=30)] for row in range(40)]
    path = saved(tmp_path, Data=[["Sample", *(f"v{column}" for column in range(30))], *rows])
    with zipfile.ZipFile(path) as archive:
        part = archive.getinfo("xl/worksheets/sheet1.xml")
    content = bytearray(path.read_bytes())
    start = part.header_offset + 100 + int(at * (part.compress_size - 100))
    content[start : start + 20] = b"\xff" * 20
    path.write_bytes(content)
    with pytest.raises(Error, match="damaged"):
        read(path)
