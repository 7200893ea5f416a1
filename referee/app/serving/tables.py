"""The tables of a room. Each is a dated record in the folder, saved after every move."""

import os
from collections import OrderedDict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import date
from hashlib import sha256
from pathlib import Path, PureWindowsPath
from threading import Lock, RLock
from typing import Any, NamedTuple
from unicodedata import category

from filelock import FileLock, Timeout

from referee.app import store
from referee.app.games import read_game
from referee.app.molecule.games import in_pixels
from referee.app.serving.journal import Journal, Visitor
from referee.app.table import Table
from referee.core import files, limits
from referee.core.game import Game
from referee.core.players import parse_players, score_line
from referee.core.record import read_record, with_setting, write_header
from referee.core.verdict import Illegal, RefereeError, Unreadable
from referee.core.words import quoted

HIDDEN = ".referee"
"""The referee's own folder inside the games' folder, which `validate` passes over."""
FEWEST_PLAYERS, MOST_PLAYERS = 2, 4

_RECORDS = (".txt", ".csv", ".tsv", ".xlsx", ".xls", ".ods")
_LOCK_WAIT_SECONDS = 10


class Change(NamedTuple):
    """What comes with every request that would change something."""

    visitor: Visitor
    id: str
    """The phone chooses it, and gives the same one if it has to send the request again."""
    seen: str = ""
    """The version that the person was looking at."""


@dataclass
class OpenTable:
    """Hold `lock` while using it, as `Tables.look` does."""

    name: str
    path: Path
    lock: RLock = field(default_factory=RLock)
    document: store.Document | None = None
    _table: Table[Any] | None = None
    house: str = ""
    """How the house rules stood when it was replayed."""
    refusal: RefereeError | None = None
    """Why the file, as it is now, is no game."""

    @property
    def table(self) -> Table[Any]:
        if not self._table:
            raise Unreadable("bad-record", "the record cannot be read; correct it on the laptop")
        return self._table

    @property
    def text(self) -> str:
        return self.document.text if self.document else ""

    @property
    def version(self) -> str:
        """Made from the files alone, so that it is the same after a restart and on a second server."""
        return sha256(f"{self.text}{self.house}".encode(errors="replace")).hexdigest()[:16]

    def require_version(self, seen: str) -> None:
        if seen != self.version:
            raise Unreadable("file-changed", "the game has just changed; look at it and try again")

    def take(self, table: Table[Any]) -> None:
        """One that has just written the record knows more than it does, such as a photo's other readings."""
        self._table, self.document, self.refusal = table, table.document, None

    def catch_up(self, house: str) -> None:
        """Takes up an edit to the record or to the house rules."""
        self.document = self._table.document if self._table and house == self.house else None
        self.house = house
        try:
            if not self.document or store.changed(self.document):
                self._table = self.document = None
                self.document = store.load(self.path)
                self.take(in_pixels(Table.open(self.path)))
        except RefereeError as error:
            self._table, self.refusal = None, error


