"""Simulated photos of whole games, with their answers.

python -m training.molecule.simulate FOLDER [--data DATA [--writers test|kept-back]] [--seed N] [--rounds N]
"""

import argparse
import json
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from referee.core.files import write_file
from referee.molecule.sheet import PAPERS, PENNY
from referee.vision.geometry import Array, projected
from training import scene
from training.covers import COVERS, Cover, cover_at
from training.glyphs import distorted, own_glyph, scribble
from training.molecule import rings, styles, wear
from training.molecule.data import drawings
from training.molecule.data.handwriting import Hand, held_out, letter, pick, read_hands
from training.molecule.games import FOULS, Played, Table
from training.molecule.rings import Ring
from training.paper import BALLPOINTS, Paper, Pen, ballpoint, random_pen

HARDSHIPS = (
    "ruled", "squared", "shadow", "dim", "tilt", "pale", "patterned", "curled", "far", "other-paper",
    "cropped", "messenger", "coin", "six-pens", "pencil", "scribble", "names", "dull", "ballpoint",
)  # fmt: skip
WEAR = ("backside", "crossed", "ticks", "links", "notes", "folded", "holes", "pale-ink", "pencil-backside")
COINS = {"small": 0.67 * PENNY, "large": 1.5 * PENNY}
TIERS = {
    "freehand": ("scan",) * 2 + ("phone",) * 16,
    "rough": HARDSHIPS,
    "lived": WEAR,
    "nopenny": tuple(COINS),
    "covered": COVERS,
    "foul": FOULS,
}
_PENS = {"black": 4, "blue": 4, "red": 4, "green": 4, "orange": 1, "purple": 1, "brown": 0.7, "pink": 0.7}


class Simulated(NamedTuple):
    jpeg: bytes
    answer: dict[str, Any]


class Real(NamedTuple):
    """Real material. Where a list is empty, shapes of our own stand in."""

    hands: tuple[Hand, ...] = ()
    rings: tuple[Ring, ...] = ()
    papers: tuple[Array, ...] = ()


OUR_OWN = Real()


def own_hand(rng: Generator, oddness: float) -> Hand:
    """A writer made of our own shapes, who keeps to one way for each digit: a plain one if `oddness` is 0."""
    ways = {value: own_glyph(str(value), rng) for value in range(1, 6)}
    if oddness:
        ways |= {1: styles.one(rng), 4: styles.four(rng)}
    ways = {value: distorted(glyph, rng, oddness) for value, glyph in ways.items()}
    return {value: [distorted(glyph, rng, 0.5) for _ in range(8)] for value, glyph in ways.items()}


def _write(paper: Paper, pen: Pen, atoms: list[Played], hand: Hand, leaning: float) -> None:
    rng = paper.rng
    angle = rng.integers(4) * np.pi / 2 + rng.normal(0, 0.3)
    sway, height = rng.choice([0.1, 0.2, 0.5], p=[0.5, 0.35, 0.15]), rng.uniform(0.36, 0.62)
    for atom in atoms:
        leans = atom.host and atom.points and rng.random() < leaning
        paper.draw(pen, (rings.leaning_on(atom.ring, atom.host.ring) if leans else atom.ring).path())
        if atom.mark is None:
            glyph = pick(hand[atom.value], rng)
        else:
            glyph = letter(atom.mark) if atom.mark.isalpha() else own_glyph(atom.mark, rng)
        at = atom.ring.centre + rng.normal(0, 0.07 * atom.ring.radius, 2)
        tall = 2 * atom.ring.radius * height * rng.uniform(0.9, 1.1)
        paper.write(pen, distorted(glyph, rng, 0.3), at, tall, angle + rng.normal(0, sway))


def _add_extras(paper: Paper, table: Table, pens: list[Pen], kind: str) -> Cover | None:
    """What else is on the page. Gives the thing that lies on it, if any."""
    rng, size = paper.rng, table.paper
    free = table.alone(rings.sized(rings.own_ring(0.03, rng), PENNY / 2))
    if kind == "scribble" and free:
        paper.draw(pens[0], free.path())
        paper.write(pens[0], own_glyph("3", rng), free.centre, 9, 0)
        paper.write(pens[0], scribble(rng), free.centre, PENNY, rng.uniform(0, 7))
    for seat, pen in enumerate(pens if kind == "names" else []):
        start = np.array([8 + 48 * seat, size[1] - 6])
        if table.room_at(start + np.outer(range(0, 45, 5), [1, 0]), 7).min() > 0:
            paper.jot(pen, start, 0, [letter(name) for name in "AdaBenOo"])
    if kind == "coin" and free:
        return cover_at("penny", free.centre, 0, rng)
    if kind not in COVERS:
        return None
    centres = np.array([atom.ring.centre for atom in table.atoms if atom.value < 5])
    at = centres[
        np.minimum(centres, size - centres).min(1).argmin() if kind == "thumb" else rng.integers(len(centres))
    ]
    outwards = np.arctan2(*(at - size / 2)[::-1])
    return cover_at(kind, at + rng.normal(0, 1, 2), outwards if kind == "thumb" else rng.uniform(0, 7), rng)


