"""A board as text: as people type it, and as the referee prints it."""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache
from string import ascii_lowercase
from typing import NamedTuple

from referee.core import limits
from referee.core.retired.record import Line
from referee.core.verdict import Unreadable
from referee.core.words import counted, quoted
from referee.elementis.records import blanks
from referee.elementis.records.notation import as_move, owner_in, unnamed
from referee.elementis.rules.board import EMPTY, GAP, INITIALS, MOST_PLAYERS, cell_name

CELLS = frozenset({EMPTY, GAP, *(initial + owner for initial in INITIALS for owner in unnamed(MOST_PLAYERS))})

# Separators, frames, a spreadsheet's quotes, and the marks on the boards that we print.
_SPACERS = str.maketrans(dict.fromkeys(',;|│┃║"[]()*', " ") | {"·": EMPTY})
_JOINED_CELLS = re.compile(r"(?:[.#]|[FAEW][0-9])+")
_ROW_LABEL = re.compile(r"[0-9]{1,3}[.:]?")
_FENCE_OR_SEPARATORS = re.compile(r"```\w*|[\s,;]*")
_FRAME = re.compile(r"[-=_:+─-╿|]+")
_RULE = re.compile(r"---|===|[+─-╿]")
_WORD = re.compile(r"[A-Z]{3}|[^\W\d\x00-\x7f]")


class Row(NamedTuple):
    line: Line
    labels: tuple[int, ...]
    cells: tuple[str, ...]


class Grid(NamedTuple):
    rows: Sequence[Sequence[str]]
    blank_below: int | None = None
    """The line of a blank spreadsheet row just under the board, which may be spacing or its last row."""


@lru_cache(maxsize=1024)
def _words(text: str) -> tuple[str, ...]:
    words: list[str] = []
    for word in text.upper().translate(_SPACERS).split():
        joined = word not in CELLS and _JOINED_CELLS.fullmatch(word)
        words += re.findall("[A-Z]?.", word) if joined else [word]
    return tuple(words)


def _is_border(text: str) -> bool:
    """A line with no cells: a code fence, separators, or a rule. Spaced dashes may be meant as cells."""
    if not _RULE.search(text):
        return bool(_FENCE_OR_SEPARATORS.fullmatch(text))
    return bool(_FRAME.fullmatch("|".join(part.strip(" ") for part in text.split("|"))))


def count_cells(line: Line) -> int:
    return sum(word in CELLS for word in _words(line.raw))


def is_row(line: Line) -> bool:
    """Whether the line is meant as part of a grid, even with a slip in it, and not as a move or a title."""
    if _is_border(line.raw):
        return True
    if line.name and not line.name.isdecimal():
        return False
    words = _words(line.raw)
    wordless = not _WORD.search(" ".join(words))
    ends_empty = words[-1:] == (EMPTY,)
    if as_move(text := line.text.lstrip("#0123456789 \t")) and owner_in(text) is None:
        # "F1 A ." is a row that lacks an owner, though "f1 a" is a move.
        return wordless and ends_empty
    return wordless or ends_empty or count_cells(line) > 1


def ends_grid(line: Line, above: Sequence[Line]) -> bool:
    """Whether `b2 F1` is a move. On a board two cells wide, `a1 F1` is a row."""
    text = line.text.lstrip("#0123456789 \t")
    if owner_in(text) is None:
        return False
    width = max(map(count_cells, above), default=0)
    return bool(width) and (count_cells(line) < 2 or (width != 2 and not text.isupper()))


def is_clear_row(line: Line) -> bool:
    """Whether the line could hardly be anything but a row."""
    return count_cells(line) > max(1, len(_words(line.raw)) / 2) and is_row(line)


