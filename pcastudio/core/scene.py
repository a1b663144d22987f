"""One model with everything placed on it: all that a plot, a workbook or a report needs."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from pcastudio.core.analyses.results import Analyses
from pcastudio.core.analyses.settings import AnalysisSettings
from pcastudio.core.analyses.study import Study
from pcastudio.core.data.conversion import as_dataset
from pcastudio.core.data.dataset import Dataset
from pcastudio.core.model.model import Model
from pcastudio.core.model.projection import Projection
from pcastudio.core.model.training_table import recognise
from pcastudio.core.numerics.arrays import Ints
from pcastudio.core.style import Style
from pcastudio.core.training.comparison import Comparison


@dataclass(frozen=True, eq=False)
class Scene:
    model: Model
    training: Projection  # with its `data` where the training table is at hand
    tests: tuple[Projection, ...] = ()  # the visible ones; identities are unique across the scene
    excluded: Projection | None = None  # training samples left out of the fit, placed like test samples
    table: Dataset | None = None  # the whole training table, excluded rows and variables too; None for an opened model
    style: Style = field(default_factory=Style)
    name: str = ""  # the model's
    failed: tuple[tuple[str, str], ...] = ()  # the name of each visible test set that has no result, and why
    study: Study | None = None  # keeps the analyses of the training table, once they are computed
    comparison: Comparison | None = None  # of preprocessing recipes, where the user made one
    analysis_settings: AnalysisSettings = field(default_factory=AnalysisSettings)

    @staticmethod
    def of(model: Model, tests: Iterable[Projection] = (), table: Any = None, name: str = "") -> "Scene":
        """Gather what an export needs.

        Parameters
        ----------
        model : Model
        tests : sequence of Projection
            Results of ``model.project``.
        table : Dataset or DataFrame, optional
            The training table. With it, reasons name variables, and the measurements can be drawn and analysed.
        name : str
            The model's, for headings.

        Examples
        --------
        >>> scene = Scene.of(model, [model.project(ps.read("test.xlsx"))], train)
        """
        if table is None:
            return Scene(model, model.training, _told_apart(tests, model.rows.ids), name=name)
        found = recognise(model, as_dataset(table, expected=model.variables))
        pipeline, left_out = model.pipeline, found.left_out
        if left_out and len(model.recipe.compared) > 1:
            # Classes that are not compared were not excluded: they play no part.
            excluded = set(model.rows.excluded)
            left_out = left_out.take(np.flatnonzero([name in excluded for name in left_out.samples]))
        return Scene(
            model=model,
            training=model.training_with(found.fitted),
            tests=_told_apart(tests, found.whole.ids),
            excluded=model.place(left_out) if left_out else None,
            table=found.whole,
            name=name,
            study=Study(
                data=found.fitted,
                chain=pipeline.chain,
                scaling=pipeline.scaling.method,
                recipe=model.recipe,
                scores=None if model.latent.supervision else model.rows.coordinates,
            ),
        )

    @property
    def projections(self) -> tuple[Projection, ...]:
        excluded = (self.excluded,) if self.excluded else ()
        return (self.training, *excluded, *self.tests)

    @property
    def analyses(self) -> Analyses | None:
        return None if self.study is None else Analyses(self.study, self.analysis_settings)

    def locate(self, identity: int) -> tuple[Projection, int] | None:
        for projection in self.projections:
            rows = np.flatnonzero(projection.ids == identity)
            if len(rows):
                return projection, int(rows[0])
        return None


@dataclass(frozen=True, eq=False)
class Focus:
    """What the user is pointing at, by identity."""

    selected: Ints = field(default_factory=lambda: np.empty(0, np.int64))
    compared: Ints = field(default_factory=lambda: np.empty(0, np.int64))  # a group marked earlier, to compare with


def _told_apart(tests: Iterable[Projection], training_ids: Ints) -> tuple[Projection, ...]:
    """Each table that is read numbers its rows from 0, so the tests are moved on past what is taken."""
    apart, free = [], int(training_ids.max()) + 1
    for test in tests:
        shift = max(0, free - int(test.ids.min()))
        if shift:
            data, table = (each and replace(each, ids=each.ids + shift) for each in (test.data, test.table))
            test = replace(test, ids=test.ids + shift, data=data, table=table)
        apart.append(test)
        free = int((test.table or test).ids.max()) + 1
    return tuple(apart)