def _add_wear(paper: Paper, table: Table, pens: list[Pen], hands: list[Hand], kind: str) -> None:
    rng, (width, height) = paper.rng, paper.size
    if kind.endswith("backside"):
        back, game = Paper(paper.size, paper.scale, rng), Table(table.paper, PENNY, table.draw_ring, 2.4, rng)
        game.play(len(pens), rng.choice([40, 300]))
        for seat, name in enumerate(rng.choice(list(_PENS), len(pens))):
            atoms = [atom for atom in game.atoms if atom.seat == seat]
            _write(back, random_pen(str(name), rng), atoms, hands[seat - 1], 0.15)
        wear.show_through(paper, back, rng.uniform(0.1, 0.35))
    for _ in range(rng.integers(1, 4) if kind == "crossed" else 0):
        host = table.atoms[rng.integers(len(table.atoms))]
        ring = rings.sized(table.draw_ring(), PENNY / 2)
        if ring := table.beside(ring, host) or table.alone(ring):
            mistake = Played(host.seat, int(rng.integers(1, 6)), ring, 0, 0)
            table.reserve(ring)
            _write(paper, pens[host.seat], [mistake], hands[host.seat], 0)
            wear.cross_out(paper, pens[rng.choice([host.seat, 0], p=[0.8, 0.2])], ring)
    for seat, pen in enumerate(pens):
        atoms = [atom for atom in table.atoms if atom.seat == seat]
        if kind == "ticks":
            counter = pen if rng.random() < 0.7 else pens[0]
            wear.tick_off(paper, counter, [atom.ring for atom in atoms])
        if kind == "links":
            length = rng.uniform(4, 11)
            for atom in (atom for atom in atoms if atom.host):
                wear.link(paper, pen, atom.ring, atom.host.ring, length)
        if kind == "notes":
            wear.keep_score(paper, pen, np.array([12 + 50 * seat, height - 24]))
    if kind == "folded":
        wear.fold(paper)
    if kind == "holes":
        downs = height / 2 + np.array([[-40, 40], [-120, -40, 40, 120]][rng.integers(2)])
        wear.punch(paper, np.column_stack([np.full(len(downs), width - 11), downs]))


def _answer(table: Table, names: list[str], pose: Array, curled: bool) -> dict[str, Any]:
    atoms = []
    for atom in table.atoms:
        ring = atom.ring
        centre = ring.centre + (scene.curl(ring.centre, table.paper) if curled else 0)
        at, *rim = projected(pose, centre + ring.radius * np.array([[0, 0], [1, 0], [0, 1]]))
        radius = abs(np.linalg.det(rim - at)) ** 0.5
        place = dict(zip(("x", "y", "radius"), np.round([*at, radius], 1).tolist(), strict=True))
        host = next((index for index, other in enumerate(table.atoms) if other is atom.host), None)
        facts = {"value": atom.value, "player": names[atom.seat], "points": atom.points, "on": host}
        atoms.append(place | facts | {"mm": np.round([*ring.centre, ring.radius], 1).tolist()})
    scores = {name: sum(atom["points"] for atom in atoms if atom["player"] == name) for name in names}
    return {"scores": scores, "atoms": atoms}


