"""Reads the mark in each ring. One network reads it at any angle, and a second reads it turned upright."""

from typing import NamedTuple

import numpy as np

from referee.vision import networks
from referee.vision.geometry import Array
from referee.vision.molecule.ink import crop, reader_input
from referee.vision.molecule.rings import Rings
from referee.vision.networks import softmax

# What the networks can see in a ring. Marks 0 to 4 are the digits 1 to 5.
FIVE, OTHER, CROSSED_OUT, NO_RING = 4, 5, 6, 7
MARKS = 8
ANGLES = 12
TURNED_OUTPUTS = (OTHER + 1) * ANGLES
"""The first network scores each digit and `OTHER` at every angle, and then the last two marks."""
PRIORS = np.array([1, 1, 1, 1, 1, 0.05, 0.3, 0.3])
"""How common each mark is in a game, against how common it was in training."""

SECOND_LOOK_BELOW = 0.995
"""A mark that is less sure than this is looked at again, at more angles."""
MOST_SECOND_LOOKS = 60
SECOND_LOOK_TURNS = np.radians([75, 250])
SECOND_LOOK_LEANS = np.radians([-9, 9])
NETWORK_WEIGHT = 0.625
"""The two networks learnt from the same writers, so each counts for less than one opinion."""
MIRROR_SAMPLE = 20
MIRROR_SIGMAS = 2.5
"""By how many standard errors the marks must be clearer in a mirror."""
STEADINESS = np.array([14, 6, 2, 0])
"""How closely a player may keep to one angle (von Mises' kappa), from very to not at all."""
STRAY_ANGLES = 0.01
"""The share of even a steady player's digits that are at any angle."""

_TURNS = np.arange(ANGLES) * 2 * np.pi / ANGLES
_SEATS = np.arange(2 * ANGLES) * np.pi / ANGLES
# For each steadiness and seat at the table, how likely each angle is.
_HABITS = np.exp(STEADINESS[:, None, None] * np.cos(_SEATS[:, None] - _TURNS)).reshape(-1, ANGLES)
_HABITS = (1 - STRAY_ANGLES) * _HABITS / _HABITS.mean(1, keepdims=True) + STRAY_ANGLES


class Marks(NamedTuple):
    chances: Array
    """By ring and mark."""
    angles: Array
    """The angle at which each mark was most likely written."""
    features: Array
    """What the second network saw in each, which tells how alike two marks look."""


def turned_crops(ink: Array, rings: Rings, turns: Array) -> Array:
    return np.array([crop(ink, *place) for place in zip(rings.centres, rings.axes, turns, strict=True)])


def least_sure(chances: Array, below: float, most: int) -> Array:
    """The rings whose likeliest mark is less sure than `below`, least sure first."""
    return np.argsort(chances.max(1))[: min(int((chances.max(1) < below).sum()), most)]


def read_any_angle(ink: Array, rings: Rings, turns: Array | float = 0.0) -> Array:
    """The chances by ring, mark and angle on the page. Each crop is turned back by `turns` to be read."""
    turns = np.broadcast_to(turns, len(rings))
    output = networks.run("digits", reader_input(turned_crops(ink, rings, turns))).astype(float)
    flat = softmax(output[:, : TURNED_OUTPUTS + 2])
    unturned = np.repeat(flat[:, TURNED_OUTPUTS:, None] / ANGLES, ANGLES, axis=2)
    chances = np.concatenate([flat[:, :TURNED_OUTPUTS].reshape(-1, OTHER + 1, ANGLES), unturned], axis=1)
    # The network's angles are those of the turned crop; share each between the two nearest on the page.
    apart = np.angle(np.exp(1j * (_TURNS - _TURNS[:, None] - turns[:, None, None])))
    chances = chances @ np.maximum(1 - abs(apart) / _TURNS[1], 0) * PRIORS[:, None]
    return np.asarray(chances / chances.sum((1, 2), keepdims=True))


