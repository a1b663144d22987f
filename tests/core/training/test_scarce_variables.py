"""Variables that few training samples have."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import pcastudio as ps
from pcastudio.core.model.training_table import recognise
from pcastudio.core.training import usable
from pcastudio.export.methods import methods_text
from tests.export.scenes import scene_of
from tests.synthetic import compounds, low_rank


def with_few_values(rows, count):
    data = compounds(rows, 12)
    values = np.array(data.values)
    values[count:, 4] = np.nan
    return replace(data, values=values)


@pytest.mark.parametrize(
    ("rows", "count", "kept"), [(24, 5, False), (24, 6, True), (90, 9, False), (90, 10, True), (8, 2, True)]
)
def test_a_variable_needs_ten_values_or_a_quarter_of_the_rows(rows, count, kept):
    data = with_few_values(rows, count)
    model, name = ps.fit(data), data.variables[4]
    assert (name in model.variables) == kept
    assert (f"Left out of the model, as too few samples have a value for them: {name}." in model.notices) != kept


def test_nearly_empty_rows_do_not_cost_the_others_their_variables():
    values = low_rank(40, 12, rank=2, noise=0.1)
    values[8:, 1:] = np.nan
    model = ps.fit(values)
    assert (len(model.rows.samples), len(model.variables)) == (8, 12)


def test_genuine_samples_that_have_such_variables_are_not_flagged():
    flagged = []
    for seed in range(5):
        values = low_rank(230, 60, rank=5, noise=0.01, seed=seed)
        values[4:30, 50:] = np.nan
        flagged.append(ps.fit(values[:30]).project(values[30:]).outside.mean())
    assert np.mean(flagged) < 0.1


def test_the_methods_text_names_them():
    data = with_few_values(30, 4)
    assert f"measured in too few samples were left out ({data.variables[4]})" in methods_text(scene_of(data))


def test_a_model_of_means_knows_a_sample_that_has_little_but_such_variables(monkeypatch):
    values = low_rank(80, 12, rank=3)
    values[8:, :4] = values[:2, 5:] = np.nan
    data = replace(compounds(80, 12), values=values, samples=tuple(f"s{row // 2}" for row in range(80)), classes=None)
    with monkeypatch.context() as patch:
        patch.setattr(usable, "_ENOUGH_VALUES", 2)
        model = ps.fit(data, average_replicates=True)
    assert ps.fit(data, average_replicates=True).rows.excluded == ("s0", "s0")
    np.testing.assert_allclose(recognise(model, data).fitted.values, (values[::2] + values[1::2]) / 2)


def test_a_model_of_means_that_has_such_a_variable_still_knows_its_table(monkeypatch):
    data = replace(with_few_values(40, 6), samples=tuple(f"s{row // 2}" for row in range(40)), classes=None)
    with monkeypatch.context() as patch:
        patch.setattr(usable, "_ENOUGH_VALUES", 2)
        model = ps.fit(data, average_replicates=True)
    means = (data.values[::2] + data.values[1::2]) / 2
    np.testing.assert_allclose(recognise(model, data, every_row=True).fitted.values, means)


@pytest.mark.parametrize("choices", [{}, {"average_replicates": True}])
@pytest.mark.parametrize("named", [True, False])
def test_the_replicates_of_four_samples_are_four_values(named, choices):
    values = low_rank(240, 60, rank=5, noise=0.3)
    rows = np.repeat(values[:40], 3, axis=0) + 0.05 * np.random.default_rng(1).normal(size=(120, 60))
    rows[12:, 50:] = np.nan
    names = [f"S{row // 3}-{row % 3 + 1}" if named else f"run {row}" for row in range(120)]
    table = pd.DataFrame(rows, index=names, columns=[f"assay {column}" for column in range(60)])
    model = ps.fit(table, **choices)
    assert len(model.variables) == 50
    assert model.project(pd.DataFrame(values[40:], columns=table.columns)).outside.mean() < 0.1
