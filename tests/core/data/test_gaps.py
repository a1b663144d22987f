"""Cells that hold no plain number: in the training table, and in a test table under its model."""

import numpy as np
import pandas as pd
import pytest

import pcastudio as ps
from pcastudio.core.data import editing
from pcastudio.core.data.cell_methods import cell_sentences
from pcastudio.files.reading import Pasted

nan = np.nan
LEAD = ["0.5", "<0.2", "n.d.", "2", "#DIV/0!", "", "1", "3", "4", "0"]


def table(lead, **options):
    """Two plain variables, and Pb with these cells."""
    lines = [f"s{row},{10 + row % 4 + row / 7:.2f},{5 + row % 3 - row / 9:.2f},{cell}" for row, cell in enumerate(lead)]
    return ps.read(Pasted("\n".join(["Sample,Ca,Mg,Pb", *lines])), **options)


def seen(model, lead, **options):
    """What the model makes of these test cells, which is the same in Python and in the window."""
    plain, helped = (model.project(table(lead, **options, **more)) for more in ({}, {"fitted_on": model}))
    np.testing.assert_array_equal(plain.data.values, helped.data.values)
    return plain.data.values[:, 2]


@pytest.mark.parametrize(
    ("options", "filled"),
    [
        ({}, [0.1, 0.1, nan, nan]),
        ({"text_cells": "missing"}, [nan, nan, nan, nan]),
        ({"text_cells": "zero"}, [0, 0, 0, nan]),
        ({"blanks": "zero"}, [0.1, 0.1, nan, 0]),
        ({"detection_limits": ["pb=0.08"]}, [0.04, 0.04, nan, nan]),
    ],
)
def test_each_choice_fills_its_own_cells_in_training_and_test_alike(options, filled):
    train = table(LEAD, **options)
    np.testing.assert_allclose(train.values[[1, 2, 4, 5], 2], filled)
    np.testing.assert_allclose(seen(ps.fit(train, 1), ["<0.2", "n.d.", "#DIV/0!", "", "0.001", "7"])[:4], filled)


def test_a_value_below_the_limit_is_low_and_not_unknown():
    model = ps.fit(table([f"{12 + row % 5 / 3:.2f}" for row in range(20)]), 1)
    np.testing.assert_allclose(seen(model, ["<0.01", "未检出", "ND", "12"]), [0.005, 2.4, 2.4, 12])
    assert model.project(table(["<0.01", "未检出", "12.5"])).outside.tolist() == [True, True, False]


def test_only_training_rows_in_use_set_the_substitute():
    model = ps.fit(table(LEAD), 1, exclude_samples=["s0"])
    assert seen(model, ["n.d.", "1e-6"])[0] == pytest.approx(1 / 5)
    without = ps.fit(table(LEAD).take(np.arange(1, 10)), 1)
    np.testing.assert_allclose(model.training.scores, without.training.scores)
    assert editing.set_value(table(LEAD), 0, 2, "0.05").values[2, 2] == pytest.approx(0.01)


@pytest.mark.parametrize(
    ("lead", "constant"), [(["n.d."], 0), (["<0.01"], 0.005), (["<0.01", "<0.02", "ND"], 0.01), (["0", "<0.01"], 0)]
)
def test_a_variable_that_was_never_detected_stays_as_one_constant(lead, constant):
    model = ps.fit(table(lead * 12), 1)
    assert model.variables[2] == "Pb"
    np.testing.assert_array_equal(seen(model, ["n.d.", "<0.01", "<5", "0", "900"]), [constant] * 4 + [900])
    assert model.project(table(["<5", "0", "900"])).outside.tolist() == [False, False, True]


def test_an_assumed_code_is_stored_and_no_row_decides_for_another():
    coded = table(["999", *"1234567"])
    assert ps.fit(coded, 1).fingerprint == ps.fit(table(["999", *"1234567"], missing_code=999.0), 1).fingerprint
    np.testing.assert_array_equal(seen(ps.fit(coded, 1), ["999", "500", "-999"]), [nan, 500, nan])
    plain = ps.fit(table("12345678"), 1)
    np.testing.assert_array_equal(seen(plain, ["999", "1", "2"]), [999, 1, 2])
    np.testing.assert_array_equal(seen(plain, ["-999", "-9999", "-20000"]), [nan, nan, -20000])
    np.testing.assert_array_equal(seen(plain, ["777", "1"], missing_code=777), [nan, 1])
    np.testing.assert_array_equal(seen(ps.fit(table("12345678", missing_code="none"), 1), ["-999", "1"]), [-999, 1])


