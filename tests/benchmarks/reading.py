"""`ps.read` against pandas.  python -m tests.benchmarks.reading"""

import tempfile
from functools import partial
from pathlib import Path
from statistics import geometric_mean

import numpy as np
import pandas as pd

import pcastudio as ps
from pcastudio.core.data.roles.words import plain_words
from tests.benchmarks.measuring import in_turns, print_table, size_name
from tests.synthetic import assays, compounds, spectra, write_table

CSV_SHAPES = ((200, 2000), (40_000, 200), (600, 15_000))


def read_afresh(path):
    """A user reads a file once, so nothing may be remembered of its headers."""
    plain_words.cache_clear()
    return ps.read(path)


def compared(data, path, peer):
    write_table(data, path)
    np.testing.assert_allclose(ps.read(path).values, data.values, rtol=1e-6)
    ours, theirs = in_turns(partial(read_afresh, path), partial(peer, path), repeats=15, budget=5)
    name = f"{size_name(data.values.shape)} {path.suffix[1:]}, {Path(data.name).stem}"
    return name, ours, theirs, theirs / ours


def main():
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        text, workbook = Path(folder, "table.csv"), Path(folder, "table.xlsx")
        for kind in (spectra, compounds):
            own = [compared(kind(*shape, seed=7), text, pd.read_csv) for shape in CSV_SHAPES]
            rows += [*own, ("Geometric mean of these", "", "", geometric_mean(row[-1] for row in own))]
        rows.append(compared(assays(100_000, 3, seed=7), text, pd.read_csv))
        rows.append(compared(spectra(1000, 1000, seed=7), workbook, partial(pd.read_excel, engine="calamine")))
    print_table(("File", "Ours (s)", "pandas (s)", "Times as fast"), rows)


if __name__ == "__main__":
    main()
