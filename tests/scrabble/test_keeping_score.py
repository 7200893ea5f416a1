import time
from pathlib import Path

import pytest

from referee import api
from referee.app.scrabble import views
from referee.app.scrabble.games import open_table
from referee.chem import ATOMIC_NUMBERS
from referee.cli.scrabble import table
from referee.scrabble.rules.bag import draw_for_start
from referee.scrabble.rules.tiles import STANDARD

GAME = Path("game.txt")
HEADER = "game: scrabble\nplayers: Ada, Ben\nedition: 2\n"


def turns():
    return [line for line in GAME.read_text("utf-8").splitlines() if line.startswith(("Ada", "Ben", "Cy"))]


@pytest.fixture
def started(scrabble):
    return lambda *options: scrabble("new", GAME, "--players", "Ada,Ben", *options)


def test_new_play_show_and_undo(scrabble, started):
    started()
    assert "Ada scores 6" in scrabble("play", GAME, "8g", "h2o").stdout
    scrabble("play", GAME, "Ben: I7 COO* // a blank")
    assert GAME.read_text() == HEADER + "Ada: 8G H2O +6 total 6\nBen: I7 COO* +3 total 3  // a blank\n"
    shown = scrabble("show", GAME, "--json").reports[0]
    assert ([row[8] for row in shown["board"][6:9]], shown["to_move"], shown["bag"]) == (
        ["C", "O", "O*"],
        "Ada",
        101,
    )
    assert " 8  3f  .   .   2t  .   .   H   H   O   ." in scrabble("show", GAME).stdout
    assert [scrabble("undo", GAME).exit_code for _ in range(3)] == [0, 0, 1]
    assert GAME.read_text() == HEADER


def test_new_overwrites_nothing_unasked(started):
    GAME.write_text("precious")
    assert (started().exit_code, GAME.read_text()) == (2, "precious")
    assert (started("--force").exit_code, GAME.read_text()) == (0, HEADER)


def test_new_names_the_house_rules_relative_to_the_record(scrabble):
    Path("games").mkdir()
    Path("house.yaml").write_text("any_order: true")
    scrabble("new", "games/one.txt", "--players", "Ada,Ben", "--rules", "house.yaml")
    scrabble("play", "games/one.txt", "8G ClNa")
    assert (
        Path("games/one.txt")
        .read_text()
        .endswith("rules: ../house.yaml\nedition: 2\nAda: 8G ClNa +8 total 8\n")
    )


@pytest.mark.parametrize(
    ("move", "status"),
    [("1A H2O", 1), ("8G NaCl2", 1), ("8G H2O +7", 1), ("left H", 1), ("what", 2), ("pass\nBen: pass", 2)],
)
@pytest.mark.parametrize("options", [(), ("--json",)])
def test_a_refused_move_leaves_the_file_untouched(scrabble, started, move, status, options):
    started()
    result = scrabble("play", GAME, move, *options)
    assert (result.exit_code, GAME.read_text()) == (status, HEADER)
    assert result.reports[0]["moves"] == [] if options else result.stdout.startswith("Not played: ")


def test_a_record_from_notepad_keeps_its_remarks(scrabble):
    GAME.write_text("Club night\r\ngame: scrabble // é\r\nplayers: Ada, Ben", "utf-16")
    scrabble("play", GAME, "pass")
    assert GAME.read_text("utf-16") == "Club night\ngame: scrabble // é\nplayers: Ada, Ben\nAda: pass\n"


def test_an_old_wrong_score_warns_and_an_illegal_line_blocks_until_undone(scrabble):
    GAME.write_text(HEADER + "Ada: 8G H2O +7\nBen: 1A O2\n")
    assert "game.txt:5: " in scrabble("play", GAME, "pass").stdout
    scrabble("undo", GAME)
    result = scrabble("play", GAME, "pass")
    assert (result.exit_code, turns()[-1]) == (0, "Ben: pass")
    assert "game.txt:4: " in result.stderr


def test_challenge_mode_gives_nothing_away(scrabble, started):
    started("--mode", "challenge")
    shown = scrabble("play", GAME, "8D Ca(OH)2").stdout + scrabble("show", GAME).stdout + GAME.read_text()
    assert "hydroxide" not in shown and "(OH)" not in shown
    assert "Ben loses a turn" in scrabble("play", GAME, "challenge").stdout


def test_with_three_players_the_challenger_is_named(scrabble):
    scrabble("new", GAME, "--players", "Ada,Ben,Cy", "--mode", "challenge")
    scrabble("play", GAME, "8G NaCl2")
    assert scrabble("play", GAME, "challenge").exit_code == 2
    assert "succeeds" in scrabble("play", GAME, "cy:", "challenge").stdout


