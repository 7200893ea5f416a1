"""What a reference makes of typed text: its compound, or else its one fault."""

import re
from collections import Counter
from typing import NamedTuple

from referee.chem.compound import Compound, write_ions
from referee.chem.formula import (
    LONGEST_LINE,
    LONGEST_TEXT,
    Formula,
    FormulaError,
    Ion,
    Tiles,
    charge_readings,
    is_tally,
    letter_cases,
    parse_formula,
    without_state,
)
from referee.chem.reference import Reference, load_reference
from referee.chem.valence import splits
from referee.core.verdict import Fault, Note, Status
from referee.core.words import listing, quoted

MOST_ISOMERS = 12
"""So many are named for a molecular formula. For a formula that shows any structure, all are."""
_SHORT_LIVED = ("nitroxyl", "diazene")
# For the prefixes of n-C4H10 or p-C6H4Cl2, what the name of that isomer has in it.
_ISOMER_PREFIXES = {
    "n": r"^(?!iso|tert|sec|cyclo)(1-)?[a-z /]+$",
    "i|iso": r"\biso|^2-[a-z]*propan",
    "s|sec": r"\bsec-|^2-[a-z]*butan",
    "t|tert": r"\btert-",
    "c|cyclo": "cyclo",
    "o|ortho": r"^(o|2|1,2)-|^1-[a-z]+-2-|^catechol",
    "m|meta": r"^(m|3|1,3)-|^1-[a-z]+-3-|^resorcinol",
    "p|para": r"^(p|4|1,4)-|^1-[a-z]+-4-|^hydroquinone",
    "cis|trans": None,
}
_COEFFICIENT = r"[1-9][0-9]*\s*([A-Za-z(\[].*)"
_HYDRATE = r"""(?ix)
    (?P<salt>.+?)
    (?P<sign>\s*[·•∙⋅・.×*x+,–-]\s* | \s+ | (?=\())
    (?P<amount>[0-9/½]*(\.[0-9]+)? | [xn]) \s*
    \(? H[2₂][O0] (\)[0-9₂-₉xn]*)?
"""


class Finding(NamedTuple):
    typed: str
    status: Status
    text: str
    """The listed spelling, or else the text as read."""
    formula: Formula | None = None
    """None when the text does not settle which tiles it means."""
    compound: Compound | None = None
    """Given exactly when the status is valid."""
    fault: Fault | None = None
    read_as: str | None = None
    """The reading that was used, when the text was not a formula as typed."""
    position: int | None = None
    """Where in `typed` a caret belongs, counting from 0."""
    notes: tuple[Note, ...] = ()
    """Whole sentences that teach."""
    suggestions: tuple[Compound, ...] = ()

    @property
    def tiles(self) -> Tiles:
        return self.formula.tiles if self.formula else ()


def judge(typed: str, reference: Reference) -> Finding:
    """Never raises. Text that is a valid formula as typed is never read in another way."""
    try:
        finding = _as_typed(typed, reference)
    except FormulaError as error:
        finding = _in_any_case(typed, error, reference)
    if finding.compound or len(typed) > LONGEST_TEXT:
        return finding
    return _without_prefix(typed, reference) or _not_one_unit(finding, reference) or finding


def _as_typed(text: str, reference: Reference) -> Finding:
    finding = _look_up(text, reference)
    if finding.compound or not (finding.formula and finding.formula.ions):
        return finding
    others = [_look_up(reading, reference) for reading in charge_readings(text)]
    valid = [other for other in others if other.compound]
    is_clear = len({other.tiles for other in valid}) == 1
    return valid[0]._replace(typed=text, read_as=valid[0].typed) if is_clear else finding


def _look_up(text: str, reference: Reference) -> Finding:
    formula = parse_formula(text)
    compound = reference.find(formula.tiles)
    fault = _charge_fault(text, formula, compound)
    if compound and not fault:
        notes = _notes(formula, compound)
        return Finding(text, Status.VALID, compound.formula, formula, compound, notes=notes)
    fault = fault or rejection(text.strip(), formula.tiles, reference)
    return Finding(text, Status.INVALID, text.strip(), formula, fault=fault)


