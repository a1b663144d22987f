"""The options above the training table: which rows are replicates, and whether they are averaged."""

from pcastudio.core.data.dataset import Dataset
from pcastudio.core.messages import Message
from pcastudio.core.training.recipe import NAME_STEM, NO_REPLICATES
from pcastudio.core.training.replicates import SAME_NAME, Sign
from pcastudio.gui.options.model import can_refit
from pcastudio.gui.options.option import Option, Pick, Toggle, View

REPLICATES_TIP = Message("Rows that measure one physical sample count as one in validation and in every test.")
AVERAGING = Message("Average replicates")
AVERAGING_TIP = Message("Each sample's replicates become one row, their mean, in test files too.")


def replicate_choices(data: Dataset) -> dict[str | None, str]:
    choices: dict[str | None, str] = {
        None: Message("Find them automatically"),
        SAME_NAME: Message("Rows with the same name"),
        NAME_STEM: Message("Names that differ in their last part (S1-1, S1-2)"),
    }
    for column in (*data.labels, *data.numbers):
        choices[column] = Message("By the column {column}", column=column)
    return choices | {NO_REPLICATES: Message("There are no replicates")}


def _choices(view: View) -> dict[str | None, str]:
    assert view.project.entry.data is not None
    return replicate_choices(view.project.entry.data)


def _taken(view: View) -> str:
    taken, fitted = view.scene.model.replication, view.scene.model.rows
    if taken.sign is not Sign.NONE:
        rows, samples = taken.rows, taken.samples
    elif fitted.has_replicates:  # known by their values alone
        rows, samples = len(fitted.samples), fitted.independent
    else:
        return Message("None", context="replicates")
    return Message("{rows:,} rows of {samples:,} samples", rows=rows, samples=samples)


def _may_average(view: View) -> bool:
    found = view.scene.model.replication.sign is not Sign.NONE
    return can_refit(view) and (found or view.project.entry.recipe.average_replicates)


OPTIONS: tuple[Option, ...] = (
    Pick(
        key="replicates",
        title=Message("Replicates"),
        tip=REPLICATES_TIP,
        applies=can_refit,
        caption=_taken,
        detail=lambda view: view.scene.model.replication.notice or "",
        choices=_choices,
        value=lambda view: view.project.entry.recipe.replicates,
        change=lambda view, by: view.project.with_recipe(replicates=by),
        undo=Message("Change replicates"),
    ),
    Toggle(
        key="average",
        title=Message("Average"),
        tip=AVERAGING_TIP,
        applies=_may_average,
        value=lambda view: view.project.entry.recipe.average_replicates,
        change=lambda view, averaged: view.project.with_recipe(average_replicates=averaged),
        undo=AVERAGING,
    ),
)
