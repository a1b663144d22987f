"""Fitting and validating a supervised model."""

from dataclasses import dataclass, replace

import numpy as np

from pcastudio.core.errors import Error
from pcastudio.core.latent.limits import Distances, Limits
from pcastudio.core.latent.model_limits import model_limits
from pcastudio.core.latent.scree import Scree
from pcastudio.core.latent.screening import Screened
from pcastudio.core.latent.screening import screen as screen_distances
from pcastudio.core.latent.supervision import Permutations, Supervision, VipVariant
from pcastudio.core.latent.survey import LatentFit, Survey
from pcastudio.core.messages import Message
from pcastudio.core.numerics.arrays import Floats, row_squares
from pcastudio.core.pls import notices, ropls
from pcastudio.core.pls.components import Components, Method, opls, pcr, pls
from pcastudio.core.pls.equation import Equation
from pcastudio.core.pls.extraction import Screen
from pcastudio.core.pls.permutations import Search, permutation_test, shuffles
from pcastudio.core.pls.pls_model import PlsModel, placement
from pcastudio.core.pls.response import Response
from pcastudio.core.pls.validation import Folds, Unseen, choose_by_gain, choose_by_one_error, cross_validate
from pcastudio.core.preprocessing.scaling import Scaling
from pcastudio.core.training.folds import dealing_order, rows_by_fold, scheme
from pcastudio.core.training.preparation import Training
from pcastudio.core.training.recipe import Recipe

_FOLDS_FOR_CLASSES, _FOLDS_FOR_AMOUNTS, _MOST_LEFT_OUT_SINGLY = 7, 10, 100
_TRIED_FOR_CLASSES, _TRIED_FOR_AMOUNTS = 10, 20


@dataclass(frozen=True, eq=False, kw_only=True)
class Validated:
    unseen: Unseen  # for every number of components that was tried
    coordinates: Floats  # of the model's own components
    scheme: str
    suggested: int
    why: str
    q2_ropls: float | None = None
    permutations: Permutations | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class PlsSurvey(Survey):
    """It serves one number of components, since the permutation test depends on how that was chosen."""

    asked: int | None
    count: int
    response: Response
    tried: Components  # as many as were compared
    final: Components  # the model's; with one component, a second for drawing
    scaled: Floats
    validated: Validated | None = None

    def reaches(self, recipe: Recipe) -> bool:
        return recipe.components == self.asked

    def components(self, recipe: Recipe) -> int:
        return self.count

    @property
    def equation(self) -> Equation:
        y_scaling, _ = Scaling.learn(self.response.values, "autoscale")
        scaled = self.final.rotation[:, : self.count] @ self.final.y_loadings[:, : self.count].T
        coefficients = scaled * self.scaling.weights[:, None] / y_scaling.weights
        return Equation(coefficients=coefficients, intercepts=y_scaling.center - self.scaling.center @ coefficients)

    def fit(self, recipe: Recipe) -> LatentFit:
        signs, freedom = recipe.signs(len(self.final)), len(self.scaled) - 1
        final, validated = self.final.signed(signs), self.validated
        placed = placement(self.scaled, final.rotation, final.loadings, final.squares[: self.count] / freedom)
        screened = None
        if validated:
            screened = screen_distances(self.training, *validated.unseen.distances(self.count), self.count)
        gross = screened.gross if screened else np.zeros(len(self.scaled), bool)
        for_new, for_training = self._limits(recipe, Distances(placed.t2, placed.q, self.count), screened)
        total = float(np.vdot(self.scaled, self.scaled))
        scree = Scree(self.tried.squares / freedom, self.tried.x_squares / total)
        if validated:
            q2 = validated.unseen.q2(self.response.values)
            scree = replace(scree, q2=q2, scheme=validated.scheme, suggested=validated.suggested, why=validated.why)
        latent = PlsModel(
            kind=recipe.kind,
            components=self.count,
            rotation=final.rotation,
            x_loadings=final.loadings,
            score_variances=final.squares / freedom,
            x_variance=total / freedom,
            scree=scree,
            limits=for_new,
            training_limits=for_training,
            supervision=self._supervision(recipe.kind, final, signs, scree),
        )
        return LatentFit(latent=latent, placement=placed, gross=gross, notices=tuple(filter(None, [latent.caveat])))

    def _supervision(self, kind: str, final: Components, signs: Floats, scree: Scree) -> Supervision:
        validated, (rows, responses) = self.validated, self.response.values.shape
        r2y = np.cumsum(self.tried.y_squares) / (responses * (rows - 1))
        lengths = np.sqrt(np.einsum("ij,ij->j", self.scaled, self.scaled))
        vip, variant = None, None
        if kind == "oplsda":
            predictive = final.loadings[:, 0] if final.selected is None else final.loadings[:, 0] * final.selected
            variables = len(predictive) if final.selected is None else final.selected.sum()
            vip, variant = np.abs(predictive) * np.sqrt(variables / (predictive @ predictive)), VipVariant.PREDICTIVE
        elif self.tried.extracted:
            vip, variant = self.tried.vip(self.count), VipVariant.WEIGHTS
        return Supervision(
            r2y_by_count=r2y,
            r2y=float(r2y[self.count - 1]),
            q2=None if scree.q2 is None else float(scree.q2[self.count - 1]),
            q2_ropls=validated.q2_ropls if validated else None,
            vip=vip,
            vip_variant=variant,
            correlations=final.loadings[:, 0] * np.sqrt(final.squares[0]) / np.where(lengths > 0, lengths, np.inf),
            selected=final.selected,
            unseen=validated.coordinates * signs if validated else None,
            permutations=validated.permutations if validated else None,
        )

    def _limits(self, recipe: Recipe, fitted: Distances, screened: Screened | None) -> tuple[Limits, Limits]:
        def discarded() -> Floats:
            rotation, loadings = self.final.rotation[:, : self.count], self.final.loadings[:, : self.count]
            return np.linalg.svdvals(self.scaled - self.scaled @ rotation @ loadings.T) ** 2 / (len(self.scaled) - 1)

        if screened and not fitted.has_residual:
            screened = replace(screened, q=0 * screened.q)
        return model_limits("cv" if self.provisional else recipe.limits, recipe.alpha, fitted, screened, discarded)


