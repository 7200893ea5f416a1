"""A sheet of Molecule, typed or photographed. Lengths are millimetres from the top left corner."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from referee.core.verdict import Note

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

    @property
    def shape(self) -> str:
        """A spot is a true circle, so it is measured like an atom without a shape."""
        return ""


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
    """A sentence from a record or the audit, which is shown in place of the code's own."""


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
    """From a photo: the stroke as drawn, in the letters of `rules.touches`. Empty for a true circle."""
    style: int | None = None
    """From a photo: atoms of one style show the same digit in the same hand, so one answer settles all."""

    @property
    def after(self) -> int:
        """The highest number that an earlier atom can have, as in `Pass.after`."""
        return self.id - 1

    def other_readings(self) -> tuple[Reading, ...]:
        """What else the atom may be. Empty where that is not known, as for a doubt in a person's words."""
        if self.has_doubt("marked"):
            return ()
        others = tuple(reading for doubt in self.doubts for reading in doubt.readings)
        open_ended = not all(doubt.readings for doubt in self.doubts)
        return (*others, Reading(None, self.player, 0)) if open_ended else others

    def has_doubt(self, code: str) -> bool:
        return any(doubt.code == code for doubt in self.doubts)

    def may_be_no_atom(self) -> bool:
        return any(map(self.has_doubt, ("show-through", "scribbled-out", "no-atom", "broken-ring")))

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
    after: int
    """The number of the last atom before it."""
    line: int | None = None


Turn = Atom | Pass


class Circle(NamedTuple):
    """A spot as people are shown it: in pixels of a photo, or in mm."""

    x: float
    y: float
    radius: float


class Transform(NamedTuple):
    """A homography from the sheet to the upright photo. The default leaves millimetres as they are."""

    size: tuple[int, int] = (0, 0)
    """Of the photo."""
    matrix: tuple[float, ...] = (1, 0, 0, 0, 1, 0, 0, 0, 1)
    """Row by row."""

    def circle(self, x: float, y: float, diameter: float) -> Circle:
        a, b, c, d, e, f, g, h, i = self.matrix
        depth = g * x + h * y + i or math.inf
        across, down = (a * x + b * y + c) / depth, (d * x + e * y + f) / depth
        stretch = math.sqrt(abs((a - across * g) * (e - down * h) - (b - across * h) * (d - down * g)))
        return Circle(round(across, 2), round(down, 2), round(diameter / 2 * stretch / abs(depth), 2))

    def to_mm(self, across: float, down: float) -> tuple[float, float]:
        a, b, c, d, e, f, g, h, i = self.matrix
        a, b, c = a - across * g, b - across * h, across * i - c
        d, e, f = d - down * g, e - down * h, down * i - f
        determinant = a * e - b * d or math.inf
        return (c * e - b * f) / determinant, (a * f - c * d) / determinant


IN_MM = Transform()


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
    """True where the atoms' numbers and the passes give the order of play."""
    passes: tuple[Pass, ...] = ()
    pens: Mapping[str, str] = field(default_factory=dict)
    """The colour of each player who goes by a name."""
    styles: Mapping[int, Style] = field(default_factory=dict)
    """From a photo, by the number in `Atom.style`, which counts from 1."""
    notes: tuple[Note, ...] = ()
    """From a photo: what the reader did that a person should know, such as turning a mirror image round."""
    transform: Transform | None = None

    @property
    def measured(self) -> bool:
        """Whether the sheet comes from a photo, perhaps by way of a saved record."""
        return any(atom.error for atom in self.atoms)

    @property
    def room_is_known(self) -> bool:
        return self.placed and self.paper is not None

    def spot_of(self, atom: Atom) -> Spot | None:
        return Spot(atom.x, atom.y, atom.diameter) if self.placed else None

    def turns(self) -> list[Turn]:
        turns: list[Turn] = [*self.atoms, *self.passes]
        return sorted(turns, key=lambda turn: turn.id if isinstance(turn, Atom) else turn.after)


SAME_COIN = 0.13
"""A sheet whose typical ring is within this share of the coin was drawn with that coin in mind."""
SMALLEST_COIN = 5


class Tolerances(NamedTuple):
    """The three tolerances are shares of the coin's diameter."""

    coin: float = PENNY
    size_tolerance: float = 0.30
    touch_tolerance: float = 0.15
    edge_tolerance: float = 0.15
    coin_is_fixed: bool = False
    """The house rules name the coin, so a photo's typical ring does not stand in for it."""

    @property
    def size(self) -> float:
        return self.size_tolerance * self.coin

    @property
    def touch(self) -> float:
        return self.touch_tolerance * self.coin

    @property
    def edge(self) -> float:
        return self.edge_tolerance * self.coin

    def for_sheet(self, sheet: Sheet) -> "Tolerances":
        """With the coin that a photo was drawn to, unless the house rules fix one."""
        if not sheet.measured:
            return self
        if not sheet.paper:
            # With no page edge to measure by, the photo was scaled as if drawn round a penny.
            return self._replace(coin=PENNY)
        diameters = sorted(atom.diameter for atom in sheet.atoms)
        typical = diameters[len(diameters) // 2]
        if self.coin_is_fixed or abs(typical / self.coin - 1) <= SAME_COIN or typical < SMALLEST_COIN:
            return self
        return self._replace(coin=typical)


STANDARD = Tolerances()
