"""Finds four straight sides around the rings: the page's edges, or the photo's where those are hidden."""

from typing import NamedTuple

import cv2
import numpy as np

from referee.vision.geometry import Array, frame_corners, projected, resized, resizing, sampled
from referee.vision.molecule.ink import has_paper_tint, light_of
from referee.vision.molecule.rings import Rings

SIDE_PIXELS = 600
"""Edges are looked for in a picture of this many pixels."""
LIGHT_RANGE = 1.5
"""They are looked for down to this far below the brightest paper, as a logarithm."""
SHORTEST_SEGMENT_MM = 18
SAME_LINE_MM = 3.5
MOST_CANDIDATES = 48
LINES_A_SIDE = 4
ASKEW = np.radians(22)
"""How far from square the page may look while only the rings have levelled it."""
CURL_MM = 5
EDGE_STEP = 0.02
"""The least change in light, as a share, that shows an edge."""
CLEAR_STEP = 0.4
"""As a share of the greatest step near a line."""
BORDER_SCORE = 0.45
"""The photo's own border beats a line that is seen along less than this share of its length."""
SEEN_EDGE = 0.5
"""The share of a side along which its edge must show."""
LARGEST_PAGE_MM = 540
"""As it looks where the rings are drawn little more than half as large as a penny."""
SHORTEST_SIDE_MM = 200
MOST_OUTLINES = 60
STEP_MM = 6

_ALONG = np.arange(-0.8 * LARGEST_PAGE_MM, 0.8 * LARGEST_PAGE_MM, STEP_MM)
_QUARTER_TURN = np.array([[0, 1], [-1, 0]])


class Outline(NamedTuple):
    corners: Array
    """In the picture's pixels, clockwise."""
    whole: bool
    """False where a side is the photo's border."""
    curl: float
    """How far the edges stray from straight, in millimetres."""


def _through(start: Array, end: Array) -> Array:
    """Lines as (a, b, c), where ax + by + c is the distance from the line, positive towards the origin."""
    lines = np.cross(np.insert(start, 2, 1, axis=-1), np.insert(end, 2, 1, axis=-1))
    return np.asarray(lines / np.hypot(lines[..., :1], lines[..., 1:2]) * np.where(lines[..., 2:] < 0, -1, 1))


