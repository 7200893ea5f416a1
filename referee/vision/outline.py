"""Finds four straight sides around the rings: the page's edges, or the photo's where those are hidden."""

from itertools import combinations
from typing import NamedTuple

import cv2
import numpy as np

from referee.vision.ink import Array
from referee.vision.rings import Rings, projected, resizing
from referee.vision.survey import Survey, resized

SIDE = 600
"""Edges are looked for in a picture of this many pixels."""
SHORTEST_PIECE_MM = 18
SAME_LINE_MM = 3.5
MOST_LINES = 14
ASKEW = np.radians(22)
"""How far from square the page may look while only the rings have levelled it."""
CURL_MM = 5
EDGE_STEP = 0.02
"""The least change in light, as a share, that shows an edge."""
PAPER_TINT = 0.3
"""How far shade may move the colour of the paper, as a logarithm."""
FRAME_SUPPORT = 0.45
"""The photo's own border beats a line that is seen along less than this share of its length."""
LARGEST_PAGE_MM = 450


class Outline(NamedTuple):
    corners: Array
    """In the picture's pixels, clockwise."""
    support: Array
    """For each side, the share along which an edge is seen. NaN for the photo's border."""
    curl: float
    """How far the edges stray from straight, in millimetres."""


def _through(start: Array, end: Array) -> Array:
    """Lines as (a, b, c), where ax + by + c is the distance from the line, positive towards the origin."""
    lines = np.cross(np.insert(start, 2, 1, axis=-1), np.insert(end, 2, 1, axis=-1))
    return np.asarray(lines / np.hypot(lines[..., :1], lines[..., 1:2]) * np.where(lines[..., 2:] < 0, -1, 1))


