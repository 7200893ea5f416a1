"""The handwriting that the models learn from and are measured on."""

import json
import string
import zlib
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np
from numpy.random import Generator

from referee.vision.geometry import Array
from training.glyphs import Glyph, centred, own_glyph, smoothed
from training.molecule import styles
from training.molecule.data.scans import read_mnist, read_scans, traced

Hand = dict[int, list[Glyph]]
"""One writer's digits, by value."""

# I, S, Z and their like are left out: they are how many people write 1, 5 and 2.
LETTERS = sorted(set(string.ascii_letters) - set("IJSZijlsz"))
SCANS = {"numbers": 0.4, "bhmsds": 0.25, "mnist": 0.18, "optdigits": 0.07, "semeion": 0.06, "hwd1000": 0.04}
"""Each collection's share of the scanned digits, by how many writers and styles it holds."""
SEMEION_WIDTH = 0.62
"""That collection stretches every digit to a square."""


def read_hands(path: Path, wanted: Callable[[str], bool] | None = None) -> dict[str, Hand]:
    """From pen strokes (.jsonl) or scans (.npz), by all writers or those that are `wanted`."""
    hands: dict[str, Hand] = defaultdict(lambda: defaultdict(list))
    if path.suffix == ".npz":
        for picture, digit, writer in zip(*read_scans(path), strict=True):
            if not wanted or wanted(writer):
                hands[str(writer)][int(digit)].append(traced(picture))
    else:
        for row in map(json.loads, path.read_text().splitlines()):
            if not wanted or wanted(row["writer"]):
                glyph = centred([np.array(stroke, float) for stroke in row["strokes"] if stroke])
                hands[row["writer"]][row["digit"]].append(glyph)
    return {writer: dict(hand) for writer, hand in hands.items()}


def held_out(writer: str) -> bool:
    """A tenth of the training writers is kept back, to tune and calibrate on hands that are new."""
    return zlib.crc32(writer.encode()) % 10 == 0 and not writer.endswith(":unknown")


@cache
def letter(character: str, font_name: str = "futural") -> Glyph:
    """From the Hershey fonts, which are drawn with a single line as a pen is."""
    from HersheyFonts import HersheyFonts

    font = HersheyFonts()
    font.load_default_font(font_name)
    strokes = [np.array(list(stroke), float) for stroke in font.strokes_for_text(character)]
    # Straight strokes get points along them, so that a hand can bend them.
    return centred(
        [smoothed(s) if len(s) > 4 else np.linspace(s[:-1], s[1:], 5, axis=1).reshape(-1, 2) for s in strokes]
    )


@cache
def letters() -> list[Glyph]:
    return [letter(name) for name in LETTERS] * 2 + [
        letter(name, "scripts") for name in LETTERS if name.islower()
    ]


def pick(glyphs: list[Glyph], rng: Generator) -> Glyph:
    return glyphs[rng.integers(len(glyphs))]


class Corpus:
    """Draws marks for training."""

    def __init__(self, data: Path) -> None:
        files = (data / "handwriting/train.jsonl", data / "training/pendigits-06789.jsonl")
        hands = [hand for file in files for hand in read_hands(file, self._ours).values()]
        # A writer counts by the square root of their samples, so that a few busy ones do not set the style.
        self.penned = {
            value: [
                hand[value] for hand in hands if value in hand for _ in range(round(len(hand[value]) ** 0.5))
            ]
            for value in range(10)
        }
        self.scans: dict[tuple[str, int], Array] = {}
        for name in SCANS:
            scans = read_mnist() if name == "mnist" else read_scans(data / f"training/{name}.npz")
            pictures, digits, writers = scans
            ours = np.array([self._ours(writer) for writer in writers.tolist()])
            self.scans |= {(name, value): pictures[ours & (digits == value)] for value in range(10)}
        self._traced: dict[tuple[str, int, int], Glyph] = {}

    def _ours(self, writer: str) -> bool:
        return not held_out(writer)

    def _scanned(self, value: int, rng: Generator) -> Glyph:
        name = str(rng.choice(list(SCANS), p=list(SCANS.values())))
        key = (name, value, int(rng.integers(len(self.scans[name, value]))))
        if key not in self._traced:
            width = SEMEION_WIDTH if name == "semeion" else 1
            self._traced[key] = [stroke * [width, 1] for stroke in traced(self.scans[name, value][key[2]])]
        return self._traced[key]

    def in_ink(self, value: int, rng: Generator) -> Array | None:
        """A scan with the texture of real ink, to be stamped as it is."""
        pictures = self.scans["numbers", value]
        return pictures[rng.integers(len(pictures))] if len(pictures) else None

    def digit(self, value: int, rng: Generator) -> Glyph:
        source = rng.random()
        if source < 0.2 and value in (1, 4):
            return styles.one(rng) if value == 1 else styles.four(rng)
        if 0.2 <= source < 0.27:
            return own_glyph(str(value), rng)
        if 0.27 <= source < 0.55:
            return self._scanned(value, rng)
        return pick(self.penned[value][rng.integers(len(self.penned[value]))], rng)

    def other(self, rng: Generator) -> Glyph:
        """A mark that is no digit from 1 to 5. 7s are few, since many a 1 looks just like one."""
        source = rng.random()
        if source < 0.55:
            return self.digit(int(rng.choice([0, 6, 7, 8, 9], p=[0.17, 0.3, 0.11, 0.2, 0.22])), rng)
        if source < 0.58:
            return own_glyph(str(rng.choice(list("?+"))), rng)
        if source < 0.68:
            pair = self.digit(int(rng.choice([1, 1, 2, 3])), rng), self.digit(int(rng.integers(10)), rng)
            return centred(
                [stroke * [0.8, 1] + [0.75 * i, 0] for i, glyph in enumerate(pair) for stroke in glyph]
            )
        return pick(letters(), rng)
