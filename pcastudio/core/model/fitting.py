"""From a training set and a recipe to a model, in a slow part and an instant one."""

from dataclasses import dataclass, replace

import numpy as np

from pcastudio.core.data.dataset import Dataset
from pcastudio.core.data.source import Source
from pcastudio.core.latent.survey import LatentFit, Survey
from pcastudio.core.model.constants import Constants
from pcastudio.core.model.fit_notices import fit_notices
from pcastudio.core.model.fitted_rows import FittedRows
from pcastudio.core.model.kinds import MODEL_KINDS, Predictor
from pcastudio.core.model.model import Model
from pcastudio.core.numerics.arrays import among, pick
from pcastudio.core.preprocessing.pipeline import Pipeline
from pcastudio.core.training.preparation import Training
from pcastudio.core.training.recipe import Recipe
from pcastudio.core.training.usable import refuse_marks
from pcastudio.version import __version__


@dataclass(frozen=True, eq=False, kw_only=True)
class Analysis:
    """The slow part. Another component count, alpha, limit or sign can reuse it."""

    data: Dataset
    recipe: Recipe
    survey: Survey
    predictor: Predictor | None = None
    constants: Constants | None = None

    def serves(self, data: Dataset, recipe: Recipe) -> bool:
        if data is not self.data or self.survey.provisional or not self.survey.reaches(recipe):
            return False
        return _slow_choices(recipe) == _slow_choices(self.recipe)


def fit(data: Dataset, recipe: Recipe) -> Model:
    return build_model(analyse(data, recipe, thorough=False), recipe)


def analyse(data: Dataset, recipe: Recipe, thorough: bool = True) -> Analysis:
    """`thorough` cross-validates even where the recipe does not need it. The model's results are the same."""
    kind = MODEL_KINDS[recipe.kind]
    training = _prepared(data, recipe)
    survey = kind.survey(training, recipe, thorough)
    survey.components(recipe)  # refuses too many before the predictor is learned
    is_spectrum = training.data.axis is not None
    return Analysis(
        data=data,
        recipe=recipe,
        survey=survey,
        predictor=kind.predictor(survey, recipe),
        constants=Constants.learn(training.data.values, training.groups, training.low, training.high, is_spectrum),
    )


def sketch(data: Dataset, recipe: Recipe) -> Analysis:
    """Enough for a score plot, to be shown while validation runs."""
    return Analysis(data=data, recipe=recipe, survey=MODEL_KINDS[recipe.kind].sketch(_prepared(data, recipe), recipe))


def _prepared(data: Dataset, recipe: Recipe) -> Training:
    training = MODEL_KINDS[recipe.kind].prepare(data, recipe)
    refuse_marks(training.data, training.low, training.high)
    return training


def build_model(analysis: Analysis, recipe: Recipe, pooled: bool = False) -> Model:
    survey, training = analysis.survey, analysis.survey.training
    fitted = survey.fit(recipe)
    source = Source.of(analysis.data, training.excluded, training.chain.source.columns, training.low, training.high)
    if recipe.response and recipe.response not in source.information:
        # A test file may hold reference values too, and they are no spare variable.
        source = replace(source, information=(*source.information, recipe.response))
    return Model(
        recipe=recipe,
        pipeline=Pipeline(source, training.chain, survey.scaling),
        latent=fitted.latent,
        predictor=analysis.predictor,
        constants=analysis.constants,
        replication=training.replication,
        rows=_rows(analysis.data, training, fitted, recipe),
        notices=(*training.notices, *fit_notices(survey, fitted, recipe), *fitted.notices),
        version=__version__,
        provisional=survey.provisional,
        pooled=pooled,
    )


def _slow_choices(recipe: Recipe) -> Recipe:
    slow = replace(recipe, alpha=0.05, limits="cv", flipped=frozenset())
    if recipe.method == "pca_lda":
        return slow
    return replace(slow, components=None, component_rule="cv", cumulative_share=0.85)


def _rows(table: Dataset, training: Training, fitted: LatentFit, recipe: Recipe) -> FittedRows:
    data = training.data
    excluded = among(table.ids, training.left_out) & ~recipe.not_compared(table)
    return FittedRows(
        samples=data.samples,
        ids=data.ids,
        classes=data.classes,
        coordinates=fitted.placement.coordinates,
        t2=fitted.placement.t2,
        q=fitted.placement.q,
        missing=np.zeros(len(data)) if training.complete else np.isnan(data.values).mean(axis=1),
        groups=training.groups,
        independent=training.samples,
        excluded=pick(table.samples, np.flatnonzero(excluded)),
        gross=pick(data.samples, np.flatnonzero(fitted.gross)),
    )
