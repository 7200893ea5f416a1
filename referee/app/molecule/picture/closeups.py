"""Each question's atom or spot, enlarged from the photo, with no mark over the ink."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from PIL import Image, ImageDraw

from referee.app.molecule.picture.style import DOUBT, INK, PAPER, Fonts, Spelling, wrapped
from referee.app.molecule.views import MOST_CLOSEUPS, Circle, Question

if TYPE_CHECKING:
    from referee.vision.molecule.photo import Photo

SIDE = 440
MARGIN = 24
LINE = 32
TEXT_LINES = 5
CELL = (SIDE + 2 * MARGIN, SIDE + MARGIN + (TEXT_LINES + 1) * LINE + 8)
REACH = 2.2
"""How far a close-up reaches from the centre, in radii. It takes in the touches with the neighbours."""
BRACKET_REACH = 1.25


def closeup_panel(
    questions: Sequence[Question], photo: "Photo", spelling: Spelling, height: int
) -> Image.Image:
    """Columns of about this height, in the order of the questions."""
    shown = [(question, question.circle) for question in questions if question.circle][:MOST_CLOSEUPS]
    rows = max(2, height // CELL[1])
    panel = Image.new("RGB", (CELL[0] * math.ceil(len(shown) / rows), CELL[1] * min(rows, len(shown))), PAPER)
    if not shown:
        return panel
    pen, fonts = ImageDraw.Draw(panel), Fonts()
    ground = Image.fromarray(photo.picture()[:, :, ::-1])
    for count, (question, circle) in enumerate(shown):
        left, top = count // rows * CELL[0] + MARGIN, count % rows * CELL[1] + MARGIN
        panel.paste(_enlarged(ground, circle, ground.width / photo.size[0]), (left, top))
        title = f"#{question.atom.id}, " if question.atom else "At the "
        pen.text((left, top + SIDE + 6), title + question.whereabouts, INK, fonts[30])
        for row, line in enumerate(wrapped(spelling.of(question.text), fonts[24], SIDE, TEXT_LINES), 1):
            pen.text((left, top + SIDE + 12 + row * LINE), line, INK, fonts[24])
    return panel


def _enlarged(ground: Image.Image, circle: Circle, scale: float) -> Image.Image:
    x, y, reach = circle.x * scale, circle.y * scale, REACH * circle.radius * scale
    box = (x - reach, y - reach, x + reach, y + reach)
    tile = ground.transform(
        (SIDE, SIDE), Image.Transform.EXTENT, box, Image.Resampling.BICUBIC, fillcolor=PAPER
    )
    pen, middle = ImageDraw.Draw(tile), SIDE / 2
    corner, arm = middle * BRACKET_REACH / REACH, SIDE / 14
    for east, south in ((-1, -1), (1, -1), (-1, 1), (1, 1)):
        x, y = middle + east * corner, middle + south * corner
        bracket = [(x - east * arm, y), (x, y), (x, y - south * arm)]
        pen.line(bracket, INK, 9, joint="curve")
        pen.line(bracket, DOUBT, 5, joint="curve")
    return tile
