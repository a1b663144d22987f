"""The geometry that both renderers share, with a font in which every character is equally wide."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.path import Path

from pcastudio.plots.marks import INK, MARKERS, Labels, Lines, Plot, PlotAxis, Points, Texts
from pcastudio.plots.render import picking
from pcastudio.plots.render.axes import number_ticks
from pcastudio.plots.render.extent import Scale, home_view
from pcastudio.plots.render.fixed_texts import fixed_texts
from pcastudio.plots.render.greyscale import in_greyscale
from pcastudio.plots.render.inks import Inks, lightness
from pcastudio.plots.render.label_placement import place_labels
from pcastudio.plots.render.layout import lay_out
from pcastudio.plots.render.lettering import Lettering
from pcastudio.plots.render.surface import Box, marker_outline
from tests import drawings

LETTERING = Lettering(lambda text, bold: 0.55 * len(text), 9)


def overlap(one, other):
    return min(one.right, other.right) > max(one.left, other.left) + 0.01 and (
        min(one.bottom, other.bottom) > max(one.top, other.top) + 0.01
    )


def frame_of(plot):
    return lay_out(plot, 450, 330, LETTERING).frames[0]


@pytest.mark.parametrize("size", [(255, 260), (330, 280), (453, 300), (1200, 400), (400, 900)])
@pytest.mark.parametrize("kind", drawings.KINDS)
def test_no_text_is_clipped_or_lies_on_data_or_on_other_text(kind, size):
    sheet = lay_out(drawings.KINDS[kind](), *size, LETTERING)
    texts = sheet.texts + [entry.text for entry in sheet.legend.entries]
    for box in [text.box for text in texts] + [entry.swatch for entry in sheet.legend.entries]:
        assert Box(0, 0, *size).holds(np.array(box[::2]), np.array(box[1::2])).all()
        assert not any(overlap(box, frame.box) for frame in sheet.frames)
    for one, other in combinations([text for text in texts if text.angle != 45], 2):
        assert not overlap(one.box.grown(-0.3), other.box.grown(-0.3)), (one.text, other.text)


@given(st.floats(-1e3, 1e3), st.floats(1e-3, 1e3), st.integers(-12, 12), st.floats(150, 2000), st.booleans())
def test_ticks_say_the_value_at_which_they_stand(low, span, power, length, across):
    scale = Scale(low * 10.0**power, (low + span) * 10.0**power, 0, length)
    ticks = number_ticks(scale, LETTERING, across)
    assert 2 <= len(ticks) <= 12
    plain = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789")
    for value, text in ticks:
        assert float(text.replace("×10", "e").translate(plain)) == pytest.approx(value, rel=1e-9, abs=0)
        assert -1e-3 <= scale.page(value) <= length + 1e-3


def test_a_counting_axis_has_whole_ticks():
    assert [text for _, text in number_ticks(Scale(0.8, 3.2, 0, 900), LETTERING, True, whole=True)] == ["1", "2", "3"]


def test_the_range_ignores_what_is_not_finite_and_is_never_empty():
    (left, right), (low, high) = home_view(Plot((Points(np.array([1, np.inf, np.nan, 3]), np.zeros(4)),)))
    assert 0.5 < left < 1 and 3 < right < 3.5 and low < 0 < high


def test_panels_are_lettered_and_share_one_legend():
    sheet = lay_out(drawings.Panels((drawings.scores(), None, drawings.scores()), 2), 453, 500, LETTERING)
    assert [text.text for text in sheet.texts if text.bold] == ["(a)", "(b)"]
    names = ["Barolo", "Grignolino", "Barbera", "batch-7.xlsx", "95% Hotelling T²"]
    assert [entry.text.text for entry in sheet.legend.entries] == names


def test_a_matrix_names_each_axis_once():
    sheet = lay_out(drawings.matrix(), 453, 453, LETTERING)
    assert sum(text.text == "PC2 (20%)" for text in sheet.texts) == 2


def test_a_legend_without_room_counts_what_it_leaves_out():
    sheet = lay_out(drawings.scores(1000, [f"Class {i}" for i in range(500)]), 330, 280, LETTERING)
    assert sheet.legend.entries[-1].text.text == f"and {502 - (len(sheet.legend.entries) - 1)} more"


@pytest.mark.parametrize("count", [45, 400])
def test_labels_avoid_one_another_and_the_points(count):
    frame = frame_of(drawings.scores(count, labelled=count))
    labels, left_out = place_labels(frame, LETTERING)
    assert len(labels) + left_out == count and len(labels) >= 45
    assert not any(overlap(one.box, other.box) for one, other in combinations(labels, 2))
    for label in labels:
        assert frame.box.holds(np.array(label.box[::2]), np.array(label.box[1::2])).all()
        for mark in frame.plot.marks:
            if isinstance(mark, Points):
                assert not label.box.holds(frame.x.page(mark.x), frame.y.page(mark.y)).any()


def test_a_label_stays_where_it_was_put_with_a_leader_to_its_point():
    x = np.array([0.0, 1.0])
    frame = frame_of(Plot((Points(x, x), Labels(x, x, ["a", "b"], ["a", "b"], placed=[(0.5, 0.25), None]))))
    (put, free), _ = place_labels(frame, LETTERING)
    assert put.box.centre == pytest.approx((float(frame.x.page(0.5)), float(frame.y.page(0.25))))
    assert put.leader is not None and free.leader is None


def test_a_lone_label_is_led_out_of_a_dense_cloud():
    x, y = np.random.default_rng(0).normal(size=(2, 20_000))
    x[0] = y[0] = 0
    frame = frame_of(Plot((Points(x, y), Labels(x[:1], y[:1], ["S1"], ["S1"]))))
    (label,), _ = place_labels(frame, LETTERING)
    assert label.leader and not label.box.holds(frame.x.page(x), frame.y.page(y)).any()


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.integers(0, 10**6), st.integers(2, 70), st.integers(2, 30))
def test_no_label_can_be_taken_for_that_of_another_point(seed, count, letters):
    random = np.random.default_rng(seed)
    x, y = random.normal(size=(2, count)) * random.choice([0.15, 1], count)
    texts = [f"{index}{'x' * random.integers(letters)}" for index in range(count)]
    frame = frame_of(Plot((Points(x, y), Labels(x, y, texts, texts))))
    x, y = frame.x.page(x), frame.y.page(y)
    labels, _ = place_labels(frame, LETTERING)
    assert labels
    for label in labels:
        left, top, right, bottom = label.box
        distances = np.hypot(np.clip(x, left, right) - x, np.clip(y, top, bottom) - y)
        assert distances.min() >= 2.5, "it covers a marker"
        if label.leader is None:
            # Points within a point and a half of one another are one blot.
            assert distances[texts.index(label.key)] <= distances.min() + 1.5
            continue
        along = [np.linspace(*ends[0], 200) for ends in label.leader]
        assert not any(other.box.grown(-0.01).holds(*along).any() for other in labels)


@pytest.mark.parametrize("angle", range(0, 360, 40))
@pytest.mark.parametrize("apart", [0.002, 0.006, 0.012])
def test_points_that_almost_coincide_have_their_labels_on_opposite_sides(angle, apart):
    x = np.array([0.5, 0.5 + apart * np.cos(np.radians(angle)), 0, 1])
    y = np.array([0.5, 0.5 + apart * np.sin(np.radians(angle)), 0, 1])
    names = ["Flavanoids", "Total phenols"]
    (one, other), _ = place_labels(frame_of(Plot((Points(x, y), Labels(x[:2], y[:2], names, names)))), LETTERING)
    for label, neighbour in ((one, other), (other, one)):
        nearest = np.clip(label.anchor, label.box[:2], label.box[2:])
        assert np.linalg.norm(nearest - label.anchor) < np.linalg.norm(nearest - neighbour.anchor)


def test_long_labels_are_shortened_before_any_is_left_out():
    x, y = np.random.default_rng(0).uniform(size=(2, 40))
    texts = [f"{index} methyl ester of a very long acid, peak {index}" for index in range(40)]
    labels, left_out = place_labels(frame_of(Plot((Points(x, y), Labels(x, y, texts, texts)))), LETTERING)
    assert left_out == 0 and any("…" in label.text.text for label in labels)


def test_greyscale_keeps_twelve_classes_apart_by_shape_and_line():
    x = np.arange(3.0)
    marks = [Points(x, x, colour, legend=colour) for colour in drawings.COLOURS]
    marks += [Lines(x, x[None], colour, legend=colour) for colour in drawings.COLOURS]
    greyed = in_greyscale(Plot(tuple(marks))).marks
    assert all(mark.colour[1:3] == mark.colour[3:5] == mark.colour[5:] for mark in greyed)
    assert len({mark.marker for mark in greyed[:12]}) == 12
    assert len({(mark.colour, mark.dash) for mark in greyed[12:]}) == 12
    assert [mark.colour for mark in greyed[:12]] == [mark.colour for mark in greyed[12:]]


def test_every_marker_has_its_own_shape():
    assert len({marker_outline(marker).round(3).tobytes() for marker in MARKERS}) == len(MARKERS)


def test_dark_colours_are_lifted_off_dark_paper():
    dark = Inks("#eeeeee", "#1e1e1e")
    assert all(lightness(dark.resolve(colour)) > 0.35 for colour in (*drawings.COLOURS, INK))
    assert Inks().resolve("#332288") == "#332288"


@given(st.integers(0, 1000))
def test_a_lasso_takes_the_points_that_matplotlib_finds_inside_it(seed):
    random = np.random.default_rng(seed)
    points = Points(*random.normal(size=(2, 300)), ids=np.arange(300))
    frame = frame_of(Plot((points,), PlotAxis(inverted=True)))
    turn = np.sort(random.uniform(0, 2 * np.pi, 12))
    outline = frame.box.centre + random.uniform(10, 140, (12, 1)) * np.column_stack([np.cos(turn), np.sin(turn)])
    inside = Path(outline).contains_points(np.column_stack([frame.x.page(points.x), frame.y.page(points.y)]))
    assert picking.keys_inside(frame, outline, picking.samples_of).tolist() == np.flatnonzero(inside).tolist()


def test_a_box_takes_a_curve_that_crosses_it_between_two_vertices():
    lines = Lines(np.array([0.0, 1.0]), np.array([[0.0, 1.0], [0.9, 1.0]]), ids=np.array([7, 8]))
    for mark in (lines, replace(lines, x=np.tile(lines.x, (2, 1)))):
        frame = frame_of(Plot((mark,)))
        outline = np.array(frame.box.centre) + 10 * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
        assert picking.keys_inside(frame, outline, picking.samples_of).tolist() == [7]


def test_texts_in_cells_shrink_together_or_are_all_left_out():
    def sizes(cells):
        x = np.arange(cells) + 0.5
        mark = Texts(x, x, ["1"] * (cells - 1) + ["−0.95\n**"], cell=(1, 1))
        plot = Plot((mark,), PlotAxis(limits=(0, cells)), PlotAxis(limits=(0, cells)))
        return [each.text.size for each in fixed_texts(frame_of(plot), LETTERING)]

    roomy, tight = sizes(5), sizes(20)
    assert (len(roomy), len(tight), len(set(tight))) == (6, 21, 1) and tight[0] < roomy[0] and not sizes(60)


def test_a_note_takes_the_emptiest_corner():
    frame = frame_of(Plot((Points(np.array([0.0, 0, 1]), np.array([0.0, 1, 1])),), note="PERMANOVA\np = 0.001"))
    assert all(
        each.text.x > frame.box.centre[0] and each.text.y > frame.box.centre[1]
        for each in fixed_texts(frame, LETTERING)
    )


def test_an_axis_says_when_its_names_are_thinned():
    sheet = lay_out(drawings.bars([f"v{number}" for number in range(200)]), 450, 330, LETTERING)
    shown = sum(text.text.startswith("v") for text in sheet.texts)
    assert f"{shown} of 200 names are shown" in [text.text for text in sheet.texts]
