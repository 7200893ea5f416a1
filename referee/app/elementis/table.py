"""A game of Elementis in play. The record is the only state, so what is shown is what was saved."""

import os
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path
from random import Random
from typing import Self

from referee.app import store
from referee.app.elementis import views
from referee.app.elementis.seats import DEFAULT_SEATS, levels, player_names
from referee.core.retired.asides import Aside, with_aside
from referee.core.retired.endings import after_end
from referee.core.retired.record import parse_record
from referee.core.verdict import Illegal, Unreadable, Verdict, in_file
from referee.elementis.machine.budget import DEFAULT_SECONDS, Budget
from referee.elementis.machine.levels import Level, choose
from referee.elementis.machine.search import best_moves
from referee.elementis.record import verdict_on
from referee.elementis.records.notation import parse_mode, spoken
from referee.elementis.records.writing import lines_after, new_record, replayed, with_move
from referee.elementis.rules.board import Mode, Position
from referee.elementis.rules.boards import DEFAULT_BOARD, board_rows
from referee.elementis.rules.game import Replay, Turn, check_turn


def unused_path(folder: Path) -> Path:
    paths = (folder / f"elementis-{number}.txt" for number in count(1))
    return next(path for path in paths if not os.path.lexists(path))


class Table:
    """A method that raises has saved nothing."""

    _document: store.Document
    _played: Replay
    _levels: list[Level | None]

    def __init__(self, document: store.Document, seats: str | None = None) -> None:
        self.path = document.path
        self._seats = seats
        self._load(document)

    @classmethod
    def start(
        cls, path: Path, seats: str | None = None, board: str | None = None, mode: str | None = None
    ) -> Self:
        """Writes a new record. Each of `seats` is a name, `human` or a machine's level: `Ada,hard`."""
        board = board or DEFAULT_BOARD
        board_rows(board)  # refuses a wrong name before there is a file
        names = player_names(seats or DEFAULT_SEATS)
        text = new_record(names, parse_mode(mode) if mode else Mode.NORMAL, " ".join(board.split()))
        return cls(store.create(path, text))

    @classmethod
    def open(
        cls, path: Path, seats: str | None = None, board: str | None = None, mode: str | None = None
    ) -> Self:
        """Resumes a record. `seats` can hand a seat to a machine; `board` and `mode` must be the record's."""
        with in_file(path):
            table = cls(store.load(path), seats)
            _require_same_game(table._played.game.start, board, mode)
        return table

    def reload(self) -> None:
        """Takes up what something else has written to the file."""
        self._load(store.load(self.path))

    @property
    def players(self) -> tuple[str, ...]:
        return self._played.game.players

    @property
    def has_people(self) -> bool:
        return None in self._levels

    @property
    def seats_differ(self) -> bool:
        """Whether the record alone would give the machines other seats."""
        return self._levels != levels(self.players, None)

    @property
    def machine_to_move(self) -> bool:
        return not self._played.finished and self._levels[self._played.end.turn] is not None

    @property
    def notes(self) -> tuple[str, ...]:
        """What had to be assumed to read the file."""
        return (*self._played.game.notes, *self._document.notes)

    def view(self) -> views.PositionView:
        return views.position_view(self.players, self._played.end, self._played.finished)

    def verdict(self) -> Verdict:
        with in_file(self.path):
            verdict = verdict_on(self._played)
        return replace(verdict, source=str(self.path), notes=(*verdict.notes, *self._document.notes))

    def play(self, turn: Turn) -> views.MoveView:
        """A person's move."""
        if self.machine_to_move:
            raise Illegal("out-of-turn", f"it is {self.view().to_move}'s move")
        return self._make(turn)

    @property
    def has_board(self) -> bool:
        """False for a game that nobody recorded."""
        return not self._played.game.reported

    @property
    def stopped_early(self) -> bool:
        return bool(self.has_board and self._played.game.stop and not self._played.end.finished)

    def write(self, aside: Aside) -> None:
        """Ends the game, or adds free text or the result. A result that is wrong is refused."""
        text, names = self._document.text, spoken(self.players)
        text = with_aside(parse_record(text), text, aside, names)
        try:
            verdict = verdict_on(replayed(text))
        except Unreadable as error:
            raise Unreadable(error.fault.code, str(error)) from None
        if verdict.faults:
            raise Illegal(verdict.faults[0].code, "; ".join(fault.message for fault in verdict.faults))
        self._load(store.save(self._document, text))

    def play_machines(
        self, seed: int | None = None, seconds: float = DEFAULT_SECONDS
    ) -> Iterator[views.MoveView]:
        """Makes the machines' moves one at a time, until a person is to move or the game is over."""
        while not self._played.finished and (level := self._levels[self._played.end.turn]):
            # Seeding each move afresh makes a resumed game go on as an unbroken one would.
            rng = Random(None if seed is None else f"{seed} {len(self._played.effects)}")
            yield self._make(Turn(choose(self._played.end, level, rng, seconds)))

    def undo(self) -> list[str]:
        """Takes back a person's last move and the machines' replies, and gives the moves that went."""
        if self._played.game.stop:
            game = self._played.game
            self._load(store.remove_lines(self._document, lines_after(game, len(game.turns))))
            return ["the result" if game.reported else "end"]
        steps = enumerate(self._played.steps())
        by_people = [made for made, (before, _) in steps if not self._levels[before.turn]]
        if not by_people:
            raise Illegal("nothing-to-undo", "there is no move to take back")
        undone = [str(turn.move) for turn in self._played.game.turns[by_people[-1] :]]
        self._load(store.remove_lines(self._document, lines_after(self._played.game, by_people[-1])))
        return undone

    def hints(self, top: int = views.HINTS, seconds: float = DEFAULT_SECONDS) -> views.HintsView:
        position = self._played.end
        return views.hints_view(self.players, position, best_moves(position, top, Budget(seconds)))

    def _make(self, turn: Turn) -> views.MoveView:
        if fault := self._played.fault:
            raise Illegal(*fault).seen_from(str(self.path))
        if self._played.game.stop:
            raise after_end()
        before = self._played.end
        check_turn(self.players, before, turn)
        text = with_move(self._document.text, self._played, turn.move)
        with in_file(self.path):
            played = replayed(text)
        self._document, self._played = store.save(self._document, text), played
        return views.move_view(self.players, before, turn.move, len(played.effects))

    def _load(self, document: store.Document) -> None:
        with in_file(self.path):
            played = replayed(document.text)
            self._levels = levels(played.game.players, self._seats)
        self._document, self._played = document, played


def _require_same_game(start: Position, board: str | None, mode: str | None) -> None:
    advice = "resume it as it is, or start a new game in another file"
    if mode and parse_mode(mode) is not start.mode:
        raise Unreadable("other-game", f"this game is in {start.mode} mode, not {mode}; {advice}")
    if board and Position.of_rows(board_rows(board), len(start.owners), start.mode).shape != start.shape:
        raise Unreadable("other-game", f"this game is not on the board {board}; {advice}")
