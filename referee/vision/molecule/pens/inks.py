"""Measures each atom's ink twice: across its ring, and on its digit."""

from typing import NamedTuple

import cv2
import numpy as np

from referee.vision.geometry import Array, sampled
from referee.vision.molecule.rings.rims import INSIDE, Rims

HALF_CUT = 7
"""Pixels to either side of a stroke's middle: enough for a marker."""
FEWEST_RAYS = 5
GRID = 28
"""Samples across a ring, for its digit."""
ON_DIGIT = 0.45
"""A sample lies on the digit from this share of its darkest one."""


class Inks(NamedTuple):
    """Amounts are the light that ink takes from the paper, in blue, green and red."""

    cuts: Array
    """The typical cut across each ring's stroke: ring, pixel, colour."""
    digits: Array
    """Each digit's whole amount of ink: ring, colour."""
    own_share: Array
    """The share of each ring's stroke that is clear of its neighbours."""

    def widths(self) -> Array:
        """Of each ring's stroke, in pixels."""
        darkness = np.maximum(self.cuts.mean(2), 0)
        return np.asarray(darkness.sum(1) / np.maximum(darkness.max(1), 1))


def _cuts(ink: Array, rims: Rims) -> Array:
    along = np.roll(rims.outlines, -1, 1) - np.roll(rims.outlines, 1, 1)
    outwards = along[..., ::-1] * [1, -1] / (np.linalg.norm(along, axis=2, keepdims=True) + 1e-9)
    steps = np.arange(-HALF_CUT, HALF_CUT + 1)[:, None]
    cuts = sampled(ink, rims.outlines[:, :, None] + outwards[:, :, None] * steps).astype(np.float32)
    usable = rims.own | (rims.own.sum(1, keepdims=True) < FEWEST_RAYS)
    # The middle of the usable rays, by darkness: neither gaps in the stroke nor what crosses it.
    darkness = np.where(usable, cuts.sum((2, 3)), np.inf)
    rank = darkness.argsort(1).argsort(1) / usable.sum(1, keepdims=True)
    kept = ((rank >= 0.1) & (rank < 0.75)).astype(np.float32)
    return np.asarray(np.einsum("nr,nrsc->nsc", kept, cuts) / kept.sum(1)[:, None, None])


def _digits(ink: Array, rims: Rims) -> tuple[Array, Array]:
    """The ink of each digit, and of the bare paper about it."""
    half = cv2.resize(ink, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    axis = np.linspace(-INSIDE, INSIDE, GRID)
    grid = np.stack(np.meshgrid(axis, axis), -1)
    offsets = np.einsum("nij,yxj->nyxi", rims.rings.axes, grid)
    samples = sampled(half, (rims.rings.centres[:, None, None] + offsets - 0.5) / 2).astype(np.float32)
    # A dent brings the rim, and a neighbour's ink, further in than the oval says.
    local = (rims.outlines - rims.rings.centres[:, None]) @ np.linalg.inv(rims.rings.axes).transpose(0, 2, 1)
    clear = np.linalg.norm(local, axis=2).min(1) * INSIDE - 0.05
    inside = np.linalg.norm(grid, axis=2) < np.maximum(clear, 0.4)[:, None, None]
    darkness = samples.sum(3) * inside
    dark = darkness >= ON_DIGIT * darkness.max((1, 2), keepdims=True)
    # A JPEG smears colour wider than darkness, so the paper beside a stroke holds some of its colour.
    near = (
        cv2.dilate(dark.reshape(-1, GRID).view(np.uint8), np.ones((3, 3), np.uint8)).reshape(dark.shape) > 0
    )
    on, off = (near & inside).astype(np.float32), (~near & inside).astype(np.float32)
    bare = np.einsum("nyx,nyxc->nc", off, samples) / np.maximum(off.sum((1, 2)), 1)[:, None]
    bare = np.minimum(bare, np.percentile(bare, 75, axis=0))
    return np.einsum("nyx,nyxc->nc", on, samples) - on.sum((1, 2))[:, None] * bare, bare


def measure_inks(ink: Array, rims: Rims) -> Inks:
    digits, bare = _digits(ink, rims)
    return Inks(_cuts(ink, rims) - bare[:, None], digits, rims.own.mean(1))
