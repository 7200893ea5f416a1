"""One turn or correction, as a record has it or as a person types it. No pattern here can run long."""

import re
from collections.abc import Callable
from typing import NamedTuple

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
from referee.molecule.doubts import ABOUT_ATOM
from referee.molecule.players import MOST_PLAYERS, Seat, by_name_or_pen, player_called, split_seat
from referee.molecule.rules.moves import Draw
from referee.molecule.rules.touches import RAYS
from referee.molecule.sheet import Atom, Doubt, Reading, Sheet

LARGEST_ERROR = 20

_NUMBER = r"[0-9]{1,4}(?:\.[0-9]{1,17})?|\.[0-9]{1,17}"
_SIGNED = rf"(-?(?:{_NUMBER})) ?(?:mm)?"
MM = rf"({_NUMBER}) ?(?:mm)?"
POSITION = rf"at ?\(? ?{_SIGNED} ?[,; ] ?{_SIGNED} ?\)?"

# The number, "pass" or "block", as in "draws a 4" or "blocks 12". Its parts follow in any order.
_ACTION = (
    r"(?:(?:draws?|puts?|plays?|starts?) )?(?:a (?:new )?)?"
    r"(?:(?P<value>-?[0-9]{1,4})(?![0-9]|[.,][0-9])|(?P<pass>pass(?:es)?)\b"
    r"|(?P<block>block(?:s|er)?)\b(?: (?:atom ?)?#?(?P<host>[0-9]{1,4}))?)"
)
_PARTS = {
    "on": re.compile(r"[ ,]*+on ?(?:atom ?)?#?([0-9]{1,4})"),
    "at": re.compile(rf"[ ,]*+{POSITION}"),
    "size": re.compile(rf"[ ,]*+size ?{MM}"),
    "within": re.compile(rf"[ ,]*+within ?{MM}"),
    "shape": re.compile(rf"[ ,]*+shape ([a-z]{{{RAYS}}})\b"),
    "style": re.compile(r"[ ,]*+style ?([0-9]{1,9})"),
    "checked": re.compile(r"[ ,]*+(checked)"),
}
_PARTS_OF_ADDED = {
    "touching": re.compile(r"[ ,]*+(?:touching|on) ((?:#?[0-9]{1,4}+(?:, ?| and | )?){1,12}+)"),
    "at": _PARTS["at"],
}
# All that stands before the action or the supporter.
_UNKNOWN_NAME = re.compile(rf"(?i)([^0-9]*?)(?:(?:^|[ :]+)(?={_ACTION}|on ?(?:atom ?)?#?[0-9])|$)")
_VALUE_FIRST = re.compile(r"(?i)^([0-9]{1,2}) (?!(?:on|at|touching)(?![a-z]))(.+?)(?= on| at| touching|$)")
"""As in "4 red on 2"."""
_SET = re.compile(r"#?([0-9]{1,4}) ?= ?(.+)")
_CORRECTION = re.compile(
    r"(?i)#?[0-9]+ ?=.*|drop #?(?P<drop>[0-9]{1,4})|add (?P<add>.+)|(?P<accept>accept)|name (?P<seats>.+=.+)"
)

_CODED_DOUBT = re.compile(r"\[([a-z-]+)(?:: (.+ [1-5]))?\]")
# Releases 0.1 and 0.2 saved sentences without a code, and people may write the first of these.
_WORDED_DOUBTS = {
    "other-reading": re.compile(r"may be a [1-5](?:, a [1-5])*+(?: or a [1-5])?"),
    "likelier-foul": re.compile(r"looks more like a [1-5], which would be a foul"),
}


class _Words(NamedTuple):
    """What follows the player's name."""

    action: dict[str, str]
    parts: dict[str, re.Match[str]]

    @property
    def value(self) -> int | None:
        return int(self.action["value"]) if "value" in self.action else None

    @property
    def on(self) -> int | None:
        return int(self.parts["on"][1]) if "on" in self.parts else None

    @property
    def at(self) -> tuple[float, float] | None:
        return (float(self.parts["at"][1]), float(self.parts["at"][2])) if "at" in self.parts else None


