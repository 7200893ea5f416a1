"""The board, and where tiles may go on it."""

from typing import NamedTuple

from referee.chem import Tiles
from referee.core.verdict import Illegal
from referee.core.words import counted
from referee.scrabble.tiles import BLANK, RACK_SIZE, spell

SIDE = 15
COLUMNS = "ABCDEFGHIJKLMNO"

# A square is one number. A spare column and a spare row stay empty, so a walk off any edge stops
# by itself: the top edge too, because a negative index falls in the spare row.
ACROSS, DOWN = 1, SIDE + 1
ROWS = tuple(range(row * DOWN, row * DOWN + SIDE) for row in range(SIDE))
FILES = tuple(range(column, SIDE * DOWN, DOWN) for column in range(SIDE))
CENTRE = ROWS[SIDE // 2][SIDE // 2]


def square_name(square: int, step: int = DOWN) -> str:
    """`G8`, or `8G` for a play that runs across."""
    row, column = divmod(square, DOWN)
    return f"{row + 1}{COLUMNS[column]}" if step == ACROSS else f"{COLUMNS[column]}{row + 1}"


class Play(NamedTuple):
    start: int
    step: int
    tiles: Tiles
    """The whole formula, with the tiles that are on the board already."""
    blanks: frozenset[int] = frozenset()
    """The places in `tiles` that are new blanks."""

    def __str__(self) -> str:
        return f"{square_name(self.start, self.step)} {spell(self.tiles, self.blanks)}"


class Board(NamedTuple):
    elements: Tiles = ("",) * (DOWN * DOWN)
    blanks: frozenset[int] = frozenset()

    @property
    def empty(self) -> bool:
        return not self.elements[CENTRE]

    def line(self, square: int, step: int) -> range:
        """The square with the unbroken tiles before and after it."""
        elements, first, end = self.elements, square, square + step
        while elements[first - step]:
            first -= step
        while elements[end]:
            end += step
        return range(first, end, step)

    def read(self, line: range) -> Tiles:
        return self.elements[line.start : line.stop : line.step]

    def cells(self) -> list[list[str]]:
        """Rows of `H`, `O*` for a blank, and `.`."""
        return [[(self.elements[at] or ".") + BLANK * (at in self.blanks) for at in row] for row in ROWS]


class Placement(NamedTuple):
    board: Board
    """With the play on it."""
    squares: list[int]
    """Where the new tiles lie."""
    used: list[str]
    """The new tiles as they were on the rack."""
    lines: list[range]
    """Every line of two or more tiles that the play makes, its own first."""


def place(board: Board, play: Play) -> Placement:
    """Lays the tiles, or raises `Illegal`. Whether the lines are formulas is not asked here."""
    own = _span(play)
    after, squares, used = _lay(board, play, own)
    elements, across = after.elements, ACROSS + DOWN - play.step
    if elements[own.start - own.step] or elements[own.stop]:
        whole = after.line(own.start, own.step)
        message = f"with the tiles next to it, the line is {Play(whole.start, own.step, after.read(whole))}"
        raise Illegal("not-whole", f"{message}; write the whole formula, or play elsewhere")
    crosses = [after.line(at, across) for at in squares if elements[at - across] or elements[at + across]]
    if board.empty:
        if CENTRE not in own:
            raise Illegal("off-centre", f"the first play must cover the centre, {square_name(CENTRE)}")
        if len(own) == 1:
            raise Illegal("lone-tile", "a lone tile is not a formula; the first play needs two or more")
    elif not crosses and len(squares) == len(own):
        raise Illegal("not-joined", f"{play} touches no tile; a play must be joined to those on the board")
    return Placement(after, squares, used, [own, *crosses] if len(own) > 1 else crosses)


def _span(play: Play) -> range:
    row, column = divmod(play.start, DOWN)
    room = SIDE - (column if play.step == ACROSS else row)
    if len(play.tiles) > room:
        message = f"{play} runs off the board: it has {len(play.tiles)} tiles, and there is room for {room}"
        raise Illegal("off-board", message)
    return range(play.start, play.start + len(play.tiles) * play.step, play.step)


def _lay(board: Board, play: Play, own: range) -> tuple[Board, list[int], list[str]]:
    elements, blanks = list(board.elements), board.blanks
    marked = [own[at] for at in play.blanks]
    squares, used = [], []
    for square, tile in zip(own, play.tiles, strict=True):
        there = elements[square]
        if not there:
            elements[square] = tile
            squares.append(square)
            used.append(BLANK if square in marked else tile)
        elif there != tile:
            raise Illegal("square-taken", f"{play} needs {tile} on {square_name(square)}, where {there} lies")
        elif square in marked and square not in blanks:
            message = f"the {tile} on {square_name(square)} is no blank; a star marks a blank that is played"
            raise Illegal("square-taken", message)
    if not squares:
        raise Illegal("no-new-tile", f"{play} is on the board already; a play must add a tile")
    if len(squares) > RACK_SIZE:
        message = f"{play} needs {counted(len(squares), 'new tile')}, and a rack holds {RACK_SIZE}"
        raise Illegal("too-many-tiles", message)
    return Board(tuple(elements), blanks.union(marked) if marked else blanks), squares, used
