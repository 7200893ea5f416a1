"""Tells apart the squares with nothing to read, by the rest of the board: empty, a blank, or a glint."""

import cv2
import numpy as np

from referee.vision.geometry import Array
from referee.vision.scrabble.grid import LAYOUT, MIDDLES, SIZE
from referee.vision.scrabble.squares import BLANK_AT, COVERED, LABELS

_SURE_TILE = 0.9
_LIGHT_REACH = 2
"""In squares. The light on a square is judged by the others within about this distance."""
_DEGREES_OF_FREEDOM = 10
"""Of the Student's t distribution of a colour, whose heavy tails allow for the edge of a shadow."""
_COLOUR_NOISE = 0.01
_STRONGEST_COLOUR = 9
"""The most that a colour adds to the logarithm of the odds."""
_BURNT_OUT, _NOT_BURNT_OUT = 252, 246
"""Of 255, in the dimmest of the three colours."""
_MOST_GLINTS = 12
_BLANK, _BRIDGING_BLANK, _LONE_TILE = 0.4, 2, 0.05
"""Odds in play against those in training: of a blank, one that joins two groups, and a tile that is alone."""
_COVER = 0.4
"""The same for a covered square."""
_WORTH_BRIDGING = 0.02
_BESIDE = np.array([[0, 1, 0], [1, 0, 1], [0, 1, 0]], np.uint8)


def by_colour(chances: Array, colours: Array) -> Array:
    """A blank has the colour of the other tiles. Both are by row and column, as `read_squares` gives them."""
    weighed = chances.reshape(SIZE * SIZE, -1).copy()
    lettered = weighed[:, BLANK_AT + 1 :].sum(1) > _SURE_TILE
    if lettered.sum() > 1:
        empty, blank = weighed[:, 0], weighed[:, BLANK_AT]
        odds = np.exp(_tile_odds(np.log(colours.reshape(-1, 3) + 8.0), lettered, empty > 0.5))
        shares = np.column_stack([empty, blank * odds]) + 1e-30
        weighed[:, [0, BLANK_AT]] = shares * ((empty + blank) / shares.sum(1))[:, None]
    return weighed.reshape(chances.shape)


def _tile_odds(colours: Array, lettered: Array, empty: Array) -> Array:
    """The logarithm of the odds that each colour is a tile's, and not that of its own kind of square."""
    kinds = 1 + np.unique(LAYOUT.ravel(), return_inverse=True)[1]
    groups, known = np.where(lettered, 0, kinds), lettered | empty
    members = (groups == np.arange(kinds.max() + 1)[:, None]) & known
    apart = np.linalg.norm(MIDDLES.reshape(-1, 1, 2) - MIDDLES.reshape(-1, 2), axis=2)
    near = np.exp(-((apart / _LIGHT_REACH) ** 2) / 2) * known * (apart > 0)
    evened = colours
    for _ in range(3):
        usual = members @ evened / np.maximum(members.sum(1), 1)[:, None]
        evened = colours - near @ (colours - usual[groups]) / (near.sum(1, keepdims=True) + 1e-6)
    errors = evened - usual[groups]

    def likelihood(colour: Array, examples: Array) -> Array:
        # A few tiles do not show how much tiles differ, so all squares count as three more examples.
        spread = errors[examples].T @ errors[examples] + 3 * np.cov(errors[known].T)
        spread = spread / (examples.sum() + 3) + np.eye(3) * _COLOUR_NOISE**2
        distances = np.einsum("ni,ij,nj->n", evened - colour, np.linalg.inv(spread), evened - colour)
        tails = (_DEGREES_OF_FREEDOM + 3) * np.log1p(distances / _DEGREES_OF_FREEDOM)
        return np.asarray(-(tails + np.linalg.slogdet(spread)[1]) / 2)

    odds = likelihood(usual[0], lettered) - likelihood(usual[kinds], empty)
    return np.where(members.sum(1)[kinds] > 1, odds.clip(-_STRONGEST_COLOUR, _STRONGEST_COLOUR), 0)


def by_glints(chances: Array, colours: Array) -> Array:
    """On a white board in a bright photo, a glint shows only in being burnt out where the rest is not."""
    dimmest, lettered = colours.min(2), chances.argmax(2) > BLANK_AT
    burnt = dimmest >= _BURNT_OUT
    rest = dimmest[~burnt | lettered]
    glints = burnt & (burnt.sum() <= _MOST_GLINTS) & (rest.max(initial=0) < _NOT_BURNT_OUT)
    return np.where(glints[..., None], np.array(LABELS) == COVERED, chances)


def by_neighbours(chances: Array) -> Array:
    """Tiles are played beside each other."""
    touched = cv2.dilate((chances[..., BLANK_AT:].sum(2) > 0.5).astype(np.uint8), _BESIDE)
    weighed = chances.copy()
    weighed[..., BLANK_AT] *= np.where(_bridges(chances), _BRIDGING_BLANK, _BLANK)
    weighed[..., LABELS.index(COVERED)] *= _COVER
    weighed[touched == 0, BLANK_AT:] *= _LONE_TILE
    # No first play is one blank, but many a board has a centre that is like no other square.
    weighed[SIZE // 2, SIZE // 2, BLANK_AT] *= touched[SIZE // 2, SIZE // 2]
    return np.asarray(weighed / weighed.sum(2, keepdims=True))


def _bridges(chances: Array) -> Array:
    """Where a blank would join two groups of tiles that no likelier blank has joined already."""
    laid, bridges = (chances.argmax(2) > BLANK_AT).astype(np.uint8), np.zeros((SIZE, SIZE), bool)
    blanks = np.where(laid, 0, chances[..., BLANK_AT])
    for square in sorted(map(tuple, np.argwhere(blanks > _WORTH_BRIDGING)), key=lambda at: -blanks[at]):
        groups = cv2.connectedComponents(laid, connectivity=4)[0]
        laid[square] = 1
        bridges[square] = cv2.connectedComponents(laid, connectivity=4)[0] < groups
        laid[square] = blanks[square] > 0.5
    return bridges
