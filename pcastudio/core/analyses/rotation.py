"""Varimax rotation, and the sign that SPSS gives a component."""

import numpy as np

from pcastudio.core import progress
from pcastudio.core.errors import Error
from pcastudio.core.messages import Message
from pcastudio.core.numerics.arrays import Floats, Ints

MOST_ROTATED = 100
_SETTLED = 1e-12  # radians
# Near the end the turns creep in one direction, so overshooting each takes a third of the sweeps.
_NEAR_THE_END, _OVERSHOOT = 0.01, 1.6
_MOST_SWEEPS = 5000
_ROUNDING = 1e-9


def positive_sum_signs(matrix: Floats) -> Floats:
    """Per column, the sign that makes its sum positive or, where the sum is 0, its first entry that is not."""
    sums, tolerance = matrix.sum(axis=0), _ROUNDING * np.abs(matrix).max(axis=0)
    leading = matrix[(np.abs(matrix) > tolerance).argmax(axis=0), np.arange(matrix.shape[1])]
    return np.where(np.where(np.abs(sums) > tolerance, sums, leading) < 0, -1.0, 1.0)


def varimax(matrix: Floats) -> Floats:
    """The orthogonal matrix that rotates this one, with Kaiser normalisation.

    The rotated columns come in the order of falling sums of squares, and each has a positive sum.
    """
    count = matrix.shape[1]
    if count > MOST_ROTATED:
        raise Error(
            Message(
                "At most {most} components can be rotated, and {count:,} are extracted. Extract fewer.",
                most=MOST_ROTATED,
                count=count,
            )
        )
    lengths = np.linalg.norm(matrix, axis=1)
    used = lengths > _ROUNDING
    width = int(used.sum())
    # A row per component: its normalised loadings, then its share of the rotation, so that one turn moves both.
    rows = np.hstack([(matrix[used] / lengths[used, None]).T, np.eye(count)])
    rounds, largest = _rounds(count), np.inf
    for _ in range(_MOST_SWEEPS):
        progress.report()
        gain = _OVERSHOOT if largest < _NEAR_THE_END else 1.0
        largest = max((_turn(rows, first, second, width, gain) for first, second in rounds), default=0.0)
        if largest < _SETTLED:
            break
    else:
        raise Error(Message("The varimax rotation did not settle. Extract fewer components."))
    rotation = rows[:, width:].T
    rotation = rotation[:, np.argsort(-((matrix @ rotation) ** 2).sum(axis=0), kind="stable")]
    return rotation * positive_sum_signs(matrix @ rotation)


def _rounds(count: int) -> list[tuple[Ints, Ints]]:
    """Every pair of components once, in rounds whose pairs share no component and so can be turned together."""
    first, second = np.triu_indices(count, 1)
    round_of = (first + second) % count
    return [(first[round_of == each], second[round_of == each]) for each in np.unique(round_of)]


def _turn(rows: Floats, first: Ints, second: Ints, width: int, gain: float) -> float:
    """Turns each pair of components in its plane by `gain` times the best angle (Kaiser, 1958).

    Returns the largest such angle.
    """
    planes = rows[first] + 1j * rows[second]
    squares = planes[:, :width] ** 2
    criteria = np.einsum("ij,ij->i", squares, squares) - squares.sum(axis=1) ** 2 / width
    # Where the criterion is only rounding, every angle is as good as any other.
    angles = np.where(np.abs(criteria) < _SETTLED * width, 0.0, np.angle(criteria) / 4)
    planes *= np.exp(-1j * gain * angles)[:, None]
    rows[first], rows[second] = planes.real, planes.imag
    return float(np.abs(angles).max())
