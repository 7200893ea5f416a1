"""What players may add to a record in any game, besides a move: `end`, free text, or the result."""

from collections.abc import Sequence
from typing import NamedTuple

from referee.core import limits
from referee.core.retired.endings import result_needed
from referee.core.retired.record import FREE_TEXT, Record, is_end, parse_line, says_unknown
from referee.core.text import plain
from referee.core.verdict import Illegal, Unreadable


class Aside(NamedTuple):
    key: str
    """`end`, `result`, `moves` or one of `FREE_TEXT`."""
    text: str = ""

    def __str__(self) -> str:
        return self.key if self.key == "end" else f"{self.key}: {' '.join(self.text.split())}"


END = Aside("end")


def parse_aside(typed: str, players: Sequence[str]) -> Aside | None:
    """None for anything else, which may be a move."""
    if len(typed) > limits.LINE_LENGTH:
        return None
    line = parse_line(" ".join(plain(typed).split()), 0)
    key = (line.name or "").casefold()
    if not key or key in map(str.casefold, players):
        return END if is_end(line.text.partition("//")[0]) else None
    return Aside(key, line.text) if key in (*FREE_TEXT, "result", "moves") else None


def with_aside(record: Record, text: str, aside: Aside, players: Sequence[str]) -> str:
    """`text`, which `record` was read from, with the line in its place. The caller replays it to check it.

    A result for a game with no turns reports a game that nobody recorded.
    """
    lines, new = text.removesuffix("\n").split("\n"), [str(aside)]
    if aside != END and aside.key in map(str.casefold, players):
        raise Unreadable("bad-value", f'"{aside.key}:" would be read as a turn of the player of that name')
    if aside.key == "moves":
        if record.turns or not says_unknown(aside.text):
            raise Unreadable("bad-value", '"moves: unknown" is for a game with no turns on record')
        raise result_needed(players)
    if aside == END and (record.end or record.unrecorded):
        raise Illegal("game-over", "the game has ended already")
    if aside.key == "result" and not (record.turns or record.unrecorded or record.end):
        new.insert(0, "moves: unknown")
    given = {line.name: line for line in record.free_text if line.name != "note"} | record.headers
    if old := given.get(aside.key):
        lines[old.number - 1 : old.number] = new
    elif aside.key in FREE_TEXT and aside.key != "note":
        lines.insert(header_place(record), str(aside))
    else:
        lines += new
    return "".join(f"{line}\n" for line in lines)


def header_place(record: Record) -> int:
    """How many lines stand above a new `key: value` line."""
    above = record.headers.get("players") or record.headers.get("game")
    return above.number if above else 0
