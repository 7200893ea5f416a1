"""Finding and reading a group's own files: its house rules, and its own list of compounds.

`app` reads them here and hands what they say to the rules, which open no files.
"""

import os
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar, cast

from referee.core.files import read_text
from referee.core.retired.record import Line, Record
from referee.core.verdict import RefereeError, in_file

Content = TypeVar("Content")

# A file's clock is too coarse to tell apart two changes within this time.
_SETTLED_SECONDS = 2
_MOST_REMEMBERED = 64
_remembered: ContextVar[dict[Hashable, Any] | None] = ContextVar("remembered", default=None)


class Batch:
    """Within `with batch:`, house rules are taken to stay as they were when this batch first read them."""

    def __init__(self) -> None:
        self._found: dict[Hashable, Any] = {}

    def __enter__(self) -> None:
        self._token = _remembered.set(self._found)

    def __exit__(self, *error: object) -> None:
        _remembered.reset(self._token)

    def __reduce__(self) -> tuple[type["Batch"], tuple[()]]:
        """Another process reads them for itself."""
        return Batch, ()


def once_a_batch(key: Hashable, work_out: Callable[[], Content]) -> Content:
    """A refusal is not remembered, because it names a line of one record."""
    if (found := _remembered.get()) is None:
        return work_out()
    if key not in found:
        if len(found) >= _MOST_REMEMBERED:
            found.clear()
        found[key] = work_out()
    return cast(Content, found[key])


def find(folder: Path, name: str) -> Path:
    """The file that another file names, also as on Windows: in any letter case, and with `\\`."""
    exact = folder / name
    if os.path.exists(exact):  # noqa: PTH110 - `Path.exists` raises on a name that is too long
        return exact
    path = folder / name.strip("\"'").replace("\\", "/")
    try:
        alike = [other for other in path.parent.iterdir() if other.name.casefold() == path.name.casefold()]
    except (OSError, ValueError):
        return path
    return alike[0] if len(alike) == 1 else path


def rules_file(record: Record, folder: Path) -> Path | None:
    """The file on the `rules:` line of a record in `folder`."""
    name = record.value("rules")
    return find(folder, name) if name else None


def name_from(folder: Path, path: Path) -> str:
    """How a record in `folder` names this file, so that `find` finds it."""
    try:
        return Path(os.path.relpath(path.resolve(), folder.resolve())).as_posix()
    except ValueError:  # another drive, on Windows
        return path.resolve().as_posix()


@contextmanager
def named_on(line: Line | None) -> Iterator[None]:
    """Makes a fault in another file a fault of the record's line that names it: `house.yaml:3: ...`."""
    try:
        yield
    except RefereeError as error:
        raise error.seen_from(None, line.number if line else None) from None


def read(path: Path, parse: Callable[[str, str], Content], *, may_be_empty: bool = True) -> Content:
    """What `parse(text, source)` makes of the file. The result is shared, so it must not be changed.

    A club's records all name the same file, and parsing it takes longer than replaying many games.
    """
    try:
        facts = path.stat()
    except (OSError, ValueError):
        facts = None
    with in_file(path):
        if facts is None or time.time() - facts.st_mtime < _SETTLED_SECONDS:
            return cast(Content, _read(path, parse, may_be_empty))
        version = (facts.st_ino, facts.st_mtime_ns, facts.st_ctime_ns)
        return cast(Content, _read_settled(path, parse, may_be_empty, version))


def _read(path: Path, parse: Callable[[str, str], Any], may_be_empty: bool) -> Any:
    return _parse(parse, read_text(path, may_be_empty=may_be_empty), str(path))


@lru_cache(maxsize=16)
def _read_settled(path: Path, parse: Callable[[str, str], Any], may_be_empty: bool, version: object) -> Any:
    return _read(path, parse, may_be_empty)


@lru_cache(maxsize=16)
def _parse(parse: Callable[[str, str], Any], text: str, source: str) -> Any:
    return parse(text, source)
