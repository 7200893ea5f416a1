"""Text as people save and type it, brought to one plain form."""

import codecs
import unicodedata

from referee.core import limits
from referee.core.verdict import Unreadable

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
# Documents that people rename to .txt.
_DOCUMENTS = {
    b"{\\rtf": "rich text (RTF)",
    b"%PDF-": "a PDF",
    b"PK\x03\x04": "a zip file or a word processor's document",
}
_PLAIN = str.maketrans(
    dict.fromkeys("\u00a0\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u3000", " ")
    | dict.fromkeys("\u200b\u200e\u200f\u202a\u202b\u202c\u2060\u2066\u2067\u2068\u2069\ufeff\u00ad", "")
    | dict.fromkeys("‐‑‒–—−", "-")
    | dict.fromkeys("‘’", "'")
    | dict.fromkeys("“”„", '"')
    | {"：": ":", "，": ",", "、": ",", "،": ",", "；": ";", "…": "...", "\u2028": "\n", "\u2029": "\n"}
)


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 or Windows-1252, with `\\n` for every kind of line end."""
    for start, kind in _DOCUMENTS.items():
        if data.startswith(start):
            raise Unreadable("not-text", f"this is {kind}; save it as plain text (UTF-8)")
    for encoding in _likely_encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            # Line ends converted twice are \r\r\n, and old DOS tools end a file with Ctrl-Z.
            return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    raise Unreadable("not-text", "this is not a text file; save it as plain text (UTF-8)")


def _likely_encodings(data: bytes) -> list[str]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return [encoding]
    if b"\0" not in data:
        return ["utf-8", "cp1252"]
    # UTF-16 without its mark: every second byte of ordinary letters is zero.
    halves = {"utf-16-le": data[1::2], "utf-16-be": data[::2]}
    return [encoding for encoding, half in halves.items() if half.count(0) > len(half) / 2]


def text_of(content: str | bytes) -> str:
    """Text that came from no file, held to the same limit and cleaned in the same way."""
    if len(content) > limits.TEXT_BYTES:
        message = f"the text is larger than the limit of {limits.TEXT_BYTES // 1_000_000} MB"
        raise Unreadable("too-large", message)
    return decode(content.encode(errors="replace") if isinstance(content, str) else content)


def plain(text: str) -> str:
    """Undoes what phones and word processors do to spaces, quotes, dashes and accents."""
    return text if text.isascii() else unicodedata.normalize("NFC", text.translate(_PLAIN))
