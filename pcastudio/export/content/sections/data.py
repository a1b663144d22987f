"""The samples and variables, and what was done to them before the model."""

from collections import Counter

from pcastudio.core.data.cell_methods import cell_sentences
from pcastudio.core.groups import Group
from pcastudio.core.messages import Message, as_notice, listing, sentences
from pcastudio.core.model.model import Model
from pcastudio.core.pls.notices import NO_CLASS, NO_RESPONSE
from pcastudio.core.scene import Scene
from pcastudio.core.table import Cell, Column, Table
from pcastudio.core.training.notices import EMPTY_VARIABLES, SCARCE_VARIABLES
from pcastudio.core.workspace.notices import POOLED_AFTER_EDITS
from pcastudio.export.content.citations import cite
from pcastudio.export.content.kinds import SectionKind
from pcastudio.export.content.sections import sources
from pcastudio.export.content.summary import MOST_NAMES, counts_of, left_out_before_pooling
from pcastudio.export.content.tables.record import edited_tables

_SCALINGS = {
    "center": Message("The variables were mean-centred."),
    "autoscale": Message("The variables were mean-centred and scaled to unit variance."),
    "pareto": cite(Message("The variables were mean-centred and Pareto-scaled."), sources.SCALING),
    "range": cite(Message("The variables were mean-centred and divided by their ranges."), sources.SCALING),
    "none": Message("The variables were neither centred nor scaled."),
}
_POOLED = Message(
    "Training and test samples were pooled and fitted together, so the model is exploratory and its results for them "
    "are not predictions."
)
_NO_CLASS = Message("without a class")


def _rows_by_class(model: Model) -> Counter[str]:
    return Counter(label or _NO_CLASS for label in model.rows.classes or ())


def _samples_by_class(model: Model) -> Counter[str]:
    """Replicates count once. Empty where there are no classes, or where an old file does not say which they are."""
    rows = model.rows
    if not rows.classes or not any(rows.classes):
        return Counter()
    if rows.groups is None:
        return Counter() if model.rows.has_replicates else _rows_by_class(model)
    samples = dict.fromkeys(zip(rows.classes, rows.groups.tolist(), strict=True))
    return Counter(label or _NO_CLASS for label, _ in samples)


def _methods(scene: Scene) -> list[str]:
    model = scene.model
    samples = sentences(*_samples(model), _variables(model), *_replicates(model), *_exclusions(model))
    preprocessing = [*_cells(scene), *_preprocessing(model)]
    if scene.comparison:
        preprocessing.append(scene.comparison.methods())
    if len(preprocessing) == 1:
        return [sentences(samples, *preprocessing)]
    return [samples, sentences(*preprocessing)]


def _cells(scene: Scene) -> list[str]:
    found: list[str] = [*cell_sentences(scene.model.source, [test.data for test in scene.tests])]
    found += [notice for notice in scene.model.source.notices if as_notice(notice).phrase is POOLED_AFTER_EDITS]
    if count := sum(len(data.edits) for data in edited_tables(scene)):
        found.append(
            Message(
                "After import, {count:,} value was changed by hand.",
                plural="After import, {count:,} values were changed by hand.",
                count=count,
            )
        )
    return found


def _samples(model: Model) -> list[str]:
    count = model.rows.independent
    samples = Message("{count:,} sample", plural="{count:,} samples", count=count)
    if sizes := _samples_by_class(model):
        samples = Message("{samples} ({classes})", samples=samples, classes=counts_of(sizes.items()))
    if model.pooled:
        return [Message("The data set comprised {samples}.", samples=samples), _POOLED]
    return [Message("The training set comprised {samples}.", samples=samples)]


def _variables(model: Model) -> str:
    grid = model.pipeline.chain.source
    if grid.axis and grid.axis.unit:
        return Message(
            "Each sample was described by {count:,} points from {low:.6g} to {high:.6g} {unit}.",
            count=len(grid),
            low=float(grid.positions.min()),
            high=float(grid.positions.max()),
            unit=grid.axis.unit,
        )
    return Message(
        "Each sample was described by {count:,} variable.",
        plural="Each sample was described by {count:,} variables.",
        count=len(grid),
    )


def _replicates(model: Model) -> list[str]:
    if model.rows.has_replicates:
        return [
            Message(
                "With their replicates the samples gave {rows:,} measurements, each of which entered the model.",
                rows=len(model.rows.samples),
            )
        ]
    if model.recipe.average_replicates and model.replication.rows > model.replication.samples:
        return [Message("The replicate measurements of each sample were averaged.")]
    return []


