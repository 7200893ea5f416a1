"""Gives each pen a plain colour name.

An ink's tint is two numbers that are 0 for grey, and its saturation is their length: about 0.35 for red.
"""

from collections.abc import Sequence
from itertools import permutations
from typing import NamedTuple

import numpy as np

from referee.core.verdict import Unreadable
from referee.core.words import listing, quoted
from referee.vision.geometry import Array

# Red, green and blue of common inks on white paper.
INKS = {
    "black": [(30, 30, 35)],
    "grey": [(150, 150, 153)],
    "blue": [(25, 50, 170), (45, 55, 125), (30, 120, 210)],
    "red": [(205, 30, 40), (175, 45, 50), (225, 55, 45)],
    "green": [(15, 130, 70), (60, 160, 55), (25, 100, 75)],
    "orange": [(240, 130, 20)],
    "yellow": [(250, 230, 50)],
    "purple": [(115, 40, 155), (135, 55, 175)],
    "pink": [(225, 55, 150), (245, 105, 175)],
    "brown": [(115, 68, 35), (140, 85, 45)],
}
BRIGHT_INK = 0.15
DARKNESS_WEIGHT = 0.03
"""Small, since a fine line looks pale in a photo. It parts black from pencil."""
NEUTRAL = 0.04
"""An ink with less saturation than this is black or grey."""
FAINTEST_COOL = 0.03
FAINTEST_WARM = 0.07
"""A real ballpoint in a real photo may keep as little saturation as this, but its hue stays."""
FADING_PRICE = 0.006
FADING_BY_DARKNESS = ((-0.8, -0.4), (1, 3.5))
"""A faded colour fits worse than the ink's own, and worse again by these factors where the stroke is dark."""
WARM_BLACK = np.array([0.03, 0.014])
PAPER_CAST = 0.3
"""A camera gives black ink up to `WARM_BLACK`, and up to this share of the colour of the paper."""
KEPT_DARKNESS = 0.6
"""The share of an ink's darkness that a usual stroke keeps in a photo."""
SECOND_BEST = 0.045
"""A name still suits a pen if its misfit is within this of the best name's."""


class Swatches(NamedTuple):
    tints: Array
    """For each pen, two numbers for its colour and one for its darkness."""
    paper: Array
    """Its blue, green and red in the photo."""


def _colour_plane(channels: Array) -> Array:
    """Two numbers that are 0 where blue, green and red are equal."""
    blue, green, red = channels.T
    return np.stack([(blue - red) / 2**0.5, (2 * green - blue - red) / 6**0.5], -1)


def tint_of(absorbed: Array) -> Array:
    """The colour of an ink whatever its amount, from the blue, green and red that it takes from the paper."""
    absorbed = np.maximum(absorbed, 0) + 1e-3
    return _colour_plane(absorbed / absorbed.sum(-1, keepdims=True))


def compressed(tints: Array) -> Array:
    """Noise moves a bright ink's colour more than a dull one's, so distances shrink beyond `BRIGHT_INK`."""
    saturation = np.linalg.norm(tints, axis=-1, keepdims=True) / BRIGHT_INK + 1e-9
    return np.asarray(tints * np.arcsinh(saturation) / saturation)


def _appearances(ink: Sequence[int], cast: Array) -> list[tuple[Array, float]]:
    """The colours that an ink may have in a photo, each with a price for being far from its own."""
    tint = tint_of(1 - np.array(ink[::-1]) / 255)
    saturation = np.linalg.norm(tint)
    if saturation < NEUTRAL:
        return [(share * cast + warmth * WARM_BLACK, 0) for share in (0, 0.5, 1) for warmth in (0, 0.5, 1)]
    # A faded warm colour is not to be told from black under a lamp.
    least = FAINTEST_WARM if tint @ WARM_BLACK > 0 else FAINTEST_COOL
    shares = np.geomspace(1, min(least / saturation, 1), 8)
    return [(share * tint, -FADING_PRICE * np.log(share)) for share in shares]


