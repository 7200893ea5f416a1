"""`try` against a search through every choice of supporters, which shares no code with the referee."""

import math
import random
from collections import Counter, namedtuple
from functools import cache
from itertools import product
from pathlib import Path

import pytest

from referee.app.games import read_game
from referee.molecule.game import Molecule
from referee.molecule.rules.position import Position
from referee.molecule.sheet import STANDARD

COIN, TOUCH = 19.05, 0.15 * 19.05
PLAYERS = ("red", "blue")
Ring = namedtuple("Ring", "player value x y")


class TooClose(Exception):
    """Trying a coin in steps cannot tell whether it fits."""


def between(a, x, y):
    return math.hypot(a.x - x, a.y - y) - COIN


def clearance(rings, paper, x, y):
    return min([min(x, y, paper[0] - x, paper[1] - y) - COIN / 2, *(between(ring, x, y) for ring in rings)])


def reaches(best, needed, slack):
    """The true best may lie up to `slack` above the best that was found."""
    if needed - slack < best < needed + 0.01:
        raise TooClose
    return best > needed


@cache
def has_room(rings, paper, host, aways, needed):
    """A coin is rolled round the host in steps of two degrees, and of a tenth where that cannot tell."""
    others, (_, _, x, y) = rings[:host] + rings[host + 1 :], rings[host]

    def at(tenths, away):
        turn, reach = math.radians(tenths / 10), COIN + away
        return clearance(others, paper, x + reach * math.cos(turn), y + reach * math.sin(turn))

    rough = {spot: at(*spot) for spot in product(range(0, 3600, 20), aways)}
    if max(rough.values()) > needed + 0.01:
        return True
    close = [spot for spot, room in rough.items() if room > needed - 0.4]
    fine = (at(tenths + step, away) for tenths, away in close for step in range(-10, 11))
    return reaches(max(fine, default=-math.inf), needed, 0.02)


def fits(rings, paper, host):
    aways = tuple(TOUCH * quarter / 4 for quarter in range(-4, 5))
    return has_room(rings, paper, host, aways, -TOUCH)


@cache
def fits_alone(rings, paper):
    def margin(x, y):
        return min(clearance((), paper, x, y) + TOUCH, *(between(ring, x, y) - TOUCH for ring in rings))

    best = max(margin(x + 0.3, y + 0.3) for x in range(6, paper[0]) for y in range(6, paper[1]))
    return reaches(best, 0.1, 0.8)


def left_over(rings, hosts):
    """The capacity left on each atom, or None if these supporters break a rule."""
    left = [
        ring.value if host is None or rings[host].player == ring.player else 0
        for ring, host in zip(rings, hosts, strict=False)
    ]
    for number, host in enumerate(hosts):
        if host is not None:
            left[host] -= rings[number].value
        for _ in hosts:
            host = None if host is None else hosts[host]
        if host is not None:
            return None
    return left if min(left) >= 0 else None


def must_grow(rings, paper, left, player):
    own = (number for number, ring in enumerate(rings) if ring.player == player and left[number])
    return any(has_room(rings, paper, number, (0,), TOUCH) for number in own)


def was_free(rings, paper, hosts):
    """Whether every later 5 and every blocker was drawn with nothing else to do."""
    for number, (ring, host) in list(enumerate(zip(rings, hosts, strict=True)))[2:]:
        before = rings[:number]
        chosen = host is None or rings[host].player != ring.player
        if chosen and must_grow(before, paper, left_over(before, hosts[:number]), ring.player):
            return False
    return True


def ways(rings, paper, ordered):
    """The capacities that each way to hang the atoms leaves."""

    def options(number, ring):
        others = enumerate(rings[:number] if ordered else rings)
        touched = [(n, other) for n, other in others if n != number and between(other, *ring[2:]) <= TOUCH]
        return (
            [None]
            if ring.value == 5
            else [n for n, o in touched if o.player == ring.player or ring.value == 1]
        )

    found = []
    for hosts in product(*(options(*each) for each in enumerate(rings))):
        left = left_over(rings, hosts)
        if left and (not ordered or was_free(rings, paper, hosts)):
            blockers = sum(
                h is not None and rings[h].player != r.player for r, h in zip(rings, hosts, strict=True)
            )
            found.append((0 if ordered else blockers, left))
    return [left for blockers, left in found if blockers == min(found)[0]]


