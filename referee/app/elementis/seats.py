"""Who sits where. A machine's level is part of its name, so the record alone resumes a game."""

import re
from collections.abc import Sequence

from referee.core.retired.record import split_list
from referee.core.text import plain
from referee.core.verdict import Unreadable
from referee.core.words import listing
from referee.elementis.machine.levels import Level
from referee.elementis.records.notation import spoken
from referee.elementis.records.parsing import read_players

DEFAULT_SEATS = "human,medium"

_LEVELS = {level.value: level for level in Level} | dict.fromkeys(("machine", "computer"), Level.HARD)
_MACHINE = re.compile(rf"Machine(?: [1-4])? \(({'|'.join(Level)})\)", re.IGNORECASE)


def player_names(seats: str) -> tuple[str, ...]:
    """`Ada,hard` is Ada and `Machine (hard)`."""
    words = split_list(plain(seats))
    machines = sum(word.lower() in _LEVELS for word in words)
    names = []
    for seat, word in enumerate(words, 1):
        if level := _LEVELS.get(word.lower()):
            names.append(f"Machine {seat} ({level})" if machines > 1 else f"Machine ({level})")
        else:
            names.append(f"Player {seat}" if word.lower() == "human" else word)
    return read_players(", ".join(names), None)


def levels(players: Sequence[str], seats: str | None) -> list[Level | None]:
    """The machine in each seat, or None for a person. `seats` can hand a recorded player's seat to either."""
    names = player_names(seats) if seats else players
    found = [_MACHINE.fullmatch(name) for name in names]
    if len(names) != len(players) or not all(
        machine or name.casefold() in (player.casefold(), f"player {seat}")
        for seat, (name, player, machine) in enumerate(
            zip(spoken(names), spoken(players), found, strict=True), 1
        )
    ):
        message = (
            f"this game is between {listing(spoken(players))}; "
            "give each seat its own name, human or a level, or start a new game in another file"
        )
        raise Unreadable("other-game", message)
    return [Level(machine[1].lower()) if machine else None for machine in found]
