"""Rebuilds the two networks that read a Scrabble board. A run that was stopped goes on where it left off.

python -m training.scrabble [STAGE...] [--seed N] [--work FOLDER]
"""

import argparse
import pickle
from collections.abc import Iterator
from pathlib import Path

import cv2
import torch

from referee.core.files import write_file
from referee.vision.networks import MODELS
from training.fitting import Run
from training.scrabble.networks import train_grid, train_lettering, train_squares
from training.scrabble.simulate import Shot, simulate

PLAIN_FILES, VARIED_FILES, IN_A_FILE = 40, 16, 100
FIRST_SEED = 10**6
"""Lower seeds are left for the tests and the benchmarks."""
# For each stage: its trainer, its model, and the files of photos that it learns from.
STAGES = {
    "grid": (train_grid, "grid.onnx", range(PLAIN_FILES)),
    "squares": (train_squares, "squares.onnx", range(PLAIN_FILES)),
    "lettering": (train_lettering, "squares.onnx", range(PLAIN_FILES + VARIED_FILES)),
}


def photos(folder: Path, seed: int, files: range) -> Iterator[Shot]:
    for number in files:
        path, first = folder / f"photos-{number}.pickle", FIRST_SEED * (seed + 1) + number * IN_A_FILE
        if not path.exists():
            shots = [
                simulate(at) if number < PLAIN_FILES else simulate(at, kit=False, harsh=at % 2, varied=True)
                for at in range(first, first + IN_A_FILE)
            ]
            write_file(path, pickle.dumps(shots))
        yield from pickle.loads(path.read_bytes())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stages", nargs="*", help=f"any of {', '.join(STAGES)}; all by default")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--work", type=Path, default=Path("build/training"), help="keeps 1 GB of photos")
    options = parser.parse_args()
    # With more threads, sums come in another order and the seed no longer fixes the result.
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    folder = options.work / f"scrabble-{options.seed}"
    folder.mkdir(parents=True, exist_ok=True)
    for stage in options.stages or STAGES:
        torch.manual_seed(options.seed)
        train, model, files = STAGES[stage]
        run = Run(MODELS / model, folder / f"{stage}.checkpoint", options.seed)
        train(photos(folder, options.seed, files), run)


if __name__ == "__main__":
    main()
