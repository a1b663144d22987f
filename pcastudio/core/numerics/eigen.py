"""The leading singular values and right singular vectors of a complete matrix."""

import numpy as np

from pcastudio.core import progress
from pcastudio.core.numerics.arrays import Floats, Ints, row_blocks

# Cross-products square the condition number, so only eigenvalues this close to the largest are taken per round.
_TRUSTED, _TRUSTED_ROUGHLY = 1e-6, 1e-9
# Below this many rows or columns a full eigen-decomposition is quicker than any exact iteration.
_SMALL = 200
# Below this many, it is still quicker than loading and running Lanczos.
_LARGE = 800
_FEWEST_BLOCKS, _ROUGH_BLOCKS = 3, 4
_SPARE = 2  # vectors in a block beyond those that are sought


def leading_directions(matrix: Floats, count: int, floor: float, rough: bool = False) -> tuple[Floats, Floats]:
    """Up to `count` squared singular values above `floor`, and their directions as columns.

    `rough` stops a large matrix's iteration early. That only blurs directions of nearly equal variance into one
    another, which suits the folds of a cross-validation.
    """
    squares, directions = np.empty(0), np.empty((matrix.shape[1], 0))
    remainder = matrix
    while True:
        values, vectors = _leading_pairs(remainder, count - len(squares), rough)
        trusted = values > max(floor, (_TRUSTED_ROUGHLY if rough else _TRUSTED) * values[0])
        vectors = vectors[:, trusted]
        if len(squares):
            vectors -= directions @ (directions.T @ vectors)
        vectors /= np.linalg.norm(vectors, axis=0)
        squares, directions = np.append(squares, values[trusted]), np.hstack([directions, vectors])
        if len(squares) == count or not trusted.any():
            return squares, directions
        remainder = remainder.copy() if remainder is matrix else remainder
        for block in row_blocks(remainder):
            remainder[block] -= (remainder[block] @ vectors) @ vectors.T


def sign_by_largest(directions: Floats) -> Floats:
    """The signs that make each column's largest element positive; of equal ones, as with two variables, the first."""
    sizes = np.abs(directions)
    leaders = (sizes >= sizes.max(axis=0) * (1 - 1e-9)).argmax(axis=0)
    return np.sign(directions[leaders, np.arange(directions.shape[1])])


def _leading_pairs(matrix: Floats, count: int, rough: bool) -> tuple[Floats, Floats]:
    """Squared singular values, largest first, and right singular vectors of any length."""
    progress.report()
    wide = matrix.shape[0] < matrix.shape[1]
    short = matrix if wide else matrix.T
    blocks = _affordable_blocks(short, count)
    if rough and blocks >= _ROUGH_BLOCKS:
        return _rough_krylov(short, count, wide)
    iterates = not rough and blocks >= _FEWEST_BLOCKS and len(short) > _SMALL
    found = _block_krylov(short, count, blocks) if iterates else None
    values, vectors = found or _from_gram(short @ short.T, count)
    return values, (vectors.T @ short).T if wide else vectors


