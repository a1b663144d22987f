import csv
import errno
import re
import subprocess
import sys
import tempfile
import zipfile
from dataclasses import replace

import numpy as np
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

import pcastudio as ps
from pcastudio.core import progress
from pcastudio.core.groups import Group
from pcastudio.core.messages import speaking
from pcastudio.core.scene import Scene
from pcastudio.core.table import Table, named_columns
from pcastudio.core.workspace.holdings import Entry
from pcastudio.export.calculation import save_calculation
from pcastudio.export.content.kinds import TableKind
from pcastudio.export.content.registry import TABLES
from pcastudio.export.content.summary import comparison_table, summary_table
from pcastudio.export.results import as_text, results_table, safe_text, save_results
from pcastudio.export.writers import xlsx
from tests.export.scenes import (
    ODD_NAMES,
    Marked,
    cancelled_after,
    changed,
    odd,
    scene_of,
    table,
    usual,
    with_cells,
    with_failed_file,
)


def sheets(path):
    book = CalamineWorkbook.from_path(str(path))
    return {name: book.get_sheet_by_name(name, load_merged_cells=False).to_python() for name in book.sheet_names}


def columns(rows):
    return {header: list(cells) for header, *cells in zip(*rows, strict=True)}


def saved(scene, folder):
    save_results(scene, folder / "results.xlsx")
    return sheets(folder / "results.xlsx")


def test_files_with_different_columns_make_one_table():
    scene = usual()
    result = results_table(scene)
    found = columns([result.headers, *result.rows])
    assert result.headers[:4] == ("File", "Sample", "Known class", "Verdict")
    assert result.headers[-2:] == ("Missing (%)", "Reason")
    assert found["File"] == ["known.xlsx"] * 8 + ["gappy.csv"] * 4
    assert found["Known class"] == ["red", "white"] * 4 + [None] * 4
    assert found["Missing (%)"][7:10] == pytest.approx([0, 100 / 6, 500 / 6])
    assert (found["Verdict"][9], found["T2"][9], found["PC1"][9]) == ("no result", None, None)
    assert results_table(replace(scene, tests=())).rows[0][:2] == ("train.xlsx", "tr1")


def test_csv_has_every_digit_and_the_fingerprint(tmp_path):
    scene = usual()
    save_results(scene, tmp_path / "results.CSV")
    content = (tmp_path / "results.CSV").read_bytes()
    assert content.startswith(b"\xef\xbb\xbfFile,") and content.count(b"\xef\xbb\xbf") == 1
    found = columns(csv.reader(content.decode("utf-8-sig").splitlines()))
    assert list(map(float, found["PC2"][:8])) == scene.tests[0].scores[:, 1].tolist()
    assert found["Q"][9] == ""
    assert set(found["Model fingerprint"]) == {scene.model.fingerprint}


@pytest.mark.parametrize("separator", ",;")
def test_no_csv_cell_can_start_a_formula(tmp_path, separator):
    save_results(odd(), tmp_path / "odd.csv")
    with open(tmp_path / "odd.csv", encoding="utf-8-sig", newline="") as stream:
        cells = [cell for row in csv.reader(stream, delimiter=separator) for cell in row]
    assert any("样品一" in cell for cell in cells)
    for cell in cells:
        if cell.lstrip().startswith(tuple("=+-@")):
            assert np.isfinite(float(cell))


@given(st.text('=+-@;\t\r\n" a'))
def test_safe_text_only_adds_apostrophes(text):
    safe = safe_text(text)
    assert safe.replace("'", "") == text
    for cell in safe.translate(str.maketrans(";\t\r", "\n\n\n")).split("\n"):
        assert not cell.lstrip('" ').startswith(tuple("=+-@"))


def test_safe_text_leaves_ordinary_text_alone():
    assert [safe_text(text) for text in ("W-1", "-1.5e-3", "a=b", "")] == ["W-1", "-1.5e-3", "a=b", ""]


def test_workbook_numbers_agree_with_an_independent_pca(tmp_path):
    from sklearn.decomposition import PCA

    found, train = saved(usual(), tmp_path), table().values[1:]
    mean, deviation = train.mean(axis=0), train.std(axis=0, ddof=1)
    peer = PCA(3, svd_solver="full").fit((train - mean) / deviation)
    assert columns(found["Eigenvalues"])["Eigenvalue"][:3] == pytest.approx(peer.explained_variance_)
    assert np.abs(columns(found["Loadings"])["PC2"]) == pytest.approx(np.abs(peer.components_[1]))
    scores = columns(found["Scores"])
    assert scores["Set"] == ["training"] * 29 + ["excluded"] + ["test"] * 12
    expected = peer.transform((table(8, seed=1).values - mean) / deviation)
    assert np.abs(scores["PC1"][30:38]) == pytest.approx(np.abs(expected[:, 0]))
    distances = columns(found["T2 and Q"])
    assert distances["T2"][30:38] == pytest.approx((expected**2 / peer.explained_variance_).sum(axis=1))
    assert distances["T2 limit"][0] == pytest.approx(usual().model.latent.training_limits.extreme.t2)
    assert distances["T2 limit"][30] == pytest.approx(usual().model.limits.extreme.t2)
    assert (distances["Category"][39], distances["Q"][39]) == ("no result", "")
    assert found["Scaling"][-1][1:3] == pytest.approx([mean[-1], deviation[-1]])
    assert found["Exclusions"][1] == ["Sample", "tr0"]
    assert any("No result for ga1" in notice for _, notice in found["Notices"])
    assert ["Model ID", usual().model.fingerprint] in found["Summary"]
    assert columns(found["Trust"])["From"] == ["cross-validation"] * 2 + ["known.xlsx"] * 2
    assert [sum(row[2:]) for row in found["Confusion"][1:]] == [15, 14, 4, 4]


