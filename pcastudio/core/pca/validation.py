"""Cross-validation of a PCA: how well it predicts, and how far samples that it has not seen lie from it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pcastudio.core.numerics.arrays import Floats, Ints, row_blocks
from pcastudio.core.numerics.distributions import stand_apart
from pcastudio.core.parallel import side_by_side
from pcastudio.core.pca.basis import Basis
from pcastudio.core.pca.prediction_errors import prediction_errors
from pcastudio.core.preprocessing.scaling import Scaling
from pcastudio.core.training.preparation import Training

_MOST_ROWS = 1000  # at a time
# Where the rows left out set the scaling, as in a table of mostly zeros, the whole table's products would steer a fold
# away from them, and their T² would be too small. This bounds the root mean square of the weights' relative changes.
_SAME_SCALING = 0.04


@dataclass(frozen=True, eq=False)
class Validation:
    """A row per training sample and a column per number of components, from the fold that left that sample out."""

    t2: Floats
    q: Floats
    errors: Floats  # squared error when each cell is predicted from the other cells of its row
    totals: Floats  # the same with no components

    @property
    def q2(self) -> Floats:
        errors, total = self.usual
        return 1 - errors.sum(axis=0) / (total or 1)

    @cached_property
    def usual(self) -> tuple[Floats, float]:
        """The errors and their total, without the few samples that would otherwise be all of them."""
        usual = ~stand_apart(self.errors.min(axis=1))
        return self.errors[usual], float(self.totals[usual].sum())


@dataclass(frozen=True, eq=False)
class Guide:
    """The products of all scaled rows. They only tell a fold where to look for its components."""

    scaling: Scaling
    gram: Floats

    def for_fold(self, taken: Ints, scaling: Scaling) -> Floats | None:
        changes = (scaling.weights - self.scaling.weights) * self.scaling.divisors
        if changes @ changes > _SAME_SCALING**2 * np.count_nonzero(self.scaling.weights):
            return None
        products = self.gram[taken][:, taken]
        if scaling.method != "none":
            products -= products.mean(axis=0)
            products -= products.mean(axis=1, keepdims=True)
        return products


def cross_validate(training: Training, count: int, guide: Guide | None = None) -> Validation:
    t2, q, errors = np.zeros((3, len(training.data), count))
    totals = np.zeros(len(training.data))

    def validate(left_out: Ints) -> None:
        taken, kept, unseen = training.split(left_out)
        scaling, kept = Scaling.learn(kept, training.scaling, overwrite=True)
        gram = guide.for_fold(taken, scaling) if guide else None
        basis = Basis.learn(kept, count, scaling, rough=True, gram=gram)
        del kept
        # A fold can have fewer components than the whole set; it then stands in with all that it has.
        reach = np.minimum(np.arange(1, count + 1), len(basis))
        for block in row_blocks(unseen, cells=min(2_000_000, _MOST_ROWS * unseen.shape[1])):
            rows, scaled = left_out[block], scaling.apply(unseen[block])
            scores, fold_q = basis.project(scaled)
            totals[rows] = total = np.fmax(scaled**2, 0.0).sum(axis=1)  # a gap gives 0
            t2[rows] = np.column_stack([0 * total, basis.t2(scores)])[:, reach]
            q[rows] = np.column_stack([total, fold_q])[:, reach]
            errors[rows] = np.column_stack([total, prediction_errors(basis, scaled, scores)])[:, reach]

    side_by_side(validate, training.folds, training.staged.size)
    return Validation(t2, q, np.nan_to_num(errors), totals)
