"""Units that a row or a column states, between sheets and between training and test files."""

from dataclasses import replace

import numpy as np
import pytest

import pcastudio as ps
from pcastudio.core.data import editing, units
from tests.sheets import METALS, metals, saved, table, turned


def with_row(values, last="mg/kg", prefix="S", label="单位"):
    return table(METALS, values, prefix, below=[[label, *["mg/kg"] * 4, last]])


def unlabelled(values, last="mg/kg", prefix="S"):
    return with_row(values, last, prefix, label=None)


def in_columns(values, last="mg/kg", prefix="S"):
    return turned(with_row(values, last, prefix))


def as_list(values, last="mg/kg", prefix="S"):
    return [["样品", "元素", "含量", "单位"]] + [
        [f"{prefix}{row}", name, value, last if name == "Cd" else "mg/kg"]
        for row, own in enumerate(values.tolist())
        for name, value in zip(METALS, own, strict=True)
    ]


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        *(("mg/kg", other, True) for other in ("(mg/Kg)", "mg·kg-1", "mg kg⁻¹", "µg/g", "ug/g", "ppm", "mg / kg")),
        *(("mg/kg", other, True) for other in ("毫克/千克", "mg•kg-1", "10⁻⁶", "mg/dm³")),
        ("%", "g/100g", True),
        ("%", "wt.%", True),
        ("mM", "mmol/L", True),
        ("mg/L", "μg/mL", True),
        ("°C", "℃", True),
        *(("mg/kg", other, False) for other in ("μg/kg", "mg/100 g", "g/kg", "%", "ppb", "mg/g", "mmol/kg")),
        ("μS/cm", "mS/cm", False),
        ("mM", "μM", False),
        ("mg/g FW", "mg/100g FW", False),
        ("μg/m³", "mg/m3", False),
    ],
)
def test_spellings_of_a_unit(one, other, same):
    assert units.surely_differ(one, other) != same
    if same:
        assert not units.compare({"Cd": one}, {"Cd": other}, "a", "b")


@pytest.mark.parametrize("layout", [with_row, unlabelled, in_columns, as_list])
def test_a_test_file_in_another_unit_is_refused_also_by_a_saved_model(tmp_path, layout):
    ps.save(ps.fit(ps.read(saved(tmp_path / "a.xlsx", layout(metals(20)))), 2), tmp_path / "m.pcamodel")
    model, values = ps.load(tmp_path / "m.pcamodel"), metals(5, seed=1)

    def projected(unit):
        return model.project(ps.read(saved(tmp_path / "b.csv", layout(values, unit, "T")), fitted_on=model))

    with pytest.raises(ps.Error, match=r"other units than a.xlsx: Cd \(mg/100g against mg/kg\)"):
        projected("mg/100g")
    for unit in ("ppm", "-"):
        np.testing.assert_allclose(projected(unit).scores, model.project(values).scores)
        assert not any("other units" in notice for notice in projected(unit).notices)
    assert any("Cd (kcal against mg/kg)" in notice for notice in projected("kcal").notices)


def test_units_follow_a_renamed_variable_and_leave_the_model_id_alone(tmp_path):
    data = ps.read(saved(tmp_path / "a.xlsx", with_row(metals(20))))
    assert ps.fit(data, 2).fingerprint == ps.fit(replace(data, units={}), 2).fingerprint
    model = ps.fit(editing.rename_variable(data, 4, "镉"), 2)
    with pytest.raises(ps.Error, match=r"other units than a\.xlsx: 镉"):
        model.project(ps.read(saved(tmp_path / "b.xlsx", with_row(metals(5), "g/kg"))), columns={"镉": "Cd"})


def test_a_laboratory_s_name_is_no_unit_and_one_sample_in_another_unit_is_refused(tmp_path):
    header, *rows = as_list(metals(10))
    rows = [[*row[:3], "省农科院" if at < 25 else "市质检所", row[3]] for at, row in enumerate(rows)]
    header.insert(3, "检测单位")
    assert ps.read(saved(tmp_path / "a.csv", [header, *rows])).units == dict.fromkeys(METALS, "mg/kg")
    for row in rows[:5]:
        row[-1] = "ppm"
    assert len(ps.read(saved(tmp_path / "a.csv", [header, *rows]))) == 10
    for row in rows[:5]:
        row[-1] = "μg/kg"
    with pytest.raises(ps.Error, match="more than one unit"):
        ps.read(saved(tmp_path / "a.csv", [header, *rows]))


def test_sheets_in_different_units_are_not_joined(tmp_path):
    def book(last):
        parts = with_row(metals(8), prefix="G"), with_row(metals(8, 1), prefix="Y"), with_row(metals(8, 2), last, "C")
        return saved(tmp_path / "a.xlsx", **dict(zip(("甘肃", "云南", "四川"), parts, strict=True)))

    assert len(ps.read(book("μg/g"))) == 24
    with pytest.raises(ps.Error, match=r"四川.*Cd \(μg/kg against mg/kg\)") as refusal:
        ps.read(book("μg/kg"))
    assert {"sheet": "甘肃"} in [answer.options for answer in refusal.value.questions[0].answers]


def test_a_zero_in_training_does_not_hide_values_that_are_far_too_small():
    training, test = metals(20), metals(5, seed=1)
    training[3, 4] = 0
    model = ps.fit(training, 2)
    assert not model.project(test).notices
    assert any("unit may be wrong" in notice for notice in model.project(test * [1, 1, 1, 1, 0.001]).notices)
