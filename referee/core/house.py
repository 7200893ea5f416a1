"""Finding and reading a group's own files: its house rules, and its own list of compounds."""

import os
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

from referee.core import limits
from referee.core.files import read_bytes
from referee.core.text import decode
from referee.core.verdict import in_file

Content = TypeVar("Content")


class HouseFiles(NamedTuple):
    """The `House` of the records in one folder."""

    folder: Path = Path()

    def find(self, name: str) -> Path:
        """The file that a record names, also as on Windows: in any letter case, and with `\\`."""
        exact = self.folder / name
        if os.path.exists(exact):  # noqa: PTH110 - `Path.exists` raises on a name that is too long
            return exact
        path = self.folder / name.strip("\"'").replace("\\", "/")
        try:
            alike = [file for file in path.parent.iterdir() if file.name.casefold() == path.name.casefold()]
        except (OSError, ValueError):
            return path
        return alike[0] if len(alike) == 1 else path

    def name_of(self, path: Path) -> str:
        """How a record here names this file, so that `find` finds it."""
        try:
            return Path(os.path.relpath(path.resolve(), self.folder.resolve())).as_posix()
        except ValueError:  # another drive, on Windows
            return path.resolve().as_posix()

    def read(self, name: str, parse: Callable[[str, str], Content]) -> Content:
        source = str(self.find(name))
        return cast(Content, _parsed(read_bytes(source, limits.TEXT_BYTES, may_be_empty=True), source, parse))

    def beside(self, name: str) -> "HouseFiles":
        return HouseFiles(self.find(name).parent)


@lru_cache(maxsize=16)
def _parsed(data: bytes, source: str, parse: Callable[[str, str], Any]) -> Any:
    """A club's records all name the same file, and parsing it takes longer than replaying many games."""
    with in_file(source):
        return parse(decode(data).text, source)
