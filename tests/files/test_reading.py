"""The public files, against their manifests, and the kinds of source."""

from collections import Counter

import numpy as np
import pytest

import pcastudio as ps
from pcastudio.core.errors import Error
from pcastudio.files.reading import Pasted, Reader, read
from pcastudio.files.sources import options_for
from tests.files.spectra.writing import X, band, write_text
from tests.shared import DATA, manifest, needs_data

ENTRIES = [(folder, entry) for folder in ("shapes", "real") for entry in manifest(folder)]
TRAINING = [pytest.param(DATA / f / e["file"], e, id=e["file"]) for f, e in ENTRIES if e.get("role") != "test"]
TESTS = [pytest.param(DATA / f / e["file"], e, id=e["file"]) for f, e in ENTRIES if e.get("role") == "test"]
EXPORTS = [
    pytest.param(DATA / "exports" / entry["file"], entry, id=entry["file"])
    for entry in manifest("exports")
    if "orientation" in entry or entry["kind"] in ("sheet_per_class", "summary_rows", "classes_in_names")
]
# Its listed reading comes at once, and the other two columns that could be the class are offered.
SEVERAL_CLASS_COLUMNS = ("eaux_quoted_decimal_comma.csv",)
CAUSES = {
    "bad_formulas_not_cached.xlsx": "O2:O31 have no saved value",
    "bad_empty_sheet.xlsx": "sheet is empty",
    "bad_truncated.xlsx": "damaged or incomplete",
    "bad_html_renamed.xls": "web page",
}


def agrees(data, entry):
    return (
        data.values.shape == (entry["samples"], entry["variables"])
        and np.isnan(data.values).sum() == entry.get("missing", 0)
        and np.nansum(data.values) == pytest.approx(entry["sum"], rel=1e-8)
        and (data.classes and Counter(filter(None, data.classes))) == entry["classes"]
    )


@needs_data
@pytest.mark.parametrize(("path", "entry"), TRAINING)
def test_public_file_behaves_as_listed(path, entry):
    if entry["expect"] == "refuse":
        with pytest.raises(Error, match=CAUSES[path.name]):
            read(path)
        return
    data = read(path, text_cells="missing")
    assert bool(read(path).questions) == (entry["expect"] == "ask" or path.name in SEVERAL_CLASS_COLUMNS)
    assert {question.text for question in data.questions} <= set(data.notices)
    answered = []
    for question in data.questions:
        for answer in question.answers:
            answered.append(read(path, **{"text_cells": "missing"} | answer.options))
            assert question.text not in answered[-1].notices
    for listed in (entry, *entry.get("other_readings", ())):
        assert any(agrees(reading, listed) for reading in (data, *answered))


@needs_data
@pytest.mark.parametrize(("path", "entry"), EXPORTS)
def test_an_export_is_read_as_listed(path, entry):
    data = read(path)
    answered = [read(path, **answer.options) for question in data.questions for answer in question.answers]
    if entry["expect"] == "read":
        assert agrees(data, entry) and not read(path, sheet=entry.get("sheet")).questions
    else:
        assert data.questions and any(agrees(reading, entry) for reading in answered)
    if entry.get("orientation") == "columns":
        assert read(path, orientation="columns").values.shape == (entry["samples"], entry["variables"])


@needs_data
@pytest.mark.parametrize(("path", "entry"), TESTS)
def test_public_test_file_gives_the_model_its_variables(path, entry):
    wanted = read(path.with_name(entry["model_file"])).variables
    data = read(path, expected=wanted)
    used = [at for at, name in enumerate(data.variables) if name != "pH"]
    assert (len(data), len(used), data.questions) == (entry["samples"], entry["variables"], ())
    assert data.values[:, used].sum() == pytest.approx(entry["sum"])


@needs_data
@pytest.mark.parametrize("path", sorted(DATA.glob("reference/*/t*.csv")), ids=lambda path: path.parent.name + path.stem)
def test_reference_tables_are_clean(path):
    import pandas as pd

    frame = pd.read_csv(path, index_col="Sample").drop(columns="Class", errors="ignore")
    data = read(path)
    assert (data.notices, data.samples, data.variables) == ((), tuple(frame.index), tuple(frame.columns))
    np.testing.assert_allclose(data.values, frame.to_numpy(float), rtol=1e-12)


