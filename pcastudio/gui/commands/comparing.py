"""The command that compares the usual kinds of preprocessing."""

from functools import partial

from pcastudio.core.messages import Message
from pcastudio.core.model.comparing import can_compare, compare_preprocessing
from pcastudio.core.model.model import Model
from pcastudio.core.model.projection import Projection
from pcastudio.core.training.comparison import Comparison
from pcastudio.core.training.preparation import scaling_for
from pcastudio.core.workspace.holdings import TestSet
from pcastudio.gui.commands.command import Command, Desk, Menu
from pcastudio.gui.widgets import prompts


def commands(desk: Desk) -> list[Command]:
    return [
        Command(
            key="compare_preprocessing",
            text=Message("Compare pr&eprocessing…"),
            tip=Message("Tries the usual kinds of preprocessing, and lists how well each predicts."),
            menu=Menu.MODEL,
            run=partial(_compare, desk),
            usable=partial(_usable, desk),
        )
    ]


def _usable(desk: Desk) -> bool:
    model = desk.session.project.entry.model if desk.has_data() else None
    return model is not None and not model.pooled and can_compare(model)


def _project(test: TestSet, model: Model) -> Projection:
    return model.project(test.data, test.mapping.columns, test.mapping.by_position)


def _compare(desk: Desk) -> None:
    session, project = desk.session, desk.session.project
    entry = project.entry
    assert entry.data is not None
    tests = {test.data.name: partial(_project, test) for test in project.tests if test.visible}

    def keep(comparison: Comparison) -> None:
        session.edit(Message("Compare preprocessing"), lambda now: now.with_entry(comparison=comparison))
        _offer(desk, comparison)

    work = partial(compare_preprocessing, entry.data, entry.recipe, tests)
    session.worker.submit("compare", Message("Comparing preprocessing"), work, session.unless_moved(keep))


def _offer(desk: Desk, comparison: Comparison) -> None:
    from pcastudio.gui.dialogs.comparison import ComparisonDialog

    session, entry = desk.session, desk.session.project.entry
    assert entry.data is not None
    present = entry.recipe.steps, scaling_for(entry.data, entry.recipe)
    tried = [(attempt.steps, attempt.scaling) for attempt in comparison.attempts]
    dialog = ComparisonDialog(comparison, tried.index(present) if present in tried else None, desk.window)

    def apply() -> None:
        picked = dialog.picked
        if (picked.steps, picked.scaling) != present:
            session.edit(
                Message("Change preprocessing"),
                lambda project: project.with_recipe(steps=picked.steps, scaling=picked.scaling),
            )

    prompts.show(dialog, session.unless_moved(apply))
