"""Follows each ring's pen stroke as it was drawn, with a network that looks along rays from its centre."""

from typing import NamedTuple

import cv2
import numpy as np

from referee.vision import networks
from referee.vision.geometry import Array, sampled
from referee.vision.molecule.ink import finder_input
from referee.vision.molecule.rings.finder import Rings

RAYS = 48
REACHES = np.linspace(0.5, 1.5, 32, dtype=np.float32)
"""Where each ray is sampled, in radii."""
WRAP = 10
"""Rays that the network needs beyond each end of an unrolled rim."""
ONE_STROKE = 0.08
"""Samples within this share of the radius belong to one stroke."""
INSIDE = 0.82
"""Within this share of the way to its rim, a ring holds only its digit."""

TURNS = np.arange(RAYS) * 2 * np.pi / RAYS
DIRECTIONS = np.column_stack([np.cos(TURNS), np.sin(TURNS)])


class Rims(NamedTuple):
    """All but `rings` are by ring and ray, in pixels."""

    rings: Rings
    outlines: Array
    misses: Array
    """How far the outline may be from the stroke, on average."""
    inked: Array
    """Whether there is ink on the rim, perhaps a neighbour's."""
    own: Array
    """Whether the ring's own stroke lies there, clear of others."""

    def only(self, chosen: Array) -> "Rims":
        return Rims(self.rings[chosen], *(part[chosen] for part in self[1:]))


def rays_of(rings: Rings) -> Array:
    return np.asarray(DIRECTIONS @ rings.axes.transpose(0, 2, 1))


def unrolled(ink: Array, rings: Rings) -> Array:
    """The ink about each rim, by ring, ray, reach and colour."""
    return sampled(ink, rings.centres[:, None, None] + rays_of(rings)[:, :, None] * REACHES[:, None])


def wrapped(unrolled_rims: Array) -> Array:
    """With rays repeated at both ends, so that the network sees round the seam."""
    return unrolled_rims[:, np.arange(-WRAP, RAYS + WRAP) % RAYS]


def ovals(outlines: Array, confidence: Array) -> Rings:
    """The ellipses with the same centres and second moments as these polygons."""
    origins = outlines.mean(1, keepdims=True)
    here = outlines - origins
    following = np.roll(here, -1, 1)
    areas = here[..., 0] * following[..., 1] - here[..., 1] * following[..., 0]
    shares = areas / areas.sum(1, keepdims=True)
    centres = np.einsum("np,npi->ni", shares, here + following) / 3
    moments = sum(np.einsum("np,npi,npj->nij", shares, v, v) for v in (here, following, here + following))
    spreads, ways = np.linalg.eigh(moments / 12 - centres[:, :, None] * centres[:, None])
    axes = ways * 2 * np.sqrt(np.maximum(spreads, 1e-6))[:, None] @ ways.transpose(0, 2, 1)
    return Rings(origins[:, 0] + centres, axes, confidence)


def inside_rims(ink: Array, outlines: Array) -> Array:
    """The ink that lies well within an outline, which is the digits without their rings."""
    centres = outlines.mean(1, keepdims=True)
    corners = (centres + INSIDE * (outlines - centres)).round().astype(np.int32)
    mask = np.zeros(ink.shape[:2], np.uint8)
    for polygon in corners:
        cv2.fillPoly(mask, [polygon], 1)
    return cv2.copyTo(ink, mask)


def trace_rims(ink: Array, rings: Rings) -> Rims:
    said = networks.run("rims", finder_input(wrapped(unrolled(ink, rings))))[..., 0].transpose(0, 2, 1)
    chances, inked, own = networks.softmax(said[..., :-2]), said[..., -2] > 0, said[..., -1] > 0
    # Where two strokes are both likely, their mean would be on neither.
    near = chances * (abs(REACHES - REACHES[chances.argmax(2), None]) < ONE_STROKE)
    reaches = near @ REACHES / near.sum(2)
    misses = (chances * abs(REACHES - reaches[..., None])).sum(2) * rings.radii[:, None]
    outlines = rings.centres[:, None] + rays_of(rings) * reaches[..., None]
    return Rims(ovals(outlines, rings.confidence), outlines, misses, inked, own)


def evenly_spaced(outlines: Array, centres: Array, rays: int) -> Array:
    """The distance from each centre to its outline along this many rays, clockwise from the right."""
    x, y = np.moveaxis(outlines - centres[:, None], 2, 0)
    turns = np.arange(rays) * 2 * np.pi / rays
    polar = zip(np.arctan2(y, x), np.hypot(x, y), strict=True)
    return np.array([np.interp(turns, angles, reaches, period=2 * np.pi) for angles, reaches in polar])
