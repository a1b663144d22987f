"""Test workbooks in which some sheets have other headers than the model."""

import numpy as np
import pytest

import pcastudio as ps
from tests.sheets import METALS, bands, metals, saved, table

AXIS, OTHER = np.arange(1100, 1701, 4.0), np.arange(1000.5, 1801, 3.3).round(1)
WITH_UNITS = [f"{name}(mg/kg)" for name in METALS]


@pytest.mark.parametrize("name", ["四月", "Prediction results"])
@pytest.mark.parametrize("headers", [WITH_UNITS, list("铜锌铅锰镉")])
def test_a_sheet_that_is_passed_over_is_named(tmp_path, name, headers):
    model = ps.fit(ps.read(saved(tmp_path / "a.xlsx", table(METALS, metals(20)))), 2)
    sheets = {"三月": table(METALS, metals(3, 1), "T"), name: table(headers, metals(3, 2), "U")}
    result = model.project(ps.read(saved(tmp_path / "b.xlsx", **sheets), fitted_on=model))
    assert result.samples == ("T1", "T2", "T3")
    assert any(name in notice for notice in result.notices)


def test_the_training_sheet_does_not_stand_in_for_a_test_sheet_with_other_headers(tmp_path):
    path = saved(tmp_path / "a.xlsx", 训练集=table(METALS, metals(20)), 测试集=table(WITH_UNITS, metals(4, 1), "T"))
    model = ps.fit(ps.read(path), 2)
    result = model.project(ps.read(path, fitted_on=model), columns=dict(zip(METALS, WITH_UNITS, strict=True)))
    np.testing.assert_allclose(result.scores, model.project(metals(4, 1)).scores)


def test_a_sheet_of_spectra_on_other_points_is_read_as_the_test_set_or_named(tmp_path):
    later = table(OTHER, bands(OTHER, 4, 1)[0], "U")
    path = saved(tmp_path / "a.xlsx", 训练集=table(AXIS, bands(AXIS, 20)[0]), 测试集=later)
    model = ps.fit(ps.read(path), 2)
    assert model.project(ps.read(path, fitted_on=model)).samples == ("U1", "U2", "U3", "U4")
    data = ps.read(saved(tmp_path / "b.xlsx", 三月=table(AXIS, bands(AXIS, 3, 2)[0]), Raman=later), fitted_on=model)
    assert len(data) == 3
    assert any("Raman" in notice for notice in data.notices)


def test_a_sheet_of_conditions_is_neither_read_nor_named(tmp_path):
    conditions = [["参数", "最小", "最大"], ["功率", 1200, 1500], ["流速", 0.8, 1.2]]
    path = saved(tmp_path / "a.xlsx", 数据=table(METALS, metals(20)), 测试条件=conditions)
    data = ps.read(path, fitted_on=ps.fit(ps.read(path, sheet="数据"), 2))
    assert (len(data), data.notices) == (20, ())
