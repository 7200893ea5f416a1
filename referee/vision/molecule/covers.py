"""Finds what may hide an atom: a coin, a finger, a pen or a reflection.

With the ink wiped off, paper changes its colour only slowly. So a patch may be a thing on the page if a sharp
edge parts it from the paper that holds the rings, or if it is brighter or dimmer than all around it. It is
only light or shade if the rings show in it. Patches are measured at one pixel to the millimetre.
"""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from referee.molecule.sheet import PENNY
from referee.vision.geometry import Array, pixels_at, sampled
from referee.vision.molecule.atoms import PLAIN_RING, WHOLE_RING, Drawing, Finds
from referee.vision.molecule.ink import PIXELS_PER_MM, RING_RADIUS, light_of
from referee.vision.molecule.page import Page, playing_area

# Differences in light are logarithms, so 0.035 is about 3.5%.
SHARP_EDGE = 0.035
"""The change of light in a millimetre that no paper shows by itself."""
NARROWEST_MM = 6
"""A pencil is wider than this. A fold or a blot is not."""
SMALLEST_MM2 = 150
FEWEST_RAYS = 8
"""With ink at this many points of the rims, a region is paper."""
GLARE = 0.07
GLARE_SURROUND_MM = 71
"""A reflection is brighter by `GLARE` than the paper within a square of this size."""
WHITE_PEN_SHADE = 0.035
WIDEST_PEN_MM = 19
SHORTEST_PEN_MM = 65
CONTRAST_BY_MM2 = ((300, 900), (0.06, 0.025))
"""By its area, how much a thing's light must differ from that of the paper on three sides of it."""
SHADOW_SLOPING = 0.9
SHADOW_ONE_WAY = 0.55
"""In a shadow's edge the light falls over this share of the patch, and this much of it in one direction."""
TOUCHING_MM = 2.26
"""From a patch to a rim: the tolerance for a touch, less the patch's blurred edge."""
BLURRED_EDGE_MM = 1
FULL_INK = 0.55
"""A rim is inked where it has this share of its ring's darkness. The grain of a finger is fainter."""
SEEN_THROUGH = 0.75
WHOLLY_SEEN = 0.8
"""A patch hides nothing if this share of the rims in it is inked, or this share of each ring in it."""
SCRIBBLE_INK = 45
"""The least mean ink in the middle of a ring that is scribbled over, out of 255."""
MANY_RAYS = 32
ALL_SEEN = 0.95
SMALLEST_RING_MM = 0.7 * PENNY
FREE_SPOT_MM = 2 * PENNY
"""A page with no free spot this wide is full, or nearly."""
RIM_MM = 3
"""The band along a rim that belongs to its ring."""


class Patch(NamedTuple):
    mask: Array
    body: Array
    """Without its blurred edge, and the soft shadow that a thing casts round itself."""


class Cover(NamedTuple):
    """In pixels of the flat picture."""

    centre: Array
    """Of the part that lies among the rings."""
    radius: float
    hidden: Array
    """For each ring, whether its digit lies under the cover, or the ring is the cover's own edge."""
    may_hide: bool
    """False for a coin on a free spot."""


def _disc(width: float) -> Array:
    side = 2 * round(width / 2) + 1
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side))


def _square(side: float) -> Array:
    return np.ones((round(side),) * 2, np.uint8)


def _core(mask: Array) -> Array:
    return cv2.erode(mask, _disc(NARROWEST_MM - 2)) > 0


def _wide_parts(mask: Array, area: Array) -> Array:
    return cv2.morphologyEx(mask.view(np.uint8) & area, cv2.MORPH_OPEN, _disc(NARROWEST_MM))


def _walled_off(slopes: Array, area: Array, inked: Array) -> Array:
    """What cannot be reached from the `inked` points without crossing a sharp edge."""
    calm = (np.hypot(*slopes).max(2) < SHARP_EDGE) & (area > 0)
    count, regions = cv2.connectedComponents(calm.view(np.uint8), connectivity=4)
    is_paper = np.bincount(pixels_at(regions, inked), minlength=count) >= FEWEST_RAYS
    is_paper[0] = False
    return np.asarray(~is_paper[regions])


