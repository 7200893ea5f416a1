"""School chemistry: the salts that a valence chart balances, and why other formulas are no compounds."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from math import gcd
from typing import NamedTuple

from referee.chem.compound import Compound, looks_organic
from referee.chem.elements import ATOMIC_NUMBERS, ELEMENTS, HALOGENS, METALS, NONMETALS
from referee.chem.formula import Ion, Tiles, parse_formula

_CATIONS = """
    Li^+ lithium, Na^+ sodium, K^+ potassium, Rb^+ rubidium, Cs^+ caesium, NH4^+ ammonium, Ag^+ silver,
    Be^2+ beryllium, Mg^2+ magnesium, Ca^2+ calcium, Sr^2+ strontium, Ba^2+ barium, Zn^2+ zinc,
    Cd^2+ cadmium, Al^3+ aluminium, Ga^3+ gallium, Bi^3+ bismuth(III), Cr^2+ chromium(II),
    Cr^3+ chromium(III), Mn^2+ manganese(II), Mn^3+ manganese(III), Fe^2+ iron(II), Fe^3+ iron(III),
    Co^2+ cobalt(II), Co^3+ cobalt(III), Ni^2+ nickel(II), Cu^+ copper(I), Cu^2+ copper(II), Au^+ gold(I),
    Au^3+ gold(III), Hg2^2+ mercury(I), Hg^2+ mercury(II), Sn^2+ tin(II), Sn^4+ tin(IV), Pb^2+ lead(II),
    Pb^4+ lead(IV)
"""
_ANIONS = """
    F^- fluoride, Cl^- chloride, Br^- bromide, I^- iodide, H^- hydride, O^2- oxide, S^2- sulfide,
    Se^2- selenide, N^3- nitride, P^3- phosphide, OH^- hydroxide, NO3^- nitrate, NO2^- nitrite,
    SO4^2- sulfate, SO3^2- sulfite, HSO4^- hydrogen sulfate, HSO3^- hydrogen sulfite, S2O3^2- thiosulfate,
    CO3^2- carbonate, HCO3^- hydrogen carbonate, PO4^3- phosphate, HPO4^2- hydrogen phosphate,
    H2PO4^- dihydrogen phosphate, SiO3^2- silicate, ClO^- hypochlorite, ClO2^- chlorite, ClO3^- chlorate,
    ClO4^- perchlorate, BrO3^- bromate, IO3^- iodate, CN^- cyanide, SCN^- thiocyanate, MnO4^- permanganate,
    CrO4^2- chromate, Cr2O7^2- dichromate, C2O4^2- oxalate, CH3COO^- acetate, C2H3O2^- acetate
"""
# Ions that make no salts of the chart, but that a player may take for compounds.
_OTHER_IONS = """
    H3O^+ hydronium, PH4^+ phosphonium, N2H5^+ hydrazinium, NH3OH^+ hydroxylammonium, NH2^- amide,
    CH3NH3^+ methylammonium, HS^- hydrosulfide, SH^- hydrosulfide, HO2^- hydroperoxide, N3^- azide,
    I3^- triiodide, Br3^- tribromide, HF2^- bifluoride, S2^2- disulfide, C2^2- acetylide, OCN^- cyanate,
    NCO^- cyanate, CNO^- fulminate, NCS^- thiocyanate, OCl^- hypochlorite, BrO^- hypobromite,
    BrO4^- perbromate, IO^- hypoiodite, IO4^- periodate, HPO3^2- phosphite, H2PO3^- dihydrogen phosphite,
    H2PO2^- hypophosphite, P2O7^4- pyrophosphate, AsO4^3- arsenate, SeO4^2- selenate, S2O8^2- persulfate,
    S4O6^2- tetrathionate, SiO4^4- orthosilicate, BO3^3- borate, B4O7^2- tetraborate, BH4^- borohydride,
    BF4^- tetrafluoroborate, PF6^- hexafluorophosphate, SiF6^2- hexafluorosilicate, AlO2^- aluminate,
    AlH4^- tetrahydridoaluminate, AlCl4^- tetrachloroaluminate, AlF6^3- hexafluoroaluminate,
    Al(OH)4^- tetrahydroxoaluminate, Zn(OH)4^2- tetrahydroxozincate, CuCl4^2- tetrachlorocuprate,
    Ag(NH3)2^+ diamminesilver, Fe(CN)6^4- ferrocyanide, MoO4^2- molybdate, HCOO^- formate,
    HC2O4^- hydrogen oxalate, CH3O^- methoxide, C2H5O^- ethoxide, C6H5O^- phenoxide, C6H5COO^- benzoate,
    NF4^+ tetrafluoroammonium, PCl4^+ tetrachlorophosphonium, PCl6^- hexachlorophosphate, PO3^- metaphosphate,
    ICl2^- dichloroiodate, ICl4^- tetrachloroiodate, FeCl4^- tetrachloroferrate,
    CoCl4^2- tetrachlorocobaltate, AuCl4^- tetrachloroaurate, S2O4^2- dithionite, WO4^2- tungstate
