"""What is said or asked about the roles of a table's columns."""

from pcastudio.core.messages import NoticeKind, Phrase, Remedy, Severity

_CHANGE = Remedy.CHANGE_IMPORT

# Guesses.
A_NUMBERING = NoticeKind(
    "roles.a_numbering", "Not used as variables, as they number the samples: {columns}.", remedy=_CHANGE
)
CODES = NoticeKind(
    "roles.codes",
    "Not used as variables, as they seem to be codes rather than measurements: {columns}.",
    remedy=_CHANGE,
)
CODES_AS_CLASS = NoticeKind(
    "roles.codes_as_class",
    "Used as the class and not as a variable, as it holds a few codes: {columns}.",
    remedy=_CHANGE,
)
BESIDE_SPECTRUM = NoticeKind(
    "roles.beside_spectrum", "Not used as variables, as they are facts beside the spectrum: {columns}.", remedy=_CHANGE
)
BESIDE_PEAKS = NoticeKind(
    "roles.beside_peaks",
    "Not used as variables, as they are facts beside the numbered peaks: {columns}.",
    remedy=_CHANGE,
)
UNCERTAINTIES = NoticeKind(
    "roles.uncertainties",
    "Not used as variables, as they are uncertainties of other columns: {columns}.",
    remedy=_CHANGE,
)
COMPANIONS = NoticeKind(
    "roles.companions",
    "Not used as variables, as they only go with another column of the same analyte: {columns}.",
    remedy=_CHANGE,
)
EARLIER_SCORES = NoticeKind(
    "roles.earlier_scores", "Not used as variables, as they are results of an earlier model: {columns}.", remedy=_CHANGE
)
COPIES = NoticeKind(
    "roles.copies",
    "Not used as variables, as they seem to be computed from the earlier columns: {columns}.",
    remedy=_CHANGE,
)
FACTS = NoticeKind(
    "roles.facts",
    "Not used as variables, as they are facts about the samples rather than measurements: {columns}.",
    remedy=_CHANGE,
)
STATISTICS = NoticeKind(
    "roles.statistics", "Not used as variables, as they are totals or means: {columns}.", remedy=_CHANGE
)
TOTALS = NoticeKind(
    "roles.totals", "Not used as variables, as the other columns add up to them: {columns}.", remedy=_CHANGE
)
BESIDE_TABLE = NoticeKind(
    "roles.beside_table",
    "Not used as variables, as they are a few numbers beside the table: {columns}.",
    remedy=_CHANGE,
)
WITHOUT_HEADER = NoticeKind(
    "roles.without_header", "Not used as variables, as they have no header: {columns}.", remedy=_CHANGE
)
SERIAL_NUMBERS = NoticeKind(
    "roles.serial_numbers",
    "Not used as variables, as they seem to be dates or serial numbers: {columns}.",
    remedy=_CHANGE,
)
OFF_THE_CURVE = NoticeKind(
    "roles.off_the_curve", "Not used as variables, as they do not continue the spectrum: {columns}.", remedy=_CHANGE
)
FEW_PLAIN_NUMBERS = NoticeKind(
    "roles.few_plain_numbers",
    "Not used as variables, as too few of their cells are plain numbers: {columns}.",
    remedy=_CHANGE,
)
MAYBE_SAMPLE_NUMBERS = NoticeKind(
    "roles.maybe_sample_numbers", "Used as a variable, but it could be sample numbers: {columns}.", remedy=_CHANGE
)
RISING = NoticeKind(
    "roles.rising", "Used as a variable, but it rises throughout, like names or settings: {columns}.", remedy=_CHANGE
)
SUBTOTALS = NoticeKind(
    "roles.subtotals", "Used as variables, but they are sums of the columns beside them: {columns}.", remedy=_CHANGE
)
MAYBE_CODES = NoticeKind(
    "roles.maybe_codes", "Used as variables, but the numbers could be codes or settings: {columns}.", remedy=_CHANGE
)
PROBABLY_SPECTRUM = NoticeKind(
    "roles.probably_spectrum",
    "The numbered columns are read as a spectrum, but the values are not very smooth.",
    remedy=_CHANGE,
)
PROBABLY_NO_SPECTRUM = NoticeKind(
    "roles.probably_no_spectrum",
    "The numbered columns are read as separate variables, such as peaks, as they do not vary like a spectrum.",
    remedy=_CHANGE,
)
AXIS_TURNS_BACK = NoticeKind(
    "roles.axis_turns_back",
    "The headers repeat or turn back, so they are taken as names and not as an axis.",
    remedy=_CHANGE,
)
CLASS_RIVALS = NoticeKind(
    "roles.class_rivals", "The class is taken from {column}, rather than from {others}.", remedy=_CHANGE
)
FEW_NAMES_AS_CLASSES = NoticeKind(
    "roles.few_names_as_classes",
    "{column} holds only {levels} different names, which are read as classes and not as replicates.",
    remedy=_CHANGE,
)
FEW_NAMES_AS_REPLICATES = NoticeKind(
    "roles.few_names_as_replicates",
    "{column} holds only {levels} different names, which are read as replicates and not as classes.",
    remedy=_CHANGE,
)
WRITTEN_ONCE = NoticeKind(
    "roles.written_once",
    "{column} is filled in only once for each block, and is taken to hold for the whole block.",
    remedy=_CHANGE,
)
NA_AS_NO_CLASS = NoticeKind(
    "roles.na_as_no_class",
    "NA marks missing numbers in this table, so NA in {column} is read as no class.",
    remedy=_CHANGE,
)
UNKNOWN_AS_NO_CLASS = NoticeKind(
    "roles.unknown_as_no_class", "'{label}' in {column} is read as no class.", remedy=_CHANGE
)
NAMES_HOLD_CLASSES = NoticeKind(
    "roles.names_hold_classes", "The sample names seem to hold classes: {classes}. None were assigned.", remedy=_CHANGE
)

