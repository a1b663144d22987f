"""The frozen rule that gives verdicts."""

from dataclasses import dataclass

import numpy as np

from pcastudio.core.arrays import Floats, Ints, freeze
from pcastudio.core.classes.judgement import Judgement
from pcastudio.core.classes.trust import Trust, confusion
from pcastudio.core.distributions import moments
from pcastudio.core.grid import Grid


@dataclass(frozen=True, eq=False)
class Classifier:
    method: str
    classes: tuple[str, ...]
    messages: tuple[str, ...]
    description: str
    references: tuple[str, ...]
    means: Floats
    spreads: Floats
    known: Ints
    unseen: Floats

    def __post_init__(self) -> None:
        freeze(self)

    @property
    def contribution_title(self) -> str:
        return "Difference from the class mean (class SDs)"

    def contributions(self, treated_row: Floats, class_name: str) -> Floats:
        place = self.classes.index(class_name)
        return (treated_row - self.means[place]) / self.spreads[place]

    def judge(self, treated: Floats, grid: Grid, alpha: float) -> Judgement:
        return self._judged(mean_squares(treated, self.means, self.spreads), alpha)

    def training_judgement(self, alpha: float) -> Judgement:
        return self._judged(self.unseen, alpha)

    def trust(self, alpha: float) -> Trust:
        known = [self.classes[place] if place >= 0 else None for place in self.known]
        caught = np.full(len(self.classes), np.nan)
        return Trust(confusion(known, self.training_judgement(alpha)), caught, self.messages)

    def _judged(self, squares: Floats, alpha: float) -> Judgement:
        from scipy.special import chdtrc, chdtri

        laws = [moments(self.unseen[self.known == place, place]) for place in range(len(self.classes))]
        mean, freedom = np.reshape(laws, (-1, 2)).T
        p = chdtrc(freedom, squares * freedom / mean)
        nearest = [self.classes[row.argmax()] if np.isfinite(row).any() else None for row in p]
        best = np.max(p, axis=1, initial=0)
        return Judgement(
            self.classes,
            alpha,
            tuple(name if top > alpha else None for name, top in zip(nearest, best, strict=True)),
            tuple(nearest),
            p,
            tuple(
                tuple(other for other, value in zip(self.classes, row, strict=True) if value > alpha and other != name)
                for name, row in zip(nearest, p, strict=True)
            ),
            (best > alpha / 2) & (best < alpha * 2),
            [f"Closest to {name}." if name else "No result." for name in nearest],
            squares * freedom / mean / chdtri(freedom, alpha),
        )


def mean_squares(rows: Floats, means: Floats, spreads: Floats) -> Floats:
    squares = np.empty((len(rows), len(means)))
    for place, (mean, spread) in enumerate(zip(means, spreads, strict=True)):
        squares[:, place] = np.ma.masked_invalid(((rows - mean) / spread) ** 2).mean(axis=1).filled(np.nan)
    return squares
