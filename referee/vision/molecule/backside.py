"""Tells what shows through from the back of the page from pencil and pale ink on its front.

Both are faint. But the paper also blurs what is on its back, mirrors its digits, and lets it run across the
rings on the front. Each sign adds to the logarithm of the odds that a faint ring is on the back.
"""

import cv2
import numpy as np

from referee.vision.geometry import Array
from referee.vision.molecule.colours import compressed, tint_of
from referee.vision.molecule.digits import mirror_gains
from referee.vision.molecule.ink import PIXELS_PER_MM, grey_of
from referee.vision.molecule.pens import SAME_COLOUR, Inks
from referee.vision.molecule.rings import Rims, Rings

FAINT = 0.6
EVEN_FAINTNESS = 0.3
"""Shares of the darkness of the sheet's dark rings: the most that shows through, and where odds are even."""
FAINTNESS_WEIGHT = 3.0
EVEN_BLUR = 1.12
"""The odds are even where a ring is this many times as blurred as the dark rings near it."""
BLUR_WEIGHT = 15.0
NEIGHBOURS = 5
SAME_DARKNESS = 0.25
"""One pen's rings differ in darkness by about this share."""
CROSSING = 0.72
"""Two rings cross where their centres are nearer than this share of their summed radii."""
CROSSING_WEIGHT = 12.0
STRONGEST_SIGN = 4.0
"""No one sign counts for more, so that none removes a ring without another."""
ON_THE_BACK = 4.5
PERHAPS_ON_THE_BACK = 1.0
"""From these sums of the signs, a ring is left out, or is asked about."""
SEEN_ELSEWHERE = 2.5
"""What the doubtful rings gain once others are clearly on the back."""
SHARP_MM = 0.6
"""What is on the back is blurred by more than this."""
BELOW_FRONT, ABOVE_BACK = 0.6, 1.3
"""Ink is kept from this share of the faintest ring on the front, or this many times a strong one behind."""
_NEAR = np.ones((3, 3), np.uint8)


def faintness(inks: Inks) -> Array:
    """Each ring's darkness as a share of the third darkest's, since a game may have only just begun."""
    darkness = np.maximum(inks.darkness(), 1)
    return np.asarray(darkness / np.sort(darkness)[-3:][0])


def back_odds(ink: Array, rings: Rings, inks: Inks, by_angle: Array) -> Array:
    """For each ring, the logarithm of the odds that it is on the back."""
    darkness, blurs, odds = faintness(inks), inks.blurs(), np.full(len(rings), -np.inf)
    faint = darkness < FAINT
    if not faint.any():
        return odds
    apart = np.linalg.norm(rings.centres[faint, None] - rings.centres[~faint], axis=2)
    # The focus may change across a page, so the blur is compared nearby.
    usual_blur = np.median(blurs[~faint][apart.argsort(1)[:, :NEIGHBOURS]], axis=1)
    signs = [
        FAINTNESS_WEIGHT * np.log(EVEN_FAINTNESS / darkness[faint]),
        BLUR_WEIGHT * np.log(blurs[faint] / usual_blur / EVEN_BLUR),
    ]
    if (np.sum(signs, axis=0) < -STRONGEST_SIGN / 2).all():
        return odds
    # One digit or one crossing says little, so rings in the same ink pool theirs.
    tints = compressed(tint_of(inks.profiles[faint].sum(1))) / SAME_COLOUR
    looks = np.column_stack([tints, np.log(darkness[faint]) / SAME_DARKNESS])
    alike = np.exp(-((looks[:, None] - looks) ** 2).sum(2) / 2)
    pooling = alike / (alike.sum(1, keepdims=True) + 2)
    crosses = (apart < CROSSING * (rings.radii[faint, None] + rings.radii[~faint])).any(1)
    signs += [pooling @ mirror_gains(ink, rings[faint], by_angle[faint]), CROSSING_WEIGHT * pooling @ crosses]
    odds[faint] = np.clip(signs, -STRONGEST_SIGN, STRONGEST_SIGN).sum(0)
    return np.asarray(odds + SEEN_ELSEWHERE * (odds > PERHAPS_ON_THE_BACK) * (odds > ON_THE_BACK).any())


def sharpness(grey: Array) -> Array:
    """High on and beside a stroke on the front of the page, and low on one behind."""
    return cv2.dilate(cv2.subtract(grey, cv2.GaussianBlur(grey, (0, 0), SHARP_MM * PIXELS_PER_MM)), _NEAR)


def without_back(ink: Array, front: Rims, back: Rims) -> Array:
    """Only the strokes that are sharper or darker than those of the rings on the back."""
    sharp = sharpness(grey := grey_of(ink))
    least_sharp = min(BELOW_FRONT * front.levels(sharp).min(), ABOVE_BACK * back.levels(sharp).max())
    kept = (sharp > least_sharp) | (grey > ABOVE_BACK * back.levels(grey).max())
    return ink_along(ink, kept)


def ink_along(ink: Array, strokes: Array) -> Array:
    """The ink of those strokes and of their edges, on blank paper."""
    return cv2.copyTo(ink, cv2.dilate(strokes.view(np.uint8), _NEAR))
