import math
import random
from dataclasses import replace
from itertools import combinations
from textwrap import dedent

import pytest

from benchmarks.molecule_games import finished, game
from referee.app.molecule import views
from referee.app.molecule.games import game_on
from referee.molecule.rules.judgement import judge_sheet
from referee.molecule.rules.room import Room
from referee.molecule.rules.touches import gap, shape_of
from referee.molecule.sheet import PENNY, STANDARD, Atom, Doubt, Reading, Sheet, Spot
from referee.vision.molecule.photo import Photo

FINISHED = "order: unknown\n"
# Either 4 may hang from the 5 and carry the other.
CHAIN = "red: 5 at 50,50\nred: 4 at 69,50\nred: 4 at 59.5,66.5\nblue: 5 at 150,150\n"
# Red's 5 is shut into its corner.
WALLED = "red: 5 at 10,10\nblue: 5 at 29,10\nblue: 4 at 19.5,26.5\nblue: 1 at 48,10\n"


@pytest.fixture
def sheet(tmp_path):
    def write(lines):
        path = tmp_path / "sheet.txt"
        path.write_text(f"game: molecule\nplayers: Ada=red, Ben=blue\n{dedent(lines)}")
        return path

    return write


@pytest.fixture
def tried(referee):
    return lambda *arguments: referee("molecule", "try", *arguments, "--json").reports[0]


def code(report):
    return report["faults"][0]["code"] if report["faults"] else report["status"]


@pytest.mark.parametrize(
    "move",
    [
        "red 4 on 2",
        "Ada 4 on 2",
        "ada: 4 on atom 2",
        "RED 4 on #2?",
        " 4  red on 2",
        "Ada draws a 4 on 2",
        "red 4",
        "red 4 at 88,50",
    ],
)
def test_a_move_as_people_type_it(tried, sheet, move):
    report = tried(sheet(FINISHED + CHAIN), move)
    assert (report["status"], report["points"], report["move"]["player"]) == ("valid", 4, "Ada")


@pytest.mark.parametrize(
    ("move", "expected"),
    [
        ("red", "bad-move"),
        ("3 on 2", "bad-move"),
        ("drop 2", "bad-move"),
        ("red 3 on 2 on 1", "bad-move"),
        ("red 3 at 80", "bad-move"),
        ("red 3 on 99", "bad-move"),
        ("green 3 on 1", "unknown-player"),
        ("red 6", "bad-value"),
        ("red 0 on 1", "bad-value"),
        ("red 5 on 1", "hanging-five"),
        ("red 2 on 4", "wrong-owner"),
        ("red block on 1", "wrong-owner"),
        ("red 2 on 1", "over-capacity"),
        ("red 2 at 100,100", "not-touching"),
        ("red 2 on 3 at 88,50", "not-touching"),
        ("red 2 at 80,50", "overlap"),
        ("red 5 at 2,100", "off-paper"),
        ("red 5", "forced-move"),
        ("red blocks 4", "forced-move"),
        ("red pass", "needless-pass"),
    ],
)
def test_each_refusal_has_its_code(tried, sheet, move, expected):
    report = tried(sheet(FINISHED + CHAIN), move)
    assert (code(report), report["points"]) == (expected, 0)


def test_the_answer_says_what_it_depends_on_until_someone_says_what_hangs_where(tried, sheet):
    path = sheet(FINISHED + CHAIN)
    report = tried(path, "red 4 on 2")
    assert report["depends_on_supporters"]
    assert "It is not allowed if atom 2 (Ada 4) carries atom 3 (Ada 4)." in report["notes"]
    assert not tried(path, "red 4 on 2", "--set", "3=on 1")["depends_on_supporters"]
    report = tried(path, "red 4 on 2", "--set", "2=on 1")
    assert (code(report), report["host"]) == (
        "over-capacity",
        {"id": 2, "most": 0, "least": 0, "carries": [3]},
    )


@pytest.mark.parametrize(
    ("move", "expected", "points"),
    [
        ("red 1 on 1", "no-room", 0),
        ("red 5", "valid", 5),
        ("red 5 at 67,10", "touching-five", 0),
        ("red block", "valid", 0),
        ("red 1", "valid", 0),
        ("red block on 2", "over-capacity", 0),
        ("red pass", "needless-pass", 0),
    ],
)
def test_a_player_who_is_walled_in(tried, sheet, move, expected, points):
    report = tried(sheet(FINISHED + WALLED), move)
    assert (code(report), report["points"]) == (expected, points)


