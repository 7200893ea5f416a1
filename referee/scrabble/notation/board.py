"""A board as text. `core.grid` reads its rows; here are its cells, and what we print round it."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import chain
from string import ascii_uppercase

from referee.chem import ATOMIC_NUMBERS, write_formula
from referee.core.grid import GridStyle, is_row, mark_grid, write_grid
from referee.core.lines import GRID_ROW, TITLE, Line, parse_line, unpack_row
from referee.core.players import split_names, split_result
from referee.core.verdict import Note, Unreadable
from referee.core.words import counted, listing
from referee.scrabble.notation.move import is_move
from referee.scrabble.rules.board import ROWS, SIDE, Board, board_of, cells, lines_on, square_name, tiles_on
from referee.scrabble.rules.premiums import PRINTED
from referee.scrabble.rules.ruleset import Rules
from referee.scrabble.rules.tiles import BLANK, symbols, tile_name

LEGEND = "2t, 3t: double, triple tile.  2f, 3f: the whole formula.  * a blank"
"""The line under a printed board."""

_MARKS = frozenset(PRINTED.values())
_CELLS = [*_MARKS, *(symbol + star for symbol in ATOMIC_NUMBERS for star in ("", BLANK))]
_CELL_ADVICE = 'write one symbol, as in H or O* for a blank, or "." for an empty square'
STYLE = GridStyle(
    cells={cell.lower(): cell for cell in _CELLS} | dict.fromkeys(("", ".", "-", "_", "·"), "."),
    split=lambda word: re.findall(r"[23][tf]|[A-Z][a-z]?\*?|.", word) if word.count(".") > 1 else [word],
    empty_advice='write "." for an empty one',
    advice=lambda word: "oxygen is the letter O" if word == "0" else _CELL_ADVICE,
    side=SIDE,
    noun="square",
    letters=ascii_uppercase,
    code="bad-board",
)
# Below a printed board: "Ada 6, Ben 5. 101 tiles in the bag. Ada to play.", and then a rack or a prompt.
_CAPTION = r"(.+ -?[0-9]+)\. [0-9]+ tiles? in the bag\. (.+) to play\."
_PROMPT = r".+'s rack:|[^:]+>|The (game|last play) "
_MOST_NAMED = 5


def has_board(lines: Sequence[Line]) -> bool:
    """Without `board:`, one row alone is more likely a turn with its tiles spelled out."""
    rows = sum(is_row(line, STYLE) for line in lines[: 10 * SIDE])
    return rows > 2 or any(line.key == "board" or _is_legend(line) for line in lines)


def tidy_board(lines: list[Line], keys: Collection[str], notes: list[Note]) -> list[Line]:
    """Marks the rows, and the title above them."""
    players = [name.casefold() for line in lines if line.key == "players" for name in split_names(line.text)]
    if "score" not in players:
        lines = [line._replace(name="scores") if line.key == "score" else line for line in lines]
    lines = mark_grid(_without_narration(lines, keys, players), STYLE, notes)
    top = next((at for at, line in enumerate(lines) if line.name == GRID_ROW), 0)
    for at, line in enumerate(lines[:top]):
        if line.key in players:
            message = "this turn stands above the board; a record starts from its board"
            raise Unreadable("misplaced-turn", message, line.number)
        if any(part.key not in keys for part in unpack_row(line, keys, ())):
            lines[at] = line._replace(name=TITLE)
    return lines


def _without_narration(lines: list[Line], keys: Collection[str], players: Sequence[str]) -> list[Line]:
    """Of our own output, only the last board counts, with its caption and any moves after that."""
    legends = [at for at, line in enumerate(lines) if _is_legend(line)]
    if not legends:
        return lines
    legend, earlier_legend = legends[-1], max(legends[:-1], default=-1)
    captions = (at for at in range(legend, len(lines)) if _caption(lines[at]))
    end = next(captions, legend)
    told = _settings_in_caption(lines[end], players)

    def counts(at: int, line: Line) -> bool:
        if line.key in keys or line.key in players:
            return True
        if at <= end:
            return earlier_legend < at < legend and is_row(line, STYLE)
        may_be_turn = players or told or (line.name and is_move(line.text))
        return bool(may_be_turn) and not re.match(_PROMPT, line.whole)

    kept = [line for at, line in enumerate(lines) if counts(at, line)]
    given = {line.key for line in kept}
    return [*kept, *(line for line in told if line.key not in given)]


def _caption(line: Line) -> re.Match[str] | None:
    return re.fullmatch(_CAPTION, " ".join(line.whole.split()))


def _settings_in_caption(line: Line, players: Sequence[str]) -> list[Line]:
    """A caption that names other players than the record does is of no use."""
    if not (caption := _caption(line)):
        return []
    names = [name for name, _ in split_result(caption[1], (), line.number)]
    if players and list(players) != [name.casefold() for name in names]:
        return []
    settings = {"players": ", ".join(names), "scores": caption[1], "turn": caption[2]}
    return [parse_line(f"{key}: {text}", line.number) for key, text in settings.items()]


def _is_legend(line: Line) -> bool:
    return line.whole.split()[:3] == LEGEND.split()[:3]


def read_board(grid: Sequence[Line]) -> Board:
    return board_of([["." if cell in _MARKS else cell for cell in row.text.split()] for row in grid])


def write_board(board: Board) -> str:
    """`board:` and its rows."""
    return "".join(f"{line}\n" for line in ("board:", *map("".join, write_grid(cells(board), STYLE))))


def board_notes(board: Board, rules: Rules, grid: Sequence[Line]) -> list[Note]:
    """On tiles that are taken as they lie, since each may be a slip in typing them."""
    notes = []
    odd = [
        f"{write_formula(symbols(board[line]))} at {square_name(line.start, line.step)}"
        for line in lines_on(board)
        if not rules.price(board[line])[0]
    ]
    if odd:
        named = [*odd[:_MOST_NAMED], f"{len(odd) - _MOST_NAMED} more"] if len(odd) > _MOST_NAMED + 1 else odd
        text = f"The board has lines that are no valid formula, taken as they lie: {listing(named)}."
        notes.append(Note("odd-lines", text, lines=odd))
    for tile, spare in (Counter(tiles_on(board)) - Counter(rules.tiles.counts)).items():
        exist = rules.tiles.counts.get(tile, 0)
        advice = "" if tile == BLANK else f" A blank that stands for it is written {tile}{BLANK}."
        text = f"The board has {counted(exist + spare, tile_name(tile))}, and the game {exist}.{advice}"
        notes.append(Note("spare-tiles", text, tile=tile))
    written = (mark for line in grid for mark in line.text.split())
    for square, mark in zip(chain(*ROWS), written, strict=False):
        if mark in _MARKS and mark != PRINTED.get(rules.premiums[square]):
            text = f"The board marks {square_name(square)} as {mark}, which it is not under these rules."
            advice = "Check that row, or give the house rules."
            return [*notes, Note("odd-premium", f"{text} {advice}", square=square_name(square))]
    return notes
