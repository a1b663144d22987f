"""Which rows are measurements of one physical sample."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum

import numpy as np

from pcastudio.core import progress
from pcastudio.core.data.dataset import Dataset
from pcastudio.core.errors import Error
from pcastudio.core.messages import Message, Notice, listing
from pcastudio.core.numerics.arrays import Ints, pick
from pcastudio.core.training import notices
from pcastudio.core.training.closeness import are_close
from pcastudio.core.training.recipe import NAME_STEM, NO_REPLICATES

SAME_NAME = "same name"
FEWEST_GROUPS = 4
_LABELS_A_STEP = 100_000  # one pass over millions would freeze the window
# More rows than this with one stem are a class or a batch. So are a few stems that are plain words, such as CK.
_MOST_REPLICATES, _FEWEST_WORD_STEMS = 12, 6
_EXAMPLES = 3

_HEADING = re.compile(
    r"(?<![a-z])(reps?|repeats?|repetitions?|(du|tri|re)plicates?|parallels?|r[eé]plicas?|wiederholung|répétition)"
    r"(?![a-z])|replicate|重复|重複|平行",
    re.IGNORECASE,
)
# Biological replicates are separate samples.
_BIOLOGICAL = re.compile(r"bio|生物", re.IGNORECASE)
_NAMES_GROUPS = re.compile(r"group|set|(?<![a-z])(id|of)(?![a-z])|组|組", re.IGNORECASE)
_LAST_PARTS = (
    re.compile(r"(?<=\S)\s*[(（]\w+[)）]$"),  # S1 (2)
    re.compile(r"(?<=\S)[\s_.-]*(?<![a-z])(rep|replicate|重复|平行)[\s_.-]*\d+$", re.IGNORECASE),  # S1 rep 2
    re.compile(r"(?<=\d)[A-Za-z]$"),  # S1b
    re.compile(r"(?<=.)[\s_.#－–—-]+[^\s_.#－–—-]*$"),  # S1-2
    re.compile(r"(?<=\d)[Rr]\d+$"),  # S1R2
)


class Sign(Enum):
    """What tells that rows are replicates."""

    NONE = "none"
    NAME = "name"  # the same name
    STEM = "stem"  # the same name but for its last part
    COLUMN = "column"  # the same entry in a column
    COUNTER = "counter"  # a run of rows that a column numbers 1, 2, 3


@dataclass(frozen=True, kw_only=True)
class Replication:
    """What was taken as replicates in a training table. A model keeps it."""

    sign: Sign
    rows: int  # before any averaging
    samples: int
    column: str = ""
    example: tuple[str, ...] = ()  # the names of one sample's rows

    @property
    def notice(self) -> Notice | None:
        """Says what was taken. None where there are no replicates."""
        counts = {"rows": self.rows, "samples": self.samples}
        match self.sign:
            case Sign.NAME:
                return notices.REPLICATES_BY_NAME(None, **counts)
            case Sign.STEM:
                return notices.REPLICATES_BY_STEM(None, names=listing(self.example), **counts)
            case Sign.COLUMN:
                return notices.REPLICATES_BY_COLUMN(None, column=self.column, **counts)
            case Sign.COUNTER:
                return notices.REPLICATES_BY_COUNTER(None, column=self.column, **counts)
        return None


@dataclass(frozen=True, eq=False)
class Replicates:
    groups: Ints  # per row; replicates share a number, counted from 0 in order of appearance
    taken: Replication


def replicate_groups(data: Dataset, by: str | None) -> Ints:
    return find_replicates(data, by).groups


def find_replicates(data: Dataset, by: str | None) -> Replicates:
    """`by` is a column's name, SAME_NAME, NAME_STEM or NO_REPLICATES. With None, the table is searched for signs."""
    found = _find(data, by)
    if not data.first_classes:
        return found
    # Merging classes must not make replicates of their samples, such as each one's S1, unless they are so.
    finest = _find(in_finest_classes(data), by)
    return found if _outlive_the_classes(data, found.groups, finest.groups) else finest


def _outlive_the_classes(data: Dataset, groups: Ints, finer: Ints) -> bool:
    """Whether groups that only the present classes allow are samples. `finer` are those of the former classes."""
    sizes, rows = np.bincount(groups), np.unique(finer, return_index=True)[1]
    groups, firsts = groups[rows], codes(data.earliest_classes)[rows]
    pairs = np.unique(np.column_stack([groups, firsts]), axis=0)
    is_joined = np.bincount(pairs[:, 0], minlength=len(sizes)) > 1
    if not is_joined.any():
        # Many former classes in replicate, such as varieties, are the samples of the regions that they are put in.
        return bool(np.count_nonzero(np.bincount(groups) > 1) >= FEWEST_GROUPS)
    # Mislabelled rows only bring their samples up to the usual number of replicates.
    if not is_joined.all() and sizes[is_joined].max() <= np.median(sizes[~is_joined]):
        return True
    joined = is_joined[groups]
    rows = rows[joined]
    return are_close(data.take(rows), groups[joined], _class_codes(data)[rows], firsts[joined])


