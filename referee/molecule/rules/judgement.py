"""What the referee finds on a sheet: by replaying it if it has an order of play, and else by an audit."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from referee.core.verdict import Fault, Note
from referee.core.words import counted
from referee.molecule.doubts import about_atom, about_sheet
from referee.molecule.rules.audit import Audit, Findings, find_fouls
from referee.molecule.rules.moves import is_over
from referee.molecule.rules.position import Position
from referee.molecule.rules.replay import Replay
from referee.molecule.rules.solver import OutOfTime
from referee.molecule.rules.support import Support
from referee.molecule.rules.touches import find_touches
from referee.molecule.sheet import STANDARD, VALUES, Atom, Doubt, Sheet, Spot, Tolerances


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
                groups.setdefault(_question_key(atom), []).append(atom)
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
        search = position.search
        return _replayed(position, search) if isinstance(search, Replay) else _audited(position, search)
    except OutOfTime:
        # Only how the circles are drawn can be judged.
        support = Support({}, {atom.id: atom.value for atom in sheet.atoms if atom.value in VALUES})
        found = find_fouls(sheet, tolerances, find_touches(sheet, tolerances), support)
        return _with_findings(replace(sheet, doubts=(*sheet.doubts, Doubt("out-of-time"))), tolerances, found)


def _replayed(position: Position, replay: Replay) -> Judgement:
    fault = replay.fault
    culprit = replay.turns[replay.count] if fault else None
    return Judgement(
        replay.sheet,
        position.tolerances,
        position.support,
        faults=(fault,) if fault else (),
        fouls={culprit.id: fault.code} if fault and isinstance(culprit, Atom) else {},
        rival_scores=position.rival_scores(),
        finished=replay.all_passed(replay.count) or is_over(position),
        next_player=replay.player_after(replay.count),
    )


def _audited(position: Position, audit: Audit) -> Judgement:
    found = find_fouls(position.sheet, position.tolerances, audit.touches, position.support)
    found.suspicions.update((n, doubt) for n, doubt in audit.borderline() if not position.atoms[n].checked)
    return replace(
        _with_findings(position.sheet, position.tolerances, found),
        rival_scores=position.rival_scores() if found.support == position.support else (),
        notes=tuple(audit.touching_fives()),
        finished=is_over(position),
    )


def _with_findings(sheet: Sheet, tolerances: Tolerances, found: Findings) -> Judgement:
    faults = tuple(foul.fault() for foul in found.fouls)
    codes = {foul.atom.id: foul.code for foul in reversed(found.fouls)}
    return Judgement(sheet, tolerances, found.support, faults, codes, found.suspicions)


def _question_key(atom: Atom) -> object:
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
    return Question(tuple(atom.id for atom in atoms), text, judgement.sheet.spot_of(first), doubts[0])
