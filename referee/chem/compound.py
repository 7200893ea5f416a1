"""A compound, and its entry in a list: `data/compounds.yaml`, a group's own reference or its house rules."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

from referee.chem.elements import HALOGENS, METALLOIDS, METALS
from referee.chem.formula import FormulaError, Ion, Tiles, letter_cases, parse_formula
from referee.core.text import plain
from referee.core.words import listing, quoted

if TYPE_CHECKING:  # the YAML reader is slow to import, and most commands read no list
    from referee.core.yaml_file import Node

EDITION = 2
"""Today's edition of the reference. Release 0.1 had edition 1, and releases 0.2 and 0.3 have edition 2."""
KEYS = ("formula", "name", "also", "card", "organic", "biological", "ions", "isomers", "source")
HOUSE_RULES = "house rules"


class Compound(NamedTuple):
    formula: str
    """The listed spelling that `tiles` expands."""
    tiles: Tiles
    name: str = ""
    """Empty when a group has added a formula alone."""
    spellings: tuple[str, ...] = ()
    """Every listed spelling of the compound, the usual one first."""
    card: bool = False
    organic: bool = False
    biological: bool = False
    ions: tuple[Ion, ...] = ()
    """For a salt, each ion as many times as the formula has it."""
    isomers: tuple[str, ...] = ()
    """The names of other compounds that the same tiles spell."""
    source: str = ""
    bonds: str = ""
    """In the notation of `structural.py`. Known when the compound was found by its bonds."""
    edition: int = 1
    """The edition of the reference that brought this spelling."""

    @property
    def ion_tiles(self) -> frozenset[int]:
        """The places in `tiles` that stand as one-atom ions: 0 and 1 in Na2SO4."""
        single = Counter(ion.tiles[0] for ion in self.ions if len(ion.tiles) == 1)
        # One element can be both, as O is in FeO(OH), so the tiles that spell a larger ion come last.
        grouped = {
            start + at
            for ion in self.ions
            for start in range(len(self.tiles))
            if len(ion.tiles) > 1 and self.tiles[start : start + len(ion.tiles)] == ion.tiles
            for at in range(len(ion.tiles))
        }
        places = set()
        for place in sorted(range(len(self.tiles)), key=lambda at: at in grouped):
            if single[self.tiles[place]]:
                single[self.tiles[place]] -= 1
                places.add(place)
        return frozenset(places)


def write_ions(ions: tuple[Ion, ...]) -> list[str]:
    """`["2 Na+", "SO4^2-"]`."""
    return [f"{count} {ion}" if count > 1 else str(ion) for ion, count in Counter(ions).items()]


def read_ions(text: str) -> tuple[Ion, ...]:
    """One item of `write_ions`, or nothing if the text has no charge."""
    count, _, ion = text.strip().rpartition(" ")
    if count and not (count.isascii() and count.isdigit() and len(count) <= 2):
        return ()
    return parse_formula(ion).ions * int(count or 1)


def looks_organic(tiles: Tiles) -> bool:
    """A carbon compound, but for oxides, sulfides, carbonates, carbonyls, carbides and cyanide salts."""
    elements = set(tiles)
    carbons = [place for place, symbol in enumerate(tiles) if symbol == "C"]
    if not carbons or elements <= {"C", "O", "S", "Se", "Te"}:
        return False
    if all(tiles[place + 1 : place + 4] == ("O", "O", "O") for place in carbons):
        return False
    # Ammonium stands where a metal would, so that NH4CN is a cyanide salt.
    line = " ".join(tiles).replace("N H H H H", "Na")
    if (METALS | METALLOIDS).isdisjoint(line.split()):
        return True
    # Beside a metal, it takes hydrogen, a halogen or the O O of an oxalate to make a carbon organic.
    return "C O O " in f"{line} " or not {"H", *HALOGENS}.isdisjoint(line.split())


def merged(compounds: Iterable[Compound]) -> list[Compound]:
    """One compound for each line of tiles: the first listed, with the marks and names of its isomers."""
    by_tiles: dict[Tiles, Compound] = {}
    for compound in compounds:
        first = by_tiles.setdefault(compound.tiles, compound)
        if compound.edition < first.edition:
            first = by_tiles[first.tiles] = first._replace(edition=compound.edition)
        if first.name != compound.name:
            names = dict.fromkeys((first.name, *first.isomers, compound.name, *compound.isomers))
            biological = first.biological or compound.biological
            by_tiles[first.tiles] = first._replace(isomers=tuple(names)[1:], biological=biological)
    return list(by_tiles.values())


