"""A person's corrections to what was read, and the sheet as they leave it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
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
    without_lost_pens,
)
from referee.molecule.rules.judgement import Judgement, judge_sheet
from referee.molecule.rules.moves import Draw
from referee.molecule.rules.placing import best_fit, lies_in, may_hide_several
from referee.molecule.sheet import Atom, Doubt, Pass, Reading, Sheet, Tolerances, Transform

POINTING_ERROR = 1.5
"""How far off, in mm, a person's word for a position in a photo may be."""
HIDDEN_ERROR = 3.0
"""The same for an atom that the photo does not show."""


@dataclass(frozen=True)
class SetAtom:
    """The number, player or supporter that is given is certain. A doubt about the others stays."""

    atom: int
    value: int | None = None
    player: str | None = None
    """A name or a pen. On a finished sheet it may be a pen that the reader did not find."""
    on: int | None = None


@dataclass(frozen=True)
class ConfirmAtom:
    """The atom is right as it was shown."""

    atom: int


@dataclass(frozen=True)
class DropAtom:
    """The ring is no atom. The others keep their numbers."""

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
    """The highest number that an atom has had. A dropped atom's number is not used again."""
    accepted: frozenset[Doubt | None] = frozenset()
    """The doubts about the sheet that a person has set aside. None stands for all."""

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
        """With this turn made, whose `ring` is its finished atom. The turn is not judged here."""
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
            state = state._apply(change, units, self)
        also_set = {change.atom for change in step.corrections if isinstance(change, SetAtom)}
        sheet = state.sheet
        for number in (change.atom for change in step.corrections if isinstance(change, ConfirmAtom)):
            now = find_atom(state.shown, number)
            if number not in also_set and number < self.next_number:
                _refuse_ambiguous(find_atom(self.shown, number), now)
            atom = _narrowed(find_atom(sheet, number), now.value, now.player)
            sheet = _answered(sheet, replace(atom, checked=True), spreads=True)
        sheet = _spread_show_through(sheet, self.sheet)
        if sheet.measured and not any(isinstance(change, NamePlayers) for change in step.corrections):
            sheet = without_lost_pens(sheet, self.sheet)
        return replace(state, sheet=sheet)

    def _apply(self, change: Correction, units: Transform, before: "State") -> "State":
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
                return self._adding(change, units, before)
        return self

    def _adding(self, new: AddAtom, units: Transform, before: "State") -> "State":
        sheet, coin = self.sheet, self.tolerances.for_sheet(self.sheet).coin
        if not sheet.placed:
            raise refusal("this record has no positions, so add the atom's line to the record itself")
        if new.at is None and not new.touching:
            raise refusal("a new atom needs a position, or the atoms that it touches")
        x, y = (round(mm, 1) for mm in units.to_mm(*new.at)) if new.at else (0.0, 0.0)
        atom = Atom(self.next_number, _player_for(new.player, sheet), new.value, x, y, coin, checked=True)
        # The spots from before this step count, since one thumb may hide several atoms.
        spots = {doubt: doubt.spot for doubt in before.shown.doubts if doubt.spot}
        pointed_at = {doubt for doubt, spot in spots.items() if new.at and lies_in(atom, spot)}
        hidden = sheet.measured and pointed_at
        if new.touching or hidden:
            atom = best_fit(atom, [find_atom(sheet, other) for other in new.touching], bool(new.at), sheet)
        atom = replace(atom, error=HIDDEN_ERROR if hidden else POINTING_ERROR * sheet.measured)
        answered = {
            doubt
            for doubt, spot in spots.items()
            if (doubt in pointed_at or lies_in(atom, spot))
            and not (doubt.code == "cover" and may_hide_several(spot, before.sheet, coin))
        }
        sheet = _with_atoms(sheet, [*sheet.atoms, atom])
        return replace(self, sheet=sheet, last_number=atom.id, accepted=self.accepted | answered)

    def _without_accepted(self, sheet: Sheet) -> Sheet:
        left = (doubt for doubt in sheet.doubts if not self.accepted & {None, doubt})
        return replace(sheet, doubts=tuple(left))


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


def _narrowed(atom: Atom, value: int | None, player: str | None) -> Atom:
    """The atom with this number or player for certain. The other keeps its chances."""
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
        # The ring never was an atom, so an earlier answer that hung another from it was wrong as well.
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
