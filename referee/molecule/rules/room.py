"""Where one more coin fits on the page."""

import math
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Literal, NamedTuple, get_args

from referee.molecule.rules.touches import ROUNDING, Ring, close_pairs, furthest, gap, nearest
from referee.molecule.sheet import Atom, Sheet, Spot, Tolerances

Fit = Literal["roomy", "tight", "squeezed"]
"""With the tolerance to spare, without it, or only by using it up. Only a roomy place forces a move."""
FITS: tuple[Fit, ...] = get_args(Fit)
_Arc = tuple[float, float]
"""Its middle and half its width, in radians."""

FREEHAND_STEP = math.radians(2)
"""Round a freehand ring, a coin is tried at this step, which moves it by less than a millimetre."""


class Place(NamedTuple):
    x: float
    y: float
    fit: Fit


class _Gaps(NamedTuple):
    """What a coin keeps from its host, from every other atom, and from the edge. Below zero it overlaps."""

    host: float
    others: float
    edge: float


class Room:
    """A search goes from the best fit down to the `worst`, and sees the page as it was after atom `last`.

    `benefit` is the benefit of the doubt: the share of each measuring error that is counted as more room.
    """

    def __init__(self, sheet: Sheet, tolerances: Tolerances, benefit: float = 0) -> None:
        self._sheet, self._benefit = sheet, benefit
        self._coin, self._touch, self._edge = tolerances.coin, tolerances.touch, tolerances.edge

    @cached_property
    def _near(self) -> dict[int, list[Atom]]:
        atoms = self._sheet.atoms
        near: dict[int, list[Atom]] = {atom.id: [] for atom in atoms}
        error = abs(self._benefit) * max((atom.error for atom in atoms), default=0)
        for a, b in close_pairs(atoms, self._coin + 4 * self._touch + 2 * error + 1):
            near[a.id].append(b)
            near[b.id].append(a)
        return near

    def beside(self, host: Atom, worst: Fit = "roomy", last: float = math.inf) -> Place | None:
        """The best place for a coin that touches the host."""
        touch = self._touch
        # A squeezed coin takes only half of each tolerance, if that is enough.
        squeezed = (
            _Gaps(away * share * touch, -share * touch, -share * self._edge)
            for share in (0.5, 1)
            for away in (0, -0.5, 0.5, -1, 1)
        )
        tries = ([_Gaps(0, touch, touch)], [_Gaps(0, 0, 0)], squeezed)
        for fit, each in zip(FITS[: FITS.index(worst) + 1], tries, strict=False):
            for gaps in each:
                if coin := self._around(host, gaps, last):
                    return Place(coin.x, coin.y, fit)
        return None

    def alone(self, worst: Fit = "roomy", last: float = math.inf) -> Iterator[Place]:
        """Places for a coin that touches nothing. Any such space borders on an atom, so each is tried."""
        if not self._sheet.atoms:
            width, height = self._sheet.paper or (0.0, 0.0)
            yield Place(width / 2, height / 2, "roomy")
        for fit in FITS[: FITS.index(worst) + 1]:
            spare = self._touch if fit == "roomy" else 0
            inset = -self._edge if fit == "squeezed" else spare
            apart = self._touch + spare + 0.1  # rims exactly the tolerance apart still touch
            for atom in self._sheet.atoms:
                gaps = _Gaps(apart - self._benefit * atom.error, apart, inset)
                if atom.id <= last and (coin := self._around(atom, gaps, last)):
                    yield Place(coin.x, coin.y, fit)

    def obstacles(self, host: Atom) -> list[str]:
        """What is less than a coin away from it, in words."""
        near = sorted(atom.id for atom in self._near[host.id] if gap(host, atom) < self._coin)
        at_edge = min(self._to_edges(host), default=math.inf) < host.diameter / 2 + self._coin
        return [f"atom {number}" for number in near] + ["the edge of the paper"] * at_edge

    def _around(self, host: Atom, gaps: _Gaps, last: float) -> Spot | None:
        near = [atom for atom in self._near[host.id] if atom.id <= last]
        true_circles = not any(atom.shape for atom in (host, *near))
        for middle, half in _openings(self._blocked_arcs(host, near, gaps)):
            steps = 0 if true_circles else int(half / FREEHAND_STEP)
            for step in sorted(range(-steps, steps + 1), key=abs):
                coin = self._against(host, middle + step * FREEHAND_STEP, gaps.host)
                if true_circles or self._is_clear(coin, near, gaps):
                    return coin
        return None

    def _blocked_arcs(self, host: Atom, near: list[Atom], gaps: _Gaps) -> list[_Arc]:
        """The coin's centre runs on a circle, of which each obstacle blocks an arc.

        That is exact for true circles. For freehand rings, it is what is blocked wherever their dents lie.
        """
        radius = (host.diameter + self._coin) / 2 + gaps.host
        wobble = max(furthest(host) - host.diameter / 2, host.diameter / 2 - nearest(host))
        clear = self._coin / 2 - wobble - ROUNDING
        cosines = []
        for atom in near:
            east, south = atom.x - host.x, atom.y - host.y
            angle, distance = math.atan2(south, east), max(math.hypot(east, south), ROUNDING)
            reach = max(0, nearest(atom) - self._benefit * atom.error + clear + gaps.others)
            cosines.append((angle, (radius**2 + distance**2 - reach**2) / (2 * radius * distance)))
        for side, distance in enumerate(self._to_edges(host)):
            cosines.append((side * math.pi / 2, (distance - clear - gaps.edge) / radius))
        return [(middle, math.acos(max(cosine, -1))) for middle, cosine in cosines if cosine < 1]

    def _to_edges(self, ring: Ring) -> list[float]:
        """From its centre, clockwise from the right."""
        if not self._sheet.paper:
            return []
        (width, height), more = self._sheet.paper, self._benefit * self._sheet.edge_error
        return [distance + more for distance in (width - ring.x, height - ring.y, ring.x, ring.y)]

    def _against(self, host: Atom, angle: float, wanted: float) -> Spot:
        """A coin that is slid in this direction until its gap to the host's stroke is as wanted."""
        radius = (host.diameter + self._coin) / 2 + wanted
        for _ in range(2 if host.shape else 0):
            radius += wanted - gap(coin_towards(host, angle, radius, self._coin), host)
        return coin_towards(host, angle, radius, self._coin)

    def _is_clear(self, coin: Spot, near: list[Atom], gaps: _Gaps) -> bool:
        if any(distance - self._coin / 2 < gaps.edge - ROUNDING for distance in self._to_edges(coin)):
            return False
        for atom in near:
            least = gaps.others - self._benefit * atom.error - ROUNDING
            at_worst = math.hypot(atom.x - coin.x, atom.y - coin.y) - self._coin / 2 - furthest(atom)
            if at_worst < least and gap(coin, atom) < least:
                return False
        return True


def coin_towards(host: Atom, angle: float, distance: float, coin: float) -> Spot:
    return Spot(host.x + distance * math.cos(angle), host.y + distance * math.sin(angle), coin)


def _openings(blocked: Iterable[_Arc]) -> list[_Arc]:
    """The arcs that are left open, the widest first."""
    arcs = sorted(((middle - half) % math.tau, 2 * half) for middle, half in blocked)
    if not arcs:
        return [(0.0, math.pi)]
    reached = max(start + width for start, width in arcs) - math.tau
    openings = []
    for start, width in arcs:
        if start - reached > ROUNDING**2:
            openings.append(((start + reached) / 2, (start - reached) / 2))
        reached = max(reached, start + width)
    return sorted(openings, key=lambda arc: -arc[1])
