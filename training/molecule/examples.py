"""Cuts simulated patches into examples for each model."""

import pickle
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from referee.core.files import write_file
from referee.molecule.sheet import PENNY
from referee.vision.geometry import Array, resizing
from referee.vision.molecule import ink
from referee.vision.molecule import rings as rims
from referee.vision.molecule.digits import NO_RING, OTHER
from referee.vision.molecule.rings import Rings, axes_of
from training.molecule.patches import PATCH_MM, Drawn, Material, Patch, make_patch
from training.molecule.rings import Ring

SHARD_PATCHES = 500
SHARDS = 18
CLEAR_MM = 1.3
"""A stroke this far from every other ring shows its own ink alone."""


class View(NamedTuple):
    """For the ring finder."""

    ink: Array
    rings: Rings


class Crop(NamedTuple):
    """For the digit networks."""

    ink: Array
    mark: int
    angle: float


class Rim(NamedTuple):
    """For the tracer, ray by ray."""

    ink: Array
    reach: Array
    inked: Array
    own: Array


class Print(NamedTuple):
    """For Tesseract."""

    picture: Array
    mark: int


KINDS = {"views": View, "crops": Crop, "rims": Rim, "prints": Print}


def _ink(photo: Array, scale: Array) -> Array:
    size = (scale * PATCH_MM).round().astype(int)
    method = cv2.INTER_AREA if size.max() < len(photo) else cv2.INTER_LINEAR
    return ink.ink_of(cv2.resize(photo, size.tolist(), interpolation=method))


def _hidden(patch: Patch, points: Array) -> Array:
    x, y = np.moveaxis(points.astype(int), -1, 0)
    outside = (points < 0).any(-1) | (points >= PATCH_MM).any(-1)
    return outside | patch.hidden[y.clip(0, PATCH_MM - 1), x.clip(0, PATCH_MM - 1)].astype(bool)


def _ovals(atoms: list[Drawn], scale: Array) -> Rings:
    outlines = np.reshape([atom.ring.rim() for atom in atoms], (-1, 72, 2))
    return rims.fit_ellipses(outlines * scale - 0.5, np.ones(len(atoms)))


def _misplaced(rings: Rings, error: float, rng: Generator) -> Rings:
    """As the step before might have found them."""
    errors = rng.normal(0, error, (5, len(rings))) * rng.choice([1, 2], len(rings), p=[0.85, 0.15])
    centres = rings.centres + errors[:2].T * rings.radii[:, None]
    return Rings(centres, rings.axes @ axes_of(*errors[2:]), rings.confidence)


def _rim(patch: Patch, ring: Ring, guess: Rings, view: Array, scale: Array) -> Rim:
    x, y = np.linalg.inv(guess.axes[0]) @ (ring.rim() * scale - 0.5 - guess.centres[0]).T
    reach = np.interp(rims.RAY_ANGLES, np.arctan2(y, x), np.hypot(x, y), period=2 * np.pi)
    points = (guess.centres[0] + guess.rays()[0] * reach[:, None] + 0.5) / scale
    drawn = np.linalg.norm(points[:, None] - np.vstack(ring.path()), axis=2).min(1) < 1
    near = [a.ring for a in patch.atoms if 0 < np.hypot(*(a.ring.centre - ring.centre)) < 2 * PENNY]
    shared = np.any([abs(other.outside(points)) < CLEAR_MM for other in near], axis=0)
    seen = ~_hidden(patch, points)
    return Rim(
        rims.unrolled(view, guess)[0], reach.astype("f"), (drawn | shared) & seen, drawn & ~shared & seen
    )


def _holes(patch: Patch, rng: Generator) -> list[tuple[Array, float]]:
    """Gaps between the rings, which look most like a ring where others close them in."""
    points = rng.uniform(10, PATCH_MM - 10, (60, 2))
    room = np.min([np.full(60, 30), *(atom.ring.outside(points) for atom in patch.atoms)], axis=0)
    return [(points[i], min(1.15 * room[i], 10)) for i in np.argsort(-room)[:1] if room[i] > 3]


def cut(patch: Patch, rng: Generator) -> list[View | Crop | Rim | Print]:
    usual = ink.RING_RADIUS / (PENNY / 2)
    flat = usual * np.exp(rng.normal(0, 0.1) + rng.normal(0, 0.03, 2))
    slanted = usual * np.exp(rng.uniform(-0.85, 0.5) + rng.normal(0, 0.13, 2))
    view = _ink(patch.photo, flat)
    atoms = [atom for atom in patch.atoms if _hidden(patch, atom.ring.rim()).mean() < 0.58]
    shrink = resizing(1 / ink.FINDER_SHRINK)
    examples: list[View | Crop | Rim | Print] = [
        View(ink.shrunk_for_finder(seen), _ovals(atoms, scale).mapped(shrink))
        for seen, scale in ((view, flat), (_ink(patch.photo, slanted), slanted))
    ]
    for centre, radius in patch.blanks + _holes(patch, rng):
        examples.append(Crop(ink.crop(view, centre * flat, np.diag(flat * radius)), NO_RING, np.nan))
    true = _ovals(atoms, flat)
    found, traced = _misplaced(true, 0.035, rng), _misplaced(true, 0.015, rng)
    outlines = np.reshape([atom.ring.rim() * flat - 0.5 for atom in atoms], (-1, 72, 2))
    digits = rims.inside_rims(view, outlines + rng.normal(0, 0.6, (len(atoms), 1, 2)))
    for index, (ring, mark, angle, exact) in enumerate(atoms):
        if exact and rng.random() < 0.4:
            examples.append(_rim(patch, ring, found[np.array([index])], view, flat))
        if not _hidden(patch, (ring.rim() + ring.centre) / 2).any():
            place = traced.centres[index], traced.axes[index]
            examples.append(Crop(ink.crop(view, *place), mark, angle))
            if mark <= OTHER and not np.isnan(angle) and rng.random() < 0.5:
                examples.append(
                    Print(ink.as_print(ink.crop(digits, *place, angle + rng.normal(0, 0.15))), mark)
                )
    return examples


_material = cache(Material)


def _save_shard(job: tuple[Path, Path, int, int]) -> None:
    data, folder, seed, shard = job
    paths = {kind: folder / f"{name}-{shard:02}.pickle" for name, kind in KINDS.items()}
    if not all(path.exists() for path in paths.values()):
        cv2.setNumThreads(1)
        material, rng = _material(data), np.random.default_rng([seed, shard])
        examples = [each for _ in range(SHARD_PATCHES) for each in cut(make_patch(material, rng), rng)]
        for kind, path in paths.items():
            write_file(path, pickle.dumps([each for each in examples if type(each) is kind]), replace=True)


def save_examples(data: Path, folder: Path, seed: int, shards: int) -> None:
    """A shard that is there already stays."""
    with ProcessPoolExecutor() as pool:
        list(pool.map(_save_shard, [(data, folder, seed, shard) for shard in range(1, shards + 1)]))


def load_examples(folder: Path, kind: str) -> list[Any]:
    paths = sorted(folder.glob(f"{kind}-*.pickle"))
    return [example for path in paths for example in pickle.loads(path.read_bytes())]
