"""All of a user's work, as one immutable value."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import Any
from uuid import uuid4

import numpy as np

from pcastudio.core.analyses.settings import AnalysisSettings
from pcastudio.core.data.dataset import Dataset
from pcastudio.core.data.editing import FILE, assign_class, rename_class
from pcastudio.core.data.matching import Mapping
from pcastudio.core.errors import Error
from pcastudio.core.messages import Message, Notice, tr
from pcastudio.core.model.former_names import FormerNames
from pcastudio.core.model.model import Model
from pcastudio.core.numerics.arrays import Ints, among, pick
from pcastudio.core.scene import Scene
from pcastudio.core.style import Style
from pcastudio.core.training.recipe import Recipe
from pcastudio.core.training.replicates import replicate_groups
from pcastudio.core.workspace.holdings import Entry, TestSet, new_names
from pcastudio.core.workspace.identities import renumbered_model, renumbered_table
from pcastudio.core.workspace.pooling import pooled_table
from pcastudio.core.workspace.renaming import ClassRenaming

NOT_REFITTABLE = Message("This model was opened without its training data, so it cannot be changed.")


@dataclass(frozen=True, eq=False)
class Project:
    entries: tuple[Entry, ...] = ()
    current: int = 0
    tests: tuple[TestSet, ...] = ()
    style: Style = field(default_factory=Style)
    figure_format: dict[str, Any] = field(default_factory=dict)
    shown: tuple[str, str] = ("scores", "loadings")  # the two results on screen when it was saved

    def __post_init__(self) -> None:
        if not 0 <= self.current < max(1, len(self.entries)):
            raise ValueError(f"there is no model number {self.current}")

    @property
    def entry(self) -> Entry:
        return self.entries[self.current]

    @property
    def fitted(self) -> bool:
        return not self.entries or self.entry.model is not None

    @property
    def tables(self) -> list[Dataset]:
        return [entry.data for entry in self.entries if entry.data] + [test.data for test in self.tests]

    @property
    def table_names(self) -> list[str]:
        """Of every table that the project holds or that one of its models was fitted on."""
        fitted_on = [entry.model.pipeline.source.name for entry in self.entries if entry.model]
        return fitted_on + [table.name for table in self.tables]

    def has_tables_of(self, earlier: "Project") -> bool:
        """Whether a row, a column or a test set's place in that project means the same in this one."""
        if not self.entries or not earlier.entries:
            return False
        same_training = self.current == earlier.current and self.entry.data is earlier.entry.data
        kept_tests = [test.data for test in self.tests[: len(earlier.tests)]]
        return same_training and kept_tests == [test.data for test in earlier.tests]

    def with_entry(self, **changes: Any) -> "Project":
        style = self.style
        if "data" in changes:
            # Classes keep their colours, whichever others the new table adds or lacks.
            style = style.remembering(self._classes)
            changes["comparison"] = None
        return replace(self, entries=_swapped(self.entries, self.current, **changes), style=style)

    def with_recipe(self, **changes: Any) -> "Project":
        if self.entry.data is None:
            raise Error(NOT_REFITTABLE)
        return self.with_entry(recipe=replace(self.entry.recipe, **changes), model=None)

    def with_analysis_settings(self, **changes: Any) -> "Project":
        return self.with_entry(analysis_settings=replace(self.entry.analysis_settings, **changes))

    def with_training(self, data: Dataset) -> "Project":
        """The current model's table, edited. Other models keep the table that they were fitted on."""
        if (before := self.entry.data) is data:
            return self
        assert before is not None
        renamed = new_names(before, data)
        recipe, known = self.entry.recipe, set(class_names(before))
        excluded = frozenset(renamed.get(name, name) for name in recipe.excluded_variables)
        response = recipe.response and renamed.get(recipe.response, recipe.response)
        followed = replace(self, tests=tuple(test.following(renamed) for test in self.tests))
        settings = self.entry.analysis_settings.following(renamed)
        former = self.entry.former.with_classes_added(name for name in class_names(data) if name not in known)
        edited = followed.with_entry(
            data=data, analysis_settings=settings, former=former.with_variables_renamed(renamed)
        )
        return edited.with_recipe(excluded_variables=excluded, response=response)

    def with_training_read_again(self, data: Dataset) -> "Project":
        """Its rows are new samples, so none is excluded. Variables that it still has stay excluded."""
        recipe, former = self.entry.recipe, self.entry.former
        excluded = frozenset(former.variables.get(name, name) for name in recipe.excluded_variables)
        settings = replace(self.entry.analysis_settings, cluster_classes=frozenset())
        project = self.with_entry(data=self.identified(data), former=FormerNames(), analysis_settings=settings)
        return project.with_recipe(
            excluded_samples=frozenset(),
            excluded_variables=excluded & set(data.variables),
            compared=tuple(map(former.label_for, recipe.compared)),
            response=recipe.response and former.variables.get(recipe.response, recipe.response),
        )

    def with_test_edited(self, place: int, data: Dataset) -> "Project":
        training = self.entry.data or self.entry.model
        return self._with_test_set(place, self.tests[place].edited(data, training.variables if training else ()))

    def with_test_read_again(self, place: int, data: Dataset) -> "Project":
        others = [test.data.name for test in self.without_test(place).tests]
        return self._with_test_set(place, self.tests[place].read_again(self.identified(_named_apart(data, others))))

    def _with_test_set(self, place: int, test: TestSet) -> "Project":
        return self.with_test(place, data=test.data, mapping=test.mapping)

    def assign_class(self, ids: Ints, label: str) -> "Project":
        """To samples of the current training table and of the test sets. A blank label takes their class away."""
        entry = self.entry

        def assigned(table: Dataset, label: str) -> Dataset:
            return assign_class(table, entry.rows_behind(table, ids), label)

        project = self.with_training(assigned(entry.data, label)) if entry.data else self
        in_tests = project.entry.former.label_for(label.strip())
        return replace(project, tests=tuple(test.corrected(assigned(test.data, in_tests)) for test in self.tests))

    def rename_class(self, old: str, new: str) -> "Project":
        return self.rename_classes({old: new})

    def rename_classes(self, names: dict[str, str]) -> "Project":
        """In every training table, recipe and plot, all at once. Classes that get one name become one.

        A model that was opened without its table keeps its names, since it cannot be fitted again. So test tables
        keep their labels, and each model knows which of its classes they stand for.
        """
        names = {old: new.strip() for old, new in names.items() if new.strip() != old}
        if not all(names.values()):
            raise Error(Message("A class needs a name."))
        if not names:
            return self
        # Each goes by way of an unused name, so that two can be swapped.
        unused = {old: uuid4().hex for old in names}
        project = self
        for old, new in (*unused.items(), *zip(unused.values(), names.values(), strict=True)):
            project = project._with_class_renamed(old, new)
        entries = list(project.entries)
        for place, before in enumerate(self.entries):
            if before.data and entries[place] is not before:
                present = class_names(before.data)
                former = before.former.with_classes_renamed(names, present)
                entries[place] = replace(entries[place], former=former)
        return replace(project, entries=tuple(entries), tests=self._tests_with_own_labels_renamed(names))

    def _tests_with_own_labels_renamed(self, names: dict[str, str]) -> tuple[TestSet, ...]:
        """A label that no predicting model knows, such as a misspelt one, is the test table's own to correct."""
        known: set[str | None] = set()
        for entry in self.entries:
            if not entry.pooled and (rows := entry.data or (entry.model and entry.model.rows)):
                known.update(rows.classes or (), entry.former.classes)
        tests = self.tests
        for old in names.keys() - known:
            tests = tuple(test.corrected(rename_class(test.data, old, names[old])) for test in tests)
        return tests

    def _with_class_renamed(self, old: str, new: str) -> "Project":
        if self.entry.data is None and self.entry.model and old in (self.entry.model.rows.classes or ()):
            raise Error(NOT_REFITTABLE)
        renaming = ClassRenaming(old, new)
        entries = []
        for entry in self.entries:
            if entry.data and renaming.touches(entry.data):
                entry = replace(
                    entry,
                    data=renaming.table(entry.data),
                    comparison=None,
                    recipe=renaming.recipe(entry.recipe, entry.data),
                    analysis_settings=renaming.analysis_settings(entry.analysis_settings),
                    model=None,
                )
            entries.append(entry)
        style = self.style.with_class_renamed(old, new, self._classes)
        return replace(self, entries=tuple(entries), style=style)

    def with_style(self, **changes: Any) -> "Project":
        return replace(self, style=replace(self.style, **changes))

    def with_test(self, place: int, **changes: Any) -> "Project":
        return replace(self, tests=_swapped(self.tests, place, **changes))

    def without_test(self, place: int) -> "Project":
        return replace(self, tests=self.tests[:place] + self.tests[place + 1 :])

    def add_entry(self, entry: Entry) -> "Project":
        named = replace(entry, name=unused_name(entry.name, [other.name for other in self.entries]))
        style = self.style.remembering(self._classes)
        return replace(self, entries=(*self.entries, named), current=len(self.entries), style=style)

    def without_entry(self) -> "Project":
        entries = self.entries[: self.current] + self.entries[self.current + 1 :]
        return replace(self, entries=entries, current=max(0, self.current - 1))

    def add_training(self, data: Dataset, name: str, recipe: Recipe | None = None) -> "Project":
        return self.add_entry(Entry(name, self.identified(data), recipe or Recipe()))

    def add_model(self, model: Model, name: str) -> "Project":
        model = renumbered_model(model, self._next_id())
        entry = Entry(name, data=None, recipe=model.recipe, model=model, pooled=model.pooled, former=model.former)
        return self.add_entry(entry)

    def add_test(self, data: Dataset, mapping: Mapping | None = None) -> "Project":
        return self.add_tests([data], mapping)

    def add_tests(self, tables: Sequence[Dataset], mapping: Mapping | None = None) -> "Project":
        tests, names, next_id = list(self.tests), {test.data.name for test in self.tests}, self._next_id()
        for table in tables:
            data = renumbered_table(_named_apart(table, names), next_id)
            tests.append(TestSet(data, mapping or Mapping()))
            names.add(data.name)
            next_id += len(data)
        return replace(self, tests=tuple(tests))

    def split(self, test_ids: Ints, *how: Notice) -> "Project":
        """Move these samples from the training table to a new test set, which keeps `how` they were chosen."""
        data = self.entry.data
        assert data is not None
        moved = among(data.ids, test_ids)
        if not moved.any() or moved.all():
            raise Error(
                Message("A split needs at least one sample on each side. Choose other samples or another share.")
            )
        name = tr("{name} (test part)", name=data.name)
        test = replace(data.take(np.flatnonzero(moved)), name=name, sheets=(), notices=how, questions=(), choices={})
        if test.classes:
            test = replace(test, classes=tuple(name and self.entry.former.label_for(name) for name in test.classes))
        if data.first_classes:
            # Each sample's own, so that like-named ones of merged classes are still not averaged together.
            groups = replicate_groups(data, self.entry.recipe.replicates)
            first_rows = np.unique(groups, return_index=True)[1][groups[moved]]
            test = replace(test, first_classes=pick(data.earliest_classes, first_rows))
        # They get new identities, since another model of the project may still have them as training samples.
        return self.add_test(test).with_training(data.take(np.flatnonzero(~moved)))

    def explore_together(self, scene: Scene) -> "Project":
        """A separate model, fitted on the training and the visible test samples as one table."""
        table = pooled_table(scene)
        data = self.identified(table)
        excluded = frozenset(data.ids[among(table.ids, self.entry.recipe.excluded_samples)].tolist())
        recipe = replace(self.entry.recipe, excluded_samples=excluded, excluded_variables=frozenset())
        recipe = replace(recipe, kind="pca", response=None, compared=(), vip_above=None)
        # The pooled table has only the variables in use, so the ranges that chose them have done their work.
        recipe = replace(recipe, steps=scene.model.pipeline.chain.steps)
        names = {test.name for test in scene.tests}
        entry = Entry(
            tr("Explore together"),
            data,
            recipe,
            pooled=True,
            pooled_tests={test.data.name: test.digest for test in self.tests if test.data.name in names},
            analysis_settings=AnalysisSettings(cluster_classes=self.entry.analysis_settings.cluster_classes),
            former=self.entry.former,
        )
        return self.add_entry(entry).with_style(colour_by=FILE)

    def identified(self, data: Dataset) -> Dataset:
        """With identities that no other sample of the project has."""
        return renumbered_table(data, self._next_id())

    @property
    def _classes(self) -> tuple[str | None, ...]:
        """The label of each sample in the current training table."""
        if self.entries and self.entry.data:
            return self.entry.data.classes or ()
        return ()

    def _next_id(self) -> int:
        taken = [table.ids for table in self.tables] + [entry.model.rows.ids for entry in self.entries if entry.model]
        return max((int(ids.max()) + 1 for ids in taken), default=0)


def class_names(data: Dataset) -> list[str]:
    return [label for label in dict.fromkeys(data.classes or ()) if label]


def unused_name(name: str, taken: Collection[str]) -> str:
    candidate, number = name, 1
    while candidate in taken:
        number += 1
        candidate = f"{name} ({number})"
    return candidate


def _named_apart(data: Dataset, taken: Collection[str]) -> Dataset:
    return replace(data, name=unused_name(data.title, taken), sheets=())


def _swapped(items: tuple[Any, ...], place: int, **changes: Any) -> tuple[Any, ...]:
    return (*items[:place], replace(items[place], **changes), *items[place + 1 :])
