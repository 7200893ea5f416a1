"""Simulated photos of a part of a sheet, crowded with every kind of mark that the models must tell apart."""

from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from referee.molecule.sheet import PENNY
from referee.vision.geometry import Array, rotation, scaling
from referee.vision.molecule.digits import CROSSED_OUT, OTHER
from training import camera, covers
from training.glyphs import distorted
from training.molecule import rings, wear
from training.molecule.data import drawings
from training.molecule.data.handwriting import Corpus, letters
from training.molecule.rings import Ring
from training.paper import INKS, Paper, Pen, random_pen

PATCH_MM = 130
PIXELS_PER_MM = 6
MARK_SHARES = np.array([0.2, 0.15, 0.12, 0.19, 0.16, 0.13, 0.05])
"""The digits 1 to 5, then `OTHER` and `CROSSED_OUT`."""
OVERLAPS = 0.012
"""The share of tries at which a ring is put down right across another."""


class Material:
    def __init__(self, data: Path) -> None:
        self.corpus = Corpus(data)
        self.rings = drawings.read_rings(data, keep_back=False)
        self.inked_rings = drawings.read_inked_rings(data)
        self.papers = drawings.read_papers(data)


class Drawn(NamedTuple):
    ring: Ring
    mark: int
    angle: float
    """NaN where a mark has no way up."""
    traced: bool = True
    """False for a photographed ring, whose outline is known only roughly."""


class Patch(NamedTuple):
    photo: Array
    atoms: list[Drawn]
    hidden: Array
    """Where the page is covered or has ended, a pixel to the millimetre."""
    blanks: list[tuple[Array, float]]
    """Centres and radii of things that are no ring, but might be taken for one."""


def _shapes(material: Material, rng: Generator) -> list[Ring]:
    kind = rng.choice(["real", "freehand", "tidy"], p=[0.6, 0.22, 0.18])
    if kind == "real":
        chosen = rng.integers(len(material.rings), size=20)
        return [rings.varied(material.rings[i], rng, rng.uniform(0.7, 1.35)) for i in chosen]
    return [rings.own_ring(0.07 if kind == "freehand" else 0.02, rng) for _ in range(20)]


def _layout(shapes: list[Ring], loose: bool, busy: Array, rng: Generator) -> list[Ring]:
    """`busy` marks the millimetres that are written on already."""
    placed: list[Ring] = []
    circles = np.empty((0, 3))
    spread, squeeze, leaning = rng.uniform(0.04, 0.15), rng.uniform(1, 4), rng.choice([0, 0.15, 0.6])
    for _ in range(rng.choice([12, 40] if loose else [60, 400], p=[0.15, 0.85])):
        radius = PENNY / 2 * np.exp(rng.normal(0, spread) if rng.random() < 0.985 else rng.uniform(-0.8, 0.7))
        centre, host = rng.uniform(0, PATCH_MM, 2), None
        across = not loose and rng.random() < OVERLAPS
        if placed and not loose and rng.random() < 0.95:
            host, way = placed[rng.integers(len(placed))], rng.uniform(0, 7)
            between = -rng.uniform(2.5, 10) if across else rng.normal(-0.3, 0.9)
            centre = host.centre + rings.on_circle(host.reach_at(way) + radius + between, way)
        if abs(centre - PATCH_MM / 2).max() > PATCH_MM / 2 + 3:
            continue
        room = np.hypot(*(circles[:, :2] - centre).T) - radius - circles[:, 2]
        if np.count_nonzero(room < (5 if loose else -squeeze)) > across:
            continue
        left, top = np.maximum(centre - 0.8 * radius, 0).astype(int)
        if busy[top : top + round(1.6 * radius), left : left + round(1.6 * radius)].sum() > 5:
            continue
        others = [placed[i] for i in np.flatnonzero(room < 5) if not (across and placed[i] is host)]
        circles = np.vstack([circles, [*centre, radius]])
        ring = rings.sized(shapes[len(placed) % len(shapes)], radius)._replace(centre=centre)
        ring = rings.dented(ring, others, rng.uniform(-0.3, 1.2) if rng.random() < 0.85 else 2.5)
        placed.append(
            rings.leaning_on(ring, host) if host and not across and rng.random() < leaning else ring
        )
    return placed