def sketch_supervised(training: Training, recipe: Recipe) -> PlsSurvey:
    survey = _decompose(training, recipe, Response.of(training, recipe), max(2, recipe.components or 2))
    return replace(_with_count(survey, recipe, min(recipe.components or 2, len(survey.tried))), provisional=True)


def survey_amounts(training: Training, recipe: Recipe, thorough: bool) -> PlsSurvey:
    response = Response.of(training, recipe)
    number = training.samples if training.samples <= _MOST_LEFT_OUT_SINGLY else _FOLDS_FOR_AMOUNTS
    folds = Folds(training, rows_by_fold(dealing_order(training.data.values, training.groups), number))
    survey = _decompose(training, recipe, response, _most_tried(folds, recipe, _TRIED_FOR_AMOUNTS))
    _refuse_too_many(survey, recipe)
    unseen = cross_validate(folds, response.values, _method(recipe), survey.tried, _screen(recipe, response))
    suggested = choose_by_one_error(unseen.predicted[:, :, 0] - response.values)
    survey = _with_count(survey, recipe, recipe.components or suggested)
    validated = Validated(
        unseen=unseen,
        coordinates=unseen.scores[:, : len(survey.final)],
        scheme=scheme(number, training.samples, len(training.data)),
        suggested=suggested,
        why=notices.WITHIN_ONE_ERROR(),
    )
    return replace(survey, validated=validated)


