"""Text with and without spaces."""

from hypothesis import given, settings
from hypothesis import strategies as st

from pcastudio.core.wrapping import columns, shorten_name, without_shared_words, wrap


def test_words_stay_whole_and_chinese_breaks_anywhere():
    assert wrap("one two three four", 9) == ["one two", "three", "four"]
    assert wrap("甘肃陇西内蒙古固阳", 8) == ["甘肃陇西", "内蒙古固", "阳"]
    assert wrap("样品的PC1得分", 8) == ["样品的", "PC1得分"]


def test_no_line_starts_with_a_closing_sign_or_ends_with_an_opening_one():
    assert wrap("甘肃陇西、固阳", 8) == ["甘肃陇", "西、固阳"]
    assert wrap("总多糖《药典》", 8) == ["总多糖", "《药典》"]


def test_a_name_keeps_both_ends():
    assert shorten_name("Compound number 17", 11) == "Compou…r 17"


def test_a_decimal_number_is_cut_only_where_nothing_else_fits():
    assert shorten_name("140.0683__39.73", 12) == "140.0683…"
    assert shorten_name("140.0683__39.73", 6) == "140…73"


def test_names_can_lose_the_words_that_they_all_share():
    assert without_shared_words(["2026_north_plot_7_r1", "2026_south_plot_9_r1"]) == ["north…7", "south…9"]
    assert without_shared_words(["Batch A-1", "Batch B-2"]) == ["…A-1", "…B-2"]
    for names in (["only one"], ["a b", "b a"], ["S1", "S2"]):
        assert without_shared_words(names) == names


@settings(derandomize=True)
@given(st.text("ab 甘肃。(、)", max_size=60), st.integers(4, 20))
def test_lines_fit_and_lose_nothing(text, room):
    lines = wrap(text, room)
    assert all(0 < columns(line) <= room for line in lines)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
