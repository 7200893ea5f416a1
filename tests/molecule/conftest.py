from dataclasses import replace
from pathlib import Path
from textwrap import dedent

import pytest
from PIL import Image

from referee.app.games import read_game
from referee.core.verdict import Unreadable
from referee.molecule.game import Molecule
from referee.molecule.sheet import Atom, Reading, Sheet, Transform
from referee.vision.molecule.photo import Photo


@pytest.fixture
def judged():
    """The verdict on these turns of red and blue. The first turn is on line 4."""

    def run(turns, header="paper: a4"):
        text = f"game: molecule\nplayers: red, blue\n{header}\n{dedent(turns).strip()}"
        return read_game(text, Path(), Molecule).verdict()

    return run


@pytest.fixture
def audited(judged):
    return lambda atoms: judged(atoms, "order: unknown")


@pytest.fixture
def scored(referee):
    return lambda *arguments: referee("molecule", "score", *arguments, "--json").reports[0]


FIVE_PIXELS_A_MM = Transform((1050, 1485), (5, 0, 0, 0, 5, 0, 0, 0, 1))


class StandInReader:
    """Finds one sheet in any picture but a black one. Atom 3 may be a 2 or a 3, and atom 4 anyone's 5."""

    def __init__(self):
        atoms = (
            Atom(1, "red", 5, 50, 50),
            Atom(2, "blue", 5, 150, 50),
            Atom(3, "red", 2, 69, 50, readings=(Reading(2, "red", 0.6), Reading(3, "red", 0.4))),
            Atom(4, "blue", 5, 100, 200, readings=(Reading(5, "blue", 0.8), Reading(5, "red", 0.2))),
        )
        self.sheet = Sheet(
            ("red", "blue"), tuple(replace(atom, error=0.5) for atom in atoms), transform=FIVE_PIXELS_A_MM
        )
        self.readers = []

    def change(self, **fields):
        self.sheet = replace(self.sheet, **fields)

    def __call__(self, open_picture, pens, reader):
        self.readers.append(reader)
        pixels = open_picture(2000).pixels
        if not pixels.any():
            raise Unreadable("no-atoms", "no atoms were found")
        return Photo(self.sheet, ("A note from the reader.",), pixels)


@pytest.fixture
def reading(monkeypatch, tmp_path):
    monkeypatch.setattr("referee.vision.molecule.photo.read_photo", reader := StandInReader())
    monkeypatch.chdir(tmp_path)
    return reader


@pytest.fixture
def photo(reading):
    Image.new("RGB", (210, 297), "white").save("sheet.jpg")
    return "sheet.jpg"


@pytest.fixture
def pages(reading):
    white, black = (Image.new("RGB", (210, 297), colour) for colour in ("white", "black"))
    white.save("scan.tif", save_all=True, append_images=[black, white.copy()])
    return "scan.tif"
