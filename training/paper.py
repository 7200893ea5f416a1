"""Simulated paper and pens. Lengths are millimetres."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from referee.vision.geometry import Array, rotation
from training.glyphs import Glyph, distorted, own_glyph

# Red, green and blue of each ink on white paper; several where pens of that name differ much.
INKS = {
    "black": [(25, 25, 30), (50, 48, 55)],
    "blue": [(25, 50, 170), (35, 45, 130), (30, 100, 200)],
    "red": [(205, 30, 40), (225, 50, 45), (180, 25, 45)],
    "green": [(15, 130, 70), (45, 155, 60), (10, 110, 80)],
    "orange": [(240, 130, 20), (245, 150, 35)],
    "purple": [(115, 40, 155), (135, 55, 175)],
    "pink": [(230, 55, 150), (245, 105, 175)],
    "brown": [(115, 68, 35), (135, 80, 45)],
    "grey": [(115, 115, 120)],
}


# Ballpoints as real photos show them, against the paper.
BALLPOINTS = {"black": (82, 74, 69), "red": (171, 145, 138), "green": (84, 107, 94), "blue": (105, 107, 122)}


class Pen(NamedTuple):
    name: str
    colour: Array
    """Blue, green, red."""
    width: float
    grain: float
    """How much the ink skips, as a pencil does."""


def random_pen(name: str, rng: Generator, spread: float = 8, dullness: float = 0.0) -> Pen:
    """A real ballpoint in a real photo has a `dullness` of 0.5 to 0.7."""
    colour = np.clip(
        np.array(INKS[name][rng.integers(len(INKS[name]))][::-1]) + rng.normal(0, spread, 3), 0, 255
    )
    colour += dullness * (0.75 * colour.mean() + 35 - colour)
    if name == "grey":
        return Pen(name, np.full(3, colour.mean()), rng.uniform(0.35, 0.7), rng.uniform(0.1, 0.25))
    return Pen(name, colour, np.exp(rng.uniform(np.log(0.3), np.log(1.7))), rng.uniform(0.02, 0.12))


def ballpoint(name: str, rng: Generator) -> Pen:
    colour = np.array(BALLPOINTS[name][::-1]) + rng.normal(0, 1.5, 3)
    return Pen(name, colour, rng.uniform(0.45, 0.8), rng.uniform(0.08, 0.18))


def smooth_noise(shape: tuple[int, ...], cell: float, rng: Generator) -> Array:
    """About -1 to 1, with features `cell` pixels wide."""
    coarse = rng.standard_normal((int(shape[0] / cell) + 2, int(shape[1] / cell) + 2), np.float32)
    return cv2.resize(coarse, (shape[1], shape[0]), interpolation=cv2.INTER_CUBIC)


class Paper:
    def __init__(self, size: tuple[float, float], scale: float, rng: Generator) -> None:
        self.size, self.scale, self.rng = size, scale, rng
        self.shape = (round(size[1] * scale), round(size[0] * scale))
        self.layers: dict[int, tuple[Pen, Array]] = {}
        self.ground = np.zeros((*self.shape, 3), np.uint8)
        """Photographed ink, which lies under whatever is drawn."""

    def _layer(self, pen: Pen) -> Array:
        if id(pen) not in self.layers:
            self.layers[id(pen)] = pen, np.zeros(self.shape, np.uint8)
        return self.layers[id(pen)][1]

    def draw(self, pen: Pen, strokes: Glyph) -> None:
        # OpenCV's smooth lines come out about a pixel wider than asked.
        thickness = max(1, round(pen.width * self.scale * self.rng.uniform(0.9, 1.1) - 0.7))
        lines = [((np.vstack([s, s[-1]]) * self.scale - 0.5) * 16).round().astype(np.int32) for s in strokes]
        pressure = int(self.rng.uniform(215, 255))
        cv2.polylines(self._layer(pen), lines, False, pressure, thickness, cv2.LINE_AA, 4)

    def write(self, pen: Pen, glyph: Glyph, at: Array, height: float, angle: float) -> None:
        self.draw(pen, [stroke @ rotation(angle).T * height + at for stroke in glyph])

    def stamp(self, pen: Pen | None, ink: Array, middle: Array, at: Array, linear: Array) -> None:
        """Lays a picture of ink with its pixel `middle` at `at`. With no pen it keeps its own colours."""
        target = self._layer(pen) if pen else self.ground
        reach = round(np.abs(linear).sum(1).max() * max(ink.shape) * self.scale / 2)
        left, top = np.maximum(at * self.scale - reach, 0).astype(int)
        part = target[top : top + 2 * reach, left : left + 2 * reach]
        if part.size:
            shift = (at - linear @ middle) * self.scale - 0.5 - [left, top]
            laid = cv2.warpAffine(ink, np.column_stack([linear * self.scale, shift]), part.shape[1::-1])
            np.maximum(part, laid, out=part)

    def jot(
        self, pen: Pen, at: Array, angle: float, glyphs: list[Glyph] | None = None, height: float = 5.5
    ) -> None:
        """A name, a sum or a tally."""
        tally = self.rng.random() < 0.25
        for place in range(self.rng.integers(2, 8)):
            if glyphs and not tally:
                glyph = glyphs[self.rng.integers(len(glyphs))]
            else:
                glyph = (
                    own_glyph("1", self.rng, 0) if tally else own_glyph(str(self.rng.integers(10)), self.rng)
                )
            step = rotation(angle)[:, 0] * place * height * (0.35 if tally else 0.8)
            self.write(pen, distorted(glyph, self.rng), at + step, height, angle)

    def lay_paper(self, ink: Array) -> None:
        """Real paper, with its writing no stronger than its ruling, as if that showed through."""
        self.ground = np.minimum(ink, int(np.clip(np.percentile(ink, 88), 8, 55)))

    def rule(self, squared: bool, angle: float = 0.0) -> None:
        rng = self.rng
        tint = np.array([(225, 185, 150), (190, 190, 190), (215, 170, 170), (190, 205, 170)][rng.integers(4)])
        pen = Pen("ruling", 255 - (255 - tint) * rng.uniform(0.4, 1.2), 0.2, 0.02)
        reach, middle = np.hypot(*self.size) / 2, np.array(self.size) / 2
        offsets = np.arange(-reach, reach, rng.uniform(4, 6.5) if squared else rng.uniform(6, 9.5))
        for turn in (angle, angle + np.pi / 2)[: 1 + squared]:
            self.draw(pen, [np.array([[-reach, y], [reach, y]]) @ rotation(turn).T + middle for y in offsets])
        if rng.random() < 0.5:
            margin = np.array([[-0.35 * self.size[0], -reach], [-0.35 * self.size[0], reach]])
            self.draw(
                Pen("margin", np.array([160, 150, 235]), 0.3, 0.02), [margin @ rotation(angle).T + middle]
            )

    def picture(self) -> Array:
        picture = 255 - self.ground
        grain = smooth_noise(self.shape, 0.4 * self.scale, self.rng) + smooth_noise(
            self.shape, 6 * self.scale, self.rng
        )
        for pen, layer in self.layers.values():
            cover = cv2.multiply(
                layer,
                cv2.convertScaleAbs(grain, alpha=-180 * pen.grain, beta=255 - 150 * pen.grain),
                scale=1 / 255,
            )
            passed = (255 - np.arange(256)[:, None] * (255 - pen.colour) / 255).clip(0, 255).astype(np.uint8)
            picture = cv2.multiply(picture, cv2.LUT(cv2.merge([cover] * 3), passed[:, None]), scale=1 / 255)
        return picture
