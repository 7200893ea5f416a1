"""Freehand rings touch where their strokes do, and a photo's typical ring may be its coin."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.molecule.rules.judgement import judge_sheet
from referee.molecule.rules.touches import RAYS, gap, outline, shape_of
from referee.molecule.sheet import Atom, Sheet, Tolerances


def oval(stretch, turn=0.0):
    return shape_of(1 + stretch * math.cos(2 * (math.tau * ray / RAYS - turn)) for ray in range(RAYS))


# With a diameter of 20 these are 23.6 by 16.4 mm.
WIDE, TALL = oval(0.18), oval(-0.18)


def fouls(*atoms, tolerances=Tolerances()):  # noqa: B008
    drawn = [Atom(n, "red", *place, error=0.2, shape=shape) for n, (*place, shape) in enumerate(atoms, 1)]
    return judge_sheet(Sheet(("red",), tuple(drawn)), tolerances)


@pytest.mark.parametrize(
    ("shape", "apart", "codes"),
    [
        (WIDE, 25, []),
        ("", 25, ["not-touching"]),
        (TALL, 21, ["not-touching"]),
        (TALL, 15.5, []),
        ("", 15.5, ["overlap"]),
        (WIDE, 19, ["overlap"]),
    ],
)
def test_gaps_and_overlaps_are_between_the_strokes(shape, apart, codes):
    assert list(fouls((5, 50, 50, 20, shape), (4, 50 + apart, 50, 20, shape)).fouls.values()) == codes


@pytest.mark.parametrize(("shape", "codes"), [(WIDE, ["off-paper"]), ("", []), (TALL, [])])
def test_the_edge_is_measured_to_the_stroke(shape, codes):
    assert list(fouls((5, 8, 50, 20, shape)).fouls.values()) == codes


@given(st.floats(0, 0.18), st.floats(0, 3.2), st.floats(0, 0.18), st.floats(0, 6.3), st.floats(21, 26))
def test_the_gap_agrees_with_the_nearest_points_of_the_outlines(first, turn, second, way, apart):
    a = Atom(1, "red", 5, 50, 50, 17, shape=oval(first, turn))
    b = Atom(2, "red", 4, 50 + apart * math.cos(way), 50 + apart * math.sin(way), 17, shape=oval(second))

    def dense(corners):
        sides = zip(corners, corners[1:] + corners[:1], strict=True)
        return [(x + (u - x) * t / 4, y + (v - y) * t / 4) for (x, y), (u, v) in sides for t in range(4)]

    theirs = dense(outline(b))
    nearest = min(math.dist(p, q) for p in dense(outline(a)) for q in theirs)
    assert gap(a, b) == gap(b, a) == pytest.approx(nearest, abs=0.3, rel=0.06)


def chain(*sizes):
    lefts = [20 + sum(sizes[:place]) for place in range(len(sizes))]
    return [
        (4 if left > 20 else 5, left + size / 2, 50, size, "")
        for left, size in zip(lefts, sizes, strict=True)
    ]


@pytest.mark.parametrize(("size", "word"), [(12, "smaller"), (29, "larger")])
def test_the_typical_ring_is_the_coin_of_a_photo_drawn_without_one(size, word):
    judgement = fouls(*chain(size, size * 0.9, size * 1.1, size))
    assert (judgement.faults, judgement.doubts, judgement.tolerances.coin) == ((), {}, size)
    assert word in judgement.sheet.notes[0]


def test_one_odd_ring_is_a_foul_by_the_typical_one():
    assert fouls(*chain(12, 12, 19, 12)).fouls == {3: "wrong-size"}


def test_a_coin_in_the_house_rules_is_kept():
    assert len(fouls(*chain(12, 12, 12), tolerances=Tolerances(coin_is_fixed=True)).fouls) == 3


def test_a_typed_sheet_is_held_to_the_penny(audited):
    assert audited("red: 5 at 50,50 size 12\nblue: 5 at 90,90 size 12").status == "invalid"
