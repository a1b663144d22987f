import csv
import io
from contextlib import suppress
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pcastudio.core.data import cells
from pcastudio.core.errors import Error
from pcastudio.files.reading import Pasted, read
from pcastudio.files.tables.formats import decoding, text_blocks, text_records
from pcastudio.files.tables.formats.delimited import read_delimited
from pcastudio.files.tables.formats.number_lists import listed_numbers
from pcastudio.files.tables.grid import TextPool

number = st.floats(allow_nan=False, allow_infinity=False).map(repr) | st.integers(-999, 999).map(str)
field = st.one_of(
    number,
    number,
    number,
    st.sampled_from(["", "01", "null", "true", "[1]", 'a "b"', "x;y,z", "<1"]) | st.text("019+-.e /é", max_size=4),
)


@settings(max_examples=150)
@given(
    st.lists(st.lists(field, min_size=6, max_size=8), min_size=1, max_size=8),
    st.sampled_from(",;\t"),
    st.sampled_from(".,"),
    st.sampled_from([1, 100, 10_000]),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from(["\n", "\r\n", "\r"]),
)
def test_every_cell_is_read_as_it_would_be_alone(rows, separator, mark, block, quoting, newline):
    rows = [[text.replace(".", mark) for text in row] for row in rows]
    file = io.StringIO()
    csv.writer(file, delimiter=separator, quoting=quoting, lineterminator=newline).writerows(
        [*rows, ["end"] * 2, ["end"] * 3]
    )
    with patch.object(text_records, "_BLOCK", block):
        grid = read_delimited(file.getvalue().encode(), separator, mark)
    for row, column, text in ((r, c, text) for r, line in enumerate(rows) for c, text in enumerate(line)):
        kind, value = cells.classify(text, mark)
        assert (grid.kinds[row, column], grid.text(row, column)) == (kind, cells.tidy(text))
        assert kind != cells.NUMBER or grid.content[row, column] == value