def survey_classes(training: Training, recipe: Recipe, thorough: bool) -> PlsSurvey:
    response = Response.of(training, recipe)
    assert response.codes is not None
    y, screen = response.values, _screen(recipe, response)
    # Dealt without the classes: folds that are balanced for the true ones alone would favour them over the shuffles.
    places = dealing_order(training.data.values, training.groups)
    folds = Folds(training, rows_by_fold(places, _FOLDS_FOR_CLASSES))
    usual_most = max(_TRIED_FOR_CLASSES, len(response.classes) + 3)
    survey = _decompose(training, recipe, response, _most_tried(folds, recipe, usual_most))
    _refuse_too_many(survey, recipe)
    unseen = cross_validate(folds, y, pls, survey.tried, screen)
    fewest = 2 if recipe.kind == "oplsda" else 1
    suggested = int(choose_by_gain(unseen.q2(y)[None], fewest)[0][0])
    survey = _with_count(survey, recipe, recipe.components or suggested)
    search = Search(fewest=recipe.components or fewest, most=recipe.components or len(survey.tried))
    scaled_y = Scaling.learn(y, "autoscale")[1]
    coordinates = unseen.scores[:, : len(survey.final)]
    if recipe.kind == "oplsda" and survey.count > 1:
        coordinates = cross_validate(folds, y, opls, survey.final, screen).scores
    q2_ropls = None
    if screen is None and recipe.kind == "oplsda":
        q2_ropls = ropls.q2_of_opls(survey.scaled, scaled_y, survey.count)
    elif screen is None:
        q2_ropls = ropls.q2_of_pls(survey.scaled, scaled_y, survey.tried, survey.count)
    validated = Validated(
        unseen=unseen,
        coordinates=coordinates,
        scheme=scheme(len(folds.left_out), training.samples, len(training.data)),
        suggested=suggested,
        why=notices.NO_FURTHER_GAIN(),
        q2_ropls=q2_ropls,
        permutations=permutation_test(survey.scaled, folds, *shuffles(response.codes, places), search, screen),
    )
    return replace(survey, validated=validated)


def _method(recipe: Recipe) -> Method:
    return pcr if recipe.kind == "pcr" else pls


def _screen(recipe: Recipe, response: Response) -> Screen | None:
    if recipe.vip_above is None:
        return None
    if recipe.kind == "pcr":
        raise Error(Message("PCR has no VIP to choose variables by. Use PLS calibration, or keep all variables."))
    return Screen(recipe.vip_above, recipe.components or max(2, len(response.classes) - 1))


def _most_tried(folds: Folds, recipe: Recipe, usual: int) -> int:
    """The smallest fold must be left with a residual."""
    training = folds.training
    spared = max(len(np.unique(training.groups[rows])) for rows in folds.left_out)
    return max(2, recipe.components or 0, min(usual, training.samples - spared - 2))


def _decompose(training: Training, recipe: Recipe, response: Response, most: int) -> PlsSurvey:
    scaling, scaled = Scaling.learn(training.treated, training.scaling)
    scaled_y = Scaling.learn(response.values, "autoscale")[1]
    most = min(most, len(scaled) - 1, scaled.shape[1])
    if not row_squares(scaled).any() or not len(
        tried := _method(recipe)(scaled, scaled_y, most, _screen(recipe, response))
    ):
        raise Error(Message("No variable varies with what is to be predicted, so there is nothing to model."))
    return PlsSurvey(
        training=training,
        scaling=scaling,
        asked=recipe.components,
        count=len(tried),
        response=response,
        tried=tried,
        final=tried,
        scaled=scaled,
    )


def _refuse_too_many(survey: PlsSurvey, recipe: Recipe) -> None:
    if recipe.components and recipe.components > len(survey.tried):
        raise Error(
            Message(
                "{asked} components were asked for, but these data give only {most}. Choose from 1 to {most}.",
                asked=recipe.components,
                most=len(survey.tried),
            )
        )


def _with_count(survey: PlsSurvey, recipe: Recipe, count: int) -> PlsSurvey:
    if recipe.kind == "oplsda" and count > 1:
        scaled_y = Scaling.learn(survey.response.values, "autoscale")[1]
        return replace(
            survey, count=count, final=opls(survey.scaled, scaled_y, count, _screen(recipe, survey.response))
        )
    return replace(survey, count=count, final=survey.tried.first(max(2, count)))
