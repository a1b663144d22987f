"""Whether rows that may be replicates are indeed closer to one another than to other samples of their class."""

import numpy as np

from pcastudio.core.data.dataset import Dataset
from pcastudio.core.numerics.arrays import Floats, Ints

# Replicates have at most this share of the variance within their class, by more than chance would give this often.
_MOST_SHARE, _RISK = 0.75, 0.01
_ENOUGH_ROWS, _ENOUGH_VARIABLES = 3000, 200


def are_close(data: Dataset, groups: Ints, classes: Ints, occasions: Ints | None = None) -> bool:
    """`groups` and `classes` number each row's sample and class. A group lies within one class.

    `occasions` number what may have shifted some rows of every group alike, such as the day of measurement.
    """
    rows = np.flatnonzero(np.bincount(groups)[groups] > 1)
    if not len(rows):
        return False
    rows = rows[groups[rows] % (len(rows) // _ENOUGH_ROWS + 1) == 0]
    values = data.values[rows, :: len(data.variables) // _ENOUGH_VARIABLES + 1]
    views = [values]
    if data.axis:
        # Repacking a sample moves its whole spectrum, which may hide how alike the shapes are.
        views.append(np.diff(values, axis=1))
    ranks = list(map(_ranks, views))
    if occasions is not None:
        ranks += [_about_means(each, occasions[rows])[0] for each in ranks]
    return any(_cluster_tightly(each, groups[rows], classes[rows]) for each in ranks)


def _cluster_tightly(ranks: Floats, groups: Ints, classes: Ints) -> bool:
    """A nested analysis of variance, summed over the variables."""
    from scipy.special import fdtrc

    in_group, within_freedom = _about_means(ranks, groups)
    in_class, class_freedom = _about_means(ranks, classes)
    between_freedom = class_freedom - within_freedom
    within, total = float(np.vdot(in_group, in_group)), float(np.vdot(in_class, in_class))
    if not total or not within_freedom or not between_freedom:
        return False
    if within / within_freedom > _MOST_SHARE * total / class_freedom:
        return False
    if not within:
        return True
    # Variables that move together count as fewer.
    independent = total**2 / float(np.square(in_class.T @ in_class).sum())
    ratio = (total - within) / between_freedom / (within / within_freedom)
    return bool(fdtrc(between_freedom * independent, within_freedom * independent, ratio) < _RISK)


def _ranks(values: Floats) -> Floats:
    """Within each column, so that neither units nor one wild value matter. A gap takes the middle rank."""
    ranks = np.empty(values.shape)
    for place, (column, ordered) in enumerate(zip(values.T, np.sort(values, axis=0).T, strict=True)):
        doubled = np.searchsorted(ordered, column, "left") + np.searchsorted(ordered, column, "right")
        missing = np.isnan(column)
        ranks[:, place] = np.where(missing, len(column) - missing.sum(), doubled)
    return ranks


def _about_means(values: Floats, labels: Ints) -> tuple[Floats, int]:
    """Each row less the mean of the rows with its label, and the degrees of freedom that this leaves."""
    _, places, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    sums = np.zeros((len(sizes), values.shape[1]))
    np.add.at(sums, places, values)
    return values - (sums / sizes[:, None])[places], len(values) - len(sizes)
