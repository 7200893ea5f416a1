"""A record or a position of Elementis, judged. The game has no house rules."""

from pathlib import Path

from referee.core.retired.record import Record
from referee.core.verdict import Verdict
from referee.elementis.record import BLANK_DETAILS, judge_record, recognises

__all__ = ["BLANK_DETAILS", "judge", "recognises"]


def judge(record: Record, folder: Path) -> Verdict:
    return judge_record(record)
