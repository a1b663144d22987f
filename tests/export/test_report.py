import getpass
import re
import zipfile
from dataclasses import replace

import docx
import numpy as np
import pypdf
import pytest
from docx.oxml.ns import qn

import pcastudio as ps
from pcastudio.core.data.editing import set_value
from pcastudio.core.groups import Group
from pcastudio.core.messages import ENGLISH, Message, speaking
from pcastudio.core.scene import Scene
from pcastudio.core.table import Column, Table
from pcastudio.core.training.comparison import Attempt, Comparison, Figure
from pcastudio.export.content.kinds import SectionKind
from pcastudio.export.content.registry import SECTIONS, TABLES
from pcastudio.export.figures import FigureFormat
from pcastudio.export.methods import methods
from pcastudio.export.report import save_report
from pcastudio.export.report_options import ReportOptions
from pcastudio.export.results import save_results
from pcastudio.plots.catalogue import KINDS, draw
from tests.export.scenes import (
    ODD_NAMES,
    Marked,
    changed,
    convert,
    needs_office,
    odd,
    scene_of,
    table,
    usual,
    with_failed_file,
)

DRAFT = FigureFormat(dpi=50)


def written(scene, folder, format=DRAFT, **options):
    save_report(scene, folder / "report.docx", format, ReportOptions(**options))
    return docx.Document(folder / "report.docx")


def text_of(document):
    return "\n".join(paragraph.text for paragraph in document.paragraphs)


def cells(grid):
    return [[cell.text for cell in row.cells] for row in grid.rows]


def all_rows(document):
    return [row for grid in document.tables for row in cells(grid)]


def verdict_table(document):
    return next(grid for grid in document.tables if {"Verdict", "Q"} <= set(cells(grid)[0]))


def test_it_has_figures_captions_verdicts_and_methods(tmp_path):
    scene = usual()
    document = written(
        scene, tmp_path, replace(DRAFT, width_mm=280), sections=["pca", "outliers", "classes", "predictions"]
    )
    text, training = text_of(document), replace(scene, tests=())
    figures = [draw(kind, training) for kind in ("variance", "scores", "loadings", "distances", "acceptance")]
    figures.append(draw("scores", scene))
    assert [round(picture.width.mm) for picture in document.inline_shapes] == [160] * len(figures)
    for words in (*(figure.caption for figure in figures), *methods(scene).paragraphs, *methods(scene).references):
        assert words in text
    assert scene.model.fingerprint in document.sections[0].footer.paragraphs[0].text
    verdicts = cells(verdict_table(document))
    assert verdicts[0][:5] == ["File", "Sample", "Known class", "Verdict", "T²"]
    assert float(verdicts[1][4]) == pytest.approx(scene.tests[0].t2[0], abs=1e-3)
    assert verdicts[10][3:6] == ["no result", "", ""]
    assert ["gappy.csv", scene.tests[1].samples[1], scene.tests[1].reason(1)] in all_rows(document)
    with zipfile.ZipFile(tmp_path / "report.docx") as package:
        assert not any(str(tmp_path).encode() in package.read(name) for name in package.namelist())
        assert f">{getpass.getuser()}<".encode() not in package.read("docProps/core.xml")
    assert not document.core_properties.author and not document.core_properties.last_modified_by


def test_long_tables_are_cut_with_a_pointer(tmp_path):
    scene = scene_of(table(classes=()), table(250, classes=(), first_id=100), components=2)
    document = written(scene, tmp_path, sections=["predictions"])
    assert len(verdict_table(document).rows) == 201
    assert "the first 200 of 250 rows. The results workbook has them all" in text_of(document)


def test_an_opened_pooled_model_lists_its_doubtful_samples(tmp_path):
    model = replace(ps.fit(table(60), 2, alpha=0.2), pooled=True)
    document = written(Scene.of(model, name="a\x00b"), tmp_path, sections=["outliers", "classes"])
    rows = model.training
    outside = [name for name, beyond in zip(rows.samples, rows.outside, strict=True) if beyond]
    judged = zip(rows.samples, rows.verdicts, rows.classes, strict=True)
    misjudged = [name for name, verdict, known in judged if verdict != known]
    by_last_header = {cells(grid)[0][-1]: [row[0] for row in cells(grid)[1:]] for grid in document.tables}
    assert outside and by_last_header["Category"] == outside
    assert misjudged and by_last_header["Verdict"] == misjudged
    assert document.paragraphs[0].text == "Exploratory PCA: a\ufffdb"


