"""Adding a compound to a group's house rules."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from referee.app import store
from referee.app.scrabble.formulas import DEFAULT_RULES, load_rules
from referee.app.scrabble.games import require_record
from referee.chem import REFERENCES
from referee.core.house import HouseFiles
from referee.core.record import with_setting
from referee.core.verdict import Note, Unreadable, in_file
from referee.scrabble.house import parse_house
from referee.scrabble.house_edit import with_compound
from referee.scrabble.notation.move import kind_of
from referee.scrabble.rules.ruleset import addable_spelling, described, objection

_RULED = Note(
    "ruling-stands",
    "The last challenge stands as it was ruled. To rule on it afresh, undo it and challenge again.",
)


@dataclass(frozen=True)
class AdditionView:
    compound: str
    """The formula, and its name if it has one."""
    added: bool
    """False if it was on the card already."""
    rules: Path
    notes: tuple[Note, ...] = ()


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
    house = HouseFiles(path.parent)
    with in_file(path):
        record = require_record(document.text)
    own, named = record.value("reference"), record.value("rules")
    if not reference and own and own.lower() not in REFERENCES:
        reference = str(house.find(own))
    default = Path(DEFAULT_RULES)
    names = store.numbered(path.parent, default.stem, default.suffix, plain_first=True)
    rules = house.find(named) if named else next(filter(_only_adds_compounds, names))
    addition = add_compound(rules, compound, reference)
    if not named and rules.exists():
        with in_file(path):
            store.save(document, with_setting(record, "rules", rules.name))
    if addition.added and record.turns and kind_of(record.turns[-1].text) == "challenge":
        return replace(addition, notes=(*addition.notes, _RULED))
    return addition


def _only_adds_compounds(path: Path) -> bool:
    """Any other house rule would change a game that began without it."""
    if not os.path.lexists(path):
        return True
    try:
        return HouseFiles().read(str(path), parse_house).fields.keys() <= {"compounds"}
    except Unreadable:
        return False


def add_compound(path: Path, compound: NewCompound, reference: str | None = None) -> AdditionView:
    """The file is made if it is missing. A group's own `reference` may lack even what our card has."""
    formula, name, organic, biological, ions = compound
    document = store.load_or_start(path)
    finding = load_rules((), None if document.data is None else path, reference).read(formula)
    spelling = addable_spelling(finding)
    given = {
        "name": name or None,
        "organic": organic,
        "biological": biological or None,
        "ions": list(ions) or None,
    }
    fields = {key: value for key, value in given.items() if value is not None}
    if finding.compound and finding.compound.card and not fields:
        return AdditionView(described(finding.compound), False, path)
    edited = with_compound(document.text, str(path), {"formula": spelling, **fields})
    notes = store.save(document, edited).notes
    if finding.fault and finding.fault.code == "mistyped":
        notes = (Note("mistyped", f"Check that it is no slip: {objection(finding).message}"), *notes)
    return AdditionView(f"{spelling} ({name})" if name else spelling, True, path, notes)
