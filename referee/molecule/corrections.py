"""A person's corrections to what was read, and the sheet as they leave it."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from itertools import combinations
from typing import NamedTuple

from referee.core import limits
from referee.core.verdict import Unreadable
from referee.molecule.players import (
    MOST_PLAYERS,
    Seat,
    by_name_or_pen,
    is_colour,
    named,
    player_called,
    refuse_unwritable,
)
from referee.molecule.rules.judgement import Judgement, judge_sheet
from referee.molecule.rules.moves import Draw
from referee.molecule.rules.support import may_hang
from referee.molecule.sheet import Atom, Doubt, Pass, Reading, Sheet, Spot, Tolerances, Transform

POINTING_ERROR = 1.5
"""How far off, in mm, a person's word for a position in a photo may be."""
HIDDEN_ERROR = 3.0
"""The same for an atom that the photo does not show."""
STRAYING_COST = 0.01
"""A hidden atom is moved 10 mm from where it was said to be, to save 1 mm of gap or overlap."""
SQUEEZE = 0.2
"""In coins: how much closer than a true coin a hidden atom may lie, by being small or by overlapping."""


@dataclass(frozen=True)
class SetAtom:
    """What is given is certain. A doubt about the rest stays."""

    atom: int
    value: int | None = None
    player: str | None = None
    """A name or a pen. On a finished sheet it may be a pen that the reader did not find."""
    on: int | None = None


@dataclass(frozen=True)
class ConfirmAtom:
    """It is right as it was shown."""

    atom: int


@dataclass(frozen=True)
class DropAtom:
    """It is no atom. The others keep their numbers."""

    atom: int


@dataclass(frozen=True)
class AddAtom:
    """An atom that was missed or hidden. It answers a doubt whose spot can hold no other."""

    player: str
    value: int
    at: tuple[float, float] | None = None
    """In the game's `units`."""
    touching: tuple[int, ...] = ()


@dataclass(frozen=True)
class AcceptDoubt:
    """Someone has looked, and this doubt about the whole sheet changes nothing. None is every such doubt."""

    doubt: Doubt | None = None


@dataclass(frozen=True)
class NamePlayers:
    seats: tuple[Seat, ...]


Correction = SetAtom | ConfirmAtom | DropAtom | AddAtom | AcceptDoubt | NamePlayers


class Step(NamedTuple):
    """The move that makes these corrections, all of them or none."""

    corrections: Sequence[Correction]


