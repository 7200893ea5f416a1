"""Looking ahead: alpha-beta search, deeper and deeper until the time is up or the game's end is in sight.

With three or four players it assumes that all the others play against the mover, so a value is a guarantee.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from random import Random
from typing import NamedTuple

from referee.elementis.machine.budget import Budget
from referee.elementis.machine.evaluation import Evaluation
from referee.elementis.rules.board import Move, Position
from referee.elementis.rules.move import legal_moves, play

ALWAYS_EXACT = 5
"""With this many empty cells the search runs to the end whatever the budget."""

_BEAM = 8  # replies followed from each position, unless the search is exact
_TRY_EXACT = 7  # empty cells from which an exact search is a better use of the time than a deep one
_INFINITY = 10**9


class Choice(NamedTuple):
    move: Move
    lead: int
    """The mover's expected final lead over the best other player, in pieces."""
    exact: bool
    """Whether every line was followed to the end of the game."""


class _OutOfTime(Exception):
    pass


def best_moves(position: Position, count: int, budget: Budget, rng: Random | None = None) -> list[Choice]:
    """The best `count` moves, best first. `rng` chooses between equal ones."""
    if position.finished:
        return []
    moves = legal_moves(position)
    if rng:
        rng.shuffle(moves)
    search = _Search(position, budget)
    left = position.empty.bit_count()
    choices: list[Choice] = []
    with suppress(_OutOfTime):
        for depth in _depths(left):
            ranked = search.rank(moves, depth, count)
            # A search with a beam leaves moves out, which an exact one has to try.
            moves[: len(ranked)] = [move for _, move in ranked]
            choices = [Choice(move, value, depth == left) for value, move in ranked]
    return choices[:count]


def _depths(left: int) -> Iterable[int]:
    return range(1, left + 1) if left > _TRY_EXACT else [*range(1, min(left, 4)), left]


class _Search:
    def __init__(self, root: Position, budget: Budget) -> None:
        self.root = root
        self.evaluate = Evaluation(root)
        self.budget = budget
        self.may_stop = root.empty.bit_count() > ALWAYS_EXACT
        self.beam: int | None = _BEAM
        moves = [(root.shape.bit(move.column, move.row), move) for move in legal_moves(root)]
        self.moves: dict[int, list[tuple[int, Move]]] = defaultdict(moves.copy)
        """For each depth, the moves with their cells, in the order to try them."""
        self.bounds: dict[Position, tuple[int, int]] = {}

    def rank(self, moves: list[Move], depth: int, count: int) -> list[tuple[int, Move]]:
        """The moves, best first. Only the first `count` values are true; the rest are upper bounds."""
        self.beam = None if depth == self.root.empty.bit_count() else _BEAM
        self.bounds = {}
        if self.beam and depth > 2:
            moves = moves[: max(count, 2 * self.beam)]
        ranked = []
        best = [-_INFINITY] * min(count, len(moves))
        for move in moves:
            value = self.value(play(self.root, move).after, depth - 1, best[0], _INFINITY)
            ranked.append((value, move))
            best = sorted([*best, value])[1:]
        return sorted(ranked, key=lambda entry: -entry[0])

    def value(self, position: Position, depth: int, alpha: int, beta: int) -> int:
        """What the position is worth to the root's mover: exact between `alpha` and `beta`, else a bound."""
        if not depth:
            return self.evaluate(position)
        least, most = self.bounds.get(position, (-_INFINITY, _INFINITY))
        if least >= beta or least == most:
            return least
        if most <= alpha:
            return most
        best = self._best_reply(position, depth, alpha, beta)
        self.bounds[position] = (best if best > alpha else least, best if best < beta else most)
        return best

    def _best_reply(self, position: Position, depth: int, alpha: int, beta: int) -> int:
        ours = position.turn == self.root.turn
        moves = self.moves[depth]
        replies: Iterable[tuple[Position, int]] = self._replies(position, moves)
        # Sorting costs more than it saves on the last moves of an exact search.
        sort = depth > (1 if self.beam else 3)
        if sort:
            replies = sorted(replies, key=lambda reply: self.evaluate(reply[0]), reverse=ours)[: self.beam]
        best = -_INFINITY if ours else _INFINITY
        for after, index in replies:
            if ours:
                best = max(best, self.value(after, depth - 1, max(alpha, best), beta))
            else:
                best = min(best, self.value(after, depth - 1, alpha, min(beta, best)))
            if best >= beta if ours else best <= alpha:
                if not sort:
                    # A reply that refutes one move often refutes the next, so it is tried first.
                    moves.insert(0, moves.pop(index))
                break
        return best

    def _replies(self, position: Position, moves: list[tuple[int, Move]]) -> Iterator[tuple[Position, int]]:
        """The position after each move, with that move's place in `moves`."""
        for index, (cell, move) in enumerate(moves):
            if cell & position.empty:
                if self.may_stop and self.budget.spend():
                    raise _OutOfTime
                yield play(position, move).after, index
