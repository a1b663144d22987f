"""What is said of a table's cells, and of matching a test table to a model."""

from pcastudio.core.messages import NoticeKind, Phrase, Remedy, Severity

HALF_THE_LIMIT = NoticeKind(
    "cells.half_the_limit",
    "Set to half the detection limit: {count:,} cell of {variables}.",
    "Set to half the detection limit: {count:,} cells of {variables}.",
    remedy=Remedy.CHANGE_IMPORT,
)
FIFTH_OF_SMALLEST = NoticeKind(
    "cells.fifth_of_smallest",
    "Not detected, and set to a fifth of the smallest positive training value: {count:,} cell of {variables}.",
    "Not detected, and set to a fifth of the smallest positive training value: {count:,} cells of {variables}.",
    remedy=Remedy.CHANGE_IMPORT,
)
NEVER_DETECTED = NoticeKind(
    "cells.never_detected",
    "Below the limit, as in the whole training set, and set to one low value: {count:,} cell of {variables}.",
    "Below the limit, as in the whole training set, and set to one low value: {count:,} cells of {variables}.",
    severity=Severity.ROUTINE,
)
AS_IN_TRAINING = NoticeKind(
    "cells.as_in_training",
    "Below the limit, and set to the training set's low value: {count:,} cell of {variables}.",
    "Below the limit, and set to the training set's low value: {count:,} cells of {variables}.",
    severity=Severity.ROUTINE,
)
NUMBERS_SET_LOW = NoticeKind(
    "cells.numbers_set_low",
    "Under the training set's detection limit, and set to its lowest value: {count:,} number of {variables}.",
    "Under the training set's detection limit, and set to its lowest value: {count:,} numbers of {variables}.",
    severity=Severity.ROUTINE,
)
TEXT_MISSING = NoticeKind(
    "cells.text_missing",
    "Counted as missing: {count:,} cell of {variables} with text in place of a number.",
    "Counted as missing: {count:,} cells of {variables} with text in place of a number.",
    remedy=Remedy.CHANGE_IMPORT,
)
TEXT_ZERO = NoticeKind(
    "cells.text_zero",
    "Set to zero: {count:,} cell of {variables} with text in place of a number.",
    "Set to zero: {count:,} cells of {variables} with text in place of a number.",
    severity=Severity.ROUTINE,
)
BLANKS_ZERO = NoticeKind(
    "cells.blanks_zero",
    "Set to zero: {count:,} empty or NA cell of {variables}.",
    "Set to zero: {count:,} empty or NA cells of {variables}.",
    severity=Severity.ROUTINE,
)
CODES_MISSING = NoticeKind(
    "cells.codes_missing",
    "Counted as missing: {count:,} cell of {variables} with a missing-value code.",
    "Counted as missing: {count:,} cells of {variables} with a missing-value code.",
    remedy=Remedy.CHANGE_IMPORT,
)
CODES_ZERO = NoticeKind(
    "cells.codes_zero",
    "Set to zero, as empty cells are: {count:,} cell of {variables} with a missing-value code.",
    "Set to zero, as empty cells are: {count:,} cells of {variables} with a missing-value code.",
    remedy=Remedy.CHANGE_IMPORT,
)
PERCENT_AS_FRACTION = NoticeKind(
    "cells.percent_as_fraction",
    "Divided by 100: {count:,} cell of {variables} written as a percentage.",
    "Divided by 100: {count:,} cells of {variables} written as percentages.",
    severity=Severity.ROUTINE,
)
OF_FILLING = (
    HALF_THE_LIMIT,
    FIFTH_OF_SMALLEST,
    NEVER_DETECTED,
    AS_IN_TRAINING,
    TEXT_MISSING,
    TEXT_ZERO,
    BLANKS_ZERO,
    CODES_MISSING,
    CODES_ZERO,
    PERCENT_AS_FRACTION,
)
OVERRULED = NoticeKind(
    "cells.overruled",
    "Test cells are read as the training cells were, so your other choice for this file is not used: {choices}.",
)

