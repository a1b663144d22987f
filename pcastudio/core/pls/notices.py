"""What a supervised model tells its user."""

from pcastudio.core.messages import NoticeKind, Phrase, Remedy, Severity

NO_RESPONSE = NoticeKind("pls.no_response", "Left out of the model, with no value of {response}: {names}.")
NO_CLASS = NoticeKind("pls.no_class", "Left out of the model, with no class: {names}.")
CENTRED = NoticeKind("pls.centred", "The variables were centred, as this kind of model needs.")
NO_EVIDENCE = NoticeKind(
    "pls.no_evidence",
    "This model fails validation (Q² = {q2:.2f}, permutation p = {p:.3f}), so the separation in its score plot is no "
    "evidence that the classes differ.",
    severity=Severity.WARNING,
)
NO_PREDICTION = NoticeKind(
    "pls.no_prediction",
    "This calibration fails validation (Q² = {q2:.2f}): it predicts left-out samples no better than their mean does.",
    severity=Severity.WARNING,
    remedy=Remedy.CHANGE_PREPROCESSING,
)
NO_FURTHER_GAIN = Phrase("pls.no_further_gain", "The next two components do not raise Q² by 0.01.")
WITHIN_ONE_ERROR = Phrase(
    "pls.within_one_error", "It is the fewest whose RMSECV is within one standard error of the lowest."
)
