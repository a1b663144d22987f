"""Saving and opening models and projects."""

import os
from typing import TYPE_CHECKING

from pcastudio.core.errors import Error
from pcastudio.core.messages import Message
from pcastudio.core.model.model import Model
from pcastudio.files.options import TABLE_SUFFIXES
from pcastudio.files.storage.archive import FileKind, read_archive, write_archive
from pcastudio.files.storage.format_1.model import migrated_model
from pcastudio.files.storage.schema.model import ModelRecord
from pcastudio.files.suffixes import MODEL_SUFFIX, PROJECT_SUFFIX

if TYPE_CHECKING:
    from pcastudio.core.workspace.project import Project

_MODEL = FileKind(
    name="model",
    record=ModelRecord,
    from_format_1=migrated_model,
    wrong_kind=lambda name: Message("{name} is a PCA Studio project file, not a model file.", name=name),
    damaged=lambda name: Message(
        "{name} is damaged, incomplete or altered, or is not a PCA Studio model file, so it was not opened. "
        "Use another copy of it.",
        name=name,
    ),
)


def _project_kind() -> FileKind:
    """Loaded on first use: a project's records bring in the styles and analyses, which a model does not need."""
    from pcastudio.files.storage.format_1.project import migrated_project
    from pcastudio.files.storage.schema.project import ProjectRecord

    return FileKind(
        name="project",
        record=ProjectRecord,
        from_format_1=migrated_project,
        wrong_kind=lambda name: Message("{name} is a PCA Studio model file, not a project file.", name=name),
        damaged=lambda name: Message(
            "{name} is damaged, incomplete or altered, or is not a PCA Studio project file, so it was not opened. "
            "Use another copy of it.",
            name=name,
        ),
    )


def save(model: Model, path: str | os.PathLike[str]) -> None:
    """Write a model to a file, whole or not at all. The file holds no table of measurements.

    Parameters
    ----------
    model : Model
    path : str or path
        By custom it ends in ``.pcamodel``.

    Examples
    --------
    >>> ps.save(ps.fit(ps.read("train.xlsx")), "wine.pcamodel")
    """
    if not isinstance(model, Model):
        raise Error(Message("Only a fitted model can be saved. Give the model first, then the file name."))
    if os.fspath(path).lower().endswith((*TABLE_SUFFIXES, PROJECT_SUFFIX)):
        name = os.path.basename(path)
        raise Error(
            Message("{name} is not the name of a model file. End it in {suffix}.", name=name, suffix=MODEL_SUFFIX)
        )
    _require_final(model)
    write_archive(path, _MODEL, ModelRecord.of(model))


def load(path: str | os.PathLike[str]) -> Model:
    """Open a model saved by this or any earlier release. Opening runs no code from the file.

    Parameters
    ----------
    path : str or path

    Returns
    -------
    Model

    Examples
    --------
    >>> ps.load("wine.pcamodel").project(ps.read("test.xlsx")).verdicts
    """
    return read_archive(path, _MODEL)


def save_project(project: "Project", path: str | os.PathLike[str]) -> None:
    for entry in project.entries:
        if entry.model:
            _require_final(entry.model)
    kind = _project_kind()
    write_archive(path, kind, kind.record.of(project))


def load_project(path: str | os.PathLike[str]) -> "Project":
    return read_archive(path, _project_kind())


def _require_final(model: Model) -> None:
    if model.provisional:
        raise Error(Message("The model is still being validated. Save it when that has finished."))
