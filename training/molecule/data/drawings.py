"""Real rings and real paper."""

import json
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from referee.vision.geometry import Array
from referee.vision.molecule.ink import ink_of
from training.molecule.rings import Ring

KEPT_BACK = ("u09", "u10", "u17", "vly")
"""Drawers whose rings no model learns from, so that sheets to measure on can use them."""


class InkedRing(NamedTuple):
    """A photographed ring."""

    ink: Array
    centre: Array
    radii: Array
    empty: bool


def read_rings(data: Path, keep_back: bool) -> list[Ring]:
    rings = []
    for row in map(json.loads, (data / "training/freehand-rings.jsonl").read_text().splitlines()):
        if (row["drawer"] in KEPT_BACK) == keep_back:
            ring = Ring(np.array(row["outline"]), [])
            for x, y in (np.array(stroke).T for stroke in row["strokes"]):
                angles = np.arctan2(y, x)
                ring.strokes.append(np.column_stack([angles, np.hypot(x, y) / ring.reach_at(angles)]))
            rings.append(ring)
    return rings


def read_inked_rings(data: Path) -> list[InkedRing]:
    rings = []
    for row in map(json.loads, (data / "training/rings.jsonl").read_text().splitlines()):
        low, high = np.reshape(row["box"], (2, 2))
        ink = ink_of(cv2.imread(str(data / "training" / row["file"])))
        # The box goes round the outside of the stroke.
        rings.append(InkedRing(ink, (low + high) / 2, 0.47 * (high - low), row["empty"]))
    return rings


def read_papers(data: Path) -> list[Array]:
    """The ink on photographed paper: its ruling, its grain, and writing with no ring in it."""
    return [ink_of(cv2.imread(str(path))) for path in sorted((data / "training/paper").glob("*.jpg"))]
