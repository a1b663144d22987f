"""A drawing for print without colour: what colour told apart, shape and line now do."""

from dataclasses import replace
from types import UnionType
from typing import get_args

from pcastudio.plots.marks import (
    INK,
    MARKERS,
    Band,
    Bars,
    Boxes,
    Dash,
    Drawing,
    Heatmap,
    Lines,
    Mark,
    Points,
    plots_of,
    with_plots,
)
from pcastudio.plots.render.inks import lightness, mix

# Three greys against four dashes give twelve different lines.
_GREYS = ("#000000", "#a3a3a3", "#5e5e5e")
_DASHES: tuple[Dash, ...] = get_args(Dash)


def _grey(level: float) -> str:
    return mix("#000000", "#ffffff", level)


def _colours(marks: list[Mark], kind: type | UnionType) -> list[str]:
    found = (mark.colour for mark in marks if isinstance(mark, kind) and not isinstance(mark, Heatmap))
    return list(dict.fromkeys(colour for colour in found if colour.startswith("#")))


def _is_solid_black_curve(mark: Mark) -> bool:
    return isinstance(mark, Lines) and bool(mark.legend) and (mark.colour, mark.dash) == (INK, "solid")


def _distinct_markers(marks: list[Mark]) -> dict[tuple[str, str], str]:
    """A new marker for each colour and marker that differs from an earlier pair by colour alone."""
    points = [mark for mark in marks if isinstance(mark, Points) and mark.legend]
    spare = [marker for marker in MARKERS if all(mark.marker != marker for mark in points)]
    owners: dict[str, str] = {}
    changes: dict[tuple[str, str], str] = {}
    for mark in points:
        is_taken = mark.colour.startswith("#") and owners.setdefault(mark.marker, mark.colour) != mark.colour
        if is_taken and spare and (mark.colour, mark.marker) not in changes:
            changes[mark.colour, mark.marker] = spare.pop(0)
    return changes


def in_greyscale(drawing: Drawing) -> Drawing:
    marks = [mark for plot in plots_of(drawing) for mark in plot.marks]
    lines, bars = _colours(marks, Lines), _colours(marks, Bars | Boxes)
    # A named curve in plain ink has already taken solid black.
    inked = [INK] if any(map(_is_solid_black_curve, marks)) else []
    lines = inked + lines
    order = {colour: index for index, colour in enumerate(dict.fromkeys(inked + _colours(marks, Points) + lines))}
    markers = _distinct_markers(marks)

    def greyed(mark: Mark) -> Mark:
        if isinstance(mark, Points | Boxes) and mark.outline and mark.outline.startswith("#"):
            mark = replace(mark, outline=_GREYS[0])
        if isinstance(mark, Heatmap) or not mark.colour.startswith("#"):
            return mark
        if isinstance(mark, Bars | Boxes):
            return replace(mark, colour=_grey(0.3 + 0.5 * bars.index(mark.colour) / max(len(bars) - 1, 1)))
        if isinstance(mark, Band):
            return replace(mark, colour=_grey(lightness(mark.colour)))
        if not isinstance(mark, Points | Lines):
            return replace(mark, colour=_GREYS[0])
        index = order[mark.colour]
        grey = _GREYS[index % len(_GREYS)]
        if isinstance(mark, Points):
            # An outline has to be seen against its filling.
            grey = mix(grey, "#ffffff", 0.65) if mark.outline and mark.filled else grey
            return replace(mark, colour=grey, marker=markers.get((mark.colour, mark.marker), mark.marker))
        dash = _DASHES[(index + _DASHES.index(mark.dash)) % len(_DASHES)] if len(lines) > 1 else mark.dash
        return replace(mark, colour=grey, dash=dash, fill_opacity=mark.fill_opacity / 2)

    return with_plots(drawing, (replace(plot, marks=tuple(map(greyed, plot.marks))) for plot in plots_of(drawing)))
