"""Samples as points, with the same look in every plot.

A training sample is a filled marker. A test sample is the open marker of its verdict, which hides nothing under it
and needs no colour to be told apart. Test files after the first each add a frame of their own, while there are
frames enough.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from pcastudio.core.analyses.settings import BY_CLUSTER
from pcastudio.core.messages import Message, listing, sentences
from pcastudio.core.model.projection import Projection, Standing
from pcastudio.core.numerics.arrays import Flags, Floats, Ints, among, pick
from pcastudio.core.scene import Focus, Scene
from pcastudio.core.style import USUAL_MARKER_SIZE, Labelled
from pcastudio.plots.marks import FAINT, INK, MUTED, THIN_CROSS, Labels, Mark, Points, own_key
from pcastudio.plots.parts.colouring import Colouring

Place = Callable[[Projection], tuple[Floats, Floats]]
EXCLUDED, EXCLUDED_KEY, REJECTED_KEY = Message("Excluded"), own_key("excluded"), own_key("rejected")
MOST_LABELS = 300
_OPEN_SIZE, _OPEN_PEN, _CROSS_SIZE, _DOT_SIZE = 6.8, 0.95, 6.6, 2.0
_FRAME_SHAPES = (("circle", 11.0), ("square", 11.5), ("diamond", 11.5), ("pentagon", 11.5), ("triangle down", 13.5))
_FRAME_PENS = ((INK, 0.45), (INK, 1.1), (MUTED, 1.1))
_MOST_FRAMED_FILES = 1 + len(_FRAME_SHAPES) * len(_FRAME_PENS)
_NOWHERE = np.empty(0)
_OPEN_ENTRY = Points(_NOWHERE, _NOWHERE, filled=False, size=_OPEN_SIZE, outline_width=_OPEN_PEN)


def file_legend(test: Projection) -> str:
    return Message("Test: {file}", file=test.name) if test.name else Message("Test samples")


def rejected_legend(test: Projection) -> str:
    if test.amounts:
        return Message("Outside the model or the range")
    return Message("None of these") if test.judgement else Message("Outside the model")


def in_order(scene: Scene, values: Callable[[Projection], Floats]) -> Place:
    """Samples side by side from 1: the training table, where excluded ones keep their places, then each file."""
    order, used = {}, len(scene.table or scene.training)
    for part in filter(None, (scene.training, scene.excluded)):
        rows = np.flatnonzero(among(scene.table.ids, part.ids)) if scene.table else np.arange(len(part))
        order[part] = rows + 1.0
    for test in scene.tests:
        order[test] = used + np.arange(len(test)) + 1.0
        used += len(test)
    return lambda projection: (order[projection], values(projection))


def _size_for(count: int) -> float:
    """A factor that lets a crowd keep its shape."""
    return float(np.clip((150 / max(count, 1)) ** 0.2, 0.35, 1.0))


def rejected(scene: Scene, test: Projection) -> Flags:
    """None of the classes or, with no classes, outside the model. A provisional model rejects nothing yet."""
    if scene.model.provisional:
        return np.zeros(len(test), bool)
    return np.array([standing is Standing.REJECTED for standing in test.standings()], bool)


def _borderline(test: Projection) -> Flags:
    return test.judgement.borderline if test.judgement else np.zeros(len(test), bool)


class _Verdicts(Sequence[str]):
    """Names with their verdicts, each worded only when it is pointed at, as a file can have 100,000."""

    def __init__(self, test: Projection, rows: Ints) -> None:
        self._test, self._rows = test, rows

    def __len__(self) -> int:
        return len(self._rows)

    @cached_property
    def _verdicts(self) -> list[str]:
        return self._test.verdict_texts()

    def __getitem__(self, place: int) -> str:  # type: ignore[override]
        row = self._rows[place]
        name, verdict = self._test.samples[row], self._verdicts[row]
        if _borderline(self._test)[row]:
            return Message("{name}: {verdict}, borderline", name=name, verdict=verdict)
        return Message("{name}: {verdict}", name=name, verdict=verdict)


def hover_names(scene: Scene, projection: Projection, rows: Ints) -> Sequence[str]:
    if projection is scene.excluded:
        return [Message("{name} (excluded)", name=name) for name in pick(projection.samples, rows)]
    if projection is scene.training or scene.model.provisional:
        return pick(projection.samples, rows)
    return _Verdicts(projection, rows)


class _Samples:
    """One projection, placed in a plot."""

    def __init__(self, colouring: Colouring, projection: Projection, place: Place) -> None:
        self._scene, self._projection, self._shades = colouring.scene, projection, colouring.shades(projection)
        self.x, self.y = place(projection)
        self.placed = np.flatnonzero(np.isfinite(self.x) & np.isfinite(self.y))

    def points(self, rows: Ints, colour: str, marker: str, size: float) -> Points:
        names, ids = hover_names(self._scene, self._projection, rows), self._projection.ids[rows]
        return Points(self.x[rows], self.y[rows], colour, marker, size, names=names, ids=ids)

    def shades(self, rows: Ints) -> Floats | None:
        return None if self._shades is None else self._shades[rows]


def _training_points(colouring: Colouring, place: Place) -> list[Mark]:
    scene = colouring.scene
    size = USUAL_MARKER_SIZE * _size_for(len(scene.training))
    marks: list[Mark] = []
    if scene.excluded and len((excluded := _Samples(colouring, scene.excluded, place)).placed):
        grey = excluded.points(excluded.placed, FAINT, "circle", size)
        marks.append(replace(grey, legend=EXCLUDED, legend_key=EXCLUDED_KEY, sets_range=False))
    training = _Samples(colouring, scene.training, place)
    for swatch, rows in colouring.split(scene.training, training.placed):
        group = training.points(rows, swatch.colour, swatch.marker, size)
        marks.append(replace(group, shades=training.shades(rows), legend=swatch.legend, legend_key=swatch.key))
    return marks


def _file_markers(number: int, test: Projection, samples: _Samples, scale: float) -> list[Points]:
    """An open marker for the legend and, for every file but the first, its frames."""
    entry = Points(_NOWHERE, _NOWHERE, filled=False, legend=file_legend(test), legend_key=own_key(f"file {test.name}"))
    if not number:
        return [replace(_OPEN_ENTRY, legend=entry.legend, legend_key=entry.legend_key)]
    turn, shape = divmod(number - 1, len(_FRAME_SHAPES))
    (marker, size), (colour, width) = _FRAME_SHAPES[shape], _FRAME_PENS[turn]
    framed = replace(entry, x=samples.x[samples.placed], y=samples.y[samples.placed], colour=colour, marker=marker)
    return [replace(entry, size=4.0), replace(framed, size=size * scale, outline_width=width * scale)]


def _test_points(colouring: Colouring, place: Place) -> list[Mark]:
    scene = colouring.scene
    scale = max(_size_for(len(scene.training) + sum(map(len, scene.tests))), 0.6)
    files, accepted, crosses, dots = list[Mark](), list[Mark](), list[Mark](), list[Mark]()
    framed = len(scene.tests) <= _MOST_FRAMED_FILES
    if not framed:
        files.append(replace(_OPEN_ENTRY, legend=Message("Test samples"), legend_key=own_key("files")))
    for number, test in enumerate(scene.tests):
        samples = _Samples(colouring, test, place)
        if not len(placed := samples.placed):
            continue
        if framed:
            files += _file_markers(number, test, samples, scale)
        refused = rejected(scene, test)[placed]
        for swatch, rows in colouring.split(test, placed[~refused]):
            # On a colour scale, a class's colour would read as a value.
            colour = swatch.colour if colouring.looks and not colouring.scale else INK
            group = samples.points(rows, colour, swatch.marker, _OPEN_SIZE * scale)
            accepted.append(
                replace(group, shades=samples.shades(rows), filled=False, outline_width=_OPEN_PEN * scale, rim=0.45)
            )
        if len(rows := placed[refused]):
            cross = samples.points(rows, colouring.alarm, THIN_CROSS, _CROSS_SIZE * scale)
            crosses.append(
                replace(
                    cross,
                    filled=False,
                    outline_width=1.3 * scale,
                    legend=rejected_legend(test),
                    legend_key=REJECTED_KEY,
                )
            )
        if len(rows := placed[_borderline(test)[placed]]):
            dot = Points(samples.x[rows], samples.y[rows], size=_DOT_SIZE * scale)
            dots.append(replace(dot, legend=Message("Borderline"), legend_key=own_key("borderline")))
    return files + accepted + crosses + dots


def _to_label(scene: Scene, focus: Focus, projection: Projection) -> Flags:
    mode, is_test = scene.style.labelled, projection in scene.tests
    if mode == Labelled.SELECTION:
        return among(projection.ids, focus.selected)
    if mode == Labelled.OUTLIERS:
        return projection.outside | rejected(scene, projection) if is_test else projection.outside
    return np.full(len(projection), mode == Labelled.ALL or (mode == Labelled.TEST and is_test))


def sample_labels(scene: Scene, focus: Focus, place: Place, tag: str = "") -> tuple[list[Mark], str]:
    """The names that the style asks for, and a sentence if they were too many. `tag` tells views of a plot apart."""
    if scene.style.labelled == Labelled.NONE:
        return [], ""
    marks: list[Mark] = []
    wanted = 0
    for projection in reversed(scene.projections):
        x, y = place(projection)
        rows = np.flatnonzero(_to_label(scene, focus, projection) & np.isfinite(x + y))
        room, wanted = max(0, MOST_LABELS - wanted), wanted + len(rows)
        if len(rows) > room:
            rows = rows[np.argsort(-projection.t2[rows], kind="stable")[:room]]
        if len(rows):
            keys = [f"sample {identity}{tag}" for identity in projection.ids[rows].tolist()]
            labels = Labels(x[rows], y[rows], pick(projection.samples, rows), keys)
            marks.append(replace(labels, colour=MUTED, sets_range=False) if projection is scene.excluded else labels)
    if wanted <= MOST_LABELS:
        return marks, ""
    return marks, Message(
        "Of {wanted:,} names, at most {most} are shown: test samples first, then the highest T².",
        wanted=wanted,
        most=MOST_LABELS,
    )


def describe_test_files(scene: Scene) -> str:
    count, files = sum(map(len, scene.tests)), listing(test.name for test in scene.tests if test.name)
    unplaced = sum(len(test.problems) for test in scene.tests)
    told: list[str] = [
        Message(
            "{count:,} test sample was projected onto the unchanged model.",
            plural="{count:,} test samples were projected onto the unchanged model.",
            count=count,
        )
    ]
    if files:
        told[0] = Message(
            "{count:,} test sample from {files} was projected onto the unchanged model.",
            plural="{count:,} test samples from {files} were projected onto the unchanged model.",
            count=count,
            files=files,
        )
    if unplaced:
        told.append(
            Message(
                "{count:,} test sample has no result, and is not shown.",
                plural="{count:,} test samples have no result, and are not shown.",
                count=unplaced,
            )
        )
    return sentences(*told)


def _describe_test_markers(colouring: Colouring) -> str:
    scene, column = colouring.scene, colouring.column
    judged = scene.tests[0].judgement is not None
    told: list[str] = [Message("Open markers are test samples.")]
    if column is None and judged:
        told[0] = Message("Open markers are test samples, in the shape of the class assigned.")
    elif column != BY_CLUSTER and any(test.data and column in test.data.labels for test in scene.tests):
        told[0] = Message("Open markers are test samples, in the shape of their {column}.", column=column)
    if any(rejected(scene, test).any() for test in scene.tests):
        if judged:
            told.append(Message("A cross fits none of the classes."))
        elif scene.model.calibration:
            told.append(Message("A cross is outside the model or the calibrated range."))
        else:
            told.append(Message("A cross is outside the model."))
    if any(_borderline(test).any() for test in scene.tests):
        told.append(Message("A dot marks a borderline verdict."))
    if 1 < len(scene.tests) <= _MOST_FRAMED_FILES:
        told.append(Message("Frames tell the test files apart."))
    return sentences(*told)


def describe_training(colouring: Colouring) -> str:
    scene = colouring.scene
    count, excluded = len(scene.training), len(scene.model.rows.excluded)
    if scene.model.pooled:
        fitted = Message(
            "{count:,} pooled sample was fitted.", plural="{count:,} pooled samples were fitted.", count=count
        )
    elif scene.model.rows.has_replicates:
        fitted = Message(
            "The training set has {rows:,} measurements of {samples:,} samples.",
            rows=count,
            samples=scene.model.rows.independent,
        )
    else:
        fitted = Message(
            "The training set has {count:,} sample.", plural="The training set has {count:,} samples.", count=count
        )
    told = [fitted, colouring.describe()]
    if scene.excluded:
        told.append(
            Message(
                "{rows} was excluded from the fit; it is grey, and may lie beyond the axes.",
                plural="{rows} were excluded from the fit; they are grey, and may lie beyond the axes.",
                rows=scene.model.rows.counted(excluded),
                count=excluded,
            )
        )
    elif excluded:
        told.append(
            Message(
                "{rows} was excluded from the fit, and is not shown.",
                plural="{rows} were excluded from the fit, and are not shown.",
                rows=scene.model.rows.counted(excluded),
                count=excluded,
            )
        )
    return sentences(*told)


def sample_marks(colouring: Colouring, focus: Focus, place: Place, tag: str = "") -> tuple[list[Mark], str]:
    """Every sample of the scene with its label, and the sentences that explain them."""
    scene = colouring.scene
    labels, thinned = sample_labels(scene, focus, place, tag)
    marks = _training_points(colouring, place) + _test_points(colouring, place) + labels
    tests = sentences(describe_test_files(scene), _describe_test_markers(colouring)) if scene.tests else ""
    return marks, sentences(describe_training(colouring), tests, thinned)