NOT_IN_MODEL = NoticeKind("matching.not_in_model", "Left out, as they are not in the model: {names}.")
POINTS_LEFT_OUT = NoticeKind(
    "matching.points_left_out",
    "{count:,} point that is not in the model was left out.",
    "{count:,} points that are not in the model were left out.",
    severity=Severity.ROUTINE,
)
INTERPOLATED = NoticeKind(
    "matching.interpolated", "The spectra were interpolated from their {own:,} points onto the model's {wanted:,}."
)
EACH_INTERPOLATED = NoticeKind(
    "matching.each_interpolated",
    "Each of these spectra was interpolated from its own points onto the model's: {names}.",
)
MAPPED = NoticeKind("matching.mapped", "Matched by you: {pairs}.", severity=Severity.ROUTINE)
COLUMN_AS_VARIABLE = Phrase("matching.column_as_variable", "{column} as {variable}")
UNIT_IN_DOUBT = NoticeKind(
    "matching.unit_in_doubt",
    "Far from the training range in every row, so the unit may be wrong: {variables}.",
    severity=Severity.WARNING,
)
UNITS_WRITTEN_UNLIKE = NoticeKind(
    "matching.units_written_unlike",
    "{first} may have other units than {second}, and no value is converted: {variables}.",
    severity=Severity.WARNING,
)
TWO_UNITS = Phrase("matching.two_units", "{variable} ({first} against {second})")
RANGES = Phrase("matching.ranges", "{variable} ({least:.3g} to {most:.3g}; training {low:.3g} to {high:.3g})")
SPAN = Phrase("axis.span", "{first:.7g} to {last:.7g}")

# A model makes its own way from each file's points to its axis, so it drops these two from a test table.
ONTO_ONE_AXIS = NoticeKind("spectra.onto_one_axis", "Interpolated onto one axis, {span} in {points:,} points: {files}.")
RANGE_CUT = NoticeKind("spectra.range_cut", "The range was cut from {before} down to {after}, to fit {files}.")

# What an axis or a spectrum measures.
UNKNOWN_QUANTITY = Phrase("quantity.unknown", "Spectral position")
POINT_NUMBER = Phrase("quantity.point_number", "Point number")
WAVENUMBER = Phrase("quantity.wavenumber", "Wavenumber")
RAMAN_SHIFT = Phrase("quantity.raman_shift", "Raman shift")
WAVELENGTH = Phrase("quantity.wavelength", "Wavelength")
CHEMICAL_SHIFT = Phrase("quantity.chemical_shift", "Chemical shift")
FREQUENCY = Phrase("quantity.frequency", "Frequency")
MASS_TO_CHARGE = Phrase("quantity.mass_to_charge", "m/z")
TWO_THETA = Phrase("quantity.two_theta", "2θ")
ENERGY = Phrase("quantity.energy", "Energy")
MAGNETIC_FIELD = Phrase("quantity.magnetic_field", "Magnetic field")
TIME = Phrase("quantity.time", "Time")
UNKNOWN_SIGNAL = Phrase("signal.unknown", "Signal")
ABSORBANCE = Phrase("signal.absorbance", "Absorbance")
LOG_INVERSE_REFLECTANCE = Phrase("signal.log_inverse_reflectance", "log(1/R)")
KUBELKA_MUNK = Phrase("signal.kubelka_munk", "Kubelka-Munk")
TRANSMITTANCE = Phrase("signal.transmittance", "Transmittance")
PERCENT_TRANSMITTANCE = Phrase("signal.percent_transmittance", "Transmittance (%)")
REFLECTANCE = Phrase("signal.reflectance", "Reflectance")
PERCENT_REFLECTANCE = Phrase("signal.percent_reflectance", "Reflectance (%)")
SINGLE_BEAM = Phrase("signal.single_beam", "Single beam")
INTENSITY = Phrase("signal.intensity", "Intensity")
FIRST_DERIVATIVE = Phrase("signal.first_derivative", "First derivative")
SECOND_DERIVATIVE = Phrase("signal.second_derivative", "Second derivative")
DERIVATIVE = Phrase("signal.derivative", "Derivative")
