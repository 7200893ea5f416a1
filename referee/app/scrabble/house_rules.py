"""The rules that a table has agreed on, read from its options or its record."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from referee.chem import REFERENCES, Reference, load_reference, parse_reference
from referee.core.retired import house
from referee.core.retired.record import Record
from referee.core.verdict import Unreadable
from referee.core.words import listing, quoted
from referee.scrabble.rules.modes import parse_modes
from referee.scrabble.rules.ruleset import Rules, agreed_rules

if TYPE_CHECKING:
    from referee.scrabble.house import House


def load_rules(modes: Iterable[str] = (), rules: Path | None = None, reference: str | None = None) -> Rules:
    """Raises `Unreadable`. A `reference` that is given here comes before one in the house rules."""
    return _rules(parse_modes(modes), rules, find_reference(reference) if reference else None)


def rules_of(
    record: Record,
    folder: Path,
    modes: tuple[str, ...] = (),
    rules: Path | None = None,
    reference: str | None = None,
) -> Rules:
    """The rules that a record in `folder` names. A fault in another file is one of the line that names it.

    `modes` add to the record's. `rules` and `reference` replace its own.
    """
    lines = (record.value("mode"), record.value("reference"), record.value("rules"))
    given = (folder, modes, rules, reference)
    return house.once_a_batch((lines, given), lambda: _named_rules(record, *given))


def _named_rules(
    record: Record, folder: Path, modes: tuple[str, ...], rules: Path | None, reference: str | None
) -> Rules:
    lines, name = record.headers, record.value("reference")
    with house.named_on(lines.get("mode")):
        modes = parse_modes([record.value("mode"), *modes])
    with house.named_on(None if reference else lines.get("reference")):
        found = find_reference(reference) if reference else find_reference(name, folder) if name else None
    with house.named_on(None if rules else lines.get("rules")):
        return _rules(modes, rules or house.rules_file(record, folder), found)


def find_reference(name: str, folder: Path = Path()) -> Reference:
    """`card`, `full`, `valence`, or the file of a group's own list."""
    if name.lower() in REFERENCES:
        return load_reference(name.lower())
    path = house.find(folder, name)
    try:
        return house.read(path, parse_reference, may_be_empty=False)
    except Unreadable as error:
        if error.fault.code != "missing-file":
            raise
        message = f"{quoted(str(path))} is not a reference; give {listing([*REFERENCES, 'a file'], 'or')}"
        raise Unreadable("unknown-reference", message) from None


def _rules(modes: tuple[str, ...], path: Path | None, reference: Reference | None) -> Rules:
    if path is None:
        return agreed_rules(load_reference() if reference is None else reference, modes, None)
    # Importing the YAML reader takes longer than all the rest of a check.
    from referee.scrabble.house import parse_house

    agreed = house.read(path, parse_house)
    return agreed_rules(_reference_in(agreed, path) if reference is None else reference, modes, agreed)


def _reference_in(agreed: "House", path: Path) -> Reference:
    node = agreed.fields.get("reference")
    if node is None:
        return load_reference()
    try:
        return find_reference(node.text("reference"), path.parent)
    except Unreadable as error:
        raise (error if error.source else node.refusal(error.fault.code, str(error))) from None
