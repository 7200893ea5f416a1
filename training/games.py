"""Random legal games of Molecule, played without the referee's own rules so that they can test it."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from referee.molecule.sheet import PENNY
from referee.vision.ink import Array

MARGIN = 1.5
CLEAR = 4.5
"""A new 5 stays this far from other rims, well beyond the tolerance for a touch."""


@dataclass
class Played:
    seat: int
    value: int
    centre: Array
    radius: float
    points: int
    room: int
    mark: str | None = None
    """Drawn in place of the digit."""


def gaps(atoms: list[Played], centres: Array, radius: float) -> Array:
    """From a ring at each of `centres` to the nearest rim."""
    if not atoms:
        return np.full(len(centres), np.inf)
    apart = np.linalg.norm(centres[:, None] - np.array([atom.centre for atom in atoms]), axis=2)
    return (apart - [atom.radius + radius for atom in atoms]).min(1)


def free_spot(
    atoms: list[Played], paper: Array, radius: float, rng: Generator, host: Played | None
) -> Array | None:
    """A place that touches `host`, or with no host one that touches nothing."""
    if host:
        angles = rng.uniform(0, 2 * np.pi, 40)
        reach = host.radius + radius + rng.uniform(-0.7, 0.9)
        spots = host.centre + reach * np.column_stack([np.cos(angles), np.sin(angles)])
    else:
        spots = rng.uniform(0, paper, (500, 2))
    on_page = (np.minimum(spots, paper - spots) > radius + MARGIN).all(1)
    fits = on_page & (gaps(atoms, spots, radius) > (-0.8 if host else CLEAR))
    return spots[fits][0] if fits.any() else None


def _turn(atoms: list[Played], seat: int, paper: Array, radius: float, rng: Generator) -> Played | None:
    def beside(hosts: list[Played], blocking: bool) -> Played | None:
        for index in rng.permutation(len(hosts)):
            host = hosts[index]
            if (spot := free_spot(atoms, paper, radius, rng, host)) is not None:
                most = min(host.room, 4)
                value = 1 if blocking else most if rng.random() < 0.8 else int(rng.integers(1, most + 1))
                host.room -= value
                return Played(seat, value, spot, radius, *((0, 0) if blocking else (value, value)))
        return None

    if own := beside([atom for atom in atoms if atom.seat == seat and atom.room], blocking=False):
        return own
    if (spot := free_spot(atoms, paper, radius, rng, None)) is not None:
        return Played(seat, 5, spot, radius, 5, 5)
    return beside([atom for atom in atoms if atom.seat != seat and atom.room], blocking=True)


def _might_be_own(blocker: Played, atoms: list[Played]) -> bool:
    """A blocker beside its player's own atoms might score under another assignment."""
    own = [atom for atom in atoms if atom.seat == blocker.seat and atom.points]
    return bool(gaps(own, blocker.centre[None], blocker.radius)[0] < CLEAR)


def play(players: int, paper: Array, most: int, rng: Generator) -> list[Played]:
    atoms: list[Played] = []
    habits = rng.normal(0, 0.04, players)
    passes = turn = 0
    while passes < 2 * players and len(atoms) < most:
        seat, turn = turn % players, turn + 1
        radius = PENNY / 2 * (1 + np.clip(habits[seat] + rng.normal(0, 0.045), -0.17, 0.17))
        atom = _turn(atoms, seat, paper, radius, rng)
        passes = 0 if atom else passes + 1
        atoms += [atom] if atom else []
    return [atom for atom in atoms if atom.points or not _might_be_own(atom, atoms)]


FOULS = ("not-touching", "over-capacity", "overlap", "off-paper", "wrong-size", "bad-value")


def commit_foul(atoms: list[Played], paper: Array, foul: str, rng: Generator) -> bool:
    """Appends one atom that clearly breaks one rule. False where the sheet has no room for it."""
    radius = PENNY / 2 * (rng.choice([0.55, 1.55]) if foul == "wrong-size" else 1)
    if foul == "off-paper":
        spots = np.column_stack([rng.uniform(2, 4, 200), rng.uniform(20, paper[1] - 20, 200)])
        spots = spots[gaps(atoms, spots, radius) > CLEAR]
        atoms += [Played(0, 5, spot, radius, 5, 5) for spot in spots[:1]]
        return len(spots) > 0
    if foul in ("not-touching", "wrong-size"):
        spot = free_spot(atoms, paper, radius, rng, None)
        atoms += [] if spot is None else [Played(0, 3 if foul == "not-touching" else 5, spot, radius, 0, 0)]
        return spot is not None
    for host in (atoms[index] for index in rng.permutation(len(atoms))):
        spot = free_spot(atoms, paper, radius, rng, host)
        suits = host.points and (host.value < 4 if foul == "over-capacity" else host.room)
        if (
            suits
            and spot is not None
            and gaps([a for a in atoms if a is not host], spot[None], radius)[0] > CLEAR
        ):
            if foul == "overlap":
                spot = host.centre + (spot - host.centre) * rng.uniform(0.55, 0.68)
            mark = str(rng.choice(list("66007889ABCEHKMRTXY"))) if foul == "bad-value" else None
            atoms.append(Played(host.seat, 4 if foul == "over-capacity" else 1, spot, radius, 0, 0, mark))
            return True
    return False
