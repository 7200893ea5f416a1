"""Tables in the folder, and who may change them. Elementis stands for any game."""

import os
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from datetime import date
from pathlib import Path

import pytest

from referee.app import GAMES
from referee.app.serving.room import Room
from referee.core import limits
from tests.web.visitor import LAPTOP_KEY, Visitor, new_id, refusal

TODAY = date.today().isoformat()
CHANGES = {
    "elementis/move": {"move": "b1 air"},
    "elementis/machine": {},
    "table/undo": {},
    "table/end": {},
    "table/discard": {},
}


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "games"


@pytest.fixture
def rooms(folder):
    """Each call is another server on the same folder."""
    with ExitStack() as stack:
        yield lambda: stack.enter_context(closing(Room(folder)))


@pytest.fixture
def room(rooms):
    return rooms()


@pytest.fixture
def phone(room):
    return Visitor(room, address="192.0.2.10")


@pytest.fixture
def other(room):
    return Visitor(room, address="192.0.2.11")


@pytest.fixture
def laptop(room):
    return Visitor(room, LAPTOP_KEY)


def start(visitor, players=("Ada", "Ben"), board="3x1", id=None):
    return visitor.begin("elementis/tables", id=id, players=players, board=board, mode="normal")


def move(visitor, table, typed, id=None):
    return visitor.act(table, "elementis/move", id=id, move=typed)


def report(visitor, game="elementis", id=None, **scores):
    return visitor.begin("report", id=id, game=game, players=list(scores), scores=list(scores.values()))


def turns(folder, table):
    return [
        line
        for line in (folder / table["name"]).read_text().splitlines()
        if line[:3] in ("Ada", "Ben", "end")
    ]


def test_a_table_is_a_dated_record_from_the_first_move(phone, folder, referee):
    table = start(phone).json
    assert table["name"] == f"elementis-{TODAY}-1.txt" and table["to_move"] == "Ada"
    table = move(phone, move(phone, table, "a1 air").json, "b1 fire").json
    assert table["scores"] == [["Ada", 0], ["Ben", 2]]
    (verdict,) = referee("validate", folder, "--json").reports
    assert (verdict["scores"], verdict["about"]["date"]) == ({"Ada": 0, "Ben": 2}, TODAY)
    table = phone.act(phone.act(table, "table/undo").json, "table/end").json
    assert (table["winners"], turns(folder, table)) == (["Ada"], ["Ada: a1 air", "end"])


def test_no_secret_is_in_a_record_or_shown_to_another_phone(phone, other, folder):
    table = move(phone, start(phone).json, "a1 air").json
    cookie = phone.client.get_cookie("referee-phone", "127.0.0.1").value
    seen = (folder / table["name"]).read_text() + other.look(table).text + other.get("evening").text
    assert table["code"] not in seen and cookie not in seen
    assert all(cookie not in path.read_text() for path in folder.rglob("*") if path.is_file())


@pytest.mark.parametrize("path", CHANGES)
def test_another_phone_can_watch_but_not_change(phone, other, folder, path):
    table = move(phone, start(phone).json, "a1 air").json
    assert (other.look(table).json["may_change"], other.look(table).json["scores"]) == (
        False,
        table["scores"],
    )
    assert refusal(other.act(table, path, **CHANGES[path])) == (403, "not-your-table")
    assert turns(folder, table) == ["Ada: a1 air"]


def test_a_code_opens_its_own_table_and_no_other(phone, other):
    first, second = start(phone).json, start(phone).json
    joined = other.post("join", code=f" {first['code'].lower()} ").json
    assert (joined["name"], move(other, joined, "a1 air").status_code) == (first["name"], 200)
    assert refusal(move(other, second, "a1 air")) == (403, "not-your-table")


def test_guessing_codes_is_stopped_for_that_address_alone(phone, other, room, monkeypatch):
    code = start(phone).json["code"]
    for _ in range(limits.WRONG_CODES):
        assert refusal(other.post("join", code="AAAAA")) == (403, "wrong-code")
    without_cookies = Visitor(room, address=other.address)
    assert refusal(without_cookies.post("join", code=code)) == (429, "too-many-codes")
    assert Visitor(room, address="192.0.2.12").post("join", code=code).status_code == 200
    monkeypatch.setattr(limits, "CODE_PAUSE_SECONDS", 0)
    assert other.post("join", code=code).status_code == 200


