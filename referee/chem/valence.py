"""A basic valence chart: the salts that it balances, and why another formula does not balance."""

from collections.abc import Iterator
from functools import cache
from math import gcd
from typing import NamedTuple

from referee.chem.compound import Compound, looks_organic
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


class NamedIon(NamedTuple):
    formula: str
    name: str
    ion: Ion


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
def _chart() -> tuple[list[NamedIon], list[NamedIon]]:
    return named_ions(_CATIONS), named_ions(_ANIONS)


def chart_salts() -> Iterator[Compound]:
    cations, anions = _chart()
    return (salt(cation, anion) for cation in cations for anion in anions)


def lone_ion(tiles: Tiles) -> NamedIon | None:
    return next((named for ions in _chart() for named in ions if named.ion.tiles == tiles), None)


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
    cations, anions = _chart()
    found = []
    for cation in [*cations, *named_ions("H^+ hydrogen")]:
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


def imbalance(tiles: Tiles) -> str | None:
    """Why the charges do not balance, if the chart has the ions and no way to balance them."""
    found = splits(tiles)
    if not found or any(split.charge == 0 for split in found):
        return None
    return f"The usual charges do not balance: {'; '.join(map(_sum, found))}."


def _sum(split: Split) -> str:
    sides = ((split.cations, split.cation.ion), (split.anions, split.anion.ion))
    terms = " with ".join(f"{count} × {ion} ({count * ion.charge:+})" for count, ion in sides)
    return f"{terms} leaves {split.charge:+}"
