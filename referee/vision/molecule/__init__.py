"""Reads a photo of a Molecule sheet. `photo.py` runs the steps in order."""

from enum import StrEnum


class Reader(StrEnum):
    """What reads the digits. It stands here so that a command can list the choices without OpenCV."""

    BOTH = "both"
    NETWORK = "network"
    TESSERACT = "tesseract"
