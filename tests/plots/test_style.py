"""What the user's style does to every plot, and what a project of format 1 keeps of it."""

import re
from dataclasses import replace
from gettext import NullTranslations

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pcastudio.core.errors import Error
from pcastudio.core.messages import say, speaking
from pcastudio.core.style import (
    Appearance,
    Border,
    ClassLook,
    LegendAt,
    LegendPlace,
    Palette,
    PlotEdits,
    Stacking,
    Style,
    TickDirection,
)
from pcastudio.export.figures import FigureFormat, proof
from pcastudio.files.storage.format_1.style import migrated_style
from pcastudio.files.storage.schema.style import StyleRecord
from pcastudio.plots.catalogue import all_edits, class_colours, combine, draw, edit_key, edits_of
from pcastudio.plots.marks import Labels, Lines, Plot, Points, Rule, plots_of
from pcastudio.plots.parts.palettes import PALETTES
from pcastudio.plots.parts.units import names_without_units, without_unit
from pcastudio.plots.render.layout import lay_out
from pcastudio.plots.render.lettering import Lettering
from tests import scenes
from tests.plots.test_catalogue import AWKWARD, OWN_KINDS
from tests.scenes import marks_of, scene_of, selecting, styled
from tests.synthetic import assays

LETTERING = Lettering(lambda text, bold: 0.3 * len(text), 9)


def _edited(scene, key="scores", **changes):
    return styled(scene, edits={edit_key(key, scene): PlotEdits(**changes)})


@pytest.mark.parametrize(
    ("edits", "title"),
    [
        ({"x_title": "主成分1"}, "主成分1 ({:.1f}%)"),
        ({"x_title": "Dim 1 [99.99 %]"}, "Dim 1 [{:.2f} %]"),
        ({"x_title": "Dim 1: 1%", "x_percent": False}, "Dim 1: {:.0f}%"),
        ({"x_title": "Dim {1}", "x_percent": False}, "Dim {{1}}"),
        ({"x_percent": False}, "PC1"),
        ({"x_title": ""}, ""),
    ],
)
def test_a_custom_title_has_the_percentage_of_the_present_fit(edits, title):
    train, _ = scenes.wine_tables()
    style = _edited(scenes.wine(), **edits).style
    for scene in (scenes.wine(), scene_of(train, components=2, scaling="pareto")):
        assert draw("scores", replace(scene, style=style)).x.title == title.format(
            100 * scene.model.explained_variance[0]
        )


def test_panels_take_a_title_and_the_edits_of_an_axis_that_they_share():
    drawing = draw(
        "spectra-raw", _edited(scenes.spectra(), "spectra-raw", title="Oils", x_limits=(900, 1800), y_title="A")
    )
    assert [(plot.x.limits, plot.y.title) for plot in plots_of(drawing)] == [((900, 1800), "A")] * 2
    sheet = lay_out(drawing, 450, 400, LETTERING)
    assert min(sheet.texts, key=lambda text: text.y).text == "Oils"


def test_any_legend_entry_can_be_reworded_or_left_out():
    scene = scenes.wine()
    keys = [entry.item.key for entry in lay_out(draw("scores", scene), 450, 300, LETTERING).legend.entries]
    texts = {key: f"entry {place}" for place, key in enumerate(keys)} | {keys[1]: ""}
    entries = lay_out(draw("scores", styled(scene, legend_texts=texts)), 450, 300, LETTERING).legend.entries
    assert {"Barolo", " file batch-7.xlsx", " rejected", " hotelling"} <= set(keys)
    assert [entry.text.text for entry in entries] == list(filter(None, texts.values()))


def test_a_legend_inside_keeps_its_corner_at_any_size_and_says_what_it_covers():
    corner = draw("scores", _edited(scenes.wine(), legend=LegendAt(LegendPlace.INSIDE, (0.0, 1.0))))
    for size in ((300, 250), (900, 700)):
        sheet = lay_out(corner, *size, LETTERING)
        box, legend = sheet.frames[0].box, sheet.legend.box
        assert 0 < legend.left - box.left < 9 and 0 < box.bottom - legend.bottom < 9
    (notice,) = proof(replace(corner, legend=LegendAt(LegendPlace.INSIDE, (0.5, 0.5))), FigureFormat(), 30).notices
    assert "The legend covers" in notice
    assert not lay_out(replace(corner, legend=LegendAt(LegendPlace.HIDDEN)), 300, 250, LETTERING).legend.entries


def test_sizes_ticks_and_zero_lines_follow_the_appearance():
    appearance = Appearance(marker_size=10, line_scale=3, ticks=TickDirection.IN, border=Border.AXES, zero_lines=False)
    usual, plot = draw("scores", scenes.wine()), draw("scores", styled(scenes.wine(), appearance=appearance))
    assert [mark.size for mark in marks_of(plot, Points)] == pytest.approx(
        [2 * m.size for m in marks_of(usual, Points)]
    )
    assert [mark.width for mark in marks_of(plot, Lines)] == [3 * mark.width for mark in marks_of(usual, Lines)]
    assert marks_of(usual, Rule) and not marks_of(plot, Rule)
    for drawing, inwards in ((usual, False), (plot, True)):
        sheet = lay_out(drawing, 450, 300, LETTERING)
        assert {bool(sheet.frames[0].box.holds(x, y)) for _, _, x, y in sheet.ticks} == {inwards}


