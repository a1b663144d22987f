"""The default discriminant fit against a bare scikit-learn loop, and how often it lets pure noise pass."""

from functools import partial

import numpy as np
from sklearn.cross_decomposition import PLSRegression

import pcastudio as ps
from tests.benchmarks.measuring import in_turns, print_table, seconds, size_name
from tests.synthetic import low_rank

CASES = (((180, 110), 2), ((60, 2000), 2), ((180, 110), 5), ((60, 2000), 3), ((5000, 50), 2), ((600, 5000), 2))


def loop(values, labels, components, shuffles):
    random, folds = np.random.default_rng(0), np.arange(len(labels)) % 7
    y = np.eye(labels.max() + 1)[labels][:, int(labels.max() == 1) :]
    for _ in range(shuffles):
        shuffled = random.permutation(y)
        for fold in range(7):
            PLSRegression(components).fit(values[folds != fold], shuffled[folds != fold]).predict(values[folds == fold])


def speed():
    rows = []
    for shape, classes in CASES:
        labels = np.arange(shape[0]) % classes
        values = (
            low_rank(*shape, 6, noise=2, seed=3)
            + 0.4 * np.random.default_rng(4).normal(size=(classes, shape[1]))[labels]
        )
        model = ps.fit(values, kind="plsda", classes=labels)
        (ours,) = in_turns(partial(ps.fit, values, kind="plsda", classes=labels), repeats=3)
        # Every shuffle costs the same, so ten stand for the thousand.
        theirs = 100 * seconds(partial(loop, values, labels, model.components, 10))
        rows.append((size_name(shape), classes, model.components, ours, theirs, theirs / ours))
    print_table(("PLS-DA", "Classes", "Components", "Ours (s)", "scikit-learn (s)", "Times as fast"), rows)


def noise(tables=400):
    rows = []
    for name, samples, repeats, settings in (
        ("20 + 20 samples", 40, 1, {}),
        ("7 + 7 samples in unnamed triplicates", 14, 3, {}),
        ("10 + 10 samples, only VIP > 1", 20, 1, {"vip_above": 1}),
    ):
        random, passed = np.random.default_rng(1), []
        for _ in range(tables):
            values = np.repeat(random.normal(size=(samples, 200)), repeats, axis=0)
            values += 0.5 * random.normal(size=values.shape)
            model = ps.fit(values, kind="plsda", classes=np.arange(len(values)) < len(values) / 2, **settings)
            passed.append(model.permutation_p <= 0.05)
        rows.append((name, 100 * float(np.mean(passed))))
    print_table((f"Pure noise, {tables} tables of 200 variables", "p ≤ 0.05 (%)"), rows)


if __name__ == "__main__":
    speed()
    noise()
