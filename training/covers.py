"""Things that lie on a page when it is photographed. Lengths are millimetres."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from referee.vision.geometry import Array, projected, rotation
from training.paper import smooth_noise

PENNY = 19.05
COVERS = ("penny", "thumb", "pen", "glare")
# Blue, green and red.
_METALS = ((60, 105, 175), (45, 75, 120), (165, 165, 168), (80, 160, 190))
_SKINS = ((165, 185, 235), (125, 155, 205), (85, 120, 170), (50, 70, 105))
_PLASTICS = ((130, 50, 25), (30, 30, 32), (40, 40, 190), (30, 190, 235), (215, 215, 215), (70, 130, 30))
_TURNS = np.linspace(0, 2 * np.pi, 40, endpoint=False)
_CIRCLE = np.column_stack([np.cos(_TURNS), np.sin(_TURNS)])


class Cover(NamedTuple):
    kind: str
    outline: Array


def cover_at(kind: str, at: Array, angle: float, rng: Generator) -> Cover:
    """It hides the point `at`. A thumb or a pen stretches from there towards `angle`."""
    if kind == "thumb":
        outline = _CIRCLE * [11, rng.uniform(8.5, 11)] + np.outer(_CIRCLE[:, 0] > 0, [70, 0])
    elif kind == "pen":
        half, length = rng.uniform(3.8, 6), rng.uniform(120, 145)
        outline = np.array([[-14, 0], [0, -half], [length, -half], [length, half], [0, half]])
        outline -= [rng.uniform(0, 60), 0]
    else:
        outline = _CIRCLE * (PENNY / 2 if kind == "penny" else rng.uniform(11, 24, 2))
    return Cover(kind, outline @ rotation(angle).T + at)


def lay(picture: Array, cover: Cover, to_pixels: Array, rng: Generator) -> None:
    """Draws it into the picture. Glare goes on after the light, and the rest before."""
    corners = projected(to_pixels, cover.outline)
    unit = np.sqrt(cv2.contourArea(corners.astype(np.float32)) / cv2.contourArea(cover.outline.astype("f")))
    low = np.maximum(corners.min(0) - 12 * unit, 0).astype(int)
    high = (corners.max(0) + 12 * unit).astype(int)
    part = picture[low[1] : max(high[1], 0), low[0] : max(high[0], 0)]
    if not part.size:
        return
    inside = cv2.fillPoly(np.zeros(part.shape[:2], np.float32), [(corners - low).astype(np.int32)], 1)

    def softened(width: float) -> Array:
        side = 2 * round(width * unit) + 1
        return cv2.blur(cv2.blur(inside, (side, side)), (side, side))[..., None]

    if cover.kind == "glare":
        part[:] = part + (255 - part) * np.minimum(1.25 * softened(rng.uniform(1, 4)), 1)
        return
    tones = {"penny": _METALS, "thumb": _SKINS, "pen": _PLASTICS}[cover.kind]
    colour = np.array(tones[rng.integers(len(tones))]) * rng.uniform(0.8, 1.05)
    height = {"penny": 0.5, "thumb": 2.5, "pen": 1.8}[cover.kind]
    aside = np.column_stack([np.eye(2), rng.normal(0, height, 2) * unit])
    shadow = cv2.warpAffine(softened(height), aside, inside.shape[::-1])[..., None]
    figure = 0.7 + 0.3 * softened(2) + 0.05 * smooth_noise(inside.shape, 1.2 * unit, rng)[..., None]
    shaded, edge = part * (1 - rng.uniform(0.1, 0.4) * shadow), softened(0.15)
    part[:] = np.clip(shaded * (1 - edge) + colour * figure * edge, 0, 255)
