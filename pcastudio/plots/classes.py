"""How far samples are from each class."""

import math
from collections.abc import Callable
from dataclasses import replace

from pcastudio.core.arrays import Floats
from pcastudio.core.classes import Judgement
from pcastudio.core.errors import Error
from pcastudio.core.projection import Projection
from pcastudio.core.recipe import METHODS
from pcastudio.core.scene import Focus, Scene
from pcastudio.plots.colouring import Colouring, class_looks
from pcastudio.plots.distances import TITLES, DistanceAxis, boundary_marks, in_sample_order, scale_note
from pcastudio.plots.marks import INK, Drawing, Panels, Plot, Rule
from pcastudio.plots.samples import sample_marks
from pcastudio.plots.scores import SAMPLE_ORDER
from pcastudio.plots.wording import level, sentences

_MOST_PANELS = 12


def judgement_of(scene: Scene) -> Judgement:
    if scene.training.judgement:
        return scene.training.judgement
    if scene.model.provisional:
        raise Error("The classes are still being validated. This plot will appear when that is done.")
    raise Error("This plot needs training samples with classes, and enough of them in a class to judge it.")


def class_name(scene: Scene, label: str) -> str:
    return look.name if (look := class_looks(scene).get(label)) else label


def _column(scene: Scene, field: str, label: str) -> Callable[[Projection], Floats]:
    place = judgement_of(scene).classes.index(label)
    return lambda projection: getattr(projection.judgement, field)[:, place]


def _distance_axis(scene: Scene, label: str, title: str) -> DistanceAxis:
    return DistanceAxis.of(title, map(_column(scene, "distances", label), scene.projections), [1.0])


def _limit_legend(scene: Scene) -> str:
    return f"Class limit ({level(scene.model)})"


def _method(scene: Scene) -> str:
    method = scene.model.recipe.method
    return "" if method == "default" else f" ({METHODS[method]})"


def _accepting(colouring: Colouring, focus: Focus, label: str) -> tuple[Plot, list[DistanceAxis]]:
    """SIMCA has two distances to a class, and the other methods one."""
    scene, judgement = colouring.scene, judgement_of(colouring.scene)
    legend, tag, name = _limit_legend(scene), f" against {label}", class_name(scene, label)
    if not judgement.boundaries:
        y = _distance_axis(scene, label, "Distance to the class")
        points, key = in_sample_order(colouring, focus, _column(scene, "distances", label), y, tag)
        marks = (Rule("y", float(y.at(1.0)), INK, "dashed", legend), *points)
        return Plot(marks, SAMPLE_ORDER, y.axis, name, key, colour_scale=colouring.scale), [y]
    boundary = judgement.boundaries[judgement.classes.index(label)]
    t2, q = _column(scene, "t2", label), _column(scene, "q", label)
    x = DistanceAxis.of(TITLES["t2"], map(t2, scene.projections), [boundary.t2])
    y = DistanceAxis.of(TITLES["q"], map(q, scene.projections), [boundary.q])
    points, key = sample_marks(colouring, focus, lambda p: (x.at(t2(p)), y.at(q(p))), tag)
    marks = (*boundary_marks(boundary, x, y, INK, "dashed", legend), *points)
    return Plot(marks, x.axis, y.axis, name, key, colour_scale=colouring.scale), [x, y]


def accepting_classes(scene: Scene) -> tuple[str, ...]:
    classes, chosen = judgement_of(scene).classes, scene.style.acceptance_class
    return (chosen,) if chosen in classes else tuple(label for label in class_looks(scene) if label in classes)


def acceptance(scene: Scene, focus: Focus) -> Drawing:
    labels, colouring = accepting_classes(scene), Colouring.of(scene)
    plots, axes = zip(*(_accepting(colouring, focus, label) for label in labels[:_MOST_PANELS]), strict=True)
    whose = "each class" if len(plots) > 1 else class_name(scene, labels[0])
    what = "T² and Q in the model of" if judgement_of(scene).boundaries else "distance, in units of its limit, to"
    caption = sentences(
        f"Acceptance plot{_method(scene)}: {what} {whose}.",
        f"A class accepts the samples below its dashed {level(scene.model)} limit.",
        f"The first {len(plots)} of {len(labels)} classes are shown." * (len(plots) < len(labels)),
        plots[0].caption,
        scale_note(*(axis for pair in axes for axis in pair)),
    )
    if len(plots) == 1:
        return replace(plots[0], caption=caption)
    return Panels(tuple(replace(plot, caption="") for plot in plots), math.ceil(len(plots) ** 0.5), caption)


def coomans_classes(scene: Scene) -> tuple[str, str]:
    judged = judgement_of(scene).classes
    labels = [label for label in dict.fromkeys([*scene.style.coomans_classes, *class_looks(scene)]) if label in judged]
    if len(labels) < 2:
        raise Error("A Coomans plot compares two classes, and this model has one. See the acceptance plot.")
    return labels[0], labels[1]


def coomans(scene: Scene, focus: Focus) -> Plot:
    labels, colouring = coomans_classes(scene), Colouring.of(scene)
    first, second = (class_name(scene, label) for label in labels)
    x, y = (_distance_axis(scene, label, f"Distance to {class_name(scene, label)}") for label in labels)
    across, up = (_column(scene, "distances", label) for label in labels)
    points, key = sample_marks(colouring, focus, lambda p: (x.at(across(p)), y.at(up(p))))
    legend = _limit_legend(scene)
    limits = Rule("x", float(x.at(1.0)), INK, "dashed", legend), Rule("y", float(y.at(1.0)), INK, "dashed", legend)
    caption = sentences(
        f"Coomans plot{_method(scene)}: distance to {first} and to {second}, in units of each class's "
        f"{level(scene.model)} limit (dashed).",
        f"Samples at the upper left fit {first}, at the lower right {second}, at the lower left both, and at the "
        "upper right neither.",
        key,
        scale_note(x, y),
    )
    return Plot((*limits, *points), x.axis, y.axis, caption=caption, colour_scale=colouring.scale)
