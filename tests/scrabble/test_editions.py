"""Adding compounds, and games that were played before they were added. No release lists NaCl3 or KCl3."""

from pathlib import Path

import pytest

from referee import api

GROWN = "compounds: [{formula: NaCl3, ions: [Na+, Cl3^-], biological: true}, KCl3, CoS7]"


def test_the_referee_writes_the_ruling(scrabble):
    typed = "8G NaCl3\nchallenge\nadd NaCl3 sodium trichloride\n8G NaCl3\nchallenge\n"
    output = scrabble("table", "g.txt", "--players", "Ada,Ben", "--mode", "challenge", input=typed).stdout
    assert "NaCl3 (sodium trichloride): " in output
    lines = Path("g.txt").read_text().splitlines()
    assert lines[-3::2] == ["Ben: challenge upheld", "Ada: challenge failed"]
    verdict = api.judge_file("g.txt")
    assert (verdict.status, verdict.scores) == ("valid", {"Ada": 0, "Ben": 16})
    assert "now lists it" in verdict.notes[0]


def test_a_ruling_stands_against_the_reference(judge):
    verdict = judge("Ada: 8G NaCl3", "Ben: challenge failed", "Ada: pass", mode="challenge")
    assert (verdict.status, verdict.scores["Ada"]) == ("valid", 16)
    assert "ruling" in verdict.notes[0]


@pytest.mark.parametrize(
    ("lines", "table"),
    [
        (["Ada: 8G NaCl3 +16 total 16", "Ben: challenge", "Ben: 8G H2O +6"], {}),
        (["Ada: 8G NaCl3", "Ben: challenge", "Ben: 8G KCl3", "Ada: challenge", "Ada: pass total 0"], {}),
        (["Ada: 8G NaCl3", "Ben: challenge", "result: Ada 0, Ben 0"], {}),
        (["Ada: 8G NaCl3", "Cy: challenge", "Ben: 8G H2O", "Cy: pass"], {"players": "Ada, Ben, Cy"}),
        (["Ada: NaCl3 16", "Ben: challenge", "Ben: H2O 6"], {}),
        (["edition: 2", "Ada: 8G NaCl3 +16 total 16", "Ben: pass"], {"mode": "challenge, ion"}),
        (["Ada: 8G NaCl3 +16", "Ben: challenge upheld", "Ben: pass"], {"mode": "challenge, ion"}),
    ],
)
def test_a_valid_game_stays_the_same_when_compounds_are_added(judge, lines, table):
    table = {"mode": "challenge", **table}
    before, after = judge(*lines, **table, house=""), judge(*lines, **table, house=GROWN)
    assert (before.status, after.status, after.scores) == ("valid", "valid", before.scores)


@pytest.mark.parametrize(
    ("lines", "mode", "points"),
    [
        (["Ada: 8G NaCl3 +16", "Ben: pass"], "challenge, ion", 20),
        (["Ada: 8G NaCl3 total 16", "Ben: pass"], "challenge, ion", 20),
        (["Ada: 8G NaCl3 +16 total 16", "Ben: pass"], "challenge, ion", 20),
        (["Ada: 8G NaCl3", "Ben: pass", "result: Ada 16"], "challenge, biology", 21),
    ],
)
def test_a_typed_score_that_leaves_out_a_house_compound_may_be_a_slip(judge, lines, mode, points):
    verdict = judge(*lines, mode=mode, house=GROWN)
    assert (verdict.status, verdict.scores["Ada"]) == ("unsure", 16)
    assert verdict.notes[0].fields == {"formula": "NaCl3", "line": 5, "points": points}
    assert '"accept NaCl3"' in verdict.notes[0]
    settled = judge(*lines[:2], "accept NaCl3", *lines[2:], mode=mode, house=GROWN)
    assert (settled.status, settled.scores["Ada"]) == ("valid", 16)


