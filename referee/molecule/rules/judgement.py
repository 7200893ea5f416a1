"""What the referee finds on a sheet: by replaying it if it has an order of play, and else by an audit."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from referee.core.verdict import Fault, Note
from referee.core.words import counted, listing
from referee.molecule.doubts import about_atom, about_sheet
from referee.molecule.rules.fouls import Foul, drawing_fouls, opening_fouls, support_fouls
from referee.molecule.rules.moves import is_over
from referee.molecule.rules.position import QUIET_SHARE, Position
from referee.molecule.rules.solver import OutOfTime
from referee.molecule.rules.support import Support
from referee.molecule.rules.touches import Touches, find_touches
from referee.molecule.sheet import STANDARD, VALUES, Atom, Doubt, Sheet, Spot, Tolerances

MOST_PAIRS = 2
"""Of touching 5s, with a note each."""
MOST_FOULS = 5
"""More separate fouls than this in a photo point to a bad reading, not to the players."""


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
    tolerances: Tolerances
    """With the coin that this sheet was drawn to."""
    support: Support
    faults: tuple[Fault, ...] = ()
    fouls: Mapping[int, str] = field(default_factory=dict)
    """The code of the fault, by the number of each atom at fault."""
    suspicions: Mapping[int, Doubt] = field(default_factory=dict)
    """The doubts that the audit raises, by atom."""
    rival_scores: tuple[Mapping[str, int], ...] = ()
    """Other outcomes, just as legal, where players compete for the same capacity."""
    notes: tuple[Note, ...] = ()
    finished: bool = False
    next_player: str | None = None

    @property
    def scores(self) -> dict[str, int]:
        return self.support.scores(self.sheet)

    @cached_property
    def doubts(self) -> dict[int, tuple[Doubt, ...]]:
        """By atom: its own, then the audit's."""
        found = ((a.id, (*a.doubts, *filter(None, [self.suspicions.get(a.id)]))) for a in self.sheet.atoms)
        return {number: doubts for number, doubts in found if doubts}

    @cached_property
    def questions(self) -> tuple[Question, ...]:
        """As few as settle every doubt. Those about the sheet come first, as a new photo may answer all."""
        groups: dict[object, list[Atom]] = {}
        for atom in self.sheet.atoms:
            if atom.id in self.doubts:
                groups.setdefault(_cause(atom), []).append(atom)
        # What the audit doubts often follows from a misreading, and goes away with it, so it comes last.
        ranked = sorted(
            groups.values(), key=lambda atoms: (not atoms[0].doubts, -sum(map(self.stake, atoms)))
        )
        return (
            *(Question((), about_sheet(doubt), doubt.spot, doubt) for doubt in self.sheet.doubts),
            *(_question(_most_typical_first(atoms, self.sheet), self) for atoms in ranked),
        )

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


def judge_sheet(sheet: Sheet, tolerances: Tolerances = STANDARD) -> Judgement:
    """The sheet of a photo goes through `readings.settle` first."""
    agreed, tolerances = tolerances.coin, tolerances.for_sheet(sheet)
    if sheet.paper and (coin := tolerances.coin) != agreed:
        way = "smaller" if coin < agreed else "larger"
        text = f"The rings are {way} than a penny, so the typical one ({coin:.0f} mm) is the coin."
        sheet = replace(sheet, notes=(*sheet.notes, Note("other-coin", text, coin=coin)))
    try:
        position = Position(sheet, tolerances)
        return _replay(sheet, position) if sheet.ordered else _audit(position)
    except OutOfTime:
        # Only how the circles are drawn can be judged.
        points = {atom.id: atom.value for atom in sheet.atoms if atom.value in VALUES}
        judgement = _accuse(sheet, tolerances, find_touches(sheet, tolerances), Support({}, points))
        return replace(judgement, sheet=replace(sheet, doubts=(*sheet.doubts, Doubt("out-of-time"))))


def _replay(sheet: Sheet, position: Position) -> Judgement:
    fault = position.fault
    culprit = sheet.turns()[position.turns] if fault else None
    return Judgement(
        sheet,
        position.tolerances,
        position.support,
        faults=(fault,) if fault else (),
        fouls={culprit.id: fault.code} if fault and isinstance(culprit, Atom) else {},
        rival_scores=position.rival_scores(),
        finished=position.all_passed or is_over(position),
        next_player=sheet.players[position.turns % len(sheet.players)],
    )


def _audit(position: Position) -> Judgement:
    judgement = _accuse(position.sheet, position.tolerances, position.touches, position.support)
    borderline = {n: doubt for n, doubt in _borderline(position) if not position.atoms[n].checked}
    return replace(
        judgement,
        suspicions={**judgement.suspicions, **borderline},
        rival_scores=position.rival_scores() if judgement.support == position.support else (),
        notes=tuple(_touching_fives(position.sheet, position.touches, position.tolerances)),
        finished=is_over(position),
    )


def _cause(atom: Atom) -> object:
    """The same for all the atoms that one answer settles."""
    if atom.has_doubt("show-through"):
        return "show-through"
    return (atom.player, atom.style) if atom.doubts and atom.style is not None else atom.id


