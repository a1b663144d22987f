"""A model in a few lines, alone or beside others."""

from collections import Counter
from collections.abc import Iterable, Sequence

from pcastudio.core.messages import Joint, Message, Notice, Series, as_notice, listing, sentences
from pcastudio.core.model.model import Model
from pcastudio.core.model.projection import Projection
from pcastudio.core.preprocessing.scaling import SCALINGS
from pcastudio.core.scene import Scene
from pcastudio.core.table import Cell, Column, Table
from pcastudio.core.training.recipe import COMPONENT_RULES, LIMITS
from pcastudio.core.workspace.holdings import Entry
from pcastudio.core.workspace.notices import POOLED_AFTER_RANGES, POOLED_WITHOUT_VARIABLES
from pcastudio.export.guards import require_final
from pcastudio.version import __version__

EXPLORATORY = Message("Exploratory: the training and test samples were fitted together, so this is not a prediction.")
NOT_TESTED = Message("not tested")
NONE = Message("None")
MODEL_ID = Column("model_id", Message("Model ID"))
ITEM = Column("item", Message("Item"))
_MODEL = Column("model", Message("Model"))
MOST_NAMES = 20

_FACTS = (
    Column("purpose", Message("Purpose")),
    Column("kind", Message("Kind of model")),
    Column("file", Message("Training file")),
    Column("samples", Message("Samples")),
    Column("measurements", Message("Measurements")),
    Column("samples_excluded", Message("Samples excluded")),
    Column("measurements_excluded", Message("Measurements excluded")),
    Column("variables", Message("Variables", context="how many")),
    Column("variables_excluded", Message("Variables excluded")),
    Column("classes", Message("Classes")),
    Column("response", Message("Predicts")),
    Column("preprocessing", Message("Preprocessing")),
    Column("scaling", Message("Scaling")),
    Column("components", Message("Components")),
    Column("chosen_by", Message("Components chosen by")),
    Column("r2", Message("R² (%)"), percent=True),
    Column("r2x", Message("R²X (%)"), percent=True),
    Column("r2y", Message("R²Y (%)"), percent=True),
    Column("q2", Message("Q² (%)"), percent=True),
    Column("rmsecv", "RMSECV"),
    Column("validation", Message("Validation")),
    Column("limits", Message("Limits")),
    Column("alpha", Message("Alpha")),
    Column("t2_limit", Message("T² limit for new samples")),
    Column("q_limit", Message("Q limit for new samples")),
    Column("outside", Message("Training samples outside")),
    Column("classification", Message("Classification")),
    Column("right_class", Message("Right class in cross-validation (%)"), percent=True),
    Column("software", Message("Software")),
    MODEL_ID,
)
_COMPARED = {
    "kind", "samples", "variables", "preprocessing", "scaling", "components", "r2", "r2y", "q2", "limits", "outside",
    "right_class", "model_id",
}  # fmt: skip


def summary_table(scene: Scene) -> Table:
    facts = _facts(scene.model)
    if scene.model.latent.supervision:
        # Beside R²Y, a plain R² would be taken for that of the predictions.
        facts |= {"r2": None, "r2x": facts["r2"]}
    rows: list[tuple[Cell, ...]] = [(_MODEL.title, scene.name)] if scene.name else []
    rows += [(fact.title, facts[fact.key]) for fact in _FACTS if facts.get(fact.key) is not None]
    rows += [(_test_file(test.name), _outcome(test)) for test in scene.tests]
    rows += [(_test_file(name), not_projected(reason)) for name, reason in scene.failed]
    columns = ITEM, Column("value", Message("Value"))
    return Table(Message("The data and the model"), columns, tuple(rows), scene.model.circularity)


def comparison_table(entries: Sequence[Entry]) -> Table:
    """A row per model. One that is not fitted has only its name."""
    supervised = any(entry.model and entry.model.latent.supervision for entry in entries)
    compared = _COMPARED if supervised else _COMPARED - {"r2y"}
    columns, rows = [fact for fact in _FACTS if fact.key in compared], []
    for entry in entries:
        facts = _facts(entry.model) if entry.model else {MODEL_ID.key: Message("not fitted")}
        name = entry.name
        if entry.pooled or facts.get("purpose"):
            name = Message("{name} (exploratory)", name=name)
        rows.append((name, *(facts.get(column.key) for column in columns)))
    note: str = Message(
        "R² and Q² are shares of the variance after preprocessing, so they compare only models treated alike."
    )
    if supervised:
        note = sentences(note, Message("The Q² of a supervised model is that of its classes or its response."))
    return Table(Message("Models compared"), (_MODEL, *columns), tuple(rows), note)


def explained_share(model: Model) -> float:
    return float(model.latent.explained[: model.latent.components].sum())


