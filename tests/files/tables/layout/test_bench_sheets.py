"""Sheets that hold more than a table of samples: replicates side by side, workings, and a test set."""

import numpy as np
import pytest

import pcastudio as ps
from pcastudio.files.reading import Pasted

RANDOM = np.random.default_rng(3)
VALUES = (RANDOM.lognormal(0, 0.3, (12, 4)) * [15, 40, 8, 120]).round(2)
TRIPLICATES = (VALUES[:, :, None] * RANDOM.normal(1, 0.02, (12, 4, 3))).round(2)
STANDARDISED = ((VALUES - VALUES.mean(axis=0)) / VALUES.std(axis=0)).round(3)
ELEMENTS = ("Ca", "Mg", "Fe", "Zn")
HEADER = "Sample,Ca,Mg,Fe,Zn"


def lines(*blocks, name="s"):
    return [f"{name}{at}," + ",".join(map(str, row)) for at, row in enumerate(np.column_stack(blocks).tolist())]


def table(*rows):
    return Pasted("\n".join(rows))


def answered(source, data, answer):
    return ps.read(source, **data.questions[0].answers[answer].options)


@pytest.mark.parametrize(
    "endings", [(" 1", " 2", " 3"), ("_a", "_b", "_c"), (" Rep1", " Rep2", " Rep3"), ("①", "②", "③"), ("", "", "")]
)
def test_replicates_side_by_side_become_rows(endings):
    header = "Sample," + ",".join(name + ending for name in ELEMENTS for ending in endings)
    source = table(header, *lines(TRIPLICATES.reshape(12, -1)))
    data = ps.read(source)
    assert data.variables == ELEMENTS and data.samples[:4] == ("s0", "s0", "s0", "s1")
    np.testing.assert_array_equal(data.values, TRIPLICATES.transpose(0, 2, 1).reshape(36, 4))
    np.testing.assert_array_equal(answered(source, data, 0).values, data.values)
    assert answered(source, data, 1).values.shape == (12, 12)
    model = ps.fit(data, 2)
    test = ps.read(table(header, lines(TRIPLICATES.reshape(12, -1))[0]), fitted_on=model)
    np.testing.assert_allclose(model.project(test).scores, model.training.scores[:3])


def test_a_replicate_keeps_its_non_detect_and_a_lost_one_gives_no_row():
    header = "Sample,Ca 1,Ca 2,Ca mean,Pb 1,Pb 2,Pb mean"
    data = ps.read(table(header, "a,5.1,5.2,5.15,0.5,<0.2,0.3", "b,7.1,,7.1,0.9,,0.9", "c,6,6.1,6.05,0.7,0.71,0.7"))
    assert data.samples == ("a", "a", "b", "c", "c")
    assert data.values[:, 1].tolist() == [0.5, 0.1, 0.9, 0.7, 0.71]


def test_numbered_compounds_are_no_replicates():
    data = ps.read(table("Sample,Rb1,Rb2,Rg1,Rg2", *lines(VALUES)))
    assert (data.variables, data.questions) == (("Rb1", "Rb2", "Rg1", "Rg2"), ())


@pytest.mark.parametrize(
    "computed", [STANDARDISED, np.log10(VALUES).round(4), STANDARDISED @ RANDOM.normal(size=(4, 4))]
)
def test_columns_that_were_computed_from_the_variables_stay_out(computed):
    data = ps.read(table(f"{HEADER},one,two,three,four", *lines(VALUES, computed)))
    assert data.variables == ELEMENTS and "computed" in data.questions[0].text


def test_signed_measurements_stay_in():
    data = ps.read(table(f"{HEADER},a*,b*", *lines(VALUES, RANDOM.normal(size=(12, 2)).round(2))))
    assert (len(data.variables), data.questions) == (6, ())


@pytest.mark.parametrize("header", ["称样量/g", "海拔/m", "贮藏时间/d", "Storage day", "东经", "相似度"])
def test_a_fact_is_known_with_its_unit(header):
    data = ps.read(table(f"{HEADER},{header}", *lines(VALUES, RANDOM.uniform(1, 9, 12).round(2))))
    assert data.variables == ELEMENTS and header in data.questions[0].text


def test_standardised_values_below_the_table_are_no_samples():
    data = ps.read(table(HEADER, *lines(VALUES), "Standardised", HEADER, *lines(STANDARDISED)))
    assert np.array_equal(data.values, VALUES) and "2 tables" in data.questions[0].text
    assert len(ps.read(table(HEADER, *lines(VALUES), HEADER, *lines(VALUES * 2, name="t")))) == 24


@pytest.mark.parametrize(
    "rows",
    [
        [f"{HEADER},Set", *(f"{line},{'train' if at < 9 else 'test'}" for at, line in enumerate(lines(VALUES)))],
        ["训练集", HEADER, *lines(VALUES)[:9], "测试集", HEADER, *lines(VALUES)[9:]],
        [HEADER, "Calibration set", *lines(VALUES)[:9], "Validation set", *lines(VALUES)[9:]],
    ],
)
def test_a_test_set_in_the_training_sheet_stays_out_of_the_model(rows):
    train = ps.read(table(*rows))
    assert np.array_equal(train.values, VALUES[:9]) and train.classes is None
    assert len(answered(table(*rows), train, 1)) == 12
    assert np.array_equal(ps.read(table(*rows), fitted_on=ps.fit(train, 2)).values, VALUES[9:])


def with_labels(header, labels):
    return table(f"{HEADER},{header}", *(f"{line},{label}" for line, label in zip(lines(VALUES), labels, strict=False)))


def test_an_unknown_origin_is_no_class():
    source = with_labels("产地", ["甘肃"] * 5 + ["宁夏"] * 4 + ["宁 夏", "未知", "未知"])
    data = ps.read(source)
    assert data.classes[8:] == ("宁夏", "宁夏", None, None) and answered(source, data, 1).classes[-1] == "未知"


def test_a_test_files_classes_are_known_by_the_models():
    model = ps.fit(ps.read(with_labels("Origin", ["north", "south"] * 6)), 2)
    known = ps.read(with_labels("Origin", ["north", "south", "east", "north"]), fitted_on=model)
    assert known.classes == ("north", "south", "east", "north")
    other = ps.read(with_labels("Sender", ["Acme", "Bell"] * 3), fitted_on=model)
    assert other.classes is None and other.labels["Sender"][:2] == ("Acme", "Bell")


@pytest.mark.parametrize(("cell", "value"), [("1.5×10⁻²", 0.015), ("2×10^3", 2000), ("3。86", 3.86)])
def test_a_number_as_it_is_typed(cell, value):
    assert ps.read(table(HEADER, *lines(VALUES), f"s12,{cell},40,8,120")).values[-1, 0] == value
