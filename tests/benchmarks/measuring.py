"""What the benchmarks share."""

import os
import subprocess
import sys
import time

from tests.synthetic import assays, spectra


def best_of(work, repeats=3, budget=5.0):
    """The shortest of several runs, in seconds; fewer runs where they are slow."""
    times = []
    while len(times) < repeats and sum(times) < budget:
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return min(times)


def resident_mb():
    with open("/proc/self/statm") as status:
        return int(status.read().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def isolate_settings(folder):
    """Keep a window's settings and autosaves out of the user's own."""
    os.environ.update(XDG_CONFIG_HOME=str(folder), XDG_DATA_HOME=str(folder))


def print_table(headers, rows):
    for row in (headers, ["---"] * len(headers), *rows):
        print(
            "|",
            " | ".join(
                f"{cell:.3g}"
                if isinstance(cell, float) and cell < 1000
                else f"{cell:,.0f}"
                if isinstance(cell, float)
                else str(cell)
                for cell in row
            ),
            "|",
            flush=True,
        )
    print()


SIZES = ((50, 20), (200, 2000), (2000, 20_000), (100_000, 200))


def size_name(shape):
    return f"{shape[0]:,} x {shape[1]:,}"


def table_of(shape, seed=0):
    """Named assays where the variables are few, and spectra otherwise; three classes either way."""
    return assays(*shape, seed=seed) if shape[1] < 100 else spectra(*shape, seed=seed)


def run_python(*words):
    subprocess.run([sys.executable, *map(str, words)], check=True, capture_output=True)
