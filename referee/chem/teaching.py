"""Why a formula was rejected, and which listed formulas were probably meant."""

from collections import Counter
from collections.abc import Iterable, Iterator

from referee.chem.compound import Compound
from referee.chem.elements import ELEMENTS, METALS
from referee.chem.finding import Finding
from referee.chem.formula import LONGEST_TEXT, Tiles, parse_formula
from referee.chem.readings import look_alikes
from referee.chem.reference import Reference, load_reference
from referee.chem.rejections import formula_unit
from referee.chem.valence import imbalance, salt, splits
from referee.core.verdict import Fault, Status

MOST_SUGGESTIONS = 4


def explained(finding: Finding, reference: Reference) -> Finding:
    """The finding with its notes and suggestions."""
    typed, code = finding.typed.strip(), finding.fault.code if finding.fault else ""
    if finding.suggestions or len(typed) > LONGEST_TEXT:
        return finding
    if len(typed) > 3 and typed.replace(" ", "").isalpha() and (named := reference.named(typed)):
        fault = Fault("not-a-formula", f'"{typed}" is a name; type its formula, {named.formula}')
        return Finding(finding.typed, Status.UNREADABLE, typed, fault=fault, suggestions=(named,))
    notes: list[str] = []
    meant = [] if code in ("ion", "lone-tile") else _listed(map(_tiles, look_alikes(typed)), reference)
    meant = [compound for compound in meant if compound.tiles != finding.tiles]
    if meant:
        notes.append(_slip(typed, meant[0]))
    elif code in ("not-listed", "wrong-order", "lone-tile"):
        tiles = _tiles(finding.text)
        notes += _reasons(tiles, reference)
        meant = reference.rearranged(tiles) or _nearest(tiles, reference)
    elif code in ("unbalanced-charges", "wrong-charges"):
        meant = _nearest(_tiles(finding.text), reference)
    return finding._replace(notes=tuple(notes), suggestions=_distinct(meant))


def _tiles(text: str) -> Tiles:
    return parse_formula(text).tiles


def _listed(lines: Iterable[Tiles], reference: Reference) -> list[Compound]:
    return [compound for tiles in lines if (compound := reference.find(tiles))]


def _distinct(compounds: list[Compound]) -> tuple[Compound, ...]:
    """One spelling of each compound."""
    first: dict[tuple[str, ...], Compound] = {}
    for compound in compounds:
        first.setdefault(compound.spellings, compound)
    return tuple(first.values())[:MOST_SUGGESTIONS]


def _slip(typed: str, meant: Compound) -> str:
    if "0" in typed and "0" not in meant.formula:
        return f"It has the digit 0 where {meant.formula} has the letter O."
    if typed.lower() == meant.formula.lower():
        return f"Letter case matters: a capital starts a new element, so this is not {meant.formula}."
    if typed.count("I") > meant.formula.count("I") and "l" in meant.formula:
        return f"It has a capital I, for iodine, where {meant.formula} has a small L."
    return f"It looks like {meant.formula}, but is typed with other characters."


def _reasons(tiles: Tiles, reference: Reference) -> Iterator[str]:
    unit = reference.rearranged(formula_unit(tiles))
    if len(tiles) == 1:
        yield f"{tiles[0]} is the element {ELEMENTS[tiles[0]]}."
    elif (elsewhere := load_reference("full").find(tiles)) is not None:
        yield f"The full reference lists it, as {elsewhere.name}."
    elif reference.rearranged(tiles):
        yield "The house rule any_order accepts every order."
    elif unit and unit[0].ions:
        yield f"It is a multiple of {unit[0].formula}. A salt is written with its ions in the lowest ratio."
    elif len(set(tiles)) > 1 and set(tiles) <= METALS:
        yield "It has only metals, and alloys are not listed."
    elif reason := imbalance(tiles):
        yield reason
    elif load_reference("valence").find(tiles):
        yield "Its charges balance, so the valence reference accepts it."
    elif reason := _bonds(Counter(tiles)):
        yield reason


def _bonds(atoms: Counter[str]) -> str | None:
    """Counts bonds in a carbon compound: four to C, three to N, two to O, one to H or a halogen."""
    ends = sum(atoms[symbol] for symbol in ("H", "F", "Cl", "Br", "I"))
    if not atoms["C"] or not ends or atoms["C"] + atoms["N"] + atoms["O"] + ends != atoms.total():
        return None
    room = 2 * atoms["C"] + 2 + atoms["N"]
    if ends > room and not atoms["N"]:
        return f"Carbon makes four bonds, so there is room for {room} hydrogen or halogen atoms, not {ends}."
    if (room - ends) % 2:
        return "One bond is left without a partner, so it would be a radical or an ion. These are not listed."
    return None


def _nearest(tiles: Tiles, reference: Reference) -> list[Compound]:
    """The balanced salts of the same ions, then the closest formulas with the same elements."""
    balanced = _listed((salt(split.cation, split.anion).tiles for split in splits(tiles)), reference)
    atoms, elements = Counter(tiles), set(tiles)
    distances = {}
    for line in reference.lines():
        if line[0] in elements and set(line) == elements:
            distances[line] = sum(abs(line.count(symbol) - count) for symbol, count in atoms.items())
    close = _listed(sorted(distances, key=distances.__getitem__)[:40], reference)
    # A well-known compound is the likelier aim, even when it is an atom further off.
    return balanced + sorted(close, key=lambda compound: distances[compound.tiles] - 1.5 * compound.card)
