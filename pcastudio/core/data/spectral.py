"""Whether a row of numbers is the axis of a spectrum, for tables and DataFrames alike."""

from enum import Enum

import numpy as np

from pcastudio.core.numerics.arrays import Floats, row_medians

_FEWEST_POINTS = 10
_FEWEST_NUMBERED = 20
_MANY_POINTS = 100
# Limits on `roughness`, which is about 1 for values in no order.
SMOOTH = 0.35
_UNDECIDED = 0.5
_ROUGH = 0.6


class Spectrum(Enum):
    """How a table's headers and values are judged. The two in the middle are worth a question."""

    SURELY = "surely"
    PROBABLY = "probably"
    PROBABLY_NOT = "probably not"
    NO = "no"


def is_monotonic(values: Floats) -> bool:
    steps = np.diff(values)
    return bool(np.all(steps > 0) or np.all(steps < 0))


def is_regular(values: Floats) -> bool:
    """Steps that mostly equal their neighbours, as an instrument's do, allowing for rounding and cut regions."""
    steps = np.diff(values)
    if len(steps) < 2 or max(np.mean(steps > 0), np.mean(steps < 0)) < 0.9:
        return False
    return bool(np.mean(np.abs(np.diff(steps)) <= 0.26 * np.abs(steps[1:])) >= 0.7)


def is_counter(values: Floats) -> bool:
    return len(values) > 1 and values[0] in (0, 1) and bool(np.all(np.diff(values) == 1))


def is_smooth(values: Floats) -> bool:
    """Whether neighbours within each row are far closer than the row's values at large."""
    values = values.compress(np.isfinite(values).all(axis=0), axis=1)
    if values.shape[1] < _FEWEST_POINTS or not len(values):
        return False
    near = row_medians(np.abs(np.diff(values, axis=1)))
    far = row_medians(np.abs(values - np.roll(values, values.shape[1] // 3, axis=1)))
    return bool(np.mean(near < 0.3 * far) > 0.7)


def roughness(values: Floats) -> float:
    """The mean step between neighbours in a row, as a share of the mean distance between any two of its values.

    Unlike `is_smooth`, it sees a few bands on a noisy baseline.
    """
    values = values[2 * np.isfinite(values).sum(axis=1) > values.shape[1]]
    values = values[:, np.isfinite(values).all(axis=0)]
    count = values.shape[1]
    if count < _FEWEST_POINTS or not len(values):
        return 1.0
    near = np.abs(np.diff(values, axis=1)).mean(axis=1)
    anywhere = np.sort(values, axis=1) @ (2 * np.arange(count) - count + 1) / (count * (count - 1) / 2)
    varied = np.ptp(values, axis=1) > 0
    return float(np.median(near[varied] / anywhere[varied])) if varied.any() else 1.0


def has_slopes(values: Floats) -> bool:
    """Whether a rise within a row tends to go on, as on the flank of a band.

    Samples that are sorted by class, or measured in replicate, are smooth too, but change in single jumps.
    """
    stride = 1
    while values.shape[1] >= _FEWEST_NUMBERED * stride:
        steps = np.nan_to_num(np.diff(values[:, ::stride], axis=1))
        together, size = (steps[:, 1:] * steps[:, :-1]).sum(axis=1), (steps**2).sum(axis=1)
        if np.mean(together > 0.3 * size) > 0.5:
            return True
        stride *= 2
    return False


def judge_spectrum(positions: Floats, values: Floats, *, affix: str, unit_stated: bool) -> Spectrum:
    """`values` are a few samples' rows, and `affix` is the text around the number in each header."""
    if len(positions) < _FEWEST_POINTS:
        return Spectrum.NO
    if unit_stated and is_monotonic(positions):
        return _surely_if(is_regular(positions) or is_smooth(values))
    if not is_regular(positions):
        return _surely_if(len(positions) >= 50 and is_monotonic(positions) and is_smooth(values))
    whole = bool(np.all(positions == np.round(positions)))
    step = np.median(np.abs(np.diff(positions)))
    if whole and positions.min() >= 1900 and positions.max() <= 2060 and step != 2:
        return Spectrum.NO  # years
    if is_counter(positions) and len(positions) < _FEWEST_NUMBERED:
        return Spectrum.NO
    # R puts an X before a numeric header. Other prefixes also number compounds, such as the alkanes C10 to C35.
    if affix.lower() not in ("", "x"):
        return _surely_if(is_smooth(values))
    if whole and step == 1:
        return _judge_numbered(positions, values)
    return Spectrum.SURELY


def _surely_if(condition: bool) -> Spectrum:
    return Spectrum.SURELY if condition else Spectrum.NO


def _judge_numbered(positions: Floats, values: Floats) -> Spectrum:
    """Peaks and compounds are numbered one by one too, so the values decide."""
    rough = roughness(values)
    if rough > _ROUGH:
        # Numbers that start far from 1 may be the masses of a spectrum, which is not smooth.
        return Spectrum.PROBABLY_NOT if positions.min() > _FEWEST_POINTS else Spectrum.NO
    if rough > _UNDECIDED:
        return Spectrum.PROBABLY_NOT
    if len(positions) < _MANY_POINTS and _could_be_sorted_peaks(values):
        return Spectrum.PROBABLY_NOT
    return Spectrum.SURELY if rough <= SMOOTH or is_smooth(values) else Spectrum.PROBABLY


def _could_be_sorted_peaks(values: Floats) -> bool:
    """Peaks listed by size make a smooth row as well, but each departs from its mean on its own."""
    values = values[:, np.isfinite(values).all(axis=0)]
    varied = values[:, np.ptp(values, axis=0) > 0]
    if len(varied) < 4 or varied.shape[1] < _FEWEST_POINTS:
        return False
    mean = varied.mean(axis=0)
    falling = np.mean(np.diff(mean) < 0)
    return max(falling, 1 - falling) > 0.75 and roughness((varied - mean) / varied.std(axis=0)) > _ROUGH
