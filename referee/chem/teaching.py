"""Why a formula was rejected, and which listed formulas were probably meant."""

import re
from collections import Counter
from itertools import islice, product
from math import gcd

from referee.chem.check import Finding, judge, rejection, reordered
from referee.chem.compound import Compound
from referee.chem.elements import ELEMENTS
from referee.chem.formula import LONGEST_TEXT, Tiles, letter_cases, parse_formula, without_state
from referee.chem.names import name_keys
from referee.chem.reference import Reference, load_reference
from referee.chem.valence import salt, splits, why_no_compound, why_unbalanced, why_unbonded
from referee.core.verdict import Fault, Note, Status
from referee.core.words import listing

MOST_SUGGESTIONS = 3
_COULD_BE_A_NAME = r"[a-z]{2}|^[A-Z ()]{3,}$"
_WATER = ("H", "H", "O")
_LOOK_ALIKES = {"0": "O", "₀": "O", "I": "l", "l": "I", "1": "lI", "|": "lI", "²": "2", "³": "3", "⁴": "4"}
_ROMAN_NUMERAL = r"\((?:I{1,3}|IV|VI{0,2})\)"
_BARE_GROUP = r"(OH|CN|NH4|NO[23]|[SP]O4|H?CO3|ClO[34])([2-4])"
_MISTYPED_STATE = r"(?i)\s*[(\[{]\s*(s|l|1|g|aq|cr|solid|liq|liquid|gas|aqueous)\.?\s*[)\]}]$"
# Cyrillic and Greek letters, which a keyboard left in another layout gives.
_LATIN = str.maketrans("АВСЕНКМОРТХасеорΑΒΕΗΙΚΜΝΟΡΤΧΖο", "ABCEHKMOPTXaceopABEHIKMNOPTXZo")


def check_formula(typed: str, reference: Reference) -> Finding:
    """Never raises. A rejection comes with its reasons and suggestions."""
    finding = judge(typed, reference)
    return finding if finding.compound else _explained(finding, reference)


def _explained(finding: Finding, reference: Reference) -> Finding:
    typed, code = finding.typed.strip(), finding.fault.code if finding.fault else ""
    if finding.suggestions or len(typed) > LONGEST_TEXT:
        return finding
    if re.search(_COULD_BE_A_NAME, typed) and (name := _as_name(finding, reference)):
        return name
    bare = re.sub(_MISTYPED_STATE, "", typed)
    if bare not in ("", typed) and without_state(typed) == typed:
        return _with_mistyped_state(finding, check_formula(bare, reference))
    slips = [] if code in ("ion", "lone-tile") else _slips(finding, reference)
    if slips and code != "wrong-order":
        # The length of H20 is beside the point, and nobody should be told to add NaCI.
        if code in ("not-listed", "too-long"):
            finding = finding._replace(fault=Fault("mistyped", f"{finding.text} is not in the reference"))
        note = Note("slip", _name_the_slip(typed, slips[0]))
        return finding._replace(notes=(note,), suggestions=_distinct(slips))
    if re.fullmatch("[A-Za-z][a-z ]{3,}", typed) and (code == "unknown-element" or _is_word(typed)):
        return finding._replace(
            notes=(Note("name", "If it is a name, type the compound's formula instead."),)
        )
    if code not in ("not-listed", "wrong-order", "lone-tile", "unbalanced-charges", "wrong-charges"):
        return finding
    tiles = _tiles(finding.text)
    why = _plus_as_and(typed) if code.endswith("charges") else _why_not(code, tiles, reference)
    if code == "wrong-order":
        nearest = reordered(tiles, reference)
    elif others := reference.rearranged(tiles):
        # With the same tiles in another order it may well be another compound, which nobody meant.
        nearest = [] if code == "not-listed" else others
    else:
        nearest = _nearest(tiles, reference)
    return finding._replace(
        notes=(Note("why-not", why),) if why else (), suggestions=_distinct(nearest + slips)
    )


def _is_word(typed: str) -> bool:
    """`bacon` is Ba Co N, but `nacl` and `nacn` are no words."""
    return len(typed) > 4 and bool(re.search("[aeiu]|o[^ho]", typed[2:]))


