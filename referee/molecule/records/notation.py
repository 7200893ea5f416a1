"""A record's lines as a sheet."""

import re
from dataclasses import replace
from itertools import count

from referee.core import limits
from referee.core.retired.record import Line, Record, expect_game
from referee.core.verdict import Unreadable
from referee.core.words import quoted
from referee.molecule.names import player_called
from referee.molecule.records import headers
from referee.molecule.records.doubts import read_atom_doubts, read_sheet_doubt
from referee.molecule.records.lengths import MM, POSITION, measuring_error
from referee.molecule.sheet import Atom, Doubt, Pass, Sheet

KEYS = ("players", "paper", "order", "rules", "result")
MOST_TURNS = 4 * limits.ATOMS
SHAPE_LETTERS = 32

_MOVE = re.compile(r"[0-9]\s*+(?:at|on)\s*+[-(#]?[0-9]", re.IGNORECASE)
_VALUE = re.compile(r"(-?[0-9]{1,4})(?![0-9]|[.,][0-9])")
_PARTS = {
    "on": re.compile(r"[ ,]*+on ?(?:atom ?)?#?([0-9]{1,4})"),
    "at": re.compile(rf"[ ,]*+{POSITION}"),
    "size": re.compile(rf"[ ,]*+size ?{MM}"),
    "within": re.compile(rf"[ ,]*+within ?{MM}"),
    "shape": re.compile(rf"[ ,]*+shape ([a-z]{{{SHAPE_LETTERS}}})\b"),
    "style": re.compile(r"[ ,]*+style ?([0-9]{1,9})"),
    "checked": re.compile(r"[ ,]*+(checked)"),
}


def recognises(record: Record) -> bool:
    """Whether a record without a `game:` line is plainly of Molecule."""
    return "paper" in record.headers or any(line.name and _MOVE.match(line.text) for line in record.turns)


def read_sheet(record: Record, coin: float) -> Sheet:
    expect_game(record, "molecule", KEYS)
    ordered = headers.is_ordered(record.headers.get("order"))
    seats = headers.read_seats(record, ordered)
    players = tuple(seat.name for seat in seats)
    pens = {name: pen for name, pen in seats if name != pen}
    if len(record.turns) > MOST_TURNS:
        message = f"a record has at most {MOST_TURNS:,} turns"
        raise Unreadable("too-large", message, record.turns[MOST_TURNS].number)
    atoms: list[Atom] = []
    passes, doubts = [], []
    placed: list[int] = []
    unplaced: list[int] = []
    numbers = count(1)
    for line in record.turns:
        words = " ".join(line.text.partition("?")[0].lower().split()).rstrip(".,;")
        if line.raw.startswith("?"):
            doubts.append(read_sheet_doubt(line.raw[1:]))
        elif headers.is_photo_line(line, players):
            continue
        elif line.name is None and words == "dropped":
            next(numbers)
        elif words in ("pass", "passes"):
            passes.append(Pass(_player(line, players, pens), line.number))
        else:
            blank = Atom(
                next(numbers),
                _player(line, players, pens),
                0,
                0,
                0,
                coin,
                doubts=_doubts(line, players, pens),
                line=line.number,
            )
            atom, has_position = _atom(blank, words)
            atoms.append(atom)
            (placed if has_position else unplaced).append(line.number)
    refuse_too_many(atoms)
    _refuse_mixed(placed, unplaced)
    paper, edge_error = headers.read_paper(record.headers.get("paper"))
    return Sheet(
        players, tuple(atoms), paper, edge_error, tuple(doubts), not unplaced, ordered, tuple(passes), pens
    )


def _doubts(line: Line, players: tuple[str, ...], pens: dict[str, str]) -> tuple[Doubt, ...]:
    _, marked, text = line.text.partition("?")
    own = _player(line, players, pens)
    return (
        read_atom_doubts(text, own, lambda word: player_called(word, players, pens, line.number))
        if marked
        else ()
    )


def refuse_too_many(atoms: list[Atom]) -> None:
    if len(atoms) > limits.ATOMS:
        raise Unreadable("too-large", f"a sheet has at most {limits.ATOMS} atoms", atoms[limits.ATOMS].line)


def _player(line: Line, players: tuple[str, ...], pens: dict[str, str]) -> str:
    if line.name is None:
        message = f'{quoted(line.raw)} is not a turn; a turn looks like "{players[0]}: 5 at 40,50"'
        raise Unreadable("bad-turn", message, line.number)
    return player_called(line.name, players, pens, line.number)


def _atom(blank: Atom, words: str) -> tuple[Atom, bool]:
    """The atom, and whether the line gives its position."""
    value = _VALUE.match(words)
    if not value:
        message = f'{quoted(words)} is not a move; write a number, as in "4 on 1 at 59,50", or "pass"'
        raise Unreadable("bad-turn", message, blank.line)
    parts = _parts(words[value.end() :], blank.line)
    atom = replace(
        blank,
        value=int(value[1]),
        on=int(parts["on"][1]) if "on" in parts else None,
        x=float(parts["at"][1]) if "at" in parts else 0.0,
        y=float(parts["at"][2]) if "at" in parts else 0.0,
        diameter=float(parts["size"][1]) if "size" in parts else blank.diameter,
        error=measuring_error(parts["within"][1], blank.line) if "within" in parts else 0.0,
        checked="checked" in parts,
        shape=parts["shape"][1] if "shape" in parts else "",
        style=int(parts["style"][1]) if "style" in parts else None,
    )
    if "at" not in parts and (
        parts.keys() & {"size", "within", "shape"} or (atom.on is None and 0 < atom.value < 5)
    ):
        lack = 'a position, as in "at 59,50"' + ("" if parts else ', or a supporter, as in "on 1"')
        where = ', before the "?"' if blank.doubts else ""
        raise Unreadable("bad-turn", f"this {atom.value} needs {lack}{where}", blank.line)
    return atom, "at" in parts


def _parts(rest: str, line: int | None) -> dict[str, re.Match[str]]:
    parts: dict[str, re.Match[str]] = {}
    while rest:
        found = {
            word: match for word, part in _PARTS.items() if word not in parts and (match := part.match(rest))
        }
        if not found:
            advice = 'after the number may come "on 1", "at 59,50" and "size 21", each once'
            if re.match(r"[,;.]? ?[0-9]", rest):
                advice = 'a position is two numbers, with a point for decimals, as in "at 59.5,50"'
            elif "shape" not in parts and rest.lstrip(" ,").startswith("shape"):
                advice = f"a shape is {SHAPE_LETTERS} letters as the referee saved them, or is left out"
            raise Unreadable("bad-turn", f"{quoted(rest.strip())} is not understood; {advice}", line)
        parts |= found
        rest = rest[found.popitem()[1].end() :]
    return parts


def _refuse_mixed(placed: list[int], unplaced: list[int]) -> None:
    if placed and unplaced:
        advice = 'give "at" for every atom or for none'
        message = f"this atom has no position, but the one on line {placed[0]} has; {advice}"
        raise Unreadable("mixed-positions", message, unplaced[0])
