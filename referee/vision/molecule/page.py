"""Finds the page in a photo, from its rings and its edges, and lays it flat."""

from typing import NamedTuple

import cv2
import numpy as np

from referee.molecule.sheet import PAPERS, PENNY
from referee.vision.geometry import Array, frame_corners, pixels_at, projected, resized, resizing, scaling
from referee.vision.molecule.edges import find_outlines
from referee.vision.molecule.ink import PIXELS_PER_MM, RING_RADIUS, has_paper_tint, ink_of, light_of, paper_of
from referee.vision.molecule.rings import SURE_RING, Rings, axes_of, find_rings

SURVEY_SIDES = (1150, 2200, 560, 280)
"""Pixels on the longer side, tried in turn: for a whole page, a far one, and close-ups."""
EASY_RADII = (0.45 * RING_RADIUS, 1.5 * RING_RADIUS)
"""The finder is reliable between these radii."""
ENOUGH_RINGS = 6
RING_SPREAD = np.array([0.11, 0.06, 0.06])
"""How much hand-drawn rings differ in `Rings.shapes`."""
INDEPENDENT_RINGS = 30
"""A player's rings share their faults, so more than this many tell no more about the camera."""
CAMERA_SPREAD = np.array([10, 0.15, 0.15, 0.15, 0.15])
"""How much photos differ in scale, stretch (two numbers) and perspective (two)."""
MEAN_OVALNESS = 0.09
RING_OVALNESS = 0.1
"""On the right paper size, many rings are this near to round on average, and one ring is this near."""
RING_SIZES = ((0.75, 1.3), (0.5, 1.9))
"""On the right paper size the typical ring is between these shares of a penny: as a rule, and at most."""
SCAN_SHAPE = 0.005
SCAN_WHITE = 205
SCAN_EVENNESS = 28
"""A scan has a page's proportions to within this share, and paper this white and even, out of 255."""
WHOLE_PAGE = 0.85
"""With no edges to go by, at least this share of a page's width and length must be in view."""
EDGELESS_REACH_MM = (260, 500)
"""With no edges, this far from the middle of the rings is looked at: at least, and at most."""
EDGE_ERROR_MM = 0.8
SECOND_SHEET_SHADE = 0.5
"""How much darker than the page a second sheet may look, as a logarithm."""
DIGIT_ON_PAPER = 0.25
DIGIT_ANYWHERE = 0.75
"""How dark a mark beyond the page must be to count as a digit, as a share of the page's faint digits."""
MARGIN_MM = 6
"""The flat picture shows this much around the page."""
FLAT_TO_MM = scaling(1 / PIXELS_PER_MM, -MARGIN_MM)


class Survey(NamedTuple):
    """A first look at a reduced photo."""

    rings: Rings
    """In the photo's pixels."""
    paper: Array
    ink: Array


class Page(NamedTuple):
    to_mm: Array
    """The homography from the photo's pixels, to a scale at which the typical ring is a penny."""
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


def survey(pixels: Array) -> Survey:
    """At the size at which the finder is surest of the most rings."""
    tries = []
    for side in SURVEY_SIDES:
        view = resized(pixels, side / max(pixels.shape))
        paper = paper_of(view)
        ink = ink_of(view, paper)
        rings = find_rings(ink)
        rings = rings[rings.confidence > SURE_RING]
        easy = (rings.radii > EASY_RADII[0]) & (rings.radii < EASY_RADII[1])
        # At the wrong size the finder sees several rings in each true one, but is not quite sure of any.
        # So a ring at 98% counts for a third, and one of an unreliable radius for a fifth.
        count = np.exp((rings.confidence - 1) / 0.02) @ np.where(easy, 1, 0.2)
        back = resizing(np.divide(pixels.shape[1::-1], view.shape[1::-1]))
        tries.append((count, Survey(rings.mapped(back), paper, ink)))
        if count >= ENOUGH_RINGS and easy.mean() > 0.7:
            break
    return max(tries, key=lambda attempt: attempt[0])[1]


def _levelling(rings: Rings, size: Array) -> Array:
    """The homography from pixels to millimetres that makes the rings most like pennies, by Gauss-Newton."""
    start = scaling(1 / size.max(), -np.median(rings.centres, axis=0) / size.max())
    scale = np.log(PENNY / 2 * size.max() / np.median(rings.radii))

    def homography(view: Array) -> Array:
        matrix = np.eye(3)
        matrix[:2, :2] = axes_of(view[0] + scale, view[1], view[2])
        matrix[2, :2] = 2 * view[3:]
        return np.asarray(matrix @ start)

    def residuals(view: Array) -> Array:
        return np.asarray((rings.mapped(homography(view)).shapes() - [np.log(PENNY / 2), 0, 0]) / RING_SPREAD)

    view = np.zeros(5)
    for _ in range(5):
        now = residuals(view)
        slopes = np.stack([(residuals(view + way * 1e-4) - now) / 1e-4 for way in np.eye(5)], -1)
        weights = min(1, INDEPENDENT_RINGS / len(rings)) / (1 + (now**2).sum(1) / 12)
        normal = np.einsum("n,nij,nik->jk", weights, slopes, slopes) + np.diag(CAMERA_SPREAD**-2)
        gradient = np.einsum("n,nij,ni->j", weights, slopes, now) + view / CAMERA_SPREAD**2
        view -= (step := np.clip(np.linalg.solve(normal, gradient), -0.2, 0.2))
        if abs(step).max() < 1e-3:
            break
    return homography(view)


