"""A play that is given as tiles on squares."""

from collections import Counter

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from referee.app.scrabble.formulas import load_rules
from referee.app.scrabble.games import game_on, try_tiles
from referee.app.scrabble.views import set_view
from referee.chem import load_reference
from referee.scrabble.rules.tiles import STANDARD

WATER = {"G8": "H", "H8": "H", "I8": "O"}


def board(tiles):
    return [[tiles.get(f"{column}{row}", ".") for column in "ABCDEFGHIJKLMNO"] for row in range(1, 16)]


def tried(lying, new, *modes):
    return try_tiles(game_on(board(lying), load_rules(modes)), new)


@pytest.mark.parametrize(
    ("lying", "new", "play", "points"),
    [
        ({}, WATER, "8G H2O", 6),
        ({}, WATER | {"I8": "O*"}, "8G H2O*", 4),
        (WATER, {"I7": "C", "I9": "O"}, "I7 CO2", 5),
        (WATER, {"J8": "O"}, "8G H2O2", 4),
        (WATER, {"I9": "O"}, "I8 O2", 3),
        (WATER | {"I8": "O*"}, {"I9": "O"}, "I8 O2", 2),
    ],
)
def test_the_play_is_the_whole_line_through_the_new_tiles(lying, new, play, points):
    verdict = tried(lying, new)
    assert (verdict.status, verdict.details["points"]) == ("valid", points)
    assert verdict.details["play"].split()[0] == play.split()[0]
    assert verdict.details["board"] == board(lying | new)


@pytest.mark.parametrize(
    ("lying", "new", "code"),
    [
        (WATER, {}, "no-new-tile"),
        (WATER, {"I7": "C", "H9": "H"}, "not-in-line"),
        (WATER, {"I7": "C", "I10": "O"}, "gap"),
        ({}, {"O7": "H", "A8": "H"}, "not-in-line"),
        (WATER, {"I8": "O"}, "square-taken"),
        (WATER, {"A1": "H", "B1": "H"}, "not-joined"),
        ({}, {"A1": "H", "B1": "H"}, "off-centre"),
        ({}, {"H8": "O"}, "lone-tile"),
        (WATER, {"J8": "Na"}, "not-listed"),
    ],
)
def test_tiles_that_make_no_play(lying, new, code):
    verdict = tried(lying, new)
    assert (verdict.status, verdict.faults[0].code) == ("invalid", code)


def test_modes_hold():
    assert tried({}, WATER, "organic").faults[0].code == "not-organic"
    assert "Fe" not in dict(set_view(load_rules(["junior"])).tiles)


@settings(max_examples=400)
@given(
    st.lists(
        st.sampled_from(["H", "O", "C", "N", "S", "I", "F", "P", "Cl", "Si", "Co*", "O*", "B*", "I*"]),
        min_size=2,
        max_size=5,
    )
)
def test_tiles_are_never_read_as_other_tiles(tiles):
    """C and O must not become Co, nor H O H the listed H2O."""
    assume(not Counter("*" if "*" in tile else tile for tile in tiles) - Counter(STANDARD.counts))
    new = {f"{column}8": tile for column, tile in zip("GHIJK", tiles, strict=False)}
    verdict = tried({}, new)
    listed = load_reference().find(tuple(tile.rstrip("*") for tile in tiles))
    assert verdict.status == ("valid" if listed else "invalid")
    assert verdict.details["board"] == board(new if listed else {})
