"""Cuts the text of a table into records and fields, without a second copy of it."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice

from pcastudio.core.errors import Error
from pcastudio.core.messages import Message
from pcastudio.core.progress import report

_BLOCK = 1 << 19  # bytes; small enough to stay in the processor's cache
_FIRST_LINES = 100
_LEAST_PADDING = 32
_QUOTE = ord('"')


def with_line_feeds(text: bytes) -> bytes:
    """Excel for Mac ends lines with a carriage return, and has line feeds only inside quoted fields."""
    if b"\r" in text and b"\r\n" not in text and not re.match(rb'(?>(?:[^"\n]++|"[^"]*+")*)\n', text):
        return text.replace(b"\r", b"\n")
    return text


def without_padding(text: bytes, separator: str) -> bytes:
    """Excel may fill every line with separators, up to its last column."""
    between = separator.encode()
    lines = [line.rstrip(b"\r\n") for line in islice(io.BytesIO(text), _FIRST_LINES)]
    padding = between * min((len(line) - len(line.rstrip(between)) for line in lines), default=0)
    if len(padding) < _LEAST_PADDING:
        return text
    return re.sub(re.escape(padding) + rb"(?=\r?\n|$)", b"", text)


def squeezed(record: str) -> str:
    """Where spaces part the fields, several of them or a tab count as one."""
    return " ".join(record.split())


def fields_of(record: str, separator: str) -> list[str]:
    record = record.rstrip("\n\r\x1a").replace("\r", " ")
    if separator == " ":
        record = squeezed(record)
    if '"' in record:
        with suppress(csv.Error):  # a field of over 128 kB, which a wrong separator makes
            return next(csv.reader([record], delimiter=separator, skipinitialspace=True))
    return record.split(separator)


def leading_fields(count: int, separator: str) -> re.Pattern[bytes]:
    """At most so many fields with their separators, which they may also hold within quotation marks."""
    return re.compile(rf'(?:(?> *(?:"[^"]*")*)[^{re.escape(separator)}]*+.){{,{count}}}'.encode())


def all_fields(records: list[bytes], separator: str, encoding: str) -> tuple[list[str], list[int]]:
    """The fields of these records end to end, and how many each has."""
    text = b"".join(records).decode(encoding)
    if "\r" in text:
        text = text.replace("\r\n", "\n")
    if separator != " " and "\r" not in text and "\x1a" not in text:
        if '"' not in text:
            between = ord(separator)
            fields = text.removesuffix("\n").replace("\n", separator).split(separator)
            return fields, [record.count(between) + 1 for record in records]
        with suppress(csv.Error):
            return _end_to_end(list(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)))
    return _end_to_end([fields_of(record.decode(encoding), separator) for record in records])


def _end_to_end(rows: list[list[str]]) -> tuple[list[str], list[int]]:
    return list(chain.from_iterable(rows)), list(map(len, rows))


def end_of_content(text: bytes) -> int:
    """Excel may write a million lines of bare separators below a table."""
    for start in reversed(range(0, len(text), _BLOCK)):
        if content := text[start : start + _BLOCK].rstrip(b",;\t\r\n "):
            return start + len(content)
    return 0


def blocks_of_records(text: bytes, separator: str) -> Iterator[list[bytes]]:
    """A record is a line, or several where a quoted field spans them."""
    stream, stop, size = io.BytesIO(text), end_of_content(text), 1
    before_field = f' "{separator}'.encode()
    while (start := stream.tell()) < stop:
        report(start / stop)
        lines = iter(stream.readlines(min(size, stop - start)))
        size = min(16 * size, _BLOCK)  # the first blocks are small, as a header is read cell by cell
        records = []
        for line in lines:
            # A last quotation mark that follows any other sign leaves no field open.
            if _QUOTE in line and line[: line.rfind(_QUOTE)][-1:] in before_field:
                try:
                    line = _whole_record(chain([line], lines, stream), separator)
                except csv.Error:
                    raise Error(
                        Message(
                            "A quotation mark opened in line {line} is not closed. Remove it or close it.",
                            line=text.count(b"\n", 0, text.find(line, start)) + 1,
                        )
                    ) from None
            records.append(line)
        yield records


def _whole_record(lines: Iterator[bytes], separator: str) -> bytes:
    """Takes as many lines as the record has. Raises csv.Error where a quotation mark is left open."""
    taken = []

    def feed() -> Iterator[str]:
        for line in lines:
            taken.append(line)
            yield line.decode("latin_1").replace("\r", " ")
        raise csv.Error

    fields = next(csv.reader(feed(), delimiter=separator, skipinitialspace=True))
    # A quotation mark left open swallows whole records, up to the next one.
    if any("\n" in field and field.count(separator) >= max(len(fields) - 1, 2) for field in fields):
        raise csv.Error
    return b"".join(taken)
