"""Asking about each doubt on a terminal."""

import shlex

from referee.cli.molecule.source import Source
from referee.cli.output import ask, say
from referee.core.verdict import RefereeError
from referee.molecule.sheet import Atom, Sheet

_ROWS = ("top", "middle", "bottom")
_COLUMNS = ("left", "centre", "right")


def ask_about_doubts(source: Source) -> bool:
    """Corrects the source, and says whether anything was answered."""
    agreed = ask("Go through the doubts now? [Y/n] ")
    if agreed is None or agreed.lower() not in ("", "y", "yes"):
        return False
    say('Type "ok" if it is read right; else its number, its colour, or "drop". Enter skips, "q" stops.')
    asked: set[int] = set()
    flags: list[str] = []
    while True:
        # One answer can settle or raise another doubt, so the sheet is judged again each time.
        judgement = source.judge()
        atom = next(
            (atom for atom in judgement.sheet.atoms if atom.id in judgement.doubts.keys() - asked), None
        )
        if atom is None:
            break
        asked.add(atom.id)
        where = _whereabouts(atom, judgement.sheet, source)
        say(f"Look at {atom}{where}: {judgement.doubts[atom.id].reason}.")
        answered = _answer(source, atom)
        if answered is None:
            break
        flags += answered
    if flags:
        say(f"To make these corrections again, add: {shlex.join(flags)}\n")
    return bool(flags)


def _answer(source: Source, atom: Atom) -> list[str] | None:
    """The options that stand for the answer, or None to stop."""
    while True:
        answer = ask(f"Atom {atom.id} is: ")
        if answer is None or answer.lower() in ("q", "quit"):
            return None
        if not answer:
            return []
        if answer.lower() == "drop":
            source.correct(drops=[atom.id])
            return ["--drop", str(atom.id)]
        correction = f"{atom.id}={'ok' if answer.lower() in ('y', 'yes') else answer}"
        try:
            source.correct(sets=[correction])
        except RefereeError as error:
            say(str(error))
        else:
            return ["--set", correction]


def _whereabouts(atom: Atom, sheet: Sheet, source: Source) -> str:
    if not sheet.placed:
        return ""
    columns, rows, _ = zip(
        *(source.place(other.x, other.y, other.diameter) for other in sheet.atoms), strict=True
    )
    x, y, _ = source.place(atom.x, atom.y, atom.diameter)
    return f", at the {_ROWS[_third(y, rows)]} {_COLUMNS[_third(x, columns)]}"


def _third(place: float, places: tuple[float, ...]) -> int:
    return int(3 * (place - min(places) + 1) / (max(places) - min(places) + 2))
