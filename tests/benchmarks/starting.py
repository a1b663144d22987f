"""From a new process to a painted window, against a bare pyqtgraph window."""

import tempfile

from tests.benchmarks.measuring import best_of, isolate_settings, print_table, run_python

LEAVE = "from PySide6.QtCore import QTimer; import os; leave = lambda: QTimer.singleShot(0, lambda: os._exit(0))\n"
BARE = (
    LEAVE
    + "import pyqtgraph as pg; a = pg.mkQApp(); w = pg.PlotWidget(); w.show(); a.processEvents(); leave(); a.exec()"
)
OURS = LEAVE + (
    "from PySide6.QtWidgets import QApplication as A; run = A.exec\n"
    "A.exec = lambda self: (A.processEvents(), leave(), run())\n"
    "from pcastudio.cli import main; main([])"
)


def main():
    with tempfile.TemporaryDirectory() as folder:
        isolate_settings(folder)
        bare, ours = (best_of(lambda script=script: run_python("-c", script), 8, 20) for script in (BARE, OURS))
    print_table(("Start", "Ours (s)", "Bare pyqtgraph (s)", "Ours / bare"), [("Empty window", ours, bare, ours / bare)])


if __name__ == "__main__":
    main()
