"""The record of the work: its settings, what was left out or changed, and what was doubtful."""

import math

from pcastudio.core.data.dataset import Dataset
from pcastudio.core.data.editing import edited_cells
from pcastudio.core.data.gaps import below_limit_cells
from pcastudio.core.groups import Group
from pcastudio.core.messages import Message, Severity, as_notice
from pcastudio.core.model.result_columns import SAMPLE
from pcastudio.core.scene import Scene
from pcastudio.core.table import Cell, Column, Table
from pcastudio.core.training.preparation import RANGE_STEPS
from pcastudio.export.content.kinds import TableKind
from pcastudio.export.content.summary import left_out_before_pooling, not_projected, summary_table
from pcastudio.export.content.tables.model import VARIABLE
from pcastudio.export.content.tables.samples import FILE

_MISSING = Message("missing")
_RANGE = Message("Range", context="of an axis")


def exclusions_table(scene: Scene) -> Table:
    model = scene.model
    rows: list[tuple[Cell, ...]] = [(Message("Sample"), name) for name in model.rows.excluded]
    rows += [(Message("Variable"), name) for name in sorted(model.recipe.excluded_variables)]
    for notice in left_out_before_pooling(model):
        rows += [(Message("Variable"), name) for name in notice.about.variables]
        if ranges := notice.arguments.get("ranges"):
            rows.append((_RANGE, ranges))
    rows += [(_RANGE, step.title) for step in model.recipe.steps if step.name in RANGE_STEPS]
    columns = Column("kind", Message("Kind")), Column("name", Message("Name"))
    return Table(Message("What was left out of the model"), columns, tuple(rows))


def edited_tables(scene: Scene) -> list[Dataset]:
    tables = (scene.table, *(test.table for test in scene.tests))
    return [data for data in tables if data is not None and data.edits]


def edits_table(scene: Scene) -> Table:
    rows: list[tuple[Cell, ...]] = []
    ids = []
    for data in edited_tables(scene):
        below_limit = below_limit_cells(data)
        for (row, column), edit in sorted(edited_cells(data).items()):
            value = float(data.values[row, column])
            after = below_limit.get((row, column)) or (_MISSING if math.isnan(value) else f"{value:.15g}")
            rows.append((data.name, data.samples[row], data.variables[column], edit.before, after))
            ids.append(int(data.ids[row]))
    columns = (FILE, SAMPLE, VARIABLE, Column("before", Message("In the file")), Column("after", Message("Changed to")))
    return Table(Message("Cells that were changed after import"), columns, tuple(rows), ids=tuple(ids))


def _notices(scene: Scene) -> list[tuple[str, str]]:
    """Each with what it is about."""
    model, source = scene.model, scene.model.pipeline.source
    classes = model.judge.trust(model.recipe.alpha) if model.judge else model.classifier
    rows = [(source.name or Message("Training set"), notice) for notice in source.notices]
    rows += [(Message("Model"), notice) for notice in model.notices]
    if classes:
        rows += [(Message("Classes"), message) for message in classes.messages]
    rows += [(test.name or Message("Test set"), notice) for test in scene.tests for notice in test.notices]
    rows += [(name, not_projected(reason)) for name, reason in scene.failed]
    return list(dict.fromkeys(rows))


def notices_table(scene: Scene) -> Table:
    columns = Column("about", Message("About")), Column("notice", Message("Notice"))
    return Table(Message("Notices on what was guessed, skipped or doubtful"), columns, tuple(_notices(scene)))


def warnings(scene: Scene) -> list[str]:
    """The notices that say that the results may mislead."""
    return [
        notice if isinstance(about, Message) else Message("{file}: {notice}", file=about, notice=notice)
        for about, notice in _notices(scene)
        if as_notice(notice).severity is Severity.WARNING
    ]


TABLES = (
    TableKind(
        key="summary",
        title=Message("Summary"),
        summary=Message("The data, the settings, the fit and the Model ID."),
        group=Group.DATA,
        make=summary_table,
    ),
    TableKind(
        key="exclusions",
        title=Message("Exclusions"),
        summary=Message("The samples, variables and ranges that were left out of the model."),
        group=Group.DATA,
        make=exclusions_table,
    ),
    TableKind(
        key="edits",
        title=Message("Edited cells"),
        summary=Message("The cells that were typed over, with what the file has in them."),
        group=Group.DATA,
        make=edits_table,
        available=lambda scene: bool(edited_tables(scene)),
    ),
    TableKind(
        key="notices",
        title=Message("Notices"),
        summary=Message("What was guessed, skipped or doubtful."),
        group=Group.DATA,
        make=notices_table,
    ),
)
