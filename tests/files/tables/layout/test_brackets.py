"""Numbers in brackets: Excel's negative numbers, and what only looks like them."""

import numpy as np
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pcastudio.files.reading import read
from tests.files.tables.layout.test_table import pasted

HEADER = ["Sample", "Ca", "Mg", "Fe", "Zn", "d13C"]
POSITIVE = np.random.default_rng(0).uniform(1, 9, (12, 5)).round(2)


def as_excel_shows(value):
    return f"({-value:,.2f})" if value < 0 else f"{abs(value):,.2f} "


def samples(values):
    return [[f"S{at}", *map(as_excel_shows, row)] for at, row in enumerate(values)]


def answers(data):
    return [answer.options for question in data.questions for answer in question.answers]


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.integers(0, 10_000), st.sampled_from([0.1, 0.5, 0.9, 1.0]), st.booleans(), st.booleans(), st.booleans())
def test_brackets_read_as_minus_signs_do(seed, share, by_variable, in_columns, decimal_comma):
    random = np.random.default_rng(seed)
    is_negative = random.random(5 if by_variable else (12, 5)) < share
    values = (random.uniform(1, 2, (12, 5)) * [1, 10, 100, 1000, 20] * np.where(is_negative, -1, 1)).round(2)
    rows = [HEADER, *samples(values)]
    if decimal_comma:
        rows = [[cell.translate(str.maketrans(".,", ",.")) for cell in row] for row in rows]
    data = read(pasted(zip(*rows, strict=True) if in_columns else rows))
    assert data.variables == tuple(HEADER[1:])
    np.testing.assert_array_equal(data.values, values)


def test_the_user_is_asked_and_can_refuse():
    values = POSITIVE.copy()
    values[2, 1] = -0.3
    source = pasted([HEADER, *samples(values)])
    assert answers(read(source)) == [{"brackets": "negative"}, {"brackets": "text"}]
    assert "'(0.30)' in C4" in read(source).notices[0]
    assert not read(source, brackets="negative").questions
    assert np.isnan(read(source, brackets="text").values[2, 1])


def test_a_chosen_range_reads_as_the_whole_file_does():
    values = POSITIVE * [1, 1, 1, 1, -1]
    np.testing.assert_array_equal(read(pasted([HEADER, *samples(values)]), range="A1:F9").values, values[:8])


def test_a_sample_reads_the_same_alone():
    values = POSITIVE * [[-1], *[[1]] * 11]
    alone = read(pasted([HEADER, samples(values)[0]]), expected=HEADER[1:])
    np.testing.assert_array_equal(alone.values, values[:1])


def test_a_negative_first_variable_needs_no_header():
    values = POSITIVE * [-1, 1, 1, 1, 1]
    np.testing.assert_array_equal(read(pasted(samples(values))).values, values)


def test_brackets_typed_into_a_workbook_are_negative_only_if_the_user_says_so(tmp_path):
    book = openpyxl.Workbook()
    for row in [HEADER, *([f"S{at}", *row] for at, row in enumerate(POSITIVE.tolist()))]:
        book.active.append(row)
    book.active["C4"] = "(0.02)"
    book.save(tmp_path / "typed.xlsx")
    data = read(tmp_path / "typed.xlsx")
    assert np.isnan(data.values[2, 1])
    assert answers(data)[:2] == [{"brackets": "text"}, {"brackets": "negative"}]
    assert read(tmp_path / "typed.xlsx", brackets="negative").values[2, 1] == -0.02


@pytest.mark.parametrize("heading", ["", "SD", "{} SD", "{}"])
def test_columns_of_deviations_are_no_variables(heading):
    header = ["Sample", *(title for name in HEADER[1:] for title in (name, heading.format(name)))]
    rows = [
        [f"S{at}", *(cell for value in row for cell in (value, f"({value / 20:.2f})"))]
        for at, row in enumerate(POSITIVE)
    ]
    np.testing.assert_array_equal(read(pasted([header, *rows])).values, POSITIVE)


@pytest.mark.parametrize(
    "second", [["(1)", "(2)", "(3)", "(4)", "(5)", "(6)"], ["", "(317.9)", "(285.2)", "(238.2)", "(213.9)", "(193.0)"]]
)
def test_a_second_line_of_the_header_is_no_sample(second):
    data = read(pasted([HEADER, second, *samples(POSITIVE)]))
    np.testing.assert_array_equal(data.values, POSITIVE)
    assert not data.questions


def test_serial_numbers_stay_names():
    data = read(pasted([HEADER, *([f"({at + 1})", *row] for at, row in enumerate(POSITIVE))]))
    assert data.samples[:2] == ("(1)", "(2)")
    assert not data.questions
