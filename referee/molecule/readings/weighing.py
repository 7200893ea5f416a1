"""Finds the likeliest reading of a photo that the rules allow, and its rivals, as a MaxSAT problem.

Every reading of an atom has a price, which is the logarithm of the odds against it. The look-alike marks of
a style pay one price together for being another digit, because a reader that misreads one misreads them all.
"""

import math
from collections import Counter
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from referee.molecule.rules.solver import Optimum, Solver, cheapest
from referee.molecule.rules.support import Network, Node
from referee.molecule.rules.touches import Touches
from referee.molecule.sheet import VALUES, Atom, Reading, Sheet, Style

DOUBT_ODDS = 0.02
"""Another legal reading is a doubt if it is at least this likely, compared with the chosen one."""
FOUL_ODDS = 0.00005
"""A foul stands only if every reading that would mend it is less likely than this.

It is so low because an odd 5 can get as little as twice this chance.
"""
STYLE_ODDS = 1e-6
"""A whole style may be a digit as unlikely as this, where that mends several fouls."""
NO_ATOM_ODDS = 0.2
"""The odds that a doubtful ring is no atom, and so needs no supporter."""
# Where an atom would be legal as either of two numbers, how often it is each, as counted in simulated games.
FIVE_ODDS = 0.001
"""A 5 is legal anywhere, but hardly one stands where another number is legal."""
SMALL_ODDS = 0.65
"""A 1, 2 or 3 against a 4."""
UNLIKE_NEIGHBOURS_ODDS = 0.25
"""Players write the largest number that they may, so most atoms touch one of their own with that number.

The count gives 0.16, but people play less steadily than the simulator.
"""
ANSWER_ODDS = 0.01
"""An answer about one mark speaks for its look-alikes by these odds, beyond how alike they look."""
MOST_READINGS = 6
MOST_STYLE_VALUES = 3


def price(odds: float) -> int:
    """Odds multiply, so their logarithms add. Coarse steps keep the search short."""
    return round(-5 * math.log(max(odds, 1e-30)))


FOUL_PRICE = price(FOUL_ODDS * FIVE_ODDS)
DOUBT_PRICE = price(DOUBT_ODDS)


def likely_readings(atom: Atom, odds: float) -> list[Reading]:
    """Its readings within these odds of the likeliest, which comes first."""
    readings = [reading for reading in atom.readings if reading.value is not None and reading.chance > 0]
    readings.sort(key=lambda reading: -reading.chance)
    likely = [reading for reading in readings if reading.chance >= odds * readings[0].chance]
    return likely[:MOST_READINGS] or [Reading(atom.value, atom.player, 1.0)]


def read_as(atom: Atom, reading: Reading) -> Atom:
    if reading[:2] == (atom.value, atom.player):
        return atom
    return replace(atom, value=atom.value if reading.value is None else reading.value, player=reading.player)


def is_answered(atom: Atom) -> bool:
    """The reader leaves every mark some chance of being another digit. Only a person does not."""
    return len({reading.value for reading in atom.readings}) <= 1


def _five_prior(value: int | None) -> float:
    return FIVE_ODDS if value == 5 else 1


def _size_prior(value: int | None) -> float:
    return SMALL_ODDS if value in (1, 2, 3) else 1


class Version(NamedTuple):
    reading: Reading
    node: Node


@dataclass
class StyleGroup:
    """The marks of one style."""

    style: Style
    members: list[Atom]
    facts: dict[int, int] = field(default_factory=dict)
    """For each digit that the style may be, the fact that it is."""

    @property
    def usual(self) -> int:
        return max(VALUES, key=lambda value: self.style.chances[value])

    def odds(self, value: int) -> float:
        return self.style.chances[value] / self.style.chances[self.usual]