def _misfits(pens: Swatches, inks: Sequence[Sequence[int]]) -> Array:
    """How far each pen is from the nearest of these inks."""
    cast = PAPER_CAST * _colour_plane(-np.log(pens.paper + 1.0))
    misfits = []
    for ink in inks:
        colours, prices = map(np.array, zip(*_appearances(ink, cast), strict=True))
        misses = np.linalg.norm(compressed(pens.tints[:, None, :2]) - compressed(colours), axis=2)
        # An ink that has faded is pale too, so a deep, slightly tinted stroke is black.
        misses += prices * np.interp(pens.tints[:, 2:], *FADING_BY_DARKNESS)
        darkness = abs(pens.tints[:, 2] - np.log(KEPT_DARKNESS * (1 - np.mean(ink) / 255) + 1e-3))
        misfits.append(misses.min(1) + DARKNESS_WEIGHT * darkness)
    return np.asarray(np.min(misfits, axis=0))


def name_pens(pens: Swatches) -> list[str]:
    tints = pens.tints
    misfits = np.column_stack([_misfits(pens, inks) for inks in INKS.values()])
    known, names = list(INKS), [""] * len(tints)
    for pen in np.argsort(misfits.min(1)):
        fitting = [
            known[i] for i in np.argsort(misfits[pen]) if misfits[pen, i] < misfits[pen].min() + SECOND_BEST
        ]
        names[pen] = next((name for name in fitting if name not in names), fitting[0])
    names = match_pens(pens, names)
    for name in sorted(set(names)):
        sharing = sorted(
            (pen for pen in range(len(names)) if names[pen] == name), key=lambda pen: tints[pen, 2]
        )
        for place, pen in enumerate(sharing if len(sharing) > 1 else []):
            names[pen] = f"{('light', 'dark')[place]} {name}" if len(sharing) == 2 else f"{name} {place + 1}"
    return names


def inks_called(name: str) -> Sequence[Sequence[int]]:
    """The inks that a user may mean by a name such as `red`, `dark blue`, `pencil` or `teal`."""
    *shade, colour = name.lower().replace("-", " ").split() or [""]
    inks: Sequence[Sequence[int]] | None = INKS.get(
        {"pencil": "grey", "gray": "grey", "violet": "purple"}.get(colour, colour)
    )
    if inks is None:
        from PIL import ImageColor

        if colour not in ImageColor.colormap:
            message = f"{quoted(name)} is not the colour of a pen; use names such as {listing(INKS, 'or')}"
            raise Unreadable("unknown-colour", message)
        inks = [ImageColor.getrgb(colour)[:3]]
    towards = {"light": 255, "pale": 255, "dark": 0}.get(" ".join(shade))
    return inks if towards is None else [[(3 * part + towards) // 4 for part in ink] for ink in inks]


def suit_their_names(pens: Swatches, names: Sequence[str]) -> bool:
    """Whether every pen looks like its name, about as well as like any other colour."""
    best = _misfits(pens, [ink for inks in INKS.values() for ink in inks])
    named = [_misfits(pens, inks_called(name))[pen] for pen, name in enumerate(names)]
    return bool((named < best + SECOND_BEST).all())


def match_pens(pens: Swatches, players: Sequence[str]) -> list[str]:
    """Each pen's name from `players`, which are at least as many."""
    misfits = np.column_stack([_misfits(pens, inks_called(player)) for player in players]) ** 2
    order = list(range(len(players)))
    # Swapping pairs until none helps is enough for so few pens.
    costs = np.vstack([misfits, np.zeros((len(players) - len(misfits), len(players)))])
    for _ in players:
        for a, b in permutations(range(len(order)), 2):
            if costs[a, order[b]] + costs[b, order[a]] < costs[a, order[a]] + costs[b, order[b]]:
                order[a], order[b] = order[b], order[a]
    return [players[index] for index in order[: len(misfits)]]
