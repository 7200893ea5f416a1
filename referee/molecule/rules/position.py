"""A sheet as it stands before the next move: what each atom can carry, and where there is room."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import permutations
from typing import NamedTuple

from referee.core.players import leaders
from referee.molecule.rules.audit import Audit
from referee.molecule.rules.replay import Replay
from referee.molecule.rules.room import Room
from referee.molecule.rules.solver import refine
from referee.molecule.rules.support import Support
from referee.molecule.sheet import Atom, Sheet, Tolerances


class Capacity(NamedTuple):
    """What one atom can still carry. The two numbers differ where that depends on what hangs from what."""

    atom: Atom
    most: int
    least: int
    carries: tuple[Atom, ...]
    """What hangs from it when it has the most left."""


class Position:
    """The questions that a move raises, put to the solver. An ordered sheet counts as far as it is legal.

    The next move may rest on any assignment of supporters under which those turns were legal. On a finished
    sheet it must rest on a best one. `benefit` is the share of a photo's measuring errors that is counted
    towards touches and room.
    """

    def __init__(self, sheet: Sheet, tolerances: Tolerances, benefit: float = 0) -> None:
        self.search = Replay(sheet, tolerances) if sheet.ordered else Audit(sheet, tolerances, benefit)
        self.network, self.best = self.search.network, self.search.best
        self.takes, self.refuses = self.network.takes, self.network.refuses
        self.sheet = replace(sheet, atoms=self.search.atoms)
        self.tolerances, self.benefit = tolerances, benefit
        self.room = Room(self.sheet, tolerances, benefit)
        self.atoms = {atom.id: atom for atom in self.sheet.atoms}
        self.support = self.network.support(self.best.model)
        self.held = [atom for atom in self.sheet.atoms if atom.id in self.support.points]

    def allows(self, *facts: int) -> bool:
        """Whether the facts hold in some best assignment."""
        return self.network.solver.solve([*facts, *self.best.binding]) is not None

    def assignment(self, *facts: int, any_score: bool = False) -> Support | None:
        """An assignment that the next move may rest on, in which the facts hold.

        With `any_score` it has only to be legal, and may give fewer points than the best.
        """
        given = self.search.legal if any_score or self.sheet.ordered else self.best.binding
        model = self.network.solver.solve([*facts, *given])
        return None if model is None else self.network.support(model)

    def either(self, facts: Iterable[int]) -> int:
        """A fact that holds only if one of these does."""
        fact = self.network.solver.fact()
        self.network.solver.require(-fact, *facts)
        return fact

    def capacity(self, host: Atom) -> Capacity:
        most, support = 0, self.assignment(self.network.node(host).scores)
        while most < host.value and (roomier := self.assignment(self.takes(host, most + 1))):
            most, support = most + 1, roomier
        least = most
        while least and self.assignment(self.refuses(host, least)):
            least -= 1
        return Capacity(host, most, least, support.load(host, self.sheet) if support else ())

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
