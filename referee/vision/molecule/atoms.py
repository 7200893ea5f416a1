"""Writes down what was seen as the atoms of a sheet."""

from collections.abc import Sequence

import numpy as np

from referee.molecule.geometry import shapes
from referee.molecule.sheet import Atom, Reading
from referee.vision.geometry import Array, projected
from referee.vision.molecule.digits.hands import Hands
from referee.vision.molecule.digits.marks import OTHER
from referee.vision.molecule.rings.rims import evenly_spaced
from referee.vision.molecule.rings.sifting import Found

FAINTEST_READING = 1e-6
STROKE_ERROR = 0.25
"""Where strokes run together, each is placed no better than this share of its width."""
WORST_RAYS = 90
"""The percentile of a rim's rays whose error is taken for the whole rim."""


def _readings(marks: Array, pens: Array, names: Sequence[str]) -> tuple[Reading, ...]:
    marks = np.maximum(marks[: OTHER + 1], 1e-30)
    chances = np.outer(marks / marks.sum(), pens)
    worth_a_thought = chances >= FAINTEST_READING
    # Every digit stays for the likeliest pen, since its look-alikes may yet make it any of them.
    worth_a_thought[:OTHER, pens.argmax()] = True
    readings = (
        Reading(None if mark == OTHER else mark + 1, names[pen], float(chances[mark, pen]))
        for mark, pen in np.argwhere(worth_a_thought).tolist()
    )
    return tuple(sorted(readings, key=lambda reading: -reading.chance))


def written_atoms(
    found: Found, widths: Array, to_sheet: Array, hands: Hands, pens: Array, names: Sequence[str]
) -> tuple[Atom, ...]:
    """`widths` are the strokes', `pens` each ring's chances, and `to_sheet` maps pixels to millimetres."""
    centres = projected(to_sheet, found.rims.rings.centres)
    reaches = evenly_spaced(projected(to_sheet, found.rims.outlines), centres, shapes.RAYS)
    misses = np.percentile(found.rims.misses, WORST_RAYS, axis=1) + STROKE_ERROR * widths
    errors = misses * to_sheet[0, 0]
    places = np.column_stack([centres, 2 * reaches.mean(1), errors]).tolist()
    outlines, doubts = (reaches / reaches.mean(1, keepdims=True)).tolist(), found.doubts()
    return tuple(
        Atom(
            id=index + 1,
            player=names[pens[index].argmax()],
            value=int(hands.chances[index, :OTHER].argmax()) + 1,
            x=x,
            y=y,
            diameter=diameter,
            readings=_readings(hands.chances[index], pens[index], names),
            error=error,
            doubt=doubts[index],
            shape=shapes.shape_of(outlines[index]),
            style=int(hands.style_of[index]) or None,
        )
        for index, (x, y, diameter, error) in enumerate(places)
    )
