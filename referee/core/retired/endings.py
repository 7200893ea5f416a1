"""The two endings that every game has: players who agree to stop, and a game that nobody recorded."""

from collections.abc import Mapping, Sequence
from typing import Any

from referee.core.retired.record import Line, Record
from referee.core.retired.standings import leaders, named_in, outcome, parse_result, score_line
from referee.core.verdict import Illegal, Status, Unreadable, Verdict
from referee.core.words import listing

NOT_FINISHED = (
    "The record does not show that the game has ended, so nobody has won yet. "
    'If the players stopped there, add a line "end" after the last turn.'
)
"""The note for a record that gives a result and has not ended."""
NOT_CHECKED = "Nobody recorded the moves, so nothing was checked: the result is as reported."


def after_end(line: int | None = None) -> Illegal:
    return Illegal("game-over", 'the game is over, because the players agreed to stop ("end")', line)


def players_line(record: Record) -> Line | None:
    """A game that nobody recorded may name its players in the result alone."""
    claim = record.headers.get("result")
    if "players" in record.headers or not (record.unrecorded and claim):
        return record.headers.get("players")
    return claim._replace(text=", ".join(named_in(claim)))


def reported_scores(record: Record, players: Sequence[str], claim: Line | None) -> dict[str, int]:
    """What the `result:` line of a record with `moves: unknown` gives each player."""
    if record.turns:
        message = f'line {record.unrecorded} says "moves: unknown"; take that out, or this line'
        raise Unreadable("unknown-line", message, record.turns[0].number)
    if claim is None:
        raise result_needed(players, record.unrecorded)
    claimed = parse_result(claim, dict.fromkeys(players, 0))
    scores = dict(claimed)
    if len(scores) != len(claimed) or len(scores) != len(players):
        message = f"with the moves unknown, the result must give one score each for {listing(players)}"
        raise Unreadable("bad-result", message, claim.number)
    return {player: scores[player] for player in players}


def result_needed(players: Sequence[str], line: int | None = None) -> Unreadable:
    example = score_line(dict.fromkeys(players, 0))
    return Unreadable("bad-result", f'a game with unknown moves needs its scores: "result: {example}"', line)


def reported_verdict(game: str, scores: Mapping[str, int], details: Mapping[str, Any]) -> Verdict:
    return Verdict(
        Status.VALID,
        f"{outcome(scores, True)}, as reported.",
        notes=(NOT_CHECKED,),
        game=game,
        scores=scores,
        winners=leaders(scores),
        finished=True,
        details=details,
    )
