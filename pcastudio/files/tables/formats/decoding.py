"""Bytes to text, and the question to ask where they can be read in two ways."""

import codecs
import io
import locale
import math
import re
from collections.abc import Iterable, Sequence
from itertools import filterfalse

from pcastudio.core.errors import Answer, Error, Question
from pcastudio.core.messages import Joint, Message, listing
from pcastudio.core.progress import report
from pcastudio.files.tables import notices

# Unrestricted detection garbles short Western tables; any other encoding is this computer's, or the user's choice.
UTF8, _UTF16, _WESTERN, _CHINESE = "utf_8", "utf_16", "cp1252", "gb18030"
_ANSWERS = {UTF8: notices.AS_UTF8, _WESTERN: notices.AS_WESTERN, _CHINESE: notices.AS_CHINESE}
_UNKNOWN = Message("The file is not text in a common encoding. Choose its encoding, or save it as CSV UTF-8.")
# The library's measure of how garbled a reading looks: the most for any text, and a lead that leaves no doubt.
_MOST_CHAOS, _CLEAR_LEAD = 0.5, 0.05
_ENOUGH_WORDS = 3
_MOST_RARE = 1 / 6  # of the characters
_STEP, _ENOUGH_BYTES, _ENOUGH_SPELLINGS = 1 << 20, 1 << 16, 12
_ASCII, _LABEL_BYTES = bytes(range(128)), 64
# A letter or two standing alone, and none that chemists write so: Greek, Å, Ø, or a sign such as ° and ×.
_STRAY_LETTERS = re.compile(r"(?![Α-ωÅØø×÷])[À-߿]{1,2}(?: ?[(/].*)?")


def encodings_of(data: bytes) -> list[str]:
    """The one that the bytes are in or, where that is in doubt, both, the likelier first."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return [_UTF16]
    # A stray zero byte is the padding of a fixed-width export. Many are no text, or UTF-16 without its mark.
    if data[:1000].count(0) > len(data[:1000]) / 4:
        raise Error(_UNKNOWN)
    if data.isascii():
        return [UTF8]
    lines = _foreign_lines(data)
    if found := _with_local(lines, _usual_encodings(lines)):
        return found
    raise Error(_UNKNOWN)


def _chaos(lines: bytes, encodings: Iterable[str]) -> dict[str, float]:
    """Of those that fit. One at a time, as the library skips the others once it likes one."""
    from charset_normalizer import from_bytes

    return {
        encoding: match.chaos
        for encoding in encodings
        for match in from_bytes(lines, cp_isolation=[encoding], threshold=math.inf)
    }


def _usual_encodings(lines: bytes) -> list[str]:
    if not (chaos := _chaos(lines, _ANSWERS)):
        return []
    words = foreign_words(lines, next(iter(chaos)))
    # One word in every row, such as N°, looks garbled too.
    if UTF8 not in chaos and min(chaos.values()) > _MOST_CHAOS and len(words) >= _ENOUGH_WORDS:
        return []
    return list(chaos) if len(chaos) == 1 else _likeliest(lines, words, chaos)


def _with_local(lines: bytes, usual: list[str]) -> list[str]:
    """Excel saves CSV in the code page of its own Windows, such as Big5 in Taiwan."""
    local = codecs.lookup(locale.getencoding()).name
    if not local.startswith("cp") or local == _WESTERN or UTF8 in usual:
        return usual
    chaos = _chaos(lines, [local, *usual])
    if local not in chaos or any(lines.decode(local) == lines.decode(other) for other in usual):
        return usual
    if not usual:
        return [local]
    return [usual[0], local] if chaos[usual[0]] + _CLEAR_LEAD < chaos[local] else [local, usual[0]]


def _likeliest(lines: bytes, words: list[str], chaos: dict[str, float]) -> list[str]:
    """Of several encodings that fit. With as few letters as a table has, the library's ranking is a toss-up."""
    is_chinese = _CHINESE in chaos and _is_everyday_chinese(lines)
    if UTF8 in chaos:
        # The GBK bytes of a few characters, such as 铅, are UTF-8 too.
        by_chance = is_chinese and len(words) < _ENOUGH_WORDS and all(map(_STRAY_LETTERS.fullmatch, words))
        return [_CHINESE, UTF8] if by_chance else [UTF8]
    likelier, other = (_CHINESE, _WESTERN) if is_chinese else (_WESTERN, _CHINESE)
    is_clear = len(words) >= _ENOUGH_WORDS and chaos[likelier] + _CLEAR_LEAD < chaos[other]
    return [likelier] if is_clear else [likelier, other]


