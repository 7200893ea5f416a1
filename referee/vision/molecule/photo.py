"""Reads a photo of a Molecule sheet, from the file to the same sheet that a typed record gives."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from referee.molecule.sheet import PENNY, Sheet
from referee.vision.geometry import Array, projected, resizing, scaling
from referee.vision.molecule import flaws
from referee.vision.molecule.atoms import written_atoms
from referee.vision.molecule.digits import tesseract
from referee.vision.molecule.digits.marks import FIVE
from referee.vision.molecule.digits.readers import Reader
from referee.vision.molecule.digits.reading import read_digits
from referee.vision.molecule.ink import RING_RADIUS
from referee.vision.molecule.look import Look, OpenPicture, look
from referee.vision.molecule.page.placing import FLAT_TO_MM
from referee.vision.molecule.pens.colours import Swatches, match_pens, name_pens
from referee.vision.molecule.pens.inks import measure_inks
from referee.vision.molecule.pens.sorting import sort_pens
from referee.vision.molecule.rings.finder import Rings
from referee.vision.molecule.rings.rims import inside_rims
from referee.vision.molecule.strays import stray_marks
from referee.vision.pictures.decoding import Picture

MIRRORED = (
    "The photo is a mirror image, as a front camera takes, so the digits were read the other way round."
)


@dataclass(frozen=True)
class Photo:
    sheet: Sheet
    notes: tuple[str, ...]
    """Advice that holds for every photo, such as how to add Tesseract."""
    _picture: Picture
    _to_pixels: Array

    @property
    def size(self) -> tuple[int, int]:
        """Width and height of the full picture, upright."""
        return self._picture.full_size

    def picture(self) -> Array:
        """Upright, in blue, green and red. It may be smaller than `size`."""
        return self._picture.pixels

    def to_pixels(self, x: float, y: float, diameter: float = PENNY) -> tuple[float, float, float]:
        """The centre and radius in the full picture of a circle on the sheet."""
        ring = Rings(np.array([[x, y]]), np.eye(2)[None] * diameter / 2, np.ones(1)).mapped(self._to_pixels)
        return float(ring.centres[0, 0]), float(ring.centres[0, 1]), float(ring.radii[0])

    def to_mm(self, x: float, y: float) -> tuple[float, float]:
        across, down = projected(np.linalg.inv(self._to_pixels), np.array([x, y]))
        return float(across), float(down)


def read_photo(open_picture: OpenPicture, players: Sequence[str] = (), reader: Reader = Reader.BOTH) -> Photo:
    """`players` are the colours of the pens, where the user knows them."""
    if reader == Reader.TESSERACT:
        tesseract.require()
    return read_look(look(open_picture), players, reader)


def read_look(seen: Look, players: Sequence[str], reader: Reader) -> Photo:
    picture, page, found, rims = seen.picture, seen.page, seen.found, seen.found.rims
    inks = measure_inks(seen.ink, rims)
    pens = sort_pens(inks, found.seen.sum(2)[:, FIVE], len(players) or None)
    swatches = Swatches(pens.tints, seen.paper_colour)
    names = match_pens(swatches, players) if players else name_pens(swatches)
    rings = rims.rings.mirrored() if seen.mirrored else rims.rings
    digit_ink = inside_rims(seen.ink, rims.outlines)
    digits = read_digits(seen.ink, digit_ink, rings, found.seen, pens.chances.argmax(1), reader)
    # With no edge to measure by, the typical ring is a penny.
    zoom = page.zoom if page.edges_seen else RING_RADIUS / float(np.median(rings.radii))
    to_sheet = scaling(zoom) @ FLAT_TO_MM
    atoms = written_atoms(found, inks.widths(), to_sheet, digits.hands, pens.chances, names)
    flat_to_pixels = np.linalg.inv(page.to_mm) @ FLAT_TO_MM
    to_full = resizing(picture.full_size / picture.size)
    doubts = (
        *flaws.picture_flaws(rings.mapped(flat_to_pixels), picture.size, to_full[0, 0], page),
        *flaws.blur_flaws(inks.cuts),
        *flaws.spread_flaws(atoms, page, seen.elsewhere, seen.covers),
        *flaws.cover_flaws(seen.covers, to_sheet, atoms),
        *flaws.stray_flaws(stray_marks(seen, inks.cuts), to_sheet, atoms),
        *flaws.pen_flaws(pens, names, players, atoms),
    )
    sheet = Sheet(
        tuple(players) or tuple(dict.fromkeys(atom.player for atom in atoms)),
        atoms,
        (page.size[0] * zoom, page.size[1] * zoom) if page.edges_seen else None,
        page.edge_error * zoom,
        doubts,
        styles=digits.hands.styles,
        notes=(MIRRORED,) if seen.mirrored else (),
    )
    return Photo(sheet, digits.advice, picture, to_full @ flat_to_pixels @ np.linalg.inv(to_sheet))
