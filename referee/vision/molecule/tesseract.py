"""Tesseract, with our own model of upright handwritten digits."""

import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from threading import Lock
from typing import NamedTuple

import cv2
import numpy as np

from referee.core.verdict import Unreadable
from referee.vision.geometry import Array
from referee.vision.molecule.digits import MARKS, OTHER
from referee.vision.networks import MODELS

LANGUAGE = "atoms"
CHARACTERS = "12345x"
"""In the order of the marks: `x` is any other."""
ERROR_BY_CONFIDENCE = ((40, 70, 85, 93), (0.45, 0.12, 0.02, 0.01))
"""How often Tesseract is wrong, as `benchmarks.photo_readers` measures it."""
SECONDS = 30
HOW_TO_ADD = (
    "To add it: apt-get install tesseract-ocr (Debian, Ubuntu), brew install tesseract (macOS) "
    "or winget install UB-Mannheim.TesseractOCR (Windows)."
)

# pytesseract passes settings only through the environment, which all threads share.
_ENVIRONMENT = Lock()


class Opinion(NamedTuple):
    mark: int
    confidence: float
    """Tesseract's own, from 0 to 100."""


def program() -> str | None:
    # The Windows installer does not put it on the PATH.
    usual = Path(os.environ.get("PROGRAMFILES", "/"), "Tesseract-OCR", "tesseract.exe")
    return shutil.which("tesseract") or (str(usual) if usual.is_file() else None)


def require() -> str:
    if found := program():
        return found
    raise Unreadable("no-tesseract", f"Tesseract is not installed. {HOW_TO_ADD}")


def pages(prints: Sequence[Array]) -> bytes:
    """One TIFF with a page for each digit, because starting Tesseract costs far more than a page."""
    return bytes(cv2.imencodemulti(".tif", list(prints))[1])


@contextmanager
def _environment(**settings: str) -> Iterator[None]:
    with _ENVIRONMENT:
        before = {name: os.environ.get(name) for name in settings}
        os.environ.update(settings)
        try:
            yield
        finally:
            for name, value in before.items():
                if value is None:
                    del os.environ[name]
                else:
                    os.environ[name] = value


def read_prints(prints: Sequence[Array]) -> list[Opinion | None]:
    """The mark in each, or None where Tesseract sees no single character."""
    from tempfile import TemporaryDirectory

    from pytesseract import pytesseract

    pytesseract.tesseract_cmd = require()
    opinions: list[Opinion | None] = [None] * len(prints)
    options = "--psm 13 -c tessedit_create_tsv=1 -c tessedit_do_invert=0"
    try:
        with TemporaryDirectory() as folder, _environment(TESSDATA_PREFIX=str(MODELS), OMP_THREAD_LIMIT="1"):
            path = Path(folder, "digits.tif")
            path.write_bytes(pages(prints))
            table = pytesseract.run_and_get_output(str(path), "tsv", LANGUAGE, options, timeout=SECONDS)
        for row in (line.split("\t") for line in table.splitlines()[1:]):
            if len(text := row[11].strip()) == 1:
                opinions[int(row[1]) - 1] = Opinion(CHARACTERS.index(text), float(row[10]))
    except (OSError, RuntimeError, ValueError, IndexError) as error:
        # For a timeout, and only for that, pytesseract raises a bare RuntimeError.
        if type(error) is RuntimeError:
            raise Unreadable("tesseract-timeout", f"Tesseract timed out after {SECONDS} seconds.") from None
        raise Unreadable("tesseract-failed", "Tesseract did not run; installing it again may help.") from None
    return opinions


def log_chances(prints: Array) -> Array:
    """By print and mark."""
    chances = np.full((len(prints), MARKS), 1 / MARKS)
    for row, opinion in zip(chances, read_prints(list(prints)), strict=True):
        if opinion:
            wrong = np.interp(opinion.confidence, *ERROR_BY_CONFIDENCE)
            row[:], row[opinion.mark] = wrong / OTHER, 1 - wrong
    return np.asarray(np.log(chances))