def _find(data: Dataset, by: str | None) -> Replicates:
    if by is None:
        return next((found for found in _candidates(data) if found.taken.sign is not Sign.NONE), no_replicates(data))
    if has_column(data, by):
        return _from_column(data, by) or grouped(data, entries(data, by), Sign.COLUMN, by)
    if by == SAME_NAME:
        return grouped(data, data.samples, Sign.NAME)
    if by == NAME_STEM:
        return grouped(data, within_classes(data, stems(data.samples)), Sign.STEM)
    if by == NO_REPLICATES:
        return no_replicates(data)
    if by in data.variables:
        raise Error(
            Message(
                "{column} is a variable of the model. To tell replicates by it, import it as information or as text.",
                column=by,
            )
        )
    choices = listing(map(repr, [*data.labels, *data.numbers, SAME_NAME, NAME_STEM, NO_REPLICATES]), most=20)
    raise Error(
        Message(
            "There is no column {column!r} to tell replicates by. The choices are {choices}.",
            column=by,
            choices=choices,
        )
    )


def in_finest_classes(data: Dataset) -> Dataset:
    """Each class parted into those that its rows first had."""
    if not data.first_classes:
        return data
    pairs = list(zip(data.first_classes, data.classes or (None,) * len(data), strict=True))
    parts = Counter(first for first, _ in set(pairs))
    classes = tuple(first if first and parts[first] == 1 else _part_of(first, now) for first, now in pairs)
    return replace(data, classes=classes if any(classes) else None, first_classes=None)


def _part_of(first: str | None, now: str | None) -> str | None:
    return f"{first}\n{now}" if first else now


def no_replicates(data: Dataset) -> Replicates:
    return Replicates(np.arange(len(data)), Replication(sign=Sign.NONE, rows=len(data), samples=len(data)))


def codes(labels: Sequence[Hashable]) -> Ints:
    """Equal labels get equal numbers, counted from 0 in order of appearance."""
    numbers: dict[Hashable, int] = {}
    found = np.empty(len(labels), np.int64)
    for start in range(0, len(labels), _LABELS_A_STEP):
        progress.report()
        part = labels[start : start + _LABELS_A_STEP]
        for label in dict.fromkeys(part):
            numbers.setdefault(label, len(numbers))
        found[start : start + len(part)] = [numbers[label] for label in part]
    return found


def stem(name: str) -> str:
    """The name without its last part."""
    for last_part in _LAST_PARTS:
        if found := last_part.search(name):
            return name[: found.start()]
    return name


def stems(names: Sequence[str]) -> list[str]:
    """Beside "Tea 1-1" and "Tea 1-2", the name "Tea 2" has no replicate's number to lose."""
    shortened = [stem(name) for name in names]
    families = {shorter for each in set(shortened) if (shorter := stem(each)) != each}
    return [name if short in families else short for name, short in zip(names, shortened, strict=True)]


def has_column(data: Dataset, name: str) -> bool:
    return name in data.labels or name in data.numbers


def entries(data: Dataset, name: str) -> list[Hashable]:
    """A column's cells. A blank one says nothing, so it equals no other."""
    cells = data.labels[name] if name in data.labels else data.numbers[name].tolist()
    return [(row,) if cell == "" or cell != cell else cell for row, cell in enumerate(cells)]


def within_classes(data: Dataset, keys: Sequence[Hashable]) -> Sequence[Hashable]:
    """Rows of different classes are different samples, even where each class numbers its own from 1."""
    return list(zip(data.classes, keys, strict=True)) if data.classes else keys


def runs(counter: Sequence[Hashable]) -> list[int]:
    """A new sample starts wherever the counter comes to a value that the present one has had."""
    numbers, number, seen = [], 0, set[Hashable]()
    for value in counter:
        if value in seen:
            number, seen = number + 1, set()
        seen.add(value)
        numbers.append(number)
    return numbers