def _write_mark(paper: Paper, pen: Pen, ring: Ring, large: bool, corpus: Corpus) -> Drawn:
    rng = paper.rng
    mark = int(rng.choice(len(MARK_SHARES), p=MARK_SHARES))
    if mark == OTHER and rng.random() < 0.03:
        return Drawn(ring, mark, np.nan)
    share = rng.uniform(0.55, 0.85) if large else rng.triangular(0.26, 0.5, 0.78)
    height = max(2 * ring.radius * share, 4.5 * pen.width)
    angle, at = rng.uniform(0, 2 * np.pi), ring.centre + rng.normal(0, 0.09 * ring.radius, 2)
    scan = corpus.in_ink(mark + 1, rng) if mark < OTHER and pen.width < 0.9 and rng.random() < 0.12 else None
    if scan is not None:
        paper.stamp(pen, scan, np.full(2, len(scan) / 2), at, rotation(angle) * height / len(scan))
        return Drawn(ring, mark, angle)
    value = mark + 1 if mark < OTHER else int(rng.integers(1, 6))
    glyph = corpus.other(rng) if mark == OTHER else corpus.digit(value, rng)
    glyph = distorted(glyph, rng, rng.uniform(0.3, 1.3))
    paper.write(pen, glyph, at, height, angle)
    if rng.random() < 0.03:
        paper.write(pen, distorted(glyph, rng, 0.35), at, height, angle)  # gone over twice
    if mark == CROSSED_OUT:
        wear.cross_out(paper, pen, ring)
    return Drawn(ring, mark, np.nan if mark == CROSSED_OUT else angle)


def _paste_ring(paper: Paper, place: Ring, material: Material) -> Drawn:
    """A photographed ring, with a digit in its own ink if it is empty."""
    rng = paper.rng
    real = material.inked_rings[rng.integers(len(material.inked_rings))]
    linear = rotation(rng.uniform(0, 7)) * place.radius / np.sqrt(real.radii.prod())
    away = np.hypot(*((np.indices(real.ink.shape[:2]).T - real.centre) / real.radii).transpose(2, 0, 1))
    fading = np.clip((1.55 - away) / 0.3, 0, 1)[..., None]
    paper.stamp(None, (real.ink * fading).astype(np.uint8), real.centre, place.centre, linear)
    ways = np.column_stack([np.cos(rings.ANGLES), np.sin(rings.ANGLES)])
    ring = place._replace(reach=1 / np.linalg.norm(ways @ np.linalg.inv(linear).T / real.radii, axis=1))
    if not real.empty:
        return Drawn(ring, OTHER, np.nan, traced=False)
    stroke = real.ink[abs(away - 1) < 0.15]
    darkest = stroke[stroke.sum(1) >= np.percentile(stroke.sum(1), 88)].mean(0)
    width = np.clip(0.3 * place.radius * stroke.mean() / darkest.mean(), 0.4, 1.5)
    pen = Pen("", 255 - darkest, width, 0.08)
    return _write_mark(paper, pen, ring, False, material.corpus)._replace(traced=False)


def _lay_ground(paper: Paper, material: Material) -> Array:
    """Ruling, real paper or what shows through from the back. Gives the millimetres that are written on."""
    rng = paper.rng
    kind = rng.choice(["plain", "ruled", "written", "faint", "through"], p=[0.34, 0.14, 0.14, 0.2, 0.18])
    if kind == "ruled":
        paper.rule(rng.random() < 0.65, rng.uniform(0, 7))
    if kind == "through":
        back = Paper(paper.size, paper.scale, rng)
        pen = random_pen(str(rng.choice(list(INKS))), rng)
        for ring in _layout(_shapes(material, rng), rng.random() < 0.3, np.zeros((1, 1)), rng):
            back.draw(pen, ring.path())
            _write_mark(back, pen, ring, False, material.corpus)
        wear.show_through(paper, back, rng.uniform(0.04, 0.27))
    if kind in ("written", "faint"):
        ink = material.papers[rng.integers(len(material.papers))]
        matrix = cv2.getRotationMatrix2D(
            rng.uniform(300, 700, 2), rng.uniform(0, 360), np.exp(rng.uniform(-0.3, 1))
        )
        paper.ground = cv2.warpAffine(ink, matrix, paper.shape[::-1], borderMode=cv2.BORDER_REFLECT)
    if kind == "faint":
        paper.lay_paper(paper.ground)
    strong = paper.ground[..., 1] > max(70, np.percentile(paper.ground[::4, ::4], 88))
    return cv2.resize(strong.astype(np.float32), (PATCH_MM, PATCH_MM), interpolation=cv2.INTER_AREA) > 0.25


def _add_clutter(
    paper: Paper, pens: list[Pen], placed: list[Ring], loose: bool, corpus: Corpus
) -> list[Array]:
    """Names, sums and lines between the rings. Gives the places of the writing."""
    rng, jotted = paper.rng, []
    for at in rng.uniform(0, PATCH_MM, (14, 2)):
        angle, height = rng.uniform(0, 7), rng.uniform(3.5, 7) if rng.random() < 0.5 else rng.uniform(7, 14)
        ends = at + np.outer(np.linspace(0, 5 * height, 6), rotation(angle)[:, 0])
        if all(ring.outside(ends).min() > height / 2 for ring in placed):
            glyphs = letters() if rng.random() < 0.5 else [corpus.other(rng) for _ in range(6)]
            paper.jot(pens[0], at, angle, glyphs, height) if rng.random() < 0.8 else paper.draw(
                pens[1], [ends]
            )
            jotted.append(at)
    for first in placed if loose and rng.random() < 0.7 else []:
        for second in sorted(placed, key=lambda ring: np.hypot(*(ring.centre - first.centre)))[1:3]:
            line = np.linspace(first.centre, second.centre, 30) + rng.normal(0, 1.5, 2)
            line = line[(first.outside(line) > -0.5) & (second.outside(line) > -0.5)]
            if len(line) > 1 and rng.random() < 0.6:
                paper.draw(pens[0], [line])
    return jotted


