"""The permutation test of a discriminant model.

It holds its nominal rate because the folds were dealt without regard to the classes, whole samples are shuffled, and
each shuffle chooses its own variables and number of components, as the true classes did.
"""

from dataclasses import dataclass
from functools import partial

import numpy as np

from pcastudio.core import progress
from pcastudio.core.latent.supervision import Permutations
from pcastudio.core.numerics.arrays import Floats, Ints
from pcastudio.core.parallel import side_by_side
from pcastudio.core.pls.extraction import Extraction, Screen, TimesGram
from pcastudio.core.pls.response import indicators
from pcastudio.core.pls.validation import Fold, Folds, choose_by_gain

SHUFFLES = 999
_CELLS_AT_ONCE, _CELLS_AT_ONCE_BY_VARIABLE = 500_000, 2_000_000
# Principal axes with less than this share of the largest one's variance are rounding.
_ROUNDING = 1e-13


@dataclass(frozen=True, kw_only=True)
class Search:
    """How the number of components is found. It is fixed where the two are equal."""

    fewest: int
    most: int


@dataclass(frozen=True, eq=False, kw_only=True)
class _Part:
    """One fold's rows, in the columns that make a shuffle cheapest."""

    fold: Fold
    seen: Floats  # a row for every training row, zero for those that are left out
    unseen: Floats
    times_gram: TimesGram
    axes: Floats | None  # each column as a row over the variables, where those are to be chosen


def shuffles(codes: Ints, places: Ints) -> tuple[Ints, Ints]:
    """The samples' classes, true and then shuffled, and each row's sample. `places` puts them in a fixed order."""
    _, first_rows, sample_of_row = np.unique(places * (codes.max() + 1) + codes, return_index=True, return_inverse=True)
    labels = np.tile(codes[first_rows].astype(np.int8), (SHUFFLES + 1, 1))
    np.random.default_rng(0).permuted(labels[1:], axis=1, out=labels[1:])
    return labels, sample_of_row


