"""Decides which of the rings on the flat page are atoms."""

from typing import NamedTuple

import numpy as np

from referee.molecule.sheet import PENNY
from referee.vision.geometry import Array, projected
from referee.vision.molecule.digits.marks import NO_RING, OTHER, SCRIBBLE
from referee.vision.molecule.digits.network import look_at
from referee.vision.molecule.page.placing import FLAT_TO_MM, Page, wiped_margin
from referee.vision.molecule.rings.finder import Rings, find_rings
from referee.vision.molecule.rings.rims import Rims, trace_rims

OFF_PAGE_MM = 3
"""A ring whose centre is further than this beyond the edge is on the table."""
EDGE_LINE_MM = 1.2
CUT_BY_EDGE = 0.27
"""The share of a rim that is beyond that line when the ring passes the edge by about the tolerance."""
SURE_RING = 0.9
"""The finder's confidence from which a ring needs nothing else to speak for it."""
WHOLE_RING = 0.7
"""A ring with ink along less than this share of its way is in doubt."""
NO_STROKE = 1.4
"""A rim that is placed no better than this, in pixels, follows ruling or show-through and not a pen."""
CLEAR_RING = 0.98
LEGIBLE = 0.7
CLEAR_SHARE = 0.2
FEW_RINGS = 8
SURELY_NONE = 0.97
PERHAPS_NONE = 0.1


class Found(NamedTuple):
    rims: Rims
    seen: Array
    """The chances by ring, mark and angle."""
    drawn: Array
    """The share of each ring's way round the page that has ink."""

    def only(self, chosen: Array) -> "Found":
        return Found(self.rims.only(chosen), self.seen[chosen], self.drawn[chosen])

    def legible(self) -> Array:
        """Which rings are whole and hold a digit."""
        return np.asarray((self.seen.sum(2)[:, :OTHER].max(1) > LEGIBLE) & (self.drawn > WHOLE_RING))

    def vague(self) -> Array:
        """Which rings the finder is not sure of, and the tracer sees no clear stroke for."""
        confidence, misses = self.rims.rings.confidence, self.rims.misses.mean(1)
        return np.asarray((confidence < SURE_RING) & (misses > NO_STROKE * np.minimum(confidence + 0.25, 1)))

    def doubts(self) -> list[str | None]:
        """For each ring, a reason to think that it is no atom."""
        facts = zip(self.seen.sum(2), self.rims.rings.confidence, self.drawn, self.vague(), strict=True)
        return [_doubt(*each) for each in facts]


def _doubt(marks: Array, confidence: float, drawn: float, vague: bool) -> str | None:
    if marks[SCRIBBLE] > PERHAPS_NONE:
        return "it may be scribbled out"
    unlikely = confidence < (SURE_RING if marks[OTHER] > 0.5 else SURE_RING / 2)
    if marks[NO_RING] > PERHAPS_NONE or unlikely or vague:
        return "it may not be an atom"
    return "its ring is not whole" if drawn < WHOLE_RING else None


def _share_on_page(rings: Rings, page: Page) -> Array:
    """A ring that crosses the edge is a foul, not a broken ring."""
    rings = rings.mapped(FLAT_TO_MM)
    depths = np.minimum(rings.centres, page.size - rings.centres).min(1) / rings.radii
    return np.asarray(1 - np.arccos(np.clip(depths - EDGE_LINE_MM / rings.radii, 0, 1)) / np.pi)


def _completed(rims: Rims, page: Page) -> Rims:
    """The tracer rounds off a ring that leaves the page too soon, so a circle through the rest has a say."""
    places, outlines = projected(FLAT_TO_MM, rims.outlines), rims.outlines.copy()
    unseen = (np.minimum(places, page.size - places).min(2) < EDGE_LINE_MM) & ~rims.inked
    for index in np.flatnonzero((unseen.mean(1) > CUT_BY_EDGE) & (rims.inked.mean(1) > CUT_BY_EDGE)):
        points, lost = outlines[index, ~unseen[index]], outlines[index, unseen[index]]
        *centre, rest = np.linalg.lstsq(np.insert(2 * points, 2, 1, axis=1), (points**2).sum(1))[0]
        radius, reaches = np.sqrt(rest + np.dot(centre, centre)), np.hypot(*(lost - centre).T)[:, None]
        outlines[index, unseen[index]] += (lost - centre) * np.maximum(radius / reaches - 1, 0) / 2
    return rims._replace(outlines=outlines)


def _is_sheet(found: Found) -> bool:
    """Any picture has a few things like rings. On a sheet, many are whole and hold a digit."""
    legible = found.legible()
    clear = legible & (found.rims.rings.confidence > CLEAR_RING)
    blurred = legible.sum() > max(FEW_RINGS, len(legible) / 2)
    return bool(clear.sum() > CLEAR_SHARE * len(legible) or blurred)


def find_atoms(ink: Array, page: Page) -> tuple[Found, Rims] | None:
    """The atoms in reading order, and the rings that were scribbled out. None if this is no sheet."""
    rings = find_rings(ink)
    centres = projected(FLAT_TO_MM, rings.centres)
    rings = rings[((centres > -OFF_PAGE_MM) & (centres < np.add(page.size, OFF_PAGE_MM))).all(1)]
    if not len(rings):
        return None
    # The page's edge is a dark line that would pass for the missing part of a ring that crosses it.
    rims = _completed(trace_rims(wiped_margin(ink, EDGE_LINE_MM), rings), page)
    found = Found(rims, look_at(ink, rims.rings), rims.inked.mean(1) / _share_on_page(rims.rings, page))
    marks = found.seen.sum(2)
    # Every network has its say: a faint find needs a whole ring with a digit in it.
    weak = (rings.confidence < SURE_RING) & ((found.drawn < WHOLE_RING) | (marks[:, NO_RING] > 0.5))
    weak |= found.vague() & ~found.legible()
    kept = np.flatnonzero(~weak & (marks[:, SCRIBBLE] + marks[:, NO_RING] < SURELY_NONE))
    if not _is_sheet(found.only(kept)):
        return None
    x, y = projected(FLAT_TO_MM, rims.rings.centres[kept]).T
    scribbled = ~weak & (marks[:, SCRIBBLE] > SURELY_NONE - PERHAPS_NONE)
    scribbled[kept] = False
    return found.only(kept[np.lexsort((x, y // PENNY))]), rims.only(scribbled)
