"""Sorts the rings by pen."""

from collections.abc import Sequence
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from referee.vision.geometry import Array
from referee.vision.molecule.pens.inks import Inks
from referee.vision.networks import softmax

MOST_PENS = 10
BRIGHT_INK = 0.15
"""Noise moves a bright ink's colour more than a dull one's, so distances shrink beyond this saturation."""
DARKNESS_WEIGHT = 0.06
AMOUNT_WEIGHT = 0.02
ONE_PEN = 0.035
"""Inks nearer than this are one pen, however neatly they divide."""
USUAL_SPREAD = 0.011
"""Taken for the spread of a pen with too few rings to show its own."""
APART = 2.3
"""Two pens lie this many times their summed spreads apart. Halves of one pen reach about 1.7."""
NEARLY_APART = 1.9
SPLINTER_COLOUR = 0.05
FULL_SHARE = 1.45
"""Rings within that colour are one pen, unless they outnumber the busiest pen's by this factor."""
CROWDED_COLOUR = 0.25
"""How much further neighbours may move the colour of rings that they hem in, and that include no 5."""
UNCROWDED = 0.8
"""The share of its stroke that even a ring with few neighbours has to itself."""
LIKELY_FIVE = 0.2
FAINTEST_DIGIT = 2.0
"""A digit holds at least this many times the ink of a cut across its ring. An empty ring holds less."""
FREEDOM = 8
SECOND_MEASURE = 0.65


class Pens(NamedTuple):
    chances: Array
    """Ring by pen."""
    tints: Array
    """For each pen, two numbers for its colour and one for its darkness."""
    alike: tuple[int, ...]
    """Pens that may each be two, or that cannot be told from another."""
    too_few: bool = False
    """The number of pens that was given puts clearly different colours together."""


def colour_plane(channels: Array) -> Array:
    """Two numbers that are 0 where blue, green and red are equal."""
    blue, green, red = channels.T
    return np.stack([(blue - red) / 2**0.5, (2 * green - blue - red) / 6**0.5], -1)


def tint_of(absorbed: Array) -> Array:
    """The colour of an ink whatever its amount, from the blue, green and red that it takes from the paper."""
    absorbed = np.maximum(absorbed, 0) + 1e-3
    return colour_plane(absorbed / absorbed.sum(-1, keepdims=True))


def compressed(tints: Array) -> Array:
    saturation = np.linalg.norm(tints, axis=-1, keepdims=True) / BRIGHT_INK + 1e-9
    return np.asarray(tints * np.arcsinh(saturation) / saturation)


def _separation(first: Array, second: Array) -> float:
    way = first.mean(0) - second.mean(0)
    distance = float(np.linalg.norm(way)) + 1e-9
    spreads = [
        np.sqrt((len(inks) * (inks @ way / distance).var() + 2 * USUAL_SPREAD**2) / (len(inks) + 1))
        for inks in (first, second)
    ]
    return float(distance / sum(spreads)) * min(1.0, distance / ONE_PEN) ** 2


def _ward(inks: Array, count: int) -> list[Array]:
    """Joins the groups that add least to the spread, until `count` are left."""
    labels, sizes, means = np.arange(len(inks)), np.ones(len(inks)), inks.copy()
    costs = ((means[:, None] - means) ** 2).sum(2) / 2 + np.diag(np.full(len(inks), np.inf))
    for _ in range(len(inks) - count):
        kept, gone = divmod(int(costs.argmin()), len(inks))
        labels[labels == gone] = kept
        means[kept] = inks[labels == kept].mean(0)
        sizes[kept], sizes[gone] = sizes[kept] + sizes[gone], 0
        cost = ((means - means[kept]) ** 2).sum(1) * sizes * sizes[kept] / (sizes + sizes[kept])
        costs[kept] = costs[:, kept] = np.where(sizes > 0, cost, np.inf)
        costs[gone] = costs[:, gone] = costs[kept, kept] = np.inf
    return [np.flatnonzero(labels == label) for label in np.flatnonzero(sizes)]


def _natural_groups(inks: Array) -> list[Array]:
    groups = _ward(inks, min(len(inks), 12))
    while len(groups) > 1:
        pairs = combinations(range(len(groups)), 2)
        least, a, b = min((_separation(inks[groups[a]], inks[groups[b]]), a, b) for a, b in pairs)
        if least > APART and len(groups) <= MOST_PENS:
            break
        groups[a] = np.concatenate([groups[a], groups.pop(b)])
    return groups


