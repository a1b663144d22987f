import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from PIL import Image

import pcastudio as ps
from pcastudio.cli import main
from pcastudio.core.workspace.project import Project
from pcastudio.files.storage.saving import save_project
from tests.synthetic import assays, spectra, write_table


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    test = assays(5, seed=1)
    write_table(assays(), tmp_path / "train.xlsx")
    write_table(test, tmp_path / "test.csv")
    write_table(replace(test, variables=("first", *test.variables[1:])), tmp_path / "renamed.csv")
    assert main("fit train.xlsx -o m.pcamodel --components 3 --scaling pareto --step log --alpha 0.01".split()) == 0
    return tmp_path


def test_one_run_over_many_files_gives_one_table_equal_to_pythons(folder):
    assert main([*"predict m.pcamodel renamed.csv renamed.csv -o r.csv --map".split(), "assay 1=first"]) == 0
    result = ps.fit(ps.read("train.xlsx"), 3, "pareto", "log", alpha=0.01).project(ps.read("test.csv"))
    table = pd.read_csv("r.csv")
    assert table["File"].nunique() == 2
    np.testing.assert_allclose(table[["PC1", "PC2", "PC3"]], np.vstack([result.scores] * 2), atol=1e-12)
    assert table["Verdict"].tolist() == result.verdict_texts() * 2


def test_predict_prints_and_plot_has_the_size_asked_for(folder, capsys):
    assert main("predict m.pcamodel test.csv --figure f.svg".split()) == 0
    assert "S5" in capsys.readouterr().out and (folder / "f.svg").exists()
    words = "plot m.pcamodel test.csv -o q.png --kind contributions-q --sample S2 --width 127 --dpi 100"
    assert main(words.split()) == 0
    assert Image.open("q.png").width == 500
    assert main("report m.pcamodel test.csv -o r.docx".split()) == 0


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("predict m.pcamodel renamed.csv", "assay 1"),
        ("predict m.pcamodel absent.csv", "absent.csv"),
        ("predict test.csv test.csv", "not a PCA Studio model"),
        ("predict m.pcamodel test.csv -o test.csv", "input file"),
        ("predict m.pcamodel test.csv -o train.xlsx", "input file"),
        ("predict m.pcamodel test.csv -o nowhere/r.csv", "folder does not exist"),
        ("fit train.xlsx -o n.pcamodel --components 99", "from 1 to 8"),
        ("fit train.xlsx -o n.pcamodel --components many", "--components"),
        ("fit train.xlsx -o n.pcamodel --step blur", "no preprocessing step"),
        ("plot m.pcamodel -o f.png --pcs 1 9", "from 1 to 3"),
        ("plot m.pcamodel -o f.png --pcs 2 2", "two different"),
        ("plot m.pcamodel -o f.png --kind correlation", "--training"),
        ("plot m.pcamodel -o f.png --training renamed.csv", "not the table"),
        ("fit train.xlsx -o n.pcamodel --language tlh", "no language"),
        ("plot m.pcamodel -o f.bmp", "bmp"),
    ],
)
def test_bad_input_exits_with_one_message(folder, capsys, words, message):
    capsys.readouterr()
    assert main(words.split()) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line


def test_subcommands_load_no_qt(folder):
    script = "import sys, pcastudio.cli as c; sys.exit(c.main(sys.argv[1:]) or 'PySide6' in sys.modules)"
    environment = os.environ | {"PYTHONPATH": os.path.dirname(ps.__path__[0])}
    command = [sys.executable, "-c", script, *"predict m.pcamodel test.csv --figure f.png".split()]
    assert subprocess.run(command, env=environment, check=False).returncode == 0


def test_a_pattern_that_the_shell_left_alone_is_expanded(folder):
    for name in ("day[1].csv", "day[2].csv"):
        write_table(assays(3, seed=2), folder / name)
    assert main(["predict", "m.pcamodel", "day[*.csv", "-o", "r.csv"]) == 0
    assert set(pd.read_csv("r.csv")["File"]) == {"day[1].csv", "day[2].csv"}


def test_failures_of_the_system_get_one_message(folder, capsys, monkeypatch):
    capsys.readouterr()
    assert main(["fit", "train.xlsx", "-o", "葡" * 90 + ".pcamodel"]) == 1
    assert "too long" in capsys.readouterr().err

    def exhausted(*_, **__):
        raise MemoryError

    monkeypatch.setattr("pcastudio.cli.fit.read", exhausted)
    assert main("fit train.xlsx -o n.pcamodel".split()) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert "not enough free memory" in line


@pytest.mark.parametrize("source", ["m.pcamodel --training train.xlsx", "train.xlsx", "p.pcaproject"])
def test_the_measurements_come_from_a_training_file_or_a_project(folder, source):
    save_project(Project().add_training(ps.read("train.xlsx"), "train"), "p.pcaproject")
    assert main(f"plot {source} -o c.svg --kind correlation".split()) == 0
    assert "assay 8" in (folder / "c.svg").read_text(encoding="utf-8")


def test_a_calibration_from_the_command_line_equals_pythons(folder):
    assert main([*"fit train.xlsx -o c.pcamodel --kind pls --response".split(), "assay 8"]) == 0
    assert main("predict c.pcamodel test.csv -o r.csv".split()) == 0
    result = ps.fit(ps.read("train.xlsx"), kind="pls", response="assay 8").project(ps.read("test.csv"))
    np.testing.assert_allclose(pd.read_csv("r.csv")["Predicted"], result.predicted)


def test_a_project_s_figure_format_holds_unless_it_is_overruled(tmp_path):
    project = replace(Project().add_training(assays(), "assays"), figure_format={"width_mm": 127.0, "dpi": 100})
    save_project(project, tmp_path / "p.pcaproject")
    for options, pixels in (([], 500), (["--dpi", "200"], 1000)):
        assert main(["plot", str(tmp_path / "p.pcaproject"), "-o", str(tmp_path / "f.png"), *options]) == 0
        assert Image.open(tmp_path / "f.png").width == pixels


@pytest.mark.parametrize(("make", "kind"), [(assays, "spectra-raw"), (spectra, "loadings-bars")])
def test_a_plot_that_the_window_does_not_offer_is_drawn_on_request(tmp_path, make, kind):
    train, figure = write_table(make(), tmp_path / "train.csv"), tmp_path / "f.png"
    assert main(["plot", str(train), "-o", str(figure), "--kind", kind]) == 0
    assert np.asarray(Image.open(figure)).std() > 0
