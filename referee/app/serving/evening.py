"""The folder at a glance: its games, its standings and the names in them."""

import os
import time
from collections.abc import Iterator
from dataclasses import asdict
from itertools import count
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
# A folder that is slow to look through is looked through less often, for at most this share of the time.
_SLOW_SECONDS, _SHARE_OF_TIME = 0.25, 0.1


class Listed(NamedTuple):
    name: str
    game: str | None
    status: Status
    scores: list[tuple[str, int]]
    winners: tuple[str, ...]
    finished: bool
    """Whether it has its winners, which a sheet with room left may have, and a last rack may hold up."""
    obstacle: str | None
    """The code of what keeps it out of the standings."""
    needs_look: bool
    """Whether it counts with a doubt, as when another record of it names another winner."""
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
        self._glance, self._house, self._next_look = Glance([], {}, [], True), "", 0.0

    def now(self) -> Glance:
        with self._lock:
            if time.monotonic() >= self._next_look:
                self._look()
            return self._glance

    def _look(self) -> None:
        start, house = time.thread_time(), self._tables.house()
        files, is_whole = _files(self._tables.folder)
        records = dict(self._records(files))
        if (took := time.thread_time() - start) > _SLOW_SECONDS:
            self._next_look = time.monotonic() + took / _SHARE_OF_TIME
        known = self._judged if house == self._house else {}
        judged = {
            name: known[name] if name in known and known[name][0] == stamp else (stamp, self._verdicts(name))
            for name, stamp in records.items()
        }
        if judged != self._judged or is_whole != self._glance.is_whole:
            self._glance = _glance(judged, is_whole)
        self._judged, self._house = judged, house

    def _records(self, paths: list[str]) -> Iterator[tuple[str, _Stamp]]:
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


def _files(folder: Path) -> tuple[list[str], bool]:
    """Those that may hold a game, and whether that is all. It may be a whole home folder."""
    files, seen = [], count(1)

    def count_file(path: object) -> None:
        if next(seen) > limits.FOLDER_FILES:
            raise OverflowError

    try:
        for found in search([str(folder)], skipped=count_file):
            count_file(found)
            if isinstance(found, str):
                files.append(found)
    except OverflowError:
        return files, False
    return files, True


def _glance(judged: dict[str, tuple[_Stamp, list[Verdict]]], is_whole: bool) -> Glance:
    term = standings_of(verdict for _, verdicts in judged.values() for verdict in verdicts)
    obstacles = {result.source: result.obstacles[0].code for result in term.left_out}
    doubted = {result.source for result in term.counted if result.mark and result.mark.code == "unsure"}
    newest_first = sorted(judged.items(), key=lambda item: -item[1][0].changed)
    # A file of many games, such as a results sheet, is in the standings but is no table.
    games = [
        Listed(
            name,
            verdict.game,
            verdict.status,
            list(verdict.scores.items()),
            verdict.winners,
            bool(verdict.winners),
            obstacles.get(verdict.source or ""),
            verdict.source in doubted,
            stamp.changed,
        )
        for name, (stamp, (verdict, *others)) in newest_first
        if verdict.game and not others and "row" not in verdict.details
    ]
    standings = {game or "all": list(map(asdict, rows)) for game, rows in term.tables.items()}
    known = {name.casefold(): name for name in term.names}
    lately = (known.get(player.casefold()) for game in games for player, _ in game.scores)
    return Glance(games, standings, list(dict.fromkeys(filter(None, [*lately, *term.names]))), is_whole)
