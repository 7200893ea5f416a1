"""The network that marks the middles of squares, and the one that reads a square."""

from collections.abc import Iterable
from string import ascii_lowercase, ascii_uppercase

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from referee.scrabble.rules.premiums import PLAIN
from referee.vision.geometry import Array, projected, resized, resizing
from referee.vision.scrabble import grid, squares
from referee.vision.scrabble.grid import CORNERS, LAYOUT, MIDDLES, SIZE, STRIDE
from referee.vision.scrabble.squares import BLANK, BLANK_AT, COVERED, CROP, EMPTY, LABELS
from training.fitting import Run, answer, block, export, fit
from training.scrabble.simulate import Shot, with_small_cover

GRID_STEPS, GRID_BATCH, WINDOW = 9000, 16, 128
SQUARE_STEPS, LETTERING_STEPS, SQUARE_BATCH = 24000, 9000, 96
PLAIN_PHOTOS = 4000
GREY_SHARE, SMALL_COVER_SHARE = 0.1, 0.08


def _decoded(shot: Shot) -> Array:
    return cv2.imdecode(np.frombuffer(shot.jpeg, np.uint8), cv2.IMREAD_COLOR)


def _roughly(shot: Shot, error: float, rng: Generator) -> Array:
    """The homography as the reader might find it, with each corner out by about `error` squares."""
    found = projected(shot.to_photo, CORNERS + rng.normal(0, error, (4, 2)))
    return cv2.getPerspectiveTransform(np.float32(CORNERS), np.float32(found))


class GridNetwork(nn.Module):
    """For every 4 × 4 pixels: is a square's middle here, is it a bare premium, and where exactly is it."""

    def __init__(self) -> None:
        super().__init__()
        self.near = nn.Sequential(block(3, 16, 2, 4), block(16, 32, 2, 4))
        self.far = nn.Sequential(
            block(32, 32, 2, 4),
            block(32, 32),
            block(32, 32, dilation=2),
            block(32, 32, dilation=3),
            block(32, 32),
        )
        self.head = nn.Sequential(block(32, 32), nn.Conv2d(32, 4, 1))

    def forward(self, view: Tensor) -> Tensor:
        near = self.near(view)
        return self.head(near + functional.interpolate(self.far(near), scale_factor=2))


def train_grid(shots: Iterable[Shot], run: Run) -> None:
    rng, views = np.random.default_rng(run.seed), []
    for shot in shots:
        pixels, bare = _decoded(shot), (shot.cells == EMPTY) & (LAYOUT != PLAIN)
        view = resized(pixels, grid.VIEW_SIDE / max(pixels.shape) * rng.uniform(0.75, 1.1))
        views.append(
            (
                view,
                resizing(np.divide(view.shape[1::-1], pixels.shape[1::-1])) @ shot.to_photo,
                bare,
                shot.cells,
            )
        )
        if rng.random() < 0.4:
            view, to_photo = grid.from_above(
                pixels, _roughly(shot, 0.3, rng), grid.CLOSE_PITCH, grid.CLOSE_MARGIN
            )
            views.append((view, np.linalg.inv(to_photo) @ shot.to_photo, bare, shot.cells))
    network = GridNetwork()

    def batch_loss(rng: Generator) -> Tensor:
        windows = [_window(*views[index], rng) for index in rng.integers(len(views), size=GRID_BATCH)]
        inputs, targets = map(np.stack, zip(*windows, strict=True))
        said, (middle, premium, x, y, weight) = answer(network, inputs), torch.from_numpy(targets).unbind(1)
        near = (middle > 0.2) * weight
        loss = 4 * functional.binary_cross_entropy_with_logits(said[:, 0], middle, weight)
        loss += 2 * functional.binary_cross_entropy_with_logits(said[:, 1], premium, near)
        return loss + (near * ((said[:, 2] - x).abs() + (said[:, 3] - y).abs())).mean()

    fit(network, batch_loss, GRID_STEPS, 6e-3, run)
    export(network, torch.zeros(1, 3, WINDOW, WINDOW), {2: "height", 3: "width"}, run.model)


