"""Tables of how well the classes are told apart: in cross-validation, and in each test file with known classes."""

from dataclasses import dataclass, replace

from pcastudio.core.classes import confusion
from pcastudio.core.classes.confusion_matrix import Confusion
from pcastudio.core.classes.trust import Trust
from pcastudio.core.groups import Group
from pcastudio.core.messages import Message, sentences
from pcastudio.core.scene import Scene
from pcastudio.core.table import Column, Table
from pcastudio.export.content.kinds import TableKind

_FROM = Column("from", Message("From", context="the source of figures"))


@dataclass(frozen=True)
class _Trial:
    source: str
    matrix: Table
    figures: Table


def has_classes(scene: Scene) -> bool:
    return scene.model.judge is not None


def tested_classes(scene: Scene) -> list[tuple[str, Confusion]]:
    """For each test file with known classes, its name and how its samples were judged."""
    return [
        (test.name or Message("test set"), confusion(test.classes, test.judgement))
        for test in scene.tests
        if test.judgement and test.classes and any(test.classes)
    ]


def validated(scene: Scene) -> Trust:
    model = scene.model
    assert model.judge
    trust = model.judge.trust(model.recipe.alpha)
    return replace(trust, confusion=replace(trust.confusion, of_replicates=model.rows.has_replicates))


def _trials(scene: Scene) -> list[_Trial]:
    return [_Trial(Message("cross-validation"), *validated(scene).tables()), *_test_trials(scene)]


def test_file_tables(scene: Scene) -> list[Table]:
    return [table for trial in _test_trials(scene) for table in (trial.matrix, trial.figures)]


def _test_trials(scene: Scene) -> list[_Trial]:
    trials = []
    for name, outcome in tested_classes(scene):
        titled = [
            replace(table, title=Message("{title}: {name}", title=table.title, name=name)) for table in outcome.tables()
        ]
        trials.append(_Trial(name, *titled))
    return trials


def _stacked(title: str, tables: list[tuple[str, Table]], note: str) -> Table:
    """The cross-validated table comes first, and has every column that the others have."""
    columns = tables[0][1].columns
    rows = tuple((source, *row, *[None] * (len(columns) - len(row))) for source, table in tables for row in table.rows)
    return Table(title, (_FROM, *columns), rows, note)


def confusion_table(scene: Scene) -> Table:
    title = Message("Known classes (rows) against verdicts (columns)")
    return _stacked(title, [(trial.source, trial.matrix) for trial in _trials(scene)], scene.model.circularity)


def trust_table(scene: Scene) -> Table:
    trials = _trials(scene)
    tables = [(trial.source, trial.figures) for trial in trials]
    return _stacked(Message("Figures per class"), tables, sentences(trials[0].figures.note, scene.model.circularity))


TABLES = (
    TableKind(
        key="confusion",
        title=Message("Confusion matrix"),
        sheet=Message("Confusion"),
        summary=Message("Known classes against verdicts, in cross-validation and in each test file with classes."),
        group=Group.CLASSES,
        make=confusion_table,
        available=has_classes,
        for_page=lambda scene: [trial.matrix for trial in _trials(scene)],
    ),
    TableKind(
        key="trust",
        title=Message("Sensitivity and specificity"),
        sheet=Message("Trust"),
        summary=Message("How often each class is recognised, and how often other samples are kept out of it."),
        group=Group.CLASSES,
        make=trust_table,
        available=has_classes,
        for_page=lambda scene: [trial.figures for trial in _trials(scene)],
    ),
)
