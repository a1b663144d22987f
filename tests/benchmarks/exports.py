"""Export speed against pandas, with stalls and the wait for a cancel.  python -m tests.benchmarks.exports"""

import tempfile
import time
from itertools import pairwise
from pathlib import Path

import pandas as pd

from pcastudio.core import progress
from pcastudio.export.calculation import save_calculation
from pcastudio.export.report import save_report
from pcastudio.export.results import save_results
from pcastudio.export.workbook import result_sheets
from tests.benchmarks.reading import timed
from tests.export.scenes import scene_of, table


def frame(result):
    return pd.DataFrame(list(result.rows), columns=result.headers)


def pandas_workbook(frames, path, engine):
    with pd.ExcelWriter(path, engine=engine) as writer:
        for number, part in enumerate(frames):
            part.to_excel(writer, sheet_name=str(number), index=False)


def measure(name, save, peers, repeats):
    moments = []

    def work():
        moments[:] = [time.perf_counter()]
        with progress.listening(lambda fraction: moments.append(time.perf_counter())):
            save()

    seconds, _, stall = timed(work, repeats)
    wait = max(later - earlier for earlier, later in pairwise(moments))
    print(
        f"  {name}: {seconds:.2f} s, longest stall {1000 * stall:.0f} ms, longest wait to cancel {1000 * wait:.0f} ms"
    )
    for peer, peer_work in peers.items():
        print(f"    {timed(peer_work, repeats)[0] / seconds:.1f} times as fast as {peer}", flush=True)


def compare(folder, training, tests, width, repeats):
    """For the workbook, the peers get their tables ready made, and write them with no formatting."""
    print(f"{training:,} training and {tests:,} test samples of {width:,} variables, 10 components")
    test = table(tests, width, seed=1, name="test.xlsx", spectra=width > 100, first_id=training)
    scene = scene_of(table(training, width, spectra=width > 100), test, components=10)
    frames = [frame(sheet.table) for sheet in result_sheets(scene)]
    peers = {
        f"pandas with {engine}": lambda engine=engine: pandas_workbook(frames, folder / "peer.xlsx", engine)
        for engine in ("openpyxl", "xlsxwriter")
    }
    measure("workbook", lambda: save_results(scene, folder / "a.xlsx"), peers, repeats)
    peers = {"pandas": lambda: scene.tests[0].to_frame().to_csv(folder / "peer.csv", index=False)}
    measure("CSV", lambda: save_results(scene, folder / "a.csv"), peers, repeats)
    measure("report", lambda: save_report(scene, folder / "a.docx"), {}, 2)
    if (training + tests) * width <= 450_000:
        measure("calculation", lambda: save_calculation(scene, folder / "b.xlsx"), {}, 1)


def main():
    with tempfile.TemporaryDirectory() as folder:
        compare(Path(folder), 150, 50, 2000, repeats=3)
        compare(Path(folder), 500, 20_000, 50, repeats=1)


if __name__ == "__main__":
    main()
