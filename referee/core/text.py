"""Text as people save and type it, brought to one plain form."""

import codecs
import re
import unicodedata
from typing import NamedTuple

from referee.core import limits
from referee.core.verdict import Note, Unreadable

_NARROW = ["utf_8", "cp1252"]
_WIDE = ["utf_32", "utf_16", "utf_16_le", "utf_16_be"]
_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
# Line ends that were converted twice are \r\r\n.
LINE_END = re.compile("\r\r\n|\r\n|[\r\n\u2028\u2029]")
DOS_END = "\x1a"
"""Old DOS tools end a file with Ctrl-Z."""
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
    | dict(zip("０１２３４５６７８９", "0123456789", strict=True))
    | {"：": ":", "，": ",", "、": ",", "،": ",", "；": ";", "…": "...", "\u2028": "\n", "\u2029": "\n"}
)


class Decoded(NamedTuple):
    exact: str
    """With its byte-order mark and line ends, so that encoding it gives the same bytes."""
    encoding: str

    @property
    def text(self) -> str:
        """With `\\n` for every kind of line end."""
        text = self.exact.removeprefix("\ufeff").rstrip(DOS_END)
        return text if text.isascii() and "\r" not in text else LINE_END.sub("\n", text)

    @property
    def notes(self) -> tuple[Note, ...]:
        """Nearly any bytes can be read as Windows-1252, so that reading is only an assumption."""
        text = (
            "The text is not UTF-8, so it was read as Windows-1252. If a name looks wrong, save it as UTF-8."
        )
        return (Note("assumed-encoding", text),) if self.encoding == "cp1252" else ()


def decode(data: bytes) -> Decoded:
    """UTF-8, UTF-16, UTF-32 or Windows-1252."""
    from charset_normalizer import from_bytes  # most commands read no file

    for start, kind in _DOCUMENTS.items():
        if data.startswith(start):
            raise Unreadable("not-text", f"this is {kind}; save it as plain text (UTF-8)")
    # The library studies a sample, which takes time and helps only with wide text.
    encodings, sample = (_NARROW + _WIDE, 64) if b"\0" in data else (_NARROW, 4)
    # Boards and formulas look like noise to the library, so it only lists the readings that are possible.
    matches = from_bytes(data, 1, sample, float("inf"), encodings, preemptive_behaviour=False)
    match = max(matches, key=_ascii_share, default=None)
    if match is None or (data.startswith(_MARKS) and not match.bom):
        raise Unreadable("not-text", "this is not a text file; save it as plain text (UTF-8)")
    if "\0" in (text := str(match)):
        # A crash or a pulled memory stick leaves NULs where text was, so to skip them could drop a turn.
        message = "this is not a text file, or a NUL character has damaged it here and text may be missing"
        raise Unreadable("not-text", message, len(LINE_END.findall(text.partition("\0")[0])) + 1)
    encoding = match.encoding
    if encoding in ("utf_16", "utf_32"):  # these two would write their own mark and byte order
        encoding += "_le" if data.startswith(b"\xff") else "_be"
    return Decoded(data.decode(encoding), encoding)


def _ascii_share(reading: object) -> float:
    """Keys, moves and scores are ASCII in any language, so the right reading has the most of it."""
    text = str(reading)
    return (len(text.encode("ascii", "ignore")) - 2 * text.count("\0")) / (len(text) + 1)


def decode_given(content: str | bytes) -> Decoded:
    """Text that came from no file, held to the same limit and cleaned in the same way."""
    if len(content) > limits.TEXT_BYTES:
        message = f"the text is larger than the limit of {limits.TEXT_BYTES // 1_000_000} MB"
        raise Unreadable("too-large", message)
    return decode(content.encode(errors="replace") if isinstance(content, str) else content)


def text_of(content: str | bytes) -> str:
    return decode_given(content).text


def plain(text: str) -> str:
    """Undoes what phones and word processors do to spaces, quotes, dashes and accents."""
    return text if text.isascii() else unicodedata.normalize("NFC", text.translate(_PLAIN))
