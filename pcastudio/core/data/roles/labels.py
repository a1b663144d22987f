"""Which column names the samples, and which gives their class."""

import re
from collections import Counter
from collections.abc import Collection

from pcastudio.core.data.roles import notices, words
from pcastudio.core.data.roles.band import names_axis
from pcastudio.core.data.roles.columns import Columns
from pcastudio.core.data.roles.inquiry import NONE, Inquiry
from pcastudio.core.errors import Answer

_MOST_OFFERED = 4
_MANY_SAMPLES = 12
_TOO_MANY_FOR_REPLICATES = 5


def written_once(texts: list[str]) -> bool:
    """Each label heads a block of blank cells."""
    heads = [at for at, text in enumerate(texts) if text] if "" in texts else []
    if len(heads) < 2 or heads[0]:
        return False
    lengths = [stop - start for start, stop in zip(heads, [*heads[1:], len(texts)], strict=True)]
    distinct = len({texts[at] for at in heads}) == len(heads)
    return distinct and sum(length > 1 for length in lengths) >= 0.8 * len(heads)


def name_column(columns: Columns, texts: list[int], identifiers: list[int], first_variable: int) -> int | None:
    headers = columns.headers
    worded = [at for at in texts if words.names_samples(headers[at])]
    worded.sort(key=lambda at: not _are_names(columns, at))
    # In a sheet that was turned over, the corner heads the variables, such as the times of chromatograms.
    plain = [at for at in texts if _is_plain(columns, at) or (columns.transposed and at == texts[0] < first_variable)]
    distinct = [at for at in plain if not words.names_groups(headers[at]) and _are_names(columns, at)]
    leading = [at for at in distinct if at < first_variable]
    # Such as Country where each is there once, or Lot where it also comes before the measurements.
    once = [
        at
        for at in texts
        if columns.count > 3 and columns.levels(at) == columns.count and not words.names_classes(headers[at])
        if at in plain or (at < first_variable and words.names_lots(headers[at]))
    ]
    leading = [at for at in leading if columns.levels(at) == columns.count or not _are_figures(columns.texts(at))]
    early = [at for at in once if at < first_variable]
    return next(iter([*worded, *leading, *identifiers, *early, *distinct, *once]), None)


def is_one_per_sample(columns: Columns, column: int) -> bool:
    """Such as Cultivar where each is there once, so that it names the samples and does not group them."""
    if not words.names_classes(columns.headers[column]) or not 4 <= columns.count == columns.levels(column):
        return False
    return len(set(map(words.key, columns.texts(column)))) == columns.count


def class_columns(
    columns: Columns, texts: list[int], codes: list[int], names: int | None, first_variable: int
) -> list[int]:
    """Those that could be the class, the likeliest first."""
    headers = columns.headers
    repeating = [at for at in texts if at != names and _could_be_class(columns, at)]
    # Labels run from the general to the particular, so the last before the measurements is most often the class.
    rivals = [*(at for at in repeating[::-1] if at < first_variable), *repeating]
    rivals.sort(key=lambda at: (not words.names_origin(headers[at]), words.names_sex(headers[at])))
    worded = [at for at in texts if at != names and words.names_classes(headers[at])]
    worded.sort(key=lambda at: at not in repeating)
    worded_codes = [at for at in codes if words.names_classes(headers[at])]
    # Words that stand one for one beside the codes say more.
    spelt_out = [at for code in codes for at in repeating if _same_grouping(columns, code, at)]
    return list(dict.fromkeys([*worded, *spelt_out, *worded_codes, *rivals, *codes]))


def tell_rivals(columns: Columns, candidates: list[int], inquiry: Inquiry) -> None:
    """Ask, unless the header of the first says that it is the class and no other does."""
    chosen, *others = candidates
    others = [at for at in others if not _same_grouping(columns, chosen, at) and columns.levels(at) > 1]
    if words.names_classes(columns.headers[chosen]) and columns.levels(chosen) > 1:
        others = [at for at in others if words.names_classes(columns.headers[at])]
    if not others or columns.count < 4:
        return
    answers = [
        Answer(notices.CLASSES_FROM(column=columns.title(at)), {"classes": columns.refer([at])[0]})
        for at in (chosen, *others)[:_MOST_OFFERED]
    ]
    text = notices.CLASS_RIVALS(column=columns.title(chosen), others=columns.titles(others))
    if words.names_classes(columns.headers[chosen]) or inquiry.expected:
        inquiry.offer(text, *answers[1:])
    else:
        inquiry.ask(text, *answers, Answer(notices.NO_CLASSES(), {"classes": NONE}))


