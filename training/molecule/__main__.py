"""Rebuilds the models in `referee/vision/models`. A run that was stopped goes on where it left off.

python -m training.molecule DATA [STAGE...] [--seed N] [--shards N] [--fine-tune] [--work FOLDER]
"""

import argparse
from pathlib import Path

import cv2
import torch

from referee.vision.molecule.tesseract import LANGUAGE
from referee.vision.networks import MODELS
from training.fitting import Run
from training.molecule.examples import SHARDS, load_examples, save_examples
from training.molecule.models.finder import train_finder
from training.molecule.models.reader import train_reader
from training.molecule.models.tesseract_model import train_tesseract
from training.molecule.models.tracer import train_tracer
from training.molecule.models.upright import train_upright

# For each stage: its examples, its trainer and its model.
STAGES = {
    "rings": ("views", train_finder, "rings.onnx"),
    "rims": ("rims", train_tracer, "rims.onnx"),
    "digits": ("crops", train_reader, "digits.onnx"),
    "upright": ("crops", train_upright, "upright.onnx"),
    "tesseract": ("prints", train_tesseract, f"{LANGUAGE}.traineddata"),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of real handwriting, rings and paper")
    parser.add_argument("stages", nargs="*", help=f"any of {', '.join(STAGES)}; all by default")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--shards", type=int, default=SHARDS, help="how many files of examples to draw")
    parser.add_argument("--fine-tune", action="store_true", help="start from the networks that are there")
    parser.add_argument("--work", type=Path, default=Path("build/training"), help="keeps 5 GB of examples")
    options = parser.parse_args()
    # With more threads, sums come in another order and the seed no longer fixes the result.
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    folder = options.work / f"seed-{options.seed}"
    folder.mkdir(parents=True, exist_ok=True)
    save_examples(options.data, folder, options.seed, options.shards)
    for stage in options.stages or STAGES:
        kind, train, model = STAGES[stage]
        run = Run(MODELS / model, folder / f"{stage}.checkpoint", options.seed, options.fine_tune)
        train(load_examples(folder, kind), run)


if __name__ == "__main__":
    main()
