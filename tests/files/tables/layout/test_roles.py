"""Numbers that are no measurements, and the choice of the class, for files and DataFrames alike."""

import io

import numpy as np
import pandas as pd
import pytest

import pcastudio as ps
from pcastudio.files.reading import Pasted, read
from pcastudio.files.tables.layout import set_words

RANDOM = np.random.default_rng(5)
VALUES = (RANDOM.lognormal(0, 0.4, (18, 5)) * [5, 40, 0.8, 120, 9]).round(2)
TABLE = pd.DataFrame(VALUES, columns=["Ca", "Mg", "Fe", "Zn", "Sr"])
NAMED = TABLE.assign(Sample=[f"w{at}" for at in range(18)])[["Sample", *TABLE]]
THREE = np.repeat(["Oak", "Elm", "Ash"], 6)
SCATTERED = RANDOM.permutation(900)[:18] + 100


def as_file(frame):
    return Pasted(frame.to_csv(index=False))


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("appleid", SCATTERED),
        ("Core no", SCATTERED),
        ("器物标号", SCATTERED),
        ("Flasche", RANDOM.permutation(18) + 40),
        ("Gesamt", VALUES.sum(axis=1).round(1)),
        ("Σ", VALUES[:, 1:].sum(axis=1).round(2)),
    ],
)
@pytest.mark.parametrize("form", [as_file, pd.DataFrame])
def test_ids_and_totals_are_set_aside_and_named(header, cells, form):
    data = read(form(NAMED.assign(**{header: cells})))
    assert np.array_equal(data.values, VALUES) and header in data.notices[0]


@pytest.mark.parametrize("header", ["Age", "Age (years)", "age_at_sampling", "BMI (kg/m2)", "年龄", "体重"])
@pytest.mark.parametrize("form", [as_file, pd.DataFrame])
def test_age_and_bmi_beside_substances_are_set_aside_with_a_question(header, form):
    table = form(NAMED.assign(**{header: SCATTERED / 20}))
    data = read(table)
    assert np.array_equal(data.values, VALUES) and header in data.questions[0].text
    kept = read(table, **data.questions[0].answers[1].options)
    assert kept.variables[-1] == header
    assert read(table, expected=kept.variables).variables == kept.variables


def test_age_shares_one_question_with_other_facts_and_can_be_predicted():
    data = read(as_file(NAMED.assign(Age=SCATTERED / 20, Latitude=VALUES[:, 0] + 30.123)))
    (question,) = data.questions
    assert "Age and Latitude" in question.text
    assert len(ps.fit(data, 1, kind="pls", response="Age").project(data).predicted) == len(NAMED)


def test_age_among_a_few_clinical_measures_is_a_variable():
    data = read(as_file(NAMED.set_axis(["Sample", "Age", "BMI", "Pulse", "Waist", "SBP"], axis=1)))
    assert np.array_equal(data.values, VALUES) and not data.notices


@pytest.mark.parametrize("header", ["Lipid", "Chlorid", "flavonoid", "(±)-Catechin", "Linalool, (±)-", "(+/-)-Camphor"])
def test_chemicals_are_measurements(header):
    data = read(as_file(NAMED.assign(**{header: SCATTERED})))
    assert (data.variables[-1], data.notices) == (header, ())


@pytest.mark.parametrize("label", ["Variationskoeffizient", "变异系数(%)", "C.V."])
def test_a_statistic_is_known_by_its_arithmetic(label):
    variation = (100 * VALUES.std(axis=0, ddof=1) / VALUES.mean(axis=0)).round(2)
    data = read(Pasted(f"{as_file(NAMED).text}{label},{','.join(map(str, variation))}"))
    assert np.array_equal(data.values, VALUES) and not data.questions


@pytest.mark.parametrize(("label", "cell"), [("%RSD", "{:.1f}"), ("{} SD", "{:.3f}"), ("", "{:.1f}%")])
def test_a_row_of_spreads_after_each_sample_is_skipped(label, cell):
    header, *lines = as_file(NAMED).text.split()
    spreads = [",".join([label.format(f"w{at}"), *map(cell.format, row / 40)]) for at, row in enumerate(VALUES)]
    data = read(Pasted("\n".join([header, *(line for pair in zip(lines, spreads, strict=True) for line in pair)])))
    assert np.array_equal(data.values, VALUES) and not data.questions


def test_a_class_called_sd_is_a_class():
    assert read(as_file(NAMED.assign(State=["SD", "TX"][::-1] * 9))).classes == ("TX", "SD") * 9


def test_replicate_numbers_under_names_written_once():
    lines = as_file(NAMED).text.split()[1:]
    data = read(Pasted("\n".join(["Sample,Ca,,,Mg,", ",1,2,3,1,2", *lines])))
    assert (data.variables, len(data)) == (("Ca 1", "Ca 2", "Ca 3", "Mg 1", "Mg 2"), 18)


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("User name", THREE),
        ("Operator", THREE),
        ("Matrix", "soil"),
        ("Interval", [f"top {at * 2 // 3}" for at in range(18)]),
    ],
)
def test_not_every_text_is_a_class(header, cells):
    data = read(as_file(NAMED.assign(**{header: cells})))
    assert (data.classes, data.samples[0], data.questions) == (None, "w0", ())


