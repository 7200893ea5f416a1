"""Measures the readers of digits, before the rules have their say, and what Tesseract's vote is worth.

python -m benchmarks.photo_readers FOLDER...
"""

import argparse
import json
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from pathlib import Path

import numpy as np

from benchmarks.photo_accuracy import nearest
from referee.vision.geometry import Array
from referee.vision.molecule import Reader, hands, tesseract
from referee.vision.molecule.digits import OTHER, read_marks
from referee.vision.molecule.hands import likeness, with_hands
from referee.vision.molecule.photo import lay_flat, read_flat_page
from referee.vision.molecule.rings import inside_rims
from referee.vision.networks import softmax
from referee.vision.pictures.decoding import PictureFile

WEIGHTS = (0, 0.05, 0.1, 0.2, 0.35, 0.5, 1)
CONFIDENCES = (0, 60, 80, 90, 100)


def readings(path: Path) -> Iterator[tuple[str, Array]]:
    """For each atom that was found, its true mark and then each reader's chances."""
    seen = lay_flat(partial(PictureFile.read(path).open, 1))
    finds = seen.drawing.atoms
    photo, atoms = read_flat_page(seen, (), Reader.NETWORK), json.loads(path.with_suffix(".json").read_text())
    places = [
        dict(
            zip(
                ("x", "y", "radius"), photo.sheet.transform.circle(atom.x, atom.y, atom.diameter), strict=True
            )
        )
        for atom in photo.sheet.atoms
    ]
    true = np.array([(nearest(place, atoms["atoms"]) or {"value": 0})["value"] - 1 for place in places])
    known = true >= 0
    pens = np.array([photo.sheet.players.index(atom.player) for atom in photo.sheet.atoms])
    rings, digit_ink = finds.rims.rings, inside_rims(seen.ink, finds.rims.outlines)
    marks = read_marks(seen.ink, rings, finds.by_angle, pens)
    prints = hands.prints_of(digit_ink, rings, marks.angles)
    alike, opinions = likeness(prints, marks.features), tesseract.read_prints(list(prints))
    evidence = tesseract.log_chances(prints)
    alone, _ = hands.read_hands(seen.ink, finds.rims, finds.by_angle, pens, Reader.TESSERACT)
    yield "true", true[known]
    yield "confidence", np.array([opinion.confidence if opinion else 0 for opinion in opinions])[known]
    yield "Tesseract, ring by ring", np.exp(evidence)[known]
    yield "Tesseract, by the hand", alone.chances[known]
    yield "One network, ring by ring", finds.marks[known]
    yield "Both networks, with the player's angle", marks.chances[known]
    for weight in WEIGHTS:
        chances = softmax(np.log(marks.chances + 1e-30) + weight * evidence)
        yield (
            f"By the hand, with Tesseract's weight at {weight}",
            with_hands(chances, pens, alike).chances[known],
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    photos = sorted(photo for folder in parser.parse_args().folders for photo in folder.glob("*.jpg"))
    sheets = [dict(readings(photo)) for photo in photos if not photo.name.startswith(("foul", "covered"))]
    readers = {name: np.concatenate([sheet[name] for sheet in sheets]) for name in sheets[0]}
    true, confidence = readers.pop("true"), readers.pop("confidence")
    print(f"| Reader of {len(true):,} digits | Right | Log loss |\n|---|--:|--:|")
    for name, chances in readers.items():
        loss = -np.log(chances[np.arange(len(true)), true] + 1e-12).mean()
        print(f"| {name} | {(chances[:, :OTHER].argmax(1) == true).mean():.2%} | {loss:.4f} |")
    wrong = readers["Tesseract, ring by ring"].argmax(1) != true
    print("\n| Tesseract's confidence | Digits | Wrong |\n|---|--:|--:|")
    for low, high in pairwise(CONFIDENCES):
        if (among := (confidence > low) & (confidence <= high)).any():
            print(f"| {low} to {high} | {among.sum():,} | {wrong[among].mean():.2%} |")


if __name__ == "__main__":
    main()