def _fit_paper(corners: Array, rings: Rings, sizes: tuple[float, float]) -> Page | None:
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
            is_round = np.hypot(*oval) < MEAN_OVALNESS + RING_OVALNESS / within.sum() ** 0.5
            if is_round and sizes[0] < zoom < sizes[1]:
                page = Page(scaling(1 / zoom) @ to_mm, (size[0] / zoom, size[1] / zoom), True, zoom=zoom)
                fits.append((abs(oval[0]), page))
    return min(fits, key=lambda fit: fit[0])[1] if fits else None


def _is_scan(paper: Array, size: Array) -> bool:
    misfit = min(abs(size.max() / size.min() * short / long - 1) for short, long in PAPERS.values())
    dark, light = np.percentile(paper[::8, ::8], [3, 97])
    return bool(misfit < SCAN_SHAPE and dark > SCAN_WHITE and light - dark < SCAN_EVENNESS)


def _edgeless_page(in_view: Array, frame: Array, rings: Rings, level: Array) -> Page:
    """All of the photo near the rings. `in_view` are the corners of the part that may be the page."""
    corners, centres = projected(level, frame), projected(level, rings.centres)
    reach = np.clip(abs(centres).max(0) + 2 * PENNY, *EDGELESS_REACH_MM)
    low = np.maximum(np.minimum(corners.min(0), centres.min(0)), -reach)
    width, height = np.minimum(np.maximum(corners.max(0), centres.max(0)), reach) - low
    to_mm = scaling(1, -low) @ level
    corners = projected(to_mm, in_view)
    sides = np.sort(np.hypot(*(corners - np.roll(corners, 1, 0)).T).reshape(2, 2).mean(0))
    whole = any((sides > WHOLE_PAGE * np.array(paper)).all() for paper in PAPERS.values())
    return Page(to_mm, (width, height), edges_seen=False, partial=not whole, corners=corners)


def find_page(seen: Survey, size: Array) -> Page:
    level, frame = _levelling(seen.rings, size), frame_corners(size)
    outlines = find_outlines(seen.paper, seen.rings, level, size)
    for sizes in RING_SIZES:
        too_small = None
        for outline in outlines:
            if outline.whole and (page := _fit_paper(outline.corners, seen.rings, sizes)):
                overhang = np.maximum(-outline.corners, outline.corners - size).max()
                # A corner out of the frame can hide an atom once it is about as deep as one.
                hidden = bool(overhang > 2.5 * np.median(seen.rings.radii))
                page = page._replace(edge_error=EDGE_ERROR_MM + outline.curl, partial=hidden)
                # A fold looks like an edge, but has atoms on both sides.
                if not has_atoms_beyond(page, seen, size):
                    return page
                too_small = too_small or page
        if too_small:
            return too_small
    if _is_scan(seen.paper, size) and (page := _fit_paper(frame, seen.rings, RING_SIZES[-1])):
        return page._replace(edge_error=EDGE_ERROR_MM, scanned=True)
    return _edgeless_page(outlines[0].corners if outlines else frame, frame, seen.rings, level)


def has_atoms_beyond(page: Page, seen: Survey, size: Array) -> bool:
    """A sign of a second game, or of a page that was found too small. A tablecloth's dots hold no digit."""
    places = projected(page.to_mm, seen.rings.centres)
    off = ((places < -PENNY) | (places > np.add(page.size, PENNY))).any(1)
    if off.all() or not off.any():
        return bool(off.any())
    rings = seen.rings.mapped(resizing(seen.paper.shape[1::-1] / size))
    light = light_of(pixels_at(seen.paper, rings.centres))
    bright = light.mean(1) > np.median(light[~off].mean(1)) - SECOND_SHEET_SHADE
    middles = zip(rings.centres.tolist(), np.ceil(0.9 * rings.radii).astype(int).tolist(), strict=True)
    marks = np.array([cv2.getRectSubPix(seen.ink, (side, side), centre).max() for centre, side in middles])
    least = np.where(bright & has_paper_tint(light, light[~off]), DIGIT_ON_PAPER, DIGIT_ANYWHERE)
    return bool((off & (marks > least * np.percentile(marks[~off], 10))).any())


def flattened(pixels: Array, page: Page, ring_radius: float) -> Array:
    """The page from straight above, with a margin. `ring_radius` is in the photo's pixels."""
    to_flat = np.linalg.inv(FLAT_TO_MM) @ page.to_mm
    # Warping only samples, so a photo that is much finer is averaged first.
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


def playing_area(page: Page) -> Array:
    """A mask of the flat picture, at one pixel to the millimetre: the page without its edges."""
    corners = frame_corners(np.array(page.size)) if page.corners is None else page.corners
    width, height = (round(side + 2 * MARGIN_MM) for side in page.size)
    polygon = (corners + MARGIN_MM).round().astype(np.int32)
    area = cv2.fillPoly(np.zeros((height, width), np.uint8), [polygon], 1)
    return cv2.polylines(area, [polygon], True, 0, 2 * round(page.edge_error + 1) + 1)
