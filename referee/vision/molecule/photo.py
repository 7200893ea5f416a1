"""Reads a photo of a Molecule sheet, from the file to the same sheet that a typed record gives."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from referee.core import limits
from referee.core.verdict import Note, Unreadable
from referee.molecule.rules.touches import RAYS, shape_of
from referee.molecule.sheet import Atom, Doubt, Reading, Sheet, Transform
from referee.vision.geometry import Array, projected, resizing, sampled, scaling
from referee.vision.molecule import Reader, doubts, tesseract
from referee.vision.molecule.atoms import Drawing, Finds, find_atoms
from referee.vision.molecule.colours import Swatches, match_pens, name_pens
from referee.vision.molecule.covers import Cover, find_covers
from referee.vision.molecule.digits import FIVE, OTHER
from referee.vision.molecule.hands import Hands, read_hands
from referee.vision.molecule.ink import PIXELS_PER_MM, RING_RADIUS, ink_of, paper_of
from referee.vision.molecule.page import (
    FLAT_TO_MM,
    Page,
    find_page,
    flattened,
    has_atoms_beyond,
    survey,
    wiped_margin,
)
from referee.vision.molecule.pens import sort_pens
from referee.vision.molecule.strays import find_strays
from referee.vision.pictures.decoding import USUAL_SIDE, Picture

OpenPicture = Callable[[int], Picture]
"""Decodes one page, reduced to no fewer than so many pixels on its longer side."""

FAR_RING_PIXELS = 0.7 * RING_RADIUS
SHARPEST_SIDE = 4000
"""A photo whose rings have less than that radius is decoded again, with up to this many pixels a side."""
LEAST_CHANCE = 1e-6
STROKE_ERROR = 0.25
"""Where strokes run together, each is placed no better than this share of its width."""
ERROR_PERCENTILE = 90
"""The error of a whole rim is this percentile of its rays' errors."""

NO_ATOMS = "no atoms were found; photograph the whole sheet from above, sharp and in good light"
MIRRORED = (
    "The photo is a mirror image, as a front camera takes, so the digits were read the other way round."
)


class Photo(NamedTuple):
    sheet: Sheet
    notes: tuple[str, ...]
    """Advice that holds for every photo, such as how to add Tesseract."""
    pixels: Array
    """Upright, in blue, green and red. It may be smaller than the picture of `sheet.transform`."""


class FlatPage(NamedTuple):
    """The page laid flat, with each ring looked at on its own."""

    picture: Picture
    page: Page
    ink: Array
    paper_colour: Array
    drawing: Drawing
    covers: list[Cover]
    atoms_beyond: bool


def read_photo(open_picture: OpenPicture, players: Sequence[str] = (), reader: Reader = Reader.BOTH) -> Photo:
    """`players` are the colours of the pens, where the user knows them."""
    if reader == Reader.TESSERACT:
        tesseract.require()
    return read_flat_page(lay_flat(open_picture), players, reader)


def shows_sheet(picture: Picture) -> bool:
    try:
        return len(lay_flat(lambda _: picture).drawing.atoms.by_angle) > 1
    except Unreadable:
        return False


def lay_flat(open_picture: OpenPicture) -> FlatPage:
    picture = open_picture(USUAL_SIDE)
    seen = survey(picture.pixels)
    if not len(seen.rings):
        raise Unreadable("no-atoms", NO_ATOMS)
    page, radius = find_page(seen, picture.size), float(np.median(seen.rings.radii))
    atoms_beyond = has_atoms_beyond(page, seen, picture.size)
    if radius < FAR_RING_PIXELS and max(picture.full_size) > 1.5 * picture.size.max():
        sharper = open_picture(min(SHARPEST_SIDE, 2 * picture.size.max()))
        page = page._replace(to_mm=page.to_mm @ resizing(picture.size / sharper.size))
        picture, radius = sharper, radius * sharper.size[0] / picture.size[0]
    flat = flattened(picture.pixels, page, radius)
    paper = paper_of(flat)
    # A table's grain can pass for rings.
    ink = wiped_margin(ink_of(flat, paper), -page.edge_error / 2)
    if not (drawing := find_atoms(ink, page)):
        raise Unreadable("no-atoms", NO_ATOMS)
    if len(drawing.atoms.by_angle) > limits.ATOMS:
        raise Unreadable("too-large", f"there are more rings than the limit of {limits.ATOMS} atoms")
    covers = find_covers(ink, paper, page, drawing)
    if covers and not (hidden := np.any([cover.hidden for cover in covers], axis=0)).all():
        drawing = drawing._replace(atoms=drawing.atoms.only(~hidden))
    colour = np.median(sampled(paper, drawing.atoms.rims.rings.centres), axis=0)
    return FlatPage(picture, page, ink, colour, drawing, covers, atoms_beyond)