@dataclass(frozen=True)
class State:
    """A sheet as it was read, with the corrections so far. It is judged once, however often it is shown."""

    sheet: Sheet
    tolerances: Tolerances
    last_number: int = 0
    """The highest that an atom has had. A dropped atom's number is not used again."""
    accepted: frozenset[Doubt | None] = frozenset()
    """None stands for all."""

    @cached_property
    def shown(self) -> Sheet:
        """The sheet that is judged. Choosing between a photo's readings can raise doubts of its own."""
        sheet = self._without_accepted(self.sheet)
        if not any(atom.readings for atom in sheet.atoms):
            return sheet
        from referee.molecule.readings.choice import settle  # only a photo needs it

        return self._without_accepted(settle(sheet, self.tolerances))

    @cached_property
    def judgement(self) -> Judgement:
        return judge_sheet(self.shown, self.tolerances)

    @property
    def next_number(self) -> int:
        return max([self.last_number, *(atom.id for atom in self.sheet.atoms[-1:])]) + 1

    def after(self, turn: Draw) -> "State":
        """The turn is complete, and is not judged here."""
        sheet, atom = self.sheet, turn.ring
        assert atom
        if turn.value is None:
            sheet = replace(sheet, passes=(*sheet.passes, Pass(atom.player, self.next_number - 1, atom.line)))
        else:
            sheet = replace(sheet, atoms=(*sheet.atoms, atom), placed=sheet.placed and turn.at is not None)
        return replace(self, sheet=sheet)

    def corrected(self, step: Step, units: Transform) -> "State":
        """`ConfirmAtom` comes last, since the other corrections can change what is shown."""
        state = replace(self, last_number=self.next_number - 1)
        for change in step.corrections:
            state = state._with(change, units, self)
        told = {change.atom for change in step.corrections if isinstance(change, SetAtom)}
        sheet = state.sheet
        for number in (change.atom for change in step.corrections if isinstance(change, ConfirmAtom)):
            now = find_atom(state.shown, number)
            if number not in told and number < self.next_number:
                _refuse_ambiguous(find_atom(self.shown, number), now)
            sheet = _confirm_atom(sheet, now)
        sheet = _spread_show_through(sheet, self.sheet)
        renamed = any(isinstance(change, NamePlayers) for change in step.corrections)
        return replace(
            state, sheet=_without_lost_pens(sheet, self.sheet) if sheet.measured and not renamed else sheet
        )

    def _with(self, change: Correction, units: Transform, before: "State") -> "State":
        match change:
            case SetAtom():
                return replace(self, sheet=_set_atom(self.sheet, change))
            case DropAtom():
                return replace(self, sheet=_drop_atom(self.sheet, change.atom))
            case AcceptDoubt():
                return replace(self, accepted=self.accepted | {change.doubt})
            case NamePlayers():
                return replace(self, sheet=named(self.sheet, change.seats))
            case AddAtom():
                x, y = units.to_mm(*change.at) if change.at else (0, 0)
                return self._adding(replace(change, at=change.at and (round(x, 1), round(y, 1))), before)
        return self

    def _adding(self, new: AddAtom, before: "State") -> "State":
        # The spots from before this step count, since one thumb may hide several atoms.
        spots = {doubt: doubt.spot for doubt in before.shown.doubts if doubt.spot}
        number, coin = self.next_number, self.tolerances.for_sheet(self.sheet).coin
        added = _placed(self.sheet, new, number, coin, list(spots.values()))
        places = [added, replace(added, x=new.at[0], y=new.at[1])] if new.at else [added]
        answered = {
            doubt
            for doubt, spot in spots.items()
            if any(_lies_in(place, spot) for place in places)
            and not (doubt.code == "cover" and _may_hide_several(spot, before.sheet, coin))
        }
        sheet = _with_atoms(self.sheet, [*self.sheet.atoms, added])
        return replace(self, sheet=sheet, last_number=number, accepted=self.accepted | answered)

    def _without_accepted(self, sheet: Sheet) -> Sheet:
        return replace(
            sheet, doubts=tuple(doubt for doubt in sheet.doubts if not self.accepted & {None, doubt})
        )


def refusal(message: str) -> Unreadable:
    return Unreadable("bad-correction", message)


def _refuse_ambiguous(before: Atom, after: Atom) -> None:
    if (before.player, before.value) != (after.player, after.value):
        raise refusal(
            f"atom {before.id} was read as {before.player} {before.value}, but the other corrections make it "
            f"{after.player} {after.value}; say which it is"
        )


def _set_atom(sheet: Sheet, change: SetAtom) -> Sheet:
    old = find_atom(sheet, change.atom)
    atom = _narrowed(old, change.value, _player_for(change.player, sheet) if change.player else None)
    if change.on is not None:
        atom = replace(atom, on=find_atom(sheet, change.on).id)
    # Whoever names a supporter has looked at the circle too. A 5 has none to name.
    if change.on is not None or (change.value == 5 and change.player):
        atom = replace(atom, checked=True)
    return _answered(sheet, atom, spreads=change.value is not None and atom.player == old.player)


def _confirm_atom(sheet: Sheet, shown: Atom) -> Sheet:
    atom = _narrowed(find_atom(sheet, shown.id), shown.value, shown.player)
    return _answered(sheet, replace(atom, checked=True), spreads=True)


def _narrowed(atom: Atom, value: int | None, player: str | None) -> Atom:
    """What was not said keeps its chances."""
    chances: dict[tuple[int | None, str], float] = {}
    for reading in atom.readings:
        key = (reading.value if value is None else value, player or reading.player)
        chances[key] = chances.get(key, 0) + reading.chance
    readings = sorted((Reading(*key, chance) for key, chance in chances.items()), key=lambda one: -one.chance)
    value = atom.value if value is None else value
    return replace(atom, value=value, player=player or atom.player, readings=tuple(readings))


