"""Separates ink from paper and light, and cuts it up for the networks. Training uses the same steps."""

import cv2
import numpy as np

from referee.molecule.sheet import PENNY
from referee.vision.geometry import Array, rotation

RING_RADIUS = 38
"""Pictures are scaled so that a ring has about this radius in pixels."""
PIXELS_PER_MM = RING_RADIUS / (PENNY / 2)
WIDEST_STROKE_MM = 3.75
"""Anything dark that is wider is a shadow, a coin or the table."""
PAPER_TINT = 0.3
"""How far shade may move the colour of the paper, as a logarithm."""
DARK_NOISE = 6
"""Levels of light that are added before dividing, so that noise on a black table is not ink."""
FAINTEST_INK = 20
"""A crop's contrast is not raised further than for ink of this level, out of 255."""
FINDER_SHRINK = 2.5
CROP_PIXELS = 48
PRINT_PIXELS = 32


def paper_of(picture: Array) -> Array:
    """The picture with every pen stroke wiped off."""
    side = round(WIDEST_STROKE_MM * PIXELS_PER_MM)
    return cv2.morphologyEx(picture, cv2.MORPH_CLOSE, np.ones((side, side), np.uint8))


def light_of(pixels: Array) -> Array:
    """As a logarithm, so that a step looks the same in shade as in full light."""
    return np.asarray(np.log(pixels + np.float32(8)))


def has_paper_tint(light: Array, paper: Array) -> Array:
    """Where `light` has the colour of the samples in `paper`, however bright. Both come from `light_of`."""
    tint = np.median(paper - paper.mean(1, keepdims=True), axis=0)
    return np.asarray(abs(light - light.mean(-1, keepdims=True) - tint).max(-1) < PAPER_TINT)


def ink_of(picture: Array, paper: Array | None = None) -> Array:
    """The share of the paper's light that ink takes away, 0 to 255 in each of blue, green and red."""
    paper = paper_of(picture) if paper is None else paper
    lit = cv2.add(paper, np.full(4, DARK_NOISE, np.float64))
    return cv2.divide(cv2.subtract(paper, picture), lit, scale=255)


def grey_of(ink: Array) -> Array:
    return cv2.transform(ink, np.full((1, 3), 1 / 3))


def shrunk_for_finder(ink: Array) -> Array:
    return cv2.resize(ink, None, fx=1 / FINDER_SHRINK, fy=1 / FINDER_SHRINK, interpolation=cv2.INTER_AREA)


def finder_input(small_inks: Array) -> Array:
    """The square root lifts a faint pencil towards a marker."""
    return np.sqrt(small_inks.transpose(0, 3, 1, 2).astype(np.float32, order="C") / 64)


def crop(ink: Array, centre: Array, axes: Array, turn: float = 0.0) -> Array:
    """The inside of a ring, made round and full in contrast. A digit written at `turn` comes out upright.

    `axes` maps the unit circle to the ring.
    """
    side = CROP_PIXELS
    linear = axes @ rotation(turn) / side
    matrix = np.column_stack([linear, centre - linear @ [side - 0.5, side - 0.5]])
    double = cv2.warpAffine(ink, matrix, (2 * side, 2 * side), flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)
    cut = cv2.resize(double, (side, side), interpolation=cv2.INTER_AREA)
    # The middle sets the contrast, because a neighbour's marker may reach in at the rim.
    middle = cut[side // 5 : -side // 5, side // 5 : -side // 5]
    return cv2.convertScaleAbs(cut, alpha=220 / max(int(middle.max()), FAINTEST_INK))


def reader_input(crops: Array) -> Array:
    return crops.transpose(0, 3, 1, 2).astype(np.float32, order="C") / 128


def as_print(crop: Array) -> Array:
    """A crop of a digit without its ring: black on white, centred and at a standard size."""
    side, darkness = PRINT_PIXELS, grey_of(crop.astype(np.float32))
    darkness = np.clip(darkness / max(darkness.max(), 1) * 1.5 - 0.3, 0, 1).astype(np.float32)
    x, y, width, height = cv2.boundingRect((darkness > 0.5).astype(np.uint8))
    zoom = (side - 6) / max(width, height, CROP_PIXELS / 5)
    shift = (side - 1) / 2 - zoom * np.array([x + (width - 1) / 2, y + (height - 1) / 2])
    placed = cv2.warpAffine(darkness, np.column_stack([np.eye(2) * zoom, shift]), (side, side))
    return np.asarray(255 - 255 * placed).astype(np.uint8)
