"""Molecular Scrabble through the application layer, with no terminal."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import asdict
from threading import Barrier

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee import api
from referee.app.scrabble import views
from referee.app.scrabble.clock import Clock
from referee.app.scrabble.games import Move, Setup, check, new_game, open_table, undo
from referee.app.table import Table
from referee.core.verdict import RefereeError

PLAYERS = ("Ada", "Ben")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.txt"


def refused(action, *arguments):
    with pytest.raises(RefereeError) as refusal:
        action(*arguments)
    return refusal.value.fault.code


def start(path, *settings):
    return Table.start(path, new_game(Setup(*settings), path.parent), replace=True)


def play(table, typed):
    """Gives the line that was saved."""
    return table.game.write_move(table.play(table.game.parse_move(typed))[0])


def test_a_whole_game_with_undo_and_a_break(path):
    table = start(path, PLAYERS)
    table.play(Move("play", None, "8G", "H2O"))
    first = views.move_view(table.game)
    assert (first.player, first.points, first.squares) == ("Ada", 6, ["G8", "H8", "I8"])
    assert views.view(table.game).board[7][6:9] == ["H", "H", "O"]
    assert refused(play, table, "I7 CO2 +4") == "wrong-score"
    assert play(table, "J8 O2") == "Ben: J8 O2 +6 total 6"
    assert table.undo() == ["Ben: J8 O2 +6 total 6"]

    table = open_table(path)
    for view in (first, views.view(table.game), views.hints(table.game, 2, ["C", "O"])):
        assert json.loads(json.dumps(asdict(view))) == asdict(view)
    for typed in ("I7 CO2", "pass", "pass", "pass", "pass", "left H7", "left O6,Cl"):
        play(table, typed)
    assert (table.game.to_move, table.verdict().scores) == (None, {"Ada": 6 - 7, "Ben": 5 - 8})
    assert api.judge_file(path).winners == ("Ada",)


def test_the_deadline_needs_no_timer(path):
    now = 0.0
    table = start(path, PLAYERS, ["speed"])
    clock, parse = Clock(table, lambda: now), table.game.parse_move
    clock.start()
    now += 40
    clock.stop()
    now += 500
    clock.start()
    now += 15
    assert (refused(clock.play, parse("1A H2O")), clock.expire()) == ("off-centre", None)
    clock.play(parse("8G H2O"))
    clock.start()
    now += 61
    assert refused(clock.play, parse("I7 CO2")) == "out-of-time"
    assert path.read_text().endswith("Ada: 8G H2O +6 total 6 time 55\nBen: pass time 60\n")
    assert (table.game.to_move, clock.left) == ("Ada", 60)


def test_check_is_closed_until_a_challenge_game_is_over(path):
    table = start(path, PLAYERS, ["challenge"])
    assert "water" not in play(table, "8G H2O") + repr(views.scorepad(table.game))
    for _ in range(4):
        assert refused(check, table.game, "H2O") == "withheld"
        play(table, "pass")
    assert check(table.game, "H2O").status == "valid"


def test_of_two_moves_at_once_one_is_saved_and_the_other_refused(path):
    def send(formula):
        table = open_table(path)
        both_ready.wait(60)
        with suppress(RefereeError):
            return play(table, f"8G {formula}")

    for _ in range(10):
        start(path, PLAYERS)
        both_ready = Barrier(2)
        with ThreadPoolExecutor(2) as pool:
            saved = list(filter(None, pool.map(send, ["H2O", "CO2"])))
        assert len(saved) == 1 and path.read_text().splitlines()[3:] == saved


def test_a_move_meant_for_an_older_board_is_refused_but_a_new_comment_is_kept(path):
    table = start(path, PLAYERS)
    play(open_table(path), "8G H2O")
    assert refused(play, table, "pass") == "file-changed"
    path.write_text(path.read_text() + "// tea\n")
    play(table, "pass")
    assert path.read_text().endswith("total 6\n// tea\nBen: pass\n")


@pytest.mark.parametrize("encoding", ["cp1251", "koi8_r", "utf-8-sig", "utf-16"])
def test_play_and_undo_keep_the_old_bytes(path, encoding):
    before = "game: scrabble\r\nplayers: Оля, Иван // вторник\r\n".encode(encoding)
    path.write_bytes(before)
    table = open_table(path)
    play(table, "8G H2O")
    assert path.read_bytes().decode(encoding).endswith("вторник\r\nОля: 8G H2O +6 total 6\r\n")
    assert ("Windows-1252" in " ".join(table.verdict().notes)) is not encoding.startswith("utf")
    table.undo()
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    "text",
    [
        "Bring on Tuesday\npencils\npennies\n",
        "Ada: pass\n",
        "players: Ada, Ben\nAda: 5\nBen: 5\n",
        "players: Ada, Ben\n. . .\nAda: b1 fire\n",
        "players: Ada, Ben\nbring biscuits\n",
        "game: molecule\nplayers: Ada, Ben\nAda: 5\n",
    ],
)
def test_undo_touches_only_a_scrabble_record(path, text):
    path.write_text(text)
    assert refused(undo, path) in ("unknown-game", "wrong-game")
    assert path.read_text() == text


@pytest.mark.parametrize(
    ("start", "last"),
    [
        ("game: scrabble\nplayers: Ada, Ben\n", "Ada: what?"),
        ("players: Ada, Ben\nAda: 8G H2O\n", "Ben 7"),
        ("players: Ada, Ben\n", "Ada: pass"),
    ],
)
def test_undo_takes_out_a_last_line_even_if_it_cannot_be_read(path, start, last):
    path.write_text(f"{start}{last}\n")
    assert (undo(path), path.read_text()) == ([last], start)


def test_a_name_or_a_remark_cannot_add_to_the_record(path):
    assert refused(start, path, ["Ada, Ben", "Cy"]) == "bad-players"
    table = start(path, PLAYERS)
    table.play(Move("pass", remark="slow\nBen: pass"))
    assert len(open_table(path).game.turns) == 1


WORDS = [
    "8G",
    "G8",
    "H2O",
    "Na+Cl-",
    "Ben:",
    "left",
    "exchange",
    "pass",
    "+6",
    "rack",
    "time",
    "//",
    " " * 300,
]


@settings(max_examples=150, deadline=5000)
@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=2), max_size=5).map(" ".join))
def test_any_typed_line_is_one_valid_turn_or_changes_nothing(tmp_path_factory, typed):
    path = tmp_path_factory.getbasetemp() / "typed.txt"
    table = start(path, PLAYERS)
    before, added = path.read_bytes(), ""
    with suppress(RefereeError):
        added = f"{play(table, typed)}\n"
    assert path.read_bytes() == before + added.encode()
    verdict = api.judge_file(path)
    assert (verdict.status, len(verdict.details["moves"])) == ("valid", int(bool(added)))