def _candidates(segments: Array, rings: Rings) -> list[Array]:
    """The longest lines that pass by the rings, each joined from the segments that lie along it."""
    lengths = np.hypot(*(segments[:, 1] - segments[:, 0]).T)
    segments, lengths = segments[lengths > SHORTEST_SEGMENT_MM], lengths[lengths > SHORTEST_SEGMENT_MM]
    lines = _through(segments[:, 0], segments[:, 1])
    depths = (lines[:, :2] @ rings.centres.T + lines[:, 2:]) / rings.radii
    unused = ((depths > 0).mean(1) > 0.5) & ((abs(depths) < 0.6).sum(1) <= 1 + len(rings) // 40)
    joined = []
    for index in np.argsort(-lengths):
        if unused[index]:
            along = unused & (abs(segments @ lines[index, :2] + lines[index, 2]).max(1) < SAME_LINE_MM)
            unused &= ~along
            points = np.repeat(segments[along], (lengths[along] / 10).astype(int), axis=0).reshape(-1, 2)
            fit = cv2.fitLine(points.astype(np.float32), cv2.DIST_L2, 0, 0.01, 0.01).ravel().astype(float)
            line = _through(fit[2:], fit[2:] + fit[:2])
            # Near lines come first among equals: a table's pattern lies further out than the page's edge.
            joined.append((lengths[along].sum() / (line[2] + 50), line))
    return [line for _, line in sorted(joined, key=lambda pair: -pair[0])[:MOST_CANDIDATES]]


class _Edges(NamedTuple):
    """What the picture shows along each line, every `STEP_MM` from its point nearest to the origin."""

    seen: Array
    offsets_mm: Array
    """How far the edge is from the line, in millimetres."""
    score: Array
    """Less than `seen` where the inner side is darker than the paper, as it is at a stripe of the table."""


def _measure(paper: Array, to_pixels: Array, lines: Array, rings: Rings) -> _Edges:
    def light_at(points: Array) -> Array:
        return light_of(sampled(paper, projected(to_pixels, points), cv2.BORDER_REPLICATE))

    under = light_at(rings.centres)
    inwards = lines[:, None, None, :2]
    offsets = np.arange(-CURL_MM - 2, CURL_MM + 3)
    along = inwards @ _QUARTER_TURN * _ALONG[:, None, None]
    light = light_at(along + inwards * (offsets - lines[:, 2:])[:, None, :, None])
    steps = np.linalg.norm(light[:, :, 3:-1] - light[:, :, 1:-3], axis=3) / np.sqrt(3)
    inside = light[:, :, -1]
    papery = has_paper_tint(inside, under)
    # An edge runs smoothly and stands out from the paper beside it; a table's pattern does neither.
    # The pattern may have greater steps of its own, so the innermost clear step is the edge.
    clear = steps >= CLEAR_STEP * steps.max(2, keepdims=True)
    peaks = clear & (np.diff(steps, axis=2, prepend=0) >= 0)
    offsets_mm = offsets[2:-2][::-1][peaks[..., ::-1].argmax(2)].astype(np.float32)
    smooth = abs(offsets_mm - cv2.blur(offsets_mm, (5, 1))) < 1.1
    calm = np.linalg.norm(inside - light[:, :, -3], axis=2) / np.sqrt(3)
    seen = (steps.max(2) > EDGE_STEP + 2 * calm) & papery & smooth
    lit = np.exp((inside.mean(2) - np.median(under.mean(1))) / 2).clip(max=1)
    return _Edges(seen, abs(offsets_mm), seen * lit)


def _best_of_each_side(lines: Array, score: Array, rings: Rings) -> Array:
    """So that a table's grain along one side of the page cannot crowd out the edge on another."""
    # A stripe of the table is longer than the page, so only the stretch beside the rings counts.
    reach = abs(lines[:, :2] @ _QUARTER_TURN @ rings.centres.T).max(1).clip(min=SHORTEST_SIDE_MM / 2)
    beside = abs(_ALONG) < reach[:, None]
    order = np.argsort(-(score * beside).sum(1) / beside.sum(1), kind="stable")
    same_side = lines[order, :2] @ lines[order, :2].T > np.cos(ASKEW)
    return np.asarray(order[np.tril(same_side, -1).sum(1) < LINES_A_SIDE][: 4 * LINES_A_SIDE])


def _quadrilaterals(lines: Array) -> Array:
    """Rows of four lines, clockwise, that make something like a rectangle."""
    facing = (lines[:, :2] @ lines[:, :2].T < -np.cos(ASKEW)) & (lines[:, 2:] + lines[:, 2] < LARGEST_PAGE_MM)
    pairs = np.argwhere(np.triu(facing))
    turns = (lines[:, :2] @ _QUARTER_TURN @ lines[:, :2].T)[pairs[:, :1], pairs[:, 0]]
    first, second = np.nonzero(np.triu(abs(turns) > np.cos(ASKEW)))
    (a, c), (b, d) = pairs[first].T, pairs[second].T
    return np.where(turns[first, second] > 0, [a, b, c, d], [a, d, c, b]).T


def _segments(paper: Array) -> Array:
    """The straight steps in the light, each as its two ends."""
    # The detector's threshold is fixed: the logarithm lets it see in shade, and the gain on a pale table.
    light = light_of(paper.min(2))
    brightest = np.maximum(light - np.percentile(light[::4, ::4], 99) + LIGHT_RANGE, 0)
    detector = cv2.createLineSegmentDetector(cv2.LSD_REFINE_NONE, scale=0.6, sigma_scale=0.6, quant=0.8)
    found = detector.detect(cv2.convertScaleAbs(brightest, alpha=240 / LIGHT_RANGE))[0]
    return np.empty((0, 2, 2)) if found is None else found.reshape(-1, 2, 2).astype(float)


def find_outlines(paper: Array, rings: Rings, level: Array, size: Array) -> list[Outline]:
    """The outlines that could be the page, best seen first. `level` maps pixels to millimetres."""
    paper, rings = resized(paper, SIDE_PIXELS / max(paper.shape)), rings.mapped(level)
    to_mm, frame = level @ resizing(size / paper.shape[1::-1]), projected(level, frame_corners(size))
    candidates = _candidates(projected(to_mm, _segments(paper)), rings)
    lines = np.array([*_through(frame, np.roll(frame, -1, 0)), *candidates])
    edges = _measure(paper, np.linalg.inv(to_mm), lines, rings)
    best = _best_of_each_side(lines[len(frame) :], edges.score[len(frame) :], rings)
    kept = np.append(np.arange(len(frame)), len(frame) + best)
    lines, edges = lines[kept], _Edges(*(measure[kept] for measure in edges))
    sides = _quadrilaterals(lines)
    meetings = np.cross(lines[np.roll(sides, 1, axis=1)], lines[sides])
    corners = meetings[..., :2] / meetings[..., 2:]
    directions = lines[sides, :2] @ _QUARTER_TURN
    ends = np.sort([(at * directions).sum(2) for at in (corners, np.roll(corners, -1, 1))], axis=0)
    within = (ends[0, ..., None] < _ALONG) & (ends[1, ..., None] > _ALONG)
    shown = within & edges.seen[sides]
    is_border, lengths = sides < len(frame), np.maximum(within.sum(2), 1)
    plausible = (is_border | (shown.sum(2) >= SEEN_EDGE * lengths)).all(1)
    score = np.where(is_border, BORDER_SCORE, (within * edges.score[sides]).sum(2) / lengths)
    ranked = np.argsort(-score.sum(1), kind="stable")
    return [
        Outline(
            projected(np.linalg.inv(level), corners[i]),
            not is_border[i].any(),
            float(np.percentile(np.append(edges.offsets_mm[sides[i]][shown[i]], 0), 92)),
        )
        for i in ranked[plausible[ranked]][:MOST_OUTLINES]
    ]