@needs_office
def test_libreoffice_shows_names_as_typed(tmp_path):
    assert [row[0] for row in cells(verdict_table(written(odd(), tmp_path, sections=["predictions"])))[1:]] == list(
        ODD_NAMES
    )
    save_results(odd(), tmp_path / "book.xlsx")
    save_results(odd(), tmp_path / "plain.csv")
    for path in convert([tmp_path / name for name in ("report.docx", "book.xlsx", "plain.csv")], "pdf", tmp_path):
        text = "".join("".join(page.extract_text().split()) for page in pypdf.PdfReader(path).pages)
        for words in ("=1+1", "+SUM(A1)", "$a_1$<b>", odd().model.fingerprint):
            assert words in text, path.name


def test_refusals(tmp_path):
    with pytest.raises(ps.Error, match="still being validated"):
        save_report(changed(usual(), provisional=True), tmp_path / "a.docx")
    with pytest.raises(ps.Error, match=r"must end in \.docx"):
        save_report(usual(), tmp_path / "a.pdf")
    assert not list(tmp_path.iterdir())


def headings(document):
    found = [paragraph.text for paragraph in document.paragraphs if paragraph.style.name.startswith("Heading")]
    return found[found.index("Results") + 1 : found.index("References")]


def with_section(monkeypatch, **parts):
    parts = {"results": lambda scene: [Message("It was so.")], **parts}
    monkeypatch.setitem(SECTIONS, "own", SectionKind(key="own", title="Own", summary="", group=Group.DATA, **parts))


def test_only_the_ticked_sections_are_written_in_the_order_of_a_thesis(tmp_path):
    document = written(usual(), tmp_path, sections=["outliers", "data"])
    assert headings(document) == ["The data", "Outliers"]
    assert "gappy.csv: No result for ga1" in document.paragraphs[2].text
    assert "Principal component analysis (PCA) was carried out" in text_of(document)
    with pytest.raises(ps.Error, match=r"no section classes\. Its sections are data, pca"):
        written(scene_of(table(classes=())), tmp_path, sections=["classes"])


def test_the_results_quote_the_numbers_of_an_independent_pca():
    values = table().values[1:]
    eigenvalues, vectors = np.linalg.eigh(np.corrcoef(values.T))
    shares, first = eigenvalues[::-1] / 6, np.abs(vectors[:, -1])
    text = " ".join(SECTIONS["pca"].results(usual()))
    assert f"explained {shares[:3].sum():.1%} of the variance (PC1 {shares[0]:.1%}, PC2 {shares[1]:.1%}" in text
    assert f"PC1 loaded most on v{first.argmax()} (+{first.max():.2f})" in text


@pytest.mark.parametrize("seed", range(4))
def test_nothing_is_claimed_of_noise(seed):
    noise = replace(table(40, 30), values=np.random.default_rng(seed).normal(size=(40, 30)))
    text = " ".join(SECTIONS["pca"].results(scene_of(noise, components=2)))
    assert "no better than the mean" in text and text.count("overlapped") == 2 and "did not overlap" not in text


def test_a_band_is_named_once():
    points = np.arange(200)
    shape = np.exp(-(((points - 50) / 12) ** 2)) - 0.6 * np.exp(-(((points - 140) / 12) ** 2))
    train = table(10, 200, classes=(), spectra=True)
    train = replace(train, values=np.outer(np.arange(10), shape) + 1e-5 * train.values)
    (text,) = SECTIONS["pca"].results(scene_of(train, components=1))
    assert "largest loadings at 1100 and 1280 cm⁻¹." in text


def test_a_file_that_could_not_be_projected_is_named_whatever_is_ticked(tmp_path):
    document = written(with_failed_file(usual()), tmp_path, sections=[])
    assert "bad.csv could not be projected, and is left out. It lacks the variable v3." in document.paragraphs[2].text


def test_what_cannot_be_computed_says_why_and_is_not_in_methods(tmp_path, monkeypatch):
    def refuse(scene):
        raise ps.Error("There are too few samples.")

    with_section(monkeypatch, results=refuse, methods=refuse, own_tables=refuse, tables=("limits",))
    document = written(usual(), tmp_path, sections=["own"])
    assert text_of(document).count("There are too few samples.") == 1
    assert cells(document.tables[0])[0] == ["For", "Level", "T² limit", "Q limit"]


def test_a_table_has_three_lines_shared_headings_and_goes_on_when_wide(tmp_path, monkeypatch):
    columns = (
        Column("name", "Name"),
        Column("p", "p", p_value=True),
        *(Column(str(place), f"r{place}", decimals=3, over="Correlations") for place in range(15)),
    )
    rows = (("a<b", 0.0004, *[-0.00001] * 15), ("c", 0.04567, *[-0.5] * 15))
    with_section(monkeypatch, own_tables=lambda scene: [Table("Wide", columns, rows)])
    first, second = written(usual(), tmp_path, sections=["own"]).tables[:2]
    assert [row[:3] for row in cells(first)] == [
        ["", "", "Correlations"], ["Name", "p", "r0"], ["a<b", "<0.001", "0.000"], ["c", "0.046", "−0.500"],
    ]  # fmt: skip
    assert cells(first)[1][2:] + cells(second)[1][1:] == [f"r{place}" for place in range(15)]
    assert [rule.tag for rule in first._tbl.xpath("w:tblPr/w:tblBorders/*")] == [qn("w:top"), qn("w:bottom")]
    assert not first.rows[-2]._tr.xpath(".//w:tcBorders") and first.rows[1]._tr.xpath(".//w:tcBorders/w:bottom")


