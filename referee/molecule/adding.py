"""Finds the place of an atom that a person adds, from what they can say about it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from referee.molecule.corrections import AddAtom, find_atom, player_for, refusal, with_atoms
from referee.molecule.sheet import Atom, Sheet, Spot
from referee.molecule.support.network import may_hang

POINTING_ERROR = 1.5
"""How far off, in mm, a person's word for a position in a photo may be."""
HIDDEN_ERROR = 3.0
"""The same for an atom that the photo does not show."""
STRAYING_COST = 0.01
"""A hidden atom is moved 10 mm from where it was said to be, to save 1 mm of gap or overlap."""
SQUEEZE = 0.2
"""In coins: how much closer than a true coin a hidden atom may lie, by being small or by overlapping."""


def add_atom(sheet: Sheet, new: AddAtom, number: int, coin: float, covers: Sequence[Spot]) -> Sheet:
    """`new.at` is in mm here. `covers` are the spots that may hide an atom."""
    if not sheet.placed:
        raise refusal("this record has no positions, so add the atom's line to the record itself")
    if new.at is None and not new.touching:
        raise refusal("a new atom needs a position, or the atoms that it touches")
    x, y = new.at or (0.0, 0.0)
    error = POINTING_ERROR if sheet.measured else 0.0
    atom = Atom(number, player_for(new.player, sheet), new.value, x, y, coin, error=error, checked=True)
    touching = [find_atom(sheet, other) for other in new.touching]
    hidden = new.at is not None and sheet.measured and any(lies_in(atom, spot) for spot in covers)
    if touching:
        places = _around(touching[0], atom)
    elif hidden:
        places = (replace(atom, x=x + east, y=y + south) for east, south in _offsets(coin))
    else:
        return with_atoms(sheet, [*sheet.atoms, atom])
    near = [other for other in sheet.atoms if _gap(other, touching[0] if touching else atom) < 2 * coin]

    def cost(place: Atom) -> float:
        strayed = math.hypot(place.x - x, place.y - y) if new.at else 0
        return _misfit(place, touching, near, sheet) + STRAYING_COST * strayed**2

    best = min(places, key=cost)
    best = replace(best, x=round(best.x, 1), y=round(best.y, 1), error=HIDDEN_ERROR if hidden else error)
    return with_atoms(sheet, [*sheet.atoms, best])


def lies_in(atom: Atom, spot: Spot) -> bool:
    """Whether the spot reaches the atom's middle, where its number is."""
    return math.hypot(atom.x - spot.x, atom.y - spot.y) <= spot.diameter / 2 + atom.diameter / 4


def may_hide_several(spot: Spot, sheet: Sheet, coin: float) -> bool:
    """Whether two atoms could have their middles in the spot, among those that the photo shows."""
    shown = [atom for atom in sheet.atoms if not (atom.doubts or lies_in(atom, spot))]
    places = (
        Atom(0, "", 0, spot.x + east, spot.y + south, coin) for east, south in _offsets(spot.diameter / 2)
    )
    near = [atom for atom in shown if math.dist(spot[:2], (atom.x, atom.y)) < spot.diameter + 2 * coin]
    free = [(one.x, one.y) for one in places if all(_gap(one, atom) > -SQUEEZE * coin for atom in near)]
    return any(math.dist(one, other) > (1 - SQUEEZE) * coin for one, other in combinations(free, 2))


def _around(host: Atom, atom: Atom) -> Iterator[Atom]:
    reach = (host.diameter + atom.diameter) / 2
    for angle in map(math.radians, range(0, 360, 2)):
        yield replace(atom, x=host.x + reach * math.cos(angle), y=host.y + reach * math.sin(angle))


def _offsets(reach: float) -> list[tuple[float, float]]:
    steps = [reach * step / 20 for step in range(-20, 21)]
    return [(east, south) for east in steps for south in steps if math.hypot(east, south) <= reach]


def _misfit(atom: Atom, touching: Sequence[Atom], near: Sequence[Atom], sheet: Sheet) -> float:
    """The squares of its gaps to what it should touch, and of its overlaps with the rest and the edge."""
    misses = [_gap(atom, other) for other in touching] + [min(0, _gap(atom, other)) for other in near]
    if not touching:
        misses.append(min((abs(_gap(atom, host)) for host in near if may_hang(atom, host)), default=0))
    if sheet.paper:
        inside = min(atom.x, atom.y, sheet.paper[0] - atom.x, sheet.paper[1] - atom.y)
        misses.append(min(0, inside - atom.diameter / 2))
    return sum(miss**2 for miss in misses)


def _gap(atom: Atom, other: Atom) -> float:
    """Between true circles, which is close enough for a place that is a guess."""
    return math.hypot(atom.x - other.x, atom.y - other.y) - (atom.diameter + other.diameter) / 2
