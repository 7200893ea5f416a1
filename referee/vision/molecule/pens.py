"""Measures each atom's ink, across its ring and on its digit, and sorts the atoms by pen.

Inks are compared as points of four numbers: two for the colour, one for the darkness and one for the amount.
The distances below are between such points. Red lies about 0.3 from black.
"""

from collections.abc import Sequence
from functools import cache
from itertools import combinations, product
from typing import NamedTuple

import cv2
import numpy as np

from referee.vision.geometry import Array, sampled
from referee.vision.molecule.colours import compressed, tint_of
from referee.vision.molecule.ink import PIXELS_PER_MM
from referee.vision.molecule.rings import DIGIT_AREA, Rims
from referee.vision.networks import softmax

HALF_PROFILE_MM = 1.75
"""To either side of a stroke's middle: enough for a marker."""
FEWEST_OWN_RAYS = 5
DIGIT_SAMPLES = 28
"""Across a ring."""
ON_DIGIT = 0.45
"""A sample lies on the digit from this share of the darkest one."""
FAINTEST_DIGIT = 2.0
"""A digit holds at least this many times the ink of its ring's profile. An empty ring holds less."""

MOST_PENS = 10
DARKNESS_WEIGHT = 0.06
AMOUNT_WEIGHT = 0.02
SAME_INK = 0.035
"""Inks nearer than this are one pen, however neatly they divide."""
SAME_COLOUR = 0.05
USUAL_SPREAD = 0.011
"""Taken for the spread of a pen with too few rings to show its own."""
TWO_PENS = 2.3
PERHAPS_TWO_PENS = 1.9
"""Separations, in summed spreads. The halves of one pen reach about 1.7."""
MOST_ATOMS_RATIO = 1.45
"""Players take turns, so no pen has this many times the atoms of the busiest other."""
CROWDED_COLOUR = 0.25
"""How much further its neighbours' ink may move the colour of a ring that they hem in."""
UNCROWDED = 0.8
"""The share of its stroke that even a ring with few neighbours has to itself."""
LIKELY_FIVE = 0.2
DEGREES_OF_FREEDOM = 8
"""Of the Student's t distribution about each pen, whose heavy tails leave an odd ring in doubt."""
MEASURE_WEIGHT = 0.65
"""A ring and its digit lie in the same light, so each counts for less than one opinion."""


class Inks(NamedTuple):
    """Amounts are the light that ink takes from the paper, in blue, green and red."""

    profiles: Array
    """The typical section across each ring's stroke, by ring, pixel and colour."""
    digits: Array
    """Each digit's whole amount of ink, by ring and colour."""
    own_share: Array
    """The share of each ring's stroke that is clear of its neighbours."""

    def only(self, chosen: Array) -> "Inks":
        return Inks(*(part[chosen] for part in self))

    def darkness(self) -> Array:
        """From the paper to the middle of each ring's stroke, out of 255."""
        return np.asarray(np.ptp(self.profiles.mean(2), axis=1))

    def widths(self) -> Array:
        """Of each ring's stroke, in millimetres."""
        grey = np.maximum(self.profiles.mean(2), 0)
        return np.asarray(grey.sum(1) / np.maximum(grey.max(1), 1) / PIXELS_PER_MM)

    def blurs(self) -> Array:
        """In millimetres. The steepest slope of a blurred line is 0.6 of its height over the blur."""
        steepest = abs(np.diff(self.profiles.mean(2), axis=1)).max(1) / np.maximum(self.darkness(), 1)
        return np.asarray(0.6 / np.maximum(steepest, 0.01) / PIXELS_PER_MM)


class Pens(NamedTuple):
    chances: Array
    """By ring and pen."""
    tints: Array
    """For each pen, two numbers for its colour and one for its darkness."""
    alike: tuple[int, ...]
    """Pens that may each be two, or that cannot be told from another."""
    too_few: bool = False
    """The number of pens that was given puts clearly different colours together."""


