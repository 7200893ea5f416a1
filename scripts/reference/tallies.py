"""Molecular formulas in other orders than Hill's: C2H3O2Cl, C2H5ON, and HC2H3O2 for an acid."""

from collections.abc import Iterator, Sequence

from referee.chem import Compound, Tiles, parse_formula, write_formula
from referee.chem.structural import Part, from_each_unit, parse_bonds, structural_spellings

_ORDERS = ("C H Br Cl F I N O S", "C H N O S F Cl Br I", "C H O N S F Cl Br I")
_ACID = (Part("O"), Part("O", 1))


def with_other_tallies(compounds: Sequence[Compound], others: Sequence[Compound] = ()) -> Iterator[Compound]:
    """An order that follows the bonds of a molecule, here or in `others`, is left to that molecule."""
    every = (*compounds, *others)
    taken = {line for one in every if one.bonds for line in structural_spellings(one.bonds)}
    taken |= {"".join(parse_formula(text).tiles) for one in every if one.ions for text in one.spellings}
    for compound in compounds:
        listed = {parse_formula(text).tiles for text in compound.spellings}
        lines = [
            line for line in _tallies(compound, listed) if line not in listed and "".join(line) not in taken
        ]
        yield compound._replace(spellings=(*compound.spellings, *map(write_formula, dict.fromkeys(lines))))


def _tallies(compound: Compound, listed: set[Tiles]) -> Iterator[Tiles]:
    if compound.ions or not (
        compound.organic and {"C", "H", "O"} <= set(compound.tiles) <= set(_ORDERS[0].split())
    ):
        return
    hill, *others = (tuple(sorted(compound.tiles, key=order.split().index)) for order in _ORDERS)
    # With a few atoms a tally shows a structure: CH3ON would be read along the bonds.
    if hill in listed and hill.count("C") > 1:
        yield from others
    if acidic := _acid_groups(compound):
        for line in (hill, others[0]):
            first = line.index("H")
            yield ("H",) * acidic + line[:first] + line[first + acidic :]


def _acid_groups(compound: Compound) -> int:
    if not compound.bonds:
        return 0
    molecule = parse_bonds(compound.bonds)
    # A COOH shows both its branches only when the molecule does not hang from one of them.
    views = (view.units() for view in from_each_unit(molecule))
    return max(
        sum(unit.core == "C" and all(b in unit.branches for b in _ACID) for unit in units) for units in views
    )
