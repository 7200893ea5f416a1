"""A move as a player gives it, and the turn that it becomes.

One of each is made for every line of a record. They are not frozen, because that would slow a replay.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from referee.core.verdict import Fault
from referee.scrabble.rules.board import Board, Placement
from referee.scrabble.rules.ruleset import Rules

TURNS = ("play", "exchange", "pass")
"""The kinds of move that use up a turn."""


@dataclass(slots=True)
class Move:
    kind: str
    """One of `TURNS`, or `challenge`, `left`, `accept`, or `total` for a scorepad's row of totals."""
    player: str | None = None
    """None leaves it to the referee. An `accept` is the whole table's, and so is a `total` of all scores."""
    square: str = ""
    """Empty for a play on a scorepad that gives no squares."""
    formula: str = ""
    tiles: Sequence[str] | int = ()
    """What is exchanged or left."""
    score: int | None = None
    total: int | None = None
    rack: Sequence[str] | None = None
    seconds: float | None = None
    line: int = field(default=0, compare=False)
    """Where it stands in a record. It is 0 for a new move, which the referee completes and holds right."""
    upheld: bool | None = None
    """The table's ruling on a challenge."""
    name: str = ""
    """What an accepted compound is called."""
    remark: str = ""


@dataclass(slots=True)
class Turn:
    player: str
    kind: str
    rules: Rules
    """Those that it was scored by."""
    board: Board
    """As it was before the turn."""
    points: int = 0
    total: int = 0
    """The player's points after the turn."""
    tiles: Sequence[str] = ()
    """The tiles that left the rack, as far as they were named."""
    formula: str = ""
    """As it was typed."""
    as_played: int = 0
    """The points, even if a challenge took the play off."""
    placement: Placement | None = None
    """None on a scorepad with no squares."""
    challenger: str | None = None
    objection: Fault | None = None
    """What the reference had against the play when it was challenged."""
    withdrawn: bool = False
    """Whether the challenge took the play off."""

    @property
    def label(self) -> str:
        return str(self.placement.play) if self.placement else self.formula or f"the {self.kind}"


class Standing(NamedTuple):
    """How the game stood at a line that is no turn, for checking the numbers on that line."""

    scores: dict[str, int]
    last: Turn | None