def _candidates(data: Dataset) -> Iterator[Replicates]:
    """The surest signs first."""
    for column in (*data.labels, *data.numbers):
        if not _HEADING.search(column) or _BIOLOGICAL.search(column):
            continue
        if _NAMES_GROUPS.search(column) or not _may_count(entries(data, column)):
            keys = _apart_from_whole_classes(data, within_classes(data, entries(data, column)))
            yield grouped(data, keys, Sign.COLUMN, column)
        elif found := _from_counter(data, column):
            yield found
    by_name = no_replicates(data)
    if len(set(data.samples)) < len(data):
        by_name = grouped(data, _apart_from_whole_classes(data, within_classes(data, data.samples)), Sign.NAME)
    if by_name.taken.samples > 0.75 * len(data) and (by_stem := _from_stems(data, by_name)):
        yield by_stem
    yield by_name


def _from_column(data: Dataset, column: str) -> Replicates | None:
    """A column that the user chose may number the replicates within each sample, in place of naming the sample."""
    if _HEADING.search(column) and not _NAMES_GROUPS.search(column) and _may_count(entries(data, column)):
        return _from_counter(data, column)
    return None


def _may_count(cells: Sequence[Hashable]) -> bool:
    """A counter has few values, each of them in many rows."""
    sizes = Counter(cells)
    return len(sizes) <= max(sizes.values())


def _from_counter(data: Dataset, column: str) -> Replicates | None:
    """The samples whose replicates this column numbers. It may also number the samples within each class."""
    cells = entries(data, column)
    for sign, names in ((Sign.NAME, data.samples), (Sign.STEM, stems(data.samples))):
        keys = within_classes(data, names)
        numbered_once = len(set(zip(keys, cells, strict=True))) == len(data)
        if numbered_once and len(set(keys)) < len(data):
            return grouped(data, _apart_from_whole_classes(data, keys), sign)
    for sign, labels in ((Sign.COUNTER, runs(cells)), (Sign.COLUMN, cells)):
        found = grouped(data, _apart_from_whole_classes(data, within_classes(data, labels)), sign, column)
        if are_close(data, found.groups, _class_codes(data)):
            return found
    return None


def _from_stems(data: Dataset, by_name: Replicates) -> Replicates | None:
    if len(data) > 100 and not _some_share_a_stem(data.samples):
        return None
    names = stems(data.samples)
    keys = _apart_from_whole_classes(data, within_classes(data, names))
    sizes = Counter(keys)
    keys = [key if sizes[key] <= _MOST_REPLICATES else by_name.groups[row] for row, key in enumerate(keys)]
    found = grouped(data, keys, Sign.STEM)
    numbered = all(has_number(name) for name in names)
    fewest = FEWEST_GROUPS if data.classes or numbered else _FEWEST_WORD_STEMS
    if fewest <= found.taken.samples < by_name.taken.samples and are_close(data, found.groups, _class_codes(data)):
        return found
    return None


def has_number(name: str) -> bool:
    return any(letter.isdigit() for letter in name)


def _some_share_a_stem(names: Sequence[str]) -> bool:
    """A quick look at the first names in alphabetical order, which spares a long table the full search."""
    sizes = Counter(stem(name) for name in sorted(names)[:2000])
    return any(1 < size <= _MOST_REPLICATES for size in sizes.values())


def _apart_from_whole_classes(data: Dataset, keys: Sequence[Hashable]) -> Sequence[Hashable]:
    """Rows CK-1 to CK-3, where CK is the whole class, are that class's samples.

    One class that is a single group among classes of many stays one sample, unless it is named for the class.
    """
    if not data.classes:
        return keys
    groups_in = Counter(label for label, _ in set(zip(data.classes, keys, strict=True)))
    whole = {label for label, count in groups_in.items() if count == 1 and label}
    if len(whole) < len(groups_in) / 2:
        whole &= {label for label, name in zip(data.classes, data.samples, strict=True) if label == stem(name)}
    return [(row,) if label in whole else key for row, (label, key) in enumerate(zip(data.classes, keys, strict=True))]


def _class_codes(data: Dataset) -> Ints:
    return codes(data.classes) if data.classes else np.zeros(len(data), np.int64)


def grouped(data: Dataset, keys: Sequence[Hashable], sign: Sign, column: str = "") -> Replicates:
    groups = codes(keys)
    sizes = np.bincount(groups)
    if len(sizes) == len(data):
        return no_replicates(data)
    first = min(np.flatnonzero(sizes[groups] > 1).tolist(), key=data.samples.__getitem__)
    example = sorted(pick(data.samples, np.flatnonzero(groups == groups[first])))[:_EXAMPLES]
    taken = Replication(sign=sign, rows=len(data), samples=len(sizes), column=column, example=tuple(example))
    return Replicates(groups, taken)
