import pytest

from referee.app import store
from referee.app.table import Table, take_back
from referee.core.game import END
from referee.core.verdict import Illegal, Unreadable
from tests.core.nim import Nim

HEADER = "game: nim\nplayers: Ada, Ben  // both new\n"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "nim.txt"


def opened(path, turns=""):
    path.write_text(HEADER + turns)
    return Table.open(path, Nim)


def play(table, *typed):
    return table.play(*map(table.game.parse_move, typed))


def test_each_move_is_saved_and_undo_restores_the_file(path):
    table = opened(path, "ada: take 1\n")
    play(table, "take 2")
    play(table, "The end")
    assert path.read_text() == f"{HEADER}ada: take 1\nBen: take 2\nend\n"
    assert (table.verdict().winners, table.game.move_lines()) == (("Ben",), [3, 4, 5])
    assert [table.undo() for _ in range(3)] == [["end"], ["Ben: take 2"], ["Ada: take 1"]]
    assert path.read_text() == HEADER
    with pytest.raises(Illegal, match="no move"):
        table.undo()


def test_moves_are_saved_all_or_none(path):
    table = opened(path)
    with pytest.raises(Illegal):
        play(table, "take 3", "take 3", "take 3")
    assert (path.read_text(), table.game.left) == (HEADER, 7)


def test_a_move_that_cannot_be_saved_is_not_made(path, monkeypatch):
    def full(*_):
        raise Unreadable("cannot-write", "the disk is full")

    table = opened(path, "Ada: take 1\n")
    monkeypatch.setattr(store, "save", full)
    for change in (lambda: play(table, "take 2"), table.undo):
        with pytest.raises(Unreadable, match="full"):
            change()
        assert (table.game.left, table.game.write_record()) == (6, path.read_text())


def test_another_writers_move_is_noticed_but_a_comment_is_taken_up(path):
    first, second = opened(path), Table.open(path, Nim)
    play(first, "take 1")
    with pytest.raises(Unreadable, match="changed the game"):
        play(second, "take 3")
    path.write_text(f"// Monday\n{path.read_text()}")
    play(second, "take 2")
    assert path.read_text() == f"// Monday\n{HEADER}Ada: take 1\nBen: take 2\n"


def test_a_result_is_checked_and_goes_when_the_game_goes_on(path):
    table = opened(path, "Ada: take 3\n")
    with pytest.raises(Illegal, match="Ada has 3"):
        table.write("result", "Ada 2, Ben 0")
    table.write("result", "Ada 3, Ben 0")
    table.play(END)
    assert path.read_text().endswith("result: Ada 3, Ben 0\nend\n")
    table.undo()
    play(table, "take 1")
    assert path.read_text() == f"{HEADER}Ada: take 3\nBen: take 1\n"


def test_a_result_before_any_turn_reports_the_game(path):
    table = opened(path)
    table.write("date", "Monday")
    table.write("result", "Ben 4 and Ada 3")
    assert (table.verdict().winners, table.verdict().details["about"]) == (("Ben",), {"date": "Monday"})
    table.undo()
    assert path.read_text() == f"{HEADER}date: Monday\n"


def test_nothing_follows_an_illegal_line_until_it_is_taken_back(path):
    table = opened(path, "Ada: take 1\nAda: take 1\n")
    with pytest.raises(Illegal, match="correct this line") as refused:
        play(table, "take 1")
    assert (refused.value.source, refused.value.fault.line) == (str(path), 4)
    assert table.undo() == ["Ada: take 1"]
    assert table.verdict().status == "valid"


def test_a_line_that_cannot_be_read_can_be_taken_back(path):
    path.write_text(f"{HEADER}Ada: tkae 1\n")
    assert take_back(store.load(path), Nim) == ["Ada: tkae 1"]
    assert path.read_text() == HEADER


@pytest.mark.parametrize(("winner", "status"), [("Winner,Ada,,", "valid"), ("winner: Ben", "invalid")])
def test_a_named_winner_is_a_claim(path, winner, status):
    assert opened(path, f"Ada: take 1\nend\n{winner}\n").verdict().status == status
