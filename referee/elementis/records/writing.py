"""Writing a record. The text is edited line by line, so a user's comments and layout stay as they are."""

import re
from collections.abc import Sequence

from referee.core.retired.record import parse_record
from referee.core.retired.standings import score_line
from referee.core.verdict import Unreadable
from referee.core.words import quoted
from referee.elementis.records.notation import spoken, unnamed
from referee.elementis.records.parsing import replay_record
from referee.elementis.rules.board import EMPTY, GAP, INITIALS, MOST_PLAYERS, Mode, Move
from referee.elementis.rules.game import Game, Replay
from referee.elementis.rules.move import play

_CELL = re.compile(f"[{INITIALS}][1-{MOST_PLAYERS}]|[{EMPTY}{GAP}]")


def new_record(players: Sequence[str], mode: Mode, board: str) -> str:
    names = str(len(players)) if tuple(players) == unnamed(len(players)) else ", ".join(players)
    return f"game: elementis\nplayers: {names}\nmode: {mode}\nboard: {board}\n"


def position_record(rows: Sequence[Sequence[str]], seats: int) -> str:
    """From rows of cells such as `F1`, `.` and `#`."""
    for cell in (cell for row in rows for cell in row if not _CELL.fullmatch(cell)):
        raise Unreadable("bad-board", f"{quoted(cell)} is not a cell")
    return f"game: elementis\nplayers: {seats}\nboard:\n" + "".join(f"{' '.join(row)}\n" for row in rows)


def replayed(text: str) -> Replay:
    return replay_record(parse_record(text))


def with_move(text: str, played: Replay, move: Move) -> str:
    """The record, which `played` is the replay of, after one more legal move. The last brings `result:`."""
    names, after = spoken(played.game.players), play(played.end, move).after
    outdated = lines_after(played.game, len(played.game.turns))
    lines = text.removesuffix("\n").split("\n")
    lines = [line for number, line in enumerate(lines, 1) if number not in outdated]
    lines.append(f"{names[played.end.turn]}: {move}")
    if after.finished:
        lines.append(f"result: {score_line(dict(zip(names, after.scores, strict=True)))}")
    return "".join(f"{line}\n" for line in lines)


def lines_after(game: Game, moves: int) -> set[int | None]:
    """The lines that go when the game is cut to that many moves: the later moves, `end` and `result:`."""
    closing = (game.stop, game.claim.number if game.claim else None)
    return {turn.line for turn in game.turns[moves:]} | set(filter(None, closing))
