"""Ordinary tables that only resemble replicates side by side, computed columns or misspelt classes."""

import itertools

import numpy as np
import pandas as pd
import pytest

import pcastudio as ps
from pcastudio.files.reading import Pasted

ROWS = 30
AMOUNTS = np.random.default_rng(5).lognormal(0, 0.4, (ROWS, 3)) * [15, 40, 8]
NOISE = np.random.default_rng(6).normal(size=(ROWS, 6))
CLOSE = AMOUNTS.repeat(2, axis=1) * (1 + 0.02 * NOISE)
CODED = np.array(list(itertools.product([-0.5, 0.5], [-1.4, 0, 1.4])) * 5)


def frame(headers, values):
    return pd.DataFrame(values.round(3), pd.Index([f"s{row}" for row in range(ROWS)], name="Sample"), headers)


@pytest.mark.parametrize(
    ("headers", "values"),
    [
        ("Vitamin B1,Vitamin B2,Vitamin K1,Vitamin K2", CLOSE[:, :4]),
        ("C18:1,C18:2,C20:1,C20:2", CLOSE[:, :4]),
        ("pH day 1,pH day 2,Brix day 1,Brix day 2", CLOSE[:, :4]),
        ("Clay 10,Clay 20,Silt 10,Silt 20", CLOSE[:, :4]),
        ("Brix 1,Brix 2,Acid 1,Acid 2", CLOSE[:, :4] * [1, 1.06, 1, 0.94]),
        ("Heat 1,Heat 2,Flow 1,Flow 2", [300, 300, 5, 5] * (1 + 0.03 * NOISE[:, :4])),
        ("Root Cd,Root Pb,Root Zn,Shoot Cd,Shoot Pb,Shoot Zn", CLOSE[:, [0, 2, 4, 1, 3, 5]] / [1, 1, 1, 3, 3, 3]),
        ("Yield,Purity,Colour,Stirring,Heating", np.column_stack([AMOUNTS, CODED])),
    ],
)
def test_measurements_are_read_whole(headers, values):
    table = frame(headers.split(","), values)
    data = ps.read(Pasted(table.to_csv()))
    assert (data.variables, data.notices) == (tuple(table.columns), ())
    np.testing.assert_array_equal(data.values, table.values)


def test_samples_with_the_same_few_scores_are_no_replicates():
    scores = np.random.default_rng(0).integers(1, 4, (90, 3))
    assert ps.fit(scores, 2).rows.independent == 90


def with_classes(*labels):
    return frame(["Ca", "Mg", "Fe"], AMOUNTS).assign(Class=[*labels, *["Barolo", "Site A", "Type 1"] * 10][:ROWS])


@pytest.mark.parametrize("slip", ["Barollo", "Barlo", "Baorlo", "barola"])
@pytest.mark.parametrize("pasted", [True, False])
def test_a_class_that_may_be_misspelt_is_asked_about(slip, pasted):
    source = Pasted(with_classes(slip).to_csv()) if pasted else with_classes(slip)
    data = ps.read(source)
    assert data.classes[0] == slip and f"'{slip}' for 'Barolo'" in data.questions[0].text
    kept, merged = (ps.read(source, **answer.options) for answer in data.questions[0].answers)
    assert (kept.classes[0], merged.classes[0], kept.questions, merged.questions) == (slip, "Barolo", (), ())


@pytest.mark.parametrize(("typed", "taken", "asked"), [("ＣＫ", "CK", False), ("ck", "ck", True), ("CK.", "CK.", True)])
def test_a_short_code_typed_otherwise_is_merged_or_asked_about(typed, taken, asked):
    data = ps.read(frame(["Ca", "Mg", "Fe"], AMOUNTS).assign(Class=[*[*(["CK", "T1"] * ROWS)][: ROWS - 1], typed]))
    assert (data.classes[-1], bool(data.questions)) == (taken, asked)


@pytest.mark.parametrize("labels", [["Site B"], ["Type 2"], ["Type 11"], ["Barbera"], ["Barola"] * 4])
def test_another_class_is_no_slip(labels):
    assert ps.read(with_classes(*labels)).notices == ()


def test_a_test_table_that_was_read_as_replicates_is_refused_with_the_remedy():
    source = Pasted(frame(["Cu 1", "Cu 2", "Zn 1", "Zn 2"], CLOSE[:, :4]).to_csv())
    model = ps.fit(ps.read(source, duplicates="keep"), 2)
    with pytest.raises(ps.Error, match='duplicates="keep"'):
        model.project(ps.read(source))
    np.testing.assert_allclose(model.project(ps.read(source, fitted_on=model)).scores, model.training.scores)
