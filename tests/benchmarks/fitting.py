"""Fitting from Python, against scikit-learn.  python -m tests.benchmarks.fitting"""

import tracemalloc
from functools import partial

import numpy as np
from sklearn.decomposition import PCA

import pcastudio as ps
from tests.benchmarks.measuring import in_turns, print_table, seconds, size_name, table_of, with_gaps
from tests.synthetic import compounds, spectra


def default_fit():
    """arpack is slow where some of the 20 components lie in noise, as those of the spectra do."""
    rows = []
    for kind in (spectra, compounds):
        data = kind(800, 8000, seed=7)
        exact = partial(PCA(20, svd_solver="arpack").fit, np.array(data.values))
        ours, gappy, once = in_turns(partial(ps.fit, data), partial(ps.fit, with_gaps(data)), exact, budget=20)
        rows.append((kind.__name__.capitalize(), ours, 6 * once, 6 * once / ours, gappy, gappy / ours))
    headers = ("Ours (s)", "Six fits (s)", "Times as fast", "With 1% of cells empty (s)", "Times as long")
    print_table(("Default fit of 800 x 8,000", *headers), rows)


def plain_fits():
    """With 5 bands, half of the components lie in noise."""
    rows = []
    for shape in ((200, 2000), (500, 20_000), (2000, 1000), (100_000, 200)):
        row = [size_name(shape)]
        for bands in (12, 5):
            values = np.array(spectra(*shape, bands=bands).values)
            fit = partial(ps.fit, values, 10, "center", limits="ddmoments")
            ours, theirs = in_turns(fit, partial(PCA(10).fit_transform, values), repeats=9, budget=2)
            row += [1000 * ours, theirs / ours]
        rows.append(row)
    print_table(("10 components", "Signal (ms)", "Times as fast", "Half noise (ms)", "Times as fast"), rows)


def growth():
    rows = []
    for shape in ((50, 20), (60, 1000), (200, 2000), (2000, 20_000), (100_000, 200)):
        data = table_of(shape)
        tracemalloc.start()
        model = ps.fit(data)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        (fitting,) = in_turns(partial(ps.fit, data), budget=1)
        projecting = seconds(partial(model.project, data))
        memory = (peak + data.values.nbytes) / 1e6
        rows.append((size_name(shape), model.scree.scheme.split()[0], fitting, projecting, memory))
    print_table(("Default fit", "Validation", "Fit (s)", "Project it all (s)", "Peak memory (MB)"), rows)


if __name__ == "__main__":
    default_fit()
    growth()
    plain_fits()
