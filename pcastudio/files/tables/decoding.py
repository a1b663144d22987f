"""Bytes to text."""

from pcastudio.core.errors import Error

# Unrestricted detection garbles short Western tables; other encodings are the user's choice.
_DETECTED = ["utf_8", "utf_16", "cp1252", "gb18030"]


def decode(data: bytes, encoding: str | None) -> str:
    """The text of a file, without a byte-order mark."""
    if encoding:
        try:
            return data.decode(encoding).removeprefix("\ufeff")
        except (UnicodeError, LookupError):
            raise Error(f"The file is not text in the encoding {encoding}. Choose another encoding.") from None
    from charset_normalizer import from_bytes

    match = from_bytes(data, cp_isolation=_DETECTED).best()
    if match is None:
        raise Error("The file is not text in a common encoding. Choose its encoding, or save it as CSV UTF-8.")
    return str(match)
