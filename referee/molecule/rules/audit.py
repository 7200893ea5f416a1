"""The audit of a finished sheet, which has no order of moves."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from referee.core.verdict import Fault
from referee.core.words import counted, listing
from referee.molecule.geometry.touches import ROUNDING, Touches, find_touches
from referee.molecule.judgement import Judgement
from referee.molecule.rules.contest import rival_scores
from referee.molecule.rules.fouls import Foul, drawing_fouls, opening_fouls, support_fouls
from referee.molecule.rules.moves import Outlook
from referee.molecule.sheet import VALUES, Atom, Doubt, Sheet
from referee.molecule.support.graph import Link
from referee.molecule.support.network import Network, Support, new_solver
from referee.molecule.support.optimum import Optimum, adopt, cheapest, refine
from referee.molecule.tolerances import Tolerances

BENEFIT = 0.5
"""A measure that passes its tolerance by up to this share of its error is let through without a word."""
MOST_PAIRS = 2
"""Of touching 5s, with a note each."""
MOST_FOULS = 5
"""More separate fouls than this in a photo point to a bad reading, not to the players."""


def audit(sheet: Sheet, tolerances: Tolerances, list_moves: bool) -> Judgement:
    touches = find_touches(sheet, tolerances)
    network = Network(new_solver(), sheet.atoms, touches)
    legal = cheapest(network.solver, {node.held: 1 for node in network.nodes})
    assert legal, "a sheet on which nothing is held breaks no clause"
    best, doubts = _best_support(network, adopt(network.solver, legal), tolerances)
    support = network.support(best.model)

    judgement = _accuse(sheet, tolerances, touches, support)
    outlook = Outlook(sheet, tolerances, network, best)
    return replace(
        judgement,
        doubts={**judgement.doubts, **{number: (doubt,) for number, doubt in doubts.items()}},
        rival_scores=rival_scores(sheet, network, best) if judgement.support == support else (),
        notes=tuple(_touching_fives(sheet, touches, tolerances)),
        finished=outlook.finished(),
        moves=tuple(outlook.moves()) if list_moves else (),
    )


def unaudited(sheet: Sheet, tolerances: Tolerances) -> Judgement:
    """What can be said when the search runs out of time: only how the circles are drawn."""
    points = {atom.id: atom.value for atom in sheet.atoms if atom.value in VALUES}
    judgement = _accuse(sheet, tolerances, find_touches(sheet, tolerances), Support({}, points))
    return replace(judgement, sheet=replace(sheet, doubts=(*sheet.doubts, Doubt("out-of-time"))))


def _touching_fives(sheet: Sheet, touches: Touches, tolerances: Tolerances) -> Iterator[str]:
    """No foul of a finished sheet, but only one 5 of each player can be an opening."""
    pairs = [
        (atom, other)
        for atom in sheet.atoms
        for other, between in touches[atom.id]
        if atom.value == other.value == 5 and atom.player == other.player and atom.id < other.id
        if between <= tolerances.touch - atom.error - other.error
    ]
    if len(pairs) > MOST_PAIRS:
        numbers = listing(sorted({atom.id for pair in pairs for atom in pair}))
        yield f"Atoms {numbers} count, though each is a 5 that touches a 5: a later 5 should touch nothing."
    else:
        for atom, other in pairs:
            yield f"Both {atom} and {other} count, though they touch: a later 5 should touch nothing."


def _accuse(sheet: Sheet, tolerances: Tolerances, touches: Touches, support: Support) -> Judgement:
    """A clear foul is a fault. Any other is a doubt, and its atoms count until someone has looked."""
    groups = support_fouls(sheet.atoms, touches, support)
    groups += [[foul] for foul in opening_fouls(sheet.atoms, support)]
    for atom in sheet.atoms:
        measures = drawing_fouls(atom, sheet, touches, tolerances)
        groups += [[foul] for foul in measures if foul.excess > (1 if atom.checked else BENEFIT) * foul.error]
    unchecked = sum(not group[0].atom.checked for group in groups)
    misread = bool(sheet.doubts) or (sheet.measured and unchecked > MOST_FOULS)
    fouls: list[Foul] = []
    doubts: dict[int, tuple[Doubt, ...]] = {}
    points = dict(support.points)
    for group in groups:
        if not misread and _is_clear(group, sheet, touches):
            fouls += group
        else:
            counting = [foul.atom for foul in group if foul.atom.value in VALUES and not foul.excess]
            points = {atom.id: atom.value for atom in counting} | points
            doubts.setdefault(group[0].atom.id, (_suspicion(group[0], counting),))
    return Judgement(
        sheet,
        Support(support.hosts, points),
        faults=tuple(Fault(foul.code, foul.message, foul.atom.line) for foul in fouls),
        fouls={foul.atom.id: foul.code for foul in reversed(fouls)},
        doubts=doubts,
    )


def _best_support(
    network: Network, legal: Optimum, tolerances: Tolerances
) -> tuple[Optimum, dict[int, Doubt]]:
    """The most points, and the atoms for which a borderline touch decides a point or a foul."""
    solver = network.solver

    def beyond(share: float) -> list[Link]:
        """The links whose gap passes the tolerance by this share of its error."""
        return [
            link
            for link in network.links
            if link.gap > tolerances.touch + ROUNDING + share * (link.node.atom.error + link.host.atom.error)
            and link.node.atom.on is None
        ]

    def avoiding(start: Optimum, links: Iterable[Link]) -> Optimum:
        return refine(solver, start, {-link.used: 1 for link in links})

    likely = avoiding(avoiding(legal, beyond(BENEFIT)), beyond(0))
    best = refine(solver, likely, network.points())
    doubts = {
        link.node.atom.id: Doubt("too-far", near=link.host.atom.id, points=5)
        for link in beyond(BENEFIT)
        if link.used in best.model
    }
    if beyond(-1):
        support = network.support(best.model)
        for start in (avoiding(likely, beyond(-1)), legal):
            other = network.support(refine(solver, start, network.points()).model)
            if sum(other.points.values()) != sum(support.points.values()):
                doubts |= _borderline(network, support, other)
    checked = {node.atom.id for node in network.nodes if node.atom.checked}
    return adopt(solver, best), {number: doubt for number, doubt in doubts.items() if number not in checked}


def _borderline(network: Network, support: Support, other: Support) -> Iterator[tuple[int, Doubt]]:
    for node in network.nodes:
        number = node.atom.id
        points, otherwise = support.points.get(number), other.points.get(number)
        if points is not None and otherwise is not None and points != otherwise:
            yield number, Doubt("may-score" if otherwise else "may-block", near=other.hosts[number], points=1)


def _is_clear(group: list[Foul], sheet: Sheet, touches: Touches) -> bool:
    """Whether the foul stands with every error in the player's favour, and no doubt could mend it.

    In a photo, a player without a 5 points to a misread pen or digit.
    """
    if group[0].excess:
        # A circle's place and size do not depend on what is written in it.
        return group[0].excess > group[0].error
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
