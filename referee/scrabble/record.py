"""The verdict on a record of Molecular Scrabble."""

import re
from typing import Any

from referee.core.retired.endings import reported_verdict
from referee.core.retired.record import Line, Record, about, split_list
from referee.core.retired.standings import outcome
from referee.core.verdict import Status, Unreadable, Verdict
from referee.core.words import counted, listing
from referee.scrabble.records.header import Pad
from referee.scrabble.records.notation import parse_move
from referee.scrabble.records.position import looks_like_row
from referee.scrabble.records.replay import Replay
from referee.scrabble.records.turns import split_name
from referee.scrabble.rules.board import EMPTY, SIDE

BLANK_DETAILS: dict[str, Any] = {"moves": [], "earlier_points_unknown": False}

# A play across is no other game's move. One that runs down could be, as "B1 FIRE" shows.
_PLAY = r"[0-9]{1,2}[A-Oa-o]\s+[A-Za-z]|[A-O][0-9]{1,2}\s+(?!FIRE|WATER|EARTH|AIR)[A-Z][a-z]?[*0-9]*[A-Z(]"
# A formula and its score, on a scorepad with no squares.
_SCORED = r"[A-Z][a-z]?[*0-9]*+(?:[A-Z(][a-z]?[*0-9)]*+)*+(?<=\S\S)[\s,;]+\+?[0-9]+\b"
_ON_BOARD = r"\b(?:[23][tf]|[HOCNS]|Cl|Na)\b"


def recognises(record: Record) -> bool:
    if players := split_list(record.value("players")):
        turns = (line if line.name else Line(0, *split_name(line.text, players), "") for line in record.turns)
        return any(re.match(f"{_PLAY}|{_SCORED}" if line.name else _PLAY, line.text) for line in turns)
    # With no players' line it takes more: two plays, each with a name, a square, a formula and a score.
    whole = rf"[^\W\d]\w*+:?\s++(?:[0-9]{{1,2}}[A-O]|[A-O][0-9]{{1,2}})\s++{_SCORED}"
    return sum(bool(re.match(whole, line.raw)) for line in record.turns) > 1


def is_unmistakable(record: Record) -> bool:
    """A spreadsheet with our header, or a board with a tile or a premium that no other game has."""
    from referee.scrabble.records.spreadsheet import find_columns

    if find_columns(record.lines):
        return True
    rows = [line for line in record.lines[: 10 * SIDE] if looks_like_row(line)]
    # The first may be the columns' letters.
    return len(rows) > SIDE / 2 and any(re.search(_ON_BOARD, row) for row in rows[1:SIDE])


def require_scrabble(pad: Pad) -> None:
    """Refuses any other text. A Scrabble record passes even if some of its turns cannot be read."""
    record = pad.record
    if pad.drawn or (
        ("players" in record.headers or record.unrecorded)
        and ("game" in record.headers or recognises(record) or all(map(_is_turn, record.turns)))
    ):
        return
    message = 'this is not a Scrabble record, which starts with "game: scrabble" and "players: Ada, Ben"'
    raise Unreadable("unknown-game", message)


def _is_turn(line: Line) -> bool:
    try:
        parse_move(line.text)
    except Unreadable:
        return False
    return line.name is not None


def verdict_of(result: Replay) -> Verdict:
    game, ending, record = result.game, result.ending, result.pad.record
    if record.unrecorded:
        return reported_verdict("scrabble", ending.scores, {**BLANK_DETAILS, **about(record)})
    moves = [
        {"line": line, "player": turn.player, "score": turn.points}
        for line, turn in zip(result.lines, game.turns, strict=True)
    ]
    return Verdict(
        Status.INVALID if result.faults else Status.VALID,
        _summary(result),
        tuple(result.faults),
        notes=(*(ending.steps[-1:] if ending.unknown else ()), *result.notes),
        game="scrabble",
        scores=ending.scores,
        winners=ending.winners,
        finished=game.over,
        details={"moves": moves, "earlier_points_unknown": _lacks_earlier_points(result), **about(record)},
    )


def _lacks_earlier_points(result: Replay) -> bool:
    """Whether it starts from a board with tiles, and neither `scores:` nor a total gives their points."""
    game = result.game
    if game.start == EMPTY or result.pad.scores:
        return False
    return sum(game.scores.values()) == sum(turn.points for turn in game.turns)


def standing(result: Replay) -> str:
    """Who is ahead, as a sentence."""
    game, ending = result.game, result.ending
    if not game.turns and not game.over and not any(game.scores.values()):
        return "No turn has been taken."
    if ending.unknown and ending.winners:
        verb = "wins" if len(ending.winners) == 1 else "share the win"
        return f"{listing(ending.winners)} {verb}, whatever tiles are still to be subtracted."
    if ending.unknown:
        return (
            f"The game is over, but the tiles left could decide it. So far, {outcome(ending.scores, False)}."
        )
    return f"{outcome(ending.scores, game.over)}."


def _summary(result: Replay) -> str:
    if result.stop:
        return f"Line {result.stop.line} is against the rules, and the replay stops there. {standing(result)}"
    if result.faults:
        return f"The record has {counted(len(result.faults), 'fault')}. {standing(result)}"
    return standing(result)
