"""Arbitrary text, and samples with arbitrary damage, give only verdicts. A bug or a hang fails."""

import json
import os
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee import api
from referee.api import Status
from referee.app import GAMES
from referee.core import limits

SAMPLES = Path(__file__).parents[2] / "samples"
RECORDS = [path.read_text("utf-8") for path in sorted(SAMPLES.glob("*.txt"))]
HOUSE_RULES = {
    "scrabble": "tiles:\n  H: {count: 30, points: 1}\n  O: {count: 30, points: 2}\nfull_reaction: 15\n"
    "any_order: false\ncompounds:\n  - {formula: XeF2, name: xenon difluoride}\n  - NO\n",
    "molecule": "coin: 21 mm\ntouch_tolerance: 20%\n",
}
FORMULAS = ["Ca(OH)2", "Na+Cl-", "CuSO4·5H2O", "SO4^2-", "H-H-O", "h2o(l)"]
MOVES = ["b1 fire", "water a2", "2: c1 E"]
AWKWARD = [
    *"0²٣½İß*()[]{},:#.-+&!?|'\"",
    *["-1", "00", "1e999", "nan", "inf", "//", "*a", "&a", "<<", "!!python/object"],
    *["9" * 30, "9" * 1500, "\n", "\t", " ", "\x1b", "\x85", "\u2028", ""],
]


@st.composite
def damaged(draw, texts):
    """One of the texts with a few words replaced, by awkward ones or by words of the others."""
    words = re.findall(r"\w+|\W", draw(st.sampled_from(texts)))
    others = sorted({*re.findall(r"\w+|.+\n", "\n".join(texts)), *words})
    for _ in range(draw(st.integers(1, 4))):
        word = draw(st.sampled_from(AWKWARD) | st.sampled_from(others) | st.text(max_size=4))
        words[draw(st.integers(0, len(words) - 1))] = word
    return "".join(words)


@st.composite
def stretched(draw, texts):
    """One of the texts with a short piece repeated to fill a line, which makes a poor pattern backtrack."""
    text = draw(st.sampled_from(texts))
    start = draw(st.integers(0, len(text) - 1))
    own = text[start : start + draw(st.integers(1, 5))].replace("\n", " ")
    piece = draw(st.just(own) | st.text(" \t|+-.,:=(1aH*", min_size=1, max_size=5))
    spoiler = draw(st.sampled_from(["", "!", "+1", "\n"]))
    return text[:start] + piece * (draw(st.sampled_from([150, 1800])) // len(piece)) + spoiler + text[start:]


def assert_sound(verdict, lines=None):
    assert verdict.summary
    assert bool(verdict.faults) == (verdict.status in (Status.INVALID, Status.UNREADABLE))
    assert all(fault.code and fault.message for fault in verdict.faults)
    assert all(1 <= fault.line <= lines for fault in verdict.faults if lines and fault.line is not None)
    assert json.loads(json.dumps(verdict.to_json(), allow_nan=False))["status"] == verdict.status


def judge(text, **where):
    verdict = api.judge_text(text, **where)
    assert_sound(verdict, len(f"{text}.".splitlines()))
    return verdict


@given(st.binary())
def test_any_bytes(data):
    assert api.judge_text(data).status == Status.UNREADABLE


@given(st.sampled_from([*GAMES]), st.sampled_from(["", "players: A, B\n", "players: A, B\nA: "]), st.text())
def test_any_text_below_a_header(game, header, text):
    judge(f"game: {game}\n{header}{text}")


@settings(max_examples=500)
@given(damaged(RECORDS) | stretched(RECORDS))
def test_damaged_records(text):
    judge(text, folder=SAMPLES)


@pytest.mark.parametrize("game", HOUSE_RULES)
@given(data=st.data())
def test_damaged_house_rules(tmp_path_factory, game, data):
    folder = tmp_path_factory.getbasetemp()
    rules = data.draw(st.text() | damaged([HOUSE_RULES[game]]) | stretched([HOUSE_RULES[game]]))
    (folder / "rules.yaml").write_bytes(rules.encode(errors="replace"))
    judge(f"game: {game}\nplayers: A, B\nrules: rules.yaml", folder=folder)


@given(st.text() | damaged(FORMULAS) | stretched(FORMULAS))
def test_any_formula(typed):
    assert_sound(api.check_formula(typed, modes=["ion"]))


@given(st.text() | damaged(MOVES) | stretched(MOVES))
def test_any_move(typed):
    assert_sound(api.step("F1 . .\n. # A2", typed))


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("\n" * (limits.TEXT_BYTES + 1), "2 MB"),
        ("game: scrabble\n" + "A" * 2001, "2,000"),
        ("game: scrabble\nplayers: A, B\nA: 8H " + "(" * 9 + "H2O" + ")" * 9, "8"),
        ("game: scrabble\nplayers: A, B\nA: 8H H1000", "999"),
        ("game: elementis\nboard:\n" + ". .\n" * 27, "26"),
        ("game: molecule\nplayers: a, b\n" + "a: 5\nb: 5\n" * 251, "500"),
    ],
    ids=["size", "line", "brackets", "count", "board", "atoms"],
)
def test_past_a_limit_the_refusal_states_it(text, limit):
    verdict = judge(text)
    assert verdict.status == Status.UNREADABLE and re.search(rf"\b{limit}\b", verdict.summary)


@pytest.mark.skipif(os.name != "posix", reason="needs a timer of processor time")
def test_the_deadline_ends_a_pattern_that_backtracks(deadline):
    with pytest.raises(BaseException, match="no answer"):
        deadline(re.fullmatch, 0.05)("(a+)+", "a" * 60 + "!")