def test_a_hint_can_be_played_for_its_score(scrabble, started):
    started()
    scrabble("play", GAME, "8G H2O")
    hints = scrabble("hint", GAME, "--rack", "H,H,O,O,C,Na,*", "--top", 3, "--json").reports[0]["hints"]
    assert len(hints) == 3 and hints[0]["score"] >= hints[1]["score"] >= hints[2]["score"]
    assert scrabble("play", GAME, hints[0]["play"], "--json").reports[0]["scores"]["Ben"] == hints[0]["score"]


def test_hint_needs_a_rack_and_says_when_it_is_impossible(scrabble, started):
    started()
    assert scrabble("hint", GAME).exit_code == 2
    assert "not Ada's rack" in scrabble("hint", GAME, "--rack", "Pb,Pb,O,O,O,H,H").stdout


def test_the_table_saves_each_turn_and_resumes(scrabble):
    first = scrabble("table", GAME, input="Ada, Ben\n8G H2O\n1A O2\ncheck O3\nhint O,C\nhelp\nI7 CO2\nundo\n")
    assert "Not played: 1A O2 touches no tile" in first.stdout and "ozone" in first.stdout
    assert turns() == ["Ada: 8G H2O +6 total 6"]
    second = scrabble("table", GAME, input="pass\n" * 4 + "left H,H,H,H,H,H,H\nleft O,O,O,O,O,O,O\nquit\n")
    assert "Ada wins with -1 point" in second.stdout
    assert api.judge_file(GAME).scores == {"Ada": -1, "Ben": -7}


def test_the_table_withholds_check_in_challenge_mode(scrabble, started):
    started("--mode", "challenge")
    shown = scrabble("table", GAME, input="check H2O\n8G NaCl2\nchallenge\n").stdout
    assert "water" not in shown and "The challenge succeeds" in shown


def test_a_whole_dealt_game_through_the_prompt(scrabble, monkeypatch):
    def player(prompt):
        game = open_table(GAME).game
        if not game.to_move:
            return "quit"
        hints = views.hints(game, 1).hints
        return hints[0].play if hints else "pass"

    monkeypatch.setattr(table, "ask", player)
    scrabble("table", GAME, "--players", "Ada,Ben,Cy", "--seed", 5, "--mode", "speed", "--reference", "card")
    verdict = api.judge_file(GAME)
    assert (verdict.status, verdict.finished, verdict.notes) == ("valid", True, ())
    assert len(turns()) > 15 and all(" rack " in line and " time " in line for line in turns()[:15])
    scrabble("undo", GAME)
    assert not api.judge_file(GAME).finished


def test_a_seed_deals_the_same_racks_and_only_those_can_be_played(scrabble, started):
    started("--seed", 7)
    rack = views.view(open_table(GAME).game).rack
    assert scrabble("play", GAME, "8G Pb*I*2").exit_code == 1
    assert scrabble("play", GAME, "exchange 2").exit_code == 2
    scrabble("play", GAME, f"exchange {','.join(rack)}")
    scrabble("play", GAME, "pass")
    assert views.view(open_table(GAME).game).rack != rack
    scrabble("undo", GAME)
    scrabble("undo", GAME)
    assert views.view(open_table(GAME).game).rack == rack


def test_the_lowest_atomic_number_starts_and_the_seats_keep_their_order():
    draws = [draw_for_start("ABCD", STANDARD, seed) for seed in range(30)]
    for drawn in draws:
        first, *others = map(ATOMIC_NUMBERS.get, drawn.values())
        assert first < min(others) and "".join(drawn) in "ABCDABC"
    assert len({next(iter(drawn)) for drawn in draws}) == 4


def test_running_out_of_time_passes_and_the_late_play_is_dropped(scrabble, started, monkeypatch):
    def slow_player(prompt):
        if turns():
            return None
        monkeypatch.setattr("referee.app.scrabble.clock.TURN_SECONDS", 60)
        for _ in range(1000):
            time.sleep(0.01)
            if turns():
                break
        return "8G H2O"

    started("--mode", "speed")
    monkeypatch.setattr("referee.app.scrabble.clock.TURN_SECONDS", 0.01)
    monkeypatch.setattr(table, "ask", slow_player)
    assert "Time is up, so Ada passes" in scrabble("table", GAME).stdout
    assert turns() == ["Ada: pass time 1"]


@pytest.mark.parametrize(
    ("typed", "players"),
    [
        ("Ada and Ben", "Ada, Ben"),
        ("Ada, Ben and Cy", "Ada, Ben, Cy"),
        ("Ada and Ben, Cy and Di", "Ada and Ben, Cy and Di"),
    ],
)
def test_players_as_people_list_them(scrabble, typed, players):
    scrabble("new", GAME, "--players", typed)
    assert GAME.read_text().splitlines()[1] == f"players: {players}"
