"""The answer to "may I draw this?": the ruling, and the doubts that could overturn it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import Any

from referee.core.verdict import Note, Status, Verdict
from referee.core.words import counted, listing
from referee.molecule.rules.judgement import Judgement, Question
from referee.molecule.rules.moves import Draw
from referee.molecule.rules.position import Capacity, Position
from referee.molecule.rules.ruling import Ruling, carrying, rule
from referee.molecule.rules.solver import OutOfTime
from referee.molecule.rules.touches import Ring, gap
from referee.molecule.sheet import VALUES, Atom, Circle, Sheet, Spot, Transform
from referee.molecule.verdict import question_json, question_note

TRY_DETAILS: dict[str, Any] = {
    "points": 0,
    "move": None,
    "host": None,
    "place": None,
    "depends_on_supporters": False,
    "room_checked": False,
    "turn": None,
}
OUT_OF_TIME = 'the search ran out of time; in a record, say with "on" what the atoms hang from'
_BEYOND_DOUBT = ("bad-value", "hanging-five", "game-over", "out-of-turn")
"""Faults that no other reading of the sheet could mend."""
_FITS = {
    "roomy": "A coin fits at {}.",
    "tight": "A coin just fits at {}.",
    "squeezed": "A coin fits at {}, but only by using the tolerance for overlaps and gaps. "
    "Such a spot forces nobody, and does not keep the game open.",
}
_UNCHECKED = {
    "no-positions": "The record gives no positions, so whether a coin fits is not checked. "
    "Try one on the paper.",
    "no-edge": "The edge of the paper is not known, so check that the coin lies on the paper.",
    "no-order": "The sheet does not show whose turn it is.",
    "position-unused": 'The position in the move was not used. To choose an atom, name it, as in "on 1".',
}
_BORDERLINE = Note("borderline", "A gap is too close to call from the photo, so lay a coin on the paper.")
_OTHER_DOUBTS = Note("other-doubts", "The sheet has doubts, but none was found to change this answer.")
NEAR = 1.3
"""In coins, from rim to rim: an atom this close can take another's room, or touch what hangs from it."""
MOST_COMBINATIONS = 60
"""With more ways to read the atoms near a move, all of their doubts are taken to matter."""

Change = dict[int, Atom | None]
"""Another reading of some atoms. None is a ring that is no atom."""


def answer(judgement: Judgement, before: Verdict, move: Draw, units: Transform, stopped: bool) -> Verdict:
    """`before` is the verdict on the sheet, whose scores and atoms are kept. The move's position is in mm."""
    sheet, details = judgement.sheet, {**before.details, **TRY_DETAILS}
    if sheet.ordered and judgement.faults:
        summary = "The record has an illegal move, so mend that before asking about the next."
        return replace(before, summary=summary, details=details)
    details |= {"questions": [], "turn": None if before.finished else judgement.next_player}
    blank = replace(before, faults=(), notes=(), winners=before.winners if before.finished else ())
    try:
        ruling = rule(Position(sheet, judgement.tolerances), move, stopped)
        questions, borderline = _Doubts(judgement, move, ruling).that_matter()
    except OutOfTime:
        return replace(blank, status=Status.UNSURE, summary=f"Not sure: {OUT_OF_TIME}.", details=details)
    place = ruling.place
    circle = place and units.circle(place.x, place.y, judgement.tolerances.coin)
    # A photo without the paper's edge shows room, but not whether that room is on the paper.
    unsure = bool(questions or borderline or (ruling.unchecked and sheet.measured))
    points = (move.value or 0) if ruling.kind != "block" and not ruling.fault else 0
    details |= {
        "questions": [question_json(question, units) for question in questions],
        "points": points,
        "move": {"player": move.player, "kind": ruling.kind, "value": move.value},
        "host": ruling.host and _host_json(ruling.host),
        "place": place and circle and circle._asdict() | {"fit": place.fit},
        "depends_on_supporters": bool(ruling.condition),
        "room_checked": sheet.room_is_known,
    }
    notes = [*_reasons(ruling, circle, unsure), *map(question_note, questions)]
    notes += [_BORDERLINE] if borderline else []
    notes += [_OTHER_DOUBTS] if judgement.questions and not questions else []
    return replace(
        blank,
        status=Status.UNSURE if unsure else Status.INVALID if ruling.fault else Status.VALID,
        summary=_summary(move if sheet.placed else move._replace(at=None), ruling, points, unsure),
        faults=(ruling.fault,) if ruling.fault and not unsure else (),
        notes=(*notes, *_caveats(ruling, judgement, move)),
        details=details,
    )


def sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def _host_json(host: Capacity) -> dict[str, Any]:
    atom, most, least, carries = host
    return {"id": atom.id, "most": most, "least": least, "carries": [one.id for one in carries]}


def _summary(move: Draw, ruling: Ruling, points: int, unsure: bool) -> str:
    number = ruling.host.atom.id if ruling.host and not ruling.fault else move.on
    where = f" on atom {number}" if number else " there" if move.at else ""
    action = {
        "grow": f"draw a {move.value}{where}",
        "start": f"start a new 5{where}",
        "block": f"block{where}",
        "pass": "pass",
    }[ruling.kind]
    if ruling.fault:
        return f"{'Not sure: as read,' if unsure else 'No,'} {move.player} may not {action}."
    may = f"{move.player} may {action}"
    if ruling.kind != "pass":
        may += f", for {counted(points, 'point') if points else 'no points'}"
    if ruling.unchecked:
        numbers = listing(sorted(atom.id for atom in ruling.unchecked), "or")
        return f"{'Not sure: only' if unsure else 'Only'} if no coin fits beside atom {numbers}, {may}."
    if unsure:
        return f"Not sure: as read, {may}."
    return f"Yes, {may}{', but that depends on what hangs from what' * bool(ruling.condition)}."


