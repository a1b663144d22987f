"""Peak tables, long tables and spectra side by side, made here from one table of known values."""

import numpy as np
import pytest

import pcastudio as ps
from pcastudio.core.data.summary import what_was_read
from pcastudio.core.errors import Error
from pcastudio.core.messages import Remedy
from pcastudio.files.options import swapped
from pcastudio.files.reading import Pasted, read

RANDOM = np.random.default_rng(3)
COMPOUNDS = "Alanine Glucose Citrate Linalool Caffeine Rutin Limonene Hexanal Sucrose Proline Malate Betaine".split()
SAMPLES = ["Ctl_1", "Ctl_2", "Ctl_3", "Trt_1", "Trt_2", "Trt_3"]
AREAS = (RANDOM.lognormal(11, 1.5, 12) * RANDOM.lognormal(0, 0.3, (6, 12))).round(1)  # samples x compounds
MASSES, TIMES = RANDOM.uniform(80, 600, 12).round(4), np.sort(RANDOM.uniform(1, 20, 12)).round(2)


def pasted(rows):
    return Pasted("\n".join("\t".join(map(str, row)) for row in rows))


def peak_table(before, sample="{}", after=None, above=()):
    columns = {
        **before,
        **{sample.format(name): row for name, row in zip(SAMPLES, AREAS, strict=True)},
        **(after or {}),
    }
    return pasted([*above, list(columns), *zip(*columns.values(), strict=True)])


PLACE = {"mz": MASSES, "rt": TIMES}
COUNTS = RANDOM.integers(1, 4, 12)
PEAK_TABLES = {
    "xcms": peak_table(
        {"": range(12), **PLACE, "mzmin": MASSES - 0.01, "npeaks": COUNTS + 3, "Ctl": COUNTS, "Trt": 4 - COUNTS}
    ),
    "statistics first": peak_table(
        {"name": COMPOUNDS, "fold": TIMES / 9, "tstat": -TIMES, "pvalue": 1 / MASSES, **PLACE}
    ),
    "area and height": peak_table(
        PLACE,
        "{}.mzML Peak area",
        {f"{name}.mzML Peak height": row / 7 for name, row in zip(SAMPLES, AREAS, strict=True)},
    ),
    "prefixed": peak_table(
        {"Name": COMPOUNDS, "Calc. MW": MASSES, "RT [min]": TIMES, "Area (Max.)": AREAS.max(axis=0)},
        "Area: {}.raw (F1)",
        {
            "Group Area: Ctl": AREAS[:3].mean(axis=0),
            "Group Area: Trt": AREAS[3:].mean(axis=0),
            "Ratio: (Trt) / (Ctl)": TIMES,
        },
    ),
    "erah": peak_table({"AlignID": range(1, 13), "Factor": COUNTS, "tmean": TIMES, "FoundIn": COUNTS + 3}),
    "chinese": peak_table(
        {"序号": range(1, 13), "保留时间/min": TIMES, "化合物名称": COMPOUNDS, "匹配度": COUNTS + 90},
        after={"平均值": AREAS.mean(axis=0), "VIP": TIMES / 7},
        above=[["表2 挥发性成分"]],
    ),
    "unknown facts": peak_table(
        {"Compound": COMPOUNDS, **PLACE, "Kovats": TIMES * 60 + 700}, after={"logP": TIMES / 9}
    ),
    "unnamed means": peak_table(PLACE, after={"Ctl": AREAS[:3].mean(axis=0), "Trt": AREAS[3:].mean(axis=0)}),
    "no places": peak_table(
        {"Metabolite": COMPOUNDS, "HMDB": [f"HMDB{at:07}" for at in range(12)]}, after={"Mean": AREAS.mean(axis=0)}
    ),
    "intensities": peak_table(
        {"Protein IDs": [f"P{at}7" for at in range(12)], "Gene names": COMPOUNDS, "Score": TIMES}, "LFQ intensity {}"
    ),
}