@pytest.mark.parametrize(
    "name",
    [
        "Fe/(mg·g⁻¹)", "Fe\uff08%\uff09", "Fe (mg/100 g DW)", "Fe [ppm]", "Fe/%", "Fe%", "Fe mg/kg", "Fe_µg/L",
        "Fe (mg GAE/g)", "Fe, mmol/L", "Fe (μmol L-1)", "Fe (°Brix)", "Fe/(g·100 g⁻¹)", "Fe\uff08毫克/升\uff09",
    ],
)  # fmt: skip
def test_a_unit_is_left_off(name):
    assert without_unit(name) == "Fe"


def test_what_is_no_unit_stays():
    names = [
        "OD280/OD315",
        "C/N",
        "Vitamin D",
        "Silica (SiO2)",
        "C18:1 (n-9)",
        "Limonene (L)",
        "L*",
        "%",
        "Ca/Mg",
        "Ca Mg",
    ]
    assert not names_without_units([*names, "Fe (ppm)", "Fe (%)"])


def test_labels_and_ticks_lose_their_units_and_hover_keeps_them():
    data = scenes.simulated_classes(2, 5, width=3)
    scene = scene_of(replace(data, variables=("Fe (ppm)", "Ash/%", "pH")), components=2)
    scene = styled(scene, appearance=Appearance(units=False))
    plot = draw("loadings", scene)
    assert set(marks_of(plot, Labels)[0].texts) == {"Fe", "Ash", "pH"} and "Fe (ppm)" in marks_of(plot, Points)[0].names
    assert [name for _, name in draw("loadings-bars", scene).x.ticks] == ["Fe", "Ash", "pH"]


def test_every_palette_has_twelve_colours():
    assert [len(set(PALETTES[palette])) for palette in Palette] == [12] * len(Palette)


@given(st.lists(st.lists(st.sampled_from("ABCDEFG"), min_size=1, max_size=9), min_size=2, max_size=5))
def test_classes_keep_the_order_of_the_sheet_and_their_places_in_the_palette(tables):
    style, before = Style(), []
    for labels in tables:
        earlier, style = style.slots_of(before), style.remembering(before)
        slots = style.slots_of(labels)
        assert list(slots) == list(dict.fromkeys(labels)) and len(set(slots.values())) == len(slots)
        assert all(slots[label] == earlier[label] for label in slots.keys() & earlier.keys())
        before = labels


def test_a_renamed_class_keeps_its_look_and_a_merged_one_takes_the_other():
    style = Style(looks={"A": ClassLook("#111111")}, legend_texts={"A": "old"})
    renamed = style.with_class_renamed("A", "Z", "ABC")
    assert (renamed.slots_of("ZBC"), renamed.legend_texts) == ({"Z": 0, "B": 1, "C": 2}, {})
    assert renamed.looks == {"Z": ClassLook("#111111")}
    merged = style.with_class_renamed("A", "C", "ABC")
    assert (merged.slots_of("CBC"), merged.looks) == ({"C": 2, "B": 1}, {})


def test_a_whole_style_is_stored():
    edits = PlotEdits(
        "T", "x", None, (0, 1), None, {"a": (1, 2)}, False, True, LegendAt(LegendPlace.INSIDE, (0.2, 0.3))
    )
    appearance = Appearance(
        palette=Palette.DEEP, marker_size=7, line_scale=2, ticks=TickDirection.IN, border=Border.AXES, units=False
    )
    style = Style(
        stacking=Stacking.CLASSES,
        peaks=1,
        appearance=appearance,
        slots={"A": 3},
        legend_texts={"A": ""},
        edits={"k": edits},
    )
    assert msgspec.json.decode(msgspec.json.encode(StyleRecord.of(style)), type=StyleRecord).restore() == style


def _from_format_1(scene, plot, **changes):
    latent = scene.model.latent
    edits = {"title": "Mine", "x_title": "Across", "y_title": None, "x_limits": None, "y_limits": None}
    old = {
        "pcs": [0, 1, 2], "colour_by": None, "regions": "prediction", "hotelling": True, "labelled": "none",
        "equal_scale": False, "rotation": [-35, 20], "acceptance_class": "", "coomans_classes": ["", ""],
        "looks": {"Barolo": {"colour": "", "marker": "star", "name": "Nebbiolo"}},
        "edits": {f"{plot} @ {latent.variances[0]:.7g} in {latent.total_variance:.7g}": edits | {"labels": {}}},
    }  # fmt: skip
    record = msgspec.convert(migrated_style(old | changes, scene.table.classes), StyleRecord)
    return replace(scene, style=record.restore())


