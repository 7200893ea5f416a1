"""A record of Molecular Scrabble, judged under its house rules."""

from pathlib import Path

from referee.app.scrabble.house_rules import rules_of
from referee.core.retired.record import Record
from referee.core.verdict import Illegal, Verdict
from referee.scrabble.record import BLANK_DETAILS, is_unmistakable, recognises, verdict_of
from referee.scrabble.records.header import read_pad
from referee.scrabble.records.replay import Replay, replay

__all__ = ["BLANK_DETAILS", "is_unmistakable", "judge", "recognises", "replayed", "require_legal"]


def judge(record: Record, folder: Path) -> Verdict:
    return verdict_of(replayed(record, folder))


def replayed(record: Record, folder: Path) -> Replay:
    """Raises `Unreadable`."""
    pad = read_pad(record)
    return replay(pad, rules_of(pad.record, folder))


def require_legal(state: Replay, source: str | None) -> None:
    """Nothing can follow an illegal line."""
    if stop := state.stop:
        message = f"correct this line first, or take it back with undo: {stop.message}"
        raise Illegal(stop.code, message, stop.line, source)
