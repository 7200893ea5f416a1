"""The rules of one move."""

from typing import NamedTuple

from referee.core.verdict import Illegal
from referee.elementis.rules.board import Element, Mode, Move, Position, cell_name, first_cell, neighbours


class Effect(NamedTuple):
    waves: list[int]
    """The captured cells: first the neighbours of the new piece, then theirs, and so on."""
    attackers: int
    """The opposing neighbours that beat the new piece."""
    captor: int | None
    """The seat that takes the new piece, if it has attackers."""
    after: Position

    @property
    def captured(self) -> int:
        return sum(self.waves)


def legal_moves(position: Position) -> list[Move]:
    places = position.shape.places(position.empty)
    return [Move(column, row, element) for column, row in places for element in Element]


def check(position: Position, move: Move) -> None:
    """Raises `Illegal` unless the move is onto an empty cell."""
    shape = position.shape
    on_board = move.column < shape.width and 0 <= move.row < shape.height
    if on_board and position.empty & shape.bit(move.column, move.row):
        return
    if position.finished:
        raise Illegal("game-over", f"{move} cannot be played: the board is full, so the game is over")
    if not on_board:
        last = cell_name(shape.width - 1, shape.height - 1)
        raise Illegal("off-board", f"{move.cell} is off the board, which runs from a1 to {last}")
    if not shape.cells & shape.bit(move.column, move.row):
        raise Illegal("gap", f"{move.cell} is a gap; a piece goes on an empty cell")
    piece = position.rows()[move.row][move.column]
    raise Illegal("occupied", f"{move.cell} is occupied by {piece}; a piece goes on an empty cell")


def play(position: Position, move: Move) -> Effect:
    """Makes a move that has passed `check`."""
    shape, mode, mover, empty, elements, owners = position
    column, row, element, _ = move
    cell = shape.bit(column, row)
    adjacent = neighbours(cell, shape.width)
    opposing = ~owners[mover]
    attackers = adjacent & opposing & elements[element.beaten_by]

    # Capture: each wave takes the beaten pieces that are adjacent to the wave before.
    waves = []
    gained = cell
    if not attackers or mode is Mode.AGGRESSIVE:
        capturable = opposing & elements[element.beats]
        while wave := adjacent & capturable:
            waves.append(wave)
            gained |= wave
            capturable &= ~wave
            adjacent = neighbours(wave, shape.width)
    elements, owners = _assign(elements, gained, element), _assign(owners, gained, mover)

    # Defence: an attacked piece becomes a copy of its attacker.
    captor = None
    if attackers:
        captor = _captor(position, attackers)
        elements, owners = _assign(elements, cell, element.beaten_by), _assign(owners, cell, captor)

    after = Position(shape, mode, (mover + 1) % len(owners), empty & ~cell, elements, owners)
    return Effect(waves, attackers, captor, after)


def in_other_mode(position: Position, move: Move) -> Effect:
    return play(position._replace(mode=position.mode.other), move)


def partway(position: Position, move: Move, captured: int) -> Position:
    """The board in the middle of a move, with the new piece and the captures so far."""
    gained = position.shape.bit(move.column, move.row) | captured
    return position._replace(
        empty=position.empty & ~gained,
        elements=_assign(position.elements, gained, move.element),
        owners=_assign(position.owners, gained, position.turn),
    )


def _assign(bitboards: tuple[int, ...], cells: int, index: int) -> tuple[int, ...]:
    """Moves the cells into the bitboard at `index`, and out of all the others."""
    other_cells = ~cells
    result = [bitboard & other_cells for bitboard in bitboards]
    result[index] |= cells
    return tuple(result)


def _captor(position: Position, attackers: int) -> int:
    """The seat with the most attackers. A tie goes up, left, right, down, which is reading order."""
    captor, most, first = 0, 0, 0
    for seat, owned in enumerate(position.owners):
        if theirs := owned & attackers:
            count, earliest = theirs.bit_count(), first_cell(theirs)
            if count > most or (count == most and earliest < first):
                captor, most, first = seat, count, earliest
    return captor
