"""`ps.read` against pandas.  python -m tests.benchmarks.reading"""

import tempfile
from functools import partial
from pathlib import Path
from statistics import geometric_mean

import numpy as np
import pandas as pd

import pcastudio as ps
from tests.benchmarks.measuring import in_turns, print_table, size_name, table_of
from tests.synthetic import assays, write_table

CSV_SHAPES = ((200, 2000), (40_000, 200), (600, 15_000))


def compared(shape, path, peer, named=False):
    data = assays(*shape, seed=7) if named else table_of(shape, seed=7)
    write_table(data, path)
    np.testing.assert_allclose(ps.read(path).values, data.values, rtol=1e-6)
    ours, theirs = in_turns(partial(ps.read, path), partial(peer, path), repeats=15, budget=5)
    return f"{size_name(shape)} {path.suffix[1:]}{', named variables' if named else ''}", ours, theirs, theirs / ours


def main():
    with tempfile.TemporaryDirectory() as folder:
        text, workbook = Path(folder, "table.csv"), Path(folder, "table.xlsx")
        rows = [compared(shape, text, pd.read_csv) for shape in CSV_SHAPES]
        rows.append(("Geometric mean of these", "", "", geometric_mean(row[-1] for row in rows)))
        rows += [compared(shape, text, pd.read_csv, named=True) for shape in CSV_SHAPES]
        rows.append(compared((100_000, 3), text, pd.read_csv))
        rows.append(compared((1000, 1000), workbook, partial(pd.read_excel, engine="calamine")))
    print_table(("File", "Ours (s)", "pandas (s)", "Times as fast"), rows)


if __name__ == "__main__":
    main()
