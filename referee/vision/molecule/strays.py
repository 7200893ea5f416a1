"""Finds drawings that no ring or cover explains, and that may be an atom."""

import cv2
import numpy as np

from referee.molecule.sheet import PENNY
from referee.vision.geometry import Array
from referee.vision.molecule.atoms import NO_ATOM, Drawing
from referee.vision.molecule.backside import ink_along, sharpness
from referee.vision.molecule.covers import RIM_MM, Cover
from referee.vision.molecule.digits import crossed_out_chances, read_any_angle
from referee.vision.molecule.ink import PIXELS_PER_MM, RING_RADIUS, grey_of
from referee.vision.molecule.page import Page, playing_area
from referee.vision.molecule.rings import SURE_RING, Rings, find_rings

STRAY_MM = (0.55 * PENNY, 4 * PENNY)
"""Stray ink of this size both ways may be an atom. A name is lower, and ruling is longer."""
STRAY_DARKNESS = 0.6
"""Stray ink counts from this share of the darkness of the faintest rings."""
ABOVE_SHOW_THROUGH = 1.2
"""It must also be this many times as sharp as the sharper rings on the back of the page."""
APART_MM = 4
CURVE_STEP_MM = 6
"""The convex hull of a ring has no straight side longer than this, but for a gap or a dent."""


def _is_writing(contour: Array, outlines: Array) -> bool:
    """A name or a sum stands apart from the atoms, and its ink does not run round it as a ring's does."""
    if np.linalg.norm(contour[::8, None, None] - outlines[:, ::2], axis=3).min() < APART_MM * PIXELS_PER_MM:
        return False
    hull = cv2.convexHull(contour)[:, 0]
    steps = np.linalg.norm(hull - np.roll(hull, 1, 0), axis=1) / PIXELS_PER_MM
    return bool(steps[steps < CURVE_STEP_MM].sum() < steps.sum() / 2)


def _front_strokes(ink: Array, drawing: Drawing) -> Array:
    """Where there is ink on the front of the page."""
    grey, back = grey_of(ink), drawing.show_through
    if len(back.rings):
        grey = sharpness(grey)
        front, behind = drawing.atoms.rims.levels(grey), back.levels(grey)
        least = max(STRAY_DARKNESS * np.percentile(front, 10), ABOVE_SHOW_THROUGH * np.percentile(behind, 90))
    else:
        least = STRAY_DARKNESS * np.percentile(drawing.atoms.inks.darkness(), 10)
    return np.asarray(grey > np.median(grey[::8, ::8]) + least)


def _masked_by_the_back(ink: Array, strokes: Array, known: Array) -> list[tuple[float, ...]]:
    """Circles about the rings that are found only once the back of the page is wiped off."""
    rings = find_rings(ink_along(ink, strokes))
    new = np.linalg.norm(rings.centres[:, None] - known, axis=2).min(1) > RING_RADIUS
    rings = rings[new & (rings.confidence > SURE_RING)]
    return [(x, y, radius) for (x, y), radius in zip(rings.centres, rings.radii, strict=True)]


def find_strays(ink: Array, page: Page, drawing: Drawing, covers: list[Cover]) -> Rings:
    """Circles about the drawings that no ring or cover explains, and that are not crossed out."""
    outlines = np.vstack([drawing.atoms.rims.outlines, drawing.crossed_out.outlines])
    strokes, rims = _front_strokes(ink, drawing), list(outlines.round().astype(np.int32))
    area = cv2.resize(playing_area(page), strokes.shape[::-1], interpolation=cv2.INTER_NEAREST)
    if not page.edges_seen:
        # The table's grain would pass for drawings, so only the part about the rings is searched.
        hull = cv2.convexHull(outlines.mean(1).astype(np.int32))
        near = cv2.fillConvexPoly(np.zeros_like(area), hull, 1)
        area = cv2.bitwise_and(area, cv2.polylines(near, [hull], True, 1, 6 * RING_RADIUS))
    stray = strokes & area
    for rim in rims:
        cv2.fillPoly(stray, [rim], 0)
    cv2.polylines(stray, rims, True, 0, round(RIM_MM * PIXELS_PER_MM))
    for cover in covers:
        cv2.circle(stray, cover.centre.astype(int).tolist(), round(cover.radius + RING_RADIUS), 0, -1)
    has_back = len(drawing.show_through.rings)
    circles = _masked_by_the_back(ink, strokes, outlines.mean(1)) if has_back else []
    for x, y, radius in circles:
        cv2.circle(stray, (round(x), round(y)), round(1.3 * radius), 0, -1)
    for contour in cv2.findContours(stray, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]:
        centre, sides, _ = cv2.minAreaRect(contour)
        if STRAY_MM[0] < min(sides) / PIXELS_PER_MM and max(sides) / PIXELS_PER_MM < STRAY_MM[1]:
            circles += [] if _is_writing(contour[:, 0], outlines) else [(*centre, max(sides) / 2)]
    table = np.reshape(circles, (-1, 3))
    strays = Rings(table[:, :2], np.eye(2) * table[:, 2:, None], np.ones(len(table)))
    return (
        strays[crossed_out_chances(ink, strays, read_any_angle(ink, strays)) < NO_ATOM] if circles else strays
    )