def test_a_game_that_the_referee_kept_stays_valid_when_a_compound_is_added_in_it(scrabble):
    Path("house.yaml").write_text("")
    options = ("--players", "Ada,Ben", "--mode", "challenge,ion", "--rules", "house.yaml")
    scrabble("table", "g.txt", *options, input="8G NaCl3\n")
    Path("house.yaml").write_text(GROWN)
    scrabble("play", "g.txt", "G8 NaCl3")
    verdict = api.judge_file("g.txt")
    assert (verdict.status, verdict.scores) == ("valid", {"Ada": 16, "Ben": 12})


def test_small_letters_keep_their_reading(judge):
    before, after = (judge("Ada: 8G co2", house=house) for house in ("", "compounds: [Co2]"))
    assert (after.status, after.scores) == ("valid", before.scores)
    assert judge("Ada: 8G cocl2", house=GROWN).status == "unreadable"


def test_what_was_always_listed_gets_no_such_benefit(refusal):
    for formula in ("H2O", "KCl"):
        lines = [f"Ada: 8G {formula}", "Ben: challenge", "Ben: pass"]
        assert refusal(*lines, mode="challenge", house="compounds: [KCl]") == ("invalid", ("out-of-turn", 7))


def test_adding_to_a_game_brings_no_other_house_rule(scrabble):
    Path("house.yaml").write_text("full_reaction: 99\n")
    scrabble("new", "g.txt", "--players", "Ada,Ben")
    scrabble("add", "NaCl3", "--game", "g.txt")
    assert "rules: house-2.yaml" in Path("g.txt").read_text()
    assert Path("house.yaml").read_text() == "full_reaction: 99\n"
    Path("list.txt").write_text("eggs\n")
    assert scrabble("add", "KCl3", "--game", "list.txt").exit_code == 2
    assert Path("list.txt").read_text() == "eggs\n"


@pytest.mark.parametrize(
    ("play", "table"),
    [
        # Each was valid for these points in release 0.1, where the group's entry had no ions or marks.
        ("8G NaCNS +14", {"mode": "ion", "house": "compounds: [NaCNS]"}),
        ("8G NCSH +12", {"mode": "organic", "house": "compounds: [NCSH]"}),
        ("8G FeN +28", {"mode": "ion", "house": "reference: valence"}),
    ],
)
def test_a_compound_keeps_the_marks_that_it_was_played_with(judge, play, table):
    verdict = judge(f"Ada: {play}", **table)
    assert (verdict.status, verdict.scores["Ada"]) == ("unsure", int(play.partition("+")[2]))
    assert verdict.notes[0].fields == {"edition": 1, "formula": play.split()[1], "line": 5}


def test_a_new_game_gets_the_new_marks(judge, refusal):
    assert judge("Ada: 8G NaCNS", mode="ion", house="compounds: [NaCNS]").scores["Ada"] == 18
    assert refusal("Ada: 8G NaCNS +14", mode="ion") == ("invalid", ("wrong-score", 5))
    assert refusal("Ada: 8G NaCl +8", mode="ion", house="compounds: [NaCl]") == (
        "invalid",
        ("wrong-score", 5),
    )


def test_adding_after_a_challenge_says_how_to_rule_again(scrabble):
    typed = "8G NaCl3\nchallenge\nadd NaCl3\nundo\nchallenge\n"
    output = scrabble("table", "g.txt", "--players", "Ada,Ben", "--mode", "challenge", input=typed).stdout
    assert "undo it and challenge again" in output
    assert api.judge_file("g.txt").scores == {"Ada": 16, "Ben": 0}


def test_a_compound_of_a_later_edition_names_that_edition_and_can_be_accepted():
    start = "game: scrabble\nplayers: Ada, Ben\nedition: 1\n"
    assert '"edition: 2"' in api.judge_text(f"{start}Ada: 8G AlOCl\n").faults[0].message
    assert api.judge_text(f"{start}accept: AlOCl\nAda: 8G AlOCl\n").status == "valid"
