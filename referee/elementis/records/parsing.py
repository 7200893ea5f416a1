"""From a record, a bare grid or a pasted copy of our own output to a `Game`."""

import re
from collections.abc import Sequence
from itertools import takewhile

from referee.core import limits
from referee.core.retired.endings import players_line, reported_scores
from referee.core.retired.record import (
    Line,
    Record,
    about,
    expect_game,
    find_player,
    parse_line,
    parse_players,
    refuse_turns_in_title,
    split_list,
)
from referee.core.text import plain
from referee.core.verdict import Unreadable
from referee.core.words import listing, quoted
from referee.elementis.records.blanks import blank
from referee.elementis.records.grid import Grid, count_cells, ends_grid, is_clear_row, is_row, read_grid
from referee.elementis.records.notation import (
    PUNCTUATION,
    as_caption,
    as_move,
    owner_in,
    parse_mode,
    parse_move,
    spoken,
    unnamed,
)
from referee.elementis.rules.board import FEWEST_PLAYERS, GAP, MOST_PLAYERS, Mode, Position
from referee.elementis.rules.boards import DEFAULT_BOARD, board_rows
from referee.elementis.rules.game import Game, Replay, Turn, replay

KEYS = ("players", "mode", "turn", "board", "result")

_GRID_LINES = 4 * limits.BOARD_SIDE  # room for labels and frames, and for a board to be found too large
# `2`, `Player 2` or `P2`, perhaps after a turn's number.
_SEAT = re.compile(r"(?:[0-9]+ )?(?:player ?|p)?([1-4])", re.IGNORECASE)
_CLAIMANT = re.compile(r"(^|[,;])\s*(?:player\s*|p)?([1-4])(?=[\s:=])", re.IGNORECASE)
_NUMBERED = re.compile(r"([0-9]{1,4})[\s,;-]+(.*)")
_COUNTED = re.compile(r"(?:#|(?:turn|move)\s*)[0-9]{1,4}[\s.:)-]+", re.IGNORECASE)
_AFTER_A_NAME = re.compile(r"[\s,;-]+(?:plays\s+)?", re.IGNORECASE)
# A line with these words may be a setting or a row with a slip in it, which must not pass for a title.
_NOT_A_TITLE = re.compile(
    r"^\W*(?:players?|mode|turn|result)\b|aggres|\b(?:fire|air|earth|water)", re.IGNORECASE
)


def read_game(record: Record, moves: Sequence[str] = (), first: str | None = None) -> Game:
    """`moves` are made after the record's own. `first` moves first, whatever the record says."""
    expect_game(record, "elementis", KEYS)
    if record.unrecorded:
        return _reported(record, moves)
    refuse_turns_in_title(record, lambda line: bool(as_move(line.text)) or is_clear_row(line))
    record = _without_narration(record)
    titles, grid, rest = _sections(record)
    players = _players(record.headers.get("players"))
    rows, blank_below = _board(record, grid, len(players) or MOST_PLAYERS)
    owners = [int(cell[1]) for row in rows for cell in row if len(cell) > 1]
    players = players or unnamed(max([FEWEST_PLAYERS, *owners]))
    mode, turn = record.headers.get("mode"), record.headers.get("turn")
    if turn and rest and rest[0].number < turn.number:
        message = '"turn:" says who makes the first move, so it must stand above the moves'
        raise Unreadable("unknown-line", message, turn.number)
    seat = _seat(turn.text.rstrip(",; "), players, turn.number) if turn else len(owners) % len(players)
    start = Position.of_rows(
        rows,
        len(players),
        parse_mode(mode.text, mode.number) if mode else Mode.NORMAL,
        seat if first is None else _seat(first.strip(), players, None),
    )
    if not start.shape.cells:
        raise Unreadable("no-board", "the board has nothing but gaps", grid[0].number)
    turns = (*_turns(rest, players), *(parse_turn(move, players) for move in moves))
    notes = tuple(f"Line {line.number}, {quoted(line.raw)}, was taken for a title." for line in titles)
    if blank_below:
        notes += (f"Line {blank_below} is a blank row, and was taken to be no part of the board.",)
    claim, board = _claim(record.headers.get("result"), players), record.headers.get("board")
    # Above the board, "End" is a title.
    top = grid[0].number if grid else board.number if board else 0
    stop = record.end if record.end and record.end > top else None
    return Game(players, start, turns, claim, notes, blank_below, stop, None, about(record))


def _reported(record: Record, moves: Sequence[str]) -> Game:
    line = players_line(record)
    players = _players(line) or unnamed(FEWEST_PLAYERS)
    claim = _claim(record.headers.get("result"), players)
    scores = dict(zip(players, reported_scores(record, spoken(players), claim).values(), strict=True))
    mode = record.headers.get("mode")
    rows = board_rows(DEFAULT_BOARD)
    start = Position.of_rows(rows, len(players), parse_mode(mode.text, mode.number) if mode else Mode.NORMAL)
    turns = tuple(parse_turn(move, players) for move in moves)
    return Game(players, start, turns, claim, stop=record.unrecorded, reported=scores, about=about(record))


