"""Ways to write a 1 and a 4 that collections of handwriting hold few of. Each call gives one writer's way."""

from itertools import pairwise

import numpy as np
from numpy.random import Generator

from referee.vision.geometry import Array
from training.glyphs import Glyph, centred, smoothed


def _line(start: Array, end: Array, bow: float) -> Array:
    middle = (start + end) / 2 + bow * np.array([start[1] - end[1], end[0] - start[0]])
    return smoothed(np.array([start, middle, end]), 3)


def _in_one_go(corners: list[Array], softness: float) -> Array:
    """One stroke through the corners, which a quick hand rounds off."""
    stroke = np.vstack([np.linspace(a, b, 12)[:-1] for a, b in pairwise(corners)])
    stroke = np.vstack([stroke, corners[-1]])
    for _ in range(round(softness)):
        stroke[1:-1] = (stroke[:-2] + 2 * stroke[1:-1] + stroke[2:]) / 4
    return stroke


def _foot(bottom: Array, rng: Generator) -> Glyph:
    left, right = rng.uniform(0.12, 0.42, 2)
    slope, drop = rng.normal(0, 0.12), rng.normal(0.01, 0.03)
    start, end = bottom + [-left, drop - slope * left], bottom + [right, drop + slope * right]
    foot = [_line(start, end, rng.normal(0, 0.05))]
    # A pen that is not lifted joins the stem to the left end of the foot.
    return foot + [_line(bottom, start, rng.uniform(-0.3, 0.1))] * (rng.random() < 0.25)


def one(rng: Generator) -> Glyph:
    top, bottom = np.array([0.0, 0.0]), np.array([rng.normal(0, 0.1), 1.0])
    kind = rng.choice(["flag", "tent", "round", "loop", "hook", "bare"], p=[0.3, 0.2, 0.12, 0.2, 0.1, 0.08])
    length = rng.uniform(0.7, 1.25) if kind == "tent" else rng.uniform(0.2, 0.85)
    spread = rng.uniform(0.3, 0.85) if kind == "tent" else rng.uniform(0.3, 1.2)
    tip = top + length * np.array([-np.sin(spread), np.cos(spread)])
    if kind == "round":
        glyph = [_in_one_go([tip, top, bottom], rng.uniform(2, 14))]
    elif kind == "loop":
        # The upstroke passes the stem and turns back over the top, as in a joined-up l.
        width, depth = rng.uniform(0.05, 0.17), rng.uniform(0.15, 0.5)
        crossing, start = np.array([0, depth]), np.array([tip[0], min(depth + tip[1] * 0.6, 1)])
        loop = [crossing, [width, depth * 0.35], [width * 0.6, 0], [-width * 0.3, depth * 0.3]]
        glyph = [smoothed(np.array([start, *loop, (crossing + bottom) / 2, bottom]), 3)]
    elif kind == "hook":
        curl = tip + [-rng.uniform(0.05, 0.2), -rng.uniform(0, 0.15)]
        flick = bottom + [rng.uniform(0.05, 0.25), -rng.uniform(0, 0.2)]
        glyph = [_in_one_go([curl, tip, top], 8), _in_one_go([top, bottom, flick], 3)]
    else:
        glyph = [_line(top, bottom, rng.normal(0, 0.04))]
        glyph += [_line(tip, top, rng.normal(0.05, 0.08))] * (kind != "bare")
    footed = rng.random() < {"flag": 0.5, "tent": 0.12, "hook": 0, "bare": 0.4}.get(kind, 0.3)
    return centred(glyph + (_foot(bottom, rng) if footed else []))


def four(rng: Generator) -> Glyph:
    bar = rng.uniform(0.42, 0.72)
    elbow = np.array([0, bar])
    joint = np.array([rng.uniform(0.35, 0.65), bar + rng.normal(-0.03, 0.06)])
    start = np.array([rng.uniform(0, 0.9) * joint[0], 0])
    bottom = np.array([joint[0] - rng.uniform(-0.05, 0.3), 1])
    rising = joint + (joint - bottom) * rng.uniform(0.3, 1) * joint[1] / (1 - joint[1])
    beyond = joint + (joint - elbow) * rng.uniform(0.05, 0.6)
    kind = rng.choice(["open", "closed", "bolt", "cup", "knot", "sail"], p=[0.2, 0.1, 0.25, 0.2, 0.13, 0.12])
    soft = rng.uniform(0, 10)
    if kind == "open":
        glyph = [_in_one_go([start, elbow, beyond], soft), _line(rising, bottom, rng.normal(0, 0.04))]
    elif kind == "closed":
        apex = np.array([joint[0] + 0.05, 0])
        glyph = [_in_one_go([apex, elbow, beyond + [0.08, 0]], soft / 3), _line(apex, bottom, 0)]
    elif kind == "bolt":
        peak = joint + [0.04, -rng.uniform(0, 0.2)]
        glyph = [_in_one_go([start, elbow, peak], soft / 2), _line(peak, bottom, rng.normal(0, 0.05))]
    elif kind == "cup":
        glyph = [_in_one_go([start, elbow, joint - [0.05, 0], rising], soft + 4), _line(rising, bottom, 0)]
    elif kind == "knot":
        # From the end of the bar the pen swings up and back into the stem.
        swing = [beyond + [0.05, -0.02], (beyond + rising) / 2 + [0.08, -0.06], rising]
        glyph = [_in_one_go([start, elbow, *swing, bottom], soft / 2 + 1)]
    else:
        glyph = [_in_one_go([bottom, np.array([joint[0], 0]), elbow, beyond + [0.1, 0]], soft)]
    return centred(glyph)
