"""Checks the digit network's confidence against the training writers that were kept back."""

from itertools import pairwise

import numpy as np

from referee.vision.molecule.digits.network import TEMPERATURE, by_mark_and_angle, run_network
from training.molecule.examples import Crop


def report_calibration(crops: list[Crop]) -> None:
    inks, marks, _ = map(np.array, zip(*crops, strict=True))
    logits = run_network("digits", inks)

    def surprise(temperature: float) -> float:
        chances = by_mark_and_angle(logits, temperature).sum(2)
        return float(-np.log(chances[np.arange(len(chances)), marks] + 1e-12).mean())

    best = min(np.arange(0.6, 2, 0.05), key=surprise)
    print(f"The best temperature is {best:.2f}; the reader's TEMPERATURE is {TEMPERATURE}.")
    chances = by_mark_and_angle(logits).sum(2)
    claimed, right = chances.max(1), chances.argmax(1) == marks
    print("| Confidence | Marks | Claimed | Right |\n|---|---|---|---|")
    for low, high in pairwise((0, 0.9, 0.99, 0.999, 1)):
        among = (claimed > low) & (claimed <= high)
        figures = f"{among.sum():,} | {claimed[among].mean():.2%} | {right[among].mean():.2%}"
        print(f"| {low:.1%} to {high:.1%} | {figures} |")
