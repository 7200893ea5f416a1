"""`scrabble read`, and a board's photo in the other commands. The sample is simulated."""

import shutil
from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image

from referee.app.scrabble import photo, photo_play
from referee.app.scrabble.formulas import load_rules

SAMPLES = Path(__file__).parents[3] / "samples"
BOARD, SHEET = SAMPLES / "scrabble.jpg", SAMPLES / "molecule.jpg"


@pytest.fixture
def read(referee):
    return lambda *arguments: referee("scrabble", "read", "--json", *arguments).reports[0]


@pytest.fixture
def cut_off(tmp_path):
    cv2.imwrite(str(tmp_path / "cut.jpg"), cv2.imread(str(BOARD))[:, 420:])
    return tmp_path / "cut.jpg"


def test_the_sample_shows_its_record_after_24_turns(referee, read, tmp_path):
    lines = (SAMPLES / "scrabble-valid.txt").read_text().splitlines()
    (tmp_path / "game.txt").write_text("\n".join(lines[:27]))
    report = read(BOARD)
    assert report["board"] == referee("scrabble", "show", "--json", tmp_path / "game.txt").reports[0]["board"]
    assert (report["status"], report["questions"], report["scores"], report["winners"]) == (
        "valid",
        [],
        {},
        [],
    )


def test_people_get_the_verdict_first_and_then_each_formula(referee):
    result = referee("scrabble", "read", BOARD)
    assert result.stdout.startswith("Every line on the board is a valid formula")
    assert "K8 to O8   SiH4 (silane)" in result.stdout


def test_the_last_play_scores_as_in_the_record(referee, read):
    report = read(BOARD, "--new", "N2,N3", "--new", "n4")
    assert (report["status"], report["play"], report["points"]) == ("valid", "N2 N2O", 17)
    assert "In all: 10 + 4 + 3 = 17" in referee("scrabble", "read", BOARD, "--new", "N2,N3,N4").stdout


def test_a_square_can_be_set(read):
    report = read(BOARD, "--set", "B11=N", "--set", "O15=.")
    assert (report["status"], report["board"][10][1], report["board"][14][14]) == ("invalid", "N", ".")


@pytest.mark.parametrize(
    "options",
    [("--set", "B11"), ("--set", "Z9=H"), ("--new", "A1"), ("--mode", "loud"), ("--annotate", "a.gif")],
)
def test_bad_options_are_refused_with_every_field(read, options):
    report = read(BOARD, *options)
    assert (report["status"], report["board"], report["questions"]) == ("unreadable", [], [])


def test_a_saved_position_and_the_photo_give_one_score(referee, read, tmp_path):
    read(BOARD, "--save", tmp_path / "board.txt")
    for board in (tmp_path / "board.txt", BOARD):
        # The record's next play.
        report = referee("scrabble", "try", "O1 FeO", "--board", board, "--json").reports[0]
        assert (report["status"], report["points"]) == ("valid", 21)
    assert read(BOARD, "--save", tmp_path / "board.txt")["faults"][0]["code"] == "file-exists"


def test_a_game_goes_on_from_a_photo_only_if_it_is_sure(referee, tmp_path, cut_off):
    start = ("scrabble", "new", tmp_path / "game.txt", "--players", "Ada,Ben", "--board")
    assert referee(*start, cut_off).exit_code == 3
    assert not (tmp_path / "game.txt").exists()
    assert referee(*start, BOARD).exit_code == 0
    assert "Si  H   H*" in (tmp_path / "game.txt").read_text()


def test_a_cut_off_board_is_unsure_and_says_how_to_take_it_again(read, cut_off):
    report = read(cut_off)
    assert (report["status"], report["faults"], report["questions"][0]["squares"]) == ("unsure", [], [])
    assert "all four corners" in report["questions"][0]["text"]


