from collections import Counter

import pytest

from referee.app.scrabble.formulas import load_rules
from referee.scrabble.rules.premiums import CLASSIC

WATER = "Ada: 8G H2O"


def test_the_classic_board_has_its_premiums_in_every_symmetry():
    rows = CLASSIC.split()
    assert Counter("".join(rows)) == {"T": 8, "D": 17, "t": 12, "d": 24, ".": 164}
    assert rows == rows[::-1] == ["".join(column) for column in zip(*rows, strict=True)]


@pytest.mark.parametrize(
    ("modes", "tiles"), [([], 120), (["organic"], 120), (["junior"], 113), (["organic", "junior"], 118)]
)
def test_the_size_of_the_bag(modes, tiles):
    assert sum(load_rules(modes).tiles.counts.values()) == tiles


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ([WATER], [6]),
        (["Ada: H6 H2O"], [6]),
        (["Ada: 8D CH4"], [12]),  # (1×2 + 4) × 2
        (["Ada: 8D C*H4"], [8]),  # a blank on the premium
        ([WATER, "Ben: I7 COO*"], [6, 3]),
        ([WATER, "Ben: 8G H2O2"], [6, 4]),  # the centre counts once
        ([WATER, "Ben: 7G H2"], [6, 3 + 3 + 2]),  # parallel: G7 doubles in both directions
        ([WATER, "Ben: J8 O2"], [6, 2 + 4]),  # a hook makes H2O2
        ([WATER, "Ben: 9I O"], [6, 3]),  # one tile, and only the line the other way
        (["Ada: 8G H2O*", "Ben: I7 CO2"], [4, 4]),  # a blank stays at 0
        (["Ada: 8G H2O*", "Ben: I7 CO*O"], [4, 4]),  # and may be starred again
        (["Ada: 8E H2SO4"], [16 + 15]),
        (["Ada: 8H Xe*F2"], [12]),
        (["Ada: 8D Ca(OH)2"], [(6 + 4) * 2]),
    ],
)
def test_scores(scores, lines, expected):
    assert scores(*lines) == expected


def test_premiums_multiply_each_other_but_not_the_bonuses(scores):
    rows = ["." * 15] * 15
    rows[7] = "....T.tD......."
    house = "premiums:\n" + "".join(f"  - {row}\n" for row in rows) + "biology: [H2SO4]"
    assert scores("Ada: 8E H2SO4", house=house, mode="biology") == [(2 + 2 * 3 + 4) * 3 * 2 + 5 + 15]


@pytest.mark.parametrize(
    ("lines", "code"),
    [
        (["Ada: 7G H2O"], "off-centre"),
        (["Ada: 8H H"], "lone-tile"),
        (["Ada: 8N H2O"], "off-board"),
        (["Ada: H14 H2O"], "off-board"),
        (["Ada: 16H H2O"], "off-board"),
        (["Ada: 8P H2O"], "off-board"),
        (["Ada: 8A C2H6"], "too-many-tiles"),
        (["Ada: 8G NaCl2"], "not-listed"),
        (["Ada: 8G ClNa"], "wrong-order"),
        (["Ada: 8G XeF2"], "no-such-tile"),
        (["Ada: 8G Fe2O3"], "no-such-tile"),
        (["Ada: 8G C*H*4"], "no-such-tile"),
        ([WATER, "Ben: 1A H2O"], "not-joined"),
        ([WATER, "Ben: 9J O2"], "not-joined"),  # corner to corner
        ([WATER, "Ben: 8G H2O"], "no-new-tile"),
        ([WATER, "Ben: G8 CO2"], "square-taken"),
        ([WATER, "Ben: I7 CO*O"], "square-taken"),
        ([WATER, "Ben: 8I O2"], "not-whole"),
        ([WATER, "Ben: 8E H2"], "not-whole"),
        ([WATER, "Ben: J8 NaCl"], "not-listed"),  # H2ONa
        ([WATER, "Ada: I7 CO2"], "out-of-turn"),
    ],
)
def test_an_illegal_play_ends_the_replay(refusal, lines, code):
    assert refusal(*lines, "Ada: 1A Xx +1") == ("invalid", (code, 4 + len(lines)))


def test_a_bad_cross_formula_is_named_with_its_place(judge):
    assert "H2ONa at 8G" in judge(WATER, "Ben: J8 NaCl").faults[0].message


def test_the_edges_do_not_wrap_round(scores):
    house = "compounds: [H8, H7, H6]\ntiles: {H: {count: 60, points: 1}}\nfull_reaction: 0"
    lines = ["Ada: 8H H7", "Ben: 8H H8", "Ada: H2 H7", "Ben: 2B H7", "Ada: B2 H8", "Ben: 9A H2"]
    # A9 follows O8 in reading order, and is not beside it.
    assert scores(*lines, house=house)[-1] == 2


def test_a_wrong_score_is_a_fault_and_the_replay_goes_on(judge):
    verdict = judge("Ada: 8G H2O +7", "Ben: I7 CO2 +5 total 5", "Ada: pass total 7")
    assert [(fault.code, fault.line) for fault in verdict.faults] == [("wrong-score", 5)]
    assert "(H 1 + H 1 + O 1) × 2 = 6" in verdict.faults[0].message
    assert verdict.scores == {"Ada": 6, "Ben": 5}
