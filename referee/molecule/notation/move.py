"""One move, which is a turn or corrections, as a record has it or as a person types it."""

import re

from referee.core.lines import Line
from referee.core.players import parse_players
from referee.core.text import plain
from referee.core.verdict import Unreadable
from referee.core.words import quoted
from referee.molecule.corrections import (
    AcceptDoubt,
    AddAtom,
    ConfirmAtom,
    Correction,
    DropAtom,
    NamePlayers,
    SetAtom,
    Step,
    refusal,
)
from referee.molecule.notation.turn import ON, POSITION, Words, parse_turn, split_name, write_turn
from referee.molecule.players import MOST_PLAYERS, Seat, by_name_or_pen, split_seat
from referee.molecule.rules.moves import Draw
from referee.molecule.sheet import Sheet

_TOUCHING = r"(?:touching|on) (?P<touching>(?:#?[0-9]{1,4}+(?:, ?| and | )?){1,12}+)"
_SET = re.compile(r"#?([0-9]{1,4}) ?= ?(.+)")
_CORRECTION = re.compile(
    r"(?i)#?[0-9]+ ?=.*|drop #?(?P<drop>[0-9]{1,4})|add (?P<add>.+)|(?P<accept>accept)|name (?P<seats>.+=.+)"
)


def parse_move(line: Line, sheet: Sheet, coin: float) -> Draw | Step:
    """`red: 4 on 1 at 59,50` or `red: pass`.

    A typed move may lack the colon, the name or the place, and may be `red block`. It may also be
    corrections, between semicolons: `17=4`, `drop 17`, `add red 4 at 80,40`, `accept`, `name Ada=red`.
    """
    if line.number:
        return parse_turn(line, sheet, coin)
    parts = line.text.split("; ")
    if not line.name and _CORRECTION.fullmatch(parts[0]) and not by_name_or_pen(parts[0].split()[0], sheet):
        return Step([_parse_correction(text, sheet) for text in parts])
    name, text = (line.name, line.text) if line.name else split_name(line.text.rstrip("?"), sheet)
    try:
        if name or sheet.ordered:
            return parse_turn(Line(0, name or None, text.rstrip("?")), sheet, coin)
    except Unreadable as error:
        if error.fault.code != "bad-turn":
            raise
    forms = '"red 3 on 12", "red 2 at 80,40", "red 5", "red block" or "red pass"'
    raise Unreadable("bad-move", f"{quoted(line.whole)} is not a move; write it like {forms}")


def write_move(move: Draw | Step, sheet: Sheet, coin: float) -> str:
    if isinstance(move, Draw):
        return write_turn(move, sheet, coin)
    texts = map(write_correction, move.corrections)
    return "; ".join(text if kind == "set" else f"{kind} {text}".strip() for kind, text in texts)


def parse_seats(text: str | None) -> tuple[Seat, ...]:
    """`red,blue` or `Ada=red,Ben=blue`."""
    return () if text is None else tuple(map(split_seat, parse_players(text, 1, MOST_PLAYERS)))


def parse_set(text: str, sheet: Sheet) -> SetAtom | ConfirmAtom:
    """`17=4`, `17=red`, `17=red 4`, any of them with `on 12`, or `17=ok`."""
    mistake = refusal(f'{quoted(text)} is not a correction; write 17=4, 17=red, 17=ok or "17=on 12"')
    if not (order := _SET.fullmatch(" ".join(plain(text).split()))):
        raise mistake
    if order[2].lower() == "ok":
        return ConfirmAtom(int(order[1]))
    name, rest = split_name(order[2], sheet)
    words = Words(rest, [ON])
    if words.rest or words.keys() - {"value", "on"}:
        raise mistake
    return SetAtom(int(order[1]), words.number("value"), name or None, words.number("on"))


def parse_add(text: str, sheet: Sheet, at: tuple[float, float] | None = None) -> AddAtom:
    """`red 4 at 1200,850` or `red 4 touching 12,13`. With `at` known, `red 4` is enough."""
    name, rest = split_name(" ".join(plain(text).split()), sheet)
    words = Words(rest, [_TOUCHING, POSITION])
    touching = tuple(map(int, re.findall("[0-9]+", words.get("touching", ""))))
    if words.rest or not (name and "value" in words and (at or words.at or touching)):
        forms = '"red 4"' if at else '"red 4 touching 12,13" or "red 4 at 120,85"'
        raise refusal(f"{quoted(text)} is not an atom; write {forms}")
    return AddAtom(name, int(words["value"]), words.at or at, touching)


def write_correction(correction: Correction) -> tuple[str, str]:
    """Its kind, and the text that makes it again."""
    match correction:
        case SetAtom(atom, value, player, on):
            said = [player, value, on and f"on {on}"]
            return "set", f"{atom}={' '.join(str(part) for part in said if part is not None)}"
        case ConfirmAtom(atom):
            return "set", f"{atom}=ok"
        case DropAtom(atom):
            return "drop", str(atom)
        case AddAtom(player, value, at, touching):
            place = f" at {at[0]:g},{at[1]:g}" if at else ""
            others = f" touching {','.join(map(str, touching))}" if touching else ""
            return "add", f"{player} {value}{place}{others}"
        case AcceptDoubt():
            return "accept", ""
        case NamePlayers(seats):
            return "name", ", ".join(map("=".join, seats))


def _parse_correction(text: str, sheet: Sheet) -> Correction:
    match = _CORRECTION.fullmatch(text)
    if not match or not match.lastgroup:
        return parse_set(text, sheet)
    if match["add"]:
        return parse_add(match["add"], sheet)
    if match["seats"]:
        return NamePlayers(parse_seats(match["seats"]))
    return DropAtom(int(match["drop"])) if match["drop"] else AcceptDoubt()