class Entry(NamedTuple):
    """What a list says about one compound."""

    formula: str
    also: tuple[str, ...] = ()
    given: tuple[tuple[str, Any], ...] = ()
    """The fields of `Compound` that it sets, with their values."""
    source: str = HOUSE_RULES

    @property
    def tiles(self) -> Tiles:
        return parse_formula(self.formula).tiles

    def compounds(self, known: Compound) -> list[Compound]:
        """One for each spelling. What the entry leaves out is taken from `known`."""
        spellings = tuple(dict.fromkeys((known.formula, *self.also)))
        compound = known._replace(spellings=spellings, **dict(self.given))
        return [compound._replace(formula=text, tiles=parse_formula(text).tiles) for text in spellings]


def parse_list(text: str, source: str) -> "list[Node]":
    """The items of a file that is a list, has one under `compounds:`, or is nothing but formulas."""
    from referee.core.yaml_file import Node, parse_yaml

    root = parse_yaml(text, source, ["compounds"])
    if isinstance(root.value, str):
        items = [
            Node(formula.strip(), number, source)
            for number, line in enumerate(plain(text).split("\n"), 1)
            for formula in re.split("[,;\t]", re.split("#|//", line)[0])
            if formula.strip()
        ]
    elif isinstance(root.value, list):
        items = root.value
    else:
        items = root.fields("a reference", ["compounds"]).get("compounds", root).items("compounds")
    if not items:
        raise root.refusal("empty-reference", 'the reference has no compounds; list each as "- H2O"')
    return items


def parse_compounds(items: "Iterable[Node]", source: str = HOUSE_RULES) -> tuple[Entry, ...]:
    """A group's `compounds:` list, for `Reference.extended`."""
    return tuple(parse_entry(one)._replace(source=source) for item in items for one in _listed_in(item))


def _listed_in(item: "Node") -> "list[Node]":
    """`NaCl2, NaCl3` is two compounds, but `H2,O` is the tiles of one."""
    parts = item.value.split(",") if isinstance(item.value, str) else []
    if len(parts) < 2 or not all(len(re.findall("[A-Z]", part)) > 1 for part in parts):
        return [item]
    return [item._replace(value=part.strip()) for part in parts]


def parse_entry(item: "Node", other_keys: Iterable[str] = ()) -> Entry:
    """`other_keys` are allowed, and left to the caller."""
    if isinstance(item.value, list):
        raise item.refusal("bad-value", "a compound is a formula; one with square brackets goes in quotes")
    is_mapping = isinstance(item.value, dict)
    fields = item.fields("a compound", (*KEYS, *other_keys)) if is_mapping else {"formula": item}
    if "formula" not in fields:
        raise item.refusal("bad-value", 'this compound has no "formula:"')
    formula = _spelling(fields["formula"])
    fields = {key: node for key, node in fields.items() if node.value != ""}
    also = tuple(_spelling(node, formula) for node in _one_or_more(fields.get("also")))
    given: dict[str, Any] = {key: fields[key].text(f"a {key}") for key in ("name", "source") if key in fields}
    given |= {key: fields[key].flag(key) for key in ("card", "organic", "biological") if key in fields}
    if "ions" in fields:
        given["ions"] = _ions(fields["ions"], formula)
    if isomers := _one_or_more(fields.get("isomers")):
        given["isomers"] = tuple(node.text("an isomer") for node in isomers)
    return Entry(formula, also, tuple(given.items()))


def _one_or_more(node: "Node | None") -> "list[Node]":
    return [] if node is None else node.value if isinstance(node.value, list) else [node]


def _atoms(formula: str) -> Counter[str]:
    return Counter(parse_formula(formula).tiles)


def _spelling(node: "Node", usual: str | None = None) -> str:
    """In its right letter case. A further spelling must have the atoms of the usual one."""
    text = node.text("a formula")
    try:
        parse_formula(text)
    except FormulaError as error:
        readings = letter_cases(text)
        if len(readings) != 1:
            cause = f"its letter case is unclear; write {listing(readings[:4], 'or')}" if readings else error
            raise node.refusal("bad-formula", f"{quoted(text)} is not a formula: {cause}") from None
        [text] = readings
    formula = parse_formula(text)
    if formula.ions or formula.blanks:
        raise node.refusal("bad-formula", f"write {quoted(text)} without charges or *; ions are not listed")
    if usual and _atoms(text) != _atoms(usual):
        raise node.refusal("bad-formula", f"{text} does not have the atoms of {usual}")
    return text


def _ions(node: "Node", formula: str) -> tuple[Ion, ...]:
    try:
        ions = tuple(ion for item in _one_or_more(node) for ion in read_ions(item.text("an ion")))
    except FormulaError as error:
        raise node.refusal("bad-ions", f"the ions of {formula} cannot be read: {error}") from None
    atoms = Counter(symbol for ion in ions for symbol in ion.tiles)
    if sum(ion.charge for ion in ions) or atoms != _atoms(formula):
        message = f"the ions must add up to {formula} with no charge, as [2 Na+, SO4^2-] do to Na2SO4"
        raise node.refusal("bad-ions", message)
    return ions
