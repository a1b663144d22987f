import numpy as np
import pandas as pd
import pytest

from pcastudio.core.classes.moments import Moments


@pytest.mark.parametrize("seed", range(5))
def test_the_moments_of_folds_join_to_those_of_their_rows(seed):
    random = np.random.default_rng(seed)
    rows = 1e6 + random.normal(size=(40, 6))
    rows[random.random(rows.shape) < 0.4] = np.nan
    known, fold = random.integers(-1, 3, 40), random.integers(0, 5, 40)
    rows[known == 1, 2] = np.nan
    rows[fold == 4] *= 1e30
    joined = Moments.joined([Moments.of(rows, np.where(fold == each, known, -1), 3) for each in range(4)])
    used = (fold < 4) & (known >= 0)
    by_class = pd.DataFrame(rows[used]).groupby(known[used])
    np.testing.assert_array_equal(joined.counts, by_class.count())
    np.testing.assert_allclose(joined.means, by_class.mean(), rtol=1e-14)
    np.testing.assert_allclose(joined.spreads, by_class.std().fillna(0), rtol=1e-7)
