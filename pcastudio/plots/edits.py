"""The user's changes to a finished drawing: wording, ranges, appearance, zoom, and several plots as one figure."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from string import ascii_lowercase

from pcastudio.core.errors import Error
from pcastudio.core.messages import Joint, Message, Series, sentences
from pcastudio.core.style import USUAL_MARKER_SIZE, Appearance, Border, LegendPlace, PlotEdits
from pcastudio.plots.marks import (
    FAINT,
    Drawing,
    Keyed,
    Labels,
    Lines,
    Mark,
    Panels,
    Plot,
    PlotAxis,
    Points,
    Rule,
    legend_key,
    plots_of,
    with_plots,
)
from pcastudio.plots.parts.wording import percent_in, with_percent

Limits = tuple[float, float] | None
_PERCENTAGE = re.compile(r"\d+(?:\.(\d+))?(?=\s*[%\uff05])")
# How a typed legend entry quotes each argument of the automatic one. A level is 50% or more, so 5% is none.
_QUOTED = {
    "level": (re.compile(r"(?<![\d.])([5-9]\d(?:\.\d+)?\s*[%\uff05])"), "{}"),
    "area": (re.compile(r"AUC\D{0,4}([01]\.\d+)"), "{:.3f}"),
    "count": (re.compile(r"[(\uff08](?:n\s*=\s*)?(\d[\d,]*)[)\uff09]$"), "{:,}"),
}


def quotes_percent(text: str) -> bool:
    return bool(_PERCENTAGE.search(text))


def _made_live(typed: str, percent: float) -> str:
    """With the present share in place of the last one that the user typed, to as many decimals."""
    *_, last = _PERCENTAGE.finditer(typed)
    return f"{typed[: last.start()]}{percent:.{len(last[1] or '')}f}{typed[last.end() :]}"


def reworded(automatic: str, typed: str | None, add_percent: bool) -> str:
    """The user's text, in which a share of the variance never goes stale."""
    if (found := percent_in(automatic)) is None:
        return automatic if typed is None else typed
    name, percent = found
    if typed is None:
        return automatic if add_percent else name
    if quotes_percent(typed):
        return _made_live(typed, percent)
    return with_percent(typed, percent) if typed and add_percent else typed


def _with_present_figures(typed: str, automatic: str) -> str:
    """A level, an AUC or a count that the user kept in a legend entry follows the model."""
    arguments = getattr(automatic, "arguments", {})
    for name, (pattern, form) in _QUOTED.items():
        if name in arguments and (found := pattern.search(typed)):
            typed = typed[: found.start(1)] + form.format(arguments[name]) + typed[found.end(1) :]
    return typed


def shared_axis(drawing: Drawing, side: str) -> PlotAxis | None:
    """The x or y axis, if it means the same in every panel. Only then can the user edit it."""
    first, *others = (getattr(plot, side) for plot in plots_of(drawing))
    return first if all(other.title == first.title for other in others) else None


def _with_limits(axis: PlotAxis, limits: Limits) -> PlotAxis:
    return replace(axis, limits=(min(limits), max(limits))) if limits else axis


def _with_marks(drawing: Drawing, change: Callable[[Mark], Mark]) -> Drawing:
    return with_plots(drawing, (replace(plot, marks=tuple(map(change, plot.marks))) for plot in plots_of(drawing)))


def _dragged(mark: Mark, places: dict[str, tuple[float, float]]) -> Mark:
    if not isinstance(mark, Labels) or places.keys().isdisjoint(mark.keys):
        return mark
    before = mark.placed or [None] * len(mark.keys)
    return replace(mark, placed=[places.get(key, place) for key, place in zip(mark.keys, before, strict=True)])


def with_edits(drawing: Drawing, edits: PlotEdits) -> Drawing:
    def edited(plot: Plot) -> Plot:
        x, y = plot.x, plot.y
        if shared_axis(drawing, "x"):
            x = replace(_with_limits(x, edits.x_limits), title=reworded(x.title, edits.x_title, edits.x_percent))
        if shared_axis(drawing, "y"):
            y = replace(_with_limits(y, edits.y_limits), title=reworded(y.title, edits.y_title, edits.y_percent))
        return replace(plot, x=x, y=y, marks=tuple(_dragged(mark, edits.labels) for mark in plot.marks))

    changed = with_plots(drawing, map(edited, plots_of(drawing)))
    if edits.legend.place != LegendPlace.AUTOMATIC:
        changed = replace(changed, legend=edits.legend)
    return changed if edits.title is None else replace(changed, title=edits.title)


