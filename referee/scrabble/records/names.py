"""Who plays, going by the turns of a scorepad that has no `players:` line."""

from collections import Counter
from collections.abc import Sequence
from difflib import get_close_matches
from itertools import cycle

from referee.core.retired.record import Line
from referee.core.verdict import Unreadable
from referee.scrabble.records.notation import parse_move
from referee.scrabble.records.turns import TURNS

_MOST_NAMES = 8
"""With more, a scorepad has worse faults than a misspelt name."""


def names_in(turns: Sequence[Line]) -> list[str]:
    """In the order that they first move. A misspelt name is left out, so that it makes no third player."""
    names: dict[str, str] = {}
    movers = []
    for line in turns:
        if line.name:
            names.setdefault(line.name.casefold(), line.name)
            movers += [line.name.casefold()] if _kind(line.text) in TURNS else []
    if len(names) <= _MOST_NAMES and not _take_turns(movers):
        # The rarest is the likeliest slip, and of two as rare, the later.
        for name, _ in Counter(movers).most_common()[::-1]:
            meant = get_close_matches(name, names.keys() - {name}, 1)
            if meant and _take_turns([meant[0] if mover == name else mover for mover in movers]):
                return [spelling for key, spelling in names.items() if key != name]
    return list(names.values())


def with_name(line: Line) -> Line:
    """Takes the first word for the name, where a turn has no colon."""
    name, text = [*line.text.split(maxsplit=1), "", ""][:2]
    remark = name.islower() and text.replace(" ", "").isalpha() and text.islower() and _kind(text) == "play"
    if line.name or remark or not (name[:1].isalpha() and text):
        return line
    return line._replace(name=name, text=text)


def _kind(text: str) -> str:
    try:
        return parse_move(text).kind
    except Unreadable:
        return "play"


def _take_turns(movers: Sequence[str]) -> bool:
    return all(mover == due for mover, due in zip(movers, cycle(dict.fromkeys(movers))))
