"""Commands on the selected samples or variables, and on classes."""

from functools import partial

import numpy as np

from pcastudio.core.data.dataset import Dataset
from pcastudio.core.messages import Message, Notice, listing, tr
from pcastudio.core.numerics.arrays import Ints, among, pick
from pcastudio.core.scene import Scene
from pcastudio.core.workspace.project import Project, class_names
from pcastudio.gui.commands.command import Command, Desk, Menu
from pcastudio.gui.widgets import prompts
from pcastudio.plots.catalogue import class_colours


class Selecting:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._session, self._window = desk, desk.session, desk.window

    def commands(self) -> list[Command]:
        desk, edit = self._desk, partial(Command, menu=Menu.EDIT)
        return [
            edit(
                key="exclude",
                text=Message("&Exclude selection"),
                short=Message("Exclude"),
                tip=Message("Refit without the selected samples or variables. They stay in the table, greyed."),
                icon="minus-circle-outline",
                shortcut="Ctrl+E",
                run=self.exclude,
                usable=partial(self._can_move, excluded=False),
                starts_section=True,
            ),
            edit(
                key="include",
                text=Message("&Put selection back"),
                short=Message("Put back"),
                tip=Message("Refit with the selected samples or variables again."),
                icon="backup-restore",
                shortcut="Ctrl+B",
                run=self.include,
                usable=partial(self._can_move, excluded=True),
            ),
            edit(key="include_all", text=Message("Put &all back"), run=self.include_all, usable=self._has_exclusions),
            edit(
                key="outliers",
                text=Message("Find &outliers"),
                run=self.find_outliers,
                usable=desk.has_data,
                icon="crosshairs-question",
                tip=Message("Search the training samples with a robust fit."),
            ),
            edit(
                key="compare",
                text=Message("Compare &group with another"),
                shortcut="Ctrl+G",
                run=self.compare_groups,
                usable=desk.has_selection,
            ),
            edit(key="deselect", text=Message("Select &nothing, or stop"), shortcut="Esc", run=self._session.escape),
            edit(
                key="assign_class",
                text=Message("Assign c&lass…"),
                shortcut="Ctrl+L",
                run=self.assign_class,
                usable=desk.has_selection,
                starts_section=True,
            ),
            edit(
                key="rename_class",
                text=Message("Rename or merge classes…"),
                tip=Message("The new name is used everywhere: in plots, verdicts, tables, Methods and the model."),
                icon="shape-outline",
                run=self.rename_classes,
                usable=lambda: desk.has_data() and self._data.classes,
            ),
            edit(key="split", text=Message("&Split into training and test…"), run=self.split, usable=desk.has_data),
        ]

    @property
    def _data(self) -> Dataset:
        data = self._session.project.entry.data
        assert data is not None
        return data

    def exclude(self) -> None:
        ids, names = self._movable(excluded=False)
        if names:
            self.exclude_variables(names)
        else:
            self.exclude_samples(ids)

    def include(self) -> None:
        ids, names = self._movable(excluded=True)
        if names:
            self.include_variables(names)
            return

        def put_back(project: Project) -> Project:
            return project.with_recipe(excluded_samples=project.entry.recipe.excluded_samples - _rows(project, ids))

        self._session.edit(Message("Put samples back"), put_back)

    def exclude_samples(self, ids: Ints) -> None:
        def exclude(project: Project) -> Project:
            return project.with_recipe(excluded_samples=project.entry.recipe.excluded_samples | _rows(project, ids))

        self._session.edit(Message("Exclude samples"), exclude)

    def exclude_variables(self, names: frozenset[str]) -> None:
        def exclude(project: Project) -> Project:
            return project.with_recipe(excluded_variables=project.entry.recipe.excluded_variables | names)

        self._session.edit(Message("Exclude variables"), exclude)

    def include_variables(self, names: frozenset[str]) -> None:
        def put_back(project: Project) -> Project:
            return project.with_recipe(excluded_variables=project.entry.recipe.excluded_variables - names)

        self._session.edit(Message("Put variables back"), put_back)

    def include_all(self) -> None:
        def put_back(project: Project) -> Project:
            return project.with_recipe(excluded_samples=frozenset(), excluded_variables=frozenset())

        self._session.edit(Message("Put all back"), put_back)

    def compare_groups(self) -> None:
        self._session.mark_for_comparison()
        self._desk.show_result("difference")
        self._desk.announce(tr("Now select the other group."))

    def assign_class(self) -> None:
        selected, training = self._session.focus.selected, self._session.project.entry.data

        def assign(label: str) -> None:
            self._session.edit(Message("Assign class"), lambda project: project.assign_class(selected, label))

        question = tr(
            "Class of the selected sample (leave it blank for none):",
            plural="Class of the {count:,} selected samples (leave it blank for none):",
            count=len(selected),
        )
        known = class_names(training) if training else []
        prompts.ask_text(self._window, question, "", self._session.unless_moved(assign), known)

    def rename_classes(self) -> None:
        from pcastudio.gui.dialogs.class_names import ClassNamesDialog

        colours = class_colours(scene) if (scene := self._session.scene) else {}
        dialog = ClassNamesDialog(class_names(self._data), colours, self._window)

        def renamed(project: Project) -> Project:
            return project.rename_classes(dialog.new_names())

        prompts.show(dialog, self._session.unless_moved(lambda: self._session.edit(Message("Rename classes"), renamed)))

    def split(self) -> None:
        from pcastudio.gui.dialogs.split import SplitDialog

        session = self._session
        dialog = SplitDialog(self._data, session.project.entry.recipe, self._selected_ids(), self._window)

        def apply(how: list[Notice], ids: Ints) -> None:
            session.clear_selection()
            session.edit(Message("Split off a test set"), lambda project: project.split(ids, *how))

        done = session.unless_moved(apply)

        def choose() -> None:
            session.worker.submit("split", Message("Splitting"), dialog.chooser(), partial(done, dialog.how))

        prompts.show(dialog, choose)

    def find_outliers(self) -> None:
        from pcastudio.core.model.outliers import find_outliers

        def search(scene: Scene) -> None:
            work = partial(find_outliers, self._data, scene.model.recipe, scene.model.components)
            offer = self._session.unless_moved(self._offer_outliers)
            self._session.worker.submit("outliers", Message("Finding outliers"), work, offer)

        self._desk.saving.when_final(search)

    def _offer_outliers(self, ids: Ints) -> None:
        data = self._data
        self._session.select(ids)
        if not len(ids):
            prompts.inform(self._window, tr("A robust fit finds no outliers among the training samples."))
            return
        found = tr(
            "A robust fit finds {count:,} outlier, now selected: {names}.",
            plural="A robust fit finds {count:,} outliers, now selected: {names}.",
            count=len(ids),
            names=listing(pick(data.samples, np.flatnonzero(among(data.ids, ids))), most=12),
        )
        advice = tr(
            "An outlier may be an error, or a real and rare kind of sample. Double-click one in a plot to see "
            "which variables set it apart."
        )
        choices = {tr("Exclude and refit"): self._session.unless_moved(partial(self.exclude_samples, ids))}
        prompts.ask(self._window, "\n\n".join([found, advice]), choices, leave=tr("Keep"))

    def _selected_ids(self) -> Ints:
        return self._data.ids[among(self._data.ids, self._session.focus.selected)]

    def _movable(self, excluded: bool) -> tuple[Ints, frozenset[str]]:
        """The selected training samples or, where variables are selected, those, that are or are not excluded."""
        data, recipe, columns = self._data, self._session.project.entry.recipe, self._session.variables
        if len(columns):
            names = pick(data.variables, columns[columns < len(data.variables)])
            return data.ids[:0], frozenset(name for name in names if (name in recipe.excluded_variables) == excluded)
        ids = self._selected_ids()
        return ids[among(ids, recipe.excluded_samples) == excluded], frozenset()

    def _can_move(self, excluded: bool) -> bool:
        return self._desk.has_data() and any(len(part) for part in self._movable(excluded))

    def _has_exclusions(self) -> bool:
        if not self._desk.has_data():
            return False
        recipe = self._session.project.entry.recipe
        return bool(recipe.excluded_samples or recipe.excluded_variables)


def _rows(project: Project, ids: Ints) -> frozenset[int]:
    entry = project.entry
    return frozenset((entry.rows_behind(entry.data, ids) if entry.data else ids).tolist())
