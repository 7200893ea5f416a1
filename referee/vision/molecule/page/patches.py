"""Finds the patches of a page that do not look like its paper, at one pixel to the millimetre.

With the ink wiped off, paper changes its colour only slowly. So whatever a sharp edge parts from the paper
that holds the rings may be a thing on the page, and so may what is brighter or dimmer than all around it.
"""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from referee.molecule.sheet import PENNY
from referee.vision.geometry import Array, pixels_at
from referee.vision.molecule.ink import light_of

SHARP_EDGE = 0.035
"""The change of light in a millimetre, as a logarithm, that no paper shows by itself."""
NARROWEST_MM = 6
"""A pencil is wider than this. A fold or a blot is not."""
SMALLEST_AREA = 150
"""In square millimetres: about half a penny."""
FEWEST_RAYS = 8
"""With ink at this many points of the rims, a region is paper."""
GLARE = 0.07
"""A reflection is this much brighter than the paper around it, as a logarithm."""
GLARE_SURROUND_MM = 71
DIM = 0.035
WIDEST_PEN_MM = 19
SHORTEST_PEN_MM = 65
STANDS_OUT = ((300, 900), (0.06, 0.025))
"""By its area, how much a thing's light must differ from that of the paper on three sides of it."""
ALL_THE_WAY = 0.9
ONE_WAY = 0.55
"""In a shadow's edge the light falls over this share of the patch, and this much in one direction."""


class Patch(NamedTuple):
    mask: Array
    body: Array
    """Without its blurred edge, and the soft shadow that a thing casts round itself."""


def _disc(width: float) -> Array:
    side = 2 * round(width / 2) + 1
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side))


def _square(side: float) -> Array:
    return np.ones((round(side),) * 2, np.uint8)


def _wide(mask: Array, area: Array) -> Array:
    return cv2.morphologyEx(mask.view(np.uint8) & area, cv2.MORPH_OPEN, _disc(NARROWEST_MM))


def _cut_off(slopes: Array, area: Array, inked: Array) -> Array:
    """What cannot be reached from the `inked` points without crossing a sharp edge."""
    calm = (np.hypot(*slopes).max(2) < SHARP_EDGE) & (area > 0)
    count, regions = cv2.connectedComponents(calm.view(np.uint8), connectivity=4)
    is_paper = np.bincount(pixels_at(regions, inked), minlength=count) >= FEWEST_RAYS
    is_paper[0] = False
    return np.asarray(~is_paper[regions])


def _glaring(light: Array, area: Array) -> Array:
    """A reflection has no sharp edge, but is brighter than the paper on every side."""
    brightness = np.where(area > 0, light.mean(2), np.inf).astype(np.float32)
    # Beside a coin or a blot, plain paper would stand out.
    even = cv2.morphologyEx(brightness, cv2.MORPH_CLOSE, _square(1.3 * PENNY))
    surround = cv2.morphologyEx(even, cv2.MORPH_OPEN, _square(GLARE_SURROUND_MM))
    burnt_out = light.min(2) > np.log(240)
    return np.asarray((area > 0) & burnt_out & (brightness > surround + GLARE))


def _dim_strips(light: Array, area: Array) -> Array:
    """A white pen has no sharp edge either, but is long, straight and dimmer than the paper beside it."""
    brightness = np.where(area > 0, light.mean(2), 0).astype(np.float32)
    dim = cv2.morphologyEx(brightness, cv2.MORPH_BLACKHAT, _square(WIDEST_PEN_MM)) > DIM
    strips = np.zeros_like(area)
    for contour in cv2.findContours(_wide(dim, area), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        width, length = sorted(cv2.minAreaRect(contour)[1])
        if length > SHORTEST_PEN_MM and width < WIDEST_PEN_MM:
            cv2.fillPoly(strips, [contour], 1)
    return strips > 0


def _is_shadows_edge(slopes: Array) -> bool:
    """`slopes` are a patch's, across and down by pixel."""
    steepness = np.hypot(*slopes)
    falls = (steepness > SHARP_EDGE / 2).mean() > ALL_THE_WAY
    return bool(falls and np.hypot(*slopes.mean(1)) > ONE_WAY * steepness.mean())


def _body(light: Array, mask: Array, area: Array) -> Array | None:
    """None if the patch does not stand out."""
    around = cv2.dilate(mask, _disc(5)) & ~mask & area
    core = cv2.erode(mask, _disc(NARROWEST_MM - 2)) > 0
    if not around.any() or not core.any():
        return None
    apart = abs(light - np.median(light[core], axis=0)).max(2)
    contrast = np.percentile(apart[around > 0], 25)
    if contrast <= np.interp(mask.sum(), *STANDS_OUT):
        return None
    return cv2.erode((core & (apart < contrast / 2)).view(np.uint8), _disc(2)) > 0


def odd_patches(paper: Array, area: Array, inked: Array) -> Iterator[Patch]:
    """`paper` is the flat picture without its ink, `area` where to look, and `inked` points on the rims."""
    small = cv2.resize(paper, area.shape[::-1], interpolation=cv2.INTER_AREA)
    # Where markers meet, they leave a blot that is wider than a stroke.
    light = light_of(cv2.morphologyEx(small, cv2.MORPH_CLOSE, _disc(NARROWEST_MM - 2)))
    slopes = np.array([cv2.Sobel(light, -1, *way, scale=1 / 8) for way in ((1, 0), (0, 1))])
    suspect = _cut_off(slopes, area, inked) | _glaring(light, area) | _dim_strips(light, area)
    numbers = cv2.connectedComponents(_wide(suspect, area))[1]
    for number in 1 + np.flatnonzero(np.bincount(numbers.ravel())[1:] >= SMALLEST_AREA):
        mask = (numbers == number).view(np.uint8)
        body = _body(light, mask, area)
        if body is not None and not _is_shadows_edge(slopes[:, mask > 0].mean(2)):
            yield Patch(mask, body)
