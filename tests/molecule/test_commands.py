import re
import shlex
from dataclasses import replace
from pathlib import Path

import pytest

from benchmarks.molecule_games import finished, game
from referee import api
from referee.molecule.notation.board import write_sheet
from referee.molecule.rules.judgement import judge_sheet
from referee.molecule.sheet import Doubt, Spot

SAMPLES = Path(__file__).parents[2] / "samples"
VALID, FAULTY = SAMPLES / "molecule-valid.txt", SAMPLES / "molecule-faulty.txt"


def test_each_input_gets_its_own_verdict(referee, tmp_path):
    result = referee("molecule", "score", VALID, tmp_path / "gone.txt", FAULTY, "--json")
    assert [report["status"] for report in result.reports] == ["valid", "unreadable", "invalid"]
    assert result.reports[0]["scores"] == {"red": 16, "blue": 15}
    assert all(report.keys() == result.reports[0].keys() for report in result.reports)
    assert result.exit_code == 2


def test_people_get_the_verdict_then_the_faults_then_the_sums(referee):
    result = referee("molecule", "score", FAULTY)
    lines = result.stdout.splitlines()
    assert (result.exit_code, lines[0]) == (
        1,
        "The sheet has 2 fouls; as it stands, purple leads with 13 points.",
    )
    assert lines[1].startswith(f"{FAULTY}:9: atom 4 (green 2)")
    assert lines[3] == "  purple  13 = 1×5 + 2×4; 1 blocker scores nothing"


@pytest.mark.parametrize("text", ["", "a shopping list", "game: elementis"])
def test_a_wrong_kind_of_file_gets_one_line(referee, tmp_path, text):
    (tmp_path / "file.txt").write_text(text)
    result = referee("molecule", "score", tmp_path / "file.txt")
    assert (result.exit_code, len(result.output.splitlines())) == (2, 1)


def test_a_photo_is_reported_in_pixels_and_its_note_only_once(referee, photo):
    result = referee("molecule", "score", photo, photo, "--json")
    assert (result.exit_code, result.stderr) == (3, "A note from the reader.\n")
    assert [result.reports[0]["atoms"][2][key] for key in ("x", "y", "doubt")] == [345, 250, "may be a 3"]


@pytest.mark.parametrize(
    ("options", "status", "scores"),
    [
        (["--set", "3=3", "--set", "4=Red"], "valid", {"red": 13, "blue": 5}),
        (["--set", "3=ok", "--set", "4=ok"], "valid", {"red": 7, "blue": 10}),
        (["--set", "3=3", "--set", "4=5"], "unsure", {"red": 8, "blue": 10}),
        (["--set", "3=blue 1", "--drop", "4"], "valid", {"red": 5, "blue": 5}),
        (["--set", "3=2", "--set", "4=green"], "valid", {"red": 7, "blue": 5, "green": 5}),
        (
            ["--set", "3=red 2 on 1", "--set", "4=light blue 5"],
            "valid",
            {"red": 7, "blue": 5, "light blue": 5},
        ),
        (["--set", "3=3", "--set", "3=ok", "--set", "4=5 red"], "valid", {"red": 13, "blue": 5}),
        (["--set", "3=2", "--drop", "2", "--set", "4=red"], "unsure", {"red": 12}),
        (["--set", "3=6", "--drop", "4"], "invalid", {"red": 5, "blue": 5}),
        (["--drop", "4", "--add", "red 3 at 440,250"], "valid", {"red": 11, "blue": 5}),
        (["--drop", "4", "--set", "3=2", "--add", "red 3 touching 1,3"], "valid", {"red": 10, "blue": 5}),
    ],
)
def test_corrections_hold_in_the_verdict_and_in_the_saved_record(scored, photo, options, status, scores):
    report, saved = scored(photo, *options, "--save", "sheet.txt"), scored("sheet.txt")
    if "440,250" in options[-1]:
        # The added 3 fits only on a 3, which the reader found less likely, but not by far.
        assert report["atoms"][2]["value"] == 3
    assert (report["status"], report["scores"]) == (saved["status"], saved["scores"]) == (status, scores)
    assert [atom["id"] for atom in saved["atoms"]] == [atom["id"] for atom in report["atoms"]]


