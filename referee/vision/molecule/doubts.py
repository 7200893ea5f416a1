"""Doubts about a photo as a whole."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from referee.molecule.players import doubt_from_counts
from referee.molecule.sheet import Atom, Doubt, Spot
from referee.vision.geometry import Array, projected
from referee.vision.molecule.colours import Swatches, name_pens, suit_their_names
from referee.vision.molecule.covers import Cover
from referee.vision.molecule.ink import PIXELS_PER_MM
from referee.vision.molecule.page import Page
from referee.vision.molecule.pens import Pens
from referee.vision.molecule.rings import Rings

SMALLEST_RING_PIXELS = 28
"""Across a ring. Below this a digit loses its shape."""
NARROWEST_RING = 0.4
"""A ring that looks narrower than this share of its length is seen too much from the side."""
MOST_BLUR_MM = 0.65
CUT_OFF_RADII = 0.7
"""A ring whose centre is nearer than this to the photo's border is cut off."""
MOST_SPOTS = 5
ACROSS_PAGE = 0.85
"""Something that is longer than this share of the page's width runs right across it."""
WIDEST_GAME_MM = np.array([235, 325])
"""A page, where the players draw their rings a little small."""


def picture_doubts(rings: Rings, size: Array, blurs: Array, page: Page) -> Iterator[Doubt]:
    """`rings` and `size` are in the pixels of the file, and `blurs` are the strokes'."""
    spans = np.linalg.svd(rings.axes, compute_uv=False)
    if np.median(spans[:, 1] / spans[:, 0]) < NARROWEST_RING:
        yield Doubt("slanted")
    elif 2 * np.median(spans[:, 1]) < SMALLEST_RING_PIXELS:
        yield Doubt("too-small")
    inside = np.minimum(rings.centres, size - rings.centres).min(1) / rings.radii
    if page.partial or ((inside < CUT_OFF_RADII).any() and not page.scanned):
        yield Doubt("cropped")
    if np.median(blurs) > MOST_BLUR_MM:
        yield Doubt("blurred")


def second_game_doubts(
    atoms: Sequence[Atom], page: Page, atoms_beyond: bool, covers: Sequence[Cover]
) -> Iterator[Doubt]:
    # Two pages side by side have the shape of one, but for the strip of table between them.
    parted = any(2 * cover.radius / PIXELS_PER_MM > ACROSS_PAGE * min(page.size) for cover in covers)
    spans = sorted(cv2.minAreaRect(np.array([(atom.x, atom.y) for atom in atoms], np.float32))[1])
    if atoms_beyond or parted or (not page.edges_seen and (spans > WIDEST_GAME_MM).any()):
        yield Doubt("second-game")


def _spot_and_neighbour(circle: Array, to_sheet: Array, atoms: Sequence[Atom]) -> tuple[Spot, int]:
    """`circle` is a centre and a radius in the flat picture."""
    x, y = projected(to_sheet, circle[:2]).round(1).tolist()
    nearest = min(atoms, key=lambda atom: np.hypot(atom.x - x, atom.y - y))
    return Spot(x, y, round(float(2 * circle[2] * to_sheet[0, 0]), 1)), nearest.id


def missed_atom_doubts(
    covers: Sequence[Cover], strays: Rings, to_sheet: Array, atoms: Sequence[Atom]
) -> Iterator[Doubt]:
    for cover in [cover for cover in covers if cover.may_hide][:MOST_SPOTS]:
        spot, near = _spot_and_neighbour(np.append(cover.centre, cover.radius), to_sheet, atoms)
        yield Doubt("cover", spot, near)
    for circle in np.column_stack([strays.centres, strays.radii])[:MOST_SPOTS]:
        spot, near = _spot_and_neighbour(circle, to_sheet, atoms)
        yield Doubt("unread-drawing", spot, near)


def pen_doubts(
    pens: Pens, swatches: Swatches, names: Sequence[str], players: Sequence[str], atoms: Sequence[Atom]
) -> Iterator[Doubt]:
    alike = [names[pen] for pen in pens.alike]
    if players:
        if pens.too_few:
            yield Doubt("more-pens", pens=tuple(players))
        if alike or len({atom.player for atom in atoms if not atom.doubts}) < len(players):
            yield Doubt("alike-pens", pens=tuple(alike or players))
        elif not pens.too_few and not suit_their_names(swatches, names):
            yield Doubt("other-pens", pens=tuple(names), inks=tuple(name_pens(swatches)))
        return
    if alike and len({atom.player for atom in atoms}) > 1:
        yield Doubt("mixed-pens", pens=tuple(alike))
    elif by_counts := doubt_from_counts(atoms):
        yield by_counts
