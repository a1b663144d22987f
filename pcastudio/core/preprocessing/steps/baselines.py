"""Steps that remove scatter, drift and noise from spectra."""

from functools import lru_cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from pcastudio.core import progress
from pcastudio.core.data.grid import Grid
from pcastudio.core.errors import Error
from pcastudio.core.messages import Message
from pcastudio.core.numerics.arrays import Floats
from pcastudio.core.preprocessing.steps.normalising import FLAT

_ALS_SOLVES = 10


def _polynomials(grid: Grid, order: int) -> Floats:
    positions = grid.positions
    return np.polynomial.legendre.legvander(2 * (positions - positions.min()) / (np.ptp(positions) or 1) - 1, order)


def _regress(rows: Floats, design: Floats) -> Floats:
    return rows @ np.linalg.pinv(design).T


def emsc(rows: Floats, grid: Grid, reference: Floats, order: int = 0) -> Floats:
    """With order 0 this is MSC."""
    baseline = _polynomials(grid, order)
    size = np.abs(reference).max() or 1.0
    coefficients = _regress(rows, np.column_stack([reference / size, baseline]))
    slope = coefficients[:, :1]
    usable = np.abs(slope) > 1e3 * FLAT * np.abs(coefficients).max(axis=1, keepdims=True)
    return (rows - coefficients[:, 1:] @ baseline.T) / np.where(usable, slope / size, np.nan)


def detrend(rows: Floats, grid: Grid, order: int) -> Floats:
    baseline = _polynomials(grid, order)
    return rows - _regress(rows, baseline) @ baseline.T


def check_polynomial(grid: Grid, order: int = 0) -> None:
    if len(grid) < order + 3:
        raise Error(
            Message("It needs at least {needed} variables, and there are {found}.", needed=order + 3, found=len(grid))
        )


@lru_cache(maxsize=32)
def _savgol_weights(window: int, order: int, derivative: int) -> Floats:
    """Row i gives the fitted polynomial's value or derivative at point i of a window."""
    legendre = np.polynomial.legendre
    offsets = np.linspace(-1, 1, window)
    fitted = legendre.legder(np.linalg.pinv(legendre.legvander(offsets, order)), derivative, scl=1 / (window // 2))
    return legendre.legvander(offsets, order - derivative) @ fitted


def savgol(rows: Floats, grid: Grid, window: int, order: int, derivative: int) -> Floats:
    half, weights = window // 2, _savgol_weights(window, order, derivative)
    result = np.empty_like(rows)
    for stretch in grid.stretches:
        part, target = rows[:, stretch], result[:, stretch]
        target[:, half:-half] = np.einsum("ijk,k->ij", sliding_window_view(part, window, axis=1), weights[half])
        target[:, :half] = part[:, :window] @ weights[:half].T
        target[:, -half:] = part[:, -window:] @ weights[-half:].T
    return result


def describe_savgol(grid: Grid, window: int, order: int, derivative: int) -> Message:
    if derivative == 0:
        return Message(
            "Savitzky-Golay smoothing was applied, with a window of {window} points and a polynomial of order {order}.",
            window=window,
            order=order,
        )
    if derivative == 1:
        return Message(
            "The Savitzky-Golay first derivative was taken, with a window of {window} points and a polynomial of "
            "order {order}.",
            window=window,
            order=order,
        )
    if derivative == 2:
        return Message(
            "The Savitzky-Golay second derivative was taken, with a window of {window} points and a polynomial of "
            "order {order}.",
            window=window,
            order=order,
        )
    return Message(
        "The Savitzky-Golay derivative of order {derivative} was taken, with a window of {window} points and a "
        "polynomial of order {order}.",
        derivative=derivative,
        window=window,
        order=order,
    )


def check_savgol(grid: Grid, window: int, order: int, derivative: int) -> None:
    if window % 2 == 0:
        raise Error(Message("The window must be an odd number of points, not {window}.", window=window))
    if not derivative <= order < window:
        raise Error(
            Message(
                "The order must lie between the derivative ({derivative}) and {most}, not {order}.",
                derivative=derivative,
                most=window - 1,
                order=order,
            )
        )
    check_stretches(grid, window)


def check_stretches(grid: Grid, needed: int = 3, **_: float) -> None:
    for stretch in grid.stretches:
        if (count := stretch.stop - stretch.start) < needed:
            raise Error(
                Message(
                    "It needs {needed} neighbouring points, and the stretch from {first} to {last} has {found}. "
                    "Use a smaller window, or cut that stretch out first.",
                    needed=needed,
                    first=grid.names[stretch.start],
                    last=grid.names[stretch.stop - 1],
                    found=count,
                )
            )


def als(rows: Floats, grid: Grid, smoothness: float, asymmetry: float) -> Floats:
    from scipy.linalg import solveh_banded

    result = np.full_like(rows, np.nan)
    for stretch in grid.stretches:
        # The lower bands of B'B, with B the second-difference matrix.
        ones = np.ones(stretch.stop - stretch.start - 2)
        penalty = smoothness * np.array([np.convolve(ones, band) for band in ([1, 4, 1], [-2, -2, 0], [1, 0, 0])])
        for row in np.flatnonzero(np.isfinite(rows[:, stretch]).all(axis=1)):
            progress.report()
            spectrum = rows[row, stretch]
            weights = np.ones(len(spectrum))
            for _ in range(_ALS_SOLVES):
                bands = penalty.copy()
                bands[0] += weights
                above = spectrum - solveh_banded(bands, weights * spectrum, lower=True, check_finite=False)
                previous, weights = weights, np.where(above > 0, asymmetry, 1 - asymmetry)
                if np.array_equal(previous, weights):
                    break
            result[row, stretch] = above
    return result
