"""Seeded tables for tests and benchmarks."""

from itertools import product

import numpy as np

from pcastudio.core.data.dataset import Axis, Dataset


def low_rank(rows, columns, rank, noise=0.05, seed=0):
    random = np.random.default_rng(seed)
    signal = random.normal(size=(rows, rank)) @ random.normal(size=(rank, columns))
    return signal + noise * random.normal(size=(rows, columns))


def _classed(values, variables, name, axis=None):
    rows = len(values)
    samples, classes = tuple(f"S{row + 1}" for row in range(rows)), tuple("ABC"[row % 3] for row in range(rows))
    return Dataset(values, samples, variables, classes, axis, name=name)


def assays(rows=30, columns=8, seed=0):
    """Named variables in three classes. Every seed draws from the same population."""
    population, random = np.random.default_rng(99), np.random.default_rng(seed)
    means, mixing = 3 * population.normal(size=(3, columns)), population.normal(size=(3, columns))
    values = means[np.arange(rows) % 3] + random.normal(size=(rows, 3)) @ mixing + 30
    values += 0.4 * random.normal(size=values.shape)
    return _classed(values, tuple(f"assay {column + 1}" for column in range(columns)), "assays.xlsx")


def spectra(rows=30, points=120, seed=0, bands=12):
    """Overlapping bands of falling importance, in three classes, with white noise."""
    population, random = np.random.default_rng(99), np.random.default_rng(seed)
    positions = np.linspace(1000, 1000 + 2 * (points - 1), points)
    centres, widths = population.uniform(0, 1, (bands, 1)), population.uniform(0.01, 0.08, (bands, 1))
    shapes = np.exp(-(((np.linspace(0, 1, points) - centres) / widths) ** 2))
    amounts = population.normal(size=(3, bands))[np.arange(rows) % 3] * 2 + random.normal(size=(rows, bands))
    values = (1 + 0.1 * amounts * 0.75 ** np.arange(bands)) @ shapes + 0.5
    values += 0.001 * random.standard_normal(values.shape)
    return _classed(values, tuple(f"{x:g}" for x in positions), "spectra.xlsx", Axis(positions, "nm", "Wavelength"))


def compounds(rows=30, columns=120, seed=0):
    """Amounts of many sizes under distinct names, with 40 sources of variation above much noise, in three classes."""
    random = np.random.default_rng(seed)
    sources = random.normal(size=(rows, 40)) * 0.15 / np.sqrt(np.arange(1, 41))
    levels = random.normal(4, 2, columns) + random.normal(0, 0.3, (3, columns))[np.arange(rows) % 3]
    values = np.exp(levels + sources @ random.normal(size=(40, columns)) + random.normal(0, 0.25, (rows, columns)))
    parts = (
        ["", *(f"{place}-" for place in range(2, 13))],
        ["Methyl", "Ethyl", "Phenyl", "Hydroxy", "Amino", "Oxo", "Acetyl", "Methoxy", "Dehydro", "Galloyl"],
        ["glutar", "benzo", "cinnam", "malon", "succin", "hexano", "octano", "palmit", "ole", "quin", "nicotin"],
        ["ic acid", "ate", "amide", "yl glycine"],
        ["", " glucoside", " sulfate", " (isomer)"],
    )
    names = random.permutation(["".join(name) for name in product(*parts)])[:columns]
    return _classed(values, tuple(names.tolist()), "compounds.xlsx")


def write_table(data, path):
    import pandas as pd

    table = pd.DataFrame(data.values, index=pd.Index(data.samples, name="Sample"), columns=data.variables)
    if data.classes:
        table.insert(0, "Class", data.classes)
    if path.suffix == ".xlsx":
        table.to_excel(path)
    else:
        table.to_csv(path, float_format="%.7g")
    return path


def write_peak_table(shape, path):
    """As MZmine exports it: a row per feature, and a column of areas per sample."""
    import pandas as pd

    (samples, features), random = shape, np.random.default_rng(0)
    areas = np.exp(10 + low_rank(features, samples, 4, noise=1.0) / 3).round()
    table = pd.DataFrame(areas, columns=[f"S{number + 1}.mzML Peak area" for number in range(samples)])
    table.insert(0, "row retention time", random.uniform(0.5, 20, features).round(3))
    table.insert(0, "row m/z", random.uniform(100, 1200, features).round(4))
    table.insert(0, "row ID", np.arange(features) + 1)
    table.to_csv(path, index=False)
    return path


def write_long_table(shape, path):
    """As a laboratory system exports it: a row for each result."""
    import pandas as pd

    data = assays(*shape)
    columns = {"Sample": np.repeat(data.samples, shape[1]), "Class": np.repeat(data.classes, shape[1])}
    columns |= {"Analyte": np.tile(data.variables, shape[0]), "Result": data.values.ravel().round(3)}
    pd.DataFrame(columns).to_csv(path, index=False)
    return path
