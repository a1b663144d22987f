"""Cross-validation of a supervised model. All that learns is learned again in each fold."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from pcastudio.core import progress
from pcastudio.core.numerics.arrays import Flags, Floats, Ints, row_squares
from pcastudio.core.parallel import Result, side_by_side
from pcastudio.core.pls.components import Components, Method
from pcastudio.core.pls.extraction import Screen
from pcastudio.core.preprocessing.scaling import Scaling
from pcastudio.core.training.preparation import Training

# A component is worth having if it raises Q2 by this much. The search ends after so many that do not.
_LEAST_GAIN, _PATIENCE = 0.01, 2
_MOST_CELLS_KEPT = 20_000_000


@dataclass(frozen=True, eq=False, kw_only=True)
class Fold:
    kept: Ints
    left_out: Ints
    scaled: Floats  # the kept rows
    unseen: Floats  # the left-out rows, preprocessed and scaled as the kept ones teach


@dataclass(frozen=True, eq=False)
class Folds:
    """They can be gone through more than once, and are kept meanwhile if they are small."""

    training: Training
    left_out: list[Ints]
    _kept: dict[int, Fold] = field(default_factory=dict)

    def each(self, work: Callable[[Fold], Result]) -> list[Result]:
        cells = self.training.treated.size

        def on_fold(place: int) -> Result:
            fold = self._kept.get(place) or self._fold(self.left_out[place])
            if len(self.left_out) * cells <= _MOST_CELLS_KEPT:
                self._kept[place] = fold
            return work(fold)

        return side_by_side(on_fold, range(len(self.left_out)), cells)

    def _fold(self, left_out: Ints) -> Fold:
        progress.report()
        kept, rows, others = self.training.split(left_out)
        scaling, scaled = Scaling.learn(rows, self.training.scaling, overwrite=True)
        # A row that the relearned steps cannot treat says nothing, as the mean would.
        unseen = scaling.apply(others)
        for part in (scaled, unseen):
            part[np.isnan(row_squares(part))] = 0.0
        return Fold(kept=kept, left_out=left_out, scaled=scaled, unseen=unseen)


@dataclass(frozen=True, eq=False, kw_only=True)
class Unseen:
    """Training rows x numbers of components, each from the fold that left that row out."""

    predicted: Floats  # with a last axis for the responses
    scores: Floats
    t2: Floats
    q: Floats

    def distances(self, count: int) -> tuple[Floats, Floats]:
        return self.t2[:, count - 1], self.q[:, count - 1]

    def q2(self, y: Floats) -> Floats:
        errors = (self.predicted - y[:, None]) / y.std(axis=0)
        return 1 - (errors**2).mean(axis=(0, 2))


def cross_validate(folds: Folds, y: Floats, method: Method, whole: Components, screen: Screen | None) -> Unseen:
    """`whole` is the model of all rows, whose number of components and whose signs the folds follow."""
    count = len(whole)
    predicted = np.empty((len(y), count, y.shape[1]))
    scores, t2, q = np.zeros((3, len(y), count))

    def validate(fold: Fold) -> None:
        y_scaling, scaled_y = Scaling.learn(y[fold.kept], "autoscale")
        found = method(fold.scaled, scaled_y, count, screen)
        agreement = np.vecdot(found.rotation.T, whole.loadings[:, : len(found)].T)
        found = found.signed(np.where(agreement < 0, -1, 1))
        rows, residual = fold.left_out, fold.unseen.copy()
        estimate, distance = np.zeros((len(rows), y.shape[1])), np.zeros(len(rows))
        for place in range(count):
            # A fold can have fewer components than the whole set; it then stands in with all that it has.
            if place < len(found):
                scores[rows, place] = score = fold.unseen @ found.rotation[:, place]
                residual -= np.outer(score, found.loadings[:, place])
                estimate += np.outer(score, found.y_loadings[:, place])
                distance += score**2 * (len(fold.kept) - 1) / found.squares[place]
            predicted[rows, place] = y_scaling.undo(estimate)
            t2[rows, place], q[rows, place] = distance, row_squares(residual)

    folds.each(validate)
    return Unseen(predicted=predicted, scores=scores, t2=t2, q=q)


def choose_by_gain(q2: Floats, fewest: int) -> tuple[Ints, Flags]:
    """For each row of cumulative Q2, the number of components, and whether more could not change that."""
    fewest = min(fewest, q2.shape[1])
    counts, best = np.full(len(q2), fewest), q2[:, fewest - 1].copy()
    for count in range(fewest + 1, q2.shape[1] + 1):
        better = (q2[:, count - 1] >= best + _LEAST_GAIN) & (count - counts <= _PATIENCE)
        counts[better], best[better] = count, q2[better, count - 1]
    return counts, q2.shape[1] - counts >= _PATIENCE


def choose_by_one_error(errors: Floats) -> int:
    """From left-out errors, rows x numbers of components: the fewest that cannot be told from the best."""
    rmsecv = np.sqrt((errors**2).mean(axis=0))
    standard_errors = errors.std(axis=0, ddof=1) / np.sqrt(len(errors))
    return int(np.argmax(rmsecv - standard_errors <= rmsecv.min())) + 1
