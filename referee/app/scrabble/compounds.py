"""Adding a compound to a group's house rules."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import NamedTuple

from referee.app import store
from referee.app.scrabble.house_rules import load_rules
from referee.chem import LONGEST_LINE, REFERENCES, Finding
from referee.core.retired import house
from referee.core.retired.asides import header_place
from referee.core.retired.record import parse_record
from referee.core.verdict import Unreadable, in_file
from referee.scrabble.check import described, objection, refusal
from referee.scrabble.house import parse_house
from referee.scrabble.house_edit import with_compound
from referee.scrabble.record import require_scrabble
from referee.scrabble.records.header import Pad, read_pad
from referee.scrabble.rules.tiles import BLANK

DEFAULT_RULES = "house.yaml"
_RULED = "The last challenge stands as it was ruled. To rule on it afresh, undo it and challenge again."


@dataclass(frozen=True)
class AdditionView:
    compound: str
    """The formula, and its name if it has one."""
    added: bool
    """False if it was on the card already."""
    rules: Path
    notes: tuple[str, ...] = ()


class NewCompound(NamedTuple):
    """What is left out is taken from the reference or the formula."""

    formula: str
    name: str | None = None
    organic: bool | None = None
    biological: bool = False
    ions: Sequence[str] = ()


def add_to_game(path: Path, compound: NewCompound, reference: str | None = None) -> AdditionView:
    """Adds it to the house rules that the record names. A record that names none is given some."""
    document = store.load(path)
    with in_file(path):
        pad = read_pad(parse_record(document.text))
        require_scrabble(pad)
    own = pad.record.value("reference")
    if not reference and own and own.lower() not in REFERENCES:
        reference = str(house.find(path.parent, own))
    if named := house.rules_file(pad.record, path.parent):
        addition = add_compound(named, compound, reference)
    else:
        addition = _add_with_rules(document, pad, compound, reference)
    if addition.added and pad.record.turns and "challenge" in pad.record.turns[-1].text.lower():
        return replace(addition, notes=(*addition.notes, _RULED))
    return addition


def _add_with_rules(
    document: store.Document, pad: Pad, compound: NewCompound, reference: str | None
) -> AdditionView:
    rules = next(filter(_only_adds_compounds, _rules_files(document.path)))
    addition = add_compound(rules, compound, reference)
    if addition.added or rules.exists():
        lines, empty = document.text.split("\n"), pad.record.headers.get("rules")
        place = (
            empty.number - 1 if empty else pad.columns.line - 1 if pad.columns else header_place(pad.record)
        )
        lines[place : place + bool(empty)] = [f"rules: {rules.name}"]
        store.save(document, "\n".join(lines))
    return addition


def _rules_files(record: Path) -> Iterator[Path]:
    yield record.with_name(DEFAULT_RULES)
    yield from (record.with_name(f"house-{number}.yaml") for number in count(2))


def _only_adds_compounds(path: Path) -> bool:
    """Any other house rule would change a game that began without it."""
    try:
        return not os.path.lexists(path) or house.read(path, parse_house).fields.keys() <= {"compounds"}
    except Unreadable:
        return False


def add_compound(path: Path, compound: NewCompound, reference: str | None = None) -> AdditionView:
    """The file is made if it is missing. A group's own `reference` may lack even what our card has."""
    formula, name, organic, biological, ions = compound
    document = store.load_or_start(path)
    finding = load_rules((), None if document.data is None else path, reference).read(formula)
    spelling = _spelling(finding)
    given = {
        "name": name or None,
        "organic": organic,
        "biological": biological or None,
        "ions": list(ions) or None,
    }
    fields = {key: value for key, value in given.items() if value is not None}
    if finding.compound and finding.compound.card and not fields:
        return AdditionView(described(finding.compound), False, path)
    notes: tuple[str, ...] = store.save(
        document, with_compound(document.text, str(path), {"formula": spelling, **fields})
    ).notes
    if finding.fault and finding.fault.code == "mistyped":
        notes = (f"Check that it is no slip: {objection(finding).message}", *notes)
    return AdditionView(f"{spelling} ({name})" if name else spelling, True, path, notes)


def _spelling(finding: Finding) -> str:
    """The group's word settles what is real, but not what is a formula that can be played."""
    if finding.fault:
        unlisted = finding.fault.code in ("not-listed", "wrong-order", "mistyped")
        if unlisted and not finding.formula:
            raise Unreadable(
                "ambiguous", f"{finding.typed} can be read in several ways; give its letter case"
            )
        if not unlisted or not 2 <= len(finding.tiles) <= LONGEST_LINE:
            raise refusal(finding)
    return finding.text.replace(BLANK, "")