# What is beyond doubt.
IDENTIFIERS = NoticeKind(
    "roles.identifiers",
    "Not used as variables, as they are numbers or codes of the samples: {columns}.",
    severity=Severity.ROUTINE,
)
EMPTY_COLUMNS = NoticeKind("roles.empty_columns", "Skipped as empty: {columns}.", severity=Severity.ROUTINE)
DITTO_MARKS = NoticeKind(
    "roles.ditto_marks", "Ditto marks in {column} stand for the cell above.", severity=Severity.ROUTINE
)
MAYBE_MISSPELT = NoticeKind(
    "roles.maybe_misspelt", "These are read as classes of their own, but may be misspelt: {pairs}.", remedy=_CHANGE
)
CLASSES_MERGED = NoticeKind(
    "roles.classes_merged",
    "Classes that differ only in letter case, spacing or a final point are one: {pairs}.",
    severity=Severity.ROUTINE,
)
FRAME_TEXTS = NoticeKind("roles.frame_texts", "Not used as variables: {columns}.", severity=Severity.ROUTINE)
FRAME_CLASS = NoticeKind("roles.frame_class", "The class is taken from {column}.", severity=Severity.ROUTINE)
FRAME_NAMES = NoticeKind("roles.frame_names", "The sample names are taken from {column}.", severity=Severity.ROUTINE)

# Answers, and the items of lists.
KEEP_OUT = Phrase("roles.keep_out", "Keep as information")
USE_AS_VARIABLES = Phrase("roles.use_as_variables", "Use as variables")
USE_AS_NAMES = Phrase("roles.use_as_names", "Use as names")
USE_AS_CLASS = Phrase("roles.use_as_class", "Use as the class")
A_SPECTRUM = Phrase("roles.a_spectrum", "A spectrum")
SEPARATE_VARIABLES = Phrase("roles.separate_variables", "Separate variables")
CLASSES_FROM = Phrase("roles.classes_from", "Classes from {column}")
NO_CLASSES = Phrase("roles.no_classes", "No classes")
THEY_ARE_CLASSES = Phrase("roles.they_are_classes", "They are classes")
THEY_ARE_REPLICATES = Phrase("roles.they_are_replicates", "They are replicates")
HOLDS_FOR_BLOCK = Phrase("roles.holds_for_block", "It holds for the block")
LEAVE_BLANKS = Phrase("roles.leave_blanks", "Leave the blanks")
NA_IS_NO_CLASS = Phrase("roles.na_is_no_class", "NA means no class")
NA_IS_A_CLASS = Phrase("roles.na_is_a_class", "NA is a class")
MEANS_NO_CLASS = Phrase("roles.means_no_class", "It means no class")
IS_A_CLASS = Phrase("roles.is_a_class", "It is a class")
SEPARATE_CLASSES = Phrase("roles.separate_classes", "They are separate classes")
CORRECT_SPELLING = Phrase("roles.correct_spelling", "Correct the spelling")
MEANT_AS = Phrase("roles.meant_as", "'{text}' for '{name}'")
CLASSES_FROM_NAMES = Phrase("roles.classes_from_names", "Take the classes from the names")
TAKEN_AS = Phrase("roles.taken_as", "'{text}' as '{name}'")
THE_SAMPLE_NAMES = Phrase("roles.the_sample_names", "the sample names")
