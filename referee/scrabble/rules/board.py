"""The board, and where tiles may go on it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from referee.chem import ATOMIC_NUMBERS, Tiles
from referee.core.verdict import Illegal, Unreadable
from referee.core.words import listing, quoted
from referee.scrabble.rules.premiums import SIDE as SIDE
from referee.scrabble.rules.tiles import AS_BLANK, BLANK, RACK_SIZE, SYMBOLS, spell, symbols

COLUMNS = "ABCDEFGHIJKLMNO"

# A square is an index into the board. An extra column and row always stay empty, so a scan along a line
# stops at any edge without a bounds check. Above the top row the index is negative, which is the extra row.
ACROSS, DOWN = 1, SIDE + 1
ROWS = tuple(range(row * DOWN, row * DOWN + SIDE) for row in range(SIDE))
FILES = tuple(range(column, SIDE * DOWN, DOWN) for column in range(SIDE))
CENTRE = ROWS[SIDE // 2][SIDE // 2]
# How many tiles fit from a square to the edge.
_ROOM = {
    ACROSS: [SIDE - square % DOWN for square in range(DOWN * DOWN)],
    DOWN: [SIDE - square // DOWN for square in range(DOWN * DOWN)],
}

Board = bytes
"""For each square 0, or the atomic number of its tile, plus `AS_BLANK` for a blank."""

MadeLine = tuple[slice, list[int]]
"""Squares in a row or a column, and which of them have new tiles."""

EMPTY: Board = bytes(DOWN * DOWN)


@dataclass(slots=True)
class Play:
    start: int
    step: int
    tiles: Tiles
    """The whole formula, with the tiles that are on the board already."""
    blanks: frozenset[int] = frozenset()
    """The places in `tiles` that are new blanks."""

    def __str__(self) -> str:
        return f"{self.square} {self.formula}"

    @property
    def square(self) -> str:
        return square_name(self.start, self.step)

    @property
    def formula(self) -> str:
        return spell(self.tiles, self.blanks)

    def turned(self) -> "Play":
        """From the same square, in the other direction."""
        return Play(self.start, ACROSS + DOWN - self.step, self.tiles, self.blanks)


@dataclass(slots=True)
class Placement:
    play: Play
    board: Board
    """With the play on it."""
    used: list[str]
    """The new tiles as they were on the rack."""
    lines: list[MadeLine]
    """Every line of two or more tiles that the play makes, its own first."""

    @property
    def new_tiles(self) -> dict[str, str]:
        """As cells, by the names of their squares."""
        return {square_name(square): _cell(self.board[square]) for square in self.lines[0][1]}


def square_name(square: int, step: int = DOWN) -> str:
    """`G8`, or `8G` for a play that runs across."""
    row, column = divmod(square, DOWN)
    return f"{row + 1}{COLUMNS[column]}" if step == ACROSS else f"{COLUMNS[column]}{row + 1}"


SQUARES = {square_name(at, step): (at, step) for row in ROWS for at in row for step in (ACROSS, DOWN)}


def locate(square: str) -> tuple[int, int]:
    """Where a play starts, and its step. `8G` runs across and `G8` runs down."""
    found = SQUARES.get(square) or SQUARES.get(re.sub("(?<![0-9])0+", "", square))
    if not found:
        message = f"{square} is off the board; the rows are 1 to {SIDE} and the columns A to {COLUMNS[-1]}"
        raise Illegal("off-board", message)
    return found


def board_of(rows: Sequence[Sequence[str]]) -> Board:
    """The reverse of `cells`."""
    if len(rows) != SIDE or any(len(row) != SIDE for row in rows):
        raise Unreadable("bad-board", f"a board has {SIDE} rows of {SIDE} squares")
    return bytes(_number(cell) for row in rows for cell in (*row, ".")) + bytes(DOWN)


def _cell(number: int) -> str:
    return SYMBOLS[number] + BLANK if number > AS_BLANK else SYMBOLS[number] or "."


def _number(cell: str) -> int:
    if number := ATOMIC_NUMBERS.get(cell.removesuffix(BLANK)):
        return number + AS_BLANK if cell.endswith(BLANK) else number
    if cell != ".":
        raise Unreadable("bad-board", f"{quoted(cell)} is not a tile")
    return 0


def cells(board: Board) -> list[list[str]]:
    """Rows of `H`, `O*` for a blank, and `.`."""
    return [[_cell(board[at]) for at in row] for row in ROWS]


def tiles_on(board: Board) -> list[str]:
    """As they were on the racks."""
    return [BLANK if number > AS_BLANK else SYMBOLS[number] for number in board if number]


def lines_on(board: Board) -> list[slice]:
    """Every line of two or more tiles."""
    return [
        line_through(board, square, step)
        for step in (ACROSS, DOWN)
        for row in ROWS
        for square in row
        if board[square] and board[square + step] and not board[square - step]
    ]


def lay(board: Board, play: Play) -> Board:
    """The tiles as they lie, joined or not. Raises `Illegal` if they cannot lie there."""
    _require_room(play)
    after = bytearray(board)
    for at, tile in enumerate(play.tiles):
        square = play.start + at * play.step
        if board[square] and SYMBOLS[board[square]] != tile:
            raise _taken(board, play, tile, square)
        after[square] = max(board[square], _number(tile + BLANK if at in play.blanks else tile))
    return bytes(after)


def line_through(board: Board, square: int, step: int) -> slice:
    """The square with the unbroken tiles before and after it."""
    first, end = square, square + step
    while board[first - step]:
        first -= step
    while board[end]:
        end += step
    return slice(first, end, step)


def whole_line(board: Board, play: Play) -> Play:
    """The play together with the tiles that lie just before and after it."""
    after = lay(board, play)
    line = line_through(after, play.start, play.step)
    before = (play.start - line.start) // play.step
    return Play(line.start, play.step, symbols(after[line]), frozenset(before + at for at in play.blanks))


def place(board: Board, play: Play, share_a_tile: bool = False) -> Placement:
    """Lays the tiles, or raises `Illegal`. Whether the lines are formulas is not asked here."""
    start, step, tiles = play.start, play.step, play.tiles
    size = len(tiles)
    if size > _ROOM[step][start]:
        _require_room(play)
    after = bytearray(board)
    across = ACROSS + DOWN - step
    squares: list[int] = []
    used = []
    lines = [(slice(start, start + size * step, step), squares)]
    square = start
    for tile in tiles:
        if not board[square]:
            after[square] = ATOMIC_NUMBERS[tile]
            squares.append(square)
            used.append(tile)
            if board[square - across] or board[square + across]:
                lines.append((line_through(board, square, across), [square]))
        elif SYMBOLS[board[square]] != tile:
            raise _taken(board, play, tile, square)
        square += step
    joined = len(used) < size or len(lines) > 1
    if size == 1:
        del lines[0]
    if play.blanks:
        _mark_blanks(after, play, squares, used)
    if not (joined and used) or len(used) > RACK_SIZE or board[start - step] or board[square]:
        _refuse_unless_first(board, play, squares)
    if share_a_tile and board != EMPTY and not any(board[lines[0][0]]):
        rule = "by the house rule share_a_tile, it must use a tile on the board"
        raise Illegal("not-joined", f"{play} only lies alongside; {rule}")
    return Placement(play, bytes(after), used, lines)


def play_of(board: Board, new: Mapping[str, str], step: int | None = None) -> Play:
    """The whole line through new tiles, given by their squares. Raises `Illegal` unless they lie in one.

    A single tile may make two lines. It is then played along `step`, or else along the longer.
    """
    numbers = {locate(name.upper())[0]: _number(cell) for name, cell in new.items() if cell != "."}
    if not (squares := sorted(numbers)):
        raise Illegal("no-new-tile", "no tile is marked as new; a play must add a tile")
    if taken := [square_name(square) for square in squares if board[square]]:
        raise Illegal("square-taken", f"a tile lies on {listing(taken)} already")
    after = bytes(numbers.get(square, number) for square, number in enumerate(board))
    rows, columns = {square // DOWN for square in squares}, {square % DOWN for square in squares}
    steps = [way for way, lines in ((ACROSS, rows), (DOWN, columns)) if len(lines) == 1]
    if not steps:
        raise Illegal("not-in-line", "the new tiles must all lie in one row or in one column")
    lines = {one: line_through(after, squares[0], one) for one in steps}
    sizes = {one: len(after[line]) for one, line in lines.items()}
    line = lines[step if step and sizes.get(step, 0) > 1 else max(steps, key=sizes.__getitem__)]
    if squares[-1] >= line.stop:
        raise Illegal("gap", f"{square_name(line.stop)} is empty; the new tiles must make one unbroken line")
    blanks = frozenset((at - line.start) // line.step for at in squares if after[at] > AS_BLANK)
    return Play(line.start, line.step, symbols(after[line]), blanks)


def _require_room(play: Play) -> None:
    size, room = len(play.tiles), _ROOM[play.step][play.start]
    if size > room:
        raise Illegal("off-board", f"{play} runs off the board: it has {size} tiles, with room for {room}")


def _taken(board: Board, play: Play, tile: str, square: int) -> Illegal:
    there = SYMBOLS[board[square]]
    return Illegal("square-taken", f"{play} needs {tile} on {square_name(square)}, where {there} lies")


def _mark_blanks(board: bytearray, play: Play, squares: list[int], used: list[str]) -> None:
    for square in (play.start + at * play.step for at in play.blanks):
        if square in squares:
            board[square] += AS_BLANK
            used[squares.index(square)] = BLANK
        elif board[square] < AS_BLANK:
            message = f"the tile on {square_name(square)} is no blank, so it takes no star"
            raise Illegal("square-taken", message)


def _refuse_unless_first(board: Board, play: Play, squares: list[int]) -> None:
    """Names what is wrong with a play. Only a game's first may be joined to nothing."""
    if not squares:
        raise Illegal("no-new-tile", f"{play} is on the board already; a play must add a tile")
    line = replace(whole_line(board, play), blanks=frozenset())
    if len(line.tiles) > len(play.tiles):
        message = f"with the tiles next to it, the line is {line}; write the whole formula, or play elsewhere"
        raise Illegal("not-whole", message)
    if len(squares) > RACK_SIZE:
        message = f"{play} needs {len(squares)} new tiles, and a rack holds {RACK_SIZE}"
        raise Illegal("too-many-tiles", message)
    if board != EMPTY:
        raise Illegal("not-joined", f"{play} touches no tile; a play must be joined to those on the board")
    if CENTRE not in squares:
        raise Illegal("off-centre", f"the first play must cover the centre, {square_name(CENTRE)}")
    if len(squares) == 1:
        raise Illegal("lone-tile", "a lone tile is not a formula; the first play needs two or more")