def _read_upright(crops: Array) -> tuple[Array, Array]:
    """The chances by mark, and the features that they come from."""
    output = networks.run("upright", reader_input(crops)).astype(float)
    return softmax(output[:, :MARKS] + np.log(PRIORS)), output[:, MARKS:]


def with_angles(by_angle: Array, pens: Array) -> tuple[Array, Array]:
    """Each mark's chances, weighed by how its angle agrees with the same pen's others, and that angle."""
    fits = np.log(by_angle.sum(1) @ _HABITS.T)
    weighed = np.empty_like(by_angle)
    for pen in set(pens.tolist()):
        own = pens == pen
        expected = softmax(fits[own].sum(0) - fits[own]) @ _HABITS
        weighed[own] = by_angle[own] * expected[:, None]
    weighed /= weighed.sum((1, 2), keepdims=True)
    angles = weighed.sum(1)
    near_peak = np.cos(_TURNS - _TURNS[angles.argmax(1), None]) > 0.4
    return weighed.sum(2), np.angle((angles * near_peak) @ np.exp(1j * _TURNS))


def read_marks(ink: Array, rings: Rings, by_angle: Array, pens: Array) -> Marks:
    """`by_angle` comes from `read_any_angle`, and `pens` says whose each ring is."""
    chances, angles = with_angles(by_angle, pens)
    upright, features = _read_upright(turned_crops(ink, rings, angles))
    again = least_sure((chances + upright) / 2, SECOND_LOOK_BELOW, MOST_SECOND_LOOKS)
    if len(again):
        by_angle, unsure = by_angle.copy(), rings[again]
        more = [read_any_angle(ink, unsure, angles[again] + turn) for turn in SECOND_LOOK_TURNS]
        by_angle[again] = np.mean([by_angle[again], *more], axis=0)
        chances, angles = with_angles(by_angle, pens)
        leaning = [turned_crops(ink, unsure, angles[again] + lean) for lean in SECOND_LOOK_LEANS]
        upright[again] = np.mean([_read_upright(crops)[0] for crops in leaning], axis=0)
    return Marks(softmax(NETWORK_WEIGHT * np.log(chances * upright + 1e-30)), angles, features)


def crossed_out_chances(ink: Array, rings: Rings, by_angle: Array) -> Array:
    """Wherever a crossing out is at all likely, both networks look again, at more angles."""
    chances = np.asarray(by_angle[:, CROSSED_OUT].sum(1))
    if (again := chances > 1 - SECOND_LOOK_BELOW).any():
        views = [read_any_angle(ink, rings[again], turn).sum(2) for turn in SECOND_LOOK_TURNS]
        views += [
            _read_upright(turned_crops(ink, rings[again], np.full(again.sum(), turn)))[0]
            for turn in SECOND_LOOK_TURNS
        ]
        chances[again] = softmax(2 * NETWORK_WEIGHT * np.log(np.array(views) + 1e-30).mean(0))[:, CROSSED_OUT]
    return chances


def mirror_gains(ink: Array, rings: Rings, by_angle: Array) -> Array:
    """How much clearer each digit is in a mirror, as the logarithm of a ratio of odds."""
    chances = np.array([read_any_angle(ink, rings.mirrored()), by_angle])[:, :, :OTHER].sum(3)
    mirrored, plain = chances.max(2).clip(0.01, 0.9999)
    return np.asarray(np.log(mirrored / (1 - mirrored)) - np.log(plain / (1 - plain)))


def is_mirrored(ink: Array, rings: Rings, by_angle: Array) -> bool:
    """A sample of the marks rules that out for most photos."""
    for step in (len(rings) // MIRROR_SAMPLE + 1, 1):
        sample = np.arange(0, len(rings), step)
        gains = mirror_gains(ink, rings[sample], by_angle[sample])
        if gains.mean() <= 0:
            return False
    return bool(gains.sum() > MIRROR_SIGMAS * np.linalg.norm(gains))
