"""From the cells of the name and class columns to each sample's name and class."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, zip_longest

from pcastudio.core.data.roles import notices, words
from pcastudio.core.data.roles.columns import Columns, carried
from pcastudio.core.data.roles.inquiry import NONE, Inquiry
from pcastudio.core.data.roles.labels import written_once
from pcastudio.core.errors import Answer, Error, Question
from pcastudio.core.messages import Message, listing

Classes = tuple[str | None, ...] | None

_DITTO = frozenset({"〃", '"', "”", "''", "ditto", "Ditto", "idem", "同上"})
# Not NA, none or -, which are also a continent, a treatment and a test result.
_NO_CLASS = frozenset({"n/a", "#n/a", "nan", "?"})
_UNKNOWN = frozenset({"unknown", "未知", "未知样品", "待测", "待测样品", "待定", "不详"})
_NUMBERED_NAME = re.compile(
    r"(.*?[^\s_.#-])(?:[\s_.#-]+(?:(?:[Rr]ep(?:licate)?[\s_.#-]?|[Rr]|重复)?\d{1,3}|[A-Fa-f])"
    r"|(?<=[^\W\d_])(?:重复)?\d{1,3}| ?[(（]\d{1,2}[)）]|[①-⑳])"
)
_CODE = re.compile(r"[A-Z]\d+|[A-Z]{2,3}\d{2,}")  # such as the wells A1 to H12, or AP01
_SETTING = re.compile(r"# ?[^#]+|(?i:day|week) ?#")  # such as 3d and 60 °C, with # for the number
_MOST_CLASSES, _MOST_COMPARED = 20, 100
_SHORTEST_MISSPELT = 4


def filled_down(columns: Columns, column: int, inquiry: Inquiry) -> list[str]:
    texts, choice = columns.texts(column), inquiry.options.get("fill_down")
    if not _DITTO.isdisjoint(texts):
        inquiry.tell(notices.DITTO_MARKS(column=columns.title(column)))
        texts = list(accumulate(texts, _without_ditto))
    if choice == "no" or (choice is None and not written_once(texts)):
        return texts
    if choice is None:
        inquiry.ask(
            notices.WRITTEN_ONCE(column=columns.title(column)),
            Answer(notices.HOLDS_FOR_BLOCK(), {"fill_down": "yes"}),
            Answer(notices.LEAVE_BLANKS(), {"fill_down": "no"}),
        )
    return carried(texts)


def sample_names(texts: Sequence[str]) -> tuple[str, ...]:
    """Blanks get names that no other sample has, as a repeated name would mark replicates."""
    if all(texts):
        return tuple(texts)
    taken = set(texts)

    def placeholder(number: int) -> str:
        name = f"Sample {number}"
        while name in taken:
            name += "*"
        return name

    return tuple(text or placeholder(number) for number, text in enumerate(texts, 1))


def class_texts(columns: Columns, column: int, variables: list[int], inquiry: Inquiry) -> list[str]:
    """The column's cells, but for "unknown", and for NA where the table also writes that for a missing number."""
    texts, choice = filled_down(columns, column, inquiry), inquiry.options.get("na_class")
    if choice == "yes":
        return texts
    unknown = {text for text in set(texts) if text.lower() in _UNKNOWN}
    if unknown and choice is None and set(texts) - unknown - {""}:
        inquiry.ask(
            notices.UNKNOWN_AS_NO_CLASS(label=min(unknown), column=columns.title(column)),
            Answer(notices.MEANS_NO_CLASS(), {"na_class": "no"}),
            Answer(notices.IS_A_CLASS(), {"na_class": "yes"}),
        )
    if unknown:
        texts = ["" if text in unknown else text for text in texts]
    if "NA" not in texts:
        return texts
    if choice is None:
        if not columns.marks_gaps_with("NA", variables):
            return texts
        inquiry.ask(
            notices.NA_AS_NO_CLASS(column=columns.title(column)),
            Answer(notices.NA_IS_NO_CLASS(), {"na_class": "no"}),
            Answer(notices.NA_IS_A_CLASS(), {"na_class": "yes"}),
        )
    return ["" if text == "NA" else text for text in texts]


def folded(label: str) -> str:
    """Equal for two spellings of one label. Short codes such as Co and CO differ."""
    if len(label) > 3 or " " in label:
        return _bare(label)
    return unicodedata.normalize("NFKC", label)  # a Chinese keyboard may give Ａ for A


def _bare(label: str) -> str:
    return words.key(label).replace("’", "'").rstrip(".")


def class_labels(texts: Sequence[str], inquiry: Inquiry) -> Classes:
    """One class however it was typed: 1.0 is 1, and 'barolo' is 'Barolo'."""
    spelling: dict[str, str] = {}
    label: dict[str, str | None] = {}
    for text in dict.fromkeys(texts):
        plain = "" if text.lower() in _NO_CLASS else re.sub(r"^(-?\d+)[.,]0+$", r"\1", text)
        label[text] = spelling.setdefault(folded(plain), plain) or None
    merged = [
        notices.TAKEN_AS(text=text, name=name)
        for text, name in label.items()
        if name and name != text and name[0].isalpha()
    ]
    if merged:
        inquiry.tell(notices.CLASSES_MERGED(pairs=listing(merged)))
    return _without_slips(tuple(map(label.get, texts)), inquiry) if any(label.values()) else None


