"""Run the main job through the window of whichever PCA Studio this Python has: main_job.py FOLDER [--wine]."""

import shutil
import sys
import time
import zipfile
from pathlib import Path

import numpy as np
from openpyxl import load_workbook
from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QApplication

import pcastudio
from pcastudio.files.bundled import MANUAL, RESOURCES
from pcastudio.gui.application import create_application
from pcastudio.gui.main_window import MainWindow


def perform(window, action, argument):
    action(argument)
    deadline = time.monotonic() + 180
    while True:
        QApplication.processEvents()
        if window.session.worker.idle:
            return
        assert time.monotonic() < deadline, f"{action.__name__} did not finish"
        time.sleep(0.01)


def open_window(failures):
    window = MainWindow()
    window.session.refused.connect(failures.append)
    window.show()
    return window


def check_text_table(folder):
    """A CSV file with gaps needs libraries that the workbooks do not."""
    values = np.random.default_rng(0).normal(20, 2, (40, 30)).round(3)
    values[::7, 12] = np.nan
    lines = ["样品,产地," + ",".join(f"成分{chr(0x4E00 + column)}" for column in range(30))]
    lines += [f"样品{row},{'甲乙'[row % 2]}地," + ",".join(map(str, own)) for row, own in enumerate(values.tolist())]
    path = folder / "含量.csv"
    path.write_bytes("\r\n".join(lines).replace("nan", "").encode("gbk"))
    data = pcastudio.read(path)
    np.testing.assert_array_equal(data.values, values)
    assert set(data.classes) == {"甲地", "乙地"}
    assert np.isfinite(pcastudio.fit(data).project(data).t2).all()


def main(folder):
    assert "site-packages" in RESOURCES.parts, "this is a checkout, not an installed copy"
    assert (MANUAL / "installing.md").is_file()
    folder.mkdir(parents=True, exist_ok=True)
    training, test = folder / "训练 集.xlsx", folder / "测试 集.xlsx"
    shutil.copy(RESOURCES / "examples" / "wine-training.xlsx", training)
    shutil.copy(RESOURCES / "examples" / "wine-test.xlsx", test)
    model = folder / "模型 1.pcamodel"

    QStandardPaths.setTestModeEnabled(True)
    application = create_application([])
    # An exception in a slot is only printed, and would not fail the job.
    failures = []
    sys.excepthook = lambda *failure: (failures.append(failure), sys.__excepthook__(*failure))
    first = window = open_window(failures)
    perform(window, window.opening.open_training, training)
    perform(window, window.opening.add_tests, [test])
    perform(window, window.saving.save_model_to, model)
    window = open_window(failures)
    perform(window, window.opening.open_paths, [model])
    perform(window, window.opening.add_tests, [test])
    for name in ("figure.png", "figure.pdf"):
        perform(window, window.exporting.export_figure_to, folder / name)
    perform(window, window.exporting.export_results_to, folder / "results.xlsx")
    perform(window, window.exporting.export_report_to, folder / "report.docx")
    window.grab().save(str(folder / "window.png"))
    for opened in (first, window):
        opened.close_without_asking()

    assert not failures, failures
    rows = [row for sheet in load_workbook(folder / "results.xlsx") for row in sheet.values]
    assert any("W006" in row and row.count("Barolo") >= 2 for row in rows), "a Barolo was not recognised"
    loaded = pcastudio.load(model)
    expected = np.linalg.eigvalsh(np.corrcoef(pcastudio.read(training).values.T))[::-1]
    np.testing.assert_allclose(loaded.eigenvalues, expected[: len(loaded.eigenvalues)], rtol=1e-9)
    assert (folder / "figure.png").read_bytes().startswith(b"\x89PNG")
    assert (folder / "figure.pdf").read_bytes().startswith(b"%PDF")
    assert zipfile.ZipFile(folder / "report.docx").testzip() is None
    check_text_table(folder)
    (folder / "passed.txt").write_text(application.platformName())


if __name__ == "__main__":
    if "--wine" in sys.argv:
        # Wine lacks the interface through which Qt asks Windows for its theme.
        QApplication.setDesktopSettingsAware(False)
    main(Path(sys.argv[1]))