def _groups(sheet: Sheet) -> list[StyleGroup]:
    groups = []
    for number, style in sheet.styles.items():
        members = [atom for atom in sheet.atoms if atom.style == number]
        # An answer may have given one of them to another player.
        pens = Counter(atom.player for atom in members)
        members = [atom for atom in members if atom.player == max(pens, key=pens.__getitem__)]
        if len(members) > 1:
            groups.append(StyleGroup(style, members))
    return groups


def _offer_an_opening(player: str, sheet: Sheet, candidates: dict[int, list[Reading]]) -> None:
    """Everyone opened with a 5. Where no mark of a player's may be one, the nearest to it is a candidate."""
    fives = [(one, atom.id) for atom in sheet.atoms for one in atom.readings if one[:2] == (5, player)]
    if fives and not any(one[:2] == (5, player) for each in candidates.values() for one in each):
        reading, number = max(fives, key=lambda five: five[0].chance)
        candidates[number].append(reading)


class Weighing:
    """With `allow_fouls`, unlikely readings are weighed too, and any atom may be a foul at a price."""

    def __init__(self, sheet: Sheet, touches: Touches, allow_fouls: bool) -> None:
        self.solver = solver = Solver()
        self.soft: dict[int, int] = {}
        self._touches = touches
        self.groups = _groups(sheet)
        for group in self.groups:
            self._offer_values(group, STYLE_ODDS if allow_fouls else DOUBT_ODDS)
        self._group_of = {atom.id: group for group in self.groups for atom in group.members}
        odds = FOUL_ODDS if allow_fouls else DOUBT_ODDS
        readings = {atom.id: self._candidates(atom, odds) for atom in sheet.atoms}
        for player in sheet.players if allow_fouls else ():
            _offer_an_opening(player, sheet, readings)
        self.relaxations = {atom.id: solver.fact() for atom in sheet.atoms if allow_fouls}
        atoms = [read_as(atom, reading) for atom in sheet.atoms for reading in readings[atom.id]]
        self.versions: dict[int, list[Version]] = {atom.id: [] for atom in sheet.atoms}
        self._network = Network(solver, atoms, touches, self.relaxations)
        for node in self._network.nodes:
            versions = self.versions[node.atom.id]
            versions.append(Version(readings[node.atom.id][len(versions)], node))
        for atom in sheet.atoms:
            self._one_of([version.node.held for version in self.versions[atom.id]])
            self._price_versions(atom)
            if allow_fouls:
                self.soft[-self.relaxations[atom.id]] = (
                    price(NO_ATOM_ODDS * FIVE_ODDS) if atom.doubts else FOUL_PRICE
                )
        for player in sheet.players:
            self._needs_a_five(player)

    def _one_of(self, facts: list[int]) -> None:
        self.solver.require(*facts)
        self.solver.at_most([(fact, 1) for fact in facts], 1)

    def _context_prior(self, atom: Atom, value: int | None, player: str) -> float:
        """How likely this reading is where it is legal, before the mark is looked at."""
        usual = value == 5 or any(
            (other.value, other.player) == (value, player) for other, _ in self._touches[atom.id]
        )
        return _size_prior(value) * (1 if usual else UNLIKE_NEIGHBOURS_ODDS)

    def _charge(self, fact: int, cost: int) -> None:
        if cost > 0:
            self.soft[-fact] = cost

    def _offer_values(self, group: StyleGroup, odds: float) -> None:
        likeliest = sorted(VALUES, key=group.odds, reverse=True)[:MOST_STYLE_VALUES]
        least = odds * _five_prior(group.usual) ** 2 * _size_prior(group.usual)
        values = {value for value in likeliest if group.odds(value) >= least}
        answers = {atom.value for atom in group.members if is_answered(atom) and atom.value in VALUES}
        # Where a person agrees with the reader, the matter is closed.
        costs = {}
        for value in sorted(answers if answers == {group.usual} else values | answers):
            group.facts[value] = self.solver.fact(phase=value == group.usual)
            # Past `FOUL_ODDS`, another digit must cost clearly more than one foul that it might mend.
            surcharge = FIVE_ODDS * DOUBT_ODDS if group.odds(value) < FOUL_ODDS else 1
            costs[group.facts[value]] = price(group.odds(value) * surcharge * _size_prior(value))
        for fact, cost in costs.items():
            self._charge(fact, cost - min(costs.values()))
        self._one_of(list(group.facts.values()))

    def _candidates(self, atom: Atom, odds: float) -> list[Reading]:
        value, player, _ = likely_readings(atom, 1)[0]
        rival_odds = DOUBT_ODDS * self._context_prior(atom, value, player)
        readings = likely_readings(atom, min(odds, rival_odds) * _five_prior(value))
        group = self._group_of.get(atom.id)
        if group and not is_answered(atom):
            known = {reading[:2]: reading for reading in atom.readings}
            keys = [(value, readings[0].player) for value in group.facts]
            more = [known.get(key) or Reading(*key, 0.0) for key in keys]
            readings += [reading for reading in more if reading not in readings]
        return readings

    def _price_versions(self, atom: Atom) -> None:
        """A mark pays as for the usual digit if it is what its style is, and extra if it differs."""
        versions, group = self.versions[atom.id], self._group_of.get(atom.id)
        chances = {reading[:2]: reading.chance for reading, _ in versions}
        costs = []
        for (value, player, chance), node in versions:
            cost = price(chance * _five_prior(value) * self._context_prior(atom, value, player))
            if group and value in group.facts and len(group.facts) > 1:
                if is_answered(atom):
                    extra = price(group.style.ties[atom.id] * ANSWER_ODDS)
                elif value == group.usual:
                    extra = price(group.style.ties[atom.id])
                else:
                    usual = chances.get((group.usual, player), 0)
                    prior = _five_prior(value) * self._context_prior(atom, group.usual, player)
                    following = price(max(chance, usual) * prior)
                    # This digit is a candidate only because the whole style may be it. If one mark
                    # could take it alone, a clear foul could be read away.
                    far_fetched = chance < FOUL_ODDS * _five_prior(group.usual) * usual
                    cost, extra = following, cost - following + (FOUL_PRICE if far_fetched else 0)
                strays = self.solver.fact()
                self.solver.require(-node.held, group.facts[value], strays)
                self._charge(strays, extra)
            costs.append(cost)
        for (_, node), cost in zip(versions, costs, strict=True):
            self._charge(node.held, cost - min(costs))

    def _needs_a_five(self, player: str) -> None:
        """Everyone opened with a 5, so a pen without one is a misreading, even if it only blocks."""
        own = [node for each in self.versions.values() for _, node in each if node.atom.player == player]
        opened = self.solver.fact(phase=True)
        self.solver.require(-opened, *[node.held for node in own if node.atom.value == 5])
        for node in own:
            self.solver.require(-node.held, opened, *node.relaxations)

    def chosen(self, best: Optimum, number: int) -> Reading:
        return next(reading for reading, node in self.versions[number] if node.held in best.model)

    def is_built_on(self, best: Optimum, number: int) -> bool:
        """Whether another atom must hang from this one."""
        unused = [-link.used for link in self._network.links if link.host.atom.id == number]
        return self.rival(best, unused) is None

    def misfits(self, best: Optimum) -> int:
        """How many atoms fit no rule as they were first read, counting a style once."""
        followers = {atom.id for group in self.groups for atom in group.members}
        return sum(
            self.relaxations.get(number) in best.model
            or (number not in followers and versions[0].node.held not in best.model)
            for number, versions in self.versions.items()
        )

    def rival(self, best: Optimum, given: list[int], margin: int = DOUBT_PRICE) -> Optimum | None:
        """The cheapest reading in which these facts hold, if it costs at most `margin` more than `best`."""
        if any(best.soft.get(-fact, 0) > margin for fact in given):
            return None
        return cheapest(self.solver, best.soft, given, margin)
