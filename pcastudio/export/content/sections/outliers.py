"""The limits of T² and Q, and the training samples that lie beyond them."""

from typing import Any

import numpy as np

from pcastudio.core.classes.sources import DD_SIMCA, SCALED_CHI_SQUARE
from pcastudio.core.groups import Group
from pcastudio.core.latent.limits import OUTLIER
from pcastudio.core.messages import Message, listing, sentences
from pcastudio.core.model.model import Model
from pcastudio.core.model.result_columns import SAMPLE
from pcastudio.core.numerics.arrays import pick
from pcastudio.core.scene import Scene
from pcastudio.core.table import Column, Table, table_of
from pcastudio.export.content.citations import cite
from pcastudio.export.content.kinds import SectionKind
from pcastudio.export.content.sections import sources
from pcastudio.export.content.summary import MOST_NAMES
from pcastudio.export.content.tables.samples import CATEGORY, categories

_TEXTBOOK_LIMITS = {
    "ddmoments": cite(
        Message("Their joint chi-square limit was estimated from the training distances by the method of moments."),
        DD_SIMCA,
    ),
    "ddrobust": cite(
        Message("Their joint chi-square limit was estimated robustly from the training distances."), DD_SIMCA
    ),
    "jm": cite(
        Message(
            "Each was tested at that level, with an F limit for T² and a limit for Q from the discarded eigenvalues."
        ),
        sources.JACKSON_MUDHOLKAR,
    ),
    "chisq": cite(
        Message("Each was tested at that level, with an F limit for T² and a scaled chi-square limit for Q."),
        SCALED_CHI_SQUARE,
    ),
}
_CONSTANTS = Message(
    "A sample that differed in a variable that was constant or undetected throughout training was rejected, unless "
    "the training samples showed such differences to be common."
)


def _methods(scene: Scene) -> list[str]:
    model = scene.model
    tested = Message(
        "Samples were tested at α = {alpha:g} by the squared residual Q and by Hotelling's T².",
        alpha=model.recipe.alpha,
    )
    found = [cite(tested, sources.HOTELLING), *_limits(model)]
    if model.limits.extreme.q is None:
        found.append(Message("The components left no residual, so Q was not tested."))
    if model.constants:
        found.append(_CONSTANTS)
    return [sentences(*found)]


def _limits(model: Model) -> list[str]:
    if model.recipe.limits in _TEXTBOOK_LIMITS:
        return [_TEXTBOOK_LIMITS[model.recipe.limits]]
    found: list[str] = []
    if model.limits.parameters.get("q0"):
        found.append(Message("That level holds for the two together."))
    if model.scree.q2 is None:
        unvalidated = Message("The limits came from the training samples, and were not validated.")
        return [*found, cite(unvalidated, sources.T2_LIMITS)]
    validated = Message(
        "The limits for new samples came from scaled chi-square distributions, fitted to the cross-validated "
        "distances and widened for the number of training samples."
    )
    found.append(cite(validated, SCALED_CHI_SQUARE))
    if gross := model.rows.gross:
        names = listing(dict.fromkeys(gross), MOST_NAMES)
        found.append(Message("The distances of {names} lay far beyond all others, and were not used.", names=names))
    return found


def _results(scene: Scene) -> list[str]:
    model, rows = scene.model, scene.training
    numbers: dict[str, Any] = {"outside": int(rows.outside.sum()), "total": len(rows), "alpha": model.recipe.alpha}
    if model.rows.has_replicates:
        found = [
            Message(
                "At α = {alpha:g}, {outside:,} of the {total:,} training measurements lay beyond the limits.", **numbers
            )
        ]
    else:
        found = [
            Message("At α = {alpha:g}, {outside:,} of the {total:,} training samples lay beyond the limits.", **numbers)
        ]
    # Under the other textbook limits each of the two tests spends alpha.
    if model.recipe.limits not in ("jm", "chisq"):
        found.append(
            Message("About {expected:.1f} would do so by chance alone.", expected=model.recipe.alpha * len(rows))
        )
    # Replicates may share a name.
    outliers = dict.fromkeys(pick(rows.samples, np.flatnonzero(rows.categories == OUTLIER)))
    if outliers:
        found.append(
            Message(
                "{names} also lay beyond the wider limits for outliers, and was kept in the model.",
                plural="{names} also lay beyond the wider limits for outliers, and were kept in the model.",
                count=len(outliers),
                names=listing(outliers, MOST_NAMES),
            )
        )
    else:
        found.append(Message("None lay beyond the wider limits for outliers."))
    if gross := model.rows.gross:
        names = listing(dict.fromkeys(gross), MOST_NAMES)
        found.append(Message("In cross-validation, {names} lay far beyond all other samples.", names=names))
    if excluded := len(model.rows.excluded):
        found.append(
            Message(
                "These counts leave out the row that was excluded before fitting.",
                plural="These counts leave out the {count:,} rows that were excluded before fitting.",
                count=excluded,
            )
        )
    return [sentences(*found)]


def _beyond_the_limits(scene: Scene) -> list[Table]:
    rows = scene.training
    outside = np.flatnonzero(rows.outside)
    columns = {
        SAMPLE: pick(rows.samples, outside),
        Column("t2", "T²"): rows.t2[outside],
        Column("q", "Q"): rows.q[outside],
        CATEGORY: pick(categories(rows), outside),
    }
    return [table_of(Message("Training samples beyond the limits"), columns, ids=rows.ids[outside].tolist())]


SECTIONS = (
    SectionKind(
        key="outliers",
        title=Message("Outliers"),
        summary=Message("T² and Q, their limits, and the training samples beyond them."),
        group=Group.OUTLIERS,
        results=_results,
        methods=_methods,
        figures=lambda scene: ["distances"],
        tables=("limits",),
        own_tables=_beyond_the_limits,
        training_only=True,
        describes_model=True,
    ),
)