def _window(view: Array, to_view: Array, bare: Array, cells: Array, rng: Generator) -> tuple[Array, Array]:
    """A part of the view, most often with some of the board in it, and what the network should say."""
    middle = (
        projected(to_view, rng.uniform(-1, SIZE + 1, 2)) if rng.random() < 0.85 else rng.uniform(0, 640, 2)
    )
    left, top = (middle - WINDOW / 2).clip(0, np.array(view.shape[1::-1]) - WINDOW).astype(int)
    steps = np.arange(0, WINDOW, STRIDE) + (STRIDE - 1) / 2
    points = np.stack(np.meshgrid(steps + left, steps + top), -1)
    column, row = np.moveaxis(projected(np.linalg.inv(to_view), points).clip(0, SIZE - 1).astype(int), -1, 0)
    offset = (projected(to_view, MIDDLES[row, column]) - points) / STRIDE
    nearness = np.exp(-((offset**2).sum(-1) ** 2) / 1.2)
    targets = [nearness, bare[row, column], offset[..., 0], offset[..., 1], cells[row, column] != COVERED]
    window = view[top : top + WINDOW, left : left + WINDOW]
    if rng.random() < GREY_SHARE:
        window = cv2.cvtColor(cv2.cvtColor(window, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    window = grid.evened(window)
    return window[rng.permutation(3)] if rng.random() < 0.3 else window, np.float32(targets)


class SquareNetwork(nn.Module):
    """Each label is scored as its capital plus its small letter, so rare elements learn from common ones."""

    def __init__(self) -> None:
        super().__init__()
        parts = [EMPTY, COVERED, BLANK, *ascii_uppercase, *ascii_lowercase, " "]
        spelling = [[part in f"{label:2}" for part in parts] for label in LABELS]
        self.register_buffer("spelling", torch.block_diag(torch.tensor(spelling).float(), torch.eye(4)))
        self.layers = nn.Sequential(
            block(6, 32, 2, 4),
            block(32, 48, 2),
            block(48, 48),
            block(48, 80, 2),
            block(80, 80),
            block(80, 96, 2),
            nn.Flatten(),
            nn.Linear(96 * (CROP // 16) ** 2, 160, bias=False),
            nn.BatchNorm1d(160),
            nn.ReLU(),
            nn.Linear(160, len(parts) + 4),
        )

    def forward(self, crops: Tensor) -> Tensor:
        return functional.linear(self.layers(crops), self.spelling)


def train_squares(shots: Iterable[Shot], run: Run) -> None:
    _train(SquareNetwork(), shots, SQUARE_STEPS, 4e-3, run)


def train_lettering(shots: Iterable[Shot], run: Run) -> None:
    """Goes on from `train_squares`, mostly on the photos whose tiles are printed every way."""
    network = SquareNetwork()
    network.load_state_dict(torch.load(run.checkpoint.with_stem("squares"))[0])
    _train(network, shots, LETTERING_STEPS, 2e-3, run._replace(seed=run.seed + 1))


def _train(network: SquareNetwork, shots: Iterable[Shot], steps: int, rate: float, run: Run) -> None:
    rng, views, looks, rows = np.random.default_rng(run.seed), [], [], []
    for number, shot in enumerate(shots):
        view, _ = grid.from_above(_decoded(shot), _roughly(shot, 0.03, rng), squares.PITCH, squares.MARGIN)
        views.append(view)
        looks.append(squares.usual_looks(squares.crops_of(view, np.zeros(2))))
        rows += [(number, *at, LABELS.index(cell), shot.turns[at]) for at, cell in np.ndenumerate(shot.cells)]
    examples = np.array(rows)
    label, plain = examples[:, 3], LAYOUT[examples[:, 1], examples[:, 2]] == PLAIN
    # Most squares are empty and teach little.
    shares = np.cumsum(
        np.select([label > 0, plain], [1, 0.2], 0.3) * np.where(examples[:, 0] < PLAIN_PHOTOS, 1, 3)
    )

    def batch_loss(rng: Generator) -> Tensor:
        batch = examples[np.searchsorted(shares, rng.uniform(0, shares[-1], SQUARE_BATCH))]
        turns = rng.choice(4, SQUARE_BATCH, p=squares.TURNS_IN_TRAINING)
        pairs = []
        for index, ((number, row, column, _, own), turn) in enumerate(zip(batch, turns, strict=True)):
            start = (MIDDLES[row, column] + squares.MARGIN) * squares.PITCH - CROP / 2 + rng.normal(0, 1, 2)
            x, y = start.round().astype(int).clip(0, len(views[number]) - CROP)
            pair = np.stack([views[number][y : y + CROP, x : x + CROP], looks[number][LAYOUT[row, column]]])
            if rng.random() < SMALL_COVER_SHARE:
                pair[0], is_hidden = with_small_cover(pair[0], rng)
                if is_hidden:
                    batch[index, 3] = LABELS.index(COVERED)
            pairs.append(np.rot90(pair, own - turn, (1, 2)))
        crops = np.stack(pairs)
        inputs = squares.paired(crops[:, 0], crops[:, 1])
        # Other colours and contrasts than the simulation has.
        mixing = np.eye(3) * rng.uniform(0.7, 1.4, (SQUARE_BATCH, 1, 1, 1)) + rng.normal(
            0, 0.12, (SQUARE_BATCH, 1, 3, 3)
        )
        inputs = (np.float32(mixing) @ inputs.reshape(SQUARE_BATCH, 2, 3, -1)).reshape(inputs.shape)
        said, labels, turned = answer(network, inputs), torch.from_numpy(batch[:, 3]), torch.from_numpy(turns)
        chances, lettered = said[:, :-4].log_softmax(1), labels > BLANK_AT
        # Of a tile that is not upright, the network need only say that it has a letter.
        right = torch.where(
            lettered & (turned > 0),
            chances[:, BLANK_AT + 1 :].logsumexp(1),
            chances.gather(1, labels[:, None])[:, 0],
        )
        turn_loss = functional.cross_entropy(said[:, -4:], turned, reduction="none")
        return (0.5 * turn_loss * (labels >= BLANK_AT) - right).mean()

    fit(network, batch_loss, steps, rate, run)
    export(network, torch.zeros(2, 6, CROP, CROP), {0: "squares"}, run.model)
