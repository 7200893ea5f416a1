"""The tolerances that a game is judged by."""

from pathlib import Path

from referee.core.retired import house
from referee.core.retired.record import Record
from referee.molecule.tolerances import STANDARD, Tolerances


def tolerances_of(record: Record, folder: Path) -> Tolerances:
    with house.named_on(record.headers.get("rules")):
        return load_tolerances(house.rules_file(record, folder))


def load_tolerances(path: Path | None) -> Tolerances:
    if path is None:
        return STANDARD
    # Importing YAML takes longer than judging a sheet.
    from referee.molecule.house import parse_tolerances

    return house.read(path, parse_tolerances)