def outcomes(rings, paper, lefts, player, value, on, at):
    """For each way, the points of the move, or None where it is not allowed."""
    if at and clearance(rings, paper, *at) < -TOUCH:
        return [None]
    touched = [number for number, ring in enumerate(rings) if at and between(ring, *at) <= TOUCH]
    if value == 5:
        room = not touched if at else fits_alone(rings, paper)
        return [5 if room and not must_grow(rings, paper, left, player) else None for left in lefts]
    hosts = touched if at else [n for n in range(len(rings)) if on in (None, n) and fits(rings, paper, n)]

    def points(left):
        owners = {rings[host].player for host in hosts if left[host] >= value}
        if player in owners:
            return value
        return 0 if owners and value == 1 and not must_grow(rings, paper, left, player) else None

    return [points(left) for left in lefts]


def random_sheet(chance, ordered):
    """On a page so small that players are walled in, and atoms touch several others."""
    paper, rings = (chance.randrange(58, 90), chance.randrange(58, 100)), ()
    size = chance.randrange(4, 11)
    for _ in range(300):
        player = PLAYERS[len(rings) % 2] if ordered or len(rings) < 2 else chance.choice(PLAYERS)
        if len(rings) < 2:
            value, (x, y) = 5, (chance.choice((10, side - 10, side / 2)) for side in paper)
        else:
            value, (x, y) = chance.choice((1, 1, 1, 2, 2, 3, 4)), next_to(chance, rings)
        more = (*rings, Ring(player, value, x, y))
        if len(rings) < size and clearance(rings, paper, x, y) > -1 and ways(more, paper, ordered):
            rings = more
    return rings, paper


def next_to(chance, rings):
    host, turn = chance.choice(rings), math.radians(60 * chance.randrange(6) + chance.choice((0, 0, 0, 25)))
    return round(host.x + COIN * math.cos(turn), 1), round(host.y + COIN * math.sin(turn), 1)


def compare(seed, ordered, seen):
    chance = random.Random(seed)
    rings, paper = random_sheet(chance, ordered)
    lines = [f"{ring.player}: {ring.value} at {ring.x},{ring.y}" for ring in rings]
    head = ["players: red, blue", f"paper: {paper[0]} x {paper[1]}", *([] if ordered else ["order: unknown"])]
    text = "\n".join(head + lines)
    game, lefts = read_game(text, Path(), Molecule), ways(rings, paper, ordered)
    moves = [(5, None, None), (5, None, (paper[0] - 10, paper[1] - 10))]
    moves += [(value, on, None) for value in (1, 2, 3, 4) for on in (None, *range(len(rings)))]
    moves += [(chance.choice((1, 1, 2, 3)), None, next_to(chance, rings)) for _ in range(12)]
    for player, (value, on, at) in product([PLAYERS[len(rings) % 2]] if ordered else PLAYERS, moves):
        move = f"{player} {value}" + (f" at {at[0]},{at[1]}" if at else "" if on is None else f" on {on + 1}")
        try:
            expected = outcomes(rings, paper, lefts, player, value, on, at)
        except TooClose:
            seen["too close"] += 1
            continue
        best = max((points for points in expected if points is not None), default=None)
        report = game.try_move(game.parse_move(move)).to_json()
        said = report["status"], report["points"], report["depends_on_supporters"]
        wanted = ("invalid", 0, False) if best is None else ("valid", best, len(set(expected)) > 1)
        assert said == wanted, f"{text}\n{move}\n{report['summary']} {report['faults']}"
        seen["depends"] += said[2]
        seen[report["faults"][0]["code"] if best is None else report["move"]["kind"]] += 1
    for number in range(len(rings)):
        capacity = Position(game.sheet, STANDARD).capacity(game.sheet.atoms[number])
        left = [each[number] for each in lefts]
        assert (capacity.least, capacity.most) == (min(left), max(left)), text


def tally(seeds, ordered):
    seen = Counter()
    for seed in seeds:
        try:
            compare(seed, ordered, seen)
        except TooClose:
            seen["sheets too close"] += 1
    return seen


@pytest.mark.parametrize("ordered", [False, True])
def test_try_agrees_with_a_search_through_every_choice_of_supporters(ordered):
    seen = tally(range(30), ordered)
    kinds = ("grow", "start", "block", "depends", "over-capacity", "no-room", "forced-move", "wrong-owner")
    assert all(seen[kind] for kind in kinds), seen
    assert seen["too close"] < seen.total() / 20 and seen["sheets too close"] < 10, seen