def read_grid(lines: Sequence[Line], seats: int, typed: Sequence[str]) -> Grid:
    """The cells of lines that pass `is_row`. `typed` is every line of the file, with its outer tabs.

    Labels are checked, because other labels would mean other moves.
    """
    rows: list[Row] = []
    headings = []
    for line in lines:
        words = _words(line.raw)
        if not words or _is_border(line.raw):
            continue
        if _is_heading(words):
            headings.append((line, words))
        elif rows and headings and headings[-1][0].number > rows[0].line.number:
            message = "a second board starts here; keep one, or paste it with its Score line"
            raise Unreadable("two-boards", message, headings[-1][0].number)
        else:
            rows.append(_row(line, words))
    if not rows:
        raise Unreadable("no-board", "the board has no rows", lines[0].number)
    blank_below = blanks.check(
        [row.line for row in rows],
        typed,
        dotted=any(EMPTY in row.cells for row in rows),
        numbered=all(row.labels for row in rows),
        lettered=bool(headings),
    )
    _check_size(rows)
    for number, row in enumerate(rows, 1):
        _check_row(row, number, seats)
    for line, words in headings:
        _check_heading(line, words, len(rows[0].cells))
    return Grid([row.cells for row in rows], blank_below)


def _is_heading(words: Sequence[str]) -> bool:
    letters = all(len(word) == 1 and word.isalpha() for word in words) and "A" in (words[0], words[-1])
    return letters or (words[0] == "1" and all(word.isdecimal() for word in words))


def _check_heading(line: Line, words: Sequence[str], width: int) -> None:
    letters = list(ascii_lowercase[:width])
    if [word.lower() for word in words] != letters and tuple(words) != unnamed(width):
        message = (
            f'the rows have {counted(width, "cell")}, so the column labels must be "{" ".join(letters)}"'
        )
        raise Unreadable("bad-label", message, line.number)


def _row(line: Line, words: tuple[str, ...]) -> Row:
    start = int(bool(_ROW_LABEL.fullmatch(words[0])))
    end = len(words) - (len(words) > start and bool(_ROW_LABEL.fullmatch(words[-1])))
    labels = tuple(int(word.rstrip(".:")) for word in (*words[:start], *words[end:]))
    return Row(line, labels, words[start:end])


def _check_size(rows: Sequence[Row]) -> None:
    widths = [len(row.cells) for row in rows]
    usual = max(dict.fromkeys(widths[: limits.BOARD_SIDE]), key=widths.count)
    for number, (row, width) in enumerate(zip(rows, widths, strict=True), 1):
        if max(width, number) > limits.BOARD_SIDE:
            message = f"the board is larger than the limit of {limits.BOARD_SIDE}×{limits.BOARD_SIDE} cells"
            raise Unreadable("too-large", message, row.line.number)
        if width != usual and CELLS.issuperset(row.cells):
            model = rows[widths.index(usual)].line.number
            message = (
                f"this row has {counted(width, 'cell')}, but the row on line {model} has {usual}; "
                f'write "{EMPTY}" for an empty cell and "{GAP}" for a gap'
            )
            raise Unreadable("ragged-row", message, row.line.number)


def _check_row(row: Row, number: int, seats: int) -> None:
    if number == 1 and row.cells[:1] == ("A",) and row.cells[1:] and CELLS.issuperset(row.cells[1:]):
        message = 'this row starts with a letter; rows have numbers, and a piece needs its owner, as in "A1"'
        raise Unreadable("bad-label", message, row.line.number)
    for cell in row.cells:
        if cell not in CELLS:
            message = (
                f'{quoted(cell)} is not a cell; write "{EMPTY}" for empty, "{GAP}" for a gap, '
                f"or F, A, E or W with its owner's number from 1 to {seats}, such as F1"
            )
            raise Unreadable("unknown-cell", message, row.line.number)
        if cell[1:] > str(seats):
            message = f"{cell} belongs to player {cell[1]}, but the game has {seats} players"
            raise Unreadable("unknown-owner", message, row.line.number)
    for label in row.labels:
        if label != number:
            message = f"row {number} is labelled {label}; rows are counted from the top, starting at 1"
            raise Unreadable("bad-label", message, row.line.number)


def printed(
    rows: Sequence[Sequence[str]], placed: str = "", captured: Collection[str] = ()
) -> list[list[str]]:
    """The board's lines in parts, one for each cell: `[F1]` was just placed and `(F1)` just captured."""
    lines = [["   ", *(f" {letter}  " for letter in ascii_lowercase[: len(rows[0])])]]
    for row, cells in enumerate(rows):
        parts = [f"{row + 1:2} "]
        for column, cell in enumerate(cells):
            name = cell_name(column, row)
            parts.append(f"[{cell}]" if name == placed else f"({cell})" if name in captured else f" {cell:3}")
        lines.append(parts)
    return [[*parts[:-1], parts[-1].rstrip()] for parts in lines]
