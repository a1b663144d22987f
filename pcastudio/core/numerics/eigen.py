"""The leading singular values and right singular vectors of a complete matrix."""

import numpy as np

from pcastudio.core import progress
from pcastudio.core.numerics import krylov, rough_search
from pcastudio.core.numerics.arrays import Floats, row_blocks

_TRUSTED_ROUGHLY = 1e-9
# Below this many rows or columns a full eigen-decomposition is quicker than any exact iteration.
_SMALL = 200
# Below this many, it is still quicker than loading and running Lanczos.
_LARGE = 750


def leading_directions(
    matrix: Floats, count: int, floor: float, rough: bool = False, gram: Floats | None = None
) -> tuple[Floats, Floats]:
    """Up to `count` squared singular values above `floor`, and their directions as columns.

    `rough` stops a large matrix's iteration early. That only blurs directions of nearly equal variance into one
    another, which suits the folds of a cross-validation.

    `gram` is `matrix @ matrix.T` for a wide matrix, if that is at hand. A rough search needs it only nearly right.
    """
    squares, directions = np.empty(0), np.empty((matrix.shape[1], 0))
    remainder = matrix
    while True:
        values, vectors = _leading_pairs(remainder, count - len(squares), rough, None if len(squares) else gram)
        trusted = values > max(floor, (_TRUSTED_ROUGHLY if rough else krylov.TRUSTED) * values[0])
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


def _leading_pairs(matrix: Floats, count: int, rough: bool, gram: Floats | None) -> tuple[Floats, Floats]:
    """Squared singular values, largest first, and right singular vectors of any length."""
    progress.report()
    wide = matrix.shape[0] < matrix.shape[1]
    short = matrix if wide else matrix.T
    blocks = _affordable_blocks(short, count)
    if rough:
        if gram is not None and (guided := rough_search.guided(matrix, count, gram)):
            return guided
        if blocks >= rough_search.BLOCKS:
            return rough_search.search(short, count, wide)
        if matrix.dtype == np.float32:
            return rough_search.by_row_products(matrix, count)
        gram = None
    iterates = not rough and gram is None and blocks >= krylov.FEWEST_BLOCKS and len(short) > _SMALL
    found = krylov.converged(short, count, blocks) if iterates else None
    values, vectors = found or _from_gram(short @ short.T if gram is None else gram, count)
    return values, (vectors.T @ short).T if wide else vectors


def _affordable_blocks(short: Floats, count: int) -> int:
    """What the direct route costs, in iterations; thin products run at a fraction of a square one's speed."""
    (size, length), width = short.shape, count + krylov.SPARE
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
