"""The subcommands that use a model: predict, plot and report."""

import sys
from argparse import Namespace
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from pcastudio.cli.scenes import open_project, read_tests, scene_of
from pcastudio.cli.telling import say_what_was_read, tell, tell_of_model
from pcastudio.core.errors import Error
from pcastudio.core.messages import Message, listing
from pcastudio.core.scene import Focus, Scene
from pcastudio.core.workspace.project import Project
from pcastudio.files.inputs import refuse_to_overwrite
from pcastudio.files.languages import catalogue

if TYPE_CHECKING:
    from pcastudio.export.figures import FigureFormat


def _predict(given: Namespace) -> None:
    from pcastudio.export.results import as_text, results_table, save_results

    project, scene = _opened(given)
    if given.figure:
        _draw(given, project, scene, "scores", given.figure)
    if given.output:
        save_results(scene, given.output)
    else:
        print(as_text(results_table(scene)))


def _plot(given: Namespace) -> None:
    project, scene = _opened(given)
    _draw(given, project, scene, given.kind, given.output)


def _report(given: Namespace) -> None:
    from pcastudio.export.report import save_report
    from pcastudio.export.report_options import ReportOptions

    second = catalogue(given.second_language) if given.second_language else None
    options = ReportOptions(sections=given.section, second_language=second)
    project, scene = _opened(given)
    save_report(scene, given.output, _figure_format(given, project), options)


RUN = {"predict": _predict, "plot": _plot, "report": _report}


def _opened(given: Namespace) -> tuple[Project, Scene]:
    outputs = [path for path in (given.output, getattr(given, "figure", None)) if path]
    inputs = [path for path in (given.model, given.training, *given.tables) if path]
    for output in outputs:
        refuse_to_overwrite(output, paths=inputs)
    project = open_project(given)
    model = project.entry.model
    assert model is not None
    for output in outputs:
        refuse_to_overwrite(output, names=[model.source.name, *(test.data.name for test in project.tests)])
    tests = read_tests(given, model)
    scene = scene_of(given, project, tests)
    if given.model.name == model.source.name and scene.table:
        tests.insert(0, scene.table)
        tell(scene.table.name, scene.table.notices)
        tell_of_model(model)
    for data in tests:
        # The table that `predict` prints has standard output to itself.
        say_what_was_read(data, sys.stdout if given.output else sys.stderr)
    for test in scene.tests:
        tell(test.name, test.notices)
    for name, reason in scene.failed:
        tell(name, [reason])
    return project, scene


def _draw(given: Namespace, project: Project, scene: Scene, kind: str, path: Path) -> None:
    from pcastudio.export.figures import save_figure
    from pcastudio.plots.catalogue import KINDS, draw

    if not (KINDS[kind].available(scene) or KINDS[kind].on_request(scene)):
        suited = [key for key, each in KINDS.items() if each.available(scene)]
        raise Error(
            Message(
                "The plot {kind} does not suit this model, or needs its training file (--training). These can be "
                "drawn: {suited}.",
                kind=kind,
                suited=listing(suited, most=len(suited)),
            )
        )
    sample = getattr(given, "sample", None)
    chosen = [part.ids[np.array(part.samples) == sample] for part in scene.projections if sample in part.samples]
    if sample and not chosen:
        raise Error(Message("There is no sample named {sample}.", sample=sample))
    if KINDS[kind].needs_selection and not chosen:
        raise Error(Message("Name the sample to explain with --sample."))
    drawing = draw(kind, scene, Focus(chosen[-1]) if chosen else Focus())
    tell(path.name, save_figure(drawing, path, _figure_format(given, project)))


def _figure_format(given: Namespace, project: Project) -> "FigureFormat":
    from pcastudio.export.figures import FigureFormat

    settings: dict[str, Any] = {"width_mm": given.width, "height_mm": given.height, "dpi": given.dpi}
    stated = {name: value for name, value in settings.items() if value is not None}
    saved = FigureFormat(**project.figure_format)
    return replace(saved, greyscale=given.greyscale or saved.greyscale, **stated)
