"""Putting labels near their points.

A label covers no marker and no text. It has a leader unless its own point is the nearest, and no leader crosses a
text. Points that almost coincide have their labels on opposite sides. Long labels are shortened before any is left
out.
"""

import math
from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from pcastudio.core.messages import say
from pcastudio.core.numerics.arrays import Flags, Floats
from pcastudio.core.wrapping import without_shared_words
from pcastudio.plots.marks import Labels
from pcastudio.plots.render.extent import Frame
from pcastudio.plots.render.lettering import Lettering
from pcastudio.plots.render.obstacles import Obstacles, overlapping
from pcastudio.plots.render.surface import Box, Text

_MOST = 500  # more than any page has room for
_FEW = 60  # so few are worth longer leaders, and several attempts
_ATTEMPTS, _LABELS_A_STEP = 3, 20
_SIZE = 0.88  # of the axes' text
_SHORTER = (13.0, 9.0, 6.5)  # widths to fall back on, in text sizes
# Degrees anticlockwise from the right, best first, and distances beyond the marker in text sizes.
_BESIDE = (0, 180, 90, 270, 45, 135, 315, 225)
_ALL_ROUND = (*_BESIDE, 22, 158, 338, 202, 68, 112, 292, 248)
_NEAR = [(angle, gap) for gap in (0.0, 0.3) for angle in _BESIDE]
_LED = [(angle, gap) for gap in (0.7, 1.5, 2.6, 4.0) for angle in _ALL_ROUND]
_FAR = [(angle, gap) for gap in (5.5, 7.5, 10.0, 14.0, 19.0) for angle in _ALL_ROUND]
_CLEARLY_NEARER = 1.2  # every other point is this much further from a label without a leader
# Each is as bad as being so many text sizes further away.
_LEADER, _ON_LINE, _ON_CURVE, _LEADER_ON_MARKER, _LEADERS_CROSS = 0.8, 1.0, 1.8, 3.0, 4.0
_TOWARDS_NEIGHBOUR, _BESIDE_ANOTHER_POINT = 4.0, 1.5
_NEIGHBOURING, _TOUCHING = 1.2, 0.4  # in text sizes
_TIDY = 4.5  # a place that costs more is not worth a longer text


@dataclass(frozen=True)
class PlacedLabel:
    key: str
    text: Text
    colour: str
    box: Box
    anchor: tuple[float, float]
    radius: float = 0.0  # of its marker
    led: bool = False
    backed: bool = False  # it lies on a line, which must not run through its letters
    cost: float = 0.0  # of its place

    @property
    def leader(self) -> tuple[Floats, Floats] | None:
        """The line from the marker to the label."""
        x, y = self.anchor
        end_x, end_y = min(max(x, self.box.left), self.box.right), min(max(y, self.box.top), self.box.bottom)
        length = math.hypot(end_x - x, end_y - y)
        if not self.led or length <= self.radius:
            return None
        start = 0.8 * self.radius / length
        return np.array([[x + (end_x - x) * start, end_x]]), np.array([[y + (end_y - y) * start, end_y]])

    def centred(self, x: float, y: float, within: Box) -> "PlacedLabel":
        across, up = self.box.width / 2, self.box.height / 2
        x = min(max(x, within.left + across), within.right - across)
        y = min(max(y, within.top + up), within.bottom - up)
        old_x, old_y = self.box.centre
        text = self.text._replace(x=self.text.x + x - old_x, y=self.text.y + y - old_y)
        return replace(self, text=text, box=Box(x - across, y - up, x + across, y + up))


@dataclass(frozen=True)
class _Wanted:
    key: str
    text: str
    brief: str  # without the words that all its fellows have
    colour: str
    anchor: tuple[float, float]
    chosen: tuple[float, float] | None  # where the user has put it, on the page

    def on_anchor(self, lettering: Lettering, room: float, brief: bool = False) -> PlacedLabel:
        x, y = self.anchor
        text = lettering.at(x, y, self.brief if brief else self.text, room=room)
        if text.whole or (brief and self.brief != self.text):
            text = text._replace(whole=self.text)
        across, up = text.width / 2 + 0.1 * text.size, 0.55 * text.size
        return PlacedLabel(self.key, text, self.colour, Box(x - across, y - up, x + across, y + up), self.anchor)


