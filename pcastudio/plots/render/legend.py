"""The legend, which lies beside or below the data and never on it."""

import math
from dataclasses import dataclass

from pcastudio.plots.marks import Band, Bars, Drawing, Heatmap, Labels, Lines, Panels, Points, Rule, plots_of
from pcastudio.plots.render.lettering import Lettering
from pcastudio.plots.render.surface import Box, Text

Keyed = Points | Lines | Bars | Rule | Band
Named = list[tuple[str, tuple[Keyed, ...]]]
_GAP, _BETWEEN, _ROW = 0.4, 1.1, 1.3  # after a swatch, between entries and from row to row, in text sizes
_MOST = 300


@dataclass(frozen=True)
class Entry:
    marks: tuple[Keyed, ...]  # drawn over one another in the swatch
    swatch: Box
    text: Text


@dataclass(frozen=True)
class Legend:
    """Positions are from its own top left corner."""

    entries: tuple[Entry, ...] = ()
    width: float = 0.0
    height: float = 0.0
    beside: bool = False
    left_out: int = 0

    def moved(self, x: float, y: float) -> tuple[Entry, ...]:
        return tuple(
            Entry(
                entry.marks,
                Box(entry.swatch.left + x, entry.swatch.top + y, entry.swatch.right + x, entry.swatch.bottom + y),
                entry.text._replace(x=entry.text.x + x, y=entry.text.y + y),
            )
            for entry in self.entries
        )


def _gathered(drawing: Drawing) -> Named:
    """Each legend text with one mark of each kind that bears it. Samples come before limits and regions."""
    found: dict[str, dict[type, Keyed]] = {}
    for plot in plots_of(drawing):
        for mark in plot.marks:
            if not isinstance(mark, Labels | Heatmap) and mark.legend:
                found.setdefault(mark.legend, {}).setdefault(type(mark), mark)
    entries = [
        (text, tuple(sorted(kinds.values(), key=lambda mark: isinstance(mark, Points))))
        for text, kinds in found.items()
    ]
    return sorted(entries, key=lambda entry: not any(_is_data(mark) for mark in entry[1]))


def _is_data(mark: Keyed) -> bool:
    return isinstance(mark, Points | Bars) or (isinstance(mark, Lines) and mark.ids is not None)


def _flowed(widths: list[float], room: float, columns: int) -> list[tuple[int, float]]:
    """The row and start of each entry. A long one takes several columns; with no columns, they simply run on."""
    places, row, x = [], 0, 0.0
    for width in widths:
        if x and x + width > room + 1e-6:
            row, x = row + 1, 0.0
        places.append((row, x))
        x += math.ceil(width / room * columns - 1e-9) * room / columns if columns else width
    return places


def arrange_legend(drawing: Drawing, lettering: Lettering, width: float, height: float, depth: float) -> Legend:
    """Beside data of this width and height if there is room to spare, else in no more than `depth` below it."""
    named = _gathered(drawing)
    if not named:
        return Legend()
    columns = drawing.columns if isinstance(drawing, Panels) and drawing.lettered else 1
    spare = min(0.27 * width, width - max(0.9 * height, 32 * lettering.size * columns))
    legend = _arranged(named, lettering, width, depth, (spare, 0.85 * height))
    return _arranged(named, lettering.scaled(0.82), width, depth, (spare, 0.85 * height)) if legend.left_out else legend


def _arranged(named: Named, lettering: Lettering, width: float, depth: float, side: tuple[float, float]) -> Legend:
    total, named = len(named), named[:_MOST]
    size = lettering.size
    swatch = size * (2.0 if any(isinstance(mark, Lines | Rule) for _, marks in named for mark in marks) else 1.0)
    lead = swatch + _GAP * size
    widths = [min(lead + lettering.width(text), width) + _BETWEEN * size for text, _ in named]
    room = width + _BETWEEN * size
    beside = max(widths) <= side[0] and total * _ROW * size <= side[1]
    if beside:
        places = [(row, 0.0) for row in range(total)]
    else:
        places = _flowed(widths, room, 0)
        if places[-1][0]:
            places = min((_flowed(widths, room, columns) for columns in range(1, 13)), key=lambda each: each[-1][0])
        rows = max(1, int(depth / (_ROW * size)))
        if places[-1][0] >= rows or total > len(named):
            last = min(rows - 1, places[-1][0])
            needed = lead + lettering.width(f"and {total:,} more")
            kept = max(i for i, (row, x) in enumerate(places) if row == last and (not x or x + needed <= width))
            named, places = [*named[:kept], (f"and {total - kept:,} more", ())], places[: kept + 1]
    entries = tuple(
        Entry(
            marks,
            Box(x, (row * _ROW + 0.25) * size, x + swatch, ((row + 1) * _ROW - 0.25) * size),
            lettering.at(x + lead, (row + 0.5) * _ROW * size, text, 0, room=width - lead),
        )
        for (text, marks), (row, x) in zip(named, places, strict=True)
    )
    right = max(entry.text.x + entry.text.width for entry in entries)
    left_out = total - sum(bool(entry.marks) for entry in entries)
    return Legend(entries, right, (places[-1][0] + 1) * _ROW * size, beside, left_out)
