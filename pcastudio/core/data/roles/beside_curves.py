"""The tests, for the table of rules, that find number columns beside a spectrum or numbered peaks."""

import numpy as np

from pcastudio.core.data import spectral
from pcastudio.core.data.roles import measures
from pcastudio.core.data.roles.sorter import Sorter
from pcastudio.core.numerics.arrays import Floats


def beside_spectrum(sorter: Sorter) -> list[int]:
    return list(sorter.undecided) if sorter.band and sorter.band.is_spectrum else []


def reference_values(sorter: Sorter) -> list[int]:
    """Amounts beside a spectrum, such as 'Glucose (g/L)', are there to be predicted from it."""
    return [at for at in beside_spectrum(sorter) if measures.names_amount(sorter.columns.headers[at])]


def beside_numbered_peaks(sorter: Sorter) -> list[int]:
    return list(sorter.undecided) if sorter.band else []


def off_the_curve(sorter: Sorter) -> list[int]:
    """Spectra with no axis may still have reference values at either end, where the curve breaks."""
    sample, undecided = sorter.columns.sample, sorter.undecided
    if len(undecided) < 30:
        return []
    found = []
    for order in (undecided[:25], undecided[::-1][:25]):
        jumps = np.median(np.abs(np.diff(np.nan_to_num(sample[:, order]), axis=1)), axis=0)
        breaks = np.flatnonzero(jumps[:8] > 15 * jumps[8:].max())
        if len(breaks) and jumps[8:].max():
            found += order[: breaks[-1] + 1]
    return sorted(found) if found and _is_curve(sample[:, undecided]) else []


def code_off_the_curve(sorter: Sorter) -> list[int]:
    """A few repeated whole numbers, such as grades, at one end of spectra with no axis."""
    columns, found = sorter.columns, off_the_curve(sorter)
    return [at for at in found if columns.whole[at] and 1 < columns.levels(at) <= columns.count / 2][:1]


def _is_curve(values: Floats) -> bool:
    return spectral.is_smooth(values) or spectral.roughness(values[:, 8:-8]) <= spectral.SMOOTH
