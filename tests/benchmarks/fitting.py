"""Fitting from Python, against scikit-learn."""

import time
import tracemalloc
from functools import partial

import numpy as np
from sklearn.decomposition import PCA

import pcastudio as ps
from tests.benchmarks.measuring import SIZES, best_of, print_table, size_name, table_of
from tests.synthetic import spectra

WIDE, TALL = ((100, 2000), (200, 2000), (500, 20_000), (2000, 1000), (3000, 3000), (2000, 20_000)), ((100_000, 200),)


def plain_fits(title, bands):
    rows = []
    for shape in WIDE + TALL:
        values = np.array(spectra(*shape, bands=bands).values)
        ours = best_of(partial(ps.fit, values, 10, "center", limits="ddmoments"), 9, 3)
        theirs = best_of(partial(PCA(10).fit_transform, values), 9, 3)
        rows.append((size_name(shape), 1000 * ours, 1000 * theirs, theirs / ours))
    mean = float(np.exp(np.mean(np.log([row[3] for row in rows[: len(WIDE)]]))))
    rows.insert(len(WIDE), ("Geometric mean", "", "", mean))
    print_table((title, "Ours (ms)", "scikit-learn (ms)", "Times as fast"), rows)


def leave_one_out(values):
    for row in range(len(values)):
        model = PCA(10).fit(np.delete(values, row, axis=0))
        model.inverse_transform(model.transform(values[[row]]))


def default_fit():
    data = spectra(150, 3000)
    ours, theirs = best_of(partial(ps.fit, data)), best_of(partial(leave_one_out, data.values))
    headers = ("Default fit with verdicts", "Ours (s)", "scikit-learn leave-one-out (s)", "Times as fast")
    print_table(headers, [("150 x 3,000", ours, theirs, theirs / ours)])


def growth():
    rows = []
    for shape in (*SIZES[:2], (200, 20_000), SIZES[2], (10_000, 200), SIZES[3]):
        data = table_of(shape)
        started = time.perf_counter()
        model = ps.fit(data)
        seconds, projecting = time.perf_counter() - started, best_of(partial(model.project, data), 2)
        tracemalloc.start()
        ps.fit(data)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        scheme = model.scree.scheme.split()[0]
        rows.append((size_name(shape), scheme, seconds, projecting, peak / 1e6, 1 + peak / data.values.nbytes))
    print_table(("Default fit", "Validation", "Fit (s)", "Project (s)", "Extra (MB)", "Peak / matrix, with it"), rows)


def main():
    plain_fits("10 components, 12 bands", 12)
    plain_fits("10 components, 5 bands (the rest is noise)", 5)
    default_fit()
    growth()


if __name__ == "__main__":
    main()