def test_word_gets_two_fonts_chinese_and_its_current_mode(tmp_path):
    document = written(usual(), tmp_path, sections=[], latin_font="Arial")
    styles, settings = document.styles.element, document.settings.element
    (fonts,) = styles.xpath(".//w:rFonts")
    names = {"ascii": "Arial", "hAnsi": "Arial", "cs": "Arial", "eastAsia": "宋体"}
    assert dict(fonts.attrib) == {qn(f"w:{script}"): name for script, name in names.items()}
    assert styles.xpath(".//w:lang/@w:eastAsia") == settings.xpath("w:themeFontLang/@w:eastAsia") == ["zh-CN"]
    assert settings.xpath(".//w:compatSetting[@w:name='compatibilityMode']/@w:val") == ["15"]


def test_a_second_language_repeats_each_caption_under_the_same_number(tmp_path):
    given = {"Table {number}": "表 {number}", "Figure {number}": "图 {number}", "{label}. ": "{label} "}
    with speaking(Marked({**given, "author-year": "GB/T 7714", "{first} {second}": "{first}{second}"})):
        document = written(usual(), tmp_path, sections=["outliers"], second_language=ENGLISH)
    captions = [each.text for each in document.paragraphs if each.style.name == "Caption"]
    assert captions[0].startswith("图 1 ") and captions[1].startswith("Figure 1. ")
    assert captions[2:4] == ["表 1 ‹Limits of T² and Q›", "Table 1. Limits of T² and Q"]
    body = document.element.body
    fields = body.xpath(".//w:instrText/text()")
    assert [field for field in fields if field.startswith("SEQ")][:2] == ["SEQ 图 \\* ARABIC", "SEQ 图 \\c"]
    targets = {field.split()[1] for field in fields if field.startswith("REF")}
    assert targets and targets <= set(body.xpath(".//w:bookmarkStart/@w:name"))
    assert "[1] WOLD S, ESBENSEN K, GELADI P. Principal component analysis[J]." in text_of(document)
    untranslated = [each.text for each in document.paragraphs if each.style.name == "Normal"]
    assert not [text for text in untranslated if not text.startswith("‹")]


def test_edited_cells_are_listed(tmp_path):
    train, test = table(), table(3, seed=1, name="test.xlsx", first_id=100)
    scene = scene_of(set_value(train, 2, 1, "30.5"), set_value(test, 0, 4, ""), components=2)
    rows = all_rows(written(scene, tmp_path, sections=[]))
    assert ["train.xlsx", "tr2", "v1", f"{train.values[2, 1]:.15g}", "30.5"] in rows
    assert ["test.xlsx", "te0", "v4", f"{test.values[0, 4]:.15g}", "missing"] in rows


def test_every_section_names_only_tables_and_plots_that_exist():
    for section in SECTIONS.values():
        assert set(section.tables) <= set(TABLES), section.key
        if section.available(usual()):
            assert set(section.figures(usual())) <= set(KINDS), section.key


@pytest.mark.parametrize("settings", [{"kind": "oplsda"}, {"kind": "pls", "response": "v0"}], ids=str)
def test_a_supervised_model_is_not_called_a_pca(tmp_path, settings):
    scene = scene_of(table(), table(3, seed=1, name="test.xlsx", first_id=100), components=2, **settings)
    document = written(scene, tmp_path, sections=["components"])
    text = str([each.text for each in document.paragraphs if not each.text.startswith("Figure")] + all_rows(document))
    assert not re.search(r"PC\d|PCA(?! Studio)|[Ee]igenv|fewer than two|Variables excluded", text)
    shares = [float(row[2]) for row in cells(document.tables[0])[1:]]
    assert shares == pytest.approx(100 * scene.model.explained_variance, abs=0.01)


def test_a_comparison_of_preprocessing_is_printed_and_owned_up_to(tmp_path):
    attempts = tuple(Attempt(steps=(), scaling=each, figures={Figure.RIGHT: 91.25}) for each in ("center", "pareto"))
    scene = replace(usual(), comparison=Comparison(recipe=usual().model.recipe, attempts=attempts))
    document = written(scene, tmp_path, sections=["data"])
    assert ["No steps", "Pareto", "91.2"] in all_rows(document)
    assert scene.comparison.table().note in text_of(document)
    assert scene.comparison.methods() in text_of(written(scene, tmp_path, sections=[]))