def _most_typical_first(atoms: list[Atom], sheet: Sheet) -> list[Atom]:
    style = sheet.styles.get(atoms[0].style or 0)
    first = min(atoms, key=lambda atom: style.ties.get(atom.id, 1) if style else 0)
    return [first, *(atom for atom in atoms if atom is not first)]


def _question(atoms: list[Atom], judgement: Judgement) -> Question:
    first, *others = atoms
    doubts = judgement.doubts[first.id]
    text = f"Look at {first}: {about_atom(first, doubts)}."
    if others and first.has_doubt("show-through"):
        text = (
            f"Are these {len(atoms)} faint rings on the back of the page? Look at {first}: "
            "to drop it drops them all, and any other answer keeps them all."
        )
    elif others:
        text += f" The answer also settles {counted(len(others), 'look-alike')}."
    spot = Spot(first.x, first.y, first.diameter) if judgement.sheet.placed else None
    return Question(tuple(atom.id for atom in atoms), text, spot, doubts[0])


def _touching_fives(sheet: Sheet, touches: Touches, tolerances: Tolerances) -> Iterator[Note]:
    """No foul of a finished sheet, but only one 5 of each player can be an opening."""
    pairs = [
        (atom, other)
        for atom in sheet.atoms
        for other, between in touches[atom.id]
        if atom.value == other.value == 5 and atom.player == other.player and atom.id < other.id
        if between <= tolerances.touch - atom.error - other.error
    ]
    rule = "a later 5 should touch nothing"
    if len(pairs) > MOST_PAIRS:
        numbers = listing(sorted({atom.id for pair in pairs for atom in pair}))
        yield Note("touching-fives", f"Atoms {numbers} count, though each is a 5 that touches a 5: {rule}.")
    else:
        for atom, other in pairs:
            yield Note("touching-fives", f"Both {atom} and {other} count, though they touch: {rule}.")


def _accuse(sheet: Sheet, tolerances: Tolerances, touches: Touches, support: Support) -> Judgement:
    """A clear foul is a fault. Any other is a doubt, and its atoms count until someone has looked."""
    groups = support_fouls(sheet.atoms, touches, support)
    groups += [[foul] for foul in opening_fouls(sheet.atoms, support)]
    for atom in sheet.atoms:
        measures = drawing_fouls(atom, sheet, touches, tolerances)
        groups += [
            [foul] for foul in measures if foul.excess > (1 if atom.checked else QUIET_SHARE) * foul.error
        ]
    unchecked = sum(not group[0].atom.checked for group in groups)
    misread = bool(sheet.doubts) or (sheet.measured and unchecked > MOST_FOULS)
    fouls: list[Foul] = []
    suspicions: dict[int, Doubt] = {}
    points = dict(support.points)
    for group in groups:
        if not misread and _is_clear(group, sheet, touches):
            fouls += group
        else:
            counting = [foul.atom for foul in group if foul.atom.value in VALUES and not foul.excess]
            points = {atom.id: atom.value for atom in counting} | points
            suspicions.setdefault(group[0].atom.id, _suspicion(group[0], counting))
    codes = {foul.atom.id: foul.code for foul in reversed(fouls)}
    faults = tuple(foul.fault for foul in fouls)
    return Judgement(sheet, tolerances, Support(support.hosts, points), faults, codes, suspicions)


def _borderline(position: Position) -> Iterator[tuple[int, Doubt]]:
    """The atoms for which a touch that is too close to call decides a foul or a point."""
    for link in position.too_far(QUIET_SHARE):
        if link.used in position.best.model:
            yield link.node.atom.id, Doubt("too-far", near=link.host.atom.id, points=5)
    if not position.too_far(-1):
        return
    points = position.support.points
    for start in (position.avoiding(position.closest, -1), position.fewest_fouls):
        other = position.network.support(position.most_points(start).model)
        for number, otherwise in (
            other.points.items() if sum(other.points.values()) != sum(points.values()) else ()
        ):
            if points.get(number, otherwise) != otherwise:
                yield (
                    number,
                    Doubt("may-score" if otherwise else "may-block", near=other.hosts[number], points=1),
                )


def _is_clear(group: list[Foul], sheet: Sheet, touches: Touches) -> bool:
    """Whether the foul stands with every error in the player's favour, and no doubt could mend it.

    In a photo, a player without a 5 points to a misread pen or digit.
    """
    if group[0].excess:
        # A circle's place and size do not depend on what is written in it.
        return group[0].excess > group[0].error
    first = group[0].atom
    opened = any(atom.value == 5 and atom.player == first.player for atom in sheet.atoms)
    if sheet.measured and not opened and not first.checked:
        return False
    concerned = {number for foul in group for number in (foul.atom.id, *foul.others)}
    concerned.update(other.id for foul in group for other, _ in touches[foul.atom.id])
    return not any(atom.doubts for atom in sheet.atoms if atom.id in concerned)


def _suspicion(foul: Foul, counting: list[Atom]) -> Doubt:
    dependants = f", with {counted(len(counting) - 1, 'atom')} hanging from it" if len(counting) > 1 else ""
    words = f"may be a foul{dependants}: as read, it {foul.what}"
    return Doubt("possible-foul", points=sum(atom.value for atom in counting), words=words)
