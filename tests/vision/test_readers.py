import os
from functools import partial

import cv2
import numpy as np
import pytest

from referee.molecule.sheet import VALUES
from referee.vision.molecule import Reader, tesseract
from referee.vision.molecule.digits import ANGLES, MARKS, with_angles
from referee.vision.molecule.hands import with_hands
from referee.vision.molecule.ink import CROP_PIXELS, as_print
from referee.vision.molecule.photo import read_photo
from referee.vision.networks import MODELS
from referee.vision.pictures.decoding import PictureFile
from training.glyphs import own_glyph

shell = pytest.mark.skipif(os.name == "nt", reason="needs a shell script")


def print_of(character, style):
    crop = np.zeros((CROP_PIXELS, CROP_PIXELS, 3), np.uint8)
    strokes = own_glyph(character, np.random.default_rng(style), style)
    lines = [((stroke * 24 + CROP_PIXELS / 2) * 16).astype(np.int32) for stroke in strokes]
    return as_print(cv2.polylines(crop, lines, False, (220,) * 3, 1, cv2.LINE_AA, 4))


@pytest.fixture
def fake_tesseract(no_tesseract, tmp_path, monkeypatch):
    def install(script):
        (tmp_path / "tesseract").write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "tesseract").chmod(0o755)
        monkeypatch.setattr("referee.vision.molecule.hands.TESSERACT_BELOW", 2)

    return install


def test_tesseract_reads_upright_digits_in_order(with_tesseract):
    digits = "3141525342"
    opinions = tesseract.read_prints([print_of(digit, place % 2) for place, digit in enumerate(digits)])
    assert [opinion.mark + 1 for opinion in opinions] == list(map(int, digits))


def test_tesseract_alone_scores_a_sheet(photo, score, with_tesseract):
    path, answer = photo(2)
    assert score(path, "--reader", "tesseract")["scores"] == answer["scores"]


def test_with_tesseract_alone_it_is_tesseract_that_gives_the_numbers(photo, monkeypatch):
    monkeypatch.setattr(tesseract, "require", lambda: "tesseract")
    monkeypatch.setattr(tesseract, "read_prints", lambda prints: [tesseract.Opinion(2, 99)] * len(prints))
    path, answer = photo(2)
    assert [atom["value"] for atom in answer["atoms"]].count(3) < 10
    sheet = read_photo(partial(PictureFile.read(path).open, 1), reader=Reader.TESSERACT).sheet
    assert {atom.value for atom in sheet.atoms} == {3}


def test_without_tesseract_a_run_says_once_how_to_add_it(photo, referee, no_tesseract):
    result = referee("molecule", "score", photo(2)[0], photo(3)[0])
    assert result.stderr.count("apt-get install tesseract-ocr") == 1
    assert "apt-get" not in result.stdout


def test_without_tesseract_asking_for_it_is_refused(photo, score, no_tesseract):
    report = score(photo(2)[0], "--reader", "tesseract")
    assert (report["exit"], report["faults"][0]["code"]) == (2, "no-tesseract")
    assert "apt-get install tesseract-ocr" in report["faults"][0]["message"]


@shell
def test_the_network_alone_never_starts_tesseract(photo, score, fake_tesseract, tmp_path):
    fake_tesseract(f": > {tmp_path}/started")
    path, answer = photo(2)
    report = score(path, "--reader", "network")
    assert (report["scores"], report["stderr"]) == (answer["scores"], "")
    assert not (tmp_path / "started").exists()
    score(path)
    assert (tmp_path / "started").exists()


@shell
@pytest.mark.parametrize(
    "script",
    ["exit 1", "exit 0", "kill -9 $$", 'printf "a\\nb\\377" > "$2.tsv"', 'printf "a\\nb" > "$2.tsv"'],
)
def test_a_broken_tesseract_costs_nothing(photo, score, fake_tesseract, script):
    fake_tesseract(script)
    path, answer = photo(2)
    report = score(path)
    assert report["scores"] == answer["scores"]
    assert "Tesseract did not run" in report["stderr"]


@shell
def test_a_timeout_is_called_a_timeout(photo, score, fake_tesseract, monkeypatch):
    fake_tesseract("exec /bin/sleep 30")
    monkeypatch.setattr(tesseract, "SECONDS", 0.1)
    path, answer = photo(2)
    both, alone = score(path), score(path, "--reader", "tesseract")
    assert both["scores"] == answer["scores"]
    assert "Tesseract timed out" in both["stderr"]
    assert (alone["exit"], alone["faults"][0]["code"]) == (2, "tesseract-timeout")


def test_a_players_angle_decides_between_a_2_and_a_turned_5():
    seen = np.full((21, MARKS, ANGLES), 1e-9)
    seen[:10, 2, 0] = seen[10:20, 2, 3] = 1
    seen[20, 1, 0] = seen[20, 4, 3] = 0.5
    upright, sideways = (with_angles(seen, np.array([0] * 10 + [1] * 10 + [pen]))[0] for pen in (0, 1))
    assert upright[20, 1] > 0.95
    assert sideways[20, 4] > 0.95


def marks(*rows):
    """Each row gives the chances of some digits."""
    chances = np.array([[row.get(value, 1e-6) for value in (*VALUES, 6, 7, 8)] for row in rows])
    return chances / chances.sum(1, keepdims=True)


@pytest.mark.parametrize(("pen", "settled"), [(0, True), (1, False)])
def test_a_mark_is_read_like_the_same_players_look_alikes(pen, settled):
    chances = marks(*[{1: 1}] * 5, *[{4: 1}] * 5, {1: 0.4, 4: 0.6})
    shapes = np.array([0] * 5 + [1] * 5 + [0])
    hands = with_hands(chances, np.array([0] * 10 + [pen]), np.where(shapes[:, None] == shapes, 4.0, -4.0))
    assert hands.chances[10, 0] > 0.95 if settled else hands.chances[10, 0] == pytest.approx(0.4, abs=0.01)
    assert (hands.style_of[10] == hands.style_of[0]) == settled


def test_look_alikes_do_not_make_each_other_sure():
    hands = with_hands(marks(*[{1: 0.3, 4: 0.7}] * 12), np.zeros(12, int), np.full((12, 12), 4.0))
    (style,) = hands.styles.values()
    assert style.chances[1] == pytest.approx(0.3, abs=0.01)


def test_the_models_stay_under_8_megabytes():
    assert 0 < sum(path.stat().st_size for path in MODELS.iterdir()) < 8_000_000
