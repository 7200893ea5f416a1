import re
from pathlib import Path

import pytest

from benchmarks.scrabble_games import self_play
from referee import api
from referee.app.games import read_game
from referee.app.scrabble.formulas import Agreed, load_rules
from referee.app.scrabble.games import game_on, read_position, try_typed, with_tiles
from referee.scrabble.rules.board import cells

REAL_GAMES = sorted((Path(__file__).parents[3] / "shared/scrabble/games").glob("*.txt"))
WATER = {"G8": "H", "H8": "H", "I8": "O"}


def rows(tiles=WATER, empty="."):
    return [[tiles.get(f"{column}{row}", empty) for column in "ABCDEFGHIJKLMNO"] for row in range(1, 16)]


def board(tiles=WATER, between=" ", empty="."):
    return "".join(between.join(row) + "\n" for row in rows(tiles, empty))


def labelled(between, empty="."):
    lines = [["", *"ABCDEFGHIJKLMNO"], *([str(n), *row] for n, row in enumerate(rows(empty=empty), 1))]
    return "".join(between.join(line) + "\n" for line in lines)


@pytest.fixture
def attempt(scrabble):
    def run(play, text=None, *options):
        if text is not None:
            Path("board.txt").write_text(text, encoding="utf-8")
            options += ("--board", "board.txt")
        result = scrabble("try", play, *options, "--json")
        (report,) = result.reports
        assert result.exit_code == ["valid", "invalid", "unreadable"].index(report["status"])
        return report

    return run


def outcome(report):
    return report["status"], report["points"], *(fault["code"] for fault in report["faults"])


def plays_on_bare_boards(text, folder, agreed):
    """For each play: the score that the record claims, and the verdict on the board before it."""
    lines = text.split("\n")
    for line, turn in read_game(text, folder).numbered_turns():
        if turn.placement:
            bare = "\n".join(" ".join(row) for row in cells(turn.board))
            play, score = re.search(r": (\S+ \S+) \+(\d+)", lines[line - 1]).groups()
            yield int(score), try_typed(read_position(bare, folder, agreed), play)


@pytest.mark.skipif(not REAL_GAMES, reason="the real games are not part of the project")
@pytest.mark.parametrize("path", REAL_GAMES, ids=lambda path: path.stem)
def test_every_real_play_gets_its_score_on_the_bare_board(path):
    agreed = Agreed(rules=path.with_name("rules.yaml"))
    tried = list(plays_on_bare_boards(path.read_text(), path.parent, agreed))
    assert len(tried) == len(re.findall(r" \+\d+", path.read_text()))
    for score, verdict in tried:
        assert (verdict.status, verdict.details["points"], verdict.notes) == ("valid", score, ())


def test_every_play_of_a_simulated_game_gets_its_score_on_the_bare_board():
    modes = ["ion", "biology"]
    tried = list(plays_on_bare_boards(self_play(2, modes, reference="card"), Path(), Agreed(modes)))
    assert len(tried) > 20
    assert all((verdict.status, verdict.details["points"]) == ("valid", score) for score, verdict in tried)


@pytest.mark.parametrize(
    "text",
    [
        board(),
        board(between=""),
        board().lower(),
        board(between=",", empty=""),
        board(between="\t", empty=""),
        board(between="; ", empty="-"),
        "Table 4, before the bell\n\n" + board(),
        "```\n" + board() + "```",
        labelled("   "),
        labelled(",", ""),
        labelled("\t", ""),
        "".join(f"|{line}|\n" for line in labelled("|", " ").splitlines()),
        "game: scrabble\nplayers: Ada, Ben\nboard:\n" + board(),
        "game: scrabble\nplayers: Ada, Ben\nAda: 8G H2O",
    ],
    ids=range(14),
)
def test_a_board_as_people_give_it(attempt, text):
    # C and the last O lie on double squares.
    assert outcome(attempt("I7 CO2", text)) == ("valid", 5)


