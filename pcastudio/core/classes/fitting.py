"""Learning the classes from a training set."""

import numpy as np

from pcastudio.core.arrays import Floats, Ints
from pcastudio.core.classes.classifier import Classifier, mean_squares
from pcastudio.core.recipe import Recipe
from pcastudio.core.training import Training


def fit_classifier(training: Training, recipe: Recipe, components: int) -> Classifier:
    labels = training.data.classes or ()
    names = [name for name in dict.fromkeys(labels) if name]
    classes = tuple(name for name in names if labels.count(name) > 2 and training.folds)
    known = np.array([classes.index(label) if label in classes else -1 for label in labels])
    unseen = np.empty((len(known), len(classes)))
    for left_out in training.folds:
        kept, rows, others = training.split(left_out)
        unseen[left_out] = mean_squares(others, *_learn(rows, known[kept], len(classes)))
    messages = tuple(f"{name} has too few samples to be judged." for name in names if name not in classes)
    description = "Samples were classified by their standardised distance from each class mean."
    means, spreads = _learn(training.treated, known, len(classes))
    return Classifier(recipe.method, classes, messages, description, (), means, spreads, known, unseen)


def _learn(rows: Floats, known: Ints, count: int) -> tuple[Floats, Floats]:
    means, spreads = np.empty((2, count, rows.shape[1]))
    for place in range(count):
        means[place], spreads[place] = np.nanmean(rows[known == place], axis=0), np.nanstd(rows[known == place], axis=0)
    return means, np.where(spreads > 0, spreads, 1.0)
