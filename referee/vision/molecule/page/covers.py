"""Finds what lies on the page and may hide an atom: a coin, a finger, a pen or a reflection.

That is any odd patch that touches the drawing, unless ink shows in it, as it does in a shadow.
"""

from typing import NamedTuple

import cv2
import numpy as np

from referee.molecule.sheet import PENNY
from referee.vision.geometry import Array, pixels_at, sampled
from referee.vision.molecule.ink import RING_RADIUS
from referee.vision.molecule.page.patches import FEWEST_RAYS, Patch, odd_patches
from referee.vision.molecule.page.placing import PIXELS_PER_MM, Page, playing_area
from referee.vision.molecule.rings.rims import Rims
from referee.vision.molecule.rings.sifting import CLEAR_RING, WHOLE_RING, Found

TOUCHING_MM = 0.15 * PENNY + 0.4
BLURRED_EDGE_MM = 1
"""A patch includes this much around the thing itself."""
FULL_INK = 0.55
SEEN_THROUGH = 0.75
"""Where this share of the rims that pass through a patch is inked, it is only light or shade."""
PLAIN_RING = 0.8
"""The same goes where every ring in it is inked along this share of its way, and can be read."""
NEIGHBOURS_MM = 3 * PENNY


class Cover(NamedTuple):
    """In pixels of the flat picture."""

    centre: Array
    """Of the part that lies among the rings."""
    radius: float
    hidden: Array
    """For each ring, whether its digit lies under it, or it is the thing's own edge."""
    touching: bool
    """False for a coin on a free spot, whose own edge was taken for a ring."""


def _in_full_ink(ink: Array, rims: Rims) -> Array:
    """Where a rim is about as dark as the rest of its ring. The grain of a finger or a pen is fainter."""
    darkness = sampled(ink, rims.outlines[:, :, None])[:, :, 0].mean(2)
    return np.asarray(rims.inked & (darkness > FULL_INK * np.percentile(darkness, 70, axis=1, keepdims=True)))


def _over_broken_rings(found: Found, covers: list[Cover]) -> list[Cover]:
    """Something as pale as the paper shows only in the neighbouring rings that it cuts short."""
    broken = found.rims.rings.centres[found.drawn < WHOLE_RING]
    for cover in covers:
        broken = broken[np.hypot(*(broken - cover.centre).T) > cover.radius + 2 * RING_RADIUS]
    close = np.linalg.norm(broken[:, None] - broken, axis=2) < NEIGHBOURS_MM * PIXELS_PER_MM
    if not (close.sum(1) > 1).any():
        return []
    centre, radius = cv2.minEnclosingCircle(broken[close[close.sum(1).argmax()]].astype("f"))
    return [Cover(np.array(centre), radius + RING_RADIUS, np.zeros(len(found.drawn), bool), touching=True)]


def _cover(patch: Patch, found: Found, inked: Array) -> Cover | None:
    rings, legible = found.rims.rings, found.legible()
    outlines, centres = found.rims.outlines / PIXELS_PER_MM, rings.centres / PIXELS_PER_MM
    distances = pixels_at(cv2.distanceTransform(1 - patch.mask, cv2.DIST_L2, 5), outlines)
    touching, inside = distances.min(1) < TOUCHING_MM - BLURRED_EDGE_MM, pixels_at(patch.mask, centres) > 0
    own_edge = inside & (distances.max(1) < BLURRED_EDGE_MM)
    under, others = (
        pixels_at(patch.body, outlines) & legible[:, None],
        pixels_at(patch.body, centres) & ~own_edge,
    )
    plain = legible & (inked.mean(1) > PLAIN_RING) & (rings.confidence > CLEAR_RING)
    rims_show = under.sum() >= FEWEST_RAYS and inked[under].mean() > SEEN_THROUGH
    if not touching.any() or rims_show or (others.any() and plain[others].all()):
        return None
    points = np.argwhere(patch.mask)[:, ::-1]
    nearby = np.linalg.norm(points[:, None] - centres[touching], axis=2).min(1) < 1.5 * PENNY
    centre, radius = cv2.minEnclosingCircle(points[nearby if nearby.any() else ~nearby].astype("f"))
    place = np.multiply(centre, PIXELS_PER_MM), radius * PIXELS_PER_MM
    return Cover(*place, own_edge | (inside & ~legible), bool(touching[~own_edge].any()))


def find_covers(ink: Array, paper: Array, page: Page, found: Found, scribbles: Rims) -> list[Cover]:
    """`paper` is the flat picture without its ink."""
    area = playing_area(page, page.edge_error + 1)
    for outline in scribbles.outlines / PIXELS_PER_MM:
        cv2.fillPoly(area, [outline.astype(np.int32)], 0)
    inked = _in_full_ink(ink, found.rims)
    on_paper = found.rims.outlines[inked & found.rims.own & found.legible()[:, None]] / PIXELS_PER_MM
    covers = [cover for patch in odd_patches(paper, area, on_paper) if (cover := _cover(patch, found, inked))]
    return covers + _over_broken_rings(found, covers)
