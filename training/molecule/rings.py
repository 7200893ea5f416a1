"""Rings as a hand draws them: oval, lumpy, dented against their neighbours. Lengths are millimetres."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from referee.vision.geometry import Array, rotation

RAYS = 72
ANGLES = np.arange(RAYS) * 2 * np.pi / RAYS
_FULL_TURN = np.append(ANGLES, 2 * np.pi)
_WAYS = np.column_stack([np.cos(ANGLES), np.sin(ANGLES)])
_OUTWARDS = np.linspace(0.45, 1, 28)


class Ring(NamedTuple):
    reach: Array
    """From the centre to the rim, at each of `ANGLES`."""
    strokes: list[Array]
    """The pen's path, as rows of an angle and a share of the reach there, so that it follows a dent."""
    centre: Array = np.zeros(2)

    @property
    def radius(self) -> float:
        return float(self.reach.mean())

    def reach_at(self, angles: Array | float) -> Array:
        return np.interp(np.mod(angles, 2 * np.pi), _FULL_TURN, np.append(self.reach, self.reach[0]))

    def rim(self) -> Array:
        return self.centre + _WAYS * self.reach[:, None]

    def outside(self, points: Array) -> Array:
        """How far each point lies beyond the rim; below zero within it."""
        x, y = np.moveaxis(points - self.centre, -1, 0)
        return np.hypot(x, y) - self.reach_at(np.arctan2(y, x))

    def path(self) -> list[Array]:
        return [
            self.centre + np.column_stack([np.cos(angles), np.sin(angles)]) * lengths[:, None]
            for angles, shares in (stroke.T for stroke in self.strokes)
            for lengths in [shares * self.reach_at(angles)]
        ]


def own_ring(wobble: float, rng: Generator) -> Ring:
    """A ring of radius 1 that strays from a circle by about `wobble`, left open or run past its start."""
    lumps = sum(
        rng.normal(0, 1.3 * wobble / (k - 1) ** 1.3) * np.cos(k * ANGLES + rng.uniform(0, 7))
        for k in range(2, 8)
    )
    sweep = 2 * np.pi + (rng.uniform(-0.3, 0.6) if rng.random() < 0.93 else rng.uniform(-0.8, 1.5))
    along = np.linspace(-0.5, 0.5, 80)
    # The two ends of the stroke miss each other.
    shares = 1 + rng.normal(0, 0.8 * wobble) * (2 * along) ** 5
    return Ring(
        1 + np.clip(lumps, -0.24, 0.24), [np.column_stack([along * sweep + rng.uniform(0, 7), shares])]
    )


def varied(ring: Ring, rng: Generator, strength: float = 1.0) -> Ring:
    """Turned, perhaps mirrored, and with its faults made weaker or stronger."""
    turn, way = rng.uniform(0, 2 * np.pi), rng.choice([-1, 1])
    reach = 1 + strength * (ring.reach_at(way * (ANGLES - turn)) - 1)
    return Ring(reach, [stroke * [way, 1] + [turn, 0] for stroke in ring.strokes])


def sized(ring: Ring, radius: float) -> Ring:
    return ring._replace(reach=ring.reach * radius / ring.radius)


def beside(ring: Ring, host: Ring, angles: Array, between: float) -> Array:
    """The centres at which `ring` has this gap to `host`, in each of these directions from it."""
    ways = np.column_stack([np.cos(angles), np.sin(angles)])
    # Two ovals meet where they are widest towards each other, which need not be between their centres.
    widths = [((each.rim() - each.centre) @ ways.T * side).max(0) for each, side in ((host, 1), (ring, -1))]
    straight = host.reach_at(angles) + ring.reach_at(angles + np.pi)
    return host.centre + ways * ((widths[0] + widths[1] + straight) / 2 + between)[:, None]


def gap(first: Ring, second: Ring) -> float:
    """Between the strokes; below zero for an overlap."""
    nearest = np.linalg.norm(first.rim()[:, None] - second.rim(), axis=2).min()
    depth = max(first.outside(second.rim()).min(), second.outside(first.rim()).min())
    return float(depth if depth < 0 else min(nearest, depth))


def dented(ring: Ring, others: Sequence[Ring], slack: float) -> Ring:
    """The ring as a player draws it who swerves round the others, cutting into them by `slack`."""
    points = ring.centre + _WAYS[:, None] * (ring.reach[:, None] * _OUTWARDS)[..., None]
    blocked = np.zeros(points.shape[:2], bool)
    for other in others:
        if np.hypot(*(other.centre - ring.centre)) < other.reach.max() + ring.reach.max():
            blocked |= other.outside(points) < -slack
    loss = np.where(blocked.any(1), 1 - _OUTWARDS[blocked.argmax(1)], 0)
    rounded = np.convolve(np.tile(loss, 3), np.array([1, 2, 3, 4, 3, 2, 1]) / 16, "same")[RAYS:-RAYS]
    return ring._replace(reach=ring.reach * (1 - rounded))


def leaning_on(ring: Ring, host: Ring) -> Ring:
    """Drawn as an arc that begins and ends on the host's rim."""
    shared = host.outside(ring.rim()) < 1.0
    if not shared.any():
        return ring
    middle = np.angle(np.exp(1j * ANGLES[shared]).sum())
    half = shared.mean() * np.pi
    angles = np.linspace(middle + half, middle + 2 * np.pi - half, 70)
    return ring._replace(strokes=[np.column_stack([angles, np.ones(70)])])


def on_circle(radius: float, angle: float) -> Array:
    return rotation(angle)[:, 0] * radius
