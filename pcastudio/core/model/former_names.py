"""What the training file called the classes that the user has renamed since, and test files still do."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from pcastudio.core.classes.confusion_matrix import label_key
from pcastudio.core.data.dataset import Dataset


@dataclass(frozen=True, kw_only=True)
class FormerNames:
    """They tell a test table's known answers, and so never affect a result or the Model ID."""

    # The class that each label stands for. Empty until one is renamed; then it also lists those that were not.
    classes: dict[str, str] = field(default_factory=dict)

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
        return test.regrouped(tuple(label and names[label] for label in test.classes))

    def label_for(self, name: str) -> str:
        """What a test table must hold to mean this class: if it can, the label that other models know too."""
        labels = [label for label, meant in self.classes.items() if meant == name]
        if len(labels) != 1 and self.classes.get(name, name) == name:
            return name
        return labels[0] if labels else name