def replay_record(
    record: Record, moves: Sequence[str] = (), mode: str | None = None, first: str | None = None
) -> Replay:
    """Replays the record and then `moves`. A `mode` or a `first` player overrides the record's."""
    game = read_game(record, moves, first)
    if mode is not None and parse_mode(mode) is not game.start.mode:
        if game.claim and "mode" in record.headers:
            note = f"The result line is for {game.start.mode} mode, so it was not checked."
            game = game._replace(claim=None, notes=(*game.notes, note))
        game = game.in_mode(parse_mode(mode))
    played = replay(game)
    # If the blank row is part of the board, the game is not over and the move may be on the board.
    ran_off = played.fault is not None and played.fault.code in ("off-board", "game-over")
    if game.blank_below and (ran_off or (played.end.finished and "result" not in record.headers)):
        raise blank("row", game.blank_below)
    return played


def parse_turn(text: str, players: Sequence[str]) -> Turn:
    """A move that is on no line of a file."""
    if len(text) > limits.LINE_LENGTH:
        raise Unreadable("too-large", f"a move has at most {limits.LINE_LENGTH:,} characters")
    return _turn(*_mover_and_move(parse_line(plain(text).strip(), 0), players), players, None)


def _without_narration(record: Record) -> Record:
    """Of our own output, only the last board counts, with the line under it and any moves after that."""
    lines = record.turns
    captions = [
        (index, caption)
        for index, line in enumerate(lines)
        if line.name in ("Score", "score", "SCORE") and (caption := as_caption(line.raw))
    ]
    if not captions:
        return record
    end, caption = captions[-1]
    start = end - len(list(takewhile(is_row, reversed(lines[:end]))))
    for line in lines[:start]:
        if as_move(line.text):
            message = f"this move stands above a printed board (line {lines[end].number}); keep one of them"
            raise Unreadable("two-boards", message, line.number)
    told = {"players": caption.players, "turn": caption.mover, "mode": caption.mode}
    headers = {key: Line(lines[end].number, key, text, text) for key, text in told.items() if text}
    # Only now is it known whether a player is called "Date".
    names = [name.casefold() for name in split_list(caption.players)]
    moves = [line for line in record.free_text if line.name in names and line.number > lines[end].number]
    return record._replace(
        headers=headers | record.headers,
        turns=sorted([*lines[start:end], *lines[end + 1 :], *moves]),
        free_text=[line for line in record.free_text if line not in moves],
    )


def _sections(record: Record) -> tuple[list[Line], list[Line], list[Line]]:
    """The titles, the lines of the grid, and the moves."""
    board = record.headers.get("board")
    titles = list(takewhile(lambda line: _is_title(line, board), record.turns))
    lines = record.turns[len(titles) :]
    # Under a named board, "a1 F1" is a move, and "A1 F1" a second board.
    if _named(board) and not (
        lines and is_clear_row(lines[0]) and (owner_in(lines[0].text) is None or lines[0].text.isupper())
    ):
        return titles, [], lines
    if board and not _named(board):
        lines = sorted(
            [Line(board.number, None, board.text, board.text), *lines], key=lambda line: line.number
        )
    grid = list(takewhile(is_row, lines[:_GRID_LINES]))
    grid = grid[: next((at for at, line in enumerate(grid) if ends_grid(line, grid[:at])), len(grid))]
    if not any(map(count_cells, grid)) and any(map(is_clear_row, lines[len(grid) :])):
        stray = lines[len(grid)]
        keys = listing((f'"{key}:"' for key in KEYS), "or")
        message = f"{quoted(stray.raw)} cannot stand above the board; write {keys}, or // before a remark"
        raise Unreadable("unknown-line", message, stray.number)
    return titles, grid, lines[len(grid) :]


def _is_title(line: Line, board: Line | None) -> bool:
    if line.name or (board and line.number > board.number) or is_row(line) or as_move(line.text):
        return False
    return count_cells(line) <= line.raw.startswith(GAP) and not _NOT_A_TITLE.search(line.raw)


def _named(board: Line | None) -> bool:
    return bool(board and board.text.strip(PUNCTUATION) and not count_cells(board._replace(raw=board.text)))


def _board(record: Record, grid: Sequence[Line], seats: int) -> Grid:
    board = record.headers.get("board")
    if board and _named(board):
        rows = board_rows(board.text.strip(PUNCTUATION), board.number)
        if grid:
            message = f"line {board.number} names a board, and another is drawn here; keep one or the other"
            raise Unreadable("two-boards", message, grid[0].number)
        return Grid(rows)
    if not grid:
        message = f'there is no board; write "board: {DEFAULT_BOARD}", or rows such as "F1 . A2"'
        raise Unreadable("no-board", message, board.number if board else None)
    return read_grid(grid, seats, record.lines)


