"""A judgement as a verdict."""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from typing import Any

from referee.core.game import NOT_FINISHED
from referee.core.players import leaders, outcome, score_line
from referee.core.verdict import Fault, Note, Status, Verdict
from referee.core.words import counted, listing
from referee.molecule.doubts import about_atom, about_sheet
from referee.molecule.players import pen_of
from referee.molecule.rules.judgement import Judgement, Question
from referee.molecule.sheet import IN_MM, Atom, Spot, Transform

MOST_QUESTIONS_SHOWN = 10
BLANK_DETAILS: dict[str, Any] = {
    "atoms": [],
    "questions": [],
    "sheet_doubts": [],
    "winner_could_change": False,
    "winner_is_certain": False,
    "page": None,
    "photo": None,
}
_MAY_MAKE_A_FOUL = ("likelier-foul", "possible-foul", "too-far")


def verdict_of(
    judgement: Judgement, units: Transform = IN_MM, wrong_result: Sequence[Fault] | None = None
) -> Verdict:
    """`wrong_result` has the faults of the record's `result:` line, and is None without that line."""
    sheet, scores = judgement.sheet, judgement.scores
    in_doubt, claimed = bool(judgement.questions), wrong_result is not None and not judgement.faults
    faults = judgement.faults or (() if in_doubt else tuple(wrong_result or ()))
    possible = {player for rival in (scores, *judgement.rival_scores) for player in leaders(rival)}
    # Without positions, the record's word that the game has ended is all there is.
    finished = judgement.finished or bool(not sheet.placed and sheet.atoms and (claimed or not sheet.ordered))
    # Players put a sheet forward when they have stopped, so it has winners even if there is room left.
    decided = finished or (not sheet.ordered and sheet.atoms)
    could_change = _contested(judgement) or _doubts_matter(judgement)
    certain = decided and not (faults or could_change or _may_spoil_other_atoms(judgement))
    return Verdict(
        Status.INVALID if faults else Status.UNSURE if in_doubt else Status.VALID,
        _summary(judgement, faults, finished),
        faults,
        (*_notes(judgement), *([NOT_FINISHED] if claimed and not decided else [])),
        game="molecule",
        scores=scores,
        winners=tuple(player for player in sheet.players if player in possible and decided),
        finished=finished,
        details={
            **BLANK_DETAILS,
            "atoms": [_atom_json(atom, judgement, units) for atom in sheet.atoms],
            "questions": [question_json(question, units) for question in judgement.questions],
            "sheet_doubts": list(map(about_sheet, sheet.doubts)),
            "winner_could_change": could_change,
            "winner_is_certain": bool(certain),
        },
    )


def question_json(question: Question, units: Transform) -> dict[str, Any]:
    atoms, text, spot, doubt = question
    return {"atoms": list(atoms), "text": text, "code": doubt.code, **_place_json(spot, units)}


def question_note(question: Question) -> Note:
    return Note("question", question.text, atoms=question.atoms, doubt=question.doubt.code)


def _contested(judgement: Judgement) -> bool:
    """Whether another assignment of supporters, just as good, puts someone else ahead."""
    return any(leaders(rival) != leaders(judgement.scores) for rival in judgement.rival_scores)


def _doubts_matter(judgement: Judgement) -> bool:
    """Whether the points at stake could close the lead, in these scores or in a rival's."""
    stake = sum(map(judgement.stake, judgement.sheet.atoms))
    ranked = ((*nlargest(2, scores.values()), 0, 0) for scores in (judgement.scores, *judgement.rival_scores))
    lead = min(first - second for first, second, *_ in ranked)
    return bool(judgement.sheet.doubts) or stake >= max(lead, 1)


def _may_spoil_other_atoms(judgement: Judgement) -> bool:
    """Whether an answer could make a foul or cut off a chain, which costs more than the atom's own stake."""
    if any(doubt.code in _MAY_MAKE_A_FOUL for doubts in judgement.doubts.values() for doubt in doubts):
        return True
    return not all(_links_hold(atom, judgement) for atom in judgement.sheet.atoms if atom.doubts)


