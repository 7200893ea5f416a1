"""A game: who plays, where it starts, and its moves."""

from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import NamedTuple

from referee.core.retired.endings import after_end
from referee.core.retired.record import Line
from referee.core.verdict import Fault, Illegal
from referee.elementis.records.notation import spoken
from referee.elementis.rules.board import Mode, Move, Position
from referee.elementis.rules.move import Effect, check, play


class Turn(NamedTuple):
    move: Move
    seat: int | None = None
    """The mover, where the record names one."""
    line: int | None = None


class Game(NamedTuple):
    players: tuple[str, ...]
    start: Position
    turns: tuple[Turn, ...] = ()
    claim: Line | None = None
    """The `result:` line, which speaks of the turns that have a line."""
    notes: tuple[str, ...] = ()
    blank_below: int | None = None
    """The line of a blank row under the board, which was taken to be no part of it."""
    stop: int | None = None
    """The line that says `end`."""
    reported: Mapping[str, int] | None = None
    """The scores of a game that nobody recorded."""
    about: Mapping[str, object] = MappingProxyType({})
    """The JSON field for the record's free text."""

    def in_mode(self, mode: Mode) -> "Game":
        return self._replace(start=self.start._replace(mode=mode))


class Replay(NamedTuple):
    game: Game
    effects: list[Effect]
    """One for each turn, up to the first illegal one."""
    fault: Fault | None

    def position(self, moves: int) -> Position:
        """The position after that many moves."""
        return self.effects[moves - 1].after if moves else self.game.start

    @property
    def end(self) -> Position:
        return self.position(len(self.effects))

    @property
    def finished(self) -> bool:
        """An illegal move before `end` stops the replay short of it."""
        stop, fault = self.game.stop, self.fault
        return self.end.finished or bool(stop and not (fault and fault.line and fault.line < stop))

    def steps(self) -> Iterator[tuple[Position, Turn]]:
        """Each legal turn, with the position before it."""
        for made in range(len(self.effects)):
            yield self.position(made), self.game.turns[made]


def replay(game: Game) -> Replay:
    position = game.start
    effects: list[Effect] = []
    try:
        for turn in game.turns:
            if game.stop and (turn.line is None or turn.line > game.stop):
                raise after_end(turn.line)
            check_turn(game.players, position, turn)
            effects.append(play(position, turn.move))
            position = effects[-1].after
    except Illegal as error:
        return Replay(game, effects, error.fault)
    return Replay(game, effects, None)


def check_turn(players: tuple[str, ...], position: Position, turn: Turn) -> None:
    if turn.seat is not None and turn.seat != position.turn and position.empty:
        names = spoken(players)
        message = f"{names[turn.seat]} moves out of turn; it is {names[position.turn]}'s move"
        raise Illegal("out-of-turn", message, turn.line)
    check(position, turn.move, turn.line)