def _players(line: Line | None) -> tuple[str, ...]:
    return read_players(line.text, line.number) if line else ()


def read_players(text: str, line: int | None) -> tuple[str, ...]:
    """Names, or how many players there are."""
    count = text.lower().strip(PUNCTUATION).removesuffix("players").strip()
    if not count.isdecimal():
        return parse_players(text, line, FEWEST_PLAYERS, MOST_PLAYERS)
    if count not in map(str, range(FEWEST_PLAYERS, MOST_PLAYERS + 1)):
        message = f"the game takes {FEWEST_PLAYERS} to {MOST_PLAYERS} players, not {quoted(count)}"
        raise Unreadable("bad-players", message, line)
    return unnamed(int(count))


def _seat(name: str, players: Sequence[str], line: int | None) -> int:
    """A player by name or else by number."""
    if name in players:
        return players.index(name)
    number = _SEAT.fullmatch(name)
    if number and int(number[1]) <= len(players) and name.casefold() not in map(str.casefold, players):
        return int(number[1]) - 1
    if number and tuple(players) == unnamed(len(players)):
        raise Unreadable(
            "unknown-player", f"{quoted(name)} is not a player; {_too_few(players, int(number[1]))}", line
        )
    return players.index(find_player(name, players, line))


def _too_few(players: Sequence[str], seat: int) -> str:
    """A bare grid does not show a player who has no piece yet."""
    advice = (
        f'. For more, write "players: {seat}" above the board'
        if tuple(players) == unnamed(len(players))
        else ""
    )
    return f"the game has {len(players)} players{advice}"


def _claim(line: Line | None, players: tuple[str, ...]) -> Line | None:
    """The `result:` line, with unnamed players called as we call them."""
    if line and players == unnamed(len(players)):
        return line._replace(text=_CLAIMANT.sub(r"\1Player \2", line.text))
    return line


def _turns(lines: Sequence[Line], players: Sequence[str]) -> list[Turn]:
    named = [_mover_and_move(line, players) for line in lines]
    if _numbers_count_turns([name for name, _ in named], players):
        named = [(None if name and name.isdecimal() else name, text) for name, text in named]
    turns, faults = [], []
    for (name, text), line in zip(named, lines, strict=True):
        try:
            turns.append(_turn(name, text, players, line.number))
        except Unreadable as error:
            faults.append(error.fault)
    if faults:
        raise Unreadable.of_faults(faults)
    return turns


def _numbers_count_turns(names: Sequence[str | None], players: Sequence[str]) -> bool:
    """Numbers that rise by one count the turns, unless they could all be players."""
    numbers = {place: int(name) for place, name in enumerate(names, 1) if name and name.isdecimal()}
    offsets = {number - place for place, number in numbers.items()}
    if offsets == {0}:
        return any(str(number) not in players for number in numbers.values())
    return len(numbers) > 1 and len(offsets) == 1 and max(numbers.values()) > len(players)


def _mover_and_move(line: Line, players: Sequence[str]) -> tuple[str | None, str]:
    """What stands before the move, a name or a bare number, and the move's own text."""
    if line.name in players or (not line.name and as_move(line.text)):
        return line.name, line.text
    if counted := _COUNTED.match(line.raw):
        line = parse_line(line.raw[counted.end() :], line.number)
    if line.name:
        return line.name, line.text
    if numbered := _NUMBERED.fullmatch(line.text):
        return numbered[1], numbered[2]
    for name in spoken(players):
        between = _AFTER_A_NAME.match(line.text, len(name))
        named = line.text[: len(name)].casefold() == name.casefold()
        if named and between and as_move(line.text[between.end() :]):
            return name, line.text[between.end() :]
    return None, line.text


def _turn(name: str | None, text: str, players: Sequence[str], line: int | None) -> Turn:
    owner = owner_in(text)
    if owner is not None and owner >= len(players):
        message = f"{quoted(text)} is a piece of player {owner + 1}, but {_too_few(players, owner + 1)}"
        raise Unreadable("unknown-owner", message, line)
    if not name:
        return Turn(parse_move(text, line), owner, line)
    if move := as_move(text):
        seat = _seat(name, players, line)
        if owner not in (None, seat):
            message = f"{spoken(players)[seat]}'s pieces have the number {seat + 1}, unlike {quoted(text)}"
            raise Unreadable("bad-move", message, line)
        return Turn(move, seat, line)
    whole = text if name.casefold() in map(str.casefold, players) else f"{name}: {text}"
    return Turn(parse_move(whole, line), None, line)
