"""What a project notices about its test sets."""

from pcastudio.core.messages import NoticeKind, Severity

ALSO_IN_TRAINING = NoticeKind(
    "workspace.also_in_training",
    "Also in the training set, so their results are no test of the model: {samples}.",
    severity=Severity.WARNING,
)
STRANGE_LABELS = NoticeKind(
    "workspace.strange_labels",
    "The model has no class {labels}, so samples with that label count as strangers, for which the right verdict is "
    "none of these.",
    "The model has no classes {labels}, so samples with those labels count as strangers, for which the right verdict "
    "is none of these.",
)
SPLIT_AT_RANDOM = NoticeKind(
    "workspace.split_at_random",
    "About {share:.0%} of the samples were drawn at random as the test set (seed {seed}).",
    severity=Severity.ROUTINE,
)
SPLIT_BY_KENNARD_STONE = NoticeKind(
    "workspace.split_by_kennard_stone",
    "The samples were split by the Kennard-Stone algorithm, which left about {share:.0%} as the test set.",
    severity=Severity.ROUTINE,
)
SPLIT_BY_HAND = NoticeKind(
    "workspace.split_by_hand", "The test samples were chosen from the table by hand.", severity=Severity.ROUTINE
)
SPLIT_BY_CLASS = NoticeKind("workspace.split_by_class", "Each class was split by itself.", severity=Severity.ROUTINE)
POOLED_WITHOUT_VARIABLES = NoticeKind(
    "workspace.pooled_without_variables",
    "Before the samples were pooled, {count:,} further variable was excluded ({names}).",
    "Before the samples were pooled, {count:,} further variables were excluded ({names}).",
    severity=Severity.ROUTINE,
)
POOLED_AFTER_RANGES = NoticeKind(
    "workspace.pooled_after_ranges",
    "Before the samples were pooled, their variables were chosen by range ({ranges}).",
    severity=Severity.ROUTINE,
)
POOLED_AFTER_EDITS = NoticeKind(
    "workspace.pooled_after_edits",
    "Before the replicates were averaged and the samples pooled, {count:,} value was changed by hand.",
    "Before the replicates were averaged and the samples pooled, {count:,} values were changed by hand.",
    severity=Severity.ROUTINE,
)
