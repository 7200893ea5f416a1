"""Reads every digit with the networks, with Tesseract or with both, under the same angles and hands."""

from typing import NamedTuple

import numpy as np

from referee.core.verdict import Unreadable
from referee.vision.geometry import Array
from referee.vision.molecule.digits import tesseract
from referee.vision.molecule.digits.hands import Hands, likeness, with_hands
from referee.vision.molecule.digits.marks import MARKS, OTHER
from referee.vision.molecule.digits.network import RARITY, least_sure, read_marks, turned_crops
from referee.vision.molecule.digits.readers import Reader
from referee.vision.molecule.ink import as_print
from referee.vision.molecule.rings.finder import Rings
from referee.vision.networks import softmax

LEANS = np.radians([0, -12, 12])
"""Reading alone, Tesseract is shown each digit at these angles from upright."""
CONFIDENCES = (40, 70, 85, 93)
ERROR_RATES = (0.45, 0.12, 0.02, 0.01)
"""How often Tesseract is wrong at each of its `CONFIDENCES`; see `benchmarks.photo_readers`.

The last is above the measured rate, since a digit that Tesseract misreads it misreads at every lean.
"""
WEIGHT = 0.05
"""What Tesseract's evidence counts for beside the networks', which learnt from the same writers."""
ASKED_BELOW = 0.7
"""Above this chance so light a vote cannot change the likeliest digit, so it is not worth the time."""
MOST_ASKED = 12


class Digits(NamedTuple):
    hands: Hands
    advice: tuple[str, ...] = ()
    """Why Tesseract could not help."""


def prints_of(digit_ink: Array, rings: Rings, angles: Array) -> Array:
    return np.array([as_print(crop) for crop in turned_crops(digit_ink, rings, angles)])


def evidence_of(opinions: list[tesseract.Opinion | None]) -> Array:
    """By digit and mark, the logarithm of the chance that Tesseract gives it."""
    chances = np.full((len(opinions), MARKS), 1 / MARKS)
    for row, opinion in zip(chances, opinions, strict=True):
        if opinion:
            wrong = np.interp(opinion.confidence, CONFIDENCES, ERROR_RATES)
            row[:], row[opinion.mark] = wrong / OTHER, 1 - wrong
    return np.asarray(np.log(chances))


def read_digits(
    ink: Array, digit_ink: Array, rings: Rings, first: Array, pens: Array, reader: Reader
) -> Digits:
    """`digit_ink` is `ink` without the rings, `first` what `look_at` saw, and `pens` whose each ring is."""
    marks = read_marks(ink, rings, first, pens)
    prints = prints_of(digit_ink, rings, marks.angles)
    alike = likeness(prints, marks.features)
    if reader == Reader.TESSERACT:
        views = np.concatenate([prints_of(digit_ink, rings, marks.angles + lean) for lean in LEANS])
        evidence = evidence_of(tesseract.read_prints(list(views))).reshape(len(LEANS), -1, MARKS).mean(0)
        return Digits(with_hands(softmax(evidence + np.log(RARITY)), pens, alike))
    hands = with_hands(marks.chances, pens, alike)
    if reader == Reader.NETWORK:
        return Digits(hands)
    try:
        tesseract.require()
        asked = least_sure(hands.chances.max(1), ASKED_BELOW, MOST_ASKED)
        if not len(asked):
            return Digits(hands)
        evidence = evidence_of(tesseract.read_prints(list(prints[asked])))
    except Unreadable as error:
        return Digits(hands, (f"{error} The digits were read by the networks alone.",))
    chances = marks.chances.copy()
    chances[asked] = softmax(np.log(chances[asked] + 1e-30) + WEIGHT * evidence)
    return Digits(with_hands(chances, pens, alike))
