"""The folder at a glance: its games, its standings and the names in them."""

import os
import time
from collections.abc import Iterator
from dataclasses import asdict
from itertools import islice
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple

from referee.app.archive.batch import judge_file
from referee.app.archive.search import search
from referee.app.serving.tables import Tables
from referee.app.standings.term import standings_of
from referee.core import limits
from referee.core.verdict import Status, Verdict

_EVENING_SECONDS = 12 * 3600
# A larger folder takes too long to look through for every phone that asks.
_SMALL_FOLDER, _LARGE_FOLDER_SECONDS = 200, 3


class Listed(NamedTuple):
    name: str
    game: str | None
    status: Status
    scores: list[tuple[str, int]]
    winners: tuple[str, ...]
    finished: bool
    counts: bool
    """Whether it is in the standings."""
    changed: float

    @property
    def is_recent(self) -> bool:
        return time.time() - self.changed < _EVENING_SECONDS


class Glance(NamedTuple):
    games: list[Listed]
    """The last to change comes first."""
    standings: dict[str, list[dict[str, Any]]]
    """By game, and under `all` for all games together."""
    names: list[str]
    """Those who played last come first."""
    is_whole: bool
    """False where the folder has more files than the limit."""


class _Stamp(NamedTuple):
    changed: float
    size: int
    inode: int


class Evening:
    """Safe on threads. A file is judged again only when it has changed, as every phone asks every moment."""

    def __init__(self, tables: Tables) -> None:
        self._tables, self._lock = tables, Lock()
        self._judged: dict[str, tuple[_Stamp, list[Verdict]]] = {}
        self._glance, self._looked = Glance([], {}, [], True), 0.0

    def now(self) -> Glance:
        with self._lock:
            if len(self._judged) < _SMALL_FOLDER or time.monotonic() - self._looked > _LARGE_FOLDER_SECONDS:
                self._look()
                self._looked = time.monotonic()
            return self._glance

    def _look(self) -> None:
        found = list(islice(search([str(self._tables.folder)]), limits.FOLDER_FILES + 1))
        judged = {}
        for name, stamp in self._records(path for path in found if isinstance(path, str)):
            before = self._judged.get(name)
            judged[name] = before if before and before[0] == stamp else (stamp, self._verdicts(name))
        if judged != self._judged:
            self._judged, self._glance = judged, _glance(judged, len(found) <= limits.FOLDER_FILES)

    def _records(self, paths: Iterator[str]) -> Iterator[tuple[str, _Stamp]]:
        for path in map(Path, paths):
            name = path.relative_to(self._tables.folder).as_posix()
            try:
                if self._tables.holds(name):
                    facts = os.stat(path)  # noqa: PTH116
                    yield name, _Stamp(facts.st_mtime, facts.st_size, facts.st_ino)
            except OSError:  # it has just been deleted
                continue

    def _verdicts(self, name: str) -> list[Verdict]:
        return [one.verdict for one in judge_file(str(self._tables.folder / name))]


def _glance(judged: dict[str, tuple[_Stamp, list[Verdict]]], is_whole: bool) -> Glance:
    term = standings_of(verdict for _, verdicts in judged.values() for verdict in verdicts)
    counted = {result.source for result in term.counted}
    newest_first = sorted(judged.items(), key=lambda item: -item[1][0].changed)
    # A file of many games, such as a results sheet, is in the standings but is no table.
    games = [
        Listed(
            name,
            verdict.game,
            verdict.status,
            list(verdict.scores.items()),
            verdict.winners,
            verdict.finished,
            verdict.source in counted,
            stamp.changed,
        )
        for name, (stamp, (verdict, *others)) in newest_first
        if verdict.game and not others and "row" not in verdict.details
    ]
    standings = {game or "all": list(map(asdict, rows)) for game, rows in term.tables.items()}
    known = {name.casefold(): name for name in term.names}
    lately = (known.get(player.casefold()) for game in games for player, _ in game.scores)
    return Glance(games, standings, list(dict.fromkeys(filter(None, [*lately, *term.names]))), is_whole)
