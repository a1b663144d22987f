"""What is said or asked about the layout of a sheet."""

from pcastudio.core.messages import NoticeKind, Phrase, Remedy, Severity

_CHANGE = Remedy.CHANGE_IMPORT
_ROUTINE = Severity.ROUTINE

NO_HEADER = NoticeKind("layout.no_header", "There is no header: {place} is read as a sample.", severity=_ROUTINE)
NUMBERS_AS_NAMES = NoticeKind(
    "layout.numbers_as_names",
    "The numbers in {place} are unlike those that follow, so they are read as the variable names.",
    remedy=_CHANGE,
)
MORE_HEADINGS = NoticeKind(
    "layout.more_headings", "The variable names are in {place}, with more headings in {others}.", severity=_ROUTINE
)
HEADER_CLOSED_UP = NoticeKind(
    "layout.header_closed_up",
    "The header has empty fields between its names, and is closed up to fit the lines below.",
    severity=_ROUTINE,
)
MARGINS = NoticeKind("layout.margins", "Skipped as titles or notes: {places}.", severity=_ROUTINE)
BEFORE_SAMPLES = NoticeKind(
    "layout.before_samples", "Skipped as lying before the samples: {places}.", severity=_ROUTINE
)
REPEATED_HEADERS = NoticeKind(
    "layout.repeated_headers", "Skipped as repeats of the header: {places}.", severity=_ROUTINE
)
WITHOUT_NUMBERS = NoticeKind("layout.without_numbers", "Skipped as holding no numbers: {places}.", severity=_ROUTINE)
SUMMARIES = NoticeKind("layout.summaries", "Skipped as summaries of the samples: {places}.", severity=_ROUTINE)
SPREADS = NoticeKind("layout.spreads", "Skipped as the spread of the sample before each: {places}.", severity=_ROUTINE)
UNLIKE_SAMPLES = NoticeKind(
    "layout.unlike_samples", "Left out, as these do not seem to be samples: {places}.", remedy=_CHANGE
)
MAYBE_SUMMARIES = NoticeKind(
    "layout.maybe_summaries", "Read as samples, though they may be summaries or limits: {places}.", remedy=_CHANGE
)
STACKED_TABLES = NoticeKind(
    "layout.stacked_tables",
    "There are {tables} tables, as new headings follow in {places}. Only the first is read.",
    remedy=_CHANGE,
)
STACKED_AND_UNLIKE = NoticeKind(
    "layout.stacked_and_unlike",
    "There are {tables} tables, as new headings follow in {places}. Only the first is read. Left out, as "
    "these do not seem to be samples: {others}.",
    remedy=_CHANGE,
)
TOO_FEW_FIELDS = NoticeKind(
    "layout.too_few_fields",
    "Too few fields in {places}: the file may be cut off, or a field lost. The last values are counted as missing.",
    remedy=_CHANGE,
)
SECTIONS_AS_CLASSES = NoticeKind(
    "layout.sections_as_classes", "The headings between the samples are their classes: {classes}.", severity=_ROUTINE
)
FIRST_OF_REPEATED = NoticeKind(
    "layout.first_of_repeated", "Only the first is kept of each repeated header: {headers}.", severity=_ROUTINE
)
REPEATED_HEADER = NoticeKind(
    "layout.repeated_header",
    "A header occurs more than once: {headers}. All are kept, and the later ones are numbered.",
    remedy=_CHANGE,
)
SIDE_REPLICATES = NoticeKind(
    "layout.side_replicates",
    "Each variable has {count} columns, which are read as replicates and given a row each: {variables}.",
    remedy=_CHANGE,
)
OTHER_SET = NoticeKind("layout.other_set", "Left out, as the table assigns them to '{name}': {places}.", remedy=_CHANGE)
IN_COLUMNS = NoticeKind("layout.in_columns", "Each column is read as a sample.", severity=_ROUTINE)
PROBABLY_COLUMNS = NoticeKind(
    "layout.probably_columns", "Each column is read as a sample, but check that. {reasons}", remedy=_CHANGE
)
PROBABLY_ROWS = NoticeKind(
    "layout.probably_rows", "Each row is read as a sample, but it could be each column. {reasons}", remedy=_CHANGE
)
PEAK_TABLE = NoticeKind(
    "layout.peak_table",
    "Read as a peak table, with a feature in each row. The variables are named by {facts}.",
    severity=_ROUTINE,
)
FEATURE_FACTS = NoticeKind(
    "layout.feature_facts", "Not read as samples, as they describe the features: {columns}.", severity=_ROUTINE
)
UNLIKE_INJECTIONS = NoticeKind(
    "layout.unlike_injections",
    "Not read as samples, as their numbers are unlike those of the samples: {columns}.",
    remedy=_CHANGE,
)
GROUP_STATISTICS = NoticeKind(
    "layout.group_statistics",
    "Not read as samples, as they are means or other statistics: {columns}.",
    severity=_ROUTINE,
)
SEVERAL_MEASURES = NoticeKind(
    "layout.several_measures", "Each sample has several columns. Those headed '{measure}' are read.", remedy=_CHANGE
)
SIDE_BY_SIDE = NoticeKind(
    "layout.side_by_side", "Read as spectra side by side, each with its own axis.", severity=_ROUTINE
)
OTHER_SIGNALS = NoticeKind(
    "layout.other_signals", "Not read as spectra, as they go with the column before: {places}.", severity=_ROUTINE
)
COMMON_RANGE = NoticeKind(
    "layout.common_range",
    "The spectra cover different ranges, and are cut to the part that all have: {first:g} to {last:g}.",
    remedy=_CHANGE,
)
PIVOTED = NoticeKind(
    "layout.pivoted",
    "The table has a row per sample and {analytes}. It is rearranged to a row per sample, named by "
    "{names}, with the values of {values}.",
    remedy=_CHANGE,
)
PROBABLY_NOT_LONG = NoticeKind(
    "layout.probably_not_long",
    "Each row is read as a sample, but the table could be a list of results, with a row per sample and {analytes}.",
    remedy=_CHANGE,
)
REPEATS_KEPT = NoticeKind(
    "layout.repeats_kept",
    "Some samples have more than one result for a variable, such as {sample} for {variable}. They are "
    "kept as replicates.",
    remedy=_CHANGE,
)
REPEATS_AVERAGED = NoticeKind(
    "layout.repeats_averaged",
    "Some samples have more than one result for a variable, such as {sample} for {variable}. The mean of "
    "the numbers is used.",
    remedy=_CHANGE,
)
REPEATS_DROPPED = NoticeKind(
    "layout.repeats_dropped",
    "Some samples have more than one result for a variable, such as {sample} for {variable}. The first is used.",
    remedy=_CHANGE,
)
ANALYTES_MERGED = NoticeKind(
    "layout.analytes_merged",
    "Analytes that differ only in letter case, spacing or a final point are one: {pairs}.",
    severity=_ROUTINE,
)
NO_RESULTS = NoticeKind(
    "layout.no_results", "Skipped, as the sample or the analyte is not named: {places}.", remedy=_CHANGE
)
FEATURE_SUMMARIES = NoticeKind(
    "layout.feature_summaries", "Skipped as summaries of the features: {places}.", severity=_ROUTINE
)
PER_RESULT = NoticeKind(
    "layout.per_result", "Left out, as they differ between the rows of a sample: {columns}.", severity=_ROUTINE
)
MIXED_UNITS = NoticeKind(
    "layout.mixed_units",
    "Results are given in more than one unit, and none is converted: {variables}.",
    severity=Severity.WARNING,
)
CONTROLS = NoticeKind(
    "layout.controls",
    "These seem to be blanks or quality controls, and are read as samples: {samples}.",
    remedy=Remedy.EXCLUDE,
)
CONTROLS_DROPPED = NoticeKind(
    "layout.controls_dropped", "Left out as blanks or quality controls: {samples}.", severity=_ROUTINE
)
SHEET_READ = NoticeKind("layout.sheet_read", "The sheet '{sheet}' is read. {remarks}", remedy=_CHANGE)
SHEETS_READ = NoticeKind("layout.sheets_read", "The sheets {sheets} are read as one table. {remarks}", remedy=_CHANGE)
SHEET_NOT_TRAINED = NoticeKind(
    "layout.sheet_not_trained", "The sheet '{sheet}' is read, as the model was fitted on {others}.", severity=_ROUTINE
)
SHEETS_WITHOUT_VARIABLES = NoticeKind(
    "layout.sheets_without_variables",
    "Not read, as the model's variables are not among their headers: the sheets {sheets}.",
    remedy=_CHANGE,
)
ONLY_TABLE = NoticeKind(
    "layout.only_table", "The sheet '{sheet}' is read, as no other holds a table.", severity=_ROUTINE
)
ONLY_VARIABLES = NoticeKind(
    "layout.only_variables", "The sheet '{sheet}' is read, as no other holds the variables.", severity=_ROUTINE
)
IN_SHEET = NoticeKind("layout.in_sheet", "{sheet}: {notice}", remedy=_CHANGE)
ROUTINE_IN_SHEET = NoticeKind("layout.routine_in_sheet", "{sheet}: {notice}", severity=_ROUTINE)
LIST_OFFERED = NoticeKind(
    "layout.list_offered",
    "The table has no classes, but the sheet '{sheet}' lists {listed:,} of its {samples:,} samples. Take "
    "the classes from there?",
    remedy=_CHANGE,
)
CLASS_FROM_LIST = NoticeKind(
    "layout.class_from_list", "The class is taken from {column} in the sheet '{sheet}'.", remedy=_CHANGE
)
FOUND_BY_START = NoticeKind(
    "layout.found_by_start", "Found in the sheet '{sheet}' by the start of the name: {pairs}.", remedy=_CHANGE
)
NOT_LISTED = NoticeKind(
    "layout.not_listed",
    "Not listed in the sheet '{sheet}', or fitting more than one of its rows, and so given no class or "
    "details from it: {samples}.",
    remedy=_CHANGE,
)

