"""What a record says before its first turn: who plays, and on what board."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from referee.core.retired.endings import players_line
from referee.core.retired.record import Line, Record, expect_game, find_player, parse_players, split_list
from referee.core.retired.standings import named_in, parse_result
from referee.core.verdict import Unreadable
from referee.core.words import quoted
from referee.scrabble.records.position import Drawn, is_legend, looks_like_row, read_board
from referee.scrabble.rules.board import EMPTY, SIDE
from referee.scrabble.rules.game import Game
from referee.scrabble.rules.ruleset import Rules

if TYPE_CHECKING:
    from referee.scrabble.records.spreadsheet import Columns

KEYS = ("players", "mode", "rules", "reference", "seed", "result", "board", "turn")
FEWEST_PLAYERS, MOST_PLAYERS = 2, 4
UNNAMED = ("Player 1", "Player 2")

# The line after a printed board: "Ada 6, Ben 5. 101 tiles in the bag. Ada to play."
_CAPTION = r"(.+ -?[0-9]+)\. [0-9]+ tiles? in the bag\. (.+) to play\."


class Pad(NamedTuple):
    """A record in its plainest form, whichever way it was kept."""

    record: Record
    """Its `turns` are nothing but turns."""
    drawn: Drawn | None = None
    """The board that it starts from."""
    columns: "Columns | None" = None
    """Where it is a spreadsheet."""
    notes: Sequence[str] = ()
    scores: Line | None = None
    """The `scores:` line, with the points that the players had when the board stood so."""


def read_pad(record: Record) -> Pad:
    """Raises `Unreadable`."""
    pad, first = Pad(record), record.turns[0].name if record.turns else ""
    usual = first is not None and first in record.value("players") and "players" in record.headers
    if not usual or "board" in record.headers:
        from referee.scrabble.records.spreadsheet import as_record, find_columns, is_heading

        if columns := find_columns(record.lines):
            rewritten, notes = as_record(record.lines, columns)
            pad = Pad(rewritten, None, columns, notes)
        elif "board" in record.headers or starts_with_board(record):
            pad = _with_board(record)
        elif record.turns and is_heading(record.turns[0].raw):
            pad = Pad(record._replace(turns=record.turns[1:]))
    expect_game(pad.record, "scrabble", KEYS)
    return pad


def starts_with_board(record: Record) -> bool:
    """One row alone is more likely a turn with its tiles spelled out."""
    return sum(map(looks_like_row, record.lines[: 10 * SIDE])) > 2 or any(map(is_legend, record.lines))


def _with_board(record: Record) -> Pad:
    key, lines = record.headers.get("board"), list(record.lines)
    if key:
        lines[key.number - 1] = key.text if looks_like_row(key.text) else ""
    drawn = read_board(lines, key.number if key else 1)
    if drawn is None:
        message = f'there is no board here; write {SIDE} rows of {SIDE} squares, such as ". . H H O . ."'
        raise Unreadable("bad-board", message, key.number if key else None)
    headers, turns, notes = dict(record.headers), [], []
    rest = [line for line in record.turns if line.number not in drawn.lines]
    narrated = _narrated(rest, headers, drawn)
    names = [name.casefold() for name in split_list(headers["players"].text)] if "players" in headers else []
    for line in rest:
        name = (line.name or "").casefold()
        if name in ("score", "scores") and name not in names:
            headers["scores"] = line
        elif name in names and line.number < drawn.lines[0]:
            message = "this turn stands above the board; a record starts from its board"
            raise Unreadable("misplaced-turn", message, line.number)
        elif name in names or (line.number > drawn.lines[0] and line.number not in narrated):
            turns.append(line)
        elif line.number not in narrated and line.raw.strip(',;\t"+-=|'):
            notes.append(f"Line {line.number}, {quoted(line.raw)}, was taken for a title.")
    scores = headers.pop("scores", None)
    turns = [line for line in turns if line.raw.strip(',;\t"+-=|─└┴┘')]
    return Pad(record._replace(headers=headers, turns=turns), drawn, None, notes, scores)


def _narrated(lines: Sequence[Line], headers: dict[str, Line], drawn: Drawn) -> set[int]:
    """The lines that came along with a printed board. Its caption fills in `headers`."""
    below = [line for line in lines if line.number > drawn.lines[-1]]
    if not (below and is_legend(below[0].raw)):
        return set()
    last = below[0].number if "players" in headers else below[-1].number
    for line in below:
        if caption := re.fullmatch(_CAPTION, " ".join(line.raw.split())):
            scores, last = line._replace(text=caption[1]), line.number
            names = named_in(scores)
            if split_list(headers.setdefault("players", line._replace(text=", ".join(names))).text) == names:
                headers["scores"] = scores
                headers.setdefault("turn", line._replace(text=caption[2]))
            break
    prompts = {
        line.number for line in below if re.match(r".+'s rack:|[^:]+>|The (game|last play) ", line.raw)
    }
    return prompts | {line.number for line in lines if line.number <= last}


def players_of(pad: Pad) -> tuple[str, ...]:
    line = players_line(pad.record)
    if line is None and pad.scores:
        line = pad.scores._replace(text=", ".join(named_in(pad.scores)))
    if line is None and pad.drawn:
        return UNNAMED
    if line is None:
        from referee.scrabble.records.names import names_in, with_name

        if pad.record.turns and all(len(re.findall("[,;]", turn.text)) > 1 for turn in pad.record.turns[:3]):
            message = (
                'a spreadsheet needs a row for each turn, under a header such as "player, formula, score"'
            )
            raise Unreadable("bad-players", f'{message}; any other record needs "players: Ada, Ben"')
        names = names_in([with_name(turn) for turn in pad.record.turns])
        example = ", ".join(names) if FEWEST_PLAYERS <= len(names) <= MOST_PLAYERS else "Ada, Ben"
        raise Unreadable("bad-players", f'the record does not say who plays; add "players: {example}"')
    if pad.columns and line.number == pad.columns.line and "," not in line.text:
        message = 'the rows do not name two players; add "players: Ada, Ben" above this header'
        raise Unreadable("bad-players", message, line.number)
    return parse_players(line.text, line.number, FEWEST_PLAYERS, MOST_PLAYERS)


def new_game(pad: Pad, players: Sequence[str], rules: Rules, placed: bool = True) -> Game:
    """The game before its first turn."""
    game = Game(players, rules, pad.drawn.board if pad.drawn else EMPTY, placed)
    if pad.scores:
        game.scores.update(parse_result(pad.scores, game.scores, "scores"))
    if turn := pad.record.headers.get("turn"):
        game.to_move = find_player(turn.text, players, turn.number)
    return game


def seed_of(record: Record) -> int | None:
    """The seed of the bag, in a game where the referee deals."""
    line = record.headers.get("seed")
    if line and not re.fullmatch("-?[0-9]{1,18}", line.text):
        raise Unreadable(
            "bad-value", f"the seed must be a whole number, not {quoted(line.text)}", line.number
        )
    return int(line.text) if line else None
