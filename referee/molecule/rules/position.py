"""A sheet as it stands before the next move: what each atom can carry, and where there is room."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import permutations
from typing import NamedTuple

from referee.core.players import leaders
from referee.core.verdict import Fault
from referee.molecule.rules.replay import OrderOfPlay
from referee.molecule.rules.room import Point, Room
from referee.molecule.rules.solver import Optimum, Solver, cheapest, refine, rule_out_worse
from referee.molecule.rules.support import Link, Network, Support
from referee.molecule.rules.touches import ROUNDING, find_touches
from referee.molecule.sheet import Atom, Sheet, Tolerances

QUIET_SHARE = 0.5
"""A measure that passes its tolerance by up to this share of its error is let through without a word."""


class Capacity(NamedTuple):
    """What one atom can still carry. The two numbers differ where that depends on what hangs from what."""

    atom: Atom
    most: int
    least: int
    carries: tuple[Atom, ...]
    """What hangs from it when it has the most left."""


class Position:
    """The search for supporters. An ordered sheet is taken as far as its turns are legal.

    The next move may rest on any assignment under which those turns were legal. On a finished sheet it must
    rest on a best one, with the fewest fouls and then the most points. `benefit` is the share of a photo's
    measuring errors that is counted towards touches and room.
    """

    def __init__(self, sheet: Sheet, tolerances: Tolerances, benefit: float = 0) -> None:
        self.tolerances, self.benefit = tolerances, benefit
        self.fault: Fault | None = None
        if sheet.ordered:
            order = OrderOfPlay(sheet, tolerances)
            self.turns, self.best, self.fault = order.play()
            self.network, self.all_passed = order.network, order.all_passed(self.turns)
            self._legal = self._counted = order.assumptions
            sheet = replace(sheet, atoms=sheet.atoms[: order.drawn[self.turns]])
        else:
            self.touches = find_touches(sheet, tolerances)
            self.network = network = Network(Solver(), sheet.atoms, self.touches)
            held = cheapest(network.solver, {node.held: 1 for node in network.nodes})
            assert held, "a sheet on which nothing is held breaks no clause"
            self.fewest_fouls = rule_out_worse(network.solver, held)
            self.closest = self.avoiding(self.avoiding(self.fewest_fouls, benefit + QUIET_SHARE), benefit)
            self.best = self.most_points(self.closest)
            self._legal, self._counted = self.closest.binding, self.best.binding
        self.sheet, self.room = sheet, Room(sheet, tolerances, benefit)
        self.atoms = {atom.id: atom for atom in sheet.atoms}
        self.support = self.network.support(self.best.model)
        self.held = [atom for atom in sheet.atoms if atom.id in self.support.points]
        self._nodes = {node.atom.id: node for node in self.network.nodes}

    def too_far(self, share: float) -> list[Link]:
        """The links whose gap passes the tolerance by this share of its error, and which nobody named."""
        limit = self.tolerances.touch + ROUNDING
        links = (link for link in self.network.links if link.node.atom.on is None)
        return [
            link for link in links if link.gap > limit + share * (link.node.atom.error + link.host.atom.error)
        ]

    def avoiding(self, start: Optimum, share: float) -> Optimum:
        return refine(self.network.solver, start, {-link.used: 1 for link in self.too_far(share)})

    def most_points(self, start: Optimum) -> Optimum:
        return refine(self.network.solver, start, self.network.points())

    def allows(self, *facts: int) -> bool:
        """Whether the facts hold in some best assignment."""
        return self.network.solver.solve([*facts, *self.best.binding]) is not None

    def assignment(self, *facts: int, any_score: bool = False) -> Support | None:
        """One that the next move may rest on, in which the facts hold. With `any_score`, any legal one."""
        model = self.network.solver.solve([*facts, *(self._legal if any_score else self._counted)])
        return None if model is None else self.network.support(model)

    def takes(self, host: Atom, value: int) -> int:
        """The fact that the host has the capacity for this value."""
        return self.network.can_take(self._nodes[host.id], value)

    def refuses(self, host: Atom, value: int = 1) -> int:
        return self.network.cannot_take(self._nodes[host.id], value=value)

    def either(self, facts: Iterable[int]) -> int:
        fact = self.network.solver.fact()
        self.network.solver.require(-fact, *facts)
        return fact

    def capacity(self, host: Atom) -> Capacity:
        most, support = 0, self.assignment(self._nodes[host.id].scores)
        while most < host.value and (roomier := self.assignment(self.takes(host, most + 1))):
            most, support = most + 1, roomier
        least = most
        while least and self.assignment(self.refuses(host, least)):
            least -= 1
        return Capacity(host, most, least, support.load(host, self.sheet) if support else ())

    def empty_spots(self) -> list[Point]:
        """Where a new 5 fits with the tolerance to spare."""
        width, height = self.sheet.paper or (0.0, 0.0)
        return list(self.room.alone(self.tolerances.touch)) if self.sheet.atoms else [(width / 2, height / 2)]

    def rival_scores(self) -> tuple[dict[str, int], ...]:
        """Other scores with the same total, where players compete for the same capacity.

        If the winners can differ at all, they differ in one of these.
        """
        network, scores = self.network, self.support.scores(self.sheet)
        if not self.allows(self.either(fact for fact in network.points() if fact not in self.best.model)):
            return ()
        found = [scores]

        def explore(soft: dict[int, int]) -> dict[str, int]:
            outcome = network.support(refine(network.solver, self.best, soft).model).scores(self.sheet)
            if outcome not in found:
                found.append(outcome)
            return outcome

        most = {player: explore(network.points(player))[player] for player in scores}
        at_stake = sum(most.values()) - sum(scores.values())
        for player, leader in permutations(scores, 2):
            if at_stake and leader in leaders(scores) and most[player] >= scores[leader] - at_stake:
                against = {-fact: value for fact, value in network.points(leader).items()}
                explore(network.points(player) | against)
        return tuple(found[1:])
