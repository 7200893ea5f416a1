"""Runs the models that ship in the package."""

from functools import cache
from pathlib import Path
from threading import Lock

import cv2
import numpy as np

from referee.vision.geometry import Array

MODELS = Path(__file__).with_name("models")
BATCH = 32
"""Larger batches are no quicker, and take more memory."""

# A network keeps its input and its layers' results, so threads must take turns. It uses every core anyway.
_IN_USE = Lock()


@cache
def _network(path: Path) -> cv2.dnn.Net:
    # From bytes, because OpenCV cannot open every path on Windows.
    return cv2.dnn.readNetFromONNX(np.frombuffer(path.read_bytes(), np.uint8))


def run(name: str, inputs: Array) -> Array:
    answers = []
    with _IN_USE:
        network = _network(MODELS / f"{name}.onnx")
        for start in range(0, len(inputs), BATCH):
            network.setInput(inputs[start : start + BATCH])
            answers.append(np.array(network.forward()))
    return np.concatenate(answers)


def softmax(logits: Array) -> Array:
    odds = np.exp(logits - logits.max(-1, keepdims=True))
    return np.asarray(odds / odds.sum(-1, keepdims=True))
