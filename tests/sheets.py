"""Small tables as people type them, saved as workbooks or as text."""

import csv

import numpy as np
import openpyxl

METALS = ["Cu", "Zn", "Pb", "Mn", "Cd"]


def metals(count, seed=0):
    return (np.array([12, 45, 3.2, 150, 0.8]) * np.random.default_rng(seed).lognormal(0, 0.1, (count, 5))).round(3)


def bands(axis, count, seed=0):
    """Spectra of three substances, and the amount of the first."""
    random = np.random.default_rng(seed)
    amounts = random.uniform(1, 5, (count, 3)).round(2)
    shapes = np.exp(-(((np.asarray(axis) - np.array([[1250], [1400], [1550]])) / 70) ** 2))
    return (0.1 + 0.1 * amounts @ shapes + random.normal(0, 0.001, (count, len(axis)))).round(5), amounts[:, 0]


def table(headers, values, prefix="S", corner="样品", below=()):
    """`below` are further rows of the header."""
    samples = [[f"{prefix}{number}", *row] for number, row in enumerate(np.asarray(values, object).tolist(), 1)]
    return [[corner, *np.asarray(headers, object).tolist()], *below, *samples]


def turned(rows):
    return list(map(list, zip(*rows, strict=True)))


def saved(path, rows=None, **sheets):
    if path.suffix == ".csv":
        with path.open("w", newline="", encoding="utf-8-sig") as file:
            csv.writer(file).writerows(rows)
        return path
    book = openpyxl.Workbook(write_only=True)
    for name, own in (sheets or {"Sheet1": rows}).items():
        sheet = book.create_sheet(name)
        for row in own:
            sheet.append(row)
    book.save(path)
    return path
