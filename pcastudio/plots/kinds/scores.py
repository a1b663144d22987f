"""Score plots: one pair of components, every pair, and a pair with the loadings."""

from dataclasses import replace
from typing import Any

import numpy as np

from pcastudio.core.errors import Error
from pcastudio.core.groups import Group
from pcastudio.core.messages import Message, listing, sentences
from pcastudio.core.model.model import Model
from pcastudio.core.numerics.arrays import pick
from pcastudio.core.scene import Focus, Scene
from pcastudio.plots.kind import Option, PlotKind
from pcastudio.plots.kinds.analyses.permanova import permanova_note
from pcastudio.plots.marks import INK, Lines, Panels, Plot, PlotAxis, Points, Rule, own_key
from pcastudio.plots.parts.colouring import Colouring
from pcastudio.plots.parts.conditions import every_sign, signed_components
from pcastudio.plots.parts.regions import region_marks
from pcastudio.plots.parts.samples import in_order, sample_marks
from pcastudio.plots.parts.variables import strongest, variable_labels
from pcastudio.plots.parts.wording import component_axis, component_title, shown_pcs, treatment
from pcastudio.plots.render.extent import home_view

CROSSHAIRS = (Rule("x", 0.0), Rule("y", 0.0))
SAMPLE_ORDER = PlotAxis(Message("Sample number"), whole=True)
_MOST_IN_MATRIX = 5
_MOST_ARROWS, _MOST_PEAKS = 20, 8


def require_components(model: Model, count: int) -> None:
    if model.latent.axes >= count:
        return
    possible = max(len(model.scree.eigenvalues), min(len(model.rows.samples) - 1, len(model.pipeline.chain.grid)))
    lack = Message("This plot needs {needed} components, and the model has {has}.", needed=count, has=model.components)
    remedy = Message("Raise the number of components.") if possible >= count else Message("These data have no more.")
    raise Error(sentences(lack, remedy))


def shown_in(model: Model, pcs: tuple[int, ...]) -> dict[str, Any]:
    """The arguments of a caption's first sentence."""
    return {
        "method": model.latent.title,
        "components": listing(map(model.latent.name, pcs)),
        "share": 100 * float(model.latent.explained[list(pcs)].sum()),
    }


def about_scores(model: Model, pcs: tuple[int, ...]) -> str:
    """What follows the first sentence of any picture of the scores."""
    only_drawn = ""
    if max(pcs) >= model.components:
        only_drawn = Message("{name} is only drawn: it is not in the model.", name=model.latent.name(max(pcs)))
    return sentences(treatment(model), only_drawn, model.caveat)


def score_heading(model: Model, pcs: tuple[int, ...]) -> str:
    heading = Message("{method} scores on {components} ({share:.1f}% of the variance).", **shown_in(model, pcs))
    return sentences(heading, about_scores(model, pcs))


def _pair(colouring: Colouring, focus: Focus, pcs: tuple[int, ...], *, hotelling: bool, tag: str = "") -> Plot:
    """Its caption explains the marks, and has no heading."""
    scene, (across, up) = colouring.scene, pcs
    points, key = sample_marks(colouring, focus, lambda p: (p.coordinates[:, across], p.coordinates[:, up]), tag)
    regions, meaning = region_marks(colouring, scene.training.coordinates[:, list(pcs)], hotelling)
    return Plot(
        (*CROSSHAIRS, *regions, *points),
        component_axis(scene.model, across),
        component_axis(scene.model, up),
        caption=sentences(key, meaning),
        equal_scale=scene.style.equal_scale,
        colour_scale=colouring.scale,
    )


def scores(scene: Scene, focus: Focus) -> Plot:
    model, pcs, colouring = scene.model, shown_pcs(scene), Colouring.of(scene)
    if len(pcs) == 2:
        plot = _pair(colouring, focus, pcs, hotelling=scene.style.hotelling)
    else:
        points, key = sample_marks(colouring, focus, in_order(scene, lambda p: p.coordinates[:, 0]))
        caption = sentences(Message("These data have no other component."), key)
        marks = (Rule("y", 0.0), *points)
        plot = Plot(marks, SAMPLE_ORDER, component_axis(model, 0), caption=caption, colour_scale=colouring.scale)
    note, about_note = permanova_note(scene)
    return replace(plot, note=note, caption=sentences(score_heading(model, pcs), plot.caption, about_note))