# Places, answers and reasons.
ROWS = Phrase("layout.rows", "row {places}", plural="rows {places}")
COLUMNS = Phrase("layout.columns", "column {places}", plural="columns {places}")
QUOTED = Phrase("layout.quoted", "'{text}'")
WITH_LABELS = Phrase("layout.with_labels", "{places} ({labels})")
AT_PLACES = Phrase("layout.at_places", "{name} ({places})")
THEY_ARE_NAMES = Phrase("layout.they_are_names", "They are the names")
THEY_ARE_A_SAMPLE = Phrase("layout.they_are_a_sample", "They are a sample")
LEAVE_OUT = Phrase("layout.leave_out", "Leave out")
READ_AS_SAMPLES = Phrase("layout.read_as_samples", "Read as samples")
READ_PLACES = Phrase("layout.read_places", "Read {places}")
READ_AS_ONE = Phrase("layout.read_as_one", "Read all as one table")
LAST_ARE_MISSING = Phrase("layout.last_are_missing", "The last values are missing")
KEEP_ALL = Phrase("layout.keep_all", "Keep all")
KEEP_AS_COLUMNS = Phrase("layout.keep_as_columns", "Keep each column as a variable")
KEEP_FIRST = Phrase("layout.keep_first", "Keep only the first")
EACH_ROW = Phrase("layout.each_row", "Each row is a sample")
EACH_COLUMN = Phrase("layout.each_column", "Each column is a sample")
COLUMN_PER = Phrase("layout.column_per", "Make a column per {analytes}")
USE_MEAN = Phrase("layout.use_mean", "Use the mean")
KEEP_AS_REPLICATES = Phrase("layout.keep_as_replicates", "Keep as replicates")
USE_FIRST = Phrase("layout.use_first", "Use the first")
READ_NAMED = Phrase("layout.read_named", "Read '{name}'")
JOIN_SHEETS = Phrase("layout.join_sheets", "Join them, with the sheet name as class")
DROP_CONTROLS = Phrase("layout.drop_controls", "Leave out blanks and QCs")
ALSO_NUMBERS = Phrase("layout.also_numbers", "There are also numbers in {sheets}.")
FITTED_ON = Phrase("layout.fitted_on", "The model was fitted on {sheets}.")
SHEET_REFUSED = Phrase("layout.sheet_refused", "The sheet '{sheet}' cannot be read: {reason}")
SHEET_NAMES = Phrase("layout.sheet_names", "the sheet names")
THE_HEADINGS = Phrase("layout.the_headings", "the headings between the samples")
CLUE_SMOOTH = Phrase(
    "layout.clue_smooth", "The numbers change smoothly down each column, as along the axis of spectra."
)
CLUE_SAMPLE_CODES = Phrase("layout.clue_sample_codes", "The headers look like the names of samples.")
CLUE_COMPOUNDS = Phrase("layout.clue_compounds", "The first column looks like a list of variables.")
CLUE_SIZES = Phrase("layout.clue_sizes", "The numbers are alike in size along each row.")
CLUE_SHAPE = Phrase("layout.clue_shape", "There are few rows and many columns.")
CLUE_CLASS_ROW = Phrase("layout.clue_class_row", "A row above the numbers looks like classes.")
CLUE_FACTS = Phrase("layout.clue_facts", "Some columns seem to describe compounds or peaks.")

READ_AS_NEGATIVE = NoticeKind(
    "layout.read_as_negative",
    "{count:,} number is in brackets, '{text}' in {address}. It is read as negative, as Excel reads it.",
    "{count:,} numbers are in brackets, such as '{text}' in {address}. They are read as negative, as Excel reads them.",
    severity=Severity.WARNING,
    remedy=_CHANGE,
)
MAY_BE_NEGATIVE = NoticeKind(
    "layout.may_be_negative",
    "{count:,} number is in brackets, '{text}' in {address}. It is not used, unless you say that it is negative.",
    "{count:,} numbers are in brackets, such as '{text}' in {address}. They are not used, unless you say that they "
    "are negative.",
    severity=Severity.WARNING,
    remedy=_CHANGE,
)
BRACKETS_MEAN_MINUS = Phrase("layout.brackets_mean_minus", "Brackets mean a minus sign")
