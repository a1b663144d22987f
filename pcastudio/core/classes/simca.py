"""SIMCA and DD-SIMCA: a PCA for each class, with the textbook limits from its own training distances."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import numpy as np

from pcastudio.core.classes import sources
from pcastudio.core.classes.membership import Membership
from pcastudio.core.classes.rule import Cited, Facts, Learned, Outcome, Wording, best_of_others, f_limit, f_tail
from pcastudio.core.classes.subspace import Subspace
from pcastudio.core.errors import Error
from pcastudio.core.latent.limits import Boundary
from pcastudio.core.messages import Joint, Message, listing
from pcastudio.core.numerics.arrays import Floats, Ints
from pcastudio.core.numerics.distributions import moments, rounded_moments
from pcastudio.core.parallel import side_by_side
from pcastudio.core.pca.component_count import by_validation
from pcastudio.core.pca.validation import cross_validate
from pcastudio.core.preprocessing.scaling import Scaling
from pcastudio.core.training.preparation import Training
from pcastudio.core.training.recipe import Recipe

_MOST_TRIED = 10
# Where a class lies exactly in its subspace, this share of its variance stands in for its mean Q.
_EXACT_FIT = 1e-12


@dataclass(frozen=True, eq=False)
class Simca:
    """Its statistics are T2 and Q. Each has a scaled F law: the scale, infinite if untested, and two freedoms."""

    models: tuple[Subspace, ...]
    joint: bool  # DD-SIMCA tests one weighted sum of the two

    statistics, law_shape = 2, (2, 3)

    def __post_init__(self) -> None:
        if len({len(model.scaling.center) for model in self.models}) != 1:
            raise ValueError("the class models differ in their variables")

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.models), len(self.models[0].scaling.center)

    def measure(self, treated: Floats) -> Floats:
        return np.stack([_distances(model, *model.project(treated)) for model in self.models], axis=1)

    def test(self, statistics: Floats, laws: Floats, alpha: float) -> Outcome:
        ratios = statistics / self._limits(laws, alpha)
        if self.joint:
            freedom = laws[:, :, 1].sum(axis=1)
            total = (statistics / laws[:, :, 0] * laws[:, :, 1]).sum(axis=-1)
            p_values, distances = f_tail(total, freedom, freedom, laws[:, 0, 2]), ratios.sum(axis=-1)
        else:
            p_values = np.minimum(*(f_tail(statistics[..., part], *laws[:, part].T) for part in (0, 1)))
            distances = ratios.max(axis=-1)
        return Outcome(p_values, distances, np.log(p_values + np.finfo(float).tiny))

    def boundaries(self, laws: Floats, alpha: float) -> tuple[Boundary, ...]:
        limits = self._limits(laws, alpha).tolist()
        return tuple(Boundary(t2, q if np.isfinite(q) else None, self.joint) for t2, q in limits)

    def unexplained(self, treated_row: Floats, place: int) -> Floats | None:
        model = self.models[place]
        scores, q = model.project(treated_row[None])
        return model.scaling.apply(treated_row) - model.basis.loadings @ scores[0] if q[0] > 0 else None

    def wording(self, facts: Facts) -> Wording:
        counts = [
            Message("{name}: {components}", name=name, components=len(model.basis))
            for name, model in zip(facts.classes, self.models, strict=True)
        ]
        method = Message(
            "Samples were classified by {method}, with one PCA per class (components {counts}).",
            method="DD-SIMCA" if self.joint else "SIMCA",
            counts=listing(counts, most=len(counts), joint=Joint.COMMA),
        )
        said: list[Cited] = [(method, (sources.SIMCA,))]
        if facts.chosen:
            chosen = listing(facts.chosen, most=len(counts))
            said.append((Message("The components were chosen by cross-validation for {classes}.", classes=chosen), ()))
        verdict = Message("Of several accepting classes, that with the highest p-value was assigned.")
        return Wording(summary=[*said, self._acceptance(), (verdict, ())], details=[])

    def deciding_facts(self) -> dict[str, Any]:
        return {"models": [model.deciding_facts() for model in self.models], "joint": self.joint}

    def _acceptance(self) -> Cited:
        if self.joint:
            sentence = Message(
                "A class accepted a sample if the weighted sum of its T² and Q lay within a chi-square limit, with "
                "scales and degrees of freedom estimated from the training distances by the method of moments."
            )
            return sentence, (sources.DD_SIMCA,)
        sentence = Message(
            "A class accepted a sample if its T² lay within Hotelling's F limit and its Q within a scaled chi-square "
            "limit, each at the significance level."
        )
        return sentence, (sources.SCALED_CHI_SQUARE,)

    def _limits(self, laws: Floats, alpha: float) -> Floats:
        """Classes x (T2, Q)."""
        if not self.joint:
            return np.column_stack([f_limit(alpha, *laws[:, part].T) for part in (0, 1)])
        freedom = laws[:, :, 1].sum(axis=1)
        total = f_limit(alpha, freedom, freedom, laws[:, 0, 2])
        return total[:, None] * laws[:, :, 0] / np.maximum(laws[:, :, 1], 1)


def learn_simca(training: Training, membership: Membership, recipe: Recipe, components: int) -> Learned:
    return _validated(training, membership, recipe.class_components, joint=False)


def learn_dd_simca(training: Training, membership: Membership, recipe: Recipe, components: int) -> Learned:
    return _validated(training, membership, recipe.class_components, joint=True)


def _validated(training: Training, membership: Membership, given: Mapping[str, int], joint: bool) -> Learned:
    classes, known, folds = membership.classes, membership.known, membership.folds
    components = [
        int(given[name]) if name in given else _chosen(training, np.flatnonzero(known == place))
        for place, name in enumerate(classes)
    ]
    rule, final_laws = _learn(training.treated, known, components, training.scaling, joint, rough=False)
    for place, (name, model) in enumerate(zip(classes, rule.models, strict=True)):
        if given.get(name, 0) > len(model.basis):
            raise Error(
                Message(
                    "Class {name}, with {samples:,} samples, supports at most {count} component, not {asked}.",
                    plural="Class {name}, with {samples:,} samples, supports at most {count} components, not {asked}.",
                    name=name,
                    samples=int((known == place).sum()),
                    count=len(model.basis),
                    asked=given[name],
                )
            )
    unseen = np.empty((len(known), len(classes), 2))

    def validate(left_out: Ints) -> Floats:
        kept, rows, others = training.split(left_out)
        fold_rule, fold_laws = _learn(rows, known[kept], components, training.scaling, joint, rough=True)
        unseen[left_out] = fold_rule.measure(others)
        return fold_laws

    laws = side_by_side(validate, folds, training.staged.size)
    # No class's model uses another class, so the p-values of a class's rows elsewhere are those of strangers.
    as_stranger = best_of_others(rule.test(rule.measure(training.treated), final_laws, 0.5).p_values, known)
    return Learned(
        rule=rule,
        laws=np.array([*laws, final_laws]),
        unseen=unseen,
        as_stranger=as_stranger,
        members=known,
        chosen=tuple(name for name in classes if name not in given),
    )


def _learn(
    treated: Floats, known: Ints, components: list[int], scaling: str, joint: bool, rough: bool
) -> tuple[Simca, Floats]:
    models, laws = [], []
    overall = cache(lambda: Scaling.learn(treated, scaling)[0].weights)
    for place, count in enumerate(components):
        rows = treated[known == place]
        # Two samples are spent on the mean and on leaving a residual.
        model, scores, q = Subspace.learn(rows, min(count, len(rows) - 2), scaling, rough)
        if not (own := model.scaling.weights).all():
            # With no weight, any amount of what this class never had would go unseen.
            model = replace(model, scaling=replace(model.scaling, weights=np.where(own, own, overall())))
        models.append(model)
        laws.append(_laws(model, _distances(model, scores, q), joint))
    return Simca(tuple(models), joint), np.array(laws)


def _distances(model: Subspace, scores: Floats, q: Floats) -> Floats:
    return np.column_stack([scores**2 @ (1 / model.basis.eigenvalues), q])


def _laws(model: Subspace, distances: Floats, joint: bool) -> list[tuple[float, float, float]]:
    t2, q = np.nan_to_num(distances).T
    samples, components = len(t2), max(len(model.basis), 1)
    spare = max(samples - components, 1)
    if joint:
        mean, freedom = rounded_moments(t2)
        t2_law = (mean or 1.0, freedom, np.inf)
    else:
        t2_law = (components * (samples - 1) / spare, components, float(spare))
    if np.median(q) > 0:
        mean, freedom = rounded_moments(q) if joint else moments(q)
        whole = max(1, int(freedom))
        return [t2_law, (mean * whole / freedom, whole, np.inf)]
    if 0 < len(model.basis) < min(samples - 1, len(model.scaling.center)):
        return [t2_law, (_EXACT_FIT * model.basis.total_variance, 1, np.inf)]
    return [t2_law, (np.inf, 0 if joint else 1, np.inf)]


def _chosen(training: Training, rows: Ints) -> int:
    """The number of components that best predicts a class's left-out samples."""
    groups = np.unique(training.groups[rows], return_inverse=True)[1]
    most = min(_MOST_TRIED, int(groups.max()) - 1, training.treated.shape[1] - 1)
    if most < 2:
        return 1
    staged = training.staged[rows]
    # Cross-validation reads only the staged rows and the number of samples.
    alone = replace(training, data=training.data.take(rows), staged=staged, treated=staged, groups=groups)
    basis = Subspace.learn(training.treated[rows], most + 1, training.scaling, rough=True)[0].basis
    return by_validation(cross_validate(alone, most), basis)[0]