class Tables:
    """Safe on threads, and beside another server on the same folder."""

    def __init__(self, folder: Path, unsaved: str, rules: Iterable[Path | None] = ()) -> None:
        """`unsaved` is a hidden subfolder, for tables that only answer questions and go with the room."""
        self.folder, self._unsaved, self._rules = folder, unsaved, list(filter(None, rules))
        self.journal = Journal(folder / HIDDEN / "journal")
        self._open: OrderedDict[str, OpenTable] = OrderedDict()
        self._lock, self._begun = Lock(), 0

    def begin(self, game: Game[Any], change: Change) -> str:
        """Gives a game in memory a dated record, and gives that record's name."""
        today, notation = date.today().isoformat(), game.notation
        text = with_setting(read_record(game.write_record(), notation), "date", today)
        dated = read_game(text, self.folder, type(game))
        return self.begin_with(notation.game, change, lambda path: Table.start(path, dated))

    def begin_with(
        self, game: str, change: Change, start: Callable[[Path], Table[Any]], *, saved: bool = True
    ) -> str:
        """`start` writes the record at the path that it is given."""
        folder = self.folder if saved else self.folder / self._unsaved

        def make(path: Path) -> str:
            name = path.relative_to(self.folder).as_posix()
            # The journal comes first, so that a crash in between cannot lead to two records.
            self.journal.begin(name, change.visitor, change.id)
            table, opened = start(path), self._opened(name)
            with opened.lock:
                opened.house = self.house()
                opened.take(table)
            return name

        with self._one_at_a_time():
            if (name := self.journal.changed_by(change.id)) and (self.folder / name).exists():
                return name
            if self._begun >= limits.SAVED_GAMES:
                message = f"{limits.SAVED_GAMES:,} games were begun, which is the limit; restart the referee"
                raise Unreadable("too-many-saved", message)
            self._begun += 1
            return store.at_free_name(store.numbered(folder, f"{game}-{date.today()}", ".txt"), make)

    def report(self, game: str, players: Sequence[str], scores: Sequence[int], change: Change) -> str:
        """A game whose moves nobody recorded."""
        result = dict(zip(players, scores, strict=True))
        text = write_header(game, players, moves="unknown", result=score_line(result))
        reported: Game[Any] = read_game(text, self.folder)
        if reported.reported != result:
            raise Unreadable("bad-players", "these names would not read back from a record; change them")
        return self.begin(reported, change)

    @contextmanager
    def look(self, name: str) -> Iterator[OpenTable]:
        """The table as its file now is. Anyone in the room may look."""
        opened = self._opened(name)
        with opened.lock:
            opened.catch_up(self.house())
            yield opened

    def require_seat(self, name: str, visitor: Visitor) -> None:
        if not self.journal.may_change(name, visitor):
            message = "this phone can only watch the game; to play, join it with its code"
            raise Unreadable("not-your-table", message)

    def change(self, name: str, change: Change, make: Callable[[OpenTable], object]) -> None:
        """Calls `make` once, however often the change is sent, and only on the game that was seen."""
        self.require_seat(name, change.visitor)
        with self.look(name) as opened:
            if self.journal.changed_by(change.id):
                return
            opened.require_version(change.seen)
            make(opened)
            self.journal.note_change(name, change.id)

    def rewrite(self, name: str, change: Change, text: str) -> None:
        """Replaces the whole record with one that can be read."""

        def make(opened: OpenTable) -> None:
            read_game(text, opened.path.parent)
            store.save(opened.document or store.load(opened.path), text.rstrip("\n") + "\n")

        require_organiser(change.visitor)
        self.change(name, change, make)

    def discard(self, name: str, change: Change) -> None:
        """For a table that was begun or photographed by mistake, or a result that was wrongly reported."""

        def make(opened: OpenTable) -> None:
            if not can_discard(opened.table):
                raise Illegal("has-moves", "a game with moves is not deleted here; take them back first")
            remove(opened.path, *own_photo(opened.table))

        if not self.journal.changed_by(change.id):
            self.change(name, change, make)

    def house(self) -> str:
        """Changes when the organiser's house rules do, or any that lie in the folder."""
        times = set()
        for path in (*self._rules, *self.folder.glob("*.y*ml")):
            with suppress(OSError):
                times.add(path.stat().st_mtime_ns)
        return str(sorted(times))

    def holds(self, name: str) -> bool:
        """Whether this names a record inside the folder. A link may lead out of it."""
        parts = PureWindowsPath(name)
        hidden = [part for part in parts.parts if part.startswith(".") and part != self._unsaved]
        if parts.anchor or hidden or parts.as_posix() != name:
            return False
        path = self.folder / name
        if path.suffix.lower() not in _RECORDS or not os.path.isfile(path):  # noqa: PTH113 - never raises
            return False
        return path.resolve().is_relative_to(self.folder.resolve())

    def _opened(self, name: str) -> OpenTable:
        if not self.holds(name):
            raise Unreadable("no-such-game", "this game is not in the folder any more")
        with self._lock:
            self._open.setdefault(name, OpenTable(name, self.folder / name))
            self._open.move_to_end(name)
            if len(self._open) > limits.OPEN_GAMES:
                self._open.popitem(last=False)
            return self._open[name]

    @contextmanager
    def _one_at_a_time(self) -> Iterator[None]:
        """Else two servers could give one name's code to two phones."""
        try:
            lock = FileLock(self.folder / HIDDEN / "lock").acquire(_LOCK_WAIT_SECONDS)
        except Timeout:
            raise Unreadable("file-locked", "another program is writing in this folder; try again") from None
        except OSError as error:
            raise files.cannot_write(self.folder, error) from None
        with lock:
            yield


def can_discard(table: Table[Any]) -> bool:
    """Whether the record holds nothing but who played, a reported result, or what is on the paper too."""
    game = table.game
    has_play = game.moves or game.illegal or game.record.grid or game.record.value("photo")
    return not has_play or bool(own_photo(table))


def copy_to_show(photo: Path) -> Path:
    return photo.parent / HIDDEN / f"{photo.name}.jpg"


def own_photo(table: Table[Any]) -> list[Path]:
    """The record's photo and its copy to show, if a phone sent it. No other is shown, read or removed."""
    photo = table.path.parent / PureWindowsPath(name := table.game.record.value("photo")).name
    return [photo, copy_to_show(photo)] if photo.name == name and os.path.exists(copy_to_show(photo)) else []  # noqa: PTH110


def remove(*paths: Path) -> None:
    for path in paths:
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise files.cannot_write(path, error) from None


def require_organiser(visitor: Visitor) -> None:
    if not visitor.is_organiser:
        raise Unreadable("not-the-laptop", "only the laptop's own page can do this")


def seated(typed: Sequence[str], known: Sequence[str]) -> tuple[str, ...]:
    return spelt(typed, known, FEWEST_PLAYERS, MOST_PLAYERS)


def spelt(
    typed: Sequence[str], known: Sequence[str] = (), fewest: int = 0, most: int = 12
) -> tuple[str, ...]:
    """Names from a form, one to a field. One that the folder knows is spelt as it is there."""
    for name in typed:
        if not 0 < len(name.strip()) <= limits.NAME_LENGTH:
            raise Unreadable("bad-players", f"a name has 1 to {limits.NAME_LENGTH} letters")
        if any(category(letter) in ("Cc", "Cs") for letter in name):
            raise Unreadable("bad-players", f"{quoted(ascii(name))} has a character that is no letter")
    spellings = {name.casefold(): name for name in known}
    return tuple(spellings.get(name.casefold(), name) for name in parse_players(typed, fewest, most))