def _answered(sheet: Sheet, answer: Atom, spreads: bool) -> Sheet:
    """On a photo, `settle` carries a number to its look-alikes. A saved sheet has only their style for it."""
    spreads = spreads and not answer.readings and answer.style is not None

    def after(atom: Atom) -> Atom:
        if atom.id == answer.id:
            return replace(answer, doubts=())
        if spreads and atom.doubts and (atom.player, atom.style) == (answer.player, answer.style):
            return replace(atom, value=answer.value, doubts=())
        return atom

    return _with_atoms(sheet, map(after, sheet.atoms))


def _drop_atom(sheet: Sheet, number: int) -> Sheet:
    find_atom(sheet, number)
    atoms = [atom for atom in sheet.atoms if atom.id != number]
    if sheet.measured:
        # It never was an atom, so an earlier answer that hung another from it was wrong as well.
        atoms = [replace(atom, on=None) if atom.on == number else atom for atom in atoms]
    return _with_atoms(sheet, atoms)


def _spread_show_through(sheet: Sheet, before: Sheet) -> Sheet:
    """One answer about the faint rings holds for the rest of them, unless the answers disagree."""
    faint = {atom.id for atom in before.atoms if atom.has_doubt("show-through")}
    left = {atom.id for atom in sheet.atoms if atom.has_doubt("show-through")}
    dropped = faint - {atom.id for atom in sheet.atoms}
    if bool(dropped) == bool(faint - left - dropped):
        return sheet
    if dropped:
        return reduce(_drop_atom, left, sheet)
    kept = (
        replace(atom, doubts=tuple(doubt for doubt in atom.doubts if doubt.code != "show-through"))
        for atom in sheet.atoms
    )
    return _with_atoms(sheet, kept)


def _without_lost_pens(sheet: Sheet, before: Sheet) -> Sheet:
    """A pen whose every atom was corrected away was never a player."""
    lost = {atom.player for atom in before.atoms} - {atom.player for atom in sheet.atoms}
    lost -= {reading.player for atom in sheet.atoms for reading in atom.other_readings()}
    if not lost or lost.issuperset(sheet.players):
        return sheet
    atoms = [
        replace(atom, readings=tuple(reading for reading in atom.readings if reading.player not in lost))
        for atom in sheet.atoms
    ]
    return replace(
        sheet,
        players=tuple(player for player in sheet.players if player not in lost),
        pens={player: pen for player, pen in sheet.pens.items() if player not in lost},
        atoms=tuple(atoms),
    )


def find_atom(sheet: Sheet, number: int, code: str = "bad-correction") -> Atom:
    for atom in sheet.atoms:
        if atom.id == number:
            return atom
    raise Unreadable(code, f"there is no atom {number} on the sheet; the annotated picture shows the numbers")


def _player_for(word: str, sheet: Sheet) -> str:
    pen = " ".join(word.lower().replace("gray", "grey").split())
    if sheet.ordered or not is_colour(pen) or by_name_or_pen(word, sheet):
        return player_called(word, sheet)
    refuse_unwritable(pen)
    return by_name_or_pen(pen, sheet) or pen


def refuse_too_many(atoms: Sequence[Atom]) -> None:
    if len(atoms) > limits.ATOMS:
        raise Unreadable("too-large", f"a sheet has at most {limits.ATOMS} atoms", atoms[limits.ATOMS].line)


def _with_atoms(sheet: Sheet, atoms: Iterable[Atom]) -> Sheet:
    drawn = list(atoms)
    refuse_too_many(drawn)
    players = tuple(dict.fromkeys([*sheet.players, *(atom.player for atom in drawn)]))
    if len(players) > MOST_PLAYERS:
        raise refusal(f"a sheet has at most {MOST_PLAYERS} players")
    return replace(sheet, players=players, atoms=tuple(drawn))


