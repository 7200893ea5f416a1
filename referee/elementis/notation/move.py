"""A move and a mode, as people write them."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from referee.core.lines import Line, parse_line
from referee.core.verdict import Unreadable
from referee.core.words import listing, quoted
from referee.elementis.notation.players import find_by_name_or_seat, spoken, too_few
from referee.elementis.rules.board import Element, Mode, Move

PUNCTUATION = "\"'.,;! \t"

_ELEMENTS = {name: element for element in Element for name in (str(element), str(element)[0])}
_CELL = r"(?P<column>[a-z])\s?(?P<row>[0-9]{1,3})"
_PIECE = r"(?P<element>[faew])(?P<owner>[1-4])"
_SIGNS, _AT = r"[\s,;:=-]", r"\s+(?:at|on)\s+"
# In this order, so that in "F1 a2" the cell comes first.
_FORMS = [
    re.compile(form)
    for form in (
        rf"{_CELL}{_SIGNS}*(?P<element>[a-z]+)(?P<owner>)",
        rf"(?P<element>[a-z]+?)(?P<owner>)(?:{_AT}|{_SIGNS}*){_CELL}",
        rf"{_CELL}(?:{_AT}|{_SIGNS}+){_PIECE}",
        rf"{_PIECE}(?:{_AT}|{_SIGNS}+){_CELL}",
    )
]
_TURN_NUMBER = re.compile(r"(?i)(?:#|(?:turn|move)\s*)[0-9]{1,4}[\s.:)-]+")
_NUMBER_FIRST = re.compile(r"([0-9]{1,4})[\s,;-]+(.*)")
_NUMBERED = re.compile(r"(?i)\s*(?:(?:#|turn|move)\s*([0-9]{1,4})\b|\(?([0-9]{1,4})[.)])")
_AFTER_A_NAME = re.compile(r"(?i)[\s,;-]+(?:plays\s+)?")


def parse_move(line: Line, players: Sequence[str], *, numbers_count_turns: bool = False) -> Move:
    """`b1 fire`, perhaps with its player, who is named before it or by the piece, as in `b1 F2`."""
    name, text = _name_and_move(line, players)
    if name and numbers_count_turns and name.isdecimal():
        name = None
    if name and not read_move(text) and name.casefold() not in map(str.casefold, players):
        name, text = None, f"{name}: {text}"  # "b1: fire"
    if not (found := read_move(text)):
        raise Unreadable("bad-move", _what_is_wrong(text), line.number)
    move, owner = found
    if owner > len(players):
        message = f"{quoted(text)} is a piece of player {owner}, but {too_few(players, owner)}"
        raise Unreadable("unknown-owner", message, line.number)
    player = find_by_name_or_seat(name, players, line.number) if name else None
    if owner and player not in (None, players[owner - 1]):
        seat = players.index(player)
        message = f"{spoken(players)[seat]}'s pieces have the number {seat + 1}, unlike {quoted(text)}"
        raise Unreadable("bad-move", message, line.number)
    return Move(move.column, move.row, move.element, players[owner - 1] if owner else player)


def write_move(move: Move, players: Sequence[str]) -> str:
    return f"{spoken(players)[players.index(move.player)]}: {move}" if move.player else str(move)


@lru_cache(maxsize=4096)  # an archive has few distinct moves, and matching one takes as long as playing it
def read_move(text: str) -> tuple[Move, int] | None:
    """The cell and the element alone, and the owner's number on the piece, or 0."""
    match = _match(text)
    if not match or match["element"] not in _ELEMENTS:
        return None
    move = Move(ord(match["column"]) - ord("a"), int(match["row"]) - 1, _ELEMENTS[match["element"]])
    return move, int(match["owner"] or 0)


def numbers_count_turns(turns: Sequence[Line], players: Sequence[str]) -> bool:
    """Numbers before the moves count the turns if they rise by one, unless they could all be players."""
    numbered = ((place, line) for place, line in enumerate(turns, 1) if line.typed[:1] < "A")
    names = ((place, _name_and_move(line, players)[0]) for place, line in numbered)
    numbers = {place: int(name) for place, name in names if name and name.isdecimal()}
    offsets = {number - place for place, number in numbers.items()}
    if offsets == {0}:
        return any(str(number) not in players for number in numbers.values())
    return len(numbers) > 1 and len(offsets) == 1 and max(numbers.values()) > len(players)


def refuse_missing_turn(turns: Sequence[Line]) -> None:
    """A move with no name is known only by its place. Numbers may count rounds, or start again at 1."""
    numbered = ((at, line, found) for at, line in enumerate(turns) if (found := _NUMBERED.match(line.typed)))
    numbers = [(at, line, int(found[1] or found[2])) for at, line, found in numbered]
    for (before, _, last), (at, line, number) in pairwise(numbers):
        if not line.name and number != 1 and not 0 <= number - last <= at - before:
            message = (
                f"turn {number} follows turn {last}; add any move that is missing, and put them in order"
            )
            raise Unreadable("bad-move", message, line.number)


def parse_mode(text: str, line: int | None = None) -> Mode:
    # The designer's own notes spell it with one s.
    word = text.lower().strip(PUNCTUATION).removesuffix("mode").strip().replace("aggresive", "aggressive")
    if word not in tuple(Mode):
        raise Unreadable("unknown-mode", f"{quoted(text)} is not a mode; write {listing(Mode, 'or')}", line)
    return Mode(word)


def _match(text: str) -> re.Match[str] | None:
    words = text.lower().strip(PUNCTUATION)
    return next(filter(None, (form.fullmatch(words) for form in _FORMS)), None)


def _name_and_move(line: Line, players: Sequence[str]) -> tuple[str | None, str]:
    """What stands before the move, a name or a bare number, and the move's own text."""
    if line.name in players or (not line.name and read_move(line.text)):
        return line.name, line.text
    if number := _TURN_NUMBER.match(line.whole):
        line = parse_line(line.whole[number.end() :])
    if line.name:
        return line.name, line.text
    if numbered := _NUMBER_FIRST.fullmatch(line.text):
        return numbered[1], numbered[2]
    for name in spoken(players):
        gap = _AFTER_A_NAME.match(line.text, len(name))
        if gap and line.text[: len(name)].casefold() == name.casefold() and read_move(line.text[gap.end() :]):
            return name, line.text[gap.end() :]
    return None, line.text


def _what_is_wrong(text: str) -> str:
    if text.lower().strip(PUNCTUATION) == "pass":
        return 'nobody passes in Elementis; write a cell and an element, such as "b1 fire"'
    if match := _match(text):
        return f"{quoted(match['element'])} is not an element; write {listing(Element, 'or')}"
    return f'{quoted(text)} is not a move; write one cell and one element, such as "b1 fire"'
