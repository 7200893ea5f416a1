"""Trains the network that reads the mark in a ring, together with the angle at which it was written."""

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from referee.vision.geometry import Array, rotation
from referee.vision.molecule.digits import ANGLES, OTHER, TURNED_OUTPUTS
from referee.vision.molecule.ink import CROP_PIXELS, reader_input
from training.fitting import Run, answer, block, export, fit
from training.molecule.examples import Crop

STEPS = 36000
BATCH = 64
SLANT = np.radians(14)
"""Writers slant their digits, so the true angle is spread by this much."""


class Reader(nn.Module):
    def __init__(self, outputs: int, width: int, features: int) -> None:
        super().__init__()
        self.body = nn.Sequential(
            block(3, 16, 2, size=4),
            block(16, 16),
            block(16, 48, 2),
            block(48, 48),
            block(48, 96, 2),
            block(96, 96),
            block(96, width, 2),
        )
        self.look = nn.Sequential(
            nn.Conv2d(width, features, 3, bias=False), nn.BatchNorm2d(features), nn.ReLU()
        )
        self.head = nn.Conv2d(features, outputs, 1)

    def forward(self, ink: Tensor) -> Tensor:
        """The logits, then the features that they come from, which tell how alike two marks look."""
        features = self.look(self.body(ink))
        return torch.cat([self.head(features), features], 1).flatten(1)


def targets(marks: Array, angles: Array) -> Array:
    apart = np.arange(ANGLES) * 2 * np.pi / ANGLES - angles[:, None]
    spread = np.nan_to_num(np.exp((np.cos(apart) - 1) / SLANT**2), nan=1.0)
    wanted = np.zeros((len(marks), OTHER + 3, ANGLES), np.float32)
    wanted[np.arange(len(marks)), marks] = spread / spread.sum(1, keepdims=True)
    return np.hstack([wanted[:, : OTHER + 1].reshape(len(marks), -1), wanted[:, OTHER + 1 :].sum(2)])


def turned_back(ink: Array, turn: float, rng: Generator) -> Array:
    """The crop turned anticlockwise, and stretched, moved and recoloured a little."""
    linear = rotation(turn) @ (np.eye(2) * 0.98 + rng.normal(0, 0.045, (2, 2)))
    middle = np.full(2, (CROP_PIXELS - 1) / 2)
    matrix = np.column_stack([linear, middle - linear @ middle + rng.normal(0, 0.7, 2)])
    flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    turned = cv2.warpAffine(
        ink, matrix, (CROP_PIXELS, CROP_PIXELS), flags=flags, borderMode=cv2.BORDER_REPLICATE
    )
    return turned[..., rng.permutation(3)] if rng.random() < 0.3 else turned


def _varied(crop: Crop, rng: Generator) -> Crop:
    turn = rng.integers(4) * np.pi / 2 + rng.normal(0, 0.3)
    return Crop(turned_back(crop.ink, turn, rng), crop.mark, crop.angle - turn)


def train_reader(crops: list[Crop], run: Run) -> None:
    torch.manual_seed(run.seed)
    network = Reader(TURNED_OUTPUTS + 2, 128, 192)

    def loss(rng: Generator) -> Tensor:
        batch = [_varied(crops[i], rng) for i in rng.integers(len(crops), size=BATCH)]
        inks, marks, angles = map(np.array, zip(*batch, strict=True))
        said, wanted = answer(network, reader_input(inks)), torch.from_numpy(targets(marks, angles))
        return functional.cross_entropy(said[:, : TURNED_OUTPUTS + 2], wanted)

    fit(network, loss, STEPS, 3e-3, run)
    export(network, torch.zeros(1, 3, CROP_PIXELS, CROP_PIXELS), {0: "crops"}, run.model)
