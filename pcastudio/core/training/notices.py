"""What preparing a training set may have to say, and a saved model may hold."""

from pcastudio.core.messages import NoticeKind, Phrase, Remedy, Severity

EMPTY_VARIABLES = NoticeKind("training.empty_variables", "Left out of the model, with fewer than two values: {names}.")
SCARCE_VARIABLES = NoticeKind(
    "training.scarce_variables", "Left out of the model, as too few samples have a value for them: {names}."
)
SPARSE_SAMPLES = NoticeKind(
    "training.sparse_samples", "Left out of the model, with too few of the variables measured: {names}."
)
TOO_FEW_TO_GROUP = NoticeKind(
    "training.too_few_to_group",
    "With replicates taken together there is only {count:,} sample, too few to leave out in turn, so each row is "
    "validated alone. If the rows are replicates, the limits are too tight.",
    "With replicates taken together there are only {count:,} samples, too few to leave out in turn, so each row is "
    "validated alone. If the rows are replicates, the limits are too tight.",
    Severity.WARNING,
    Remedy.CHANGE_SETTINGS,
)

REPLICATES_BY_NAME = NoticeKind(
    "replicates.by_name",
    "Rows with the same name are taken as replicates: {rows:,} rows are {samples:,} samples.",
    severity=Severity.ROUTINE,
    remedy=Remedy.CHANGE_SETTINGS,
)
REPLICATES_BY_COLUMN = NoticeKind(
    "replicates.by_column",
    "Rows with the same “{column}” are taken as replicates: {rows:,} rows are {samples:,} samples.",
    severity=Severity.ROUTINE,
    remedy=Remedy.CHANGE_SETTINGS,
)
REPLICATES_BY_COUNTER = NoticeKind(
    "replicates.by_counter",
    "Each run of rows that “{column}” counts through is taken as one sample: {rows:,} rows are {samples:,} samples.",
    remedy=Remedy.CHANGE_SETTINGS,
)
REPLICATES_BY_STEM = NoticeKind(
    "replicates.by_stem",
    "Rows such as {names} are taken as replicates: {rows:,} rows are {samples:,} samples.",
    remedy=Remedy.CHANGE_SETTINGS,
)
TWINS = NoticeKind(
    "pls.twins",
    "Rows such as {names} are so alike that they seem to be replicates, so the {rows:,} rows were validated as "
    "{samples:,} samples.",
    remedy=Remedy.CHANGE_SETTINGS,
)
NOTHING_TO_AVERAGE = NoticeKind(
    "replicates.nothing_to_average",
    "No replicates were found, so nothing was averaged. Choose how replicates are told.",
    remedy=Remedy.CHANGE_SETTINGS,
)
AVERAGED = NoticeKind(
    "replicates.averaged",
    "Replicates such as {names} were averaged: {rows:,} rows give {samples:,} results.",
    severity=Severity.ROUTINE,
)
NO_REPLICATE_COLUMN = NoticeKind(
    "replicates.no_column",
    "The model tells replicates by the column “{column}”, which this table lacks, so only rows with the same name "
    "were averaged.",
    severity=Severity.WARNING,
)
FEWER_REPLICATES = NoticeKind(
    "replicates.fewer",
    "The model was fitted to means of {usual:,} replicates. Samples with fewer scatter more, and are rejected more "
    "often: {names}.",
)

LEAVE_ONE_OUT = Phrase("scheme.leave_one_out", "leave-one-out cross-validation")
LEAVE_SAMPLE_OUT = Phrase(
    "scheme.leave_sample_out", "leave-one-out cross-validation, with replicates left out together"
)
K_FOLD = Phrase("scheme.k_fold", "{folds}-fold cross-validation")
K_FOLD_OF_SAMPLES = Phrase(
    "scheme.k_fold_of_samples", "{folds}-fold cross-validation, with replicates left out together"
)
