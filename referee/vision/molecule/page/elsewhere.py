"""Counts the drawn rings beyond the page, which show a second game or a page that was found too small."""

import cv2
import numpy as np

from referee.molecule.sheet import PENNY
from referee.vision.geometry import Array, pixels_at, projected, resizing
from referee.vision.molecule.ink import has_paper_tint, light_of
from referee.vision.molecule.page.placing import Page
from referee.vision.molecule.page.survey import Survey

PAPER_SHADE = 0.5
"""How much darker than the page a second sheet may look, as a logarithm."""
PAPER_MARK = 0.25
PLAIN_MARK = 0.75
"""How dark a digit is on paper, and anywhere, as a share of the faint digits on the page."""


def rings_elsewhere(seen: Survey, page: Page, size: Array) -> int:
    """The dots and checks of a tablecloth pass for rings, but hold no digit."""
    places = projected(page.to_mm, seen.rings.centres)
    off = ((places < -PENNY) | (places > np.add(page.size, PENNY))).any(1)
    if off.all() or not off.any():
        return int(off.sum())
    rings = seen.rings.mapped(resizing(seen.paper.shape[1::-1] / size))
    light = light_of(pixels_at(seen.paper, rings.centres))
    brightness = light.mean(1)
    white = has_paper_tint(light, light[~off])
    bright = brightness > np.median(brightness[~off]) - PAPER_SHADE
    middles = zip(rings.centres.tolist(), np.ceil(0.9 * rings.radii).astype(int).tolist(), strict=True)
    marks = np.array([cv2.getRectSubPix(seen.ink, (side, side), centre).max() for centre, side in middles])
    least = np.where(white & bright, PAPER_MARK, PLAIN_MARK) * np.percentile(marks[~off], 10)
    return int((off & (marks > least)).sum())
