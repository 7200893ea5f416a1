"""Molecule as a `Game`, and a photo's game at a `Table`."""

import pickle
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.app.games import read_game
from referee.app.molecule import games, views
from referee.app.molecule.games import NamePlayers, Seat, SetAtom, Setup, Step
from referee.app.table import Table
from referee.core.verdict import Illegal, Unreadable
from referee.molecule.sheet import Doubt, Spot, Transform

NAMES = Step([NamePlayers((Seat("Ada", "red"), Seat("Ben", "blue")))])
OPENING = "game: molecule\nplayers: Ada=red, Ben=blue\nred: 5 at 50,50\nblue: 5 at 150,50\n"
SLANTED = Transform((3000, 4000), (11.3, -1.2, 310.5, 0.4, 9.1, 420.25, 1.1e-4, -7.3e-4, 1))


def start(photo, before=None):
    game = games.open_file(photo).read(1).game
    return games.start_table(game, Path("sheet.txt"), Path(photo), before)


def reopen(path):
    return games.in_pixels(Table.open(Path(path)))


def shown(table):
    details = table.verdict().details
    return details["atoms"], details["questions"]


def test_a_photos_game_opens_again_from_its_saved_sheet_alone(photo, reading):
    reading.change(transform=SLANTED, doubts=(Doubt("cover", Spot(150, 78, 40), 2),))
    table = start(photo)
    table.play(NAMES)
    again = reopen("sheet.txt")
    assert shown(again) == shown(table) and len(shown(again)[1]) == 3
    assert (again.game.record.value("photo"), again.game.units.size) == (Path(photo).name, (3000, 4000))
    x, y, _ = SLANTED.circle(150, 69, 19)
    again.play(again.game.parse_move(f"3=3; 4=Ada; add Ben 4 at {x},{y}; accept"))
    for verdict in (again.verdict(), Table.open(Path("sheet.txt")).verdict()):
        assert (verdict.status, verdict.scores) == ("valid", {"Ada": 13, "Ben": 9})
    again.undo()
    assert shown(reopen("sheet.txt")) == shown(table)


def test_a_table_keeps_the_readings_of_its_photo(photo):
    table = start(photo)
    table.play(Step([games.AddAtom("red", 3, (440, 250))]))
    # The added 3 fits only on a 3, which was the less likely reading of atom 3.
    assert pickle.loads(pickle.dumps(table.game)).sheet.atoms[2].value == 3


def test_names_outlast_undo_and_reading_again(photo, reading):
    table = start(photo)
    table.play(Step([SetAtom(3, 3)]))
    table.play(NAMES)
    table.undo()
    assert Table.open(table.path).verdict().scores == {"Ada": 7, "Ben": 10}
    assert not table.can_undo()
    atoms = [
        replace(a, player="dark blue", readings=()) if a.player == "blue" else a for a in reading.sheet.atoms
    ]
    reading.change(players=("dark blue", "red"), atoms=tuple(atoms))
    assert Table.open(start(photo, table.game).path).verdict().scores == {"Ada": 7, "Ben": 10}


@given(st.floats(0, 210), st.floats(0, 297))
def test_a_place_on_the_photo_is_the_same_place_on_the_sheet(x, y):
    assert SLANTED.to_mm(*SLANTED.circle(x, y, 19)[:2]) == pytest.approx((x, y), abs=0.01)


@pytest.mark.parametrize(
    ("value", "x", "status"), [(4, 845, "valid"), (4, 900, "invalid"), (5, 900, "invalid")]
)
def test_a_tapped_place_gets_the_answer_of_try(referee, photo, value, x, status):
    answer = views.may_draw(start(photo).game, "blue", value, (x, 250))
    (report,) = referee("molecule", "try", photo, f"blue {value} at {x},250", "--json").reports
    assert (answer.status, answer.summary) == (status, report["summary"])


def test_a_tapped_atom_with_capacity_and_no_room_says_what_is_in_the_way():
    turns = "red: 5 at 10,10\nblue: 5 at 29,10\nblue: 4 at 19.5,26.5"
    game = read_game(f"players: red, blue\norder: unknown\n{turns}", Path())
    assert views.may_add_to(game, 3).summary == "Yes, blue may draw a 4 on atom 3, for 4 points."
    (fault,) = views.may_add_to(game, 1).faults
    obstacles = "between it and atom 2, atom 3 and the edge of the paper"
    assert fault.code == "no-room" and obstacles in fault.message
    assert obstacles in views.why_closed(views.open_moves(game).closed[0])


