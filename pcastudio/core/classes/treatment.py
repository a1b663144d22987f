"""What the default method does to the data by itself, where the user has chosen no steps."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from pcastudio.core import progress
from pcastudio.core.data.grid import Grid
from pcastudio.core.numerics.arrays import Flags, Floats, Ints, freeze, require_shape, row_blocks, row_squares
from pcastudio.core.numerics.soft_log import soft_log, soft_log_scales
from pcastudio.core.preprocessing.scaling import Scaling
from pcastudio.core.preprocessing.steps.baselines import savgol
from pcastudio.core.preprocessing.steps.normalising import FLAT, mean_row, snv

# The derivative's window starts at about a hundredth of the spectrum. It is widened for as long as that takes this
# share of the variance out of the noise.
_WINDOWS, _WORTHWHILE = (5, 7, 11, 17, 25), 0.05
# A window wider than the bands would smooth them away: the mean derivative must keep this correlation with itself.
_LEAST_LIKENESS = 0.7
_ENOUGH_ROWS = 60
# Spectra are taken to shift along their axis by this many points (SD), whether or not the training spectra did.
_SHIFT = 0.25


@dataclass(frozen=True, eq=False)
class SoftLog:
    """For tables. Amounts scatter in proportion to their size, which a logarithm evens out."""

    scales: Floats  # NaN for a variable that stays as it is

    def __post_init__(self) -> None:
        require_shape((len(self),), scales=self.scales)
        freeze(self)

    def __len__(self) -> int:
        return len(self.scales)

    def apply(self, rows: Floats) -> Floats:
        return soft_log(rows, self.scales)

    def deciding_facts(self) -> dict[str, Any]:
        return {"scales": self.scales}


@dataclass(frozen=True, eq=False, kw_only=True)
class Shape:
    """For spectra: a first derivative and then SNV, which leave only the shape of the bands."""

    window: int
    stretch: Ints  # equal for neighbours with no cut between them
    reference: Floats  # the mean training spectrum, which carries a spectrum across its gaps

    def __post_init__(self) -> None:
        require_shape((len(self),), reference=self.reference, stretch=self.stretch)
        if self.window < 3 or self.window % 2 == 0 or len(self._long) < self.window:
            raise ValueError(f"a window of {self.window} points does not suit this spectrum")
        freeze(self)

    def __len__(self) -> int:
        return len(self.reference)

    def apply(self, rows: Floats) -> Floats:
        """A long gap stays missing. A flat spectrum, and a stretch shorter than the window, become zero."""
        shapes = np.zeros(rows.shape)
        for block in row_blocks(rows, cells=100_000):
            progress.report()
            whole = _bridged(rows[block], self.reference).take(self._long.columns, axis=1)
            slopes = savgol(whole, self._long, window=self.window, order=2, derivative=1)
            slopes[row_squares(slopes) <= FLAT**2 * row_squares(whole)] = 0.0
            shapes[block, self._long.columns] = np.nan_to_num(snv(slopes, self._long))
            shapes[block][_deep_in_gaps(rows[block])] = np.nan
        return shapes

    def deciding_facts(self) -> dict[str, Any]:
        return {"window": self.window, "stretch": self.stretch, "reference": self.reference}

    @cached_property
    def _long(self) -> Grid:
        columns = _in_long_stretches(self.stretch, self.window)
        return Grid(("",) * len(columns), None, columns, self.stretch[columns])


Treatment = SoftLog | Shape


def shifted(spectra: Floats, stretch: Ints) -> tuple[Floats, Floats]:
    """These spectra after a small drift of the axis one way, and after one the other way."""
    steps = _SHIFT * np.where(np.diff(stretch) == 0, np.nan_to_num(np.diff(spectra, axis=1)), 0.0)
    edge = np.zeros((len(spectra), 1))
    return spectra + np.hstack([steps, edge]), spectra - np.hstack([edge, steps])


def learn_treatment(rows: Floats, grid: Grid) -> Treatment | None:
    """None where there is nothing that it could treat."""
    if not grid.axis:
        scales = soft_log_scales(rows)
        return None if np.isnan(scales).all() else SoftLog(scales)
    narrowest = max(window for window in _WINDOWS[:-1] if window <= max(len(grid) / 100, _WINDOWS[0]))
    windows = [
        window
        for window in _WINDOWS
        if window >= narrowest and len(_in_long_stretches(grid.stretch, window)) > len(grid) / 2
    ]
    if not windows:
        return None
    # The means of the observed cells alone would be jagged, as each lacks other rows.
    reference = mean_row(_bridged(rows, np.zeros(len(grid))))
    some = _bridged(rows[np.argsort(np.nansum(rows, axis=1))[:: len(rows) // _ENOUGH_ROWS + 1]], reference)
    chosen = Shape(window=windows[0], stretch=grid.stretch, reference=reference)
    signal, bands = _signal_share(chosen.apply(some)), chosen.apply(reference[None])
    for window in windows[1:]:
        wider = replace(chosen, window=window)
        earlier, signal = signal, _signal_share(wider.apply(some))
        keeps_bands = np.vdot(wider.apply(reference[None]), bands) >= _LEAST_LIKENESS * np.vdot(bands, bands)
        if signal < earlier + _WORTHWHILE or not keeps_bands:
            break
        chosen = wider
    return chosen


def _signal_share(shapes: Floats) -> float:
    """The share of the autoscaled variance in the first fifth of the components. Noise spreads over all of them."""
    scaled = Scaling.learn(shapes, "autoscale")[1]
    squares = np.linalg.eigvalsh(scaled @ scaled.T)[::-1]
    return float(squares[: max(2, len(squares) // 5)].sum() / (squares.sum() or 1.0))


def _in_long_stretches(stretch: Ints, window: int) -> Ints:
    return np.flatnonzero(np.bincount(stretch)[stretch] >= window)


def _deep_in_gaps(rows: Floats) -> Flags:
    """Missing cells with no value on either side. The others are bridged well enough to count."""
    missing = np.pad(np.isnan(rows), ((0, 0), (1, 1)), constant_values=True)
    return missing[:, :-2] & missing[:, 1:-1] & missing[:, 2:]


def _bridged(rows: Floats, reference: Floats) -> Floats:
    """Each gap follows the reference, fitted to the row, with what that fit misses drawn straight across."""
    gappy = np.flatnonzero(np.isnan(row_squares(rows)))
    if not len(gappy):
        return rows
    rows = rows.copy()
    shape = reference - reference.mean()  # a large offset would drown it in the normal equations
    design = np.array([shape / (np.abs(shape).max() or 1.0), np.ones(len(reference))])
    for row in gappy.tolist():
        missing = np.isnan(rows[row])
        seen, gaps = np.flatnonzero(~missing), np.flatnonzero(missing)
        if len(seen):
            values, known = rows[row].take(seen), design.take(seen, axis=1)
            fitted = np.linalg.lstsq(known @ known.T, known @ values)[0] @ design
            rows[row, gaps] = fitted[gaps] + np.interp(gaps, seen, values - fitted.take(seen))
    return rows
