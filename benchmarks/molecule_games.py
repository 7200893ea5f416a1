"""Seeded legal games, the noise of a photo, and fouls. The product's rules play no part in making them."""

import math
import random
from dataclasses import replace
from functools import cache

from referee.molecule.sheet import PAPERS, PENNY, Atom, Pass, Reading, Sheet

PENS = ("red", "blue", "green", "black", "purple", "orange")
TOUCH = 0.15 * PENNY


def gap(a, b):
    return math.hypot(a.x - b.x, a.y - b.y) - (a.diameter + b.diameter) / 2


class Table:
    """Plays as people do: mostly the largest atom that fits, wherever the pen finds room."""

    def __init__(self, seed, players, paper, sloppiness):
        self.random = random.Random(seed)
        self.players, self.paper, self.sloppiness = PENS[:players], paper, sloppiness
        self.atoms, self.passes, self.spare = [], [], {}
        self.free = [(x, y) for x in range(10, int(paper[0]) - 8, 3) for y in range(10, int(paper[1]) - 8, 3)]

    def turn(self, player, line):
        moves = (self.start, self.block) if self.random.random() < 0.5 else (self.block, self.start)
        atom = (
            self.grow(player) or moves[0](player) or moves[1](player)
            if line > len(self.players)
            else self.start(player)
        )
        if not atom:
            self.passes.append(Pass(player, len(self.atoms), line))
            return False
        self.atoms.append(replace(atom, line=line))
        reach = (atom.diameter + PENNY) / 2 + TOUCH + 0.4
        self.free = [(x, y) for x, y in self.free if math.hypot(x - atom.x, y - atom.y) > reach]
        if atom.on:
            self.spare[atom.on] -= atom.value
        if not atom.on or self.atoms[atom.on - 1].player == player:
            self.spare[atom.id] = atom.value
        return True

    def start(self, player):
        return self.free and Atom(len(self.atoms) + 1, player, 5, *self.random.choice(self.free))

    def grow(self, player):
        for host in self.hosts(lambda owner: owner == player):
            most = min(4, self.spare[host.id])
            atom = self.beside(
                host, player, most if self.random.random() < 0.85 else self.random.randint(1, most)
            )
            if atom:
                return atom
        return None

    def block(self, player):
        return next(filter(None, (self.beside(host, player, 1) for host in self.hosts(player.__ne__))), None)

    def hosts(self, wanted):
        hosts = [atom for atom in self.atoms if self.spare.get(atom.id) and wanted(atom.player)]
        return sorted(hosts, key=lambda atom: -self.spare[atom.id] - self.random.random())

    def beside(self, host, player, value):
        size = round(PENNY + self.random.uniform(-1.5, 1.5), 1)
        reach = (host.diameter + size) / 2 + self.random.uniform(-self.sloppiness, self.sloppiness)
        near = [other for other in self.atoms if other is not host and gap(host, other) < 2 * PENNY]
        for degrees in self.random.sample(range(0, 360, 5), 72):
            x = round(host.x + reach * math.cos(math.radians(degrees)), 1)
            y = round(host.y + reach * math.sin(math.radians(degrees)), 1)
            if min(x, y, self.paper[0] - x, self.paper[1] - y) >= size / 2 - 0.5 and all(
                math.hypot(x - other.x, y - other.y) >= (size + other.diameter) / 2 - 1 for other in near
            ):
                return Atom(len(self.atoms) + 1, player, value, x, y, size, on=host.id)
        del self.spare[host.id]
        return None


@cache
def game(seed, players=3, paper=PAPERS["a4"], sloppiness=1.0):
    """A whole game, in order and with its supporters. Rims miss each other by up to `sloppiness` mm."""
    table = Table(seed, players, paper, sloppiness)
    line = passed = 0
    while passed < players:
        line += 1
        passed = 0 if table.turn(table.players[(line - 1) % players], line) else passed + 1
    return Sheet(table.players, tuple(table.atoms), paper, ordered=True, passes=tuple(table.passes))


def played_scores(played):
    scores = dict.fromkeys(played.players, 0)
    for atom in played.atoms:
        if not atom.on or played.atoms[atom.on - 1].player == atom.player:
            scores[atom.player] += atom.value
    return scores