def test_a_class_may_have_the_name_of_a_column(tmp_path):
    found = saved(scene_of(table(classes=("From", "b")), components=2), tmp_path)["Confusion"]
    assert found[0] == ["From", "Known class", "From (2)", "b", "none of these"]
    assert found[1][0] == "cross-validation" and sum(found[1][2:]) == 15


def test_workbook_keeps_text_as_typed(tmp_path):
    assert columns(saved(odd(), tmp_path)["Verdicts"])["Sample"] == list(ODD_NAMES)
    book = openpyxl.load_workbook(tmp_path / "results.xlsx")
    cells = [cell for sheet in book for row in sheet.iter_rows() for cell in row]
    assert {cell.data_type for cell in cells} == {"s", "n"}
    assert not any(cell.hyperlink for cell in cells)
    assert not book.properties.creator


def test_workbook_holds_what_the_steps_learned(tmp_path):
    train = table(width=20, spectra=True)
    found = columns(saved(scene_of(train, steps=["bin(2)", "msc"], components=2), tmp_path)["Reference values"])
    assert found["Reference value"] == pytest.approx(train.values.mean(axis=0).reshape(-1, 2).mean(axis=1))


@pytest.mark.parametrize(
    "train",
    [
        table(2, classes=()),
        table(width=1),
        table(5, classes=tuple("abcde")),
        with_cells(table(), [(slice(None), 0)], 1.0),
        with_cells(table(), [(0, 0), (3, 2)]),
    ],
    ids=["two samples", "one variable", "tiny classes", "constant", "gaps"],
)
def test_awkward_models_are_written_without_nan(tmp_path, train):
    found = saved(Scene.of(ps.fit(train)), tmp_path)
    assert len(found["Scores"]) == len(train) + 1
    assert not {"nan", "inf"} & {str(cell).lower() for rows in found.values() for row in rows for cell in row}


def test_what_a_sheet_cannot_hold_goes_on_to_the_next(tmp_path, monkeypatch):
    monkeypatch.setattr(xlsx, "MOST_ROWS", 4)
    monkeypatch.setattr(xlsx, "MOST_COLUMNS", 3)
    rows = tuple((f"s{row}", row, 10 + row, 20 + row) for row in range(5))
    xlsx.save_sheets([xlsx.Sheet("A", Table("", named_columns("Name", "a", "b", "c"), rows))], tmp_path / "a.xlsx", "")
    found = sheets(tmp_path / "a.xlsx")
    assert found["A"] == [["Name", "a", "b"], ["s0", 0, 10], ["s1", 1, 11], ["s2", 2, 12]]
    assert found["A (4)"] == [["Name", "c"], ["s3", 23], ["s4", 24]]


def test_text_too_long_for_a_cell_is_cut_and_says_so(tmp_path):
    rows = (("x" * 32_767,), ("x" * 40_000,), ("😀" * 20_000,), ("bad \udcff name",))
    xlsx.save_sheets([xlsx.Sheet("A", Table("", named_columns("Text"), rows))], tmp_path / "a.xlsx", "")
    whole, cut, wide, bad = columns(sheets(tmp_path / "a.xlsx")["A"])["Text"]
    assert whole == rows[0][0] and bad == "bad ? name"
    assert all("[cut" in text and len(text.encode("utf-16-le")) <= 2 * 32_767 for text in (cut, wide))