def simulate(
    seed: int,
    kind: str = "phone",
    real: Real = OUR_OWN,
    *,
    foul: str | None = None,
    most: int | None = None,
    side: int = 2600,
    tidy: bool = False,
    oddness: float = 0.5,
) -> Simulated:
    """`kind` is one from `TIERS`. Rings are freehand unless `tidy`. `oddness` distorts our own digits."""
    rng = np.random.default_rng(seed)
    paper_name = str(rng.choice(list(PAPERS)))
    size = np.array(PAPERS[paper_name])
    count = rng.integers(5, 7) if kind == "six-pens" else rng.integers(2, 5)
    odds = np.array(list(_PENS.values()))
    names = [str(name) for name in rng.choice(list(_PENS), count, replace=False, p=odds / odds.sum())]
    names[0] = "grey" if kind.startswith("pencil") else names[0]
    names = rng.permutation(list(BALLPOINTS))[:count].tolist() if kind == "ballpoint" else names
    roomy = foul or kind in ("coin", "scribble", "names", "crossed") or rng.random() < 0.2
    roomy = roomy or (kind.endswith("backside") and rng.random() < 0.4)
    margins = {"notes": [0, 32], "holes": [14, 0]}.get(kind, 0)

    def draw_ring() -> Ring:
        if real.rings and not tidy:
            return rings.varied(real.rings[rng.integers(len(real.rings))], rng)
        return rings.own_ring(0.02 if tidy else 0.06, rng)

    while True:
        table = Table(size - margins, COINS.get(kind, PENNY), draw_ring, 0.8 if tidy else 2.4, rng)
        table.play(count, most or (rng.integers(18, 80) if roomy else 300))
        if not foul or table.commit_foul(foul):
            break
    side = 1600 if kind == "messenger" else side
    frame = size / size[1] * side if kind in ("scan", "cropped") else np.array([side * 0.75, side])
    frame = frame.round().astype(int)
    paper, pose = Paper(tuple(size), max(8, side / 330), rng), scene.pose_of(size, frame, kind, rng)
    if kind == "squared" and real.papers:
        paper.lay_paper(cv2.resize(real.papers[rng.integers(len(real.papers))], paper.shape[::-1]))
    elif kind in ("ruled", "squared"):
        paper.rule(kind == "squared")
    dullness = 0.6 if kind == "dull" else 0
    pens = [
        ballpoint(name, rng) if kind == "ballpoint" else random_pen(name, rng, 8, dullness) for name in names
    ]
    if kind == "pale-ink":
        pens[0] = pens[0]._replace(colour=255 - (255 - pens[0].colour) * rng.uniform(0.3, 0.5))
    hands = []
    for seat, pen in enumerate(pens):
        hands.append(real.hands[rng.integers(len(real.hands))] if real.hands else own_hand(rng, oddness))
        leaning = 0 if tidy else rng.choice([0, 0.15, 0.5])
        _write(paper, pen, [atom for atom in table.atoms if atom.seat == seat], hands[seat], leaning)
    _add_wear(paper, table, pens, hands, kind)
    cover = _add_extras(paper, table, pens, kind)
    answer = {"paper": paper_name, "hardship": kind, "foul": foul} | _answer(
        table, names, pose, kind == "curled"
    )
    if cover:
        answer["cover"] = projected(pose, cover.outline).round().tolist()
    return Simulated(scene.photograph(paper, pose, frame, kind, cover), answer)


def real_material(data: Path, test: bool) -> Real:
    """The test writers, or the training writers that are kept back. No model has seen either."""
    files = ("handwriting/test.jsonl", "handwriting/test-ink.npz")
    files = files if test else ("handwriting/train.jsonl", "training/numbers.npz")
    hands = [hand for file in files for hand in read_hands(data / file, None if test else held_out).values()]
    whole = tuple(hand for hand in hands if hand.keys() >= {1, 2, 3, 4, 5})
    return Real(whole, tuple(drawings.read_rings(data, keep_back=True)), tuple(drawings.read_papers(data)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--data", type=Path, help="real handwriting and rings; without it, our own shapes")
    parser.add_argument("--writers", choices=["test", "kept-back"], default="kept-back")
    parser.add_argument("--tiers", nargs="+", choices=TIERS, default=list(TIERS))
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--rounds", type=int, default=2, help="how often to go through every kind of photo")
    options = parser.parse_args()
    real = real_material(options.data, options.writers == "test") if options.data else OUR_OWN
    options.folder.mkdir(parents=True, exist_ok=True)
    kinds = [(tier, kind) for tier in options.tiers for kind in TIERS[tier]]
    for index, (tier, kind) in enumerate(kinds * options.rounds):
        seed = 10_000 * options.seed + index
        photo = simulate(seed, "phone", real, foul=kind) if tier == "foul" else simulate(seed, kind, real)
        path = options.folder / f"{tier}-{kind}-{index:03}.jpg"
        write_file(path, photo.jpeg, replace=True)
        write_file(path.with_suffix(".json"), json.dumps(photo.answer), replace=True)


if __name__ == "__main__":
    main()
