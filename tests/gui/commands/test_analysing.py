from dataclasses import replace

import openpyxl
import pytest

import pcastudio as ps
from pcastudio.export.content.registry import SECTIONS, TABLES
from pcastudio.files.storage.saving import load_project, save_project
from pcastudio.gui.notes import notes_of
from pcastudio.plots.catalogue import draw
from tests.driving import run, settle

CAVEAT = "by construction"


@pytest.mark.parametrize("kind", ["plsda", "oplsda"])
def test_a_discriminant_model_of_clusters_says_everywhere_that_they_differ_by_construction(trained, kind, tmp_path):
    session = trained.session
    run(trained, "clusters_as_classes")
    assert CAVEAT not in draw("scores", session.scene).caption
    session.edit("Kind", lambda project: project.with_recipe(kind=kind, compared=("Cluster 1", "Cluster 2")))
    settle(trained)
    scene = session.scene
    assert CAVEAT in notes_of(session)[0].text
    for plot in ("scores", "validated-scores", "response-explained", "permutations", "roc", "vip", "s-plot"):
        assert CAVEAT in draw(plot, scene).caption, plot
    for table in ("summary", "discriminant-fit", "picks", "markers", "confusion", "trust"):
        assert CAVEAT in TABLES[table].make(scene).note, table
    for section in ("discriminant", "markers", "classes"):
        (results,) = SECTIONS[section].results(scene)
        assert CAVEAT in results and "more than chance" not in results
    trained.exporting.export_results_to(tmp_path / "results.xlsx")
    settle(trained)
    assert CAVEAT in str(list(openpyxl.load_workbook(tmp_path / "results.xlsx")["Notices"].values))
    ps.save(scene.model, tmp_path / "model.pcamodel")
    assert CAVEAT in ps.load(tmp_path / "model.pcamodel").caveat
    save_project(session.project.with_entry(model=replace(scene.model, notices=())), tmp_path / "older.pcaproject")
    assert CAVEAT in load_project(tmp_path / "older.pcaproject").entry.model.caveat


def test_classes_assigned_by_hand_outlive_a_second_clustering(trained):
    session = trained.session
    first = session.project.entry.data.classes
    for _ in range(2):
        run(trained, "clusters_as_classes")
    session.edit("Assign class", lambda project: project.assign_class(project.entry.data.ids[:2], "Mine"))
    settle(trained)
    by_hand = session.project.entry.data.classes
    run(trained, "clusters_as_classes")
    assert session.project.entry.data.labels == {"Former class": first, "Former class (2)": by_hand}
