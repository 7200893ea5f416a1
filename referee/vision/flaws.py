"""What is wrong with a photo as a whole, each with what to do about it."""

from collections import Counter
from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from referee.core.words import listing
from referee.molecule.sheet import PENNY
from referee.vision.ink import RING_RADIUS, Array
from referee.vision.page import FLAT_TO_MM, Page
from referee.vision.rims import Rims
from referee.vision.rings import Rings, projected

SMALLEST_RING = 28
"""Pixels across a ring, below which a digit loses its shape."""
STEEPEST = 0.4
"""A ring that looks narrower than this share of its length is seen too much from the side."""
MOST_BLUR_MM = 0.95
HARD_SHARE = 0.2
"""Where more of the marks than this are hard to read, the photo is at fault."""
CUT_OFF = 0.7
"""A ring whose centre is nearer to the photo's border than this share of its radius is cut off."""
UNEVEN = 1.6
"""Players take turns, so a pen with this many times the atoms of another may be two pens."""
STRAY_MM = (0.55 * PENNY, 4 * PENNY)
"""Unexplained ink that is this large both ways may be an atom. A name is lower; ruling is longer."""


def picture_flaws(rings: Rings, size: Array, zoom: float, page: Page) -> Iterator[str]:
    """`rings` and `size` are in the pixels that were read, each of which is `zoom` pixels of the file."""
    spans = np.linalg.svd(rings.axes, compute_uv=False)
    if np.median(spans[:, 1] / spans[:, 0]) < STEEPEST:
        yield "The photo is taken too much from the side, so take it again from above the page."
    elif 2 * np.median(spans[:, 1]) * zoom < SMALLEST_RING:
        yield "The atoms are too small in this photo, so take it again from closer, or send it at full size."
    inside = np.minimum(rings.centres, size - rings.centres).min(1) / rings.radii
    if page.partial or (inside < CUT_OFF).any():
        yield "Part of the page seems to be cut off, so take the photo again with all of it in view."


def blur_flaws(rims: Rims, chances: Array) -> Iterator[str]:
    cuts = rims.profiles.mean(2)
    # The steepest slope of a blurred stroke is 0.6 of its height over the blur.
    sharpness = np.median(abs(np.diff(cuts, axis=1)).max(1) / np.maximum(np.ptp(cuts, axis=1), 1))
    blur = 0.6 / max(sharpness, 0.01) * PENNY / 2 / RING_RADIUS
    if blur > MOST_BLUR_MM or (chances.max(1) < 0.9).sum() > max(3, HARD_SHARE * len(chances)):
        yield "The photo is too blurred to be sure of, so take it again in good light, holding the camera still."


def pen_flaws(owners: Sequence[str], alike: Sequence[str], players: Sequence[str]) -> Iterator[str]:
    counts = Counter(owners)
    if players:
        if alike or len(counts) < len(players):
            pens = listing(alike or players)
            yield f"The pens {pens} are too alike to tell apart in this photo, so check whose each atom is."
        return
    (busiest, most), (rarest, fewest) = counts.most_common()[0], counts.most_common()[-1]
    advice = "so name the pens with --players, as in --players red,blue."
    if len(counts) == 1:
        yield f"Only one pen can be told apart ({busiest}), {advice}"
    elif alike:
        yield f"The {listing(alike)} atoms may be from two pens that look alike, {advice}"
    elif most > UNEVEN * fewest + 1:
        yield f"There are {most} {busiest} atoms but {fewest} {rarest}: two pens may look alike, {advice}"


def stray_marks(ink: Array, rims: Rims, page: Page) -> Array:
    """The centres, in millimetres, of drawings on the page that are as large as an atom and were not read."""
    faintest = np.percentile(np.ptp(rims.profiles.mean(2), axis=1), 10)
    grey = cv2.transform(ink, np.full((1, 3), 1 / 3))
    left = (grey > np.median(grey[::8, ::8]) + 0.6 * faintest).view(np.uint8)
    for centre, reach in zip(rims.rings.centres, 1.2 * rims.rings.radii + 2 * rims.wobble, strict=True):
        cv2.circle(left, centre.round().astype(int).tolist(), round(reach), 0, -1)
    found = []
    for outline in cv2.findContours(left, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        if len(outline) > 12:
            middle, sides, _ = cv2.minAreaRect(outline)
            at, spans = projected(FLAT_TO_MM, np.array(middle)), np.array(sides) * FLAT_TO_MM[0, 0]
            on_page = (at > 0).all() and (at < page.size).all()
            if on_page and spans.min() > STRAY_MM[0] and spans.max() < STRAY_MM[1]:
                found.append(at)
    return np.array(found).reshape(-1, 2)
