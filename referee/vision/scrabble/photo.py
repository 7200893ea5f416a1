"""Reads a photo of a Scrabble board: what each square may hold, and what is doubtful about the whole."""

from typing import Literal, NamedTuple

import numpy as np

from referee.chem import ELEMENTS
from referee.vision.geometry import Array, projected, resizing
from referee.vision.networks import softmax
from referee.vision.pictures.decoding import Picture
from referee.vision.scrabble.blanks import by_colour, by_glints, by_neighbours
from referee.vision.scrabble.grid import CORNERS, MIDDLES, SIZE, find_grid
from referee.vision.scrabble.squares import BLANK_AT, COVERED, LABELS, Squares, read_squares

CLEAR = 0.9
"""A reading with this chance is not asked about, and nothing overrules it."""
_LIKELY = 0.05
_MOST_UNCLEAR = 8
"""With more unclear squares than this, the clear ones are not to be trusted either."""
_FEW_UNCLEAR, _MIRROR_SHARE = 4, 1 / 3
"""With more than a few, a board is read mirrored too. That counts if it leaves only this share of them."""
_LEAST_PITCH = 16
"""Pixels to the shorter side of a square."""
_LEAST_MAJORITY = 0.6
"""The share of the tiles that must lie one way up."""
_STRANGER = 0.02
"""The odds of a tile from the other kind of set."""
_SETS = np.array([[len(label) == 1, label in ELEMENTS or not label.isalpha()] for label in LABELS]).T
"""Which labels a board may have if its tiles are letters, and if they are elements."""
_IN_SIGHT = 0.3
"""A square is cut off unless this much shows on every side of its middle, in squares."""
_QUARTER_TURN = np.array([[0, -1, SIZE], [1, 0, 0], [0, 0, 1]])


class Guess(NamedTuple):
    label: str
    """`.` for no tile, `*` for a blank, `?` for a square that cannot be seen, or what the tile says."""
    chance: float


class Flaw(NamedTuple):
    """A doubt about the whole photo."""

    code: Literal["cut-off", "too-small", "blurred", "way-up", "two-boards"]
    squares: list[int]
    """Those that it touches, counted row by row from 0."""


class BoardPhoto(NamedTuple):
    guesses: tuple[tuple[Guess, ...], ...]
    """For each square of the upright board, row by row: its clear reading alone, or the likeliest few."""
    flaws: tuple[Flaw, ...]
    picture: Picture
    to_picture: Array
    """The homography from the upright board, which runs from 0 to 15, to the picture's pixels."""

    @property
    def corners(self) -> list[list[int]]:
        """The outer corners of A1, O1, O15 and A15 in the full picture."""
        to_full = resizing(self.picture.full_size / self.picture.size) @ self.to_picture
        return list(projected(to_full, CORNERS).round().astype(int).tolist())


def read_board(picture: Picture) -> BoardPhoto | None:
    """None if the picture shows no board of the classic layout."""
    grid = find_grid(picture.pixels)
    if grid is None:
        return None
    squares = read_squares(picture.pixels, grid)
    # A front camera takes a mirror image, in which most tiles are unclear.
    if (unclear := _unclear(squares)) > _FEW_UNCLEAR:
        other = read_squares(picture.pixels, grid.mirrored())
        if _unclear(other) < _MIRROR_SHARE * unclear:
            grid, squares = grid.mirrored(), other
    chances, votes, colours = squares
    chances = _of_one_set(by_neighbours(by_glints(by_colour(chances, colours), colours)))
    # A board with no tiles stands as it was photographed.
    upright = [_uprightness(_turned(grid.to_picture, turn)) for turn in range(4)]
    turn = int(np.argmax(votes + 0.2 * np.array(upright)))
    chances, to_picture = np.rot90(chances, turn), _turned(grid.to_picture, turn)
    outlines = projected(to_picture, MIDDLES[:, :, None] + (CORNERS / SIZE * 2 - 1) * _IN_SIGHT)
    cut_off = ((outlines < 0) | (outlines > picture.size)).any((2, 3))
    chances[cut_off] = np.array(LABELS) == COVERED
    pitches = np.linalg.norm(outlines - np.roll(outlines, 1, 2), axis=3).min(2) / (2 * _IN_SIGHT)
    vague = chances.max(2) < CLEAR
    flaws = (
        Flaw("cut-off", _counted(cut_off)),
        Flaw("too-small", _counted(pitches < _LEAST_PITCH)),
        Flaw("blurred", _counted(vague & (vague.sum() > _MOST_UNCLEAR))),
        Flaw(
            "way-up", _counted((chances.argmax(2) > BLANK_AT) & (votes[turn] < _LEAST_MAJORITY * votes.sum()))
        ),
        Flaw("two-boards", _counted(np.full((SIZE, SIZE), grid.has_twin))),
    )
    guesses = tuple(map(_likely, chances.reshape(SIZE * SIZE, -1)))
    return BoardPhoto(guesses, tuple(flaw for flaw in flaws if flaw.squares), picture, to_picture)


def _unclear(squares: Squares) -> float:
    """How many squares are expected to be misread."""
    return float((1 - squares.chances.max(2)).sum())


def _counted(squares: Array | np.bool_) -> list[int]:
    return [int(index) for index in np.flatnonzero(squares)]


def _turned(to_picture: Array, turn: int) -> Array:
    return np.asarray(to_picture @ np.linalg.matrix_power(_QUARTER_TURN, turn))


def _uprightness(to_picture: Array) -> float:
    """1 if the rows run from left to right in the picture, and -1 if they run the other way."""
    first, last, *_ = projected(to_picture, CORNERS)
    return float((last - first)[0] / np.hypot(*(last - first)))


def _of_one_set(chances: Array) -> Array:
    """Among letters, an N with its 1 is hardly Ni. Among elements, a smudged O is hardly Q."""
    odds = np.where(_SETS, 1, _STRANGER)
    weighed = chances * (softmax(np.log(chances @ odds.T).sum((0, 1))) @ odds)
    return np.asarray(weighed / weighed.sum(2, keepdims=True))


def _likely(chances: Array) -> tuple[Guess, ...]:
    best, second, *others = np.argsort(-chances)[:4]
    kept = [best, second, *(index for index in others if chances[index] >= _LIKELY)]
    kept = kept[:1] if chances[best] >= CLEAR else kept
    return tuple(Guess(LABELS[index], float(chances[index])) for index in kept)