def _in_any_case(typed: str, error: FormulaError, reference: Reference) -> Finding:
    if not (readings := letter_cases(typed)):
        return _unreadable(typed, error)
    # A listed reading with wrong charges still shows which tiles were meant.
    listed = {text: found for text in readings if (found := reference.find(parse_formula(text).tiles))}
    # `osf2` could be OSF2 too, but a usual spelling is the likelier.
    if not reference.any_order:
        listed = {text: found for text, found in listed.items() if reference.listed(found.tiles)} or listed
    if len(listed) > 1:
        fault = Fault("ambiguous", f"{typed.strip()} could be {listing(listed, 'or')}; type the one you mean")
        return Finding(typed, Status.UNREADABLE, typed.strip(), fault=fault, suggestions=(*listed.values(),))
    reading = next(iter(listed or readings))
    finding = _as_typed(reading, reference)
    finding = finding._replace(typed=typed, read_as=finding.read_as or reading.strip())
    return finding if listed or len(readings) == 1 else finding._replace(formula=None)


def _unreadable(typed: str, error: FormulaError) -> Finding:
    if len(typed) <= LONGEST_TEXT:
        # In `ca(oh` the fault is the bracket, not the letter case.
        try:
            parse_formula(re.sub("[A-Za-z]+", lambda run: [*letter_cases(run[0]), run[0]][0], typed))
        except FormulaError as other:
            error = other
    fault = Fault(error.fault.code, f"{quoted(typed.strip())} cannot be read: {error}")
    return Finding(typed, Status.UNREADABLE, typed.strip(), fault=fault, position=error.position)


def _without_prefix(typed: str, reference: Reference) -> Finding | None:
    """The finding for the formula behind an isomer's prefix, if it is valid."""
    prefix, _, rest = typed.strip().partition("-")
    patterns = [pattern for prefixes, pattern in _ISOMER_PREFIXES.items() if prefix in prefixes.split("|")]
    try:
        finding = _as_typed(rest, reference) if patterns else None
    except FormulaError:
        return None
    if not finding or not (compound := finding.compound) or (patterns[0] and not compound.organic):
        return None
    # It bears the name of that isomer, or none.
    names = [compound.name, *compound.isomers]
    fitting = [name for name in names if re.search(patterns[0], name)] if patterns[0] else names
    name = fitting[0] if fitting and (patterns[0] or len(names) == 1) else ""
    no_tile = Note("prefix", f"The prefix {prefix}- has no tile.", prefix=prefix)
    notes = (no_tile, *(finding.notes if name == compound.name else ()))
    return finding._replace(typed=typed, read_as=rest, compound=compound._replace(name=name), notes=notes)


def _not_one_unit(finding: Finding, reference: Reference) -> Finding | None:
    """Text that a chemist can read, but that is more than one unit of one compound."""
    text = finding.typed.strip()
    counted = re.fullmatch(_COEFFICIENT, text)
    for code, unit, message in (
        ("hydrate", _without_water(text), "is a hydrate, and hydrates are not played; leave the water out"),
        ("coefficient", counted and counted[1], "has a number in front, and a play is one formula unit"),
    ):
        if unit and (readings := letter_cases(unit)):
            meant = tuple(reference.find_all([unit] if unit in readings else readings))
            fault = Fault(code, f"{text} {message}")
            # Tiles such as those of CaSO4(H2O)2 can still be laid, and stand unless they are challenged.
            formula = None if finding.formula and finding.formula.ions else finding.formula
            return Finding(finding.typed, Status.INVALID, text, formula, fault=fault, suggestions=meant)
    return None


def _without_water(text: str) -> str | None:
    """The salt of a hydrate: CuSO4 for `CuSO4·5H2O`, `CuSO4 x 5 H2O`, `CuSO4+5H2O` or `CuSO4(H2O)5`."""
    if not (hydrate := re.fullmatch(_HYDRATE, without_state(text))):
        return None
    salt, sign, amount = hydrate["salt"], hydrate["sign"].strip(), hydrate["amount"]
    if sign and (sign in "·•∙⋅・.×xX" or (sign == "*" and (amount or not salt[-1].isalpha()))):
        return salt
    # The other signs are also charges, bonds and blanks, so they join water only to a real salt.
    return salt if any(one.ions or amount for one in load_reference().find_all(letter_cases(salt))) else None


