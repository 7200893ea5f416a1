"""Trains the network that finds rings. Each cell says whether it lies in a ring, and where that is."""

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from referee.vision.geometry import Array, rotation
from referee.vision.molecule.ink import finder_input
from training.fitting import Run, answer, block, export, fit
from training.molecule.examples import View

STEPS = 15000
BATCH = 12
WINDOW = 128
CELL = 4


class Finder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(block(3, 16, 2), block(16, 32, 2), block(32, 32))
        self.coarse = nn.Sequential(block(32, 48, 2), block(48, 48))
        self.wide = nn.Sequential(block(48, 48, dilation=2), block(48, 48))
        self.up = nn.Sequential(block(48, 32, size=1), nn.Upsample(scale_factor=2))
        self.head = nn.Sequential(block(32, 16), nn.Conv2d(16, 6, 1))

    def forward(self, ink: Tensor) -> Tensor:
        """For each cell: a logit, the way to the centre in radii, and the logarithm of the ring's axes."""
        fine = self.fine(ink)
        coarse = self.coarse(fine)
        return self.head(fine + self.up(coarse + self.wide(coarse)))


def _window(view: View, rng: Generator) -> tuple[Array, Array]:
    """A turned piece of a view, and what each cell should say, with its weight last."""
    turn = rotation(rng.uniform(0, 7) if rng.random() < 0.7 else rng.integers(4) * np.pi / 2)
    shift = WINDOW / 2 - turn @ (np.array(view.ink.shape[1::-1]) * rng.uniform(0.25, 0.75, 2))
    window = cv2.warpAffine(view.ink, np.column_stack([turn, shift]), (WINDOW, WINDOW))
    target = np.zeros((7, WINDOW // CELL, WINDOW // CELL), np.float32)
    rings = view.rings.mapped(np.vstack([np.column_stack([turn, shift]), [0, 0, 1]]))
    centres = rings.centres
    near = (abs(centres - WINDOW / 2) < WINDOW / 2 + 8).all(1)
    if near.any():
        radii, stretch = rings.radii[near].astype(np.float32), rings.shapes()[near, 1:]
        cells = np.arange(0, WINDOW, CELL, dtype=np.float32)
        away = centres[near].astype(np.float32)[:, :, None, None] - np.array(np.meshgrid(cells, cells))
        away /= radii[:, None, None, None]
        distances = np.hypot(away[:, 0], away[:, 1])
        nearest, distance = distances.argmin(0), distances.min(0)
        inner = np.maximum(0.3, 3 / radii[nearest])
        target[0] = np.clip((inner + 0.15 - distance) / 0.15, 0, 1)
        target[1:3] = np.take_along_axis(away, nearest[None, None], 0)[0]
        target[3] = np.log(radii / 15)[nearest]
        target[4:6] = stretch[nearest].transpose(2, 0, 1)
        target[6] = distance < inner + 0.15
    return window[..., rng.permutation(3)], target


def train_finder(views: list[View], run: Run) -> None:
    torch.manual_seed(run.seed)
    network = Finder()

    def loss(rng: Generator) -> Tensor:
        pieces = [_window(views[i], rng) for i in rng.integers(len(views), size=BATCH)]
        windows, targets = map(np.array, zip(*pieces, strict=True))
        said = answer(network, finder_input(windows))
        target = torch.from_numpy(targets)
        misses = functional.smooth_l1_loss(said[:, 1:], target[:, 1:6], reduction="none", beta=0.03)
        placing = (misses.sum(1) * target[:, 6]).sum() / (target[:, 6].sum() + 1)
        return 8 * functional.binary_cross_entropy_with_logits(said[:, 0], target[:, 0]) + placing

    fit(network, loss, STEPS, 5e-3, run)
    export(network, torch.zeros(1, 3, WINDOW, WINDOW), {2: "height", 3: "width"}, run.model)