def _wanted(frame: Frame) -> tuple[list[_Wanted], int]:
    """The labels in view, and how many more are beyond what is attempted."""
    wanted: list[_Wanted] = []
    beyond = 0
    for mark in frame.plot.marks:
        if not isinstance(mark, Labels):
            continue
        x, y = frame.x.page(mark.x), frame.y.page(mark.y)
        texts = [say(text) for text in mark.texts]
        briefs = without_shared_words(texts)
        for index in np.flatnonzero(frame.box.grown(0.5).holds(x, y)).tolist():
            place = mark.placed[index] if len(mark.placed) else None
            if not mark.texts[index]:
                continue
            if place is None and len(wanted) >= _MOST:
                beyond += 1
                continue
            chosen = None if place is None else (float(frame.x.page(place[0])), float(frame.y.page(place[1])))
            anchor = float(x[index]), float(y[index])
            wanted.append(_Wanted(mark.keys[index], texts[index], briefs[index], mark.colour, anchor, chosen))
    return wanted, beyond


def _through_boxes(segments: Floats, boxes: Floats) -> Flags:
    """Segments are rows of x and y of the start, then of the end. One with NaN passes through nothing."""
    (x0, y0, x1, y1), (left, top, right, bottom) = segments, boxes
    near = (np.minimum(x0, x1) < right) & (np.maximum(x0, x1) > left)
    near &= (np.minimum(y0, y1) < bottom) & (np.maximum(y0, y1) > top)
    dx, dy = x1 - x0, y1 - y0
    off_line = np.abs(dx * (top + bottom - 2 * y0) - dy * (left + right - 2 * x0))
    return near & (off_line < np.abs(dx) * (bottom - top) + np.abs(dy) * (right - left))


def _parts(segments: Floats, others: Floats) -> Flags:
    """Whether the others' ends lie on opposite sides of the segments' lines."""
    x0, y0, x1, y1 = segments
    first, second = ((x1 - x0) * (y - y0) - (y1 - y0) * (x - x0) for x, y in (others[:2], others[2:]))
    return first * second < 0


def _leaders(anchors: Floats, boxes: Floats) -> Floats:
    x, y = np.broadcast_arrays(anchors[0], anchors[1], boxes[0])[:2]
    return np.array([x, y, np.clip(x, boxes[0], boxes[2]), np.clip(y, boxes[1], boxes[3])])


def _is_ambiguous(obstacles: Obstacles, boxes: Floats, leaders: Floats) -> Flags:
    own = np.hypot(leaders[2] - leaders[0], leaders[3] - leaders[1])
    return obstacles.points_within(boxes, _CLEARLY_NEARER * own) > 1


def _towards_neighbour(anchors: Floats, leaders: Floats, reach: Floats) -> Floats:
    """From 0 for a label that lies straight away from the nearest labelled point within reach, to 1 at it."""
    offsets = anchors.transpose(0, 2, 1) - anchors
    apart = np.hypot(*offsets)
    apart[apart == 0] = np.inf
    rows, nearest = np.arange(len(apart)), apart.argmin(axis=1)
    distance = apart[rows, nearest][:, None]
    heading = leaders[2:] - leaders[:2]
    along = (heading * offsets[:, rows, nearest, None]).sum(axis=0)
    cosine = along / (distance * np.maximum(np.hypot(*heading), 1e-9))
    return np.where(distance < reach, (1 + cosine) / 2, 0.0)


