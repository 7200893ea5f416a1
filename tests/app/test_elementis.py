"""Elementis through the application layer, with no terminal."""

import json
from dataclasses import asdict

import pytest

from referee import api
from referee.app.elementis.games import Walk, game_of_rows, new_game, open_game, snapshot
from referee.app.elementis.kit import write_page
from referee.app.elementis.machines import hints, machine_move, person_move
from referee.app.elementis.views import board_view, move_view, view
from referee.app.table import Table
from referee.core.verdict import Illegal, Unreadable


def play(table, text):
    table.play(person_move(table.game, text))
    return move_view(table.game)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.txt"


def test_a_whole_game_with_undo_and_a_break(path):
    table = Table.start(path, new_game(["Ada", "Ben"], "3x1", date="6 May"))
    play(table, "a1 air")
    assert play(table, "b1 fire").captured == ["a1"]
    assert table.undo() == ["Ben: b1 fire"]
    assert play(table, "b1 air").position.ending is None

    table = Table.open(path)
    assert [hint.move for hint in hints(table.game, 1).hints] == ["c1 fire"]
    last = play(table, "c1 fire")
    assert (last.position.rows, last.position.to_move) == ([["A1", "F1", "F1"]], None)
    assert last.position.ending == "The game is over. Ada wins with 3 points."
    assert json.loads(json.dumps(asdict(last))) == asdict(last)
    assert table.verdict() == api.judge_file(path)
    assert (table.verdict().scores, table.verdict().winners) == ({"Ada": 3, "Ben": 0}, ("Ada",))
    assert table.verdict().details["about"] == {"date": "6 May"}


def test_nobody_moves_for_a_machine(path):
    table = Table.start(path, new_game("Ada,medium,medium", "small"))
    play(table, "a1 fire")
    with pytest.raises(Illegal, match="Machine 2"):
        play(table, "d4 fire")
    while move := machine_move(snapshot(table.game), seed=1):
        table.play(move)
    assert table.verdict().details["machines"] == ["Machine 2 (medium)", "Machine 3 (medium)"]
    assert (view(table.game).to_move, len(table.undo())) == ("Ada", 3)


def test_of_two_tables_on_one_file_the_later_is_refused_once(path):
    first, second = Table.start(path, new_game("Ada,Ben", "small")), Table.open(path)
    play(first, "a1 fire")
    with pytest.raises(Unreadable) as refusal:
        play(second, "b2 air")
    assert refusal.value.fault.code == "file-changed"
    play(second, "b2 air")
    assert path.read_text().endswith("Ada: a1 fire\nBen: b2 air\n")


def test_a_move_and_its_undo_leave_the_other_bytes_alone(path):
    before = "players: Ada, Ben // вторник\r\nboard: 2x1\r\na1 air\r\n\r\n".encode("cp1251")
    path.write_bytes(before)
    table = Table.open(path)
    play(table, "b1 fire")
    assert path.read_bytes() == before + b"Ben: b1 fire\r\nresult: Ada 0, Ben 2\r\n"
    table.undo()
    assert path.read_bytes() == before
    assert "Windows-1252" in table.verdict().notes[0] and "Windows-1252" in open_game(path).verdict().notes[0]


def test_nothing_follows_an_illegal_line(path):
    path.write_text("board: small\na1 fire\na1 air\n")
    with pytest.raises(Illegal) as refusal:
        play(Table.open(path), "b1 air")
    assert (refusal.value.fault.line, path.read_text().count("\n")) == (3, 3)


def test_a_walk_gives_each_wave_and_goes_back():
    walk = Walk(game := game_of_rows([[".", "A2", "A2", "."]], 2, turn=1))
    start = view(game)
    assert game.try_move(game.parse_move("a1 fire")).details["points"] == 3
    game.push(game.parse_move("a1 fire"))
    assert [(scene.captured, scene.rows) for scene in move_view(game).scenes] == [
        (["b1"], [["F1", "F1", "A2", "."]]),
        (["c1"], [["F1", "F1", "F1", "."]]),
    ]
    assert (walk.back(), walk.back(), view(game)) == (True, False, start)


def test_a_boards_name_stays_text_on_its_page(tmp_path):
    write_page(tmp_path / "board.html", board_view("'ring'"))
    assert "<small>&#39;ring&#39;</small>" in (tmp_path / "board.html").read_text()
