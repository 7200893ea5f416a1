"""A photo up to the point where the page is flat and each ring has been looked at on its own."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from referee.core import limits
from referee.core.verdict import Unreadable
from referee.vision.geometry import Array, resizing, sampled
from referee.vision.molecule.digits.network import is_mirrored, look_at
from referee.vision.molecule.ink import RING_RADIUS, ink_of, paper_of
from referee.vision.molecule.page.covers import Cover, find_covers
from referee.vision.molecule.page.elsewhere import rings_elsewhere
from referee.vision.molecule.page.placing import Page, find_page, flattened, wiped_margin
from referee.vision.molecule.page.survey import survey
from referee.vision.molecule.rings.rims import Rims
from referee.vision.molecule.rings.sifting import Found, find_atoms
from referee.vision.pictures.decoding import USUAL_SIDE, Picture

OpenPicture = Callable[[int], Picture]
"""Decodes one page, reduced to no fewer than so many pixels on its longer side."""

SHARPEST_SIDE = 4000
"""Pixels on the longer side, for a page that is far away."""
FAR_RING = 0.7 * RING_RADIUS

NOTHING = "no atoms were found; photograph the whole sheet from above, sharp and in good light"


class Look(NamedTuple):
    picture: Picture
    page: Page
    ink: Array
    paper_colour: Array
    found: Found
    scribbles: Rims
    covers: list[Cover]
    mirrored: bool
    elsewhere: int
    """Drawn rings that lie off the page."""


def look(open_picture: OpenPicture) -> Look:
    picture = open_picture(USUAL_SIDE)
    seen = survey(picture.pixels)
    if not len(seen.rings):
        raise Unreadable("no-atoms", NOTHING)
    page = find_page(seen, picture.size)
    radius = float(np.median(seen.rings.radii))
    elsewhere = rings_elsewhere(seen, page, picture.size)
    if radius < FAR_RING and max(picture.full_size) > 1.5 * picture.size.max():
        sharper = open_picture(min(SHARPEST_SIDE, 2 * picture.size.max()))
        page = page._replace(to_mm=page.to_mm @ resizing(picture.size / sharper.size))
        picture, radius = sharper, radius * sharper.size[0] / picture.size[0]
    flat = flattened(picture.pixels, page, radius)
    paper = paper_of(flat)
    # A table's grain can pass for rings.
    ink = wiped_margin(ink_of(flat, paper), -page.edge_error / 2)
    if not (drawings := find_atoms(ink, page)):
        raise Unreadable("no-atoms", NOTHING)
    found, scribbles = drawings
    if len(found.seen) > limits.ATOMS:
        raise Unreadable("too-large", f"there are more rings than the limit of {limits.ATOMS} atoms")
    covers = find_covers(ink, paper, page, found, scribbles)
    if covers and not (hidden := np.any([cover.hidden for cover in covers], axis=0)).all():
        found = found.only(~hidden)
    mirrored = is_mirrored(ink, found.rims.rings, found.seen)
    if mirrored:
        found = found._replace(seen=look_at(ink, found.rims.rings.mirrored()))
    colour = np.median(sampled(paper, found.rims.rings.centres[None, None])[0, 0], axis=0)
    return Look(picture, page, ink, colour, found, scribbles, covers, mirrored, elsewhere)
