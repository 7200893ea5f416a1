"""From a judged sheet and a move to a ruling, with the doubts that could overturn it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from referee.core.retired.endings import after_end
from referee.core.verdict import Fault
from referee.molecule.geometry.touches import gap
from referee.molecule.judgement import Judgement, Question
from referee.molecule.rules.moves import Attempt
from referee.molecule.rules.position import Position
from referee.molecule.rules.ruling import Ruling, rule
from referee.molecule.sheet import VALUES, Atom, Sheet
from referee.molecule.support.solver import OutOfTime
from referee.molecule.tolerances import Tolerances

NEAR = 1.3
"""In coins, from rim to rim: an atom this close can take another's room, or touch what hangs from it."""
MOST_COMBINATIONS = 60
"""With more ways to read the atoms near a move, all of their doubts are taken to matter."""

Change = dict[int, Atom | None]
"""Another reading of some atoms. None is a ring that is no atom."""


class Trial(NamedTuple):
    ruling: Ruling | None
    """On the sheet as it was read. None if the search ran out of time."""
    questions: tuple[Question, ...] = ()
    """Those whose answers could change it."""
    borderline: bool = False
    """The photo's measuring errors could change it."""


def try_move(judgement: Judgement, tolerances: Tolerances, attempt: Attempt, ended: bool = False) -> Trial:
    """An ordered record must be legal so far. `tolerances` are those on this sheet. `ended` is by `end`."""
    sheet = judgement.sheet
    try:
        ruling = rule(Position(sheet, tolerances), attempt)
        if fault := after_end().fault if ended else _turn_fault(judgement, attempt):
            return Trial(Ruling(ruling.kind, fault, notes=(_otherwise(ruling, attempt),)))
        if ruling.fault and ruling.fault.code in ("bad-value", "hanging-five"):
            return Trial(ruling)
        doubts = _Doubts(judgement, tolerances, attempt, ruling)
        borderline = sheet.measured and any(doubts.overturns(sheet, benefit) for benefit in (-1, 1))
        return Trial(ruling, doubts.that_matter(), borderline)
    except OutOfTime:
        return Trial(None)


def _turn_fault(judgement: Judgement, attempt: Attempt) -> Fault | None:
    sheet = judgement.sheet
    if not sheet.ordered:
        return None
    last_round = sheet.turns()[-len(sheet.players) :]
    if len(last_round) == len(sheet.players) and not any(isinstance(turn, Atom) for turn in last_round):
        return Fault("game-over", "the game ended when every player had passed")
    if judgement.next_player not in (None, attempt.player):
        return Fault("out-of-turn", f"it is {judgement.next_player}'s turn, not {attempt.player}'s")
    return None


def _otherwise(ruling: Ruling, attempt: Attempt) -> str:
    if ruling.fault:
        return f"Apart from that, {ruling.fault.message}."
    return f"Apart from that, nothing was found against {attempt.player}'s move."


class _Doubts:
    """Each doubt is tried in all of its readings, and those near the move in every combination too."""

    def __init__(
        self, judgement: Judgement, tolerances: Tolerances, attempt: Attempt, ruling: Ruling
    ) -> None:
        self._judgement, self._sheet, self._tolerances = judgement, judgement.sheet, tolerances
        self._attempt, self._ruling = attempt, ruling
        self._atoms = {atom.id: atom for atom in self._sheet.atoms}

    def overturns(self, sheet: Sheet, benefit: float = 0) -> bool:
        if self._attempt.on is not None and all(atom.id != self._attempt.on for atom in sheet.atoms):
            return not self._ruling.fault
        other = rule(Position(sheet, self._tolerances, benefit), self._attempt)
        if other.fault or self._ruling.fault:
            return not (other.fault and self._ruling.fault)
        return other.kind != self._ruling.kind

    def that_matter(self) -> tuple[Question, ...]:
        questions = self._judgement.questions
        if found := tuple(filter(self._matters_alone, questions)):
            return found
        near = [question for question in questions if self._changes(question) and self._is_near(question)]
        choices = [[{}, *self._changes(question)] for question in near]
        if len(near) > 1 and math.prod(map(len, choices)) > MOST_COMBINATIONS:
            return tuple(near)
        for changes in product(*choices):
            if sum(map(bool, changes)) > 1 and self.overturns(self._read_as(changes)):
                return tuple(question for question, change in zip(near, changes, strict=True) if change)
        return ()

    def _matters_alone(self, question: Question) -> bool:
        if not question.atoms:
            # A hidden atom anywhere may be one that the player has to add to, or may be the one with room.
            allowed, anywhere = not self._ruling.fault, not (self._attempt.on or self._attempt.at)
            unbounded = self._ruling.kind != "grow" if allowed else anywhere and self._code != "forced-move"
            return not question.spot or unbounded or self._is_near(question)
        support = self._judgement.support
        first = self._atoms[question.atoms[0]]
        # It counts until someone has looked, though nothing was found for it to hang from.
        loose = first.value != 5 and first.id not in support.hosts
        if loose and (self._is_near(question) or self._code == "cut-off" or self._ruling.kind != "grow"):
            return True
        return any(self.overturns(self._read_as([change])) for change in self._changes(question))

    @property
    def _code(self) -> str | None:
        return self._ruling.fault.code if self._ruling.fault else None

    def _is_near(self, question: Question) -> bool:
        if not self._sheet.placed:
            return True
        coin, grounds = self._tolerances.coin, list(self._ruling.grounds)
        if spot := self._attempt.at or self._ruling.place:
            grounds.append(Atom(0, "", 0, spot[0], spot[1], coin))
        doubted = [self._atoms[number] for number in question.atoms]
        if question.spot and not doubted:
            # A hidden atom may reach half a coin beyond what covers its middle.
            doubted = [Atom(0, "", 0, question.spot.x, question.spot.y, question.spot.diameter + coin)]
        return any(gap(atom, ground) <= NEAR * coin for atom in doubted for ground in grounds)

    def _changes(self, question: Question) -> list[Change]:
        """Look-alikes change together."""
        atoms = [self._atoms[number] for number in question.atoms]
        readings = dict.fromkeys(reading for atom in atoms if atom.doubts for reading in self._readings(atom))
        return [
            {atom.id: reading and replace(atom, value=reading[0], player=reading[1]) for atom in atoms}
            for reading in readings
        ]

    def _readings(self, atom: Atom) -> Iterator[tuple[int, str] | None]:
        """Where a record's `?` does not say what else the atom may be, it may be anything."""
        others = [(value, player) for value, player, _ in atom.other_readings()]
        for value, player in others or [(None, player) for player in self._sheet.players]:
            if value is None:
                yield None
            for one in VALUES if value is None else [value]:
                if (one, player) != (atom.value, atom.player):
                    yield one, player

    def _read_as(self, changes: Sequence[Change]) -> Sheet:
        atoms = {**self._atoms, **{number: atom for change in changes for number, atom in change.items()}}
        # Another reading may make an earlier turn illegal, so the order is set aside.
        return replace(self._sheet, atoms=tuple(filter(None, atoms.values())), ordered=False)
