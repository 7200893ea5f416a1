"""A judgement as a verdict."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from referee.core.retired.endings import NOT_FINISHED
from referee.core.retired.record import Line
from referee.core.retired.standings import check_result, leaders, outcome, score_line
from referee.core.verdict import Fault, Status, Verdict
from referee.core.words import counted, listing
from referee.molecule.doubts import about_atom, about_sheet
from referee.molecule.judgement import Judgement
from referee.molecule.names import pen_of
from referee.molecule.sheet import Atom, Spot

Place = Callable[[float, float, float], tuple[float, float, float]]
"""From a centre and a diameter in mm to a centre and a radius in the units of the source."""

MOST_QUESTIONS_SHOWN = 10
BLANK_DETAILS: dict[str, Any] = {
    "atoms": [],
    "questions": [],
    "sheet_doubts": [],
    "winner_could_change": False,
    "page": None,
    "photo": None,
}


def in_mm(x: float, y: float, diameter: float) -> tuple[float, float, float]:
    return x, y, diameter / 2


def verdict_of(judgement: Judgement, place: Place = in_mm, claim: Line | None = None) -> Verdict:
    sheet, scores = judgement.sheet, judgement.scores
    in_doubt = bool(judgement.doubts or sheet.doubts)
    faults = judgement.faults or _check_claim(judgement, claim, in_doubt)
    possible = {player for rival in (scores, *judgement.rival_scores) for player in leaders(rival)}
    if not sheet.placed and sheet.atoms and (not sheet.ordered or (claim and not judgement.faults)):
        # Without positions, the record's word that the game has ended is all there is.
        judgement = replace(judgement, finished=True)
    # Players put a sheet forward when they have stopped, so it has winners even if there is room left.
    decided = judgement.finished or (not sheet.ordered and sheet.atoms)
    return Verdict(
        Status.INVALID if faults else Status.UNSURE if in_doubt else Status.VALID,
        _summary(judgement, faults),
        faults,
        (*_notes(judgement), *([NOT_FINISHED] if claim and not (decided or judgement.faults) else [])),
        game="molecule",
        scores=scores,
        winners=tuple(player for player in sheet.players if player in possible and decided),
        finished=judgement.finished,
        details={
            **BLANK_DETAILS,
            "atoms": [_atom_json(atom, judgement, place) for atom in sheet.atoms],
            "questions": [
                {"atoms": list(atoms), "text": text, "code": doubt.code, **_place_json(spot, place)}
                for atoms, text, spot, doubt in judgement.questions
            ],
            "sheet_doubts": list(map(about_sheet, sheet.doubts)),
            "winner_could_change": _contested(judgement) or _doubts_matter(judgement),
        },
    )


def _check_claim(judgement: Judgement, claim: Line | None, in_doubt: bool) -> tuple[Fault, ...]:
    faults = check_result(claim, judgement.scores)
    if in_doubt or any(not check_result(claim, rival) for rival in judgement.rival_scores):
        return ()
    return faults


def _contested(judgement: Judgement) -> bool:
    return any(leaders(rival) != leaders(judgement.scores) for rival in judgement.rival_scores)


def _doubts_matter(judgement: Judgement) -> bool:
    first, second, *_ = (*sorted(judgement.scores.values(), reverse=True), 0, 0)
    stake = sum(map(judgement.stake, judgement.sheet.atoms))
    return bool(judgement.sheet.doubts) or (stake > 0 and stake >= first - second)


def _summary(judgement: Judgement, faults: tuple[Fault, ...]) -> str:
    sheet = judgement.sheet
    thing = "game" if sheet.ordered else "sheet"
    result = outcome(judgement.scores, judgement.finished) if sheet.atoms else "nothing is drawn yet"
    if _contested(judgement):
        result = f"who is ahead depends on {'what hangs from what' if sheet.ordered else 'who drew first'}"
    if judgement.faults and sheet.ordered:
        return f"The game has an illegal move; up to there, {result}."
    if judgement.faults:
        return f"The sheet has {_count_fouls(faults)}; as it stands, {result}."
    if faults:
        return f"The {thing} is legal, but the result is wrong: {result}."
    if not sheet.doubts and not judgement.doubts:
        return f"The {thing} is legal, and {result}."
    # A question is one atom to look at, however many look-alikes its answer settles.
    what = (
        "the sheet needs" if sheet.doubts else counted(len(judgement.questions), "atom needs", "atoms need")
    )
    change = "The winner could change." if _doubts_matter(judgement) else "That cannot change who is ahead."
    return f"As read, {result}, but {what} a look. {change}"


def _count_fouls(faults: tuple[Fault, ...]) -> str:
    """One slip can cut off a whole chain, so those atoms are counted apart."""
    loose = sum(fault.code == "cut-off" for fault in faults)
    parts = [counted(len(faults) - loose, "foul")] if loose < len(faults) else []
    return listing(parts + ([f"{counted(loose, 'atom')} joined to no 5"] if loose else []))


def _notes(judgement: Judgement) -> Iterator[str]:
    sheet = judgement.sheet
    yield from _questions(judgement)
    yield from sheet.notes
    if judgement.rival_scores:
        others = listing((f'"{score_line(rival)}"' for rival in judgement.rival_scores), "or")
        matters = "the winner depends on it" if _contested(judgement) else "the winner is the same either way"
        yield f"Players compete for the same capacity, and {matters}: the score could as well be {others}."
    yield from judgement.notes
    if not sheet.placed:
        yield "The record gives no positions, so room on the page and forced moves are not checked."
    elif not sheet.paper and sheet.ordered:
        yield "The edge of the paper is not known, so it is not checked, nor are forced moves and passes."
    elif not sheet.paper:
        yield "The edge of the paper is not known, so it is not checked, nor whether the game is over."


def _questions(judgement: Judgement) -> Iterator[str]:
    about_atoms = [question for question in judgement.questions if question.atoms]
    rest = about_atoms[MOST_QUESTIONS_SHOWN:]
    yield from (question.text for question in judgement.questions if question not in rest)
    if rest:
        yield f"Also in doubt: {listing(f'#{number}' for question in rest for number in question.atoms)}."


def _place_json(spot: Spot | None, place: Place) -> dict[str, float | None]:
    where: list[float | None] = [round(length, 2) for length in place(*spot)] if spot else [None] * 3
    return dict(zip(("x", "y", "radius"), where, strict=True))


def _atom_json(atom: Atom, judgement: Judgement, place: Place) -> dict[str, Any]:
    doubts = judgement.doubts.get(atom.id)
    return {
        "id": atom.id,
        **_place_json(Spot(atom.x, atom.y, atom.diameter) if judgement.sheet.placed else None, place),
        "value": atom.value,
        "player": atom.player,
        "pen": pen_of(atom.player, judgement.sheet),
        "points": judgement.support.points.get(atom.id, 0),
        "doubt": about_atom(atom, doubts) if doubts else None,
        "alternatives": [{"value": value, "player": player} for value, player, _ in atom.other_readings()],
        "on": judgement.support.hosts.get(atom.id),
        "blocker": judgement.support.points.get(atom.id) == 0,
        "foul": judgement.fouls.get(atom.id),
    }