@pytest.mark.parametrize("kind", PEAK_TABLES)
def test_a_peak_table_gives_its_injections(kind):
    for options in ({}, {"orientation": "columns"}):
        data = read(PEAK_TABLES[kind], **options)
        assert data.samples == tuple(SAMPLES)
        np.testing.assert_array_equal(data.values, AREAS)


def test_samples_may_be_named_like_statistics():
    names = ["SD_1", "SD_2", "SD_3", "MS1", "MS2", "MS3"]
    assert read(pasted([[*PLACE, *names], *zip(MASSES, TIMES, *AREAS, strict=True)])).samples == tuple(names)


def test_columns_numbered_under_their_groups_are_no_replicates():
    above = [["", "", "Ctl", "", "", "Trt"], ["Name", "RT", 1, 2, 3, 1, 2, 3]]
    data = read(pasted([*above, *zip(COMPOUNDS, TIMES, *AREAS, strict=True)]))
    assert data.samples == tuple(name.replace("_", " ") for name in SAMPLES)


def test_the_choices_work_on_a_peak_table():
    above = [["", "Class", *"aaabbb"], ["", "Order", 6, 5, 4, 3, 2, 1]]
    source = peak_table(PLACE, above=above)
    data = read(source)
    assert (data.variables[0], data.classes, list(data.numbers)) == (
        f"{MASSES[0]}@{TIMES[0]}",
        tuple("aaabbb"),
        ["Order"],
    )
    assert not data.questions
    chosen = read(source, header="A", samples="C:E", ignore="4:13", classes="Order")
    assert (chosen.variables, chosen.classes) == (tuple(map(str, MASSES[10:])), ("6", "5", "4"))
    assert read(source, expected=chosen.variables).variables[10:] == chosen.variables
    assert read(source, **swapped({"samples": "C:E"}, data.orientation)).orientation == "rows"


def test_blanks_and_controls_are_named_and_can_be_left_out():
    source = peak_table(
        PLACE, after={"QC01": AREAS.mean(axis=0) + TIMES * 99, "Blank_2": TIMES * 9, "Blanket": AREAS[0] + 1}
    )
    data = read(source)
    (notice,) = (notice for notice in data.notices if notice.remedy is Remedy.EXCLUDE)
    assert (len(data), notice.about.samples) == (9, (6, 7))
    assert read(source, controls="drop").samples == (*SAMPLES, "Blanket")


@pytest.mark.parametrize("corner", ["", "Compound"])
@pytest.mark.parametrize("values", [AREAS, np.log10(AREAS).round(3)], ids=["raw", "logged"])
def test_names_show_which_way_a_table_runs(corner, values):
    down = read(pasted([[corner, *SAMPLES], *zip(COMPOUNDS, *values, strict=True)]), classes_from="none")
    across = read(pasted([["", *COMPOUNDS], *zip(SAMPLES, *values.T, strict=True)]), classes_from="none")
    assert down.values.tolist() == across.values.tolist() == values.tolist()
    assert (len(down.questions), across.notices) == (1, ())


def test_a_table_of_samples_with_a_retention_time_is_no_peak_table():
    def reading(names):
        rows = zip(names, TIMES, MASSES * 9, 1 / TIMES, AREAS[0], strict=True)
        return read(pasted([["Sample", "RT", "Tailing", "Skew", "Plates"], *rows]))

    runs, compounds = reading(f"run{at}" for at in range(12)), reading(COMPOUNDS)
    assert (runs.values.shape, runs.notices) == ((12, 4), ())
    assert (compounds.values.shape, len(compounds.questions)) == ((12, 4), 1)


def results(headers, line):
    return [headers, *(line(SAMPLES[row], COMPOUNDS[column], value) for (row, column), value in np.ndenumerate(AREAS))]