@pytest.mark.parametrize(
    "options",
    [
        ("--set", "9=4"),
        ("--set", "3=rde"),
        ("--set", "3"),
        ("--drop", "9"),
        ("--add", "red 4"),
        ("--set", "3=on 9"),
    ],
)
def test_a_bad_correction_is_refused_and_nothing_is_written(scored, photo, options):
    assert scored(photo, *options, "--save", "sheet.txt")["status"] == "unreadable"
    assert not Path("sheet.txt").exists()


def test_a_borderline_touch_is_settled_by_naming_the_supporter(scored, tmp_path):
    path = tmp_path / "sheet.txt"
    atoms = "red: 5 at 50,50\nblue: 1 at 69,50 within 1\nblue: 5 at 91,50"
    path.write_text(f"game: molecule\nplayers: red, blue\norder: unknown\n{atoms}")
    answers = [scored(path, *options) for options in ([], ["--set", "2=ok"], ["--set", "2=on 3"])]
    assert [(one["status"], one["scores"]["blue"]) for one in answers] == [
        ("unsure", 5),
        ("valid", 5),
        ("valid", 6),
    ]


def test_names_reach_every_output(referee, scored, photo):
    names = ("--players", "Ada=red, Ben = blue")
    report = scored(photo, *names, "--save", "sheet.txt")
    assert (report["scores"], report["winners"]) == ({"Ada": 7, "Ben": 10}, ["Ben"])
    assert [(atom["player"], atom["pen"]) for atom in report["atoms"][:2]] == [
        ("Ada", "red"),
        ("Ben", "blue"),
    ]
    assert any("atom 3 (Ada 2)" in question["text"] for question in report["questions"])
    assert "players: Ada=red, Ben=blue" in Path("sheet.txt").read_text()
    assert "  Ben (blue)  10 = 2×5" in referee("molecule", "score", "sheet.txt").stdout
    moves = referee("molecule", "moves", photo, *names, "--json").reports[0]["open_moves"]
    assert {move["player"] for move in moves} == {"Ada", "Ben"}
    for who in ("ada", "RED"):
        assert scored(photo, *names, "--set", f"4={who}")["scores"] == {"Ada": 12, "Ben": 5}


def test_a_saved_sheet_takes_names_later_and_keeps_its_result(scored, tmp_path):
    path, named = tmp_path / "sheet.txt", tmp_path / "named.txt"
    atoms = "red: 5 at 50,50\nblue: 5 at 150,50\nblue: 2 at 169,50"
    path.write_text(f"game: molecule\nplayers: red, blue\norder: unknown\nresult: red 5, blue 7\n{atoms}")
    assert scored(path, "--players", "Ben=blue", "--save", named)["scores"] == {"red": 5, "Ben": 7}
    swapped = scored(named, "--players", "Ben=red,Cy=blue")
    assert (swapped["status"], swapped["scores"]) == ("valid", {"Ben": 5, "Cy": 7})
    assert scored(path, "--players", "green,black")["scores"] == {"red": 5, "blue": 7}


def test_names_without_pens_are_not_passed_over_in_silence(scored):
    plain = scored(VALID)["notes"]
    *same, added = scored(VALID, "--players", "Mia,Tom")["notes"]
    assert same == plain
    assert all(words in added for words in ('"Mia" or "Tom"', "Ada=red"))
    assert scored(VALID, "--players", "RED,Tom=blue")["notes"] == plain


@pytest.mark.parametrize(
    "players",
    ["Ada=green", "Ada=red,Ada=blue", "Ada=red,Ben=red", "blue=red", "photo=red", "?=red", "red=Ada"],
)
def test_names_that_do_not_fit_the_sheet_are_refused(scored, players):
    assert scored(VALID, "--players", players)["faults"][0]["code"] in ("bad-players", "unknown-player")


def test_a_saved_sheet_names_its_photo_from_its_own_folder(scored, photo):
    Path("a/b").mkdir(parents=True)
    scored(photo, "--save", "a/sheet.txt")
    assert scored("a/sheet.txt", "--save", "a/b/again.txt")["photo"] == {"name": "../sheet.jpg", "page": None}
    assert "\nphoto: ../../sheet.jpg\n" in Path("a/b/again.txt").read_text()


