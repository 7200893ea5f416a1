"""What a visitor cannot do. The site is called directly, with no socket."""

import json
import mimetypes
import time
from contextlib import ExitStack, closing
from io import BytesIO
from pathlib import Path

import pillow_heif
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import ExifTags, Image

from referee.app.serving.room import HouseRules, Room
from referee.core import limits
from tests.web.visitor import HOST, KEY, Visitor, refusal

EMPTY = [["."] * 15] * 15


@pytest.fixture(scope="module")
def visitor(tmp_path_factory):
    with closing(Room(tmp_path_factory.mktemp("home") / "games")) as room:
        yield Visitor(room)


@pytest.fixture
def alone(tmp_path, monkeypatch):
    """Makes a visitor with a room of their own, where the photos `crash` and `stall` do that."""
    monkeypatch.syspath_prepend(Path(__file__).parent)
    from faulty_reader import read

    with ExitStack() as stack:
        yield lambda **rules: Visitor(
            stack.enter_context(closing(Room(tmp_path / "games", HouseRules(**rules), read)))
        )


def files_under(folder):
    shown = (path for path in folder.rglob("*") if path.is_file() and ".referee-open" not in str(path))
    return {path: path.read_bytes() for path in shown}


@pytest.mark.parametrize("start", ["", "/the-ke", "/the-key2", "/THE-KEY", "/é", "/x/the-key", "/the-key%20"])
def test_without_the_key_nothing_is_served(visitor, start):
    for rule in visitor.site.url_map.iter_rules():
        path = rule.build(dict.fromkeys(rule.arguments, "0") | {"filename": "js/main.js"}, False)[1]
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
        "api/molecule/sheets/..%2f..%2fsecret.txt/picture.jpg",
    ],
)
def test_no_address_leads_to_another_file(visitor, path):
    for folder in (visitor.folder, visitor.folder.parent):
        (folder / "secret.txt").write_text("private")
    assert visitor.open(f"/{KEY}/{path}").status_code == 404


def test_a_record_sent_as_a_photo_is_not_opened(visitor):
    state = visitor.wait(visitor.queue(b"game: molecule\nplayers: A, B\nrules: ../secret.txt\n"))
    assert state["stage"] == "failed" and "secret" not in state["refusal"]
    assert str(visitor.folder) not in state["refusal"]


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


NAMES = [
    "../../x",
    "<b>Ada</b>",
    "=1+1",
    "O’Neil",
    "李",
    "a\nrules: x",
    "rules",
    "A: B",
    "A // B",
    "A, B",
    "photo",
    "end",
    "\0",
    "\ud800",
    "x" * 41,
    "",
    "5",
    "#1",
    "\u202eadA",
]


def test_any_name_is_refused_or_reads_back_from_the_one_record(visitor, sure, referee):
    sheet = visitor.read(sure.jpeg)
    record = visitor.folder / visitor.change(sheet, "save").json["file"]
    others = files_under(visitor.folder.parent).keys()
    taken = []
    for name in NAMES:
        if (renamed := visitor.rename(sheet, name)).status_code == 200:
            taken.append(name)
            visitor.change(sheet, "save")
            (verdict,) = referee("validate", record, "--json").reports
            assert (verdict["status"], verdict["scores"]) == ("valid", renamed.json["verdict"]["scores"])
        else:
            assert renamed.status_code == 422
    assert taken[:5] == NAMES[:5] and not {"rules", "x" * 41, "a\nrules: x"} & set(taken)
    assert files_under(visitor.folder.parent).keys() == others


def test_a_save_replaces_no_other_game(alone, sure, tmp_path):
    visitor = alone()
    (visitor.folder / "molecule-1.txt").write_text("last week's game")
    (visitor.folder / "Molecule-2.JPG").write_text("last week's photo")
    (visitor.folder / "molecule-3.txt").symlink_to(tmp_path / "outside.txt")
    first, second = visitor.read(sure.jpeg), visitor.read(sure.jpeg)
    assert visitor.change(first, "save").json["file"] == "molecule-4.txt"
    before = files_under(tmp_path)
    assert refusal(visitor.change(second, "save", file="molecule-4.txt")) == (400, "bad-request")
    visitor.rename(second, "Ben")
    assert visitor.change(second, "save").json["file"] == "molecule-5.txt"
    assert before.items() <= files_under(tmp_path).items() and not (tmp_path / "outside.txt").exists()
    assert (visitor.folder / "molecule-5.jpg").read_bytes() == sure.jpeg


