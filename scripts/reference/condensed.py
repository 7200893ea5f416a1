"""Condensed formulas as textbooks write them: CH3CH(OH)CH3 and (CH3)2CHOH for 2-propanol.

A molecule is taken as a tree of links (chain atoms and benzene rings), each with its small groups.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise, product
from typing import NamedTuple

from rdkit import Chem

from referee.chem import ATOMIC_NUMBERS, parse_formula
from referee.chem.elements import HALOGENS

# Each small group as it is written after its atom, in the order written, and before it.
_GROUPS = {
    "O": "O", "S": "S", "N": "N", "NH": "HN", "Br": "Br", "Cl": "Cl", "F": "F", "I": "I",
    "NO2": "O2N", "NH2": "H2N", "SH": "HS", "OH": "HO",
}  # fmt: skip
_NITRO = Chem.MolFromSmarts("[N+](=O)[O-]")
_BENZENE = Chem.MolFromSmarts("c1ccccc1")
_AT_START = {"CHO": ["OHC"], "CH2": ["CH2", "H2C"], "CH": ["HC", "CH"], "COOH": ["HOOC"], "CN": ["NC"]}
_AT_START |= {"CONH2": ["H2NCO", "NH2CO"], "COCl": ["ClCO"], "COF": ["FCO"], "COBr": ["BrCO"]}


class Link(NamedTuple):
    core: str
    """`CH2`, `O`, `C6H4`."""
    groups: tuple[str, ...]
    neighbours: tuple[int, ...]


Tree = dict[int, Link]


def condensed_formulas(molecule: Chem.Mol) -> list[str]:
    """Nothing for a molecule that has no usual condensed form, such as one with another ring."""
    tree = _tree(molecule)
    if not tree:
        return []
    spellings = []
    for variant in (tree, {at: _lightest_halogen_first(link) for at, link in tree.items()}):
        spellings += [spelling for path in _main_chains(variant) for spelling in _spellings(variant, path)]
    spellings += _twin_spellings(tree)
    spellings = [spelling.replace("SO2OH", "SO3H") for spelling in spellings]
    atoms = Counter(atom.GetSymbol() for atom in Chem.AddHs(molecule).GetAtoms())
    distinct: dict[tuple[str, ...], str] = {}
    for spelling in spellings:
        tiles = parse_formula(spelling).tiles
        if Counter(tiles) != atoms:
            raise ValueError(f"{spelling} does not spell {Chem.MolToSmiles(molecule)}")
        distinct.setdefault(tiles, spelling)
    return list(distinct.values())


def _tree(molecule: Chem.Mol) -> Tree:
    rings = molecule.GetSubstructMatches(_BENZENE)
    if molecule.GetRingInfo().NumRings() != len(rings) or len(rings) > 1:
        return {}
    nitros = molecule.GetSubstructMatches(_NITRO)
    owner = {atom.GetIdx(): atom.GetIdx() for atom in molecule.GetAtoms()}
    owner |= {place: match[0] for match in (*rings, *nitros) for place in match}
    labels = {place: _label(molecule.GetAtomWithIdx(place)) for place in sorted(set(owner.values()))}
    labels |= {match[0]: "NO2" for match in nitros}
    for ring in rings:
        labels[ring[0]] = "C6" + _times("H", sum(molecule.GetAtomWithIdx(at).GetTotalNumHs() for at in ring))
    bonds = [(owner[bond.GetBeginAtomIdx()], owner[bond.GetEndAtomIdx()]) for bond in molecule.GetBonds()]
    near = {at: [a + b - at for a, b in bonds if at in (a, b) and a != b] for at in labels}
    small = {at for at in labels if labels[at] in _GROUPS and len(near[at]) == 1}
    if not all(re.fullmatch("(C6?|N|O|S)(H[2-6]?)?", labels[at]) for at in labels.keys() - small):
        return {}
    return {
        at: Link(
            labels[at],
            tuple(sorted((labels[other] for other in near[at] if other in small), key=list(_GROUPS).index)),
            tuple(other for other in near[at] if other not in small),
        )
        for at in labels
        if at not in small
    }


def _lightest_halogen_first(link: Link) -> Link:
    """CF2Cl2 is as usual as the alphabetical CCl2F2."""
    halogens = iter(sorted((group for group in link.groups if group in HALOGENS), key=ATOMIC_NUMBERS.get))
    return link._replace(
        groups=tuple(next(halogens) if group in HALOGENS else group for group in link.groups)
    )


def _label(atom: Chem.Atom) -> str:
    return "?" if atom.GetFormalCharge() else atom.GetSymbol() + _times("H", atom.GetTotalNumHs())


def _times(unit: str, count: int) -> str:
    if count < 2:
        return unit * count
    return f"{unit}{count}" if len(parse_formula(unit).tiles) == 1 else f"({unit}){count}"


def _paths(tree: Tree, path: list[int]) -> Iterator[list[int]]:
    onward = [at for at in tree[path[-1]].neighbours if at not in path]
    if not onward:
        yield path
    for at in onward:
        yield from _paths(tree, [*path, at])


def _main_chains(tree: Tree) -> list[list[int]]:
    """The longest chains. One with a hydrocarbon end starts there, unless it is an ester or amide."""
    ends = [at for at, link in tree.items() if len(link.neighbours) < 2]
    paths = [path for end in ends for path in _paths(tree, [end])]

    def merit(path: list[int]) -> tuple[int, ...]:
        links = [tree[at] for at in path]
        pairs = pairwise(links)
        acyl_first = sum(
            "O" in one.groups and one.core[0] == "C" and two.core[0] in "ON" for one, two in pairs
        )
        # The chain runs through the groups, and through a closing double bond.
        marked = sum(bool(link.groups) for link in links), sum(link.core == "CH2" for link in links)
        return len(path), *marked, acyl_first, not _is_principal(links[0])

    best = max(map(merit, paths))
    return [path for path in paths if merit(path) == best]


def _is_principal(link: Link) -> bool:
    """An acid, aldehyde or nitrile, which is written last."""
    return not {"O", "N", "S"}.isdisjoint(link.groups)


def _written(link: Link, branches: list[str], last: bool) -> str:
    """A link with its groups after it. At the end of a chain the last group needs no brackets."""
    units = list(Counter([*link.groups, *branches]).items())
    text = link.core
    for place, (unit, count) in enumerate(units, 1):
        bare = count > 1 or len(parse_formula(unit).tiles) == 1 or (last and place == len(units))
        text += _times(unit, count) if bare else f"({unit})"
    return text


def _branch(tree: Tree, at: int, parent: int) -> str:
    branches = [_branch(tree, other, at) for other in tree[at].neighbours if other != parent]
    return _written(tree[at], branches, last=True)


def _starts(tree: Tree, at: int) -> list[str]:
    """The first link of a chain: ClCH2 as well as CH2Cl."""
    link = tree[at]
    after = _written(link, [], last=True)
    if after == "CHO" and tree[link.neighbours[0]].core[0] != "C":
        return ["HCO"]
    if after in _AT_START:
        return _AT_START[after]
    if not link.groups:
        return [after]
    groups = Counter(reversed(link.groups))
    before = "".join(_times(_GROUPS[group], count) for group, count in groups.items()) + link.core
    if link.groups == ("NH2",):
        return [before, "NH2" + link.core]
    is_simple = re.fullmatch("CH?2?", link.core) and {*HALOGENS, "OH"}.issuperset(link.groups)
    return [before, after] if is_simple else [before]


def _lone_spellings(link: Link) -> Iterator[str]:
    """A molecule that is one carbon or one ring, with its groups: CH3Cl, H3CCl, ClC6H4OH."""
    is_ring = link.core.startswith("C6")
    if is_ring or len(link.groups) == 1 or HALOGENS.issuperset(link.groups):
        written = _written(link, [], last=True)
        yield written
        if not is_ring and len(set(link.groups)) == 1 and (hydrogens := re.match("C(H[23]?)", link.core)):
            yield f"{hydrogens[1]}C{written.removeprefix(link.core)}"
    if is_ring and len(link.groups) == 2:
        for before, after in (link.groups, link.groups[::-1]):
            yield _GROUPS[before] + link.core + after


def _spellings(tree: Tree, path: list[int]) -> Iterator[str]:
    if len(path) == 1:
        yield from _lone_spellings(tree[path[0]])
        return
    middle = [
        _written(
            tree[at],
            [_branch(tree, other, at) for other in tree[at].neighbours if other not in path],
            at == path[-1],
        )
        for at in path[1:]
    ]
    for start in _starts(tree, path[0]):
        yield "".join([start, *middle])
    if len(path) == 2 and _starts(tree, path[0]) == ["CH3"]:
        yield "".join(["H3C", *middle])
    yield from _with_alkyls([_starts(tree, path[0])[0], *middle])


def _with_alkyls(parts: list[str]) -> Iterator[str]:
    """C2H5 for CH3CH2, at either end or both."""
    heads = {1: parts[0]} | _alkyl(parts)
    tails = {1: parts[-1]} | _alkyl(parts[::-1])
    for head, tail in product(heads, tails):
        if 2 < head + tail <= len(parts):
            yield "".join([heads[head], *parts[head:-tail], tails[tail]])
    size = len(parts)
    if parts[:2] == ["CH2", "CH"] and size == 3 and parts[2] in ("CN", "COOH", "CHO", "CONH2", "COCl"):
        yield f"C2H3{parts[2]}"
    if parts[:-1] == ["CH3", *["CH2"] * (size - 2)] and parts[-1].startswith("CH2") and parts[-1] != "CH2":
        yield f"C{size}H{2 * size + 1}{parts[-1].removeprefix('CH2')}"


def _alkyl(parts: list[str]) -> dict[int, str]:
    size = next((place for place, part in enumerate(parts) if part != ("CH2" if place else "CH3")), 0)
    return {size: f"C{size}H{2 * size + 1}"} if size > 1 and parts[size] != "CH3" else {}


def _twin_spellings(tree: Tree) -> Iterator[str]:
    """Like branches gathered in front of their atom: (CH3)2CHOH, (C2H5)2O."""
    for at, link in tree.items():
        branches = [_branch(tree, other, at) for other in link.neighbours]
        for twin, front in (("CH3", "CH3"), ("CH2CH3", "C2H5"), ("CH2CH3", "CH3CH2"), ("OCH3", "CH3O")):
            rest = [branch for branch in branches if branch != twin]
            count = len(branches) - len(rest)
            if count > 1 and link.core != "CH2":
                yield _times(front, count) + _written(link, rest, last=True)