def rejection(text: str, tiles: Tiles, reference: Reference) -> Fault:
    """The fault of tiles that the reference does not find."""
    if len(tiles) == 1:
        return Fault("lone-tile", f"{text} is a lone tile, and a formula takes at least two")
    if len(tiles) > LONGEST_LINE:
        message = (
            f"{text} cannot be played: it has {len(tiles):,} tiles, and the board is {LONGEST_LINE} wide"
        )
        return Fault("too-long", message)
    if others := reordered(tiles, reference):
        return Fault("wrong-order", f"{text} does not count in this order; write {others[0].formula}")
    return Fault("not-listed", Note("not-listed", f"{text} is not in the reference", formula=text))


def reordered(tiles: Tiles, reference: Reference) -> list[Compound]:
    """The listed orders of these tiles, if they are surely the same compound. ONOOH is not HNO3."""
    others = reference.rearranged(tiles)
    is_one = len({other.name for other in others}) == 1
    salts = [other for other in others if is_one and _has_ions(tiles, other)]
    if is_one and tiles.count("H") == len(tiles) - 1:  # one atom with its hydrogens has no isomers
        return others
    if salts or not is_tally(tiles):
        return salts
    # A tally claims no structure, unless it is so short that it shows one: HNC is not HCN.
    is_short = len(set(tiles)) > 2 and (len(tiles) < 5 or tiles[:2] == ("H", "O"))
    if is_short and not (is_one and others[0].ions and len(set(tiles)) == 3):
        return []
    if is_one and not others[0].organic:
        # NH4ClO is a salt of its own, and no way to write NH3OHCl.
        return [] if any(split.charge == 0 for split in splits(tiles)) else others
    return [other for other in others if is_tally(other.tiles)]


def _has_ions(tiles: Tiles, salt: Compound) -> bool:
    """The same ions, in any order: OHNa."""
    line = f" {' '.join(tiles)} "
    for ion in sorted(salt.ions, key=lambda ion: -len(ion.tiles)):
        line = line.replace(f" {' '.join(ion.tiles)} ", " | ", 1)
    return not line.strip(" |")


def _charge_fault(text: str, formula: Formula, compound: Compound | None) -> Fault | None:
    text = text.strip()
    if formula.ions and formula.ions[0].tiles == formula.tiles:
        return Fault("ion", f"{text} is an ion, and only a neutral compound can be played")
    if formula.charge:
        return Fault("unbalanced-charges", f"the charges in {text} add up to {formula.charge:+}, not to zero")
    if formula.ions and compound and compound.ions and _kinds(formula.ions) != _kinds(compound.ions):
        ions = listing(write_ions(compound.ions))
        return Fault("wrong-charges", f"the ions of {compound.formula} are {ions}, not those in {text}")
    return None


def _kinds(ions: tuple[Ion, ...]) -> Counter[Ion]:
    return Counter(Ion(tuple(sorted(ion.tiles)), ion.charge) for ion in ions)


def _notes(formula: Formula, compound: Compound) -> tuple[Note, ...]:
    notes = []
    if compound.isomers:
        others = list(compound.isomers)
        if len(others) > MOST_ISOMERS and formula.tiles[0] == "C" and is_tally(formula.tiles):
            others[MOST_ISOMERS - 1 :] = [f"{len(others) - MOST_ISOMERS + 1} others"]
        notes.append(Note("isomers", f"The same tiles also spell {listing(others)}."))
    if formula.ions and not compound.ions:
        text = f"{compound.formula} is not listed as a salt, so its charges count for nothing."
        notes.append(Note("no-salt", text))
    if compound.source == "valence chart":
        notes.append(
            Note("chart-only", "The valence chart balances it. The full reference does not list it.")
        )
    if compound.name in _SHORT_LIVED:
        text = "It is short-lived, but it is no radical, and chemists make and use it."
        notes.append(Note("short-lived", text))
    return tuple(notes)