def _candidates(pieces: Array, rings: Rings) -> list[Array]:
    """The longest lines that pass by the rings, each joined from the pieces that lie along it."""
    lengths = np.hypot(*(pieces[:, 1] - pieces[:, 0]).T)
    pieces, lengths = pieces[lengths > SHORTEST_PIECE_MM], lengths[lengths > SHORTEST_PIECE_MM]
    lines = _through(pieces[:, 0], pieces[:, 1])
    depths = (lines[:, :2] @ rings.centres.T + lines[:, 2:]) / rings.radii
    unused = ((depths > 0).mean(1) > 0.5) & ((abs(depths) < 0.6).sum(1) <= 1 + len(rings) // 40)
    joined = []
    for index in np.argsort(-lengths):
        if unused[index]:
            along = unused & (abs(pieces @ lines[index, :2] + lines[index, 2]).max(1) < SAME_LINE_MM)
            unused &= ~along
            points = np.repeat(pieces[along], (lengths[along] / 10).astype(int), axis=0).reshape(-1, 2)
            fit = cv2.fitLine(points.astype(np.float32), cv2.DIST_L2, 0, 0.01, 0.01).ravel().astype(float)
            line = _through(fit[2:], fit[2:] + fit[:2])
            # Near lines come first among equals: a table's pattern lies further out than the page's edge.
            joined.append((lengths[along].sum() / (line[2] + 50), line))
    return [line for _, line in sorted(joined, key=lambda pair: -pair[0])[:MOST_LINES]]


class _Edges:
    """Measures how well the picture shows a page's edge along a line."""

    def __init__(self, paper: Array, to_pixels: Array, rings: Rings) -> None:
        self.light = np.log(paper.astype(np.float32) + 8)
        self.to_pixels = to_pixels
        under = self._at(rings.centres[None])[0]
        self.tint = np.nanmedian(under - under.mean(1, keepdims=True), axis=0)

    def _at(self, points: Array) -> Array:
        places = projected(self.to_pixels, points).astype(np.float32)
        return cv2.remap(self.light, places, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)  # type: ignore[call-overload,no-any-return]

    def along(self, start: Array, end: Array, inwards: Array) -> tuple[float, float]:
        """The share of the way that shows an edge with paper inside it, and how far that edge strays."""
        offsets = np.arange(-CURL_MM - 2, CURL_MM + 3)
        light = self._at(np.linspace(start, end, 42)[1:-1, None] + offsets[:, None] * inwards)
        steps = np.linalg.norm(light[:, 3:-1] - light[:, 1:-3], axis=2) / np.sqrt(3)
        inside = light[:, -1]
        papery = abs(inside - inside.mean(1, keepdims=True) - self.tint).max(1) < PAPER_TINT
        # An edge runs smoothly and stands out from the paper beside it; a table's pattern does neither.
        places = offsets[2:-2][steps.argmax(1)]
        smooth = abs(places - np.convolve(np.pad(places, 2, "edge"), np.ones(5) / 5, "valid")) < 1.1
        calm = np.linalg.norm(light[:, -1] - light[:, -3], axis=1) / np.sqrt(3)
        seen = (steps.max(1) > EDGE_STEP + 2 * calm) & papery & smooth
        stray = float(np.percentile(abs(places[seen]), 95)) if seen.any() else 0.0
        return float(seen.mean()), stray


def _quadrilaterals(lines: list[Array]) -> list[tuple[int, int, int, int]]:
    facing = [
        pair
        for pair in combinations(range(len(lines)), 2)
        if lines[pair[0]][:2] @ lines[pair[1]][:2] < -np.cos(ASKEW)
        and lines[pair[0]][2] + lines[pair[1]][2] < LARGEST_PAGE_MM
    ]
    found = []
    for (a, c), (b, d) in combinations(facing, 2):
        turn = lines[a][0] * lines[b][1] - lines[a][1] * lines[b][0]
        if abs(turn) > np.cos(ASKEW):
            found.append((a, b, c, d) if turn > 0 else (a, d, c, b))
    return found


def frame_corners(size: Array) -> Array:
    return np.asarray(np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * size - 0.5)


def find_outlines(seen: Survey, level: Array, size: Array) -> list[Outline]:
    """The outlines that could be the page, best seen first. `level` maps pixels to millimetres."""
    paper = resized(seen.paper, SIDE / max(seen.paper.shape))
    to_mm = level @ resizing(size / paper.shape[1::-1])
    rings = seen.rings.mapped(level)
    # The detector's threshold is fixed: the logarithm lets it see in shade, and the gain on a pale table.
    light = np.log(paper.min(2) + np.float32(8))
    stretched = cv2.convertScaleAbs(
        np.maximum(light - np.percentile(light[::4, ::4], 99) + 1.5, 0), alpha=160
    )
    detected = cv2.createLineSegmentDetector(cv2.LSD_REFINE_NONE, 0.6, 0.6, 0.8).detect(stretched)[0]
    pieces = np.empty((0, 2, 2)) if detected is None else detected.reshape(-1, 2, 2).astype(float)
    frame = projected(level, frame_corners(size))
    lines = [*_through(frame, np.roll(frame, -1, 0)), *_candidates(projected(to_mm, pieces), rings)]
    edges = _Edges(paper, np.linalg.inv(to_mm), rings)
    meetings = np.cross(np.array(lines)[:, None], np.array(lines))
    measured: dict[tuple[int, int, int], tuple[float, float]] = {}
    ranked = []
    for sides in _quadrilaterals(lines):
        meet = meetings[np.roll(sides, 1), sides]
        corners = meet[:, :2] / meet[:, 2:]
        keys = [(sides[place - 1], sides[place], sides[(place + 1) % 4]) for place in range(4)]
        for place, key in enumerate(keys):
            if key not in measured:
                ends = corners[place], corners[(place + 1) % 4]
                measured[key] = (np.nan, 0) if key[1] < 4 else edges.along(*ends, lines[key[1]][:2])
        support, strays = np.array([measured[key] for key in keys]).T
        outline = Outline(projected(np.linalg.inv(level), corners), support, strays.max())
        ranked.append((np.nan_to_num(support, nan=FRAME_SUPPORT).sum(), outline))
    return [outline for _, outline in sorted(ranked, key=lambda pair: -pair[0])]
