"""The best legal plays for a rack.

For every stretch of squares that a play could fill, the listed formulas of that length are tried.
Formulas are grouped by how many of their tiles the rack lacks. A group is skipped when the stretch's
own tiles and the rack's blanks are too few to make up that number. Structural formulas are far
more, so they are written out only for the atoms that are at hand.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, product
from operator import itemgetter
from typing import NamedTuple

from referee.chem import Tiles
from referee.scrabble.rules.board import (
    ACROSS,
    CENTRE,
    DOWN,
    EMPTY,
    FILES,
    ROWS,
    SIDE,
    Board,
    Placement,
    Play,
    line_through,
    place,
)
from referee.scrabble.rules.premiums import TILE_PREMIUMS
from referee.scrabble.rules.rack import without
from referee.scrabble.rules.ruleset import Rules
from referee.scrabble.rules.scoring import score_play
from referee.scrabble.rules.tiles import BLANK, symbols

_Groups = list[list[list[Tiles]]]
"""Formulas by their length, and by how many of their tiles the rack lacks."""


class Hint(NamedTuple):
    play: Play
    placement: Placement
    points: int


class _Slot(NamedTuple):
    """Squares in a line, joined to the board, with no tile just before or after them."""

    squares: range
    empty: list[int]
    """Places in `squares`."""


def best_plays(board: Board, rack: Sequence[str], rules: Rules, most: int = 5) -> list[Hint]:
    """The highest scores first, then the fewest blanks. One formula is not shown twice for one score."""
    hints: dict[tuple[Tiles, int], Hint] = {}
    for hint in sorted(legal_plays(board, rack, rules), key=lambda h: (-h.points, len(h.play.blanks))):
        if len(hints) == most:
            break
        tiles = tuple(sorted(hint.play.tiles)) if rules.reference.any_order else hint.play.tiles
        hints.setdefault((tiles, hint.points), hint)
    return list(hints.values())


def legal_plays(board: Board, rack: Sequence[str], rules: Rules) -> Iterator[Hint]:
    """Every formula on every stretch that takes it, with as few blanks as it needs."""
    search = _Search(board, rack, rules)
    for line in (*ROWS, *FILES):
        for slot in _slots(board, line, len(rack)):
            if rules.share_a_tile and board != EMPTY and len(slot.empty) == len(slot.squares):
                continue
            for play in search.plays(slot):
                placement = place(board, play)
                yield Hint(play, placement, score_play(placement, rules)[0])


def _slots(board: Board, line: range, most: int) -> Iterator[_Slot]:
    step = line.step
    across = ACROSS + DOWN - step
    for first in range(SIDE):
        if board[line[first] - step]:
            continue
        empty: list[int] = []
        joined = False
        for at, square in enumerate(line[first:]):
            if not board[square]:
                empty.append(at)
            if len(empty) > most:
                break
            beside = board[square - across] or board[square + across]
            joined = joined or bool(board[square] or beside) or square == CENTRE
            if at and empty and joined and not board[square + step]:
                yield _Slot(range(line[first], square + step, step), empty[:])


def _grouped(lines: list[Tiles], rack: Sequence[str]) -> _Groups:
    groups: _Groups = [[[] for _ in range(size + 1)] for size in range(SIDE + 1)]
    for tiles in lines:
        groups[len(tiles)][len(without(tiles, rack))].append(tiles)
    return groups


class _Search:
    def __init__(self, board: Board, rack: Sequence[str], rules: Rules) -> None:
        self.board, self.rack, self.rules = board, rack, rules
        self.blanks = rack.count(BLANK)
        lines = rules.reference.lines()
        if rules.reference.any_order:
            lines = list({tuple(sorted(tiles)): tiles for tiles in reversed(lines)}.values())
        self.lines = _grouped(lines, rack)
        molecules = [] if rules.reference.any_order else rules.reference.molecular_formulas()
        self.molecules = _grouped(molecules, rack)
        self.structural = cache(self._structural)
        self.fits = cache(self._fits)
        self.candidates = cache(self._candidates)

    def plays(self, slot: _Slot) -> Iterator[Play]:
        start, step = slot.squares.start, slot.squares.step
        there = self._read(slot)
        crossed = [at for at in slot.empty if len(self._cross(slot.squares[at], step)) > 1]
        for tiles, lacking in self.candidates(there):
            if self.rules.reference.any_order:
                yield from self._any_order(slot, crossed, tiles, lacking)
            elif all(self.fits(slot.squares[at], step, tiles[at]) for at in crossed):
                for blanks in _blank_places(tiles, slot.empty, lacking):
                    yield Play(start, step, tiles, blanks)

    def _candidates(self, there: Tiles) -> list[tuple[Tiles, list[str]]]:
        """The formulas that the rack can make of these squares, each with the tiles that blanks must be."""
        filled = [at for at, tile in enumerate(there) if tile]
        fixed = [there[at] for at in filled]
        lines = self._in_reach(self.lines, len(there), len(fixed))
        lines += self.structural(len(there), tuple(sorted(fixed)))
        if self.rules.reference.any_order:
            lines = [tiles for tiles in lines if not without(fixed, tiles)]
        elif filled:
            pick = itemgetter(*filled)
            wanted = pick(there)
            lines = [tiles for tiles in lines if pick(tiles) == wanted]
        at_hand = [*fixed, *self.rack]
        return [
            (tiles, lacking)
            for tiles in dict.fromkeys(lines)
            if len(lacking := without(tiles, at_hand)) <= self.blanks and self.rules.compound(tiles)
        ]

    def _in_reach(self, groups: _Groups, length: int, fixed: int) -> list[Tiles]:
        return [tiles for group in groups[length][: fixed + self.blanks + 1] for tiles in group]

    def _structural(self, length: int, fixed: Tiles) -> list[Tiles]:
        at_hand, elements = [*fixed, *self.rack], set(fixed)
        return [
            tiles
            for atoms in self._in_reach(self.molecules, length, len(fixed))
            if elements.issubset(atoms)
            and not without(fixed, atoms)
            and len(without(atoms, at_hand)) <= self.blanks
            for tiles in self.rules.reference.structural_lines(atoms)
        ]

    def _fits(self, square: int, step: int, tile: str) -> bool:
        """Whether the tile makes a valid cross formula on this square."""
        return self.rules.compound(tuple(other or tile for other in self._cross(square, step))) is not None

    def _cross(self, square: int, step: int) -> Tiles:
        return symbols(self.board[line_through(self.board, square, ACROSS + DOWN - step)])

    def _read(self, slot: _Slot) -> Tiles:
        return symbols(self.board[slot.squares.start : slot.squares.stop : slot.squares.step])

    def _any_order(self, slot: _Slot, crossed: list[int], tiles: Tiles, lacking: list[str]) -> Iterator[Play]:
        """Only the squares with a cross formula or a tile premium care which tile they get."""
        start, step = slot.squares.start, slot.squares.step
        there = self._read(slot)
        new = without(without(tiles, there), lacking) + [tile + BLANK for tile in lacking]
        premium = [at for at in slot.empty if self.rules.premiums[slot.squares[at]] in TILE_PREMIUMS]
        special = crossed + without(premium, crossed)
        chosen: list[list[str]] = [[]]
        for at in special:
            chosen = [
                [*earlier, tile]
                for earlier in chosen
                for tile in dict.fromkeys(without(new, earlier))
                if at not in crossed or self.fits(slot.squares[at], step, tile.rstrip(BLANK))
            ]
        places = special + without(slot.empty, special)
        for choice in chosen:
            laid = dict(zip(places, choice + without(new, choice), strict=True))
            line = tuple(tile or laid[at].rstrip(BLANK) for at, tile in enumerate(there))
            if self.rules.compound(line):
                yield Play(start, step, line, frozenset(at for at, tile in laid.items() if BLANK in tile))


def _blank_places(tiles: Tiles, empty: list[int], lacking: list[str]) -> Iterator[frozenset[int]]:
    """Each way to choose which of the new tiles are the blanks."""
    ways = [
        combinations([at for at in empty if tiles[at] == tile], lacking.count(tile))
        for tile in dict.fromkeys(lacking)
    ]
    return (frozenset(at for places in way for at in places) for way in product(*ways))
