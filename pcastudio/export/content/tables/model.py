"""Tables of the model itself: what it learned, and where it ends."""

from dataclasses import replace
from typing import Any

import numpy as np

from pcastudio.core.groups import Group
from pcastudio.core.latent.latent_model import LatentModel
from pcastudio.core.latent.limits import Boundary
from pcastudio.core.messages import Message, sentences
from pcastudio.core.model.model import Model
from pcastudio.core.numerics.arrays import Floats, pick
from pcastudio.core.preprocessing.chain import Chain
from pcastudio.core.preprocessing.scaling import SCALINGS
from pcastudio.core.scene import Scene
from pcastudio.core.table import Cell, Column, Table, table_of
from pcastudio.export.content.analyses.columns import MOST_ON_A_PAGE, SHOWN_OF_MANY
from pcastudio.export.content.kinds import TableKind
from pcastudio.export.content.summary import NOT_TESTED
from pcastudio.export.guards import is_pca

VARIABLE = Column("variable", Message("Variable"))
_STEP = Column("step", Message("Step"))
# A page lists the components of the model and the next few.
_FURTHER_COMPONENTS = 3


def by_component(latent: LatentModel, matrix: Floats) -> dict[Column, Any]:
    return {Column(f"component_{place}", latent.name(place)): cells for place, cells in enumerate(matrix.T)}


def variable_columns(model: Model) -> dict[Column, Any]:
    """The names of the variables that reach the latent model and, for a spectrum, their positions."""
    grid = model.pipeline.chain.grid
    if not grid.axis:
        return {VARIABLE: grid.names}
    return {VARIABLE: grid.names, Column("position", grid.axis.title): grid.axis.positions}


def loadings_table(scene: Scene) -> Table:
    model, latent = scene.model, scene.model.latent
    columns = variable_columns(model) | by_component(latent, latent.loadings[:, : latent.components])
    if not is_pca(model):
        return table_of(Message("Loadings"), columns)
    note = Message(
        "Each column is an eigenvector, of length 1. For autoscaled data, the component matrix of SPSS is each column "
        "times the square root of its eigenvalue."
    )
    return table_of(Message("Loadings (eigenvectors)"), columns, note=note)


def _loadings_for_page(scene: Scene) -> list[Table]:
    """The loadings of a spectrum are read from their plot."""
    if scene.model.pipeline.chain.grid.axis:
        return []
    table = loadings_table(scene)
    if len(table.rows) <= MOST_ON_A_PAGE:
        return [table]
    largest = np.argsort(-np.abs(scene.model.loadings).max(axis=1), kind="stable")[:SHOWN_OF_MANY]
    which = Message(
        "Of {total:,} variables, the {shown} with the largest loading on any component are shown.",
        total=len(table.rows),
        shown=len(largest),
    )
    return [replace(table, rows=pick(table.rows, largest), note=sentences(which, table.note))]


def _shares(names: list[str], variance: Column, variances: Floats, explained: Floats) -> dict[Column, Any]:
    return {
        Column("component", Message("Component")): names,
        variance: variances,
        Column("variance", Message("Variance (%)"), percent=True): 100 * explained,
        Column("cumulative", Message("Cumulative (%)"), percent=True): 100 * np.cumsum(explained),
    }


def component_variance_table(scene: Scene) -> Table:
    model, variance = scene.model, Column("score_variance", Message("Variance of scores"))
    columns = _shares(model.latent.names(model.components), variance, model.eigenvalues, model.explained_variance)
    return table_of(Message("Variation in the measurements that each component describes (R²X)"), columns)


def eigenvalues_table(scene: Scene) -> Table:
    latent, scree = scene.model.latent, scene.model.scree
    count = len(scree.eigenvalues)
    in_model = np.arange(count) < latent.components
    eigenvalue = Column("eigenvalue", Message("Eigenvalue"))
    columns = _shares(latent.names(count), eigenvalue, scree.eigenvalues, scree.explained)
    note = ""
    if scree.q2 is not None:
        # Near the full rank, Q² falls to huge negative numbers that say nothing more.
        pointless = np.minimum.accumulate(np.where(in_model, 0, scree.q2)) < 0
        columns[Column("q2", Message("Q² (%)"), percent=True)] = np.where(pointless, np.nan, 100 * scree.q2)
        if pointless.any():
            note = Message("Beyond the components of the model, Q² is not shown once it has fallen below 0.")
    columns[Column("in_model", Message("In the model"))] = in_model
    return table_of(Message("Eigenvalues and explained variance"), columns, note=note)


def _eigenvalues_for_page(scene: Scene) -> list[Table]:
    table = eigenvalues_table(scene)
    rows = table.rows[: scene.model.latent.components + _FURTHER_COMPONENTS]
    # The note explains empty cells.
    return [replace(table, rows=rows, note=table.note if None in rows[-1] else "")]


