"""What a supervised model tells its user."""

from pcastudio.core.messages import NoticeKind, Phrase, Remedy, Severity

NO_RESPONSE = NoticeKind("pls.no_response", "Left out of the model, with no value of {response}: {names}.")
RESPONSE_IN_TWO_UNITS = NoticeKind(
    "pls.response_in_two_units",
    "The values of {response} cannot be used, as '{first}' and '{second}' are in different units. Give them all "
    "in one.",
    severity=Severity.WARNING,
)
RESPONSE_MARK_IN_DOUBT = NoticeKind(
    "pls.response_mark_in_doubt",
    "The values of {response} cannot be used, as the comma in '{text}' may part decimals or thousands. Write them "
    "without commas.",
    severity=Severity.WARNING,
)
RESPONSE_FAR_OFF = NoticeKind(
    "pls.response_far_off",
    "The measured values of {response} average {measured:.3g}, and the predicted ones {predicted:.3g}. Check that they "
    "are in the unit of the training set: a workbook holds 3% as 0.03.",
    severity=Severity.WARNING,
)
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
