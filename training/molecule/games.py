"""Random legal games of Molecule, played without the referee's own rules so that they can test it."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from referee.molecule.sheet import PENNY
from referee.vision.geometry import Array
from training.molecule import rings
from training.molecule.rings import Ring

MARGIN = 1.5
CLEAR = 0.24
"""A new 5 stays this share of a coin from other rims, well beyond the tolerance for a touch."""
SIZES = 0.24
"""A ring is within this share of the coin's size."""
FOULS = ("not-touching", "over-capacity", "overlap", "off-paper", "wrong-size", "bad-value")


@dataclass
class Played:
    seat: int
    value: int
    ring: Ring
    points: int
    room: int
    host: "Played | None" = None
    mark: str | None = None
    """Drawn in place of the digit."""


class Table:
    """`draw_ring` gives the next ring, of radius 1. `squeeze` is how far one is dented to fit, in mm."""

    def __init__(
        self, paper: Array, coin: float, draw_ring: Callable[[], Ring], squeeze: float, rng: Generator
    ) -> None:
        self.paper, self.coin, self.draw_ring, self.squeeze, self.rng = paper, coin, draw_ring, squeeze, rng
        self.atoms: list[Played] = []
        self._reserved: list[Ring] = []
        self._circles = np.empty((0, 3))

    def add(self, atom: Played) -> None:
        self.atoms.append(atom)
        self._circles = np.vstack([self._circles, [*atom.ring.centre, atom.ring.radius]])

    def reserve(self, ring: Ring) -> None:
        """Keeps later rings off something that is no atom."""
        self._reserved.append(ring)

    def room_at(self, centres: Array, radius: float) -> Array:
        """From a circle at each of `centres` to each atom's mean circle."""
        return np.linalg.norm(centres[:, None] - self._circles[:, :2], axis=2) - self._circles[:, 2] - radius

    def near(self, ring: Ring) -> list[Played]:
        return [
            self.atoms[i] for i in np.flatnonzero(self.room_at(ring.centre[None], ring.radius)[0] < PENNY / 2)
        ]

    def is_clear(self, ring: Ring, others: list[Played]) -> bool:
        return all(rings.gap(ring, other.ring) > CLEAR * self.coin for other in others)

    def alone(self, ring: Ring) -> Ring | None:
        """The ring where it touches nothing."""
        spots = self.rng.uniform(0, self.paper, (500, 2))
        for spot in self._fitting(ring, spots, CLEAR * self.coin)[:8]:
            placed = ring._replace(centre=spot)
            if self.is_clear(placed, self.near(placed)):
                return placed
        return None

    def beside(self, ring: Ring, host: Played) -> Ring | None:
        """The ring where it touches `host`."""
        between = self.rng.uniform(-0.05, 0.06) * self.coin
        spots = rings.beside(ring, host.ring, self.rng.uniform(0, 2 * np.pi, 40), between)
        for spot in self._fitting(ring, spots, -self.squeeze)[:3]:
            placed = ring._replace(centre=spot)
            near = [other.ring for other in self.near(placed)]
            placed = rings.dented(placed, near, self.rng.uniform(0, 0.05) * self.coin)
            touching = abs(rings.gap(placed, host.ring)) < 0.1 * self.coin
            if touching and abs(2 * placed.radius / self.coin - 1) < SIZES:
                return placed
        return None

    def _fitting(self, ring: Ring, spots: Array, least: float) -> Array:
        rim = ring.rim() - ring.centre
        on_page = ((spots + rim.min(0) > MARGIN) & (spots + rim.max(0) < self.paper - MARGIN)).all(1)
        for other in self._reserved:
            on_page &= other.outside(spots) > ring.radius
        return spots[on_page & (self.room_at(spots, ring.radius) > least).all(1)]

    def _turn(self, seat: int, ring: Ring, full: set[int]) -> Played | None:
        """`full` holds the atoms that have been found to have no room about them."""

        def hang(blocking: bool) -> Played | None:
            for index in self.rng.permutation(len(self.atoms)).tolist():
                host = self.atoms[index]
                if (host.seat != seat) != blocking or not host.room or index in full:
                    continue
                if (placed := self.beside(ring, host)) is None:
                    full.add(index)
                    continue
                most = 1 if blocking else min(host.room, 4)
                value = most if self.rng.random() < 0.8 else int(self.rng.integers(1, most + 1))
                host.room -= value
                return Played(seat, value, placed, *((0, 0) if blocking else (value, value)), host)
            return None

        if own := hang(blocking=False):
            return own
        placed = self.alone(ring)
        return Played(seat, 5, placed, 5, 5) if placed else hang(blocking=True)

    def _might_score(self, blocker: Played) -> bool:
        """A blocker beside its player's own atoms might score under another assignment."""
        own = [atom for atom in self.near(blocker.ring) if atom.seat == blocker.seat and atom.points]
        return not self.is_clear(blocker.ring, own)

    def play(self, players: int, most: int) -> None:
        habits = self.rng.normal(0, 0.04, players)
        passes, turn, full = 0, 0, set()
        while passes < 2 * players and len(self.atoms) < most:
            seat, turn = turn % players, turn + 1
            size = 1 + np.clip(habits[seat] + self.rng.normal(0, 0.025 * (1 + self.squeeze)), -0.19, 0.19)
            atom = self._turn(seat, rings.sized(self.draw_ring(), self.coin / 2 * size), full)
            passes = 0 if atom else passes + 1
            if atom:
                self.add(atom)
        kept = [atom for atom in self.atoms if atom.points or not self._might_score(atom)]
        self.atoms, self._circles = [], self._circles[:0]
        for atom in kept:
            self.add(atom)

    def commit_foul(self, foul: str) -> bool:
        """Adds one atom that clearly breaks one rule. False where the sheet has no room for it."""
        size = self.rng.choice([0.55, 1.55]) if foul == "wrong-size" else 1
        ring = rings.sized(self.draw_ring(), self.coin / 2 * size)
        if foul == "off-paper":
            spots = np.column_stack(
                [self.rng.uniform(2, 4, 200), self.rng.uniform(20, self.paper[1] - 20, 200)]
            )
            spots = spots[(self.room_at(spots, ring.radius) > PENNY / 2).all(1)]
            atom = Played(0, 5, ring._replace(centre=spots[0]), 5, 5) if len(spots) else None
        elif foul in ("not-touching", "wrong-size"):
            placed = self.alone(ring)
            value = int(self.rng.integers(1, 5)) if foul == "not-touching" else 5
            atom = placed and Played(0, value, placed, 0, 0)
        else:
            atom = self._hanging_foul(foul, ring)
        if atom:
            self.add(atom)
        return bool(atom)

    def _hanging_foul(self, foul: str, ring: Ring) -> Played | None:
        for host in (self.atoms[index] for index in self.rng.permutation(len(self.atoms))):
            suits = host.points and (host.value < 4 if foul == "over-capacity" else host.room)
            placed = self.beside(ring, host) if suits else None
            if placed and self.is_clear(placed, [atom for atom in self.near(placed) if atom is not host]):
                if foul == "overlap":
                    apart = (placed.centre - host.ring.centre) * self.rng.uniform(0.55, 0.68)
                    placed = ring._replace(centre=host.ring.centre + apart)
                mark = str(self.rng.choice(list("66008899ABCEHKMRTXY"))) if foul == "bad-value" else None
                value = int(self.rng.integers(host.value + 1, 5)) if foul == "over-capacity" else 1
                return Played(host.seat, value, placed, 0, 0, host, mark)
        return None
