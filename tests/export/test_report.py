import getpass
import zipfile
from dataclasses import replace

import docx
import pypdf
import pytest

import pcastudio as ps
from pcastudio.core.scene import Scene
from pcastudio.export.figures import FigureFormat
from pcastudio.export.methods import methods
from pcastudio.export.report import save_report
from pcastudio.export.results import save_results
from pcastudio.plots.catalogue import draw, standard_kinds
from tests.export.scenes import ODD_NAMES, changed, convert, needs_office, odd, scene_of, table, usual

DRAFT = FigureFormat(dpi=50)


def written(scene, folder, format=DRAFT):
    save_report(scene, folder / "report.docx", format)
    return docx.Document(folder / "report.docx")


def text_of(document):
    return "\n".join(paragraph.text for paragraph in document.paragraphs)


def cells(grid):
    return [[cell.text for cell in row.cells] for row in grid.rows]


def verdict_table(document):
    return next(grid for grid in document.tables if "Verdict" in cells(grid)[0])


def test_it_has_figures_captions_verdicts_and_methods(tmp_path):
    scene = usual()
    document = written(scene, tmp_path, replace(DRAFT, width_mm=280))
    text, kinds = text_of(document), standard_kinds(scene)
    assert [round(picture.width.mm) for picture in document.inline_shapes] == [160] * len(kinds)
    for words in (*(draw(kind, scene).caption for kind in kinds), methods(scene).paragraph, *methods(scene).references):
        assert words in text
    assert scene.model.fingerprint in document.sections[0].footer.paragraphs[0].text
    verdicts = cells(verdict_table(document))
    assert verdicts[0][:5] == ["File", "Sample", "Known class", "Verdict", "T²"]
    assert float(verdicts[1][4]) == pytest.approx(scene.tests[0].t2[0], abs=1e-3)
    assert verdicts[10][3:6] == ["no result", "", ""]
    assert ["gappy.csv", scene.tests[1].samples[1], scene.tests[1].reason(1)] in cells(document.tables[-1])
    with zipfile.ZipFile(tmp_path / "report.docx") as package:
        assert not any(str(tmp_path).encode() in package.read(name) for name in package.namelist())
        assert f">{getpass.getuser()}<".encode() not in package.read("docProps/core.xml")
    assert not document.core_properties.author and not document.core_properties.last_modified_by


def test_long_tables_are_cut_with_a_pointer(tmp_path):
    document = written(scene_of(table(classes=()), table(250, classes=(), first_id=100), components=2), tmp_path)
    assert len(verdict_table(document).rows) == 201
    assert "the first 200 of 250 rows; the results workbook has them all" in text_of(document)


def test_an_opened_pooled_model_lists_its_doubtful_samples(tmp_path):
    model = replace(ps.fit(table(60), 2, alpha=0.2), pooled=True)
    document = written(Scene.of(model, name="a\x00b"), tmp_path)
    rows = model.training
    doubtful = [
        name
        for name, outside, verdict, known in zip(rows.samples, rows.outside, rows.verdicts, rows.classes, strict=True)
        if outside or verdict != known
    ]
    assert doubtful and [row[0] for row in cells(verdict_table(document))[1:]] == doubtful
    assert document.paragraphs[0].text == "Exploratory PCA: a\ufffdb"


@needs_office
def test_libreoffice_shows_names_as_typed(tmp_path):
    assert [row[0] for row in cells(verdict_table(written(odd(), tmp_path)))[1:]] == list(ODD_NAMES)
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
