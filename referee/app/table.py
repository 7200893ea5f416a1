"""A game joined to its file: saved after each move, with undo, and aware of other writers."""

from dataclasses import replace
from pathlib import Path
from typing import Any, Generic, Self, TypeVar

from referee.app import store
from referee.app.games import read_game
from referee.core.game import CLAIMS, Game
from referee.core.record import Record, read_record, require_own_line, with_setting, without_lines
from referee.core.verdict import Illegal, RefereeError, Unreadable, Verdict, in_file

AnyGame = TypeVar("AnyGame", bound=Game[Any])


class Table(Generic[AnyGame]):
    """A method that raises has changed neither the file nor the game. `game` may be a new one after any."""

    def __init__(self, document: store.Document, game: AnyGame) -> None:
        self.document, self.game = document, game

    @classmethod
    def start(cls, path: Path, game: AnyGame, *, replace: bool = False) -> Self:
        """Gives a game in memory its file."""
        return cls(store.create(path, game.write_record(), replace=replace), game)

    @classmethod
    def open(cls, path: Path, kind: type[AnyGame] | None = None) -> Self:
        """Without `kind`, the record may be of any game."""
        document = store.load(path)
        return cls(document, _replayed(document.text, path, kind))

    @property
    def path(self) -> Path:
        return self.document.path

    def verdict(self) -> Verdict:
        with in_file(self.path):
            return replace(self.game.verdict().with_notes(self.document.notes), source=str(self.path))

    def can_undo(self) -> bool:
        try:
            return bool(self.game.illegal) or self.game.last_step() <= len(self.game.moves)
        except Illegal:
            return False

    def play(self, *moves: Any) -> list[Any]:
        """Makes the moves and saves them, all or none. Gives them as made, with any that they forced."""
        self._require_unchanged()
        game, depth = self.game, len(self.game.moves)
        try:
            for move in moves:
                game.push(move)
            while (forced := game.forced_move()) is not None:
                game.push(forced)
            self._save()
        except RefereeError as error:
            while len(game.moves) > depth:
                game.pop()
            raise (error.seen_from(error.source or str(self.path)) if error.fault.line else error) from None
        return game.moves[depth:]

    def undo(self, moves: int | None = None) -> list[str]:
        """Takes back the last step, or so many moves, and gives them as lines."""
        self._require_unchanged()
        game = self.game
        if game.illegal or game.reported:
            lines = take_back(self.document, type(game))
            self.reload()
            return lines
        undone: list[tuple[Any, int, str]] = []
        depth = len(game.moves)
        try:
            for _ in range(moves or game.last_step()):
                last = (
                    [(game.moves[-1], game.lines[-1], game.write_move(game.moves[-1]))] if game.moves else []
                )
                game.pop()
                undone[:0] = last
            for move in game.lasting([move for move, _, _ in undone]):
                game.push(move)
            with in_file(self.path):
                self._save()
        except RefereeError:
            while len(game.moves) > depth - len(undone):
                game.pop()
            for move, line, _ in undone:
                game.push(move, line)
            raise
        return [text for _, _, text in undone]

    def write(self, key: str, value: str) -> None:
        """Adds or replaces a setting, free text or the result. A result that is wrong is refused."""
        self._require_unchanged()
        text = with_setting(read_record(self.document.text, self.game.notation), key, value)
        try:
            game = _replayed(text, self.path, type(self.game))
            wrong = [
                fault for fault in game.verdict().faults if key in CLAIMS and fault.code == "wrong-result"
            ]
        except Unreadable as error:  # its line is one that was never saved
            raise Unreadable(error.fault.code, str(error)) from None
        if wrong or (key in CLAIMS and game.illegal):
            faults = wrong or [*filter(None, [game.illegal])]
            raise Illegal(faults[0].code, "; ".join(fault.message for fault in faults))
        self.document, self.game = store.save(self.document, text), game

    def reload(self) -> None:
        """Takes up what something else has written to the file, or to its house rules."""
        document = store.load(self.path)
        self.game, self.document = _replayed(document.text, self.path, type(self.game)), document

    def catch_up(self) -> bool:
        """Reloads a file that has changed, and says whether its moves have."""
        if not store.changed(self.document) or not self.path.exists():
            return False
        before = self.game
        self.reload()
        return _course_of(before) != _course_of(self.game)

    def _require_unchanged(self) -> None:
        """An edited comment is taken up. A move by someone else is not what the player was looking at."""
        if self.catch_up():
            message = "something else has changed the game, so nothing was saved; look at it and try again"
            raise Unreadable("file-changed", message, source=str(self.path))

    def _save(self) -> None:
        game, text = self.game, self.game.write_record()
        # Only where lines have gone or changed is the game replayed, since the others may have moved.
        if not game.is_rewritten() and not text.startswith(game.record.text.removesuffix("\n")):
            game = _replayed(text, self.path, type(game))
        self.document, self.game = store.save(self.document, text), game


def take_back(document: store.Document, kind: type[Game[Any]]) -> list[str]:
    """Takes out the last turn as text, so it may be one that is illegal or cannot be read."""
    with in_file(document.path):
        record = read_record(document.text, kind.notation)
        lines = _last_lines(record)
    store.save(document, "".join(f"{line}\n" for line in without_lines(record, lines)))
    return list(lines.values())


def _last_lines(record: Record) -> dict[int | None, str]:
    if not (last := [record.headers["moves"]] if record.reported else record.turns[-1:]):
        raise Illegal("nothing-to-undo", "there is no move to take back")
    last += [record.headers[key] for key in CLAIMS if key in record.headers]
    for line in last:
        require_own_line(record, line.number)
    return {line.number: line.whole or line.text for line in last}


def _replayed(text: str, path: Path, kind: type[AnyGame] | None) -> AnyGame:
    with in_file(path):
        return read_game(text, path.parent, kind)


def _course_of(game: Game[Any]) -> tuple[object, ...]:
    start = [row.text for row in game.record.grid]
    return game.players, start, game.reported, bool(game.illegal), list(map(game.write_move, game.moves))
