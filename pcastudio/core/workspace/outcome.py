"""What a project's current model makes of its test sets."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from pcastudio.core.classes import confusion
from pcastudio.core.data.dataset import Dataset
from pcastudio.core.data.editing import FILE
from pcastudio.core.errors import Error
from pcastudio.core.messages import About, Message, Notice, listing
from pcastudio.core.model.model import Model
from pcastudio.core.model.projection import Projection
from pcastudio.core.numerics.arrays import Ints, pick
from pcastudio.core.scene import Scene
from pcastudio.core.workspace.holdings import Entry, TestSet
from pcastudio.core.workspace.notices import ALSO_IN_TRAINING, STRANGE_LABELS
from pcastudio.core.workspace.project import Project


@dataclass(frozen=True, eq=False)
class Outcome:
    base: Scene  # the model and its training set
    results: tuple[tuple[TestSet, Projection | Error], ...]

    def result(self, test: TestSet) -> Projection | Error | None:
        known, result = self._by_table.get(test.data, (None, None))
        return result if known and known.mapping == test.mapping else None

    def covers(self, project: Project) -> bool:
        """Whether `scene` can be had for this project with no computing."""
        return self.base.model is project.entry.model and all(self.result(test) for test in _predicted(project))

    def scene(self, project: Project) -> Scene:
        tests, failed = [], []
        for test in _predicted(project):
            result = self.result(test) if test.visible else None
            if isinstance(result, Projection):
                tests.append(result)
            elif isinstance(result, Error):
                failed.append((test.data.name, result.message))
        return replace(
            self.base,
            tests=tuple(tests),
            failed=tuple(failed),
            style=project.style,
            name=project.entry.name,
            analysis_settings=project.entry.analysis_settings,
            comparison=project.entry.valid_comparison,
        )

    @cached_property
    def _by_table(self) -> dict[Dataset, tuple[TestSet, Projection | Error]]:
        return {test.data: (test, result) for test, result in self.results}


def evaluate(project: Project, model: Model, earlier: Outcome | None = None) -> Outcome:
    """A test set that does not suit the model gets its Error as result, and the others go on."""
    if earlier is None or earlier.base.model is not model:
        earlier = Outcome(Scene.of(model, (), project.entry.data), ())
    _ = model.fingerprint  # cached here, so that the window does not wait for it
    if project.entry.pooled and project.entry.data:
        return Outcome(earlier.base, tuple((test, _not_explored(test, project.entry)) for test in _predicted(project)))
    results = tuple((test, earlier.result(test) or _project(model, test)) for test in _predicted(project))
    return Outcome(earlier.base, results)


def _predicted(project: Project) -> tuple[TestSet, ...]:
    """Those that are inside a model that explores them together need no result of their own."""
    data = project.entry.data
    if not (project.entry.pooled and data):
        return project.tests
    if digests := project.entry.pooled_tests:
        return tuple(test for test in project.tests if digests.get(test.data.name) != test.digest)
    inside = set(data.labels.get(FILE, ()))
    return tuple(test for test in project.tests if test.data.name not in inside)


def _not_explored(test: TestSet, entry: Entry) -> Error:
    if test.data.name in entry.pooled_tests:
        return Error(
            Message(
                "{name} has changed since it was explored together, and this model holds its samples as they were. "
                "Choose another model, and explore together again.",
                name=test.data.name,
            )
        )
    return Error(
        Message(
            "{name} is not among the samples that were explored together, and this model predicts nothing. Choose "
            "another model.",
            name=test.data.name,
        )
    )


def _project(model: Model, test: TestSet) -> Projection | Error:
    try:
        result = model.project(test.data, test.mapping.columns, test.mapping.by_position)
    except Error as error:
        return error.with_traceback(None)
    said = strange_labels(result)
    if len(seen := _in_training(model, result)):
        about = About(samples=tuple(result.ids[seen].tolist()))
        said.append(ALSO_IN_TRAINING(about, samples=listing(pick(result.samples, seen))))
    return replace(result, notices=(*result.notices, *said))


def strange_labels(test: Projection) -> list[Notice]:
    """A label may be meant as a stranger's, or be another name for a class. Only the user can tell."""
    if not (test.classes and test.judgement and (labels := confusion(test.classes, test.judgement).strangers)):
        return []
    rows = [row for row, label in enumerate(test.classes) if label and label.strip() in labels]
    return [STRANGE_LABELS(About(samples=tuple(test.ids[rows].tolist())), count=len(labels), labels=listing(labels))]


def _in_training(model: Model, result: Projection) -> Ints:
    """The rows whose T2 and Q are those of a training sample, to rounding."""
    rows = model.rows
    order = np.argsort(rows.t2)
    places = np.searchsorted(rows.t2[order], result.t2 * (1 - 1e-10))
    nearest = order[np.minimum(places, len(order) - 1)]
    same_t2 = np.isclose(rows.t2[nearest], result.t2, rtol=1e-10, atol=0)
    same_q = np.isclose(rows.q[nearest], result.q, rtol=1e-7, atol=0)
    return np.flatnonzero(same_t2 & same_q)
