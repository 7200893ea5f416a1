"""What the two networks share: their building block, the training loop and the export."""

import io
import time
import warnings
from collections.abc import Callable
from pathlib import Path

import torch
from torch import Tensor, nn

from referee.core.files import write_file


def block(inputs: int, outputs: int, stride: int = 1, size: int = 3, dilation: int = 1) -> nn.Module:
    padding = dilation * (size - 1) // 2
    convolution = nn.Conv2d(inputs, outputs, size, stride, padding, dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


def fit(network: nn.Module, loss_of_a_batch: Callable[[], Tensor], steps: int, rate: float) -> None:
    network.to(memory_format=torch.channels_last).train()
    optimiser = torch.optim.AdamW(network.parameters(), rate, weight_decay=0.04, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, rate, steps, pct_start=0.06, anneal_strategy="linear"
    )
    started, running = time.monotonic(), 0.0
    for step in range(1, steps + 1):
        loss = loss_of_a_batch()
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 5.0)
        optimiser.step()
        schedule.step()
        running += loss.item()
        if step % 250 == 0:
            name, seconds = type(network).__name__, time.monotonic() - started
            print(f"{name}: step {step} of {steps}, loss {running / 250:.4f}, {seconds:.0f} s", flush=True)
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
