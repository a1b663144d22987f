"""From the files on a command line to the scene that is printed, drawn or written up."""

from argparse import Namespace
from pathlib import Path
from typing import Any

from pcastudio.core.data.dataset import Dataset
from pcastudio.core.data.matching import Mapping, MatchError
from pcastudio.core.errors import Error
from pcastudio.core.messages import Message, listing, sentences
from pcastudio.core.model import fitting
from pcastudio.core.model.model import Model
from pcastudio.core.model.training_table import recognise
from pcastudio.core.scene import Scene
from pcastudio.core.style import Labelled, Regions
from pcastudio.core.workspace.holdings import Entry
from pcastudio.core.workspace.identities import renumbered_table
from pcastudio.core.workspace.outcome import evaluate
from pcastudio.core.workspace.project import Project
from pcastudio.files.options import TABLE_SUFFIXES, import_options
from pcastudio.files.reading import read
from pcastudio.files.sources import group_sources, options_for
from pcastudio.files.storage.saving import load, load_project
from pcastudio.files.suffixes import PROJECT_SUFFIX


def open_project(given: Namespace) -> Project:
    """With its current model fitted."""
    path: Path = given.model
    # `predict` with two tables is more likely a slip than a wish for a default model.
    is_table = given.command != "predict" and (path.is_dir() or path.suffix.lower() in TABLE_SUFFIXES)
    if path.suffix.lower() == PROJECT_SUFFIX:
        project = load_project(path)
    elif is_table:
        project = Project().add_training(read(path, **import_options(given)), path.stem)
    else:
        project = _with_model(load(path), path.stem, given.training)
    if not project.entries:
        raise Error(Message("{name} holds no model.", name=path.name))
    entry = project.entry
    if entry.model is None and entry.data is not None:
        return project.with_entry(model=entry.built(fitting.analyse(entry.data, entry.recipe)))
    return project


def read_tests(given: Namespace, model: Model) -> list[Dataset]:
    options = options_for(model) | import_options(given)
    return [read(source, **options) for source in group_sources(given.tables)]


def scene_of(given: Namespace, project: Project, tests: list[Dataset]) -> Scene:
    """A test file on the command line that does not suit the model is an error; one of the project's is named."""
    model, known = project.entry.model, len(project.tests)
    assert model is not None
    project = project.add_tests(tests, _mapping(given, model))
    outcome = evaluate(project, model)
    for _, result in outcome.results[known:]:
        if isinstance(result, MatchError):
            raise Error(sentences(result.message, Message("(Options: --map VARIABLE=COLUMN, --by-position.)")))
        if isinstance(result, Error):
            raise result
    return outcome.scene(project.with_style(**_style(given, model)))


def _with_model(model: Model, name: str, training: Path | None) -> Project:
    if training is None:
        return Project().add_model(model, name)
    sheets: dict[str, Any] = {"sheet": list(model.source.sheets)} if model.source.sheets else {}
    table = read(training, **sheets, **model.source.choices)
    try:
        found = recognise(model, table, every_row=True)
    except Error:
        # A table that was not the first of its project had its rows numbered on from the others'.
        first = min([int(model.rows.ids.min()), *model.recipe.excluded_samples])
        found = recognise(model, renumbered_table(table, first), every_row=True)
    return Project().add_entry(Entry(name, found.whole, model.recipe, model, model.pooled, former=model.former))


def _mapping(given: Namespace, model: Model) -> Mapping:
    if not all("=" in pair for pair in given.map):
        raise Error(Message("Write --map as VARIABLE=COLUMN: the model's name, then the test file's."))
    columns = dict(pair.split("=", 1) for pair in given.map)
    if strange := columns.keys() - set(model.variables):
        raise Error(Message("The model has no variable named {names} to map a column to.", names=listing(strange)))
    return Mapping(columns, given.by_position)


def _style(given: Namespace, model: Model) -> dict[str, Any]:
    changes: dict[str, Any] = {}
    if given.pcs:
        most = max(2, model.components)
        if len(set(given.pcs)) < 2 or not all(1 <= number <= most for number in given.pcs):
            raise Error(Message("--pcs takes two different components from 1 to {most}.", most=most))
        x, y = (number - 1 for number in given.pcs)
        changes["pcs"] = (x, y, min({0, 1, 2} - {x, y}))
    if given.labels:
        changes["labelled"] = Labelled(given.labels)
    if given.regions:
        changes["regions"] = Regions(given.regions)
    return changes
