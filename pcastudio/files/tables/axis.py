"""Whether headers are the axis of a spectrum."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from pcastudio.core.arrays import Floats, Ints
from pcastudio.core.dataset import Axis
from pcastudio.files.spectra.units import axis_named, described_axis

_FEWEST_POINTS = 10
_FEWEST_NUMBERED = 20
_HEADER = re.compile(r"(\D{0,20}?)(-?\d+(?:[.,]\d+)?(?:e[+-]?\d+)?)(\D{0,12}|\W*cm\W*1\W*|\W*1/cm\W*)", re.IGNORECASE)


@dataclass(frozen=True)
class Band:
    """The columns of a spectrum. It has no axis where its positions repeat or turn back."""

    columns: Ints
    axis: Axis | None


def names_axis(text: str) -> bool:
    """A peak table is headed m/z and a process log minutes, and 'Zn (ppm)' is a concentration."""
    quantity = axis_named(text)[1]
    if quantity == "Chemical shift":
        return bool(re.fullmatch(r"\W*(?:(?:chemical.?)?shift|δ)?\W*ppm\W*", text, re.IGNORECASE))
    return quantity not in ("", "m/z", "Time")


def with_unit(axis: Axis, words: str) -> Axis:
    unit, quantity = axis_named(words)
    same = axis.quantity not in ("", "Point number") and axis.unit in ("", unit)
    return replace(axis, unit=unit or words * (not quantity), quantity=axis.quantity if same else quantity)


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
    values = values[:, np.isfinite(values).all(axis=0)]
    if values.shape[1] < _FEWEST_POINTS or not len(values):
        return False
    near = np.median(np.abs(np.diff(values, axis=1)), axis=1)
    far = np.median(np.abs(values - np.roll(values, values.shape[1] // 3, axis=1)), axis=1)
    return bool(np.mean(near < 0.3 * far) > 0.7)


def find_band(headers: Sequence[str], values: Floats, caption: str, forced: bool) -> Band | None:
    """The spectrum among these headers, given a few samples' `values` and the `caption` that the file gives them."""
    parsed = {at: found for at, header in enumerate(headers) if (found := _HEADER.fullmatch(header))}
    if not parsed:
        return None
    form = Counter((found[1], found[3]) for found in parsed.values()).most_common(1)[0][0]
    columns = np.array([at for at, found in parsed.items() if (found[1], found[3]) == form])
    positions = np.array([float(parsed[at][2].replace(",", ".")) for at in columns])
    affix = " ".join(form).strip(" _.")
    axis = described_axis(positions, f"{affix} {caption}", caption)
    if len(columns) < 2 or not np.isfinite(positions).all():
        return None
    if not forced and not _is_spectrum(positions, values[:, columns], affix, bool(axis.quantity)):
        return None
    if not is_monotonic(positions):
        return Band(columns, None)
    return Band(columns, Axis(positions, quantity="Point number") if is_counter(positions) and not axis.unit else axis)


def _is_spectrum(positions: Floats, values: Floats, affix: str, stated: bool) -> bool:
    if len(positions) < _FEWEST_POINTS:
        return False
    if stated and is_monotonic(positions):
        return is_regular(positions) or is_smooth(values)
    if not is_regular(positions):
        return len(positions) >= 50 and is_monotonic(positions) and is_smooth(values)
    whole = bool(np.all(positions == np.round(positions)))
    if whole and positions.min() >= 1900 and positions.max() <= 2060 and np.median(np.abs(np.diff(positions))) != 2:
        return False  # years
    if is_counter(positions):
        return len(positions) >= _FEWEST_NUMBERED and (not affix or is_smooth(values))
    # R puts an X before a numeric header. Other prefixes also number compounds, such as the alkanes C10 to C35.
    return affix.lower() in ("", "x") or is_smooth(values)
