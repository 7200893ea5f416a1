"""Points, homographies and scaled pictures. A point is (x, y) with y downwards; a size is (width, height)."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def projected(homography: Array, points: Array) -> Array:
    mapped = points @ homography[:, :2].T + homography[:, 2]
    return np.asarray(mapped[..., :2] / mapped[..., 2:])


def scaling(factor: float | Array, shift: float | Array = 0.0) -> Array:
    """The homography that multiplies by `factor` and then adds `shift`."""
    matrix = np.eye(3)
    matrix[[0, 1], [0, 1]] = factor
    matrix[:2, 2] = shift
    return matrix


def resizing(factor: float | Array) -> Array:
    """The homography from a picture to its resized copy, where a point is a pixel's centre."""
    return scaling(factor, (factor - 1) / 2)


def rotation(angle: float) -> Array:
    """The 2 × 2 matrix that turns clockwise on the screen."""
    return np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])


def frame_corners(size: Array) -> Array:
    """The corners of a picture, clockwise from the top left."""
    return np.asarray(np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * size - 0.5)


def resized(pixels: Array, factor: float) -> Array:
    # Averaging areas is slow for all but a halving.
    while factor <= 0.5 and min(pixels.shape[:2]) > 3:
        pixels, factor = cv2.resize(pixels, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), factor * 2
    return cv2.resize(pixels, [max(round(side * factor), 8) for side in pixels.shape[1::-1]])


def pixels_at(picture: Array, points: Array) -> Array:
    """The pixel under each point, or the nearest one on the border."""
    x, y = np.moveaxis(points.astype(int), -1, 0)
    return np.asarray(picture[y.clip(0, len(picture) - 1), x.clip(0, picture.shape[1] - 1)])


def sampled(picture: Array, points: Array, border: int = cv2.BORDER_CONSTANT) -> Array:
    """The interpolated colour at each point. The points may be in an array of any shape."""
    places = points.astype(np.float32).reshape(len(points), -1, 2)
    samples = cv2.remap(picture, places[..., 0], places[..., 1], cv2.INTER_LINEAR, borderMode=border)
    return samples.reshape(*points.shape[:-1], -1)
