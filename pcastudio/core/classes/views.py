"""The two forms in which the default method sees the training rows, and what each teaches."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from pcastudio.core.classes.mahalanobis import Mahalanobis
from pcastudio.core.classes.membership import Membership
from pcastudio.core.classes.moments import Moments
from pcastudio.core.classes.treatment import SoftLog, Treatment, shifted
from pcastudio.core.numerics.arrays import Floats, Ints
from pcastudio.core.training.preparation import Training

_SMALL_FOLD = 10  # rows


@dataclass(frozen=True, eq=False, kw_only=True)
class View:
    """One form of the training rows."""

    training: Training
    scaling: str
    rows: Floats | None = None  # the treated rows; None for those that the user's steps give
    own_variances: bool = False
    drifts: Floats | None = None  # for spectra: what a small shift of the axis does to each class

    @property
    def table(self) -> Floats:
        return self.training.treated if self.rows is None else self.rows

    @property
    def learner(self) -> Callable[..., Mahalanobis]:
        return partial(Mahalanobis.learn, scaling=self.scaling, drifts=self.drifts, own_variances=self.own_variances)


class Lessons:
    """What the members of the classes teach in one view: all together, or without a fold."""

    def __init__(self, view: View, membership: Membership, members: Ints) -> None:
        self._view, self._folds = view, membership.folds
        self._members, self._count = members, len(membership.classes)
        self._moments = [
            Moments.of(view.table, np.where(membership.fold == fold, members, -1), self._count)
            for fold in range(len(self._folds))
        ]

    def of_all(self) -> Mahalanobis:
        return self._view.learner(self._view.table, self._members, self._count, moments=Moments.joined(self._moments))

    def without(self, fold: int) -> tuple[Mahalanobis, Floats]:
        """The model that the other folds teach, and this fold's rows."""
        view, left_out, members = self._view, self._folds[fold], self._members.copy()
        # Fewer rows are shrunk more, which shortens all distances: a large fold would set its limits too tight.
        lacking = max(int((members[left_out] >= 0).sum()) - _SMALL_FOLD, 0)
        learn = partial(view.learner, count=self._count, further_rows=lacking)
        if view.rows is None and view.training.chain.differs_by_fold:
            kept, rows, unseen = view.training.split(left_out)
            return learn(rows, members[kept]), unseen
        members[left_out] = -1
        moments = Moments.joined(self._moments[:fold] + self._moments[fold + 1 :])
        return learn(view.table, members, moments=moments), view.table[left_out]


def views_of(training: Training, members: Ints, count: int, treatment: Treatment | None) -> list[View]:
    """The second guards against what the first smooths over, such as a diluted sample, or a trace of something that
    its class never has."""
    means = None
    if training.chain.grid.axis:
        means = Moments.of(training.treated, members, count).means
    plain = View(training=training, scaling=training.scaling, drifts=_drifts(training, means, None))
    guard = replace(plain, own_variances=True)
    if treatment is None:
        return [plain, guard]
    treated = View(
        training=training,
        scaling="autoscale" if isinstance(treatment, SoftLog) else training.scaling,
        rows=treatment.apply(training.treated),
        drifts=_drifts(training, means, treatment),
    )
    return [treated, guard]


def _drifts(training: Training, means: Floats | None, treatment: Treatment | None) -> Floats | None:
    if means is None:
        return None
    forms = [means, *shifted(means, training.chain.grid.stretch)]
    still, *moved = forms if treatment is None else map(treatment.apply, forms)
    return np.nan_to_num(np.array(moved) - still)