@pytest.mark.parametrize("seed", range(24))
def test_lines_that_are_read_in_bulk_come_out_as_they_would_alone(seed):
    random = np.random.default_rng(seed)
    separator, mark, digits = ",;\t"[seed % 3], ".,"[seed // 3 % 2], (4, 17)[seed // 6 % 2]
    names = ["a", "007", "", "NA"] if seed < 12 else ["a,,b", 'say "x"', "two\nlines", "1.5", "é;", ""]
    odd = ["", "", "NA", "nan", "inf", "<0.5", "n.d.", "-9753191e22", "1_0", "1e999", " 2", "+.5", "1,5", "x"]
    rows = [
        [random.choice(names), *(f"{x:.{digits}f}".replace(".", mark) for x in line)]
        for line in random.normal(size=(400, 9))
    ]
    for row, column in zip(random.integers(400, size=30), random.integers(1, 10, 30), strict=True):
        rows[row][column] = random.choice(odd)
    rows[200], rows[300] = rows[200][:5], [""] * 10
    file = io.StringIO()
    csv.writer(file, delimiter=separator, lineterminator=random.choice(["\n", "\r\n"])).writerows(rows)
    with patch.object(text_records, "_BLOCK", 300):
        grid = read_delimited(file.getvalue().encode(), separator, mark)
    for row, line in enumerate(rows):
        for column, text in enumerate(line):
            kind, value = cells.classify(text, mark)
            assert (grid.kinds[row, column], grid.text(row, column)) == (kind, cells.tidy(text))
            assert kind != cells.NUMBER or grid.content[row, column] == value


@settings(max_examples=40)
@given(st.lists(st.lists(field, min_size=2, max_size=3), min_size=1, max_size=6), st.sampled_from(".,"))
def test_a_long_narrow_table_comes_out_as_its_cells_would_alone(rows, mark):
    rows = [[text.replace(".", mark) for text in ["S1", *row]] for row in rows]
    file = io.StringIO()
    csv.writer(file, delimiter=";").writerows(rows * 500)
    grid = read_delimited(file.getvalue().encode(), ";", mark)
    for row, line in enumerate(rows, 250 * len(rows)):
        for column, text in enumerate(line):
            kind, value = cells.classify(text, mark)
            assert (grid.kinds[row, column], grid.text(row, column)) == (kind, cells.tidy(text))
            assert kind != cells.NUMBER or grid.content[row, column] == value


@settings(max_examples=300)
@given(
    st.lists(
        st.lists(
            st.sampled_from(["1", "2.5", "3,5", "", "a", "b", "Sample", "Class", "Mean", "nm", "<1", "NA", '"', "5%"]),
            max_size=7,
        ),
        max_size=9,
    )
)
def test_any_text_gives_a_table_or_an_explanation(rows):
    with suppress(Error):
        data = read(Pasted("\n".join(map(";".join, rows))))
        assert data.values.size and len(set(data.variables)) == len(data.variables)


@pytest.mark.parametrize(
    "text",
    [
        "n;a;b\rx;1,5;2\ry;3;4,25\r",
        'n;"a\n";b\rx;1,5;2\ry;3;4,25\r',
        "n,a,b\r\r\nx,1.5,2\r\r\ny,3,4.25\r\r\n",
        "n,a\r,b\nx,1.5\r,2\ny,3\r,4.25\n",
        "n,a,b\n\rx,1.5,2\n\ry,3,4.25\n\r",
        'sep=,\r\nn,a,b\r\nx,"1,5",2\r\ny,3,"4,25"\r\n',
        "n     a    b\nx   1.5    2\ny     3 4.25\n",
        '"a" "b"\n"x" 1.5 2\n"y" 3 4.25\n',
        "n|a|b|\nx|1.5|2|\ny|3|4.25|",
    ],
)
def test_dialects(text):
    data = read(Pasted(text))
    assert (data.samples, data.variables, data.values.tolist()) == (("x", "y"), ("a", "b"), [[1.5, 2], [3, 4.25]])
    assert not data.questions


@pytest.mark.parametrize("others", ["", "y\t1.5\t2\n", "y\t1,5\t2\n"])
def test_other_rows_never_silently_change_a_doubtful_number(others):
    source = Pasted(f"n\ta\tb\nx\t1,234\t5\n{others}")
    data = read(source)
    assert data.values[0, 0] == 1.234 or "'1,234' in B2" in data.questions[0].text
    assert [read(source, decimal=mark).values[0, 0] for mark in ".,"] == [1234, 1.234]


@pytest.mark.parametrize(
    ("text", "words"),
    [("n,a,b\nx,1.5,2\ny,2,5,3\nz,1,2\n", "Line 3 has 4 fields"), ('n,a,b\n"x,1,2\ny,2,3\n', "line 2 is not closed")],
)
def test_a_broken_line_is_named(text, words):
    with pytest.raises(Error, match=words):
        read(Pasted(text))


def test_an_inch_mark_hides_no_open_quotation_mark():
    grid = read_delimited(b'n,note,a\n5" pipe,"two\nlines",1\ny,,2\n', ",", ".")
    assert (grid.text(1, 1), grid.content[1:, 2].tolist()) == ("two lines", [1, 2])
    with pytest.raises(Error, match="line 2 is not closed"):
        read_delimited(b'n,note,a\n5" pipe,"open,1\ny,,2\n', ",", ".")


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_lines_that_excel_filled_to_its_last_column_give_the_plain_table(newline):
    lines = ["n,a,b", *(f"S{at},{at}.5,{at % 7 or ''}" for at in range(300))]
    plain = read(Pasted(newline.join(lines)))
    for filled in (lines, [*lines[:5], ",,", *lines[5:]]):
        data = read(Pasted("".join(line + "," * 16_381 + newline for line in filled)))
        np.testing.assert_array_equal(data.values, plain.values)
        assert data.questions == plain.questions


def test_a_cut_off_line_is_asked_about():
    assert "row 4" in read(Pasted("n,a,b\nx,1,2\ny,2,3\nz,4")).questions[0].text


def test_numbers_are_correctly_rounded():
    rng = np.random.default_rng(0)
    rows = [[f"{value:.{rng.integers(5, 25)}e}" for value in row] for row in np.exp(rng.normal(0, 60, (200, 5)))]
    rows.append(["9007199254740993", "18446744073709551615", "1" * 30, "4.9e-324", "1.7976931348623157e308"])
    grid = read_delimited("\n".join(map(",".join, rows)).encode(), ",", ".")
    assert grid.content.tolist() == [[float(text) for text in row] for row in rows]


def test_padded_names_and_dates_survive_many_blocks(monkeypatch):
    monkeypatch.setattr(text_records, "_BLOCK", 200)
    lines = [f"{at:03},2024-05-{at % 28 + 1:02},{at % 7 + 0.5},{at % 5 - 0.25}" for at in range(150)]
    data = read(Pasted("\n".join(["Sample,Date,Ca,Mg", *lines])))
    assert data.samples == tuple(line[:3] for line in lines) and data.labels["Date"][-1] == "2024-05-10"
    assert data.values.tolist() == [[at % 7 + 0.5, at % 5 - 0.25] for at in range(150)]


@pytest.mark.parametrize(
    ("encoding", "name", "chosen"),
    [("utf-8", "Bière", None), ("utf-16", "Bière", None), ("cp1252", "Bière", None), ("utf-16-le", "茶", "utf-16")],
)
def test_an_accent_may_come_late_in_a_long_file(monkeypatch, encoding, name, chosen):
    monkeypatch.setattr(decoding, "_STEP", 64)
    text = "a,1.5,2\r\n" * 100 + f"{name},3,4\r\n"
    data = text.encode(encoding)
    assert decoding.decode(data, chosen or decoding.encodings_of(data)[0]) == text


@pytest.mark.parametrize(
    "gap", ["\n" * 1_000_000 + "," * 16_383, ("," * 99 + "\n") * 40_000 + "," * 99], ids=["bare", "padded"]
)
def test_a_stray_cell_is_refused(gap):
    with pytest.raises(Error, match="stray cell"):
        read(Pasted(f"n,a,b\nx,1,2\ny,2,3\n{gap}x"))


@pytest.mark.parametrize("name", ["Łódź", "甲", "铅钡", "绿茶", "Toë Tüvä-Viçmâbî", "cm⁻¹"])
@pytest.mark.parametrize("repeats", [1, 10])
def test_utf8_with_few_foreign_words_is_never_taken_for_another_encoding(name, repeats):
    text = "Sample,Class,Alcohol,Malic acid\n" + f"W1,{name},14.2,1.7\n" * repeats + "W2,Barbera,13.1,2.4\n" * 20
    assert decoding.encodings_of(text.encode()) == ["utf_8"]


@pytest.mark.parametrize("encoding", ["cp1252", "gb18030"])
def test_means_with_their_deviations_keep_their_separator_in_any_encoding(tmp_path, encoding):
    lines = ["Sample;Fe;Cu", *(f"{name};{at},81±0,12;{at * at},41±0,10" for at, name in enumerate("ABCDEF", 1))]
    (tmp_path / "means.csv").write_bytes("\r\n".join(lines).encode(encoding))
    data = read(tmp_path / "means.csv")
    assert data.samples == tuple("ABCDEF") and data.values[:2].tolist() == [[1.81, 1.41], [2.81, 4.41]]


def test_the_last_line_of_a_long_file_can_rule_out_an_encoding():
    text = "Sample;Größe;Fe\n" + "W1;1,5;2,5\n" * 200_000 + "Rosé;3,5;4,5\n"
    assert decoding.encodings_of(text.encode("cp1252")) == ["cp1252"]


@pytest.mark.parametrize("step", [1, 2, 3, 64])
@pytest.mark.parametrize("encoding", ["utf_8", "gb18030"])
def test_a_character_may_lie_across_two_steps(monkeypatch, encoding, step):
    monkeypatch.setattr(decoding, "_STEP", step)
    text = "样品,产地,苯并芘,二噁英,䓛\n" + "绿茶一,云南普洱,1.5,2.5,3.5\n" * 5
    assert decoding.encodings_of(text.encode(encoding))[0] == encoding


def test_a_byte_order_mark_settles_the_encoding(tmp_path):
    text = "Sample\tCa\tMg\n" + "".join(f"铅{at}\t+{at % 4}.23\t+{at % 3}.5\n" for at in range(9))
    for encoding in ("utf_16", "utf_8_sig"):
        (tmp_path / "marked.csv").write_bytes(text.encode(encoding))
        data = read(tmp_path / "marked.csv")
        assert (data.samples[1], data.values[1].tolist(), data.questions) == ("铅1", [1.23, 1.5], ())


def test_a_character_whose_second_byte_is_the_separator_stays_whole(tmp_path):
    name = b"\xb8|".decode("gbk")
    text = "样品|钙含量|镁含量\n" + "".join(f"{name}{at}|{at % 4}.25|{at % 3}.5\n" for at in range(9))
    (tmp_path / "bars.csv").write_bytes(text.encode("gbk"))
    data = read(tmp_path / "bars.csv", encoding="gb18030")
    assert (data.samples[1], data.values[1].tolist()) == (f"{name}1", [1.25, 1.5])


@pytest.mark.parametrize("written", ["01", '"01"', '="01"', '"=""01"""', " 01"])
def test_a_number_that_names_a_sample_keeps_its_digits(written):
    grid = read_delimited(f'Lot,Sample,Ca\n"a,b",{written},1.5\n'.encode(), ",", ".")
    assert grid.text(1, 1) == "01"


def in_bulk(lines, separator, width, pool):
    """The lines, as they are read below one of a name and `width` numbers."""
    above = text_blocks.cell_by_cell([separator.join(["S", *"1" * width]).encode()], separator, pool)
    return text_blocks.in_bulk([f"{line}\n".encode() for line in lines], above, separator, pool)


@pytest.mark.parametrize("separator", [",", ";", "\t", " "])
@pytest.mark.parametrize("width", [9, 15, 16, 70_000])
def test_plain_numbers_after_names_are_read_exactly(separator, width):
    random = np.random.default_rng(width)
    values = random.normal(size=(3, width)) * 10.0 ** random.integers(-30, 30, (3, width))
    texts = [[f"{value:.{random.integers(18)}g}" for value in row] for row in values]
    pool = TextPool(".")
    block = in_bulk([separator.join([f"S{at}", *row]) for at, row in enumerate(texts)], separator, width, pool)
    content = block.content.reshape(3, -1)
    assert [pool.texts[int(at)] for at in content[:, 0]] == ["S0", "S1", "S2"]
    assert content[:, 1:].tolist() == [list(map(float, row)) for row in texts]


@pytest.mark.parametrize("odd", ["1,5", "1],[2", "1e999", "1\t2", "1_0", "01", '"1\t2"'])
def test_a_cell_that_json_would_take_otherwise_is_left_to_the_general_reader(odd):
    line = "\t".join(["S1", *"1234", odd, *"5678"])
    for width in (9, 10) if odd != "1\t2" else (9,):
        assert in_bulk([line], "\t", width, TextPool(".")) is None


@pytest.mark.parametrize("odd", ["true", "null", "[1]", "", "NA", "-", "<0.5", "未检出"])
def test_a_word_among_numbers_is_read_in_bulk_as_the_word(odd):
    block = in_bulk(["\t".join(["S1", odd, *"123", odd, odd, *"45", odd])], "\t", 9, TextPool("."))
    assert block.kinds[[1, 5, 6, 9]].tolist() == [cells.classify(odd, ".")[0]] * 4
    assert block.content[block.kinds == cells.NUMBER].tolist() == [1, 2, 3, 4, 5]


def test_gaps_do_not_hide_that_one_line_is_short_and_the_next_long():
    assert in_bulk(["S1,1,,3,4,5,6,7,8", "S2,1,2,,4,5,6,7,8,9,10"], ",", 9, TextPool(".")) is None


def test_one_sample_under_a_long_header_shows_the_separator():
    lines = [["Sample", *map(str, range(1000, 1400))], ["T1", *(f"{0.1 + at / 7:.6f}" for at in range(400))]]
    assert read(Pasted("\n".join(map(",".join, lines)))).values.shape == (1, 400)


def test_a_tab_after_the_name_and_a_space_at_the_end_shift_no_number():
    block = in_bulk(["S1\t1 2 3 4 5 6 7 8 9 "], " ", 9, TextPool("."))
    assert block.content[1:].tolist() == list(range(1, 10))


def test_a_name_with_separators_in_it_is_read_in_bulk():
    pool = TextPool(".")
    block = in_bulk(['"2,4-D",1,2,3,4,5,6,7,8,9'], ",", 9, pool)
    assert (pool.texts[int(block.content[0])], block.content[1:].tolist()) == ("2,4-D", list(range(1, 10)))


def test_numbers_inside_one_quoted_field_stay_there():
    assert in_bulk(['"S1,1,2,3,4,5,6,7,8,9"'], ",", 9, TextPool(".")) is None


@pytest.mark.parametrize("line", [b"1,[2]", b"1,true", b"1,null", b'1,"2"', b"1,1e400", b"1,2],[3,4", b"1", b"1,2,3"])
def test_what_json_would_take_for_more_than_plain_numbers_is_left_to_the_cells(line):
    assert listed_numbers([b"5,6", line], 2) is None
    assert listed_numbers([b"5,6", b"0.1,-2e3"], 2).tolist() == [5, 6, 0.1, -2000]


@pytest.mark.parametrize("note", ["fresh", '"dried, ground"', ""])
def test_labels_after_the_numbers_leave_those_to_be_read_in_bulk(note):
    pool = TextPool(".")
    above = text_blocks.cell_by_cell([b"S0,1,2,3,4,5,6,7,8,9,2024-05-01,Li,fresh\n"], ",", pool)
    records = [f"S{at},1,2,3,4,5,6,7,8,{at}.5,2024-05-0{at},Wu,{note}\n".encode() for at in (1, 2)]
    in_turn = text_blocks.cell_by_cell(records, ",", pool)
    at_once = text_blocks.in_bulk(records, above, ",", pool)
    if "," in note:
        assert at_once is None
    else:
        np.testing.assert_array_equal(at_once.kinds, in_turn.kinds)
        np.testing.assert_array_equal(at_once.content, in_turn.content)
