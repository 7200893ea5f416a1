"""A sheet of Molecule, typed or photographed. Lengths are millimetres from the top left corner."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

PENNY = 19.05
VALUES = range(1, 6)
PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}


class Reading(NamedTuple):
    """One way to read an atom in a photo."""

    value: int | None
    """None is a mark that is no digit from 1 to 5."""
    player: str
    chance: float


class Spot(NamedTuple):
    """A round part of the sheet."""

    x: float
    y: float
    diameter: float


class Doubt(NamedTuple):
    """A reason to look at an atom, or at the whole sheet. `doubts.py` has the sentence for each code."""

    code: str
    spot: Spot | None = None
    """Where to look, for a doubt about the sheet."""
    near: int | None = None
    """The number of another atom that it concerns."""
    pens: tuple[str, ...] = ()
    inks: tuple[str, ...] = ()
    """The colours that were seen, where they are not those of `pens`."""
    readings: tuple[Reading, ...] = ()
    """What else the atom may be. Without any, it may be any number, or no atom."""
    points: int = 0
    """What is at stake, for a doubt that the audit raises."""
    words: str = ""
    """In place of the code's own sentence, as a record gives it."""


@dataclass(frozen=True)
class Atom:
    id: int
    player: str
    value: int
    x: float
    y: float
    diameter: float = PENNY
    readings: tuple[Reading, ...] = ()
    """From a photo: every reading worth a thought, likeliest first. Empty where a person gave the atom."""
    error: float = 0.0
    """From a photo: how far the rim may lie from this circle, by a wobbly hand or a poor measure."""
    doubts: tuple[Doubt, ...] = ()
    """Reasons to look that no rule can settle, such as a ring that may not be an atom."""
    on: int | None = None
    """The atom that it hangs from, where a person has said so."""
    checked: bool = False
    """A person has looked at it, so a borderline measure is no longer a doubt."""
    line: int | None = None
    shape: str = ""
    """From a photo: the stroke as drawn, in the letters of `geometry.shapes`. Empty for a true circle."""
    style: int | None = None
    """From a photo: atoms of one style show the same digit in the same hand, so one answer settles all."""

    def other_readings(self) -> tuple[Reading, ...]:
        """Empty where they are not known, as for a doubt in a person's own words."""
        if self.has_doubt("marked"):
            return ()
        others = tuple(reading for doubt in self.doubts for reading in doubt.readings)
        open_ended = not all(doubt.readings for doubt in self.doubts)
        return (*others, Reading(None, self.player, 0)) if open_ended else others

    def has_doubt(self, code: str) -> bool:
        return any(doubt.code == code for doubt in self.doubts)

    def __str__(self) -> str:
        return f"atom {self.id} ({self.player} {self.value})"


class Style(NamedTuple):
    """One player's marks that look alike, and so are very likely one digit."""

    chances: Mapping[int | None, float]
    """Of each digit, for the style as a whole. None is a mark that is no digit from 1 to 5."""
    ties: Mapping[int, float]
    """By atom: the odds that it is another digit than the rest, going by their likeness alone."""


class Pass(NamedTuple):
    player: str
    line: int


@dataclass(frozen=True)
class Sheet:
    players: tuple[str, ...]
    atoms: tuple[Atom, ...]
    paper: tuple[float, float] | None = PAPERS["a4"]
    """Width and height. None where a photo shows no page edge: the typical ring is then taken as a penny."""
    edge_error: float = 0.0
    """From a photo: how far the true edge of a curled or cropped page may lie from `paper`."""
    doubts: tuple[Doubt, ...] = ()
    placed: bool = True
    """False for a record that leaves out the positions."""
    ordered: bool = False
    """True where the lines of the atoms and passes give the order of play."""
    passes: tuple[Pass, ...] = ()
    pens: Mapping[str, str] = field(default_factory=dict)
    """The colour of each player who goes by a name."""
    styles: Mapping[int, Style] = field(default_factory=dict)
    """From a photo, by the number in `Atom.style`, which counts from 1."""
    notes: tuple[str, ...] = ()
    """From a photo: what the reader did that a person should know, such as turning a mirror image round."""

    @property
    def measured(self) -> bool:
        """Whether it comes from a photo, perhaps by way of a saved record."""
        return any(atom.error for atom in self.atoms)

    def turns(self) -> list[Atom | Pass]:
        """In the order of their lines. An atom that was added by a correction comes last."""
        turns: list[Atom | Pass] = [*self.atoms, *self.passes]
        return sorted(turns, key=lambda turn: turn.line or math.inf)