def test_a_path_a_list_and_pasted_text_read_alike(tmp_path):
    text = "Sample\tCa\tNA\n01\t1.5\t2\n02\t2.5\t4\n"
    path = tmp_path / "water.xls"
    path.write_text(text, encoding="utf-16")
    for source in (path, str(path), [path], Pasted(text)):
        data = read(source)
        assert (data.samples, data.variables, data.values.tolist()) == (
            ("01", "02"),
            ("Ca", "NA"),
            [[1.5, 2], [2.5, 4]],
        )
    assert read(path).name == "water.xls"


def test_only_chosen_gap_choices_carry_over():
    source = Pasted("Sample,Pb,Cd\na,<0.5,1\nb,2,3\n")
    assert read(source).choices == {}
    data = read(source, text_cells="half", blanks="zero", names="Sample", decimal=".")
    assert (data.choices, data.values[0, 0], data.questions) == ({"text_cells": "half", "blanks": "zero"}, 0.25, ())


def test_a_folder_goes_to_the_spectrum_reader(tmp_path):
    for name in ("oak_1", "elm_1"):
        (tmp_path / f"{name}.txt").write_text("".join(f"{400 + x}\t{np.sin(x / 9):.4f}\n" for x in range(80)))
    data = read(tmp_path, classes_from="name:1", axis_unit="nm")
    assert (sorted(data.classes), data.axis.unit, data.values.shape) == (["elm", "oak"], "nm", (2, 80))
    with pytest.raises(Error, match="does not apply"):
        read(tmp_path, header=2)


def test_another_encoding_can_be_chosen(tmp_path):
    path = tmp_path / "t.csv"
    path.write_bytes("Проба;Медь;Цинк\nа;1,5;2\nб;2,5;3\n".encode("cp1251"))
    assert read(path, encoding="cp1251").variables == ("Медь", "Цинк")
    with pytest.raises(Error, match="not text in the encoding utf-8"):
        read(path, encoding="utf-8")


@pytest.mark.parametrize(("source", "words"), [("absent.xlsx", "no file or folder"), (7, "path"), ([], "path")])
def test_a_bad_source_is_explained(source, words):
    with pytest.raises(Error, match=words):
        read(source)


def test_a_locked_file_is_explained(tmp_path, monkeypatch):
    path = tmp_path / "t.xlsx"
    path.write_bytes(b"PK\x03\x04")

    def refuse(*_, **__):
        raise PermissionError

    monkeypatch.setattr(type(path), "open", refuse)
    with pytest.raises(Error, match="locked"):
        read(path)


def test_spectrum_files_and_a_table_serve_each_others_models(tmp_path):
    spectra = np.array([band(height=height) + height**2 / 9 for height in range(1, 6)])
    folder, sheet = tmp_path / "oils", tmp_path / "oils.csv"
    for number, spectrum in enumerate(spectra):
        write_text(folder / f"{number}.csv", y=spectrum)
    np.savetxt(sheet, np.vstack([X, spectra]), delimiter=",")
    remembered = {"text_cells": "half", "annotated": "number", "missing_code": "-999"}
    for training, test, choices in ((folder, sheet, {"block": "a"}), (sheet, folder, remembered)):
        data = read(training, **choices)
        model = ps.fit(data, components=1)
        options = options_for(model)
        assert choices.items() <= model.source.choices.items()
        assert np.allclose(model.project(read(test, **options)).scores, model.project(data).scores)


def test_two_columns_are_a_table_for_a_model_of_two_variables(tmp_path):
    path = write_text(tmp_path / "new.csv", header="Energy,Fat")
    assert read(path, expected=["Energy", "Fat"]).values.shape == (len(X), 2)


def test_other_choices_for_one_open_file_leave_earlier_readings_as_they_were(tmp_path):
    lines = ["Sample,Ca,Mg,Fe", *(f"w{at},{at % 5}.5,{at % 3}.25,{at % 4}.75" for at in range(9))]
    lines[4] = "w3,3.5,,-999"
    (tmp_path / "waters.csv").write_text("\n".join(lines))
    reader = Reader(tmp_path / "waters.csv")
    first = reader.attempt({}).outcome
    before = first.values.copy()
    assert reader.attempt({"blanks": "zero", "missing_code": "none"}).outcome.values[3].tolist() == [3.5, 0, -999]
    assert np.isnan(reader.attempt({"samples": "2:9", "missing_code": "-999"}).outcome.values[3, 1:]).all()
    np.testing.assert_array_equal(first.values, before)
    np.testing.assert_array_equal(reader.attempt({}).outcome.values, before)