def _without_splinters(inks: Array, groups: list[Array], fives: Array, own_shares: Array) -> list[Array]:
    """Players take turns and open with a 5, so a few rings in nearly another pen's colour are that pen."""
    kept: list[Array] = []
    for group in sorted(groups, key=len, reverse=True):
        apart = [float(np.linalg.norm(inks[group, :2].mean(0) - inks[other, :2].mean(0))) for other in kept]
        crowding = 0 if fives[group].max() > LIKELY_FIVE else max(UNCROWDED - own_shares[group].mean(), 0)
        if apart and min(apart) < SPLINTER_COLOUR + CROWDED_COLOUR * crowding:
            nearest = apart.index(min(apart))
            joined = np.concatenate([kept[nearest], group])
            if len(joined) < FULL_SHARE * len(kept[0]):
                kept[nearest] = joined
                continue
        kept.append(group)
    return kept


def _colours(inks: Array, groups: list[Array]) -> int:
    """How many of the groups differ in colour, and not just in darkness."""
    means = np.array([inks[group, :2].mean(0) for group in groups])
    alike = np.linalg.norm(means[:, None] - means, axis=2) < SPLINTER_COLOUR
    return int((~np.tril(alike, -1).any(1)).sum())


def _may_be_two(inks: Array) -> bool:
    if len(inks) < 10:
        return False
    halves = _ward(inks, 2)
    return (
        min(map(len, halves)) > 0.3 * len(inks)
        and _separation(inks[halves[0]], inks[halves[1]]) > NEARLY_APART
    )


def _chances(measures: Sequence[Array], groups: list[Array]) -> Array:
    """Student's t about each pen, whose heavy tails leave a stray ring in doubt."""
    logs = np.zeros((len(measures[0]), len(groups)))
    for inks, (pen, group) in product(measures, enumerate(groups)):
        away = inks - np.median(inks[group], axis=0)
        spread = (away[group].T @ away[group] + np.eye(4) * 3 * USUAL_SPREAD**2) / (len(group) + 3)
        distances = np.einsum("ni,ij,nj->n", away, np.linalg.inv(spread), away)
        logs[:, pen] -= (FREEDOM + 4) / 2 * np.log1p(distances / FREEDOM) + np.linalg.slogdet(spread)[1] / 2
    # A ring and its digit lie in the same light, so they are less than two opinions.
    return softmax(logs * SECOND_MEASURE + np.log([len(group) for group in groups]))


def _tints(inks: Inks) -> tuple[Array, Array, Array]:
    """Each atom's colour by its ring, by its digit, and by both. A ring and its digit share a pen."""
    stroke = inks.cuts[:, 2:-2].sum(1)
    ring, digit = tint_of(stroke), tint_of(inks.digits)
    written = inks.digits.sum(1) > FAINTEST_DIGIT * stroke.sum(1)
    digit = np.where(written[:, None], digit, ring)
    # A neighbour's marker tints a thin ring, but does not reach its digit.
    trust = np.minimum(inks.own_share, 0.5)[:, None]
    return ring, digit, trust * ring + (1 - trust) * digit


def sort_pens(measured: Inks, fives: Array, count: int | None = None) -> Pens:
    """`fives` is each atom's chance of being a 5. `count` is the number of pens, where it is known."""
    *each, tints = _tints(measured)
    darkness = np.log(np.maximum(measured.cuts.mean(2).max(1), 1) / 255)
    amount = np.log(np.maximum(measured.cuts[:, 2:-2].sum((1, 2)), 1))
    *measures, inks = (
        np.column_stack([compressed(colour), DARKNESS_WEIGHT * darkness, AMOUNT_WEIGHT * amount])
        for colour in (*each, tints)
    )
    groups = _without_splinters(inks, _natural_groups(inks), fives, measured.own_share)
    # Where only some pens are shared by two players, the numbers of atoms give them away.
    alike = list(range(len(groups))) if all(_may_be_two(inks[group]) for group in groups) else []
    too_few = count is not None and _colours(inks, groups) > count
    if count is not None:
        groups = groups if len(groups) == count else _ward(inks, min(count, len(inks)))
        pairs = combinations(range(len(groups)), 2)
        alike = [
            pen
            for a, b in pairs
            if _separation(inks[groups[a]], inks[groups[b]]) < NEARLY_APART
            for pen in (a, b)
        ]
    described = np.column_stack([tints, darkness])
    pen_tints = np.array([np.median(described[group], axis=0) for group in groups])
    return Pens(_chances(measures, groups), pen_tints, tuple(sorted(set(alike))), too_few)
