"""The rules that take a number column out of the variables. Each is a test and one entry in a table."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from pcastudio.core.data.roles import beside_curves, computed, measures, notices, words
from pcastudio.core.data.roles.band import names_axis
from pcastudio.core.data.roles.columns import MOST_CODES
from pcastudio.core.data.roles.sorter import FEWEST_FOR_PATTERN, Sorter
from pcastudio.core.messages import NoticeKind

_MANY_FEATURES = 20
_TOO_MANY_TO_DIFFER = 12  # so many small counts or ages would have a repeat among them


class Effect(Enum):
    IDENTIFIER = auto()  # beyond doubt; it names the samples where nothing better does
    CODE = auto()  # beyond doubt; it may be the class
    TELL = auto()  # set aside, beyond doubt
    ASK = auto()  # set aside, with a question
    ASK_AS_NAMES = auto()  # likewise, and it names the samples where nothing else does
    ASK_AS_CLASS = auto()  # likewise, and a lone one is the class where nothing else is
    DOUBT = auto()  # left among the variables, with a question
    DOUBT_AS_NAMES = auto()


@dataclass(frozen=True)
class Rule:
    finds: Callable[[Sorter], list[int]]
    effect: Effect
    notice: NoticeKind | None = None


def headed_as_identifiers(sorter: Sorter) -> list[int]:
    """Sample No, ID, and the header over an axis."""
    columns = sorter.columns

    def fits(at: int) -> bool:
        header, first = columns.headers[at], at == sorter.first
        if columns.whole[at] and words.numbers_samples(header) and not _is_measured(sorter, at):
            return True
        if columns.transposed and first and names_axis(header):
            return True
        if words.names_samples(header):
            return True
        return bool(columns.whole[at]) and words.ends_as_identifier(header) and (first or _all_differ(sorter, at))

    candidates = sorted({*_whole(sorter), sorter.first}.intersection(sorter.undecided))
    return list(filter(fits, sorter.worded(candidates)))


def headed_as_codes(sorter: Sorter) -> list[int]:
    """Class, Group and the like, over whole numbers."""
    columns = sorter.columns

    def fits(at: int) -> bool:
        if columns.headers[at] == "target":  # as scikit-learn heads its classes
            return _is_code(sorter, at) or (sorter.few_samples and set(columns.numbers(at)) <= set(range(10)))
        if not words.names_codes(columns.headers[at]):
            return False
        return sorter.few_samples or columns.levels(at) < columns.count

    return list(filter(fits, sorter.worded(_whole(sorter))))


def row_numbers(sorter: Sorter) -> list[int]:
    """Whole numbers in the first column, under an empty corner or written as 01."""
    columns, first = sorter.columns, sorter.first
    if first not in sorter.undecided or columns.integers(first) is None:
        return []
    cornered = sorter.known.has_header and not columns.headers[first]
    return [first] if cornered or columns.is_padded(first) else []


def numberings(sorter: Sorter) -> list[int]:
    """1, 2, 3 anywhere, or any rising whole numbers in the first column."""
    if sorter.few_samples or not _whole(sorter):
        return []
    rising = np.all(np.diff(sorter.columns.sample, axis=0) > 0, axis=0)
    found = []
    for at in _whole(sorter):
        header = sorter.columns.headers[at]
        if not rising[at] or (len(header) > 1 and words.is_analyte(header)):
            continue
        if (values := sorter.columns.integers(at)) is not None:
            steps = np.diff(values)
            if np.all(steps == 1) or (at == sorter.first and np.all(steps > 0)):
                found.append(at)
    return found


def shuffled_numberings(sorter: Sorter) -> list[int]:
    """Each number of a range once, in any order. Counts would repeat, or leave gaps."""
    columns, whole = sorter.columns, _whole(sorter)
    if columns.count < 10 or len(whole) > MOST_CODES:
        return []
    dense = [at for at in whole if _all_differ(sorter, at) and np.ptp(columns.numbers(at)) < 1.2 * columns.count]
    return dense if 2 * len(dense) < len(sorter.variables) else []  # else a table of ranks


def possible_sample_numbers(sorter: Sorter) -> list[int]:
    """A first column of whole numbers that all differ but lie close, unlike the columns beside it."""
    columns, first = sorter.columns, sorter.first
    if sorter.few_samples or first not in sorter.undecided or not _all_differ(sorter, first) or sorter.has_names:
        return []
    values = columns.numbers(first)
    close = values.min() > 0 and values.max() < 1.5 * values.min() + 2 * len(values)
    beside = columns.sample[:, [at for at in sorter.undecided[1:3] if columns.whole[at]]]
    alike = 2 * np.count_nonzero(np.abs(beside - values.mean()) < np.ptp(values)) > beside.size
    return [first] if close and not alike and not words.names_information(columns.headers[first]) else []


def lone_whole_numbers(sorter: Sorter) -> list[int]:
    """Whole numbers that all differ, at either end of measurements with decimals. Beside names, they must be long."""
    columns, undecided = sorter.columns, sorter.undecided
    if sorter.few_samples or 3 * len(_whole(sorter)) > len(undecided):
        return []

    def fits(at: int) -> bool:
        header = columns.headers[at]
        if not _all_differ(sorter, at) or measures.names_measurement(header) or words.is_analyte(header):
            return False
        low, high = columns.numbers(at).min(), columns.numbers(at).max()
        if at == sorter.first and not sorter.has_names:
            return bool(low > 0 and (high >= 100 or columns.count >= _TOO_MANY_TO_DIFFER))
        return bool(low >= 10_000 and len(str(int(low))) == len(str(int(high))))

    asked = possible_sample_numbers(sorter)
    return [at for at in dict.fromkeys((undecided[0], undecided[-1])) if at not in asked and fits(at)][:1]


def numbered_replicates(sorter: Sorter) -> list[int]:
    """A first column in which each whole number covers a few rows together."""
    columns, first = sorter.columns, sorter.first
    if sorter.few_samples or first not in sorter.undecided or sorter.has_names or first in possible_codes(sorter):
        return []
    values = columns.integers(first)
    if values is None or 2 * len(_whole(sorter)) > len(sorter.undecided):
        return []
    sizes = np.unique(values, return_counts=True)[1]
    together = np.count_nonzero(np.diff(values)) == len(sizes) - 1
    return [first] if together and len(sizes) > 2 and sizes.min() > 1 else []


def code_beside_band(sorter: Sorter) -> list[int]:
    codes = [at for at in sorter.undecided if _is_code(sorter, at)] if sorter.band else []
    return codes if len(codes) == 1 else []


def companions(sorter: Sorter) -> list[int]:
    every, headers = sorter.variables, sorter.columns.headers
    found = [every[at] for at in measures.companions([headers[at] for at in every])]
    return [at for at in found if at not in sorter.fixed]


def uncertainties(sorter: Sorter) -> list[int]:
    spreads = set(words.uncertainties(sorter.columns.headers))
    signs = [at for at in sorter.texts if "±" in sorter.columns.texts(at) and sorter.columns.levels(at) == 1]
    return [at for at in sorter.undecided if at in spreads or at - 1 in signs]


def facts(sorter: Sorter) -> list[int]:
    """Where, when, how and from whom each sample was taken."""
    headers, worded = sorter.columns.headers, sorter.worded(sorter.undecided)
    if words.are_lettered([headers[at] for at in sorter.variables]):
        return []
    taken = set(headers)
    plane = next((pair for pair in ({"X", "Y"}, {"x", "y"}) if pair <= taken), set())  # alone, Y is yttrium
    if {"E", "N"} <= taken and "D" not in taken:  # with D, they are amino acids
        plane = {"E", "N"}
    found = [at for at in worded if words.names_information(headers[at]) or headers[at] in plane]
    found = sorted({*found, *_subject_facts(sorter, worded)})
    if not found or any(header.lower().startswith("lat") for header in headers):
        return found
    return [at for at in found if headers[at].lower() != "long"]  # a length


def _subject_facts(sorter: Sorter, worded: list[int]) -> list[int]:
    """Age and BMI beside compounds or many features. Among a few clinical measures they are variables too."""
    headers = sorter.columns.headers
    found = [at for at in worded if words.describes_subject(headers[at])]
    others = [headers[at] for at in set(sorter.variables).difference(found)]
    beside_substances = len(others) >= _MANY_FEATURES or 2 * sum(map(measures.names_substance, others)) > len(others)
    return found if beside_substances else []


def coded_fact(sorter: Sorter) -> list[int]:
    """A few codes under a header such as Origin or y."""
    headers = sorter.columns.headers
    grouping = [at for at in _small(sorter) if headers[at] == "y" or words.names_groups(headers[at])]
    return [at for at in grouping if _is_code(sorter, at) and at in facts(sorter)][:1]


def beside_the_table(sorter: Sorter) -> list[int]:
    """A few numbers beyond an empty column."""
    columns, width = sorter.columns, len(sorter.columns.headers)
    last_full = next((at for at in reversed(sorter.undecided) if 2 * columns.filled[at] > columns.count), width)
    gap = next((at for at in range(last_full, width) if not (columns.filled[at] or columns.headers[at])), width)
    return [at for at in sorter.undecided if at > gap]


def without_header(sorter: Sorter) -> list[int]:
    nameless = [at for at in sorter.undecided if not sorter.columns.headers[at]]
    return nameless if sorter.known.has_header and len(nameless) < len(sorter.variables) else []


def serial_numbers(sorter: Sorter) -> list[int]:
    """Long whole numbers that hardly differ, such as 20240301 and 20240315."""
    whole = _whole(sorter)
    if sorter.few_samples or not 0 < 2 * len(whole) <= len(sorter.undecided):
        return []
    low, high = np.fmin.reduce(sorter.columns.sample), np.fmax.reduce(sorter.columns.sample)
    return [at for at in whole if 10_000 < low[at] < high[at] < 1.01 * low[at] and at != sorter.first]


def rising_first_column(sorter: Sorter) -> list[int]:
    """Such as 1.1, 1.2, 2.1, where the next column does not rise."""
    columns, first = sorter.columns, sorter.first
    if first not in sorter.undecided or columns.whole[first] or columns.count < 10 or sorter.has_names:
        return []
    if 2 * len(_whole(sorter)) > len(sorter.undecided):
        return []
    rising = np.all(np.diff(columns.sample[:, first : first + 2], axis=0) > 0, axis=0)
    return [first] if len(rising) == 2 and rising[0] and not rising[1] else []


def outer_codes(sorter: Sorter) -> list[int]:
    """A few small whole numbers, before or after the measurements."""
    codes = _codes(sorter)
    others = sorted(set(sorter.variables) - set(codes))
    return [at for at in codes if others and not others[0] < at < others[-1]]


def possible_codes(sorter: Sorter) -> list[int]:
    """Codes among the measurements, or a few levels at either end of them."""
    if _are_scores(sorter):
        return []
    columns, codes, whole = sorter.columns, _codes(sorter), _whole(sorter)
    others = sorted(set(sorter.variables) - set(codes))
    if 2 * len(whole) > len(others):
        return codes
    ends = [at for at in dict.fromkeys(others[:1] + others[-1:]) if at in whole]
    return codes + [at for at in ends if 1 < columns.levels(at) <= 10 and _repeats_as_a_setting(sorter, at)]


def _repeats_as_a_setting(sorter: Sorter, column: int) -> bool:
    """Each level is there many times, or just as often as the others, as in a designed experiment."""
    if sorter.columns.count >= 4 * sorter.columns.levels(column):
        return True
    uses = np.unique(sorter.columns.numbers(column), return_counts=True)[1]
    return bool(column != sorter.first and len(uses) > 2 and 1 < uses.min() == uses.max())


# These go before the search for a spectrum, and the rest after it, each in this order.
HEADER_RULES = (
    Rule(headed_as_identifiers, Effect.IDENTIFIER),
    Rule(headed_as_codes, Effect.CODE),
)
RULES = (
    Rule(row_numbers, Effect.IDENTIFIER),
    Rule(numberings, Effect.ASK_AS_NAMES, notices.A_NUMBERING),
    Rule(shuffled_numberings, Effect.ASK_AS_NAMES, notices.A_NUMBERING),
    Rule(beside_curves.reference_values, Effect.TELL, notices.BESIDE_SPECTRUM),
    Rule(code_beside_band, Effect.ASK_AS_CLASS, notices.CODES),
    Rule(beside_curves.beside_spectrum, Effect.ASK, notices.BESIDE_SPECTRUM),
    Rule(beside_curves.beside_numbered_peaks, Effect.ASK, notices.BESIDE_PEAKS),
    Rule(possible_sample_numbers, Effect.DOUBT_AS_NAMES, notices.MAYBE_SAMPLE_NUMBERS),
    Rule(uncertainties, Effect.ASK, notices.UNCERTAINTIES),
    Rule(companions, Effect.ASK, notices.COMPANIONS),
    Rule(computed.earlier_scores, Effect.ASK, notices.EARLIER_SCORES),
    Rule(computed.centred_columns, Effect.ASK, notices.COPIES),
    Rule(computed.transformed_copies, Effect.ASK, notices.COPIES),
    Rule(coded_fact, Effect.ASK_AS_CLASS, notices.CODES),
    Rule(facts, Effect.ASK, notices.FACTS),
    Rule(computed.headed_as_statistics, Effect.ASK, notices.STATISTICS),
    Rule(computed.totals_of_a_hundred, Effect.TELL, notices.TOTALS),
    Rule(computed.exact_totals, Effect.ASK, notices.TOTALS),
    Rule(computed.subtotals, Effect.DOUBT, notices.SUBTOTALS),
    Rule(beside_the_table, Effect.ASK, notices.BESIDE_TABLE),
    Rule(without_header, Effect.ASK, notices.WITHOUT_HEADER),
    Rule(serial_numbers, Effect.ASK, notices.SERIAL_NUMBERS),
    Rule(lone_whole_numbers, Effect.DOUBT_AS_NAMES, notices.MAYBE_SAMPLE_NUMBERS),
    Rule(rising_first_column, Effect.DOUBT_AS_NAMES, notices.RISING),
    Rule(outer_codes, Effect.ASK_AS_CLASS, notices.CODES),
    Rule(numbered_replicates, Effect.DOUBT_AS_NAMES, notices.MAYBE_SAMPLE_NUMBERS),
    Rule(possible_codes, Effect.DOUBT, notices.MAYBE_CODES),
    Rule(beside_curves.code_off_the_curve, Effect.ASK_AS_CLASS, notices.CODES),
    Rule(beside_curves.off_the_curve, Effect.ASK, notices.OFF_THE_CURVE),
)


def _whole(sorter: Sorter) -> list[int]:
    return sorter.among_undecided(sorter.columns.whole)


def _all_differ(sorter: Sorter, column: int) -> bool:
    values = sorter.columns.integers(column)
    return values is not None and len(np.unique(values)) == len(values)


def _small(sorter: Sorter) -> list[int]:
    return sorter.among_undecided(sorter.columns.small)


def _are_scores(sorter: Sorter) -> bool:
    """In a table of scores or counts, small whole numbers are the rule."""
    return 2 * len(_small(sorter)) > len(sorter.variables)


def _codes(sorter: Sorter) -> list[int]:
    return [] if _are_scores(sorter) else [at for at in _small(sorter) if _is_code(sorter, at)]


def _is_code(sorter: Sorter, column: int) -> bool:
    return not sorter.few_samples and column in sorter.columns.codes


def _is_measured(sorter: Sorter, column: int) -> bool:
    """Whether a column such as No or Index stands among the measurements, or is NO beside other gases."""
    headers = sorter.columns.headers
    if headers[column] == "NO":
        return column != sorter.first or any(re.match(r"NO[2₂xX]", header) for header in headers)
    inner, values = column in sorter.undecided[2:-1], sorter.columns.integers(column)
    if values is None or len(values) < FEWEST_FOR_PATTERN or column == sorter.undecided[0]:
        return inner
    if not _all_differ(sorter, column):
        steps = np.diff(values)
        return bool(np.mean((steps == 0) | (steps == 1)) < 0.7)  # replicates, or a count that starts again
    return inner and bool(np.ptp(values) >= len(values))
