"""Measures the reader of Scrabble boards: its accuracy beside Tesseract's, and its speed beside decoding.

python -m benchmarks.board_photos accuracy [FOLDER] [--count N]
python -m benchmarks.board_photos speed [PHOTO]

A folder holds photos, each with a `.json` whose `board` is 15 rows of cells. The part of a name before its
first hyphen is its group. Without a folder, boards are simulated in fonts that training never saw.
"""

import argparse
import json
import os
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from string import ascii_letters
from tempfile import TemporaryDirectory

import cv2
import numpy as np

from benchmarks.timing import REFEREE, compare, machine, show
from referee.vision.geometry import Array
from referee.vision.pictures.decoding import PictureFile
from referee.vision.scrabble.grid import SIZE, from_above
from referee.vision.scrabble.photo import CLEAR, BoardPhoto, read_board
from referee.vision.scrabble.squares import BLANK, COVERED, EMPTY
from training.scrabble.printing import UNSEEN_FONTS
from training.scrabble.simulate import simulate

SAMPLE = Path(__file__).parents[1] / "samples" / "scrabble.jpg"
COLUMNS = ("boards", "exact", "no question", "wrong in silence", "letters", "network", "Tesseract")
PITCH = 80
"""Pixels to a square for Tesseract, which likes capitals some 30 pixels high."""


def simulated(count: int) -> Iterator[tuple[str, bytes, Array]]:
    for seed in range(count):
        kit, harsh = seed % 2 == 0, seed % 4 > 1
        shot = simulate(seed + 1000, 2000, kit, fonts=UNSEEN_FONTS, harsh=harsh)
        yield f"{'kit' if kit else 'bought'}{', harsh' * harsh}", shot.jpeg, shot.cells


def from_folder(folder: Path) -> Iterator[tuple[str, bytes, Array]]:
    for path in sorted(folder.glob("*.jpg")):
        answer = json.loads(path.with_suffix(".json").read_text())
        cells = np.array(
            [[BLANK if BLANK in cell else cell for cell in row.split()] for row in answer["board"]]
        )
        for square in answer.get("hidden", ()):
            cells[int(square[1:]) - 1, ord(square[0]) - ord("A")] = COVERED
        yield path.name.split("-")[0], path.read_bytes(), cells


def lettering(square: Array) -> Array:
    """The large marks in the middle of a square, black on white, without points, names or edges."""
    level, _ = cv2.threshold(
        square[PITCH // 4 : -PITCH // 4, PITCH // 4 : -PITCH // 4], 0, 1, cv2.THRESH_OTSU
    )
    dark = square <= level
    _, parts, boxes, middles = cv2.connectedComponentsWithStats(
        np.uint8(dark if dark.mean() < 0.5 else ~dark)
    )
    sizes, central = boxes[:, 2:4] / PITCH, np.abs(middles / PITCH - 0.5).max(1) < 0.27
    kept = central & (sizes[:, 1] > 0.17) & (sizes.max(1) < 0.75) & (np.arange(len(boxes)) > 0)
    return np.where(kept[parts], 0, 255).astype(np.uint8)


def tesseract_reads(photo: BoardPhoto, squares: Array) -> list[str]:
    """Tesseract is given the grid, the way up and the squares that hold a letter."""
    view, _ = from_above(photo.picture.pixels, photo.to_picture, PITCH, 0)
    grey = cv2.cvtColor(view, cv2.COLOR_BGR2GRAY).reshape(SIZE, PITCH, SIZE, PITCH).swapaxes(1, 2)
    pages = cv2.imencodemulti(".tif", [lettering(square) for square in grey[squares]])[1].tobytes()
    command = ["tesseract", "-", "-", "--psm", "10", "-c", f"tessedit_char_whitelist={ascii_letters}"]
    done = subprocess.run(
        command, input=pages, capture_output=True, env=os.environ | {"OMP_THREAD_LIMIT": "1"}, check=True
    )
    # It cannot tell l from I, or c from C, without a word round them, and often says both.
    said = ["".join(dict.fromkeys(page.strip().lower())) for page in done.stdout.decode().split("\f")]
    return [{"l": "I", "ci": "Cl", "ai": "Al"}.get(text, text.capitalize()) for text in said][: squares.sum()]


def marks(jpeg: bytes, cells: Array) -> Counter:
    lettered = ~np.isin(cells, [EMPTY, BLANK, COVERED])
    counts = Counter(boards=1, letters=lettered.sum())
    if photo := read_board(PictureFile(jpeg).open()):
        labels, chances = (
            np.reshape(part, cells.shape) for part in zip(*(best for best, *_ in photo.guesses), strict=True)
        )
        wrong, asked = labels != cells, (chances < CLEAR) | (labels == COVERED)
        seen = cells != COVERED
        counts["exact"] = not wrong[seen].any()
        counts["no question"] = not (photo.flaws or asked[seen].any())
        counts["wrong in silence"] = 0 if photo.flaws else (wrong & seen & ~asked).sum()
        counts["network"] = (~wrong[lettered]).sum()
        counts["Tesseract"] = (
            (cells[lettered] == tesseract_reads(photo, lettered)).sum() if lettered.any() else 0
        )
    return counts


def accuracy(photos: Iterator[tuple[str, bytes, Array]]) -> None:
    groups = defaultdict(Counter)
    for group, jpeg, cells in photos:
        groups[group].update({name: int(count) for name, count in marks(jpeg, cells).items()})
    print("| Photos |", " | ".join(COLUMNS), "|\n|---|" + "--:|" * len(COLUMNS))
    for group, counts in groups.items():
        shares = [f"{counts[reader] / counts['letters']:.1%}" for reader in COLUMNS[-2:]]
        print("|", " | ".join([group, *(str(counts[name]) for name in COLUMNS[:-2]), *shares]), "|")


def speed(photo: Path | None) -> None:
    with TemporaryDirectory() as folder:
        if photo is None:
            photo, pixels = Path(folder, "board.jpg"), cv2.imread(SAMPLE)
            pixels = cv2.resize(pixels, None, fx=(factor := 4032 / max(pixels.shape)), fy=factor)
            # Grain gives the file the size that a phone's has.
            cv2.imwrite(
                photo,
                (pixels + np.random.default_rng(0).normal(0, 3, (*pixels.shape[:2], 1)))
                .clip(0, 255)
                .astype(np.uint8),
                [cv2.IMWRITE_JPEG_QUALITY, 92],
            )
        commands = {
            "decode": [sys.executable, "-c", "import cv2, sys; cv2.imread(sys.argv[1])", photo],
            "scrabble read": [*REFEREE, "scrabble", "read", photo],
        }
        print(machine())
        show(compare(commands, exits=(0, 1, 3)), "decode")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["accuracy", "speed"])
    parser.add_argument("path", nargs="?", type=Path)
    parser.add_argument("--count", type=int, default=200)
    options = parser.parse_args()
    if options.what == "speed":
        speed(options.path)
    else:
        accuracy(from_folder(options.path) if options.path else simulated(options.count))


if __name__ == "__main__":
    main()
