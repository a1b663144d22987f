"""The keys of a long table, against pandas."""

import numpy as np
import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

import pcastudio as ps
from pcastudio.files.tables.layout.long_form import by_first_row


@given(st.lists(st.integers(0, 12), max_size=40), st.sampled_from([1, 10**9, -0.5]))
def test_values_are_numbered_in_the_order_of_their_first_rows(codes, factor):
    values = np.array(codes, int) * factor
    assert by_first_row(values).tolist() == pd.factorize(values)[0].tolist()


def test_shuffled_results_with_stray_spaces_give_the_pivot_of_the_clean_ones(tmp_path):
    random = np.random.default_rng(3)
    names = pd.MultiIndex.from_product([[f"W{at}" for at in range(30)], ["Zn", "Cu", "Fe", "Mn", "Pb"]])
    clean = names.to_frame(index=False, name=["Sample", "Analyte"]).assign(Result=random.random(150).round(4))
    typed = clean.sample(frac=1, random_state=1)
    typed.loc[::7, "Sample"] += " "
    typed.loc[::4, "Analyte"] += "  "
    typed.to_csv(tmp_path / "long.csv", index=False)
    data = ps.read(tmp_path / "long.csv")
    expected = clean.pivot(index="Sample", columns="Analyte", values="Result")
    assert data.values.shape == expected.shape
    np.testing.assert_array_equal(data.values, expected.loc[list(data.samples), list(data.variables)])
