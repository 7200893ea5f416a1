"""The Speed Lab deadline, kept beside a table. It needs no timer: a door asks whether the time is up."""

import math
import time
from collections.abc import Callable
from dataclasses import replace

from referee.app.table import Table
from referee.core.game import END, End
from referee.core.verdict import Illegal
from referee.scrabble.game import Scrabble
from referee.scrabble.rules.modes import TURN_SECONDS
from referee.scrabble.rules.move import TURNS, Move


class Clock:
    """The time of the turn to come. A door starts it when the player may begin, or the turn is not timed."""

    def __init__(self, table: Table[Scrabble], now: Callable[[], float] = time.monotonic) -> None:
        self.table, self._now = table, now
        self._since: float | None = None
        self._reset()

    @property
    def timed(self) -> bool:
        """Whether the turn has a deadline."""
        game = self.table.game
        return "speed" in game.rules.modes and game.to_move is not None and not game.illegal

    @property
    def running(self) -> bool:
        self._follow()
        return self._since is not None

    @property
    def left(self) -> float:
        """In seconds."""
        self._follow()
        running = 0 if self._since is None else self._now() - self._since
        return max(0, self._limit - self._used - running)

    def start(self) -> None:
        if not self.running:
            self._started, self._since = True, self._now()

    def stop(self) -> None:
        self._used, self._since = self._limit - self.left, None

    def set_back(self, left: float) -> None:
        """To the seconds that were left when a move was made, if it was held up on its way."""
        if self.running and self.left < left:
            self._used, self._since = self._limit - min(left, self._limit), self._now()

    def play(self, move: Move | End) -> list[Move | End]:
        """As `Table.play`, with the turn's time. After the deadline a pass is saved, and the move refused."""
        if move is not END and (late := self.expire()):
            raise Illegal("out-of-time", f"time was up, so {late} has passed")
        return self._play(move)

    def expire(self) -> str | None:
        """If the time is up, saves a pass and gives its player."""
        if not self.timed or self.left > 0:
            return None
        player = self.table.game.to_move
        try:
            self._play(Move("pass"))
        finally:
            self._reset()
        return player

    def _play(self, move: Move | End) -> list[Move | End]:
        used = self._limit - self.left
        if move is not END and move.kind in TURNS and move.seconds is None and self.timed and self._started:
            move = replace(move, seconds=math.ceil(used))
        made = self.table.play(move)
        self._follow()
        return made

    def _follow(self) -> None:
        """A move, an undo or another writer may have begun a new turn."""
        if self._turn != self._turn_now():
            self._reset()

    def _turn_now(self) -> tuple[object, ...]:
        game = self.table.game
        return len(game.turns), game.to_move, game.open_to_challenge

    def _reset(self) -> None:
        self._turn = self._turn_now()
        self._limit = TURN_SECONDS
        self._used = 0.0
        self._started = False
        self._since = None
