"""A position or a record to explain, walk through and try moves on. Nothing is saved."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from referee.app import store
from referee.app.elementis import views
from referee.core.retired.record import parse_record
from referee.core.verdict import Verdict
from referee.elementis.machine.budget import DEFAULT_SECONDS, Budget
from referee.elementis.machine.search import Choice, best_moves
from referee.elementis.record import explained, move_details, verdict_on
from referee.elementis.records.parsing import replay_record
from referee.elementis.records.writing import position_record
from referee.elementis.rules.game import Replay, Turn, check_turn, replay


class Study:
    """It opens after the record's last legal move."""

    def __init__(
        self,
        text: str,
        moves: Sequence[str] = (),
        mode: str | None = None,
        notes: Sequence[str] = (),
        turn: str | None = None,
    ) -> None:
        """`moves` follow the record's. `mode` and `turn` override its own. Raises `Unreadable`."""
        self._record = replay_record(parse_record(text), moves, mode, turn)
        self.has_board = not self._record.game.reported
        """False for a game that nobody recorded."""
        self._notes = notes
        self.players = self._record.game.players
        self.fault = self._record.fault
        """The illegal move at which the record stops."""
        self.length = len(self._record.effects)
        """How many legal moves the record has."""
        self.made = self.length
        """How many of them are on the board."""
        self._tried: list[Turn] = []

    @classmethod
    def open(
        cls, path: Path, moves: Sequence[str] = (), mode: str | None = None, turn: str | None = None
    ) -> Self:
        document = store.load(path)
        return cls(document.text, moves, mode, document.notes, turn)

    @classmethod
    def of_rows(
        cls, rows: Sequence[Sequence[str]], seats: int, turn: int | None, mode: str, moves: Sequence[str] = ()
    ) -> Self:
        """`turn` counts from 1. Without it, the number of pieces says who moves."""
        return cls(position_record(rows, seats), moves, mode, turn=None if turn is None else str(turn))

    def outcome(self) -> Verdict:
        """On the whole record, without the account of each move."""
        return self._noted(verdict_on(self._record))

    def verdict(self) -> Verdict:
        """On the whole record, with what each move did."""
        return self._noted(explained(self._record))

    def advice(
        self, top: int = views.HINTS, seconds: float = DEFAULT_SECONDS
    ) -> tuple[Verdict, views.HintsView]:
        """The verdict on the whole record, with the best moves after it."""
        verdict, position = self.outcome(), self._record.end
        choices = [] if self.fault or self._record.finished else best_moves(position, top, Budget(seconds))
        if choices and not verdict.faults:
            best = "best" if choices[0].exact else "most promising"
            mover = views.position_view(self.players, position).to_move
            verdict = replace(verdict, summary=f"{mover}'s {best} move is {choices[0].move}.")
        details = {**verdict.details, "hints": list(map(self._hint_details, choices))}
        return replace(verdict, details=details), views.hints_view(self.players, position, choices)

    def claimed_seat(self) -> int | None:
        """The player, from 1, who makes the first move, if that is refused as out of turn."""
        seat = self._record.game.turns[0].seat if self.fault and not self.length else None
        return seat + 1 if seat is not None and self.fault and self.fault.code == "out-of-turn" else None

    def start(self) -> views.PositionView:
        return views.position_view(self.players, self._record.game.start)

    def moves(self) -> Iterator[views.MoveView]:
        """The record's legal moves."""
        for number, (before, turn) in enumerate(self._record.steps(), 1):
            yield views.move_view(self.players, before, turn.move, number)

    @property
    def tried(self) -> int:
        """How many moves on the board are not the record's."""
        return len(self._tried)

    def view(self) -> views.PositionView:
        stopped = self._record.finished and self.made == self.length and not self._tried
        return views.position_view(self.players, self._variation().end, stopped)

    def last_move(self) -> views.MoveView | None:
        """The move that led to the board, or None at the start."""
        variation = self._variation()
        if not (made := len(variation.effects)):
            return None
        return views.move_view(
            self.players, variation.position(made - 1), variation.game.turns[-1].move, made
        )

    def play(self, turn: Turn) -> views.MoveView:
        """Tries a move, or raises `Illegal`."""
        before = self._variation().end
        check_turn(self.players, before, turn)
        self._tried.append(turn)
        return views.move_view(self.players, before, turn.move, self.made + self.tried)

    def undo(self) -> bool:
        """Goes one move back, unless this is the start."""
        if not self._tried:
            return self.go_to(self.made - 1)
        self._tried.pop()
        return True

    def go_to(self, made: int) -> bool:
        """Returns to the record after that many moves, if it has them."""
        if not 0 <= made <= self.length:
            return False
        self.made, self._tried = made, []
        return True

    def hints(self, top: int = views.HINTS, seconds: float = DEFAULT_SECONDS) -> views.HintsView:
        position = self._variation().end
        return views.hints_view(self.players, position, best_moves(position, top, Budget(seconds)))

    def _variation(self) -> Replay:
        game = self._record.game
        return replay(game._replace(turns=(*game.turns[: self.made], *self._tried), stop=None))

    def _noted(self, verdict: Verdict) -> Verdict:
        return replace(verdict, notes=(*verdict.notes, *self._notes))

    def _hint_details(self, choice: Choice) -> dict[str, Any]:
        lead = choice.lead if choice.exact else None
        return move_details(self.players, self._record.end, choice.move) | {"final_lead": lead}
