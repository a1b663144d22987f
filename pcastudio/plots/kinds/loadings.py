"""How the variables make up the components."""

from dataclasses import replace

import numpy as np

from pcastudio.core.data.grid import Grid
from pcastudio.core.groups import Group
from pcastudio.core.messages import Message, listing, sentences
from pcastudio.core.model.model import Model
from pcastudio.core.numerics.arrays import Floats, Ints, pick
from pcastudio.core.scene import Focus, Scene
from pcastudio.plots.kind import Option, PlotKind
from pcastudio.plots.kinds.scores import CROSSHAIRS
from pcastudio.plots.marks import MUTED, Dash, Lines, Mark, Plot, PlotAxis, Points, Rule, own_key
from pcastudio.plots.parts.colouring import COOL, WARM
from pcastudio.plots.parts.conditions import is_spectral, signed_components
from pcastudio.plots.parts.measurements import correlations, scaled_blocks
from pcastudio.plots.parts.regions import CIRCLE
from pcastudio.plots.parts.variables import GREYED, Variables, broken, strongest, variable_bars, variable_labels
from pcastudio.plots.parts.wording import component_title, shown_pcs, treatment

_MOST_LABELLED = 40
# Among many points, more names would have to be shortened, and their leaders would tangle.
_LABELLED_OF_MANY = 20
_LEAST_PROMINENCE = 0.2  # of the largest loading
_RINGS: tuple[tuple[float, Dash], ...] = ((1.0, "solid"), (0.5, "dashed"))


def _prominence(values: Floats, place: int) -> float:
    """How far the line must turn back, on either side, before it goes beyond this peak or trough."""
    heights, dips = np.nan_to_num(values) * np.sign(values[place]), []
    for side in (heights[place::-1], heights[place:]):
        higher = np.flatnonzero(side > side[0])
        dips.append(side[: higher[0] if len(higher) else len(side)].min())
    return float(heights[place] - max(dips))