def _reflections(light: Array, area: Array) -> Array:
    """A reflection has no sharp edge, but is burnt out, and brighter than the paper on every side."""
    brightness = np.where(area > 0, light.mean(2), np.inf).astype(np.float32)
    # Beside a coin or a blot, plain paper would stand out.
    even = cv2.morphologyEx(brightness, cv2.MORPH_CLOSE, _square(1.3 * PENNY))
    surround = cv2.morphologyEx(even, cv2.MORPH_OPEN, _square(GLARE_SURROUND_MM))
    return np.asarray((area > 0) & (light.min(2) > np.log(240)) & (brightness > surround + GLARE))


def _white_pens(light: Array, area: Array) -> Array:
    """A white pen has no sharp edge either, but is long, straight and dimmer than the paper beside it."""
    brightness = np.where(area > 0, light.mean(2), 0).astype(np.float32)
    dim = cv2.morphologyEx(brightness, cv2.MORPH_BLACKHAT, _square(WIDEST_PEN_MM)) > WHITE_PEN_SHADE
    strips = np.zeros_like(area)
    for contour in cv2.findContours(_wide_parts(dim, area), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        width, length = sorted(cv2.minAreaRect(contour)[1])
        if length > SHORTEST_PEN_MM and width < WIDEST_PEN_MM:
            cv2.fillPoly(strips, [contour], 1)
    return strips > 0


def _is_shadows_edge(slopes: Array) -> bool:
    """`slopes` are a patch's, across and down by pixel."""
    steepness = np.hypot(*slopes)
    sloping = (steepness > SHARP_EDGE / 2).mean() > SHADOW_SLOPING
    return bool(sloping and np.hypot(*slopes.mean(1)) > SHADOW_ONE_WAY * steepness.mean())


def _body(light: Array, mask: Array, area: Array) -> Array | None:
    """None if the patch does not stand out."""
    around = cv2.dilate(mask, _disc(5)) & ~mask & area
    core = _core(mask)
    if not around.any() or not core.any():
        return None
    apart = abs(light - np.median(light[core], axis=0)).max(2)
    contrast = np.percentile(apart[around > 0], 25)
    if contrast <= np.interp(mask.sum(), *CONTRAST_BY_MM2):
        return None
    return cv2.erode((core & (apart < contrast / 2)).view(np.uint8), _disc(2)) > 0


def _odd_patches(paper: Array, area: Array, inked: Array) -> Iterator[Patch]:
    """`area` is where to look, and `inked` are points on the rims."""
    small = cv2.resize(paper, area.shape[::-1], interpolation=cv2.INTER_AREA)
    # Where markers meet, they leave a blot that is wider than a stroke.
    light = light_of(cv2.morphologyEx(small, cv2.MORPH_CLOSE, _disc(NARROWEST_MM - 2)))
    slopes = np.array([cv2.Sobel(light, -1, *way, scale=1 / 8) for way in ((1, 0), (0, 1))])
    odd = _walled_off(slopes, area, inked) | _reflections(light, area) | _white_pens(light, area)
    numbers = cv2.connectedComponents(_wide_parts(odd, area))[1]
    for number in 1 + np.flatnonzero(np.bincount(numbers.ravel())[1:] >= SMALLEST_MM2):
        mask = (numbers == number).view(np.uint8)
        body = _body(light, mask, area)
        if body is not None and not _is_shadows_edge(slopes[:, mask > 0].mean(2)):
            yield Patch(mask, body)


def _takes_last_room(patch: Patch, centres: Array, area: Array) -> bool:
    """Whether it lies where a lone 5 would fit, on a full page. Someone will have drawn that 5."""
    free = area & (1 - patch.mask)
    for x, y in centres.round().astype(int).tolist():
        cv2.circle(free, (x, y), round(PENNY / 2), 0, -1)
    room, cover = (
        cv2.distanceTransform(np.pad(mask, 1), cv2.DIST_L2, 5).max() for mask in (free, patch.mask)
    )
    return bool(cover > SMALLEST_RING_MM / 2 and room < FREE_SPOT_MM / 2)


def _cover(patch: Patch, finds: Finds, inked: Array, area: Array) -> Cover | None:
    """None if the patch can hide no ring, or if the rings show through it."""
    rings, legible = finds.rims.rings, finds.legible()
    outlines, centres = finds.rims.outlines / PIXELS_PER_MM, rings.centres / PIXELS_PER_MM
    distances = pixels_at(cv2.distanceTransform(1 - patch.mask, cv2.DIST_L2, 5), outlines)
    touching, inside = distances.min(1) < TOUCHING_MM, pixels_at(patch.mask, centres) > 0
    own_edge = inside & (distances.max(1) < BLURRED_EDGE_MM)
    rims_under = pixels_at(patch.body, outlines) & legible[:, None]
    rings_under = pixels_at(patch.body, centres) & ~own_edge
    plain = legible & (inked.mean(1) > WHOLLY_SEEN) & (rings.confidence > PLAIN_RING)
    rims_show = rims_under.sum() >= FEWEST_RAYS and inked[rims_under].mean() > SEEN_THROUGH
    # A narrow shadow has hardly any body, so there the rims anywhere but on its edge must show.
    within = inked[pixels_at(_core(patch.mask), outlines) & legible[:, None]]
    rims_show |= len(within) >= MANY_RAYS and within.mean() > ALL_SEEN
    if rims_show or (rings_under.any() and plain[rings_under].all()):
        return None
    may_hide = bool(touching[~own_edge].any()) or _takes_last_room(patch, centres, area)
    if not (may_hide or touching.any()):
        return None
    points = np.argwhere(patch.mask)[:, ::-1]
    nearby = np.linalg.norm(points[:, None] - centres[touching], axis=2).min(1, initial=np.inf) < 1.5 * PENNY
    centre, radius = cv2.minEnclosingCircle(points[nearby if nearby.any() else ~nearby].astype("f"))
    place = np.multiply(centre, PIXELS_PER_MM), radius * PIXELS_PER_MM
    return Cover(*place, own_edge | (inside & ~legible), may_hide)


def _pale_covers(finds: Finds, covers: list[Cover]) -> list[Cover]:
    """Something as pale as the paper shows only in the neighbouring rings that it cuts short."""
    broken = finds.rims.rings.centres[finds.wholeness < WHOLE_RING]
    for cover in covers:
        broken = broken[np.hypot(*(broken - cover.centre).T) > cover.radius + 2 * RING_RADIUS]
    close = np.linalg.norm(broken[:, None] - broken, axis=2) < 3 * PENNY * PIXELS_PER_MM
    if not (close.sum(1) > 1).any():
        return []
    centre, radius = cv2.minEnclosingCircle(broken[close[close.sum(1).argmax()]].astype("f"))
    hidden = np.zeros(len(finds.wholeness), bool)
    return [Cover(np.array(centre), radius + RING_RADIUS, hidden, may_hide=True)]


def find_covers(ink: Array, paper: Array, page: Page, drawing: Drawing) -> list[Cover]:
    """`ink` and `paper` are those of the flat picture."""
    area, finds, rims = playing_area(page), drawing.atoms, drawing.atoms.rims
    for centre, outline in zip(drawing.crossed_out.rings.centres, drawing.crossed_out.outlines, strict=True):
        # A scribble leaves blots. A coin on an atom looks much like one, but has no strokes in it.
        if cv2.getRectSubPix(ink, (RING_RADIUS, RING_RADIUS), centre.tolist()).mean() > SCRIBBLE_INK:
            outline = (outline / PIXELS_PER_MM).astype(np.int32)
            cv2.polylines(cv2.fillPoly(area, [outline], 0), [outline], True, 0, RIM_MM)
    darkness = sampled(ink, rims.outlines).mean(2)
    inked = rims.inked & (darkness > FULL_INK * np.percentile(darkness, 70, axis=1, keepdims=True))
    on_paper = rims.outlines[inked & rims.own & finds.legible()[:, None]] / PIXELS_PER_MM
    covers = [
        cover for patch in _odd_patches(paper, area, on_paper) if (cover := _cover(patch, finds, inked, area))
    ]
    return covers + _pale_covers(finds, covers)
