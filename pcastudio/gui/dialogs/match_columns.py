"""Lets the user say which column of a test file is which variable of the model."""

from PySide6.QtCore import QStringListModel
from PySide6.QtWidgets import QComboBox, QDialog, QDialogButtonBox, QFormLayout, QScrollArea, QVBoxLayout, QWidget

from pcastudio.core.data.matching import Mapping, MatchError, column_names, fits_by_position
from pcastudio.core.data.names import pair_names
from pcastudio.core.errors import Error
from pcastudio.core.messages import say, tr
from pcastudio.core.model.model import Model
from pcastudio.core.workspace.holdings import TestSet
from pcastudio.gui.widgets import prompts
from pcastudio.gui.widgets.text import plain_label

# Nobody maps more variables than this by hand.
_MOST_ROWS = 200


class MatchColumnsDialog(QDialog):
    def __init__(self, model: Model, test: TestSet, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Match columns"))
        self.mapping = test.mapping
        self._offered = column_names(test.data)
        self._found = pair_names(model.variables, self._offered) if test.data.has_header else {}
        suggested: dict[str, str] = {}
        try:
            _, matched = model.pipeline.admit(test.data, test.mapping.columns, test.mapping.by_position)
            summary = matched.summary(len(model.variables))
            text = tr("{name} has all the model's variables: {matched}.", name=test.data.name, matched=summary)
        except Error as error:
            text = say(error.message)
            if isinstance(error, MatchError):
                suggested = error.suggested
        self._buttons = prompts.ok_cancel(self)
        self.hint = plain_label()
        layout = QVBoxLayout(self)
        layout.addWidget(plain_label(text))
        self.choices: dict[str, QComboBox] = {}
        names = sorted(model.variables, key=lambda name: name in self._found)
        if len(names) > _MOST_ROWS:
            names = [name for name in names if name not in self._found]
        if 0 < len(names) <= _MOST_ROWS:
            layout.addWidget(self._form(names, self._found | suggested | test.mapping.columns), 1)
        layout.addWidget(self.hint)
        layout.addWidget(self._buttons)
        self.by_position = self._buttons.addButton(tr("Match by position"), QDialogButtonBox.ButtonRole.ActionRole)
        self.by_position.setToolTip(tr("The file's columns are the training table's, in the same order."))
        self.by_position.setVisible(fits_by_position(test.data, model.pipeline.chain.source, model.source))
        self.by_position.clicked.connect(self._accept_by_position)
        self._check()
        self.resize(560, min(190 + 32 * len(self.choices), 600))

    def accept(self) -> None:
        self.mapping = Mapping({name: c for name, c in self._chosen().items() if c and self._found.get(name) != c})
        super().accept()

    def _accept_by_position(self) -> None:
        self.mapping = Mapping(by_position=True)
        super().accept()

    def _form(self, names: list[str], start: dict[str, str]) -> QScrollArea:
        holder = QWidget()
        form = QFormLayout(holder)
        form.addRow(tr("Variable of the model"), plain_label(tr("Column of the test file")))
        columns = QStringListModel([tr("(choose a column)"), *self._offered], self)
        for name in names:
            choice = self.choices[name] = QComboBox()
            choice.setAccessibleName(tr("Column for {variable}", variable=name))
            choice.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            choice.setModel(columns)
            choice.setCurrentIndex(self._offered.index(start[name]) + 1 if start.get(name) in self._offered else 0)
            choice.currentIndexChanged.connect(self._check)
            label = plain_label(name, wrap=False)
            font = label.font()
            font.setBold(name not in self._found)
            label.setFont(font)
            form.addRow(label, choice)
        area = QScrollArea()
        area.setWidgetResizable(True)
        area.setWidget(holder)
        return area

    def _chosen(self) -> dict[str, str]:
        return {name: choice.currentText() if choice.currentIndex() else "" for name, choice in self.choices.items()}

    def _check(self) -> None:
        chosen = list(self._chosen().values())
        if not all(chosen):
            self.hint.setText(tr("Every variable needs a column: none is ever filled in."))
        elif len(set(chosen)) < len(chosen):
            self.hint.setText(tr("A column is chosen twice."))
        else:
            self.hint.clear()
        self._buttons.button(QDialogButtonBox.StandardButton.Ok).setEnabled(bool(chosen) and not self.hint.text())