def _peaks(grid: Grid, values: Floats, most: int) -> Ints:
    """Neither noise on a slope, nor the end of a line that is still rising."""
    found = strongest(grid, np.abs(values), _MOST_LABELLED)
    ends = np.array([(stretch.start, stretch.stop - 1) for stretch in grid.stretches]).ravel()
    found = found[np.abs(found[:, None] - ends).min(axis=1) > len(grid) // 200]
    least = _LEAST_PROMINENCE * np.fmax.reduce(np.abs(values))
    return np.array([place for place in found if _prominence(values, place) >= least][:most], np.int64)


def _along_axis(scene: Scene, values: Floats, y: PlotAxis, heading: str) -> Plot:
    """A line for each component of a spectrum, with its peaks named, or bars side by side for named variables."""
    variables, pcs = Variables.of(scene), shown_pcs(scene)
    grid, greyed = variables.used, variables.greyed()
    marks, peaks = list[Mark](), list[Mark]()
    for place, (pc, colour, column) in enumerate(zip(pcs, (COOL, WARM), values.T, strict=False)):
        legend, key = component_title(scene.model, pc), own_key(f"component {pc}")
        if not grid.axis:
            bars = variable_bars(grid, column, np.isfinite(column), colour, legend, key)
            width = bars.width / len(pcs)
            marks.append(replace(bars, x=bars.x + (place - (len(pcs) - 1) / 2) * width, width=width))
            continue
        name = scene.model.latent.name(pc)
        marks.append(Lines(*broken(grid, column[None]), colour, 0.9, legend=legend, legend_key=key, names=[name]))
        if len(named := _peaks(grid, column, scene.style.peaks)):
            peaks.append(variable_labels(grid, grid.positions, column, named, f" on {pc}", colour))
    caption = sentences(
        heading,
        Message("Numbers give the positions of the strongest peaks.") if peaks else "",
        GREYED if greyed else "",
    )
    return Plot((Rule("y", 0.0), *greyed, *marks, *peaks), variables.axis, y, caption=caption)


def _in_plane(scene: Scene, values: Floats, axes: list[PlotAxis], heading: str) -> Plot:
    variables, (x, y) = Variables.of(scene), values.T
    grid, known = variables.used, np.flatnonzero(np.isfinite(x + y))
    named = strongest(grid, np.hypot(x, y), len(known) if len(known) <= _MOST_LABELLED else _LABELLED_OF_MANY)
    greyed = variables.greyed_points(np.zeros(len(variables.whole)))
    size = 4.5 if len(grid) <= 200 else 2.5
    points = Points(x[known], y[known], COOL, size=size, names=pick(grid.names, known), variables=grid.columns[known])
    told = [heading]
    if len(named) < len(known):
        told.append(
            Message(
                "Of {total:,} variables, the {named} farthest from the origin are named where there is room.",
                total=len(grid),
                named=len(named),
            )
        )
    if greyed:
        names = listing(pick(variables.whole.names, variables.left_out))
        told.append(Message("Left out of the model, and grey at the origin: {names}.", names=names))
    marks = (*CROSSHAIRS, *greyed, points, variable_labels(grid, x, y, named))
    return Plot(marks, axes[0], axes[1], caption=sentences(*told), equal_scale=scene.style.equal_scale)


def _is_planar(scene: Scene) -> bool:
    return not scene.model.pipeline.chain.grid.axis and scene.model.latent.axes > 1


def _shown_loadings(scene: Scene) -> Floats:
    return scene.model.latent.loadings[:, list(shown_pcs(scene))]


def _shown_names(scene: Scene) -> str:
    return listing(map(scene.model.latent.name, shown_pcs(scene)))


def _are_eigenvectors(model: Model) -> bool:
    return model.latent.supervision is None


def _about_loadings(scene: Scene) -> str:
    model, meaning = scene.model, ""
    if _are_eigenvectors(model):
        meaning = Message(
            "They are eigenvectors, of length 1; a component matrix holds them times the root of the eigenvalue."
        )
    heading = Message("{method} loadings of {components}.", method=model.latent.title, components=_shown_names(scene))
    return sentences(heading, meaning, treatment(model))


def loadings_bars(scene: Scene, focus: Focus) -> Plot:
    title = Message("Loading (eigenvector)") if _are_eigenvectors(scene.model) else Message("Loading")
    return _along_axis(scene, _shown_loadings(scene), PlotAxis(title), _about_loadings(scene))


def loadings(scene: Scene, focus: Focus) -> Plot:
    if not _is_planar(scene):
        return loadings_bars(scene, focus)
    model, axes = scene.model, []
    for pc in shown_pcs(scene):
        if _are_eigenvectors(model):
            name = Message("{component} eigenvector loading", component=model.latent.name(pc))
        else:
            name = Message("{component} loading", component=model.latent.name(pc))
        axes.append(PlotAxis(component_title(model, pc, name), with_zero=True))
    return _in_plane(scene, _shown_loadings(scene), axes, _about_loadings(scene))


def has_unit_variances(scene: Scene) -> bool:
    """Then the correlation loadings follow from the model, with no training data."""
    latent = scene.model.latent
    return scene.model.pipeline.scaling.method == "autoscale" and not latent.by_nipals and latent.supervision is None


def _ring(share: float, dash: Dash) -> Lines:
    x, y = CIRCLE[:, None] * share**0.5
    legend = Message("{share:.0%} explained", share=share)
    return Lines(x, y, MUTED, 0.7, dash, legend=legend, legend_key=own_key(f"ring {share}"))


def correlation_loadings(scene: Scene, focus: Focus) -> Plot:
    model, pcs, limits = scene.model, list(shown_pcs(scene)), (-1.08, 1.08)
    if has_unit_variances(scene):
        r = _shown_loadings(scene) * np.sqrt(model.latent.variances[pcs])
        r[model.pipeline.scaling.weights == 0] = np.nan
        meaning = Message("Each is the correlation of a variable with the training scores, as in a component matrix.")
    else:
        scores = scene.training.coordinates[:, pcs]
        r = correlations((block, scores[rows]) for rows, block in scaled_blocks(model, scene.training))
        meaning = Message("Each is the correlation of a variable with the training scores.")
    heading = sentences(
        Message("Correlation loadings of {components}.", components=_shown_names(scene)), meaning, treatment(model)
    )
    if not _is_planar(scene):
        return _along_axis(scene, r, PlotAxis(Message("Correlation loading"), limits), heading)
    names = {pc: Message("Correlation with {component}", component=model.latent.name(pc)) for pc in pcs}
    plot = _in_plane(scene, r, [PlotAxis(component_title(model, pc, names[pc]), limits) for pc in pcs], heading)
    circles = Message("On the circles, the two components explain 50% and 100% of a variable's variance.")
    marks = (*(_ring(share, dash) for share, dash in _RINGS), *plot.marks)
    return replace(plot, marks=marks, caption=sentences(plot.caption, circles), equal_scale=True)


KINDS = (
    PlotKind(
        key="loadings",
        title=Message("Loadings", context="plot"),
        summary=Message("How much each variable weighs in the two components of the score plot."),
        group=Group.MODEL,
        define=loadings,
        options=Option.COMPONENTS | Option.EQUAL_SCALE | Option.UNITS | Option.PEAKS,
        axes=signed_components,
    ),
    PlotKind(
        key="loadings-bars",
        title=Message("Loadings as bars"),
        summary=Message("The weight of each variable in the two components, side by side."),
        group=Group.MODEL,
        define=loadings_bars,
        available=lambda scene: not is_spectral(scene),
        on_request=is_spectral,
        options=Option.COMPONENTS | Option.UNITS,
        axes=signed_components,
    ),
    PlotKind(
        key="correlation-loadings",
        title=Message("Correlation loadings"),
        summary=Message("How closely each variable follows the two components, whatever its size."),
        group=Group.MODEL,
        define=correlation_loadings,
        available=lambda scene: bool(scene.training.data) or has_unit_variances(scene),
        options=Option.COMPONENTS | Option.UNITS | Option.PEAKS,
        axes=signed_components,
    ),
)
