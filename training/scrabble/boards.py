"""Empty boards: the printed kit, and boards of the classic layout in any style."""

import cv2
import numpy as np
from numpy.random import Generator

from referee.vision.geometry import Array
from referee.vision.scrabble.grid import LAYOUT, SIZE
from training.paper import smooth_noise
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

MARGIN = 3
"""Squares of room on each side of the grid, for the board's border and for tiles beside it."""
SIDE = (SIZE + 2 * MARGIN) * UNIT
KIT_SQUARE = 22
"""Millimetres."""
CAPITAL = 0.69 / KIT_SQUARE
"""The height of the kit's capitals for each millimetre of font size."""

_KIT_COLOURS = {".": (255, 255, 255), "d": (251, 241, 226), "t": (232, 192, 143)}
_KIT_COLOURS |= {"D": (224, 230, 253), "T": (132, 152, 242)}
_USUAL_COLOURS = {"d": (225, 195, 140), "t": (175, 110, 35), "D": (180, 165, 235), "T": (55, 50, 205)}
_USUAL_GROUNDS = ((170, 195, 210), (195, 205, 210), (90, 115, 25), (150, 175, 130), (235, 238, 240))
_LEGENDS = (
    ("DOUBLE LETTER SCORE", "TRIPLE LETTER SCORE", "DOUBLE WORD SCORE", "TRIPLE WORD SCORE"),
    ("LETTRE COMPTE DOUBLE", "LETTRE COMPTE TRIPLE", "MOT COMPTE DOUBLE", "MOT COMPTE TRIPLE"),
    (
        "Doppelter Buchstaben Wert",
        "Dreifacher Buchstaben Wert",
        "Doppelter Wort Wert",
        "Dreifacher Wort Wert",
    ),
    ("2x LETTER", "3x LETTER", "2x WORD", "3x WORD"),
    ("DL", "TL", "DW", "TW"),
    ("2L", "3L", "2W", "3W"),
    ("×2", "×3", "×2", "×3"),
    ("", "", "", ""),
)
_LEGEND_SHARES = (0.32, 0.08, 0.07, 0.1, 0.09, 0.06, 0.05, 0.23)


