"""What the referee found on a sheet."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from referee.core.verdict import Fault
from referee.molecule.rules.moves import Move
from referee.molecule.sheet import PENNY, VALUES, Atom, Doubt, Sheet, Spot
from referee.molecule.support.network import Support


class Question(NamedTuple):
    atoms: tuple[int, ...]
    """The atom to look at, then those that its answer settles too. Empty for a doubt about the sheet."""
    text: str
    spot: Spot | None
    """Where to look."""
    doubt: Doubt
    """The first reason to ask."""


@dataclass(frozen=True)
class Judgement:
    sheet: Sheet
    support: Support
    faults: tuple[Fault, ...] = ()
    fouls: Mapping[int, str] = field(default_factory=dict)
    """The code of the fault, by the number of each atom at fault."""
    doubts: Mapping[int, tuple[Doubt, ...]] = field(default_factory=dict)
    questions: tuple[Question, ...] = ()
    """The most useful first. Together they cover every doubt."""
    rival_scores: tuple[Mapping[str, int], ...] = ()
    """Other outcomes, just as legal, where players compete for the same capacity."""
    notes: tuple[str, ...] = ()
    finished: bool = False
    moves: tuple[Move, ...] = ()
    next_player: str | None = None
    coin: float = PENNY
    """The diameter of an open move."""

    @property
    def scores(self) -> dict[str, int]:
        return self.support.scores(self.sheet)

    def stake(self, atom: Atom) -> int:
        """The most points by which an answer about the atom could move one player's lead over another."""
        found = sum(doubt.points for doubt in self.doubts.get(atom.id, ()))
        if not atom.doubts:
            return found
        readings = atom.other_readings()
        # One more than the atom's own points, since a neighbour may turn from a blocker into a 1 that scores.
        if not readings or any(reading.value is None for reading in readings):
            return found + atom.value + max(VALUES) + 1
        moved = (
            abs(atom.value - (value or 0)) if player == atom.player else atom.value + (value or 0)
            for value, player, _ in readings
        )
        return found + max(moved) + 1
