"""Which variables a supervised model rests on."""

from dataclasses import replace

import numpy as np

from pcastudio.core.groups import Group
from pcastudio.core.latent.supervision import VIP_VARIANTS
from pcastudio.core.messages import Message, sentences
from pcastudio.core.numerics.arrays import Floats, pick
from pcastudio.core.scene import Focus, Scene
from pcastudio.plots.kind import Option, PlotKind
from pcastudio.plots.kinds.scores import CROSSHAIRS
from pcastudio.plots.marks import INK, MUTED, Boxes, Lines, Mark, Plot, PlotAxis, Points, Rule, own_key
from pcastudio.plots.parts.colouring import COOL, WARM, class_colours
from pcastudio.plots.parts.conditions import every_sign, response_name
from pcastudio.plots.parts.variables import Variables, broken, strongest, variable_bars, variable_labels
from pcastudio.plots.parts.wording import treatment

_MOST_BARS, _MOST_NAMED = 20, 10
_ABOVE, _BELOW = Message("VIP > 1"), Message("VIP ≤ 1")


def vip(scene: Scene, focus: Focus) -> Plot:
    model, supervision = scene.model, scene.model.latent.supervision
    assert supervision and supervision.vip is not None and supervision.vip_variant
    variables, values = Variables.of(scene), supervision.vip
    grid = variables.used
    heading = Message("Variable importance in the projection (VIP) of the {method} model.", method=model.latent.title)
    caption = sentences(heading, VIP_VARIANTS[supervision.vip_variant], model.caveat)
    if grid.axis:
        peaks = variable_labels(grid, grid.positions, values, strongest(grid, values, _MOST_NAMED // 2))
        marks = (Rule("y", 1.0, INK, "dashed"), Lines(*broken(grid, values[None]), COOL, 0.9), peaks)
        return Plot(marks, variables.axis, PlotAxis("VIP"), caption=caption)
    order = strongest(grid, values, _MOST_BARS)
    places, bars = np.arange(len(order), dtype=float), list[Mark]()
    for shown, colour in ((values[order] > 1, WARM), (values[order] <= 1, COOL)):
        these, y = order[shown], places[shown]
        if len(these):
            names, columns = pick(grid.names, these), grid.columns[these]
            bars.append(Boxes(0 * y, values[these], y - 0.36, y + 0.36, colour, names=names, variables=columns))
    if len(order) < len(grid):
        thinned = Message("The {shown} highest of {total:,} variables are shown.", shown=len(order), total=len(grid))
        caption = sentences(caption, thinned)
    names_axis = PlotAxis(
        limits=(-0.7, len(order) - 0.3),
        inverted=True,
        ticks=tuple(zip(places.tolist(), pick(grid.names, order), strict=True)),
    )
    across = PlotAxis("VIP", (0.0, 1.06 * max(float(values.max()), 1.0)))
    return Plot((*bars, Rule("x", 1.0, INK, "dashed")), across, names_axis, caption=caption)


def coefficients(scene: Scene, focus: Focus) -> Plot:
    model, variables = scene.model, Variables.of(scene)
    grid, picker, matrix = variables.used, model.picker, model.scaled_coefficients
    assert matrix is not None
    legends, colours = [""], [COOL]
    if model.calibration:
        meaning = Message("A positive one raises the predicted {response}.", response=model.calibration.response)
    elif picker and len(picker.classes) == 2:
        meaning = Message("A positive one favours {name}.", name=picker.classes[1])
    else:
        assert picker
        meaning = Message("A positive one favours its class.")
        legends = [name for name in class_colours(scene) if name in picker.classes]
        colours = [class_colours(scene)[name] for name in legends]
        matrix = matrix[:, [picker.classes.index(name) for name in legends]]
    marks: list[Mark] = [Rule("y", 0.0)]
    for place, (column, legend, colour) in enumerate(zip(matrix.T, legends, colours, strict=True)):
        marks.append(_series(variables, column, colour, legend, place - (len(legends) - 1) / 2, len(legends)))
    heading = Message(
        "Regression coefficients of the {method} model, for the scaled variables.", method=model.latent.title
    )
    caption = sentences(heading, meaning, treatment(model), model.caveat)
    greyed = variables.greyed() if grid.axis else []
    return Plot((*greyed, *marks), variables.axis, PlotAxis(Message("Coefficient")), caption=caption)


def _series(variables: Variables, values: Floats, colour: str, legend: str, shift: float, count: int) -> Mark:
    grid = variables.used
    if grid.axis:
        return Lines(*broken(grid, values[None]), colour, 0.9, legend=legend)
    bars = variable_bars(grid, values, np.isfinite(values), colour, legend)
    return replace(bars, x=bars.x + shift * bars.width / count, width=bars.width / count)


def s_plot(scene: Scene, focus: Focus) -> Plot:
    model, latent, grid = scene.model, scene.model.latent, scene.model.pipeline.chain.grid
    assert latent.supervision and model.vip is not None and model.picker
    x, y = latent.loadings[:, 0] * latent.variances[0], latent.supervision.correlations
    marks: list[Mark] = [*CROSSHAIRS]
    for shown, colour, legend, key in ((model.vip <= 1, MUTED, _BELOW, "low"), (model.vip > 1, WARM, _ABOVE, "high")):
        these = np.flatnonzero(shown)
        marks.append(
            Points(
                x[these],
                y[these],
                colour,
                size=4.5 if len(grid) <= 200 else 2.5,
                legend=legend,
                legend_key=own_key(f"{key} vip"),
                names=pick(grid.names, these),
                variables=grid.columns[these],
            )
        )
    marks.append(variable_labels(grid, x, y, strongest(grid, x * y, _MOST_NAMED)))
    second_is_higher = 0 not in model.recipe.flipped
    told = [
        Message(
            "S-plot of the {method} model: the covariance and the correlation of each variable with {component}. "
            "Those at the upper right are higher in {name}.",
            method=latent.title,
            component=latent.name(0),
            name=model.picker.classes[second_is_higher],
        ),
        treatment(model),
        model.caveat,
    ]
    if model.pipeline.scaling.method == "autoscale":
        told.append(Message("With autoscaling the two are proportional; Pareto scaling gives the S."))
    across, up = PlotAxis(Message("Covariance, p[1]")), PlotAxis(Message("Correlation, p(corr)[1]"), (-1.08, 1.08))
    return Plot(tuple(marks), across, up, caption=sentences(*told))


KINDS = (
    PlotKind(
        key="vip",
        title=Message("VIP"),
        summary=Message("How much each variable adds to the prediction. Above 1 is more than the average."),
        group=Group.MARKERS,
        define=vip,
        available=lambda scene: scene.model.vip is not None,
        options=Option.UNITS,
    ),
    PlotKind(
        key="s-plot",
        title=Message("S-plot"),
        summary=Message("The size of each variable's difference against its reliability: markers lie at the two ends."),
        group=Group.MARKERS,
        define=s_plot,
        available=lambda scene: scene.model.picker is not None and len(scene.model.picker.classes) == 2,
        options=Option.UNITS,
        axes=every_sign,
    ),
    PlotKind(
        key="coefficients",
        title=Message("Regression coefficients"),
        summary=Message("How each variable moves the prediction."),
        group=Group.MARKERS,
        define=coefficients,
        available=lambda scene: scene.model.equation is not None,
        options=Option.UNITS,
        axes=response_name,
    ),
)
