"""The tests for columns that were computed from others: scores, rescaled copies, totals and means."""

import numpy as np

from pcastudio.core.data.roles import arithmetic, words
from pcastudio.core.data.roles.sorter import Sorter
from pcastudio.core.numerics.arrays import Floats

_MOST_WITH_SCORES = 200
_ROUNDED_ZERO = 0.01  # of a mean, in standard errors
_MOST_UNEXPLAINED = 0.1  # which allows for scores that were computed from logarithms


def earlier_scores(sorter: Sorter) -> list[int]:
    results = set(words.results_of_pca(sorter.columns.headers)) if sorter.undecided else set()
    return [] if results.issuperset(sorter.variables) else [at for at in sorter.undecided if at in results]


def centred_columns(sorter: Sorter) -> list[int]:
    """Scores and standardised copies have a mean of zero, unlike the amounts that they were computed from."""
    columns, undecided = sorter.columns, sorter.undecided
    if sorter.few_samples or len(undecided) > _MOST_WITH_SCORES:
        return []
    negative = np.fmin.reduce(columns.sample) < 0
    signed = [at for at in undecided if negative[at] and not columns.whole[at]]
    if len(signed) < 2 or 4 * len(signed) > 3 * len(undecided):
        return []
    values = columns.block(np.arange(columns.count), np.array(signed))
    centred = np.abs(values.mean(axis=0)) < _ROUNDED_ZERO * values.std(axis=0) / np.sqrt(columns.count)
    found = np.array(signed)[centred].tolist()
    if len(found) < 2:
        return []
    earlier = [at for at in sorter.variables if at < found[0]]
    return found if _follow_from(columns.sample[:, found], columns.sample[:, earlier]) else []


def transformed_copies(sorter: Sorter) -> list[int]:
    """The variables over again, as logarithms or rescaled: each later column ranks the samples as one earlier does."""
    undecided = sorter.undecided
    if sorter.columns.count < 8 or not 6 <= len(undecided) <= _MOST_WITH_SCORES:
        return []
    values = sorter.columns.sample[:, undecided]
    ranks = np.argsort(np.argsort(values, axis=0, kind="stable"), axis=0)
    originals, copies = np.nonzero(np.triu(np.abs(np.corrcoef(ranks.T)) > 0.99, 1))
    if not len(undecided) / 3 < len(copies) <= len(undecided) / 2:
        return []
    if len({*originals, *copies}) < 2 * len(copies) or originals.max() > copies.min():
        return []
    if not all(map(_never_turns_back, values.T[originals], values.T[copies])):
        return []
    return [undecided[at] for at in sorted(copies)]


def exact_totals(sorter: Sorter) -> list[int]:
    """The sum of most of the other columns, whatever its header."""
    if not sorter.undecided:
        return []
    found = sorter.columns.totals(tuple(sorter.variables))
    return [at for at in found if at not in sorter.fixed] if len(found) <= 2 else []


def subtotals(sorter: Sorter) -> list[int]:
    """The sum of a few columns beside it, such as the saturated acids, which may well be wanted."""
    undecided = sorter.undecided
    return [undecided[at] for at in arithmetic.sums_of_neighbours(sorter.columns.sample[:, undecided])]


def totals_of_a_hundred(sorter: Sorter) -> list[int]:
    """The check on an analysis in percent. Another total, such as that of the minerals, may be wanted."""
    return [at for at in exact_totals(sorter) if abs(np.nanmedian(sorter.columns.sample[:, at]) - 100) < 10]


def headed_as_statistics(sorter: Sorter) -> list[int]:
    """A total or a mean may have been measured, so the other columns must bear it out."""
    every, columns = sorter.variables, sorter.columns

    def derived(at: int) -> bool:
        if not words.names_total(columns.headers[at]):
            return True
        return arithmetic.roughly_adds_up(columns.sample[:, every], every.index(at))

    return [at for at in sorter.worded(sorter.undecided) if words.names_statistic(columns.headers[at]) and derived(at)]


def _follow_from(later: Floats, earlier: Floats) -> bool:
    """Whether the later columns are, by and large, weighted sums of the earlier ones."""
    whole = np.isfinite(earlier).all(axis=1)
    terms, later = np.column_stack([earlier[whole], np.ones(whole.sum())]), later[whole]
    residuals = later - terms @ np.linalg.lstsq(terms, later)[0]
    return bool(np.sum(residuals**2) <= _MOST_UNEXPLAINED * np.sum(later**2))


def _never_turns_back(original: Floats, copy: Floats) -> bool:
    """Two measurements, however well they agree, put some samples in another order."""
    known = np.isfinite(original) & np.isfinite(copy)
    both_ways = (copy[known], -copy[known])
    return any(np.all(np.diff(one[np.lexsort((one, original[known]))]) >= 0) for one in both_ways)
