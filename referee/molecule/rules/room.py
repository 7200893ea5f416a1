"""Where one more coin fits on the page."""

import math
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from referee.molecule.rules.touches import ROUNDING, close_pairs, furthest, gap, nearest
from referee.molecule.sheet import Atom, Sheet, Tolerances

Point = tuple[float, float]
_Arc = tuple[float, float]
"""Its middle and half its width, in radians."""

FREEHAND_STEP = math.radians(2)
"""Round a freehand ring, a coin is tried at this step, which moves it by less than a millimetre."""


class _Obstacle(NamedTuple):
    """Another atom as seen from this one."""

    angle: float
    distance: float
    atom: Atom
    drawn: int
    """Its place in the order of drawing."""


class _Gaps(NamedTuple):
    """What a coin keeps from its host, from every other atom, and from the edge. Below zero it overlaps."""

    host: float
    others: float
    edge: float


class Room:
    """`spare` is what the coin must keep from the edge, and from every atom but its supporter.

    `benefit` is the benefit of the doubt: the share of each measuring error that is counted as more room.
    """

    def __init__(self, sheet: Sheet, tolerances: Tolerances, benefit: float = 0) -> None:
        self._sheet, self._benefit = sheet, benefit
        self._coin, self._touch, self._edge = tolerances.coin, tolerances.touch, tolerances.edge
        self._drawn = {atom.id: count for count, atom in enumerate(sheet.atoms, 1)}

    @cached_property
    def _near(self) -> dict[int, list[_Obstacle]]:
        atoms = self._sheet.atoms
        near: dict[int, list[_Obstacle]] = {atom.id: [] for atom in atoms}
        error = abs(self._benefit) * max((atom.error for atom in atoms), default=0)
        for a, b in close_pairs(atoms, self._coin + 4 * self._touch + 2 * error + 1):
            angle = math.atan2(b.y - a.y, b.x - a.x)
            distance = max(math.hypot(b.x - a.x, b.y - a.y), ROUNDING)
            near[a.id].append(_Obstacle(angle, distance, b, self._drawn[b.id]))
            near[b.id].append(_Obstacle(angle + math.pi, distance, a, self._drawn[a.id]))
        return near

    def beside(self, host: Atom, spare: float, drawn: float = math.inf) -> Point | None:
        """The centre of a coin that touches the host, when only the first `drawn` atoms are on the page."""
        return self._around(host, _Gaps(0, spare, spare), drawn)

    def squeezed_beside(self, host: Atom) -> Point | None:
        """The same for a coin that uses up the tolerances, of which it takes half if that is enough."""
        tries = (
            _Gaps(away * share * self._touch, -share * self._touch, -share * self._edge)
            for share in (0.5, 1)
            for away in (0, -0.5, 0.5, -1, 1)
        )
        return next(filter(None, (self._around(host, gaps, math.inf) for gaps in tries)), None)

    def alone(self, spare: float, drawn: float = math.inf) -> Iterator[Point]:
        """Centres of coins that touch nothing. Any such space borders on an atom, so each atom is tried."""
        return self._alone(spare, spare, drawn)

    def squeezed_alone(self) -> Iterator[Point]:
        """The same for coins that pass the edge by as much as they may."""
        return self._alone(0, -self._edge, math.inf)

    def obstacles(self, host: Atom) -> list[str]:
        """What is less than a coin away from it, in words."""
        near = sorted(one.atom.id for one in self._near[host.id] if gap(host, one.atom) < self._coin)
        at_edge = min(self._to_edges(host), default=math.inf) < host.diameter / 2 + self._coin
        return [f"atom {number}" for number in near] + ["the edge of the paper"] * at_edge

    def _alone(self, spare: float, inset: float, drawn: float) -> Iterator[Point]:
        # Rims exactly the tolerance apart still touch.
        apart = self._touch + spare + 0.1
        for atom in self._sheet.atoms:
            gaps = _Gaps(apart - self._benefit * atom.error, apart, inset)
            if self._drawn[atom.id] <= drawn and (spot := self._around(atom, gaps, drawn)):
                yield spot

    def _around(self, host: Atom, gaps: _Gaps, drawn: float) -> Point | None:
        near = [obstacle for obstacle in self._near[host.id] if obstacle.drawn <= drawn]
        radius = (host.diameter + self._coin) / 2 + gaps.host
        openings = _openings(self._blocked_arcs(host, radius, near, gaps))
        if not host.shape and not any(obstacle.atom.shape for obstacle in near):
            return _towards(host, openings[0][0], radius) if openings else None
        for middle, half in openings:
            steps = int(half / FREEHAND_STEP)
            for step in sorted(range(-steps, steps + 1), key=abs):
                coin = self._against(host, middle + step * FREEHAND_STEP, radius, gaps.host)
                if self._is_clear(coin, near, gaps):
                    return coin.x, coin.y
        return None

    def _blocked_arcs(self, host: Atom, radius: float, near: list[_Obstacle], gaps: _Gaps) -> list[_Arc]:
        """The coin's centre runs on a circle, of which each obstacle blocks an arc.

        That is exact for true circles. For freehand rings, it is what is blocked wherever their dents lie.
        """
        wobble = max(furthest(host) - host.diameter / 2, host.diameter / 2 - nearest(host))
        clear = self._coin / 2 - wobble - ROUNDING
        cosines = []
        for angle, distance, atom, _ in near:
            reach = max(0, nearest(atom) - self._benefit * atom.error + clear + gaps.others)
            cosines.append((angle, (radius**2 + distance**2 - reach**2) / (2 * radius * distance)))
        for side, distance in enumerate(self._to_edges(host)):
            cosines.append((side * math.pi / 2, (distance - clear - gaps.edge) / radius))
        return [(middle, math.acos(max(cosine, -1))) for middle, cosine in cosines if cosine < 1]

    def _to_edges(self, atom: Atom) -> list[float]:
        """From its centre, clockwise from the right."""
        if not self._sheet.paper:
            return []
        (width, height), more = self._sheet.paper, self._benefit * self._sheet.edge_error
        return [distance + more for distance in (width - atom.x, height - atom.y, atom.x, atom.y)]

    def _against(self, host: Atom, angle: float, radius: float, wanted: float) -> Atom:
        """A coin that is slid in this direction until its gap to the host's stroke is as wanted."""
        coin = Atom(0, "", 0, *_towards(host, angle, radius), self._coin)
        for _ in range(2 if host.shape else 0):
            radius += wanted - gap(coin, host)
            coin = Atom(0, "", 0, *_towards(host, angle, radius), self._coin)
        return coin

    def _is_clear(self, coin: Atom, near: list[_Obstacle], gaps: _Gaps) -> bool:
        if any(distance - self._coin / 2 < gaps.edge - ROUNDING for distance in self._to_edges(coin)):
            return False
        for _, _, atom, _ in near:
            least = gaps.others - self._benefit * atom.error - ROUNDING
            at_worst = math.hypot(atom.x - coin.x, atom.y - coin.y) - self._coin / 2 - furthest(atom)
            if at_worst < least and gap(coin, atom) < least:
                return False
        return True


def _towards(host: Atom, angle: float, radius: float) -> Point:
    return host.x + radius * math.cos(angle), host.y + radius * math.sin(angle)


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
