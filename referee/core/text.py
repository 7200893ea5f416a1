"""Text as people save and type it, brought to one plain form."""

import codecs
import re
import unicodedata

from referee.core.verdict import Unreadable

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_PLAIN = str.maketrans(
    dict.fromkeys("\u00a0\u2002\u2003\u2007\u2009\u200a\u202f\u3000", " ")
    | dict.fromkeys("\u200b\u200e\u200f\u2060\ufeff\u00ad", "")
    | dict.fromkeys("‐‑‒–—−", "-")
    | dict.fromkeys("‘’", "'")
    | dict.fromkeys("“”„", '"')
    | {"：": ":", "，": ",", "…": "...", "\u2028": "\n", "\u2029": "\n"}
)


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 or Windows-1252, with `\\n` for every kind of line end."""
    marked = [encoding for mark, encoding in _MARKS if data.startswith(mark)]
    for encoding in marked[:1] or ["utf-8", "cp1252"]:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return re.sub("\r+\n?", "\n", text) if "\r" in text else text
    raise Unreadable("not-text", "this is not a text file; save it as plain text (UTF-8)")


def plain(text: str) -> str:
    """Undoes what phones and word processors do to spaces, quotes, dashes and accents."""
    return text if text.isascii() else unicodedata.normalize("NFC", text.translate(_PLAIN))
