"""One clean table, with what laboratories add to it."""

import numpy as np
import pytest

from pcastudio.files.reading import Pasted, read

VALUES = (np.random.default_rng(1).lognormal(0, 0.3, (12, 4)) * [5, 40, 0.8, 120]).round(2)
HEADER, *LINES = ["Sample,Ca,Mg,Fe,Zn", *(f"s{at},{','.join(map(str, row))}" for at, row in enumerate(VALUES))]
SHUFFLED = np.arange(12) * 7 % 25


def table(*lines):
    return Pasted("\n".join(lines))


def with_column(header, cells):
    return table(f"{HEADER},{header}", *(f"{line},{cell}" for line, cell in zip(LINES, cells, strict=True)))


@pytest.mark.parametrize("label", ["m/z", "Wavelength (nm)", "Reporting limit", "p-value", "Recovery (%)"])
@pytest.mark.parametrize("place", [0, 12])
def test_a_row_about_the_variables_is_left_out(label, place):
    data = read(table(HEADER, *LINES[:place], f"{label},4,42,0.9,110", *LINES[place:]))
    assert np.array_equal(data.values, VALUES) and label in data.questions[0].text


@pytest.mark.parametrize("label", ["DL", ""])
def test_an_unlike_first_row_is_asked_about(label):
    source = table(HEADER, f"{label},0.01,0.02,0.01,0.5", *LINES)
    assert np.array_equal(read(source, **read(source).questions[0].answers[1].options).values, VALUES)


def test_an_ordinary_control_and_a_numbered_outlier_are_samples():
    data = read(table(HEADER, "Control,5,41,0.8,119", *LINES, "s12,0.01,0.02,0.01,0.5"))
    assert (len(data), data.notices) == (14, ())


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("Taken", 20240301 + SHUFFLED),
        ("Entered", 45301 + SHUFFLED),
        ("Sample weight (g)", 0.5 + SHUFFLED / 1000),
        ("X,Y", [f"{at + 0.5},{9.5 - at}" for at in SHUFFLED]),
    ],
)
def test_a_column_about_the_samples_stays_out(header, cells):
    data = read(with_column(header, cells))
    assert np.array_equal(data.values, VALUES) and list(data.numbers) == header.split(",") and data.questions


def test_decimal_sample_numbers_are_asked_about():
    lines = (f"{at // 3 + 1}.{at % 3 + 1},{line.partition(',')[2]}" for at, line in enumerate(LINES))
    source = table("Oil,Ca,Mg,Fe,Zn", *lines)
    assert read(source, **read(source).questions[0].answers[1].options).samples[:2] == ("1.1", "1.2")


def test_ditto_marks_and_absent_classes():
    data = read(with_column("Class", ["EU", "〃", "〃", "n/a", "NA", "ditto"] * 2))
    assert data.classes == ("EU", "EU", "EU", None, "NA", "NA") * 2


@pytest.mark.parametrize(("code", "other", "missing"), [(9999, 3, 1), (-99, 3, 1), (999, 800, 0), (-99, -60, 0)])
def test_a_round_number_is_a_code_only_when_far_from_all_others(code, other, missing):
    data = read(table(HEADER, *LINES, f"s12,{code},{other},0.8,119"))
    assert (np.isnan(data.values).sum(), len(data.questions)) == (missing, missing)


def test_one_result_per_row_is_pointed_out():
    lines = (f"s{row},{'Ca Mg Fe Zn'.split()[column]},{value}" for (row, column), value in np.ndenumerate(VALUES))
    assert "pivot" in read(table("Sample,Element,Value", *lines)).questions[0].text