def test_the_annotated_picture_marks_a_foul_and_is_never_read_as_a_photo(read, tmp_path):
    def red(*options):
        read(BOARD, "--annotate", tmp_path / "marked.png", "--force", *options)
        return (np.asarray(Image.open(tmp_path / "marked.png"))[:1300] == (230, 0, 30)).all(2).sum()

    assert red() == 0 < red("--set", "B11=N")
    assert read(tmp_path / "marked.png")["faults"][0]["code"] == "annotated-picture"


def test_each_photo_and_page_has_its_verdict(referee, tmp_path):
    Image.open(BOARD).save(
        tmp_path / "two.tif", save_all=True, append_images=[Image.new("RGB", (800, 600), "grey")]
    )
    result = referee("scrabble", "read", "--json", tmp_path / "two.tif", tmp_path / "none.jpg", SHEET)
    found = [(report["page"], [fault["code"] for fault in report["faults"]]) for report in result.reports]
    assert found[:2] == [(1, []), (2, ["no-board"])]
    assert (len(found), found[3], result.exit_code) == (4, (None, ["molecule-photo"]), 2)


def test_molecule_says_that_it_was_given_a_board(referee):
    result = referee("molecule", "score", BOARD)
    assert (result.exit_code, "referee scrabble read" in result.stdout) == (2, True)


def test_validate_tells_the_games_apart_and_a_board_wins_nothing(referee, tmp_path):
    reports = referee("validate", "--json", BOARD, SHEET).reports
    assert [(report["game"], report["status"]) for report in reports] == [
        ("scrabble", "valid"),
        ("molecule", "valid"),
    ]
    shutil.copy(BOARD, tmp_path)
    standings = referee("standings", tmp_path).stdout
    assert "No game counts" in standings
    assert "a photo counts only through a record" in standings


def test_the_close_up_is_the_grid_alone():
    data = BOARD.read_bytes()
    pixels = cv2.imdecode(
        np.frombuffer(photo.close_up(data, photo.read_photo(data)), np.uint8), cv2.IMREAD_COLOR
    )
    squares = cv2.resize(pixels, (15, 15), interpolation=cv2.INTER_AREA).astype(int)
    redness = squares[0, :, 2] - squares[0, :, 0]
    assert sorted(np.argsort(redness)[-3:]) == [0, 7, 14]


def seen(**cells):
    """A reading of an empty board with these squares. A tuple is a square that is unclear."""
    options = {
        photo.square_of(name): cell if isinstance(cell, tuple) else (cell,) for name, cell in cells.items()
    }
    return photo.BoardReading(dict.fromkeys(photo.SQUARES, (".",)) | options, {}, [])


def test_a_typed_play_over_a_hidden_square_is_unsure():
    reading = seen(H8="H", I8="H", I9=("?",))
    assert photo_play.try_typed(reading, load_rules(), "I8 H2").status == "unsure"
    assert photo_play.try_typed(reading, load_rules(), "H7 H2").status == "valid"


def test_a_typed_play_cannot_make_a_blank_what_its_line_rules_out():
    reading = seen(H8="Na", I8="*")
    assert photo_play.try_typed(reading, load_rules(), "I7 HCl").status == "unsure"
    assert photo_play.try_typed(reading, load_rules(), "I8 CO").status == "invalid"


@pytest.mark.parametrize("name", ["results.csv", "house.yaml"])
def test_a_saved_board_replaces_no_other_kind_of_file(read, tmp_path, name):
    (tmp_path / name).write_text("kept")
    assert read(BOARD, "--save", tmp_path / name, "--force")["status"] == "unreadable"
    assert (tmp_path / name).read_text() == "kept"
    (tmp_path / name).write_text("game: scrabble\n")
    assert read(BOARD, "--save", tmp_path / name, "--force")["status"] == "valid"


def test_no_advice_treats_a_boards_photo_as_a_record(referee, tmp_path):
    advice = referee("scrabble", "try", "A1 XeF7", "--board", BOARD).output
    assert "referee scrabble add XeF7" in advice and "--game" not in advice
    assert "so report the result" in referee("standings", BOARD).stdout
