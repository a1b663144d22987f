"""Reading a test file for a model: its result depends on the model and the row alone."""

import numpy as np
import pandas as pd
import pytest

import pcastudio as ps
from pcastudio.files.sources import options_for
from tests.files.spectra.writing import omnic, write_text
from tests.synthetic import assays, spectra


def workbook(path, **sheets):
    path.parent.mkdir(exist_ok=True)
    with pd.ExcelWriter(path) as book:
        for name, data in sheets.items():
            table = pd.DataFrame(data.values, pd.Index(data.samples, name="Sample"), data.variables)
            table.to_excel(book, sheet_name=name)
    return path


def test_the_training_sheet_is_known_by_its_numbers_and_not_by_the_files_name(tmp_path):
    samples, controls = assays(), assays(4, seed=1)
    january = workbook(tmp_path / "jan" / "results.xlsx", QC=controls, Samples=samples)
    options = options_for(ps.fit(ps.read(january, sheet="Samples"), 2))
    february = ps.read(workbook(tmp_path / "feb" / "results.xlsx", QC=controls, Samples=assays(seed=2)), **options)
    assert february.sheets == ("Samples",) and february.questions
    trimmed = samples.take(np.arange(25))
    assert ps.read(workbook(tmp_path / "copy.xlsx", Samples=trimmed, New=controls), **options).sheets == ("New",)


def test_each_spectrum_is_taken_from_its_own_points(tmp_path):
    train = spectra()
    model, wanted = ps.fit(train, 2, steps=["keep(1020, 1100)"]), train.axis.positions[10:51]
    axes = [np.arange(990.3, 1300), np.arange(990.3, 1300), np.arange(1110.0, 1010, -2), np.arange(1015.1, 1105, 0.7)]
    for number, axis in enumerate(axes):
        write_text(tmp_path / f"{number}.csv", axis, np.sin(axis / 3))
    expected = [np.interp(wanted, np.sort(axis), np.sin(np.sort(axis) / 3)) for axis in axes]
    test = ps.read(tmp_path, fitted_on=model)
    result = model.project(test)
    np.testing.assert_allclose(result.data.values, expected, atol=1e-12)
    np.testing.assert_allclose(model.project(test.take(np.array([3, 0]))).scores, result.scores[[3, 0]])
    assert "own points onto the model's: 0, 1 and 3" in " ".join(result.notices)
    assert "range was cut" not in " ".join(result.notices)
    with pytest.raises(ps.Error, match="never extrapolated"):
        ps.fit(train, 2).project(test)


def test_a_block_is_never_taken_for_the_one_that_the_model_was_fitted_on(tmp_path):
    random = np.random.default_rng(0)
    for number in range(5):
        (tmp_path / f"{number}.spg").write_bytes(omnic([(name, 17, random.random(30)) for name in "ab"]))
    second, both = ps.fit(ps.read(tmp_path, block=2), 1), ps.fit(ps.read(tmp_path), 1)
    for_second = ps.read(tmp_path, fitted_on=second)
    np.testing.assert_allclose(second.project(for_second).scores, second.training.scores)
    with pytest.raises(ps.Error, match="fitted on the block 2"):
        second.project(ps.read(tmp_path))
    with pytest.raises(ps.Error, match="read for another model"):
        both.project(for_second)


AREAS = np.random.default_rng(0).uniform(1e4, 1e6, (12, 6)).round()
MEASURES = {"area": AREAS, "height": (AREAS / 7).round()}


def peak_table(path, *measures):
    table = pd.DataFrame({"row ID": range(1, 13), "row m/z": 100.1234 + 17.01 * np.arange(12)})
    table["row retention time"] = 1.11 + 0.73 * np.arange(12)
    for measure in measures:
        for sample in range(6):
            table[f"leaf_{sample}.mzML Peak {measure}"] = MEASURES[measure][:, sample]
    table.to_csv(path, index=False)
    return path


def long_table(path, *measures):
    table = pd.DataFrame({"Sample": [f"leaf {row % 6}" for row in range(72)]})
    table["Compound"] = [f"compound {'abcdefghijkl'[row // 6]}" for row in range(72)]
    for measure in measures:
        table[measure.title()] = MEASURES[measure].ravel()
    table.to_csv(path, index=False)
    return path


