"""How well the classes are told apart, and what became of the test samples."""

from collections.abc import Sequence

import numpy as np

from pcastudio.core.classes.confusion_matrix import Confusion
from pcastudio.core.data.matching import Matching
from pcastudio.core.groups import Group
from pcastudio.core.messages import Message, as_notice, listing, sentences
from pcastudio.core.model import result_columns as known
from pcastudio.core.model.projection import Projection, Standing
from pcastudio.core.scene import Scene
from pcastudio.core.table import YES, Column, Table, table_of
from pcastudio.core.workspace.notices import SPLIT_AT_RANDOM, SPLIT_BY_CLASS, SPLIT_BY_HAND, SPLIT_BY_KENNARD_STONE
from pcastudio.core.workspace.outcome import strange_labels
from pcastudio.export.content.citations import cite
from pcastudio.export.content.kinds import SectionKind
from pcastudio.export.content.sections import sources
from pcastudio.export.content.summary import MOST_NAMES, left_out_files, tally
from pcastudio.export.content.tables.classes import has_classes, test_file_tables, tested_classes, validated
from pcastudio.export.content.tables.samples import FILE, has_test_files, results_table
from pcastudio.plots.parts.wording import level

# A page has no room for these columns of the results, nor for those of each class and component.
_NOT_PRINTED = (known.BORDERLINE, known.NEAREST, known.ALSO, known.OUTSIDE, known.MISSING, known.REASON)
_T2 = Column("t2", "T²")
# An acceptance plot has a panel for each class.
_MOST_PANELS = 9


def _class_methods(scene: Scene) -> list[str]:
    model, judge = scene.model, scene.model.judge
    assert judge
    found: list[str] = [cite(sentence, *cited) for sentence, cited in judge.methods()]
    if model.picker:
        found.append(
            Message(
                "Where the regression picked another class for an accepted sample, that class was given instead, "
                "and the verdict was marked as borderline."
            )
        )
    if unjudged := [name for name in dict.fromkeys(model.rows.classes or ()) if name and name not in judge.classes]:
        found.append(Message("Too few samples were available to model {names}.", names=listing(unjudged, MOST_NAMES)))
    return [sentences(*found), sentences(*(cite(sentence, *cited) for sentence, cited in judge.method_details()))]


def _class_results(scene: Scene) -> list[str]:
    model, confusion = scene.model, validated(scene).confusion
    found = [Message("Each training sample was judged in cross-validation, by a model that had not seen it.")]
    if model.rows.has_replicates:
        found.append(Message("Replicates were left out together, and each is counted in the figures that follow."))
    return [sentences(*found, confusion.summary, *_range_of_rates(confusion), model.circularity)]


def _range_of_rates(confusion: Confusion) -> list[str]:
    sensitivity, specificity = confusion.sensitivity, confusion.specificity
    if np.count_nonzero(np.isfinite(sensitivity)) < 2:
        return []
    low, high = int(np.nanargmin(sensitivity)), int(np.nanargmax(sensitivity))
    if low == high:
        first = Message("The sensitivity was {share:.1%} for every class.", share=sensitivity[low])
    else:
        first = Message(
            "The sensitivity ranged from {lowest:.1%} ({low}) to {highest:.1%} ({high}).",
            lowest=sensitivity[low],
            low=confusion.classes[low],
            highest=sensitivity[high],
            high=confusion.classes[high],
        )
    if np.nanmin(specificity) == 1:
        return [first, Message("The specificity was 100% for every class.")]
    return [first, Message("The lowest specificity was {share:.1%}.", share=np.nanmin(specificity))]


def _class_figures(scene: Scene) -> list[str]:
    return ["acceptance"] if scene.model.judge and len(scene.model.judge.classes) <= _MOST_PANELS else []


def _misjudged(scene: Scene) -> list[Table]:
    rows, judge = scene.training, scene.model.judge
    assert judge and rows.classes
    verdicts = rows.verdicts
    wrong = [row for row, label in enumerate(rows.classes) if label in judge.classes and label != verdicts[row]]
    title = Message("Training samples that cross-validation did not give their own class")
    cells = {known.SAMPLE: rows.samples, known.KNOWN_CLASS: rows.classes, known.VERDICT: rows.verdict_texts()}
    part = {column: [each[row] for row in wrong] for column, each in cells.items()}
    return [table_of(title, part, ids=rows.ids[wrong].tolist())]


def _some_rows(title: str, table: Table, rows: Sequence[int], columns: Sequence[Column]) -> Table:
    cells = {column: table.cells(column.key) for column in columns}
    part = {column: [each[row] for row in rows] for column, each in cells.items()}
    return table_of(title, part, ids=[table.ids[row] for row in rows])


def _test_methods(scene: Scene) -> list[str]:
    found = [*_splits(scene), *_projection(scene)] if scene.tests else []
    return [sentences(*found, *left_out_files(scene))]


def _splits(scene: Scene) -> list[str]:
    """How each test set was chosen that came out of the training table."""
    found: list[str] = []
    for notice in (as_notice(notice) for test in scene.tests for notice in test.notices):
        if notice.phrase is SPLIT_BY_KENNARD_STONE:
            found.append(cite(notice, sources.KENNARD_STONE))
        elif notice.phrase in (SPLIT_AT_RANDOM, SPLIT_BY_HAND, SPLIT_BY_CLASS):
            found.append(notice)
    if found and scene.model.rows.has_replicates:
        found.append(Message("Replicates were kept together, on one side."))
    return found


