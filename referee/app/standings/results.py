"""What one file gives the standings, or why it gives nothing."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from referee.core.retired.endings import NOT_CHECKED
from referee.core.retired.standings import score_line
from referee.core.verdict import Fault, Status, Verdict
from referee.core.words import counted, listing
from referee.molecule.names import is_colour

# The replay goes on after these, with the right score.
_CLAIMS = ("wrong-score", "wrong-total", "wrong-result")
_SEAT = re.compile(r"(?i)(?:player ?)?[1-4]")
_SHADES = ("light", "dark", "pale", "bright", "deep")
_FIRST_NAMES = {"Indigo", "Lilac", "Olive", "Violet"}
_REPORT = '"moves: unknown" and a "result:" line'


class Ring(NamedTuple):
    """An atom of a saved sheet."""

    centre: complex
    radius: float
    value: int
    player: str


@dataclass
class Result:
    source: str
    page: int | None = None
    game: str | None = None
    scores: Mapping[str, int] = field(default_factory=dict)
    winners: tuple[str, ...] = ()
    obstacles: tuple[Fault, ...] = ()
    """Everything that keeps it from counting, each with how to mend it."""
    mark: Fault | None = None
    """Its code is `corrected` or `reported`."""
    about: Mapping[str, str] = field(default_factory=dict)
    """The record's free text."""
    turns: tuple[object, ...] = ()
    """Where the verdict lists them."""
    photo: tuple[str, int | None] | None = None
    """The name and page on a record's `photo:` line."""
    rings: tuple[Ring, ...] = ()
    """Of a record that has such a line."""


def result_of(verdict: Verdict) -> Result:
    details, origin = verdict.details, verdict.details.get("photo")
    return Result(
        verdict.source or "",
        game=verdict.game,
        scores=verdict.scores,
        winners=verdict.winners,
        obstacles=tuple(_obstacles(verdict)),
        mark=_mark(verdict),
        about=details.get("about", {}),
        turns=tuple(
            (move["player"].casefold(), move.get("score", move.get("move")))
            for move in details.get("moves", ())
        ),
        photo=origin and (origin["name"], origin["page"]),
        rings=tuple(_ring(atom) for atom in details["atoms"] if atom["x"] is not None) if origin else (),
    )


def _ring(atom: Mapping[str, Any]) -> Ring:
    return Ring(complex(atom["x"], atom["y"]), atom["radius"], atom["value"], atom["player"].casefold())


def _mark(verdict: Verdict) -> Fault | None:
    scores = score_line(verdict.scores)
    if verdict.faults:
        lines = list(dict.fromkeys(fault.line for fault in verdict.faults))
        wrong = f"the claims on lines {listing(lines)} are" if lines[1:] else "a claim on this line is"
        # In Elementis a note says when the claim is right in the other mode.
        notes = "".join(
            f" {note}" for note in verdict.notes if getattr(note, "code", "") == "right-in-other-mode"
        )
        return Fault("corrected", f"{wrong} wrong, so it counts as {scores}.{notes}", lines[0])
    if NOT_CHECKED in verdict.notes or _has_no_moves(verdict):
        return Fault("reported", f"the moves are not on record, so it counts as reported: {scores}.")
    return None


def _has_no_moves(verdict: Verdict) -> bool:
    return verdict.details.get("moves") == [] or verdict.details.get("played") == 0


def _obstacles(verdict: Verdict) -> Iterator[Fault]:
    if verdict.status == Status.UNREADABLE:
        yield from verdict.faults
        return
    if fouls := [fault for fault in verdict.faults if fault.code not in _CLAIMS]:
        yield fouls[0]
        mend = f"correct the {len(fouls)} fouls" if fouls[1:] else "correct that"
        yield Fault("illegal", f"{mend} or, if the game stood, replace its turns with {_REPORT}")
    elif verdict.status == Status.UNSURE:
        questions = counted(len(verdict.details["questions"]), "question")
        yield Fault("unsure", f"the sheet has {questions} that nobody has answered")
    elif unfinished := _unfinished(verdict):
        yield unfinished
    if unnamed := _unnamed(verdict):
        yield unnamed


def _unfinished(verdict: Verdict) -> Fault | None:
    scores, details = verdict.scores, verdict.details
    if details.get("earlier_points_unknown"):
        message = (
            "this starts from a position, and does not give the points that the players had by then; "
            f'add them, as in "scores: {score_line(dict.fromkeys(scores, 50))}"'
        )
        return Fault("position", message if verdict.finished else f'{message}, and a last line "end"')
    if not any(scores.values()) and NOT_CHECKED not in verdict.notes:
        return Fault("unplayed", f"nobody has scored yet; add the turns, or write {_REPORT}")
    if not verdict.winners and verdict.finished:
        example = f'"{min(scores, key=scores.__getitem__)}: left H,O"'
        message = f'the tiles left could decide it; give them, as in {example}, or add "end" to ignore them'
        return Fault("undecided", message)
    if not verdict.winners and _has_no_moves(verdict):
        return Fault(
            "position", 'this is a position, with no moves; if a game ended so, add a last line "end"'
        )
    if not verdict.winners:
        message = (
            'the game is not finished; add the other turns or, if the players stopped, a last line "end"'
        )
        return Fault("unfinished", message)
    if details.get("winner_could_change"):
        message = 'the winner depends on what hangs from what; where the players touch, say so, as in "on 12"'
        return Fault("undecided", message)
    if len(scores) < 2:
        return Fault("undecided", "the sheet has only one player; give the other's atoms to them")
    return None


def _unnamed(verdict: Verdict) -> Fault | None:
    if any(map(_SEAT.fullmatch, verdict.scores)):
        message = 'a player is only a number; write their names, starting with "players: Ada, Ben"'
        return Fault("unnamed", message)
    if verdict.game != "molecule":
        return None
    held = {atom["player"]: atom["pen"] for atom in verdict.details["atoms"] if atom["pen"]}
    pens = [player for player in verdict.scores if held.get(player, player) == player and _is_pen(player)]
    # Mr Green may be playing Ada. The referee writes a pen in lower case, and a person writes all alike.
    if len(pens) < len(verdict.scores) or set(pens) <= _FIRST_NAMES:
        pens = list(filter(str.islower, pens))
    if not pens:
        return None
    seats = [
        f"{'NAME' if player in pens else player}={held[player]}" if player in held else player
        for player in verdict.scores
    ]
    mend = f'write "players: {", ".join(seats)}"' if held else "write their names instead"
    return Fault(
        "unnamed", f"{listing(pens)} {'are pens' if pens[1:] else 'is a pen'}; to say who played, {mend}"
    )


def _is_pen(name: str) -> bool:
    words = re.split("[ -]", name.casefold())
    return is_colour(name) and all(is_colour(word) or word in _SHADES or word.isdecimal() for word in words)
