"""A board as text, with the caption that lets a pasted one keep its players, turn and mode."""

import re
from collections.abc import Collection, Sequence

from referee.core.grid import GridStyle, write_grid
from referee.core.lines import Line, parse_line
from referee.core.record import Record
from referee.core.verdict import Unreadable
from referee.elementis.notation.move import PUNCTUATION, read_move
from referee.elementis.notation.players import spoken, unnamed
from referee.elementis.rules.board import EMPTY, GAP, INITIALS, MOST_PLAYERS, Position, cell_name
from referee.elementis.rules.boards import DEFAULT_BOARD, board_rows

PIECES = frozenset(initial + owner for initial in INITIALS for owner in unnamed(MOST_PLAYERS))
CAPTION_NAMES = ("Score", "score", "SCORE")
_MARKS = re.compile(r"[\[\]()*]")
_RUN = re.compile(r"(?i)[.·#]|[faew][0-9]")
_EMPTY_ADVICE = f'write "{EMPTY}" for an empty cell and "{GAP}" for a gap'
_CAPTION = re.compile(
    r"(?i)Score: (?P<scores>[^;]+); (?:game over|(?P<turn>[^;]+) to move); (?P<mode>\w+) mode\.?"
)


def _split(word: str) -> list[str]:
    """`[F1](F1)` as we print it, and `F1.#` without spaces."""
    parts = _MARKS.sub(" ", word).split()
    return [cell for part in parts for cell in ([part] if _RUN.sub("", part) else _RUN.findall(part))]


STYLE = GridStyle(
    cells={cell.lower(): cell for cell in (EMPTY, GAP, *PIECES)} | {"·": EMPTY},
    split=_split,
    empty_advice=_EMPTY_ADVICE,
    advice=lambda _: f"{_EMPTY_ADVICE}, or F, A, E or W with its owner's number, such as F1",
)


def read_board(record: Record, seats: int) -> Sequence[Sequence[str]]:
    """The rows that the record names or draws."""
    name, line = record.value("board").strip(PUNCTUATION), record.line_of("board")
    if name and record.grid:
        message = f"line {line} names a board, and another is drawn here; keep one or the other"
        raise Unreadable("two-boards", message, record.grid[0].number)
    if name or record.reported:
        return board_rows(name or DEFAULT_BOARD, line)
    rows = [row.text.split() for row in record.grid]
    if not rows:
        message = f'there is no board; write "board: {DEFAULT_BOARD}", or rows such as "F1 . A2"'
        unread = (turn.number for turn in record.turns if record.headers and not read_move(turn.text))
        raise Unreadable("no-board", message, line or next(unread, None))
    if all(cell == GAP for row in rows for cell in row):
        raise Unreadable("no-board", "the board has nothing but gaps", record.grid[0].number)
    for row, cells in zip(record.grid, rows, strict=True):
        for cell in (cell for cell in cells if cell[1:] > str(seats)):
            message = f"{cell} belongs to player {cell[1]}, but the game has {seats} players"
            raise Unreadable("unknown-owner", message, row.number)
    return rows


def write_board(
    rows: Sequence[Sequence[str]], placed: str = "", captured: Collection[str] = ()
) -> list[list[str]]:
    """The labelled lines in parts, one for each cell: `[F1]` was just placed and `(F1)` just captured."""
    marks = dict.fromkeys(captured, "({})") | {placed: "[{}]"}
    marked = [
        [marks.get(cell_name(column, row), "{}").format(cell) for column, cell in enumerate(cells)]
        for row, cells in enumerate(rows)
    ]
    return write_grid(marked, STYLE)


def score_words(players: Sequence[str], position: Position) -> str:
    """`Ada has 3, Ben has 6`."""
    pairs = zip(spoken(players), position.scores, strict=True)
    return ", ".join(f"{name} has {points}" for name, points in pairs)


def write_caption(players: Sequence[str], position: Position, stopped: bool = False) -> str:
    turn = "game over" if position.finished or stopped else f"{spoken(players)[position.turn]} to move"
    return f"Score: {score_words(players, position)}; {turn}; {position.mode} mode."


def read_caption(line: Line) -> list[Line]:
    """The settings that it stands for, or nothing for any other line."""
    if not (caption := _CAPTION.fullmatch(" ".join(line.whole.split()))):
        return []
    names = [" ".join(part.split()[:-2]) for part in caption["scores"].split(",")]
    players = len(names) if names == spoken(unnamed(len(names))) else ", ".join(names)
    settings = {"players": players, "turn": caption["turn"], "mode": caption["mode"]}
    return [parse_line(f"{key}: {value}", line.number) for key, value in settings.items() if value]
