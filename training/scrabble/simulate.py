"""A simulated photo of a Scrabble board, with what lies on each square."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from referee.vision.geometry import Array, frame_corners, projected, resized, rotation, scaling
from referee.vision.scrabble.grid import CORNERS, SIZE
from referee.vision.scrabble.squares import COVERED, CROP, PITCH
from training import camera
from training.covers import cover_at, lay
from training.paper import smooth_noise
from training.scrabble.boards import KIT_SQUARE, MARGIN, SIDE, bought_board, kit_board
from training.scrabble.printing import FONTS, UNIT, any_colour, pick
from training.scrabble.tiles import any_position, bought_tiles, kit_tiles, lay_tiles

HIDDEN = 0.3
"""A square counts as covered when this much of its middle is."""


class Shot(NamedTuple):
    jpeg: bytes
    to_photo: Array
    """The homography from the board, which runs from 0 to 15, to the photo."""
    cells: Array
    turns: Array
    """Of each tile, in quarter turns clockwise."""


def simulate(
    seed: int,
    side: int = 1400,
    kit: bool | None = None,
    cells: Array | None = None,
    fonts: str = FONTS,
    harsh: bool = True,
    varied: bool = False,
) -> Shot:
    """A photo that is not `harsh` is in focus, shows the whole board, and has nothing lying on it."""
    rng = np.random.default_rng(seed)
    kit = rng.random() < 0.4 if kit is None else kit
    board, border = kit_board(rng) if kit else bought_board(rng, fonts.split(), varied)
    tiles = (
        kit_tiles(rng) if kit != (rng.random() < 0.06 * harsh) else bought_tiles(rng, fonts.split(), varied)
    )
    cells = any_position(tiles.bag, rng) if cells is None else cells.copy()
    size = np.array([side * 3 // 4, side])[:: pick(rng, [1, -1])]
    to_photo, lean = _pose(size, rng, harsh)
    solid = np.zeros((SIDE, SIDE, 1), np.float32)
    left, top, right, bottom = ((MARGIN + border * [-1, -1, 1, 1] + [0, 0, SIZE, SIZE]) * UNIT).astype(int)
    solid[top:bottom, left:right] = 1
    # The table is drawn under the board first, so that spare tiles can lie on it.
    picture = _table(size, rng)
    from_board = to_photo @ scaling(1 / UNIT, 0.5 / UNIT - MARGIN)
    under = cv2.warpPerspective(picture, from_board, (SIDE, SIDE), flags=cv2.WARP_INVERSE_MAP)
    board = cv2.copyTo(board, solid.astype(np.uint8), under.astype(np.float32))
    turns = lay_tiles(board, cells, tiles, lean, rng.random() ** 2 * (1 if kit else 0.7), rng)
    board = cv2.convertScaleAbs(cv2.max(board, 0.0), alpha=0.96)
    if rng.random() < (0.2 if kit else 0.03):
        board = cv2.cvtColor(cv2.cvtColor(board, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    pitch = np.sqrt(cv2.contourArea(projected(to_photo, CORNERS).astype(np.float32))) / SIZE
    board = cv2.GaussianBlur(board, (0, 0), 0.33 * UNIT / pitch)
    cv2.warpPerspective(board, from_board, size.tolist(), picture, borderMode=cv2.BORDER_TRANSPARENT)
    for _ in range(pick(rng, [0, 0, 0, 1, 2, 4]) * harsh):
        cells[_cover(picture, to_photo, rng)] = COVERED
    return Shot(_photographed(picture, pitch, rng, harsh), to_photo, cells, turns)


def _pose(size: Array, rng: Generator, harsh: bool) -> tuple[Array, Array]:
    """The homography, and how far the top of a thing one square high seems to lie from its foot."""
    tilt = pick(rng, [rng.uniform(0, 0.4), rng.uniform(0.2, 0.95 if harsh else 0.7)])
    spin = rng.integers(4) * np.pi / 2 + (rng.uniform(0, 7) if rng.random() < 0.25 else rng.normal(0, 0.12))
    turn = cv2.Rodrigues(np.append(rotation(rng.normal(np.pi, 0.5))[0] * tilt, 0))[0]
    # Bought boards often have squares that are taller than they are wide.
    plane = turn[:, :2] @ rotation(spin) * [1, pick(rng, [1, rng.uniform(1, 1.12)])]
    pose = np.column_stack([plane, [0, 0, rng.uniform(17, 35)] - plane @ [SIZE / 2, SIZE / 2]])
    corners = projected(pose, CORNERS)
    low, high = corners.min(0), corners.max(0)
    fill = pick(rng, [rng.uniform(0.38, 1.05), rng.uniform(0.7, 0.97)]) if harsh else rng.uniform(0.7, 0.92)
    zoom = fill * (size / (high - low)).min()
    shift = size / 2 - zoom * (low + high) / 2 + rng.uniform(-0.4, 0.4, 2) * (size - zoom * (high - low))
    return scaling(zoom, shift) @ pose, np.linalg.solve(plane[:2], -turn[:2, 2]) + rng.normal(0, 0.15, 2)


def _table(size: Array, rng: Generator) -> Array:
    shape = (int(size[1]), int(size[0]))
    picture = camera.table(shape, pick(rng, [*camera.TABLES, "wood", "stone"]), rng)
    if rng.random() < 0.4:
        pile = cv2.convertScaleAbs(
            smooth_noise(shape, rng.uniform(2, 9), rng), alpha=rng.uniform(8, 35), beta=200
        )
        picture = cv2.multiply(picture, cv2.merge([pile] * 3), scale=1 / 200)
    for _ in range(rng.integers(7)):
        thing = (
            frame_corners(rng.uniform(0.02, 0.4, 2) * size) @ rotation(rng.uniform(0, 7))
            + rng.random(2) * size
        )
        cv2.fillConvexPoly(
            picture, thing.astype(np.int32), any_colour(rng, (0, 0.8), (0, 1)).tolist(), cv2.LINE_AA
        )
    return picture


def _cover(picture: Array, to_photo: Array, rng: Generator) -> Array:
    """Lays a finger, a hand, a pen, a coin or glare on the board, and says which squares it hides."""
    kind = pick(rng, ["thumb", "thumb", "thumb", "pen", "penny", "glare"])
    at = rng.uniform(0, SIZE * KIT_SQUARE, 2)
    cover = cover_at(kind, at, rng.uniform(0, 7), rng)
    if kind == "thumb":
        cover = cover._replace(outline=at + (cover.outline - at) * pick(rng, [0.8, 1, 1.3, 2, 3.5]))
    lay(picture, cover, to_photo @ scaling(1 / KIT_SQUARE), rng)
    hidden = np.zeros((SIZE * 10, SIZE * 10), np.uint8)
    cv2.fillPoly(hidden, [(cover.outline / KIT_SQUARE * 10 - 0.5).round().astype(np.int32)], 1)
    return hidden.reshape(SIZE, 10, SIZE, 10)[:, 2:8, :, 2:8].mean((1, 3)) > HIDDEN


def with_small_cover(crop: Array, rng: Generator) -> tuple[Array, bool]:
    """A glint, a scrap of paper or a pencil on one square, and whether it hides that square.

    Whole photos have too few of these on tiles, where half an O would pass for a C.
    """
    kind, at = pick(rng, ["glint", "scrap", "pencil"]), CROP / 2 + rng.normal(0, 0.3 * PITCH, 2)
    shape, angle = np.zeros((CROP, CROP), np.float32), rng.uniform(0, 180)
    if kind == "glint":
        cv2.ellipse(shape, (at, rng.uniform(0.4, 1.2, 2) * PITCH, angle), 1, -1)
        colour, softness = np.full(3, rng.uniform(240, 255)), rng.uniform(1, 4)
    else:
        # No scrap has a tile's size, or it would be a blank.
        sides = rng.uniform([0.6, 1.3], [1.6, 2.5]) if kind == "scrap" else [rng.uniform(0.25, 0.55), 4]
        cv2.fillConvexPoly(shape, cv2.boxPoints((at, np.multiply(sides, PITCH), angle)).astype(np.int32), 1)
        white = np.percentile(crop, 95, (0, 1)) * rng.uniform(0.95, 1.3)
        colour = white if rng.random() < 0.4 else any_colour(rng, (0, 0.9), (0.1, 1))
        softness = rng.uniform(0.4, 1.2)
    alpha = np.minimum(cv2.GaussianBlur(shape, (0, 0), softness) * (1.4 if kind == "glint" else 1), 1)
    paint = colour * (1 + smooth_noise(shape.shape, 8, rng) * rng.uniform(0, 0.06))[..., None]
    covered = (crop + (paint.clip(0, 255) - crop) * alpha[..., None]).astype(np.uint8)
    middle = np.s_[CROP // 2 - 10 : CROP // 2 + 10]
    share, change = (alpha[middle, middle] > 0.8).mean(), cv2.absdiff(covered, crop)[middle, middle].mean()
    if share > HIDDEN and change > 10:
        return covered, True
    # In between, nobody could say whether it can be read.
    return covered if alpha[middle, middle].mean() < HIDDEN / 4 else crop, False


def _photographed(picture: Array, pitch: float, rng: Generator, harsh: bool) -> bytes:
    dim = rng.random() < 0.18
    if rng.random() < 0.3:
        # A glossy board mirrors the room, which washes out its colours.
        sheen = smooth_noise(resized(picture, 1 / 8).shape, 4 * pitch / 8, rng).clip(0, 1.5) * rng.uniform(
            10, 70
        )
        sheen = cv2.resize(cv2.merge([sheen.astype(np.uint8)] * 3), picture.shape[1::-1])
        picture = cv2.add(picture, cv2.multiply(255 - picture, sheen, scale=1 / 255))
    picture = camera.lit(picture, rng, dim, pick(rng, [None, None, 0.002, 0.01, 0.06]))
    curve = np.linspace(0, 1, 256) ** np.exp(rng.normal(0.05, 0.2)) * 255
    # A camera brightens a dark scene.
    gain = max(
        rng.uniform(1, 1.25), rng.uniform(90, 170) / curve[int(np.percentile(picture[::16, ::16], 97)) or 1]
    )
    picture = cv2.LUT(picture, (curve * gain).clip(0, 255).astype(np.uint8))
    blur = rng.uniform(0.4, 0.9)
    if harsh and rng.random() < 0.2:
        blur = max(blur, rng.uniform(0.02, 0.065) * pitch)
    elif harsh and rng.random() < 0.15:
        reach = rotation(rng.uniform(0, 7))[0] * min(rng.uniform(0.03, 0.11) * pitch, 7)
        shake = cv2.line(np.zeros((15, 15), np.float32), *np.round([7 - reach, 7 + reach]).astype(int), 1)
        picture = cv2.filter2D(picture, -1, shake / shake.sum())
    return camera.exposed(picture, rng, blur, rng.uniform(0.5, 5 if dim else 3), int(rng.integers(50, 95)))