def test_each_page_gets_its_own_verdict(referee, scored, pages):
    expected = [(1, "unsure"), (2, "unreadable"), (3, "unsure")]
    for command in (("molecule", "score"), ("molecule", "moves")):
        result = referee(*command, pages, "--json")
        assert [(report["page"], report["status"]) for report in result.reports] == expected
        assert result.exit_code == 2
    assert [(page["page"], page["status"]) for page in api.judge_file(pages).details["pages"]] == expected
    assert "scan.tif, page 3" in referee("molecule", "score", pages).stdout


def test_a_correction_needs_its_page(scored, pages):
    assert "--page" in scored(pages, "--set", "3=3")["summary"]
    assert scored(pages, "--page", "4")["faults"][0]["code"] == "no-such-page"
    assert scored(pages, "--page", "3", "--set", "3=3", "--save", "out.txt")["scores"]["red"] == 8
    assert scored("out.txt")["photo"] == {"name": "scan.tif", "page": 3}


def test_the_reader_is_the_one_that_was_asked_for(scored, photo, reading):
    scored(photo)
    scored(photo, "--reader", "Tesseract")
    assert reading.readers == ["both", "tesseract"]


def test_a_doubt_about_the_sheet_is_accepted_or_answered_with_the_hidden_atom(
    referee, scored, photo, reading
):
    reading.change(doubts=(Doubt("unread-drawing", Spot(150, 75, 22), 2),))
    sure = ("--set", "3=2", "--set", "4=blue")
    assert '--add "red 4 at 750,375"' in referee("molecule", "score", photo, *sure).stdout
    assert scored(photo, *sure, "--add", "red 3 touching 1")["status"] == "unsure"
    assert scored(photo, *sure, "--accept")["status"] == "valid"
    # The coin lies 6 mm off the atom, which must touch blue's 5.
    report = scored(photo, *sure, "--add", "blue 4 at 750,375", "--save", "sheet.txt")
    assert (report["status"], report["scores"]["blue"], report["atoms"][4]["on"]) == ("valid", 14, 2)
    assert scored("sheet.txt")["status"] == "valid"


def test_each_correction_that_is_advised_changes_the_sheet_as_printed(referee, scored, photo, reading):
    reading.change(doubts=(Doubt("cover", Spot(50, 70, 22), 2),))
    names = ("--players", "Mary Jo=red,O'Neil=blue")
    advised = re.findall(
        r'--(?:set|add) (?:"[^"]+"|[0-9]+=\w+)', referee("molecule", "score", photo, *names).stdout
    )
    assert len(advised) == 4
    before = scored(photo, *names)
    for option in advised:
        after = scored(photo, *names, *shlex.split(option))
        assert set(after["scores"]) == {"Mary Jo", "O'Neil"} and after["atoms"] != before["atoms"], option


def test_a_saved_doubt_that_cannot_change_the_winner_still_cannot(scored, photo, reading):
    five, other, doubted, _ = reading.sheet.atoms
    reading.change(atoms=(five, other, replace(five, id=3, value=1, x=31), replace(doubted, id=4)))
    report, saved = scored(photo, "--save", "sheet.txt"), scored("sheet.txt")
    assert (report["status"], report["winner_could_change"]) == ("unsure", False)
    assert (saved["summary"], saved["questions"][0]["text"]) == (
        report["summary"],
        report["questions"][0]["text"],
    )


def test_many_touching_fives_share_one_note(audited):
    notes = audited("\n".join(f"red: 5 at {30 + 19 * n},50" for n in range(5))).notes
    assert [note[:22] for note in notes] == ["Atoms 1, 2, 3, 4 and 5"]


@pytest.mark.parametrize(
    ("doubt", "advised"),
    [
        (Doubt("alike-pens", pens=("red", "blue")), True),
        (Doubt("marked", words="Two pens lie here."), False),
    ],
)
def test_a_doubt_about_the_pens_gets_advice_on_naming_them(referee, photo, reading, doubt, advised):
    reading.change(doubts=(doubt,))
    assert ("--players" in referee("molecule", "score", photo).stdout) == advised


