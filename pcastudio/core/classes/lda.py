"""PCA-LDA: linear discriminant analysis of the overall model's scores."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from pcastudio.core.classes import notices, sources
from pcastudio.core.classes.membership import Membership
from pcastudio.core.classes.moments import Moments
from pcastudio.core.classes.rule import Facts, Learned, Outcome, Wording, f_limit, f_tail
from pcastudio.core.classes.subspace import Subspace
from pcastudio.core.messages import Message
from pcastudio.core.numerics.arrays import Floats, Ints, freeze, require_shape, row_squares
from pcastudio.core.parallel import side_by_side
from pcastudio.core.training.preparation import Training
from pcastudio.core.training.recipe import Recipe

# A direction in which the classes do not scatter at all keeps this share of the scores' variance.
_LEAST_SCATTER = 1e-12


@dataclass(frozen=True, eq=False)
class Lda:
    """Its statistic is the squared Mahalanobis distance of the scores. Its law is a scaled F, then the prior."""

    subspace: Subspace
    whitening: Floats  # components x components
    centres: Floats  # classes x components, whitened

    statistics, law_shape = 1, (1, 4)

    def __post_init__(self) -> None:
        components = len(self.subspace.basis)
        require_shape((components, components), whitening=self.whitening)
        require_shape((len(self.centres), components), centres=self.centres)
        freeze(self)

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.centres), len(self.subspace.scaling.center)

    def measure(self, treated: Floats) -> Floats:
        whitened = self.subspace.project(treated)[0] @ self.whitening
        return np.column_stack([row_squares(whitened - centre) for centre in self.centres])[:, :, None]

    def test(self, statistics: Floats, laws: Floats, alpha: float) -> Outcome:
        squares, (*law, priors) = statistics[..., 0], laws[:, 0].T
        return Outcome(f_tail(squares, *law), np.sqrt(squares / f_limit(alpha, *law)), np.log(priors) - squares / 2)

    def boundaries(self, laws: Floats, alpha: float) -> None:
        return None

    def unexplained(self, treated_row: Floats, place: int) -> None:
        return None

    def wording(self, facts: Facts) -> Wording:
        method = Message(
            "Samples were classified by linear discriminant analysis of their scores on {count} principal component, "
            "with a pooled covariance matrix and priors in proportion to the class sizes.",
            plural="Samples were classified by linear discriminant analysis of their scores on {count} principal "
            "components, with a pooled covariance matrix and priors in proportion to the class sizes.",
            count=len(self.whitening),
        )
        verdict = Message("Each sample was assigned to the class with the highest posterior probability.")
        return Wording(summary=[(method, (sources.DISCRIMINANTS,)), (verdict, ())], details=[])

    def deciding_facts(self) -> dict[str, Any]:
        return {"subspace": self.subspace.deciding_facts(), "whitening": self.whitening, "centres": self.centres}


def learn_lda(training: Training, membership: Membership, recipe: Recipe, components: int) -> Learned:
    count, known, folds = len(membership.classes), membership.known, membership.folds
    rule, final_laws = _learn(training.treated.copy(), known, count, components, training.scaling, rough=False)
    unseen = np.empty((len(known), count, 1))

    def validate(left_out: Ints) -> Floats:
        kept, rows, others = training.split(left_out)
        fold_rule, fold_laws = _learn(rows, known[kept], count, components, training.scaling, rough=True)
        unseen[left_out] = fold_rule.measure(others)
        return fold_laws

    laws = side_by_side(validate, folds, training.staged.size)
    messages = []
    if len(rule.whitening) < components:
        messages.append(notices.FEWER_COMPONENTS(count=len(rule.whitening), asked=components))
    return Learned(
        rule=rule,
        laws=np.array([*laws, final_laws]),
        unseen=unseen,
        as_stranger=np.full(len(known), 1.0 if count > 1 else np.nan),
        members=known,
        messages=tuple(messages),
    )


def _learn(rows: Floats, known: Ints, count: int, components: int, scaling: str, rough: bool) -> tuple[Lda, Floats]:
    """Overwrites `rows`. Those of class -1 shape the components, as in the overall model, but no class."""
    subspace, scores, _ = Subspace.learn(rows, min(components, int((known >= 0).sum()) - count), scaling, rough)
    used = (known >= 0) & ~np.isnan(scores).any(axis=1)
    scores, known = scores[used] / np.sqrt(subspace.basis.eigenvalues), known[used]
    sizes = np.maximum(np.bincount(known, minlength=count), 1)
    means = Moments.of(scores, known, count).means
    residuals, freedom = scores - means[known], max(len(known) - count, 1)
    variances, axes = np.linalg.eigh(residuals.T @ residuals / freedom)
    axes = axes / np.sqrt(np.maximum(variances, _LEAST_SCATTER))
    dimensions = max(len(variances), 1)
    spare = max(freedom - dimensions + 1, 1)
    law = np.broadcast_arrays((1 + 1 / sizes) * freedom * dimensions / spare, dimensions, spare, sizes / sizes.sum())
    rule = Lda(subspace, axes / np.sqrt(subspace.basis.eigenvalues)[:, None], means @ axes)
    return rule, np.column_stack(law)[:, None, :]
