"""Array types and the small checks that the immutable types share."""

from collections.abc import Sequence
from typing import Any, NoReturn, TypeAlias, TypeVar

import numpy as np

# Plain ndarray, so that the file codec can tell these fields by their annotation.
Floats: TypeAlias = np.ndarray
Ints: TypeAlias = np.ndarray
Flags: TypeAlias = np.ndarray
T = TypeVar("T")


class FrozenDict(dict[Any, Any]):
    """Unlike a MappingProxyType, it can be hashed and sent to another process."""

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise TypeError("this mapping belongs to an immutable object")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenDict, (dict(self),)


def freeze(owner: Any) -> None:
    """Make a frozen dataclass's arrays and dicts read-only too, leaving the caller's own writable."""
    for name, value in vars(owner).items():
        if isinstance(value, np.ndarray) and value.flags.writeable:
            view = value.view()
            view.flags.writeable = False
            object.__setattr__(owner, name, view)
        elif type(value) is dict:
            object.__setattr__(owner, name, FrozenDict(value))


def require_shape(shape: tuple[int, ...], **parts: Any) -> None:
    """A stored part of the wrong size could broadcast into a wrong answer, so each type checks its own."""
    for name, part in parts.items():
        if part is not None:
            found = part.shape if isinstance(part, np.ndarray) else (len(part),)
            if found != shape:
                raise ValueError(f"{name} has shape {found}, not {shape}")


def pick(items: Sequence[T], positions: Ints) -> tuple[T, ...]:
    return tuple(items[position] for position in positions.tolist())


def row_squares(matrix: Floats) -> Floats:
    return np.vecdot(matrix, matrix)


def row_medians(matrix: Floats) -> Floats:
    """Of the numbers in each row, passing over NaN. Several times quicker than numpy's own, which does not sort."""
    ordered = np.sort(matrix, axis=1)
    count = matrix.shape[1] - np.isnan(ordered).sum(axis=1)
    rows = np.arange(len(matrix))
    return (ordered[rows, (count - 1) // 2] + ordered[rows, count // 2]) / 2


def running_sums(matrix: Floats) -> Floats:
    """Along each row. For short rows a product is several times quicker than cumsum."""
    return matrix @ np.tri(matrix.shape[1]).T


def row_blocks(matrix: Floats, cells: int = 500_000) -> list[slice]:
    """Runs of rows small enough that temporary copies stay small and a cancel is noticed."""
    size = max(1, cells // max(1, matrix.shape[1]))
    return [slice(start, start + size) for start in range(0, len(matrix), size)]


def among(ids: Ints, chosen: Ints | frozenset[int]) -> Flags:
    """Identities are small whole numbers, for which a look-up table is far quicker than numpy's default sort."""
    wanted = np.fromiter(chosen, np.int64) if isinstance(chosen, frozenset) else chosen
    compact = ids.size and wanted.size and np.ptp(wanted) < 10_000_000
    return np.isin(ids, wanted, kind="table" if compact else None)