def test_the_laptop_opens_and_corrects_any_game(phone, laptop, folder):
    (folder / "autumn").mkdir()
    (folder / "autumn" / "typed.txt").write_text("game: elementis\nplayers: Ada, Bne\nboard: 3x1\na1 air\n")
    table = laptop.look({"name": "autumn/typed.txt"}).json
    text = laptop.get("table/record?table=autumn/typed.txt").json["text"]
    assert laptop.act(table, "table/record", text=f"{text}nonsense\n").status_code == 422
    table = laptop.act(table, "table/record", text=text.replace("Bne", "Ben")).json
    assert move(laptop, table, "b1 fire").json["scores"] == [["Ada", 0], ["Ben", 2]]
    assert phone.post("join", code=table["code"]).json["may_change"]


def test_only_the_laptop_reads_or_replaces_a_records_text(phone, room):
    table = start(phone).json
    assert refusal(phone.get(f"table/record?table={table['name']}")) == (403, "not-the-laptop")
    assert refusal(phone.act(table, "table/record", text="game: elementis\n")) == (403, "not-the-laptop")
    assert Visitor(room, LAPTOP_KEY, phone.address).look(table).status_code == 403


def test_a_name_that_is_used_again_is_not_open_to_its_last_players(phone, other, folder):
    first = start(phone).json
    (folder / first["name"]).unlink()
    assert refusal(phone.look(first)) == (404, "no-such-game")
    second = start(other).json
    assert second["name"] == first["name"]
    assert refusal(move(phone, second, "a1 air")) == (403, "not-your-table")
    assert refusal(phone.post("join", code=first["code"])) == (403, "wrong-code")


@pytest.mark.parametrize(
    "name",
    ["../out.txt", "link.txt", ".referee/journal", ".hidden.txt", "..\\out.txt", "a\0.txt", "", "x" * 999],
)
def test_no_name_leads_out_of_the_folder(laptop, folder, name):
    record = "game: elementis\nmoves: unknown\nresult: Private 9, Ben 3\n"
    for path in (folder.parent / "out.txt", folder / ".hidden.txt"):
        path.write_text(record)
    (folder / "link.txt").symlink_to(folder.parent / "out.txt")
    for asked in (name, str(folder.parent / "out.txt")):
        assert refusal(laptop.look({"name": asked})) == (404, "no-such-game")
    assert "Private" not in laptop.get("evening?all").text


def test_a_fault_in_a_record_is_quoted_only_to_the_laptop(phone, laptop, folder):
    (folder.parent / "other.yaml").write_text("Private: 1\n")
    (folder / "game.txt").write_text("game: molecule\nplayers: A, B\nrules: ../other.yaml\n")
    shown = phone.look({"name": "game.txt"}).text + phone.get("evening").text
    assert "unreadable" in shown and "Private" not in shown and str(folder.parent) not in shown
    assert "Private" in laptop.look({"name": "game.txt"}).text


def test_a_change_that_is_sent_again_is_made_once(phone, folder):
    begun, played, undone = new_id(), new_id(), new_id()
    empty = start(phone, id=begun).json
    assert start(phone, id=begun).json["name"] == empty["name"]
    one = move(phone, empty, "a1 air", played).json
    two = move(phone, move(phone, empty, "a1 air", played).json, "c1 air").json
    assert [phone.act(two, "table/undo", undone).json["version"] for _ in range(2)] == [one["version"]] * 2
    phone.act(one, "table/undo")
    # The game is again as the first move saw it, and still that move is not made a second time.
    assert move(phone, empty, "a1 air", played).status_code == 200 and turns(folder, empty) == []


def test_a_second_tab_cannot_change_a_game_that_it_has_not_seen(phone, folder):
    empty = start(phone).json
    newer = move(phone, empty, "a1 air").json
    assert refusal(move(phone, empty, "c1 fire")) == (409, "file-changed")
    assert phone.get(f"table?table={empty['name']}&since={empty['version']}").json == newer
    assert phone.get(f"table?table={empty['name']}&since={newer['version']}").json["unchanged"]