def test_a_name_is_corrected_on_the_players_line_alone(scored, photo):
    report = scored(photo, "--players", "Ada=red,Hana=blue", "--save", "sheet.txt")
    Path("sheet.txt").write_text(
        Path("sheet.txt").read_text().replace("Hana=", "Hanna=").replace("Ada=", "Ida=")
    )
    again = scored("sheet.txt")
    assert (again["status"], again["scores"]) == (report["status"], {"Ida": 7, "Hanna": 10})
    assert again["atoms"][3]["alternatives"] == [{"value": 5, "player": "Ida"}]


def test_a_name_that_is_anothers_pen_is_saved_unmistakably(scored, photo):
    scored(photo, "--players", "blue=red,Ben=blue", "--save", "sheet.txt")
    assert scored("sheet.txt")["scores"] == {"blue": 7, "Ben": 10}


@pytest.mark.parametrize(
    ("doubt", "more", "certain"),
    [
        ("", "", True),
        ("? may be a 2", "", True),
        ("? may be a 2", "red: 3 at 88,50", False),
        ("? may be a 4", "red: 2 at 31,50", False),
        ("? [no-atom]", "", True),
        ("? [no-atom]", "red: 1 at 88,50", False),
        ("? looks more like a 4, which would be a foul", "", False),
        ("? may be a 2", "? the light was poor", False),
        ("? may be a 2", "blue: 5 at 20,200\nblue: 5 at 60,200\nblue: 5 at 100,200", False),
    ],
)
def test_the_winner_is_certain_only_if_no_answer_can_change_it(audited, doubt, more, certain):
    lead = "".join(f"red: 5 at {x},120\n" for x in (20, 60, 100)[: 3 if "blue" not in more else 2])
    verdict = audited(f"red: 5 at 50,50\nred: 3 at 69,50 {doubt}\nblue: 5 at 150,50\n{lead}{more}")
    assert verdict.details["winner_is_certain"] is certain


@pytest.mark.parametrize(
    ("move", "code"),
    [
        ("Ben 4 on 2", "out-of-turn"),
        ("4 at 100,100", "not-touching"),
        ("4 at 72,50 size 30", "wrong-size"),
        ("5", "forced-move"),
        ("pass", "needless-pass"),
    ],
)
def test_push_refuses_what_try_refuses(move, code):
    game = read_game(OPENING, Path())
    before = game.verdict()
    with pytest.raises(Illegal) as error:
        game.push(game.parse_move(move))
    assert error.value.fault.code == game.try_move(game.parse_move(move)).faults[0].code == code
    assert game.verdict() == before


@pytest.mark.parametrize("first", ["5", "5 at 50,50"])
def test_a_game_is_played_move_by_move_and_replays(tmp_path, first):
    table = Table.start(tmp_path / "game.txt", games.new_game(Setup(NAMES.corrections[0].seats), tmp_path))
    for move in (first, "Ben: 5", "4", "blue 3 on 2", "red 2 on 3", "end"):
        table.play(table.game.parse_move(move))
    assert table.undo() == ["end"]
    table.undo()
    for verdict in (table.verdict(), Table.open(table.path).verdict()):
        assert (verdict.status, verdict.scores) == ("valid", {"Ada": 9, "Ben": 8})


def test_a_correction_mends_an_illegal_move_and_can_be_taken_back():
    game = read_game(f"{OPENING}red: 6 at 69,50\nblue: 4 at 169,50\nend", Path())
    before = game.verdict()
    game.push(game.parse_move("3=4"))
    for mended in (game, read_game(game.write_record(), Path())):
        assert (mended.verdict().status, mended.verdict().winners) == ("valid", ("Ada", "Ben"))
    game.pop()
    assert (game.verdict(), game.illegal.line) == (before, 5)
    assert game.write_move(game.pop()) == "blue: 5 at 150,50"
    assert game.write_record() == OPENING.removesuffix("blue: 5 at 150,50\n")


def test_a_sheet_that_was_edited_meanwhile_takes_no_correction_unseen(photo):
    table = reopen(start(photo).path)
    table.path.write_text(table.path.read_text().replace("red: 2 at", "red: 1 at"))
    with pytest.raises(Unreadable, match="something else has changed"):
        table.play(Step([games.ConfirmAtom(3)]))
    assert table.verdict().scores["red"] == 6
