"""How Elementis is written: a record, a bare grid, or a pasted copy of our own output."""

import re
from collections.abc import Sequence

from referee.core import limits
from referee.core.grid import is_border, is_row, mark_grid, read_row
from referee.core.lines import GRID_ROW, TITLE, Line, parse_line, unpack_row
from referee.core.record import Notation
from referee.core.titles import as_setting
from referee.core.verdict import Note, Unreadable
from referee.core.words import quoted
from referee.elementis.notation.board import CAPTION_NAMES, PIECES, STYLE, read_caption
from referee.elementis.notation.move import PUNCTUATION, read_move
from referee.elementis.rules.board import EMPTY, GAP, Mode

_BOARD_LINES = 4 * limits.BOARD_SIDE  # room for labels and frames, and for a board to be found too large
_WIDE = 14  # a board of Molecular Scrabble has rows of dots too, and at least this many in a row
_WORD = re.compile(r"[A-Za-z]{3}|[^\W\d\x00-\x7f]")
# A line with these words may be a setting or a row with a slip in it, which must not pass for a title.
_NO_TITLE = re.compile(r"(?i)^\W*(?:players?|mode|turn|result)\b|aggres|\b(?:fire|air|earth|water)")


def _is_play(line: Line) -> bool:
    return bool(read_move(line.text)) or is_row(line, STYLE)


def _recognises(lines: Sequence[Line]) -> bool:
    head = lines[:_BOARD_LINES]
    rows = [read_row(line, STYLE).words for line in head if is_row(line, STYLE)]
    if any(word.upper() in PIECES or word == GAP for row in rows for word in row):
        return True
    if sum(len(row) >= _WIDE for row in rows) > 2:
        return False
    has_key = any(line.key == "board" for line in head)
    return bool(rows) or (has_key and any(_board_name(line) or read_row(line, STYLE).known for line in head))


def _tidy(lines: list[Line], notes: list[Note]) -> list[Line]:
    lines = _without_narration(lines)
    if rows := {line.number for line in _board_lines(lines)}:
        lines = mark_grid(lines, STYLE, notes, lambda line: line.number in rows and line.key != "board")
    return _with_titles_marked(lines, notes)


def _without_narration(lines: list[Line]) -> list[Line]:
    """Of our own output, only the last board counts, with its caption and any moves after that."""
    if not (
        captions := [at for at, line in enumerate(lines) if line.name in CAPTION_NAMES and read_caption(line)]
    ):
        return lines
    start = end = captions[-1]
    while start and (is_border(lines[start - 1], STYLE) or _may_be_row(lines[start - 1])):
        start -= 1
    for line in lines[:start]:
        if read_move(line.text) and not _settings(line):
            message = f"this move stands above a printed board (line {lines[end].number}); keep one of them"
            raise Unreadable("two-boards", message, line.number)
    above = [line for line in lines[:start] if _settings(line) or as_setting(line.whole, ())]
    given = {setting.key for line in (*above, *lines[end:]) for setting in _settings(line)}
    told = [setting for setting in read_caption(lines[end]) if setting.key not in given]
    return [*above, *lines[start:end], *told, *lines[end + 1 :]]


def _board_lines(lines: Sequence[Line]) -> list[Line]:
    """They end at the first line that is no row. A short row and a move can look alike."""
    rows: list[Line] = []
    named = False
    top = _below(lines, "game")
    for at, line in enumerate(lines[top:], top):
        if line.key == "board" and read_row(row := parse_line(line.text, line.number), STYLE).known:
            rows.append(row)
        elif _settings(line) or is_border(line, STYLE):
            named |= bool(_board_name(line))
        elif _may_be_row(line) and not _is_move_with_piece(line, rows, named):
            rows.append(line)
        elif named or (rows and not _row_follows(lines, at)):
            break
        if len(rows) > _BOARD_LINES:
            break
    return rows


def _row_follows(lines: Sequence[Line], at: int) -> bool:
    """Then the line is a slip within the board, and not the first move."""
    below = lines[at + 1 : at + 2]
    return any(is_row(line, STYLE) and not read_move(_without_number(line)) for line in below)


def _may_be_row(line: Line) -> bool:
    """Whether the line is meant as a row or its labels, even with a slip in it, and not as a title."""
    if line.name is not None and not line.name.isdecimal():
        return False
    _, _, words, known = read_row(line, STYLE)
    wordless, ends_empty = not _WORD.search(line.whole), words[-1:] == [EMPTY]
    move = read_move(_without_number(line))
    if move and not move[1]:
        return wordless and ends_empty  # "F1 A ." is a row that lacks an owner, though "f1 a" is a move
    return (wordless and bool(words)) or ends_empty or known > 1


def _is_move_with_piece(line: Line, above: Sequence[Line], named: bool) -> bool:
    """`b2 F1` is a move. So is `a1 F1`, but not under a board that is two cells wide."""
    text = _without_number(line)
    if not (move := read_move(text)) or not move[1]:
        return named and not is_row(line, STYLE)
    width = max((read_row(row, STYLE).known for row in above), default=0)
    cells = read_row(line, STYLE).known
    could_be_row = cells > 1 and (cells == width or text.isupper())
    return (named or width > 0) and not could_be_row


def _with_titles_marked(lines: list[Line], notes: list[Note]) -> list[Line]:
    """Those between `game:` and the board. Anything else that stands above a drawn board is refused."""
    board = next((at for at, line in enumerate(lines) if line.name == GRID_ROW or _board_name(line)), 0)
    top = _below(lines, "game") or _below(lines[:board], "players", "mode", "turn", "board")
    for at, line in enumerate(lines[:board]):
        is_left_to_core = at < top and (lines[top - 1].key == "game" or not read_move(line.text))
        if is_left_to_core or _settings(line) or not line.whole.strip(PUNCTUATION):
            continue
        could_count = line.name or _NO_TITLE.search(line.whole) or read_move(line.text)
        if as_setting(line.whole, ()):
            lines[at] = line._replace(name=TITLE)
        elif not could_count and read_row(line, STYLE).known <= line.whole.startswith(GAP):
            lines[at] = line._replace(name=TITLE)
            text = f"Line {line.number}, {quoted(line.whole)}, was taken for a title."
            notes.append(Note("title", text, line=line.number))
        elif lines[board].name == GRID_ROW:
            message = (
                f'{quoted(line.whole)} cannot stand above the board; write "players:", "mode:" or "turn:", '
                'or "note:" before a remark'
            )
            raise Unreadable("unknown-line", message, line.number)
    return lines


def _below(lines: Sequence[Line], *keys: str) -> int:
    """The place after the first line with one of these keys, or else the top."""
    return next((at + 1 for at, line in enumerate(lines) if line.key in keys), 0)


def _settings(line: Line) -> list[Line]:
    """A spreadsheet's row may hold several."""
    if line.name and ":" not in line.text and '"' not in line.name:
        return [line] if line.key in NOTATION.all_keys else []
    return [part for part in unpack_row(line, NOTATION.all_keys, ()) if part.key in NOTATION.all_keys]


def _board_name(line: Line) -> str:
    return "".join(part.text.strip(PUNCTUATION) for part in _settings(line) if part.key == "board")


def _without_number(line: Line) -> str:
    return line.text.lstrip("#0123456789 \t")


NOTATION = Notation(
    "elementis", ("mode", "turn", "board", "machines"), tuple(Mode), _is_play, _recognises, _tidy
)
