import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee import api
from referee.scrabble.notation.move import parse_move, write_move
from referee.scrabble.rules.move import Move

ROOT = Path(__file__).parents[2]
REAL_GAMES = sorted((ROOT.parent / "shared/scrabble/games").glob("*.txt"))


@pytest.mark.parametrize(
    "line",
    [
        "Ada: 8G H2O +6",
        "ADA: 8g h2o +6",
        "1. Ada:\t8G\tH₂O\t+6  // water",
        "Ada: 8G H H O + 6",
        "Ada: 8G H-H-O 6",
        "Ada: 8G H2O+6",
        "Ada: 08G H2O(l), +6, Total: 6.",
        "Ada: 8G H2O time 12 s rack h h o o c na ? +6 points",
        "Ada: 8G HHO +6 rack HHOOCNa*",
        "Ada: 8G H2O +6 rack H2O2CNa* time 0:45",
        "Ada: plays 8G H2O for 6 points",
        "Ada: 8G H2O (6)",
        "Ada: G8 across H2O (+6)",
    ],
)
def test_a_play_as_people_write_it(scores, refusal, line):
    assert scores(line) == [6]
    assert refusal(line.replace("6", "7", 1)) == ("invalid", ("wrong-score", 5))


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("8G H2O", "bad-turn"),
        ("Cy: pass", "unknown-player"),
        ("Ada: H2O", "bad-turn"),
        ("Ada: 8G", "bad-turn"),
        ("Ada:", "bad-turn"),
        ("Ada: exchange", "bad-turn"),
        ("Ada: 8G H2O +6 +6", "bad-turn"),
        ("Ada: 8G H2O +6 well done", "bad-turn"),
        ("Ada: 8G H2O rack H,Q", "bad-tiles"),
        ("Ada: 8G cocl2", "ambiguous"),
        ("Ada: 8G Xx2", "unknown-element"),
        ("seed: many", "bad-value"),
    ],
)
def test_a_line_that_is_not_understood(refusal, line, code):
    assert refusal(line) == ("unreadable", (code, 5))


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("G8 across H2O", "8G H2O"),
        ("8g H2O down, 6", "G8 H2O +6"),
        ("swap H2,na", "exchange H,H,Na"),
        ("pass time 1:05", "pass time 65"),
        ("8G Ca(OH)2", "8G Ca(OH)2"),
        ("8G Mg2+ O2- 16", "8G Mg2+ O2- +16"),
    ],
)
def test_other_words_for_a_move(typed, plain):
    assert write_move(parse_move(typed)) == plain


@pytest.mark.parametrize("players", ["Ada", "A, B, C, D, E", "Ada, ada"])
def test_two_to_four_players(refusal, players):
    assert refusal(players=players) == ("unreadable", ("bad-players", 2))


def test_a_record_without_its_game_line_is_recognised():
    assert api.judge_text("players: Ada, Ben\nAda: H8 H2O").scores == {"Ada": 6, "Ben": 0}


def test_house_rules_named_as_on_windows(tmp_path):
    (tmp_path / "club").mkdir()
    (tmp_path / "club/house.yaml").write_text("any_order: true")
    text = "game: scrabble\nplayers: A, B\nrules: club\\House.YAML\nA: 8G ClNa"
    assert api.judge_text(text, folder=tmp_path).status == "valid"


def test_the_samples():
    valid, faulty = (api.judge_file(ROOT / f"samples/scrabble-{name}.txt") for name in ("valid", "faulty"))
    assert (valid.status, valid.finished) == ("valid", True)
    assert [fault.code for fault in faulty.faults] == ["wrong-score", "not-listed"]


@pytest.mark.skipif(not REAL_GAMES, reason="the real games are not part of the project")
@pytest.mark.parametrize("path", REAL_GAMES, ids=lambda path: path.stem)
def test_real_games_are_valid_and_any_changed_score_is_found(path):
    lines = path.read_text().splitlines()
    assert api.judge_file(path).faults == ()
    for at, line in enumerate(lines):
        if claim := re.fullmatch(r"(.* \+)(\d+)", line):
            changed = [*lines[:at], f"{claim[1]}{int(claim[2]) + (-1) ** at}", *lines[at + 1 :]]
            faults = api.judge_text("\n".join(changed), folder=path.parent).faults
            assert [(fault.code, fault.line) for fault in faults] == [("wrong-score", at + 1)]


counts = st.none() | st.integers(0, 999)
racks = st.lists(st.sampled_from(["H", "O", "Na", "No", "*"]), min_size=1, max_size=7)


@given(
    st.sampled_from(["8G", "O15"]), st.sampled_from(["H2O", "COO*", "Na+Cl-"]), counts, counts, racks, counts
)
def test_a_move_reads_back_however_it_is_spaced(square, formula, score, total, rack, seconds):
    move = Move("play", None, square, formula, (), score, total, rack, seconds)
    assert parse_move(write_move(move)) == parse_move(write_move(move).replace(" ", "  ")) == move


WORDS = "8G H8 I7 15O H2O O2 CO2* NaCl2 Na+Cl- H +6 3 total rack time pass exchange challenge left H,H,O *"
words = st.sampled_from(WORDS.split())
turns = st.tuples(
    st.sampled_from(["Ada:", "Ben:", "result:", "rules:", ""]), st.lists(words | st.text(), max_size=4)
)


@given(st.sampled_from(["none", "challenge, ion", "speed, junior"]), st.lists(turns, max_size=6))
def test_any_text_gets_a_verdict(mode, lines):
    text = "\n".join(" ".join([name, *rest]) for name, rest in lines)
    verdict = api.judge_text(f"game: scrabble\nplayers: Ada, Ben\nmode: {mode}\n{text}")
    assert (verdict.status == "valid") == (not verdict.faults)


def test_a_score_before_its_bonus_is_not_taken_into_the_formula(refusal, scores):
    assert refusal("Ada: CH3CHO 14 +15", mode="challenge") == ("unreadable", ("bad-turn", 5))
    assert scores("Ada: 8G CO 2 +6") == [6]


@pytest.mark.parametrize("line", ["accept NaCl2 and NaCl3", "accept NaCl2, NaCl3", "Ada: accept NaCl2 NaCl3"])
def test_a_second_formula_is_not_taken_for_the_name_of_an_accepted_one(judge, line):
    assert 'an "accept" line of its own' in judge(line).faults[0].message
    assert judge("accept C2H3Cl PVC", "accept NaCl2 Na salt").status == "valid"


def test_a_winner_is_typed_at_the_prompt_and_another_setting_is_no_player(scrabble):
    scrabble("new", "game.txt", "--players", "Ada,Ben")
    for typed in ("8G H2O", "end"):
        scrabble("play", "game.txt", typed)
    assert scrabble("play", "game.txt", "winner: Ben").exit_code == 1
    assert scrabble("play", "game.txt", "winner: Ada").exit_code == 0
    assert Path("game.txt").read_text().endswith("end\nwinner: Ada\n")
    assert "at the top of the record" in scrabble("play", "game.txt", "rounds: 1").output
