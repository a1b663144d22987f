"""Tables below one another, whose headers may differ."""

import numpy as np
import pytest

import pcastudio as ps
from tests.sheets import METALS, bands, metals, saved, table, turned

AXIS = np.linspace(1100, 1700, 61)
pytestmark = pytest.mark.parametrize("suffix", [".xlsx", ".csv"])


def readings(path):
    (question,) = ps.read(path).questions
    return [ps.read(path, **answer.options) for answer in question.answers]


@pytest.mark.parametrize("order", [[4, 3, 2, 1, 0], [1, 0, 2, 3, 4]])
def test_every_answer_reads_a_table_under_its_own_header(tmp_path, suffix, order):
    values = metals(12)
    second = table(np.array(METALS)[order], values[6:, order], "T")
    path = saved(tmp_path / f"a{suffix}", [*table(METALS, values[:6]), [], *second])
    first, later = readings(path)
    np.testing.assert_array_equal(first.values, values[:6])
    np.testing.assert_array_equal(later.values[:, [later.variables.index(name) for name in METALS]], values[6:])
    for rows in ("10:15", "2:7,10:15"):
        with pytest.raises(ps.Error, match="below row 9"):
            ps.read(path, samples=rows)


def test_tables_with_the_headers_in_another_language_can_be_read_as_one(tmp_path, suffix):
    values = metals(12)
    path = saved(tmp_path / f"a{suffix}", [*table(METALS, values[:6]), [], *table(list("铜锌铅锰镉"), values[6:], "T")])
    _, both, later = readings(path)
    np.testing.assert_array_equal(both.values, values)
    assert later.variables == tuple("铜锌铅锰镉")


def test_a_heading_with_only_a_few_of_the_names_leaves_the_first_header_in_force(tmp_path, suffix):
    values = metals(12)
    second = table(["Cu", None, None, "Mn (total)", None], values[6:], "T", corner="白葡萄")
    later = readings(saved(tmp_path / f"a{suffix}", [*table(METALS, values[:6]), [], *second]))[-1]
    assert later.variables == tuple(METALS)
    np.testing.assert_array_equal(later.values, values[6:])


@pytest.mark.parametrize("corner", ["样品", "Sample ID", None])
@pytest.mark.parametrize("shift", [0, 0.12])
def test_the_same_axis_again_is_no_sample(tmp_path, suffix, corner, shift):
    values = bands(AXIS, 20)[0]
    rows = [*table(AXIS, values[:10], corner=corner), *table(AXIS + shift, values[10:], "T", corner)]
    data = ps.read(saved(tmp_path / f"a{suffix}", rows))
    np.testing.assert_array_equal(data.values, values)
    np.testing.assert_array_equal(data.axis.positions, AXIS)


@pytest.mark.parametrize("corner", ["样品", None])
@pytest.mark.parametrize("other", [AXIS[::-1], AXIS + 20, AXIS + 900])
def test_another_axis_begins_another_table(tmp_path, suffix, corner, other):
    first, second = bands(AXIS, 10)[0], bands(other, 8, seed=1)[0]
    path = saved(tmp_path / f"a{suffix}", [*table(AXIS, first, corner=corner), [], *table(other, second, "T", corner)])
    upper, lower = readings(path)
    np.testing.assert_array_equal(upper.values, first)
    np.testing.assert_array_equal(lower.values, second)
    np.testing.assert_array_equal(lower.axis.positions, other)


def test_a_repeated_header_of_retention_times_is_still_the_header(tmp_path, suffix):
    times, values = [3.21, 5.87, 8.02, 12.4, 22.9], metals(14)
    data = ps.read(saved(tmp_path / f"a{suffix}", [*table(times, values[:7]), *table(times, values[7:], "T")]))
    assert data.variables == tuple(map(str, times))
    np.testing.assert_array_equal(data.values, values)


def test_rising_curves_in_the_range_of_their_axis_are_samples(tmp_path, suffix):
    minutes = np.arange(5, 101, 5)
    dissolved = (100 * (1 - np.exp(-np.linspace(0.01, 0.05, 12)[:, None] * minutes))).round(2)
    data = ps.read(saved(tmp_path / f"a{suffix}", table(minutes, dissolved)))
    np.testing.assert_array_equal(data.values, dissolved)


def test_rising_curves_without_names_are_samples(tmp_path, suffix):
    minutes = np.arange(10, 101, 10)
    released = np.random.default_rng(0).uniform(5, 12, (12, 10)).cumsum(axis=1).round(1)
    rows = table(minutes, released, corner=None)
    for row in rows[2::2]:
        row[0] = None
    np.testing.assert_array_equal(ps.read(saved(tmp_path / f"a{suffix}", rows), header="1").values, released)


def test_a_block_in_another_unit_is_another_table(tmp_path, suffix):
    values = metals(12)
    upper = table(METALS, values[:6], below=[["单位", *["mg/kg"] * 5]])
    lower = table(METALS, 1000 * values[6:], "T", below=[["单位", *["μg/kg"] * 5]])
    found = [(len(data), data.units["Cd"]) for data in readings(saved(tmp_path / f"a{suffix}", upper + lower))]
    assert found == [(6, "mg/kg"), (6, "μg/kg")]


@pytest.mark.parametrize("points", [18, 31, 61])
@pytest.mark.parametrize("references", [["Protein (%)"], ["水分", "蛋白质"]])
def test_reference_values_below_spectra_in_columns_do_not_turn_the_table(tmp_path, suffix, points, references):
    axis = np.linspace(1100, 1700, points).round(2)
    values, amounts = bands(axis, 30)
    rows = turned(table(axis, values, corner="Wavelength (nm)")) + [[name, *amounts.tolist()] for name in references]
    data = ps.read(saved(tmp_path / f"a{suffix}", rows))
    np.testing.assert_array_equal(data.values, values)
    np.testing.assert_array_equal(data.numbers[references[0]], amounts)
