"""Finds the rings in a picture of ink."""

from dataclasses import dataclass

import cv2
import numpy as np

from referee.vision import networks
from referee.vision.geometry import Array, projected, resizing
from referee.vision.molecule.ink import FINDER_SHRINK, finder_input, shrunk_for_finder

CELL = 4
"""The finder answers once for each square of this many pixels."""
FAINTEST = 0.2
"""Below this confidence a find is not even a doubt."""
SAME_RING = 0.55
"""Two finds are one ring where their centres are within this share of the larger radius."""
_BORDER = 8
_UNIT_RADIUS = 15
_MOST_CELLS = 6000


@dataclass(frozen=True)
class Rings:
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
        return np.asarray(np.sqrt(np.abs(np.linalg.det(self.axes))))

    def mapped(self, homography: Array) -> "Rings":
        centres = projected(homography, self.centres)
        depth = self.centres @ homography[2, :2] + homography[2, 2]
        slopes = (homography[:2, :2] - centres[:, :, None] * homography[2, :2]) / depth[:, None, None]
        return Rings(centres, slopes @ self.axes, self.confidence)

    def mirrored(self) -> "Rings":
        """The same rings, whose insides are cut out the other way round."""
        return Rings(self.centres, self.axes * [-1, 1], self.confidence)

    def shapes(self) -> Array:
        """For each ring, the logarithm of its radius and two numbers that are 0 where it is round."""
        square = self.axes @ self.axes.transpose(0, 2, 1)
        wide, tall, skew = square[:, 0, 0], square[:, 1, 1], square[:, 0, 1]
        return np.column_stack([np.log(self.radii), (wide - tall) / (wide + tall) / 2, skew / (wide + tall)])


def stretched(log_radius: Array, wide: Array, skew: Array) -> Array:
    """The axes that have these `Rings.shapes`."""
    even = np.sqrt(1 + wide**2 + skew**2)
    axes = np.moveaxis(np.array([[even + wide, skew], [skew, even - wide]]), (0, 1), (-2, -1))
    return np.asarray(axes * np.exp(log_radius)[..., None, None])


def find_rings(ink: Array) -> Rings:
    small = shrunk_for_finder(ink)
    below, beside = (_BORDER + -side % 8 for side in small.shape[:2])
    padded = cv2.copyMakeBorder(small, _BORDER, below, _BORDER, beside, cv2.BORDER_CONSTANT)
    said = networks.run("rings", finder_input(padded[None]))[0]
    rows, columns = np.nonzero(said[0] > np.log(FAINTEST / (1 - FAINTEST)))
    cells = np.vstack([said[:, rows, columns], columns * CELL - _BORDER, rows * CELL - _BORDER]).T
    cells = cells[np.argsort(-cells[:, 0])[:_MOST_CELLS]]
    chances = 1 / (1 + np.exp(-cells[:, 0]))
    radii = _UNIT_RADIUS * np.exp(cells[:, 3])
    votes = np.column_stack([cells[:, 6:] + cells[:, 1:3] * radii[:, None], np.log(radii), cells[:, 4:6]])
    found = []
    unclaimed = np.arange(len(votes))
    while len(unclaimed):
        best = unclaimed[0]
        apart = np.hypot(*(votes[unclaimed, :2] - votes[best, :2]).T)
        same = apart <= SAME_RING * radii[best]
        weights = chances[unclaimed[same]] ** 2
        found.append([*(weights @ votes[unclaimed[same]] / weights.sum()), chances[best]])
        unclaimed = unclaimed[~same]
    table = np.array(found).reshape(-1, 6)
    return Rings(table[:, :2], stretched(*table[:, 2:5].T), table[:, 5]).mapped(resizing(FINDER_SHRINK))