def test_an_edit_in_the_folder_is_noticed_even_if_it_breaks_the_record(phone, folder):
    table = start(phone).json
    path = folder / table["name"]
    header = path.read_text()
    path.write_text(f"{header}Ada: a1 nonsense\n")
    assert refusal(move(phone, table, "a1 air")) == (409, "file-changed")
    broken = phone.look(table).json
    assert broken["status"] == "unreadable" and refusal(move(phone, broken, "a1 air")) == (422, "bad-record")
    path.write_text(f"{header}Ada: a1 air\nBen: a1 fire\n")
    illegal = phone.look(table).json
    assert illegal["status"] == "invalid" and "occupied" in illegal["faults"][0]
    assert phone.act(illegal, "table/undo").json["to_move"] == "Ben"


def test_two_servers_on_one_folder_both_save(rooms, folder):
    phones = [Visitor(rooms()), Visitor(rooms())]
    with ThreadPoolExecutor(8) as threads:
        tables = list(threads.map(lambda number: start(phones[number % 2]).json, range(16)))
    assert len({table["name"] for table in tables}) == len(list(folder.glob("*.txt"))) == 16
    assert [phones[0].look(table).json["may_change"] for table in tables] == [True, False] * 8
    phones[0].post("join", code=tables[1]["code"])
    with ThreadPoolExecutor(2) as threads:
        answers = threads.map(lambda phone, cell: move(phone, tables[1], f"{cell} air"), phones, ["a1", "c1"])
    assert (
        sorted(answer.status_code for answer in answers) == [200, 409] and len(turns(folder, tables[1])) == 1
    )


def test_a_journal_that_a_power_cut_left_unfinished_still_serves(rooms, folder):
    first = start(Visitor(rooms())).json
    with (folder / ".referee" / "journal").open("ab") as journal:
        journal.write(b'["phone", "elem\xff\0\0')
    second, later = start(Visitor(rooms())).json, Visitor(rooms())
    assert [later.post("join", code=table["code"]).status_code for table in (first, second)] == [200, 200]


@pytest.mark.parametrize("game", GAMES)
def test_a_reported_result_counts_once_and_can_be_deleted(phone, folder, referee, game):
    id = new_id()
    table, _ = (report(phone, game, id, Ada=12, Ben=30).json for _ in range(2))
    rows = [row for row in referee("standings", folder, "--json").reports if row["game"] == game]
    assert [(row["player"], row["wins"], row["points"]) for row in rows] == [("Ben", 1, 30), ("Ada", 0, 12)]
    assert phone.act(table, "table/discard").status_code == 200 and not list(folder.glob("*.txt"))


def test_a_game_with_moves_is_not_deleted(phone):
    table = move(phone, start(phone).json, "a1 air").json
    assert refusal(phone.act(table, "table/discard")) == (422, "has-moves")


def test_names_are_offered_and_spelt_as_the_folder_has_them(phone):
    report(phone, **{"Mary Ann": 3, "Ben": 1})
    assert phone.get("evening").json["names"] == ["Mary Ann", "Ben"]
    assert start(phone, ["mary  ann ", "Cy"]).json["to_move"] == "Mary Ann"


GOOD_NAMES = ["Alexandra", "<b>Ada</b>", "=1+1", "李", "Class 7", "Tom and Jo", "x/../y", "Photo"]
BAD_NAMES = ["Ann, Jr", "a\nrules: x", "rules", "A: B", "A // B", "\0", "\ud800", "x" * 41, " ", "ben"]


@pytest.mark.parametrize("name", GOOD_NAMES + BAD_NAMES)
def test_a_name_reads_back_from_the_record_or_is_refused_with_the_reason(phone, folder, referee, name):
    answers = [start(phone, [name, "Ben"]), report(phone, **{name: 5, "Ben": 2})]
    if name in BAD_NAMES:
        assert [refusal(answer) for answer in answers] == [(422, "bad-players")] * 2
        assert "comma" in answers[0].json["summary"] or "," not in name
    else:
        verdicts = referee("validate", folder, "--json").reports
        assert [list(verdict["scores"]) for verdict in verdicts] == [[name, "Ben"]] * 2