def right_class_share(model: Model) -> float | None:
    """Of the training samples in classes that are judged, the share that cross-validation gives their own class."""
    if not model.judge:
        return None
    confusion = model.judge.trust(model.recipe.alpha).confusion
    return float(confusion.right.sum() / confusion.sizes.sum()) if confusion.sizes.any() else None


def step_titles(model: Model) -> str:
    return Series((step.title for step in model.recipe.steps), Joint.SEMICOLON)


def software(model: Model) -> str:
    """All but the model itself is calculated by the version that is running."""
    if model.version == __version__:
        return f"PCA Studio {__version__}"
    return Message("PCA Studio {now}, with a model fitted in version {then}", now=__version__, then=model.version)


def not_projected(reason: str) -> str:
    return Message("Not projected. {reason}", reason=reason)


def left_out_files(scene: Scene) -> list[str]:
    """A sentence for each ticked test file that the model could not take."""
    return [
        Message("The test file {name} could not be projected, and is left out. {reason}", name=name, reason=reason)
        for name, reason in scene.failed
    ]


def counts_of(counts: Iterable[tuple[str, int]]) -> str:
    """Such as "12 Barolo and 3 Barbera"."""
    return listing((Message("{count:,} {name}", count=count, name=name) for name, count in counts), MOST_NAMES)


def tally(names: Sequence[str]) -> str:
    return counts_of(Counter(names).most_common())


def _test_file(name: str) -> str:
    return Message("Test file {name}", name=name) if name else Message("Test set")


def _outcome(test: Projection) -> str:
    return Message(
        "{count:,} sample: {verdicts}",
        plural="{count:,} samples: {verdicts}",
        count=len(test),
        verdicts=tally(test.verdict_texts()),
    )


def left_out_before_pooling(model: Model) -> list[Notice]:
    notices = map(as_notice, model.source.notices)
    return [notice for notice in notices if notice.phrase in (POOLED_WITHOUT_VARIABLES, POOLED_AFTER_RANGES)]


def _variables_excluded(model: Model) -> int:
    """The response of a calibration may have been a variable of the table, but was not excluded."""
    own = len(model.recipe.excluded_variables) if model.calibration else model.source.width - len(model.variables)
    return own + sum(len(notice.about.variables) for notice in left_out_before_pooling(model))


def _chosen_by(model: Model) -> str:
    if model.recipe.components:
        return Message("the user")
    if model.recipe.component_rule != "cv":
        return COMPONENT_RULES[model.recipe.component_rule]
    return Message("cross-validation") if model.latent.scree.suggested else Message("default, without validation")


def _kind_of_limits(model: Model) -> str:
    if model.recipe.limits == "cv" and model.latent.scree.q2 is None:
        return Message("From the training samples, not validated")
    return LIMITS[model.recipe.limits]


def _facts(model: Model) -> dict[str, Cell]:
    """By the keys of `_FACTS`. None stands for a fact that does not apply."""
    require_final(model)
    recipe, latent, source = model.recipe, model.latent, model.pipeline.source
    classes = dict.fromkeys(filter(None, model.rows.classes or ()))
    excluded = len(model.rows.excluded) or None
    return {
        "purpose": EXPLORATORY if model.pooled else None,
        "kind": latent.title,
        "file": source.name or None,
        "samples": model.rows.independent,
        "measurements": len(model.rows.samples) if model.rows.has_replicates else None,
        "samples_excluded": None if model.rows.has_replicates else excluded,
        "measurements_excluded": excluded if model.rows.has_replicates else None,
        "variables": len(model.variables),
        "variables_excluded": _variables_excluded(model) or None,
        "classes": listing(classes, MOST_NAMES) or None,
        "response": model.calibration.response if model.calibration else None,
        "preprocessing": step_titles(model) or NONE,
        "scaling": SCALINGS[model.pipeline.scaling.method],
        "components": latent.components,
        "chosen_by": _chosen_by(model),
        "r2": _percent(explained_share(model)),
        "r2y": _percent(latent.supervision.r2y) if latent.supervision else None,
        "q2": _percent(model.q2),
        "rmsecv": float(f"{model.rmsecv:.4g}") if model.calibration else None,
        "validation": latent.scree.scheme or NONE,
        "limits": _kind_of_limits(model),
        "alpha": recipe.alpha,
        "t2_limit": _limit(latent.limits.extreme.t2),
        "q_limit": _limit(latent.limits.extreme.q),
        "outside": int(model.training.outside.sum()),
        "classification": model.judge.title if model.judge else None,
        "right_class": _percent(right_class_share(model)),
        "software": software(model),
        "model_id": model.fingerprint,
    }


def _limit(limit: float | None) -> Cell:
    return float(f"{limit:.4g}") if limit else NOT_TESTED


def _percent(share: float | None) -> float | None:
    return None if share is None else round(100 * share, 2)
