"""Each feature through the window, the command line and Python, at a usual size and at ten times it.

python -m tests.benchmarks.features [--all] [SAMPLESxVARIABLES...]. Times go by the clock. Of the plots and tables,
only the slowest are listed, unless --all is given.
"""

import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

import pcastudio as ps
from pcastudio.core.model.comparing import compare_preprocessing
from pcastudio.export.all_figures import save_all_figures
from pcastudio.export.calculation import save_calculation
from pcastudio.export.content.registry import TABLES
from pcastudio.export.figures import FigureFormat, save_figure
from pcastudio.export.report import save_report
from pcastudio.export.results import save_results
from pcastudio.gui.application import create_application, warm_up
from pcastudio.gui.main_window import MainWindow
from pcastudio.gui.results import offered
from pcastudio.plots.catalogue import draw
from tests.benchmarks.measuring import isolate_settings, print_table, run_python, size_name, table_of
from tests.benchmarks.window import timed
from tests.driving import accept, dialog, settle
from tests.synthetic import write_long_table, write_peak_table

SHAPES = (200, 2000), (2000, 2000), (200, 20_000)
SLOWEST_LISTED = 5
IMPORTS = {"Open a peak table": write_peak_table, "Open a long table": write_long_table}
FITS = {
    "PLS-DA": {"kind": "plsda"},
    "OPLS-DA": {"kind": "oplsda", "compare": ["A", "B"]},
    "OPLS-DA on VIP > 1": {"kind": "oplsda", "compare": ["A", "B"], "vip_above": 1},
    "PLS calibration": {"kind": "pls", "response": "Fat"},
    "PCR calibration": {"kind": "pcr", "response": "Fat"},
    "PCA after SNV and a derivative": {"steps": ["snv", "savgol(11, 2, 1)"]},
    "PCA after MSC": {"steps": ["msc"]},
    "PCA by eigenvalues above 1": {"component_rule": "eigenvalue", "scaling": "autoscale"},
    "PCA with DD-SIMCA": {"method": "ddsimca"},
    "PCA of averaged replicates": {"replicates": "Batch", "average_replicates": True},
    "PCA": {},
}


def seconds(work):
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def command(*words):
    return seconds(partial(run_python, "-m", "pcastudio", *words))


def as_options(settings):
    words = []
    for name, value in settings.items():
        option = "--step" if name == "steps" else "--" + name.replace("_", "-")
        for each in value if isinstance(value, list) else [value]:
            words += [option] if each is True else [option, each]
    return words


