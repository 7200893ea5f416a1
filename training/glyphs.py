"""Characters as pen strokes: our own shapes, and the ways in which a hand varies any shape."""

import numpy as np
from numpy.random import Generator

from referee.vision.geometry import Array

Glyph = list[Array]
"""Strokes of (x, y) points, y downwards."""

# A point is two digits, x and y, on a grid of ten. `|` lifts the pen or turns a sharp corner.
_SHAPES = {
    "1": ["40 49", "50 49", "22 50|50 59", "22 40|40 49|19 79", "07 33 50|50 59", "14 50|50 49"],
    "2": [
        "12 30 60 72 55 19|19 89",
        "12 40 62 56 29 08 16 47 79",
        "11 40 61 63 18|18 48 88",
        "23 11 40 62 47 19 07 26 58 88",
        "10 70|70 19|19 89",
        "21 50 62 37 18 06 25 57 79",
        "04 31 60 62 38|38 68 87",
    ],
    "3": [
        "11 40 61 53 34|34 65 77 59 18",
        "10 70|70 34|34 64 77 49 18",
        "20 50 62 34|34 66 58 29",
        "11 50 62 35 34 64 77 49 08",
        "10 60|60 33|33 55 57 29",
        "21 41 52 34 55 67 48 18",
    ],
    "4": [
        "50 06|06 86|50 59",
        "10 15|15 75|60 69",
        "30 06|06 86|53 59",
        "10 04 25 64|60 59",
        "69 60|60 05|05 85",
    ],
    "5": [
        "70 20|20 14|14 43 75 68 39 08",
        "20 14|14 54 66 49 18|20 80",
        "80 30|30 23|23 55 57 39 18",
        "70 31 23 55 67 49 18",
        "30 24|24 55 57 29 07|41 90",
        "20 15|15 44 66 58 29|22 71",
        "30 34 56 48 18|30 80",
    ],
    "0": ["40 12 05 18 49 78 85 72 40", "50 21 15 28 49 67 73 50 31", "40 13 17 49 77 73 40|70 19"],
    "6": [
        "60 31 14 17 49 77 65 35 17",
        "50 23 16 39 68 65 45 27 29",
        "71 50 22 16 29 59 77 55 15",
        "40 15 18 49 77 55 37",
    ],
    "7": ["00 80|80 39|25 75", "02 00|00 80|80 55 49", "00 80|80 29", "10 41 80|80 49|25 85"],
    "8": ["61 40 11 23 66 68 49 18 26 63 61", "40 22 44 62 40|44 17 49 77 44"],
    "9": ["71 40 12 24 54 71|71 76 49 18", "70 30 12 34 72|70 69", "71 40 12 35 73 71|71 57 39"],
    "?": ["12 40 72 45 47|49 49"],
    "+": ["05 95|40 49"],
}


def centred(glyph: Glyph) -> Glyph:
    """About the origin, with the longer side 1."""
    points = np.concatenate(glyph)
    low, high = points.min(0), points.max(0)
    return [(stroke - (low + high) / 2) / max((high - low).max(), 1e-6) for stroke in glyph]


def smoothed(stroke: Array, rounds: int = 1) -> Array:
    """The four-point scheme: a curve through the points that are given."""
    for _ in range(rounds if len(stroke) > 1 else 0):
        padded = np.vstack([2 * stroke[0] - stroke[1], stroke, 2 * stroke[-1] - stroke[-2]])
        finer = np.empty((2 * len(stroke) - 1, 2))
        finer[::2] = stroke
        finer[1::2] = (9 * (padded[1:-2] + padded[2:-1]) - padded[:-3] - padded[3:]) / 16
        stroke = finer
    return stroke


def own_glyph(character: str, rng: Generator, style: int | None = None) -> Glyph:
    shapes = _SHAPES[character]
    shape = shapes[(rng.integers(len(shapes)) if style is None else style) % len(shapes)]
    # The same grid point moves alike in every stroke, so that corners stay joined.
    shifts = rng.normal(0, 0.3, (100, 2))
    strokes = [[divmod(int(p), 10) + shifts[int(p)] for p in stroke.split()] for stroke in shape.split("|")]
    return centred([smoothed(np.array(stroke), 3) for stroke in strokes])


def distorted(glyph: Glyph, rng: Generator, strength: float = 1.0) -> Glyph:
    """Another hand: slanted, stretched, warped, with strokes that miss each other a little."""
    linear = np.array([[np.exp(rng.normal(0, 0.16 * strength)), rng.normal(0, 0.14 * strength)], [0, 1]])
    waves, phases = rng.normal(0, 3.5, (2, 4)), rng.uniform(0, 2 * np.pi, 4)
    heights = rng.normal(0, 0.026 * strength, (4, 2))
    strokes = [s + np.sin(s @ waves + phases) @ heights + rng.normal(0, 0.012 * strength, 2) for s in glyph]
    return centred([stroke @ linear.T for stroke in strokes])


def scribble(rng: Generator) -> Glyph:
    """What a player does to an atom drawn by mistake, in units of the ring's diameter."""
    count = rng.integers(8, 26)
    if rng.random() < 0.65:
        along = np.linspace(-0.42, 0.42, count)
        across = np.sqrt(0.27 - along**2) * (-1) ** np.arange(count) * rng.uniform(0.7, 1.15, count)
        return [smoothed(np.column_stack([along + rng.normal(0, 0.03, count), across]), rng.integers(3))]
    if rng.random() < 0.5:
        return [smoothed(rng.uniform(-0.48, 0.48, (count + 6, 2)), rng.integers(4))]
    ends = np.array([[-0.42, -0.42], [0.42, 0.42]])
    return [ends * [side, 1] + rng.normal(0, 0.04, (2, 2)) for side in (1, -1) * rng.integers(1, 3)]