def _profiles(ink: Array, rims: Rims) -> Array:
    along = np.roll(rims.outlines, -1, 1) - np.roll(rims.outlines, 1, 1)
    outwards = along[..., ::-1] * [1, -1] / (np.linalg.norm(along, axis=2, keepdims=True) + 1e-9)
    half = round(HALF_PROFILE_MM * PIXELS_PER_MM)
    points = rims.outlines[:, :, None] + outwards[:, :, None] * np.arange(-half, half + 1)[:, None]
    sections = sampled(ink, points).astype(np.float32)
    usable = rims.own | (rims.own.sum(1, keepdims=True) < FEWEST_OWN_RAYS)
    # A trimmed mean: the palest rays are gaps in the stroke, and the darkest are crossed by other ink.
    darkness = np.where(usable, sections.sum((2, 3)), np.inf)
    rank = darkness.argsort(1).argsort(1) / usable.sum(1, keepdims=True)
    kept = ((rank >= 0.1) & (rank < 0.75)).astype(np.float32)
    return np.asarray(np.einsum("nr,nrsc->nsc", kept, sections) / kept.sum(1)[:, None, None])


def _digit_inks(ink: Array, rims: Rims) -> tuple[Array, Array]:
    """The ink of each digit, and of the bare paper about it."""
    half = cv2.resize(ink, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    axis = np.linspace(-DIGIT_AREA, DIGIT_AREA, DIGIT_SAMPLES)
    grid = np.stack(np.meshgrid(axis, axis), -1)
    offsets = grid @ rims.rings.axes.transpose(0, 2, 1)[:, None]
    samples = sampled(half, (rims.rings.centres[:, None, None] + offsets - 0.5) / 2).astype(np.float32)
    # A dent brings the rim, and a neighbour's ink, further in than the ellipse says.
    local = (rims.outlines - rims.rings.centres[:, None]) @ np.linalg.inv(rims.rings.axes).transpose(0, 2, 1)
    clear = np.linalg.norm(local, axis=2).min(1) * DIGIT_AREA - 0.05
    inside = np.linalg.norm(grid, axis=2) < np.maximum(clear, 0.4)[:, None, None]
    darkness = samples.sum(3) * inside
    dark = (darkness >= ON_DIGIT * darkness.max((1, 2), keepdims=True)).view(np.uint8)
    # A JPEG smears colour wider than darkness, so the paper beside a stroke holds some of its colour.
    near = cv2.dilate(dark.reshape(-1, DIGIT_SAMPLES), np.ones((3, 3), np.uint8)).reshape(dark.shape) > 0
    on, off = (near & inside).astype(np.float32), (~near & inside).astype(np.float32)
    bare = np.einsum("nyx,nyxc->nc", off, samples) / np.maximum(off.sum((1, 2)), 1)[:, None]
    bare = np.minimum(bare, np.percentile(bare, 75, axis=0))
    return np.einsum("nyx,nyxc->nc", on, samples) - on.sum((1, 2))[:, None] * bare, bare


def measure_inks(ink: Array, rims: Rims) -> Inks:
    digits, bare = _digit_inks(ink, rims)
    return Inks(_profiles(ink, rims) - bare[:, None], digits, rims.own.mean(1))


def _separation(first: Array, second: Array) -> float:
    """The distance between two groups of inks, in their summed spreads along that line."""
    way = first.mean(0) - second.mean(0)
    distance = float(np.linalg.norm(way)) + 1e-9
    spreads = [
        np.sqrt((len(inks) * (inks @ way / distance).var() + 2 * USUAL_SPREAD**2) / (len(inks) + 1))
        for inks in (first, second)
    ]
    return float(distance / sum(spreads)) * min(1.0, distance / SAME_INK) ** 2


def _ward_groups(inks: Array, count: int) -> list[Array]:
    """Ward's clustering: joins the groups that add least to the spread, until `count` are left."""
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


def _separate_groups(inks: Array) -> list[Array]:
    """As many groups as stand clearly apart."""
    groups = [tuple(group) for group in _ward_groups(inks, min(len(inks), MOST_PENS + 2))]
    separation = cache(lambda first, second: _separation(inks[list(first)], inks[list(second)]))
    while len(groups) > 1:
        least, a, b = min(
            (separation(groups[a], groups[b]), a, b) for a, b in combinations(range(len(groups)), 2)
        )
        if least > TWO_PENS and len(groups) <= MOST_PENS:
            break
        groups[a] += groups.pop(b)
    return list(map(np.array, groups))


def _join_small_groups(inks: Array, groups: list[Array], fives: Array, own_shares: Array) -> list[Array]:
    """Players take turns and open with a 5, so a few rings in nearly another pen's colour are that pen."""
    kept: list[Array] = []
    for group in sorted(groups, key=len, reverse=True):
        apart = [float(np.linalg.norm(inks[group, :2].mean(0) - inks[other, :2].mean(0))) for other in kept]
        crowding = 0 if fives[group].max() > LIKELY_FIVE else max(UNCROWDED - own_shares[group].mean(), 0)
        if apart and min(apart) < SAME_COLOUR + CROWDED_COLOUR * crowding:
            nearest = apart.index(min(apart))
            joined = np.concatenate([kept[nearest], group])
            if len(joined) < MOST_ATOMS_RATIO * len(kept[0]):
                kept[nearest] = joined
                continue
        kept.append(group)
    return kept


def _count_colours(inks: Array, groups: list[Array]) -> int:
    """How many of the groups differ in colour, and not just in darkness."""
    means = np.array([inks[group, :2].mean(0) for group in groups])
    alike = np.linalg.norm(means[:, None] - means, axis=2) < SAME_COLOUR
    return int((~np.tril(alike, -1).any(1)).sum())


def _may_be_two(inks: Array) -> bool:
    """Whether a good many inks fall into two halves of similar size."""
    if len(inks) < 10:
        return False
    first, second = sorted(_ward_groups(inks, 2), key=len)
    return len(first) > 0.3 * len(inks) and _separation(inks[first], inks[second]) > PERHAPS_TWO_PENS


def _chances(measures: Sequence[Array], groups: list[Array]) -> Array:
    logs, freedom = np.zeros((len(measures[0]), len(groups))), DEGREES_OF_FREEDOM
    for inks, (pen, group) in product(measures, enumerate(groups)):
        away = inks - np.median(inks[group], axis=0)
        spread = (away[group].T @ away[group] + np.eye(4) * 3 * USUAL_SPREAD**2) / (len(group) + 3)
        distances = np.einsum("ni,ij,nj->n", away, np.linalg.inv(spread), away)
        logs[:, pen] -= (freedom + 4) / 2 * np.log1p(distances / freedom) + np.linalg.slogdet(spread)[1] / 2
    return softmax(logs * MEASURE_WEIGHT + np.log([len(group) for group in groups]))


def sort_pens(measured: Inks, fives: Array, count: int | None = None) -> Pens:
    """`fives` is each atom's chance of being a 5. `count` is the number of pens, where it is known."""
    stroke = measured.profiles[:, 2:-2].sum(1)
    has_digit = measured.digits.sum(1) > FAINTEST_DIGIT * stroke.sum(1)
    ring = tint_of(stroke)
    digit = np.where(has_digit[:, None], tint_of(measured.digits), ring)
    # A neighbour's marker tints a thin ring, but does not reach its digit.
    tints = digit + (ring - digit) * np.minimum(measured.own_share, 0.5)[:, None]
    darkness = np.log(np.maximum(measured.profiles.mean(2).max(1), 1) / 255)
    amount = np.log(np.maximum(stroke.sum(1), 1))
    *measures, inks = (
        np.column_stack([compressed(colour), DARKNESS_WEIGHT * darkness, AMOUNT_WEIGHT * amount])
        for colour in (ring, digit, tints)
    )
    groups = _join_small_groups(inks, _separate_groups(inks), fives, measured.own_share)
    too_few = count is not None and _count_colours(inks, groups) > count
    alike: set[int] = set()
    if count is not None:
        groups = groups if len(groups) == count else _ward_groups(inks, min(count, len(inks)))
        for a, b in combinations(range(len(groups)), 2):
            if _separation(inks[groups[a]], inks[groups[b]]) < PERHAPS_TWO_PENS:
                alike |= {a, b}
    elif all(_may_be_two(inks[group]) for group in groups):
        # Where only some pens are shared by two players, the numbers of atoms give them away.
        alike.update(range(len(groups)))
    pen_tints = np.array([np.median(np.column_stack([tints, darkness])[group], axis=0) for group in groups])
    return Pens(_chances(measures, groups), pen_tints, tuple(sorted(alike)), too_few)
