"""Which files to judge, in an order that is the same on every machine."""

import heapq
import os
import re
import stat
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path

from referee.app import games, store
from referee.app.archive.results_sheet import is_results_sheet
from referee.app.games import refusal
from referee.core.tables import WORKBOOK_SUFFIXES
from referee.core.verdict import Unreadable, Verdict
from referee.core.words import cause
from referee.vision.pictures.formats import is_own_picture, is_photo, is_picture

# Paths are strings here, so that a verdict names its file as the user did.
# ruff: noqa: PTH112, PTH113, PTH114, PTH116, PTH118

ANNOTATED = ".annotated.jpg"
"""How the name of a picture that `validate` draws ends. Those of release 0.1 carry no other mark."""

_NUMBER = re.compile("[0-9]+")
_EXPECTED = (".yaml", ".yml", ANNOTATED, "thumbs.db", "desktop.ini")
_TABLES = (".csv", ".tsv", *WORKBOOK_SUFFIXES)
# What iCloud, Nextcloud and Google Drive leave in place of a file that they keep online.
_PLACEHOLDER = re.compile(r"\.(.+)\.icloud|(.+)\.(?:next|own)cloud|(.+\.gsheet)")

Found = str | Verdict
"""A file to judge, or the reason why a place could not be searched."""


def search(paths: Iterable[str], skipped: Callable[[str], None] = lambda path: None) -> Iterator[Found]:
    """Each named file, and the records and photos in each folder. `skipped` hears of other files."""
    for path in paths:
        if not os.path.isdir(path):
            yield path
            continue
        empty = True
        for found in _walk(path, skipped):
            empty = False
            yield found
        if empty:
            yield _refusal("empty-folder", "there are no records or photos in this folder", path)


def _walk(root: str, skipped: Callable[[str], None]) -> Iterator[Found]:
    real_root = os.path.realpath(root)
    seen: set[str] = set()
    # A stack, because folders may nest deeper than Python recurses.
    stack: list[tuple[str, Iterator[str]]] = [("", iter([root]))]
    while stack:
        folder, names = stack[-1]
        if (name := next(names, None)) is None:
            stack.pop()
            continue
        path = os.path.join(folder, name)
        if (kind := _kind(path)) != stat.S_IFDIR:
            yield from _file(path, kind, skipped)
        elif (real := os.path.realpath(path)) not in seen and not (folder and _leads_back(path, real_root)):
            seen.add(real)
            try:
                stack.append((path, _listing(path)))
            except OSError as error:
                yield _refusal("cannot-read", f"the folder cannot be read: {cause(error)}", path)


def _kind(path: str) -> int:
    """What cannot be looked at is taken for a file, so that its verdict gives the cause."""
    try:
        return stat.S_IFMT(os.stat(path).st_mode)
    except (OSError, ValueError):
        return stat.S_IFREG


def _leads_back(path: str, real_root: str) -> bool:
    """Whether this is a link into the searched folder, or to one that holds it."""
    target, root = os.path.join(os.path.realpath(path), ""), os.path.join(real_root, "")
    return os.path.islink(path) and (target.startswith(root) or root.startswith(target))


def _listing(folder: str) -> Iterator[str]:
    """Sorted runs are packed into strings and merged, which takes a few bytes a file and not hundreds."""
    runs = []
    with os.scandir(folder) as entries:
        names = (entry.name for entry in entries if not _is_hidden(entry.name))
        while run := sorted(islice(names, 1000), key=_natural):
            runs.append(re.finditer("[^/]+", "/".join(run)))
    return heapq.merge(*((name[0] for name in run) for run in runs), key=_natural)


def _is_hidden(name: str) -> bool:
    """Excel marks a workbook that is open with a second file, whose name starts with `~$`."""
    return name.startswith((".", "~$")) and not _PLACEHOLDER.fullmatch(name)


def _natural(name: str) -> tuple[str, str]:
    """Puts game2 before game10, whatever the letter case."""
    return _NUMBER.sub(lambda number: number[0].zfill(12), name.casefold()), name


def _file(path: str, kind: int, skipped: Callable[[str], None]) -> Iterator[Found]:
    folder, name = os.path.split(path)
    if online := _PLACEHOLDER.fullmatch(name):
        if not os.path.lexists(path := os.path.join(folder, "".join(online.groups("")))) or online[3]:
            message = "the file is not downloaded; download it to this computer, and try again"
            yield _refusal("not-downloaded", message, path)
        return
    if (name := name.lower()).endswith(_EXPECTED):
        return
    is_record = name.endswith(".txt") or (name.endswith(_TABLES) and _may_hold_game(path))
    if not (is_record or is_photo(Path(path))):
        skipped(path)
    elif not is_record and is_own_picture(Path(path)):
        return
    elif kind == stat.S_IFREG:
        yield path
    else:
        yield _refusal("not-a-file", "this is a pipe or a device, not a file", path)


def _may_hold_game(path: str) -> bool:
    """A table that cannot be opened, or is damaged, could hold one, so it gets its verdict."""
    try:
        return os.path.isfile(path) and any(holds_game(sheet.text) for sheet in store.read_sheets(path))
    except Unreadable as error:
        is_workbook = path.lower().endswith(WORKBOOK_SUFFIXES)
        return is_workbook or error.fault.code == "cannot-read" or error.fault.line is not None


def holds_game(text: str) -> bool:
    return is_results_sheet(text) or games.is_record(text)


def names_photo(found: Found | None) -> bool:
    """A .txt is taken for a record unopened, because looking inside costs a twentieth of judging it."""
    return isinstance(found, str) and not found.lower().endswith(".txt") and is_picture(Path(found))


def _refusal(code: str, message: str, path: str) -> Verdict:
    return refusal(Unreadable(code, message), path)
