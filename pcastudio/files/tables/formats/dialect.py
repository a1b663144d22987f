"""Which separator and decimal mark a text table uses."""

import io
import re
from collections import Counter
from itertools import islice

from pcastudio.core.data import cells
from pcastudio.core.errors import Error
from pcastudio.core.messages import Message
from pcastudio.files.options import SEPARATORS
from pcastudio.files.tables.formats.text_records import end_of_content, fields_of

_FEWEST_LINES, _MORE_LINES, _MORE_BYTES = 20, 80, 20_000  # from each place; fewer long lines hold as many fields
_SAMPLE_CHARACTERS = 600
# Only the form of a number matters in the sample, and this leaves few distinct ones to judge.
_ONE_DIGIT = str.maketrans("23456789", "11111111")


def sample_of(text: bytes, encoding: str) -> list[str]:
    """The start of some lines from the top and from the middle, which a long preamble does not reach."""
    stream, lines = io.BytesIO(text), list[bytes]()
    for start in (0, text.find(b"\n", end_of_content(text) // 2) + 1):
        stream.seek(start)
        lines += [*islice(stream, _FEWEST_LINES), *stream.readlines(_MORE_BYTES)[:_MORE_LINES]]
    starts = (line[: 4 * _SAMPLE_CHARACTERS].decode(encoding, "ignore")[:_SAMPLE_CHARACTERS] for line in lines)
    return [start.translate(_ONE_DIGIT) for start in starts]


def choose_separator(sample: list[str], given: str | None) -> str:
    """Unless given, the one that yields the most numbers. csv.Sniffer takes decimal commas for separators."""
    if not given:
        return max(SEPARATORS.values(), key=lambda separator: _yield_of(sample, separator))
    separator = SEPARATORS.get(given, given)
    if len(separator) != 1 or separator in '"\r\n.' or separator.isalnum() or not separator.isascii():
        raise Error(
            Message(
                "The separator must be {names} or one such character, not '{separator}'.",
                names=", ".join(SEPARATORS),
                separator=separator,
            )
        )
    return separator


def _yield_of(sample: list[str], separator: str) -> float:
    records = [fields_of(line, separator) for line in sample]
    uses = Counter(field for fields in records if len(fields) > 1 for field in fields)
    numbers = sum(uses[field] for field in uses if cells.NUMBER <= cells.classify(field, ".")[0] <= cells.ANNOTATED)
    # Spaces and commas also stand inside names and numbers, so they must win clearly.
    return (numbers + 0.01 * uses.total()) * {" ": 0.4, ",": 0.6}.get(separator, 1)


def choose_mark(sample: list[str], separator: str) -> str:
    fields = []
    for line in sample:
        fields += fields_of(line, separator)
        if len(line) == _SAMPLE_CHARACTERS:  # its last field was cut short
            fields.pop()
    if mark := cells.prevailing_mark(fields):
        return mark
    # Spreadsheets write semicolons where the comma is the decimal mark.
    return "," if separator == ";" and any(re.search(r"\d,\d", field) for field in fields) else ""