def _links_hold(atom: Atom, judgement: Judgement) -> bool:
    """Whether every link to and from the atom holds, whichever of its readings is right."""
    sheet, support = judgement.sheet, judgement.support
    load = sum(other.value for other in support.load(atom, sheet))
    host = next((other for other in sheet.atoms if other.id == support.hosts.get(atom.id)), None)
    most = atom.value + (support.capacity_left(host, sheet) if host else 0)
    others = atom.other_readings()
    if not others or any(value is None or player != atom.player for value, player, _ in others):
        return not load  # its stake covers all of its own points
    return all(value == 5 or load <= (value or 0) <= most for value, _, _ in others)


def _summary(judgement: Judgement, faults: tuple[Fault, ...], finished: bool) -> str:
    sheet = judgement.sheet
    thing = "game" if sheet.ordered else "sheet"
    result = outcome(judgement.scores, finished) if sheet.atoms else "nothing is drawn yet"
    if _contested(judgement):
        result = f"who is ahead depends on {'what hangs from what' if sheet.ordered else 'who drew first'}"
    if judgement.faults and sheet.ordered:
        return f"The game has an illegal move; up to there, {result}."
    if judgement.faults:
        return f"The sheet has {_count_fouls(faults)}; as it stands, {result}."
    if faults:
        return f"The {thing} is legal, but the result is wrong: {result}."
    if not judgement.questions:
        return f"The {thing} is legal, and {result}."
    # A question is one atom to look at, however many look-alikes its answer settles.
    atoms = counted(len(judgement.questions), "atom needs", "atoms need")
    what = "the sheet needs" if sheet.doubts else atoms
    change = "The winner could change." if _doubts_matter(judgement) else "That cannot change who is ahead."
    return f"As read, {result}, but {what} a look. {change}"


def _count_fouls(faults: tuple[Fault, ...]) -> str:
    """One slip can cut off a whole chain, so those atoms are counted apart."""
    loose = sum(fault.code == "cut-off" for fault in faults)
    parts = [counted(len(faults) - loose, "foul")] if loose < len(faults) else []
    return listing(parts + ([f"{counted(loose, 'atom')} joined to no 5"] if loose else []))


def _notes(judgement: Judgement) -> Iterator[Note]:
    sheet = judgement.sheet
    rest = [question for question in judgement.questions if question.atoms][MOST_QUESTIONS_SHOWN:]
    yield from (question_note(question) for question in judgement.questions if question not in rest)
    if numbers := [number for question in rest for number in question.atoms]:
        yield Note("more-questions", f"Also in doubt: {listing(f'#{n}' for n in numbers)}.", atoms=numbers)
    yield from sheet.notes
    if judgement.rival_scores:
        others = listing((f'"{score_line(rival)}"' for rival in judgement.rival_scores), "or")
        matters = "the winner depends on it" if _contested(judgement) else "the winner is the same either way"
        text = f"Players compete for the same capacity, and {matters}: the score could as well be {others}."
        yield Note("contested", text, scores=judgement.rival_scores)
    yield from judgement.notes
    if not sheet.placed:
        text = "The record gives no positions, so room on the page and forced moves are not checked."
        yield Note("no-positions", text)
    elif not sheet.paper:
        unchecked = "are forced moves and passes" if sheet.ordered else "whether the game is over"
        yield Note("no-edge", f"The edge of the paper is not known, so it is not checked, nor {unchecked}.")


def _place_json(spot: Spot | None, units: Transform) -> dict[str, Any]:
    return units.circle(*spot)._asdict() if spot else dict.fromkeys(("x", "y", "radius"))


def _atom_json(atom: Atom, judgement: Judgement, units: Transform) -> dict[str, Any]:
    doubts = judgement.doubts.get(atom.id)
    return {
        "id": atom.id,
        **_place_json(judgement.sheet.spot_of(atom), units),
        "value": atom.value,
        "player": atom.player,
        "pen": pen_of(atom.player, judgement.sheet),
        "points": judgement.support.points.get(atom.id, 0),
        "doubt": about_atom(atom, doubts) if doubts else None,
        "alternatives": [{"value": value, "player": player} for value, player, _ in atom.other_readings()],
        "on": judgement.support.hosts.get(atom.id),
        "blocker": judgement.support.blocks(atom),
        "foul": judgement.fouls.get(atom.id),
    }