def permutation_test(
    scaled: Floats, folds: Folds, labels: Ints, sample_of_row: Ints, search: Search, screen: Screen | None
) -> Permutations:
    every = np.arange(len(scaled))
    whole = Fold(kept=every, left_out=every[:0], scaled=scaled, unseen=scaled[:0])
    part_of = partial(_part, rows=len(scaled), selects=screen is not None)
    parts = [part_of(whole), *folds.each(part_of)]
    classes = int(labels.max()) + 1
    truth = _standardised(indicators(labels[0, sample_of_row], classes))
    cells = len(truth) * max(parts[0].seen.shape)  # for one shuffle in one part
    size = max(1, _CELLS_AT_ONCE // cells)
    if screen:
        size = min(size, max(1, _CELLS_AT_ONCE_BY_VARIABLE // (len(truth) * scaled.shape[1])))
    likeness, r2y, q2 = np.empty((3, len(labels)))

    def validate(batch: slice) -> None:
        y = indicators(labels[batch][:, sample_of_row], classes)
        likeness[batch] = np.abs((np.vecdot(y, truth) / _spread(y.mean(axis=-1))).mean(axis=1)) / len(scaled)
        r2y[batch], q2[batch] = _validate(y, parts, search, screen)

    batches = [slice(start, start + size) for start in range(0, len(labels), size)]
    side_by_side(validate, batches, len(parts) * _CELLS_AT_ONCE)
    return Permutations(likeness=likeness, r2y=r2y, q2=q2)


def _part(fold: Fold, rows: int, selects: bool) -> _Part:
    progress.report()
    scaled, unseen, axes = fold.scaled, fold.unseen, None
    height, width = scaled.shape
    times_gram: TimesGram
    if selects and width <= height:
        times_gram = (scaled.T @ scaled).__rmatmul__
    elif width <= height:
        squares, vectors = _real_pairs(scaled.T @ scaled)
        scaled, unseen, times_gram = scaled @ vectors, unseen @ vectors, squares.__rmul__
    else:
        squares, vectors = _real_pairs(scaled @ scaled.T)
        lengths, spare = np.sqrt(squares), len(unseen) if selects else 0
        if selects:
            # Weights on chosen variables reach beyond the kept rows' axes, so each left-out row gets a column too.
            axes = np.vstack([(vectors / lengths).T @ scaled, unseen])
            unseen = np.eye(spare, len(axes), k=len(squares))
        else:
            unseen = unseen @ scaled.T @ vectors / lengths
        scaled, times_gram = np.pad(vectors * lengths, ((0, 0), (0, spare))), np.pad(squares, (0, spare)).__rmul__
    seen = np.zeros((rows, scaled.shape[1]))
    seen[fold.kept] = scaled
    return _Part(fold=fold, seen=seen, unseen=unseen, times_gram=times_gram, axes=axes)


def _real_pairs(gram: Floats) -> tuple[Floats, Floats]:
    squares, vectors = np.linalg.eigh(gram)
    real = squares > _ROUNDING * squares[-1]
    return squares[real], vectors[:, real]


class _Fit:
    """One fold's models for a batch of shuffles, and the errors that they make on its left-out rows."""

    def __init__(self, y: Floats, totals: Floats, part: _Part, screen: Screen | None) -> None:
        left_out = y[:, :, part.fold.left_out]
        shares = (totals - left_out.sum(axis=-1)) / len(part.fold.kept)
        self._spreads, self._unseen = _spread(shares), part.unseen
        # The rows are centred, so Y need not be.
        cross = (y.reshape(-1, y.shape[-1]) @ part.seen).reshape(*y.shape[:2], -1)
        cross /= self._spreads[:, :, None]
        selected = screen.select(cross, part.times_gram, part.axes) if screen else None
        self._extraction = Extraction(cross, part.times_gram, selected, part.axes)
        self._errors = left_out - shares[:, :, None]

    def add_component(self) -> tuple[Floats, Floats]:
        """The scaled sum of squares that it explains, and then each response's sum of squared errors."""
        component = self._extraction.next()
        scores = component.rotation @ self._unseen.T
        self._errors -= (component.y_loadings * self._spreads)[:, :, None] * scores[:, None]
        return component.y_squares, np.vecdot(self._errors, self._errors)

    def keep(self, versions: Ints) -> None:
        self._extraction.keep(versions)
        self._spreads, self._errors = self._spreads[versions], self._errors[versions]


def _validate(y: Floats, parts: list[_Part], search: Search, screen: Screen | None) -> tuple[Floats, Floats]:
    """R2Y and Q2 of each shuffle. One whose number of components is settled drops out, as most soon do."""
    versions, responses, rows = y.shape
    totals = y.sum(axis=-1)
    whole, *folds = fits = [_Fit(y, totals, part, screen) for part in parts]
    variances = _spread(totals / rows) ** 2
    explained, q2 = np.zeros((2, versions, search.most))
    counts, active = np.empty(versions, np.int64), np.arange(versions)
    for place in range(search.most):
        progress.report()
        explained[active, place] = whole.add_component()[0]
        errors = sum(fold.add_component()[1] for fold in folds)
        q2[active, place] = 1 - (errors / variances[active]).mean(axis=1) / rows
        counts[active], settled = choose_by_gain(q2[active, : place + 1], search.fewest)
        if settled.all():
            break
        if settled.any():
            active = active[~settled]
            for fit in fits:
                fit.keep(np.flatnonzero(~settled))
    chosen = np.arange(versions), counts - 1
    return explained.cumsum(axis=1)[chosen] / (responses * rows), q2[chosen]


def _spread(shares: Floats) -> Floats:
    """The SD of a column with this share of ones; 1 where it is constant."""
    variances = shares * (1 - shares)
    return np.sqrt(np.where(variances > 0, variances, 1.0))


def _standardised(y: Floats) -> Floats:
    shares = y.mean(axis=-1, keepdims=True)
    return (y - shares) / _spread(shares)
