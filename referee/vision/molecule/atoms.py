"""Decides which of the rings on the flat page are atoms."""

from typing import NamedTuple

import numpy as np

from referee.molecule.sheet import PENNY
from referee.vision.geometry import Array, projected
from referee.vision.molecule.backside import (
    FAINT,
    ON_THE_BACK,
    PERHAPS_ON_THE_BACK,
    back_odds,
    faintness,
    without_back,
)
from referee.vision.molecule.digits import NO_RING, OTHER, crossed_out_chances, is_mirrored, read_any_angle
from referee.vision.molecule.ink import RING_RADIUS
from referee.vision.molecule.page import FLAT_TO_MM, Page, wiped_margin
from referee.vision.molecule.pens import Inks, measure_inks
from referee.vision.molecule.rings import SURE_RING, Rims, Rings, find_rings, trace_rims

OFF_PAGE_MM = 3
"""A ring whose centre is further than this beyond the edge is on the table."""
EDGE_LINE_MM = 1.2
"""How far into the page its edge looks like a drawn line."""
CUT_BY_EDGE = 0.27
"""The share of a rim that is beyond that line when the ring passes the edge by about the tolerance."""
WHOLE_RING = 0.7
"""A ring with ink along less than this share of its rim is in doubt."""
VAGUE_RIM_PIXELS = 1.4
"""A rim that is placed no better than this follows ruling or a smudge, and not a pen."""
PLAIN_RING = 0.98
"""The finder's confidence in a ring that is drawn clearly."""
UNSURE_RING = 0.6
CLEAR_DIGIT = 0.95
LEGIBLE_DIGIT = 0.7
PLAIN_SHARE = 0.2
"""On a sheet, at least this share of the rings are plain and legible, unless the photo is blurred."""
FEW_RINGS = 8
LETTER_SIZE = 0.6
"""A ring of less than this share of the usual radius is a loop in a name or a sum, unless it is clear."""
DOUBLED = 0.85
"""A ring lies right on another if their centres are within this share of the radius."""
NO_ATOM = 0.93
PERHAPS_NO_ATOM = 0.1
"""From these chances of being crossed out or no ring, a find is left out, or is in doubt."""


class Finds(NamedTuple):
    """Rings on the flat page, each looked at on its own."""

    rims: Rims
    inks: Inks
    by_angle: Array
    """The chances by ring, mark and angle."""
    wholeness: Array
    """The share of each rim that has ink, of the part that lies on the page."""
    crossed_out: Array
    """The chance that it is crossed out."""
    on_back: Array
    """The logarithm of the odds that it shows through from the back of the page."""

    def only(self, chosen: Array) -> "Finds":
        return Finds(self.rims.only(chosen), self.inks.only(chosen), *(part[chosen] for part in self[2:]))

    @property
    def marks(self) -> Array:
        return np.asarray(self.by_angle.sum(2))

    def legible(self) -> Array:
        """Which rings are whole and hold a digit."""
        return np.asarray((self.marks[:, :OTHER].max(1) > LEGIBLE_DIGIT) & (self.wholeness > WHOLE_RING))

    def vague(self) -> Array:
        """Which rings the finder is not sure of, and the tracer sees no clear stroke for."""
        confidence = self.rims.rings.confidence
        allowed = VAGUE_RIM_PIXELS * np.minimum(confidence + 0.25, 1)
        return np.asarray((confidence < SURE_RING) & (self.rims.errors.mean(1) > allowed))

    def doubled(self) -> Array:
        """Which rings lie right on a darker one. No player draws that, but the back of the page shows it."""
        rings, darkness = self.rims.rings, self.inks.darkness()
        apart = np.linalg.norm(rings.centres[:, None] - rings.centres, axis=2)
        return np.asarray(((apart < DOUBLED * rings.radii) & (darkness[:, None] < darkness)).any(1))

    def doubts(self) -> list[str]:
        """For each ring, the code of the first reason to think that it is no atom, or an empty string."""
        least_confidence = np.where(self.marks[:, OTHER] > 0.5, SURE_RING, SURE_RING / 2)
        unlikely = self.rims.rings.confidence < least_confidence
        reasons = {
            # Once the question is asked, every ring that may be on the back is part of it.
            "show-through": (self.on_back > 0) & (self.on_back > PERHAPS_ON_THE_BACK).any(),
            "scribbled-out": self.crossed_out > PERHAPS_NO_ATOM,
            "no-atom": unlikely | self.vague() | self.doubled() | (self.marks[:, NO_RING] > PERHAPS_NO_ATOM),
            "broken-ring": self.wholeness < WHOLE_RING,
        }
        return [str(code) for code in np.select(list(reasons.values()), list(reasons), "")]


class Drawing(NamedTuple):
    atoms: Finds
    """In reading order."""
    crossed_out: Rims
    show_through: Rims
    """The rings that may be on the back of the page."""
    front_ink: Array
    """The flat picture's ink, without what shows through."""
    mirrored: bool