def with_legend_texts(drawing: Drawing, texts: Mapping[str, str]) -> Drawing:
    def worded(mark: Mark) -> Mark:
        if not isinstance(mark, Keyed) or not mark.legend or (key := legend_key(mark)) not in texts:
            return mark
        typed = _with_present_figures(texts[key], mark.legend)
        return replace(mark, legend=reworded(mark.legend, typed, add_percent=False), legend_key=key)

    return _with_marks(drawing, worded) if texts else drawing


def with_names(drawing: Drawing, names: Mapping[str, str]) -> Drawing:
    """With other names for some variables, on labels and along the axes."""

    def relabelled(mark: Mark) -> Mark:
        return replace(mark, texts=[names.get(text, text) for text in mark.texts]) if isinstance(mark, Labels) else mark

    def renamed(axis: PlotAxis) -> PlotAxis:
        return replace(axis, ticks=axis.ticks and tuple((place, names.get(text, text)) for place, text in axis.ticks))

    drawing = _with_marks(drawing, relabelled)
    return with_plots(drawing, (replace(plot, x=renamed(plot.x), y=renamed(plot.y)) for plot in plots_of(drawing)))


def is_zero_line(mark: Mark) -> bool:
    return isinstance(mark, Rule) and mark.at == 0 and mark.colour == FAINT and not mark.legend


def with_appearance(drawing: Drawing, appearance: Appearance) -> Drawing:
    def sized(mark: Mark) -> Mark:
        if isinstance(mark, Points):
            return replace(mark, size=mark.size * appearance.marker_size / USUAL_MARKER_SIZE)
        return replace(mark, width=mark.width * appearance.line_scale) if isinstance(mark, Lines) else mark

    def dressed(plot: Plot) -> Plot:
        marks = tuple(sized(mark) for mark in plot.marks if appearance.zero_lines or not is_zero_line(mark))
        border = appearance.border if plot.border == Border.BOX else plot.border
        return replace(plot, marks=marks, border=border, ticks=appearance.ticks)

    return with_plots(drawing, map(dressed, plots_of(drawing)))


def with_zoom(drawing: Drawing, zooms: Mapping[int, tuple[Limits, Limits]]) -> Drawing:
    """`zooms` gives the x and y limits of some of the drawing's plots, by their number."""
    plots = list(plots_of(drawing))
    for place, plot in enumerate(plots):
        x, y = zooms.get(place, (None, None))
        plots[place] = replace(plot, x=_with_limits(plot.x, x), y=_with_limits(plot.y, y))
    return with_plots(drawing, plots)


def _each_sentence(caption: str) -> Iterator[str]:
    if isinstance(caption, Series) and caption.joint is Joint.SENTENCES:
        for part in caption.parts:
            yield from _each_sentence(part)
    else:
        yield caption


def combine(drawings: Sequence[Drawing], columns: int) -> Panels:
    """One lettered figure. A drawing that has panels of its own gives each of them a letter."""
    plots: list[Plot] = []
    captions, said = list[str](), set[str]()
    for drawing in drawings:
        first = len(plots)
        plots += plots_of(drawing)
        if len(plots) > len(ascii_lowercase):
            raise Error(
                Message("A figure can have at most {most} panels. Choose fewer plots.", most=len(ascii_lowercase))
            )
        letters = "–".join(dict.fromkeys([ascii_lowercase[first], ascii_lowercase[len(plots) - 1]]))
        # The panels share a legend, so what explains the markers is said once.
        heading, *others = list(_each_sentence(drawing.caption)) or [""]
        captions.append(Message("({letters}) {heading}", letters=letters, heading=heading))
        captions += [other for other in others if other not in said]
        said.update(others)
    if not plots:
        raise Error(Message("Choose at least one plot for the figure."))
    return Panels(tuple(plots), max(1, min(columns, len(plots))), sentences(*captions))