def _add_wear(paper: Paper, pens: list[Pen], placed: list[Ring]) -> None:
    rng = paper.rng
    kind = rng.choice(["none", "ticks", "links", "folds"], p=[0.62, 0.2, 0.14, 0.04])
    if kind == "folds":
        wear.fold(paper)
    for index, ring in enumerate(placed):
        pen = pens[rng.integers(len(pens))]
        if kind == "ticks":
            wear.tick_off(paper, pen, [ring])
        if kind == "links" and index:
            host = min(placed[:index], key=lambda other: np.hypot(*(other.centre - ring.centre)))
            wear.link(paper, pen, ring, host, rng.uniform(4, 12))


def _hide(picture: Array, rng: Generator) -> tuple[Array, list[tuple[Array, float]]]:
    """Ends the page and lays things on it. Gives the hidden millimetres, and the coins."""
    hidden, coins = np.zeros((PATCH_MM, PATCH_MM), np.uint8), []
    if rng.random() < 0.25:
        normal, reach = rotation(rng.uniform(0, 7))[0], rng.uniform(20, 55)
        axis = np.arange(len(picture), dtype=np.float32) / PIXELS_PER_MM - PATCH_MM / 2
        beyond = (np.add.outer(axis * normal[1], axis * normal[0]) > reach).view(np.uint8)
        table = camera.table(picture.shape[:2], str(rng.choice(camera.TABLES)), rng)
        # The reader wipes out what lies beyond an edge that it has found.
        cv2.copyTo(table if rng.random() < 0.6 else np.full_like(picture, 255), beyond, picture)
        hidden |= beyond[::PIXELS_PER_MM, ::PIXELS_PER_MM]
    if rng.random() < 0.25:
        at = rng.uniform(10, PATCH_MM - 10, 2)
        cover = covers.cover_at(str(rng.choice(["penny", *covers.COVERS])), at, rng.uniform(0, 7), rng)
        covers.lay(picture, cover, scaling(PIXELS_PER_MM), rng)
        cv2.fillPoly(hidden, [cover.outline.astype(np.int32)], 1)
        coins += [(at, PENNY / 2)] * (cover.kind == "penny")
    return hidden, coins


def _photographed(picture: Array, rng: Generator) -> Array:
    sharpness = np.exp(rng.uniform(np.log(2.2), np.log(6))) if rng.random() < 0.88 else rng.uniform(1.2, 2.2)
    picture = cv2.resize(picture, (round(PATCH_MM * sharpness),) * 2, interpolation=cv2.INTER_AREA)
    shadow = rng.choice([0.003, 0.02, 0.08]) if rng.random() < 0.4 else None
    picture = camera.lit(picture, rng, rng.random() < 0.2, shadow)
    blur = rng.uniform(0.3, min(1.1, 0.35 * sharpness))
    saved = camera.exposed(picture, rng, blur, rng.triangular(0.3, 1, 5), int(rng.integers(40, 96)))
    return cv2.imdecode(np.frombuffer(saved, np.uint8), cv2.IMREAD_COLOR)


def make_patch(material: Material, rng: Generator) -> Patch:
    paper = Paper((PATCH_MM, PATCH_MM), PIXELS_PER_MM, rng)
    busy = _lay_ground(paper, material)
    dullness = rng.choice([0, rng.uniform(0.2, 0.75)])
    pens = [random_pen(name, rng, 20, dullness) for name in rng.choice(list(INKS), 3)]
    # With one pen, ticks and links cannot be told from the digits by their colour.
    pens = pens if rng.random() < 0.6 else pens[:1] * 3
    loose = rng.random() < (0.6 if busy.any() else 0.15)
    placed = _layout(_shapes(material, rng), loose, busy, rng)
    pasting, large = loose and rng.random() < 0.45, rng.random() < (0.5 if loose else 0.06)
    atoms = []
    for ring in placed:
        if pasting and rng.random() < 0.6:
            atoms.append(_paste_ring(paper, ring, material))
            continue
        pen = pens[rng.integers(3)]
        paper.draw(pen, ring.path())
        if rng.random() < 0.02:
            paper.draw(
                pen,
                rings.sized(rings.own_ring(0.03, rng), 1)
                ._replace(reach=ring.reach + rng.normal(0, 0.4), centre=ring.centre + rng.normal(0, 0.5, 2))
                .path(),
            )
        atoms.append(_write_mark(paper, pen, ring, large, material.corpus))
    _add_wear(paper, pens, placed)
    jotted = _add_clutter(paper, pens, placed, loose, material.corpus)
    picture = paper.picture()
    hidden, coins = _hide(picture, rng)
    blanks = coins + [(at, rng.uniform(5, 10)) for at in jotted[:1]]
    return Patch(_photographed(picture, rng), atoms, hidden, blanks)
