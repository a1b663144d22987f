import numpy as np
import pytest

import pcastudio as ps
from pcastudio.core.scene import Focus, Scene
from pcastudio.export.all_figures import planned_paths, save_all_figures
from pcastudio.export.figures import FigureFormat
from pcastudio.plots.catalogue import draw
from tests.export.scenes import cancelled_after, changed, usual

DRAFT = FigureFormat(dpi=50)


def test_every_planned_figure_is_written_with_its_caption(tmp_path):
    scene, folder, focus = usual(), tmp_path / "figures", Focus(np.array([100, 101]))
    paths = save_all_figures(scene, folder, DRAFT, ".png", focus)
    assert paths == planned_paths(scene, folder, ".png") and set(paths) == set(folder.iterdir())
    assert {"scores.png", "contributions-q.png"} <= {path.name for path in paths}
    captions = paths[-1].read_text(encoding="utf-8")
    assert scene.model.fingerprint in captions
    for path in paths[:-1]:
        assert path.read_bytes().startswith(b"\x89PNG")
        assert f"{path.name}\n{draw(path.stem, scene, focus).caption}" in captions


def test_only_what_can_be_drawn_is_planned(tmp_path):
    assert "contributions-q" not in [path.stem for path in planned_paths(usual(), tmp_path, ".pdf", Focus())]
    assert "correlation" not in [path.stem for path in planned_paths(Scene.of(usual().model), tmp_path, ".pdf")]


def test_a_cancel_replaces_nothing(tmp_path):
    (tmp_path / "scores.png").write_bytes(b"earlier")
    with cancelled_after(6):
        save_all_figures(usual(), tmp_path, DRAFT, ".png")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"earlier"]


def test_refusals(tmp_path):
    for scene, folder, suffix, words in (
        (changed(usual(), provisional=True), tmp_path, ".png", "still being validated"),
        (usual(), tmp_path, ".bmp", "must end in"),
        (usual(), tmp_path / "no" / "such", ".png", "could not be made"),
    ):
        with pytest.raises(ps.Error, match=words):
            save_all_figures(scene, folder, DRAFT, suffix)
    assert not list(tmp_path.iterdir())
