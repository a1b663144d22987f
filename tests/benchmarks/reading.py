"""Reading speed against pandas, and the longest stall of another thread.  python -m tests.benchmarks.reading"""

import tempfile
import threading
import time
from pathlib import Path

import numpy as np
import pandas as pd
from openpyxl import Workbook

from pcastudio.files.reading import read


def write_table(path, samples, variables):
    values = np.random.default_rng(0).normal(size=(samples, variables)).round(6)
    header = ["Sample", "Class", *(str(900 + 2 * at) for at in range(variables))]
    rows = ([f"S{at}", f"Class {at % 3}", *row.tolist()] for at, row in enumerate(values))
    if path.suffix == ".csv":
        with path.open("w") as file:
            file.write(",".join(header) + "\n")
            file.writelines(",".join(map(str, row)) + "\n" for row in rows)
    else:
        book = Workbook(write_only=True)
        sheet = book.create_sheet()
        sheet.append(header)
        for row in rows:
            sheet.append(row)
        book.save(path)
    return values


def timed(work, repeats):
    """The best time, with that run's processor time and longest wait of a thread that stands in for the window."""
    results = []
    for _ in range(repeats):
        thread = threading.Thread(target=work)
        start = last = time.perf_counter()
        stall, used = 0.0, time.process_time()
        thread.start()
        while thread.is_alive():
            time.sleep(0.005)
            now = time.perf_counter()
            stall, last = max(stall, now - last), now
        results.append((last - start, time.process_time() - used, stall))
    return min(results)


def compare(path, samples, variables, peers):
    values = write_table(path, samples, variables)
    assert np.array_equal(read(path).values, values)
    seconds, used, stall = timed(lambda: read(path), 3)
    print(f"{samples:,} x {variables:,} {path.suffix[1:]}: {seconds:.2f} s, longest stall {stall * 1000:.0f} ms")
    for name, (peer, repeats) in peers.items():
        theirs = timed(lambda peer=peer: peer(path), repeats)
        print(f"  {theirs[0] / seconds:.2f} times as fast as {name}; {theirs[1] / used:.2f} in processor time")


def main():
    workbook_peers = {
        "pandas with calamine": (lambda path: pd.read_excel(path, engine="calamine"), 3),
        "pandas with openpyxl": (lambda path: pd.read_excel(path, engine="openpyxl"), 1),
    }
    with tempfile.TemporaryDirectory() as folder:
        compare(Path(folder, "table.xlsx"), 2000, 1000, workbook_peers)
        for shape in ((100_000, 200), (2000, 20_000), (300_000, 3)):
            compare(Path(folder, "table.csv"), *shape, {"pandas": (pd.read_csv, 2)})


if __name__ == "__main__":
    main()