def _placed(sheet: Sheet, new: AddAtom, number: int, coin: float, covers: Sequence[Spot]) -> Atom:
    """Where an added atom fits best. `new.at` is in mm here, and `covers` may hide it."""
    if not sheet.placed:
        raise refusal("this record has no positions, so add the atom's line to the record itself")
    if new.at is None and not new.touching:
        raise refusal("a new atom needs a position, or the atoms that it touches")
    x, y = new.at or (0.0, 0.0)
    error = POINTING_ERROR if sheet.measured else 0.0
    atom = Atom(number, _player_for(new.player, sheet), new.value, x, y, coin, error=error, checked=True)
    touching = [find_atom(sheet, other) for other in new.touching]
    hidden = new.at is not None and sheet.measured and any(_lies_in(atom, spot) for spot in covers)
    if touching:
        places = _around(touching[0], atom)
    elif hidden:
        places = (replace(atom, x=x + east, y=y + south) for east, south in _offsets(coin))
    else:
        return atom
    near = [other for other in sheet.atoms if _gap(other, touching[0] if touching else atom) < 2 * coin]

    def cost(place: Atom) -> float:
        strayed = math.hypot(place.x - x, place.y - y) if new.at else 0
        return _misfit(place, touching, near, sheet) + STRAYING_COST * strayed**2

    best = min(places, key=cost)
    return replace(best, x=round(best.x, 1), y=round(best.y, 1), error=HIDDEN_ERROR if hidden else error)


def _lies_in(atom: Atom, spot: Spot) -> bool:
    """Whether the spot reaches the atom's middle, where its number is."""
    return math.hypot(atom.x - spot.x, atom.y - spot.y) <= spot.diameter / 2 + atom.diameter / 4


def _may_hide_several(spot: Spot, sheet: Sheet, coin: float) -> bool:
    """Whether two atoms could have their middles in the spot, among those that the photo shows."""
    shown = [atom for atom in sheet.atoms if not (atom.doubts or atom.checked or _lies_in(atom, spot))]
    places = (
        Atom(0, "", 0, spot.x + east, spot.y + south, coin) for east, south in _offsets(spot.diameter / 2)
    )
    near = [atom for atom in shown if math.dist(spot[:2], (atom.x, atom.y)) < spot.diameter + 2 * coin]
    free = [(one.x, one.y) for one in places if all(_gap(one, atom) > -SQUEEZE * coin for atom in near)]
    return any(math.dist(one, other) > (1 - SQUEEZE) * coin for one, other in combinations(free, 2))


def _around(host: Atom, atom: Atom) -> Iterator[Atom]:
    reach = (host.diameter + atom.diameter) / 2
    for angle in map(math.radians, range(0, 360, 2)):
        yield replace(atom, x=host.x + reach * math.cos(angle), y=host.y + reach * math.sin(angle))


def _offsets(reach: float) -> list[tuple[float, float]]:
    steps = [reach * step / 20 for step in range(-20, 21)]
    return [(east, south) for east in steps for south in steps if math.hypot(east, south) <= reach]


def _misfit(atom: Atom, touching: Sequence[Atom], near: Sequence[Atom], sheet: Sheet) -> float:
    """The squares of its gaps to what it should touch, and of its overlaps with the rest and the edge."""
    misses = [_gap(atom, other) for other in touching] + [min(0, _gap(atom, other)) for other in near]
    if not touching:
        misses.append(min((abs(_gap(atom, host)) for host in near if may_hang(atom, host)), default=0))
    if sheet.paper:
        inside = min(atom.x, atom.y, sheet.paper[0] - atom.x, sheet.paper[1] - atom.y)
        misses.append(min(0, inside - atom.diameter / 2))
    return sum(miss**2 for miss in misses)


def _gap(atom: Atom, other: Atom) -> float:
    """Between true circles, which is close enough for a place that is a guess."""
    return math.hypot(atom.x - other.x, atom.y - other.y) - (atom.diameter + other.diameter) / 2
