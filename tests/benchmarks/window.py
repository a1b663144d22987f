"""What a user waits for in the real window, and the longest time that it does not respond."""

import gc
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path
from statistics import median

from PySide6.QtCore import QEventLoop, Qt, QTimer

from pcastudio.gui.application import create_application, warm_up
from pcastudio.gui.main_window import MainWindow
from tests.benchmarks.measuring import SIZES, isolate_settings, print_table, size_name, table_of
from tests.driving import dialog
from tests.synthetic import write_table


def timed(window, action, until=None, may_ask=False):
    """Milliseconds until the result is painted, and the longest gap between two turns of the event loop."""
    loop, ticks, quiet = QEventLoop(), [time.perf_counter()], []

    def tick():
        ticks.append(time.perf_counter())
        worker = window.session.worker
        quiet.append(until() if until else worker.idle)
        if quiet[-2:] == [True, True]:
            loop.quit()

    timer = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(tick)
    timer.start()
    action()
    loop.exec()
    timer.stop()
    assert may_ask or dialog(window) is None, dialog(window)
    return 1000 * (ticks[-1] - ticks[0]), 1000 * max(b - a for a, b in pairwise(ticks))


def job(shape, folder):
    suffix = ".xlsx" if shape[0] * shape[1] < 1e6 else ".csv"
    train = write_table(table_of(shape), folder / f"train{suffix}")
    test = write_table(table_of((min(200, shape[0]), shape[1]), seed=1), folder / f"test{suffix}")
    gc.collect()  # what writing the files left is no part of the job
    window = MainWindow()
    window.resize(1366, 728)
    window.show()
    session, panel, table, found = window.session, window.model_panel, window.data_table.table, {}
    model_bar, plot_options = window.model_bar, panel.panes[0].options
    timed(window, lambda: warm_up(window))

    def once(name, action, until=None):
        found[name] = timed(window, action, until)

    def repeated(name, action):
        runs = [timed(window, lambda turn=turn: action(turn)) for turn in range(5)]
        found[name] = median(run[0] for run in runs), max(run[1] for run in runs)

    def cancel():
        session.worker.cancel()
        session.undo()

    once(
        "Import to score plot", lambda: window.opening.open_training(train), lambda: bool(panel.panes[0].canvas.drawing)
    )
    once("Then validation", lambda: None)
    once("Add 200 test samples", lambda: window.opening.add_tests([test]))
    repeated("Change components", lambda turn: model_bar.control("components").box.setValue(8 + turn % 2))
    repeated("Change axes", lambda turn: plot_options.control("y").pick(2 + turn % 2))
    colour = plot_options.control("colour")
    repeated("Change colouring", lambda turn: colour.pick(None if turn % 2 else list(colour.options)[-1]))
    colour.pick(None)
    repeated("Change selection", lambda turn: session.select(session.scene.training.ids[turn::7]))
    repeated("Scroll the table", lambda turn: table.verticalScrollBar().setValue(turn * shape[0] // 6))
    repeated("Select all", lambda turn: (table.clearSelection(), table.selectAll()))
    timed(window, session.clear_selection)
    once("Show the table of scores", lambda: window.bench.show_result("table:scores"))
    once("Show the table of loadings", lambda: window.bench.show_result("table:loadings"))
    timed(window, lambda: window.bench.show_result("loadings"))
    repeated("Maximise or restore a pane", lambda turn: window.bench.toggle_maximised(panel.panes[0]))
    timed(window, lambda: window.bench.maximise(None))
    timed(
        window,
        lambda: model_bar.control("scaling").pick("pareto"),
        lambda: session.up_to_date or session.scene.model.provisional,
    )
    once("Cancel a refit", cancel)
    once("Save model", lambda: window.saving.save_model_to(folder / "m.pcamodel"))
    once("Save project", lambda: window.saving.save_project_to(folder / "p.pcaproject"))
    once("Export figure", lambda: window.exporting.export_figure_to(folder / "f.pdf"))
    once("Export workbook", lambda: window.exporting.export_results_to(folder / "r.xlsx"))
    once("Export report", lambda: window.exporting.export_report_to(folder / "r.docx"))
    once("Open project", lambda: window.opening.open_paths([folder / "p.pcaproject"]))
    window.close_without_asking()
    return found


def main():
    sizes = [SIZES[int(word)] for word in sys.argv[1:]] or SIZES
    with tempfile.TemporaryDirectory() as folder:
        isolate_settings(folder)
        create_application([])
        jobs = [job(shape, Path(folder)) for shape in sizes]
    rows = [(step, *(f"{each[step][0]:,.0f} ({each[step][1]:,.0f})" for each in jobs)) for step in jobs[0]]
    print_table(("ms (longest freeze)", *map(size_name, sizes)), rows)


if __name__ == "__main__":
    main()
