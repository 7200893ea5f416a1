"""One network finds the rings in a picture of ink, and another traces each ring's stroke as it was drawn."""

from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from referee.vision import networks
from referee.vision.geometry import Array, pixels_at, projected, resizing, sampled
from referee.vision.molecule.ink import FINDER_SHRINK, finder_input, shrunk_for_finder

CELL_PIXELS = 4
"""The finder answers once for each square of this size."""
UNIT_RADIUS = 15
"""The finder gives a radius as a multiple of this many pixels."""
PADDING_PIXELS = 8
MOST_CELLS = 6000
LEAST_CONFIDENCE = 0.2
SURE_RING = 0.9
"""The finder's confidence from which a ring needs nothing else to speak for it."""
SAME_RING = 0.55
"""Two finds are one ring where their centres are within this share of its radius."""

RAYS = 48
"""The tracer looks for the stroke along this many rays from a ring's centre."""
RAY_STEPS = np.linspace(0.5, 1.5, 32, dtype=np.float32)
"""Where each ray is sampled, in radii."""
RAY_ANGLES = np.arange(RAYS) * 2 * np.pi / RAYS
WRAP = 10
"""Rays that are repeated at each end of an unrolled rim, so that the tracer sees round the seam."""
STROKE_WIDTH = 0.08
"""Samples within this share of the radius belong to one stroke."""
DIGIT_AREA = 0.82
"""Within this share of the way to its rim, a ring holds only its digit."""


@dataclass(frozen=True)
class Rings:
    """Ellipses."""

    centres: Array
    axes: Array
    """For each ring, the matrix that maps the unit circle to it."""
    confidence: Array

    def __len__(self) -> int:
        return len(self.centres)

    def __getitem__(self, chosen: Array | np.bool_) -> "Rings":
        return Rings(self.centres[chosen], self.axes[chosen], self.confidence[chosen])

    @property
    def radii(self) -> Array:
        (a, b), (c, d) = self.axes.transpose(1, 2, 0)
        return np.asarray(np.sqrt(abs(a * d - b * c)))

    def mapped(self, homography: Array) -> "Rings":
        centres = projected(homography, self.centres)
        depth = self.centres @ homography[2, :2] + homography[2, 2]
        slopes = (homography[:2, :2] - centres[:, :, None] * homography[2, :2]) / depth[:, None, None]
        return Rings(centres, slopes @ self.axes, self.confidence)

    def mirrored(self) -> "Rings":
        """The same rings, whose insides are cropped the other way round."""
        return Rings(self.centres, self.axes * [-1, 1], self.confidence)

    def shapes(self) -> Array:
        """For each ring, the logarithm of its radius and two numbers that are 0 where it is round."""
        square = self.axes @ self.axes.transpose(0, 2, 1)
        wide, tall, skew = square[:, 0, 0], square[:, 1, 1], square[:, 0, 1]
        return np.column_stack([np.log(self.radii), (wide - tall) / (wide + tall) / 2, skew / (wide + tall)])

    def rays(self) -> Array:
        """By ring and ray, the way from the centre to the ellipse."""
        directions = np.column_stack([np.cos(RAY_ANGLES), np.sin(RAY_ANGLES)])
        return np.asarray(directions @ self.axes.transpose(0, 2, 1))


class Rims(NamedTuple):
    """Rings as they were drawn. All but `rings` are by ring and ray, in pixels."""

    rings: Rings
    outlines: Array
    errors: Array
    """How far the outline may be from the stroke."""
    inked: Array
    """Whether there is ink on the rim, perhaps a neighbour's."""
    own: Array
    """Whether the ring's own stroke lies there, clear of others."""

    def only(self, chosen: Array) -> "Rims":
        return Rims(self.rings[chosen], *(part[chosen] for part in self[1:]))

    def levels(self, picture: Array) -> Array:
        """The median of a grey picture along each rim."""
        return np.asarray(np.median(pixels_at(picture, self.outlines), axis=1))


def axes_of(log_radius: Array, wide: Array, skew: Array) -> Array:
    """The inverse of `Rings.shapes`."""
    even = np.sqrt(1 + wide**2 + skew**2)
    axes = np.moveaxis(np.array([[even + wide, skew], [skew, even - wide]]), (0, 1), (-2, -1))
    return np.asarray(axes * np.exp(log_radius)[..., None, None])


def find_rings(ink: Array) -> Rings:
    """Each cell inside a ring votes for that ring's place and shape."""
    small, pad = shrunk_for_finder(ink), PADDING_PIXELS
    below, beside = (pad + -side % 8 for side in small.shape[:2])
    padded = cv2.copyMakeBorder(small, pad, below, pad, beside, cv2.BORDER_CONSTANT)
    output = networks.run("rings", finder_input(padded[None]))[0]
    rows, columns = np.nonzero(output[0] > np.log(LEAST_CONFIDENCE / (1 - LEAST_CONFIDENCE)))
    cells = np.vstack([output[:, rows, columns], columns * CELL_PIXELS - pad, rows * CELL_PIXELS - pad]).T
    cells = cells[np.argsort(-cells[:, 0])[:MOST_CELLS]]
    chances = 1 / (1 + np.exp(-cells[:, 0]))
    radii = UNIT_RADIUS * np.exp(cells[:, 3])
    votes = np.column_stack([cells[:, 6:] + cells[:, 1:3] * radii[:, None], np.log(radii), cells[:, 4:6]])
    found = []
    unclaimed = np.arange(len(votes))
    while len(unclaimed):
        best = unclaimed[0]
        same = np.hypot(*(votes[unclaimed, :2] - votes[best, :2]).T) <= SAME_RING * radii[best]
        weights = chances[unclaimed[same]] ** 2
        found.append([*(weights @ votes[unclaimed[same]] / weights.sum()), chances[best]])
        unclaimed = unclaimed[~same]
    table = np.array(found).reshape(-1, 6)
    return Rings(table[:, :2], axes_of(*table[:, 2:5].T), table[:, 5]).mapped(resizing(FINDER_SHRINK))


def unrolled(ink: Array, rings: Rings) -> Array:
    """The ink about each rim, by ring, ray, step and colour."""
    return sampled(ink, rings.centres[:, None, None] + rings.rays()[:, :, None] * RAY_STEPS[:, None])


def wrapped(unrolled_rims: Array) -> Array:
    return unrolled_rims[:, np.arange(-WRAP, RAYS + WRAP) % RAYS]


def trace_rims(ink: Array, rings: Rings) -> Rims:
    output = networks.run("rims", finder_input(wrapped(unrolled(ink, rings))))[..., 0].transpose(0, 2, 1)
    chances, inked, own = networks.softmax(output[..., :-2]), output[..., -2] > 0, output[..., -1] > 0
    # Where two strokes are both likely, their mean would be on neither.
    near = chances * (abs(RAY_STEPS - RAY_STEPS[chances.argmax(2), None]) < STROKE_WIDTH)
    reaches = near @ RAY_STEPS / near.sum(2)
    errors = (chances * abs(RAY_STEPS - reaches[..., None])).sum(2) * rings.radii[:, None]
    outlines = rings.centres[:, None] + rings.rays() * reaches[..., None]
    return Rims(fit_ellipses(outlines, rings.confidence), outlines, errors, inked, own)


def fit_ellipses(outlines: Array, confidence: Array) -> Rings:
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
    mask = np.zeros(ink.shape[:2], np.uint8)
    for polygon in (centres + DIGIT_AREA * (outlines - centres)).round().astype(np.int32):
        cv2.fillPoly(mask, [polygon], 1)
    return cv2.copyTo(ink, mask)
