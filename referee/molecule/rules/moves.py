"""A turn, where each player can still draw, and whether the game is over."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from typing import Literal, NamedTuple

from referee.molecule.rules.position import Position
from referee.molecule.rules.support import Support
from referee.molecule.sheet import Atom

MOST_NEW_SPOTS = 3
BLANK_ATOM = Atom(0, "", 0, 0, 0)


class OpenMove(NamedTuple):
    player: str
    kind: Literal["grow", "start", "block"]
    value: int
    """The largest number that fits. A player who grows a molecule may draw a smaller one."""
    on: int | None
    x: float
    y: float
    tight: bool
    """A coin fits, but not with the tolerance to spare, so nobody is forced to play it."""
    depends: bool = False
    """Under another assignment of supporters, the atom cannot take this much."""
    rivals: tuple[int, ...] = ()
    """The atoms whose listed moves need the same capacity: no assignment allows both."""


class Draw(NamedTuple):
    """A turn. Without `on` or `at`, the number may go anywhere."""

    player: str | None
    value: int | None
    """None is a pass."""
    on: int | None = None
    at: tuple[float, float] | None = None
    """In mm."""
    block: bool = False
    """It is meant as a blocker. A 1 is tried as one anyway, where it cannot score."""
    ring: Atom | None = None
    """What else is known of the new atom, such as its size and its line in the record."""

    def atom(self, number: int, coin: float) -> Atom:
        (x, y), ring = self.at or (0, 0), self.ring or replace(BLANK_ATOM, diameter=coin)
        return replace(ring, id=number, player=self.player or "", value=self.value or 0, x=x, y=y, on=self.on)


class Closed(NamedTuple):
    """An atom that offers no move."""

    atom: Atom
    why: Literal["full", "no-room", "blocker", "foul"]
    """An atom without room is `no-room`, whatever it carries."""
    carries: tuple[Atom, ...]
    obstacles: list[str]


def is_over(position: Position) -> bool:
    """Whether some best assignment leaves nobody a move.

    The sheet does not show which one the players meant, and another often frees an atom that was full.
    """
    sheet, room = position.sheet, position.room
    if not sheet.placed or not sheet.atoms or any(room.alone()):
        return False
    return position.allows(*(position.refuses(host) for host in position.held if room.beside(host)))


def open_moves(position: Position) -> list[OpenMove]:
    """A move counts if any best assignment of supporters has the capacity for it."""
    growing = _with_rivals(position, [move for host in position.held if (move := _growth(position, host))])
    moves = []
    for player in position.sheet.players:
        own = [move for move in growing if move.player == player]
        moves += own
        if not any(atom.player == player for atom in position.sheet.atoms):
            moves += _starts(position, player)
        elif all(move.tight for move in own):
            moves += _starts(position, player)
            moves += [_block(position, player, move) for move in growing if move.player != player]
    return moves


def closed_atoms(position: Position, support: Support, moves: Sequence[OpenMove]) -> Iterator[Closed]:
    """An atom with room and no move is full under every assignment, so `support` can show why."""
    for atom in position.sheet.atoms:
        if all(move.on != atom.id for move in moves):
            carries = support.load(atom, position.sheet)
            if not position.room.beside(atom, "tight"):
                yield Closed(atom, "no-room", carries, position.room.obstacles(atom))
            elif support.blocks(atom):
                yield Closed(atom, "blocker", carries, [])
            else:
                yield Closed(atom, "full" if carries else "foul", carries, [])


def _growth(position: Position, host: Atom) -> OpenMove | None:
    place, largest = position.room.beside(host, "tight"), 0
    while place and largest < min(host.value, 4) and position.allows(position.takes(host, largest + 1)):
        largest += 1
    if not (place and largest):
        return None
    depends = position.allows(position.refuses(host, largest))
    return OpenMove(host.player, "grow", largest, host.id, place.x, place.y, place.fit == "tight", depends)


def _with_rivals(position: Position, moves: list[OpenMove]) -> list[OpenMove]:
    facts = {m.on: position.takes(position.atoms[m.on], m.value) for m in moves if m.depends and m.on}
    rivals: dict[int | None, list[int]] = {move.on: [] for move in moves}
    for one, other in combinations(facts, 2):
        if not position.allows(facts[one], facts[other]):
            rivals[one].append(other)
            rivals[other].append(one)
    return [move._replace(rivals=tuple(rivals[move.on])) for move in moves]


def _block(position: Position, player: str, growth: OpenMove) -> OpenMove:
    full = growth.depends and position.allows(position.refuses(position.atoms[growth.on or 0]))
    return growth._replace(player=player, kind="block", value=1, depends=full, rivals=())


def _starts(position: Position, player: str) -> list[OpenMove]:
    moves: list[OpenMove] = []
    for x, y, fit in list(position.room.alone()) or position.room.alone("tight"):
        if all(math.hypot(x - move.x, y - move.y) > 2 * position.tolerances.coin for move in moves):
            moves.append(OpenMove(player, "start", 5, None, x, y, tight=fit == "tight"))
    return moves[:MOST_NEW_SPOTS]
