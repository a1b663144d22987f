"""The leading directions of a large matrix, from a fixed number of steps.

Each search gives squared singular values, largest first, and right singular vectors of any length.
"""

import numpy as np

from pcastudio.core import progress
from pcastudio.core.numerics.arrays import Floats, Ints
from pcastudio.core.numerics.krylov import first_block, orthonormal

BLOCKS = 4
_MANY_CELLS = 300_000
_FEW_ROWS = 120  # the products of more are searched, which is quicker than a full decomposition
# A guide is followed if the share of the variance that its directions leave is within this part of what it foretold.
_FAITHFUL = 0.02


def suits_single_precision(shape: tuple[int, int]) -> bool:
    """Whether a matrix may be given so, if its values are of moderate size. That spares a copy and a product."""
    height, width = shape
    return height * width > _MANY_CELLS and height < width


def search(short: Floats, count: int, wide: bool) -> tuple[Floats, Floats]:
    """`short` is the matrix if that is wide, and else its transpose.

    A wide matrix is searched in single precision, which is twice as fast. If it came in double precision, so does
    the last product, and the directions are still true combinations of its rows.
    """
    searched = _in_single_precision(short) if wide and short.dtype != np.float32 else short
    # An unfinished search depends on its start. That goes by rank, so that the order of rows and columns plays no part.
    block = first_block(len(short), count)[:, _ranks(searched.max(axis=1))]
    space = np.empty((0, len(short)))
    halves: list[Floats] = []  # a half is the way from a block to its image
    for _ in range(BLOCKS):
        progress.report()
        block = orthonormal(halves[-1] @ searched.T if halves else block, space)
        space = np.vstack([space, block])
        halves.append(block.astype(searched.dtype) @ searched)
    if short.dtype == np.float32:
        return _longest_combinations(np.vstack(halves), count)
    values, mixes = _largest_mixes(np.vstack(halves, dtype=float), count)
    vectors = mixes @ space
    return _longest_combinations(vectors @ short, count) if wide else (values, vectors.T)


def by_row_products(matrix: Floats, count: int) -> tuple[Floats, Floats]:
    """For a wide matrix of so few rows that their products with one another cost less than a search."""
    if len(matrix) > _FEW_ROWS:
        mixes = _searched_mixes((matrix @ matrix.T).astype(float), count).astype(matrix.dtype)
    else:
        mixes = _largest_mixes(matrix, count)[1]
    return _longest_combinations(mixes @ matrix, count)


def guided(matrix: Floats, count: int, guide: Floats) -> tuple[Floats, Floats] | None:
    """`guide` is nearly `matrix @ matrix.T`. None if it proves otherwise, as when an outlier had set its scaling."""
    mixes = _searched_mixes(guide, count)
    values, directions = _longest_combinations(mixes @ matrix, count)
    left = 1 - values.sum() / (np.vdot(matrix, matrix) or 1)
    foretold = 1 - np.vdot(mixes, mixes @ guide) / (np.trace(guide) or 1)
    return (values, directions) if abs(left - foretold) < _FAITHFUL * left else None


def _searched_mixes(products: Floats, count: int) -> Floats:
    """The weights of the longest combinations of some rows, from their products with one another."""
    return search(products / (np.trace(products) or 1), count, wide=False)[1].T  # scaled, as the search squares them


def _ranks(values: Floats) -> Ints:
    """Rounded, so that the last digits cannot decide between equal values."""
    rounded = (values / (np.abs(values).max() or 1)).astype(np.float32)
    return np.argsort(np.argsort(rounded, kind="stable"))


def _in_single_precision(matrix: Floats) -> Floats:
    """Scaled, since its squares could lie outside that range."""
    return np.multiply(matrix, 1 / (np.linalg.norm(matrix) or 1), out=np.empty(matrix.shape, np.float32))


def _longest_combinations(rows: Floats, count: int) -> tuple[Floats, Floats]:
    """Their squared lengths, and they themselves as columns. In double precision, so that they are at right angles."""
    rows = rows.astype(float, copy=False)
    values, mixes = _largest_mixes(rows, count)
    return values, (mixes @ rows).T


def _largest_mixes(rows: Floats, count: int) -> tuple[Floats, Floats]:
    """The squared lengths of the longest combinations of these rows, and a row of weights for each."""
    values, mixes = np.linalg.eigh(rows @ rows.T)
    return values[::-1][:count], mixes[:, ::-1][:, :count].T.copy()