def test_rival_columns_are_offered_unless_one_is_headed_as_the_class():
    frame = NAMED.assign(Wood=THREE, Toast=["light", "dark"] * 9)
    (question,) = read(as_file(frame)).questions
    assert [read(as_file(frame), **answer.options).class_source for answer in question.answers] == ["Wood", "Toast", ""]
    assert not read(as_file(frame.rename(columns={"Toast": "Class"}))).notices


@pytest.mark.parametrize(
    ("names", "classes"),
    [
        ([f"{name}-{at % 6 + 1}" for at, name in enumerate(THREE)], tuple(THREE)),
        (
            [f"{name}{at % 6 + 1}" for at, name in enumerate(np.repeat(["对照", "低温", "CK"], 6))],
            ("对照",) * 6 + ("低温",) * 6 + ("CK",) * 6,
        ),
        ([f"S{at // 3}-{at % 3}" for at in range(18)], None),
        (np.repeat(list("abcdef"), 3), None),
    ],
)
def test_classes_are_offered_from_names_but_not_from_replicates(names, classes):
    source = as_file(NAMED.assign(Sample=names))
    offered = [read(source, **question.answers[1].options).classes for question in read(source).questions]
    assert offered == ([classes] if classes else [])


def test_sheet_names_are_matched_by_whole_words():
    assert all(map(set_words.is_test_sheet, ["Test", "test_set", "Xtest", "TestData", "Wine (validation)", "测试集"]))
    assert not any(map(set_words.is_test_sheet, ["Intestine", "Testis", "Newcastle farm", "latest"]))
    assert not set_words.is_training_sheet("Strain 4")


def test_a_frame_is_read_as_its_file_is():
    species = ["Barolo", "barolo", "Barbera"] * 6
    frame = TABLE.assign(**{"No.": range(1, 19)}, Species=species, Year=[2019, 2021] * 9)[
        ["No.", "Species", "Year", *TABLE]
    ]
    from_file, from_frame = read(as_file(frame)), read(pd.read_csv(io.StringIO(as_file(frame).text)))
    for data in (from_file, from_frame):
        assert (data.variables, set(data.classes), list(data.numbers)) == (
            tuple(TABLE),
            {"Barolo", "Barbera"},
            ["Year"],
        )
    assert (from_frame.samples, set(from_frame.notices) > set(from_file.notices)) == (from_file.samples, True)
    model = ps.fit(read(frame, variables="Year"), 2)
    assert "Year" in model.variables
    np.testing.assert_allclose(model.project(frame[:1]).scores, model.training.scores[:1])


def test_a_response_beside_spectra_stays_among_the_numbers():
    spectra = np.sin(np.arange(40) / 9) + RANDOM.random((18, 1))
    data = read(pd.DataFrame(spectra, columns=[f"{900 + 2 * at} nm" for at in range(40)]).assign(fat=VALUES[:, 0]))
    assert (data.axis.unit, data.numbers["fat"].tolist()) == ("nm", VALUES[:, 0].tolist())


@pytest.mark.parametrize("form", [as_file, pd.DataFrame])
def test_numbered_columns_are_judged_by_their_values(form):
    def numbered(values):
        return read(form(pd.DataFrame(values, NAMED["Sample"], range(1, 26)).reset_index()))

    peaks = RANDOM.lognormal(0, 1.5, 25) * RANDOM.lognormal(0, 0.15, (18, 25))
    assert (numbered(peaks).axis, numbered(peaks).notices) == (None, ())
    by_size = numbered(peaks[:, np.argsort(peaks.mean(axis=0))])
    assert by_size.axis is None and by_size.questions[0].answers[1].options == {"spectrum": "yes"}
    curves = numbered(np.sin(np.arange(25) / 5 + RANDOM.random((18, 1))))
    assert curves.axis and not curves.notices


@pytest.mark.parametrize("form", [as_file, pd.DataFrame])
def test_sex_is_the_class_only_where_no_other_column_could_be(form):
    table = NAMED.copy()
    table.insert(1, "Sex", list("FM" * 9))
    assert read(form(table)).class_source == "Sex"
    table.insert(1, "Diagnosis", THREE)
    assert read(form(table)).classes == tuple(THREE)


@pytest.mark.parametrize("samples", [280, 320])
def test_a_peak_table_of_many_samples_that_are_named_like_compounds_is_turned_over(samples):
    random = np.random.default_rng(0)
    areas = np.exp(random.normal(9, 2, (60, 1)) + random.normal(0, 0.4, (60, samples))).round(1)
    table = pd.DataFrame(areas, columns=[f"Urine-{at}-2" for at in range(samples)])
    table.insert(0, "MW", random.uniform(80, 900, 60).round(3))
    table.insert(0, "Compound", [f"{name} {at}x" for at, name in enumerate(["Alanine", "Glucose", "Taurine"] * 20)])
    assert np.array_equal(read(as_file(table)).values, areas.T)