def parse_move(line: Line, sheet: Sheet, coin: float) -> Draw | Step:
    """`red: 4 on 1 at 59,50` or `red: pass`.

    A typed move may lack the colon, the name or the place, and may be `red block`. It may also be
    corrections, between semicolons: `17=4`, `drop 17`, `add red 4 at 80,40`, `accept`, `name Ada=red`.
    """
    if line.number:
        return _draw(line, sheet, coin)
    parts = line.text.split("; ")
    if not line.name and _CORRECTION.fullmatch(parts[0]) and not by_name_or_pen(parts[0].split()[0], sheet):
        return Step([_parse_correction(text, sheet) for text in parts])
    name, text = (line.name, line.text) if line.name else _split_name(line.text.rstrip("?"), sheet)
    try:
        if name or sheet.ordered:
            return _draw(Line(0, name or None, text.rstrip("?")), sheet, coin)
    except Unreadable as error:
        if error.fault.code != "bad-turn":
            raise
    forms = '"red 3 on 12", "red 2 at 80,40", "red 5", "red block" or "red pass"'
    raise Unreadable("bad-move", f"{quoted(line.whole)} is not a move; write it like {forms}")


def write_move(move: Draw | Step, word_for: Callable[[str], str], usual_size: float | None) -> str:
    """`word_for` gives the word that stands for a player. The usual size goes without saying."""
    if isinstance(move, Step):
        texts = map(write_correction, move.corrections)
        return "; ".join(text if kind == "set" else f"{kind} {text}".strip() for kind, text in texts)
    name, atom = f"{word_for(move.player)}: " if move.player else "", move.atom(0, usual_size or 0)
    if move.value is None:
        return f"{name}pass"
    parts = [
        f"{name}{move.value}",
        move.on is not None and f"on {move.on}",
        move.at and f"at {write_mm(atom.x)},{write_mm(atom.y)}",
        move.at and atom.diameter != usual_size and f"size {write_mm(atom.diameter)}",
        atom.error and f"within {write_mm(min(atom.error, LARGEST_ERROR))}",
        atom.shape and f"shape {atom.shape}",
        atom.style is not None and f"style {atom.style}",
        atom.checked and "checked",
        atom.doubts and f"? {'; '.join(_write_doubt(doubt, word_for) for doubt in atom.doubts)}",
    ]
    return " ".join(part for part in parts if isinstance(part, str) and part)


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
    name, rest = _split_name(order[2], sheet)
    words = _read_words(rest, {"on": _PARTS["on"]}, lambda _: mistake)
    if words.action.keys() - {"value"}:
        raise mistake
    return SetAtom(int(order[1]), words.value, name or None, words.on)


def parse_add(text: str, sheet: Sheet, at: tuple[float, float] | None = None) -> AddAtom:
    """`red 4 at 1200,850` or `red 4 touching 12,13`. With `at` known, `red 4` is enough."""
    forms = '"red 4"' if at else '"red 4 touching 12,13" or "red 4 at 120,85"'
    mistake = refusal(f"{quoted(text)} is not an atom; write {forms}")
    name, rest = _split_name(" ".join(plain(text).split()), sheet)
    words = _read_words(rest, _PARTS_OF_ADDED, lambda _: mistake)
    touching = re.findall("[0-9]+", words.parts["touching"][1]) if "touching" in words.parts else []
    if not name or words.value is None or not (at or words.parts):
        raise mistake
    return AddAtom(name, words.value, words.at or at, tuple(map(int, touching)))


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
            return (
                "add",
                f"{player} {value}{place}{' touching ' * bool(touching)}{','.join(map(str, touching))}",
            )
        case AcceptDoubt():
            return "accept", ""
        case NamePlayers(seats):
            return "name", ", ".join(map("=".join, seats))


def read_error(text: str, line: int | None) -> float:
    if float(text) > LARGEST_ERROR:
        raise Unreadable("bad-turn", f'"within" is at most {LARGEST_ERROR} mm', line)
    return float(text)


def write_mm(length: float) -> str:
    return f"{length:.6f}".rstrip("0").rstrip(".")


def one_line(text: str) -> str:
    """Two slashes would start a comment."""
    return " ".join(re.sub("/+", "/", text).split())


def _parse_correction(text: str, sheet: Sheet) -> Correction:
    match = _CORRECTION.fullmatch(text)
    if not match or not match.lastgroup:
        return parse_set(text, sheet)
    if match["add"]:
        return parse_add(match["add"], sheet)
    if match["seats"]:
        return NamePlayers(parse_seats(match["seats"]))
    return DropAtom(int(match["drop"])) if match["drop"] else AcceptDoubt()


def _split_name(text: str, sheet: Sheet) -> tuple[str, str]:
    """A player's name may hold a number, as "blue 2" does, so the longest that is known comes first."""
    swapped = _VALUE_FIRST.sub(r"\2 \1", text)
    for words in (text.split(" "), swapped.split(" ")):
        for length in range(len(words), 0, -1):
            name, rest = " ".join(words[:length]).rstrip(":"), " ".join(words[length:])
            if by_name_or_pen(name, sheet) and (not name.isdigit() or re.match(_ACTION, rest)):
                return name, rest
    start = _UNKNOWN_NAME.match(swapped)
    return (start[1], swapped[start.end() :]) if start else ("", text)


