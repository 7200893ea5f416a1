"""The rules of a game, from its options or its record, and what a group's house-rules file says."""

from __future__ import annotations

from functools import lru_cache
from sys import intern
from typing import TYPE_CHECKING, Any

from referee.chem import (
    EDITION,
    ELEMENTS,
    REFERENCES,
    Reference,
    check_formula,
    load_reference,
    parse_compounds,
    parse_reference,
)
from referee.core.verdict import RefereeError, Unreadable, on_line
from referee.core.words import listing, quoted
from referee.scrabble.rules.modes import parse_modes
from referee.scrabble.rules.premiums import FORMULA_PREMIUMS, PLAIN, SIDE, TILE_PREMIUMS
from referee.scrabble.rules.ruleset import Rules
from referee.scrabble.rules.tiles import BLANK, TileSet

if TYPE_CHECKING:
    from referee.core.game import House
    from referee.core.record import Record
    from referee.core.yaml_file import Node

_FLAGS = ("cross_formulas_score", "share_a_tile")
KEYS = ("tiles", "full_reaction", "any_order", *_FLAGS, "compounds", "reference", "premiums", "biology")
MOST_COPIES = 999


class HouseRules:
    def __init__(self, fields: dict[str, Node]) -> None:
        self.fields = fields
        self.settings: dict[str, Any] = {key: fields[key].flag(key) for key in _FLAGS if key in fields}
        """The arguments of `Rules` that the file gives outright."""
        for key, read in (("tiles", _tiles), ("premiums", _premiums), ("full_reaction", _full_reaction)):
            if key in fields:
                self.settings[key] = read(fields[key])
        items = fields["compounds"].items("compounds") if "compounds" in fields else ()
        self.compounds = parse_compounds(items)
        self.any_order = "any_order" in fields and fields["any_order"].flag("any_order")


def parse_house(text: str, source: str) -> HouseRules:
    from referee.core.yaml_file import parse_yaml  # importing it takes longer than all the rest of a check

    return HouseRules(parse_yaml(text, source, KEYS).fields("house rules", KEYS))


def find_reference(name: str, house: House) -> Reference:
    """`card`, `full`, `valence`, or the file of a group's own list."""
    if name.lower() in REFERENCES:
        return load_reference(name.lower())
    try:
        return house.read(name, parse_reference)
    except Unreadable as error:
        if error.fault.code != "missing-file":
            raise
        message = f"{quoted(name)} is not a reference; give {listing([*REFERENCES, 'a file'], 'or')}"
        raise Unreadable("unknown-reference", message) from None


def rules_of(record: Record, house: House) -> Rules:
    """A fault in another file is one of the line that names it."""
    modes: tuple[str, ...] = ()
    reference = None
    if "mode" in record.headers:
        with on_line(record.line_of("mode")):
            modes = parse_modes([record.value("mode")])
    if name := record.value("reference"):
        with on_line(record.line_of("reference")):
            reference = find_reference(name, house)
    try:
        rules = read_rules(house, modes, record.value("rules"), reference)
    except RefereeError as error:
        raise error.seen_from(None, line) if (line := record.line_of("rules")) else error from None
    return rules.as_of(record.number("edition", range(1, EDITION + 1)) or EDITION)


def read_rules(house: House, modes: tuple[str, ...], file: str, reference: Reference | None) -> Rules:
    """`file` names the house rules, if there are any. A `reference` that is given comes before theirs."""
    agreed = house.read(file, parse_house) if file else None
    if reference is None and agreed and (node := agreed.fields.get("reference")):
        try:
            reference = find_reference(node.text("reference"), house.beside(file))
        except Unreadable as error:
            raise (error if error.source else node.refusal(error.fault.code, str(error))) from None
    return _rules(load_reference() if reference is None else reference, modes, agreed)


@lru_cache(maxsize=32)
def _rules(reference: Reference, modes: tuple[str, ...], house: HouseRules | None) -> Rules:
    """The games of an archive share their rules, and so the formulas that those have looked up."""
    if house is None:
        return Rules(reference, modes)
    extended = reference.extended(house.compounds, house.any_order)
    biology = _biology(house.fields["biology"], extended) if "biology" in house.fields else None
    rules = Rules(extended, modes, biology=biology, **house.settings)
    if house.compounds:
        rules.before_additions = rules.with_reference(reference.extended((), house.any_order))
    return rules


def _full_reaction(node: Node) -> int:
    return node.integer("full_reaction")


def _tiles(node: Node) -> TileSet:
    counts: dict[str, int] = {}
    points: dict[str, int] = {}
    for typed, entry in node.mapping("tiles").items():
        tile = BLANK if typed.lower() in ("blank", "blanks", BLANK) else intern(typed.capitalize())
        if tile != BLANK and tile not in ELEMENTS:
            raise entry.refusal("unknown-element", f'{quoted(typed)} is not an element\'s symbol, or "blank"')
        if tile in counts:
            raise entry.refusal("repeated-key", f"the tile {quoted(typed)} is given twice")
        fields = entry.fields(f"the tile {typed}", ("count", "points"))
        if "count" not in fields or ("points" not in fields and tile != BLANK):
            raise entry.refusal("bad-value", f'a tile needs both numbers: "{typed}: {{count: 2, points: 1}}"')
        counts[tile] = fields["count"].integer(f"the count of {typed}", 0, MOST_COPIES)
        points[tile] = fields["points"].integer(f"the points of {typed}") if "points" in fields else 0
    if points.get(BLANK):
        raise node.refusal("bad-value", "a blank scores nothing, so its points must be 0")
    present = {tile: count for tile, count in counts.items() if count}
    if not present:
        raise node.refusal("bad-value", '"tiles:" replaces the whole bag, and this one has no tiles')
    return TileSet(present, {tile: points[tile] for tile in present})


def _premiums(node: Node) -> str:
    marks = [PLAIN, *TILE_PREMIUMS, *FORMULA_PREMIUMS]
    rows = []
    for item in node.items("premiums"):
        rows.append(item.text("a row of premiums").replace(" ", ""))
        if len(rows[-1]) != SIDE or not set(rows[-1]) <= set(marks):
            message = f"a row of premiums has {SIDE} marks, each one of {listing(map(quoted, marks), 'or')}"
            raise item.refusal("bad-value", message)
    if len(rows) != SIDE:
        raise node.refusal("bad-value", f"premiums must have {SIDE} rows, not {len(rows)}")
    return " ".join(rows)


def _biology(node: Node, reference: Reference) -> frozenset[str]:
    spellings: set[str] = set()
    for item in node.items("biology"):
        typed = item.text("a formula")
        found = check_formula(typed, reference).compound
        found = found or check_formula(typed, load_reference("full")).compound
        if not found:
            message = f'{quoted(typed)} is not in the reference; check it, or list it under "compounds:" too'
            raise item.refusal("bad-formula", message)
        spellings.update(found.spellings)
    return frozenset(spellings)
