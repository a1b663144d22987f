"""The options of the model bar that choose the kind of model, and what it is to predict."""

from collections import Counter

import numpy as np

from pcastudio.core.data.dataset import Dataset
from pcastudio.core.data.roles.words import is_control
from pcastudio.core.messages import Message
from pcastudio.core.numerics.arrays import among, pick
from pcastudio.core.pls.reference_values import possible_responses
from pcastudio.core.training.recipe import CALIBRATION_KINDS, DISCRIMINANT_KINDS, KINDS, Recipe
from pcastudio.core.workspace.project import Project
from pcastudio.gui.options.option import Option, Pick, Toggle, View
from pcastudio.plots.parts.colouring import class_sizes

_MOST_CHOICES = 200
_COMPARING = Message("Change the classes compared")


def _recipe(view: View) -> Recipe:
    return view.project.entry.recipe


def _can_refit(view: View) -> bool:
    return view.project.entry.data is not None


def _class_sizes(view: View) -> Counter[str]:
    """The rows of each class that are not excluded."""
    data = view.project.entry.data
    if not data or not data.classes:
        return Counter()
    excluded = among(data.ids, np.fromiter(_recipe(view).excluded_samples, np.int64))
    return Counter(class_sizes(data.classes)) - Counter(filter(None, pick(data.classes, np.flatnonzero(excluded))))


def _classes(view: View) -> list[str]:
    return list(dict.fromkeys((*_class_sizes(view), *_recipe(view).compared)))[:_MOST_CHOICES]


def _responses(data: Dataset | None) -> list[str]:
    return possible_responses(data)[:_MOST_CHOICES] if data else []


def _kinds(view: View) -> dict[str, str]:
    offered = {"pca", _recipe(view).kind}
    if len(_classes(view)) > 1:
        offered.update(DISCRIMINANT_KINDS)
    if _responses(view.project.entry.data):
        offered.update(CALIBRATION_KINDS)
    return {kind: title for kind, title in KINDS.items() if kind in offered}


def _first_pair(view: View) -> tuple[str, ...]:
    """The first two classes, passing over blanks, quality controls and lone samples while there are others."""
    sizes = _class_sizes(view)
    return tuple(sorted(_classes(view), key=lambda name: (sizes[name] < 2, is_control(name)))[:2])


def _set_kind(view: View, kind: str) -> Project:
    """What the new kind needs is filled in, so that one click gives a model."""
    recipe, classes = _recipe(view), _classes(view)
    compared = recipe.compared if kind in DISCRIMINANT_KINDS else ()
    if kind == "oplsda" and len(classes) > 2 and len(compared) not in (1, 2):
        compared = _first_pair(view)
    response = None
    if kind in CALIBRATION_KINDS:
        response = recipe.response or _responses(view.project.entry.data)[0]
    return view.project.with_recipe(
        kind=kind,
        compared=compared,
        response=response,
        vip_above=None if kind in ("pca", "pcr") else recipe.vip_above,
        components=None,
        component_rule="cv",
        flipped=frozenset(),
    )


def _may_choose_classes(view: View) -> bool:
    return _recipe(view).kind in DISCRIMINANT_KINDS and (len(_classes(view)) > 2 or bool(_recipe(view).compared))


def _first_choices(view: View) -> dict[str | None, str]:
    every: dict[str | None, str] = {} if _recipe(view).kind == "oplsda" else {None: Message("All classes")}
    return {**every, **{name: name for name in _classes(view)}}


def _set_first(view: View, name: str | None) -> Project:
    others = tuple(other for other in _recipe(view).compared[1:2] if other != name)
    return view.project.with_recipe(compared=() if name is None else (name, *others))


def _second_choices(view: View) -> dict[str | None, str]:
    others = [name for name in _classes(view) if name not in _recipe(view).compared[:1]]
    return {None: Message("the rest"), **{name: name for name in others}}


def _set_second(view: View, name: str | None) -> Project:
    first = _recipe(view).compared[0]
    return view.project.with_recipe(compared=(first,) if name is None else (first, name))


def _compared(view: View, place: int) -> str | None:
    compared = _recipe(view).compared
    return compared[place] if place < len(compared) else None


def _response_choices(view: View) -> dict[str, str]:
    return {name: name for name in (*_responses(view.project.entry.data), str(_recipe(view).response))}


KIND: tuple[Option, ...] = (
    Pick(
        key="kind",
        title=Message("Kind of model"),
        tip=Message(
            "PCA shows what is in the data. PLS-DA and OPLS-DA seek what tells known classes apart. A calibration "
            "predicts an amount."
        ),
        labelled=False,
        enabled=_can_refit,
        choices=_kinds,
        value=lambda view: _recipe(view).kind,
        change=_set_kind,
        undo=Message("Change the kind of model"),
    ),
    Pick(
        key="response",
        title=Message("Predict"),
        tip=Message("The column of reference values: Y in SIMCA and the Unscrambler."),
        applies=lambda view: _recipe(view).kind in CALIBRATION_KINDS,
        enabled=_can_refit,
        choices=_response_choices,
        value=lambda view: _recipe(view).response,
        change=lambda view, name: view.project.with_recipe(response=name),
        undo=Message("Change the response"),
    ),
    Pick(
        key="first_class",
        title=Message("Classes compared"),
        labelled=False,
        applies=_may_choose_classes,
        enabled=_can_refit,
        choices=_first_choices,
        value=lambda view: _compared(view, 0),
        change=_set_first,
        undo=_COMPARING,
    ),
    Pick(
        key="second_class",
        title=Message("against"),
        applies=lambda view: _may_choose_classes(view) and bool(_recipe(view).compared),
        enabled=_can_refit,
        choices=_second_choices,
        value=lambda view: _compared(view, 1),
        change=_set_second,
        undo=_COMPARING,
    ),
)
SELECTION: tuple[Option, ...] = (
    Toggle(
        key="vip_above",
        title=Message("Only VIP > 1"),
        tip=Message("Keeps the important variables. They are chosen anew in each fold, so Q² stays honest."),
        applies=lambda view: _recipe(view).kind in (*DISCRIMINANT_KINDS, "pls"),
        enabled=_can_refit,
        value=lambda view: _recipe(view).vip_above is not None,
        change=lambda view, on: view.project.with_recipe(vip_above=1.0 if on else None),
        undo=Message("Change the choice of variables"),
    ),
)