@pytest.mark.parametrize("name", ["results.xlsx", "results.csv"])
def test_a_cancel_at_any_stage_leaves_the_earlier_file(tmp_path, monkeypatch, name):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    calls = []
    with progress.listening(calls.append):
        save_results(usual(), tmp_path / name)
    (tmp_path / name).write_bytes(b"earlier")
    for stop in (0, len(calls) // 3, len(calls) * 2 // 3, len(calls) - 9):
        with cancelled_after(stop):
            save_results(usual(), tmp_path / name)
        assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [(name, b"earlier")]


def test_other_suffixes_and_provisional_models_are_refused(tmp_path):
    with pytest.raises(ps.Error, match=r"\.xlsx or \.csv"):
        save_results(usual(), tmp_path / "results.xls")
    draft = changed(usual(), provisional=True)
    for export in (
        lambda: save_results(draft, tmp_path / "a.xlsx"),
        lambda: save_results(draft, tmp_path / "a.csv"),
        lambda: summary_table(draft),
        lambda: comparison_table([Entry("a", None, model=draft.model)]),
    ):
        with pytest.raises(ps.Error, match="still being validated"):
            export()
    assert not list(tmp_path.iterdir())


def test_pandas_is_not_imported(tmp_path):
    code = (
        "import sys; from tests.export.scenes import usual; from pcastudio.export.results import save_results;"
        "[save_results(usual(), sys.argv[1] + suffix) for suffix in ('.xlsx', '.csv')];"
        "sys.exit('pandas' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code, tmp_path / "a"], check=False).returncode == 0


def test_text_is_aligned_for_a_terminal():
    rows = (("样品", 1.23456, 0.5), ("a\x1bb", -20.0, 1e-9), ("c", None, None))
    assert as_text(Table("", named_columns("Sample", "PC1", "p"), rows, "A note.")).splitlines() == [
        "Sample      PC1         p",
        "样品      1.235     0.500",
        "a b     -20.000  1.00e-09",
        "c",
        "A note.",
    ]


def test_models_are_compared_side_by_side():
    model, plain = usual().model, ps.fit(table(classes=()), 1, "center", "snv", "jm")
    entries = [Entry("A", None, model=model), Entry("B", None, model=replace(plain, pooled=True)), Entry("C", None)]
    result = comparison_table(entries)
    found = columns([result.headers, *result.rows])
    right = np.mean([given == known for given, known in zip(model.training.verdicts, model.rows.classes, strict=True)])
    assert found["Model"] == ["A", "B (exploratory)", "C"]
    assert found["Samples"] == [29, 30, None]
    assert found["Preprocessing"][:2] == ["None", "SNV"]
    assert found["Q² (%)"][:2] == [round(100 * model.scree.q2[2], 2), None]
    assert found["Right class in cross-validation (%)"][:2] == [round(100 * right, 2), None]
    assert found["Model ID"] == [model.fingerprint, plain.fingerprint, "not fitted"]


@pytest.mark.parametrize("others", [2, 0])
def test_every_export_names_a_file_that_could_not_be_projected(tmp_path, others):
    scene = with_failed_file(replace(usual(), tests=usual().tests[:others]))
    save_results(scene, tmp_path / "a.csv")
    found = columns(csv.reader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines()))
    assert (found["File"][-1], found["Verdict"][-1]) == ("bad.csv", "no result")
    assert found["Reason"][-1] == "Not projected. It lacks the variable v3."
    assert "train.xlsx" not in found["File"]
    book = saved(scene, tmp_path)
    assert all("bad.csv" in str(book[name]) for name in ("Summary", "Verdicts", "Notices"))
    save_calculation(scene, tmp_path / "b.xlsx")
    assert "bad.csv could not be projected" in str(sheets(tmp_path / "b.xlsx")["Method"])


def test_a_new_table_is_one_entry_and_one_that_fails_says_why(tmp_path, monkeypatch):
    def refuse(scene):
        raise ps.Error("There are too few samples.")

    tiny = Table("Tiny", named_columns("x"), ((1e-99,), (0.5,), (0.25,)))
    for key, make in (("Mean ± SD: by class [all], and a long name", lambda scene: tiny), ("None such", refuse)):
        monkeypatch.setitem(TABLES, key, TableKind(key=key, title=key, summary="", group=Group.DATA, make=make))
    found = saved(usual(), tmp_path)
    assert found["Mean ± SD  by class  all , and"] == [["x"], [1e-99], [0.5], [0.25]]
    assert ["None such", "Left out. There are too few samples."] in found["Guide"]
    with zipfile.ZipFile(tmp_path / "results.xlsx") as package:
        assert not any(re.search(rb"\d{30}", package.read(name)) for name in package.namelist())
    formats = [cell.number_format for cell in openpyxl.load_workbook(tmp_path / "results.xlsx").worksheets[-2]["A"]]
    assert formats[1] == "0.00E+00" != formats[2]


def test_a_full_disk_is_a_clean_error(tmp_path, monkeypatch):
    def full(*arguments):
        raise OSError(errno.ENOSPC, "full")

    for stage in ("xlsxwriter.worksheet.Worksheet._write_single_row", "zipfile.ZipFile.write"):
        with monkeypatch.context() as patch, pytest.raises(ps.Error, match="The disk is full"):
            patch.setattr(stage, full)
            save_results(usual(), tmp_path / "a.xlsx")
        assert not list(tmp_path.iterdir())


def test_a_workbook_is_in_the_readers_language_but_names_are_not(tmp_path):
    with speaking(Marked()):
        found = saved(usual(), tmp_path)
    assert all(name.startswith("‹") for name in found)
    assert columns(found["‹Scores›"])["‹Set›"][0] == "‹training›"
    assert columns(found["‹Scores›"])["‹Sample›"][0] == "tr1"


def test_listing_what_is_available_loads_no_writer():
    code = (
        "import sys; from tests.export.scenes import usual; from pcastudio.export.content import registry;"
        "assert registry.available_tables(usual()) and registry.available_sections(usual());"
        "sys.exit(any(name in sys.modules for name in ('docx', 'xlsxwriter', 'matplotlib')))"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
