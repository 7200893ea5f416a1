"""A first look at a photo: where the rings are, and from what angle they are seen."""

from typing import NamedTuple

import numpy as np

from referee.molecule.sheet import PENNY
from referee.vision.geometry import Array, resized, resizing, scaling
from referee.vision.molecule.ink import RING_RADIUS, ink_of, paper_of
from referee.vision.molecule.rings.finder import Rings, find_rings, stretched

SIDES = (1150, 2200, 560, 280)
"""Sizes to look at, in turn: for a whole page, a far one, and close-ups."""
CLEAR_RING = 0.9
EASY_RADII = (0.45 * RING_RADIUS, 1.5 * RING_RADIUS)
NEARLY_SURE = 0.02
"""A find counts for about a third where its confidence is this far short of 1."""
HARD_RING = 0.2
"""What a ring outside `EASY_RADII` counts for."""
ENOUGH_RINGS = 6
RING_SPREAD = np.array([0.11, 0.06, 0.06])
"""How much hand-drawn rings differ in `Rings.shapes`."""
TELLING_RINGS = 30
"""A player's rings share their faults, so more than this many tell no more about the camera."""
USUAL_VIEW = np.array([10, 0.15, 0.15, 0.15, 0.15])
"""The spread of a view's scale, stretch and perspective."""


class Survey(NamedTuple):
    rings: Rings
    """In the picture's pixels."""
    paper: Array
    """A reduced picture with the ink wiped off."""
    ink: Array
    """At the same size."""


def survey(pixels: Array) -> Survey:
    looks = []
    for side in SIDES:
        view = resized(pixels, side / max(pixels.shape))
        paper = paper_of(view)
        ink = ink_of(view, paper)
        rings = find_rings(ink)
        rings = rings[rings.confidence > CLEAR_RING]
        easy = (rings.radii > EASY_RADII[0]) & (rings.radii < EASY_RADII[1])
        back = resizing(np.divide(pixels.shape[1::-1], view.shape[1::-1]))
        # At the wrong size the finder may see several rings in each true one, but is not quite sure of any.
        certainty = np.exp((rings.confidence - 1) / NEARLY_SURE)
        looks.append((certainty @ np.where(easy, 1, HARD_RING), Survey(rings.mapped(back), paper, ink)))
        if looks[-1][0] >= ENOUGH_RINGS and easy.mean() > 0.7:
            break
    return max(looks, key=lambda look: look[0])[1]


def levelling(rings: Rings, size: Array) -> Array:
    """The homography from pixels to millimetres that makes the rings most like equal, round pennies."""
    middle = np.median(rings.centres, axis=0)
    start = scaling(1 / size.max(), -middle / size.max())
    scale = np.log(PENNY / 2 * size.max() / np.median(rings.radii))

    def homography(view: Array) -> Array:
        matrix = np.eye(3)
        matrix[:2, :2] = stretched(view[0] + scale, view[1], view[2])
        matrix[2, :2] = 2 * view[3:]
        return np.asarray(matrix @ start)

    def misses(view: Array) -> Array:
        return np.asarray((rings.mapped(homography(view)).shapes() - [np.log(PENNY / 2), 0, 0]) / RING_SPREAD)

    view = np.zeros(5)
    for _ in range(5):
        now = misses(view)
        slopes = np.stack([(misses(view + step * 1e-4) - now) / 1e-4 for step in np.eye(5)], -1)
        weights = min(1, TELLING_RINGS / len(rings)) / (1 + (now**2).sum(1) / 12)
        normal = np.einsum("n,nij,nik->jk", weights, slopes, slopes) + np.diag(USUAL_VIEW**-2)
        pull = np.einsum("n,nij,ni->j", weights, slopes, now) + view / USUAL_VIEW**2
        view -= np.clip(np.linalg.solve(normal, pull), -0.2, 0.2)
    return homography(view)