"""
_OXIDISING = ("lead(IV)", "cobalt(III)", "manganese(III)")
# The lowest and highest charge that a metal of the chart has in ordinary solids, where it has several.
_CHARGES = {
    "Ag": (1, 3), "Ga": (1, 3), "Bi": (1, 5), "Cr": (2, 6), "Mn": (2, 7), "Fe": (2, 3), "Co": (2, 4),
    "Ni": (2, 4), "Cu": (1, 3), "Au": (1, 5), "Hg": (1, 2), "Sn": (2, 4), "Pb": (2, 4),
}  # fmt: skip
# Their highest charge beside anything but oxygen or fluorine.
_HIGHEST_ELSEWHERE = {"Ag": 1, "Cu": 2, "Ni": 2, "Co": 3, "Mn": 4, "Cr": 4, "Bi": 3, "Au": 3}


class NamedIon(NamedTuple):
    formula: str
    name: str
    ion: Ion


_HYDROGEN = NamedIon("H", "hydrogen", Ion(("H",), 1))


def named_ions(table: str) -> list[NamedIon]:
    """Reads `Na^+ sodium, SO4^2- sulfate`."""
    ions = []
    for item in table.split(","):
        text, name = item.split(maxsplit=1)
        formula, _, charge = text.partition("^")
        ion = Ion(parse_formula(formula).tiles, int(charge[-1] + (charge[:-1] or "1")))
        ions.append(NamedIon(formula, " ".join(name.split()), ion))
    return ions


def salt(cation: NamedIon, anion: NamedIon) -> Compound:
    """The two in the smallest numbers whose charges cancel, cation first."""
    shared = gcd(cation.ion.charge, anion.ion.charge)
    cations, anions = -anion.ion.charge // shared, cation.ion.charge // shared
    formula = repeated(cation, cations) + repeated(anion, anions)
    tiles = cation.ion.tiles * cations + anion.ion.tiles * anions
    return Compound(
        formula,
        tiles,
        f"{cation.name} {anion.name}",
        (formula,),
        organic="C" in tiles and looks_organic(tiles),
        ions=(cation.ion,) * cations + (anion.ion,) * anions,
        source="valence chart",
    )


def repeated(ion: NamedIon, count: int) -> str:
    if count == 1:
        return ion.formula
    return f"{ion.formula}{count}" if len(ion.ion.tiles) == 1 else f"({ion.formula}){count}"


@cache
def _chart() -> tuple[list[NamedIon], list[NamedIon], list[NamedIon]]:
    return named_ions(_CATIONS), named_ions(_ANIONS), named_ions(_OTHER_IONS)


def chart_ions() -> tuple[list[NamedIon], list[NamedIon]]:
    """The cations and the anions."""
    return _chart()[:2]


def chart_salts() -> Iterator[Compound]:
    cations, anions = chart_ions()
    return (salt(cation, anion) for cation in cations for anion in anions)


def chart_salt(tiles: Tiles) -> Compound | None:
    """The salt of the chart that these tiles spell."""
    cations, anions, _ = _chart()
    salts = (salt(cation, anion) for cation in cations if cation.ion.tiles[0] == tiles[0] for anion in anions)
    return {one.tiles: one for one in salts}.get(tiles)


class Split(NamedTuple):
    """A formula taken as some number of one cation and of one anion."""

    cation: NamedIon
    cations: int
    anion: NamedIon
    anions: int

    @property
    def charge(self) -> int:
        return self.cations * self.cation.ion.charge + self.anions * self.anion.ion.charge


def splits(tiles: Tiles) -> list[Split]:
    """The ways to take the tiles as ions of the chart: two for FeCl4, with iron(II) and iron(III)."""
    cations, anions, _ = _chart()
    found = []
    for cation in (*cations, _HYDROGEN):
        size = len(cation.ion.tiles)
        count = 0
        while tiles[count * size : (count + 1) * size] == cation.ion.tiles:
            count += 1
        rest = tiles[count * size :]
        for anion in anions if count and rest else ():
            times = len(rest) // len(anion.ion.tiles)
            if anion.ion.tiles * times == rest:
                found.append(Split(cation, count, anion, times))
    return found


def _falls_apart(cation: NamedIon, anion: NamedIon) -> str | None:
    """What becomes of a salt that balances on paper only. Ask only about one that is not listed."""
    metal, partner = cation.name, anion.name
    if partner == "iodide" and metal in ("copper(II)", "iron(III)", *_OXIDISING):
        return f"{metal} turns iodide into iodine"
    if partner == "bromide" and metal in _OXIDISING:
        return f"{metal} turns bromide into bromine"
    if partner.endswith("carbonate") and metal in ("aluminium", "iron(III)", "chromium(III)"):
        return "in water it gives the hydroxide and carbon dioxide"
    if metal == "ammonium" and partner in ("oxide", "hydride", "nitride"):
        return f"{partner} takes a hydrogen from ammonium, which leaves ammonia"
    return None


def why_no_compound(tiles: Tiles) -> str | None:
    """The reason against an ion, a noble gas or an alloy."""
    if ion := next((one for ions in _chart() for one in ions if one.ion.tiles == tiles), None):
        return f"With a charge it is the {ion.name} ion, {ion.ion}. Only neutral compounds are listed."
    elements = set(tiles)
    for gas in ("He", "Ne", "Ar"):
        if gas in elements:
            return f"{ELEMENTS[gas].capitalize()} is a noble gas, and forms no bonds in ordinary conditions."
    if not elements <= METALS:
        return None
    if len(elements) > 1:
        return "It has only metals. Their compounds with each other, and alloys, are not listed."
    name = ELEMENTS[tiles[0]].capitalize()
    return f"{name} is a metal. The solid is not made of molecules, so it is written {tiles[0]}."


def why_unbalanced(tiles: Tiles) -> str | None:
    """The reason against a salt, if the chart is sure of one."""
    found = splits(tiles)
    for split in found:
        if split.charge == 0 and split.cation.formula != "H":
            if how := _falls_apart(split.cation, split.anion):
                return f"Its charges balance, but it falls apart: {how}."
            if gcd(split.cations, split.anions) == 1:
                return "Its charges balance, but that alone does not show that it can be made."
    if not found or not all(split.charge and _is_certain(split) for split in found):
        return None
    return f"The usual charges do not balance: {'; '.join(map(_sum, found))}."


def _sum(split: Split) -> str:
    sides = ((split.cations, split.cation.ion), (split.anions, split.anion.ion))
    terms = " with ".join(f"{count} × {ion} ({count * ion.charge:+})" for count, ion in sides)
    return f"{terms} leaves {split.charge:+}"


def _is_certain(split: Split) -> bool:
    """Whether the chart's ions are the only sensible way to take the formula."""
    metal, anion = split.cation.ion.tiles[0], split.anion.formula
    if split.cation.formula == "H":  # H2O3 and H2S6 are chains, and acids of C and N are molecules too
        return anion in HALOGENS or (len(split.anion.ion.tiles) > 3 and anion[:2] not in ("CH", "C2", "Mn"))
    needed = -split.anions * split.anion.ion.charge / (split.cations * split.cation.ion.tiles.count(metal))
    if metal in _CHARGES:
        low, high = _CHARGES[metal]
        high = high if anion in ("O", "F") else _HIGHEST_ELSEWHERE.get(metal, high)
        # Another charge, or a mixture of two as in Fe3O4. One atom of tin or lead cannot be a mixture.
        is_skipped = metal in ("Sn", "Pb") and needed == 3 and split.cations == 1
        if low <= needed <= high and not is_skipped:
            return False
        if anion in ("H", "N", "P", "S", "Se"):  # Fe4N and Co9S8 are not made of ions
            return False
    return not _could_be_other_ions(split)


