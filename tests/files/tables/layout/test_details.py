from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pcastudio as ps
from pcastudio.files.sources import options_for
from pcastudio.files.tables.layout.details import match
from tests.files.tables.formats.test_workbooks import saved
from tests.shared import DATA, needs_data

NAMES = ["01", "02 rim", "02 core", "03", "031", "04"]
TABLE = [["Sample", "Ca", "Mg"], *([name, 1.5 + at**2, 7.25 - at % 3] for at, name in enumerate(NAMES))]
LIST = [
    ["Finds of 2024"],
    ["ID", "Colour", "Group", "Age"],
    ["04", "red", "Oak", 40],
    ["03", "blue", "Elm", 30],
    ["02", "red", "Elm", 20],
    ["01", "blue", "Oak", 10],
]


@pytest.mark.parametrize(
    ("sample", "place"), [("1", 0), ("1a", 0), ("12", -1), ("1-2", 1), ("1-2b", -1), ("7", -1), ("7a", -1), ("x", -1)]
)
def test_a_name_matches_one_row_or_none(sample, place):
    assert match([sample], ["1", "1-2", "7", "7", ""]) == [place]


@given(st.lists(st.text("01a ", max_size=3), max_size=6), st.text("01a ", min_size=1, max_size=4))
def test_the_order_of_the_list_does_not_matter(listed, sample):
    forward, backward = ([*names, None][match([sample], names)[0]] for names in (listed, listed[::-1]))
    assert forward == backward and sample.startswith(forward or "")


def test_details_are_joined_by_name(tmp_path):
    path = saved(tmp_path, List=LIST, Data=TABLE)
    data = ps.read(path, details="List")
    assert (data.classes, data.variables, data.sheets) == (("Oak", "Elm", "Elm", "Elm", None, "Oak"), ("Ca", "Mg"), ())
    assert data.labels == {"Colour": ("blue", "red", "red", "blue", "", "red")}
    np.testing.assert_array_equal(data.numbers["Age"], [10, 20, 20, 30, np.nan, 40])
    assert any(text.endswith("from it: 031.") for text in data.notices)
    other = ps.read(path, details=1, classes="colour")
    assert (other.classes[:2], list(other.labels), other.questions) == (("blue", "red"), ["Group"], ())


def test_a_list_is_offered_and_a_like_table_is_not(tmp_path):
    path = saved(tmp_path, Data=TABLE, List=[row[:3] for row in LIST])
    data = ps.read(path)
    declined, taken, _ = (ps.read(path, **answer.options) for answer in data.questions[0].answers)
    assert (data.classes, declined.classes, taken.classes[0]) == (None, None, "Oak")
    assert not declined.questions and not taken.questions
    like = [[*row, label] for row, label in zip(TABLE, ["Class", *"aaabbb"], strict=True)]
    assert not ps.read(saved(tmp_path, Data=TABLE, More=like), sheet="Data").questions


@pytest.mark.parametrize(("details", "words"), [("Data", "another sheet"), ("Other", "none of"), ("Note", "no list")])
def test_a_useless_list_is_explained(tmp_path, details, words):
    path = saved(tmp_path, Data=TABLE, Other=[["ID", "Group"], ["x", "a"], ["y", "b"]], Note=[["Hello"]])
    with pytest.raises(ps.Error, match=words):
        ps.read(path, sheet="Data", details=details)


def test_the_training_sheet_is_passed_over_in_its_own_workbook_only(tmp_path):
    path = saved(tmp_path, May=TABLE, June=TABLE[:3])
    options = options_for(ps.fit(ps.read(path, sheet="May"), components=1))
    test = ps.read(path, **options)
    assert (test.title, len(test), test.questions) == ("book.xlsx [June]", 2, ())
    assert "fitted on 'May'" in test.notices[0]
    assert ps.read(path, sheet="May", **options).sheets == ("May",)
    assert ps.read(path.rename(tmp_path / "other.xlsx"), **options).sheets == ("June",)
    several = ps.read(saved(tmp_path, May=TABLE, June=TABLE[:3], July=TABLE[:4]), **options)
    assert [answer.options["sheet"] for answer in several.questions[0].answers] == [["June", "July"], "June", "July"]


@needs_data
def test_glass_takes_its_classes_from_one_sheet_and_its_unknowns_from_another():
    path = DATA / "real" / "古代玻璃_附件.xlsx"
    data = ps.read(path, details="表单1", blanks="zero")
    assert (Counter(data.classes), list(data.labels)) == ({"铅钡": 49, "高钾": 20}, ["纹饰", "颜色", "表面风化"])
    assert ps.read(path, **options_for(ps.fit(data, components=2))).sheets == ("表单3",)