PLAIN = results(["Sample", "Analyte", "Result"], lambda *cells: cells)
LONG_TABLES = {
    "plain": PLAIN,
    "shuffled": [PLAIN[0], *(PLAIN[at] for at in RANDOM.permutation(range(1, 73)))],
    "unknown headers": results(["Was", "Wo", "Wieviel"], lambda sample, name, value: (name, sample, value)),
    "named once": results(
        ["Sample", "Compound", "Area"], lambda sample, name, value: (sample if name == "Alanine" else "", name, value)
    ),
    "melted": results(["id", "variable", "value"], lambda *cells: cells),
    "chinese": results(["样品编号", "检测项目", "检测结果", "单位"], lambda *cells: (*cells, "mg/L")),
    "laboratory": results(
        ["Lab", "Date", "Sample ID", "Parameter", "RT", "Result", "Unit", "LOD", "Flag"],
        lambda sample, name, value: (
            "X",
            "2024-03-01",
            sample,
            name,
            len(name) + value % 1,
            value,
            "mg/L",
            len(name),
            "J" if value < 3e4 else "",
        ),
    ),
}


@pytest.mark.parametrize("kind", LONG_TABLES)
def test_a_long_table_is_pivoted(kind):
    data = read(pasted(LONG_TABLES[kind]))
    rows, columns = map(data.samples.index, SAMPLES), map(data.variables.index, COMPOUNDS)
    np.testing.assert_array_equal(data.values[np.ix_(list(rows), list(columns))], AREAS)
    assert data.values.shape == AREAS.shape and data.questions[0].answers[0].options == {"orientation": "long"}


def test_repeats_in_a_long_table_have_their_choices():
    once_more = pasted([*PLAIN, [SAMPLES[0], COMPOUNDS[0], AREAS[0, 0] + 10]])
    assert read(once_more).values[0, 0] == pytest.approx(AREAS[0, 0] + 5)
    assert read(once_more, repeats="first").values.tolist() == AREAS.tolist()
    twice = read(pasted([*PLAIN, *((sample, name, 2 * value) for sample, name, value in PLAIN[1:])]))
    assert twice.samples == 2 * tuple(SAMPLES) and twice.values.tolist() == [*AREAS.tolist(), *(2 * AREAS).tolist()]


def test_the_columns_of_a_long_table_can_be_named():
    rows = results(
        ["a", "b", "c", "d", "Group"], lambda sample, name, value: (sample, name, value, 2 * value, sample[:3])
    )
    rows[5] = (*rows[5][:3], "<4", "Ctl")
    data = read(pasted(rows), names="b", analytes="a", values="d")
    assert (data.samples, data.variables, data.classes) == (tuple(COMPOUNDS), tuple(SAMPLES), None)
    assert data.values[4, 0] == 2 and any("'<4' in D6" in notice for notice in data.notices)
    assert read(pasted(rows), values="c").classes == ("Ctl",) * 3 + ("Trt",) * 3
    with pytest.raises(ps.Error, match="different columns"):
        read(pasted(rows), names="a", analytes="a")


def test_one_long_test_sample_gets_the_scores_that_it_has_among_others():
    model = ps.fit(read(pasted(PLAIN)), 2)
    alone = read(pasted(PLAIN[:13]), fitted_on=model)
    assert not alone.questions
    np.testing.assert_allclose(model.project(alone).scores, model.training.scores[:1])


def test_mixed_units_are_read_only_on_the_users_word():
    rows = results(["Sample", "Analyte", "Result", "Unit"], lambda *cells: (*cells, "mg/L"))
    rows[2] = (*rows[2][:3], "µg/L")
    with pytest.raises(Error, match="none is converted: Glucose") as refusal:
        read(pasted(rows))
    data = read(pasted(rows), **refusal.value.questions[0].answers[0].options)
    assert any("none is converted: Glucose." in notice for notice in data.notices)


def test_a_designed_experiment_is_not_long():
    rows = [
        [site, season, *AREAS[at % 6, :3] + at]
        for at, (site, season) in enumerate((a, b) for a in "PQRS" for b in ("wet", "dry", "cold"))
    ]
    data = read(pasted([["Site", "Season", "Ca", "Mg", "Yield"], *rows]))
    assert (data.values.shape, data.notices) == ((12, 3), ())


def band(x, height):
    return (height * np.exp(-(((x - 450) / 20) ** 2))).round(6)


