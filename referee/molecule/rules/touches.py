"""Which atoms touch, going by their strokes as drawn.

A freehand ring's `shape` is one word that a saved sheet can carry. Each letter is the distance from the
centre to the stroke along one ray, clockwise from the right. An `n` is on the atom's circle.
"""

import math
from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from string import ascii_lowercase
from typing import NamedTuple

from referee.molecule.sheet import Atom, Sheet, Spot, Tolerances

Ring = Atom | Spot

RAYS = 32
STEP = 0.03
"""As a share of the radius."""
FACING = 5
"""A ring comes nearest to another within this many rays of the line between their centres."""

_SHARES = {letter: 1 + STEP * (ord(letter) - ord("n")) for letter in ascii_lowercase}
_BETWEEN_LETTERS = [share + STEP / 2 for share in _SHARES.values()][:-1]
_WAYS = [(math.cos(math.tau * ray / RAYS), math.sin(math.tau * ray / RAYS)) for ray in range(RAYS)]

# A measure exactly at its tolerance passes, however the arithmetic rounds.
ROUNDING = 1e-6
# Only circles piled on each other have more neighbours than this, and a pile must not stall the audit.
MOST_TOUCHES = 12


class Touch(NamedTuple):
    other: Atom
    gap: float
    """From rim to rim; below zero for an overlap."""


Touches = dict[int, list[Touch]]


def shape_of(shares: Iterable[float]) -> str:
    """The word for an outline that is given as shares of the radius, one for each ray."""
    return "".join([ascii_lowercase[bisect(_BETWEEN_LETTERS, share)] for share in shares])


@lru_cache(maxsize=2048)
def _reaches(shape: str, diameter: float) -> list[float]:
    return [_SHARES[letter] * diameter / 2 for letter in shape or "n" * RAYS]


@lru_cache(maxsize=2048)
def _extremes(shape: str) -> tuple[float, float]:
    return _SHARES[min(shape, default="n")], _SHARES[max(shape, default="n")]


def furthest(atom: Atom) -> float:
    """From the centre to the stroke, at most."""
    return _extremes(atom.shape)[1] * atom.diameter / 2


def nearest(atom: Atom) -> float:
    """From the centre to the stroke, at least."""
    return _extremes(atom.shape)[0] * atom.diameter / 2


def outline(atom: Atom) -> list[tuple[float, float]]:
    reaches = _reaches(atom.shape, atom.diameter)
    return [(atom.x + reach * x, atom.y + reach * y) for reach, (x, y) in zip(reaches, _WAYS, strict=True)]


def _stroke_gap(a: Ring, b: Ring) -> float:
    """Between the two strokes where they are nearest; below zero for an overlap."""
    east, south = b.x - a.x, b.y - a.y
    own, other = _reaches(a.shape, a.diameter), _reaches(b.shape, b.diameter)
    towards = round(math.atan2(south, east) / math.tau * RAYS)
    least = math.inf
    for ray in range(towards - FACING, towards + FACING + 1):
        reach, (x, y) = own[ray % RAYS], _WAYS[ray % RAYS]
        x, y = reach * x - east, reach * y - south
        whole, part = divmod(math.atan2(y, x) / math.tau * RAYS, 1)
        rim = other[int(whole)] * (1 - part) + other[int(whole) + 1] * part
        least = min(least, math.hypot(x, y) - rim)
    return least


def gap(a: Ring, b: Ring) -> float:
    """Between the strokes as drawn, where a photo gave them, and else between the circles."""
    if (a.shape or b.shape) and math.hypot(a.x - b.x, a.y - b.y) > max(a.diameter, b.diameter) / 2:
        # In one order, so that the gap is the same from either side.
        return _stroke_gap(a, b) if (a.y, a.x) < (b.y, b.x) else _stroke_gap(b, a)
    return circle_gap(a, b)


def circle_gap(a: Ring, b: Ring) -> float:
    return math.hypot(a.x - b.x, a.y - b.y) - (a.diameter + b.diameter) / 2


def close_pairs(atoms: Sequence[Atom], reach: float) -> Iterator[tuple[Atom, Atom]]:
    """Each pair whose gap may be at most `reach`."""
    rows = sorted(((atom, furthest(atom)) for atom in atoms), key=lambda row: row[0].y)
    widest = reach + 2 * max((radius for _, radius in rows), default=0)
    for place, (a, radius) in enumerate(rows, 1):
        for b, other_radius in rows[place:]:
            if b.y - a.y > widest:
                break
            if math.hypot(a.x - b.x, a.y - b.y) - (radius + other_radius) <= reach:
                yield a, b


def find_touches(sheet: Sheet, tolerances: Tolerances) -> Touches:
    """By atom, closest first, all that it may touch with the errors in its favour. An overlap is a touch."""
    touches: Touches = {atom.id: [] for atom in sheet.atoms}
    if not sheet.placed:
        by_id = {atom.id: atom for atom in sheet.atoms}
        for atom in sheet.atoms:
            if atom.on in by_id and atom.on != atom.id:
                touches[atom.id].append(Touch(by_id[atom.on], 0.0))
        return touches
    limit = tolerances.touch + ROUNDING
    worst = max((atom.error for atom in sheet.atoms), default=0)
    for a, b in close_pairs(sheet.atoms, limit + 2 * worst):
        if (between := gap(a, b)) <= limit + a.error + b.error:
            touches[a.id].append(Touch(b, between))
            touches[b.id].append(Touch(a, between))
    for near in touches.values():
        near.sort(key=lambda touch: touch.gap)
        del near[MOST_TOUCHES:]
    return touches
