"""What the training file called the classes and variables that the user has renamed since, and test files still do."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace

from pcastudio.core.classes.confusion_matrix import label_key
from pcastudio.core.data.dataset import Dataset
from pcastudio.core.data.matching import column_names
from pcastudio.core.data.names import pair_names
from pcastudio.core.data.roles.notices import TAKEN_AS
from pcastudio.core.messages import listing
from pcastudio.core.model.notices import LABELS_RENAMED


@dataclass(frozen=True, kw_only=True)
class FormerNames:
    """They tell a test table's known answers, and so never affect a result or the Model ID."""

    # The class that each label stands for. Empty until one is renamed; then it also lists those that were not.
    classes: dict[str, str] = field(default_factory=dict)
    variables: dict[str, str] = field(default_factory=dict)  # by present name, the file's

    def with_variables_renamed(self, names: Mapping[str, str]) -> "FormerNames":
        before = {old: old for old in names} | self.variables
        return replace(self, variables={names.get(name, name): first for name, first in before.items()})

    def with_classes_renamed(self, names: Mapping[str, str], present: Iterable[str]) -> "FormerNames":
        """`present` are the classes before the change."""
        before = {name: name for name in present} | self.classes
        return replace(self, classes={label: names.get(name, name) for label, name in before.items()})

    def with_classes_added(self, names: Iterable[str]) -> "FormerNames":
        """A former name that is given to a class again stands for that class."""
        return replace(self, classes=self.classes | {name: name for name in names}) if self.classes else self

    def named(self, test: Dataset) -> Dataset:
        """With its labels as the classes are named now. Case and spacing count only where they part two classes."""
        if not self.classes or not test.classes:
            return test
        loosely = {label_key(label): name for label, name in reversed(self.classes.items())}
        names = {label: loosely.get(label_key(label), label) for label in set(test.classes) if label} | self.classes
        renamed = test.regrouped(tuple(label and names[label] for label in test.classes))
        # A rename may as well have corrected the training file, whose mistake the test file need not share.
        present = set(self.classes.values())
        if twofold := [label for label in dict.fromkeys(test.classes) if label in present and names[label] != label]:
            pairs = listing(TAKEN_AS(text=label, name=names[label]) for label in twofold)
            renamed = replace(renamed, notices=(*test.notices, LABELS_RENAMED(pairs=pairs)))
        return renamed

    def label_for(self, name: str) -> str:
        """What a test table must hold to mean this class: if it can, the label that other models know too."""
        labels = [label for label, meant in self.classes.items() if meant == name]
        if len(labels) != 1 and self.classes.get(name, name) == name:
            return name
        return labels[0] if labels else name

    def with_response(self, test: Dataset, name: str, mapped: Mapping[str, str], in_use: Collection[str]) -> Dataset:
        """With its reference values under the name that they have now. A variable `in_use` is never taken for them."""
        others = [other for other in (mapped.get(name), self.variables.get(name)) if other and other != name]
        if not others:
            return test
        offered = column_names(test)
        taken = {*pair_names(list(in_use), offered).values(), *(mapped.get(each) for each in in_use)}
        found = pair_names(list(dict.fromkeys([name, *others])), offered)
        column = next((found[each] for each in (name, *others) if each in found), name)
        if column in taken:
            return test

        def renamed(title: str) -> str:
            return name if title == column else title

        return replace(
            test,
            variables=tuple(map(renamed, test.variables)),
            numbers={renamed(title): cells for title, cells in test.numbers.items()},
            labels={renamed(title): cells for title, cells in test.labels.items()},
        )
