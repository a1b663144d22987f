import numpy as np
import pytest

from pcastudio.core.classes import confusion
from tests.core.classes.samples import clusters, fitted, judged


def test_confusion_of_a_test_file():
    values, labels = clusters((20, 20))
    model = fitted(values, [{"A": "Pinot Noir", "B": "Syrah"}[label] for label in labels])
    pinot, syrah, far, empty = 8 * np.eye(6)[0], 8 * np.eye(6)[1], np.full(6, 50.0), np.full(6, np.nan)
    cases = [
        ("Pinot Noir", pinot),
        (" pinot  noir", pinot),
        ("PinotNoir", syrah),
        ("Pinot Noir", far),
        ("SYRAH", syrah),
        ("Merlot", far),
        ("merlot ", pinot),
        ("Syrah", empty),
        (None, pinot),
    ]
    found = confusion([label for label, _ in cases], judged(*model, [row for _, row in cases]))
    matrix, figures = found.tables()
    assert matrix.headers == ("Known class", "Pinot Noir", "Syrah", "none of these")
    assert matrix.rows == (("Pinot Noir", 2, 1, 1), ("Syrah", 0, 1, 0), ("Merlot (not in the model)", 1, 0, 1))
    assert figures.rows == (("Pinot Noir", 4, 50.0, 66.7), ("Syrah", 1, 100.0, 83.3))
    assert "Of 2 samples from other classes, 1 (50%) got none of these" in matrix.note


def test_classes_that_differ_only_in_case_stay_apart():
    values, labels = clusters((20, 20))
    model = fitted(values, [{"A": "R", "B": "r"}[label] for label in labels])
    assert confusion(["R", "r"], judged(*model, 8 * np.eye(6)[:2])).counts.tolist() == [[1, 0, 0], [0, 1, 0]]


@pytest.mark.parametrize("method", ["default", "ddsimca", "pca_lda"])
def test_random_labels_earn_no_trust(method):
    values, labels = clusters((30, 30), width=300, apart=0)
    trust = fitted(values, labels, 20, {"method": method})[0].trust(0.05)
    assert trust.confusion.right.sum() < 40
    assert any("overlap" in message or "rejects" in message for message in trust.messages)


def test_a_left_out_sample_does_not_stretch_its_own_limit():
    values, labels = clusters((5, 5))
    values[0, 4] = 12
    classifier, training = fitted(values, labels)
    assert judged(classifier, training, values[0]).verdicts == ("A",)
    assert classifier.training_judgement(0.05).verdicts[0] is None


@pytest.mark.parametrize("method", ["default", "ddsimca"])
def test_the_stranger_figure_agrees_with_fitting_anew_without_the_class(method):
    values, labels = clusters((80, 80, 80), apart=3.2)
    settings, labels = {"method": method}, np.array(labels)
    caught = fitted(values, labels, settings=settings)[0].trust(0.05).caught
    for place, name in enumerate("ABC"):
        model = fitted(values[labels != name], labels[labels != name], settings=settings)
        refitted = judged(*model, values[labels == name]).verdicts.count(None) / 80
        assert caught[place] == pytest.approx(refitted, abs=0.08)
    assert 0.2 < caught.mean() < 0.95


def test_messages_name_small_classes_and_stay_silent_where_all_is_well():
    assert fitted(*clusters())[0].trust(0.05).messages == ()
    assert "C (4)" in fitted(*clusters((20, 20, 4)))[0].trust(0.05).messages[0]


def test_a_lone_class_has_no_stranger_figure():
    trust = fitted(*clusters((30,)))[0].trust(0.05)
    assert trust.tables()[1].rows[0][-2:] == (None, None)
    assert "cannot show how well strangers are caught" in trust.messages[-1]
