"""Trains Tesseract's digit model from scratch, with the tools that come with Tesseract."""

import os
import resource
import subprocess
from pathlib import Path

import numpy as np

from referee.core.files import write_file
from referee.vision.molecule.ink import PRINT_PIXELS
from referee.vision.molecule.tesseract import CHARACTERS, LANGUAGE, pages
from training.fitting import Run
from training.molecule.examples import Print

NETWORK = f"[1,{PRINT_PIXELS},0,1 Ct5,5,16 Mp3,3 Lfys48 Lfx64 Lrx64 O1c1]"
PAGES_A_FILE = 500
"""Tesseract finds a page by reading all those before it."""
STAGES = ((90_000, 2e-3), (150_000, 3e-4))
"""Up to which step to train, and at what rate."""
LARGEST_FILE = 200_000_000
"""With a wrong character set the trainer loops and fills the disk with its log."""


def _run(folder: Path, *command: object) -> None:
    with (folder / "log.txt").open("ab") as log:
        subprocess.run(
            list(map(str, command)),
            cwd=folder,
            stdout=log,
            stderr=log,
            check=True,
            env=os.environ | {"OMP_THREAD_LIMIT": "1"},
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (LARGEST_FILE,) * 2),
        )


def _write_pages(prints: list[Print], folder: Path) -> None:
    names = []
    for start in range(0, len(prints), PAGES_A_FILE):
        part, name = prints[start : start + PAGES_A_FILE], f"pages-{start}"
        (folder / f"{name}.tif").write_bytes(pages([each.picture for each in part]))
        boxes = (
            f"{text} 0 0 {PRINT_PIXELS} {PRINT_PIXELS} {page}\n"
            for page, each in enumerate(part)
            for text in (CHARACTERS[each.mark], "\t")
        )
        (folder / f"{name}.box").write_text("".join(boxes))
        _run(folder, "tesseract", f"{name}.tif", name, "--psm", 13, "lstm.train")
        names.append(f"{name}.lstmf\n")
    (folder / "pages.txt").write_text("".join(names))


def train_tesseract(prints: list[Print], run: Run) -> None:
    folder = run.checkpoint.resolve()
    folder.mkdir(exist_ok=True)
    if not (folder / "pages.txt").exists():
        order = np.random.default_rng(run.seed).permutation(len(prints))
        _write_pages([prints[i] for i in order], folder)
    (folder / "characters.txt").write_text(CHARACTERS + "\n")
    (folder / "radical-stroke.txt").write_text("19968 1\n")  # the tool wants this table of Han strokes
    _run(folder, "unicharset_extractor", "--output_unicharset", "unicharset", "characters.txt")
    _run(
        folder,
        "combine_lang_model",
        "--input_unicharset=unicharset",
        "--script_dir=.",
        "--output_dir=.",
        f"--lang={LANGUAGE}",
        "--pass_through_recoder",
    )
    trainer = ("lstmtraining", f"--traineddata={LANGUAGE}/{LANGUAGE}.traineddata")
    for steps, rate in STAGES:
        schedule = (
            f"--max_iterations={steps}",
            f"--learning_rate={rate}",
            "--reset_learning_rate",
            "--target_error_rate=0",
        )
        _run(
            folder,
            *trainer,
            f"--net_spec={NETWORK}",
            "--model_output=model",
            "--train_listfile=pages.txt",
            *schedule,
        )
    _run(
        folder,
        *trainer,
        "--stop_training",
        "--continue_from=model_checkpoint",
        "--model_output=done.traineddata",
    )
    write_file(run.model, (folder / "done.traineddata").read_bytes(), replace=True)