def _read_words(text: str, known: dict[str, re.Pattern[str]], mistake: Callable[[str], Unreadable]) -> _Words:
    """`mistake` is given what is not understood."""
    rest = " ".join(text.lower().split()).rstrip(".,;")
    action = re.match(_ACTION, rest)
    words = _Words({key: word for key, word in action.groupdict().items() if word} if action else {}, {})
    rest = rest[action.end() :] if action else rest
    while rest:
        matches = ((word, part.match(rest)) for word, part in known.items() if word not in words.parts)
        if not (found := next(((word, match) for word, match in matches if match), None)):
            raise mistake(rest)
        words.parts[found[0]] = found[1]
        rest = rest[found[1].end() :]
    return words


def _draw(line: Line, sheet: Sheet, coin: float) -> Draw:
    text, marked, doubts = line.text.partition("?")

    def mistake(message: str) -> Unreadable:
        return Unreadable("bad-turn", message, line.number)

    if line.number and line.name is None:
        raise mistake(
            f'{quoted(line.whole)} is not a turn; a turn looks like "{sheet.players[0]}: 5 at 40,50"'
        )
    action = re.match(_ACTION, " ".join(text.lower().split()))
    if not action or (line.number and action["block"]):
        raise mistake(
            f'{quoted(text.strip())} is not a move; write a number, as in "4 on 1 at 59,50", or "pass"'
        )
    known = {} if action["pass"] else {"at": _PARTS["at"]} if action["host"] else _PARTS
    words = _read_words(
        text, known, lambda rest: mistake(f"{quoted(rest.strip())} is not understood; {_advice(rest)}")
    )
    player = line.name and player_called(line.name, sheet, line.number)
    value, parts = 1 if action["block"] else words.value, words.parts
    needs_place = line.number and words.on is None and 0 < (value or 0) < 5
    if not words.at and (needs_place or parts.keys() & {"size", "within", "shape"}):
        lack = 'a position, as in "at 59,50"' + ("" if parts else ', or a supporter, as in "on 1"')
        raise mistake(f"this {value} needs {lack}" + ', before the "?"' * bool(marked))
    said = {word: match[1] for word, match in parts.items()}
    ring = Atom(
        0,
        "",
        0,
        0,
        0,
        float(said.get("size", coin)),
        error=read_error(said.get("within", "0"), line.number),
        doubts=tuple(
            _read_doubt(part, player or "", sheet, line.number)
            for part in doubts.strip().split("; ")
            if marked
        ),
        checked="checked" in said,
        line=line.number or None,
        shape=said.get("shape", ""),
        style=int(said["style"]) if "style" in said else None,
    )
    return Draw(
        player,
        value,
        int(action["host"]) if action["host"] else words.on,
        words.at,
        bool(action["block"]),
        ring,
    )


def _advice(rest: str) -> str:
    if re.match(r"[,;.]? ?[0-9]", rest):
        return 'a position is two numbers, with a point for decimals, as in "at 59.5,50"'
    if rest.lstrip(" ,").startswith("shape"):
        return f"a shape is {RAYS} letters as the referee saved them, or is left out"
    return 'after the number may come "on 1", "at 59,50" and "size 21", each once'


def _read_doubt(text: str, player: str, sheet: Sheet, line: int) -> Doubt:
    """`[no-atom]`, `[other-reading: red 2, blue 3]`, or a person's own words."""
    if (coded := _CODED_DOUBT.fullmatch(text)) and coded[1] in ABOUT_ATOM:
        others = re.findall(r"([^,]+) ([1-5])(?:, |$)", coded[2] or "")
        readings = (Reading(int(value), player_called(who, sheet, line), 0) for who, value in others)
        return Doubt(coded[1], readings=tuple(readings))
    for code, worded in _WORDED_DOUBTS.items():
        if worded.fullmatch(text):
            return Doubt(code, readings=tuple(Reading(int(n), player, 0) for n in re.findall("[1-5]", text)))
    return Doubt("marked", words=text)


def _write_doubt(doubt: Doubt, word_for: Callable[[str], str]) -> str:
    others = ", ".join(f"{word_for(player)} {value}" for value, player, _ in doubt.readings)
    return one_line(doubt.words) or f"[{doubt.code}{others and ': '}{others}]"
