"""The user's changes to a finished drawing: titles, ranges, dragged labels, zoom, and several plots as one figure."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from string import ascii_lowercase

from pcastudio.core.errors import Error
from pcastudio.core.style import PlotEdits
from pcastudio.plots.marks import Drawing, Labels, Mark, Panels, Plot, PlotAxis, plots_of, with_plots

Limits = tuple[float, float] | None


def _axis(axis: PlotAxis, title: str | None, limits: Limits) -> PlotAxis:
    ordered = (min(limits), max(limits)) if limits else axis.limits
    return replace(axis, title=axis.title if title is None else title, limits=ordered)


def _dragged(mark: Mark, places: dict[str, tuple[float, float]]) -> Mark:
    if not isinstance(mark, Labels) or places.keys().isdisjoint(mark.keys):
        return mark
    before = mark.placed or [None] * len(mark.keys)
    return replace(mark, placed=[places.get(key, place) for key, place in zip(mark.keys, before, strict=True)])


def with_edits(drawing: Drawing, edits: PlotEdits) -> Drawing:
    """Panels have axes of their own, so they take only the dragged labels."""
    plots = (replace(plot, marks=tuple(_dragged(m, edits.labels) for m in plot.marks)) for plot in plots_of(drawing))
    drawing = with_plots(drawing, plots)
    if isinstance(drawing, Panels):
        return drawing
    return replace(
        drawing,
        title=drawing.title if edits.title is None else edits.title,
        x=_axis(drawing.x, edits.x_title, edits.x_limits),
        y=_axis(drawing.y, edits.y_title, edits.y_limits),
    )


def with_zoom(drawing: Drawing, zooms: Mapping[int, tuple[Limits, Limits]]) -> Drawing:
    """`zooms` gives the x and y limits of some of the drawing's plots, by their number."""
    plots = list(plots_of(drawing))
    for place, plot in enumerate(plots):
        x, y = zooms.get(place, (None, None))
        plots[place] = replace(plot, x=_axis(plot.x, None, x), y=_axis(plot.y, None, y))
    return with_plots(drawing, plots)


def combine(drawings: Sequence[Drawing], columns: int) -> Panels:
    """One lettered figure. A drawing that has panels of its own gives each of them a letter."""
    plots: list[Plot] = []
    captions, said = [], set[str]()
    for drawing in drawings:
        first = len(plots)
        plots += plots_of(drawing)
        if len(plots) > len(ascii_lowercase):
            raise Error(f"A figure can have at most {len(ascii_lowercase)} panels. Choose fewer plots.")
        letters = ascii_lowercase[first] + f"–{ascii_lowercase[len(plots) - 1]}" * (len(plots) > first + 1)
        # The panels share a legend, so what explains the markers is said once.
        heading, *others = drawing.caption.removesuffix(".").split(". ")
        captions.append(f"({letters}) {'. '.join([heading, *(other for other in others if other not in said)])}.")
        said.update(others)
    if not plots:
        raise Error("Choose at least one plot for the figure.")
    return Panels(tuple(plots), max(1, min(columns, len(plots))), " ".join(captions))
