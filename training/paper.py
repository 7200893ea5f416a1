"""Simulated paper and pens. Lengths are millimetres."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from referee.vision.ink import Array, rotation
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


class Pen(NamedTuple):
    name: str
    colour: Array
    """Blue, green, red."""
    width: float
    grain: float
    """How much the ink skips, as a pencil does."""


def random_pen(name: str, rng: Generator, spread: float = 8) -> Pen:
    colour = np.clip(
        np.array(INKS[name][rng.integers(len(INKS[name]))][::-1]) + rng.normal(0, spread, 3), 0, 255
    )
    if name == "grey":
        return Pen(name, np.full(3, colour.mean()), rng.uniform(0.35, 0.7), rng.uniform(0.1, 0.25))
    return Pen(name, colour, np.exp(rng.uniform(np.log(0.3), np.log(1.7))), rng.uniform(0.02, 0.12))


def smooth_noise(shape: tuple[int, ...], cell: float, rng: Generator) -> Array:
    """About -1 to 1, with features `cell` pixels wide."""
    coarse = rng.standard_normal((int(shape[0] / cell) + 2, int(shape[1] / cell) + 2), np.float32)
    return cv2.resize(coarse, (shape[1], shape[0]), interpolation=cv2.INTER_CUBIC)


def ring_outline(radius: float, wobble: float, rng: Generator) -> Array:
    """A hand-drawn ring about the origin: oval, lumpy, and left open or run past its start."""
    sweep = 2 * np.pi + (rng.uniform(-0.3, 0.6) if rng.random() < 0.93 else rng.uniform(-0.8, 1.5))
    along = np.linspace(0, sweep, 64)
    lumps = sum(
        rng.normal(0, wobble / (k - 1) ** 1.3) * np.cos(k * along + rng.uniform(0, 7)) for k in range(2, 6)
    )
    reach = radius * (1 + lumps + rng.normal(0, 1.3 * wobble) * (along / sweep - 0.5))
    angles = along * rng.choice([-1, 1]) + rng.uniform(0, 7)
    return np.column_stack([reach * np.cos(angles), reach * np.sin(angles)])


class Paper:
    def __init__(self, size: tuple[float, float], scale: float, rng: Generator) -> None:
        self.size, self.scale, self.rng = size, scale, rng
        self.shape = (round(size[1] * scale), round(size[0] * scale))
        self.layers: dict[int, tuple[Pen, Array]] = {}
        self.coins: list[tuple[Array, float]] = []

    def draw(self, pen: Pen, strokes: Glyph) -> None:
        if id(pen) not in self.layers:
            self.layers[id(pen)] = pen, np.zeros(self.shape, np.uint8)
        # OpenCV's smooth lines come out about a pixel wider than asked.
        thickness = max(1, round(pen.width * self.scale * self.rng.uniform(0.9, 1.1) - 0.7))
        lines = [((np.vstack([s, s[-1]]) * self.scale - 0.5) * 16).round().astype(np.int32) for s in strokes]
        pressure = int(self.rng.uniform(215, 255))
        cv2.polylines(self.layers[id(pen)][1], lines, False, pressure, thickness, cv2.LINE_AA, 4)

    def write(self, pen: Pen, glyph: Glyph, at: Array, height: float, angle: float) -> None:
        self.draw(pen, [stroke @ rotation(angle).T * height + at for stroke in glyph])

    def jot(self, pen: Pen, at: Array, angle: float, glyphs: list[Glyph] | None = None) -> None:
        """A name, a sum or a tally."""
        height = self.rng.uniform(3.5, 7)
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
        picture = np.full((*self.shape, 3), 255, np.uint8)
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
        for centre, radius in self.coins:
            self._lay_coin(picture, centre * self.scale, radius * self.scale)
        return picture

    def _lay_coin(self, picture: Array, centre: Array, radius: float) -> None:
        rng = self.rng
        metal = np.array(
            [(60, 105, 175), (170, 170, 170), (80, 160, 190)][rng.choice([0, 0, 1, 2])]
        ) * rng.uniform(0.6, 1.2)
        at = centre.round().astype(int)
        cv2.circle(
            picture, (at + rng.integers(-3, 4, 2)).tolist(), round(radius), (110, 110, 110), -1, cv2.LINE_AA
        )
        cv2.circle(picture, at.tolist(), round(radius), metal.tolist(), -1, cv2.LINE_AA)
        relief = (metal * rng.uniform(0.72, 1.1)).tolist()
        cv2.circle(picture, at.tolist(), round(radius * rng.uniform(0.82, 0.98)), relief, 2, cv2.LINE_AA)
        for stroke in own_glyph(str(rng.integers(10)), rng) if rng.random() < 0.3 else []:
            cv2.polylines(
                picture, [(stroke * radius + centre).astype(np.int32)], False, relief, 3, cv2.LINE_AA
            )
