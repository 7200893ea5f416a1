"""Who plays, also in a record that does not list them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import cycle

from referee.core.lines import Line, is_end
from referee.core.players import parse_players, split_result
from referee.core.record import Record
from referee.core.verdict import Unreadable
from referee.scrabble.notation.move import is_move, kind_of
from referee.scrabble.rules.move import TURNS

FEWEST_PLAYERS, MOST_PLAYERS = 2, 4
_MOST_NAMES = 8
"""With more, a scorepad has worse faults than a misspelt name."""


def read_players(record: Record) -> tuple[str, ...]:
    if "players" in record.headers or record.names:
        return record.players(FEWEST_PLAYERS, MOST_PLAYERS)
    if scores := record.headers.get("scores"):
        names = [name for name, _ in split_result(scores.text, (), scores.number)]
        return parse_players(names, FEWEST_PLAYERS, MOST_PLAYERS, scores.number)
    if record.turns and all(len(re.findall("[,;]", turn.text)) > 1 for turn in record.turns[:3]):
        message = 'a spreadsheet needs a row for each turn, under a header such as "player, formula, score"'
        raise Unreadable("bad-players", f'{message}; any other record needs "players: Ada, Ben"')
    worded = (line if line.name else Line(0, *line.text.partition(" ")[::2]) for line in record.turns)
    names = names_in([line for line in worded if is_move(line.text)])
    example = ", ".join(names) if FEWEST_PLAYERS <= len(names) <= MOST_PLAYERS else "Ada, Ben"
    raise Unreadable("bad-players", f'the record does not say who plays; add "players: {example}"')


def names_in(turns: Sequence[Line]) -> list[str]:
    """In the order that they first move. A misspelt name is left out, so that it makes no third player."""
    from difflib import get_close_matches

    kinds = [(line.name, kind_of(line.text)) for line in _without_late_remarks(turns) if line.name]
    names = {name.casefold(): name for name, kind in kinds[::-1] if kind not in ("total", "")}
    movers = [name.casefold() for name, kind in kinds if kind in TURNS]
    names = {key: names[key] for key in (*movers, *names)}
    if len(names) <= _MOST_NAMES and not _take_turns(movers):
        # The rarest is the likeliest slip, and of two as rare, the later.
        for name, _ in Counter(movers).most_common()[::-1]:
            meant = get_close_matches(name, names.keys() - {name}, 1)
            if meant and _take_turns([meant[0] if mover == name else mover for mover in movers]):
                return [spelling for key, spelling in names.items() if key != name]
    # Before everyone has moved, the rows that were prepared ahead show who plays.
    return list(names.values() if len(names) > 1 else dict.fromkeys(name for name, _ in kinds))


def _without_late_remarks(turns: Sequence[Line]) -> Iterator[Line]:
    """Once everyone has had a turn, a row such as "Teacher, Mrs Jones" seats nobody."""
    seen, is_late = set[str](), False
    for line in turns:
        name = line.key
        is_late = is_late or (name in seen if name else is_end(line.text))
        if name in seen or not (is_late and len(seen) > 1) or is_move(line.text):
            seen |= {name} - {""}
            yield line


def _take_turns(movers: Sequence[str]) -> bool:
    return all(mover == due for mover, due in zip(movers, cycle(dict.fromkeys(movers))))
