"""A judgement drawn on its photo, or on a blank page for a typed record."""

import math
from collections.abc import Sequence

from PIL import Image, ImageDraw

from referee.app.drawing import DOUBT, FOUL, INK, PAPER, Fonts
from referee.app.molecule.views import Offer, colours_of
from referee.molecule.game import Molecule
from referee.molecule.rules.touches import outline
from referee.molecule.sheet import Atom, Spot

Point = tuple[float, float]

LONG_SIDE = 2000
# Pillow draws no smooth lines, so everything is drawn this many times too large and then reduced.
FINE = 2
PAGE_MARGIN = 10


BLOCKER = "#707070"


def marked_sheet(game: Molecule, photo: Image.Image | None, offers: Sequence[Offer]) -> Image.Image:
    canvas = _Canvas(game, photo)
    canvas.draw_all(offers)
    marks = canvas.marks.reduce(FINE)
    canvas.ground.paste(marks, mask=marks)
    return canvas.ground


class _Canvas:
    """Takes positions and lengths in mm on the sheet, so that marks follow the perspective of a photo."""

    def __init__(self, game: Molecule, photo: Image.Image | None) -> None:
        self.judgement, self.units, self.photo = game.judgement, game.units, photo
        self.coin, self.colours, self.fonts = game.judgement.tolerances.coin, colours_of(game.sheet), Fonts()
        self.corner, (width, height) = ((0.0, 0.0), game.units.size) if photo else self._page_frame()
        self.scale = FINE * LONG_SIDE / max(width, height)
        size = (max(1, round(width * self.scale / FINE)), max(1, round(height * self.scale / FINE)))
        if photo:
            self.ground = photo.resize(size, Image.Resampling.BICUBIC)
        else:
            self.ground = Image.new("RGB", size, "#d8d8d8" if game.sheet.paper else PAPER)
        self.marks = Image.new("RGBA", (size[0] * FINE, size[1] * FINE))
        self.pen = ImageDraw.Draw(self.marks)

    def _page_frame(self) -> tuple[Point, Point]:
        sheet = self.judgement.sheet
        xs, ys = [0.0, (sheet.paper or (0, 0))[0]], [0.0, (sheet.paper or (0, 0))[1]]
        for atom in sheet.atoms:
            # Without a paper to bound them, open moves lie up to two coins further out.
            reach = self.coin * (0.5 if sheet.paper else 2)
            xs += [atom.x - reach, atom.x + reach]
            ys += [atom.y - reach, atom.y + reach]
        left, top = min(xs) - PAGE_MARGIN, min(ys) - PAGE_MARGIN
        return (left, top), (max(xs) + PAGE_MARGIN - left, max(ys) + PAGE_MARGIN - top)

    def at(self, x: float, y: float) -> Point:
        x, y, _ = self.units.circle(x, y, self.coin)
        return (x - self.corner[0]) * self.scale, (y - self.corner[1]) * self.scale

    def unit(self, x: float, y: float) -> float:
        """Pixels to a twentieth of a coin at this place, which is about a millimetre."""
        radius = self.units.circle(x, y, self.coin).radius
        return min(max(radius * self.scale / 10, 1), LONG_SIDE / 50)

    def draw_all(self, offers: Sequence[Offer]) -> None:
        sheet, hosts = self.judgement.sheet, self.judgement.support.hosts
        if sheet.paper and not self.photo:
            self.pen.rectangle((self.at(0, 0), self.at(*sheet.paper)), PAPER)
        self.rulers()
        by_id = {atom.id: atom for atom in sheet.atoms}
        for offer in reversed(offers):
            self.offer(offer, by_id.get(offer.move.on or 0))
        for atom in sheet.atoms:
            self.circle(atom)
        arrows: dict[int, list[float]] = {number: [] for number in by_id}
        for number, host in hosts.items():
            angle = self.link(by_id[number], by_id[host])
            arrows[host].append(angle)
            arrows[number].append(angle + math.pi)
        numbers = {atom: self.labels(atom, arrows[atom.id]) for atom in sheet.atoms}
        # Last, since a move or a correction needs the number, and a neighbour's badge could cover it.
        for atom, place in numbers.items():
            self.tag(place, f"#{atom.id}", 2.9 * self.unit(atom.x, atom.y), INK, "#ffffffd8")
        for doubt in sheet.doubts:
            if doubt.spot:
                self.spot(doubt.spot)

    def rulers(self) -> None:
        """In the units of an added atom's position: pixels of the photo, or mm."""
        extent = max(self.marks.size) / self.scale
        step = next(
            first * 10**power for power in range(9) for first in (1, 2, 5) if first * 10**power * 20 > extent
        )
        for count in range(1, math.ceil(extent / step)):
            x, y = ((count * step - start) * self.scale for start in self.corner)
            for tick, place, anchor in (((x, 0, x, 24), (x, 28), "mt"), ((0, y, 24, y), (28, y), "lm")):
                self.pen.line(tick, INK, 4)
                self.pen.text(
                    place, str(count * step), INK, self.fonts[34], anchor, stroke_width=5, stroke_fill=PAPER
                )

    def ring(self, centre: Point, radius: float, colour: str, width: float, dashes: int = 0) -> None:
        x, y = centre
        angles = [step * math.tau / 48 for step in range(50)]
        rim = [self.at(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]
        pieces = [rim[start : start + dashes + 1] for start in range(0, 48, dashes + 1)] if dashes else [rim]
        for piece in pieces:
            self.pen.line(piece, colour, round(width * self.unit(x, y)) or 1, joint="curve")

    def circle(self, atom: Atom) -> None:
        centre, radius = (atom.x, atom.y), min(atom.diameter / 2, 10 * self.coin)
        colour, width = self.colours[atom.player], 0.35 if self.photo else 0.5
        if atom.shape and radius == atom.diameter / 2:
            stroke = [self.at(*point) for point in outline(atom)]
            self.pen.line(stroke + stroke[:2], colour, round(width * self.unit(*centre)) or 1, joint="curve")
        else:
            self.ring(centre, radius, colour, width)
        if self._blocks(atom):
            self.ring(centre, radius * 0.88, BLOCKER, 1.1, dashes=2)
        if atom.id in self.judgement.doubts:
            self.ring(centre, radius, DOUBT, 1.6)
        if atom.id in self.judgement.fouls:
            width = 0.6 if self.judgement.fouls[atom.id] == "cut-off" else 1.4
            # The dark border tells it from a red marker.
            self.ring(centre, radius, INK, width + 0.9)
            self.ring(centre, radius, FOUL, width)

    def spot(self, spot: Spot) -> None:
        centre, radius = (spot.x, spot.y), spot.diameter / 2
        self.ring(centre, radius, INK, 2.2, dashes=2)
        self.ring(centre, radius, DOUBT, 1.3, dashes=2)
        self.tag(self.at(*centre), "?", 8 * self.unit(*centre), INK, DOUBT)

    def link(self, atom: Atom, host: Atom) -> float:
        """Draws an arrow across the touch, from the supporter to what hangs from it. Gives its angle."""
        (x0, y0), (x1, y1) = self.at(host.x, host.y), self.at(atom.x, atom.y)
        share = host.diameter / (host.diameter + atom.diameter or 1)
        x, y = x0 + (x1 - x0) * share, y0 + (y1 - y0) * share
        angle, unit = math.atan2(y1 - y0, x1 - x0), self.unit(atom.x, atom.y)
        east, south = unit * math.cos(angle), unit * math.sin(angle)
        half = [(-3, 0.45), (0.6, 0.45), (0.6, 1.4)]
        shape = [*half, (3.4, 0), *((along, -across) for along, across in reversed(half))]
        corners = [
            (x + along * east - across * south, y + along * south + across * east) for along, across in shape
        ]
        self.pen.polygon(corners, BLOCKER if self._blocks(atom) else self.colours[atom.player], PAPER)
        return angle

    def labels(self, atom: Atom, taken: list[float]) -> Point:
        """Gives the place for its number. All keep off the arrows, and on a photo off the handwriting."""
        (x, y), unit, colour = self.at(atom.x, atom.y), self.unit(atom.x, atom.y), self.colours[atom.player]
        # A small ring keeps its labels inside it.
        reach = 7 * unit * min(1, max(0.8, atom.diameter / self.coin))

        def place(*degrees: int) -> Point:
            def crowding(angle: float) -> float:
                return max([0.55, *(math.cos(angle - other) for other in taken)])

            taken.append(min(map(math.radians, degrees), key=crowding))
            return x + reach * math.cos(taken[-1]), y + reach * math.sin(taken[-1])

        if self.photo:
            self.tag(place(315, 225, 270, 0, 180), str(atom.value), 4.6 * unit, PAPER, colour)
        else:
            self.pen.text((x, y), str(atom.value), colour, self.fonts[round(9 * unit)], "mm")
        number = place(90, 120, 60, 270, 145, 35)
        if atom.id in self.judgement.fouls:
            self.tag(place(*range(225, 585, 45)), "!", 5.5 * unit, PAPER, FOUL)
        elif atom.id in self.judgement.doubts:
            self.tag(place(*range(225, 585, 45)), "?", 5.5 * unit, INK, DOUBT)
        return number

    def offer(self, offer: Offer, host: Atom | None) -> None:
        """An open move has a circle. An alternative has only its label, so that it never looks like room."""
        move = offer.move
        (x, y), unit = self.at(move.x, move.y), self.unit(move.x, move.y)
        colour = self.colours[move.player]
        if offer.open:
            width, dashes = (0.3, 1) if move.tight else (0.5, 3)
            self.ring((move.x, move.y), self.coin / 2, colour, width, dashes)
        if host:
            share = host.diameter / (host.diameter + self.coin)
            rim = self.at(host.x + (move.x - host.x) * share, host.y + (move.y - host.y) * share)
            self.pen.line((rim, (x, y)), colour if offer.open else BLOCKER, round(0.3 * unit) or 1)
        for row, (player, text) in enumerate(offer.labels):
            place = (x, y + (row - (len(offer.labels) - 1) / 2) * 4.2 * unit)
            size = 4 if offer.open and not row else 3.1
            self.tag(place, text, size * unit, self.colours[player], "#ffffffd8")

    def tag(self, centre: Point, text: str, size: float, colour: str, ground: str) -> None:
        font = self.fonts[round(size)]
        (x, y), half = centre, max(font.getlength(text) / 2 + 0.15 * size, 0.58 * size)
        self.pen.rounded_rectangle((x - half, y - 0.58 * size, x + half, y + 0.58 * size), 0.4 * size, ground)
        self.pen.text(centre, text, colour, font, "mm")

    def _blocks(self, atom: Atom) -> bool:
        return self.judgement.support.points.get(atom.id) == 0