def are_few_names(columns: Columns, names: int, rival: int) -> bool:
    """Whether each name covers so many rows, and labels of the `rival` column, that it is the better class."""
    levels = columns.levels(names)
    if words.names_groups(columns.headers[rival]) or not 1 < levels < columns.levels(rival):
        return False
    return columns.count >= _TOO_MANY_FOR_REPLICATES * levels


def ask_if_names_are_classes(columns: Columns, names: int, inquiry: Inquiry) -> bool:
    """A few names over many rows are classes or replicates. Returns whether they are taken as the classes."""
    levels = columns.levels(names)
    if not 1 < levels <= _MANY_SAMPLES or not all(columns.texts(names)):
        return False
    likely = columns.count >= _TOO_MANY_FOR_REPLICATES * levels
    if not likely and (levels > 4 or columns.count < 3 * levels):
        return False
    reference = columns.refer([names])[0]
    as_classes = Answer(notices.THEY_ARE_CLASSES(), {"classes": reference, "names": NONE})
    as_names = Answer(notices.THEY_ARE_REPLICATES(), {"names": reference, "classes": NONE})
    if inquiry.expected:
        return False
    if likely:
        inquiry.ask(notices.FEW_NAMES_AS_CLASSES(column=columns.title(names), levels=levels), as_classes, as_names)
    else:
        inquiry.ask(notices.FEW_NAMES_AS_REPLICATES(column=columns.title(names), levels=levels), as_names, as_classes)
    return likely


def _is_plain(columns: Columns, column: int) -> bool:
    header = columns.headers[column]
    if words.names_remarks(header) or words.names_circumstance(header) or words.names_bookkeeping(header):
        return False
    return not columns.is_dates(column)


def _are_names(columns: Columns, column: int) -> bool:
    """Mostly distinct, or in many small sets of replicates."""
    levels = columns.levels(column)
    return 2 * levels > columns.count or (levels > _MANY_SAMPLES and 5 * levels >= columns.count)


def _could_be_class(columns: Columns, column: int) -> bool:
    header = columns.headers[column]
    if not _is_plain(columns, column) or words.names_samples(header):
        return False
    texts = columns.texts(column)
    if _marks_differences(columns, column):
        return False
    if 2 * columns.filled[column] < columns.count and not all(texts):
        return written_once(texts)
    if columns.count < 4:  # too few to show that labels repeat
        return not names_axis(header)
    uses = Counter(filter(None, texts))
    if len(uses) < 2 or len(uses) > 0.7 * columns.count:
        return False
    if words.names_groups(header):
        return True
    alone = sum(count == 1 for count in uses.values())
    scattered = columns.count >= _MANY_SAMPLES and (2 * len(uses) > columns.count or 4 * alone > columns.count)
    return not (scattered or (len(uses) > _MANY_SAMPLES and _are_figures(uses)))


def _marks_differences(columns: Columns, column: int) -> bool:
    """The letters a, ab, b of a significance test, beside a column of means and under no header of their own."""
    if not column or columns.headers[column] or not columns.number_count[column - 1] or columns.whole[column - 1]:
        return False
    return any(columns.headers) and all(re.fullmatch("[a-h]{0,4}", text) for text in set(columns.texts(column)))


def _are_figures(texts: Collection[str]) -> bool:
    """Such as the depths '10-15 m'."""
    return 2 * sum(bool(re.match(r"\W?\d", text)) for text in texts) > len(texts)


def _same_grouping(columns: Columns, one: int, other: int) -> bool:
    if columns.levels(one) != columns.levels(other):
        return False
    return len(set(zip(columns.texts(one), columns.texts(other), strict=True))) == columns.levels(one)
