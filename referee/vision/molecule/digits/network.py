"""Reads the mark in each ring with two networks, in the light of its player's angle."""

from typing import NamedTuple

import numpy as np

from referee.vision import networks
from referee.vision.geometry import Array
from referee.vision.molecule.digits.marks import ANGLES, MARKS, OTHER, TURNED_OUTPUTS
from referee.vision.molecule.ink import crop, reader_input
from referee.vision.molecule.rings.finder import Rings
from referee.vision.networks import softmax

TEMPERATURE = 1.0
"""Fits the network's scores to writers that it never saw; see `training.molecule.models.calibrate`."""
RARITY = np.array([1, 1, 1, 1, 1, 0.05, 0.3, 0.3])
"""How common each mark is in a game, against how common it was in training."""
SETTLED = 0.995
"""A mark that is less sure than this is looked at from more sides."""
MORE_TURNS = np.radians([75, 250])
LEANS = np.radians([-9, 9])
MOST_AGAIN = 60
OPINIONS = 1.25
"""The two networks learnt from the same writers, so together they count as little more than one."""
MIRROR_SAMPLE = 20
MIRROR_ERRORS = 2.5
"""By how many standard errors the marks must be clearer in a mirror."""
STEADINESS = np.array([14, 6, 2, 0])
"""How closely a player may keep to one angle (von Mises' kappa), from very to not at all."""
STRAY_ANGLE = 0.01
"""The share of even a steady player's digits that are at any angle."""

_TURNS = np.arange(ANGLES) * 2 * np.pi / ANGLES
_SEATS = np.arange(2 * ANGLES) * np.pi / ANGLES
_HABITS = np.exp(STEADINESS[:, None, None] * np.cos(_SEATS[:, None] - _TURNS)).reshape(-1, ANGLES)
_HABITS = (1 - STRAY_ANGLE) * _HABITS / _HABITS.mean(1, keepdims=True) + STRAY_ANGLE


class Marks(NamedTuple):
    chances: Array
    """Ring by mark."""
    angles: Array
    """The angle at which each mark was most likely written."""
    features: Array
    """What the second network saw in each, which tells how alike two marks look."""


def run_network(name: str, crops: Array) -> Array:
    return networks.run(name, reader_input(crops)).astype(float)


def by_mark_and_angle(logits: Array, temperature: float = TEMPERATURE) -> Array:
    chances = softmax(logits[:, : TURNED_OUTPUTS + 2] / temperature)
    unturned = np.repeat(chances[:, TURNED_OUTPUTS:, None] / ANGLES, ANGLES, axis=2)
    return np.concatenate([chances[:, :TURNED_OUTPUTS].reshape(-1, OTHER + 1, ANGLES), unturned], axis=1)


def turned_crops(ink: Array, rings: Rings, turns: Array) -> Array:
    return np.array([crop(ink, *place) for place in zip(rings.centres, rings.axes, turns, strict=True)])


def least_sure(sureness: Array, below: float, most: int) -> Array:
    """The rings that are worth another look, least sure first."""
    return np.argsort(sureness)[: min(int((sureness < below).sum()), most)]


def look_at(ink: Array, rings: Rings, turns: Array | float = 0.0) -> Array:
    """The chances by ring, mark and angle, from each ring alone, turned back by its angle in `turns`."""
    turns = np.broadcast_to(turns, len(rings))
    said = by_mark_and_angle(run_network("digits", turned_crops(ink, rings, turns)))
    # The network gave its angles for the turned crops; share them between the two nearest on the page.
    apart = np.angle(np.exp(1j * (_TURNS - _TURNS[:, None] - turns[:, None, None])))
    seen = said @ np.maximum(1 - abs(apart) / _TURNS[1], 0) * RARITY[:, None]
    return np.asarray(seen / seen.sum((1, 2), keepdims=True))


def _read_upright(crops: Array) -> tuple[Array, Array]:
    """The chances by mark, and the features that they come from."""
    said = run_network("upright", crops)
    return softmax(said[:, :MARKS] + np.log(RARITY)), said[:, MARKS:]


def with_angles(seen: Array, pens: Array) -> tuple[Array, Array]:
    """Each mark's chances, weighed by how its angle agrees with the same pen's others, and that angle."""
    fits = np.log(seen.sum(1) @ _HABITS.T)
    weighed = np.empty_like(seen)
    for pen in set(pens.tolist()):
        own = pens == pen
        expected = softmax(fits[own].sum(0) - fits[own]) @ _HABITS
        weighed[own] = seen[own] * expected[:, None]
    weighed /= weighed.sum((1, 2), keepdims=True)
    ways = weighed.sum(1)
    peaks = _TURNS[ways.argmax(1)]
    near = np.cos(_TURNS - peaks[:, None]) > 0.4
    return weighed.sum(2), np.angle((ways * near) @ np.exp(1j * _TURNS))


def read_marks(ink: Array, rings: Rings, first: Array, pens: Array) -> Marks:
    """`first` is what `look_at` saw, and `pens` says whose each ring is."""
    chances, angles = with_angles(first, pens)
    upright, features = _read_upright(turned_crops(ink, rings, angles))
    again = least_sure(((chances + upright) / 2).max(1), SETTLED, MOST_AGAIN)
    if len(again):
        seen, unsure = first.copy(), rings[again]
        more = [look_at(ink, unsure, angles[again] + turn) for turn in MORE_TURNS]
        seen[again] = np.mean([first[again], *more], axis=0)
        chances, angles = with_angles(seen, pens)
        leaning = [_read_upright(turned_crops(ink, unsure, angles[again] + lean))[0] for lean in LEANS]
        upright[again] = np.mean(leaning, axis=0)
    return Marks(softmax(np.log(chances * upright + 1e-30) * OPINIONS / 2), angles, features)


def _clarity(seen: Array) -> Array:
    """The logarithm of the odds of each ring's likeliest digit."""
    chances = seen[:, :OTHER].sum(2).max(1).clip(0.01, 0.9999)
    return np.asarray(np.log(chances / (1 - chances)))


def is_mirrored(ink: Array, rings: Rings, first: Array) -> bool:
    """Whether the marks are clearer in a mirror. A few of them rule that out for most photos."""
    for step in (len(rings) // MIRROR_SAMPLE + 1, 1):
        sample = np.arange(0, len(rings), step)
        gains = _clarity(look_at(ink, rings[sample].mirrored())) - _clarity(first[sample])
        if gains.mean() <= 0:
            return False
    return bool(gains.sum() > MIRROR_ERRORS * np.linalg.norm(gains))
