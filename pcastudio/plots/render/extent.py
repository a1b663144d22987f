"""The range of data that a plot shows, and where that lies on the page."""

import math
from dataclasses import dataclass
from typing import TypeVar
from weakref import WeakKeyDictionary

import numpy as np

from pcastudio.core.numerics.arrays import Floats
from pcastudio.plots.marks import Bars, Boxes, Heatmap, Labels, Lines, Plot, Points, Rule
from pcastudio.plots.render.surface import Box

Limits = tuple[float, float]
View = tuple[Limits, Limits]
Place = TypeVar("Place", float, Floats)
_Spanning = Points | Lines | Bars | Boxes | Labels | Heatmap
_MARGIN = 0.055
_FAR = 1e6  # on the page; the toolkits' rasterisers overflow not far beyond
_spans: WeakKeyDictionary[object, tuple[Limits | None, Limits | None]] = WeakKeyDictionary()


def _span(values: Floats) -> Limits | None:
    values = np.asarray(values)
    if not values.size:
        return None
    low, high = float(np.fmin.reduce(values, axis=None)), float(np.fmax.reduce(values, axis=None))
    return (low, high) if math.isfinite(low) and math.isfinite(high) else _span(values[np.isfinite(values)])


def _spans_of(mark: _Spanning) -> tuple[Limits | None, Limits | None]:
    if mark not in _spans:
        if isinstance(mark, Heatmap):
            x, y = np.array(mark.extent[:2]), np.array(mark.extent[2:])
        elif isinstance(mark, Bars):
            x, y = np.append(mark.x - mark.width / 2, mark.x + mark.width / 2), np.append(mark.height, 0)
        elif isinstance(mark, Boxes):
            x, y = np.append(mark.left, mark.right), np.append(mark.low, mark.high)
        else:
            x, y = mark.x, mark.y
        _spans[mark] = _span(x), _span(y)
    return _spans[mark]


def _opened(low: float, high: float) -> Limits:
    if high - low > max(1e-12 * max(abs(low), abs(high)), 1e-100):
        return low, high
    half = abs(low) * 0.1 if abs(low) > 1e-100 else 1.0
    return low - half, high + half


def _clear_of_zero(start: float, end: float, margin: float) -> Limits:
    """Bars stand on the axis, so a side that ends at zero has no margin."""
    return margin if start < 0 else 0.0, margin if end > 0 else 0.0


def _is_curve(mark: _Spanning) -> bool:
    """A spectrum reaches both ends of its axis, and so do its band and its labels."""
    return isinstance(mark, Lines) and np.ndim(mark.x) == 1 and bool(mark.x[0] != mark.x[-1])


def _automatic(plot: Plot, axis: int) -> Limits:
    marks = [mark for mark in plot.marks if isinstance(mark, _Spanning) and getattr(mark, "sets_range", True)]
    spans = [(mark, span) for mark in marks if (span := _spans_of(mark)[axis]) is not None]
    if not spans:
        return 0.0, 1.0
    low, high = _opened(min(span[0] for _, span in spans), max(span[1] for _, span in spans))
    if (plot.x, plot.y)[axis].with_zero:
        room = _MARGIN * max(abs(low), abs(high))
        low, high = min(low, -room), max(high, room)
    margin = _MARGIN * (high - low)
    runs_across = axis == 0 and any(map(_is_curve, marks))
    for mark, (start, end) in spans:
        if isinstance(mark, Heatmap) or (runs_across and isinstance(mark, Lines | Labels)):
            before = after = 0.0
        elif isinstance(mark, Bars):
            before, after = (margin / 3, margin / 3) if axis == 0 else _clear_of_zero(start, end, margin)
        else:
            before = after = margin * (1.6 if isinstance(mark, Labels) else 1)
        low, high = min(low, start - before), max(high, end + after)
    return low, high


def home_view(plot: Plot) -> View:
    """The limits that the plot asks for, or else those that fit its marks."""
    x, y = (
        _opened(min(axis.limits), max(axis.limits))
        if axis.limits and all(map(math.isfinite, axis.limits))
        else _automatic(plot, index)
        for index, axis in enumerate((plot.x, plot.y))
    )
    return x, y


def equally_scaled(view: View, box: Box) -> View:
    """The view widened until a unit is as long on one axis as on the other."""
    (left, right), (low, high) = view
    unit = max((right - left) / box.width, (high - low) / box.height)
    x, y = (unit * box.width - (right - left)) / 2, (unit * box.height - (high - low)) / 2
    return (left - x, right + x), (low - y, high + y)


@dataclass(frozen=True)
class Scale:
    """One axis: `low` lies at `start` on the page and `high` at `end`."""

    low: float
    high: float
    start: float
    end: float

    @property
    def length(self) -> float:
        return abs(self.end - self.start)

    def page(self, values: Floats | float) -> Floats:
        stretch = (self.end - self.start) / (self.high - self.low)
        places = (np.asarray(values, float) - self.low) * stretch + self.start
        return np.where(np.isinf(places), np.nan, np.clip(places, -_FAR, _FAR))

    def data(self, place: Place) -> Place:
        return self.low + (place - self.start) * (self.high - self.low) / (self.end - self.start)


@dataclass(frozen=True)
class Frame:
    """A plot's data area. Equal frames give the same picture."""

    plot: Plot
    box: Box
    view: View
    point: float  # the page length of one point in a mark's size
    legend: Box | None = None  # where the legend lies on it

    @property
    def x(self) -> Scale:
        ends = (self.box.right, self.box.left) if self.plot.x.inverted else (self.box.left, self.box.right)
        return Scale(*self.view[0], *ends)

    @property
    def y(self) -> Scale:
        ends = (self.box.top, self.box.bottom) if self.plot.y.inverted else (self.box.bottom, self.box.top)
        return Scale(*self.view[1], *ends)


def page_boxes(frame: Frame, mark: Bars | Boxes) -> Floats:
    """Left, top, right and bottom of each, which is never too thin to see."""
    if isinstance(mark, Bars):
        x = frame.x.page(np.array([mark.x - mark.width / 2, mark.x + mark.width / 2]))
        y = frame.y.page(np.array([mark.height, np.zeros(len(mark.x))]))
    else:
        x, y = frame.x.page(np.array([mark.left, mark.right])), frame.y.page(np.array([mark.low, mark.high]))
    middle, half = x.mean(axis=0), np.maximum(np.ptp(x, axis=0), 0.5 * frame.point) / 2
    return np.array([middle - half, y.min(axis=0), middle + half, y.max(axis=0)])


def rule_ends(frame: Frame, rule: Rule) -> tuple[Floats, Floats]:
    """One row of x and of y."""
    box, at = frame.box, np.full((1, 2), rule.at)
    if rule.axis == "x":
        return frame.x.page(at), np.array([[box.top, box.bottom]])
    return np.array([[box.left, box.right]]), frame.y.page(at)
