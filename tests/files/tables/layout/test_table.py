"""The layout finder, on tables whose right reading is known because they are made here."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pcastudio.core.errors import Error
from pcastudio.files.reading import Pasted, read

NAMES = ["Alcohol", "NA", "Ash", "Sn", "Total phenols", "Mg", "Acid number", "Se"]


def pasted(rows):
    return Pasted("\n".join("\t".join(map(str, row)) for row in rows))


def flipped(rows):
    width = max(map(len, rows))
    return list(zip(*([*row, *[""] * (width - len(row))] for row in rows), strict=True))


def measured(count=12, width=4, seed=0):
    return ((1 + np.random.default_rng(seed).random((count, width))) * 10.0 ** (np.arange(width) % 4)).round(4)


def table(count=12):
    return [["Sample", *NAMES[:4]], *([f"S{at}", *row] for at, row in enumerate(measured(count)))]


def curves(count=8):
    return (np.sin(np.arange(60) / 9) + 2 + np.random.default_rng(0).random((count, 1))).round(4)


def with_column(rows, header, cells, place=None):
    return [
        [*row[:place], cell, *(row[place:] if place is not None else ())]
        for row, cell in zip(rows, [header, *cells], strict=True)
    ]


@settings(max_examples=120)
@given(
    st.integers(6, 20),
    st.integers(3, 8),
    st.sets(st.sampled_from(["title", "units", "blank", "mean", "note", "ids", "codes", "flip", "indent", "date"])),
    st.integers(0, 99),
)
def test_any_mix_of_habits_gives_the_clean_table(count, width, habits, seed):
    values = measured(count, width, seed)
    samples = [str(101 + at) if "ids" in habits else f"W{at:02}" for at in range(count)]
    classes = [str(1 + at % 2) if "codes" in habits else "AB"[at % 2] for at in range(count)]
    rows = [
        ["Sample", "Class", *NAMES[:width]],
        *([*labels, *row] for *labels, row in zip(samples, classes, values, strict=True)),
    ]
    if "date" in habits:
        rows = with_column(rows, "Date", ["2024-03-01"] * count)
    if "mean" in habits:
        rows += [["Mean", "", *values.mean(axis=0).round(3)], ["SD", "", *values.std(axis=0, ddof=1).round(3)]]
    if "blank" in habits:
        rows.insert(4, [])
    if "units" in habits:
        rows.insert(1, ["", "", *["mg/L", "%", "g/L"] * 3][: width + 2])
    if "flip" in habits:
        rows = flipped(rows)
    if "title" in habits:
        rows = [["Harvest 2024"], ["Batch", 7], [], *rows]
    if "note" in habits:
        rows += [[], ["* three determinations"]]
    data = read(pasted([["", *row] for row in rows] if "indent" in habits else rows))
    np.testing.assert_array_equal(data.values, values)
    assert (data.samples, data.classes, data.variables) == (tuple(samples), tuple(classes), tuple(NAMES[:width]))
    assert not data.questions


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("X", range(1, 13)),
        ("Latitude", np.linspace(40.1, 47.3, 12)),
        ("Alcohol SD", np.linspace(0.1, 0.3, 12)),
        ("Total", np.linspace(98.2, 101.1, 12)),
        ("Oil", [0, 1, 2] * 4),
        ("Methyl groups", [0, 1, 2] * 4),
        ("", np.linspace(3.3, 9.1, 12)),
        ("Hardness", ["10-12", "12-14", "8-10"] * 4),
    ],
)
def test_a_doubtful_column_stays_out_until_it_is_called_in(header, cells):
    source = pasted(with_column(table(), header, cells))
    data = read(source)
    (question,) = data.questions
    assert data.variables == tuple(NAMES[:4])
    kept_out, called_in = (read(source, **answer.options) for answer in question.answers)
    assert (len(kept_out.variables), kept_out.questions, len(called_in.variables)) == (4, (), 5)


def test_no_element_is_taken_for_a_word():
    elements = "In As Se Sn No Y Nd Na I S N P U La Sr Si Co Be Ca Ta Te NO CO".split()
    data = read(
        pasted([["Sample", *elements], *([f"S{at}", *row] for at, row in enumerate(measured(8, len(elements))))])
    )
    assert (data.variables, data.notices) == (tuple(elements), ())


def test_scores_are_not_codes():
    scores = np.random.default_rng(0).integers(1, 4, (14, 3))
    data = read(pasted([["Wine", "sweet", "sour", "bitter"], *([f"w{at}", *row] for at, row in enumerate(scores))]))
    assert (data.values.tolist(), data.notices) == (scores.tolist(), ())


@pytest.mark.parametrize(
    ("form", "first", "unit", "quantity"),
    [("{}", 400, "", ""), ("{} nm", 400, "nm", "wavelength"), ("X{}", 400, "", ""), ("{}", 1, "", "point_number")],
)
def test_headers_become_the_axis(form, first, unit, quantity):
    rows = [["ID", *map(form.format, range(first, first + 60))], *([f"s{at}", *row] for at, row in enumerate(curves()))]
    data = read(pasted(with_column(rows, "Ripeness", np.linspace(1.1, 3, 8))))
    assert (data.axis.positions.tolist(), data.axis.unit, data.axis.quantity) == (
        list(range(first, first + 60)),
        unit,
        quantity,
    )
    assert list(data.numbers) == ["Ripeness"] and "Ripeness" in data.questions[0].text


@pytest.mark.parametrize("headers", [range(2001, 2013), [43, 57, 71, 91, 105, 119, 152, 155, 204, 207, 281, 355]])
def test_years_and_peaks_are_no_spectrum(headers):
    data = read(pasted([["Sample", *headers], *([f"s{at}", *row] for at, row in enumerate(measured(6, 12)))]))
    assert (data.variables, data.axis, len(data)) == (tuple(map(str, headers)), None, 6)


def test_spectra_that_each_have_their_own_axis_column():
    def export(shift):
        pairs = [
            ([f"oil{at}", "Wavelength (nm)", *np.arange(400, 460) + at * shift], ["", "Abs", *row])
            for at, row in enumerate(curves(3))
        ]
        return pasted(flipped([row for pair in pairs for row in pair]))

    data = read(export(0.01))
    assert (data.samples, data.values.tolist(), data.axis.unit) == (("oil0", "oil1", "oil2"), curves(3).tolist(), "nm")
    shifted = read(export(3))
    assert shifted.axis.positions.tolist() == list(range(406, 460))
    assert shifted.values.tolist() == [row[6 - 3 * at : 60 - 3 * at] for at, row in enumerate(curves(3).tolist())]


@pytest.mark.parametrize("place", ["first", "after a count", "last"])
def test_the_axis_of_spectra_in_columns_may_stand_anywhere(place):
    positions, spectra = ["Wavelength", *range(400, 460)], [[f"s{at}", *row] for at, row in enumerate(curves(3))]
    rows = {"first": [positions, *spectra], "last": [*spectra, positions]}
    data = read(pasted(flipped(rows.get(place, [["Pixel", *range(60)], positions, *spectra]))))
    assert (data.values.tolist(), data.axis.positions[0], data.questions) == (curves(3).tolist(), 400, ())


def test_samples_in_columns_with_no_class_row_are_asked_about():
    data = read(pasted(flipped(table())))
    assert data.values.tolist() == measured().tolist()
    assert data.questions[0].answers[0].options == {"orientation": "columns"}


def test_headings_between_samples_and_labels_written_once_are_classes():
    rows = table()
    wanted = ("Red",) * 6 + ("White",) * 6
    assert read(pasted([rows[0], ["Red"], *rows[1:7], [], ["White"], *rows[7:]])).classes == wanted
    once = pasted(with_column(rows, "Class", ["Red", *[""] * 5, "White", *[""] * 5], 0))
    assert read(once).classes == wanted and read(once).questions
    assert read(once, fill_down=False).classes[:2] == ("Red", None)


def test_group_headings_tell_repeated_names_apart():
    data = read(pasted([["", "Leaf", "", "Root", ""], ["Sample", "Ca", "Mg", "Ca", "Mg"], *table()[1:]]))
    assert data.variables == ("Leaf Ca", "Leaf Mg", "Root Ca", "Root Mg")


def test_a_sample_called_sd_is_kept_and_a_nameless_mean_is_not():
    data = read(pasted([*table(), ["SD", *measured(1, seed=5)[0]]]))
    assert data.samples[-1] == "SD" and data.questions
    assert len(read(pasted([NAMES[:4], *measured(), measured().mean(axis=0)]))) == 12


def test_placeholders_are_unique_and_replicates_are_not():
    rows = table(8)
    rows[1][0], rows[2][0], rows[3][0], rows[4][0] = "Sample 2", "", "r", "r"
    assert read(pasted(rows)).samples[:4] == ("Sample 2", "Sample 2*", "r", "r")


def test_a_class_is_one_however_it_is_typed():
    data = read(pasted(with_column(table(4), "Class", ["Barolo", "barolo ", "Barolo.", "Barbera"])))
    assert data.classes == ("Barolo", "Barolo", "Barolo", "Barbera")


def test_odd_cells_have_their_choices():
    source = Pasted("n,a,b\nx,12%,-999\ny,5%,4\nz,7%,6\n")
    np.testing.assert_array_equal(read(source).values[0], [12, np.nan])
    assert len(read(source).questions) == 2
    assert read(source, annotated="fraction", missing_code="none").values[0].tolist() == [0.12, -999]


def test_one_test_row_keeps_every_variable():
    data = read(Pasted("Sample,Year,Ca,Mg,Na\nA,2020,bad,,3\n"), expected=["year", "Ca", "Mg", "Na"])
    np.testing.assert_array_equal(data.values, [[2020, np.nan, np.nan, 3]])
    assert read(Pasted("Sample,A\nCa,1.5\nMg,2\n"), expected=["Ca", "Mg"]).values.tolist() == [[1.5, 2]]


def test_every_role_can_be_set():
    rows = [["junk"], *with_column(table(), "K", range(12))]
    options = {"range": "A2:F9", "header": 2, "samples": "3:5,7", "names": "none", "classes": "A"}
    data = read(pasted(rows), **options, variables="K", information=["ash"], ignore="B:C")
    assert (data.variables, data.classes, list(data.numbers)) == (("Sn", "K"), ("S0", "S1", "S2", "S4"), ["Ash"])
    with pytest.raises(Error, match="no column 'Colour'"):
        read(pasted(rows), classes="Colour")
    with pytest.raises(Error, match="both variables and ignore"):
        read(pasted(rows), variables="Ash", ignore="D")


@pytest.mark.parametrize("labels", [[], ["Sample"], ["Sample", "Class"]])
@pytest.mark.parametrize("axis", [np.arange(1100, 1300, 2), np.linspace(4000, 650, 1738).round(2)])
def test_a_header_of_wavelengths_alone_is_no_sample(labels, axis):
    with pytest.raises(Error, match="no samples below the header"):
        read(pasted([[*labels, *axis]]))


def test_one_smooth_spectrum_alone_is_a_sample():
    spectrum = np.exp(-np.arange(100) / 60).round(6)
    np.testing.assert_array_equal(read(pasted([["S1", *spectrum]])).values, [spectrum])