def _laid_out(ground: Array, squares: dict[str, Array]) -> Array:
    """The squares in their places. The one called `*` is the centre."""
    marks = LAYOUT.copy()
    marks[SIZE // 2, SIZE // 2] = "*"
    board = filled((SIDE, SIDE), ground)
    grid = np.s_[MARGIN * UNIT : -MARGIN * UNIT]
    board[grid, grid] = np.vstack([np.hstack([squares[mark] for mark in row]) for row in marks])
    return board


def _label(board: Array, font: str, height: float, away: float, colour: Array | float, sides: int) -> None:
    for index in range(SIZE):
        along = MARGIN + index + 0.5
        for across in (MARGIN - away, MARGIN + SIZE + away)[:sides]:
            write(board, chr(ord("A") + index), font, (along, across), height, colour)
            write(board, str(index + 1), font, (across, along), height, colour)


def kit_board(rng: Generator) -> tuple[Array, Array]:
    """The picture, and the width of its border on the left, top, right and bottom."""
    ink, strength, squares = rng.uniform(10, 70), rng.uniform(0.7, 1.4), {}
    line = rng.uniform(0.01, 0.022)
    for mark in ".dtDT*":
        colour = 255 - (255 - np.array(_KIT_COLOURS[mark.replace("*", "D")])) * strength
        square = squares[mark] = filled((UNIT, UNIT), colour)
        frame(square, 0, 0, line, ink)
        if mark != ".":
            frame(square, *((2 / 22, 9 / 22) if mark.islower() else (1.5 / 22, 0)), line, ink)
        if mark == "*":
            write(square, "★", SIGNS, (0.5, 0.39), 0.5, ink)
            write(square, "formula ×2", KIT_FONT, (0.5, 0.78), 3.2 * CAPITAL, ink)
        elif mark != ".":
            write(square, "tile" if mark.islower() else "formula", KIT_FONT, (0.5, 0.35), 4 * CAPITAL, ink)
            write(square, "×2" if mark in "dD" else "×3", KIT_BOLD, (0.5, 0.63), 7 * CAPITAL, ink)
    board = _laid_out(np.full(3, 255), squares)
    _label(board, KIT_BOLD, 0.14, 0.16, ink, 2)
    # The four sheets are glued by hand, so they never quite meet.
    seam = (MARGIN + 8) * UNIT
    for part in (np.s_[:seam, seam:], np.s_[seam:, :seam], np.s_[seam:, seam:]):
        board[part] = np.roll(board[part], rng.normal(0, 0.025 * UNIT, 2).round().astype(int), (0, 1))
    board[seam - 1 : seam + 1] *= rng.uniform(0.6, 1)
    board[:, seam - 1 : seam + 1] *= rng.uniform(0.6, 1)
    return board, rng.uniform(0.33, 1.1, 4)


def bought_board(rng: Generator, fonts: list[str], varied: bool = False) -> tuple[Array, Array]:
    """As `kit_board`. More of the `varied` ones have squares that could be taken for blank tiles."""
    usual = rng.random() < 0.5
    ground = pick(rng, _USUAL_GROUNDS) + rng.normal(0, 10, 3) if usual else any_colour(rng, (0, 1), (0.15, 1))
    lines = pick(rng, [np.full(3, 245), np.full(3, 245), ground * 0.6, ground * 0.15, ground * 0.6 + 100])
    width = pick(rng, [rng.uniform(0.012, 0.04), rng.uniform(0.04, 0.16)])
    if varied and rng.random() < 0.4:
        ground = any_colour(rng, (0, 0.15), (0.7, 0.95)) * [rng.uniform(0.8, 1), 0.96, 1]
        lines, width = ground * pick(rng, [1.3, 1.15, 0.7]), rng.uniform(0.04, 0.16)
    rounding, raised = pick(rng, [0, 0, 0.1, 0.2]), rng.random() < 0.25
    legends = dict(zip("dtDT", _LEGENDS[rng.choice(len(_LEGENDS), p=_LEGEND_SHARES)], strict=True))
    font, turn, size = pick(rng, fonts), rng.integers(4) * (rng.random() < 0.2), rng.uniform(0.8, 1.15)
    usual, pointed, light = rng.random() < 0.6, rng.random() < 0.35, rng.normal(0, 35, 2)
    colours = {
        mark: colour + rng.normal(0, 18, 3) if usual else any_colour(rng, (0.2, 1), (0.35, 1))
        for mark, colour in _USUAL_COLOURS.items()
    }
    inside, squares = outline(UNIT, width / 2, rounding), {}
    for mark, colour in (colours | {".": ground, "*": colours["D"]}).items():
        square, ink = filled((UNIT, UNIT), lines), ink_for(colour, rng)
        paint(square, (inside + 0.5).clip(0, 1), colour)
        words = legends.get(mark, "").split()
        height = (0.3, 0.16, 0.115)[len(words) - 1] * size
        for index, word in enumerate(words):
            write(
                square,
                word,
                font,
                (0.5, 0.5 + (index - (len(words) - 1) / 2) * height * 1.7),
                height,
                ink,
                0.8,
            )
        if mark == "*":
            write(square, pick(rng, "★★★★✦✶✪◆❖"), SIGNS, (0.5, 0.5), rng.uniform(0.4, 0.75), ink)
        if pointed and mark != ".":
            teeth = (np.abs(np.arange(UNIT) / UNIT - 0.5) < 0.28) & (np.arange(UNIT) // 6 % 2 == 1)
            paint(square, np.float32(teeth | teeth[:, None]) * (inside < 1), colour)
        if raised:
            down, across = np.gradient(inside.clip(-3, 3))
            square += (across * light[0] + down * light[1])[..., None]
        squares[mark] = np.rot90(square, turn)
    border = pick(rng, [ground, lines, any_colour(rng, (0, 1), (0.1, 1))])
    board, widths = (
        _laid_out(border, squares),
        rng.uniform(0.15, 1, 4) + rng.uniform(0, 2, 4) * (rng.random(4) < 0.35),
    )
    ends = np.array([MARGIN, MARGIN + SIZE]) * UNIT
    cv2.rectangle(board, ends[[0, 0]], ends[[1, 1]], lines.tolist(), max(round(width * UNIT), 1))
    _decorate(board, font, ink_for(border, rng), rng)
    for fold in (board[SIDE // 2 - 1 : SIDE // 2 + 1], board[:, SIDE // 2 - 1 : SIDE // 2 + 1]):
        fold *= pick(rng, [1, 1, rng.uniform(0.4, 1.3)])
    grain = 1 + smooth_noise((SIDE, SIDE), rng.uniform(3, 30), rng) * pick(rng, [0.005, 0.01, 0.04])
    return board * cv2.merge([grain] * 3), widths


def _decorate(board: Array, font: str, ink: Array, rng: Generator) -> None:
    """What makers print round the grid: labels, a name, a list of tiles and a key to the colours."""
    if rng.random() < 0.4:
        _label(board, font, rng.uniform(0.15, 0.35), rng.uniform(0.25, 0.5), ink, rng.integers(1, 3))
    for turn in range(4):
        side, kind, y = np.rot90(board, turn), rng.integers(6), MARGIN - rng.uniform(0.7, 1.4)
        if kind == 0:
            write(side, pick(rng, ["WORD GAME", "C R O S S W O R D S"]), font, (SIDE / UNIT / 2, y), 0.7, ink)
        elif kind == 1:
            for index, x in enumerate(np.arange(MARGIN, MARGIN + SIZE, rng.uniform(0.9, 1.5))):
                write(side, f"{chr(ord('A') + index)} - {index % 9}", font, (x, y), 0.18, ink)
        elif kind == 2:
            for x in rng.uniform(MARGIN, SIZE, 4):
                patch = np.ones((rng.uniform(0.6, [1, 3]) * UNIT).astype(int), np.float32)
                paint(side, patch, any_colour(rng, (0, 1), (0.2, 1)), int(x * UNIT), int((y - 0.4) * UNIT))
