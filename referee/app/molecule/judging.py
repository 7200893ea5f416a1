"""A record of Molecule, judged under its house rules."""

from pathlib import Path

from referee.app.molecule.opening import open_record
from referee.core.retired.record import Record
from referee.core.verdict import Verdict
from referee.molecule.records.notation import recognises
from referee.molecule.report import BLANK_DETAILS

__all__ = ["BLANK_DETAILS", "judge", "recognises"]


def judge(record: Record, folder: Path) -> Verdict:
    return open_record(record, folder).verdict()
