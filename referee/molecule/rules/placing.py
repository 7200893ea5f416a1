"""Where an atom that the photo does not show most likely lies. True circles are close enough for a guess."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from referee.molecule.rules.room import coin_towards
from referee.molecule.rules.support import may_hang
from referee.molecule.rules.touches import circle_gap
from referee.molecule.sheet import Atom, Sheet, Spot

STRAYING_COST = 0.01
"""A hidden atom is moved 10 mm from where it was said to be, to save 1 mm of gap or overlap."""
SQUEEZE = 0.2
"""In coins: how much closer than a true coin a hidden atom may lie, by being small or by overlapping."""


def best_fit(atom: Atom, touching: Sequence[Atom], pointed_at: bool, sheet: Sheet) -> Atom:
    """The atom, moved against those that it is said to be `touching`, or else against some supporter."""
    coin = atom.diameter
    if touching:
        reach = (touching[0].diameter + coin) / 2
        places = [coin_towards(touching[0], math.radians(way), reach, coin) for way in range(0, 360, 2)]
    else:
        places = _coins_within(Spot(atom.x, atom.y, 2 * coin), coin)
    near = [other for other in sheet.atoms if circle_gap(other, touching[0] if touching else atom) < 2 * coin]
    hosts = [] if touching else [host for host in near if may_hang(atom, host)]

    def misfit(place: Spot) -> float:
        """The squares of its gaps to what it should touch, and of its overlaps with the rest and the edge."""
        misses = [circle_gap(place, other) for other in touching]
        misses += [min(0, circle_gap(place, other)) for other in near]
        misses.append(min((abs(circle_gap(place, host)) for host in hosts), default=0))
        if sheet.paper:
            inside = min(place.x, place.y, sheet.paper[0] - place.x, sheet.paper[1] - place.y)
            misses.append(min(0, inside - coin / 2))
        strayed = math.hypot(place.x - atom.x, place.y - atom.y) if pointed_at else 0
        return sum(miss**2 for miss in misses) + STRAYING_COST * strayed**2

    best = min(places, key=misfit)
    return replace(atom, x=round(best.x, 1), y=round(best.y, 1))


def lies_in(atom: Atom, spot: Spot) -> bool:
    """Whether the spot reaches the atom's middle, where its number is."""
    return math.hypot(atom.x - spot.x, atom.y - spot.y) <= spot.diameter / 2 + atom.diameter / 4


def may_hide_several(spot: Spot, sheet: Sheet, coin: float) -> bool:
    """Whether two atoms could have their middles in the spot, among those that the photo shows."""
    shown = [atom for atom in sheet.atoms if not (atom.doubts or atom.checked or lies_in(atom, spot))]
    near = [atom for atom in shown if circle_gap(spot, atom) < coin]
    places = _coins_within(spot, coin)
    free = [place for place in places if all(circle_gap(place, atom) > -SQUEEZE * coin for atom in near)]
    return any(circle_gap(one, other) > -SQUEEZE * coin for one, other in combinations(free, 2))


def _coins_within(spot: Spot, coin: float) -> list[Spot]:
    """With their centres on a fine grid."""
    reach = spot.diameter / 2
    steps = [reach * step / 20 for step in range(-20, 21)]
    return [Spot(spot.x + x, spot.y + y, coin) for x in steps for y in steps if math.hypot(x, y) <= reach]
