"""What a project holds: its models, and its test sets."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from pcastudio.core.analyses.settings import AnalysisSettings
from pcastudio.core.data.dataset import Dataset
from pcastudio.core.data.matching import Mapping, column_names
from pcastudio.core.data.names import pair_names
from pcastudio.core.model.fingerprint import fingerprint
from pcastudio.core.model.fitting import Analysis, build_model
from pcastudio.core.model.former_names import FormerNames
from pcastudio.core.model.model import Model
from pcastudio.core.model.notices import CLASSES_ARE_CLUSTERS
from pcastudio.core.numerics.arrays import Ints, among
from pcastudio.core.training.averaging import grouped_as_in_training
from pcastudio.core.training.comparison import Comparison
from pcastudio.core.training.recipe import Recipe
from pcastudio.core.training.replicates import find_replicates


@dataclass(frozen=True, eq=False)
class Entry:
    """A named model, with the table and the recipe that give it."""

    name: str
    data: Dataset | None  # None for a model opened from its file, which therefore cannot be refitted
    recipe: Recipe = field(default_factory=Recipe)
    model: Model | None = None  # None until it is fitted
    pooled: bool = False
    analysis_settings: AnalysisSettings = field(default_factory=AnalysisSettings)
    comparison: Comparison | None = None  # of preprocessing, on this table
    former: FormerNames = field(default_factory=FormerNames)
    # By name, the digest of each test set as it was pooled. An older project has none.
    pooled_tests: dict[str, str] = field(default_factory=dict)

    def built(self, analysis: Analysis) -> Model:
        return self.informed(build_model(analysis, self.recipe, self.pooled))

    def informed(self, model: Model) -> Model:
        """With what only the project knows of its classes, so that a model file knows it too."""
        are_clusters = not self.analysis_settings.cluster_classes.isdisjoint(model.rows.classes or ())
        if are_clusters and not model.calibration and not model.circularity:
            model = replace(model, notices=(CLASSES_ARE_CLUSTERS(), *model.notices))
        return replace(model, former=self.former)

    def awaits(self, other: "Entry") -> bool:
        """Whether this entry is unfitted, and the other's fit would be its fit too."""
        return self.model is None and self.data is other.data and self.recipe == other.recipe

    @property
    def valid_comparison(self) -> Comparison | None:
        """None once a choice that its figures rest on has changed."""
        return self.comparison if self.comparison and self.comparison.suits(self.recipe) else None

    def is_same_model(self, other: "Entry") -> bool:
        """Whether or not either has been fitted yet."""
        return self.name == other.name and self.data is other.data and self.recipe == other.recipe

    def rows_behind(self, table: Dataset, ids: Ints) -> Ints:
        """Of its own or a test table. Replicates that are averaged are one point, so an edit takes them all."""
        chosen = among(table.ids, ids)
        if not self.recipe.average_replicates or not chosen.any():
            return table.ids[chosen]
        if self.model and table is not self.data:
            found = grouped_as_in_training(table, self.model.replication)
        else:
            assert self.data is not None
            found = find_replicates(self.data, self.recipe.replicates)
            if table is not self.data:
                found = grouped_as_in_training(table, found.taken)
        return table.ids[among(found.groups, found.groups[chosen])]


@dataclass(frozen=True, eq=False)
class TestSet:
    __test__ = False  # not for pytest to collect

    data: Dataset
    mapping: Mapping = field(default_factory=Mapping)
    visible: bool = True

    @cached_property
    def digest(self) -> str:
        """Tells it from the same file with other measurements."""
        return fingerprint({"values": np.where(np.isnan(self.data.values), np.nan, self.data.values)})

    def following(self, renamed: dict[str, str]) -> "TestSet":
        """Still matched after the training table's variables got these new names."""
        columns = pair_names(list(renamed), column_names(self.data)) | self.mapping.columns
        carried = {renamed[old]: column for old, column in columns.items() if old in renamed}
        return self._mapped(self.mapping.columns | carried)

    def edited(self, data: Dataset, in_training: Collection[str]) -> "TestSet":
        """Still matched after its columns got new names. One that is given a name `in_training` is that variable."""
        renamed = new_names(self.data, data)
        columns = renamed | {name: renamed.get(column, column) for name, column in self.mapping.columns.items()}
        corrected = set(renamed.values()).intersection(in_training)
        overruled = {name for name in in_training if name in corrected or columns.get(name) in corrected}
        return replace(self, data=data)._mapped({name: columns[name] for name in columns if name not in overruled})

    def corrected(self, data: Dataset) -> "TestSet":
        """With labels that were typed over. Those that it had before were mistakes, and part no samples."""
        return self if data is self.data else replace(self, data=replace(data, first_classes=None))

    def read_again(self, data: Dataset) -> "TestSet":
        offered = set(column_names(data))
        kept = {name: column for name, column in self.mapping.columns.items() if column in offered}
        return replace(self, data=data)._mapped(kept)

    def _mapped(self, columns: dict[str, str]) -> "TestSet":
        others = {name: column for name, column in columns.items() if name != column}
        return replace(self, mapping=replace(self.mapping, columns=others))


def new_names(before: Dataset, after: Dataset) -> dict[str, str]:
    return {old: new for old, new in zip(before.variables, after.variables, strict=True) if old != new}
