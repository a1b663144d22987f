"""What is left of some directions' cross-products in rows that have gaps."""

import numpy as np

from pcastudio.core.numerics.arrays import Flags, Floats

_FEW_GAPS = 0.1  # of a row


def observed_overlaps(directions: Floats, missing: Flags) -> Floats:
    """For each row of flags, `directions.T @ directions` over the variables that are not missing."""
    height, (width, count) = len(missing), directions.shape
    rows, columns = np.divmod(np.flatnonzero(missing), width)
    gaps = np.bincount(rows, minlength=height)
    most = gaps.max(initial=0)
    if most > _FEW_GAPS * width:
        # An overlap is symmetric, so only one triangle of it is summed.
        first, second = np.triu_indices(count)
        overlaps = np.empty((height, count, count))
        sums = (~missing).astype(float) @ (directions[:, first] * directions[:, second])
        overlaps[:, first, second] = overlaps[:, second, first] = sums
        return overlaps
    lost = np.zeros((height, most, count))
    lost[np.arange(most) < gaps[:, None]] = directions[columns]
    return directions.T @ directions - lost.mT @ lost
