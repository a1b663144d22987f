"""Bytes to text, and the question to ask where they can be read in two ways."""

import codecs
import io
import re
from collections.abc import Sequence
from itertools import filterfalse

import numpy as np

from pcastudio.core.errors import Answer, Error, Question
from pcastudio.core.messages import Joint, Message, listing
from pcastudio.core.progress import report
from pcastudio.files.tables import notices

# Unrestricted detection garbles short Western tables; other encodings are the user's choice.
UTF8, _UTF16, _WESTERN, _CHINESE = "utf_8", "utf_16", "cp1252", "gb18030"
_ANSWERS = {UTF8: notices.AS_UTF8, _WESTERN: notices.AS_WESTERN, _CHINESE: notices.AS_CHINESE}
# The library's measure of how garbled a reading looks: its own threshold, and a lead that leaves no doubt.
_MOST_CHAOS, _CLEAR_LEAD = 0.2, 0.05
_ENOUGH_WORDS = 3
_MOST_RARE = 1 / 6  # of the characters
_STEP = 1 << 20
_EVIDENCE = 1 << 16  # bytes by which a file is judged
# A letter or two standing alone, and none that chemists write so: Greek, Å, Ø, or a sign such as ° and ×.
_STRAY_LETTERS = re.compile(r"(?![Α-ωÅØø×÷])[À-߿]{1,2}(?: ?[(/].*)?")
_FOREIGN = re.compile(rb"[\x80-\xff]")
_FIELD = re.compile(r'[^,;|\t\r\n"\0]+')


def encodings_of(data: bytes) -> list[str]:
    """The one that the bytes are in or, where that is in doubt, both, the likelier first."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return [_UTF16]
    # In UTF-16 every digit has a zero byte. A stray one is the padding of a fixed-width export.
    if data[:1000].count(0) > len(data[:1000]) / 4:
        return _least_garbled(_chaos(data, [_UTF16, _WESTERN, _CHINESE]))
    foreign = b"" if data.isascii() else _foreign_bytes(data)
    if _is_text_in(foreign, UTF8):
        return [_CHINESE, UTF8] if foreign and _is_chinese_by_chance(data, foreign) else [UTF8]
    possible = [encoding for encoding in (_WESTERN, _CHINESE) if _is_text_in(foreign, encoding)]
    chaos = _chaos(_sample(data), [_UTF16, *possible])
    if {_WESTERN, _CHINESE} <= chaos.keys():
        likelier, other = (_CHINESE, _WESTERN) if _is_everyday_chinese(foreign) else (_WESTERN, _CHINESE)
        is_clear = chaos[likelier] + _CLEAR_LEAD < chaos[other]
        if is_clear and len(foreign_words(_foreign_lines(data, _EVIDENCE), likelier)) >= _ENOUGH_WORDS:
            return [likelier]
        return [likelier, other]
    return _least_garbled(chaos)


def _chaos(data: bytes, encodings: list[str]) -> dict[str, float]:
    from charset_normalizer import from_bytes

    return {match.encoding: match.chaos for match in from_bytes(data, cp_isolation=encodings, threshold=1.0)}


def _least_garbled(chaos: dict[str, float]) -> list[str]:
    if not chaos or min(chaos.values()) > _MOST_CHAOS:
        raise Error(Message("The file is not text in a common encoding. Choose its encoding, or save it as CSV UTF-8."))
    return [next(iter(chaos))]


def _foreign_bytes(data: bytes) -> bytes:
    """Those beyond ASCII, each with the next. They are text in just the encodings that the whole file is."""
    found = []
    for start in range(0, len(data), _STEP):
        report()
        part = data[start - 1 : start + _STEP] if start else b" " + data[:_STEP]  # with the byte before it
        if not part.isascii():
            codes = np.frombuffer(part, np.uint8)
            high = codes > 127
            found.append(codes[1:][high[1:] | high[:-1]].tobytes())
    return b"".join(found)


def _sample(data: bytes) -> bytes:
    """The library looks at five places, but first decodes all that it is given."""
    if len(data) < 5 * _EVIDENCE:
        return data
    starts = [data.rfind(b"\n", 0, len(data) * fifth // 5) + 1 for fifth in range(5)]
    places = [data[start : data.find(b"\n", start + _EVIDENCE // 4) + 1 or None] for start in starts]
    return b"\n".join([*places, _foreign_lines(data, 0)])


def _is_everyday_chinese(foreign: bytes) -> bool:
    """Western letters turn into characters outside the everyday set, GB 2312, as only few of a chemist's are."""
    letters = "".join(filterfalse(str.isascii, foreign[:_EVIDENCE].decode(_CHINESE, "ignore")))
    return letters.encode("gb2312", "replace").count(b"?") <= _MOST_RARE * len(letters)


def _is_chinese_by_chance(data: bytes, foreign: bytes) -> bool:
    """The GBK bytes of a few characters, such as 铅, are UTF-8 too, and the library looks no further than that."""
    if not _is_text_in(foreign, "gb2312") or not _STRAY_LETTERS.search(foreign[:_EVIDENCE].decode(errors="ignore")):
        return False
    words = foreign_words(data, UTF8)
    return len(words) < _ENOUGH_WORDS and all(map(_STRAY_LETTERS.fullmatch, words))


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
