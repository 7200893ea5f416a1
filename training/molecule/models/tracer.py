"""Trains the network that follows a ring's stroke. It sees the rim unrolled, one row to a ray."""

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from referee.vision.molecule.ink import finder_input
from referee.vision.molecule.rings import RAY_STEPS, RAYS, WRAP, wrapped
from training.fitting import Run, answer, export, fit
from training.molecule.examples import Rim

STEPS = 7000
BATCH = 48
WIDTH = 56


def _along(inputs: int, outputs: int, size: tuple[int, int], stride: int = 1, dilation: int = 1) -> nn.Module:
    convolution = nn.Conv2d(inputs, outputs, size, (1, stride), 0, (dilation, 1), bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Tracer(nn.Module):
    """Each layer looks further round the ring, and together they use up the `WRAP` extra rays at each end."""

    def __init__(self) -> None:
        super().__init__()
        self.rays = nn.Sequential(
            _along(3, 16, (3, 4), 2), _along(16, 16, (3, 3), 2), _along(16, WIDTH, (1, 7))
        )
        self.around = nn.ModuleList(_along(WIDTH, WIDTH, (3, 1), dilation=step) for step in (1, 2, 4, 1))
        self.head = nn.Conv2d(WIDTH, len(RAY_STEPS) + 2, 1)

    def forward(self, ink: Tensor) -> Tensor:
        """For each ray: a logit for each reach, one for ink on the rim, and one for the ring's own ink."""
        seen = self.rays(ink)
        for layer in self.around:
            step = layer[0].dilation[0]
            seen = seen[:, :, step:-step] + layer(seen)
        return self.head(seen)


def _varied(rim: Rim, rng: Generator) -> Rim:
    order = np.roll(np.arange(RAYS), rng.integers(RAYS))[:: rng.choice([-1, 1])]
    return Rim(rim.ink[order][..., rng.permutation(3)], rim.reach[order], rim.inked[order], rim.own[order])


def train_tracer(rims: list[Rim], run: Run) -> None:
    torch.manual_seed(run.seed)
    network = Tracer()

    def loss(rng: Generator) -> Tensor:
        batch = [_varied(rims[i], rng) for i in rng.integers(len(rims), size=BATCH)]
        inks, reaches, inked, own = map(np.array, zip(*batch, strict=True))
        said = answer(network, finder_input(wrapped(inks)))[..., 0]
        # Shared between the two nearest samples, so that their mean is the true reach.
        apart = reaches.clip(RAY_STEPS[0], RAY_STEPS[-1])[:, None] - RAY_STEPS[:, None]
        wanted = torch.from_numpy(np.maximum(1 - abs(apart) / (RAY_STEPS[1] - RAY_STEPS[0]), 0))
        flags = torch.from_numpy(np.stack([inked, own], 1)).float()
        placing = functional.cross_entropy(said[:, :-2], wanted)
        return placing + functional.binary_cross_entropy_with_logits(said[:, -2:], flags)

    fit(network, loss, STEPS, 6e-3, run)
    export(network, torch.zeros(1, 3, RAYS + 2 * WRAP, len(RAY_STEPS)), {0: "rings"}, run.model)
