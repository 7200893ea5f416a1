"""The annotated picture: the board as photographed, straightened, with the verdict drawn on it."""

import io

import cv2
import numpy as np
from PIL import Image, ImageDraw

from referee.app.drawing import DOUBT, FOUL, INK, PAPER, font, legend, picture_file, remarks
from referee.core.verdict import Verdict
from referee.scrabble.rules.board import COLUMNS, SIDE
from referee.vision.pictures.decoding import Picture
from referee.vision.scrabble.grid import CORNERS, from_above

_PITCH, _MARGIN, _CLOSE_UP_PITCH = 84, 50, 64
_NEW = "#0068d6"
_KEY = (
    "Each tag says how its tile was read. Red frame: no valid formula. ?: a question. Blue frame: a new tile."
)


def straightened(picture: Picture, corners: list[list[int]]) -> bytes:
    content = io.BytesIO()
    _from_above(picture, corners, _CLOSE_UP_PITCH).save(content, "JPEG", quality=75)
    return content.getvalue()


def annotate(picture: Picture, verdict: Verdict, suffix: str) -> bytes:
    details, side = verdict.details, SIDE * _PITCH + 2 * _MARGIN
    steps = [(PAPER, step, 26) for step in details.get("arithmetic", ())]
    below = legend([(None, verdict.summary, 36), *steps, *remarks(verdict), (None, _KEY, 24)], side)
    whole = Image.new("RGB", (side, side + below.height), PAPER)
    whole.paste(_from_above(picture, details["corners"], _PITCH), (_MARGIN, _MARGIN))
    whole.paste(below, (0, side))
    pen = ImageDraw.Draw(whole)
    for index, column in enumerate(COLUMNS):
        along = _MARGIN + (index + 0.5) * _PITCH
        pen.text((along, _MARGIN / 2), column, INK, font(28), "mm")
        pen.text((_MARGIN / 2, along), str(index + 1), INK, font(28), "mm")
    asked = [square for question in details["questions"] for square in question["squares"]]
    frames = [(line["squares"], FOUL) for line in details["lines"] if line["valid"] is False]
    frames += [([square], _NEW) for square in details.get("new", ())] + [
        ([square], DOUBT) for square in asked
    ]
    for squares, colour in frames:
        (left, top), (right, bottom) = _corner(squares[0]), _corner(squares[-1])
        pen.rounded_rectangle((left, top, right + _PITCH, bottom + _PITCH), 10, outline=colour, width=6)
    for row, cells in enumerate(details["board"], 1):
        for square, cell in zip((f"{column}{row}" for column in COLUMNS), cells, strict=True):
            if tag := cell.strip(".") + "?" * (square in asked):
                left, top = _corner(square)
                pen.rectangle(
                    (left, top, left + font(19).getlength(tag) + 6, top + 22),
                    DOUBT if square in asked else INK,
                )
                pen.text((left + 3, top), tag, INK if square in asked else PAPER, font(19))
    return picture_file(whole, suffix)


def _corner(square: str) -> tuple[int, int]:
    return _MARGIN + COLUMNS.index(square[0]) * _PITCH, _MARGIN + (int(square[1:]) - 1) * _PITCH


def _from_above(picture: Picture, corners: list[list[int]], pitch: int) -> Image.Image:
    found = np.array(corners) * picture.size / picture.full_size
    to_picture = cv2.getPerspectiveTransform(CORNERS.astype(np.float32), found.astype(np.float32))
    return Image.fromarray(from_above(picture.pixels, to_picture, pitch, 0)[0][:, :, ::-1])
