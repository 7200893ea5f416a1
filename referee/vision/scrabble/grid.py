"""Finds the 15 × 15 squares of a board, with no help from its colours, its border or any marker.

A network marks the middle of everything that looks like a square. The marks are joined into a lattice, and
the classic layout of premiums says which part of the lattice is the board. A point on the board runs from
(0, 0) to (15, 15).
"""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from referee.scrabble.rules.premiums import CLASSIC, PLAIN
from referee.vision import networks
from referee.vision.geometry import Array, frame_corners, projected, resized, resizing, scaling

SIZE = 15
LAYOUT = np.array([list(row) for row in CLASSIC.split()])
CORNERS = frame_corners(np.array([SIZE, SIZE])) + 0.5
MIDDLES = np.stack(np.meshgrid(np.arange(SIZE), np.arange(SIZE)), -1) + 0.5
"""By row and column."""

VIEW_SIDE = 640
"""Pixels on the longer side of what the network sees."""
STRIDE = 4
"""Pixels of the view to each answer of the network."""
CLOSE_PITCH, CLOSE_MARGIN = 16, 2
"""The second look is from straight above: pixels to a square, and squares round the board."""

_AROUND = 61
"""Pixels of the view, which are three or four squares."""
_LEAST_MARK = 0.3
_LEAST_MARKS = 40
_LEAST_SQUARES = 75
"""Up to 50 of the rings on a Molecule sheet may lie on a lattice by chance."""
_TWIN_MARKS = 180
"""With fewer squares in sight, another board is only the next table's."""
_SEEDS = 6
_ON_LATTICE = 0.25
"""Squares between a mark and its place in the lattice."""
_REACHES = (1.5, 2.5, 4, 6, 9, 14, 14)
"""The lattice grows from its seed by these steps, in squares, so that each fit need only reach a little."""
_SHEARS = np.array(
    [[[1, 0], [0, 1]], [[1, 1], [0, 1]], [[1, -1], [0, 1]], [[1, 0], [1, 1]], [[1, 0], [-1, 1]]]
)
"""From a low angle, the nearest square may be the one across a corner."""
_PREMIUM_WEIGHT = 3
"""In placing the board, a premium counts as so many plain squares."""
_LEAST_FIT = 0.7
"""The share of the premiums in sight that must lie where the classic layout has them. Chance gives 0.27."""


class Marks(NamedTuple):
    points: Array
    premium: Array
    """The chance that each is a premium square with no tile on it."""


class Grid(NamedTuple):
    to_picture: Array
    """The homography from the board, with any of its sides on top."""
    points: Array
    """Where the middles of squares were seen, on the board."""
    fit: float
    has_twin: bool = False
    """Whether the picture shows another board too, nearly whole."""

    def mirrored(self) -> "Grid":
        """With rows for columns, which leaves the premiums where they are."""
        return self._replace(to_picture=self.to_picture[:, [1, 0, 2]], points=self.points[:, ::-1])

    def bends(self) -> Array:
        """How far each square lies from its place, since boards fold and paper curls."""
        places = np.floor(self.points) + 0.5
        weights = np.exp(-((MIDDLES[:, :, None] - places) ** 2).sum(-1) / 8)
        return np.asarray(weights @ (self.points - places) / (weights.sum(-1, keepdims=True) + 1))


def find_grid(pixels: Array) -> Grid | None:
    view = resized(pixels, VIEW_SIDE / max(pixels.shape))
    to_picture = np.linalg.inv(resizing(np.divide(view.shape[1::-1], pixels.shape[1::-1])))
    if not (rough := _grid_of(marks := _marks_in(view))):
        return None
    above, to_picture = from_above(pixels, to_picture @ rough.to_picture, CLOSE_PITCH, CLOSE_MARGIN)
    close = _grid_of(_marks_in(above))
    if not close or close.fit < _LEAST_FIT or len(close.points) < _LEAST_SQUARES:
        return None
    return close._replace(to_picture=to_picture @ close.to_picture, has_twin=_has_twin(rough, marks))


def _has_twin(grid: Grid, marks: Marks) -> bool:
    beside = np.abs(projected(np.linalg.inv(grid.to_picture), marks.points) - SIZE / 2).max(1) > SIZE / 2
    other = beside.sum() >= _TWIN_MARKS and _grid_of(Marks(marks.points[beside], marks.premium[beside]))
    return bool(other and len(other.points) >= _TWIN_MARKS and other.fit >= _LEAST_FIT)


def from_above(pixels: Array, to_picture: Array, pitch: int, margin: float) -> tuple[Array, Array]:
    """The board with `pitch` pixels to a square, and the homography from that view to the picture."""
    to_picture = to_picture @ scaling(1 / pitch, 0.5 / pitch - margin)
    side = round((SIZE + 2 * margin) * pitch)
    area = cv2.contourArea(projected(to_picture, frame_corners(np.array([side, side]))).astype(np.float32))
    # Fine print would turn into noise if pixels were skipped.
    finer = int(np.clip(round(area**0.5 / side), 1, 3))
    matrix, flags = to_picture @ resizing(1 / finer), cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    view = cv2.warpPerspective(pixels, matrix, (side * finer, side * finer), flags=flags)
    return cv2.resize(view, (side, side), interpolation=cv2.INTER_AREA), to_picture


