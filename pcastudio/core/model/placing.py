"""Taking rows through a pipeline and a latent model, and saying which could not be placed."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pcastudio.core.data.dataset import Dataset
from pcastudio.core.latent.latent_model import LatentModel, Placement
from pcastudio.core.messages import About, Message, Notice, listing
from pcastudio.core.model import notices
from pcastudio.core.model.constants import Departures
from pcastudio.core.numerics.arrays import Floats, pick
from pcastudio.core.preprocessing.chain import Problems
from pcastudio.core.preprocessing.pipeline import Pipeline
from pcastudio.core.training.usable import bounds, too_sparse

_MOST_PROBLEMS_TOLD = 5


@dataclass(frozen=True, eq=False, kw_only=True)
class Placed:
    """A row with a problem is NaN throughout."""

    treated: Floats  # after the steps, before scaling
    placement: Placement
    missing: Floats  # the share of each row's cells that are empty
    problems: Problems
    notices: list[Notice]


def place(data: Dataset, pipeline: Pipeline, latent: LatentModel) -> Placed:
    width = len(data.variables)
    _, _, complete = bounds(data)
    observed = np.full(len(data), width) if complete else (~np.isnan(data.values)).sum(axis=1)
    problems: Problems = {}
    for row in np.flatnonzero(too_sparse(observed, width)).tolist():
        problems[row] = Message(
            "Only {observed} of its {width} variables have a value, too few to place it.",
            observed=observed[row],
            width=width,
        )
    treated = pipeline.chain.apply(data.values, problems)
    placement = latent.place(pipeline.scaling.apply(treated))
    for row in np.flatnonzero(np.isnan(placement.q)).tolist():
        gaps = listing(pick(data.variables, np.flatnonzero(np.isnan(data.values[row]))))
        problems.setdefault(row, Message("Without {gaps}, its other values do not fix its scores.", gaps=gaps))
    if problems:
        failed, treated = sorted(problems), treated.copy()
        for numbers in (treated, placement.coordinates, placement.t2, placement.q):
            numbers[failed] = np.nan
    missing = 1 - observed / width
    told = _notices(data, missing, problems)
    return Placed(treated=treated, placement=placement, missing=missing, problems=problems, notices=told)


def departure_notices(data: Dataset, departures: Departures) -> list[Notice]:
    if not len(departures.rows):
        return []
    variables = pick(data.variables, departures.columns)
    about = About(samples=tuple(data.ids[departures.rows].tolist()), variables=variables)
    samples = listing(pick(data.samples, departures.rows))
    return [notices.DEPARTURES(about, count=len(variables), variables=listing(variables), samples=samples)]


def _notices(data: Dataset, missing: Floats, problems: Problems) -> list[Notice]:
    def about(rows: Sequence[int]) -> About:
        return About(samples=tuple(data.ids[rows].tolist()))

    rows_with: dict[str, list[int]] = {}
    for row in sorted(problems):
        rows_with.setdefault(problems[row], []).append(row)
    found = []
    for problem, rows in list(rows_with.items())[:_MOST_PROBLEMS_TOLD]:
        found.append(notices.NO_RESULT(about(rows), names=listing(data.samples[row] for row in rows), why=problem))
    if len(rows_with) > _MOST_PROBLEMS_TOLD:
        found.append(notices.MANY_WITHOUT_RESULT(about(sorted(problems)), total=len(problems)))
    gappy = [row for row in np.flatnonzero(missing).tolist() if row not in problems]
    if gappy:
        found.append(notices.PLACED_WITH_GAPS(about(gappy), names=listing(data.samples[row] for row in gappy)))
    return found