def _affordable_blocks(short: Floats, count: int) -> int:
    """What the direct route costs, in iterations; thin products run at a fraction of a square one's speed."""
    (size, length), width = short.shape, count + _SPARE
    if size <= 10 * count:
        return 0
    solving = (18 * size if size <= _LARGE else 1500) * size / length
    return min(size // (2 * width), int((size + solving) / (10 * width)))


def _from_gram(gram: Floats, count: int) -> tuple[Floats, Floats]:
    is_large = len(gram) > max(_LARGE, 20 * count) and gram.any()
    values, vectors = _lanczos(gram, count) if is_large else np.linalg.eigh(gram)
    return values[::-1][:count], vectors[:, ::-1][:, :count]


def _lanczos(gram: Floats, count: int) -> tuple[Floats, Floats]:
    """To machine precision, smallest first. It copes with the close eigenvalues of noise, where blocks crawl."""
    from scipy.linalg.blas import dsymv
    from scipy.sparse.linalg import ArpackError, LinearOperator, eigsh

    def times(vector: Floats) -> Floats:
        progress.report()
        return dsymv(1.0, gram.T, vector)

    operator = LinearOperator(gram.shape, times, dtype=float)
    try:
        return eigsh(operator, count, which="LA", ncv=3 * count + 20, rng=np.random.default_rng(0))
    except ArpackError:
        return np.linalg.eigh(gram)


def _first_block(size: int, count: int) -> Floats:
    """Any generic start converges to the same answer; a fixed one also makes the rounding repeatable."""
    return np.random.default_rng(0).standard_normal((count + _SPARE, size))


def _orthonormal(block: Floats, space: Floats) -> Floats:
    """Rows that are so to one another and to those of `space`. Once would leave rounding errors along that."""
    block = np.linalg.qr((block - (block @ space.T) @ space).T)[0].T
    left_over = block @ space.T
    block = block - left_over @ space
    # So small a correction changes the lengths and angles only by its square.
    return block if np.abs(left_over).max(initial=0) < 1e-8 else np.linalg.qr(block.T)[0].T


def _rough_krylov(short: Floats, count: int, wide: bool) -> tuple[Floats, Floats]:
    """As `_leading_pairs`, from a fixed number of blocks.

    A wide matrix is searched in single precision, which is three times as fast. The last product is in double
    precision, so the directions are still true combinations of its rows, and at right angles.
    """
    searched = _in_single_precision(short) if wide else short
    # An unfinished search depends on its start. That goes by rank, so that the order of rows and columns plays no part.
    block = _first_block(len(short), count)[:, _ranks(searched.max(axis=1))]
    space = np.empty((0, len(short)))
    halves: list[Floats] = []  # a half is the way from a block to its image
    for _ in range(_ROUGH_BLOCKS):
        progress.report()
        block = _orthonormal(halves[-1] @ searched.T if halves else block, space)
        space = np.vstack([space, block])
        halves.append(block.astype(searched.dtype) @ searched)
    values, mixes = _largest_mixes(np.vstack(halves, dtype=float), count)
    vectors = mixes @ space
    if wide:
        vectors = vectors @ short
        values, mixes = _largest_mixes(vectors, count)
        vectors = mixes @ vectors
    return values, vectors.T


def _ranks(values: Floats) -> Ints:
    """Rounded, so that the last digits cannot decide between equal values."""
    rounded = (values / (np.abs(values).max() or 1)).astype(np.float32)
    return np.argsort(np.argsort(rounded, kind="stable"))


def _in_single_precision(matrix: Floats) -> Floats:
    """Scaled, since its squares could lie outside that range."""
    return np.multiply(matrix, 1 / (np.linalg.norm(matrix) or 1), out=np.empty(matrix.shape, np.float32))


def _largest_mixes(rows: Floats, count: int) -> tuple[Floats, Floats]:
    """The squared lengths of the longest combinations of these rows, and a row of weights for each."""
    values, mixes = np.linalg.eigh(rows @ rows.T)
    return values[::-1][:count], mixes[:, ::-1][:, :count].T.copy()


def _block_krylov(short: Floats, count: int, most: int) -> tuple[Floats, Floats] | None:
    """Of short @ short.T, once every vector's residual proves it accurate. None if `most` blocks will not do."""
    block = _first_block(len(short), count)
    space, images = np.empty((0, len(short))), np.empty((0, len(short)))
    for done in range(1, most + 1):
        progress.report()
        block = _orthonormal(block, space)
        space = np.vstack([space, block])
        block = (block @ short) @ short.T
        images = np.vstack([images, block])
        if done < _FEWEST_BLOCKS:
            continue
        values, mixes = np.linalg.eigh(space @ images.T)
        values, mixes = values[::-1], mixes[:, ::-1][:, :count].T
        vectors = mixes @ space
        residuals = np.linalg.norm(mixes @ images - values[:count, None] * vectors, axis=1)
        below = -np.diff(values[: count + 1])
        gaps = np.minimum(below, np.append(np.inf, below[:-1]))
        # A vector is off by at most its residual over the gap to the next eigenvalue.
        allowed = np.maximum(1e-9 * gaps, 4e-15 * values[0]) + np.finfo(float).tiny
        trusted = values[:count] >= _TRUSTED * values[0]
        excess = np.max((residuals / allowed)[trusted])
        if excess <= 1:
            return values[:count], vectors.T
        # Each block divides the excess by about this much (Chebyshev's bound), which in noise is little.
        lead = values[:count][trusted][-1] / max(values[2 * len(block)], 1e-16 * values[0])
        if np.log(excess) > (most - done) * np.arccosh(2 * lead - 1):
            break
    return None
