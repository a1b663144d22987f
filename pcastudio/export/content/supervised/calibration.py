"""How well a calibration predicts."""

from itertools import compress

import numpy as np

from pcastudio.core.groups import Group
from pcastudio.core.messages import Message, sentences
from pcastudio.core.model.projection import Projection, Standing
from pcastudio.core.pls.calibration import Calibration, Merit
from pcastudio.core.scene import Scene
from pcastudio.core.table import Column, Table, table_of
from pcastudio.export.content.citations import cite
from pcastudio.export.content.kinds import SectionKind, TableKind
from pcastudio.export.content.supervised import methods
from pcastudio.plots.parts.wording import figures

_METHODS = {
    "pls": Message("partial least squares (PLS) regression"),
    "pcr": Message("principal component regression (PCR)"),
}
_SOURCES = {"pls": methods.PLS, "pcr": methods.PCR}


def is_calibration(scene: Scene) -> bool:
    return scene.model.calibration is not None


def _calibration(scene: Scene) -> Calibration:
    assert scene.model.calibration
    return scene.model.calibration


def _training_merits(scene: Scene) -> tuple[Merit, Merit]:
    found = _calibration(scene)
    fitted, unseen = Merit.of(found.measured, found.fitted), Merit.of(found.measured, found.unseen)
    assert fitted and unseen
    return fitted, unseen


def _test_merits(scene: Scene) -> list[tuple[str, Merit]]:
    """Of each test file that has reference values."""
    found = []
    for test in scene.tests:
        amounts = test.amounts
        if amounts and amounts.measured is not None and (merit := Merit.of(amounts.measured, amounts.predicted)):
            found.append((test.name or Message("Test samples"), merit))
    return found


def _has_doubtful_references(test: Projection) -> bool:
    if not test.amounts or test.amounts.measured is None:
        return False
    known = np.isfinite(test.amounts.measured).tolist()
    return Standing.REJECTED in compress(test.standings(), known)


def merit_table(scene: Scene) -> Table:
    fitted, unseen = _training_merits(scene)
    rows: list[tuple[str, Merit]] = [
        (Message("Calibration (RMSEC)"), fitted),
        (Message("Cross-validation (RMSECV)"), unseen),
    ]
    rows += [(Message("{name} (RMSEP)", name=name), merit) for name, merit in _test_merits(scene)]
    cells = tuple((name, each.samples, each.rmse, each.r2, round(each.bias, 12), each.rpd) for name, each in rows)
    columns = (
        Column("set", Message("Set")),
        Column("n", "n"),
        Column("rmse", "RMSE", tip=Message("The root mean squared error, in the response's unit.")),
        Column(
            "r2", "R²", decimals=3, tip=Message("One less the squared error over the variance of the measured values.")
        ),
        Column("bias", Message("Bias"), tip=Message("The mean of predicted less measured.")),
        Column("rpd", "RPD", decimals=2, tip=Message("The SD of the measured values over the RMSE.")),
    )
    note = Message("Bias is the mean of predicted less measured, and RPD the SD of the measured values over the RMSE.")
    title = Message("Figures of merit for {response}", response=_calibration(scene).response)
    return Table(title, columns, cells, sentences(note, scene.model.latent.caveat))


def errors_table(scene: Scene) -> Table:
    found = _calibration(scene)
    columns = {
        Column("components", Message("Components")): list(range(1, len(found.rmsec_by_count) + 1)),
        Column("rmsec", "RMSEC"): found.rmsec_by_count,
        Column("rmsecv", "RMSECV"): found.rmsecv_by_count,
        Column("q2", "Q²", decimals=3): scene.model.scree.q2,
    }
    return table_of(Message("Errors for each number of components"), columns)


def _methods(scene: Scene) -> list[str]:
    model, found = scene.model, _calibration(scene)
    introduction = Message(
        "{response} was calibrated over the range {low:.4g} to {high:.4g} by {method}.",
        response=found.response,
        method=_METHODS[model.recipe.kind],
        low=found.measured.min(),
        high=found.measured.max(),
    )
    by_error = Message("That is the fewest whose RMSECV lay within one standard error of the lowest.")
    intervals = Message(
        "The {level:.4g}% prediction intervals are Student's t times the RMSECV, adjusted for each sample's leverage.",
        level=100 * (1 - model.recipe.alpha),
    )
    cited = cite(introduction, _SOURCES[model.recipe.kind])
    return [sentences(cited, methods.components_and_validation(model, by_error), intervals)]


def _results(scene: Scene) -> list[str]:
    fitted, unseen = _training_merits(scene)
    told: list[str] = [
        Message(
            "The calibration of {response} had an RMSEC of {rmsec:.3g} and an RMSECV of {rmsecv:.3g}, with "
            "R² = {r2:.3f} and RPD = {rpd:.1f} in cross-validation.",
            response=_calibration(scene).response,
            rmsec=fitted.rmse,
            rmsecv=unseen.rmse,
            r2=unseen.r2,
            rpd=unseen.rpd,
        ),
        scene.model.latent.caveat,
    ]
    tested = _test_merits(scene)
    for name, merit in tested:
        told.append(
            Message(
                "For the {count:,} sample with a reference value in {name}, the RMSEP was {rmse:.3g} and the bias "
                "{bias}.",
                plural="For the {count:,} samples with reference values in {name}, the RMSEP was {rmse:.3g} and the "
                "bias {bias}.",
                count=merit.samples,
                name=name,
                rmse=merit.rmse,
                bias=figures(merit.bias, 2),
            )
        )
    if any(map(_has_doubtful_references, scene.tests)):
        told.append(Message("The RMSEP includes the samples outside the model or the calibrated range."))
    if not tested:
        told.append(Message("It has not been checked against an independent test set with reference values."))
    return [sentences(*told)]


TABLES = (
    TableKind(
        key="merit",
        title=Message("Figures of merit"),
        summary=Message("RMSEC, RMSECV and RMSEP, with R², bias and RPD."),
        group=Group.CALIBRATION,
        make=merit_table,
        available=is_calibration,
    ),
    TableKind(
        key="errors-by-components",
        title=Message("Errors by components"),
        summary=Message("RMSEC and RMSECV for each number of components."),
        group=Group.CALIBRATION,
        make=errors_table,
        available=is_calibration,
    ),
)
SECTIONS = (
    SectionKind(
        key="calibration",
        title=Message("Calibration"),
        summary=Message("The figures of merit, and predicted against measured values."),
        group=Group.CALIBRATION,
        results=_results,
        methods=_methods,
        figures=lambda scene: ["rmsecv", "predicted", "prediction-errors", "coefficients"],
        tables=("merit",),
        available=is_calibration,
        describes_model=True,
    ),
)
