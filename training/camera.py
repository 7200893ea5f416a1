"""Simulated tables, light and lenses."""

import cv2
import numpy as np
from numpy.random import Generator

from referee.vision.geometry import Array
from training.paper import smooth_noise

TABLES = ("wood", "dark", "pale", "checked", "dotted", "stone")


def table(shape: tuple[int, int], kind: str, rng: Generator) -> Array:
    height, width = shape
    unit = max(shape) / 100
    if kind in ("wood", "dark"):
        base = np.array([50, 105, 165]) * rng.uniform(0.6, 1.3) if kind == "wood" else rng.uniform(15, 50, 3)
        streaks = rng.standard_normal((rng.integers(60, 400), rng.integers(3, 14)), np.float32)
        figure = cv2.resize(
            streaks if rng.random() < 0.5 else streaks.T.copy(),
            (width, height),
            interpolation=cv2.INTER_CUBIC,
        )
        figure *= rng.uniform(0.03, 0.18)
    elif kind == "checked":
        base, period = rng.uniform(90, 230, 3), rng.uniform(3, 14) * unit
        share = rng.uniform(0.08, 0.5)
        bands = [(np.arange(side) / period % 1 < share).astype(np.float32) for side in shape]
        figure = np.add.outer(*bands) * -rng.uniform(0.15, 0.4)
    elif kind == "stone":
        base = np.full(3, rng.uniform(70, 190))
        figure = (smooth_noise(shape, 0.5 * unit, rng) + smooth_noise(shape, 2 * unit, rng)) * 0.12
    else:
        base = rng.uniform(205, 238) + rng.normal(0, 4, 3) if kind == "pale" else rng.uniform(70, 230, 3)
        figure = smooth_noise(shape, 8 * unit, rng) * 0.012
    surface = cv2.merge([cv2.convertScaleAbs(figure, alpha=tone, beta=tone) for tone in base])
    if kind == "dotted":
        colour, radius = rng.uniform(0, 255, 3).tolist(), round(rng.uniform(1, 5) * unit)
        for x in range(0, width, 3 * radius):
            for y in range(x % 2 * radius, height, 3 * radius):
                cv2.circle(surface, (x, y), radius, colour, -1, cv2.LINE_AA)
    return surface


def lit(picture: Array, rng: Generator, dim: bool = False, shadow: float | None = None) -> Array:
    """Uneven, tinted light. `shadow` is the softness of a shadow's edge, as a share of the picture."""
    side = 256
    light = 1 + smooth_noise((side, side), 160, rng) * rng.uniform(0.02, 0.1)
    shade = np.zeros((side, side), np.float32)
    if shadow is not None:
        corners = rng.uniform(0.2, 0.8, 2) + rng.normal(0, 0.3, (5, 2))
        cv2.fillConvexPoly(shade, cv2.convexHull((corners * side).astype(np.int32)), rng.uniform(0.25, 0.62))
        shade = cv2.GaussianBlur(shade, (0, 0), max(shadow * side, 0.5))
    warmth = rng.uniform(0.15, 0.35) if dim else rng.uniform(-0.15, 0.18)
    tint = np.array([1 - warmth, 1 - abs(warmth) * 0.3, 1 + warmth]) / (1 + abs(warmth))
    level = rng.uniform(0.35, 0.6) if dim else rng.uniform(0.65, 0.95)
    # Shade is lit by the sky or the room, so it has a tint of its own.
    field = cv2.merge(
        [
            light * (1 - shade * depth) * np.float32(level * t)
            for depth, t in zip((0.88, 1, 1.06), tint, strict=True)
        ]
    )
    field = cv2.resize(cv2.convertScaleAbs(field, alpha=230), picture.shape[1::-1])
    return cv2.multiply(picture, field, scale=1 / 230)


def exposed(picture: Array, rng: Generator, blur: float, noise: float, quality: int) -> bytes:
    """The JPEG that a phone would save."""
    picture = cv2.GaussianBlur(picture, (0, 0), blur)
    if rng.random() < 0.4:
        sharpen = rng.uniform(0.2, 0.9)
        picture = cv2.addWeighted(picture, 1 + sharpen, cv2.GaussianBlur(picture, (0, 0), 1.5), -sharpen, 0)
    grain = (rng.standard_normal((128, 128, 1)) * 0.8 + rng.standard_normal((128, 128, 3)) * 0.6) * noise
    height, width = picture.shape[:2]
    tiled = np.tile(grain.round().astype(np.int8), (height // 128 + 1, width // 128 + 1, 1))[:height, :width]
    picture = cv2.add(picture, tiled, dtype=cv2.CV_8U)
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()
