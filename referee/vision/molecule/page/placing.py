"""Decides where the page lies, and lays it flat."""

from itertools import product
from typing import NamedTuple

import cv2
import numpy as np

from referee.molecule.sheet import PAPERS, PENNY
from referee.vision.geometry import Array, frame_corners, projected, resizing, scaling
from referee.vision.molecule.ink import RING_RADIUS
from referee.vision.molecule.page.edges import Outline, find_outlines
from referee.vision.molecule.page.survey import Survey, levelling
from referee.vision.molecule.rings.finder import Rings

PIXELS_PER_MM = RING_RADIUS / (PENNY / 2)
MARGIN_MM = 6
OVAL = 0.09
"""On the right page many rings are round on average, to within this."""
OVAL_RING = 0.1
"""One freehand ring is about this oval, so a few rings may be further from round."""
SIZES = ((0.75, 1.3), (0.5, 1.9))
"""On the right page the typical ring is between these shares of a penny: as a rule, and at the most."""
SCAN_SHAPE = 0.005
SCAN_WHITE = 205
SCAN_EVENNESS = 28
"""A picture with a page's proportions this exactly, whose paper is this white and even, is a scan."""
WHOLE_PAGE = 0.85
"""With no edges to go by, less than this share of a page's width or length in view is too little."""
REACH_MM = (260, 500)
"""With no edges, this far from the middle of the rings is looked at: at the least, and at the most."""
EDGE_ERROR_MM = 0.8


class Page(NamedTuple):
    to_mm: Array
    """The homography from the picture's pixels, to a scale at which the typical ring is a penny."""
    size: tuple[float, float]
    edges_seen: bool
    edge_error: float = 0.0
    partial: bool = False
    """Clearly less than a whole page is in view."""
    scanned: bool = False
    """The picture's border is the page's edge."""
    zoom: float = 1.0
    """True millimetres to each of these, for a sheet that was drawn without the penny."""
    corners: Array | None = None
    """Where only some edges are seen: the corners of what is in view of the page."""


def _fitted(corners: Array, rings: Rings, sizes: tuple[float, float]) -> Page | None:
    """The paper, either way up, on which the rings come out roundest; None if none gives them these sizes."""
    corners = np.roll(corners, -corners.sum(1).argmin(), axis=0).astype(np.float32)
    fits = []
    for size in (paper[::way] for paper in PAPERS.values() for way in (1, -1)):
        to_mm = cv2.getPerspectiveTransform(corners, (frame_corners(np.array(size)) + 0.5).astype(np.float32))
        flat = rings.mapped(to_mm)
        within = ((flat.centres > 0) & (flat.centres < size)).all(1)
        if within.mean() > 0.5:
            log_radius, *oval = np.median(flat[within].shapes(), axis=0)
            zoom = float(2 * np.exp(log_radius) / PENNY)
            if np.hypot(*oval) < OVAL + OVAL_RING / within.sum() ** 0.5 and sizes[0] < zoom < sizes[1]:
                page = Page(scaling(1 / zoom) @ to_mm, (size[0] / zoom, size[1] / zoom), True, zoom=zoom)
                fits.append((abs(oval[0]), page))
    return min(fits, key=lambda fit: fit[0])[1] if fits else None


def _is_partial(outline: Outline, level: Array) -> bool:
    corners = projected(level, outline.corners)
    lengths = np.hypot(*(corners - np.roll(corners, 1, 0)).T).reshape(2, 2).mean(0)
    return not any((np.sort(lengths) > WHOLE_PAGE * np.array(paper)).all() for paper in PAPERS.values())


def _is_scan(paper: Array, size: Array) -> bool:
    shaped = any(
        abs(size.max() / size.min() * short / long - 1) < SCAN_SHAPE for short, long in PAPERS.values()
    )
    dark, light = np.percentile(paper[::8, ::8], [3, 97])
    return shaped and bool(dark > SCAN_WHITE and light - dark < SCAN_EVENNESS)


def find_page(seen: Survey, size: Array) -> Page:
    level = levelling(seen.rings, size)
    frame = Outline(frame_corners(size), np.full(4, np.nan), 0)
    outlines = find_outlines(seen, level, size)
    whole = [outline for outline in outlines if not np.isnan(outline.support).any()]
    for sizes, outline in product(SIZES, whole):
        if page := _fitted(outline.corners, seen.rings, sizes):
            overhang = np.maximum(-outline.corners, outline.corners - size).max()
            # A corner out of the frame can hide an atom once it is about as deep as one.
            hidden = bool(overhang > 2.5 * np.median(seen.rings.radii))
            return page._replace(edge_error=EDGE_ERROR_MM + outline.curl, partial=hidden)
    if _is_scan(seen.paper, size) and (page := _fitted(frame.corners, seen.rings, SIZES[-1])):
        return page._replace(edge_error=EDGE_ERROR_MM, scanned=True)
    best = outlines[0] if outlines else frame
    corners = projected(level, frame.corners)
    centres = projected(level, seen.rings.centres)
    reach = np.clip(abs(centres).max(0) + 2 * PENNY, *REACH_MM)
    low = np.maximum(np.minimum(corners.min(0), centres.min(0)), -reach)
    width, height = np.minimum(np.maximum(corners.max(0), centres.max(0)), reach) - low
    to_mm = scaling(1, -low) @ level
    corners = projected(to_mm, best.corners)
    return Page(to_mm, (width, height), edges_seen=False, partial=_is_partial(best, level), corners=corners)


FLAT_TO_MM = scaling(1 / PIXELS_PER_MM, -MARGIN_MM)


def flattened(pixels: Array, page: Page, ring_radius: float) -> Array:
    """The page from straight above, with a margin. `ring_radius` is in the picture's pixels."""
    to_flat = np.linalg.inv(FLAT_TO_MM) @ page.to_mm
    while ring_radius > 1.9 * RING_RADIUS:
        pixels = cv2.resize(pixels, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        to_flat, ring_radius = to_flat @ resizing(2), ring_radius / 2
    if ring_radius > 1.3 * RING_RADIUS:
        pixels = cv2.GaussianBlur(pixels, (3, 3), 0.4 * ring_radius / RING_RADIUS)
    size = ((np.array(page.size) + 2 * MARGIN_MM) * PIXELS_PER_MM).round().astype(int)
    return cv2.warpPerspective(pixels, to_flat, size.tolist())


def wiped_margin(ink: Array, inset: float) -> Array:
    """The flat picture with no ink beyond a line this many millimetres inside the page's edge."""
    margin = max(round((MARGIN_MM + inset) * PIXELS_PER_MM), 1)
    inner = ink[margin:-margin, margin:-margin]
    return cv2.copyMakeBorder(inner, margin, margin, margin, margin, cv2.BORDER_CONSTANT)


def playing_area(page: Page, inset: float) -> Array:
    """A mask of the page at a pixel to the millimetre, with the flat picture's margin, but for its edges."""
    corners = frame_corners(np.array(page.size)) if page.corners is None else page.corners
    width, height = (round(side + 2 * MARGIN_MM) for side in page.size)
    area = np.zeros((height, width), np.uint8)
    polygon = (corners + MARGIN_MM).round().astype(np.int32)
    cv2.fillPoly(area, [polygon], 1)
    return cv2.polylines(area, [polygon], True, 0, 2 * round(inset) + 1)
