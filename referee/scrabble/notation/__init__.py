"""How Molecular Scrabble is written: a record, a typed scorepad, a spreadsheet or a board."""

import re
from collections.abc import Sequence
from dataclasses import replace

from referee.core.grid import is_row
from referee.core.lines import Line, is_end
from referee.core.players import split_names
from referee.core.record import Notation, Record
from referee.core.verdict import Note, Unreadable
from referee.scrabble.notation.board import STYLE, has_board, tidy_board
from referee.scrabble.notation.move import is_move, kind_of, split_name
from referee.scrabble.rules.board import SIDE
from referee.scrabble.rules.modes import MODES

# A play across is no other game's move. One that runs down could be, as "B1 FIRE" shows.
_PLAY = r"[0-9]{1,2}[A-Oa-o]\s+[A-Za-z]|[A-O][0-9]{1,2}\s+(?!FIRE|WATER|EARTH|AIR)[A-Z][a-z]?[*0-9]*[A-Z(]"
# A formula and its score, on a scorepad with no squares.
_SCORED = r"[A-Z][a-z]?[*0-9]*+(?:[A-Z(][a-z]?[*0-9)]*+)*+(?<=\S\S)[\s,;]+\+?[0-9]+\b"
_WHOLE_TURN = rf"[^\W\d]\w*+:?\s++(?:[0-9]{{1,2}}[A-O]|[A-O][0-9]{{1,2}})\s++{_SCORED}"
_ON_BOARD = r"\b(?:[23][tf]|[HOCNS]|Cl|Na)\b"


def _is_play(line: Line) -> bool:
    """A name needs no colon."""
    after_name = "" if line.name else "".join(re.split(r"[\s,;]+", line.text, maxsplit=1)[1:])
    return is_move(line.text) or is_move(after_name, plays_only=True) or is_row(line, STYLE)


def _recognises(lines: Sequence[Line]) -> bool:
    from referee.scrabble.notation.pad_layout import find_pad

    rows = [line.whole for line in lines[: 10 * SIDE] if is_row(line, STYLE)]
    if find_pad(lines) or (len(rows) > SIDE / 2 and any(re.search(_ON_BOARD, row) for row in rows)):
        return True
    if players := [name for line in lines if line.key == "players" for name in split_names(line.text)]:
        turns = ((line.name, line.text) if line.name else split_name(line.text, players) for line in lines)
        return any(re.match(f"{_PLAY}|{_SCORED}" if name else _PLAY, text) for name, text in turns)
    return sum(bool(re.match(_WHOLE_TURN, line.whole)) for line in lines) > 1


def _tidy(lines: list[Line], notes: list[Note]) -> list[Line]:
    if all(is_end(line.text) for line in lines if not line.name or line.name.isdecimal()):
        return lines
    from referee.scrabble.notation.pad_layout import find_pad, is_heading
    from referee.scrabble.notation.pad_rows import PadReader

    if pad := find_pad(lines):
        return PadReader(pad, NOTATION.all_keys, notes).plain_lines()
    if has_board(lines):
        return tidy_board(lines, NOTATION.all_keys, notes)
    return [line for line in lines if line.name or not is_heading(line.text)]


NOTATION = Notation(
    "scrabble",
    ("mode", "rules", "reference", "edition", "rounds", "seed", "board", "scores", "turn"),
    MODES,
    _is_play,
    _recognises,
    _tidy,
)


def in_order(record: Record) -> Record:
    """Puts right what the place of a line decides, once the grammar has told turns from settings."""
    turns, headers = record.turns, record.headers
    if (board := headers.get("board")) and (board.text or not record.grid):
        message = f'there is no board here; write {SIDE} rows of {SIDE} squares, such as ". . H H O . ."'
        raise Unreadable("bad-board", message, board.number)
    # Without a board, "scores:" in the title or below the turns is the result.
    if (scores := headers.get("scores")) and not record.grid:
        top = record.line_of("game") or 0
        if "result" in headers or not turns or top <= scores.number < turns[-1].number:
            advice = 'give that too, or write "result:" for the last ones'
            raise Unreadable("bad-value", f"the scores so far belong to a board; {advice}", scores.number)
        headers = {"result" if key == "scores" else key: line for key, line in headers.items()}
        record = replace(record, headers=headers)
    # The tiles left may be given just above `end`.
    end = next((at for at, line in enumerate(turns) if line.name is None and is_end(line.text)), 0)
    first = end
    while first and _is_rack(turns[first - 1], record.names):
        first -= 1
    if first == end:
        return record
    return replace(record, turns=[*turns[:first], turns[end], *turns[first:end], *turns[end + 1 :]])


def _is_rack(line: Line, players: Sequence[str]) -> bool:
    return kind_of(line.text if line.name else split_name(line.text, players)[1]) == "left"
