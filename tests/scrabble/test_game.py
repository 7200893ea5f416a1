"""The game in memory, and the rulings on `accept`, editions, rounds, the exchange and `share_a_tile`."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee import api
from referee.app.games import read_game
from referee.app.scrabble import views
from referee.app.scrabble.formulas import load_rules
from referee.app.scrabble.games import Setup, check, game_on, move_of, new_game, with_tiles, write_position
from referee.core.verdict import RefereeError

MOVES = [
    *(
        "8G H2O",
        "I7 CO2",
        "G8 HCl",
        "8G NaCl3",
        "G8 NaCl",
        "8G H2O2",
        "7I CCl4 +1",
        "8G H2O rack H,H,O,O,C,Na,K",
    ),
    *("pass", "exchange 2", "exchange H,O", "challenge", "accept NaCl3", "end", "left H7", "left O7"),
]


@given(st.sampled_from(["", "challenge", "challenge, ion"]), st.lists(st.sampled_from(MOVES), max_size=14))
def test_a_move_is_made_whole_or_not_at_all_and_is_taken_back_exactly(mode, typed):
    def state():
        return (
            game.verdict(),
            views.view(game),
            repr(game.position.stock.racks),
            dict(game.position.stock.hidden),
        )

    game, states = new_game(Setup("Ada, Ben", [mode], rounds=3), Path()), []
    for move in map(game.parse_move, typed):
        before, tried = state(), game.try_move(move)
        assert state() == before
        try:
            game.push(move)
            states.append(before)
            assert tried.status == "valid"
        except RefereeError:
            assert (state(), tried.status) == (before, "invalid")
    assert read_game(game.write_record(), Path()).verdict() == game.verdict()
    for before in reversed(states):
        game.pop()
        assert state() == before


def test_accept_counts_from_its_line_on_and_in_no_other_game(scores, refusal):
    assert (
        scores("accept NaCl3", "Ada: 8G NaCl3") == scores("Ben: accept nacl3 salty", "Ada: 8G NaCl3") == [16]
    )
    assert (
        refusal("Ada: 8G NaCl3", "accept NaCl3") == refusal("Ada: 8G NaCl3") == ("invalid", ("not-listed", 5))
    )
    assert refusal("accept Na") == ("invalid", ("lone-tile", 5))
    assert refusal("accept Qq")[0] == refusal("accept")[0] == "unreadable"


def test_accept_is_a_move_that_costs_no_turn(scrabble):
    output = scrabble("table", "g.txt", "--players", "Ada,Ben", input="accept nacl3 salty\n8G NaCl3\n").stdout
    assert "NaCl3 (salty)" in output
    assert Path("g.txt").read_text().endswith("edition: 2\naccept NaCl3 salty\nAda: 8G NaCl3 +16 total 16\n")
    game = read_game(Path("g.txt").read_text(), Path())
    assert check(game, "NaCl3").status == "valid"
    game.pop(), game.pop()
    assert check(game, "NaCl3").status == "invalid"


def test_a_compound_accepted_before_the_challenge_stands(judge):
    assert judge("Ada: 8G NaCl3", "accept NaCl3", "Ben: challenge", mode="challenge").scores["Ada"] == 16


def test_adding_to_the_house_rules_in_mid_game_spoils_no_recorded_score(scrabble):
    scrabble("new", "g.txt", "--players", "Ada,Ben", "--mode", "challenge,biology")
    scrabble("play", "g.txt", "8G NaCl3")
    scrabble("add", "NaCl3", "--biological", "--game", "g.txt")
    scrabble("play", "g.txt", "G8 NaCl3")
    verdict = api.judge_file("g.txt")
    assert (verdict.status, verdict.scores) == ("valid", {"Ada": 16, "Ben": 2 + 4 + 2 + 2 + 5})


def test_a_record_that_is_right_only_under_an_old_edition_is_unsure(judge, refusal):
    """Edition 1 had no structural formulas."""
    lines = ["Ada: 8G HOCH3", "Ben: challenge", "Ben: 8G H2O", "end"]
    verdict = judge(*lines, mode="challenge")
    assert (verdict.status, verdict.scores, verdict.winners) == ("unsure", {"Ada": 0, "Ben": 6}, ("Ben",))
    (note,) = verdict.notes
    assert (note.code, note.fields) == ("old-edition", {"edition": 1, "formula": "HOCH3", "line": 5})
    assert refusal(*lines, "edition: 1", mode="challenge") == ("valid",)
    assert refusal(*lines, "edition: 2", mode="challenge") == ("invalid", ("out-of-turn", 7))
    assert refusal("edition: 1", "Ada: 8G HOCH3")[0] == "invalid"
    assert refusal("edition: 3") == ("unreadable", ("bad-value", 5))


def test_rounds_end_the_game_as_end_does(judge, refusal):
    lines = ["rounds: 2", "Ada: 8G H2O", "Ben: I7 CO2", "Ada: pass", "Ben: G8 HCl"]
    assert not judge(*lines[:-1]).finished
    assert (judge(*lines).finished, judge(*lines).winners) == (True, ("Ben",))
    assert refusal(*lines, "Ada: pass") == ("invalid", ("game-over", 10))
    assert judge(*lines, "Ada: left H7", "Ben: left O6").scores == {"Ada": -1, "Ben": 4}
    assert judge("rounds: 1", "Ada: 8G H2O", "Ben: challenge", mode="challenge").winners == ("Ada",)
    assert (
        judge("rounds: 1", "Ada: pass", "Ben: 8G K2", "Ada: challenge", mode="challenge").scores["Ben"] == 0
    )
    assert refusal("rounds: 0") == ("unreadable", ("bad-value", 5))


def test_the_last_round_of_a_dealt_game_shows_the_racks(scrabble):
    scrabble("table", "g.txt", "--players", "Ada,Ben", "--seed", 2, "--rounds", 1, input="pass\nexchange H\n")
    assert Path("g.txt").read_text().count(": left ") == 1 and api.judge_file("g.txt").finished
    assert len(scrabble("undo", "g.txt").stdout.splitlines()) == 2


def test_a_dealt_exchange_may_draw_its_own_tiles_from_a_low_bag(scrabble):
    Path("house.yaml").write_text("tiles: {H: {count: 15, points: 1}}")
    scrabble("new", "g.txt", "--players", "Ada,Ben", "--seed", 1, "--rules", "house.yaml")
    assert scrabble("play", "g.txt", "exchange H,H,H").exit_code == 0
    assert "1 tile in the bag" in (shown := scrabble("play", "g.txt", "pass").stdout)
    assert "rack: H H H H H H H" in shown


def test_share_a_tile_wants_an_old_tile_in_the_formula(scores, refusal, scrabble):
    strict = "share_a_tile: true"
    assert scores("Ada: 8G H2O", "Ben: J8 O2") == [6, 6]
    assert refusal("Ada: 8G H2O", "Ben: J8 O2", house=strict) == ("invalid", ("not-joined", 6))
    assert scores("Ada: 8G H2O", "Ben: I7 CO2", house=strict) == [6, 5]
    Path("g.txt").write_text("players: Ada, Ben\nrules: house.yaml\nAda: 8G H2O\n")
    for hint in scrabble("hint", "g.txt", "--rack", "O,O,H", "--json").reports[0]["hints"]:
        assert scrabble("try", hint["play"], "--board", "g.txt").exit_code == 0


@pytest.mark.parametrize(("across", "square"), [(None, "8G"), (True, "8G"), (False, "J7")])
def test_one_tile_is_played_in_the_direction_that_was_chosen(across, square):
    game = with_tiles(game_on(None, load_rules()), ["8G H2O", "J7 O"])
    assert move_of(game, {"J8": "O"}, across).square == square
    assert move_of(game, {"G9": "Cl"}, across).square == "G8"


def test_a_position_reads_back():
    game = with_tiles(game_on(None, load_rules(["ion"])), ["8G H2O*"])
    again = read_game(write_position(game), Path())
    assert (again.position.board, again.rules.modes) == (game.position.board, ("ion",))


def test_check_names_the_house_rules_that_have_the_compound(scrabble):
    scrabble("add", "NaCl3")
    result = scrabble("check", "NaCl3")
    assert (
        result.exit_code == 1
        and "--rules house.yaml" in result.stdout
        and "scrabble add" not in result.stdout
    )


def test_a_new_play_reads_back_where_the_square_stands_last(scrabble):
    Path("g.txt").write_text("players: Ada, Ben\ngame: scrabble\nAda: CO2 8F across 6\n")
    scrabble("play", "g.txt", "H8 O2")
    assert api.judge_file("g.txt").scores == {"Ada": 6, "Ben": 2}
