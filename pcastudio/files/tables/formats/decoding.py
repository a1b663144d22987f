"""Bytes to text, and the question to ask where they can be read in two ways."""

import codecs
import io
import re
from collections.abc import Sequence
from itertools import filterfalse

from pcastudio.core.errors import Answer, Error, Question
from pcastudio.core.messages import Joint, Message, listing
from pcastudio.core.progress import report
from pcastudio.files.tables import notices

# Unrestricted detection garbles short Western tables; other encodings are the user's choice.
UTF8, _WESTERN, _CHINESE = "utf_8", "cp1252", "gb18030"
_DETECTED = ["utf_16", _WESTERN, _CHINESE]
_ANSWERS = {UTF8: notices.AS_UTF8, _WESTERN: notices.AS_WESTERN, _CHINESE: notices.AS_CHINESE}
# The library's measure of how garbled a reading looks: its own threshold, and a lead that leaves no doubt.
_MOST_CHAOS, _CLEAR_LEAD = 0.2, 0.05
_ENOUGH_WORDS = 3
_STEP = 1 << 20
_EVIDENCE = 1 << 16  # bytes by which a file is judged
# A letter or two standing alone, and none that chemists write so: Greek, Å, Ø, or a sign such as ° and ×.
_STRAY_LETTERS = re.compile(r"(?![Α-ωÅØø×÷])[À-߿]{1,2}(?: ?[(/].*)?")
_FOREIGN = re.compile(rb"[\x80-\xff]")
_FIELD = re.compile(r'[^,;|\t\r\n"\0]+')


def encodings_of(data: bytes) -> list[str]:
    """The one that the bytes are in or, where that is in doubt, both, the likelier first."""
    # In UTF-16 every digit has a zero byte. A stray one is the padding of a fixed-width export.
    is_wide = data[:1000].count(0) > len(data[:1000]) / 4
    if not is_wide and data.isascii():
        return [UTF8]
    if not is_wide and _is_text_in(data, UTF8):
        return [_CHINESE, UTF8] if _is_chinese_by_chance(data) else [UTF8]
    from charset_normalizer import from_bytes

    data = data if is_wide else _foreign_lines(data, _EVIDENCE)
    chaos = {match.encoding: match.chaos for match in from_bytes(data, cp_isolation=_DETECTED, threshold=1.0)}
    if {_WESTERN, _CHINESE} <= chaos.keys() and not is_wide:
        # Western letters turn into characters so rare that they lie outside the everyday set, GB 2312.
        likelier, other = (_CHINESE, _WESTERN) if _is_text_in(data, "gb2312") else (_WESTERN, _CHINESE)
        is_clear = chaos[likelier] + _CLEAR_LEAD < chaos[other] and len(foreign_words(data, likelier)) >= _ENOUGH_WORDS
        return [likelier] if is_clear else [likelier, other]
    if not chaos or min(chaos.values()) > _MOST_CHAOS:
        raise Error(Message("The file is not text in a common encoding. Choose its encoding, or save it as CSV UTF-8."))
    return [next(iter(chaos))]


def _is_chinese_by_chance(data: bytes) -> bool:
    """The GBK bytes of a few characters, such as 铅, are UTF-8 too, and the library looks no further than that."""
    if not _is_text_in(_foreign_lines(data, _EVIDENCE), "gb2312"):
        return False
    words = foreign_words(data, UTF8)
    return len(words) < _ENOUGH_WORDS and all(map(_STRAY_LETTERS.fullmatch, words)) and _is_text_in(data, "gb2312")


def encoding_question(data: bytes, encodings: Sequence[str]) -> Question:
    """Shows the first words that differ, in both readings."""
    data = _foreign_lines(data, _EVIDENCE)
    words = [
        listing((word[:40] for word in foreign_words(data, encoding)[:3]), joint=Joint.COMMA) for encoding in encodings
    ]
    answers = tuple(
        Answer(_ANSWERS[encoding](words=shown), {"encoding": encoding})
        for encoding, shown in zip(encodings, words, strict=True)
    )
    return Question(notices.ENCODING_IN_DOUBT(taken=words[0], other=words[1]), answers)


def foreign_words(data: bytes, encoding: str) -> list[str]:
    """The distinct fields that are not ASCII, from the first line that has one and those soon after it."""
    fields = _FIELD.findall(_foreign_lines(data, _STEP).decode(encoding, "ignore"))
    return list(dict.fromkeys(field.strip() for field in filterfalse(str.isascii, fields)))


def _foreign_lines(data: bytes, size: int) -> bytes:
    """Whole lines of about this size in all, from the first one that is not ASCII."""
    # Many times faster than searching the whole text with a pattern.
    near = next((at for at in range(0, len(data), _EVIDENCE) if not data[at : at + _EVIDENCE].isascii()), len(data))
    if not (first := _FOREIGN.search(data, near)):
        return data[:size]
    stop = data.find(b"\n", first.start() + size) + 1 or len(data)
    return data[data.rfind(b"\n", 0, first.start()) + 1 : stop]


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


def _is_text_in(data: bytes, encoding: str) -> bool:
    decoder = codecs.getincrementaldecoder(encoding)()
    try:
        for start in range(0, len(data), _STEP):
            report()
            decoder.decode(data[start : start + _STEP], final=start + _STEP >= len(data))
    except UnicodeDecodeError:
        return False
    return True
