"""Predicting an amount, with an interval, and how well that goes."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from pcastudio.core.messages import Message, Notice
from pcastudio.core.numerics.arrays import Flags, Floats, freeze, require_shape
from pcastudio.core.pls import notices
from pcastudio.core.pls.equation import Equation
from pcastudio.core.pls.survey import PlsSurvey
from pcastudio.core.table import Column

_FAR = 5  # times


@dataclass(frozen=True, kw_only=True)
class Merit:
    """The figures of merit of some predictions. Errors are predicted less measured."""

    samples: int
    rmse: float
    r2: float
    bias: float
    rpd: float  # the SD of the measured values over the RMSE

    @staticmethod
    def of(measured: Floats, predicted: Floats) -> "Merit | None":
        both = np.isfinite(measured) & np.isfinite(predicted)
        if not both.any():
            return None
        measured, errors = measured[both], predicted[both] - measured[both]
        rmse, varies = float(np.sqrt(np.mean(errors**2))), measured.min() < measured.max()
        return Merit(
            samples=len(errors),
            rmse=rmse,
            r2=1 - rmse**2 / float(measured.var()) if varies else np.nan,
            bias=float(errors.mean()),
            rpd=float(measured.std(ddof=1)) / rmse if varies and rmse else np.nan,
        )


@dataclass(frozen=True, eq=False, kw_only=True)
class Amounts:
    """Per sample; NaN where it has no result."""

    response: str
    predicted: Floats
    margins: Floats  # half the width of the prediction interval
    measured: Floats | None  # as the file gives it; it never affects a result
    calibrated: tuple[float, float]

    @property
    def beyond_range(self) -> Flags:
        return (self.predicted < self.calibrated[0]) | (self.predicted > self.calibrated[1])

    def range_reason(self, row: int) -> Message:
        return Message(
            "The predicted {response} of {value:.4g} lies outside the calibrated range, {low:.4g} to {high:.4g}.",
            response=self.response,
            value=self.predicted[row],
            low=self.calibrated[0],
            high=self.calibrated[1],
        )

    def result_columns(self) -> dict[Column, Any]:
        interval = Message("The true value lies between these limits, at the model's significance level.")
        columns = {
            Column(
                "predicted", Message("Predicted"), tip=Message("The value that the calibration gives.")
            ): self.predicted,
            Column("low", Message("Lower limit"), tip=interval): self.predicted - self.margins,
            Column("high", Message("Upper limit"), tip=interval): self.predicted + self.margins,
        }
        if self.measured is not None:
            tip = Message("The reference value in the file. It never affects the prediction.")
            columns[Column("measured", Message("Measured"), tip=tip)] = self.measured
        return columns


@dataclass(frozen=True, eq=False, kw_only=True)
class Calibration:
    response: str
    equation: Equation
    measured: Floats  # per training row
    fitted: Floats
    unseen: Floats  # from the fold that left it out
    rmsec_by_count: Floats
    rmsecv_by_count: Floats
    samples: int  # with replicates counted as one
    components: int

    def __post_init__(self) -> None:
        require_shape((self.measured.size,), measured=self.measured, fitted=self.fitted, unseen=self.unseen)
        require_shape((self.rmsec_by_count.size,), rmsec=self.rmsec_by_count, rmsecv=self.rmsecv_by_count)
        freeze(self)

    @staticmethod
    def learn(survey: PlsSurvey, response: str) -> "Calibration":
        assert survey.validated
        measured, unseen = survey.response.values[:, 0], survey.validated.unseen.predicted[:, :, 0]
        unexplained = 1 - np.cumsum(survey.tried.y_squares) / (len(measured) - 1)
        equation = survey.equation
        return Calibration(
            response=response,
            equation=equation,
            measured=measured,
            fitted=equation(survey.training.treated)[:, 0],
            unseen=unseen[:, survey.count - 1].copy(),
            rmsec_by_count=np.sqrt(np.maximum(unexplained, 0) * measured.var()),
            rmsecv_by_count=np.sqrt(((unseen - measured[:, None]) ** 2).mean(axis=0)),
            samples=survey.training.samples,
            components=survey.count,
        )

    @property
    def rmsecv(self) -> float:
        return float(self.rmsecv_by_count[self.components - 1])

    def deciding_facts(self) -> dict[str, Any]:
        return {
            "response": self.response,
            "equation": self.equation.deciding_facts(),
            "range": [self.measured.min(), self.measured.max()],
            "error": [self.rmsecv, self.samples],
        }

    def predict(self, treated: Floats, t2: Floats, alpha: float, measured: Floats | None) -> Amounts:
        return self._amounts(self.equation(treated)[:, 0], t2, alpha, measured)

    def unit_doubts(self, amounts: Amounts) -> list[Notice]:
        """Where a test file's reference values are all far too large or too small."""
        if amounts.measured is None or not (merit := Merit.of(amounts.measured, amounts.predicted)):
            return []
        both = np.isfinite(amounts.measured + amounts.predicted)
        measured, predicted = (float(np.abs(each[both]).mean()) for each in (amounts.measured, amounts.predicted))
        if (
            not measured
            or merit.rmse < _FAR * self.rmsecv
            or max(measured, predicted) < _FAR * min(measured, predicted)
        ):
            return []
        return [notices.RESPONSE_FAR_OFF(response=self.response, measured=measured, predicted=predicted)]

    def training_prediction(self, t2: Floats, alpha: float) -> Amounts:
        return self._amounts(self.unseen, t2, alpha, self.measured)

    def _amounts(self, predicted: Floats, t2: Floats, alpha: float, measured: Floats | None) -> Amounts:
        from scipy.special import stdtrit

        # RMSECV is the error at the training samples' mean leverage; a sample's own widens or narrows it.
        leverage, usual = (1 + t2) / self.samples, (1 + self.components) / self.samples
        freedom = max(self.samples - self.components - 1, 1)
        return Amounts(
            response=self.response,
            predicted=predicted,
            margins=stdtrit(freedom, 1 - alpha / 2) * self.rmsecv * np.sqrt((1 + leverage) / (1 + usual)),
            measured=measured,
            calibrated=(float(self.measured.min()), float(self.measured.max())),
        )