def limits_table(scene: Scene) -> Table:
    def row(samples: str, level: str, boundary: Boundary) -> tuple[Cell, ...]:
        return samples, level, boundary.t2 or NOT_TESTED, boundary.q or NOT_TESTED

    latent, rows = scene.model.latent, []
    for samples, limits in (
        (Message("New samples"), latent.limits),
        (Message("Training samples"), latent.training_limits),
    ):
        rows.append(row(samples, Message("extreme"), limits.extreme))
        rows.append(row(samples, Message("outlier"), limits.outlier))
    columns = (
        Column("for", Message("For")),
        Column("level", Message("Level")),
        Column("t2_limit", Message("T² limit")),
        Column("q_limit", Message("Q limit")),
    )
    return Table(Message("Limits of T² and Q"), columns, tuple(rows), _limit_rule(scene.model))


def _limit_rule(model: Model) -> str:
    if model.latent.limits.extreme.joint:
        return Message(
            "A sample is extreme where T² / limit + Q / limit exceeds 1 at α = {alpha:g}, and an outlier beyond the "
            "outlier limits.",
            alpha=model.recipe.alpha,
        )
    return Message(
        "A sample is extreme where T² or Q reaches its limit at α = {alpha:g}, and an outlier beyond the outlier "
        "limits.",
        alpha=model.recipe.alpha,
    )


def steps_table(scene: Scene) -> Table:
    method = scene.model.pipeline.scaling.method
    rows: list[tuple[Cell, ...]] = [(step.title, step.kind.summary) for step in scene.model.recipe.steps]
    effect = "" if method == "none" else Message("Subtracts each variable's centre, and divides by its divisor.")
    rows.append((Message("Scaling: {scaling}", scaling=SCALINGS[method]), effect))
    return Table(Message("Preprocessing, in order"), (_STEP, Column("effect", Message("What it does"))), tuple(rows))


def compared_steps_table(scene: Scene) -> Table:
    assert scene.comparison
    return scene.comparison.table()


def scaling_table(scene: Scene) -> Table:
    scaling = scene.model.pipeline.scaling
    constant = scaling.weights == 0
    columns = variable_columns(scene.model)
    columns[Column("centre", Message("Centre", context="of a variable"))] = scaling.center
    columns[Column("divisor", Message("Divisor"))] = 1 / np.where(constant, np.nan, scaling.weights)
    if constant.any():
        columns[Column("constant", Message("Constant, so given no weight"))] = constant
    return table_of(Message("Centre and divisor of each variable"), columns)


def learned_table(scene: Scene) -> Table:
    chain, parts = scene.model.pipeline.chain, []
    places = (place for place, step in enumerate(chain.steps) if step.kind.learn)
    value = Column("value", Message("Reference value"))
    for place, learned in zip(places, chain.learned, strict=True):
        names = Chain(chain.source, chain.steps[:place]).grid.names
        parts.append({_STEP: [chain.steps[place].title] * len(names), VARIABLE: names, value: learned})
    return table_of(Message("What the preprocessing steps learned from the training set"), *parts)


TABLES = (
    TableKind(
        key="preprocessing",
        title=Message("Preprocessing"),
        summary=Message("The steps and the scaling, in order."),
        group=Group.DATA,
        make=steps_table,
    ),
    TableKind(
        key="preprocessing-compared",
        title=Message("Preprocessing compared"),
        summary=Message("The usual kinds of preprocessing side by side, by cross-validation."),
        group=Group.DATA,
        make=compared_steps_table,
        available=lambda scene: scene.comparison is not None,
    ),
    TableKind(
        key="scaling",
        title=Message("Scaling"),
        summary=Message("Each variable's centre and divisor, from the training set."),
        group=Group.DATA,
        make=scaling_table,
    ),
    TableKind(
        key="reference-values",
        title=Message("Reference values"),
        summary=Message("What steps such as MSC learned from the training set."),
        group=Group.DATA,
        make=learned_table,
        available=lambda scene: bool(scene.model.pipeline.chain.learned),
    ),
    TableKind(
        key="eigenvalues",
        title=Message("Eigenvalues"),
        summary=Message("How much of the variance each component explains and predicts."),
        group=Group.MODEL,
        make=eigenvalues_table,
        available=lambda scene: is_pca(scene.model),
        for_page=_eigenvalues_for_page,
    ),
    TableKind(
        key="component-variance",
        title=Message("Explained variance"),
        summary=Message("How much of the variation in the measurements each component describes."),
        group=Group.MODEL,
        make=component_variance_table,
        available=lambda scene: not is_pca(scene.model),
    ),
    TableKind(
        key="loadings",
        title=Message("Loadings"),
        summary=Message("How much each variable weighs in each component."),
        group=Group.MODEL,
        make=loadings_table,
        for_page=_loadings_for_page,
    ),
    TableKind(
        key="limits",
        title=Message("Limits"),
        summary=Message("The limits of T² and Q, for new samples and for the training samples."),
        group=Group.OUTLIERS,
        make=limits_table,
    ),
)
