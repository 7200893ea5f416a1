"""A player writes each digit much the same way every time, so look-alike marks are read together."""

from typing import NamedTuple

import cv2
import numpy as np

from referee.molecule.sheet import VALUES, Style
from referee.vision.geometry import Array
from referee.vision.molecule.digits.marks import OTHER

# Two marks are evidence for each other by exp(TWINS - FEATURES * distance - SHAPE * distance), where the
# distances are between the network's features and between the blurred strokes.
TWINS = 5.0
FEATURES = 11.0
SHAPE = 1.5
ONE_STYLE = 2.4
"""Two groups of marks are one style from this mean logarithm of that evidence."""
NEW_STYLE = 0.4
"""As many marks as this, of each digit, are taken to be in a style that the sheet does not show."""
HABIT = 0.2
"""How far a digit gains by being one that the player often writes."""
CHANCE_LIKENESS = 0.07
"""How often a mark looks like another digit of the same hand by accident, as a hasty 4 looks like a 1."""
BLUR = 1.5


class Hands(NamedTuple):
    chances: Array
    """Ring by mark, given that every style is its likeliest digit."""
    style_of: Array
    """By ring, the number of its style, or 0 for a mark like no other."""
    styles: dict[int, Style]
    """Their ties are by atom number, which counts the rings from 1."""


def _distances(vectors: Array) -> Array:
    units = vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9)
    return np.asarray(1 - units @ units.T)


def likeness(prints: Array, features: Array) -> Array:
    """For each two marks, the logarithm of the evidence that they are the same digit."""
    shapes = np.array([cv2.GaussianBlur(255 - each, (0, 0), BLUR)[::2, ::2].ravel() for each in prints], "f")
    return TWINS - FEATURES * _distances(features) - SHAPE * _distances(shapes)


def _clusters(alike: Array) -> Array:
    """Average linkage: a label for each mark."""
    labels, sizes = np.arange(len(alike)), np.ones(len(alike))
    links = alike.copy()
    while links.max() > ONE_STYLE:
        kept, gone = divmod(int(links.argmax()), len(links))
        labels[labels == gone] = kept
        merged = (sizes[kept] * links[kept] + sizes[gone] * links[gone]) / (sizes[kept] + sizes[gone])
        links[kept] = links[:, kept] = merged
        links[gone] = links[:, gone] = links[kept, kept] = -np.inf
        sizes[kept] += sizes[gone]
    return labels


def _normalised(odds: Array) -> Array:
    return np.asarray(odds / odds.sum(-1, keepdims=True))


def _weighed(chances: Array, evidence: Array, digits: Array) -> Array:
    """Each digit gains by the likeness of the marks that are taken to be it, and loses by the unlike ones."""
    weighed = chances.copy()
    weighed[:, :OTHER] *= (NEW_STYLE + evidence @ digits) / (NEW_STYLE + (evidence > 0) @ digits) ** (
        1 - HABIT
    )
    return (1 - CHANCE_LIKENESS) * _normalised(weighed) + CHANCE_LIKENESS * chances


def with_hands(chances: Array, pens: Array, alike: Array) -> Hands:
    """`chances` are by ring and mark, from each ring alone."""
    alike = np.where((pens[:, None] == pens) & ~np.eye(len(pens), dtype=bool), alike, -np.inf)
    evidence, labels = np.exp(alike), _clusters(alike)
    together = labels[:, None] == labels

    def by_style(each: Array) -> Array:
        # A mean, not a product: the reader's mistakes on look-alikes are one mistake.
        return _normalised((together @ np.sqrt(each)) ** 2)

    styles = by_style(_weighed(chances, evidence * ~together, by_style(chances)[:, :OTHER]))
    usual = styles[:, :OTHER].argmax(1)
    settled = np.where(together.sum(1, keepdims=True) > 1, np.eye(OTHER)[usual], styles[:, :OTHER])
    weighed = _weighed(chances, evidence, settled)
    ties = NEW_STYLE / (NEW_STYLE + (evidence * together).sum(1))
    follows = weighed[:, :OTHER].argmax(1) == usual
    hands = Hands(weighed, np.zeros(len(pens), int), {})
    for label in np.flatnonzero(np.bincount(labels[follows], minlength=1) > 1):
        members, number = np.flatnonzero(follows & (labels == label)), len(hands.styles) + 1
        hands.style_of[members] = number
        marks = _normalised(styles[members[0], : OTHER + 1] + 1e-30).tolist()
        hands.styles[number] = Style(
            dict(zip((*VALUES, None), marks, strict=True)),
            dict(zip((members + 1).tolist(), ties[members].tolist(), strict=True)),
        )
    return hands
