"""Players who compete for the same capacity, where the sheet does not show who came first."""

from itertools import permutations

from referee.core.retired.standings import leaders
from referee.molecule.sheet import Sheet
from referee.molecule.support.network import Network
from referee.molecule.support.optimum import Optimum, refine


def rival_scores(sheet: Sheet, network: Network, best: Optimum) -> tuple[dict[str, int], ...]:
    """Other scores with the same total. If the winners can differ at all, they differ in one of these."""
    scores = network.support(best.model).scores(sheet)
    if not _could_swap(network, best):
        return ()
    found = [scores]

    def explore(soft: dict[int, int]) -> dict[str, int]:
        outcome = network.support(refine(network.solver, best, soft).model).scores(sheet)
        if outcome not in found:
            found.append(outcome)
        return outcome

    most = {player: explore(network.points(player))[player] for player in sheet.players}
    at_stake = sum(most.values()) - sum(scores.values())
    for player, leader in permutations(sheet.players, 2):
        if at_stake and leader in leaders(scores) and most[player] >= scores[leader] - at_stake:
            against = {-fact: value for fact, value in network.points(leader).items()}
            explore(network.points(player) | against)
    return tuple(found[1:])


def _could_swap(network: Network, best: Optimum) -> bool:
    idle = [fact for fact in network.points() if fact not in best.model]
    any_of = network.solver.fact()
    network.solver.require(-any_of, *idle)
    return network.solver.solve([any_of, *best.binding]) is not None
