"""The annotated picture: the sheet with its marks, close-ups of the questions beside it, a legend below."""

import math
import re
import unicodedata
from collections.abc import Iterator
from typing import TYPE_CHECKING

from PIL import Image, ImageDraw, features
from PIL.Image import Resampling, Transform

from referee.app.drawing import DOUBT, INK, PAPER, Entry, font, legend, picture_file, remarks, wrapped
from referee.app.molecule import views
from referee.app.molecule.marks import Canvas
from referee.app.molecule.views import MOST_CLOSEUPS
from referee.core.verdict import Unreadable, Verdict
from referee.molecule.game import Molecule
from referee.molecule.sheet import Circle, Sheet

if TYPE_CHECKING:
    from referee.vision.geometry import Array

SIDE = 440
"""Of a close-up, in pixels."""
MARGIN = 24
CAPTION_LINE = 32
TEXT_LINES = 5
CELL = (SIDE + 2 * MARGIN, SIDE + MARGIN + (TEXT_LINES + 1) * CAPTION_LINE + 8)
REACH = 2.2
"""How far a close-up reaches from the centre, in radii. It takes in the touches with the neighbours."""
BRACKET_REACH = 1.25
LEAST_WIDTH = 1000
_NO_LETTER = "\U0010ffff"


def annotate(
    game: Molecule, verdict: Verdict, pixels: "Array | None", suffix: str, with_moves: bool
) -> bytes:
    """`pixels` are the photo's, in blue, green and red. A record is drawn on a blank page."""
    if not game.sheet.placed:
        raise Unreadable("no-positions", 'a picture needs the position of each atom, as in "at 59,50"')
    photo = None if pixels is None else Image.fromarray(pixels[:, :, ::-1])
    offers, names = views.open_moves(game).offers if with_moves else [], stand_ins(game.sheet)
    sheet = Canvas(game, photo).draw(offers)
    beside = _closeups(game, photo, names, sheet.height) if photo else Image.new("RGB", (0, 0))
    entries = _entries(game.sheet, verdict, _key(game.sheet, names, bool(offers)))
    width = max(sheet.width + beside.width, LEAST_WIDTH)
    below = legend([(colour, respelled(text, names), size) for colour, text, size in entries], width)
    top = max(sheet.height, beside.height)
    whole = Image.new("RGB", (below.width, top + below.height), PAPER)
    whole.paste(sheet)
    whole.paste(beside, (sheet.width, 0))
    whole.paste(below, (0, top))
    return picture_file(whole, suffix)


def _closeups(game: Molecule, photo: Image.Image, names: dict[str, str], height: int) -> Image.Image:
    """Columns of about this height, in the order of the questions."""
    shown = [(one, one.circle) for one in views.questions(game) if one.circle][:MOST_CLOSEUPS]
    rows = max(2, height // CELL[1])
    panel = Image.new("RGB", (CELL[0] * math.ceil(len(shown) / rows), CELL[1] * min(rows, len(shown))), PAPER)
    pen = ImageDraw.Draw(panel)
    for count, (question, circle) in enumerate(shown):
        left, top = count // rows * CELL[0] + MARGIN, count % rows * CELL[1] + MARGIN
        panel.paste(_enlarged(photo, circle, photo.width / game.units.size[0]), (left, top))
        title = f"#{question.atom.id}, " if question.atom else "At the "
        pen.text((left, top + SIDE + 6), title + question.whereabouts, INK, font(30))
        for row, line in enumerate(wrapped(respelled(question.text, names), 24, SIDE, TEXT_LINES), 1):
            pen.text((left, top + SIDE + 12 + row * CAPTION_LINE), line, INK, font(24))
    return panel


def _enlarged(ground: Image.Image, circle: Circle, scale: float) -> Image.Image:
    x, y, reach = circle.x * scale, circle.y * scale, REACH * circle.radius * scale
    box = (x - reach, y - reach, x + reach, y + reach)
    tile = ground.transform((SIDE, SIDE), Transform.EXTENT, box, Resampling.BICUBIC, fillcolor=PAPER)
    pen, middle = ImageDraw.Draw(tile), SIDE / 2
    corner, arm = middle * BRACKET_REACH / REACH, SIDE / 14
    for east, south in ((-1, -1), (1, -1), (-1, 1), (1, 1)):
        x, y = middle + east * corner, middle + south * corner
        bracket = [(x - east * arm, y), (x, y), (x, y - south * arm)]
        pen.line(bracket, INK, 9, joint="curve")
        pen.line(bracket, DOUBT, 5, joint="curve")
    return tile


def _entries(sheet: Sheet, verdict: Verdict, key: str) -> Iterator[Entry]:
    yield None, verdict.summary, 36
    for player, points in verdict.scores.items():
        pen = f" ({sheet.pens[player]})" if player in sheet.pens else ""
        yield views.colours_of(sheet)[player], f"{player}{pen}: {points}", 34
    yield from remarks(verdict)
    yield None, key, 24


def _key(sheet: Sheet, names: dict[str, str], with_moves: bool) -> str:
    key = "#12 is an atom's number. Arrows lead from supporters. Grey dashes: blocker. !: foul. ?: doubt."
    if any(doubt.spot for doubt in sheet.doubts):
        key += " Amber dashes: a place to look at."
    if with_moves:
        key += (
            " Dashed circle: a move that is open as the arrows run; in brackets if tight."
            ' "or": only in place of another, since it needs the same spot or other arrows.'
        )
    if names:
        key += " A name that the font cannot draw is given by its place in the list of players."
    return key


def stand_ins(sheet: Sheet) -> dict[str, str]:
    """For each name that the font would draw as empty boxes, or back to front."""
    box = bytes(font(24).getmask(_NO_LETTER))

    def can_draw(letter: str) -> bool:
        if unicodedata.bidirectional(letter) in ("R", "AL") and not features.check("raqm"):
            return False
        return letter == " " or (letter.isprintable() and bytes(font(24).getmask(letter)) != box)

    return {name: f"Player {n}" for n, name in enumerate(sheet.players, 1) if not all(map(can_draw, name))}


def respelled(text: str, names: dict[str, str]) -> str:
    longest_first = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.sub(longest_first, lambda name: names[name[0]], text) if names else text
