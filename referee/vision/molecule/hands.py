"""A player writes each digit much the same way every time, so look-alike marks are read together."""

from typing import NamedTuple

import numpy as np

from referee.core.verdict import Unreadable
from referee.molecule.sheet import VALUES, Style
from referee.vision.geometry import Array
from referee.vision.molecule import Reader, tesseract
from referee.vision.molecule.digits import MARKS, OTHER, PRIORS, least_sure, read_marks, turned_crops
from referee.vision.molecule.ink import as_print
from referee.vision.molecule.rings import Rims, Rings, inside_rims
from referee.vision.networks import softmax

# The likeness of two marks is the logarithm of the evidence that they are the same digit. It falls from that
# of identical marks with the cosine distances between the network's features and between the strokes.
IDENTICAL = 5.0
FEATURE_WEIGHT = 11.0
STROKE_WEIGHT = 1.5
STROKE_BLUR_PIXELS = 1.5
ONE_STYLE = 2.4
"""Two groups of marks are one style from this mean likeness."""
UNSEEN_STYLE = 0.4
"""The weight, in marks, of the chance that a digit is written in a way that no other mark shows."""
HABIT = 0.4
"""How far a digit gains by being one that the player often writes, as an exponent."""
LIKENESS_WEIGHT = 0.75
"""The likeness comes from the same networks as the reading, so it counts for less than one opinion."""
KEPT_SHARE = 0.2
KEPT_CHANCE = 0.001
"""A reading keeps this share of its own chance, up to this chance, so that likeness alone makes no foul."""

TESSERACT_LEANS = np.radians([0, -12, 12])
"""Reading alone, Tesseract is shown each digit at these angles from upright."""
TESSERACT_WEIGHT = 0.05
"""What its evidence counts for beside the networks', which learnt from the same writers."""
TESSERACT_BELOW = 0.7
"""Above this chance so light a vote cannot change the likeliest digit, so it is not worth the time."""
MOST_FOR_TESSERACT = 12


class Hands(NamedTuple):
    chances: Array
    """By ring and mark, given that every style is its likeliest digit."""
    style_of: Array
    """By ring, the number of its style, or 0 for a mark like no other."""
    styles: dict[int, Style]
    """Their ties are by atom number, which counts the rings from 1."""


def prints_of(digit_ink: Array, rings: Rings, angles: Array) -> Array:
    return np.array([as_print(crop) for crop in turned_crops(digit_ink, rings, angles)])


def _distances(vectors: Array) -> Array:
    units = vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9)
    return np.asarray(1 - units @ units.T)


def likeness(prints: Array, features: Array) -> Array:
    # A matrix on each side blurs and halves them all, many times quicker than a filter on each.
    pixels = np.arange(prints.shape[1], dtype=np.float32)
    blur = np.exp(-(((pixels[::2, None] - pixels) / STROKE_BLUR_PIXELS) ** 2) / 2)
    strokes = (blur @ (255 - prints) @ blur.T).reshape(len(prints), -1)
    return IDENTICAL - FEATURE_WEIGHT * _distances(features) - STROKE_WEIGHT * _distances(strokes)


def _style_labels(alike: Array) -> Array:
    """Clustering by average linkage."""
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
    """A digit gains by the likeness of the marks that are taken to be it, and loses by the unlike ones."""
    weighed, count = chances.copy(), UNSEEN_STYLE + (evidence > 0) @ digits
    weighed[:, :OTHER] *= ((UNSEEN_STYLE + evidence @ digits) / count ** (1 - HABIT)) ** LIKENESS_WEIGHT
    return _normalised(np.maximum(_normalised(weighed), np.minimum(KEPT_SHARE * chances, KEPT_CHANCE)))


def with_hands(chances: Array, pens: Array, alike: Array) -> Hands:
    """`chances` are by ring and mark, from each ring alone, and `alike` is the likeness of each two."""
    alike = np.where((pens[:, None] == pens) & ~np.eye(len(pens), dtype=bool), alike, -np.inf)
    evidence, labels = np.exp(alike), _style_labels(alike)
    together = labels[:, None] == labels

    def by_style(each: Array) -> Array:
        # A mean, not a product: the networks' mistakes on look-alikes are one mistake.
        return _normalised((together @ np.sqrt(each)) ** 2)

    styles = by_style(_weighed(chances, evidence * ~together, by_style(chances)[:, :OTHER]))
    usual = styles[:, :OTHER].argmax(1)
    settled = np.where(together.sum(1, keepdims=True) > 1, np.eye(OTHER)[usual], styles[:, :OTHER])
    weighed = _weighed(chances, evidence, settled)
    ties = UNSEEN_STYLE / (UNSEEN_STYLE + (evidence * together).sum(1))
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


def read_hands(
    ink: Array, rims: Rims, by_angle: Array, pens: Array, reader: Reader
) -> tuple[Hands, tuple[str, ...]]:
    """Every digit, by the networks, by Tesseract or by both; and the reason, if Tesseract could not help."""
    marks, digit_ink = read_marks(ink, rims.rings, by_angle, pens), inside_rims(ink, rims.outlines)
    prints = prints_of(digit_ink, rims.rings, marks.angles)
    alike = likeness(prints, marks.features)
    if reader == Reader.TESSERACT:
        views = [prints_of(digit_ink, rims.rings, marks.angles + lean) for lean in TESSERACT_LEANS]
        evidence = tesseract.log_chances(np.concatenate(views)).reshape(len(views), -1, MARKS).mean(0)
        return with_hands(softmax(evidence + np.log(PRIORS)), pens, alike), ()
    hands = with_hands(marks.chances, pens, alike)
    if reader == Reader.NETWORK:
        return hands, ()
    try:
        tesseract.require()
        if not len(asked := least_sure(hands.chances, TESSERACT_BELOW, MOST_FOR_TESSERACT)):
            return hands, ()
        evidence = TESSERACT_WEIGHT * tesseract.log_chances(prints[asked])
    except Unreadable as error:
        return hands, (f"{error} The digits were read by the networks alone.",)
    marks.chances[asked] = softmax(np.log(marks.chances[asked] + 1e-30) + evidence)
    return with_hands(marks.chances, pens, alike), ()
