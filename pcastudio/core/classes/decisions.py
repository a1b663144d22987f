"""From each class's p-value and support to one class, or none."""

from dataclasses import dataclass

import numpy as np

from pcastudio.core.classes.rule import Outcome
from pcastudio.core.numerics.arrays import Flags, Floats, Ints

# A verdict is borderline where the p-value is within this factor of alpha, or a rival within these odds.
_NEAR_ALPHA, _CLOSE_ODDS = 2.0, 3.0


@dataclass(frozen=True, eq=False, kw_only=True)
class Decisions:
    """Per row. Classes are given by their place, and -1 is none."""

    verdict: Ints
    nearest: Ints
    p_value: Floats  # of the nearest class
    also: tuple[tuple[str, ...], ...]
    near_limit: Flags
    rival: Ints  # a class that is nearly as well supported as the verdict
    posteriors: Floats | None

    @property
    def borderline(self) -> Flags:
        return self.near_limit | (self.rival >= 0)


def decide(outcome: Outcome, classes: tuple[str, ...], alpha: float, forced: bool) -> Decisions:
    """`forced` gives every row its best supported class, whether or not that accepts it."""
    rows = np.arange(len(outcome.p_values))
    measured = ~np.isnan(outcome.p_values)
    fits = outcome.p_values > alpha
    # A leading column for "no class" wins wherever no class is a candidate.
    support = _with_none(np.where(measured if forced else fits, outcome.support, -np.inf), -np.inf)
    verdict = support.argmax(axis=1) - 1
    closest = _with_none(np.where(measured, outcome.distances, np.inf), np.inf).argmin(axis=1) - 1
    nearest = np.where(verdict >= 0, verdict, closest)
    p_value = _with_none(outcome.p_values, np.nan)[rows, nearest + 1]

    best = np.where(verdict >= 0, support[rows, verdict + 1], np.nan)
    odds = np.exp(support[:, 1:] - best[:, None])
    posteriors = odds / odds.sum(axis=1, keepdims=True) if forced else None
    others = verdict[:, None] != np.arange(len(classes))
    rival = _with_none(np.where(others & (odds > 1 / _CLOSE_ODDS), odds, 0.0), 0.0).argmax(axis=1) - 1
    near_limit = (p_value > alpha / _NEAR_ALPHA) & (p_value < alpha * _NEAR_ALPHA)
    if forced:
        near_limit[:] = False

    also: list[tuple[str, ...]] = [()] * len(rows)
    row_of, place_of = np.nonzero(fits & others)
    order = np.argsort(-outcome.support[row_of, place_of], kind="stable")
    for row, place in zip(row_of[order].tolist(), place_of[order].tolist(), strict=True):
        also[row] += (classes[place],)
    return Decisions(
        verdict=verdict,
        nearest=nearest,
        p_value=p_value,
        also=tuple(also),
        near_limit=near_limit,
        rival=rival,
        posteriors=posteriors,
    )


def _with_none(per_class: Floats, value: float) -> Floats:
    return np.column_stack([np.full(len(per_class), value), per_class])
