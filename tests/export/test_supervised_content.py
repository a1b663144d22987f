"""What plots, tables and Methods say of the supervised kinds of model."""

from dataclasses import replace

import numpy as np
import pytest

import pcastudio as ps
from pcastudio.core.scene import Focus, Scene
from pcastudio.export.content.registry import TABLES, available_tables, chosen_sections
from pcastudio.export.methods import methods_text
from pcastudio.export.writers.word_tables import blocks
from pcastudio.gui.widgets.verdict_sheet import tally, verdict_sheet
from pcastudio.plots.catalogue import KINDS, draw
from tests.export.scenes import scene_of, table

CLASSES = ("red", "white", "rosé")


def with_amounts(data):
    return replace(data, numbers={"sugar": data.values @ np.arange(6.0)})


@pytest.mark.parametrize(
    "options",
    [
        {"kind": "plsda"},
        {"kind": "oplsda", "compare": ["red", "white"]},
        {"kind": "oplsda", "compare": "red"},
        {"kind": "pls", "response": "sugar"},
        {"kind": "pcr", "response": "sugar"},
    ],
    ids=str,
)
def test_every_plot_and_table_on_offer_is_made(options):
    train, test = (with_amounts(table(classes=CLASSES, seed=seed)) for seed in (0, 1))
    model = ps.fit(train, components=3, **options)
    scene = Scene.of(model, [model.project(test)], train)
    offered = [key for key, kind in KINDS.items() if kind.available(scene)]
    assert "coefficients" in offered
    assert all(draw(key, scene, Focus(selected=scene.tests[0].ids[:1])).caption for key in offered)
    assert all(kind.make(scene).columns for kind in available_tables(scene))


def test_classes_that_are_not_compared_are_not_called_excluded():
    train = table(classes=CLASSES)
    model = ps.fit(train, kind="oplsda", compare=np.array(["red", "white"]))
    scene = Scene.of(model, [], train)
    assert (len(scene.training), model.rows.excluded, scene.excluded) == (20, (), None)
    assert "Samples of other classes played no part." in methods_text(scene)
    assert "excluded" not in methods_text(scene) + draw("scores", scene).caption


def test_an_excluded_sample_of_a_compared_class_is_still_shown():
    train = table(classes=CLASSES)
    model = ps.fit(train, kind="oplsda", compare=["red", "white"], exclude_samples=["tr0"])
    assert model.rows.excluded == Scene.of(model, [], train).excluded.samples == ("tr0",)


def test_a_sample_beyond_the_calibrated_range_is_not_counted_as_outside_the_model():
    generator = np.random.default_rng(0)
    amounts, band = np.linspace(4, 6, 40), np.arange(1.0, 7)
    train = replace(
        table(40, classes=()),
        values=np.outer(amounts, band) + 0.01 * generator.normal(size=(40, 6)),
        numbers={"sugar": amounts},
    )
    model = ps.fit(train, kind="pls", response="sugar", components=1)
    result = model.project(np.outer([5, 6.1], band))
    scene = Scene.of(model, [result], train)
    assert tally(scene) == "2 test samples: 1 within the model, 1 beyond the calibrated range."
    assert [column.key for column in verdict_sheet(scene).columns[:4]] == ["sample", "predicted", "margin", "verdict"]


def test_the_report_of_a_supervised_model_keeps_to_that_model_at_first():
    train = table()
    keys = [section.key for section in chosen_sections(Scene.of(ps.fit(train, kind="oplsda"), [], train), None)]
    assert keys == ["data", "components", "discriminant", "markers", "outliers", "differences", "classes"]


def test_reference_values_in_a_test_file_are_not_called_a_spare_variable():
    result = ps.fit(table(), kind="pls", response="v0").project(table(seed=1))
    assert result.amounts.measured is not None and not any("v0" in notice for notice in result.notices)


def test_the_summary_of_a_calibration_has_no_r2_that_could_be_taken_for_that_of_the_predictions():
    scene = scene_of(with_amounts(table()), kind="pls", response="sugar", components=2)
    facts = dict(TABLES["summary"].make(scene).rows)
    assert "R² (%)" not in facts and facts["Predicts"] == "sugar"
    assert facts["R²X (%)"] == pytest.approx(100 * scene.model.explained_variance.sum(), abs=0.005)
    assert facts["RMSECV"] == pytest.approx(scene.model.rmsecv, rel=1e-3)


def test_a_small_fold_change_is_not_printed_as_zero():
    train = table()
    values = train.values.copy()
    values[1::2, 0] /= 50_000
    scene = scene_of(replace(train, values=values), kind="plsda", components=2)
    (columns,) = blocks(TABLES["markers"].make(scene))
    (ratios,) = [column.texts for column in columns if column.title == "Fold change (white / red)"]
    expected = values[1::2, 0].mean() / values[::2, 0].mean()
    assert ratios[columns[0].texts.index("v0")] == f"{expected * 1e5:.2f}×10⁻⁵"


def test_of_many_loadings_a_page_has_the_largest():
    scene = scene_of(table(width=70), kind="plsda", components=2)
    (printed,) = TABLES["loadings"].for_page(scene)
    sizes = np.sort(np.abs(scene.model.loadings).max(axis=1))[::-1]
    assert [max(map(abs, row[1:])) for row in printed.rows] == sizes[:20].tolist()


def test_replicates_are_counted_as_measurements_in_the_cross_validated_verdicts():
    train = table()
    names = tuple(f"S{row % 10}-{row // 10 + 1}" for row in range(30))
    values = np.tile(train.values[:10], (3, 1)) + 0.01 * train.values
    scene = scene_of(replace(train, samples=names, values=values), components=2)
    assert "comprised 10 samples" in methods_text(scene)
    (matrix,), (figures,) = (TABLES[key].for_page(scene) for key in ("confusion", "trust"))
    assert "Of 30 measurements" in matrix.note and figures.headers[1] == "Measurements"
