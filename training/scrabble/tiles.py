"""Sets of tiles, and a game's worth of them laid on a board."""

from collections.abc import Callable
from string import ascii_uppercase
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from referee.chem import ATOMIC_NUMBERS, ELEMENTS
from referee.vision.geometry import Array, rotation
from referee.vision.scrabble.grid import SIZE
from referee.vision.scrabble.squares import BLANK, EMPTY
from training.scrabble.boards import CAPITAL, KIT_SQUARE, MARGIN
from training.scrabble.printing import (
    KIT_BOLD,
    KIT_FONT,
    SIGNS,
    UNIT,
    any_colour,
    filled,
    frame,
    ink_for,
    outline,
    paint,
    pick,
    write,
)

_KIT_POINTS = {"H": 1, "O": 1, "C": 1, "Cl": 2, "N": 2, "Na": 2, "S": 2, "K": 3, "Ca": 3, "F": 3, "Mg": 3}
_KIT_POINTS |= {
    "Li": 3,
    "Al": 4,
    "Si": 4,
    "P": 4,
    "Fe": 5,
    "Cu": 6,
    "Zn": 6,
    "Br": 6,
    "I": 7,
    "Ag": 8,
    "Pb": 10,
}
_KIT_BAG = [*_KIT_POINTS, *"HHHHOOOOCC", "Cl", BLANK, BLANK, BLANK]
_ANY_ELEMENT = [*ELEMENTS, *_KIT_BAG]
_LETTERS = [*ascii_uppercase, *"EIIO", BLANK, BLANK, BLANK]
_WOODS = ((150, 190, 225), (165, 190, 215), (120, 165, 210), (185, 210, 230))
_ROOM = 7 * UNIT // 4
"""The side of the picture that holds one tile and its shadow."""


class TileSet(NamedTuple):
    face: Callable[[str], Array]
    bag: list[str]
    rounding: float
    thickness: float


def kit_tiles(rng: Generator) -> TileSet:
    """White as release 0.2 printed them, or tinted or framed, perhaps from a house bag."""
    side, ink, house = round(19 / KIT_SQUARE * UNIT), rng.uniform(5, 55), rng.random() < 0.45
    tint = pick(
        rng, [np.array([216, 246, 255]) - rng.uniform(0, [70, 25, 5]), any_colour(rng, (0, 0.35), (0.85, 1))]
    )
    colour = tint if rng.random() < 0.4 else np.full(3, rng.uniform(243, 255))
    border = (
        (rng.uniform(0, 0.06), pick(rng, [0, 0.07]), rng.uniform(0.015, 0.06)) if rng.random() < 0.3 else None
    )
    font = pick(rng, [KIT_BOLD, KIT_BOLD, KIT_BOLD, "NimbusSans-Bold", "Roboto-Bold"])

    def face(symbol: str) -> Array:
        tile, name = filled((side, side), colour), ELEMENTS.get(symbol, "blank")
        points = "0" if symbol == BLANK else str(rng.integers(1, 11) if house else _KIT_POINTS[symbol])
        write(tile, points, font, (0.8 - 0.048 * len(points), 0.14), 3.8 * CAPITAL, ink)
        if symbol != BLANK:
            write(tile, symbol, font, (0.432, 0.423), 9 * CAPITAL, ink)
        write(tile, name, KIT_FONT, (0.432, 0.723), (2.9 if len(name) < 11 else 2.3) * CAPITAL, ink)
        if border:
            frame(tile, *border, ink)
        # Scissors leave the printed line on some edges and not on others.
        for edge in (tile[0], tile[-1], tile[:, 0], tile[:, -1]):
            edge *= pick(rng, [1, 0.9, rng.uniform(0.3, 0.9)])
        return np.roll(tile, rng.integers(-1, 2, 2), (0, 1))

    return TileSet(face, _ANY_ELEMENT if house else _KIT_BAG, 0, rng.uniform(0.005, 0.05))


