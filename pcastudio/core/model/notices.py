"""What a model tells its user, on being fitted and on placing samples."""

from pcastudio.core.messages import NoticeKind, Remedy, Severity

CONSTANT = NoticeKind(
    "model.constant",
    "Constant in the training set, and so given no weight: {names}. A new sample that differs there is still caught.",
    severity=Severity.ROUTINE,
)
GAPS_ESTIMATED = NoticeKind(
    "model.gaps_estimated", "{percent:.2g}% of the cells are missing; they were estimated from the others."
)
GROSS_OUTLIERS = NoticeKind(
    "model.gross_outliers",
    "Far beyond all other training samples: {names}. Check for a typing error, then correct or exclude. Such a "
    "sample bends the components, but is not used to set the limits.",
    severity=Severity.WARNING,
    remedy=Remedy.EXCLUDE,
)
GROSS_OUTLIERS_IN_LIMITS = NoticeKind(
    "model.gross_outliers_in_limits",
    "Far beyond all other training samples: {names}. Check for a typing error, then correct or exclude. Such a "
    "sample bends the components and widens the limits.",
    severity=Severity.WARNING,
    remedy=Remedy.EXCLUDE,
)
ODD_CELL = NoticeKind(
    "model.odd_cell",
    "Far beyond all other training samples: {sample}. Its {variable} is {value:.4g}, where the others have "
    "{low:.4g} to {high:.4g}. Check for a typing error, then correct or exclude.",
    severity=Severity.WARNING,
    remedy=Remedy.EXCLUDE,
)
CLASSES_ARE_CLUSTERS = NoticeKind(
    "model.classes_are_clusters",
    "The classes were made by clustering these same data, so they differ by construction: cross-validation and p "
    "values flatter the model, and are no evidence that the classes are real.",
    severity=Severity.WARNING,
)
NO_RESULT = NoticeKind("model.no_result", "No result for {names}. {why}", severity=Severity.WARNING)
MANY_WITHOUT_RESULT = NoticeKind(
    "model.many_without_result",
    "In all, {total:,} samples have no result; each one's reason is in the table.",
    severity=Severity.WARNING,
)
PLACED_WITH_GAPS = NoticeKind(
    "model.placed_with_gaps", "Placed from the cells that have a value, as some are missing: {names}."
)
DEPARTURES = NoticeKind(
    "model.departures",
    "{variables} never varied in training, but differs in {samples}.",
    "{variables} never varied in training, but differ in {samples}.",
)
LABELS_RENAMED = NoticeKind(
    "model.labels_renamed",
    "You renamed classes, so its labels are renamed too: {pairs}. If the file has the present names already, its "
    "known classes are now wrong: correct the training file instead of renaming.",
    severity=Severity.WARNING,
)