def _with_mistyped_state(finding: Finding, bare: Finding) -> Finding:
    """The (S) of NaCl(S) reads as a sulfur tile, but nobody should be told to add NaClS."""
    if finding.fault and finding.fault.code in ("not-listed", "wrong-order", "too-long"):
        finding = finding._replace(fault=Fault("mistyped", f"{finding.text} is not in the reference"))
    note = "A state has no tile. Leave it out, or write it in small letters as (s), (l), (g) or (aq)."
    meant = (bare.compound,) if bare.compound else bare.suggestions
    return finding._replace(notes=(Note("state", note),), suggestions=meant)


def _plus_as_and(typed: str) -> str | None:
    parts = [part.strip().lstrip("0123456789") for part in typed.split("+")]
    if all(load_reference().find_all(letter_cases(part)) for part in parts):
        return 'A + in a formula is a charge. If you meant "and", check each formula by itself.'
    return None


def _named(name: str, reference: Reference) -> list[str]:
    """The formulas that go by this name. `copper oxide` is two compounds, and `iron` is a lone tile."""
    [key] = name_keys([name])
    if everyday := load_reference().named(f"everyday {key}"):
        return everyday
    listed = _listed_under(f"name {key}", reference)[:1] or _listed_under(f"derived {key}", reference)
    return listed or load_reference().named(f"element {key}")


def _listed_under(key: str, reference: Reference) -> list[str]:
    """One listed formula for each set of atoms under the key. Those on the card come first."""
    found: dict[Tiles, Compound] = {}
    for compound in filter(None, map(reference.listed, map(_tiles, reference.named(key)))):
        found.setdefault(tuple(sorted(compound.tiles)), compound)
    return [compound.formula for compound in sorted(found.values(), key=lambda compound: not compound.card)]


def _as_name(finding: Finding, reference: Reference) -> Finding | None:
    typed = finding.typed.strip()
    meant = (_named(typed, reference) or _named(typed, load_reference()))[:MOST_SUGGESTIONS]
    if not meant:
        return None
    formulas, listed, notes = listing(meant, "or"), reference.find_all(meant), []
    message = f'"{typed}" is a name; type its formula, {formulas}'
    if not listed:
        message = f'"{typed}" is a name, for {formulas}'
        notes.append(Note("why-not", f"{rejection(meant[0], _tiles(meant[0]), reference).message}."))
    # The tiles of 2-chlorophenol are listed under the name of an isomer.
    listed = [
        c._replace(name=typed.lower()) if typed.lower() in map(str.lower, c.isomers) else c for c in listed
    ]
    fault = Fault("not-a-formula", message)
    return Finding(
        finding.typed, Status.UNREADABLE, typed, fault=fault, notes=tuple(notes), suggestions=tuple(listed)
    )


def _slips(finding: Finding, reference: Reference) -> list[Compound]:
    """The compounds that the text would be, but for a slip of the keyboard."""
    typed = finding.typed.strip()
    # The 1 of C4H11 is a count, but that of NaC1 is not.
    has_slip = re.search("[01]", re.sub("(?<=[0-9]H)1[1-9]", "", typed))
    is_formula = finding.formula is not None and not finding.read_as and not has_slip
    slips = []
    for reading in _look_alikes(typed):
        compound = reference.find(_tiles(reading))
        if not compound or compound.tiles == finding.tiles:
            continue
        # In a formula that reads well, Cl is chlorine, and letter case is no slip for a rare spelling.
        is_far = reading.count("I") > typed.upper().count("I") or (
            reading.lower() == typed.lower() and bool(compound.bonds)
        )
        if not (is_formula and is_far):
            slips.append(compound)
    return slips


def _tiles(text: str) -> Tiles:
    return parse_formula(text).tiles


def _look_alikes(text: str) -> list[str]:
    """The formulas that the text looks like: `H2O` for `H20`, `NaCl` for `NaCI`, `SiO2` for `SIO2`."""
    if len(text) > 30:
        return []
    choices = [letter + _LOOK_ALIKES.get(letter, "") for letter in text.translate(_LATIN)]
    texts = ["".join(chosen) for chosen in islice(product(*choices), 32)]
    texts += [re.sub(_ROMAN_NUMERAL, "", text), re.sub(_BARE_GROUP, r"(\1)\2", text)]
    return [reading for alike in texts for reading in letter_cases(alike)]


def _distinct(compounds: list[Compound]) -> tuple[Compound, ...]:
    """One spelling of each compound."""
    first: dict[tuple[str, ...], Compound] = {}
    for compound in compounds:
        first.setdefault(compound.spellings, compound)
    return tuple(first.values())[:MOST_SUGGESTIONS]


