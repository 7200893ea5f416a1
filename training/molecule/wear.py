"""What an evening leaves on a sheet besides its atoms. Lengths are millimetres."""

import cv2
import numpy as np
from numpy.random import Generator

from referee.vision.geometry import Array, rotation
from training.glyphs import Glyph, scribble, smoothed
from training.molecule.data.handwriting import letter
from training.molecule.rings import Ring, on_circle
from training.paper import Paper, Pen

NAMES = ("Ada", "Bob", "Cleo", "Oona", "DODO", "Zoe", "Gus", "Mum")
TICKS = (
    np.array([[0, 0], [0.1, 0.1]]),
    np.array([[-0.4, 0], [-0.12, 0.35], [0.5, -0.5]]),
    np.array([[-0.3, 0.3], [0.3, -0.3]]),
)
"""A dot, a tick and a dash."""


def _stroke(start: Array, end: Array, rng: Generator) -> Array:
    """A line that bows a little."""
    middle = (start + end) / 2 + rng.normal(0, 0.025 * np.linalg.norm(end - start), 2)
    return smoothed(np.array([start, middle, end]), 3)


def _crossing(rng: Generator) -> Glyph:
    """A cross, a few parallel strokes or a scribble, in units of the ring's diameter."""
    kind = rng.choice(["cross", "strokes", "scribble"], p=[0.55, 0.12, 0.33])
    if kind == "scribble":
        return scribble(rng)
    if kind == "cross":
        lines = [(turn, 0.0) for turn in (0, rng.uniform(1.1, 2))] * rng.choice([1, 2], p=[0.8, 0.2])
    else:
        lines = [(0, aside) for aside in np.linspace(-0.22, 0.22, rng.integers(3, 6))]
    strokes = []
    for turn, aside in lines:
        ends = np.column_stack([rng.uniform(0.42, 0.68, 2) * [-1, 1], aside + rng.normal(0, 0.05, 2)])
        strokes.append(_stroke(*ends @ rotation(turn).T, rng))
    return strokes


def cross_out(paper: Paper, pen: Pen, ring: Ring) -> None:
    paper.write(pen, _crossing(paper.rng), ring.centre, 2 * ring.radius, paper.rng.uniform(0, 7))


def tick_off(paper: Paper, pen: Pen, rings: list[Ring]) -> None:
    """One person's marks from counting: beside the digit, or on the rim."""
    rng = paper.rng
    tick, size, angle = TICKS[rng.integers(len(TICKS))], rng.uniform(2.5, 6.5), rng.uniform(0, 7)
    way, wander, out = rng.uniform(0, 7), rng.choice([0.3, 3]), rng.triangular(0.5, 0.62, 1.1)
    for ring in rings:
        at = ring.centre + on_circle(ring.radius * (out + rng.normal(0, 0.05)), way + rng.normal(0, wander))
        paper.write(pen, [tick + rng.normal(0, 0.04, tick.shape)], at, size, angle + rng.normal(0, 0.2))


def link(paper: Paper, pen: Pen, ring: Ring, host: Ring, length: float) -> None:
    """A bond line across the place where two rings touch."""
    rng = paper.rng
    way = np.arctan2(*(host.centre - ring.centre)[::-1])
    touch = ring.centre + on_circle(ring.reach_at(way), way) + rng.normal(0, 0.5, 2)
    half = on_circle(length / 2 * rng.uniform(0.8, 1.2), way + rng.normal(0, 0.12))
    paper.draw(pen, [_stroke(touch - half, touch + half, rng)])


def show_through(paper: Paper, back: Paper, strength: float) -> None:
    """The paper spreads the ink on its other side, and lets this share of it through."""
    spread = paper.rng.uniform(0.15, 0.7) * paper.scale
    blurred = cv2.GaussianBlur(255 - back.picture()[:, ::-1], (0, 0), spread)
    paper.ground = cv2.add(paper.ground, cv2.convertScaleAbs(blurred, alpha=strength))


def fold(paper: Paper) -> None:
    """In two, three or four. A crease is a dark line, and the panels beside it catch the light unequally."""
    rng, shades = paper.rng, []
    for pixels, creases in zip(paper.shape, (rng.integers(1, 3), rng.integers(2)), strict=True):
        along, shade = np.arange(pixels) / paper.scale, np.zeros(pixels)
        for crease in (np.arange(creases) + 1) / (creases + 1) * along[-1] + rng.normal(0, 2, creases):
            away = (along - crease) * rng.choice([-1, 1])
            shade += rng.uniform(15, 70) * np.exp(-((away / rng.uniform(0.2, 0.6)) ** 2))
            shade += rng.uniform(5, 40) * (away > 0) * np.exp(-abs(away) / rng.uniform(5, 150))
        shades.append(shade.astype(np.float32))
    paper.ground = cv2.add(paper.ground, cv2.merge([cv2.convertScaleAbs(np.add.outer(*shades))] * 3))


def punch(paper: Paper, places: Array) -> None:
    """Holes, through which the table shows."""
    rng = paper.rng
    radius, table = rng.uniform(2.7, 4) * paper.scale, np.array([215, 180, 140]) * rng.uniform(0.3, 1.15)
    for at in (places * paper.scale).astype(int).tolist():
        cv2.circle(paper.ground, at, round(radius), table.tolist(), -1, cv2.LINE_AA)


def keep_score(paper: Paper, pen: Pen, at: Array) -> None:
    """A name over an underlined sum, about 40 mm wide and 22 high."""
    rng = paper.rng
    height = rng.uniform(5, 9)
    for place, character in enumerate(str(rng.choice(NAMES))):
        tall = height * (1 if character.isupper() else 0.7)
        paper.write(pen, letter(character), at + [0.85 * height * place, 0], tall, 0)
    paper.jot(pen, at + [0, height + 2], 0, height=rng.uniform(4.5, 7))
    paper.draw(pen, [_stroke(at + [-3, height + 6], at + [32, height + 6], rng)])