def _without_slips(classes: tuple[str | None, ...], inquiry: Inquiry) -> tuple[str | None, ...]:
    """Hunan is no slip for Henan, so only the user can say that Barollo is one for Barolo."""
    choice = inquiry.options.get("misspelt")
    sizes = Counter(filter(None, classes))
    if choice == "keep" or len(sizes) > _MOST_COMPARED:
        return classes
    meant = {
        rare: usual
        for rare in sizes
        for usual, size in reversed(sizes.most_common())
        if sizes[rare] <= 2 and size >= 3 * sizes[rare] and _is_slip(rare, usual)
    }
    if choice == "merge":
        return tuple(name and meant.get(name, name) for name in classes)
    if meant:
        pairs = listing(notices.MEANT_AS(text=rare, name=usual) for rare, usual in meant.items())
        inquiry.ask(
            notices.MAYBE_MISSPELT(pairs=pairs),
            Answer(notices.SEPARATE_CLASSES(), {"misspelt": "keep"}),
            Answer(notices.CORRECT_SPELLING(), {"misspelt": "merge"}),
        )
    return classes


def _is_slip(text: str, name: str) -> bool:
    """One letter of a longer word is added, lost, changed or swapped with the next. Site A and Site B differ."""
    if _bare(text) == _bare(name):  # a short code, such as ck for CK
        return True
    pairs = zip_longest(
        re.split(r"([\W\d_]+)", text.casefold()), re.split(r"([\W\d_]+)", name.casefold()), fillvalue=""
    )
    differing = [pair for pair in pairs if pair[0] != pair[1]]
    if len(differing) != 1:
        return False
    typed, word = differing[0]
    if len(word) < _SHORTEST_MISSPELT or not word.isalpha():
        return False
    at = next(at for at, (one, other) in enumerate(zip_longest(typed, word)) if one != other)
    typed, word = typed[at:], word[at:]
    return word in (typed[1:], typed[1::-1] + typed[2:]) or word[1:] in (typed, typed[1:])


def classes_from_names(names: Sequence[str], choice: str, inquiry: Inquiry) -> Classes:
    """The import choice `classes_from`: each name without its last number, or one part of it."""
    if choice == "name":
        texts = [_stem(name) or name for name in names]
    elif part := re.fullmatch(r"name:([1-9]\d*)", choice):
        texts = [_part(name, int(part[1])) for name in names]
    else:
        raise Error(
            Message(
                'For a table, classes_from is "name", "none" or a part of the name, such as "name:1", not {given}.',
                given=choice,
            )
        )
    if not any(texts):
        raise Error(Message("No sample name has so many parts. Parts are set apart by spaces, hyphens, dots or _."))
    return class_labels(texts, inquiry)


def offer_classes_from_names(names: Sequence[str], inquiry: Inquiry, *, ask: bool) -> None:
    """For names such as CK-1, CK-2, Dried-1. Where all stems are numbered alike, as in S1-1, they mark replicates."""
    if len(names) > 5000:
        return
    stems = Counter(_stem(name) or name for name in set(names))
    stems = Counter({stem: count for stem, count in stems.items() if count > 1 or not words.is_control(stem)})
    grouped = [stem for stem, count in stems.items() if count > 1]
    if not 2 <= len(grouped) <= _MOST_CLASSES or sum(stems[stem] for stem in grouped) < max(6, 0.9 * stems.total()):
        return
    forms = {re.sub(r"[\d.]+", "#", stem) for stem in grouped}
    serial = len(forms) == 1 and not _SETTING.fullmatch(forms.pop())
    shown = [stem for stem in dict.fromkeys(map(_stem, names)) if stem in grouped]
    text = notices.NAMES_HOLD_CLASSES(classes=listing(shown))
    take = Answer(notices.CLASSES_FROM_NAMES(), {"classes_from": "name"})
    coded = sum(bool(_CODE.fullmatch(name)) for name in names) > 0.8 * len(names)
    if serial or coded or max(stems.values()) < 3:
        inquiry.offers.append(Question(text, (take,)))  # too weak a sign for a notice
    elif ask:
        inquiry.ask(text, Answer(notices.NO_CLASSES(), {"classes_from": NONE}), take)
    else:
        inquiry.offer(text, take)


def _without_ditto(above: str, text: str) -> str:
    return above if text in _DITTO else text


def _stem(name: str) -> str:
    found = _NUMBERED_NAME.fullmatch(name)
    return found[1] if found else ""


def _part(name: str, number: int) -> str:
    parts = words.name_parts(name)
    return parts[number - 1] if number <= len(parts) else ""
