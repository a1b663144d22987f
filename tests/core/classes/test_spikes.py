"""One wild point in a training spectrum, as a cosmic ray or a typing error makes."""

from dataclasses import replace

import numpy as np
import pytest

import pcastudio as ps
from tests.synthetic import compounds, spectra


def spiked(data, height):
    values = np.array(data.values)
    values[3, 50] = height
    return replace(data, values=values)


def test_the_height_of_a_spike_plays_no_part_in_the_verdicts():
    training, new = spectra(40, 300), spectra(300, 300, seed=5)
    low, high = (ps.fit(spiked(training, height)).project(new).verdicts for height in (10, 1e7))
    assert list(low) == list(high)
    assert np.mean([verdict == own for verdict, own in zip(high, new.classes, strict=True)]) > 0.9


def test_the_samples_that_shared_its_fold_are_not_called_outliers():
    assert ps.fit(spiked(spectra(300, 2000), 1e8)).rows.gross == ("S4",)


@pytest.mark.parametrize("mark", [3.4e38, -1.23e34, 1e16])
@pytest.mark.parametrize("unit", [1e-6, 1e5])
def test_a_mark_for_no_value_is_refused_by_its_cell(mark, unit):
    data = spectra(30, 120)
    with pytest.raises(ps.Error, match=r"1100 of sample S4 is .* Correct that cell"):
        ps.fit(spiked(replace(data, values=data.values * unit), mark))


def test_a_test_spectrum_with_such_a_mark_is_rejected_and_changes_no_other():
    model, new = ps.fit(spectra(30, 120)), spectra(9, 120, seed=1)
    clean, marked = model.project(new), model.project(spiked(new, 3.4e38))
    assert marked.outside[3] and marked.verdicts[3] is None
    np.testing.assert_array_equal(np.delete(marked.q, 3), np.delete(clean.q, 3))


def test_named_variables_may_differ_by_any_factor():
    assert ps.fit(spiked(compounds(30, 60), 1e16)).rows.gross == ("S4",)