@pytest.mark.parametrize(("option", "name"), [("--save", "out.txt"), ("--annotate", "out.png")])
def test_no_file_is_replaced_unasked(referee, tmp_path, option, name):
    path = tmp_path / name
    path.write_text("mine")
    result = referee("molecule", "score", VALID, option, path)
    assert (result.exit_code, path.read_text()) == (2, "mine")
    assert name in result.output
    assert referee("molecule", "score", VALID, option, path, "--force").exit_code == 0
    assert path.read_bytes() != b"mine"


@pytest.mark.parametrize(
    "options", [("--annotate", "sheet.jpg"), ("--save", "sheet.jpg"), ("--annotate", "a.txt")]
)
def test_the_photo_itself_is_never_replaced(scored, photo, options):
    assert scored(photo, *options, "--force")["faults"][0]["code"] == "bad-output"


def test_moves_says_where_and_whose_turn(referee):
    (report,) = referee("molecule", "moves", VALID, "--json").reports
    assert (report["finished"], report["turn"]) == (False, "red")
    moves = {(move["player"], move["value"], move["on"]) for move in report["open_moves"]}
    assert moves == {("red", 2, 7), ("red", 2, 9), ("red", 1, 5), ("blue", 3, 8), ("blue", 2, 10)}


def test_a_sheet_with_room_left_has_a_winner_only_when_it_is_scored(referee):
    assert "still room to draw" in referee("molecule", "score", FAULTY).stdout
    assert referee("molecule", "score", FAULTY, "--json").reports[0]["winners"] == ["purple"]
    (report,) = referee("molecule", "moves", FAULTY, "--json").reports
    assert (report["finished"], report["winners"]) == (False, [])


def test_moves_says_when_the_end_depends_on_the_supporters(referee, tmp_path):
    path = tmp_path / "sheet.txt"
    path.write_text(write_sheet(judge_sheet(finished(game(3)))))
    assert referee("molecule", "moves", path).stdout.startswith("The game is over, unless an atom listed")


def test_moves_claims_nothing_when_the_audit_runs_out_of_time(referee, monkeypatch):
    monkeypatch.setattr("referee.molecule.rules.solver.SECONDS", -1)
    result = referee("molecule", "moves", VALID)
    assert (result.exit_code, "no move" in result.stdout) == (3, False)
    assert result.stdout.startswith("Whether the game is over is not known.")


def test_moves_says_when_the_game_is_over_and_needs_positions(referee, tmp_path):
    path = tmp_path / "game.txt"
    path.write_text("game: molecule\nplayers: A, B\npaper: 50 x 50\nA: 5 at 12,25\nB: 5 at 38,25")
    assert referee("molecule", "moves", path).stdout.startswith("The game is over")
    path.write_text("game: molecule\nplayers: A, B\nA: 5")
    assert referee("molecule", "moves", path, "--json").reports[0]["faults"][0]["code"] == "no-positions"


@pytest.mark.parametrize(
    ("rules", "status"),
    [
        ("touch_tolerance: 0.25", "valid"),
        ("Touch tolerance: 25%", "valid"),
        ("touch_tolerance: 4,5 mm", "valid"),
        ("coin: 23.25", "valid"),
        ("size_tolerance: 0.1", "invalid"),
        ("touch_tolerance: 25", "unreadable"),
        ("coin: nan", "unreadable"),
        ("coin: [1]", "unreadable"),
        ("tuch_tolerance: 0.25", "unreadable"),
    ],
)
def test_house_rules_set_the_tolerances(scored, tmp_path, rules, status):
    (tmp_path / "house.yaml").write_text(rules)
    path, copy = tmp_path / "game.txt", tmp_path / "saved" / "game.txt"
    copy.parent.mkdir()
    path.write_text("game: molecule\nplayers: A, B\nA: 5 at 50,50\nB: 5 at 150,50\nA: 4 at 73,50")
    report = scored(path, "--rules", tmp_path / "house.yaml", "--save", copy)
    assert report["status"] == status
    if status == "unreadable":
        assert "house.yaml:1: " in report["summary"]
    else:
        assert "rules: ../house.yaml" in copy.read_text()
        assert scored(copy)["status"] == status