def _could_be_other_ions(split: Split) -> bool:
    """Whether the anions could be others that are made of the same atoms."""
    anion, count, metal = split.anion.formula, split.anions, split.cation.formula
    charge = split.cations * split.cation.ion.charge
    if anion in ("MnO4", "CrO4"):  # manganate, hypomanganate, and their kin of chromium
        return charge / count in ((2, 3) if anion == "MnO4" else (3, 4))
    if split.charge > 0:  # suboxides and their kin: Cs3O, Ca2N, Ag2F
        return metal in {"O": ("Rb", "Cs", "Ag"), "N": ("Ca", "Sr", "Ba"), "F": ("Ag",)}.get(anion, ())
    if anion in HALOGENS:  # Br3-, I5-, and the I8^2- of Cs2I8
        is_large = metal in ("Rb", "Cs")
        return (anion == "I" and is_large) or (
            (anion in ("Br", "I") or is_large) and count / charge in (3, 5, 7)
        )
    if anion == "O":  # peroxide, superoxide, ozonide, and the first two together
        is_mixed = metal in ("Rb", "Cs", "Cr") and count > charge  # Cs2O3, and CrO5 with its two peroxides
        return is_mixed or (count > 1 and count / charge in (1, 2, 3))
    return anion == "P" or (anion in ("S", "Se", "N") and count > 1)  # polyphosphides, polysulfides, azides


def why_unbonded(tiles: Tiles) -> str | None:
    """The reason against a molecule, from counting bonds: four to C, two to O, and one to H or a halogen."""
    atoms = Counter(tiles)
    if not NONMETALS.issuperset(atoms):
        return None
    halogens = HALOGENS & atoms.keys()
    ends, room = atoms["H"] + sum(atoms[symbol] for symbol in halogens), 2 * atoms["C"] + 2
    # Iodine and bromine can hold lighter halogens, as in CF3IF2.
    is_plain = atoms.keys() <= {"C", "H", "O", *HALOGENS} and not (
        len(halogens) > 1 and halogens & {"I", "Br"}
    )
    if atoms["C"] and is_plain and ends > room:
        return f"Carbon makes four bonds, so there is room for {room} hydrogen or halogen atoms, not {ends}."
    if sum(ATOMIC_NUMBERS[symbol] * count for symbol, count in atoms.items()) % 2:
        return "With an odd number of electrons it would be a radical, and only stable radicals are listed."
    return None
