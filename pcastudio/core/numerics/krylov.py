"""The block Krylov iteration for the leading eigenvectors of a matrix times its transpose."""

import numpy as np

from pcastudio.core import progress
from pcastudio.core.numerics.arrays import Floats

# Cross-products square the condition number, so only eigenvalues this close to the largest are taken per round.
TRUSTED = 1e-6
FEWEST_BLOCKS = 3
SPARE = 2  # vectors in a block beyond those that are sought


def first_block(size: int, count: int) -> Floats:
    """Any generic start converges to the same answer; a fixed one also makes the rounding repeatable."""
    return np.random.default_rng(0).standard_normal((count + SPARE, size))


def orthonormal(block: Floats, space: Floats) -> Floats:
    """Rows that are so to one another and to those of `space`. Once would leave rounding errors along that."""
    block = np.linalg.qr((block - (block @ space.T) @ space).T)[0].T
    left_over = block @ space.T
    block = block - left_over @ space
    # So small a correction changes the lengths and angles only by its square.
    return block if np.abs(left_over).max(initial=0) < 1e-8 else np.linalg.qr(block.T)[0].T


def converged(short: Floats, count: int, most: int) -> tuple[Floats, Floats] | None:
    """Of short @ short.T, once every vector's residual proves it accurate. None if `most` blocks will not do."""
    block = first_block(len(short), count)
    space, images = np.empty((0, len(short))), np.empty((0, len(short)))
    for done in range(1, most + 1):
        progress.report()
        block = orthonormal(block, space)
        space = np.vstack([space, block])
        block = (block @ short) @ short.T
        images = np.vstack([images, block])
        if done < FEWEST_BLOCKS:
            continue
        values, mixes = np.linalg.eigh(space @ images.T)
        values, mixes = values[::-1], mixes[:, ::-1][:, :count].T
        vectors = mixes @ space
        residuals = np.linalg.norm(mixes @ images - values[:count, None] * vectors, axis=1)
        below = -np.diff(values[: count + 1])
        gaps = np.minimum(below, np.append(np.inf, below[:-1]))
        # A vector is off by at most its residual over the gap to the next eigenvalue.
        allowed = np.maximum(1e-9 * gaps, 4e-15 * values[0]) + np.finfo(float).tiny
        trusted = values[:count] >= TRUSTED * values[0]
        excess = np.max((residuals / allowed)[trusted])
        if excess <= 1:
            return values[:count], vectors.T
        # Each block divides the excess by about this much (Chebyshev's bound), which in noise is little.
        lead = values[:count][trusted][-1] / max(values[2 * len(block)], 1e-16 * values[0])
        if np.log(excess) > (most - done) * np.arccosh(2 * lead - 1):
            break
    return None
