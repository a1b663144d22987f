"""What is said and asked of a table's cells and of its encoding."""

from pcastudio.core.messages import NoticeKind, Phrase, Remedy, Severity

TEXT_IN_CELLS = Phrase("values.text_in_cells", "'{text}' in {addresses}")

# These say what the file holds and not what was made of it, so they stay true whichever model reads it.
BELOW_LIMIT = NoticeKind("values.below_limit", "Below the detection limit: {cells}.", severity=Severity.ROUTINE)
NOT_NUMBERS = NoticeKind("values.not_numbers", "Text in place of a number: {cells}.")
BOTH_KINDS = NoticeKind("values.both_kinds", "Below the detection limit: {below}. Text in place of a number: {others}.")
HALF = Phrase("values.half", "Half the limit")
MISSING = Phrase("values.missing", "Count as missing")
ZERO = Phrase("values.zero", "Use zero")

WITH_UNITS = NoticeKind("values.with_units", "Some values are written with a unit or a sign: {cells}.")
WITH_MIXED_UNITS = NoticeKind(
    "values.with_mixed_units",
    "Values of one variable are written with different units or signs, and no unit is converted: {cells}.",
    severity=Severity.WARNING,
)
AS_THEY_STAND = Phrase("values.as_they_stand", "Use the values as they stand")
AS_FRACTIONS = Phrase("values.as_fractions", "Read 12% as 0.12")
NO_MEASUREMENTS = Phrase("values.no_measurements", "They are not measurements")

MAY_BE_CODE = NoticeKind(
    "values.may_be_code",
    "{count:,} cell holds {codes}, which looks like a code for a missing value.",
    "{count:,} cells hold {codes}, which looks like a code for a missing value.",
)
MEANS_MISSING = Phrase("values.means_missing", "It means missing")
IS_MEASURED = Phrase("values.is_measured", "It is a measurement")

MANY_BLANKS = NoticeKind(
    "values.many_blanks",
    "{blanks:,} of {cells:,} cells are empty. In tables of peaks or compositions, empty often means zero.",
    remedy=Remedy.CHANGE_IMPORT,
)
EMPTY_IS_MISSING = Phrase("values.empty_is_missing", "Empty means missing")
EMPTY_IS_ZERO = Phrase("values.empty_is_zero", "Empty means zero")
MANY_DASHES = NoticeKind(
    "values.many_dashes",
    "{dashes:,} of {cells:,} cells hold only a dash. In tables of compounds, that often means not detected.",
    remedy=Remedy.CHANGE_IMPORT,
)
DASH_IS_MISSING = Phrase("values.dash_is_missing", "A dash means not measured")
DASH_IS_ZERO = Phrase("values.dash_is_zero", "Not detected: dashes and empty cells are zero")

FORMULAS_MISSING = NoticeKind(
    "values.formulas_missing", "The formulas in {addresses} have no saved value, and are counted as missing."
)
FORMULAS_ZERO = NoticeKind(
    "values.formulas_zero", "The formulas in {addresses} have no saved value, and are counted as zero."
)

MARK_IN_DOUBT = NoticeKind(
    "values.mark_in_doubt",
    "The decimal mark is in doubt: {cells}. The first is read as {number}.",
    severity=Severity.WARNING,
    remedy=Remedy.CHANGE_IMPORT,
)
DECIMAL_POINT = Phrase("values.decimal_point", "The point is the decimal mark")
DECIMAL_COMMA = Phrase("values.decimal_comma", "The comma is the decimal mark")

SHORT_HEADER = NoticeKind(
    "text.short_header",
    "The first line is one field short, so the first column is taken to have no header.",
    severity=Severity.ROUTINE,
)
ENCODING_IN_DOUBT = NoticeKind(
    "text.encoding_in_doubt",
    "The file does not state its encoding. Which reads rightly: “{taken}” or “{other}”? The first is used.",
    remedy=Remedy.CHANGE_IMPORT,
)
AS_UTF8 = Phrase("text.as_utf8", "{words} (UTF-8)")
AS_WESTERN = Phrase("text.as_western", "{words} (Western)")
AS_CHINESE = Phrase("text.as_chinese", "{words} (Chinese, GBK)")
AS_LOCAL = Phrase("text.as_local", "{words} (this computer's language)")
