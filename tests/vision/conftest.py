from functools import cache

import pytest

from referee.vision.molecule import tesseract
from training.molecule.simulate import simulate

simulated = cache(simulate)


@pytest.fixture
def photo(tmp_path):
    """Saves a simulated photo, and gives its path and its answer."""

    def save(seed, kind="phone", **options):
        jpeg, answer = simulated(seed, kind, **{"most": 30, "side": 1500, "oddness": 0} | options)
        path = tmp_path / f"{kind}-{seed}.jpg"
        path.write_bytes(jpeg)
        return path, answer

    return save


@pytest.fixture(params=["with Tesseract", "without Tesseract"])
def both_ways(request, monkeypatch):
    if request.param == "without Tesseract":
        request.getfixturevalue("no_tesseract")
    else:
        request.getfixturevalue("with_tesseract")


@pytest.fixture
def with_tesseract():
    if tesseract.program() is None:
        pytest.skip("Tesseract is not installed")


@pytest.fixture
def no_tesseract(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("PROGRAMFILES", str(tmp_path))


@pytest.fixture
def score(referee):
    def run(path, *options):
        result = referee("molecule", "score", "--json", path, *options)
        return result.reports[0] | {"exit": result.exit_code, "stderr": result.stderr}

    return run
