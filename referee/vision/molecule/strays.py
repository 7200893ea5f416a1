"""Finds ink that nothing explains, and that may be an atom which was missed."""

import cv2
import numpy as np

from referee.molecule.sheet import PENNY
from referee.vision.geometry import Array
from referee.vision.molecule.ink import RING_RADIUS, grey_of
from referee.vision.molecule.look import Look
from referee.vision.molecule.page.placing import PIXELS_PER_MM, playing_area

STRAY_MM = (0.55 * PENNY, 4 * PENNY)
"""Unexplained ink that is this large both ways may be an atom. A name is lower; ruling is longer."""
FAINTEST = 0.6
"""Ink counts from this share of the darkness of the faintest rings."""
RIM_MM = 3
"""How wide a band along a rim is put down to its ring."""


def _area(seen: Look) -> Array:
    """A mask of the flat picture that keeps the table's grain out."""
    shape = seen.ink.shape[:2]
    area = cv2.resize(
        playing_area(seen.page, seen.page.edge_error + 1), shape[::-1], interpolation=cv2.INTER_NEAREST
    )
    if not seen.page.edges_seen:
        hull = cv2.convexHull(seen.found.rims.rings.centres.astype(np.int32))
        near = cv2.fillConvexPoly(np.zeros(shape, np.uint8), hull, 1)
        area = cv2.bitwise_and(area, cv2.polylines(near, [hull], True, 1, 6 * RING_RADIUS))
    return area


def stray_marks(seen: Look, cuts: Array) -> Array:
    """Rows of a centre and a radius in the flat picture. `cuts` go across each ring's stroke."""
    faintest = np.percentile(np.ptp(cuts.mean(2), axis=1), 10)
    grey = grey_of(seen.ink)
    left = (grey > np.median(grey[::8, ::8]) + FAINTEST * faintest) & _area(seen)
    outlines = list(np.vstack([seen.found.rims.outlines, seen.scribbles.outlines]).round().astype(np.int32))
    for outline in outlines:
        cv2.fillPoly(left, [outline], 0)
    cv2.polylines(left, outlines, True, 0, round(RIM_MM * PIXELS_PER_MM))
    for cover in seen.covers:
        cv2.circle(left, cover.centre.astype(int).tolist(), round(cover.radius + RING_RADIUS), 0, -1)
    contours = cv2.findContours(left, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    boxes = (cv2.minAreaRect(contour) for contour in contours if len(contour) > 12)
    smallest, largest = np.multiply(STRAY_MM, PIXELS_PER_MM)
    circles = [
        (*middle, max(sides) / 2)
        for middle, sides, _ in boxes
        if smallest < min(sides) and max(sides) < largest
    ]
    return np.reshape(circles, (-1, 3))
