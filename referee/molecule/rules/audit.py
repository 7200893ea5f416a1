"""A finished sheet, which has no order of play: its best supporters, its fouls, and what may be one."""

from collections.abc import Iterator
from typing import NamedTuple

from referee.core.verdict import Note
from referee.core.words import counted, listing
from referee.molecule.rules.fouls import Foul, drawing_fouls, support_fouls
from referee.molecule.rules.solver import Optimum, Solver, cheapest, refine, rule_out_worse
from referee.molecule.rules.support import Link, Network, Support
from referee.molecule.rules.touches import ROUNDING, Touches, find_touches
from referee.molecule.sheet import VALUES, Atom, Doubt, Sheet, Tolerances

QUIET_SHARE = 0.5
"""A measure that passes its tolerance by up to this share of its error is let through without a word."""
MOST_PAIRS = 2
"""So many pairs of touching 5s get a note each. More share one note."""
MOST_FOULS = 5
"""More separate fouls than this in a photo point to a bad reading, not to the players."""


class Audit:
    """The best assignment has the fewest fouls, then the fewest doubtful touches, then the most points."""

    def __init__(self, sheet: Sheet, tolerances: Tolerances, benefit: float) -> None:
        self.atoms, self.tolerances, self.touches = sheet.atoms, tolerances, find_touches(sheet, tolerances)
        self.network = network = Network(Solver(), sheet.atoms, self.touches)
        held = cheapest(network.solver, {node.held: 1 for node in network.nodes})
        assert held, "a sheet on which nothing is held breaks no clause"
        self._fewest_fouls = rule_out_worse(network.solver, held)
        self._closest = self._avoiding(self._avoiding(self._fewest_fouls, benefit + QUIET_SHARE), benefit)
        self.best, self.legal = refine(network.solver, self._closest, network.points()), self._closest.binding

    def borderline(self) -> Iterator[tuple[int, Doubt]]:
        """The atoms for which a touch that is too close to call decides a foul or a point."""
        for link in self._too_far(QUIET_SHARE):
            if link.used in self.best.model:
                yield link.node.atom.id, Doubt("too-far", near=link.host.atom.id, points=5)
        if not self._too_far(-QUIET_SHARE):
            return
        network, points = self.network, self.network.support(self.best.model).points
        for start in (self._avoiding(self._closest, -QUIET_SHARE), self._fewest_fouls):
            other = network.support(refine(network.solver, start, network.points()).model)
            same_total = sum(other.points.values()) == sum(points.values())
            for number, otherwise in other.points.items():
                if not same_total and points.get(number, otherwise) != otherwise:
                    code = "may-score" if otherwise else "may-block"
                    yield number, Doubt(code, near=other.hosts[number], points=1)

    def touching_fives(self) -> list[Note]:
        """These are no foul without an order of play, though only one 5 of a player can be an opening."""
        pairs = [
            (atom, other)
            for atom in self.atoms
            for other, between in self.touches[atom.id]
            if atom.value == other.value == 5 and atom.player == other.player and atom.id < other.id
            if between <= self.tolerances.touch - atom.error - other.error
        ]
        texts = [f"Both {atom} and {other} count, though they touch" for atom, other in pairs]
        if len(pairs) > MOST_PAIRS:
            numbers = listing(sorted({atom.id for pair in pairs for atom in pair}))
            texts = [f"Atoms {numbers} count, though each is a 5 that touches a 5"]
        return [Note("touching-fives", f"{text}: a later 5 should touch nothing.") for text in texts]

    def _too_far(self, share: float) -> list[Link]:
        """The links whose gap passes the tolerance by this share of its error, and which nobody named."""
        limit = self.tolerances.touch + ROUNDING
        links = (link for link in self.network.links if link.node.atom.on is None)
        return [one for one in links if one.gap > limit + share * (one.node.atom.error + one.host.atom.error)]

    def _avoiding(self, start: Optimum, share: float) -> Optimum:
        return refine(self.network.solver, start, {-link.used: 1 for link in self._too_far(share)})


class Findings(NamedTuple):
    support: Support
    """With the points of the atoms that are only suspected, which count until someone has looked."""
    fouls: list[Foul]
    suspicions: dict[int, Doubt]


def find_fouls(sheet: Sheet, tolerances: Tolerances, touches: Touches, support: Support) -> Findings:
    """Only a clear foul is called. Any other is a suspicion."""
    groups = list(support_fouls(sheet, touches, support))
    for atom in sheet.atoms:
        measures = drawing_fouls(atom, sheet, touches[atom.id], tolerances)
        share = 1 if atom.checked else QUIET_SHARE
        groups += [[foul] for foul in measures if foul.excess > share * foul.error]
    unchecked = sum(not group[0].atom.checked for group in groups)
    misread = bool(sheet.doubts) or (sheet.measured and unchecked > MOST_FOULS)
    fouls: list[Foul] = []
    suspicions: dict[int, Doubt] = {}
    for group in groups:
        if not misread and _is_clear(group, sheet, touches):
            fouls += group
        else:
            counting = [foul.atom for foul in group if foul.atom.value in VALUES and not foul.excess]
            support = support._replace(points={atom.id: atom.value for atom in counting} | support.points)
            suspicions.setdefault(group[0].atom.id, _suspicion(group[0], counting))
    return Findings(support, fouls, suspicions)


def _is_clear(group: list[Foul], sheet: Sheet, touches: Touches) -> bool:
    """Whether the foul stands with every error in the player's favour, and no doubt could mend it.

    In a photo, a player without a 5 points to a misread pen or digit.
    """
    if group[0].excess:
        # A circle's place and size do not depend on what is written in it, but it has to be an atom.
        rings = (atom for atom in sheet.atoms if atom.id in (group[0].atom.id, *group[0].others))
        return group[0].excess > group[0].error and not any(map(Atom.may_be_no_atom, rings))
    first = group[0].atom
    opened = any(atom.value == 5 and atom.player == first.player for atom in sheet.atoms)
    if sheet.measured and not opened and not first.checked:
        return False
    concerned = {number for foul in group for number in (foul.atom.id, *foul.others)}
    concerned.update(other.id for foul in group for other, _ in touches[foul.atom.id])
    return not any(atom.doubts for atom in sheet.atoms if atom.id in concerned)


def _suspicion(foul: Foul, counting: list[Atom]) -> Doubt:
    dependants = f", with {counted(len(counting) - 1, 'atom')} hanging from it" if len(counting) > 1 else ""
    words = f"may be a foul{dependants}: as read, it {foul.what}"
    return Doubt("possible-foul", points=sum(atom.value for atom in counting), words=words)