def finished(played):
    """The sheet as it lies on the table afterwards."""
    atoms = tuple(replace(atom, on=None, line=None) for atom in played.atoms)
    return replace(played, atoms=atoms, ordered=False, passes=())


def photographed(sheet, seed, clarity=6.0, wobble=0.2):
    """As a calibrated reader sees it. One atom in twenty is written badly, with two thirds of the clarity."""
    dice = random.Random(seed)
    atoms = []
    for atom in sheet.atoms:
        clear = clarity * (2 / 3 if dice.random() < 0.05 else 1)
        digits = _chances(dice, range(1, 6), atom.value, clear)
        pens = _chances(dice, sheet.players, atom.player, 8)
        readings = [Reading(value, pen, p * q) for value, p in digits for pen, q in pens if p * q > 1e-6]
        readings.sort(key=lambda reading: -reading.chance)
        x, y, diameter = (length + dice.gauss(0, wobble) for length in (atom.x, atom.y, atom.diameter))
        value, player, _ = readings[0]
        atoms.append(Atom(atom.id, player, value, x, y, diameter, tuple(readings), 2.5 * wobble))
    return replace(sheet, atoms=tuple(atoms), edge_error=0.5)


def _chances(dice, options, truth, clarity):
    """The exact chances, given a noisy signal that is `clarity` standard deviations higher for the truth."""
    weights = [math.exp(clarity * dice.gauss(clarity * (option == truth), 1)) for option in options]
    return [(option, weight / sum(weights)) for option, weight in zip(options, weights, strict=True)]


def with_foul(sheet, kind, seed):
    """The sheet with one more atom, which is clearly this foul, or None where there is no room for it."""
    dice = random.Random(seed)
    width, height = sheet.paper
    for _ in range(3000):
        host = dice.choice([atom for atom in sheet.atoms if atom.value > 1])
        size = 12.0 - dice.random() if kind == "wrong-size" else PENNY
        away = {"overlap": -7.0, "not-touching": 8.0}.get(kind, 0.0) + (host.diameter + size) / 2
        angle = dice.uniform(0, math.tau)
        x, y = host.x + away * math.cos(angle), host.y + away * math.sin(angle)
        player = dice.choice(
            [pen for pen in sheet.players if (pen == host.player) != (kind == "wrong-owner")]
        )
        value = {"over-capacity": host.value + 1, "wrong-owner": 3, "not-touching": 2}.get(kind, 1)
        atom = Atom(len(sheet.atoms) + 1, player, value, x, y, size)
        inside = min(x, y, width - x, height - y) - size / 2
        placed = -9 < inside < -6 if kind == "off-paper" else inside > 0
        if value < 5 and placed and all(gap(atom, other) > 5 for other in sheet.atoms if other is not host):
            return replace(sheet, atoms=(*sheet.atoms, atom))
    return None


def packed(seed, players):
    """A legal sheet by very neat players: every atom sits in a honeycomb, where it touches up to six."""
    dice = random.Random(seed)
    spots = [
        (10 + PENNY * (column + row % 2 / 2), 10 + 16.5 * row) for row in range(17) for column in range(10)
    ]
    around = {spot: [other for other in spots if 0 < math.dist(spot, other) < 20] for spot in spots}
    atoms, spare = {}, {}

    def free(spot):
        return [other for other in around[spot] if other not in atoms]

    for player in PENS[:players] * len(spots):
        hosts = [spot for spot in atoms if spare[spot] and free(spot)]
        own = [spot for spot in hosts if atoms[spot].player == player]
        alone = [spot for spot in spots if spot not in atoms and free(spot) == around[spot]]
        if own or (hosts and not alone):
            host = max(own, key=spare.get) if own else dice.choice(hosts)
            # Hugging what is drawn, short of a dead end, makes the longest chains and the most touches.
            spot = min(free(host), key=lambda spot: (len(free(spot)) or 9) + 2 * dice.random())
            value = min(4, spare[host]) if own else 1
            spare[host] -= value
            spare[spot] = value if own else 0
        elif alone:
            spot, value = dice.choice(alone), 5
            spare[spot] = 5
        else:
            break
        atoms[spot] = Atom(len(atoms) + 1, player, value, *spot)
    return Sheet(PENS[:players], tuple(atoms.values()))
