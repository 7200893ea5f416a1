"""The bonds of a molecule, in the notation of `referee/chem/structural.py`."""

from collections import Counter

from rdkit import Chem

from referee.chem import write_formula


def written_bonds(molecule: Chem.Mol) -> str:
    """Nothing unless a ring, if there is one, is written as a unit: C6H5, C3H5, C5H4N."""
    rings = molecule.GetRingInfo().AtomRings()
    if len(rings) > 1 or (rings and not _is_unit(molecule, rings[0])):
        return ""
    owner = {atom.GetIdx(): atom.GetIdx() for atom in molecule.GetAtoms()}
    owner |= {at: ring[0] for ring in rings for at in ring}
    near: dict[int, list[int]] = {unit: [] for unit in owner.values()}
    for bond in molecule.GetBonds():
        one, other = owner[bond.GetBeginAtomIdx()], owner[bond.GetEndAtomIdx()]
        if one != other:
            near[one].append(other)
            near[other].append(one)

    def written(unit: int, behind: int | None) -> str:
        atoms = [molecule.GetAtomWithIdx(at) for at in owner if owner[at] == unit]
        symbols = sorted((atom.GetSymbol() for atom in atoms), key=lambda symbol: (symbol != "C", symbol))
        core = symbols.count(symbols[0])
        hydrogens = ["H"] * sum(atom.GetTotalNumHs() for atom in atoms)
        text = write_formula([*symbols[:core], *hydrogens, *symbols[core:]])
        branches = sorted((written(at, unit) for at in near[unit] if at != behind), key=lambda b: (len(b), b))
        chain = f"-{branches.pop()}" if branches and branches.count(branches[-1]) == 1 else ""
        sides = (f"({branch}){count if count > 1 else ''}" for branch, count in Counter(branches).items())
        return text + "".join(sides) + chain

    ends = [written(unit, None) for unit in near if len(near[unit]) == 1]
    return min(ends, key=lambda text: (text.count("("), text), default="")


def _is_unit(molecule: Chem.Mol, ring: tuple[int, ...]) -> bool:
    """C2H3O for the ring of an epoxide would be read as vinyl and an O."""
    atoms = [molecule.GetAtomWithIdx(at) for at in ring]
    carbons = sum(atom.GetSymbol() == "C" for atom in atoms)
    outward = (b for atom in atoms for b in atom.GetBonds() if not b.IsInRing())
    if any(bond.GetBondType() != Chem.BondType.SINGLE for bond in outward):
        return False
    return carbons == len(ring) or (carbons > 3 and all(atom.GetIsAromatic() for atom in atoms))