@pytest.mark.parametrize("write", [peak_table, long_table])
@pytest.mark.parametrize(("trained_on", "options"), [(("area", "height"), {"block": "height"}), (("height",), {})])
def test_a_model_of_heights_reads_heights_and_refuses_areas(tmp_path, write, trained_on, options):
    train = ps.read(write(tmp_path / "train.csv", *trained_on), **options)
    np.testing.assert_array_equal(train.values, MEASURES["height"].T)
    model = ps.fit(train, 2)
    both = write(tmp_path / "both.csv", "area", "height")
    np.testing.assert_allclose(model.project(ps.read(both, fitted_on=model)).scores, model.training.scores)
    for test in (ps.read(both), ps.read(write(tmp_path / "areas.csv", "area"), fitted_on=model)):
        with pytest.raises(ps.Error, match=r"fitted on the block .*eight"):
            model.project(test)


def test_a_measure_that_the_table_lacks_is_refused(tmp_path):
    with pytest.raises(ps.Error, match="no measure called 'Peak height'"):
        ps.read(peak_table(tmp_path / "train.csv", "area"), block="Peak height")


def test_a_model_s_measure_does_not_apply_to_a_dataframe(tmp_path):
    train = ps.read(peak_table(tmp_path / "train.csv", "area"))
    model = ps.fit(train, 2)
    test = ps.read(pd.DataFrame(train.values, columns=train.variables), fitted_on=model)
    np.testing.assert_allclose(model.project(test).scores, model.training.scores)


def by_class(data):
    return {name: data.take(np.flatnonzero(np.array(data.classes) == name)) for name in dict.fromkeys(data.classes)}


def test_every_sheet_of_a_workbook_with_a_sheet_per_class_is_read(tmp_path):
    model, sheets = ps.fit(assays(), 2), by_class(assays(12, seed=1))
    path = workbook(tmp_path / "test.xlsx", **sheets)
    for test in (ps.read(path), ps.read(path, fitted_on=model)):
        np.testing.assert_allclose(test.values, np.vstack([part.values for part in sheets.values()]))
        assert test.classes == tuple(name for name, part in sheets.items() for _ in part.samples)
        assert ps.read(path, **test.questions[0].answers[0].options).samples == test.samples
        assert ps.read(path, **test.questions[0].answers[1].options).sheets == ("A",)


def test_test_sheets_that_are_named_for_days_are_no_classes_and_may_have_other_columns(tmp_path):
    model, monday, tuesday = ps.fit(assays().take_columns(np.arange(7)), 2), assays(4, seed=1), assays(4, seed=2)
    sheets = {"Training": assays(), "Monday": monday, "Tuesday": tuesday.take_columns(np.arange(7)), "Means": monday}
    test = ps.read(workbook(tmp_path / "week.xlsx", **sheets), fitted_on=model)
    assert test.sheets == ("Monday", "Tuesday") and test.classes is None
    np.testing.assert_allclose(test.values, np.vstack([monday.values, tuesday.values])[:, :7])


@pytest.mark.parametrize(("names", "step"), [(("Sheet1", "Sheet2", "Sheet3"), 10), (("Raw", "Dried", "Corrected"), 0)])
def test_what_may_be_a_test_set_or_a_copy_is_not_joined_to_the_training_set_unasked(tmp_path, names, step):
    sheets = {name: assays().take(np.arange(10) + at * step) for at, name in enumerate(names)}
    train = ps.read(workbook(tmp_path / "all.xlsx", **sheets))
    assert train.sheets == names[:1] and train.questions[0].answers[1].options == {"sheet": list(names)}


def test_a_second_sheet_of_other_samples_stays_out_of_the_training_set(tmp_path):
    sheets = {"Reference": assays().take(np.arange(20)), "Market": assays().take(np.arange(20, 30))}
    assert ps.read(workbook(tmp_path / "all.xlsx", **sheets)).sheets == ("Reference",)


@pytest.mark.parametrize("workings", ["SD", "Scaled", "标准化数据"])
def test_a_sheet_of_workings_holds_no_test_samples(tmp_path, workings):
    path = workbook(tmp_path / "test.xlsx", Results=assays(4, seed=1), **{workings: assays(4, seed=2)})
    assert ps.read(path, fitted_on=ps.fit(assays(), 2)).sheets == ("Results",)