@pytest.mark.parametrize("headers", [[], [["X", "Y", "Shift", "Counts"]]])
def test_a_map_gives_a_spectrum_per_position(headers):
    x = np.arange(400.0, 500, 2)
    rows = [(a, b, *point) for a in (0, 5) for b in (0, 5, 10) for point in zip(x, band(x, 1 + a + b / 7), strict=True)]
    data = read(pasted([*headers, *rows]))
    assert data.axis.positions.tolist() == x.tolist() and len(set(data.samples)) == 6
    np.testing.assert_array_equal(data.values[4], band(x, 6 + 5 / 7))


def side_by_side(axes, headers):
    columns = [
        column for at, x in enumerate(axes) for column in ([*headers(at)[0], *x], [*headers(at)[1], *band(x, at + 1)])
    ]
    height = max(map(len, columns))
    return pasted(zip(*([*column, *[""] * (height - len(column))] for column in columns), strict=True))


@pytest.mark.parametrize(
    "headers",
    [
        lambda at: ([f"oil{at}", "Wavelength (nm)"], ["", "Abs"]),
        lambda at: (["nm"], [f"oil{at}"]),
        lambda at: ([f"oil{at}", "X"], ["", "Y"]),
    ],
)
def test_spectra_side_by_side_are_put_on_the_range_that_all_cover(headers):
    data = read(side_by_side([np.arange(400.0, 500), np.arange(520.0, 409, -1), np.arange(400, 490.2, 0.25)], headers))
    x = np.arange(410.0, 491)
    assert (data.samples, data.axis.positions.tolist(), data.questions) == (("oil0", "oil1", "oil2"), x.tolist(), ())
    np.testing.assert_array_equal(data.values, [band(x, height) for height in (1, 2, 3)])


def test_a_test_spectrum_does_not_depend_on_the_axis_beside_it():
    def sheet(axes):
        return read(side_by_side(axes, lambda at: (["nm"], [f"oil{at}"])))

    wanted, own = np.arange(420.0, 480, 2), np.arange(400.3, 500)
    model = ps.fit(sheet([wanted] * 4), 1)
    firsts = np.arange(401.0, 500, 3), np.arange(400.7, 500, 5)
    found = [model.project(sheet([first, own])).data.values[1] for first in firsts]
    np.testing.assert_array_equal(*found)
    np.testing.assert_allclose(found[0], np.interp(wanted, own, band(own, 2)))


def test_the_summary_says_what_was_taken():
    data = read(peak_table({"Name": COMPOUNDS, **PLACE}, above=[["", "", "Origin", *"aaabbb"]]))
    assert (
        what_was_read(data) == "6 samples (Ctl_1, Ctl_2, …), 12 variables (Alanine, Glucose, …), 2 classes from Origin"
    )


@pytest.mark.parametrize("size", [3, 6, 40])
def test_sorted_classes_and_replicates_are_no_spectra_in_columns(size):
    random = np.random.default_rng(size)
    values = (np.repeat(random.uniform(1, 9, (120 // size, 4)), size, axis=0) + random.normal(0, 0.1, (120, 4))).round(
        2
    )
    data = read(pasted([["sweet", "sour", "bitter", "salty"], *values]))
    assert (data.values.tolist(), data.notices) == (values.tolist(), ())


def test_a_test_table_with_samples_in_columns_is_not_one_long_sample():
    source = pasted([["Compound", "Mode", "a", "b"], *zip(COMPOUNDS, ["pos"] * 12, *AREAS[:2], strict=True)])
    assert read(source, expected=COMPOUNDS).values.tolist() == AREAS[:2].tolist()


def test_totals_and_spellings_make_no_variables():
    peaks = Pasted(
        f"{peak_table({'ID': range(12), **PLACE}).text}\nTotal\t\t\t" + "\t".join(map(str, AREAS.sum(axis=1)))
    )
    rows = [
        *PLAIN[:20],
        (PLAIN[20][0], f"{PLAIN[20][1].upper()}.", PLAIN[20][2]),
        *PLAIN[21:],
        ("Total", "", AREAS.sum()),
    ]
    assert read(peaks).values.tolist() == read(pasted(rows)).values.tolist() == AREAS.tolist()
    assert any("'HEXANAL.' as 'Hexanal'" in notice for notice in read(pasted(rows)).notices)