def test_a_one_counts_as_its_owners_and_the_answer_says_so(tried, sheet):
    lines = "red: 5 at 50,50\nred: 2 at 69,50\nred: 1 at 88,50\nblue: 5 at 107,50"
    report = tried(sheet(FINISHED + lines), "red 2 on 2")
    assert code(report) == "over-capacity"
    assert "if atom 3 (Ada 1) was a blocker on atom 4" in report["notes"][0]


def test_an_ordered_record_knows_the_turn_the_opening_and_the_end(tried, sheet):
    assert code(tried(sheet("red: 5 at 50,50"), "red 2 on 1")) == "out-of-turn"
    assert code(tried(sheet("red: 5 at 50,50"), "blue 1 on 1")) == "bad-opening"
    assert code(tried(sheet("red: 5 at 50,50"), "blue 5 at 69,50")) == "valid"
    assert code(tried(sheet(""), "red 5")) == "valid"
    assert code(tried(sheet("red: 5\nblue: 5\nred: pass\nblue: pass"), "red 1 on 1")) == "game-over"
    report = tried(sheet("red: 5\nblue: 5\nred: 4 on 2"), "blue 1 on 2")
    assert (code(report), report["faults"][0]["line"]) == ("wrong-owner", 5)


def test_without_positions_it_says_what_it_cannot_check(tried, sheet):
    path = sheet("red: 5\nblue: 5\nred: 4 on 1\nblue: 2 on 2")
    assert code(tried(path, "red 2 on 1")) == "over-capacity"
    report = tried(path, "red 2 on 3")
    assert (code(report), report["room_checked"]) == ("valid", False)
    assert "no positions" in report["notes"][-1]
    assert tried(path, "red 5")["summary"].startswith("Only if no coin fits beside atom 1 or 3,")
    assert "position in the move was not used" in " ".join(tried(path, "red 2 at 80,40")["notes"])


def test_a_saved_doubt_that_names_the_other_numbers_matters_only_as_they_would(tried, sheet):
    def answer(doubt):
        return code(tried(sheet(f"{FINISHED}red: 5 at 50,50\nred: 3 at 69,50 ? {doubt}"), "red 2 on 1"))

    assert answer("may be a 1 or a 2") == "valid"
    assert answer("may be a 2; looks more like a 4, which would be a foul") == "unsure"
    assert answer("may be a 2 or smudged") == answer("") == "unsure"


def test_nothing_is_written_and_the_words_need_no_quotes(referee, sheet):
    path = sheet(FINISHED + CHAIN)
    before = path.read_bytes()
    assert referee("molecule", "try", path, "red", "2", "on", "1").exit_code == 1
    assert (list(path.parent.iterdir()), path.read_bytes()) == ([path], before)


def test_no_answer_is_claimed_when_the_search_runs_out_of_time(tried, sheet, monkeypatch):
    monkeypatch.setattr("referee.molecule.rules.solver.SECONDS", -1)
    assert code(tried(sheet(FINISHED + CHAIN), "red 2 on 1")) == "unsure"


@pytest.mark.parametrize(
    ("move", "expected"),
    [
        ("red 3 on 3", "unsure"),
        ("red 3 on 1", "unsure"),
        ("red 2 on 3", "valid"),
        ("red 4 on 3", "over-capacity"),
        ("red 2 at 440,250", "valid"),
        ("blue 4 on 2", "valid"),
        ("blue 4 on 4", "unsure"),
        ("blue 5", "forced-move"),
    ],
)
def test_a_photo_is_unsure_only_where_a_doubt_changes_the_answer(tried, photo, move, expected):
    assert code(tried(photo, move)) == expected


def test_an_unsure_answer_asks_only_what_matters_and_a_correction_settles_it(tried, photo):
    report = tried(photo, "red 3 on 3")
    assert ([question["atoms"] for question in report["questions"]], report["faults"]) == ([[3]], [])
    assert code(tried(photo, "red 3 on 3", "--set", "3=3")) == "valid"
    assert code(tried(photo, "red 3 on 3", "--set", "3=2")) == "over-capacity"


