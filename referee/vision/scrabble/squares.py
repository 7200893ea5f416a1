"""Reads what lies on each square of a board that has been found, and which way up the board is."""

from string import ascii_uppercase
from typing import NamedTuple

import numpy as np

from referee.chem import ELEMENTS
from referee.vision import networks
from referee.vision.geometry import Array
from referee.vision.scrabble.grid import LAYOUT, MIDDLES, SIZE, Grid, from_above

EMPTY, COVERED, BLANK = ".", "?", "*"
LABELS = (EMPTY, COVERED, BLANK, *sorted({*ascii_uppercase, *ELEMENTS}))
"""The network's answers. Four more follow them, for a tile's quarter turns clockwise."""
BLANK_AT = LABELS.index(BLANK)
"""The labels after it are those of tiles with something to read."""

PITCH, CROP, MARGIN = 34, 48, 0.5
"""Pixels to a square and to a crop, which is wider because tiles lie askew; and squares round the board."""

TURNS_IN_TRAINING = (0.76, 0.08, 0.08, 0.08)
_TURNED = 0.004
"""The odds that a tile lies at any one angle to the rest."""
_WORTH_TURNING = 0.01
_SETTLED = 0.99
"""A square whose reading is less sure is read again from each of these places, in squares."""
_ASIDE = np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]]) * 0.04
_MOST_SECOND_LOOKS = 24
_FACE = slice(13, 35)
"""The part of a crop that lies on its own tile, even where that is askew."""


class Squares(NamedTuple):
    chances: Array
    """By row and column of the grid, and by label."""
    votes: Array
    """How many tiles lie at each quarter turn."""
    colours: Array
    """By row and column, the median colour, which on a tile is that of its face."""


def crops_of(view: Array, aside: Array) -> Array:
    """Each square of a view from above, row by row. `aside` moves each crop, in squares."""
    starts = ((MIDDLES + aside + MARGIN) * PITCH - CROP / 2).round().astype(int).clip(0, len(view) - CROP)
    return np.stack([view[y : y + CROP, x : x + CROP] for x, y in starts.reshape(-1, 2)])


def usual_looks(crops: Array, empty: Array | bool = False) -> dict[str, Array]:
    """What each kind of square mostly looks like on this board. A blank tile differs from it."""
    looks = {}
    for mark in set(LAYOUT.flat):
        alike = LAYOUT.ravel() == mark
        group = crops[alike & empty if (alike & empty).sum() > 2 else alike]
        # The median. NumPy's own imports more than this takes.
        ordered = np.sort(group[:: 1 + len(group) // 40].astype(np.int32), 0)
        looks[mark] = ((ordered[len(ordered) // 2] + ordered[~(len(ordered) // 2)]) // 2).astype(np.uint8)
    return looks


def paired(crops: Array, usual: Array) -> Array:
    """The network's input: each crop and the usual look of its kind, each against its own brightness."""
    pairs = np.stack([crops, usual], 1).transpose(0, 1, 4, 2, 3).astype(np.float32, order="C")
    pairs *= 3 / (pairs.mean((2, 3, 4), keepdims=True) + 5)
    return (pairs - 3).reshape(len(crops), 6, CROP, CROP)


def read_squares(pixels: Array, grid: Grid) -> Squares:
    view, bends = from_above(pixels, grid.to_picture, PITCH, MARGIN)[0], grid.bends()
    crops = crops_of(view, bends)
    chances, turns = _answers(paired(crops, _by_square(usual_looks(crops))))
    votes = chances[:, BLANK_AT + 1 :].sum(1) @ turns
    usual = _by_square(usual_looks(crops, chances[:, 0] > 0.5))

    def upright(squares: Array, aside: Array) -> Array:
        inputs = paired(crops_of(view, bends + aside)[squares], usual[squares])
        return _read(_turned(inputs, int(votes.argmax())))

    if (taken := chances[:, 0] < _SETTLED).any():
        chances[taken] = upright(taken, np.zeros(2))
    doubtful = np.argsort(chances.max(1))[: min((chances.max(1) < _SETTLED).sum(), _MOST_SECOND_LOOKS)]
    if len(doubtful):
        chances[doubtful] = np.mean([chances[doubtful], *(upright(doubtful, aside) for aside in _ASIDE)], 0)
    faces = np.sort(crops[:, _FACE, _FACE].reshape(SIZE, SIZE, -1, 3), 2, kind="stable")
    return Squares(chances.reshape(SIZE, SIZE, -1), votes, faces[:, :, faces.shape[2] // 2])


def _by_square(looks: dict[str, Array]) -> Array:
    return np.stack([looks[mark] for mark in LAYOUT.ravel()])


def _turned(inputs: Array, turn: int) -> Array:
    return np.ascontiguousarray(np.rot90(inputs, turn, (2, 3)))


def _read(inputs: Array) -> Array:
    """The network reads only upright letters. A turned N is a Z, so a tile is presumed not to be turned."""
    chances, turns = _answers(inputs)
    turns[:, 1:] *= _TURNED
    turns /= turns.sum(1, keepdims=True)
    read = np.repeat(chances[:, None], 4, 1)
    for turn in (1, 2, 3):
        if (again := turns[:, turn] > _WORTH_TURNING).any():
            read[again, turn] = _answers(_turned(inputs[again], turn))[0]
    return np.asarray((read * turns[..., None]).sum(1))


def _answers(inputs: Array) -> tuple[Array, Array]:
    logits = networks.run("squares", inputs)
    return networks.softmax(logits[:, :-4]), networks.softmax(logits[:, -4:] - np.log(TURNS_IN_TRAINING))
