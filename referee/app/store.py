"""The one way to keep a user's files.

`load` gives a `Document`, and each change gives the next one. A change is refused if the file is no longer
what was loaded, so of two writers at once one is saved and the other told. Lines that a change does not
touch keep their bytes.
"""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count, takewhile
from operator import eq
from pathlib import Path
from typing import NamedTuple, TypeVar

from referee.core import files, limits
from referee.core.files import make_folder as make_folder
from referee.core.files import refuse_existing as refuse_existing
from referee.core.tables import is_workbook, read_workbook
from referee.core.text import DOS_END, LINE_END, Decoded, decode
from referee.core.verdict import Note, Unreadable, in_file
from referee.core.words import quoted

Made = TypeVar("Made")

LOCK = ".referee.lock"
"""Stands in a folder only while a file there is being written."""
_LOCK_WAIT_SECONDS = 10
# A write takes a few milliseconds, and the tables of a room all write in one folder.
_LOCK_POLL_SECONDS = 0.002
_ANY_USER = 0o666
FORMATS = {".pdf", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".tif", ".tiff", ".svg", ".html", ".htm"}
FORMATS |= {".json", ".doc", ".docx", ".odt", ".rtf", ".csv", ".tsv", ".xls", ".xlsx", ".ods"}
"""Endings by which a computer chooses a program, so that a file with other content would not open."""


class Document(NamedTuple):
    """A text file, as it was when it was last read or written."""

    path: Path
    data: bytes | None
    """None for a file that the first save will make."""
    decoded: Decoded

    @property
    def text(self) -> str:
        """With `\\n` for every line end."""
        return self.decoded.text

    @property
    def notes(self) -> tuple[Note, ...]:
        """For the verdict: an encoding that had to be assumed."""
        return self.decoded.notes


def load(path: Path) -> Document:
    with in_file(path):
        data = files.read_bytes(path, limits.TEXT_BYTES)
        return Document(path, data, _only(_sheets(data)))


def read(source: str) -> Decoded:
    """The text alone, for judging. The caller names the file in a refusal."""
    return _only(read_sheets(source))


def read_sheets(source: str) -> list[Decoded]:
    """As `read`, but a workbook gives a text for each of its sheets."""
    return _sheets(files.read_bytes(source, limits.TEXT_BYTES))


def _sheets(data: bytes) -> list[Decoded]:
    return [Decoded(text, "utf_8") for text in read_workbook(data)] if is_workbook(data) else [decode(data)]


def _only(sheets: list[Decoded]) -> Decoded:
    if len(sheets) > 1:
        message = f"the workbook has {len(sheets)} sheets; save the one that is meant as a file of its own"
        raise Unreadable("several-sheets", message)
    return sheets[0]


def load_or_start(path: Path) -> Document:
    """As `load`, but a file that is missing or empty has no text. Nothing is written yet."""
    data = _on_disk(path)
    with in_file(path):
        return Document(path, data, decode(data or b""))


def changed(document: Document) -> bool:
    """Whether something else has changed, made or removed the file."""
    return _on_disk(document.path) != document.data


def create(path: Path, text: str, *, replace: bool = False) -> Document:
    """A new file in UTF-8."""
    data = _encoded(text, "utf_8", path)
    write(path, data, replace=replace)
    return Document(path, data, Decoded(text, "utf_8"))


def numbered(folder: Path, stem: str, suffix: str, *, plain_first: bool = False) -> Iterator[Path]:
    """`stem-1.txt`, `stem-2.txt` and so on. With `plain_first`, the first is `stem.txt`."""
    for number in count(1):
        yield folder / f"{stem}{'' if plain_first and number == 1 else f'-{number}'}{suffix}"


def named_after(photo: Path, page: int | None, suffix: str, folder: Path | None = None) -> Iterator[Path]:
    """Names for what is made from one page of a photo: beside it, or else in `folder`."""
    stem = photo.stem + (f"-page-{page}" if page else "")
    return numbered(folder or photo.parent, stem, suffix, plain_first=True)


def at_free_name(names: Iterable[Path], make: Callable[[Path], Made]) -> Made:
    """Calls `make` with the first name that is free, and again if another writer takes that one first."""
    for path in names:
        try:
            if not os.path.lexists(path):
                return make(path)
        except Unreadable as error:
            if error.fault.code != "file-exists":
                raise
    raise Unreadable("file-exists", "every name for the file is taken")


def check_writable(path: Path, *, replace: bool = False) -> None:
    """Refuses, before the work is done, a name that is taken or in no folder."""
    if not replace:
        refuse_existing(path)
    try:
        path.parent.stat()
    except OSError as error:
        raise files.cannot_write(path, error) from None


def write(path: Path, content: str | Iterable[bytes] | bytes, *, replace: bool = False) -> Path:
    """Writes a picture, a page or any other whole file, completely or not at all."""
    files.write_file(path, content, replace=replace, lock=_locked(path))
    return path


