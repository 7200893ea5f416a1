"""The smallest game in the shared shape: take 1 to 3 of 7 matches, and score those that you took."""

from typing import NamedTuple

from referee.core.game import Game
from referee.core.players import leaders, outcome
from referee.core.record import Notation
from referee.core.verdict import Illegal, Status, Unreadable, Verdict


class Take(NamedTuple):
    player: str | None
    matches: int


def is_play(line):
    return line.text.startswith("take ")


class Nim(Game):
    notation = Notation("nim", ("mode",), ("greedy",), is_play, lambda lines: any(map(is_play, lines)))
    blank_details = {"left": None}  # noqa: RUF012

    def __init__(self, record, house):
        super().__init__(record, house)
        self.players = record.players(2, 4)
        self.taken = []

    @property
    def left(self):
        return 7 - sum(take.matches for take in self.taken)

    @property
    def to_move(self):
        return self.players[len(self.taken) % len(self.players)] if self.left and not self.stopped else None

    def _parse_move(self, line):
        if line.text not in ("take 1", "take 2", "take 3"):
            raise Unreadable("bad-turn", 'write "take 1", "take 2" or "take 3"', line.number)
        return Take(line.name and self.find_player(line.name), int(line.text[-1]))

    def _write_move(self, move):
        return f"{move.player}: take {move.matches}"

    def _try_move(self, move):
        try:
            self.push(move)
        except Illegal as error:
            return Verdict.of_error(error, game="nim")
        self.pop()
        return Verdict(Status.VALID, "It may be taken.", game="nim", details={"points": move.matches})

    def _push(self, move):
        if move.matches > self.left or move.player not in (None, self.to_move):
            raise Illegal("bad-take", "take your turn, and no more matches than are left")
        self.taken.append(move._replace(player=self.to_move))
        return self.taken[-1]

    def _pop(self, move):
        self.taken.pop()

    def _verdict(self):
        scores = {name: sum(t.matches for t in self.taken if t.player == name) for name in self.players}
        faults = (self.illegal,) if self.illegal else self._wrong_result(scores)
        finished = self.to_move is None
        return Verdict(
            Status.INVALID if faults else Status.VALID,
            f"{outcome(scores, finished)}.",
            faults,
            game="nim",
            scores=scores,
            winners=leaders(scores) if finished else (),
            finished=finished,
            details={"left": self.left},
        )
