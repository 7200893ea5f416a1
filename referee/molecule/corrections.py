"""A person's corrections to what was read."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import reduce

from referee.core.verdict import Unreadable
from referee.molecule.names import by_name_or_pen, is_colour, player_called
from referee.molecule.records.headers import MOST_PLAYERS, refuse_unwritable
from referee.molecule.records.notation import refuse_too_many
from referee.molecule.sheet import Atom, Doubt, Reading, Sheet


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
    """In pixels of a photo, or mm of a record."""
    touching: tuple[int, ...] = ()


@dataclass(frozen=True)
class AcceptDoubt:
    """Someone has looked, and this doubt about the whole sheet changes nothing. None is every such doubt."""

    doubt: Doubt | None = None


Correction = SetAtom | ConfirmAtom | DropAtom | AddAtom | AcceptDoubt


def refusal(message: str) -> Unreadable:
    return Unreadable("bad-correction", message)


def set_atom(sheet: Sheet, change: SetAtom) -> Sheet:
    old = find_atom(sheet, change.atom)
    atom = _narrowed(old, change.value, player_for(change.player, sheet) if change.player else None)
    if change.on is not None:
        atom = replace(atom, on=find_atom(sheet, change.on).id)
    # Whoever names a supporter has looked at the circle too. A 5 has none to name.
    if change.on is not None or (change.value == 5 and change.player):
        atom = replace(atom, checked=True)
    return _answered(sheet, atom, spreads=change.value is not None and atom.player == old.player)


def confirm_atom(sheet: Sheet, shown: Atom) -> Sheet:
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

    return with_atoms(sheet, map(after, sheet.atoms))


def drop_atom(sheet: Sheet, number: int) -> Sheet:
    find_atom(sheet, number)
    atoms = [atom for atom in sheet.atoms if atom.id != number]
    if sheet.measured:
        # It never was an atom, so an earlier answer that hung another from it was wrong as well.
        atoms = [replace(atom, on=None) if atom.on == number else atom for atom in atoms]
    return with_atoms(sheet, atoms)


def spread_show_through(sheet: Sheet, before: Sheet) -> Sheet:
    """One answer about the faint rings holds for the rest of them, unless the answers disagree."""
    faint = {atom.id for atom in before.atoms if atom.has_doubt("show-through")}
    left = {atom.id for atom in sheet.atoms if atom.has_doubt("show-through")}
    dropped = faint - {atom.id for atom in sheet.atoms}
    if bool(dropped) == bool(faint - left - dropped):
        return sheet
    if dropped:
        return reduce(drop_atom, left, sheet)
    kept = (
        replace(atom, doubts=tuple(doubt for doubt in atom.doubts if doubt.code != "show-through"))
        for atom in sheet.atoms
    )
    return with_atoms(sheet, kept)


def without_lost_pens(sheet: Sheet, before: Sheet) -> Sheet:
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


def find_atom(sheet: Sheet, number: int) -> Atom:
    for atom in sheet.atoms:
        if atom.id == number:
            return atom
    raise refusal(f"there is no atom {number} on the sheet; the annotated picture shows the numbers")


def player_for(word: str, sheet: Sheet) -> str:
    pen = " ".join(word.lower().replace("gray", "grey").split())
    if sheet.ordered or not is_colour(pen) or by_name_or_pen(word, sheet.players, sheet.pens):
        return player_called(word, sheet.players, sheet.pens, None)
    refuse_unwritable(pen)
    return by_name_or_pen(pen, sheet.players, sheet.pens) or pen


def with_atoms(sheet: Sheet, atoms: Iterable[Atom]) -> Sheet:
    drawn = list(atoms)
    refuse_too_many(drawn)
    players = tuple(dict.fromkeys([*sheet.players, *(atom.player for atom in drawn)]))
    if len(players) > MOST_PLAYERS:
        raise refusal(f"a sheet has at most {MOST_PLAYERS} players")
    return replace(sheet, players=players, atoms=tuple(drawn))
