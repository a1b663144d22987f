"""Words and choices that many plots share."""

import numpy as np

from pcastudio.core.messages import Joint, Message, Series, sentences
from pcastudio.core.model.model import Model
from pcastudio.core.numerics.arrays import Ints
from pcastudio.core.scene import Scene
from pcastudio.plots.marks import PlotAxis

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_SCALED = {
    "center": Message("The data were mean-centred."),
    "autoscale": Message("The data were autoscaled."),
    "pareto": Message("The data were Pareto-scaled."),
    "range": Message("The data were range-scaled."),
    "none": Message("The data were neither centred nor scaled."),
}
_LEAST_PERCENT = 0.05


def shown_pcs(scene: Scene, count: int = 2) -> tuple[int, ...]:
    """The style's components, made distinct and clamped to the model's. Fewer than `count` where it has fewer."""
    existing = scene.model.latent.axes
    chosen: list[int] = []
    for wanted in scene.style.pcs[: min(count, existing)]:
        clamped = min(max(wanted, 0), existing - 1)
        chosen.append(next(pc for pc in (clamped, *range(existing)) if pc not in chosen))
    return tuple(chosen)


def with_percent(name: str, percent: float) -> Message:
    """A title with a share of the variance, which a title of the user's keeps: see `percent_in`."""
    if percent < _LEAST_PERCENT:
        return Message("{name} (<0.1%)", name=name, percent=percent)
    return Message("{name} ({percent:.1f}%)", name=name, percent=percent)


def percent_in(title: str) -> tuple[str, float] | None:
    """The name and the share of a Message that has these arguments."""
    arguments = getattr(title, "arguments", {})
    return (arguments["name"], arguments["percent"]) if {"name", "percent"} <= arguments.keys() else None


def component_title(model: Model, component: int, name: str = "") -> Message:
    """Such as "PC1 (36.2%)". `name` stands in for the component's own."""
    name, percent = name or model.latent.name(component), 100 * float(model.latent.explained[component])
    if component >= model.components:
        return Message("{name} ({percent:.1f}%, not in the model)", name=name, percent=percent)
    return with_percent(name, percent)


def component_axis(model: Model, component: int) -> PlotAxis:
    return PlotAxis(component_title(model, component))


def level(model: Model) -> str:
    return f"{100 * (1 - model.recipe.alpha):.6g}%"


def step_titles(model: Model) -> Series:
    return Series((step.title for step in model.pipeline.chain.steps), Joint.COMMA)


def treatment(model: Model) -> str:
    """Sentences on what was done to the data before the fit."""
    scaled = _SCALED[model.pipeline.scaling.method]
    if not model.pipeline.chain.steps:
        return scaled
    return sentences(Message("Preprocessing: {steps}.", steps=step_titles(model)), scaled)


def evenly(count: int, most: int) -> Ints:
    """At most `most` of `count` places, evenly spread, with the first and the last among them."""
    return np.arange(count) if count <= most else np.linspace(0, count - 1, most).round().astype(np.int64)


def number(value: float) -> str:
    """A round number for a tick."""
    return typeset(f"{value + 0.0:.5g}")


def figures(value: float, count: int) -> str:
    """To so many significant figures, with their last zeros."""
    return typeset(f"{value:z#.{count}g}".removesuffix("."))


def typeset(numeral: str) -> str:
    """A number as Python writes it, with a true minus sign and a raised exponent. No line breaks after that sign."""
    digits, _, exponent = numeral.partition("e")
    if exponent and int(exponent):
        power = "10" + str(int(exponent)).translate(_RAISED)
        digits = power if digits == "1" else f"{digits}×{power}"
    return digits.replace("-", "−")