def test_whatever_is_printed_as_a_board_can_be_pasted(scrabble, attempt):
    table = scrabble("table", "g.txt", "--players", "Ada,Ben", "--seed", "1", input="board\n").stdout
    assert outcome(attempt("8G H2O", table))[0] != "unreadable"
    played = scrabble("table", "h.txt", "--players", "Ada,Ben", input="8G H2O\n").stdout
    for text in (played, scrabble("show", "h.txt").stdout, scrabble("try", "8G H2O").stdout):
        assert outcome(attempt("I7 CO2", text)) == ("valid", 5)
    shown = scrabble("show", "h.txt").stdout
    assert api.judge_text(f"{shown}Ben: I7 CO2 +5 total 5").scores == {"Ada": 6, "Ben": 5}
    assert scrabble("try", "I7 CO2", "--board", "-", "--json", input=shown).reports[0]["points"] == 5


def test_every_faulty_row_is_named(attempt):
    lines = board().splitlines()
    lines[2], lines[7] = lines[2][2:], lines[7].replace("O", "0")
    report = attempt("I7 CO2", "\n".join(lines))
    assert [(fault["code"], fault["line"]) for fault in report["faults"]] == [
        ("bad-board", 3),
        ("bad-board", 8),
    ]
    assert "letter O" in report["faults"][1]["message"]


@pytest.mark.parametrize(
    "text", ["eggs\nmilk", board()[30:], board() * 2, labelled(" ").replace("\n9", "\n6")]
)
def test_what_is_not_one_whole_board_is_refused(attempt, text):
    assert outcome(attempt("I7 CO2", text)) == ("unreadable", 0, "bad-board")


def test_tiles_are_taken_as_they_lie(attempt):
    report = attempt("A1 NaCl", board({"A1": "Na", "B1": "Pb", "C1": "Pb", "O15": "H"}))
    assert outcome(report) == ("valid", 4)  # the triple square is used up
    assert "NaPb2 at 1A" in report["notes"][0] and "2 Pb tiles" in report["notes"][1]
    assert outcome(attempt("8G H2O", board({"A1": "Na"}))) == ("invalid", 0, "not-joined")
    assert outcome(attempt("A1 NaCl", board({"A1": "Na*"}))) == ("valid", 2)


def test_a_shifted_premium_mark_gets_a_note(attempt):
    assert "marks B1 as 3f" in attempt("I7 CO2", board(WATER | {"B1": "3f"}))["notes"][0]


def test_only_the_nearby_formulas_need_typing(attempt):
    assert outcome(attempt("C1 CO2", None, "--on", "3A H2O", "--on", "N14 K")) == ("valid", 3)
    assert outcome(attempt("C1 CO2", None, "--on", "3A H2O*, 1D Cl4")) == ("valid", 2 + 9)
    assert outcome(attempt("C1 CO2", None, "--on", "3A H2O", "--on", "A3 CO"))[2] == "bad-board"
    assert outcome(attempt("C1 CO2", None, "--on", "3O H2O"))[2] == "bad-board"
    assert outcome(attempt("J8 O2", board(), "--on", "9K K")) == ("invalid", 0, "not-listed")


def test_with_no_board_it_is_the_first_play(attempt):
    assert outcome(attempt("8G NaCl", None, "--mode", "ion")) == ("valid", 16)
    assert outcome(attempt("1A NaCl")) == ("invalid", 0, "off-centre")
    assert outcome(attempt("8G NaCl 9")) == ("invalid", 8, "wrong-score")
    assert outcome(attempt("NaCl 8")) == ("unreadable", 0, "bad-turn")


def test_a_record_adds_its_turn_and_racks_and_is_not_changed(attempt):
    text = "game: scrabble\nplayers: Ada, Ben\nAda: 8G H2O\nBen: pass rack C,O,H,H,H,H,H\nAda: pass\n"
    assert outcome(attempt("Ben I7 CO2", text)) == ("valid", 5)
    assert outcome(attempt("Ada: I7 CO2", text))[2] == "out-of-turn"
    assert outcome(attempt("G8 HCl", text))[2] == "not-on-rack"
    assert outcome(attempt("I7 CO2", text + "end"))[2] == "game-over"
    assert outcome(attempt("I7 CO2", text, "--mode", "organic"))[2] == "not-organic"
    assert Path("board.txt").read_text() == text


