"""The reason for a verdict, with what the score plot on screen would otherwise leave puzzling."""

import numpy as np

from pcastudio.core.errors import listing
from pcastudio.core.projection import Projection
from pcastudio.core.scene import Scene
from pcastudio.plots.regions import ellipse
from pcastudio.plots.wording import shown_pcs


def explanation(scene: Scene, projection: Projection, row: int) -> str:
    reason, judged = projection.reason(row), projection.judgement
    training = scene.training
    if row in projection.problems or training.coordinates.shape[1] < 2:
        return reason
    pcs = list(shown_pcs(scene))
    points, point = training.coordinates[:, pcs], projection.coordinates[row, pcs]
    if judged and judged.verdicts[row] is None:
        labels = np.array(training.classes, object)
        regions = {name: points[labels == name] for name in judged.classes}
    elif not judged and projection.outside[row]:
        regions = {"the training set": points}
    else:
        return reason
    outlines = {name: ellipse(members, scene.model) for name, members in regions.items()}
    around = [name for name, outline in outlines.items() if outline is not None and _encloses(outline, point)]
    if not around:
        return reason
    shown = 100 * scene.model.basis.explained[pcs].sum()
    return (
        f"{reason} It lies inside the ellipse of {listing(around)} on PC{pcs[0] + 1}–PC{pcs[1] + 1}, but that view "
        f"shows only {shown:.3g}% of the variance, and the verdict uses the rest too."
    )


def _encloses(outline: np.ndarray, point: np.ndarray) -> bool:
    """A convex outline turns the same way all round a point inside it."""
    x, y = outline - point[:, None]
    turns = x[:-1] * y[1:] - y[:-1] * x[1:]
    return bool((turns > 0).all() or (turns < 0).all())
