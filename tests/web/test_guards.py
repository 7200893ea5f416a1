"""What a visitor cannot do. The site is called directly, with no socket."""

import json
import mimetypes
from contextlib import ExitStack, closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.app.serving.room import HouseRules, Room
from tests.web.visitor import HOST, KEY, Visitor, refusal

EMPTY = [["."] * 15] * 15


@pytest.fixture(scope="module")
def visitor(tmp_path_factory):
    with closing(Room(tmp_path_factory.mktemp("home") / "games")) as room:
        yield Visitor(room)


@pytest.fixture
def alone(tmp_path):
    """Makes a visitor with a room of their own."""
    with ExitStack() as stack:
        yield lambda **rules: Visitor(
            stack.enter_context(closing(Room(tmp_path / "games", HouseRules(**rules))))
        )


@pytest.mark.parametrize("start", ["", "/the-ke", "/the-key2", "/THE-KEY", "/é", "/x/the-key", "/the-key%20"])
def test_without_the_key_nothing_is_served(visitor, start):
    for rule in visitor.site.url_map.iter_rules():
        values = dict.fromkeys(rule.arguments, "0") | {"filename": "js/main.js", "action": "start"}
        path = rule.build(values, False)[1]
        for method in rule.methods - {"HEAD"}:
            response = visitor.open(start + path, method)
            assert response.status_code == 403 and "Scan its QR code" in response.text
            assert response.mimetype == "text/html" and "width=device-width" in response.text
            assert KEY not in response.text + str(response.headers)


def test_with_the_key_the_page_is_served_and_may_load_nothing_from_elsewhere(visitor):
    page = visitor.open(f"/{KEY}/")
    assert page.status_code == 200 and "<title>referee</title>" in page.text
    assert "default-src 'none'; script-src 'self'" in page.headers["Content-Security-Policy"]
    assert page.headers["Referrer-Policy"] == "same-origin"


def test_the_types_of_files_do_not_come_from_the_systems_registry(visitor):
    for ending in (".html", ".svg", ".js", ".css"):
        mimetypes.add_type("text/plain", ending)
    fresh = Visitor(visitor.room)
    paths = ["", "static/icon.svg", "static/js/main.js", "static/css/page.css"]
    types = ["text/html", "image/svg+xml", "text/javascript", "text/css"]
    assert [fresh.open(f"/{KEY}/{path}").mimetype for path in paths] == types


def test_a_link_typed_without_its_last_slash_leads_to_the_page(visitor):
    assert visitor.open(f"/{KEY}").location == f"http://{HOST}/{KEY}/"


@pytest.mark.parametrize(
    "host", ["other.example:8642", "127.0.0.1:9", "127.0.0.1", "127.0.0.1.other.example:8642"]
)
def test_another_host_is_refused(visitor, host):
    assert visitor.open(f"/{KEY}/", host=host).status_code == 403


@pytest.mark.parametrize("origin", ["http://other.example", "null", "http://127.0.0.1:9", f"https://{HOST}"])
def test_another_origin_is_refused(visitor, origin):
    def check(origin):
        path = f"/{KEY}/api/scrabble/check"
        return visitor.open(path, "POST", json={"formula": "H2O"}, headers={"Origin": origin}).status_code

    assert (check(origin), check(f"http://{HOST}")) == (403, 200)


@pytest.mark.parametrize(
    "path",
    [
        "static/../site.py",
        "static/..%2fsite.py",
        "static/..%5csite.py",
        "secret.txt",
        "api/molecule/picture.jpg?table=../secret.txt",
    ],
)
def test_no_address_leads_to_another_file(visitor, path):
    for folder in (visitor.folder, visitor.folder.parent):
        (folder / "secret.txt").write_text("private")
    assert visitor.open(f"/{KEY}/{path}").status_code == 404


@pytest.mark.parametrize("field", ["rules", "reference"])
def test_a_visitor_cannot_name_house_rules(visitor, field):
    named = {field: "house.yaml"}
    assert refusal(visitor.post("scrabble/check", formula="H2O", **named)) == (400, "bad-request")
    assert refusal(visitor.post("scrabble/try", lying=EMPTY, **named)) == (400, "bad-request")
    line = f"\n{field}: house.yaml"
    assert refusal(visitor.post("scrabble/check", formula="H2O", modes=[f"ion{line}"])) == (
        400,
        "bad-request",
    )
    board = [[f"H{line}", *EMPTY[0][1:]], *EMPTY[1:]]
    assert refusal(visitor.post("scrabble/try", lying=board)) == (422, "bad-board")
    rows = [[".", f".{line}"]]
    assert refusal(visitor.post("elementis/step", rows=rows, players=2, mode="normal")) == (422, "bad-board")


def test_the_organisers_house_rules_hold(alone, tmp_path):
    (tmp_path / "house.yaml").write_text("compounds:\n  - NaCl2\n")
    assert alone().post("scrabble/check", formula="NaCl2").json["status"] == "invalid"
    visitor = alone(scrabble=tmp_path / "house.yaml")
    assert visitor.post("scrabble/check", formula="NaCl2").json["points"] == 6
    assert visitor.get("about").json["rules"] == {"scrabble": "house.yaml"}
    (tmp_path / "house.yaml").unlink()
    missing = visitor.post("scrabble/check", formula="NaCl2")
    assert "house.yaml" in missing.json["summary"] and str(tmp_path) not in missing.text


def test_a_request_that_is_too_large_is_refused(visitor):
    assert refusal(visitor.post("scrabble/check", formula="H" * 60_000)) == (413, "too-large")


WORDS = st.sampled_from(
    [".", "#", "F1", "W4", "H", "O*", "a1 fire", "normal", "ion", "H2O", "red", "blue", ""]
)
NUMBERS = st.integers(-1, 12) | st.integers() | st.just(10**400)
ANYTHING = st.recursive(
    WORDS | st.text(st.characters()) | NUMBERS | st.floats() | st.booleans() | st.none(),
    st.lists,
    max_leaves=6,
)


def fields(**usual):
    return st.fixed_dictionaries(
        {name: st.one_of(kind, kind, kind, kind, ANYTHING) for name, kind in usual.items()}
    )


REQUESTS = {
    "scrabble/check": fields(formula=st.text(st.characters()), modes=st.just([])),
    "scrabble/try": fields(lying=st.just(EMPTY), new=st.dictionaries(WORDS, WORDS)),
    "scrabble/spell": fields(formula=st.text(st.characters())),
    "elementis/board": fields(board=st.sampled_from(["7/5", "0x0", "99x2", "small"]) | st.text()),
    "join": fields(code=st.text(st.characters())),
    "elementis/step": fields(
        rows=st.lists(st.lists(st.sampled_from([".", "#", "F1", "W4"]))),
        players=NUMBERS,
        turn=st.none() | NUMBERS,
        mode=st.just("normal"),
        moves=st.lists(WORDS),
    ),
}


@pytest.mark.parametrize("path", REQUESTS)
@given(st.data())
def test_any_request_gets_an_answer_or_a_reason(visitor, path, data):
    response = visitor.open(
        f"/{KEY}/api/{path}",
        "POST",
        data=json.dumps(data.draw(REQUESTS[path])),
        content_type="application/json",
    )
    assert response.status_code in (200, 400, 403, 413, 422, 429) and response.json
