"""What one verdict gives the standings, or why it gives nothing."""

import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from referee.app.archive.saved import photo_of
from referee.core.game import NOT_CHECKED
from referee.core.players import score_line
from referee.core.verdict import Fault, Status, Verdict
from referee.core.words import counted, listing
from referee.molecule.players import is_colour

TELLING = 10
"""Two games can agree by chance in fewer turns or atoms than this."""
# The replay goes on after these, with the right score.
_CLAIMS = ("wrong-score", "wrong-total", "wrong-result")
# Notes that throw doubt on a result which counts.
_WARNINGS = ("right-in-other-mode", "too-many-pieces")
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
    pen: str


@dataclass(slots=True, eq=False)
class Result:
    source: str
    page: int | None
    row: int | None
    """In a results sheet."""
    game: str | None
    scores: Mapping[str, int]
    winners: tuple[str, ...]
    about: Mapping[str, str]
    """The record's free text."""
    obstacles: tuple[Fault, ...]
    """Everything that keeps it from counting, each with how to mend it."""
    mark: Fault | None = None
    """Its code is `unsure`, `corrected` or `reported`."""
    warning: str = ""
    turns: int = 0
    course: int = 0
    """A hash of the turns, which is the same for copies of a record."""
    opening: int = 0
    """A hash of the first turns, which a copy that was corrected later on shares."""
    photo: tuple[Path, int | None] | None = None
    """The file and page on a record's `photo:` line."""
    rings: tuple[Ring, ...] = ()
    """Of a record that has such a line."""
    order: int = 0

    @property
    def sheet(self) -> str:
        return f"{self.source}, page {self.page}" if self.page else self.source

    @property
    def identity(self) -> tuple[str, int | None, int | None]:
        """The same for a file that is named twice, or is reached through a link as well."""
        return os.path.normcase(os.path.realpath(self.source)), self.page, self.row

    def __str__(self) -> str:
        return f"{self.sheet}:{self.row}" if self.row else self.sheet


def result_of(verdict: Verdict) -> Result:
    details, photo = verdict.details, photo_of(verdict)
    obstacles, turns = tuple(_obstacles(verdict)), _turns(verdict)
    return Result(
        verdict.source or "",
        details.get("page"),
        details.get("row"),
        verdict.game,
        verdict.scores,
        verdict.winners,
        details.get("about", {}),
        obstacles,
        None if obstacles else _mark(verdict),
        " ".join(note for note in verdict.notes if note.code in _WARNINGS),
        len(turns),
        hash(turns),
        hash(turns[:TELLING]),
        photo,
        rings_of(verdict) if photo else (),
    )


def _turns(verdict: Verdict) -> tuple[object, ...]:
    if verdict.game == "molecule":
        return tuple((atom["value"], atom["on"], atom["x"]) for atom in verdict.details.get("atoms", ()))
    fact = "score" if verdict.game == "scrabble" else "move"
    return tuple([move.get(fact) for move in verdict.details.get("moves", ())])


def rings_of(verdict: Verdict) -> tuple[Ring, ...]:
    return tuple(_ring(atom) for atom in verdict.details["atoms"] if atom["x"] is not None)


def _ring(atom: Mapping[str, Any]) -> Ring:
    player = atom["player"].casefold()
    return Ring(complex(atom["x"], atom["y"]), atom["radius"], atom["value"], player, atom["pen"] or player)


def _mark(verdict: Verdict) -> Fault | None:
    lines = list(dict.fromkeys(fault.line for fault in verdict.faults))
    if verdict.status == Status.UNSURE:
        doubts = [question["text"] for question in verdict.details.get("questions", ())] or verdict.notes
        why = "its questions cannot change the winner" if verdict.game == "molecule" else "it needs a look"
        return Fault("unsure", f"it counts as {score_line(verdict.scores)}, and {why}. {' '.join(doubts)}")
    if lines:
        wrong = f"the claims on lines {listing(lines)} are" if lines[1:] else "a claim on this line is"
        code, text = "corrected", f"{wrong} wrong, so it counts as"
    elif NOT_CHECKED in verdict.notes or _has_no_moves(verdict):
        code, text = "reported", "the moves are not on record, so it counts as reported:"
    else:
        return None
    return Fault(code, f"{text} {score_line(verdict.scores)}.", lines[0] if lines else None)


def _has_no_moves(verdict: Verdict) -> bool:
    return verdict.details.get("moves") == [] or verdict.details.get("played") == 0


def _obstacles(verdict: Verdict) -> Iterator[Fault]:
    if verdict.status == Status.UNREADABLE:
        yield from verdict.faults
        return
    if verdict.details.get("machines"):
        yield Fault("machine", "a machine played, so the game does not count")
        return
    if fouls := [fault for fault in verdict.faults if fault.code not in _CLAIMS]:
        yield fouls[0]
        mend = f"correct the {len(fouls)} fouls" if fouls[1:] else "correct that"
        yield Fault("illegal", f"{mend} or, if the game stood, replace its turns with {_REPORT}")
    elif verdict.details.get("questions") and not verdict.details.get("winner_is_certain"):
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
    if not any(scores.values()) and "row" in details:
        return Fault("unplayed", "every score in this row is 0; fill them in once the game is played")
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
