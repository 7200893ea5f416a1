"""Who plays. Unnamed players are "1" to "4"."""

import re
from collections.abc import Sequence

from referee.core.players import find_player, parse_players
from referee.core.verdict import Unreadable
from referee.core.words import quoted
from referee.elementis.rules.board import FEWEST_PLAYERS, MOST_PLAYERS

_COUNT = re.compile(r"(?i)\W*(\d+)\s*(?:players)?\W*")
# `2`, `Player 2` or `P2`, perhaps after a turn's number.
_SEAT = re.compile(r"(?i)(?:[0-9]+ )?(?:player ?|p)?([1-4])")


def unnamed(seats: int) -> tuple[str, ...]:
    return tuple(str(seat) for seat in range(1, seats + 1))


def spoken(players: Sequence[str]) -> list[str]:
    """The names for a sentence, in which unnamed players are "Player 1" and "Player 2"."""
    is_unnamed = tuple(players) == unnamed(len(players))
    return [f"Player {player}" if is_unnamed else player for player in players]


def read_players(names: Sequence[str], line: int | None = None) -> tuple[str, ...]:
    """From their names, or from how many they are."""
    if not (count := _COUNT.fullmatch(", ".join(names))):
        return parse_players(names, FEWEST_PLAYERS, MOST_PLAYERS, line)
    if count[1] not in map(str, range(FEWEST_PLAYERS, MOST_PLAYERS + 1)):
        message = f"the game takes {FEWEST_PLAYERS} to {MOST_PLAYERS} players, not {quoted(count[1])}"
        raise Unreadable("bad-players", message, line)
    return unnamed(int(count[1]))


def find_by_name_or_seat(name: str, players: Sequence[str], line: int | None = None) -> str:
    if name in players:
        return name
    if (seat := _SEAT.fullmatch(name)) and name.casefold() not in map(str.casefold, players):
        if int(seat[1]) <= len(players):
            return players[int(seat[1]) - 1]
        message = f"{quoted(name)} is not a player; {too_few(players, int(seat[1]))}"
        raise Unreadable("unknown-player", message, line)
    return find_player(name, players, line)


def too_few(players: Sequence[str], seats: int) -> str:
    """A bare grid does not show a player who has no piece yet."""
    advice = f'. For more, write "players: {seats}" above the board'
    return f"the game has {len(players)} players{advice if tuple(players) == unnamed(len(players)) else ''}"