def evened(view: Array) -> Array:
    """The network's input: each colour against those around it, so that any board in any light is grey."""
    around = cv2.blur(view, (_AROUND, _AROUND)).astype(np.float32)
    light = cv2.transform(around, np.eye(3) + 1 / 6) + 10  # a dark channel is mostly noise
    return np.ascontiguousarray((3 * (view - around) / light).transpose(2, 0, 1))


def _marks_in(view: Array) -> Marks:
    height, width = view.shape[:2]
    padded = cv2.copyMakeBorder(view, 0, -height % 8, 0, -width % 8, cv2.BORDER_REPLICATE)
    middle, premium, *offset = networks.run("grid", evened(padded)[None])[0]
    peaks = (middle == cv2.dilate(middle, np.ones((3, 3)))) & (
        middle > np.log(_LEAST_MARK / (1 - _LEAST_MARK))
    )
    places = np.argwhere(peaks)[:, ::-1] + np.stack(offset, -1)[peaks]
    return Marks(places * STRIDE + (STRIDE - 1) / 2, (1 + np.tanh(premium[peaks] / 2)) / 2)


def _grid_of(marks: Marks) -> Grid | None:
    if len(marks.points) < _LEAST_MARKS:
        return None
    grids = (_placed(marks, lattice, shear) for lattice in _lattices(marks) for shear in _SHEARS)
    return max(grids, key=lambda grid: grid.fit * len(grid.points), default=None)


def _lattices(marks: Marks) -> Iterator[Array]:
    """Homographies that take many marks to whole numbers. Seeds are tried from the premiums' middle out."""
    points = marks.points
    middle = np.average(points, 0, marks.premium + 1e-3)
    unused = np.ones(len(points), bool)
    for seed in np.argsort(np.hypot(*(points - middle).T))[: _SEEDS * 8 : 8]:
        lattice = _grown(points, points[seed]) if unused[seed] else None
        if lattice is not None:
            joined = _on_lattice(projected(lattice, points))
            if joined.sum() >= _LEAST_MARKS:
                unused &= ~joined | (joined.mean() < 0.7)
                yield lattice


def _on_lattice(places: Array) -> Array:
    return np.asarray(np.hypot(*(places - places.round()).T) < _ON_LATTICE)


def _grown(points: Array, seed: Array) -> Array | None:
    steps = points - seed
    steps = steps[np.argsort(np.hypot(*steps.T))[1:9]]
    sines = steps @ [-steps[0, 1], steps[0, 0]] / np.hypot(*steps.T) / np.hypot(*steps[0])
    # Only turns one way are taken, so that the board is never mirrored.
    if not (sines > 0.5).any():
        return None
    lattice = np.linalg.inv(np.vstack([np.column_stack([steps[0], steps[sines > 0.5][0], seed]), [0, 0, 1]]))
    for reach in _REACHES:
        places = projected(lattice, points)
        near = _on_lattice(places) & (np.abs(places).max(1) <= reach + 0.5)
        fitted = cv2.findHomography(points[near], places[near].round())[0] if near.sum() > 5 else None
        if fitted is None:
            return None
        lattice = fitted
    return lattice


def _placed(marks: Marks, lattice: Array, shear: Array) -> Grid:
    """The 15 × 15 part of the lattice that holds most marks, and whose premiums lie where they should."""
    lattice = np.vstack([shear @ lattice[:2], lattice[2]])
    places = projected(lattice, marks.points)
    reach = 2 * SIZE
    joined = _on_lattice(places) & (np.abs(places).max(1) < reach)
    x, y = (places[joined].round().astype(int) + reach).T
    seen, premium = np.zeros((2, 2 * reach + 1, 2 * reach + 1), np.float32)
    seen[y, x], premium[y, x] = 1, marks.premium[joined]
    expected = (LAYOUT != PLAIN).astype(np.float32)
    held = cv2.matchTemplate(seen, np.ones_like(expected), cv2.TM_CCORR)
    in_place = cv2.matchTemplate(premium, 2 * expected - 1, cv2.TM_CCORR)
    left, top = cv2.minMaxLoc(held + _PREMIUM_WEIGHT * in_place)[3]
    shown = premium[top : top + SIZE, left : left + SIZE]
    fit = (shown**2 * expected).sum() / ((shown**2).sum() + 1)
    origin = np.array([left, top]) - reach - 0.5
    points = places[joined] - origin
    on_board = ((points > 0) & (points < SIZE)).all(1)
    return Grid(np.linalg.inv(lattice) @ scaling(1, origin), points[on_board], float(fit))
