"""Simulated freehand photos, chosen by what the models make of them, and the command in a process."""

import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
import pytest

from referee.app.molecule.games import open_photo
from referee.app.molecule.views import questions
from tests.web.visitor import Caller
from training.molecule.simulate import simulate

ROOT = Path(__file__).parents[2]


class Photo(NamedTuple):
    jpeg: bytes
    answer: dict
    leaves: list[dict]
    """The atoms that score and carry nothing, the highest first."""
    unclear: dict | None = None
    """The atom that was smudged or covered."""

    def file(self, name="sheet.jpg"):
        return {"name": name, "mimeType": "image/jpeg", "buffer": self.jpeg}


def _read(jpeg):
    return open_photo(jpeg).read(1).game


@pytest.fixture(scope="session")
def sure():
    """Two players, room left on the page, and nothing in doubt."""
    for seed in range(60):
        jpeg, answer = simulate(seed, most=14, side=1500)
        if len(answer["scores"]) == 2:
            verdict = _read(jpeg).verdict()
            if verdict.status == "valid" and verdict.scores == answer["scores"]:
                leaves = _leaves(verdict.details["atoms"])
                if leaves and leaves[0]["value"] > 1:
                    return Photo(jpeg, answer, leaves)
    raise AssertionError("no simple sheet is read surely")


@pytest.fixture(scope="session")
def one_question(sure):
    """The same sheet with one digit smudged, so that the referee asks about it and about nothing else."""
    for blur in (0.2, 0.3, 0.14):
        for atom in sure.leaves:
            smudged = _smudge(sure.jpeg, atom, blur)
            asked = questions(_read(smudged))
            if len(asked) == 1 and asked[0].atom and asked[0].atom.id == atom["id"]:
                return sure._replace(jpeg=smudged, unclear=atom)
    raise AssertionError("no smudge makes the referee ask one question")


@pytest.fixture(scope="session")
def covered():
    """A penny lies on one atom, which is all that the referee asks about."""
    for seed in range(60):
        jpeg, answer = simulate(seed, "penny", most=10, side=1500)
        game = _read(jpeg)
        asked, found = questions(game), game.verdict().details["atoms"]
        hidden = [atom for atom in answer["atoms"] if not any(_is_at(atom, other) for other in found)]
        if len(asked) == len(hidden) == 1 and asked[0].doubt and asked[0].circle:
            return Photo(jpeg, answer, [], hidden[0])
    raise AssertionError("no penny makes the referee ask one question")


def _is_at(atom, other):
    return np.hypot(atom["x"] - other["x"], atom["y"] - other["y"]) < atom["radius"] / 2


def _leaves(atoms):
    hosts = {atom["on"] for atom in atoms}
    own = (atom for atom in atoms if atom["id"] not in hosts and 0 < atom["points"] < 5)
    return sorted(own, key=lambda atom: -atom["value"])


def _smudge(jpeg, atom, blur):
    pixels = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
    rows, columns = np.indices(pixels.shape[:2])
    away = np.hypot(columns - atom["x"], rows - atom["y"]) / atom["radius"]
    share = np.clip((0.75 - away) / 0.15, 0, 1)[..., None]
    blurred = cv2.GaussianBlur(pixels, (0, 0), blur * atom["radius"])
    return cv2.imencode(".jpg", (share * blurred + (1 - share) * pixels).astype(np.uint8))[1].tobytes()


class Running(NamedTuple):
    link: str
    folder: Path
    process: subprocess.Popen

    @property
    def phones_link(self):
        """`link` itself is the laptop's, which may change any game."""
        return Caller(self.link).get("invitation").json["as_a_phone"]

    def stop(self):
        """As Ctrl-C does. Gives the rest of what it printed."""
        self.process.send_signal(signal.SIGINT if os.name == "posix" else signal.SIGTERM)
        return self.process.communicate(timeout=60)[0]


@pytest.fixture(scope="session")
def serving():
    """Runs `referee serve FOLDER`, on loopback. REFEREE_INSTALLED names an installed `referee` to run."""

    @contextmanager
    def serve(folder, *options, port=0):
        installed = os.environ.get("REFEREE_INSTALLED")
        program = [installed] if installed else [sys.executable, "-m", "referee"]
        command = [*program, "serve", folder, "--no-browser", f"--port={port}", *options]
        settings = {**os.environ, "PYTHONPATH": "" if installed else str(ROOT)}
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        with subprocess.Popen(command, cwd=folder, env=settings, **pipes) as process:
            try:
                first = process.stdout.readline()
                link = re.search(r"http://127\.0\.0\.1:\S+", first)
                assert link, first
                yield Running(link[0], folder, process)
            finally:
                process.terminate()

    return serve