def test_the_evening_has_the_open_tables_the_finished_games_and_the_commands_standings(
    phone, other, folder, referee
):
    last_week = report(phone, "molecule", Ada=9, Cy=4).json
    os.utime(folder / last_week["name"], (0, 0))
    finished, playing = report(other, Ada=1, Ben=7).json, start(phone).json
    evening = phone.get("evening").json
    listed = {game["name"]: (game["finished"], game["is_own"]) for game in evening["games"]}
    assert (listed, evening["earlier"]) == (
        {playing["name"]: (False, True), finished["name"]: (True, False)},
        1,
    )
    assert len(phone.get("evening?all").json["games"]) == 3

    def brief(rows):
        return [(row["rank"], row["player"], row["games"], row["wins"], row["points"]) for row in rows]

    command = [row for row in referee("standings", folder, "--json").reports if row["game"] is None]
    expected = [(1, "Ada", 2, 1, 10), (2, "Ben", 1, 1, 7), (3, "Cy", 1, 0, 4)]
    assert brief(evening["standings"]["all"]) == brief(command) == expected


def test_a_question_saves_nothing(phone, folder):
    position = {"rows": [["A2", ".", "."]], "players": 2, "turn": 1, "mode": "normal"}
    assert phone.post("elementis/step", **position, moves=["b1 fire"]).json["rows"] == [["F1", "F1", "."]]
    assert phone.post("elementis/step/hint", **position).json["hints"]
    assert phone.post("scrabble/check", formula="H2O").json["points"] == 3
    assert [path for path in folder.rglob("*") if path.is_file()] == []


def test_a_machine_moves_only_in_its_own_turn_and_undo_takes_its_answer_too(phone, folder):
    table = start(phone, ["Ada", "Machine (easy)", "Machine (easy)"], "4x4").json
    assert refusal(phone.act(table, "elementis/machine")) == (422, "out-of-turn")
    table = move(phone, table, "a1 air").json
    assert table["view"]["is_machine"] and refusal(move(phone, table, "b1 air")) == (422, "out-of-turn")
    table = phone.act(phone.act(table, "elementis/machine").json, "elementis/machine").json
    assert (table["to_move"], table["view"]["move"]["number"]) == ("Ada", 3)
    assert phone.act(table, "table/undo").json["view"]["move"] is None


def test_an_edit_to_the_house_rules_is_noticed(laptop, folder):
    (folder / "house.yaml").write_text("compounds:\n  - NaCl2\n")
    (folder / "game.txt").write_text("game: scrabble\nplayers: Ada, Ben\nrules: house.yaml\nAda: 8G NaCl2\n")

    def statuses():
        return laptop.look({"name": "game.txt"}).json["status"], laptop.get("evening").json["games"][0][
            "status"
        ]

    assert (
        statuses() == ("valid", "valid") and laptop.look({"name": "game.txt"}).json["rules"] == "house.yaml"
    )
    (folder / "house.yaml").write_text("compounds:\n  - NaCl3\n")
    os.utime(folder / "house.yaml", (1, 1))
    assert statuses() == ("invalid", "invalid")


def test_a_folder_past_the_limit_is_not_passed_off_as_whole(phone, folder, monkeypatch):
    report(phone, Ada=2, Ben=1)
    monkeypatch.setattr(limits, "FOLDER_FILES", 2)
    assert phone.get("evening").json["is_whole"]
    for number in range(2):
        (folder / f"letter-{number}.odt").touch()
    assert not phone.get("evening").json["is_whole"]


def test_the_pages_pieces_are_drawn_as_the_kits():
    package = Path(limits.__file__).parents[1]
    kit = (package / "pages/templates/elementis/drawing.html").read_text()
    page = (package / "web/static/js/elementis/piece.js").read_text()
    drawn = re.findall(r'"M[^"]+"(?:, "#\w+")*', page)
    assert len(drawn) == 8 and [one for one in drawn if one not in kit] == []