class _Options:
    """The places open to labels of at most one width. Arrays have a row per label and a column per place."""

    def __init__(self, labels: list[PlacedLabel], obstacles: Obstacles, area: Box, cell: float) -> None:
        self.labels, self._area = labels, area
        angles, gaps = np.array(_NEAR + _LED + _FAR if len(labels) <= _FEW else _NEAR + _LED).T
        anchors = np.array([label.anchor for label in labels]).T[:, :, None]
        self._radii = obstacles.marker_radius_at(*anchors)
        across, up = np.array([(label.box.width / 2, label.box.height / 2) for label in labels]).T[:, :, None]
        cos, sin = np.cos(np.radians(angles)), -np.sin(np.radians(angles))
        distance = (self._radii + 1.05 * cell) / np.maximum(abs(cos), abs(sin)) + gaps * labels[0].text.size
        x = anchors[0] + cos * distance + across * np.clip(cos * 1.5, -1, 1)
        y = anchors[1] + sin * distance + up * np.clip(sin * 1.5, -1, 1)
        # A label that would stick out at a side slides back in.
        x = np.clip(x, area.left + across, area.right - across)
        self._boxes = np.array([x - across, y - up, x + across, y + up])
        self._leaders = _leaders(anchors, self._boxes)
        self._led = np.arange(len(gaps)) >= len(_NEAR)
        self._on_lines = obstacles.on_lines(self._boxes)

        cost = gaps + np.arange(len(gaps)) * 0.002 + _LEADER * self._led + _ON_LINE * self._on_lines
        cost += _ON_CURVE * obstacles.on_curves(self._boxes)
        start, end = self._leaders[:2], self._leaders[2:]
        past_marker = (self._radii + 2 * cell) / np.maximum(np.hypot(*(end - start)), 1e-9)
        on_markers = np.zeros(cost.shape, bool)
        for share in np.linspace(0.15, 0.9, 6):
            along = start + (end - start) * share
            on_markers |= (share > 1.5 * past_marker) & (obstacles.covered(np.vstack([along, along])) > 0)
        cost += _LEADER_ON_MARKER * (on_markers & self._led)
        size = labels[0].text.size
        reach = np.where(self._led, _NEIGHBOURING, _TOUCHING) * size
        cost += _TOWARDS_NEIGHBOUR * _towards_neighbour(anchors, self._leaders, reach)
        touching = obstacles.points_within(self._boxes, self._radii + _TOUCHING * size) > 0
        cost += _BESIDE_ANOTHER_POINT * (touching & self._led)
        cost[~self._led & _is_ambiguous(obstacles, self._boxes, self._leaders)] = np.inf
        cost[(obstacles.covered(self._boxes) > 0) | (y - up < area.top) | (y + up > area.bottom)] = np.inf
        self._cost = cost
        self._leaders[:, :, ~self._led] = np.nan

    def best(self, row: int, taken: "_Taken") -> PlacedLabel | None:
        places = np.flatnonzero(np.isfinite(self._cost[row]))
        if not len(places):
            return None
        boxes, leaders = self._boxes[:, row, places], self._leaders[:, row, places]
        cost = self._cost[row, places] + taken.cost(boxes, leaders, self.labels[row].anchor)
        if not math.isfinite(cost.min()):
            return None
        place = places[cost.argmin()]
        label = self.labels[row].centred(*Box(*self._boxes[:, row, place].tolist()).centre, self._area)
        return replace(
            label,
            radius=float(self._radii[row, 0]),
            cost=float(cost.min()),
            led=bool(self._led[place]),
            backed=bool(self._on_lines[row, place]),
        )


class _Taken:
    """The boxes and leaders on the page so far, as columns; NaN where a slot is empty."""

    def __init__(self, slots: int, fixed: Sequence[PlacedLabel], texts: Sequence[Box]) -> None:
        self._boxes, self._leaders, self._reach = np.full((3, 4, slots + len(fixed) + len(texts)), np.nan)
        for slot, label in enumerate(fixed, slots):
            self.put(slot, label)
        for slot, box in enumerate(texts, slots + len(fixed)):
            self._boxes[:, slot] = self._reach[:, slot] = box

    def put(self, slot: int, label: PlacedLabel | None) -> None:
        self._boxes[:, slot] = self._leaders[:, slot] = self._reach[:, slot] = np.nan
        if label is None:
            return
        self._boxes[:, slot] = label.box
        self._reach[:, slot] = label.box.including(*label.anchor)
        if label.leader:
            self._leaders[:, slot] = np.ravel(label.leader, order="F")

    def cost(self, boxes: Floats, leaders: Floats, anchor: tuple[float, float]) -> Floats:
        around = Box(*boxes[:2].min(axis=1), *boxes[2:].max(axis=1)).including(*anchor)
        near = overlapping(self._reach, around)
        if not near.any():
            return np.zeros(boxes.shape[1])
        boxes, leaders = boxes[:, :, None], leaders[:, :, None]
        other_boxes, other_leaders = self._boxes[:, None, near], self._leaders[:, None, near]
        clashes = overlapping(boxes, other_boxes)
        clashes |= _through_boxes(leaders, other_boxes) | _through_boxes(other_leaders, boxes)
        crossings = (_parts(leaders, other_leaders) & _parts(other_leaders, leaders)).sum(axis=1)
        return np.where(clashes.any(axis=1), np.inf, _LEADERS_CROSS * crossings)


