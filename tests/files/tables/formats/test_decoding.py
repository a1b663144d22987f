import locale

import pytest

import pcastudio as ps
from tests.files.spectra.writing import X, band, omnic, read_bytes
from tests.shared import DATA, manifest, needs_data

NAMES = [
    *(("cp1252", name) for name in ("T (°C)", "EC (µS/cm)", "Säure", "Hépar", "Leña", "m²x")),
    *(("gbk", name) for name in ("α-pinene", "Pb (μg/L)", "高", "总糖", "维生素C", "T (℃)", "铅", "镁", "铜(mg/kg)")),
]


def saved(path, name, encoding, label="A"):
    lines = [f"s{row},{label if row % 2 else 'B'},{1.5 + row},{row * row / 4},{7 - row % 3 / 2}" for row in range(8)]
    path.write_bytes("\n".join([f"Sample,Class,Ca,{name},Mg", *lines]).encode(encoding))
    return path


@pytest.mark.parametrize(("encoding", "name"), NAMES)
def test_a_few_foreign_letters_are_read_rightly_and_the_other_reading_is_offered(tmp_path, encoding, name):
    path = saved(tmp_path / "a.csv", name, encoding)
    data = ps.read(path)
    assert data.variables[1] == name
    for question in data.questions:
        readings = [ps.read(path, **answer.options) for answer in question.answers]
        assert len({reading.variables for reading in readings}) == 2
        assert all(reading.variables[1] in question.text and not reading.questions for reading in readings)


@pytest.mark.parametrize("name", ["λ", "Å", "µS", "Säure", "T (°C)", "铅", "Зола"])
def test_utf8_needs_no_question(tmp_path, name):
    data = ps.read(saved(tmp_path / "a.csv", name, "utf-8"))
    assert (data.variables[1], data.questions) == (name, ())


@pytest.mark.parametrize(
    ("code_page", "name"),
    [
        ("cp950", "總多醣"),
        ("cp950", "許可量"),  # the second byte of 許 is a backslash
        ("cp932", "亜鉛ポリマー"),  # that of ポ is a vertical bar
        ("cp949", "구리"),
        ("cp1250", "Ołów"),
        ("cp1251", "Железо"),
    ],
)
def test_a_file_that_excel_saved_on_this_computer_is_read_in_its_code_page(tmp_path, monkeypatch, code_page, name):
    monkeypatch.setattr(locale, "getencoding", lambda: code_page)
    data = ps.read(saved(tmp_path / "a.csv", name, code_page))
    assert data.variables == ("Ca", name, "Mg")
    assert all(question.answers[0].options == {"encoding": code_page} for question in data.questions)


@pytest.mark.parametrize("code_page", ["cp936", "cp950", "cp932", "cp1250", "cp1251", "cp1252"])
@pytest.mark.parametrize(("encoding", "name"), [("gbk", "总多糖"), ("cp1252", "Leña"), ("utf-8", "总多糖")])
def test_a_file_from_abroad_is_read_rightly_or_its_reading_offered(tmp_path, monkeypatch, code_page, encoding, name):
    monkeypatch.setattr(locale, "getencoding", lambda: code_page)
    path = saved(tmp_path / "a.csv", name, encoding)
    data = ps.read(path)
    offered = [ps.read(path, **answer.options) for question in data.questions for answer in question.answers]
    assert name in [reading.variables[1] for reading in [data, *offered]]
    assert not (encoding == "utf-8" and offered)


def test_a_stray_zero_byte_does_not_hide_utf8(tmp_path):
    assert ps.read(saved(tmp_path / "a.csv", "Säure", "utf-8", label="A\0")).variables[1] == "Säure"


def test_a_test_file_takes_the_reading_that_has_the_models_names(tmp_path):
    rare = "T (癈)"  # in GBK, the very bytes of T (°C) in cp1252
    model, path = ps.fit(ps.read(saved(tmp_path / "a.csv", rare, "utf-8")), 1), saved(tmp_path / "b.csv", rare, "gbk")
    test = ps.read(path, fitted_on=model)
    assert (test.variables[1], test.questions) == (rare, ())
    assert model.project(ps.read(path)).scores == pytest.approx(model.training.scores)
    model = ps.fit(ps.read(saved(tmp_path / "a.csv", "K", "utf-8", label="高")), 1)
    test = ps.read(saved(tmp_path / "b.csv", "K", "gbk", label="高"), fitted_on=model)
    assert (test.classes[1], test.questions) == ("高", ())


@pytest.mark.parametrize(("encoding", "title"), [("gbk", "红茶"), ("cp1252", "25°C")])
def test_omnic_titles_go_the_same_way(tmp_path, encoding, title):
    file = omnic([(f"{title} 1", 17, band()), (f"{title} 2", 17, X)], encoding)
    data = read_bytes(tmp_path / "a.spg", file)
    assert data.samples == (f"{title} 1", f"{title} 2")
    assert read_bytes(tmp_path / "a.spg", file, **data.questions[0].answers[1].options).samples != data.samples


@needs_data
@pytest.mark.parametrize("entry", [e for e in manifest("exports") if e["kind"] == "encoding"], ids=lambda e: e["file"])
def test_public_file_is_read_rightly_and_asked_about(entry):
    data = ps.read(DATA / "exports" / entry["file"])
    assert (list(data.variables), set(data.classes or ())) == (entry["names"], set(entry["classes"] or ()))
    assert "encoding" in data.questions[0].answers[0].options


@pytest.mark.parametrize("label", ["Å", "Süße", "N°", "Brix°"])
def test_western_letters_in_every_row_are_not_refused(tmp_path, label):
    lines = ["Sample;Class;Ca;Mg", *(f"s{row};{label if row % 3 else 'B'};{row}.5;{row % 4}.25" for row in range(30))]
    (tmp_path / "a.csv").write_bytes("\r\n".join(lines).encode("cp1252"))
    assert ps.read(tmp_path / "a.csv", classes="Class").classes[:2] == ("B", label)


@pytest.mark.parametrize("later", [1, 20])
@pytest.mark.parametrize(
    ("encoding", "first", "last"), [("gbk", "煤", "焦炭"), ("gbk", "茅台", "汾酒"), ("cp1252", "Maçã", "Café")]
)
def test_a_wide_sorted_table_is_not_judged_by_its_first_class(tmp_path, encoding, first, last, later):
    classes = [first] * 20 + [last] * later
    lines = ["Sample,Class," + ",".join(map(str, range(1000, 2400, 2)))]
    for row, name in enumerate(classes):
        lines.append(f"{name}{row},{name}," + ",".join(f"{row / 7 + point / 900:.4f}" for point in range(700)))
    (tmp_path / "a.csv").write_bytes("\r\n".join(lines).encode(encoding))
    assert list(ps.read(tmp_path / "a.csv").classes) == classes
