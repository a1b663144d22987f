import re
from dataclasses import replace

import pytest

import pcastudio as ps
from pcastudio.core.classes.methods import CLASS_METHODS
from pcastudio.core.data.editing import set_value
from pcastudio.core.preprocessing.scaling import SCALINGS
from pcastudio.core.preprocessing.steps import STEPS
from pcastudio.core.training.recipe import LIMITS
from pcastudio.core.workspace.notices import SPLIT_BY_KENNARD_STONE
from pcastudio.core.workspace.outcome import evaluate
from pcastudio.core.workspace.project import Project
from pcastudio.export.methods import methods, methods_text
from pcastudio.files.storage.saving import load_project, save_project
from tests.export.scenes import changed, scene_of, table, usual, with_cells


def test_it_tells_what_was_done():
    text, model = methods_text(usual()), usual().model
    for words in (
        f"PCA Studio {ps.__version__}",
        "29 samples (15 white and 14 red). Each sample was described by 6 variables",
        "1 further row was excluded (tr0)",
        "scaled to unit variance",
        "retained 3 components. That number was set by the analyst",
        "leave-one-out",
        "α = 0.05",
        *(sentence.removesuffix(".") for sentence, _ in [*model.judge.methods(), *model.judge.method_details()]),
        "test set of 12 samples",
        "1 test sample with missing values",
        "No result was obtained for 1 test sample",
        model.fingerprint,
        "\nReferences\n",
    ):
        assert words in text
    assert "NIPALS" not in text and "exploratory" not in text


def test_steps_come_in_order_with_their_parameters():
    steps = ["keep(1070, 1004)", "snv", "savgol(7, 3, 2)"]
    text = methods_text(scene_of(table(width=40, spectra=True, classes=()), steps=steps))
    assert ("The standard normal variate transformation was applied (Barnes et al., 1989). ") in text
    assert text.index("1004 to 1070 cm⁻¹") < text.index("normal variate") < text.index("second derivative")
    assert "window of 7 points and a polynomial of order 3 (Savitzky and Golay, 1964)." in text
    assert "chosen by cross-validation" in text and "fewer than two values" not in text


@pytest.mark.parametrize(
    "settings",
    [{"steps": f"{name}(1000, 1010)" if name in ("keep", "cut") else name} for name in STEPS]
    + [{"limits": name} for name in LIMITS]
    + [{"scaling": name} for name in SCALINGS]
    + [{"method": name} for name in CLASS_METHODS],
    ids=str,
)
def test_the_references_are_those_that_the_text_cites(settings):
    train = table(12, 20, spectra=True, classes=("a", "b") if "method" in settings else ())
    written = methods(scene_of(train, components=2, **settings))
    cited = set(re.findall(r"([^\W\d]+)(?: et al\.| and \w+)?, (\d{4})[);]", " ".join(written.paragraphs)))
    listed = {re.search(r"(\w+),.*?\((\d{4})\)", reference).groups() for reference in written.references}
    assert cited == listed and len(listed) == len(written.references)


def test_import_choices_gaps_and_replicates():
    train = with_cells(table(classes=()), [(0, 0)])
    train = replace(set_value(train, 1, 1, "<60"), samples=train.samples[:15] * 2)
    text = methods_text(scene_of(train, components=2))
    for words in (
        "half of that limit",
        "1 value was changed by hand",
        "0.56% of the cells were missing",
        "comprised 15 samples",
        "gave 30 measurements",
        "left out together",
    ):
        assert words in text


def test_no_validation_is_claimed_where_there_was_none():
    for scene in (scene_of(table(3, classes=())), scene_of(table(classes=()), components=2, limits="jm")):
        text = methods_text(scene)
        assert "not cross-validated" in text and "Q²" not in text and "cross-validated distances" not in text


def test_a_pooled_model_is_exploratory():
    text = methods_text(changed(usual(), pooled=True))
    assert "exploratory" in text and "not predictions" in text and "not refitted" not in text


def test_a_provisional_model_is_refused():
    with pytest.raises(ps.Error, match="still being validated"):
        methods_text(changed(usual(), provisional=True))


def test_replicates_count_once_in_each_class():
    train = table(24)
    train = replace(train, samples=train.samples[:8] * 3)
    assert "comprised 8 samples (4 red and 4 white)" in methods_text(scene_of(train, components=2))


def test_an_analysis_is_described_only_when_it_is_asked_for():
    assert "Ward" not in methods_text(usual()) and "Ward" in methods_text(usual(), ["clusters"])


def test_a_model_of_an_earlier_version_does_not_lend_its_version_to_the_other_results():
    text = methods_text(changed(usual(), version="1.0.0"))
    assert f"carried out in PCA Studio {ps.__version__}, with a model fitted in version 1.0.0." in text


def test_a_split_by_kennard_stone_is_cited_after_the_project_is_saved(tmp_path):
    project = Project().add_training(table(), "Wines")
    project = project.split(project.entry.data.ids[:9], SPLIT_BY_KENNARD_STONE(share=0.3))
    save_project(project.with_entry(model=ps.fit(project.entry.data)), tmp_path / "split.pcaproject")
    project = load_project(tmp_path / "split.pcaproject")
    text = methods_text(evaluate(project, project.entry.model).scene(project))
    assert "left about 30% as the test set (Kennard and Stone, 1969)." in text