def score_matrix(scene: Scene, focus: Focus) -> Panels:
    model, colouring = scene.model, Colouring.of(scene)
    require_components(model, 3)
    count = min(model.components, _MOST_IN_MATRIX)
    pairs = [(across, up) for up in range(1, count) for across in range(count - 1)]
    plots = {
        pcs: _pair(colouring, focus, pcs, hotelling=scene.style.hotelling, tag=f" in {pcs}")
        for pcs in pairs
        if pcs[0] < pcs[1]
    }
    # A component has one range throughout, so that a row or a column shares its axis.
    ends: dict[int, list[float]] = {}
    for pcs, plot in plots.items():
        for pc, limits in zip(pcs, home_view(plot), strict=True):
            ends.setdefault(pc, []).extend(limits)
    axes = {pc: PlotAxis(component_title(model, pc), (min(found), max(found))) for pc, found in ends.items()}
    cells = (
        replace(plots[pcs], x=axes[pcs[0]], y=axes[pcs[1]], caption="", equal_scale=False) if pcs in plots else None
        for pcs in pairs
    )
    shown, later = tuple(range(count)), ""
    if model.components > count:
        last = model.latent.name(model.components - 1)
        later = Message("The model's later components, up to {name}, are not shown.", name=last)
    caption = sentences(
        Message("Pairs of {method} scores on {components} ({share:.1f}% of the variance).", **shown_in(model, shown)),
        about_scores(model, shown),
        later,
        plots[0, 1].caption,
    )
    return Panels(tuple(cells), count - 1, caption, lettered=False)


def _about_arrows(count: int, total: int, factor: float, of_peaks: bool) -> Message:
    if count == total:
        return Message("Arrows: the loadings, multiplied by {factor:g}.", factor=factor)
    numbers: dict[str, Any] = {"shown": count, "factor": factor}
    if of_peaks:
        return Message("Arrows: the loadings of the {shown} strongest peaks, multiplied by {factor:g}.", **numbers)
    return Message("Arrows: the loadings of the {shown} strongest variables, multiplied by {factor:g}.", **numbers)


def biplot(scene: Scene, focus: Focus) -> Plot:
    model, pcs = scene.model, shown_pcs(scene)
    require_components(model, 2)
    plot, grid = _pair(Colouring.of(scene), focus, pcs, hotelling=False), model.pipeline.chain.grid
    loadings = model.latent.loadings[:, list(pcs)]
    shown = strongest(grid, np.hypot(*loadings.T), _MOST_PEAKS if grid.axis else _MOST_ARROWS)
    # One factor for both axes keeps the directions true.
    reach = np.abs(scene.training.coordinates[:, list(pcs)]).max(axis=0) / np.abs(loadings[shown]).max(axis=0)
    factor = float(f"{reach.min():.2g}")
    x, y = loadings.T * factor
    arrows = Lines(
        np.outer(x[shown], [0, 1]),
        np.outer(y[shown], [0, 1]),
        INK,
        0.6,
        arrow=True,
        legend=Message("Loadings"),
        legend_key=own_key("loadings"),
    )
    # These are unseen: they can be pointed at, and they keep the names off the arrowheads.
    tips = Points(
        x[shown],
        y[shown],
        size=4.0,
        filled=False,
        outline_width=0.0,
        names=pick(grid.names, shown),
        variables=grid.columns[shown],
    )
    caption = sentences(
        Message("{method} biplot on {components} ({share:.1f}% of the variance).", **shown_in(model, pcs)),
        about_scores(model, pcs),
        plot.caption,
        _about_arrows(len(shown), len(grid), factor, of_peaks=grid.axis is not None),
    )
    behind = [mark for mark in plot.marks if isinstance(mark, Rule | Lines)]
    samples = [mark for mark in plot.marks if not isinstance(mark, Rule | Lines)]
    # The variables' names come before the samples', and so have the first choice of place.
    return replace(plot, marks=(*behind, arrows, tips, variable_labels(grid, x, y, shown), *samples), caption=caption)


KINDS = (
    PlotKind(
        key="scores",
        title=Message("Scores", context="plot"),
        summary=Message("Samples on two components: those that lie close together are alike."),
        group=Group.MODEL,
        define=scores,
        options=Option.SAMPLES | Option.COMPONENTS | Option.REGIONS | Option.HOTELLING | Option.EQUAL_SCALE,
        axes=signed_components,
    ),
    PlotKind(
        key="score-matrix",
        title=Message("Score matrix"),
        summary=Message("Score plots of every pair of the first five components."),
        group=Group.MODEL,
        define=score_matrix,
        options=Option.SAMPLES | Option.REGIONS | Option.HOTELLING,
        axes=every_sign,
    ),
    PlotKind(
        key="biplot",
        title=Message("Biplot"),
        summary=Message("Scores with loadings: a sample in the direction of a variable is high in it."),
        group=Group.MODEL,
        define=biplot,
        available=lambda scene: scene.model.latent.axes > 1,
        options=Option.SAMPLES | Option.COMPONENTS | Option.REGIONS | Option.EQUAL_SCALE | Option.UNITS,
        axes=signed_components,
    ),
)
