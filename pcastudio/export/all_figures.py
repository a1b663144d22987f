"""Every figure of a scene in one folder, with a file of their captions."""

import os
import tempfile
from contextlib import AbstractContextManager
from contextvars import copy_context
from pathlib import Path

from pcastudio.core import progress
from pcastudio.core.errors import Error
from pcastudio.core.scene import Focus, Scene
from pcastudio.export.figures import FIGURE_SUFFIXES, FigureFormat, save_figure
from pcastudio.export.guards import checked_suffix, require_final
from pcastudio.files import atomic
from pcastudio.plots.catalogue import KINDS, draw

_CAPTIONS = "captions.txt"


def planned_paths(scene: Scene, folder: str | os.PathLike[str], suffix: str, focus: Focus | None = None) -> list[Path]:
    """Every file that may be written, the captions last. Without a focus, those that a selection adds count too."""
    checked_suffix(f"scores{suffix}", *FIGURE_SUFFIXES)
    selected = focus is None or len(focus.selected) > 0
    kinds = [key for key, kind in KINDS.items() if kind.available(scene) and (selected or not kind.needs_selection)]
    return [*(Path(folder, kind + suffix) for kind in kinds), Path(folder, _CAPTIONS)]


def save_all_figures(
    scene: Scene, folder: str | os.PathLike[str], format: FigureFormat, suffix: str, focus: Focus | None = None
) -> list[Path]:
    """The files written, the captions last. That file also says why any figure could not be drawn."""
    require_final(scene.model)
    format.check()
    focus = focus or Focus()
    *figures, captions = planned_paths(scene, folder, suffix, focus)
    try:
        Path(folder).mkdir(exist_ok=True)
    except OSError as failure:
        raise Error(f"The folder {Path(folder).name} could not be made ({failure.strerror}). Choose another.") from None
    # All are drawn before any is replaced, so that a cancel does not leave the figures of two models side by side.
    contents: dict[Path, bytes] = {}
    paragraphs = [f"Figures of model {scene.model.fingerprint}"]
    with tempfile.TemporaryDirectory() as scratch:
        for done, path in enumerate(figures):
            progress.report(done / len(figures))
            try:
                drawing = draw(path.stem, scene, focus)
            except Error as cause:
                paragraphs.append(f"{path.name}\nNot drawn. {cause}")
                continue
            draft = Path(scratch, path.name)
            with _progress_held_at(done / len(figures)):
                notices = save_figure(drawing, draft, format)
            contents[path] = draft.read_bytes()
            paragraphs.append("\n".join([path.name, drawing.caption, *(f"Note: {notice}" for notice in notices)]))
    contents[captions] = ("\n\n".join(paragraphs) + "\n").encode("utf-8", "replace")
    progress.report(1.0)
    with progress.listening(lambda fraction: None):
        for path, content in contents.items():
            with atomic.writing(path) as stream:
                stream.write(content)
    return list(contents)


def _progress_held_at(fraction: float) -> AbstractContextManager[None]:
    """Saving one figure reports itself complete, which would make the bar for all of them jump."""
    outer = copy_context()
    return progress.listening(lambda _: outer.run(progress.report, fraction))