@pytest.mark.parametrize(
    "plot",
    [
        "scores PC1 PC2", "scores-3d PC1 PC2 PC3", "score-matrix flipped []", "variance", "distances 3 PCs 0 2.5",
        "contributions-q 3 PCs", "contributions-class default []", "coomans default [] Barbera Barolo 0 0.3333",
        "acceptance default [] Barbera Barolo Grignolino 0 0 0",
    ],
)  # fmt: skip
def test_the_edits_of_format_1_find_their_plots(plot):
    assert edits_of(plot.split()[0], _from_format_1(scenes.wine(), plot)).title == "Mine"


def test_a_figure_of_format_1_keeps_its_names_and_colours():
    scene = _from_format_1(scenes.wine(), "scores PC1 PC2")
    plot = draw("scores", scene)
    assert edit_key("scores", scene) in scene.style.edits
    assert (plot.x.title, marks_of(plot, Points)[0].legend) == ("Across", "Nebbiolo") and "%" in plot.y.title
    assert class_colours(scene) == {"Barbera": "#0072b2", "Barolo": "#e69f00", "Grignolino": "#009e73"}
    alone = _from_format_1(scenes.wine(), "acceptance default [] Barolo 0", acceptance_class="Barolo")
    assert draw("acceptance", alone).title == "Mine"


class _Wordless(NullTranslations):
    """A language that keeps nothing of a template but its fields."""

    def gettext(self, template):
        return "".join(f"{field}·" for field in re.findall(r"\{[^}]*\}", template)) or "·"

    def ngettext(self, template, plural, count):
        return self.gettext(plural)

    def pgettext(self, context, template):
        return self.gettext(template)


@pytest.mark.parametrize("case", ["chinese", "exclusions", "dd-simca", "binned", "no classes", "provisional"])
def test_no_english_of_the_plots_escapes_translation(case):
    scene = scenes.chinese() if case == "chinese" else AWKWARD[case]()
    names = [
        name for part in scene.projections for name in (part.name, *part.samples, *filter(None, part.classes or ()))
    ]
    users = {word for name in (*names, *scene.table.variables) for word in re.findall("[A-Za-z]+", name)}
    keys = [key for key, kind in OWN_KINDS.items() if kind.available(scene)]
    drawings = []
    for key in keys:
        try:
            drawings.append(draw(key, scene, selecting(scene.training.ids[0]), on_screen=True))
        except Error as refusal:
            drawings.append(Plot((), caption=refusal.message))
    with speaking(_Wordless()):
        for drawing in (*drawings, combine(drawings[:2], 2)):
            sheet = lay_out(drawing, 900, 700, LETTERING)
            texts = [text.text for text in (*sheet.texts, *(entry.text for entry in sheet.legend.entries))]
            texts += [say(name) for plot in plots_of(drawing) for mark in marks_of(plot, Points) for name in mark.names]
            assert set(re.findall("[A-Za-z]{4,}", " ".join([say(drawing.caption), *texts]))) <= users


@pytest.mark.parametrize("method", ["pls", "pcr"])
@pytest.mark.parametrize("kind", ["predicted", "rmsecv", "prediction-errors", "coefficients"])
def test_each_response_has_titles_of_its_own(method, kind):
    data = replace(assays(), numbers={"fat": assays().values[:, 0] + 1, "water": assays().values[:, 1] + 1})
    fat, water = (scene_of(data, kind=method, response=name, components=2) for name in data.numbers)
    edits = all_edits(kind, fat, PlotEdits(y_title="Fat (%)"))
    assert draw(kind, styled(fat, edits=edits)).y.title == "Fat (%)"
    assert draw(kind, styled(water, edits=edits)).y.title == draw(kind, water).y.title
    older = styled(fat, edits={key.replace(" fat", ""): each for key, each in edits.items()})
    assert draw(kind, older).y.title == "Fat (%)" and all_edits(kind, older, PlotEdits()) == {}


@pytest.mark.parametrize(
    ("typed", "shown"), [("95%置信椭圆", "99%置信椭圆"), ("T² (95 %)", "T² (99%)"), ("top 5%", "top 5%"), ("", "")]
)
def test_a_level_in_a_reworded_legend_entry_follows_alpha(typed, shown):
    scene = styled(scene_of(assays(), alpha=0.01), legend_texts={" hotelling": typed})
    assert [line.legend for line in marks_of(draw("scores", scene), Lines) if line.legend_key == " hotelling"] == [
        shown
    ]


def test_an_auc_or_a_count_in_a_reworded_legend_entry_follows_the_model():
    scene = scene_of(replace(assays(), classes=tuple("ABA" * 10)), kind="plsda")
    scene = styled(scene, legend_texts={" roc 0": "Lot 1.2, AUC = 0.123", " higher": "Up (99)"})
    plain = styled(scene, legend_texts={})
    area = marks_of(draw("roc", plain), Lines)[1].legend.arguments["area"]
    assert marks_of(draw("roc", scene), Lines)[1].legend == f"Lot 1.2, AUC = {area:.3f}"
    (higher,) = (mark for mark in marks_of(draw("volcano", scene), Points) if mark.legend_key == " higher")
    assert higher.legend == f"Up ({len(higher.x)})"
