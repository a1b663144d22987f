"""What the user is told when input is wrong or doubtful."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Answer:
    """One click that settles a question: the keywords to read the file again with."""

    label: str
    options: dict[str, Any]


@dataclass(frozen=True)
class Question:
    """A doubt about a file. Where a reading was made all the same, the first answer is the one assumed."""

    text: str
    answers: tuple[Answer, ...] = ()


class Error(Exception):
    """Base of every error that bad input causes. Its text is fit to show a user."""

    def __init__(self, text: str, questions: tuple[Question, ...] = ()) -> None:
        super().__init__(text)
        self.questions = questions


def listing(names: Iterable[object], most: int = 6) -> str:
    """'a, b and c', cut short with a count where the list is long."""
    words = [str(name) for name in names]
    if len(words) > most:
        return f"{', '.join(words[:most])} and {len(words) - most:,} more"
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"
