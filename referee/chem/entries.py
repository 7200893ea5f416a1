"""A list of compounds in YAML: `data/compounds.yaml`, a group's own reference, or its house rules."""

from collections import Counter
from collections.abc import Callable

from referee.chem.alternatives import letter_cases
from referee.chem.bonds import parse_bonds
from referee.chem.compound import Compound, looks_organic, read_ions
from referee.chem.formula import FormulaError, Ion, Tiles, parse_formula
from referee.core.retired.record import split_list
from referee.core.text import plain
from referee.core.words import listing, quoted
from referee.core.yaml_file import Node, parse_yaml

KEYS = ("formula", "name", "also", "card", "organic", "biological", "ions", "isomers", "source")
HOUSE_RULES = "house rules"

Lookup = Callable[[Tiles], Compound | None]


def parse_entries(text: str, source: str) -> list[Node]:
    """The items of a file that is a list, has one under `compounds:`, or is nothing but formulas."""
    root = parse_yaml(text, source, ["compounds"])
    if isinstance(root.value, str):
        entries = _bare_formulas(text, source)
    elif isinstance(root.value, list):
        entries = root.value
    else:
        entries = root.fields("a reference", ["compounds"]).get("compounds", root).items("compounds")
    if not entries:
        raise root.refusal("empty-reference", 'the reference has no compounds; list each as "- H2O"')
    return entries


def _bare_formulas(text: str, source: str) -> list[Node]:
    return [
        Node(formula, number, source)
        for number, line in enumerate(plain(text).split("\n"), 1)
        for formula in split_list(line.partition("#")[0].partition("//")[0])
    ]


def listed_compounds(entry: Node) -> list[Compound]:
    """An entry that says all there is to say, as one compound for each spelling."""
    fields = _fields(entry, (*KEYS, "bonds"))
    formula, tiles = _spelling(fields["formula"])
    bonds = _bonds(fields["bonds"], tiles) if "bonds" in fields else ""
    return _described(Compound(formula, tiles, spellings=(formula,), bonds=bonds), fields)


def added_compounds(entry: Node, known: Lookup, source: str = HOUSE_RULES) -> list[Compound]:
    """A group's entry, which joins its card. What it leaves out comes from `known`, or from the formula."""
    fields = _fields(entry, KEYS)
    formula, tiles = _spelling(fields["formula"])
    compound = known(tiles) or Compound(formula, tiles, organic=looks_organic(tiles), source=source)
    return _described(compound._replace(card=True, spellings=(compound.formula,)), fields)


def _fields(entry: Node, keys: tuple[str, ...]) -> dict[str, Node]:
    if isinstance(entry.value, list):
        raise entry.refusal("bad-value", "a compound is a formula; one with square brackets goes in quotes")
    fields = entry.fields("a compound", keys) if isinstance(entry.value, dict) else {"formula": entry}
    if "formula" not in fields:
        raise entry.refusal("bad-value", 'this compound has no "formula:"')
    return {key: node for key, node in fields.items() if node.value != "" or key == "formula"}


def _described(compound: Compound, fields: dict[str, Node]) -> list[Compound]:
    if len(fields) == 1:
        return [compound]
    spellings = {compound.formula: compound.tiles}
    for node in _several(fields.get("also")):
        formula, tiles = _spelling(node)
        if Counter(tiles) != Counter(compound.tiles):
            raise node.refusal("bad-formula", f"{formula} does not have the atoms of {compound.formula}")
        spellings[formula] = tiles
    compound = compound._replace(
        name=fields["name"].text("a name") if "name" in fields else compound.name,
        spellings=tuple(spellings),
        card=fields["card"].flag("card") if "card" in fields else compound.card,
        organic=fields["organic"].flag("organic") if "organic" in fields else compound.organic,
        biological=fields["biological"].flag("biological") if "biological" in fields else compound.biological,
        ions=_ions(fields["ions"], compound) if "ions" in fields else compound.ions,
        isomers=tuple(node.text("an isomer") for node in _several(fields.get("isomers"))) or compound.isomers,
        source=fields["source"].text("a source") if "source" in fields else compound.source,
    )
    return [compound._replace(formula=formula, tiles=tiles) for formula, tiles in spellings.items()]


def _several(node: Node | None) -> list[Node]:
    return [] if node is None else node.value if isinstance(node.value, list) else [node]


def _spelling(node: Node) -> tuple[str, Tiles]:
    text = node.text("a formula")
    try:
        formula = parse_formula(text)
    except FormulaError as error:
        readings = letter_cases(text)
        if len(readings) != 1:
            cause = f"its letter case is unclear; write {listing(readings[:4], 'or')}" if readings else error
            raise node.refusal("bad-formula", f"{quoted(text)} is not a formula: {cause}") from None
        text, formula = readings[0], parse_formula(readings[0])
    if formula.ions or formula.blanks:
        raise node.refusal("bad-formula", f"write {quoted(text)} without charges or *; ions are not listed")
    return text, formula.tiles


def _bonds(node: Node, tiles: Tiles) -> str:
    text = node.text("bonds")
    try:
        atoms = parse_bonds(text).atoms()
    except (ValueError, FormulaError) as error:
        raise node.refusal("bad-value", str(error)) from None
    if atoms != tuple(sorted(tiles)):
        raise node.refusal("bad-value", f"the bonds {text} have other atoms than the formula")
    return text


def _ions(node: Node, compound: Compound) -> tuple[Ion, ...]:
    try:
        ions = tuple(ion for item in _several(node) for ion in read_ions(item.text("an ion")))
    except FormulaError as error:
        raise node.refusal("bad-ions", f"the ions of {compound.formula} cannot be read: {error}") from None
    atoms = Counter(symbol for ion in ions for symbol in ion.tiles)
    charge = sum(ion.charge for ion in ions)
    if charge or atoms != Counter(compound.tiles):
        message = (
            f"the ions must add up to {compound.formula} with no charge, as [2 Na+, SO4^2-] do to Na2SO4"
        )
        raise node.refusal("bad-ions", message)
    return ions