def _exclusions(model: Model) -> list[str]:
    found: list[str] = [*left_out_before_pooling(model)]
    variables = sorted(model.recipe.excluded_variables)
    if names := model.rows.excluded:
        found.append(
            Message(
                "Before fitting, {count:,} further row was excluded ({names}).",
                plural="Before fitting, {count:,} further rows were excluded ({names}).",
                count=len(names),
                names=listing(names, MOST_NAMES),
            )
        )
    if variables:
        found.append(
            Message(
                "Before fitting, {count:,} further variable was excluded ({names}).",
                plural="Before fitting, {count:,} further variables were excluded ({names}).",
                count=len(variables),
                names=listing(variables, MOST_NAMES),
            )
        )
    for notice in map(as_notice, model.notices):
        if notice.phrase is EMPTY_VARIABLES:
            empty = notice.arguments["names"]
            found.append(Message("Variables with fewer than two values were left out ({names}).", names=empty))
        elif notice.phrase is SCARCE_VARIABLES:
            scarce = notice.arguments["names"]
            found.append(Message("Variables measured in too few samples were left out ({names}).", names=scarce))
        elif notice.phrase in (NO_RESPONSE, NO_CLASS):
            # Lest the rows that a supervised model cannot use be taken for outliers.
            found.append(notice)
    return found


def _preprocessing(model: Model) -> list[str]:
    chain, scaling = model.pipeline.chain, model.pipeline.scaling
    found: list[str] = []
    if len(model.recipe.steps) > 1:
        found.append(Message("The data were preprocessed in the following order."))
    found += [cite(step.methods(chain.source), *step.kind.references) for step in model.recipe.steps]
    found.append(_SCALINGS[scaling.method])
    if constant := int((scaling.weights == 0).sum()):
        found.append(
            Message(
                "No weight was given to {count:,} constant variable.",
                plural="No weight was given to {count:,} constant variables.",
                count=constant,
            )
        )
    if chain.completes_training:
        found.append(
            Message(
                "As {percent:.2g}% of the cells were missing, they were estimated from the other cells of their "
                "samples by a probabilistic PCA of the training set.",
                percent=100 * model.rows.missing.mean(),
            )
        )
    return found


def _results(scene: Scene) -> list[str]:
    model = scene.model
    found = [
        Message(
            "The model was fitted to a matrix of {rows:,} × {columns:,} values.",
            rows=len(model.rows.samples),
            columns=len(model.pipeline.chain.grid),
        )
    ]
    sizes = [size for label, size in _samples_by_class(model).items() if label is not _NO_CLASS]
    if len(sizes) > 1 and min(sizes) == max(sizes):
        found.append(
            Message(
                "Each of the {classes:,} classes had {count:,} sample.",
                plural="Each of the {classes:,} classes had {count:,} samples.",
                classes=len(sizes),
                count=sizes[0],
            )
        )
    elif len(sizes) > 1:
        found.append(
            Message(
                "The {classes:,} classes had from {fewest:,} to {most:,} samples each.",
                classes=len(sizes),
                fewest=min(sizes),
                most=max(sizes),
            )
        )
    if gappy := int((model.rows.missing > 0).sum()):
        found.append(
            Message(
                "Of the values, {percent:.2g}% were missing, in {count:,} row.",
                plural="Of the values, {percent:.2g}% were missing, in {count:,} rows.",
                percent=100 * model.rows.missing.mean(),
                count=gappy,
            )
        )
    return [sentences(*found)]


def _class_sizes(scene: Scene) -> list[Table]:
    model = scene.model
    if not (samples := _samples_by_class(model)):
        return []
    columns, counts = [Column("class", Message("Class")), Column("samples", Message("Samples"))], [samples]
    if model.rows.has_replicates:
        columns.append(Column("measurements", Message("Measurements")))
        counts.append(_rows_by_class(model))
    rows: list[tuple[Cell, ...]] = [(label, *(each[label] for each in counts)) for label in samples]
    rows.append((Message("Total"), *(each.total() for each in counts)))
    return [Table(Message("The samples of each class"), tuple(columns), tuple(rows))]


SECTIONS = (
    SectionKind(
        key="data",
        title=Message("The data"),
        summary=Message("The samples of each class, the spectra, and any comparison of preprocessing."),
        group=Group.DATA,
        results=_results,
        methods=_methods,
        figures=lambda scene: ["spectra-raw", "spectra-preprocessed"] if scene.model.recipe.steps else ["spectra-raw"],
        tables=("preprocessing-compared",),
        own_tables=_class_sizes,
        training_only=True,
        describes_model=True,
    ),
)