def _share_on_page(rings: Rings, page: Page) -> Array:
    """A ring that crosses the edge is a foul, not a broken ring."""
    rings = rings.mapped(FLAT_TO_MM)
    depths = np.minimum(rings.centres, page.size - rings.centres).min(1) / rings.radii
    return np.asarray(1 - np.arccos(np.clip(depths - EDGE_LINE_MM / rings.radii, 0, 1)) / np.pi)


def _traced(ink: Array, rings: Rings, page: Page) -> Rims:
    """The tracer closes a ring that leaves the page too soon, so that part is moved towards a circle."""
    # The page's edge is a dark line that would pass for the missing part of a ring that crosses it.
    rims = trace_rims(wiped_margin(ink, EDGE_LINE_MM), rings)
    places, outlines = projected(FLAT_TO_MM, rims.outlines), rims.outlines.copy()
    unseen = (np.minimum(places, page.size - places).min(2) < EDGE_LINE_MM) & ~rims.inked
    for index in np.flatnonzero((unseen.mean(1) > CUT_BY_EDGE) & (rims.inked.mean(1) > CUT_BY_EDGE)):
        points, lost = outlines[index, ~unseen[index]], outlines[index, unseen[index]]
        *centre, rest = np.linalg.lstsq(np.insert(2 * points, 2, 1, axis=1), (points**2).sum(1))[0]
        radius, reaches = np.sqrt(rest + np.dot(centre, centre)), np.hypot(*(lost - centre).T)[:, None]
        outlines[index, unseen[index]] += (lost - centre) * np.maximum(radius / reaches - 1, 0) / 2
    return rims._replace(outlines=outlines)


def _is_sheet(finds: Finds) -> bool:
    """Any picture has a few things like rings. On a sheet, many are whole and hold a digit."""
    legible = finds.legible()
    plain = legible & (finds.rims.rings.confidence > PLAIN_RING)
    return bool(plain.sum() > PLAIN_SHARE * len(legible) or legible.sum() > max(FEW_RINGS, len(legible) / 2))


def find_atoms(ink: Array, page: Page) -> Drawing | None:
    """None if this is no sheet."""
    rings = find_rings(ink)
    centres = projected(FLAT_TO_MM, rings.centres)
    rings = rings[((centres > -OFF_PAGE_MM) & (centres < np.add(page.size, OFF_PAGE_MM))).all(1)]
    if not len(rings):
        return None
    rims = _traced(ink, rings, page)
    by_angle, inks = read_any_angle(ink, rims.rings), measure_inks(ink, rims)
    dark, as_written = faintness(inks) >= FAINT, rims.rings
    if mirrored := is_mirrored(ink, rims.rings[dark], by_angle[dark]):
        by_angle = read_any_angle(ink, as_written := rims.rings.mirrored())
    wholeness = rims.inked.mean(1) / _share_on_page(rims.rings, page)
    crossed = crossed_out_chances(ink, as_written, by_angle)
    finds = Finds(rims, inks, by_angle, wholeness, crossed, back_odds(ink, as_written, inks, by_angle))
    marks, on_back = finds.marks, finds.on_back > ON_THE_BACK
    # A find that the finder is unsure of needs a whole ring with a digit in it.
    weak = (rings.confidence < SURE_RING) & ((wholeness < WHOLE_RING) | (marks[:, NO_RING] > 0.5))
    weak |= finds.vague() & ~finds.legible()
    weak |= (rings.confidence < UNSURE_RING) & (marks[:, :OTHER].max(1) < CLEAR_DIGIT)
    small = rims.rings.radii < LETTER_SIZE * RING_RADIUS
    weak |= small & ((rings.confidence < SURE_RING) | (marks[:, :OTHER].sum(1) < 0.5))
    kept = ~weak & ~on_back & (crossed + marks[:, NO_RING] < NO_ATOM)
    if not _is_sheet(atoms := finds.only(kept)):
        return None
    if on_back.any():
        # What shows through also bends the rims on the front, and adds strokes to their digits.
        ink = without_back(ink, atoms.rims, rims.only(on_back))
        clean = _traced(ink, rings[kept], page)
        by_angle = read_any_angle(ink, clean.rings.mirrored() if mirrored else clean.rings)
        atoms = atoms._replace(rims=clean, by_angle=by_angle)
    x, y = projected(FLAT_TO_MM, atoms.rims.rings.centres).T
    crossed_out = rims.only(~kept & ~on_back & (crossed > NO_ATOM - PERHAPS_NO_ATOM))
    show_through = rims.only(finds.on_back > PERHAPS_ON_THE_BACK)
    return Drawing(atoms.only(np.lexsort((x, y // PENNY))), crossed_out, show_through, ink, mirrored)
