"""The one table in which a model's training and test samples are explored together."""

from dataclasses import replace

import numpy as np

from pcastudio.core.data.dataset import Dataset
from pcastudio.core.data.editing import pool
from pcastudio.core.messages import About, Notice, listing, tr
from pcastudio.core.model.model import Model
from pcastudio.core.numerics.arrays import among
from pcastudio.core.scene import Scene
from pcastudio.core.training.averaging import averaged
from pcastudio.core.training.preparation import leading_ranges
from pcastudio.core.training.recipe import Recipe
from pcastudio.core.training.replicates import find_replicates
from pcastudio.core.workspace.notices import POOLED_AFTER_EDITS, POOLED_AFTER_RANGES, POOLED_WITHOUT_VARIABLES


def pooled_table(scene: Scene) -> Dataset:
    """Every training row with its identity, whether the model used it or not, and then the test samples.

    A test table need only have the variables in use, so the others are merely named, in its notices.
    """
    model, table = scene.model, scene.table
    assert table is not None
    training = model.pipeline.in_variables(model.with_known_answers(table))
    parts = _averaged(training, model.recipe) if model.recipe.average_replicates else [training]
    parts += [test.data for test in scene.tests if test.data is not None]
    pooled, said = pool(parts, tr("training and test samples together")), _left_out(model)
    # A mean has no cell to show an edit in.
    edits = sum(len(each.edits) for each in (table, *(test.table for test in scene.tests)) if each)
    if model.recipe.average_replicates and edits > len(pooled.edits):
        said += (POOLED_AFTER_EDITS(count=edits - len(pooled.edits)),)
    return replace(pooled, notices=said)


def _averaged(training: Dataset, recipe: Recipe) -> list[Dataset]:
    """As the test samples are. An excluded row enters no mean."""
    excluded = among(training.ids, recipe.excluded_samples)
    kept = training.take(np.flatnonzero(~excluded))
    means = averaged(kept, find_replicates(kept, recipe.replicates))
    return [means, training.take(np.flatnonzero(excluded))] if excluded.any() else [means]


def _left_out(model: Model) -> tuple[Notice, ...]:
    said = []
    if names := tuple(sorted(model.recipe.excluded_variables)):
        said.append(POOLED_WITHOUT_VARIABLES(About(variables=names), count=len(names), names=listing(names, most=20)))
    if ranges := leading_ranges(model.recipe.steps):
        said.append(POOLED_AFTER_RANGES(ranges=listing((step.title for step in ranges), most=len(ranges))))
    return tuple(said)