def _where_chosen(label: _Wanted, frame: Frame, lettering: Lettering, obstacles: Obstacles) -> PlacedLabel:
    assert label.chosen is not None
    placed = label.on_anchor(lettering, 0.6 * frame.box.width).centred(*label.chosen, frame.box)
    anchor, box = np.array(label.anchor)[:, None], np.array(placed.box)[:, None]
    leader, radius = _leaders(anchor, box), float(obstacles.marker_radius_at(*anchor)[0])
    is_apart = math.dist(leader[:2, 0], leader[2:, 0]) > radius + 0.6 * lettering.size
    return replace(placed, radius=radius, led=is_apart or bool(_is_ambiguous(obstacles, box, leader)[0]))


Found = dict[int, PlacedLabel]


def _fill(options: _Options, order: list[int], taken: _Taken) -> Generator[None, None, Found]:
    found = {}
    for done, row in enumerate(order):
        if label := options.best(row, taken):
            found[row] = label
            taken.put(row, label)
        if done % _LABELS_A_STEP == 0:
            yield
    return found


def _fill_most(options: _Options, taken: Callable[[], _Taken]) -> Generator[None, None, Found]:
    order = list(range(len(options.labels)))
    best: Found = {}
    for _ in range(_ATTEMPTS if len(order) <= _FEW else 1):
        found = yield from _fill(options, order, taken())
        best = max(best, found, key=len)
        if len(best) == len(order):
            break
        order.sort(key=found.__contains__)  # those without a place choose first next time
    return best


def _ever_shorter(wanted: list[_Wanted], lettering: Lettering, room: float) -> Iterator[tuple[list[PlacedLabel], bool]]:
    """The labels at each width to try, and whether the next ones lack their shared words."""
    whole = [label.on_anchor(lettering, room) for label in wanted]
    longest = max(label.text.width for label in whole)
    briefly = min(room, max(lettering.width(label.brief) for label in wanted))
    is_briefer = longest > _SHORTER[-1] * lettering.size and any(label.brief != label.text for label in wanted)
    yield whole, is_briefer
    if is_briefer:
        yield [label.on_anchor(lettering, room, brief=True) for label in wanted], False
    for sizes in _SHORTER:
        if sizes * lettering.size < 0.9 * min(longest, briefly):
            yield [label.on_anchor(lettering, sizes * lettering.size, is_briefer) for label in wanted], False


def _improve(found: Found, widths: list[_Options], taken: _Taken) -> Generator[None, None, None]:
    """With all the others in place, each label takes its best place, with as much of its text as has room."""
    for row, label in found.items():
        taken.put(row, label)
    for done, (row, label) in enumerate(found.items()):
        if len(found) > _FEW and not label.text.whole:
            continue
        taken.put(row, None)
        offers = filter(None, (options.best(row, taken) for options in widths))
        found[row] = next((offer for offer in offers if offer.cost <= max(label.cost, _TIDY)), label)
        taken.put(row, found[row])
        if done % _LABELS_A_STEP == 0:
            yield


def placing_labels(
    frame: Frame, lettering: Lettering, texts: Sequence[Box] = ()
) -> Generator[None, None, tuple[list[PlacedLabel], int]]:
    """`place_labels` in steps of a few milliseconds."""
    lettering = lettering.scaled(_SIZE)
    wanted, beyond = _wanted(frame)
    if not wanted:
        return [], 0
    cell = lettering.size / 7
    obstacles, texts = Obstacles(frame, cell), [*texts, *filter(None, [frame.legend])]
    fixed = [_where_chosen(label, frame, lettering, obstacles) for label in wanted if label.chosen]
    if not (free := [label for label in wanted if not label.chosen]):
        return fixed, beyond

    taken = partial(_Taken, len(free), fixed, texts)
    widths: list[_Options] = []
    best: Found = {}
    for labels, has_briefer in _ever_shorter(free, lettering, 0.6 * frame.box.width):
        yield
        options = _Options(labels, obstacles, frame.box.grown(-cell), cell)
        found = yield from _fill_most(options, taken)
        if has_briefer and (len(found) < len(free) or any(label.cost > _TIDY for label in found.values())):
            continue  # all lose their shared words together, so that they still look alike
        widths.append(options)
        best = max(best, found, key=len)
        if len(best) == len(free):
            break
    yield from _improve(best, widths, taken())
    return [*fixed, *(best[row] for row in sorted(best))], beyond + len(free) - len(best)


def place_labels(frame: Frame, lettering: Lettering, texts: Sequence[Box] = ()) -> tuple[list[PlacedLabel], int]:
    """The labels, clear of the `texts`, and how many more found no room. Earlier labels have the first choice."""
    steps = placing_labels(frame, lettering, texts)
    try:
        while True:
            next(steps)
    except StopIteration as end:
        return end.value