def test_a_record_that_someone_has_edited_is_left_alone(visitor, sure):
    sheet = visitor.read(sure.jpeg)
    record = visitor.folder / visitor.change(sheet, "save").json["file"]
    record.write_text(edited := record.read_text() + "note: the final\n")
    visitor.rename(sheet, "Ada")
    assert visitor.change(sheet, "save").json["file"] != record.name
    assert record.read_text() == edited


def test_a_game_is_reached_only_by_its_own_name(visitor, sure):
    sheet = visitor.read(sure.jpeg)
    visitor.change(sheet, "save")
    name = sheet.rpartition("/")[2]
    assert len(name) >= 16 and name not in visitor.get("evening").text
    assert refusal(visitor.post(f"{sheet[:-1]}/save", version=1)) == (404, "no-such-game")


def test_a_double_tap_changes_the_sheet_once(visitor, sure):
    sheet = visitor.read(sure.jpeg)
    for name in ("Ada", "Ben"):
        version = visitor.rename(sheet, name).json["version"]
    assert visitor.post(f"{sheet}/undo", version=version).status_code == 200
    assert refusal(visitor.post(f"{sheet}/undo", version=version)) == (409, "sheet-changed")
    assert "Ada" in visitor.get(sheet).json["verdict"]["scores"]


def test_the_picture_that_is_shown_has_no_metadata(visitor, sure):
    tagged, tags = BytesIO(), Image.Exif()
    tags[ExifTags.Base.Artist] = "a private word"
    Image.open(BytesIO(sure.jpeg)).save(tagged, "JPEG", exif=tags, quality=95)
    shown = visitor.get(f"{visitor.read(tagged.getvalue())}/picture.jpg")
    assert shown.mimetype == "image/jpeg" and b"a private word" not in shown.data


@pytest.mark.parametrize(("form", "ending"), [("JPEG", ".jpg"), ("HEIF", ".heic"), ("PDF", ".pdf")])
def test_a_photo_as_a_phone_or_copier_saves_it_is_shown_upright_and_kept(
    visitor, sure, referee, form, ending
):
    pillow_heif.register_heif_opener()
    upright, content, tags = Image.open(BytesIO(sure.jpeg)), BytesIO(), Image.Exif()
    tags[ExifTags.Base.Orientation] = 6
    if form == "JPEG":
        upright.rotate(90, expand=True).save(content, form, exif=tags, quality=95)
    else:
        upright.save(content, form, quality=95, resolution=150)
    sheet = visitor.read(content.getvalue())
    state = visitor.change(sheet, "save").json
    shown = Image.open(BytesIO(visitor.get(f"{sheet}/picture.jpg").data))
    for width, height in (shown.size, state["size"]):
        assert width / height == pytest.approx(upright.width / upright.height, abs=0.01)
    (saved,) = referee("validate", visitor.folder / state["file"], "--json").reports
    assert saved["scores"] == state["verdict"]["scores"] and saved["photo"]["name"].endswith(ending)


def test_a_file_of_several_pages_is_refused_and_not_cut_short(visitor, sure):
    page, content = Image.open(BytesIO(sure.jpeg)), BytesIO()
    page.save(content, "PDF", save_all=True, append_images=[page.copy()])
    assert "has 2 pages" in visitor.wait(visitor.queue(content.getvalue()))["refusal"]


def test_too_much_is_refused_with_the_limit(alone, monkeypatch):
    visitor = alone()
    monkeypatch.setattr(limits, "UPLOAD_BYTES", 1_000_000)
    response = visitor.send(bytes(1_000_001))
    assert refusal(response) == (413, "too-large") and "1 MB" in response.json["summary"]
    assert [path for path in visitor.folder.rglob("*") if path.is_file()] == []
    assert refusal(visitor.post("scrabble/check", formula="H" * 60_000)) == (413, "too-large")