def test_the_models_choice_overrules_the_test_files_and_says_so():
    model = ps.fit(table(["5%", *"1234567"], annotated="fraction", text_cells="zero"), 1)
    np.testing.assert_allclose(seen(model, ["12%", "<4"], annotated="text", text_cells="half"), [0.12, 0])
    notices = " ".join(model.project(table(["1", "<4"], text_cells="half")).notices)
    assert "not used: text_cells" in notices and "Set to zero" in notices and "half the" not in notices


@pytest.mark.parametrize("lead", [["n.d."], ["<0.2"], ["lost"], [""], ["NA"], ["12%"], ["lost", "broken", "2"]])
def test_a_few_odd_rows_are_read_as_they_are_among_many(lead):
    model = ps.fit(table(LEAD), 1)
    np.testing.assert_array_equal(seen(model, lead), seen(model, [*lead, *"12345678"])[: len(lead)])


@pytest.mark.parametrize("lead", [[*LEAD[:4], "−1.5", "2.5±0.1", *LEAD[5:]], ["<0.01"] * 8])
def test_a_dataframes_cells_are_read_as_a_files_are(lead):
    data = table(lead)
    frame = pd.DataFrame({"Ca": data.values[:, 0], "Mg": data.values[:, 1], "Pb": lead}, index=data.samples)
    model = ps.fit(frame, 1)
    assert model.fingerprint == ps.fit(data, 1).fingerprint
    np.testing.assert_allclose(model.project(frame[1:3]).scores, model.training.scores[1:3])
    assert ps.read(frame, text_cells="zero").values[1, 2] == 0


def test_a_mean_with_its_deviation_is_no_question():
    data = table(["2.5±0.1", "12.3a ± 0.2", "3.0±0.1bc"])
    assert (data.values[:, 2].tolist(), data.notices) == ([2.5, 12.3, 3], ())


def test_methods_say_what_was_done():
    said = " ".join(cell_sentences(ps.fit(table(LEAD, detection_limits=["Pb=0.08"]), 1).source))
    assert "half of that limit" in said and "2 training values" in said and "0.08 for Pb" in said
    assert "set to zero" in " ".join(cell_sentences(ps.fit(table(LEAD, text_cells="zero"), 1).source))
    plain = ps.fit(table("12345678"), 1)
    assert not cell_sentences(plain.source)
    assert cell_sentences(plain.source, [plain.project(table(["n.d.", "1"])).data])


@pytest.mark.parametrize(("entry", "cause"), [("Pb=0", "above zero"), ("Pb", "above zero"), ("Zn=1", "named Zn")])
def test_a_bad_limit_is_refused(entry, cause):
    with pytest.raises(ps.Error, match=cause):
        table(LEAD, detection_limits=[entry])


@pytest.mark.parametrize(("written", "stand_in"), [("<0.01", 0.005), ("n.d.", 0.1), ("0", 0)])
def test_how_a_non_detect_is_written_sets_no_sample_apart(written, stand_in, tmp_path):
    model = ps.fit(table(["0.5", *[written] * 23]), 1)
    ps.save(model, tmp_path / "lead.pcamodel")
    loaded, cells = ps.load(tmp_path / "lead.pcamodel"), ["<0.01", "n.d.", "0", "<3", "0.3"]
    np.testing.assert_allclose(seen(loaded, cells), [stand_in] * 4 + [0.3])
    assert loaded.fingerprint == model.fingerprint
    assert "own low values" in " ".join(cell_sentences(model.source, [model.project(table(cells)).data]))


def test_a_coarser_limit_does_not_make_a_test_value_high():
    model = ps.fit(table([f"{0.02 + row / 300:.3f}" for row in range(20)]), 1)
    np.testing.assert_allclose(seen(model, ["<0.5", "<0.01", "0"]), [0.02, 0.005, 0])


def test_a_test_number_is_not_changed_without_a_note():
    model = ps.fit(table(["0.5", *["<0.01"] * 23]), 1)
    assert "2 numbers of Pb" in " ".join(model.project(table(["0", "0.001", "0.3"])).notices)
