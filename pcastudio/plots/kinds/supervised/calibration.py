"""How well a calibration predicts."""

import numpy as np

from pcastudio.core.groups import Group
from pcastudio.core.messages import Message, sentences
from pcastudio.core.model.projection import Projection
from pcastudio.core.numerics.arrays import Floats
from pcastudio.core.pls.calibration import Calibration, Merit
from pcastudio.core.scene import Focus, Scene
from pcastudio.plots.kind import Option, PlotKind
from pcastudio.plots.kinds.supervised.curves import by_count
from pcastudio.plots.marks import MUTED, Lines, Plot, PlotAxis, Rule
from pcastudio.plots.parts.colouring import Colouring
from pcastudio.plots.parts.conditions import response_name
from pcastudio.plots.parts.samples import sample_marks

_UNSEEN = Message("Each training sample is predicted by a model that was fitted without it.")
_UNMEASURED = Message("Samples with no measured value are not drawn.")


def _calibration(scene: Scene) -> Calibration:
    assert scene.model.calibration
    return scene.model.calibration


def _is_calibration(scene: Scene) -> bool:
    return scene.model.calibration is not None


def _measured_and_predicted(rows: Projection) -> tuple[Floats, Floats]:
    assert rows.amounts
    measured = rows.amounts.measured
    return np.full(len(rows), np.nan) if measured is None else measured, rows.amounts.predicted


def _unmeasured(scene: Scene) -> str:
    return _UNMEASURED if any(np.isnan(_measured_and_predicted(test)[0]).any() for test in scene.tests) else ""


def _measured_axis(scene: Scene) -> PlotAxis:
    return PlotAxis(Message("Measured {response}", response=_calibration(scene).response))


def errors_by_count(scene: Scene, focus: Focus) -> Plot:
    found = _calibration(scene)
    caption = Message(
        "The error of {response} in the fit (RMSEC) and in {scheme} (RMSECV). The dashed line marks the model's "
        "number of components.",
        response=found.response,
        scheme=scene.model.scree.scheme,
    )
    curves = {"RMSEC": found.rmsec_by_count, "RMSECV": found.rmsecv_by_count}
    highest = max(float(curve.max()) for curve in curves.values())
    up = PlotAxis(Message("RMSE of {response}", response=found.response), (0.0, 1.08 * highest or 1.0))
    return by_count(scene.model, curves, up, caption)


def predicted(scene: Scene, focus: Focus) -> Plot:
    found, colouring = _calibration(scene), Colouring.of(scene)
    points, key = sample_marks(colouring, focus, _measured_and_predicted, " predicted")
    ends = np.array([found.measured.min(), found.measured.max()])
    figures = [f"RMSECV = {found.rmsecv:.3g}", f"Q² = {scene.model.q2:.3f}"]
    if scene.tests and (tested := Merit.of(*np.hstack([_measured_and_predicted(test) for test in scene.tests]))):
        figures.append(f"RMSEP = {tested.rmse:.3g}")
    heading = Message(
        "Predicted against measured {response}, by {method}. On the line they are equal.",
        response=found.response,
        method=scene.model.latent.title,
    )
    return Plot(
        (Lines(ends, ends[None], MUTED, 0.8), *points),
        _measured_axis(scene),
        PlotAxis(Message("Predicted {response}", response=found.response)),
        caption=sentences(heading, _UNSEEN, scene.model.latent.caveat, key, _unmeasured(scene)),
        colour_scale=colouring.scale,
        note="\n".join(figures),
    )


def residuals(scene: Scene, focus: Focus) -> Plot:
    def place(rows: Projection) -> tuple[Floats, Floats]:
        measured, estimate = _measured_and_predicted(rows)
        return measured, estimate - measured

    found, colouring = _calibration(scene), Colouring.of(scene)
    points, key = sample_marks(colouring, focus, place, " residual")
    errors = np.concatenate([place(rows)[1] for rows in (scene.training, *scene.tests)])
    reach = 1.12 * max(float(np.nanmax(np.abs(errors))), 2 * found.rmsecv) or 1.0
    band = [Rule("y", side * 2 * found.rmsecv, MUTED, "dashed") for side in (-1, 1)]
    heading = Message(
        "The error of each predicted {response}. The dashed lines lie at twice the RMSECV.", response=found.response
    )
    return Plot(
        (Rule("y", 0.0), *band, *points),
        _measured_axis(scene),
        PlotAxis(Message("Predicted − measured"), (-reach, reach)),
        caption=sentences(heading, _UNSEEN, key, _unmeasured(scene)),
        colour_scale=colouring.scale,
    )


KINDS = (
    PlotKind(
        key="predicted",
        title=Message("Predicted against measured"),
        summary=Message("The calibration's values against the reference values."),
        group=Group.CALIBRATION,
        define=predicted,
        available=_is_calibration,
        axes=response_name,
        options=Option.SAMPLES,
    ),
    PlotKind(
        key="rmsecv",
        title=Message("RMSECV by components"),
        summary=Message("The error of the fit and of cross-validation for each number of components."),
        group=Group.CALIBRATION,
        define=errors_by_count,
        available=_is_calibration,
        axes=response_name,
    ),
    PlotKind(
        key="prediction-errors",
        title=Message("Residuals of the calibration"),
        summary=Message("The errors along the range: a curve or a funnel shows where the calibration is weak."),
        group=Group.CALIBRATION,
        define=residuals,
        available=_is_calibration,
        axes=response_name,
        options=Option.SAMPLES,
    ),
)
