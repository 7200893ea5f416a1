"""A referee that is killed, and connections that are cut, in a game of each kind."""

import json
import time

from tests.web.visitor import Caller, change_path, new_id

# The request that begins a game, and three changes to it.
GAMES = {
    "molecule": (
        ("a photo", {}),
        [
            ("molecule/correct", {"kind": "add", "player": "teal", "value": 5, "x": x, "y": 300})
            for x in (300, 500, 700)
        ],
    ),
    "elementis": (
        ("elementis/tables", {"players": ["Ada", "Ben"], "board": "3x3", "mode": "normal"}),
        [("elementis/move", {"move": f"{cell} air"}) for cell in ("a1", "b2", "c3")],
    ),
    "scrabble": (
        ("scrabble/tables", {"players": ["Ada", "Ben"], "modes": ["speed"]}),
        [("scrabble/move", {"move": move}) for move in ("8G H2O", "I7 CO2", "exchange 2")],
    ),
}


def until_changed(phone, table):
    for _ in range(600):
        if (now := phone.look(table).json)["version"] != table["version"]:
            return now
        time.sleep(0.05)
    raise AssertionError("the change did not arrive")


def test_every_change_counts_once_through_cut_connections_and_a_kill(serving, tmp_path, sure):
    def lines(table):
        return len((tmp_path / table["name"]).read_text().splitlines())

    tables, unanswered = {}, {}
    with serving(tmp_path) as first:
        phone = Caller(first.phones_link)
        for game, ((path, content), changes) in GAMES.items():
            table = phone.begin(path, **content).json if content else phone.read(sure.jpeg)
            header = lines(table)

            # Cut before it has all arrived.
            (path, content), id = changes[0], new_id()
            phone.start("POST", change_path(table, path, id), json.dumps(content).encode(), 1).close()
            assert phone.look(table).json == table
            table = phone.act(table, path, id, **content).json
            assert lines(table) == header + 1

            # Cut before the answer is read.
            (path, content), id = changes[1], new_id()
            connection = phone.start("POST", change_path(table, path, id), json.dumps(content).encode())
            tables[game] = until_changed(phone, table)
            connection.close()
            assert phone.act(table, path, id, **content).json == tables[game]
            assert lines(table) == header + 2
            unanswered[game] = (table, path, id), content

        # While the first still holds its port, so that the second has another.
        with serving(tmp_path) as second:
            first.process.kill()
            first.process.wait()
            phone.link, stranger = second.phones_link, Caller(second.phones_link)
            for game, table in tables.items():
                request, content = unanswered[game]
                if game == "molecule":
                    # A sheet is written afresh, so it comes back with its corrections made and none to undo.
                    table = table | {"can_undo": False, "view": phone.look(table).json["view"]}
                assert phone.look(table).json == phone.act(*request, **content).json == table
                path, content = GAMES[game][1][2]
                assert stranger.act(table, path, **content).status_code == 403
                before = lines(table)
                # On another address the phone has no cookie, and comes back by the code.
                assert stranger.post("join", code=table["code"]).json == table
                assert stranger.act(table, path, **content).status_code == 200 and lines(table) == before + 1
