"""Scrabble's routes, with no browser."""

import time
from contextlib import closing
from functools import partial

import cv2
import numpy as np
import pytest

from referee.app.scrabble.clock import Clock
from referee.app.serving.room import HouseRules, Room
from tests.web.visitor import KEY, Visitor, new_id, refusal


@pytest.fixture
def phone(tmp_path):
    (tmp_path / "house.yaml").write_text("cross_formulas_score: false\n")
    with closing(Room(tmp_path, HouseRules(scrabble=tmp_path / "house.yaml"))) as room:
        yield Visitor(room)


def begin(phone, *moves, **setup):
    table = phone.begin("scrabble/tables", players=["Ada", "Ben"], **setup).json
    for move in moves:
        table = phone.act(table, "scrabble/move", move=move).json
    return table


def ask(phone, table, path, **content):
    return phone.post(f"scrabble/{path}?table={table['name']}&seen={table['version']}", **content)


def test_the_arrow_chooses_the_line_of_a_lone_tile(phone):
    table = begin(phone, "8G H2O", "I8 O2", "H7 H2")
    tried = [ask(phone, table, "table/try", new={"H9": "O"}, across=way).json for way in (True, False)]
    assert [(verdict["play"], verdict["points"]) for verdict in tried] == [("9H O2", 2), ("H7 H2O", 3)]


def test_rounds_end_the_game_and_the_racks_then_decide_it(phone):
    table = begin(phone, "8G H2O", "I7 CO2", rounds=1)
    assert (table["winners"], table["view"]["unknown_racks"]) == (["Ada"], ["Ada", "Ben"])
    for player, rack in {"Ben": "H,H,H,H,O,O,*", "Ada": "H,H,H,O,O,O,Pb"}.items():
        table = phone.act(table, "scrabble/move", move=f"left {rack}", player=player).json
    assert (table["winners"], table["scores"]) == (["Ben"], [["Ada", 6 - 16], ["Ben", 5 - 6]])


def test_the_referee_keeps_the_time_and_a_late_play_is_a_pass(phone, monkeypatch):
    now = [0.0]
    monkeypatch.setattr("referee.web.scrabble.Clock", partial(Clock, now=lambda: now[0]))
    table = begin(phone, modes=["speed"])

    def after(seconds):
        now[0] += seconds
        return tuple(phone.get(f"scrabble/clock?table={table['name']}").json.values())

    assert after(100) == (60, False)
    phone.act(table, "scrabble/clock/start")
    assert after(45) == (15, True)
    assert phone.act(table, "scrabble/clock/expire").json == table
    assert refusal(Visitor(phone.room).act(table, "scrabble/clock/stop")) == (403, "not-your-table")
    table = phone.act(table, "scrabble/move", move="8G H2O").json
    assert after(61) == (0, True)
    assert refusal(phone.act(table, "scrabble/move", move="I7 CO2")) == (422, "out-of-time")
    assert after(100) == (60, False)
    first, second = (phone.folder / table["name"]).read_text().splitlines()[-2:]
    assert "time 45" in first and second.startswith("Ben: pass")
    # A play that was tapped in time, and then held up by the network.
    table = phone.act(phone.look(table).json, "scrabble/clock/start").json
    assert after(70) == (0, True)
    assert phone.act(table, "scrabble/move", move="I7 CO2", left=12).status_code == 200
    assert "time 48" in (phone.folder / table["name"]).read_text().splitlines()[-1]


def test_a_photo_of_no_board_is_refused_and_nothing_is_saved(phone):
    ticket = new_id()
    picture = cv2.imencode(".jpg", np.full((600, 800), 200, np.uint8))[1].tobytes()
    assert phone.open(f"/{KEY}/api/scrabble/photos?change={ticket}", "POST", data=picture).status_code == 200
    while phone.get(f"scrabble/photos/{ticket}").json.get("is_read") is False:
        time.sleep(0.05)
    assert refusal(phone.post(f"scrabble/photos/{ticket}/judge")) == (422, "no-board")
    assert refusal(phone.get(f"scrabble/photos/{new_id()}/board.jpg")) == (404, "no-such-photo")
    assert [path.name for path in phone.folder.glob("[!.]*")] == ["house.yaml"]


@pytest.mark.parametrize(
    "setup", [{"modes": ["ion\nrules: x"]}, {"rounds": 0}, {"rounds": 1000}, {"rules": "x"}], ids=str
)
def test_a_bad_setup_begins_no_game(phone, setup):
    assert phone.begin("scrabble/tables", players=["Ada", "Ben"], **setup).status_code in (400, 422)
    assert not list(phone.folder.glob("*.txt"))
