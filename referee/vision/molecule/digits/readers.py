"""Who may read the digits. Light to import, so that a command can list them."""

from enum import StrEnum


class Reader(StrEnum):
    BOTH = "both"
    NETWORK = "network"
    TESSERACT = "tesseract"
