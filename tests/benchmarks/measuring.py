"""What the benchmarks share."""

import os
import subprocess
import sys
import time
from dataclasses import replace

import numpy as np

from tests.synthetic import assays, spectra


def seconds(work):
    """By the clock, as a user waits. A pause lets the threads of whatever ran before fall idle."""
    time.sleep(0.1)
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def in_turns(*works, repeats=5, budget=10.0):
    """The least seconds of each. They take turns, so that all meet the same load; slow ones get fewer turns."""
    turns = []
    while len(turns) < repeats and sum(map(sum, turns)) < budget:
        turns.append([seconds(work) for work in works])
    return [min(times) for times in zip(*turns, strict=True)]


def resident_mb():
    with open("/proc/self/statm") as status:
        return int(status.read().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def isolate_settings(folder):
    """Keep a window's settings and autosaves out of the user's own."""
    os.environ.update(XDG_CONFIG_HOME=str(folder), XDG_DATA_HOME=str(folder))


def print_table(headers, rows):
    """In Markdown, to be pasted into the manual."""
    for row in (headers, ["---"] * len(headers), *rows):
        print("|", " | ".join(map(_cell, row)), "|", flush=True)
    print()


def _cell(value):
    if not isinstance(value, float):
        return str(value)
    return f"{value:.3g}" if value < 999.5 else f"{value:,.0f}"


SIZES = ((50, 20), (200, 2000), (800, 8000), (40_000, 200))


def size_name(shape):
    return f"{shape[0]:,} x {shape[1]:,}"


def table_of(shape, seed=0):
    """Named assays where the variables are few, and spectra otherwise; three classes either way."""
    return assays(*shape, seed=seed) if shape[1] < 100 else spectra(*shape, seed=seed)


def with_gaps(data, share=0.01):
    empty = np.random.default_rng(0).random(data.values.shape) < share
    return replace(data, values=np.where(empty, np.nan, data.values))


def run_python(*words):
    subprocess.run([sys.executable, *map(str, words)], check=True, capture_output=True)
