"""Reading and writing files, with every failure as a fault that names the file."""

import os
import stat
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from referee.core import limits
from referee.core.text import decode
from referee.core.verdict import Unreadable, in_file
from referee.core.words import cause

_RETRY_PAUSES = (0.05, 0.1, 0.2, 0.4, 0.8) if sys.platform == "win32" else ()
# Without waiting, a named pipe that nothing writes to reads as empty, and does not hang for ever.
_READING = os.O_RDONLY | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)
_PIPE_BYTES = 1 << 16
_Result = TypeVar("_Result")


def read_bytes(path: Path | str, limit: int, *, may_be_empty: bool = False) -> bytes:
    try:
        data = _read(path, limit)
    except FileNotFoundError:
        raise Unreadable("missing-file", "there is no such file", source=str(path)) from None
    except (OSError, ValueError) as error:
        message = f"the file cannot be read: {cause(error)}"
        raise Unreadable("cannot-read", message, source=str(path)) from None
    if data is None:
        message = f"the file is larger than the limit of {limit // 1_000_000} MB"
        raise Unreadable("too-large", message, source=str(path))
    if not data and not may_be_empty:
        raise Unreadable("empty-file", "the file is empty", source=str(path))
    return data


def _read(path: Path | str, limit: int) -> bytes | None:
    """None past the limit. `open` would make three times the system calls, which an archive feels."""
    facts = os.stat(path)  # noqa: PTH116
    is_pipe = stat.S_ISFIFO(facts.st_mode)
    if not (is_pipe or stat.S_ISREG(facts.st_mode)):
        kind = "folder" if stat.S_ISDIR(facts.st_mode) else "device"
        raise Unreadable("not-a-file", f"this is a {kind}, not a file", source=str(path))
    if facts.st_size > limit:
        return None
    descriptor = _retrying(partial(os.open, path, _READING))
    try:
        if is_pipe and os.name == "posix":
            os.set_blocking(descriptor, True)
        # A pipe has no size to go by.
        size = 0 if is_pipe else facts.st_size
        left, parts = size or limit + 1, []
        while left and (part := os.read(descriptor, left if size else min(left, _PIPE_BYTES))):
            parts.append(part)
            left -= len(part)
        return b"".join(parts) if size or left else None
    finally:
        os.close(descriptor)


def _retrying(action: Callable[[], _Result]) -> _Result:
    """Windows refuses access while another program, such as a virus scanner, holds the file for a moment."""
    for pause in _RETRY_PAUSES:
        try:
            return action()
        except PermissionError:
            time.sleep(pause)
    return action()


def read_text(path: Path, *, may_be_empty: bool = False) -> str:
    with in_file(path):
        return decode(read_bytes(path, limits.TEXT_BYTES, may_be_empty=may_be_empty)).text


def refuse_existing(path: Path) -> None:
    if os.path.lexists(path):
        raise Unreadable("file-exists", "the file exists already", source=str(path))


def write_file(
    path: Path,
    content: str | Iterable[bytes] | bytes,
    *,
    replace: bool = False,
    lock: AbstractContextManager[object] | None = None,
) -> None:
    """Writes the whole file or nothing, so that a full disk or Ctrl-C leaves the old one as it was.

    `lock` is held only while the finished file takes its place, so that no writer waits for another's disk.
    """
    if not replace:
        refuse_existing(path)
    target = Path(os.path.realpath(path))
    draft = target.parent / f".referee-{os.urandom(6).hex()}.tmp"
    try:
        if target.exists() and not target.is_file():
            raise Unreadable("not-a-file", "this is not a file that can be replaced", source=str(path))
        # Renaming over a file needs no permission on the file itself.
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError("it is read-only")
        with draft.open("xb") as file:
            data = content.encode(errors="replace") if isinstance(content, str) else content
            file.writelines([data] if isinstance(data, bytes) else data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        with lock or nullcontext():
            if not replace:
                refuse_existing(path)
            _retrying(lambda: draft.replace(target))
    except OSError as error:
        raise cannot_write(path, error) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def cannot_write(path: Path, error: OSError) -> Unreadable:
    return Unreadable("cannot-write", f"the file cannot be written: {cause(error)}", source=str(path))


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        message = f"the folder cannot be made: {cause(error)}"
        raise Unreadable("cannot-write", message, source=str(path)) from None
