"""Fitting a PCA. The survey holds every component count, so another count, alpha, limit or sign needs no refit."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from pcastudio.core.errors import Error
from pcastudio.core.latent.latent_model import Placement
from pcastudio.core.latent.limits import Distances
from pcastudio.core.latent.model_limits import model_limits
from pcastudio.core.latent.scree import Scree
from pcastudio.core.latent.screening import screen
from pcastudio.core.latent.survey import LatentFit, Survey
from pcastudio.core.messages import Message
from pcastudio.core.numerics.arrays import Floats
from pcastudio.core.pca import notices
from pcastudio.core.pca.basis import Basis
from pcastudio.core.pca.component_count import suggest
from pcastudio.core.pca.pca_model import PcaModel
from pcastudio.core.pca.validation import Guide, Validation, cross_validate
from pcastudio.core.preprocessing.scaling import Scaling
from pcastudio.core.training.preparation import Training
from pcastudio.core.training.recipe import Recipe
from pcastudio.core.training.replicates import FEWEST_GROUPS

# Cross-validation compares this many components, unless more are asked for.
SURVEYED = 20
_SURVEYED_WITH_GAPS = 10
# The rules that count eigenvalues or variance keep at most this many.
_MOST_BY_RULE = 50
# Where the variables depend exactly on one another, a Q above this share of the total variance breaks that rule.
_NO_RESIDUAL = 1e-10
_FEWEST_FOR_GRAM, _MOST_FOR_GRAM = 200, 2500  # rows


def survey_pca(training: Training, recipe: Recipe, thorough: bool) -> "PcaSurvey":
    """`thorough` cross-validates even where the recipe does not need it, for the plots and for later changes."""
    if not thorough and not recipe.needs_validation:
        return _decompose(training, _drawn(recipe), rough=False)
    survey = _decompose(training, _survey_size(training, recipe), rough=False)
    survey.components(recipe)  # refuses too many before the long part
    if not training.folds:
        return survey
    return replace(survey, validation=cross_validate(training, len(survey.basis), survey.guide), guide=None)


def sketch_pca(training: Training, recipe: Recipe) -> "PcaSurvey":
    return replace(_decompose(training, min(_drawn(recipe), SURVEYED), rough=True), provisional=True)


@dataclass(frozen=True, eq=False, kw_only=True)
class PcaSurvey(Survey):
    basis: Basis
    asked: int  # how many components were sought; the basis has fewer where the rank is lower
    scores: Floats
    q: Floats  # after each component
    validation: Validation | None = None
    guide: Guide | None = None  # kept until it has guided the folds

    def scree(self, recipe: Recipe) -> Scree:
        basis, validation = self.basis, self.validation
        scree = Scree(basis.eigenvalues, basis.explained)
        if validation:
            scree = replace(scree, q2=validation.q2, scheme=self.training.scheme)
        # Without validation, just enough components were sought to draw those that the recipe asks for.
        if self.asked == _survey_size(self.training, recipe):
            suggestion = suggest(recipe, basis, validation, correlation=self.training.scaling == "autoscale")
            if suggestion:
                scree = replace(scree, suggested=suggestion[0], why=suggestion[1])
        return scree

    def reaches(self, recipe: Recipe) -> bool:
        return self.asked == _survey_size(self.training, recipe)

    def components(self, recipe: Recipe) -> int:
        most = len(self.basis)
        count = recipe.components or self.scree(recipe).suggested or min(2, most)
        if count > most and not self.provisional:
            rows, width = self.training.treated.shape
            raise Error(
                Message(
                    "{asked} components were asked for, but this table of {rows:,} × {width:,} values has only "
                    "{most}. Choose from 1 to {most}.",
                    asked=count,
                    rows=rows,
                    width=width,
                    most=most,
                )
            )
        return min(count, most)

    def fit(self, recipe: Recipe) -> LatentFit:
        count = self.components(recipe)
        exact = self._to_the_last_digit(recipe)
        basis = exact.basis.first(max(2, count))
        signs = recipe.signs(len(basis))
        coordinates = exact.scores[:, : len(basis)] * signs
        placement = Placement(coordinates, basis.t2(coordinates)[:, count - 1], exact.q[:, count - 1])
        leaves_no_residual = self._uses_up_samples(count) or count == len(self.training.chain.grid)
        empty_q_limit = None if leaves_no_residual else _NO_RESIDUAL * basis.total_variance
        screened = None
        if self.validation:
            t2, q = self.validation.t2[:, count - 1], self.validation.q[:, count - 1]
            screened = screen(self.training, t2, q, count)
        fitted = Distances(placement.t2, placement.q, count, empty_q_limit)
        for_new, for_training = model_limits(
            "cv" if self.provisional else recipe.limits,
            recipe.alpha,
            fitted,
            screened,
            partial(exact._discarded_eigenvalues, count),
        )
        latent = PcaModel(
            basis=replace(basis, loadings=basis.loadings * signs),
            components=count,
            scree=self.scree(recipe),
            limits=for_new,
            training_limits=for_training,
        )
        gross = screened.gross if screened else np.zeros(len(coordinates), bool)
        return LatentFit(latent=latent, placement=placement, gross=gross, notices=self._notices(recipe, latent))

    def _to_the_last_digit(self, recipe: Recipe) -> "PcaSurvey":
        """Rounding depends on how many components are sought, and a model must not depend on who fitted it."""
        if self.provisional or recipe.needs_validation or self.asked == _drawn(recipe):
            return self
        return _decompose(self.training, _drawn(recipe), rough=False)

    def _uses_up_samples(self, count: int) -> bool:
        freedom = len(self.training.data) - (self.training.scaling != "none")
        return freedom <= count < len(self.training.chain.grid)

    def _discarded_eigenvalues(self, count: int) -> Floats:
        residual = self.scaling.apply(self.training.treated)
        residual -= self.scores[:, :count] @ self.basis.loadings[:, :count].T
        np.nan_to_num(residual, copy=False)
        short = residual if len(residual) < residual.shape[1] else residual.T
        return np.maximum(np.linalg.eigvalsh(short @ short.T), 0) / (len(residual) - 1)

    def _notices(self, recipe: Recipe, latent: PcaModel) -> tuple[str, ...]:
        found = []
        if latent.by_nipals:
            found.append(notices.FITTED_BY_NIPALS(percent=100 * np.isnan(self.training.data.values).mean()))
        if self.provisional:
            return tuple(found)
        if self.basis.settled < latent.components:
            found.append(notices.UNSETTLED(component=latent.name(self.basis.settled)))
        if recipe.needs_validation and not self.validation:
            found.append(notices.NOT_VALIDATED(fewest=FEWEST_GROUPS))
        if _goes_by_rule(recipe) and latent.components == _MOST_BY_RULE:
            found.append(notices.TOO_MANY_FOR_RULE(most=_MOST_BY_RULE))
        if self._uses_up_samples(latent.components) and latent.limits.extreme.q is None:
            found.append(notices.NO_Q_LIMIT())
        return tuple(found)


def _drawn(recipe: Recipe) -> int:
    return max(2, recipe.components or 2)


def _goes_by_rule(recipe: Recipe) -> bool:
    return recipe.components is None and recipe.component_rule != "cv"


def _survey_size(training: Training, recipe: Recipe) -> int:
    if _goes_by_rule(recipe) and min(training.treated.shape) > _SURVEYED_WITH_GAPS:
        return _MOST_BY_RULE
    return max(recipe.components or 0, SURVEYED if training.complete else _SURVEYED_WITH_GAPS)


def _decompose(training: Training, count: int, rough: bool) -> PcaSurvey:
    scaling, scaled = Scaling.learn(training.treated, training.scaling)
    gram = None if rough else _gram_for_folds(scaled, count)
    basis = Basis.learn(scaled, count, scaling, rough, gram)
    if not len(basis):
        raise Error(
            Message("All training samples are the same after preprocessing, so there is no variation to model.")
        )
    scores, q = basis.project(scaled)
    guide = None if gram is None else Guide(scaling, gram)
    return PcaSurvey(training=training, scaling=scaling, basis=basis, asked=count, scores=scores, q=q, guide=guide)


def _gram_for_folds(scaled: Floats, count: int) -> Floats | None:
    """The rows' products with one another, where those are the quickest way to a survey and to its folds."""
    rows, width = scaled.shape
    if not _FEWEST_FOR_GRAM <= rows <= min(width - 1, _MOST_FOR_GRAM):
        return None
    has_gaps = np.isnan(scaled.sum())
    if count < (_SURVEYED_WITH_GAPS if has_gaps else SURVEYED) or 10 * count > rows:
        return None
    whole = np.where(np.isnan(scaled), 0.0, scaled) if has_gaps else scaled
    return whole @ whole.T
