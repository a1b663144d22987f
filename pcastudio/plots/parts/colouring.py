"""Which colour and marker each group of samples has."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import repeat

import numpy as np

from pcastudio.core.analyses.settings import BY_CLUSTER
from pcastudio.core.data.dataset import Dataset
from pcastudio.core.messages import Message
from pcastudio.core.model.projection import Projection
from pcastudio.core.numerics.arrays import Floats, Ints, among, pick
from pcastudio.core.scene import Scene
from pcastudio.core.style import ClassLook, Palette, Style, in_natural_order
from pcastudio.plots.marks import INK, MARKERS, ColourScale, own_key
from pcastudio.plots.parts.palettes import PALETTES
from pcastudio.plots.render.inks import channels

PALETTE = PALETTES[Palette.COLOUR_BLIND]
# For what is not a group of samples: loadings, variance and contributions.
COOL, WARM = "#3a6ea5", "#c8553d"
MOST_GROUPS = len(PALETTE) * len(MARKERS)
_ALARM = "#e0191c"
_LIKE_ALARM = 90  # the distance in red, green and blue within which two colours are mistaken
Groups = Sequence[str | None]


@dataclass(frozen=True)
class Swatch:
    """How one group of samples is drawn, and its entry in the legend."""

    colour: str
    marker: str
    legend: str
    key: str  # the group's label, or an `own_key`


def default_looks(labels: Iterable[str | None], style: Style | None = None) -> dict[str, ClassLook]:
    """In the order of the labels. After twelve groups the colours come round again, each with another marker."""
    style = style or Style()
    colours = PALETTES[style.appearance.palette]
    return {
        label: ClassLook(colours[slot % len(colours)], MARKERS[(slot + slot // len(colours)) % len(MARKERS)])
        for label, slot in style.slots_of(labels).items()
    }


def looks_of(labels: Iterable[str | None], style: Style) -> dict[str, ClassLook]:
    """An edit comes from a project file, so a colour or marker that no renderer knows is passed over."""
    looks = default_looks(labels, style)
    for label in looks.keys() & style.looks.keys():
        look, edit = looks[label], style.looks[label]
        looks[label] = ClassLook(
            edit.colour if re.fullmatch("#[0-9a-fA-F]{6}", edit.colour) else look.colour,
            edit.marker if edit.marker in MARKERS else look.marker,
        )
    return looks


@lru_cache(maxsize=4)
def class_sizes(labels: tuple[str | None, ...]) -> Mapping[str, int]:
    """In the order of the rows. The window asks at every change, and a long table takes milliseconds to count."""
    return Counter(filter(None, labels))


def all_classes(scene: Scene) -> Groups:
    """Of the whole table, so that excluding samples or a class changes no other class's look.

    The model may add one of its own: the rest, where it sets one class against them.
    """
    of_table = scene.table.classes if scene.table else None
    return (*class_sizes(of_table or ()), *class_sizes(scene.training.classes or ()))


def class_looks(scene: Scene) -> dict[str, ClassLook]:
    return looks_of(all_classes(scene), scene.style)


def class_colours(scene: Scene) -> dict[str, str]:
    return {label: look.colour for label, look in class_looks(scene).items()}


def class_name(scene: Scene, label: str) -> str:
    """As the legend words it, so that one figure has one name for a class."""
    return scene.style.legend_texts.get(label) or label


def colour_choices(scene: Scene) -> dict[str, str]:
    """What `Style.colour_by` can be besides the class, with its title. The points of a spectrum are too many."""
    if not (table := scene.table):
        return {}
    choices: dict[str, str] = {}
    if scene.analyses and scene.analyses.can_cluster:
        choices[BY_CLUSTER] = Message("Cluster")
    return choices | {name: name for name in (*table.labels, *table.numbers, *(() if table.axis else table.variables))}


def _numbers(data: Dataset | None, column: str) -> Floats | None:
    if data and column in data.numbers:
        return data.numbers[column]
    return data.values[:, data.variables.index(column)] if data and column in data.variables else None


def _fitted_rows(scene: Scene) -> Ints:
    assert scene.table is not None
    return np.flatnonzero(among(scene.table.ids, scene.training.ids))


def by_group(labels: Groups | None, rows: Ints, looks: Mapping[str, ClassLook]) -> list[tuple[str | None, Ints]]:
    """These rows, split by their label in the order of `looks`. Those with no look come first, under None."""
    if labels is None:
        return [(None, rows)] if len(rows) else []
    shown = [None, *list(looks)[:MOST_GROUPS]]
    code_of = {label: code for code, label in enumerate(shown)}
    codes = np.fromiter(map(code_of.get, labels, repeat(0)), np.int64, len(labels))[rows]
    present = np.flatnonzero(np.bincount(codes, minlength=1)).tolist()
    return [(shown[code], rows[codes == code]) for code in present]


@dataclass(frozen=True, eq=False)
class Colouring:
    scene: Scene
    looks: dict[str, ClassLook]
    column: str | None = None  # the label column that makes the groups, or BY_CLUSTER; None: the class
    scale: ColourScale | None = None  # of the number column that gives the colours

    @staticmethod
    def of(scene: Scene) -> "Colouring":
        table, style, column = scene.table, scene.style, scene.style.colour_by
        if column == BY_CLUSTER and scene.analyses and scene.analyses.can_cluster:
            return Colouring(scene, looks_of(in_natural_order(scene.analyses.cluster_labels), style), column)
        if table and column in table.labels:
            return Colouring(scene, looks_of(table.labels[column], style), column)
        if column and (values := _numbers(table, column)) is not None:
            used = values[_fitted_rows(scene)]
            if len(known := used[np.isfinite(used)]):
                scale = ColourScale(column, float(known.min()), float(known.max()))
                return Colouring(scene, class_looks(scene), scale=scale)
        return Colouring(scene, class_looks(scene))

    @property
    def alarm(self) -> str:
        """For rejected samples: red, unless a group is red too."""
        distances = (math.dist(channels(look.colour), channels(_ALARM)) for look in self.looks.values())
        return INK if min(distances, default=math.inf) < _LIKE_ALARM else _ALARM

    def groups(self, projection: Projection) -> Groups | None:
        """A test sample's class is its verdict, never the label in its file."""
        scene, is_training = self.scene, projection is self.scene.training
        if self.column is None:
            return projection.classes if is_training else projection.verdicts
        if self.column == BY_CLUSTER:
            return scene.analyses.cluster_labels if is_training and scene.analyses else None
        if is_training and scene.table:
            return pick(scene.table.labels[self.column], _fitted_rows(scene))
        return projection.data.labels.get(self.column) if projection.data else None

    def shades(self, projection: Projection) -> Floats | None:
        if self.scale is None:
            return None
        if projection is self.scene.training:
            values = _numbers(self.scene.table, self.scale.title)
            return None if values is None else values[_fitted_rows(self.scene)]
        return _numbers(projection.data, self.scale.title)

    def split(self, projection: Projection, rows: Ints) -> list[tuple[Swatch, Ints]]:
        return [(self._swatch(label), part) for label, part in by_group(self.groups(projection), rows, self.looks)]

    def _swatch(self, label: str | None) -> Swatch:
        if label is not None:
            return Swatch(self.looks[label].colour, self.looks[label].marker, label, label)
        if not self.looks:
            legend = Message("Training") if len(self.scene.projections) > 1 else ""
            return Swatch(PALETTES[self.scene.style.appearance.palette][0], MARKERS[0], legend, own_key("training"))
        if len(self.looks) > MOST_GROUPS:
            return Swatch(INK, MARKERS[0], Message("Others"), own_key("others"))
        legend = Message("No class") if self.column is None else Message("No {column}", column=self.column)
        return Swatch(INK, MARKERS[0], legend, own_key("no group"))

    def describe(self) -> str:
        """A sentence on what the colours mean, if anything. In greyscale, shapes and lines stand for the classes."""
        if self.column == BY_CLUSTER:
            return Message("Clusters are marked as in the legend.")
        if column := self.scale.title if self.scale else self.column:
            return Message("Colours show {column}.", column=column)
        return Message("Classes are marked as in the legend.") if self.looks else ""