def test_challenge_mode_keeps_its_secret(attempt):
    valid, bluff = (attempt(f"8G {formula}", None, "--mode", "challenge") for formula in ("NaCl", "ClNa"))
    assert outcome(valid) == outcome(bluff) == ("valid", 8)
    assert "sodium" not in str(valid) and valid["notes"] == bluff["notes"] != []


def test_taking_over_in_mid_game(scrabble):
    Path("board.txt").write_text(board())
    scrabble(
        "table",
        "g.txt",
        "--players",
        "Ada,Ben",
        "--board",
        "board.txt",
        "--scores",
        "ada 6",
        input="Ben I7 CO2",
    )
    (report,) = scrabble("show", "g.txt", "--json").reports
    assert (report["scores"], report["bag"], report["to_move"]) == ({"Ada": 6, "Ben": 5}, 101, "Ada")
    assert scrabble("hint", "g.txt", "--rack", "Cl", "--json").reports[0]["hints"]
    scrabble("undo", "g.txt")
    assert scrabble("undo", "g.txt").exit_code == 1
    assert scrabble("show", "g.txt", "--json").reports[0]["board"] == rows()


def test_points_from_before_the_board_are_not_a_fault(judge):
    start = ["board:", *board().splitlines()]
    verdict = judge(*start, "Ben: I7 CO2 +5 total 45", "Ada: pass total 30", "Ben: pass total 45")
    assert (verdict.status, verdict.scores) == ("valid", {"Ada": 30, "Ben": 45})
    assert judge(*start, "Ben: I7 CO2", "result: Ada 30, Ben 45").faults[0].code == "scores-missing"
    assert judge("scores: Ben 39", *start, "Ben: I7 CO2 total 45").faults[0].code == "wrong-total"


def test_a_late_board_does_not_show_who_holds_how_many(judge):
    house = "tiles: {H: {count: 4, points: 1}, O: {count: 2, points: 1}, C: {count: 1, points: 1}}"
    lines = ["board:", *board().splitlines(), "Ben: I7 CO2"]
    assert not judge(*lines, house=house).finished
    verdict = judge(*lines, "Ada: left H,H", house=house)
    assert (verdict.scores, verdict.winners) == ({"Ada": -2, "Ben": 7}, ("Ben",))
    assert not judge(*lines, "Ada: left H", house=house).finished


def test_a_dealt_game_deals_no_tile_that_is_on_the_board(scrabble):
    Path("house.yaml").write_text("tiles: {H: {count: 2, points: 1}, O: {count: 30, points: 1}}")
    Path("board.txt").write_text(board())
    options = ("--players", "A,B", "--board", "board.txt", "--rules", "house.yaml", "--seed", "1")
    assert "rack: O O O O O O O" in scrabble("new", "g.txt", *options).stdout


def test_the_application_layer_gives_plain_views():
    trial = try_typed(with_tiles(game_on(None, load_rules()), ["8G H2O"]), "I7 CO2")
    assert trial.details["arithmetic"] == ["CO2 (carbon dioxide): C 1×2 + O 1 + O 1×2 = 5"]
    assert trial.details["board"] == rows(WATER | {"I7": "C", "I9": "O"})


@pytest.mark.parametrize(
    ("play", "whole", "points"), [("8J O", "8G H2O2", 4), ("8J O*", "8G H2OO*", 3), ("8H HO", None, None)]
)
def test_naming_only_the_new_tiles_gets_the_whole_play(attempt, play, whole, points):
    message = attempt(play, board())["faults"][0]["message"]
    if whole is None:
        assert "fits" not in message
    else:
        assert message.endswith(f"Written as {whole}, it fits and scores {points}")
        assert outcome(attempt(whole, board())) == ("valid", points)


@pytest.mark.parametrize("options", [("--on", "8G H2O", "I7 CO2"), ("--on", "8G", "H2O")])
def test_a_formula_that_lost_its_option_is_not_joined_to_the_play(attempt, options):
    assert outcome(attempt("G8 HCl", None, *options)) == ("unreadable", 0, "bad-turn")
