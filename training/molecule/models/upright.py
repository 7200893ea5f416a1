"""Trains the network that reads a mark once it is turned upright, which is an easier thing to learn well."""

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from referee.vision.geometry import Array
from referee.vision.molecule.digits import MARKS, OTHER
from referee.vision.molecule.ink import CROP_PIXELS, reader_input
from training.fitting import Run, answer, export, fit
from training.molecule.examples import Crop
from training.molecule.models.reader import BATCH, Reader, turned_back

STEPS = 22000


def _upright(crop: Crop, rng: Generator) -> Array:
    # A letter is turned to wherever it looks most like a digit, so it is learnt at any angle.
    anyhow = np.isnan(crop.angle) or rng.random() < (0.4 if crop.mark == OTHER else 0.03)
    return turned_back(
        crop.ink, rng.uniform(0, 2 * np.pi) if anyhow else crop.angle + rng.normal(0, 0.25), rng
    )


def train_upright(crops: list[Crop], run: Run) -> None:
    # Another seed than the first digit network's, so that the two make different mistakes.
    run = run._replace(seed=run.seed + 1)
    torch.manual_seed(run.seed)
    network = Reader(MARKS, 96, 128)

    def loss(rng: Generator) -> Tensor:
        batch = [crops[i] for i in rng.integers(len(crops), size=BATCH)]
        said = answer(network, reader_input(np.array([_upright(crop, rng) for crop in batch])))
        return functional.cross_entropy(said[:, :MARKS], torch.tensor([crop.mark for crop in batch]))

    fit(network, loss, STEPS, 3e-3, run)
    export(network, torch.zeros(1, 3, CROP_PIXELS, CROP_PIXELS), {0: "crops"}, run.model)
