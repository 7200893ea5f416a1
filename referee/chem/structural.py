"""The bonds of a molecule, and its structural formulas: each way to write it along those bonds.

Bonds are written as `CH3-C(O)-O-CH3` or `C6H4(Cl)-NO2`: an atom with its hydrogens, a ring as one unit, and a
branch in brackets. Tiles cannot show a double bond, so neither does this.

In a structural formula one unit is the pivot. A branch may lead up to it (the `CH3CH2` of CH3CH2OH), and the
others follow it. The limits on that keep a spelling from being the plain reading of another molecule, as
ONOOH would be for HNO3.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, permutations, product
from typing import NamedTuple

from referee.chem.compound import Compound
from referee.chem.elements import HALOGENS
from referee.chem.formula import Tiles, parse_formula

Spellings = dict[str, str]
"""From the tiles run together (`CHHHOH`) to the plainest way to write them (`CH3OH`)."""
Piece = tuple[str, str]
"""One such pair."""

_UNIT = re.compile(r"(H(?![a-z])\d*)?([A-Z][a-z]?\d*)(H(?![a-z])\d*)?(.*)")


class Part(NamedTuple):
    """An atom or a ring, with everything that hangs from it."""

    core: str
    """`C`, or `C5` for the ring of pyridine."""
    hydrogens: int = 0
    rest: str = ""
    """The other atoms of a ring."""
    branches: "tuple[Part, ...]" = ()
    """Sorted, so that like parts are equal."""

    @property
    def is_atom(self) -> bool:
        return not (self.hydrogens or self.branches or self.is_group)

    @property
    def is_group(self) -> bool:
        return self.core[-1].isdigit()

    @property
    def is_carbon(self) -> bool:
        return self.core.rstrip("0123456789") == "C"

    @property
    def is_halogen(self) -> bool:
        return self.is_atom and self.core in HALOGENS

    @property
    def is_oxo(self) -> bool:
        """A lone atom with a double or triple bond, such as the O of C=O or the N of C≡N."""
        return self.is_atom and self.core in ("O", "S", "Se", "N")

    def holding(self, *branches: "Part") -> "Part":
        return self._replace(branches=tuple(sorted(branches)))

    def without(self, *branches: "Part") -> "Part":
        left = list(self.branches)
        for branch in branches:
            left.remove(branch)
        return self._replace(branches=tuple(left))

    def units(self) -> "Iterator[Part]":
        yield self
        for branch in self.branches:
            yield from branch.units()

    def atoms(self) -> Tiles:
        """Sorted."""
        texts = (unit.core + "H" * unit.hydrogens + unit.rest for unit in self.units())
        return tuple(sorted(symbol for text in texts for symbol in parse_formula(text).tiles))


def parse_bonds(text: str) -> Part:
    """Raises `ValueError` if the text is not in this notation."""
    tokens = re.findall(r"\)\d?|[(-]|[^()-]+", text)[::-1]
    try:
        molecule = _part(tokens)
    except IndexError:
        tokens = [text]
    if tokens:
        raise ValueError(f"{text} does not give bonds as CH3-C(O)-OH does")
    return molecule


def _part(tokens: list[str]) -> Part:
    before, core, after, rest = _UNIT.findall(tokens.pop())[0]
    hydrogens = before or after
    branches = []
    while tokens and tokens[-1] in ("(", "-"):
        if tokens.pop() == "(":
            branch = _part(tokens)
            branches += [branch] * int(tokens.pop()[1:] or 1)
        else:
            branches.append(_part(tokens))
    return Part(core, int(hydrogens[1:] or 1) if hydrogens else 0, rest).holding(*branches)


def from_each_unit(molecule: Part, behind: Part | None = None) -> Iterator[Part]:
    """The same molecule, hung from each of its units in turn."""
    whole = molecule.holding(*molecule.branches, behind) if behind else molecule
    yield whole
    for branch in dict.fromkeys(molecule.branches):
        yield from from_each_unit(branch, whole.without(branch))


def with_carbons_gathered(part: Part) -> Part:
    """Each run of carbons as one unit, as in C2H4(OH)2. Those of C=O and C≡N stay apart."""
    carbons, hydrogens, others = _run(part) if _is_plain(part) else (0, 0, list(part.branches))
    unit = Part(f"C{carbons}", hydrogens) if carbons > 1 else part
    return unit.holding(*map(with_carbons_gathered, others))


def _is_plain(part: Part) -> bool:
    return part.core == "C" and not any(branch.is_oxo for branch in part.branches)


def _run(part: Part) -> tuple[int, int, list[Part]]:
    """The carbons and hydrogens of the run that starts here, and the branches that leave it."""
    carbons, hydrogens = 1, part.hydrogens
    others: list[Part] = []
    for branch in part.branches:
        more = _run(branch) if _is_plain(branch) else (0, 0, [branch])
        carbons, hydrogens, others = carbons + more[0], hydrogens + more[1], others + more[2]
    return carbons, hydrogens, others


_OXO, _HYDROXYL = Part("O"), Part("O", 1)


def spelled_by(tiles: Tiles, molecules: Iterable[Compound]) -> list[Compound]:
    """The molecules that these tiles follow, each under that spelling, and the plainest reading first."""
    line = "".join(tiles)
    found = [
        molecule._replace(formula=text, tiles=tiles, spellings=(*molecule.spellings, text))
        for molecule in molecules
        if (text := structural_spellings(molecule.bonds).get(line))
    ]
    return sorted(found, key=lambda molecule: _vagueness(molecule.formula))


def structural_lines(bonds: str) -> list[Tiles]:
    return [tuple(re.findall("[A-Z][a-z]?", line)) for line in structural_spellings(bonds)]


@lru_cache(maxsize=1024)
def structural_spellings(bonds: str) -> Spellings:
    molecule = parse_bonds(bonds)
    # The rules allow no structural formula for H2O or HCl.
    if not molecule.branches or len(molecule.atoms()) < 3:
        return {}
    pivots = _pivots(molecule)
    pivots = list(dict.fromkeys(pivots + _pivots(with_carbons_gathered(pivots[0]))))
    return _plainest(piece for pivot in pivots for piece in (*_from_start(pivot, None), *_halves(pivot)))


def _pivots(molecule: Part) -> list[Part]:
    """The molecule from each unit that may be the pivot: any but a lone atom at an end."""
    return [part for part in from_each_unit(molecule) if part.hydrogens or part.is_group or part.branches[1:]]


def _vagueness(formula: str) -> tuple[int, int]:
    """Least for a formula that shows each atom in its place, and has no branch."""
    return len(re.findall("C[2-9]", formula)), formula.count("(")


def _plainest(pieces: Iterable[Piece]) -> Spellings:
    found: Spellings = {}
    for tiles, text in pieces:
        if (other := found.setdefault(tiles, text)) != text:
            found[tiles] = min(other, text, key=lambda one: (_vagueness(one), len(one)))
    return found


def _joined(*pieces: Piece) -> Piece:
    return "".join(tiles for tiles, _ in pieces), "".join(text for _, text in pieces)


def _repeated(piece: Piece, count: int, bracketed: bool = False) -> Piece:
    tiles, text = piece
    if (count > 1 or bracketed) and not re.fullmatch("[A-Z][a-z]?", text):
        text = f"({text})"
    return tiles * count, text + str(count) if count > 1 else text * count


def _written_out(text: str) -> Piece:
    """For atoms with their counts, such as `C2` or `N2O`."""
    return re.sub(r"([A-Z][a-z]?)(\d+)", lambda run: run[1] * int(run[2]), text), text


@lru_cache(maxsize=512)
def _unit(core: str, hydrogens: int, rest: str, reverse: bool = False) -> Piece:
    pieces = [_written_out(core), _repeated(("H", "H"), hydrogens)]
    return _joined(*(pieces[::-1] if reverse else pieces), _written_out(rest))


@lru_cache(maxsize=4096)
def _after(part: Part) -> Spellings:
    """A branch after the atom that holds it: `CH2OH`."""
    pieces = [_joined(_unit(*part[:3]), tail) for tail in _tails(_orders(part), closed=False)]
    if part.core in ("C", "Si") and all(branch.is_halogen for branch in part.branches):  # CF2H
        hydrogens = _repeated(("H", "H"), part.hydrogens)
        pieces += [_joined(_written_out(part.core), tail, hydrogens) for tail in _tails(_orders(part), False)]
    if _is_phosphate(part):
        pieces.append(("POOOHH", "PO3H2"))
    if alkyl := _alkyl(part):
        pieces += _after(alkyl).items()
    return _plainest(pieces)


def _is_phosphate(part: Part) -> bool:
    return part == Part("P").holding(_OXO, _HYDROXYL, _HYDROXYL)


def _alkyl(part: Part) -> Part | None:
    """C2H5 for CH2CH3, and C2F5 for CF2CF3."""
    if part.core != "C" or not any(branch.core == "C" for branch in part.branches):
        return None
    gathered = with_carbons_gathered(part)
    is_whole = gathered.is_group and all(branch.is_halogen for branch in gathered.branches)
    return gathered if is_whole else None


def _orders(part: Part) -> list[list[Part]]:
    """The orders of the branches. Like atoms stay together, and the O of C=O comes first."""
    oxo = [branch for branch in part.branches if branch.is_oxo]
    atoms = Counter(branch for branch in part.branches if branch.is_atom and not branch.is_oxo)
    runs = [(atom,) * count for atom, count in atoms.items()]
    runs += [(branch,) for branch in part.branches if not branch.is_atom]
    orders = [[*oxo, *(b for run in order for b in run)] for order in dict.fromkeys(permutations(runs))]
    if part.core == "C" and oxo == [_OXO] and len(runs) == 1 and runs[0][0].hydrogens:
        # CH3C(CH3)=O. After a longer branch, the O would seem to belong to that.
        orders += [] if runs[0][0].branches else [[*runs[0], _OXO]]
    return orders


def _tails(orders: Iterable[Sequence[Part]], closed: bool) -> Iterator[Piece]:
    """The branches after their atom. If `closed`, the chain goes on, so the last one has brackets too."""
    for order in orders:
        for chosen in product(*(_after(branch).items() for branch in order)):
            runs = [(piece, len(list(run))) for piece, run in groupby(chosen)]
            last = -1 if closed else len(runs) - 1
            yield _joined(*(_repeated(piece, count, at != last) for at, (piece, count) in enumerate(runs)))


@lru_cache(maxsize=4096)
def _before(part: Part, towards: str) -> Spellings:
    """A branch before the atom that holds it: `HOCH2`."""
    if part.is_atom:
        return {part.core: part.core}
    pieces = list(_from_start(part, towards))
    if _is_phosphate(part):
        pieces += [("HHOOOP", "H2O3P"), ("HHPOOO", "H2PO3")]
    if alkyl := _alkyl(part):
        pieces += _before(alkyl, towards).items()
    return _plainest(pieces)


def _from_start(part: Part, towards: str | None) -> Iterator[Piece]:
    """The part from the start of the line. `towards` is the atom that comes next, or None for the pivot."""
    closed = towards is not None
    yield from _at_start(part, closed)
    for front, heads in _front_branches(part, towards):
        rest = part.without(*front)
        is_last = not closed and not rest.branches
        if is_last and not part.hydrogens and all(branch.is_atom for branch in front):
            continue  # a lone central atom never comes last, as it would in O2C
        tails = list(_tails(_orders(rest), closed))
        for head, tail in product(heads, tails):
            yield _joined(head, _unit(*part[:3]), tail)
            # ClH2C-, H3CH2C-: the hydrogens stand before their atom only where those before them do too.
            is_reversed = head[0].endswith(front[-1].core) and not head[0].startswith("CH")
            if part.hydrogens and is_reversed and not (is_last or part.is_group):
                yield _joined(head, _unit(*part[:3], True), tail)


def _at_start(part: Part, closed: bool) -> Iterator[Piece]:
    """The part with nothing before it but its hydrogens: `CH3`, `H3C`, `CH2Cl`, `CO(NH2)2`."""
    neighbours = len(part.branches) + closed
    tails = list(_tails(_from_an_end(part, closed), closed))
    if part.hydrogens and (not part.is_group or (neighbours == 1 and part.hydrogens > 4 and not part.rest)):
        yield from (_joined(_unit(*part[:3], True), tail) for tail in tails)
    if part.core in ("O", "S", "Se") and part.hydrogens:
        return  # OHCH3 is not methanol
    is_link = neighbours == 2 and not (part.hydrogens or part.is_group)
    if is_link and (closed or part.branches[0] != part.branches[1]):
        return  # CNCH3 is not CH3CN
    yield from (_joined(_unit(*part[:3]), tail) for tail in tails)


def _from_an_end(part: Part, closed: bool) -> list[list[Part]]:
    """A line starts at an end of the carbon chain, so CH2CH3OH is not ethanol. CH(CH3)2OH is in use."""
    single = {b for b in part.branches if b.is_carbon and part.branches.count(b) == 1 and not part.is_group}
    return [order for order in _orders(part) if single.isdisjoint(order if closed else order[:-1])]


def _front_branches(part: Part, towards: str | None) -> Iterator[tuple[list[Part], list[Piece]]]:
    """The branches that may stand before an atom, with their spellings."""
    is_link = len(part.branches) + (towards is not None) == 2 and not part.hydrogens
    is_gathered = part.is_group and part.core != "C6"
    oxo = [branch for branch in part.branches if branch == _OXO]
    for branch, count in Counter(part.branches).items():
        sizes = {count} if branch.is_oxo and not is_link else {1, count - 1 or 1, count}
        heads = _before(branch, part.core).items()
        for size in sorted(sizes & {1} if is_gathered else sizes):
            yield [branch] * size, [_repeated(head, size) for head in heads]
        # HOOC-, CH3OOC-, HO3S-. After a carbon the O would be a link: CH3CH2OCOCH3 is an ethyl ester.
        is_acid = (part.core, len(oxo), part.hydrogens) in (("C", 1, 0), ("S", 2, 0))
        if is_acid and not (branch.is_oxo or branch.is_carbon) and re.fullmatch(r"C\d*|N", towards or ""):
            yield [branch, *oxo], [_joined(head, _repeated(("O", "O"), len(oxo))) for head in heads]
    halogens = Part(part.core).holding(*(branch for branch in part.branches if branch.is_halogen))
    if len(set(halogens.branches)) > 1 and not is_gathered:
        for order in _orders(halogens):
            yield order, list(_tails([order], closed=True))


def _halves(pivot: Part) -> Iterator[Piece]:
    """A molecule of two like halves: (COOH)2, (CH3S)2."""
    for half in pivot.branches:
        if half.branches and pivot.without(half) == half:
            pieces = _after(half) if half.core == "C" else _before(half, half.core)
            yield from (_repeated(piece, 2) for piece in pieces.items())