def test_past_the_limit_of_waiting_photos_the_refusal_does_not_wait(alone, monkeypatch):
    visitor = alone()
    monkeypatch.setattr(limits, "WAITING_PHOTOS", 2)
    sheets = []
    for _ in range(10):
        if visitor.get("molecule/room").status_code == 200:
            sheets.append(visitor.queue(b"stall"))
        time.sleep(0.2)
    response = visitor.send(b"stall")
    assert refusal(response) == (429, "queue-full") and "2 photos are waiting" in response.json["summary"]
    assert {visitor.get(sheet).json["stage"] for sheet in sheets} == {"pending"}
    assert visitor.post("scrabble/check", formula="H2O").json["points"] == 3


def test_past_the_limit_of_open_games_only_a_saved_or_forgotten_one_makes_room(alone, sure, monkeypatch):
    visitor = alone()
    monkeypatch.setattr(limits, "OPEN_GAMES", 2)
    unsaved, saved = visitor.read(sure.jpeg), visitor.read(sure.jpeg)
    response = visitor.send(sure.jpeg)
    assert refusal(response) == (429, "too-many-games") and "2 games are open" in response.json["summary"]
    visitor.change(saved, "save")
    visitor.read(sure.jpeg)
    assert (visitor.get(unsaved).status_code, visitor.get(saved).status_code) == (200, 404)
    assert visitor.get("molecule/room").status_code == 429
    monkeypatch.setattr(limits, "IDLE_SECONDS", -1)
    assert visitor.get("molecule/room").status_code == 200


def test_corrections_and_saved_games_have_limits_too(visitor, sure, monkeypatch):
    sheet = visitor.read(sure.jpeg)
    monkeypatch.setattr(limits, "CORRECTIONS", 1)
    monkeypatch.setattr(limits, "SAVED_GAMES", 0)
    visitor.rename(sheet, "Ada")
    assert refusal(visitor.rename(sheet, "Ben")) == (422, "too-many-corrections")
    assert visitor.change(sheet, "undo").status_code == 200
    assert refusal(visitor.change(sheet, "save")) == (429, "too-many-saved")


def test_a_photo_that_crashes_its_decoder_costs_only_itself(alone, sure):
    visitor = alone()
    sheets = [visitor.queue(content) for content in (b"crash", sure.jpeg, *[b"crash"] * 4, sure.jpeg)]
    first, good, *rest, last = map(visitor.wait, sheets)
    assert all("crashed" in state["refusal"] for state in (first, *rest))
    assert good["verdict"]["scores"] == last["verdict"]["scores"] == sure.answer["scores"]


def test_a_photo_that_stalls_holds_up_no_other_and_is_given_up(alone, sure, monkeypatch):
    visitor = alone()
    stalled = visitor.queue(b"stall")
    visitor.read(sure.jpeg)
    assert visitor.get(stalled).json["stage"] == "pending"
    with monkeypatch.context() as patch:
        patch.setattr(limits, "SECONDS_AN_UPLOAD", 2)
        assert "limit of 2 seconds" in visitor.wait(visitor.queue(b"stall"))["refusal"]
    visitor.read(sure.jpeg)


@pytest.mark.parametrize("cut", [0, 2, 300])
def test_a_broken_photo_gets_a_reason(visitor, sure, cut):
    state = visitor.wait(visitor.queue(sure.jpeg[:cut]))
    assert state["stage"] == "failed" and "referee itself" not in state["refusal"]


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


def test_any_correction_is_made_or_changes_nothing(visitor, sure):
    sheet = visitor.read(sure.jpeg)
    before = visitor.get(sheet).json["verdict"]
    kinds = st.sampled_from(["set", "confirm", "drop", "add", "accept"])
    players = st.sampled_from([*before["scores"], "teal", "red: x", "red\nrules: x", "Nobody"])
    small = st.integers(0, 9) | NUMBERS
    usual = {"kind": kinds, "atom": small, "value": small, "player": players, "x": small, "y": small}

    @settings(max_examples=150)
    @given(
        st.fixed_dictionaries(usual, optional={"touching": st.lists(small, max_size=3), "question": small})
    )
    def attempt(correction):
        response = visitor.change(sheet, "corrections", **correction)
        if response.status_code == 200:
            visitor.change(sheet, "undo")
        assert response.status_code in (200, 400, 422) and visitor.get(sheet).json["verdict"] == before

    attempt()
    assert visitor.get(sheet).json["version"] > 10
