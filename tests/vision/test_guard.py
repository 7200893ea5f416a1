"""Floors for fixed freehand sheets, so that a change which reads photos worse fails."""

import json
from collections import Counter
from functools import cache, partial
from pathlib import Path

import numpy as np
import pytest

from benchmarks.photo_accuracy import grade, grade_game
from referee.app.molecule.games import game_on
from referee.vision.molecule import Reader, hands
from referee.vision.molecule.hands import with_hands
from referee.vision.molecule.photo import lay_flat, read_flat_page
from referee.vision.pictures.decoding import PictureFile
from training.molecule.simulate import simulate

SHARED = Path(__file__).parents[3] / "shared/molecule"

USUAL_HANDS = {"sheets": 12, "oddness": 0.5, "side": 1800}
USUAL_FLOORS = {"exact": 12, "sure": 10, "sure and exact after them": 12}
# These are so hard that every part of the reader is needed.
ODD_HANDS = {"sheets": 16, "oddness": 1.3, "side": 1300}
ODD_FLOORS = {"exact": 14, "sure": 8, "sure and exact after them": 15}


@cache
def looked_at(seed, **options):
    jpeg, answer = simulate(seed, most=60, **options)
    return lay_flat(partial(PictureFile(jpeg).open, 1)), answer


def marks(sheets, **options):
    counts = Counter()
    for seen, answer in (looked_at(seed, **options) for seed in range(sheets)):
        photo = read_flat_page(seen, (), Reader.NETWORK)
        counts.update(grade_game(game_on(photo), answer))
    return counts


def missed(floors, counts):
    return {name: counts[name] for name, floor in floors.items() if counts[name] < floor}


@pytest.mark.parametrize(("writing", "floors"), [(USUAL_HANDS, USUAL_FLOORS), (ODD_HANDS, ODD_FLOORS)])
def test_freehand_sheets_meet_their_floors_and_none_is_sure_but_wrong(writing, floors):
    counts = marks(**writing)
    assert missed(floors, counts) == {}
    assert counts["wrong before or after"] == 0


def test_without_the_reading_by_hand_the_floors_are_missed(monkeypatch):
    def each_on_its_own(chances, pens, alike):
        return with_hands(chances, np.arange(len(pens)), alike)

    monkeypatch.setattr(hands, "with_hands", each_on_its_own)
    assert missed(ODD_FLOORS, marks(**ODD_HANDS))


@pytest.mark.skipif(not SHARED.exists(), reason="the shared photos are not beside this checkout")
def test_part_of_the_shared_photos():
    def graded(*patterns):
        photos = [photo for pattern in patterns for photo in sorted(SHARED.glob(pattern))[::2]]
        answers = [json.loads(photo.with_suffix(".json").read_text()) for photo in photos]
        return sum(map(grade, photos, answers), Counter())

    games = graded("freehand/freehand-*.jpg", "freehand/rough-*.jpg", "freehand/oddhand-*.jpg")
    assert games["sheets"] >= 15
    assert games["exact"] >= 0.9 * games["sheets"]
    assert games["sure"] >= 0.6 * games["sheets"]
    assert (games["sure and exact after them"], games["wrong before or after"]) == (games["sheets"], 0)
    covered = graded("freehand/covered-*.jpg")
    assert covered["sheets"]
    assert (covered["sure"], covered["wrong before or after"]) == (0, 0)
