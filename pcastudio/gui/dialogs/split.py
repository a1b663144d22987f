"""Asks how to split one table into a training and a test set."""

from collections.abc import Callable
from enum import Enum, auto

from PySide6.QtWidgets import QDialog, QFormLayout, QSpinBox, QWidget

from pcastudio.core.data.dataset import Dataset
from pcastudio.core.messages import Notice, tr
from pcastudio.core.numerics.arrays import Ints
from pcastudio.core.training import splitting
from pcastudio.core.training.recipe import Recipe
from pcastudio.core.workspace import notices
from pcastudio.gui.widgets import prompts
from pcastudio.gui.widgets.controls import Choice
from pcastudio.gui.widgets.text import plain_label


class Way(Enum):
    SELECTION = auto()
    RANDOM = auto()
    KENNARD_STONE = auto()


class SplitDialog(QDialog):
    def __init__(self, data: Dataset, recipe: Recipe, selected: Ints, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Split into training and test"))
        self._data, self._recipe, self._selected = data, recipe, selected
        ways: dict[Way, str] = {}
        if count := len(selected):
            ways[Way.SELECTION] = tr("The selected sample", plural="The {count:,} selected samples", count=count)
        ways[Way.RANDOM] = tr("At random, from each class")
        ways[Way.KENNARD_STONE] = tr("Kennard-Stone, in each class")
        tip = tr("Kennard-Stone keeps the most widely spread samples for training.")
        self.way = Choice(tr("Test samples"), tip, self._enable, letters=28).offer(ways, next(iter(ways)))
        self.share = QSpinBox(minimum=5, maximum=90, value=30, suffix=" %", singleStep=5)
        self.seed = QSpinBox(minimum=1, maximum=9999)
        self.seed.setToolTip(tr("The same number always gives the same split."))
        form = QFormLayout(self)
        for title, control in (
            (tr("Test samples"), self.way),
            (tr("Share for testing"), self.share),
            (tr("Random seed"), self.seed),
        ):
            control.setAccessibleName(title)
            form.addRow(title, control)
        form.addRow(plain_label(tr("Replicates stay together, on one side.")))
        form.addRow(prompts.ok_cancel(self))
        self._enable(self.way.value)

    def chooser(self) -> Callable[[], Ints]:
        """What finds the test samples' identities. It may run on the worker."""
        data, recipe, selected = self._data, self._recipe, self._selected
        way, share, seed = self.way.value, self.share.value() / 100, self.seed.value()
        if way is Way.SELECTION:
            return lambda: splitting.with_replicates(data, recipe, selected)
        return lambda: splitting.choose_test(data, recipe, share, way is Way.KENNARD_STONE, seed)

    @property
    def how(self) -> list[Notice]:
        """For the record and the Methods."""
        share = self.share.value() / 100
        by_class = [notices.SPLIT_BY_CLASS()] if self._data.classes else []
        if self.way.value is Way.RANDOM:
            return [notices.SPLIT_AT_RANDOM(share=share, seed=self.seed.value()), *by_class]
        if self.way.value is Way.KENNARD_STONE:
            return [notices.SPLIT_BY_KENNARD_STONE(share=share), *by_class]
        return [notices.SPLIT_BY_HAND()]

    def _enable(self, way: Way) -> None:
        self.share.setEnabled(way is not Way.SELECTION)
        self.seed.setEnabled(way is Way.RANDOM)