def _is_everyday_chinese(lines: bytes) -> bool:
    """Western letters turn into characters outside the everyday set, GB 2312, as only few of a chemist's are."""
    letters = set(filterfalse(str.isascii, set(lines.decode(_CHINESE))))
    return "".join(letters).encode("gb2312", "replace").count(b"?") <= _MOST_RARE * len(letters)


def encoding_question(data: bytes, encodings: Sequence[str]) -> Question:
    """Shows the first words that differ, in both readings."""
    words = [
        listing((word[:40] for word in foreign_words(data, encoding)[:3]), joint=Joint.COMMA) for encoding in encodings
    ]
    answers = tuple(
        Answer(_ANSWERS.get(encoding, notices.AS_LOCAL)(words=shown), {"encoding": encoding})
        for encoding, shown in zip(encodings, words, strict=True)
    )
    return Question(notices.ENCODING_IN_DOUBT(taken=words[0], other=words[1]), answers)


def foreign_words(data: bytes, encoding: str) -> list[str]:
    """The first distinct fields that are not ASCII."""
    fields = re.split(r'[,;|\t\r\n"\0]', _foreign_lines(data).decode(encoding, "ignore"))
    return list(dict.fromkeys(field.strip() for field in filterfalse(str.isascii, fields)))


def _foreign_lines(data: bytes) -> bytes:
    """The first that are not ASCII, and later ones with other letters: in a sorted table the first are all alike."""
    found, seen = bytearray(), set()
    for line in filterfalse(bytes.isascii, io.BytesIO(data)):
        labels = line[:_LABEL_BYTES] if line[_LABEL_BYTES:].isascii() else line
        letters = labels.translate(None, _ASCII)
        if len(found) < _ENOUGH_BYTES or letters not in seen:
            found += line
            seen.add(letters)
            if len(found) > _ENOUGH_BYTES and len(seen) > _ENOUGH_SPELLINGS:
                break
    return bytes(found)


def ready_to_cut(data: bytes, encoding: str, separator: str | None) -> tuple[bytes, str]:
    """The text and its encoding, converted only where a byte of a character could pass for the separator."""
    if encoding == UTF8 or (encoding in (_WESTERN, _CHINESE) and not separator and b"|" not in data):
        return data, encoding
    return as_utf8(data, encoding), UTF8


def not_in(encoding: str) -> Error:
    return Error(
        Message("The file is not text in the encoding {encoding}. Choose another encoding.", encoding=encoding)
    )


def decode(data: bytes, encoding: str) -> str:
    """The text of a file, without a byte-order mark."""
    return as_utf8(data, encoding).decode()


def as_utf8(data: bytes, encoding: str) -> bytes:
    """Converted in steps, as one call on a large file would freeze the window."""
    converted = io.BytesIO()
    try:
        name = codecs.lookup(encoding).name
        # A stream, unlike bytes.decode, will not assume the usual byte order.
        unmarked = name == "utf-16" and data[:2] not in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
        stream = io.TextIOWrapper(io.BytesIO(data), "utf-16-le" if unmarked else encoding, newline="")
        while text := stream.read(_STEP):
            report()
            converted.write((text if converted.tell() else text.removeprefix("\ufeff")).encode(errors="replace"))
    except (ValueError, LookupError):
        raise not_in(encoding) from None
    return converted.getvalue()