def save(document: Document, text: str) -> Document:
    """Makes `text` the file's text. New lines take the file's encoding and line end."""
    from difflib import SequenceMatcher

    lines = _Lines.of(document)
    old, new = [line.text for line in lines.body], [line.text for line in _split(text)]
    # Nearly every change is at the end, and comparing the rest can be slow.
    same = sum(takewhile(bool, map(eq, old, new)))
    body = lines.body[:same]
    for kind, start, stop, new_start, new_stop in SequenceMatcher(None, old[same:], new[same:]).get_opcodes():
        if kind == "equal":
            body += lines.body[same + start : same + stop]
        else:
            body += [_Line(line, lines.line_end) for line in new[same + new_start : same + new_stop]]
    body[:-1] = [line if line.end else _Line(line.text, lines.line_end) for line in body[:-1]]
    return _replace(document, lines._replace(body=body))


class _Line(NamedTuple):
    text: str
    end: str
    """Empty on a last line that has no line end."""


class _Lines(NamedTuple):
    mark: str
    body: list[_Line]
    tail: str
    line_end: str
    """For new lines: the last one that the file uses."""

    @classmethod
    def of(cls, document: Document) -> "_Lines":
        exact = document.decoded.exact
        mark = "\ufeff" if exact.startswith("\ufeff") else ""
        middle = exact.removeprefix(mark).rstrip(DOS_END)
        body = _split(middle)
        line_end = next((line.end for line in reversed(body) if line.end and line.end.isascii()), "\n")
        return cls(mark, body, exact[len(mark) + len(middle) :], line_end)

    def joined(self) -> str:
        return self.mark + "".join(line.text + line.end for line in self.body) + self.tail


def _split(text: str) -> list[_Line]:
    *parts, last = re.split(f"({LINE_END.pattern})", text)
    lines = list(map(_Line, parts[::2], parts[1::2]))
    return [*lines, _Line(last, "")] if last else lines


def _replace(document: Document, lines: _Lines) -> Document:
    path, exact, encoding = document.path, lines.joined(), document.decoded.encoding
    if is_workbook(document.data or b""):
        message = "the referee reads a workbook but cannot add to it; save it as CSV first"
        raise Unreadable("cannot-write", message, source=str(path))
    data = _encoded(exact, encoding, path)
    with in_file(path):
        decoded = decode(data)
    if decoded.exact != exact:
        message = "after this change the file would be read in another encoding; save it as UTF-8 first"
        raise Unreadable("cannot-encode", message, source=str(path))
    files.write_file(path, data, replace=True, lock=_unchanged(document))
    return Document(path, data, decoded)


@contextmanager
def _unchanged(document: Document) -> Iterator[None]:
    with _locked(document.path):
        # A file that was deleted in mid-game is written again, which loses nothing.
        if _on_disk(document.path) not in (document.data, None):
            message = (
                "something else has just changed the file, so nothing was saved; look at it and try again"
            )
            raise Unreadable("file-changed", message, source=str(document.path))
        yield


def _encoded(text: str, encoding: str, path: Path) -> bytes:
    """Refuses what could not be read back."""
    try:
        data = text.encode(encoding)
    except UnicodeEncodeError as error:
        foreign = quoted(text[error.start : error.end])
        message = (
            f"the file is in Windows-1252, which has no {foreign}, so nothing was saved; "
            "save the file as UTF-8 and try again"
            if encoding == "cp1252"
            else f"{foreign} is not readable text, so nothing was saved; type it again"
        )
        raise Unreadable("cannot-encode", message, source=str(path)) from None
    if len(data) > limits.TEXT_BYTES:
        message = (
            f"the file would pass the limit of {limits.TEXT_BYTES // 1_000_000} MB, so nothing was saved"
        )
        raise Unreadable("too-large", message, source=str(path))
    return data


def _on_disk(path: Path) -> bytes | None:
    try:
        return files.read_bytes(path, limits.TEXT_BYTES, may_be_empty=True)
    except Unreadable:
        if os.path.lexists(path):
            raise
        return None


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """One writer at a time in a folder. The system holds the lock, so a program that is killed frees it."""
    from filelock import FileLock, Timeout  # slow to import, and most commands write nothing

    folder = Path(os.path.realpath(path)).parent
    lock = FileLock(
        folder / LOCK, timeout=_LOCK_WAIT_SECONDS, mode=_ANY_USER, poll_interval=_LOCK_POLL_SECONDS
    )
    try:
        lock.acquire()
    except Timeout:
        message = "another program is writing in this folder; try again"
        raise Unreadable("file-locked", message, source=str(path)) from None
    except OSError as error:
        raise files.cannot_write(path, error) from None
    try:
        yield
    finally:
        with suppress(OSError):  # Windows refuses, and there the library removes it
            (folder / LOCK).unlink()
        lock.release()