def _name_the_slip(typed: str, meant: Compound) -> str:
    if re.search(_ROMAN_NUMERAL, typed):
        return "A Roman numeral belongs in the name, not in the formula."
    if "(" in meant.formula and re.sub("[()]", "", meant.formula) == typed:
        return f"A count repeats only the symbol before it. To repeat a group, write {meant.formula}."
    if "0" in typed and "0" not in meant.formula:
        return f"It has the digit 0 where {meant.formula} has the letter O."
    if typed.lower() == meant.formula.lower():
        return f"Letter case matters: a capital starts a new element, so this is not {meant.formula}."
    if typed.count("I") > meant.formula.count("I") and "l" in meant.formula:
        return f"It has a capital I, for iodine, where {meant.formula} has a small L."
    return f"It looks like {meant.formula}, but is typed with other characters."


def _why_not(code: str, tiles: Tiles, reference: Reference) -> str | None:
    if len(tiles) == 1:
        return f"{tiles[0]} is the element {ELEMENTS[tiles[0]]}."
    if elsewhere := load_reference().find(tiles):
        if reference.name == "full" and elsewhere.edition > reference.edition:
            return f'It is {elsewhere.name}, which counts only under "edition: {elsewhere.edition}" or later.'
        return f"It is {elsewhere.name}, which counts only in a game that uses the full reference."
    if code == "wrong-order":
        return "Other orders count only if your group has agreed on the house rule any_order."
    if others := _other_compounds(tiles, reference):
        return f"In another order, these tiles also make {others}."
    # The reasons are not true of a compound that the full reference has in another order.
    return None if load_reference().rearranged(tiles) else reason(tiles)


def reason(tiles: Tiles) -> str | None:
    """Why two or more tiles that the full reference lacks are no compound, if simple chemistry can tell."""
    checks = (why_no_compound, _hydrate, _multiple, why_unbalanced, why_unbonded)
    return next(filter(None, (check(tiles) for check in checks)), None)


def _hydrate(tiles: Tiles) -> str | None:
    dry = tiles
    while dry[-3:] == _WATER:
        dry = dry[:-3]
    one = load_reference().listed(dry)
    return f"It is {one.formula} with water, and hydrates are not played." if one and one.ions else None


def _multiple(tiles: Tiles) -> str | None:
    shared = gcd(*Counter(tiles).values())
    unit = tuple(symbol for symbol, count in Counter(tiles).items() for _ in range(count // shared))
    full = load_reference()
    for one in full.rearranged(unit) if shared > 1 else ():
        if one.ions and not one.organic and one.tiles[0] == tiles[0]:
            return f"It is a multiple of {one.formula}. A salt is written with its ions in the lowest ratio."
    if tiles[0] == "Hg" and (paired := full.listed(("Hg", *tiles, *tiles[1:]))) and paired.ions:
        return f"Mercury(I) ions come in pairs, Hg2^2+, so {paired.name} is written {paired.formula}."
    return None


def _other_compounds(tiles: Tiles, reference: Reference) -> str:
    """Each under a spelling that shows its structure, where it has one."""
    spellings: dict[str, str] = {}
    for compound in sorted(reference.rearranged(tiles), key=lambda compound: bool(compound.isomers)):
        spellings.setdefault(compound.name, compound.formula)
    named = [f"{formula} ({name})" if name else formula for name, formula in spellings.items()]
    if len(named) > MOST_SUGGESTIONS:
        named[MOST_SUGGESTIONS:] = ["others"]
    return listing(named) if named else ""


def _nearest(tiles: Tiles, reference: Reference) -> list[Compound]:
    """The balanced salts of the same ions, then the closest formulas with the same elements."""
    balanced = reference.find_all(salt(split.cation, split.anion).formula for split in splits(tiles))
    atoms = Counter(tiles)
    distances = {}
    for line in reference.made_of(atoms):
        gaps = {symbol: abs(line.count(symbol) - count) for symbol, count in atoms.items()}
        # People miscount the H of C2H8 more often than the C.
        distances[line] = sum(gaps.values()) + 2 * gaps[tiles[0]] * (tiles[0] == "C")
    close = filter(None, map(reference.listed, sorted(distances, key=distances.__getitem__)[:40]))
    # A well-known compound is the likelier aim, even when it is an atom further off.
    return balanced + sorted(close, key=lambda compound: distances[compound.tiles] - 1.5 * compound.card)