def _reasons(ruling: Ruling, circle: Circle | None, unsure: bool) -> Iterator[Note]:
    at = f"{circle.x:.0f},{circle.y:.0f}" if circle else ""
    if ruling.fault and unsure:
        yield Note("as-read", f"As read, {ruling.fault.message}.", fault=ruling.fault.code)
    if ruling.fault and circle:
        beside = f" beside atom {ruling.host.atom.id}" if ruling.host else ""
        yield Note("room", f"There is room{beside} at {at}.")
    if ruling.host and not ruling.fault:
        yield Note("capacity", sentence(carrying(ruling.host)))
    if ruling.condition:
        yield Note("condition", ruling.condition)
    if ruling.place and not ruling.fault:
        yield Note("fit", _FITS[ruling.place.fit].format(at), fit=ruling.place.fit)
    yield from ruling.notes


def _caveats(ruling: Ruling, judgement: Judgement, move: Draw) -> Iterator[Note]:
    sheet = judgement.sheet
    if fouls := sorted(judgement.fouls):
        text = f"The sheet has a foul already, at {'atoms' if len(fouls) > 1 else 'atom'} {listing(fouls)}."
        yield Note("earlier-foul", text, atoms=fouls)
    applies = {
        "no-positions": not (ruling.fault or sheet.placed),
        "no-edge": sheet.placed and not (ruling.fault or sheet.paper),
        "no-order": not (ruling.fault or sheet.ordered),
        "position-unused": move.at and not sheet.placed,
    }
    yield from (Note(code, text) for code, text in _UNCHECKED.items() if applies[code])


class _Doubts:
    """Each doubt is tried in all of its readings, and those near the move in every combination too."""

    def __init__(self, judgement: Judgement, move: Draw, ruling: Ruling) -> None:
        self._judgement, self._sheet, self._tolerances = judgement, judgement.sheet, judgement.tolerances
        self._move, self._ruling, self._code = move, ruling, ruling.fault and ruling.fault.code
        self._atoms = {atom.id: atom for atom in self._sheet.atoms}

    def that_matter(self) -> tuple[tuple[Question, ...], bool]:
        """The questions that could change the ruling, and whether the photo's measuring errors could."""
        if self._code in _BEYOND_DOUBT:
            return (), False
        questions = tuple(filter(self._matters_alone, self._judgement.questions)) or self._matter_together()
        return questions, self._sheet.measured and any(self._overturns(self._sheet, way) for way in (-1, 1))

    def _overturns(self, sheet: Sheet, benefit: float = 0) -> bool:
        if self._move.on is not None and all(atom.id != self._move.on for atom in sheet.atoms):
            return not self._ruling.fault
        other = rule(Position(sheet, self._tolerances, benefit), self._move)
        if other.fault or self._ruling.fault:
            return not (other.fault and self._ruling.fault)
        return other.kind != self._ruling.kind

    def _matter_together(self) -> tuple[Question, ...]:
        near = [one for one in self._judgement.questions if self._changes(one) and self._is_near(one)]
        choices = [[{}, *self._changes(question)] for question in near]
        if len(near) > 1 and math.prod(map(len, choices)) > MOST_COMBINATIONS:
            return tuple(near)
        for changes in product(*choices):
            if sum(map(bool, changes)) > 1 and self._overturns(self._read_as(changes)):
                return tuple(question for question, change in zip(near, changes, strict=True) if change)
        return ()

    def _matters_alone(self, question: Question) -> bool:
        if not question.atoms:
            # A hidden atom anywhere may be one that the player has to add to, or may be the one with room.
            allowed, anywhere = not self._ruling.fault, not (self._move.on or self._move.at)
            unbounded = self._ruling.kind != "grow" if allowed else anywhere and self._code != "forced-move"
            return not question.spot or unbounded or self._is_near(question)
        support = self._judgement.support
        first = self._atoms[question.atoms[0]]
        # An atom in doubt counts until someone has looked, even with nothing found to support it.
        loose = first.value != 5 and first.id not in support.hosts
        if loose and (self._is_near(question) or self._code == "cut-off" or self._ruling.kind != "grow"):
            return True
        return any(self._overturns(self._read_as([change])) for change in self._changes(question))

    def _is_near(self, question: Question) -> bool:
        if not self._sheet.placed:
            return True
        coin, relevant = self._tolerances.coin, list[Ring](self._ruling.rests_on)
        if spot := self._move.at or self._ruling.place:
            relevant.append(Spot(spot[0], spot[1], coin))
        doubted: list[Ring] = [self._atoms[number] for number in question.atoms]
        if question.spot and not doubted:
            # A hidden atom may reach half a coin beyond what covers its middle.
            doubted = [question.spot._replace(diameter=question.spot.diameter + coin)]
        return any(gap(atom, other) <= NEAR * coin for atom in doubted for other in relevant)

    def _changes(self, question: Question) -> list[Change]:
        """The other ways to read the question's atoms. Look-alikes change together."""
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