def test_two_doubts_that_matter_only_together(tried, photo, reading):
    either = (Reading(1, "red", 0.6), Reading(2, "red", 0.4))
    ones = [Atom(n, "red", 1, x, 50, readings=either, error=0.5) for n, x in ((3, 69), (4, 31))]
    reading.change(atoms=(*reading.sheet.atoms[:2], *ones))
    assert [code(tried(photo, f"red {value} on 1")) for value in (1, 2)] == ["valid", "unsure"]


@pytest.mark.parametrize(
    ("spot", "expected"), [(Spot(170, 50, 20), "unsure"), (Spot(30, 270, 20), "valid"), (None, "unsure")]
)
def test_something_that_hides_the_paper_matters_near_the_move(tried, photo, reading, spot, expected):
    reading.change(doubts=(Doubt("marked", spot, words="Something lies on the sheet."),))
    assert code(tried(photo, "blue 4 on 2")) == expected
    assert code(tried(photo, "blue 4 on 2", "--accept")) == "valid"


def test_a_gap_within_the_photos_error_is_not_called(tried, photo):
    # The rims are 2.0, 2.95 and 4.0 mm apart, the tolerance is 2.86 mm, and the error 0.5 mm.
    answers = [code(tried(photo, f"blue 1 at {5 * x},250")) for x in (171.05, 172, 173.05)]
    assert answers == ["valid", "unsure", "not-touching"]


def test_room_round_freehand_rings_is_measured_from_their_strokes():
    chance, differences = random.Random(1), 0

    def ring(number, x, y):
        turn = chance.uniform(0, math.pi)
        shares = (1 + 0.2 * math.cos(2 * math.tau * ray / 32 + 2 * turn) for ray in range(32))
        return Atom(number, "red", 1, x, y, shape=shape_of(shares))

    for _ in range(25):
        angles = [math.radians(degrees + chance.uniform(-8, 8)) for degrees in (62, 140, 220, 298)]
        host = ring(1, 60, 60)
        others = [ring(n, 60 + 20 * math.cos(a), 60 + 20 * math.sin(a)) for n, a in enumerate(angles, 2)]
        drawn = Sheet(("red",), (host, *others))
        spot = Room(drawn, STANDARD).beside(host, "tight")
        circles = replace(drawn, atoms=tuple(replace(atom, shape="") for atom in drawn.atoms))
        differences += bool(spot) != bool(Room(circles, STANDARD).beside(circles.atoms[0], "tight"))
        if spot:
            coin = Atom(0, "red", 1, spot.x, spot.y)
            assert abs(gap(coin, host)) < 0.1 and all(gap(coin, other) > -0.01 for other in others)
        else:
            coins = (Atom(0, "red", 1, 60 + x / 2, 60 + y / 2) for x in range(30, 46) for y in range(-16, 17))
            assert not any(abs(gap(c, host)) < 0.2 and min(gap(c, o) for o in others) > 0.6 for c in coins)
    assert differences


def test_moves_says_why_an_atom_is_closed_and_which_moves_compete(referee, sheet):
    path = sheet(FINISHED + CHAIN + "blue: 3 at 169,150\nblue: 2 at 131,150\nred: 1 at 188,150")
    (report,) = referee("molecule", "moves", path, "--json").reports
    assert report["closed_atoms"] == [
        {"id": 4, "why": "full", "carries": [5, 6]},
        {"id": 7, "why": "blocker", "carries": []},
    ]
    assert {move["on"]: move["rivals"] for move in report["open_moves"] if move["depends"]} == {
        2: [3],
        3: [2],
    }
    assert (
        "atom 4 is full: it is a 5, and carries 3 (atom 5) + 2 (atom 6)"
        in referee("molecule", "moves", path).stdout
    )


def test_the_picture_shows_as_open_only_moves_that_could_all_be_made():
    drawn = finished(game(1))
    drawn = replace(drawn, atoms=drawn.atoms[:50])
    found = views.open_moves(game_on(Photo(drawn, (), None)))
    offers = found.offers
    assert all(math.dist(a.move[4:6], b.move[4:6]) > 15 for a, b in combinations(offers, 2)), "labels collide"
    moves = [offer.move for offer in offers if offer.open]
    assert 3 < len(moves) < len(found.verdict.details["open_moves"])
    new = [
        Atom(n, move.player, move.value, move.x, move.y, PENNY, on=move.on)
        for n, move in enumerate(moves, 51)
    ]
    assert not judge_sheet(replace(drawn, atoms=(*drawn.atoms, *new))).faults
