"""What the networks share: their building block, the training loop and the export."""

import io
import time
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnx
import torch
from numpy.random import Generator
from torch import Tensor, nn

from referee.core.files import write_file
from referee.vision.geometry import Array

SAVE_EVERY = 500
FINE_TUNING_STEPS = 0.4
FINE_TUNING_RATE = 0.15
"""Fine-tuning takes these shares of the steps and of the learning rate of a training from nothing."""


class Run(NamedTuple):
    """One network's training."""

    model: Path
    checkpoint: Path
    seed: int
    fine_tune: bool = False
    """Start from the weights in `model`."""


def block(inputs: int, outputs: int, stride: int = 1, size: int = 3, dilation: int = 1) -> nn.Module:
    padding = dilation * (size - 1) // 2
    convolution = nn.Conv2d(inputs, outputs, size, stride, padding, dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


def answer(network: nn.Module, inputs: Array) -> Tensor:
    """In half precision where the processor has it, which is nearly twice as quick."""
    with torch.autocast("cpu", enabled=torch.cpu._is_avx512_bf16_supported()):
        return network(torch.from_numpy(inputs).contiguous(memory_format=torch.channels_last)).float()


def _load_exported(network: nn.Module, model: Path) -> None:
    """The export folds each batch norm into its convolution, so the network loses its own as well."""
    graph = onnx.load(model).graph
    weights = {each.name: torch.tensor(onnx.numpy_helper.to_array(each)) for each in graph.initializer}
    saved = [node.input[1:] for node in graph.node if node.op_type == "Conv"]
    convolutions = [module for module in network.modules() if isinstance(module, nn.Conv2d)]
    for convolution, names in zip(convolutions, saved, strict=True):
        convolution.weight, convolution.bias = (nn.Parameter(weights[name]) for name in names)
    for module in list(network.modules()):
        for name, child in module.named_children():
            if isinstance(child, nn.BatchNorm2d):
                setattr(module, name, nn.Identity())


def fit(
    network: nn.Module, batch_loss: Callable[[Generator], Tensor], steps: int, rate: float, run: Run
) -> None:
    """Goes on from the checkpoint, if there is one."""
    if run.fine_tune:
        _load_exported(network, run.model)
        steps, rate = round(steps * FINE_TUNING_STEPS), rate * FINE_TUNING_RATE
    network.to(memory_format=torch.channels_last).train()
    optimiser = torch.optim.AdamW(network.parameters(), rate, weight_decay=0.04, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, rate, steps, pct_start=0.06, anneal_strategy="linear"
    )
    parts = (network, optimiser, schedule)
    if run.checkpoint.exists():
        for part, state in zip(parts, torch.load(run.checkpoint), strict=True):
            part.load_state_dict(state)
    started, running = time.monotonic(), 0.0
    for step in range(schedule.last_epoch + 1, steps + 1):
        loss = batch_loss(np.random.default_rng([run.seed, step]))
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 5.0)
        optimiser.step()
        schedule.step()
        running += loss.item() / SAVE_EVERY
        if step % SAVE_EVERY == 0:
            saved = io.BytesIO()
            torch.save([part.state_dict() for part in parts], saved)
            write_file(run.checkpoint, saved.getvalue(), replace=True)
            seconds = time.monotonic() - started
            print(
                f"{run.model.stem}: step {step} of {steps}, loss {running:.4f}, {seconds:.0f} s", flush=True
            )
            running = 0.0


def export(network: nn.Module, example: Tensor, free_axes: dict[int, str], path: Path) -> None:
    saved = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            network.to(memory_format=torch.contiguous_format).eval(),
            (example,),
            saved,
            input_names=["ink"],
            dynamic_axes={"ink": free_axes},
            opset_version=13,
            dynamo=False,
        )
    write_file(path, saved.getvalue(), replace=True)
