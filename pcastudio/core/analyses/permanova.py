"""PERMANOVA on Euclidean distances: whether classes differ over all variables together."""

from dataclasses import dataclass
from math import factorial, prod

import numpy as np

from pcastudio.core import progress
from pcastudio.core.errors import Error
from pcastudio.core.messages import Message
from pcastudio.core.numerics.arrays import Floats, Ints, row_squares

PERMUTATIONS = 999
MOST_SAMPLES = 5000
_CELLS_A_STEP = 1_000_000
_TIED = 1e-10  # as a share of the total sum of squares


@dataclass(frozen=True, kw_only=True)
class Permanova:
    """The result of one PERMANOVA.

    Attributes
    ----------
    f, r2, p : float
        The pseudo-F, the share of the variance that lies between the classes, and p from 999 permutations.
    df1, df2 : int
        The degrees of freedom.
    least_p : float
        About the lowest p that classes of these sizes could give.

    Examples
    --------
    >>> ps.compare_classes(train).permanova.p
    """

    f: float
    r2: float
    p: float
    df1: int
    df2: int
    least_p: float


def compact(scaled: Floats) -> Floats:
    """Rows as far apart as these, in no more columns than there are rows, so that a permutation is cheap."""
    if len(scaled) > MOST_SAMPLES:
        raise Error(
            Message(
                "PERMANOVA takes at most {most:,} samples, and there are {count:,}.",
                most=MOST_SAMPLES,
                count=len(scaled),
            )
        )
    centred = scaled - scaled.mean(axis=0)
    if centred.shape[1] <= len(centred):
        return centred
    squares, vectors = np.linalg.eigh(centred @ centred.T)
    return vectors * np.sqrt(np.maximum(squares, 0))


def permanova(points: Floats, class_codes: Ints) -> Permanova:
    """Rows are independent samples. The shuffles are seeded, so that a result can be repeated."""
    class_codes = np.unique(class_codes, return_inverse=True)[1]
    sizes = np.bincount(class_codes)
    df1, df2 = len(sizes) - 1, len(points) - len(sizes)
    centred = points - points.mean(axis=0)
    total = float(row_squares(centred).sum())
    between = float(_between_squares(centred, class_codes[None], sizes)[0])
    if df2 < 1 or total - between <= _TIED * total:
        raise Error(Message("PERMANOVA is undefined, because no class has samples that differ from one another."))
    random, as_large = np.random.default_rng(0), 0
    step = max(1, _CELLS_A_STEP // (len(points) * len(sizes)))
    for start in range(0, PERMUTATIONS, step):
        progress.report()
        shuffles = random.permuted(np.tile(class_codes, (min(step, PERMUTATIONS - start), 1)), axis=1)
        # F rises with the sum of squares between the classes, so that alone need be compared.
        as_large += int(np.sum(_between_squares(centred, shuffles, sizes) >= between - _TIED * total))
    return Permanova(
        f=(between / df1) / ((total - between) / df2),
        r2=between / total,
        p=(1 + as_large) / (PERMUTATIONS + 1),
        df1=df1,
        df2=df2,
        least_p=max(_chance_of_one_split(sizes), 1 / (PERMUTATIONS + 1)),
    )


def _between_squares(centred: Floats, labellings: Ints, sizes: Ints) -> Floats:
    members = labellings[:, None, :] == np.arange(len(sizes))[:, None]
    sums = members.reshape(-1, len(centred)).astype(float) @ centred
    return row_squares(sums).reshape(len(labellings), len(sizes)) @ (1 / sizes)


def _chance_of_one_split(sizes: Ints) -> float:
    """That a shuffle gives the same classes again. Classes of one size may swap their names."""
    swaps = np.unique(sizes, return_counts=True)[1]
    return prod(map(factorial, [*sizes.tolist(), *swaps.tolist()])) / factorial(int(sizes.sum()))
