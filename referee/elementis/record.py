"""The verdict on a record or a position."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from referee.core.retired.endings import NOT_FINISHED, reported_verdict
from referee.core.retired.record import Record
from referee.core.retired.standings import check_result, leaders, outcome
from referee.core.verdict import Fault, Status, Verdict
from referee.core.words import counted
from referee.elementis.records.grid import is_clear_row
from referee.elementis.records.notation import score_words, spoken
from referee.elementis.records.parsing import replay_record
from referee.elementis.rules.board import Move, Position
from referee.elementis.rules.game import Replay, replay
from referee.elementis.rules.move import in_other_mode, play

BLANK_DETAILS: Mapping[str, Any] = {"board": [], "mode": None, "turn": None, "played": None}


def recognises(record: Record) -> bool:
    return "board" in record.headers or any(map(is_clear_row, record.turns))


def judge_record(record: Record) -> Verdict:
    return verdict_on(replay_record(record))


def verdict_on(played: Replay) -> Verdict:
    game, end = played.game, played.end
    if game.reported and not played.fault:
        return reported_verdict("elementis", game.reported, {**BLANK_DETAILS, **game.about})
    faults, finished = _faults(played), played.finished
    scores = _scores(game.players, end)
    notes = game.notes
    if faults and not played.fault and not _faults(_in_other_mode(played)):
        other = end.mode.other
        notes += (f'That result is right in {other} mode; if the game was played so, write "mode: {other}".',)
    if game.claim and not finished and not played.fault:
        notes += (NOT_FINISHED,)
    return Verdict(
        Status.INVALID if faults else Status.VALID,
        _summary(played, bool(faults)),
        faults,
        notes,
        game="elementis",
        scores=scores,
        winners=leaders(scores) if finished else (),
        finished=finished,
        details={
            "board": end.rows(),
            "mode": end.mode.value,
            "turn": None if finished else game.players[end.turn],
            "played": len(played.effects),
            **game.about,
        },
    )


def explained(played: Replay) -> Verdict:
    """The verdict with what each move did, and what the other mode would have made of them."""
    verdict, players = verdict_on(played), played.game.players
    other = _in_other_mode(played).end
    differs = other.rows() != played.end.rows()
    notes = verdict.notes
    if differs:
        notes += (f"In {other.mode} mode the same moves give another board: {score_words(players, other)}.",)
    details = {
        **verdict.details,
        "moves": [
            {"line": turn.line, **move_details(players, before, turn.move)} for before, turn in played.steps()
        ],
        "other_mode": {"board": other.rows(), "scores": _scores(players, other)} if differs else None,
    }
    return replace(verdict, notes=notes, details=details)


def move_details(players: Sequence[str], before: Position, move: Move) -> dict[str, Any]:
    effect = play(before, move)
    return {
        "player": players[before.turn],
        "move": str(move),
        "waves": [before.shape.names(wave) for wave in effect.waves],
        "attackers": before.shape.names(effect.attackers),
        "lost_to": None if effect.captor is None else players[effect.captor],
        "scores": _scores(players, effect.after),
        "mode_matters": effect.waves != in_other_mode(before, move).waves,
    }


def _in_other_mode(played: Replay) -> Replay:
    """Both modes fill the same cells in the same order, so the same moves are legal."""
    return replay(played.game.in_mode(played.game.start.mode.other))


def _scores(players: Sequence[str], position: Position) -> dict[str, int]:
    return dict(zip(players, position.scores, strict=True))


def _faults(played: Replay) -> tuple[Fault, ...]:
    game = played.game
    recorded = sum(turn.line is not None for turn in game.turns)
    faults: tuple[Fault, ...] = ()
    if len(played.effects) >= recorded and not game.reported:
        faults = check_result(game.claim, _scores(spoken(game.players), played.position(recorded)))
    return (*faults, played.fault) if played.fault else faults


def _summary(played: Replay, faulty: bool) -> str:
    end, names = played.end, spoken(played.game.players)
    if played.fault:
        return f"Move {len(played.effects) + 1} is against the rules."
    standing = outcome(_scores(names, end), played.finished)
    if played.effects:
        standing += f" after {counted(len(played.effects), 'move')}"
    if not played.finished:
        standing += f"; {names[end.turn]} is to move"
    return f"The result line is wrong. {standing}." if faulty else f"{standing}."