def write_samples(shape, path, seed):
    """With a response, and a column that pairs the rows of each class."""
    data, random = table_of(shape, seed), np.random.default_rng(seed)
    rows = np.arange(len(data))
    beside = {"Sample": data.samples, "Class": data.classes, "Batch": [f"b{row // 6}{'xyz'[row % 3]}" for row in rows]}
    beside["Fat"] = 10 * data.values[:, :: shape[1] // 7].sum(axis=1) + 0.1 * random.normal(size=len(data))
    table = pd.concat([pd.DataFrame(beside), pd.DataFrame(data.values, columns=data.variables)], axis=1)
    table.to_csv(path, index=False, float_format="%.7g")
    return path


def shown_window():
    window = MainWindow()
    window.resize(1366, 728)
    window.show()
    return window


def opened(path):
    """From the file to its validated model, with the time to answer a question left out."""
    window = shown_window()
    waited, frozen = timed(window, partial(window.opening.open_training, path), may_ask=True)
    if dialog(window):
        further, frozen_again = timed(window, dialog(window).accept)
        waited, frozen = waited + further, max(frozen, frozen_again)
    window.close_without_asking()
    on_line = command("fit", path, "-o", path.with_suffix(".pcamodel"))
    return waited / 1000, frozen, on_line, seconds(lambda: ps.fit(ps.read(path)))


class Job:
    """Each measurement is the window's seconds and longest freeze in ms, then the command line's and Python's."""

    def __init__(self, shape, folder):
        self.folder, self.project = folder, folder / "job.pcaproject"
        self.train = write_samples(shape, folder / "train.csv", seed=5)
        test = write_samples((40, shape[1]), folder / "test.csv", seed=6)
        self.window = window = shown_window()
        self.session, self.fits, self.results, self.exports = window.session, {}, {}, {}
        for action in (partial(warm_up, window), partial(window.opening.open_training, self.train)):
            action()
            self._settle()
        window.opening.add_tests([test])
        self._settle()

    def _settle(self):
        settle(self.window, 600)
        if dialog(self.window):
            accept(self.window)

    def _in_window(self, action):
        waited, frozen = timed(self.window, action)
        return waited / 1000, frozen

    def _fresh_scene(self):
        """With no analysis kept from the window's turn."""
        return replace(self.session.scene, study=replace(self.session.scene.study))

    def fit(self, name, settings):
        data, models = ps.read(self.train), []
        in_python = seconds(lambda: models.append(ps.fit(data, **settings)))
        on_line = command("fit", self.train, "-o", self.folder / "m.pcamodel", *as_options(settings))
        edit = partial(self.session.edit, name, lambda project: project.with_recipe(**vars(models[0].recipe)))
        self.fits[name] = *self._in_window(edit), on_line, in_python
        self.window.saving.save_project_to(self.project)
        self._settle()

    def show_results(self):
        """Those that no earlier model offered. The command line and Python also write each plot as a PNG."""
        for result in (result for group in offered(self.session.scene).values() for result in group):
            name = f"{result.key} {'table' if result.is_table else 'plot'}"
            if name not in self.results:
                with suppress(ps.Error):  # it needs a selection or more components, or is past its limit
                    self.results[name] = self._show(result)
        self._in_window(partial(self.window.bench.show_result, "loadings"))

    def _show(self, result):
        in_window = self._in_window(partial(self.window.bench.show_result, result.address))
        scene, figure = self._fresh_scene(), self.folder / "figure.png"
        if result.is_table:
            return *in_window, None, seconds(partial(TABLES[result.key].make, scene))
        in_python = seconds(lambda: save_figure(draw(result.key, scene), figure))
        return *in_window, command("plot", self.project, "-o", figure, "--kind", result.key), in_python

    def compare(self):
        entry = self.session.project.entry
        waited, frozen = timed(self.window, self.window.menus.actions["compare_preprocessing"].trigger, may_ask=True)
        dialog(self.window).reject()
        in_python = seconds(partial(compare_preprocessing, entry.data, entry.recipe, {}))
        self.fits["Compare preprocessing"] = waited / 1000, frozen, None, in_python

    def export(self):
        exporting, report, book = self.window.exporting, self.folder / "report.docx", self.folder / "results.xlsx"
        self.exports["Word report"] = (
            *self._in_window(partial(exporting.export_report_to, report)),
            command("report", self.project, "-o", report),
            seconds(partial(save_report, self._fresh_scene(), report)),
        )
        self.exports["Results workbook"] = (
            *self._in_window(partial(exporting.export_results_to, book)),
            command("predict", self.project, self.folder / "test.csv", "-o", book),
            seconds(partial(save_results, self._fresh_scene(), book)),
        )
        folders = [Path(tempfile.mkdtemp(dir=self.folder)) for _ in range(2)]
        self.exports["All figures"] = (
            *self._in_window(partial(exporting._save_all_figures, self.session.scene, folders[0], ".png")),
            None,
            seconds(partial(save_all_figures, self._fresh_scene(), folders[1], FigureFormat(), ".png")),
        )
        if self.session.scene.table.values.size <= 410_000:
            self.exports["Calculation"] = (
                *self._in_window(partial(exporting.export_calculation_to, book)),
                None,
                seconds(partial(save_calculation, self._fresh_scene(), book)),
            )


def measured(shape):
    with tempfile.TemporaryDirectory() as folder:
        job = Job(shape, Path(folder))
        for name, settings in FITS.items():
            job.fit(name, settings)
            if name in ("OPLS-DA", "PLS calibration", "PCA"):
                job.show_results()
        job.export()
        job.compare()
        job.window.close_without_asking()
        for name, write in IMPORTS.items():
            job.fits[name] = opened(write(shape, Path(folder, "other.csv")))
    return job


def cell(times):
    if times is None:
        return ""
    in_window, frozen, on_line, in_python = times
    return f"{in_window:.2f} ({frozen:.0f}) / {'-' if on_line is None else f'{on_line:.2f}'} / {in_python:.2f}"


def main():
    shapes = [tuple(map(int, word.split("x"))) for word in sys.argv[1:] if word != "--all"] or SHAPES
    with tempfile.TemporaryDirectory() as folder:
        isolate_settings(folder)
        create_application([])
        jobs = [measured(shape) for shape in shapes]
    slowest = {name: max(job.results.get(name, (0,))[0] for job in jobs) for job in jobs for name in job.results}
    listed = sorted(slowest, key=slowest.get, reverse=True)[: None if "--all" in sys.argv else SLOWEST_LISTED]
    columns = [job.fits | job.results | job.exports for job in jobs]
    names = *jobs[0].fits, *listed, *jobs[0].exports
    rows = [(name, *(cell(column.get(name)) for column in columns)) for name in names]
    print_table(("Window (freeze) / command line / Python", *map(size_name, shapes)), rows)
    print(f"{len(slowest)} plots and tables were timed.")


if __name__ == "__main__":
    main()
