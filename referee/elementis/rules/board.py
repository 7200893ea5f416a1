"""Elements, moves and positions.

A set of cells is a bitboard: an integer with one bit for each cell, in reading order.
"""

from collections.abc import Iterator, Sequence
from enum import IntEnum, StrEnum
from functools import cached_property
from string import ascii_lowercase
from typing import NamedTuple

EMPTY = "."
GAP = "#"
INITIALS = "FAEW"
_NAMES = ("fire", "air", "earth", "water")
FEWEST_PLAYERS = 2
MOST_PLAYERS = 4


class Element(IntEnum):
    """Each beats the next, and the last beats the first."""

    FIRE = 0
    AIR = 1
    EARTH = 2
    WATER = 3

    def __str__(self) -> str:
        return _NAMES[self]

    @cached_property
    def beats(self) -> "Element":
        return Element((self + 1) % len(Element))

    @cached_property
    def beaten_by(self) -> "Element":
        return Element((self - 1) % len(Element))


class Mode(StrEnum):
    NORMAL = "normal"
    AGGRESSIVE = "aggressive"

    @property
    def other(self) -> "Mode":
        return Mode.AGGRESSIVE if self is Mode.NORMAL else Mode.NORMAL


class Move(NamedTuple):
    column: int
    row: int
    """Both count from 0, at the top left."""
    element: Element
    player: str | None = None
    """The mover, where that is known. The rules of one move go by the position alone."""

    @property
    def cell(self) -> str:
        return cell_name(self.column, self.row)

    def __str__(self) -> str:
        return f"{cell_name(self.column, self.row)} {_NAMES[self.element]}"


class Shape(NamedTuple):
    width: int
    height: int
    cells: int
    """All cells but the gaps. Each row has a spare bit at its end, so that a shift cannot wrap around."""

    def bit(self, column: int, row: int) -> int:
        return 1 << row * (self.width + 1) + column

    def places(self, cells: int) -> Iterator[tuple[int, int]]:
        """The column and row of each cell, in reading order."""
        while cells:
            row, column = divmod(first_cell(cells).bit_length() - 1, self.width + 1)
            yield column, row
            cells &= cells - 1  # clears the first cell

    def names(self, cells: int) -> list[str]:
        return [cell_name(*place) for place in self.places(cells)]


class Position(NamedTuple):
    shape: Shape
    mode: Mode
    turn: int
    """The seat to move, from 0."""
    empty: int
    elements: tuple[int, ...]
    """The cells that hold each element."""
    owners: tuple[int, ...]
    """The cells that each seat holds."""

    @classmethod
    def of_rows(cls, rows: Sequence[Sequence[str]], seats: int, mode: Mode, turn: int = 0) -> "Position":
        """From rows of cells such as `F1`, `.` and `#`."""
        width = len(rows[0])
        empty, elements, owners = 0, [0] * len(Element), [0] * seats
        for row, cells in enumerate(rows):
            for index, cell in enumerate(cells, row * (width + 1)):
                if cell == EMPTY:
                    empty |= 1 << index
                elif cell != GAP:
                    elements[INITIALS.index(cell[0])] |= 1 << index
                    owners[int(cell[1]) - 1] |= 1 << index
        shape = Shape(width, len(rows), empty | sum(owners))
        return cls(shape, mode, turn, empty, tuple(elements), tuple(owners))

    def rows(self) -> list[list[str]]:
        width, stride = self.shape.width, self.shape.width + 1
        cells = [GAP] * (self.shape.height * stride)
        kinds = {EMPTY: self.empty}
        for seat, owned in enumerate(self.owners, 1):
            for initial, pieces in zip(INITIALS, self.elements, strict=True):
                kinds[f"{initial}{seat}"] = owned & pieces
        for kind, bitboard in kinds.items():
            while bitboard:
                last = bitboard.bit_length() - 1
                cells[last] = kind
                bitboard ^= 1 << last
        return [cells[start : start + width] for start in range(0, len(cells), stride)]

    @property
    def scores(self) -> list[int]:
        return [owned.bit_count() for owned in self.owners]

    @property
    def finished(self) -> bool:
        return not self.empty


def cell_name(column: int, row: int) -> str:
    return f"{ascii_lowercase[column]}{row + 1}"


def first_cell(cells: int) -> int:
    """The first of the cells in reading order, which is the lowest bit."""
    return cells & -cells


def neighbours(cells: int, width: int) -> int:
    """The cells up, left, right and down. Some may be off the board, so mask the result with real cells."""
    return cells << 1 | cells >> 1 | cells << width + 1 | cells >> width + 1
