"""Reference values as they are typed: with units, thousands, percentages and words."""

import csv

import numpy as np
import pytest

import pcastudio as ps
from tests.sheets import METALS, bands, metals, saved, table

AXIS = np.arange(1100, 1701, 10)
SPECTRA, AMOUNTS = bands(AXIS, 30)
LARGE = (300 * AMOUNTS).round()


def beside_spectra(cells, values=SPECTRA):
    return table(["Sugar", *AXIS.tolist()], [[cell, *row] for cell, row in zip(cells, values.tolist(), strict=True)])


def calibrated(path):
    return ps.fit(ps.read(path), kind="pls", response="Sugar")


@pytest.mark.parametrize("written", ["{:,.0f}", "{:,.0f} ppm", "{:,.1f} mg/L", "{:,.0f} ± 12"])
@pytest.mark.parametrize("factor", [1, 10])
@pytest.mark.parametrize("european", [False, True])
def test_thousands_follow_the_file_s_decimal_mark_beside_a_word(tmp_path, written, factor, european):
    rows = beside_spectra(["未测", *map(written.format, factor * LARGE[1:])])
    swap = str.maketrans(".,", ",.") if european else {}
    with (tmp_path / "a.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file, delimiter=";" if european else ",")
        writer.writerows([str(cell).translate(swap) for cell in row] for row in rows)
    np.testing.assert_array_equal(calibrated(tmp_path / "a.csv").training.amounts.measured, factor * LARGE[1:])


@pytest.mark.parametrize(("small", "large"), [("mg/L", "g/L"), ("μM", "mM"), ("ppb", "ppm")])
def test_two_units_are_refused_in_training_and_not_used_in_a_test(tmp_path, small, large):
    mixed = beside_spectra([f"{value / 1000} {large}" if value >= 1000 else f"{value:g} {small}" for value in LARGE])
    with pytest.raises(ps.Error, match="in different units"):
        calibrated(saved(tmp_path / "mixed.xlsx", mixed))
    model = calibrated(saved(tmp_path / "a.xlsx", beside_spectra([f"{value:g} {small}" for value in LARGE])))
    result = model.project(ps.read(tmp_path / "mixed.xlsx", fitted_on=model))
    np.testing.assert_allclose(result.predicted, LARGE, atol=10)
    assert result.amounts.measured is None
    assert any("in different units" in notice for notice in result.notices)


@pytest.mark.parametrize("written", [("{}%", "{}%"), ("{} mM", "{} mmol/L"), ("{}%", "{} wt.%"), ("{} g/L", "{}")])
@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_one_unit_in_several_spellings_and_a_bare_zero_are_used(tmp_path, written, suffix):
    cells = [0, *(written[at % 3 == 0].format(amount) for at, amount in enumerate(AMOUNTS[1:]))]
    model = calibrated(saved(tmp_path / f"a{suffix}", beside_spectra(cells)))
    np.testing.assert_array_equal(model.training.amounts.measured, [0, *AMOUNTS[1:]])


def test_a_workbook_s_own_percentage_among_typed_ones_is_refused(tmp_path):
    with pytest.raises(ps.Error, match="in different units"):
        calibrated(saved(tmp_path / "a.xlsx", beside_spectra([0.0355, *(f"{each}%" for each in AMOUNTS[1:])])))


def test_a_column_that_shows_its_own_decimal_mark_keeps_it(tmp_path):
    amounts = (AMOUNTS / 3).round(3)
    rows = [[str(cell).replace(".", ",") for cell in row] for row in beside_spectra(["未测"] * 30)]
    for row, amount in zip(rows[2:], amounts[1:], strict=True):
        row[1] = f"{amount:.3f}"
    (tmp_path / "a.csv").write_text("\n".join(map(";".join, rows)), encoding="utf-8")
    np.testing.assert_array_equal(calibrated(tmp_path / "a.csv").training.amounts.measured, amounts[1:])


@pytest.mark.parametrize("first", ["未测", "2.345"])
def test_points_that_may_part_thousands_are_asked_about(tmp_path, first):
    rows = [[str(cell).replace(".", ",") for cell in row] for row in beside_spectra([0] * 30)]
    for row, cell in zip(rows[1:], [first, *(f"{amount:.3f}" for amount in AMOUNTS[1:])], strict=True):
        row[1] = cell
    (tmp_path / "a.csv").write_text("\n".join(map(";".join, rows)), encoding="utf-8")
    assert {"decimal": "."} in [
        each.options for asked in ps.read(tmp_path / "a.csv").questions for each in asked.answers
    ]
    data = ps.read(tmp_path / "a.csv", decimal=".")
    np.testing.assert_array_equal(data.values, SPECTRA)
    measured = ps.fit(data, kind="pls", response="Sugar").training.amounts.measured
    np.testing.assert_array_equal(measured[-29:], AMOUNTS[1:])


def test_a_comma_that_a_workbook_leaves_in_doubt_is_refused(tmp_path):
    with pytest.raises(ps.Error, match="decimals or thousands"):
        calibrated(saved(tmp_path / "a.xlsx", beside_spectra([f"{value:,.0f} ppm" for value in LARGE])))


@pytest.mark.parametrize("scale", [1, 0.01])
def test_percentages_in_a_test_file_take_the_scale_of_the_calibration(tmp_path, scale):
    model = calibrated(saved(tmp_path / "a.xlsx", beside_spectra((scale * AMOUNTS).tolist())))
    values, amounts = bands(AXIS, 5, seed=1)
    path = saved(tmp_path / "b.csv", beside_spectra([f"{amount}%" for amount in amounts], values))
    result = model.project(ps.read(path, fitted_on=model))
    np.testing.assert_allclose(result.amounts.measured, scale * amounts)
    assert not result.notices


@pytest.mark.parametrize("factor", [0.01, 1000])
def test_reference_values_far_from_the_predictions_are_noted(tmp_path, factor):
    model = calibrated(saved(tmp_path / "a.xlsx", beside_spectra(AMOUNTS.tolist())))
    values, amounts = bands(AXIS, 5, seed=1)
    path = saved(tmp_path / "b.xlsx", beside_spectra((factor * amounts).tolist(), values))
    assert any("unit of the training set" in each for each in model.project(ps.read(path, fitted_on=model)).notices)


@pytest.mark.parametrize("word", ["ND", "<1"])
def test_a_value_below_the_limit_is_not_calibrated_on_among_variables_either(tmp_path, word):
    values = metals(30)
    sugar = (values @ [0.1, 0.05, 0.3, 0.01, 1]).round(3)
    rows = table([*METALS, "Sugar"], np.column_stack([values, sugar]))
    rows[1][-1] = word
    np.testing.assert_array_equal(calibrated(saved(tmp_path / "a.xlsx", rows)).training.amounts.measured, sugar[1:])