def read_flat_page(flat: FlatPage, players: Sequence[str], reader: Reader) -> Photo:
    picture, page, finds, mirrored = flat.picture, flat.page, flat.drawing.atoms, flat.drawing.mirrored
    rims, inks = finds.rims, finds.inks
    pens = sort_pens(inks, finds.marks[:, FIVE], len(players) or None)
    swatches = Swatches(pens.tints, flat.paper_colour)
    names = match_pens(swatches, players) if players else name_pens(swatches)
    as_written = rims._replace(rings=rims.rings.mirrored()) if mirrored else rims
    hands, advice = read_hands(
        flat.drawing.front_ink, as_written, finds.by_angle, pens.chances.argmax(1), reader
    )
    # With no edge to measure by, the typical ring is a penny.
    zoom = page.zoom if page.edges_seen else RING_RADIUS / float(np.median(rims.rings.radii))
    to_sheet = scaling(zoom) @ FLAT_TO_MM
    to_pixels = resizing(picture.full_size / picture.size) @ np.linalg.inv(page.to_mm) @ FLAT_TO_MM
    atoms = _atoms(finds, zoom, hands, pens.chances, names)
    strays = find_strays(flat.ink, page, flat.drawing, flat.covers)
    sheet = Sheet(
        tuple(players) or tuple(dict.fromkeys(atom.player for atom in atoms)),
        atoms,
        (page.size[0] * zoom, page.size[1] * zoom) if page.edges_seen else None,
        page.edge_error * zoom,
        doubts=(
            *doubts.picture_doubts(
                rims.rings.mapped(to_pixels), np.array(picture.full_size), inks.blurs(), page
            ),
            *doubts.second_game_doubts(atoms, page, flat.atoms_beyond, flat.covers),
            *doubts.missed_atom_doubts(flat.covers, strays, to_sheet, atoms),
            *doubts.pen_doubts(pens, swatches, names, players, atoms),
        ),
        styles=hands.styles,
        notes=(Note("mirrored", MIRRORED),) if mirrored else (),
        transform=Transform(picture.full_size, tuple((to_pixels @ np.linalg.inv(to_sheet)).ravel().tolist())),
    )
    return Photo(sheet, advice, picture.pixels)


def _atoms(finds: Finds, zoom: float, hands: Hands, pens: Array, names: Sequence[str]) -> tuple[Atom, ...]:
    """`pens` are the chances by ring and pen."""
    centres, outlines = (
        zoom * projected(FLAT_TO_MM, at) for at in (finds.rims.rings.centres, finds.rims.outlines)
    )
    x, y = np.moveaxis(outlines - centres[:, None], 2, 0)
    rays = np.arange(RAYS) * 2 * np.pi / RAYS
    polar = zip(np.arctan2(y, x), np.hypot(x, y), strict=True)
    reaches = [np.interp(rays, angles, lengths, period=2 * np.pi) for angles, lengths in polar]
    errors = (
        np.percentile(finds.rims.errors, ERROR_PERCENTILE, axis=1) / PIXELS_PER_MM
        + STROKE_ERROR * finds.inks.widths()
    )
    return tuple(
        Atom(
            id=index + 1,
            player=names[pens[index].argmax()],
            value=int(hands.chances[index, :OTHER].argmax()) + 1,
            x=float(centres[index, 0]),
            y=float(centres[index, 1]),
            diameter=float(2 * reach.mean()),
            readings=_readings(hands.chances[index], pens[index], names),
            error=float(zoom * errors[index]),
            doubts=(Doubt(doubt),) if doubt else (),
            shape=shape_of((reach / reach.mean()).tolist()),
            style=int(hands.style_of[index]) or None,
        )
        for index, (reach, doubt) in enumerate(zip(reaches, finds.doubts(), strict=True))
    )


def _readings(marks: Array, pens: Array, names: Sequence[str]) -> tuple[Reading, ...]:
    marks = np.maximum(marks[: OTHER + 1], 1e-30)
    chances = np.outer(marks / marks.sum(), pens)
    kept = chances >= LEAST_CHANCE
    # Every digit stays for the likeliest pen, since its look-alikes may yet make it any of them.
    kept[:OTHER, pens.argmax()] = True
    readings = (
        Reading(None if mark == OTHER else mark + 1, names[pen], float(chances[mark, pen]))
        for mark, pen in np.argwhere(kept).tolist()
    )
    return tuple(sorted(readings, key=lambda reading: -reading.chance))
