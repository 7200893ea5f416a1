"""A judgement drawn on its photo, or on a blank page for a typed record."""

import cmath
import math
from collections.abc import Sequence

from PIL import Image, ImageDraw

from referee.app.drawing import DOUBT, FOUL, INK, PAPER, font
from referee.app.molecule.views import Offer, colours_of
from referee.molecule.game import Molecule
from referee.molecule.rules.touches import outline
from referee.molecule.sheet import Atom, Spot

Point = tuple[float, float]

LONG_SIDE = 2000
# Pillow draws no smooth lines, so everything is drawn this many times too large and then reduced.
FINE = 2
PAGE_MARGIN = 10
ARROW = (-3 + 0.45j, 0.6 + 0.45j, 0.6 + 1.4j, 3.4, 0.6 - 1.4j, 0.6 - 0.45j, -3 - 0.45j)
"""Its corners, as complex numbers so that multiplying turns them."""

BLOCKER = "#707070"
VEIL = "#ffffffd8"
"""The ground of a label, through which the drawing still shows."""


class Canvas:
    """Takes positions and lengths in mm on the sheet, so that marks follow the perspective of a photo."""

    def __init__(self, game: Molecule, photo: Image.Image | None) -> None:
        self.judgement, self.units, self.photo = game.judgement, game.units, photo
        self.coin, self.colours = game.judgement.tolerances.coin, colours_of(game.sheet)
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
        # Without a paper to bound them, open moves lie up to two coins further out.
        reach = self.coin * (0.5 if sheet.paper else 2)
        corners = [(atom.x + way, atom.y + way) for atom in sheet.atoms for way in (-reach, reach)]
        xs, ys = zip((0, 0), sheet.paper or (0, 0), *corners, strict=True)
        left, top = min(xs) - PAGE_MARGIN, min(ys) - PAGE_MARGIN
        return (left, top), (max(xs) + PAGE_MARGIN - left, max(ys) + PAGE_MARGIN - top)

    def at(self, x: float, y: float) -> Point:
        x, y, _ = self.units.circle(x, y, self.coin)
        return (x - self.corner[0]) * self.scale, (y - self.corner[1]) * self.scale

    def unit(self, x: float, y: float) -> float:
        """Pixels to a twentieth of a coin at this place, which is about a millimetre."""
        radius = self.units.circle(x, y, self.coin).radius
        return min(max(radius * self.scale / 10, 1), LONG_SIDE / 50)

    def draw(self, offers: Sequence[Offer]) -> Image.Image:
        sheet, hosts = self.judgement.sheet, self.judgement.support.hosts
        if sheet.paper and not self.photo:
            self.pen.rectangle((self.at(0, 0), self.at(*sheet.paper)), PAPER)
        self.rulers()
        by_id = {atom.id: atom for atom in sheet.atoms}
        for offer in reversed(offers):
            self.offer(offer, by_id.get(offer.move.on or 0))
        for atom in sheet.atoms:
            self.atom(atom)
        arrows: dict[int, list[float]] = {number: [] for number in by_id}
        for number, host in hosts.items():
            angle = self.link(by_id[number], by_id[host])
            arrows[host].append(angle)
            arrows[number].append(angle + math.pi)
        numbers = {atom: self.labels(atom, arrows[atom.id]) for atom in sheet.atoms}
        # Last, since a move or a correction needs the number, and a neighbour's badge could cover it.
        for atom, place in numbers.items():
            self.tag(place, f"#{atom.id}", 2.9 * self.unit(atom.x, atom.y), INK, VEIL)
        for spot in filter(None, (doubt.spot for doubt in sheet.doubts)):
            self.ring(spot, INK, 2.2, dashes=2)
            self.ring(spot, DOUBT, 1.3, dashes=2)
            self.tag(self.at(spot.x, spot.y), "?", 8 * self.unit(spot.x, spot.y), INK, DOUBT)
        marks = self.marks.reduce(FINE)
        self.ground.paste(marks, mask=marks)
        return self.ground

    def rulers(self) -> None:
        """In the units of an added atom's position: pixels of the photo, or mm."""
        extent = max(self.marks.size) / self.scale
        round_numbers = (first * 10**power for power in range(9) for first in (1, 2, 5))
        step = next(step for step in round_numbers if 20 * step > extent)
        for length in range(step, math.ceil(extent), step):
            x, y = ((length - start) * self.scale for start in self.corner)
            for tick, place, anchor in (((x, 0, x, 24), (x, 28), "mt"), ((0, y, 24, y), (28, y), "lm")):
                self.pen.line(tick, INK, 4)
                self.pen.text(place, str(length), INK, font(34), anchor, stroke_width=5, stroke_fill=PAPER)

    def ring(self, circle: Spot, colour: str, width: float, dashes: int = 0) -> None:
        """Each dash is `dashes` times as long as the gap that follows it."""
        x, y, radius = circle.x, circle.y, circle.diameter / 2
        angles = [step * math.tau / 48 for step in range(50)]
        rim = [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]
        pieces = [rim[start : start + dashes + 1] for start in range(0, 48, dashes + 1)] if dashes else [rim]
        for piece in pieces:
            self.line(piece, colour, width * self.unit(x, y))

    def line(self, points: Sequence[Point], colour: str, pixels: float) -> None:
        self.pen.line([self.at(*point) for point in points], colour, round(pixels) or 1, joint="curve")

    def atom(self, atom: Atom) -> None:
        circle = Spot(atom.x, atom.y, min(atom.diameter, 20 * self.coin))
        colour, width = self.colours[atom.player], 0.35 if self.photo else 0.5
        if atom.shape and circle.diameter == atom.diameter:
            self.line(outline(atom) + outline(atom)[:2], colour, width * self.unit(atom.x, atom.y))
        else:
            self.ring(circle, colour, width)
        if self.judgement.support.blocks(atom):
            self.ring(circle._replace(diameter=0.88 * circle.diameter), BLOCKER, 1.1, dashes=2)
        if atom.id in self.judgement.doubts:
            self.ring(circle, DOUBT, 1.6)
        if foul := self.judgement.fouls.get(atom.id):
            width = 0.6 if foul == "cut-off" else 1.4
            # The dark border tells it from a red marker.
            self.ring(circle, INK, width + 0.9)
            self.ring(circle, FOUL, width)

    def link(self, atom: Atom, host: Atom) -> float:
        """Draws an arrow across the touch, from the supporter to what hangs from it. Gives its angle."""
        (x0, y0), (x1, y1) = self.at(host.x, host.y), self.at(atom.x, atom.y)
        share = host.diameter / (host.diameter + atom.diameter or 1)
        angle = math.atan2(y1 - y0, x1 - x0)
        touch = complex(x0 + (x1 - x0) * share, y0 + (y1 - y0) * share)
        corners = [touch + corner * cmath.rect(self.unit(atom.x, atom.y), angle) for corner in ARROW]
        colour = BLOCKER if self.judgement.support.blocks(atom) else self.colours[atom.player]
        self.pen.polygon([(corner.real, corner.imag) for corner in corners], colour, PAPER)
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
            self.pen.text((x, y), str(atom.value), colour, font(round(9 * unit)), "mm")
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
            self.ring(Spot(move.x, move.y, self.coin), colour, width, dashes)
        if host:
            share = host.diameter / (host.diameter + self.coin)
            rim = (host.x + (move.x - host.x) * share, host.y + (move.y - host.y) * share)
            self.line((rim, (move.x, move.y)), colour if offer.open else BLOCKER, 0.3 * unit)
        for row, (player, text) in enumerate(offer.labels):
            place = (x, y + (row - (len(offer.labels) - 1) / 2) * 4.2 * unit)
            size = 4 if offer.open and not row else 3.1
            self.tag(place, text, size * unit, self.colours[player], VEIL)

    def tag(self, centre: Point, text: str, size: float, colour: str, ground: str) -> None:
        (x, y), half = centre, max(font(round(size)).getlength(text) / 2 + 0.15 * size, 0.58 * size)
        self.pen.rounded_rectangle((x - half, y - 0.58 * size, x + half, y + 0.58 * size), 0.4 * size, ground)
        self.pen.text(centre, text, colour, font(round(size)), "mm")