def _projection(scene: Scene) -> list[str]:
    count = sum(map(len, scene.tests))
    if scene.model.pooled:
        return [
            Message(
                "The test set of {count:,} sample was also placed on this exploratory model.",
                plural="The test set of {count:,} samples was also placed on this exploratory model.",
                count=count,
            )
        ]
    found: list[str] = [
        Message(
            "The test set of {count:,} sample was preprocessed with the training set's parameters and projected onto "
            "the model, which was not refitted.",
            plural="The test set of {count:,} samples was preprocessed with the training set's parameters and "
            "projected onto the model, which was not refitted.",
            count=count,
        )
    ]
    if scene.model.rows.has_replicates:
        found.append(Message("Each row of a test file counts as a sample here, even where it is a replicate."))
    if any(test.matched is Matching.INTERPOLATED for test in scene.tests):
        found.append(
            Message("Test spectra on another axis were first interpolated linearly onto that of the training set.")
        )
    if gappy := sum(map(_placed_with_gaps, scene.tests)):
        estimated = Message(
            "For {count:,} test sample with missing values, the scores were estimated from the observed values.",
            plural="For {count:,} test samples with missing values, the scores were estimated from the observed "
            "values.",
            count=gappy,
        )
        found.append(cite(estimated, sources.MISSING_CELLS))
    if failed := sum(len(test.problems) for test in scene.tests):
        found.append(
            Message(
                "No result was obtained for {count:,} test sample.",
                plural="No result was obtained for {count:,} test samples.",
                count=failed,
            )
        )
    return found


def _placed_with_gaps(test: Projection) -> int:
    return sum(row not in test.problems for row in np.flatnonzero(test.missing).tolist())


def _test_results(scene: Scene) -> list[str]:
    if not scene.tests:
        return left_out_files(scene)
    verdicts = [verdict for test in scene.tests for verdict in test.verdict_texts()]
    found: list[str] = [
        Message(
            "The result for the one test sample was: {verdicts}.",
            plural="The results for the {count:,} test samples were: {verdicts}.",
            count=len(verdicts),
            verdicts=tally(verdicts) if len(verdicts) > 1 else verdicts[0],
        )
    ]
    if borderline := sum(int(test.judgement.borderline.sum()) for test in scene.tests if test.judgement):
        found.append(
            Message(
                "Of the verdicts, {count:,} was borderline.",
                plural="Of the verdicts, {count:,} were borderline.",
                count=borderline,
            )
        )
    checked = tested_classes(scene)
    for name, confusion in checked:
        found += [Message("The true classes in {name} were known.", name=name), confusion.summary]
    found += dict.fromkeys(notice for test in scene.tests for notice in strange_labels(test))
    if scene.model.judge and not checked:
        found.append(Message("Their true classes were not given, so these verdicts could not be checked."))
    if scene.model.pooled:
        found.append(Message("As these samples were in the fit, their results are no test of the model."))
    return [sentences(*found), *left_out_files(scene)]


def _test_tables(scene: Scene) -> list[Table]:
    """The columns that fit a page, and the reasons apart."""
    if not scene.tests:
        return []
    table = results_table(scene)
    cells = {column: table.cells(column.key) for column in table.columns}
    standings = [standing for test in scene.tests for standing in test.standings()]
    doubtful = {row for row, standing in enumerate(standings) if standing is not Standing.ACCEPTED}
    for row, flag in enumerate(cells.get(known.BORDERLINE, ())):
        if flag is YES:
            doubtful.add(row)
            cells[known.VERDICT][row] = Message("{verdict} (borderline)", verdict=cells[known.VERDICT][row])
    naming = [FILE, known.SAMPLE] if len(scene.tests) + len(scene.failed) > 1 else [known.SAMPLE]
    printed = {
        _T2 if column == known.T2 else column: each
        for column, each in cells.items()
        if column in naming or (column not in (FILE, *_NOT_PRINTED) and not column.key.startswith(("p_", "component_")))
    }
    title = Message("Reasons, for test samples that are rejected or borderline")
    note = table.note
    if scene.model.calibration:
        title = Message("Reasons, for test samples outside the model or the calibrated range")
        limits = Message("The limits are those of the {level} prediction interval.", level=level(scene.model))
        note = sentences(note, limits)
    return [
        table_of(table.title, printed, note=note, ids=table.ids),
        _some_rows(title, table, sorted(doubtful), [*naming, known.REASON]),
        *test_file_tables(scene),
    ]


SECTIONS = (
    SectionKind(
        key="classes",
        title=Message("Classification"),
        summary=Message("How well cross-validation tells the classes apart."),
        group=Group.CLASSES,
        results=_class_results,
        methods=_class_methods,
        figures=_class_figures,
        tables=("confusion", "trust"),
        own_tables=_misjudged,
        available=has_classes,
        training_only=True,
        describes_model=True,
    ),
    SectionKind(
        key="predictions",
        title=Message("Test samples"),
        summary=Message("The result for each test sample, with the reasons for those that are rejected."),
        group=Group.PREDICTIONS,
        results=_test_results,
        methods=_test_methods,
        figures=lambda scene: ["scores"] if scene.tests else [],
        own_tables=_test_tables,
        available=has_test_files,
        describes_model=True,
    ),
)
