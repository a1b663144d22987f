"""Giving a class another name, in each kind of thing that mentions classes."""

from dataclasses import dataclass, field, replace

from pcastudio.core.analyses.settings import AnalysisSettings
from pcastudio.core.data.dataset import Dataset
from pcastudio.core.data.editing import rename_class
from pcastudio.core.training.recipe import Recipe


@dataclass(frozen=True)
class ClassRenaming:
    old: str
    new: str
    _tables: dict[Dataset, Dataset] = field(default_factory=dict)  # models that shared a table go on sharing it

    def touches(self, data: Dataset) -> bool:
        return self.old in (data.classes or ())

    def table(self, data: Dataset) -> Dataset:
        return self._tables.setdefault(data, rename_class(data, self.old, self.new))

    def recipe(self, recipe: Recipe, training: Dataset) -> Recipe:
        compared = tuple(dict.fromkeys(map(self._name, recipe.compared)))
        if len(compared) == 1 and len(recipe.compared) > 1:
            compared = ()  # one class alone would mean "against the rest", which nobody asked for
        counts = self._class_components(recipe.class_components, training)
        return replace(recipe, compared=compared, class_components=counts)

    def analysis_settings(self, settings: AnalysisSettings) -> AnalysisSettings:
        control, treated = map(self._name, settings.pair)
        return replace(
            settings,
            pair=("", "") if control == treated else (control, treated),
            cluster_classes=frozenset(map(self._name, settings.cluster_classes)),
        )

    def _name(self, label: str) -> str:
        return self.new if label == self.old else label

    def _class_components(self, counts: dict[str, int], training: Dataset) -> dict[str, int]:
        """A renamed class takes its number along; one that is merged into another takes on the other's."""
        kept = {label: count for label, count in counts.items() if label != self.old}
        if self.old in counts and self.new not in (training.classes or ()):
            kept[self.new] = counts[self.old]
        return kept
