"""Fitting the default method: its limits come from cross-validated distances."""

from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from pcastudio.core import progress
from pcastudio.core.classes import notices
from pcastudio.core.classes.distance_rule import DistanceRule
from pcastudio.core.classes.mahalanobis import ADAPTED, ALONG, STATISTICS, WHOLE, squared_lengths
from pcastudio.core.classes.membership import Membership, sample_counts
from pcastudio.core.classes.prediction_limits import learn_laws
from pcastudio.core.classes.rule import Learned, best_of_others
from pcastudio.core.classes.treatment import Treatment, learn_treatment
from pcastudio.core.classes.views import Lessons, views_of
from pcastudio.core.messages import About, listing
from pcastudio.core.numerics.arrays import Flags, Floats, Ints, pick
from pcastudio.core.parallel import side_by_side
from pcastudio.core.training.preparation import Training
from pcastudio.core.training.recipe import Recipe

# A gross outlier lies ten times as far from its class as the median sample, which skewed data rarely do, and alone
# adds a quarter to the class's squared distances. Smaller classes than this have no trustworthy median.
_GROSS_SQUARE, _GROSS_SHARE, _FEWEST_TO_SCREEN = 100, 0.25, 6
# A treatment tames a typing error too. One that is gross as measured need be only this far out once treated.
_TREATED_SQUARE = 40
# The data as it is takes the lead only if it gets this share more of the samples right, by this many standard errors.
_CLEARLY_BETTER, _SURELY_BETTER = 0.1, 2.0


@dataclass(frozen=True, eq=False)
class _Unseen:
    """Each row's statistics from the fold that left it out. The last two judge classes as strangers."""

    statistics: Floats  # rows x classes x statistics
    without_own: Floats  # rows x classes x views: the distance along the discriminants, were its own class absent
    without_other: Floats  # the same from its own class, were each class absent


def learn_default(training: Training, membership: Membership, recipe: Recipe, components: int) -> Learned:
    count, known, groups = len(membership.classes), membership.known, training.groups
    treatment, lessons = _prepared(training, membership, known)
    unseen = _cross_validate(lessons, membership, training.treated.size)
    lead = _lead(unseen.statistics, known, training)
    gross = _gross_outliers(_own(unseen.statistics, known)[:, WHOLE::STATISTICS], known, groups, count)
    members = np.where(gross, -1, known)
    if gross.any():
        treatment, lessons = _prepared(training, membership, members)
        unseen = _cross_validate(lessons, membership, training.treated.size)
    own = _own(unseen.statistics, known)
    teachers = [np.where(membership.fold == fold, -1, members) for fold in range(len(membership.folds))]
    laws = [learn_laws(own, rows, sample_counts(rows, groups, count), lead) for rows in [*teachers, members]]
    outliers = tuple(dict.fromkeys(pick(training.data.samples, np.flatnonzero(gross))))
    messages = []
    if outliers:
        about = About(samples=tuple(training.data.ids[gross].tolist()))
        messages.append(notices.GROSS_OUTLIERS(about, names=listing(outliers)))
    models = tuple(side_by_side(Lessons.of_all, lessons, training.treated.size))
    return Learned(
        rule=DistanceRule(treatment=treatment, views=models, lead=lead),
        laws=np.array([each.packed() for each in laws]),
        unseen=unseen.statistics,
        as_stranger=_as_strangers(unseen, known, members, sample_counts(members, groups, count), lead),
        members=members,
        outliers=outliers,
        messages=tuple(messages),
    )


def _prepared(training: Training, membership: Membership, members: Ints) -> tuple[Treatment | None, list[Lessons]]:
    """A labelled row that is no member is a gross outlier, and shapes nothing."""
    sound = members == membership.known
    rows = training.treated if sound.all() else training.treated[sound]
    treatment = None if training.chain.steps else learn_treatment(rows, training.chain.grid)
    views = views_of(training, members, len(membership.classes), treatment)
    return treatment, [Lessons(view, membership, members) for view in views]


def _cross_validate(views: list[Lessons], membership: Membership, cells: int) -> _Unseen:
    count, known, folds = len(membership.classes), membership.known, membership.folds
    statistics = np.empty((len(known), count, len(views), STATISTICS))
    without_own, without_other = np.empty((2, len(known), count, len(views)))

    def validate(part: tuple[int, int]) -> None:
        number, fold = part
        model, rows = views[number].without(fold)
        axes = model.axes(1 - np.eye(count))
        for block, found, contrasts in model.compare(rows):
            these = folds[fold][block]
            statistics[these, :, number] = found
            without_own[these, :, number] = squared_lengths(contrasts, axes[known[these]])
            without_other[these, :, number] = squared_lengths(_own(contrasts, known[these]), axes).T

    side_by_side(validate, list(product(range(len(views)), range(len(folds)))), cells)
    return _Unseen(statistics.reshape(len(known), count, -1), without_own, without_other)


def _own(per_class: Floats, known: Ints) -> Floats:
    return per_class[np.arange(len(known)), known]


def _lead(statistics: Floats, known: Ints, training: Training) -> int:
    """The first view, unless the treatment removes what tells the classes apart, such as a spectrum's intensity."""
    nearest = np.nan_to_num(statistics[known >= 0][:, :, ADAPTED::STATISTICS], nan=np.inf).argmin(axis=1)
    right = nearest == known[known >= 0, None]
    gains = right[:, -1].astype(float) - right[:, 0]
    standard_error = gains.std() / np.sqrt(training.samples)
    return 1 if gains.mean() > max(_CLEARLY_BETTER, _SURELY_BETTER * standard_error) else 0


def _gross_outliers(squares: Floats, known: Ints, groups: Ints, count: int) -> Flags:
    """One mistyped value or wrong label would widen its class until that accepted anything. A column per view."""
    gross = np.zeros(len(known), bool)
    for place, size in enumerate(sample_counts(known, groups, count).tolist()):
        rows = np.flatnonzero((known == place) & ~np.isnan(squares).any(axis=1))
        if size < _FEWEST_TO_SCREEN or not len(rows):
            continue
        medians = np.median(squares[rows], axis=0)
        far = squares[rows] > medians * max(_GROSS_SQUARE, _GROSS_SHARE * size)
        suspects = rows[far.any(axis=1) & (squares[rows, 0] > medians[0] * _TREATED_SQUARE)]
        # Many such samples are the class's own spread.
        if len(np.unique(groups[suspects])) <= size / 5:
            gross[suspects] = True
    return gross


def _as_strangers(unseen: _Unseen, known: Ints, members: Ints, sizes: Ints, lead: int) -> Floats:
    """Per row, its highest p-value were its class taken out of the candidates, the discriminants and the limits."""
    highest, own = np.full(len(known), np.nan), _own(unseen.statistics, known)
    for place in range(len(sizes)):
        progress.report()
        rows = known == place
        own[:, ALONG::STATISTICS] = unseen.without_other[:, place]
        laws = learn_laws(own, np.where(rows, -1, members), sizes, lead)
        statistics = unseen.statistics[rows]
        statistics[:, :, ALONG::STATISTICS] = unseen.without_own[rows]
        absent = replace(laws, offsets=np.where(np.arange(len(sizes)) == place, np.inf, laws.offsets))
        highest[rows] = best_of_others(absent.outcome(statistics, alpha=0.5).p_values, known[rows])
    return highest
