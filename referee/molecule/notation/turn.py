"""The words of one turn, such as `4 on 1 at 59,50`, which corrections use too. No pattern can run long."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import NoReturn

from referee.core.lines import Line
from referee.core.verdict import Unreadable
from referee.core.words import quoted
from referee.molecule.doubts import ABOUT_ATOM
from referee.molecule.players import by_name_or_pen, player_called, word_for
from referee.molecule.rules.moves import BLANK_ATOM, Draw
from referee.molecule.rules.touches import RAYS
from referee.molecule.sheet import Doubt, Reading, Sheet

LARGEST_ERROR = 20

_NUMBER = r"(?:[0-9]{1,4}(?:\.[0-9]{1,17})?|\.[0-9]{1,17})"
_UNIT = r" ?(?:mm)?"
MM = rf"({_NUMBER}){_UNIT}"
POSITION = rf"at ?\(? ?(?P<x>-?{_NUMBER}){_UNIT} ?[,; ] ?(?P<y>-?{_NUMBER}){_UNIT} ?\)?"

# The number, "pass" or "block", as in "draws a 4" or "blocks 12". Its parts follow in any order.
_ACTION = (
    r"(?:(?:draws?|puts?|plays?|starts?) )?(?:a (?:new )?)?"
    r"(?:(?P<value>-?[0-9]{1,4})(?![0-9]|[.,][0-9])|(?P<pass>pass(?:es)?)\b"
    r"|(?P<block>block(?:s|er)?)\b(?: (?:atom ?)?#?(?P<host>[0-9]{1,4}))?)"
)
ON = r"on ?(?:atom ?)?#?(?P<on>[0-9]{1,4})"
_PARTS = (
    ON,
    POSITION,
    rf"size ?(?P<size>{_NUMBER}){_UNIT}",
    rf"within ?(?P<within>{_NUMBER}){_UNIT}",
    rf"shape (?P<shape>[a-z]{{{RAYS}}})\b",
    r"style ?(?P<style>[0-9]{1,9})",
    r"(?P<checked>checked)",
)
# All that stands before the action or the supporter.
_UNKNOWN_NAME = re.compile(rf"(?i)([^0-9]*?)(?:(?:^|[ :]+)(?={_ACTION}|{ON})|$)")
_VALUE_FIRST = re.compile(r"(?i)^([0-9]{1,2}) (?!(?:on|at|touching)(?![a-z]))(.+?)(?= on| at| touching|$)")
"""As in "4 red on 2"."""

_CODED_DOUBT = re.compile(r"\[([a-z-]+)(?:: (.+ [1-5]))?\]")
# Releases 0.1 and 0.2 saved sentences without a code, and people may write the first of these.
_WORDED_DOUBTS = {
    "other-reading": re.compile(r"may be a [1-5](?:, a [1-5])*+(?: or a [1-5])?"),
    "likelier-foul": re.compile(r"looks more like a [1-5], which would be a foul"),
}


class Words(dict[str, str]):
    """An action and its parts, by the names of their groups. `rest` is what was not understood."""

    def __init__(self, text: str, parts: Iterable[str]) -> None:
        self.rest = " ".join(text.lower().split()).rstrip(".,;")
        self._take(_ACTION)
        left = [] if "pass" in self else [POSITION] if "host" in self else list(parts)
        while self.rest and (part := next((one for one in left if self._take(rf"[ ,]*+{one}")), None)):
            left.remove(part)

    def number(self, key: str) -> int | None:
        return int(self[key]) if key in self else None

    @property
    def at(self) -> tuple[float, float] | None:
        return (float(self["x"]), float(self["y"])) if "x" in self else None

    def _take(self, pattern: str) -> bool:
        if match := re.match(pattern, self.rest):
            self.update((key, word) for key, word in match.groupdict().items() if word)
            self.rest = self.rest[match.end() :]
        return bool(match)


def parse_turn(line: Line, sheet: Sheet, coin: float) -> Draw:
    """One that is typed at a door, and so has no line number, may lack the name or the place."""
    text, marked, remark = line.text.partition("?")
    words = Words(text, _PARTS)

    def refuse(message: str) -> NoReturn:
        raise Unreadable("bad-turn", message, line.number)

    if line.number and line.name is None:
        refuse(f'{quoted(line.whole)} is not a turn; a turn looks like "{sheet.players[0]}: 5 at 40,50"')
    if not ("value" in words or "pass" in words or ("block" in words and not line.number)):
        refuse(f'{quoted(text.strip())} is not a move; write a number, as in "4 on 1 at 59,50", or "pass"')
    if words.rest:
        refuse(f"{quoted(words.rest.strip())} is not understood; {_advice(words.rest)}")
    player = line.name and player_called(line.name, sheet, line.number)
    value = 1 if "block" in words else words.number("value")
    on = words.number("host" if "host" in words else "on")
    needs_place = line.number and on is None and 0 < (value or 0) < 5
    if not words.at and (needs_place or words.keys() & {"size", "within", "shape"}):
        instead = ', or a supporter, as in "on 1"' if words.keys() == {"value"} else ""
        where = ', before the "?"' if marked else ""
        refuse(f'this {value} needs a position, as in "at 59,50"{instead}{where}')
    doubts = (_read_doubt(part, player or "", sheet, line.number) for part in remark.strip().split("; "))
    ring = replace(
        BLANK_ATOM,
        diameter=float(words.get("size", coin)),
        error=read_error(words.get("within", "0"), line.number),
        doubts=tuple(doubts) if marked else (),
        checked="checked" in words,
        line=line.number or None,
        shape=words.get("shape", ""),
        style=words.number("style"),
    )
    return Draw(player, value, on, words.at, "block" in words, ring)


def write_turn(move: Draw, sheet: Sheet, usual_size: float | None = None) -> str:
    """The usual size goes without saying."""
    name, atom = f"{word_for(move.player, sheet)}: " if move.player else "", move.atom(0, usual_size or 0)
    if move.value is None:
        return f"{name}pass"
    parts = [
        f"{name}{move.value}",
        move.on is not None and f"on {move.on}",
        move.at and f"at {write_mm(atom.x)},{write_mm(atom.y)}",
        move.at and atom.diameter != usual_size and f"size {write_mm(atom.diameter)}",
        atom.error and write_error(atom.error),
        atom.shape and f"shape {atom.shape}",
        atom.style is not None and f"style {atom.style}",
        atom.checked and "checked",
        atom.doubts and f"? {'; '.join(_write_doubt(doubt, sheet) for doubt in atom.doubts)}",
    ]
    return " ".join(part for part in parts if isinstance(part, str) and part)


def split_name(text: str, sheet: Sheet) -> tuple[str, str]:
    """A player's name may hold a number, as "blue 2" does, so the longest that is known comes first."""
    swapped = _VALUE_FIRST.sub(r"\2 \1", text)
    for words in (text.split(" "), swapped.split(" ")):
        for length in range(len(words), 0, -1):
            name, rest = " ".join(words[:length]).rstrip(":"), " ".join(words[length:])
            if by_name_or_pen(name, sheet) and (not name.isdigit() or re.match(_ACTION, rest)):
                return name, rest
    start = _UNKNOWN_NAME.match(swapped)
    return (start[1], swapped[start.end() :]) if start else ("", text)


def read_error(text: str, line: int | None) -> float:
    if float(text) > LARGEST_ERROR:
        raise Unreadable("bad-turn", f'"within" is at most {LARGEST_ERROR} mm', line)
    return float(text)


def write_error(error: float) -> str:
    return f"within {write_mm(min(error, LARGEST_ERROR))}"


def write_mm(length: float) -> str:
    return f"{length:.6f}".rstrip("0").rstrip(".")


def one_line(text: str) -> str:
    """Two slashes would start a comment."""
    return " ".join(re.sub("/+", "/", text).split())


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


def _write_doubt(doubt: Doubt, sheet: Sheet) -> str:
    others = ", ".join(f"{word_for(player, sheet)} {value}" for value, player, _ in doubt.readings)
    return one_line(doubt.words) or f"[{doubt.code}{others and ': '}{others}]"
