"""A fitted model. Nothing in it changes, and nothing in it comes from test data."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from pcastudio.core.classes import Classifier
from pcastudio.core.data.conversion import as_dataset
from pcastudio.core.data.dataset import Axis, Dataset
from pcastudio.core.data.matching import Matching
from pcastudio.core.data.source import Source
from pcastudio.core.latent.latent_model import LatentModel
from pcastudio.core.latent.limits import Limits
from pcastudio.core.latent.scree import Scree
from pcastudio.core.messages import Joint, Message, as_notice, listing, sentences
from pcastudio.core.model import placing
from pcastudio.core.model.constants import Constants
from pcastudio.core.model.fingerprint import deciding_facts, fingerprint
from pcastudio.core.model.first_view import FirstView
from pcastudio.core.model.fitted_rows import FittedRows
from pcastudio.core.model.former_names import FormerNames
from pcastudio.core.model.kinds import Predictor
from pcastudio.core.model.notices import CLASSES_ARE_CLUSTERS
from pcastudio.core.model.projection import Projection
from pcastudio.core.numerics.arrays import Floats, require_shape
from pcastudio.core.numerics.ellipses import Ellipse
from pcastudio.core.pls import reference_values, response
from pcastudio.core.pls.calibration import Amounts, Calibration
from pcastudio.core.pls.discriminant import Discriminant, Picker, Picks
from pcastudio.core.pls.equation import Equation
from pcastudio.core.preprocessing.pipeline import Pipeline
from pcastudio.core.training.averaging import averaged_as_in_training
from pcastudio.core.training.recipe import Recipe
from pcastudio.core.training.replicates import Replication


@dataclass(frozen=True, eq=False, kw_only=True)
class Model:
    """A frozen model, as `fit` and `load` return it.

    Attributes
    ----------
    pipeline : Pipeline
        The import choices, preprocessing steps and scaling, as learned from the training set.
    latent : LatentModel
        The components, and the limits of T² and Q.
    predictor : Classifier, Calibration or None
        What gives verdicts or amounts.
    notices : tuple of str
        What was left out or is doubtful.

    Examples
    --------
    >>> model = ps.fit(ps.read("train.xlsx"))
    >>> model.project(ps.read("test.xlsx")).verdicts
    """

    recipe: Recipe  # as asked for; `components` and `pipeline.scaling.method` say what that came to
    pipeline: Pipeline
    latent: LatentModel
    predictor: Predictor | None
    constants: Constants | None
    replication: Replication
    rows: FittedRows
    notices: tuple[str, ...]
    version: str  # of the software that fitted it
    provisional: bool = False  # drawn while validation runs: its limits are not final, and it is never saved
    pooled: bool = False  # made by "Explore together": its test samples were in the fit, so it predicts nothing of them
    first_fingerprint: str = ""  # the one that a file of format 1 gave it, which its owner may have printed
    former: FormerNames = field(default_factory=FormerNames)

    def __post_init__(self) -> None:
        require_shape((len(self.pipeline.chain.grid), self.latent.axes), loadings=self.latent.loadings)
        require_shape((len(self.rows.samples), self.latent.axes), coordinates=self.rows.coordinates)

    def __repr__(self) -> str:
        return f"<Model: {self.summary}>"

    @property
    def summary(self) -> Message:
        """Its size in a few words."""
        sizes = [
            self.rows.counted(len(self.rows.samples)),
            Message("{count:,} variable", plural="{count:,} variables", count=len(self.variables)),
            Message("{count} component", plural="{count} components", count=self.components),
        ]
        return listing(sizes, joint=Joint.COMMA)

    @property
    def source(self) -> Source:
        """What it knows of its training file, with the `notices` made while reading that."""
        return self.pipeline.source

    @property
    def variables(self) -> tuple[str, ...]:
        """Those that a test sample must have. `pipeline.chain.grid` names the rows of the loadings."""
        return self.pipeline.chain.source.names

    @property
    def axis(self) -> Axis | None:
        """Where those variables lie, if they are points of a spectrum."""
        return self.pipeline.chain.source.axis

    @property
    def components(self) -> int:
        """How many components it has."""
        return self.latent.components

    @property
    def eigenvalues(self) -> Floats:
        """The variance of each component's training scores, with divisor n - 1."""
        return self.latent.variances[: self.components]

    @property
    def explained_variance(self) -> Floats:
        """Each component's fraction of the total variance."""
        return self.latent.explained[: self.components]

    @property
    def loadings(self) -> Floats:
        """Variables x components. Those of a PCA are eigenvectors, of length 1."""
        return self.latent.loadings[:, : self.components]

    @property
    def scree(self) -> Scree:
        """Every component that was computed, with the cross-validated `q2`."""
        return self.latent.scree

    @property
    def limits(self) -> Limits:
        """Of T² and Q, for new samples."""
        return self.latent.limits

    @property
    def classifier(self) -> Classifier | None:
        """The predictor, if it tells classes."""
        return self.predictor if isinstance(self.predictor, Classifier) else None

    @property
    def judge(self) -> Classifier | None:
        """The classifier, if any class is large enough to be judged."""
        return self.classifier if self.classifier and self.classifier.classes else None

    @property
    def picker(self) -> Picker | None:
        """The regression of a discriminant model."""
        return self.predictor.picker if isinstance(self.predictor, Discriminant) else None

    @property
    def calibration(self) -> Calibration | None:
        """The predictor, if it gives amounts."""
        return self.predictor if isinstance(self.predictor, Calibration) else None

    @property
    def equation(self) -> Equation | None:
        """A supervised model's `coefficients` and `intercepts`, for rows after the steps and before scaling."""
        part = self.calibration or self.picker
        return part.equation if part else None

    @property
    def scaled_coefficients(self) -> Floats | None:
        """The same for the scaled variables, which can be compared with one another."""
        return self.equation.coefficients * self.pipeline.scaling.divisors[:, None] if self.equation else None

    @property
    def vip(self) -> Floats | None:
        """Each variable's importance: Wold's VIP for PLS, the predictive VIP for OPLS-DA, and None for others."""
        return self.latent.supervision.vip if self.latent.supervision else None

    @property
    def r2y(self) -> float | None:
        """The fraction of the response's variance that a supervised model fits."""
        return self.latent.supervision.r2y if self.latent.supervision else None

    @property
    def q2(self) -> float | None:
        """The fraction that it predicts in cross-validation: of the response or, for a PCA, of the table."""
        return None if self.scree.q2 is None else float(self.scree.q2[self.components - 1])

    @property
    def permutation_p(self) -> float | None:
        """For a discriminant model, the chance of such a Q² if the classes did not differ."""
        supervision = self.latent.supervision
        return supervision.permutations.p if supervision and supervision.permutations else None

    @property
    def circularity(self) -> str:
        """A sentence for every test of its classes, if they were made from clusters."""
        return next((each for each in self.notices if as_notice(each).phrase is CLASSES_ARE_CLUSTERS), "")

    @property
    def caveat(self) -> str:
        """What must be said beside its scores and its validation, where they would mislead without it."""
        return sentences(self.latent.caveat, self.circularity if self.picker else "")

    @property
    def rmsecv(self) -> float | None:
        """For a calibration, the root mean squared error in cross-validation."""
        return self.calibration.rmsecv if self.calibration else None

    @cached_property
    def fingerprint(self) -> str:
        """The Model ID: twelve characters that digest every number and name that decides a result."""
        facts = deciding_facts(self.pipeline, self.latent, self.predictor, self.constants, self.recipe.alpha)
        if self.recipe.average_replicates:
            facts["averaged by"] = {"sign": self.replication.sign.value, "column": self.replication.column}
        return self.first_fingerprint or fingerprint(facts)

    @cached_property
    def training(self) -> Projection:
        """The result for the training set."""
        return self.training_with(None)

    def training_with(self, data: Dataset | None) -> Projection:
        """Given the fitted rows' measurements, the reasons for their verdicts can name variables."""
        rows, chain = self.rows, self.pipeline.chain
        treated = None if data is None else lambda numbers: chain.apply(data.values[numbers])
        judgement = None
        if self.judge:
            judgement = self.judge.training_judgement(self.recipe.alpha, treated, chain.grid)
            judgement = judgement.beside(self.latent.training_limits.extreme, rows.t2, rows.q)
        return Projection(
            name=self.source.name,
            samples=rows.samples,
            ids=rows.ids,
            classes=rows.classes,
            coordinates=rows.coordinates,
            component_names=tuple(self.latent.names(self.components)),
            t2=rows.t2,
            q=rows.q,
            limits=self.latent.training_limits,
            missing=rows.missing,
            judgement=judgement,
            prediction=self._training_prediction(),
            data=data,
            notices=self.notices,
            first_view=self._first_view,
        )

    def project(self, table: Any, columns: Mapping[str, str] | None = None, by_position: bool = False) -> Projection:
        """Place new samples in the model. Each row's result depends on the model and on that row alone.

        Parameters
        ----------
        table : Dataset, DataFrame or 2-D array
            Columns are matched by name or axis value; those of an array must be in the model's order.
        columns : dict, optional
            The table's name for each model variable that it calls differently.
        by_position : bool
            Accept the table's column order as it is.

        Returns
        -------
        Projection

        Examples
        --------
        >>> model.project(ps.read("batch.xlsx"), columns={"Magnesium": "Mg (mg/L)"}).to_frame()
        """
        by_position = by_position or not (isinstance(table, Dataset) or hasattr(table, "iloc"))
        given = as_dataset(table, expected=self.variables)
        data = self.former.named(given)
        if self.calibration:
            data = self.former.with_response(data, self.calibration.response, columns or {}, self.variables)
        data = self.with_known_answers(data)
        if self.calibration and not by_position:
            data = response.without_variable(data, self.calibration.response)
        data, matched = self.pipeline.admit(data, columns or {}, by_position)
        if self.recipe.average_replicates:
            data = averaged_as_in_training(data, self.replication)
        return replace(self.place(data, matched), table=given)

    def place(self, data: Dataset, matched: Matching | None = None) -> Projection:
        """`project`, for rows that are already in the model's variables."""
        chain, alpha = self.pipeline.chain, self.recipe.alpha
        placed = placing.place(data, self.pipeline, self.latent)
        judgement = None
        if self.judge:
            judgement = self.judge.judge(placed.treated, chain.grid, alpha)
            judgement = judgement.beside(self.limits.extreme, placed.placement.t2, placed.placement.q)
        notices = [*data.notices, *placed.notices]
        departures = {}
        if self.constants:
            found = self.constants.test(data.values, chain.source, alpha)
            notices += placing.departure_notices(data, found)
            departures = {row: reason for row, reason in found.reasons.items() if row not in placed.problems}
            rejected = np.isin(found.rows, list(departures))
            if judgement and departures:
                judgement = judgement.overruled(found.rows[rejected], found.p_values[rejected], departures)
        prediction = self._prediction(data, placed)
        if self.calibration and isinstance(prediction, Amounts):
            notices += self.calibration.unit_doubts(prediction)
        return Projection(
            name=data.name,
            samples=data.samples,
            ids=data.ids,
            classes=data.classes,
            coordinates=placed.placement.coordinates,
            component_names=tuple(self.latent.names(self.components)),
            t2=placed.placement.t2,
            q=placed.placement.q,
            limits=self.limits,
            missing=placed.missing,
            judgement=judgement,
            prediction=prediction,
            problems=placed.problems,
            departures=departures,
            data=data,
            matched=matched,
            notices=tuple(notices),
            first_view=self._first_view,
        )

    def with_known_answers(self, data: Dataset) -> Dataset:
        """With its reference values or classes as the training set had them. They never affect a result."""
        if self.calibration:
            return reference_values.with_measured(data, self.calibration.response, self.calibration.measured)
        return response.against_the_rest(data, self.recipe)

    def _prediction(self, data: Dataset, placed: placing.Placed) -> Amounts | Picks | None:
        if self.calibration:
            measured = data.numbers.get(self.calibration.response)
            return self.calibration.predict(placed.treated, placed.placement.t2, self.recipe.alpha, measured)
        return self.picker.picks(placed.treated) if self.picker else None

    def _training_prediction(self) -> Amounts | Picks | None:
        if self.calibration:
            return self.calibration.training_prediction(self.rows.t2, self.recipe.alpha)
        return self.picker.training_picks if self.picker else None

    @cached_property
    def _first_view(self) -> FirstView | None:
        if self.latent.axes < 2:
            return None
        points, labels = self.rows.coordinates[:, :2], np.array(self.rows.classes, object)
        alpha, classes = self.recipe.alpha, self.judge.classes if self.judge else ()
        ellipses = {name: Ellipse.of_points(points[labels == name], alpha) for name in classes}
        return FirstView(
            components=(self.latent.name(0), self.latent.name(1)),
            explained=float(self.latent.explained[:2].sum()),
            of_classes={name: ellipse for name, ellipse in ellipses.items() if ellipse},
            of_all=None if self.judge else Ellipse.around(points, self.rows.independent / len(points), alpha),
        )