def bought_tiles(rng: Generator, fonts: list[str], varied: bool = False) -> TileSet:
    """Wood, plastic or card, with letters or with elements. No two `varied` tiles are printed alike."""
    side, wooden, elements = round(rng.uniform(0.84, 1) * UNIT), rng.random() < 0.45, rng.random() < 0.22
    pale, bright = any_colour(rng, (0, 0.2), (0.85, 1)), any_colour(rng, (0.2, 1), (0.1, 1))
    colour = pick(rng, _WOODS) + rng.normal(0, 6, 3) if wooden else pick(rng, [pale, pale, bright])
    ink, font, middle = ink_for(colour, rng), pick(rng, fonts), side / UNIT / 2
    height, stretch = rng.uniform(0.3, 0.46 if elements else 0.6), rng.uniform(0.85, 1.15)
    centre = middle + rng.uniform(-0.08, 0.02, 2)
    corner = middle * (
        1 + rng.uniform(0.55, 0.74, 2) * pick(rng, [(1, 1)] * 8 + [(1, -1), (-1, 1), (-1, -1)])
    )
    small, numbered, named = rng.uniform(0.1, 0.19), rng.random() < 0.92, elements and rng.random() < 0.5
    joker = pick(rng, "★☺☻✱♣•●◆❀♛?✪") if rng.random() < 0.3 else ""
    # Moulds leave faint marks in plastic.
    marks = rng.uniform(0.12, 0.88, (rng.integers(2, 7) * (not wooden and rng.random() < 0.3), 2)) * side
    mark_radius, rounding = int(rng.integers(2, 7)), pick(rng, [0.02, 0.05, 0.1, 0.15])

    def face(symbol: str) -> Array:
        tile = filled((side, side), colour * (1 + rng.normal(0, [0.035, 0.02, 0.01]) * wooden))
        if wooden:
            streaks = rng.standard_normal((rng.integers(5, 30), 2), np.float32) * rng.uniform(0.005, 0.05)
            tile *= np.rot90(cv2.resize(streaks + rng.uniform(0.82, 1.05), (side, side)), rng.integers(2))[
                ..., None
            ]
        for x, y in marks.astype(int).tolist():
            cv2.circle(tile, (x, y), mark_radius, (colour * rng.uniform(0.6, 0.9)).tolist(), 1)
        worn = ink + (colour - ink) * rng.uniform(0, 0.2)
        if varied:
            _blemish(tile, colour, wooden, rng)
        if varied and symbol != BLANK:
            _print_anyhow(tile, symbol, pick(rng, fonts), worn, rng)
        elif symbol != BLANK:
            at = centre + rng.normal(0, 0.012, 2)
            write(tile, symbol, font, at, height * rng.uniform(0.96, 1.04), worn, 1.6 * middle, stretch)
            if numbered:
                write(tile, str(pick(rng, [1, 1, 1, 1, 1, 2, 3, 4, 5, 8, 9, 10])), font, corner, small, worn)
            if named:
                write(tile, ELEMENTS[symbol], font, (middle, 1.75 * middle), 0.08, worn, 0.6)
                write(tile, str(ATOMIC_NUMBERS[symbol]), font, (0.16, 0.12), 0.1, worn)
        elif joker:
            write(tile, joker, SIGNS, (middle, middle), rng.uniform(0.2, 0.65), worn)
        paint(tile, (1 - outline(side, 0, rounding) / 2.5).clip(0, 1), colour * rng.uniform(0.6, 1.05))
        return tile

    return TileSet(face, _ANY_ELEMENT if elements else _LETTERS, rounding, rng.uniform(0.03, 0.24))


def _print_anyhow(tile: Array, symbol: str, font: str, ink: Array, rng: Generator) -> None:
    """The points may stand anywhere from the letter's foot to the tile's corner."""
    side = len(tile) / UNIT
    at, height = side / 2 + rng.uniform(-0.09, 0.03, 2), rng.uniform(0.32, 0.46 if symbol[1:] else 0.6)
    width = write(tile, symbol, font, at, height, ink, 0.85 * side, rng.uniform(0.8, 1.25), rng)
    points, small = str(pick(rng, [1, 1, 1, 1, 1, 2, 3, 4, 5, 8, 9, 10])), rng.uniform(0.11, 0.2)
    foot = at + [width / 2 + 0.4 * small * len(points), height / 2]
    corner = side - np.array([0.05 + 0.4 * small * len(points), 0.05 + small / 2])
    if rng.random() < 0.93:
        write(tile, points, font, np.minimum(foot + (corner - foot) * rng.random(2), corner), small, ink)


