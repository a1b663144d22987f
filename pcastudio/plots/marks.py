"""A plot as plain data. The window and the exporter both draw these marks, and nothing else.

Sizes are in points beside 9-point text, and grow and shrink with the text.
A colour is "#rrggbb" or one of the inks below, which each renderer resolves for its background.
All text is literal: never markup, never mathematics. A Message stays one until a renderer puts it into words.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from pcastudio.core.numerics.arrays import Floats, Ints
from pcastudio.core.style import Border, LegendAt, TickDirection

INK, MUTED, FAINT, PAPER = "ink", "muted", "faint", "paper"
MARKERS = (
    "circle", "square", "triangle", "diamond", "triangle down", "pentagon",
    "triangle left", "hexagon", "triangle right", "star", "plus", "cross",
)  # fmt: skip
THIN_CROSS = "thin cross"  # two strokes, which no class has as its marker
_WHERE_IT_FITS = LegendAt()
Dash = Literal["solid", "dashed", "dotted", "dash-dot"]


@dataclass(frozen=True)
class ColourScale:
    title: str
    low: float
    high: float
    diverging: bool = False


@dataclass(frozen=True, eq=False)
class Points:
    x: Floats
    y: Floats
    colour: str = INK
    marker: str = "circle"
    size: float = 5.0
    outline: str | None = None
    outline_width: float = 0.8
    filled: bool = True
    shades: Floats | None = None  # a value per point on the plot's colour scale, in place of `colour`
    legend: str = ""  # marks with the same text and key share one entry
    names: Sequence[str] = ()  # shown on hover
    ids: Ints | None = None  # the samples' identities, which makes them selectable
    variables: Ints | None = None  # or, where the marks are variables, their columns
    legend_key: str = ""  # where `legend` is a Message: what the user's wording is kept under. See `own_key`
    sets_range: bool = True
    rim: float = 0.0  # how far the edge of an open marker leans from its colour to the ink, from 0 to 1


@dataclass(frozen=True, eq=False)
class Lines:
    """One line per row of y. x is one shared row or has the shape of y. NaN breaks a line."""

    x: Floats
    y: Floats
    colour: str = INK
    width: float = 1.0
    dash: Dash = "solid"
    opacity: float = 1.0
    fill_opacity: float = 0.0  # above 0, each line is a closed region
    shades: Floats | None = None
    legend: str = ""
    names: Sequence[str] = ()
    ids: Ints | None = None
    legend_key: str = ""
    sets_range: bool = True
    arrow: bool = False  # a head at the last vertex of each line


@dataclass(frozen=True, eq=False)
class Bars:
    x: Floats
    height: Floats
    width: float = 0.8
    colour: str = INK
    legend: str = ""
    names: Sequence[str] = ()
    variables: Ints | None = None
    legend_key: str = ""


@dataclass(frozen=True, eq=False)
class Boxes:
    """Rectangles, as of class strips, box plots and bars that lie on their side."""

    left: Floats
    right: Floats
    low: Floats
    high: Floats
    colour: str = INK
    opacity: float = 1.0
    outline: str | None = None
    legend: str = ""
    names: Sequence[str] = ()
    ids: Ints | None = None
    variables: Ints | None = None
    legend_key: str = ""


@dataclass(frozen=True)
class Rule:
    """A line across the plot where the named axis has this value. It does not widen the automatic range."""

    axis: Literal["x", "y"]
    at: float
    colour: str = FAINT
    dash: Dash = "solid"
    legend: str = ""
    legend_key: str = ""
    drag: str = ""  # not empty: it can be dragged on the screen, and the canvas reports its new value under this key


@dataclass(frozen=True)
class Band:
    """A shaded stretch of the x axis."""

    low: float
    high: float
    colour: str = FAINT
    legend: str = ""
    legend_key: str = ""


@dataclass(frozen=True, eq=False)
class Labels:
    """Texts that belong to points. They avoid one another and the points, unless the user has placed them."""

    x: Floats
    y: Floats
    texts: Sequence[str]
    keys: Sequence[str]  # stable names, under which dragged positions are kept
    colour: str = INK
    placed: Sequence[tuple[float, float] | None] = ()  # per label, the user's position for its centre, in data units
    sets_range: bool = True


@dataclass(frozen=True, eq=False)
class Texts:
    """Texts centred on their places, which stay there and do not widen the range. A line feed starts a new line."""

    x: Floats
    y: Floats
    texts: Sequence[str]
    colour: str = INK
    above: bool = False  # each stands just over its place
    cell: tuple[float, float] | None = None  # in data units; they shrink together to fit it, or are all left out
    shades: Floats | None = None  # what lies behind each, on the colour scale: it is black or white to be read there


@dataclass(frozen=True, eq=False)
class Heatmap:
    """values[i, j] on the plot's colour scale, in equal cells that fill the extent; row 0 lies at y_from."""

    values: Floats
    extent: tuple[float, float, float, float]  # x_from, x_to, y_from, y_to


Keyed = Points | Lines | Bars | Boxes | Rule | Band  # those that can have an entry in the legend
Mark = Keyed | Labels | Texts | Heatmap


@dataclass(frozen=True)
class PlotAxis:
    title: str = ""
    limits: tuple[float, float] | None = None  # low, high; None: fit the marks
    inverted: bool = False
    ticks: tuple[tuple[float, str], ...] | None = None  # named positions, in place of numbers
    visible: bool = True
    whole: bool = False  # the axis counts things, so its ticks fall on whole numbers
    numeric: bool = False  # its `ticks` are numbers, so nothing is lost where some have no room
    with_zero: bool = False  # the automatic range holds zero, as the distance from it is what is read
    far: bool = False  # for y: its ticks and names stand on the right


@dataclass(frozen=True, eq=False)
class Plot:
    marks: tuple[Mark, ...]  # back to front
    x: PlotAxis = PlotAxis()
    y: PlotAxis = PlotAxis()
    title: str = ""
    caption: str = ""
    equal_scale: bool = False
    colour_scale: ColourScale | None = None
    note: str = ""  # a line or two, printed in the emptiest corner of the data area
    shape: float | None = None  # in a file, the height of the data area over its width; None: a usual one
    border: Border = Border.BOX  # with NONE, named ticks have no strokes
    ticks: TickDirection = TickDirection.OUT
    legend: LegendAt = _WHERE_IT_FITS


@dataclass(frozen=True, eq=False)
class Panels:
    """Several plots in a grid with one legend, row by row. None leaves a cell empty."""

    plots: tuple[Plot | None, ...]
    columns: int
    caption: str = ""
    lettered: bool = True  # (a), (b), (c)
    title: str = ""  # over them all
    legend: LegendAt = _WHERE_IT_FITS


Drawing = Plot | Panels


def own_key(name: str) -> str:
    """A legend key that no class can have, since names are stripped."""
    return f" {name}"


def legend_key(mark: Keyed) -> str:
    """A class is its own key."""
    return mark.legend_key or str(mark.legend)


def plots_of(drawing: Drawing) -> tuple[Plot, ...]:
    return (drawing,) if isinstance(drawing, Plot) else tuple(plot for plot in drawing.plots if plot is not None)


def with_plots(drawing: Drawing, plots: Iterable[Plot]) -> Drawing:
    """The drawing with others in the places of `plots_of(drawing)`."""
    others = iter(plots)
    if isinstance(drawing, Plot):
        return next(others)
    return replace(drawing, plots=tuple(None if plot is None else next(others) for plot in drawing.plots))
