"""The machine players."""

import re
import time
from enum import StrEnum
from random import Random

from referee.elementis.machine.budget import DEFAULT_SECONDS, Budget, Clock
from referee.elementis.machine.evaluation import Evaluation
from referee.elementis.machine.playouts import best_chance
from referee.elementis.machine.search import ALWAYS_EXACT, best_moves
from referee.elementis.rules.board import Move, Position
from referee.elementis.rules.move import legal_moves, play

_GUARDED_SHARE = 1 / 4  # of all the pieces on the board, which `medium` wants safely its own
_PLAYOUTS_FROM = 18  # empty cells; earlier than this, playouts say too little
_SEARCH_SHARE = 1 / 3  # of the time, where playouts may follow


class Level(StrEnum):
    EASY = "easy"
    """Plays at random."""
    MEDIUM = "medium"
    """Guards some pieces, and then takes the most that one move can."""
    HARD = "hard"
    """Looks ahead."""


SEATS = {level.value: level for level in Level} | dict.fromkeys(("machine", "computer"), Level.HARD)
"""What people type for a machine."""
_MACHINE = re.compile(rf"(?i)Machine(?: [1-4])? \(({'|'.join(Level)})\)")


def level_of(name: str) -> Level | None:
    """A player called `Machine (hard)` or `Machine 2 (easy)` is a machine."""
    machine = _MACHINE.fullmatch(name)
    return Level(machine[1].lower()) if machine else None


def choose(
    position: Position,
    level: Level,
    rng: Random,
    seconds: float = DEFAULT_SECONDS,
    clock: Clock = time.monotonic,
) -> Move:
    if level is Level.HARD:
        return _look_ahead(position, rng, seconds, clock)
    moves = legal_moves(position)
    rng.shuffle(moves)
    return moves[0] if level is Level.EASY else _guard_or_capture(position, moves)


def _guard_or_capture(position: Position, moves: list[Move]) -> Move:
    """A player who only captures loses every piece to the last move."""
    seat, safe_pieces = position.turn, Evaluation(position).safe_pieces
    should_guard = safe_pieces(position)[seat] < _GUARDED_SHARE * (sum(position.scores) + 1)

    def worth(move: Move) -> tuple[int, int]:
        after = play(position, move).after
        return safe_pieces(after)[seat] if should_guard else 0, after.scores[seat]

    return max(moves, key=worth)


def _look_ahead(position: Position, rng: Random, seconds: float, clock: Clock) -> Move:
    """Whoever moves last usually wins with best play, so a player who is behind plays for a mistake."""
    if not ALWAYS_EXACT < position.empty.bit_count() <= _PLAYOUTS_FROM:
        return best_moves(position, 1, Budget(seconds, clock), rng)[0].move
    best = best_moves(position, 1, Budget(seconds * _SEARCH_SHARE, clock), rng)[0]
    if best.lead > 0:
        return best.move
    return best_chance(position, Budget(seconds * (1 - _SEARCH_SHARE), clock), rng)