def _blemish(tile: Array, colour: Array, wooden: bool, rng: Generator) -> None:
    """Grain that runs any way, and dents, specks and scratches."""
    side = len(tile)
    if wooden:
        across = np.indices((side, side)).T @ rotation(rng.uniform(0, 7))[0] * rng.uniform(0.1, 0.5)
        tile *= 1 + np.interp(across, np.arange(-40, 40), rng.normal(0, rng.uniform(0, 0.06), 80))[..., None]
    for _ in range(pick(rng, [0, 0, 1, 3, 6])):
        at, axes = rng.integers(4, side - 4, 2).tolist(), rng.integers(1, 6, 2).tolist()
        shade, start = (colour * rng.uniform(0.5, 1.1)).tolist(), rng.uniform(0, 360)
        cv2.ellipse(tile, at, axes, start, 0, rng.uniform(120, 400), shade, pick(rng, [1, 1, 2, -1]))


def any_position(bag: list[str], rng: Generator) -> Array:
    """Lines that cross, as in a game, but that spell nothing: the reader must learn no words."""
    cells, wanted = (
        np.full((SIZE, SIZE), EMPTY, "U2"),
        pick(rng, [rng.integers(0, 60), rng.integers(50, 135), 110]),
    )
    start = np.array([SIZE // 2] * 2)
    while (taken := np.argwhere(cells != EMPTY)).shape[0] < wanted:
        row, column = pick(rng, taken) if len(taken) else start
        rows, row, at = (cells, row, column) if rng.random() < 0.5 else (cells.T, column, row)
        span = np.s_[max(at - rng.integers(5), 0) : at + rng.integers(1, 6)]
        crowding = (rows[max(row - 1, 0) : row + 2, span] != EMPTY).sum()
        if crowding <= 3 or rng.random() < 0.03:
            rows[row, span] = rng.choice(bag, len(rows[row, span]))
    return cells


def lay_tiles(board: Array, cells: Array, tiles: TileSet, lean: Array, mess: float, rng: Generator) -> Array:
    """Returns each tile's quarter turns clockwise. `lean` is as `simulate._pose` gives it."""
    turns = rng.integers(1, 4, cells.shape) * (rng.random(cells.shape) < mess * 0.06)
    sun, depth = rng.normal(0, 0.5, 2) * tiles.thickness + rng.normal(0, 0.01, 2), rng.uniform(0.1, 0.6)
    places = [
        (np.array([x, y]), cells[y, x], turns[y, x]) for y, x in rng.permutation(np.argwhere(cells != EMPTY))
    ]
    # Spare tiles lie beside the grid.
    spare, step = (
        np.array([rng.uniform(0, 8), pick(rng, [-1.8, 15.8])]),
        np.array([rng.uniform(0.95, 1.2), 0]),
    )
    places += [(spare + index * step, pick(rng, tiles.bag), 0) for index in range(pick(rng, [0, 0, 3, 7]))]
    rise, wall = lean * tiles.thickness, rng.uniform(0.55, 0.9)
    for place, symbol, turn in places:
        face = tiles.face(symbol)
        shape = (outline(len(face), 0, tiles.rounding) + 0.5).clip(0, 1)
        spin = rotation(turn * np.pi / 2 + rng.normal(0, 0.015 + 0.14 * mess))
        aside = rng.normal(0, 0.015 + 0.07 * mess, 2).clip(-0.2, 0.2)
        middle = (place + MARGIN + 0.5) * UNIT - 0.5
        left, top = (middle - _ROOM / 2).astype(int)
        origin = middle - [left, top] + aside * UNIT - spin @ np.full(2, (len(face) - 1) / 2)
        shadow = cv2.blur(_moved(shape, spin, origin + sun * UNIT), [2 + round(tiles.thickness * 35)] * 2)
        paint(board, shadow * np.float32(depth), 0, left, top)
        for share in (0, 0.5) if np.hypot(*rise) > 0.03 else ():
            paint(board, _moved(shape, spin, origin + rise * share * UNIT), face[4, 9] * wall, left, top)
        lifted = origin + rise * UNIT
        paint(board, _moved(shape, spin, lifted), _moved(face, spin, lifted, cv2.BORDER_REPLICATE), left, top)
    return turns


def _moved(picture: Array, spin: Array, origin: Array, border: int = cv2.BORDER_CONSTANT) -> Array:
    return cv2.warpAffine(picture, np.column_stack([spin, origin]), (_ROOM, _ROOM), borderMode=border)
