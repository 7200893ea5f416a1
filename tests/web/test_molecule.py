"""A photo of Molecule as a table. The site is called directly, with no socket."""

from collections import Counter
from contextlib import closing
from datetime import date
from io import BytesIO
from urllib.parse import urlencode

import pillow_heif
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import ExifTags, Image

from referee.app.serving.room import HouseRules, Room
from referee.core import limits
from tests.web.visitor import LAPTOP_KEY, Visitor, new_id, refusal
from training.molecule.simulate import simulate

STEM = f"molecule-{date.today()}"


@pytest.fixture(scope="module")
def phone(tmp_path_factory):
    with closing(Room(tmp_path_factory.mktemp("home") / "games")) as room:
        yield Visitor(room)


@pytest.fixture
def alone(tmp_path):
    with closing(Room(tmp_path / "games")) as room:
        yield Visitor(room)


def files(folder):
    """What a person sees there."""
    return {path.name: path.read_bytes() for path in folder.glob("[!.]*") if path.is_file()}


def correct(phone, table, kind, **content):
    return phone.act(table, "molecule/correct", kind=kind, **content)


def name(phone, table, *names):
    players = [player for player, _ in table["scores"]]
    return correct(phone, table, "names", players=players[: len(names)], names=names)


def ask(phone, table, **content):
    return phone.post(
        f"molecule/try?{urlencode({'table': table['name'], 'seen': table['version']})}", **content
    )


def picture(phone, table):
    return phone.get(f"molecule/picture.jpg?{urlencode({'table': table['name']})}")


def questions(table):
    return table["view"]["questions"]


def test_a_sheet_is_saved_from_its_reading_and_its_question_outlasts_a_restart(alone, one_question, referee):
    table, atom = alone.read(one_question.jpeg), one_question.unclear
    assert files(alone.folder).keys() == {f"{STEM}-1.txt", f"{STEM}-1.jpg"}
    assert files(alone.folder)[f"{STEM}-1.jpg"] == one_question.jpeg
    assert referee("validate", alone.folder).exit_code == 3
    with closing(Room(alone.folder)) as room:
        later = Visitor(room)
        again = later.post("join", code=table["code"]).json
        (before,), (after,) = questions(table), questions(again)
        assert after["atoms"] == [atom["id"]] and after["circle"] == pytest.approx(before["circle"], abs=1)
        assert picture(later, again).data == picture(alone, table).data
        settled = correct(later, again, "set", atom=atom["id"], value=atom["value"]).json
    assert (settled["status"], dict(settled["scores"])) == ("valid", one_question.answer["scores"])
    assert referee("validate", alone.folder).exit_code == 0


def test_a_photo_that_is_sent_twice_is_one_game_even_across_a_restart(alone, sure):
    ticket = alone.send(sure.jpeg)
    alone.upload(f"molecule/photos?change={ticket}", sure.jpeg)
    table = alone.wait(ticket).json
    with closing(Room(alone.folder)) as room:
        assert Visitor(room).wait(ticket).json["name"] == table["name"]
    assert len(files(alone.folder)) == 2
    assert refusal(alone.wait(new_id())) == (404, "no-such-photo")


def test_a_photo_taken_again_takes_the_place_of_the_first_and_keeps_the_names(alone, sure, one_question):
    table = name(alone, alone.read(one_question.jpeg), "Ada", "Ben").json
    assert alone.wait(alone.send(b"no picture", table)).status_code == 422
    assert alone.look(table).json == table
    again = alone.read(sure.jpeg, table)
    assert (again["name"], again["code"], again["status"]) == (table["name"], table["code"], "valid")
    saved = files(alone.folder)
    assert saved.pop(table["name"]) and list(saved.values()) == [sure.jpeg]
    rows = alone.get("evening").json["standings"]["molecule"]
    assert {row["player"]: row["games"] for row in rows} == {"Ada": 1, "Ben": 1}
    assert refusal(alone.wait(alone.send(sure.jpeg, table))) == (409, "file-changed")


def test_another_sheet_never_takes_the_place_of_one_that_is_settled(alone, sure):
    table = name(alone, alone.read(sure.jpeg), "Ada", "Ben").json
    other = simulate(99, most=30, side=1500).jpeg
    assert refusal(alone.wait(alone.send(other, table))) == (422, "another-sheet")
    assert alone.look(table).json == table
    assert alone.read(sure.jpeg, table)["scores"] == table["scores"]


def test_one_sheet_sent_as_two_games_counts_once(alone, sure):
    for _ in range(2):
        name(alone, alone.read(sure.jpeg), "Ada", "Ben")
    assert [row["games"] for row in alone.get("evening").json["standings"]["molecule"]] == [1, 1]


def test_a_mistaken_photo_is_deleted_whole_but_never_one_that_a_person_put_there(alone, sure, referee):
    assert alone.act(alone.read(sure.jpeg), "table/discard").status_code == 200
    assert files(alone.folder) == {} and not list(alone.folder.rglob("*.jpg"))
    (alone.folder / "own.jpg").write_bytes(sure.jpeg)
    referee("molecule", "score", alone.folder / "own.jpg", "--save", alone.folder / "own.txt")
    laptop = Visitor(alone.room, LAPTOP_KEY)
    table = laptop.look({"name": "own.txt"}).json
    assert refusal(laptop.act(table, "table/discard")) == (422, "has-moves")
    assert refusal(laptop.act(table, "molecule/pens", pens=[])) == (404, "no-such-photo")
    assert picture(laptop, table).status_code == 404
    assert name(laptop, table, "Ada").status_code == 200 and len(files(alone.folder)) == 2


def test_a_sheet_that_is_only_asked_about_saves_nothing(tmp_path, sure):
    with closing(Room(tmp_path)) as room:
        phone = Visitor(room)
        table = phone.read(sure.jpeg, query="&unsaved")
        table = correct(phone, table, "drop", atom=sure.leaves[0]["id"]).json
        assert not table["is_saved"] and picture(phone, table).status_code == 200
        assert ask(phone, table, atom=1).status_code == 200
        assert files(tmp_path) == {} and phone.get("evening").json["games"] == []
    assert not [*tmp_path.rglob("*.txt"), *tmp_path.rglob("*.jpg")]


def test_names_outlast_undo_and_reading_again(phone, sure):
    first, atom = phone.read(sure.jpeg), sure.leaves[0]
    pens, points = zip(*first["scores"], strict=True)
    table = correct(phone, first, "drop", atom=atom["id"]).json
    table = name(phone, name(phone, table, "Ben", "Ada").json, "Ada", "Ben").json
    table = phone.act(table, "table/undo").json
    scores = dict(zip(["Ada", "Ben"], points, strict=True))
    assert dict(table["scores"]) == scores and not table["can_undo"]
    assert refusal(phone.act(table, "table/undo")) == (422, "nothing-to-undo")
    assert phone.look(table).json == table
    table, ticket = correct(phone, table, "drop", atom=atom["id"]).json, new_id()
    phone.act(table, "molecule/pens", ticket, pens=pens[::-1])
    assert dict(phone.wait(ticket).json["scores"]) == scores
    assert f"date: {date.today()}" in (phone.folder / table["name"]).read_text()
    unnamed = correct(phone, phone.look(table).json, "names", players=list(scores), names=pens).json
    assert dict(unnamed["scores"]) == dict(first["scores"])


def test_undo_takes_a_pen_away_with_its_only_atom_and_keeps_the_other_names(phone, sure):
    table = correct(phone, phone.read(sure.jpeg), "set", atom=sure.leaves[0]["id"], player="teal").json
    table = phone.act(name(phone, table, "Ada", "Ben", "Cy").json, "table/undo").json
    assert [player for player, _ in table["scores"]] == ["Ada", "Ben"]


def test_pens_that_are_not_the_ones_named_are_asked_about_and_each_name_keeps_its_atoms(phone, sure):
    named, ticket = name(phone, phone.read(sure.jpeg), "Ada", "Ben").json, new_id()
    phone.act(named, "molecule/pens", ticket, pens=["yellow", "pink"])
    table = phone.wait(ticket).json
    assert table["status"] == "unsure" and questions(table)[0]["about_pens"]
    assert dict(table["scores"]) == dict(named["scores"])
    assert correct(phone, table, "accept").json["status"] == "valid"


def test_asking_gives_the_answer_of_try_and_changes_nothing(phone, sure, referee):
    table, atom = phone.read(sure.jpeg), sure.leaves[0]
    photo, player = (phone.folder / table["name"]).with_suffix(".jpg"), atom["player"]
    room = ask(phone, table, atom=atom["id"]).json
    x, y = (round(room["place"][axis]) for axis in "xy")
    value = room["move"]["value"]
    answers = {
        f"{player} {value} on {atom['id']}": room,
        f"{player} 1 at {x},{y}": ask(phone, table, player=player, value=1, x=x, y=y).json,
        f"{player} 5 at {x},{y}": ask(phone, table, player=player, value=5, x=x, y=y).json,
    }
    for move, answer in answers.items():
        (report,) = referee("molecule", "try", photo, move, "--json").reports
        assert (answer["status"], answer["summary"]) == (report["status"], report["summary"])
    assert [answer["status"] for answer in answers.values()] == ["valid", "valid", "invalid"]
    assert phone.look(table).json == table


def test_another_phone_may_look_and_ask_but_not_change(phone, sure):
    table, other = phone.read(sure.jpeg), Visitor(phone.room)
    assert ask(other, table, atom=1).status_code == picture(other, table).status_code == 200
    retake = f"molecule/photos?table={table['name']}&seen={table['version']}&change={new_id()}"
    attempts = [
        correct(other, table, "drop", atom=1),
        other.act(table, "molecule/pens", pens=[]),
        other.act(table, "table/discard"),
        other.upload(retake, sure.jpeg),
    ]
    assert set(map(refusal, attempts)) == {(403, "not-your-table")}


def test_a_double_tap_changes_the_sheet_once(phone, sure):
    table = phone.read(sure.jpeg)
    for value in (6, 7):
        table = correct(phone, table, "set", atom=1, value=value).json
    assert phone.act(table, "table/undo").json["view"]["verdict"]["atoms"][0]["value"] == 6
    assert refusal(phone.act(table, "table/undo")) == (409, "file-changed")


def test_the_organisers_rules_for_molecule_hold_in_the_saved_sheet(tmp_path, sure, referee):
    (tmp_path / "house.yaml").write_text("coin: 40\n")
    with closing(Room(tmp_path / "games", HouseRules(molecule=tmp_path / "house.yaml"))) as room:
        table = Visitor(room).read(sure.jpeg)
    (saved,) = referee("validate", tmp_path / "games" / table["name"], "--json").reports
    assert table["rules"] == "house.yaml" and table["status"] == saved["status"] != "valid"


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


def test_any_name_is_refused_or_reads_back_from_the_one_record(phone, sure, referee):
    table = phone.read(sure.jpeg)
    before, taken = set(phone.folder.parent.rglob("*")), []
    for typed in NAMES:
        if (renamed := name(phone, table, typed)).status_code == 200:
            taken.append(typed)
            table = renamed.json
            (verdict,) = referee("validate", phone.folder / table["name"], "--json").reports
            assert (verdict["status"], verdict["scores"]) == ("valid", dict(table["scores"]))
        else:
            assert renamed.status_code == 422
    assert taken[:5] == NAMES[:5] and not {"rules", "x" * 41, "a\nrules: x"} & set(taken)
    assert set(phone.folder.parent.rglob("*")) == before


def test_a_name_is_spelt_as_the_folder_knows_it(phone, sure):
    phone.begin("report", game="molecule", players=["McDonald", "Zoë"], scores=[9, 8])
    assert name(phone, phone.read(sure.jpeg), " mcdonald").json["scores"][0][0] == "McDonald"


def test_a_photo_replaces_no_other_file(alone, sure, tmp_path):
    (alone.folder / f"{STEM}-1.txt").write_text("this morning's game")
    (alone.folder / f"{STEM}-2.txt").symlink_to(tmp_path / "outside.txt")
    (alone.folder / f"{STEM}-3.jpg").write_text("this morning's photo")
    before = files(alone.folder)
    table = alone.read(sure.jpeg)
    assert before.items() <= files(alone.folder).items() and not (tmp_path / "outside.txt").exists()
    assert files(alone.folder)[table["view"]["verdict"]["photo"]["name"]] == sure.jpeg


def test_an_edit_to_the_record_is_taken_up_and_kept(phone, sure):
    table = phone.read(sure.jpeg)
    record = phone.folder / table["name"]
    record.write_text(record.read_text() + "note: the final\n")
    assert refusal(name(phone, table, "Ada")) == (409, "file-changed")
    name(phone, phone.look(table).json, "Ada")
    assert "note: the final" in record.read_text() and "Ada=" in record.read_text()


def test_the_picture_that_is_shown_has_no_metadata(phone, sure):
    tagged, tags = BytesIO(), Image.Exif()
    tags[ExifTags.Base.Artist] = "a private word"
    Image.open(BytesIO(sure.jpeg)).save(tagged, "JPEG", exif=tags, quality=95)
    shown = picture(phone, phone.read(tagged.getvalue()))
    assert shown.mimetype == "image/jpeg" and b"a private word" not in shown.data


@pytest.mark.parametrize(("form", "ending"), [("JPEG", ".jpg"), ("HEIF", ".heic"), ("PDF", ".pdf")])
def test_a_photo_as_a_phone_or_copier_saves_it_is_shown_upright_and_kept(phone, sure, referee, form, ending):
    pillow_heif.register_heif_opener()
    upright, content, tags = Image.open(BytesIO(sure.jpeg)), BytesIO(), Image.Exif()
    tags[ExifTags.Base.Orientation] = 6
    if form == "JPEG":
        upright.rotate(90, expand=True).save(content, form, exif=tags, quality=95)
    else:
        upright.save(content, form, quality=95, resolution=150)
    table = phone.read(content.getvalue())
    for width, height in (Image.open(BytesIO(picture(phone, table).data)).size, table["view"]["size"]):
        assert width / height == pytest.approx(upright.width / upright.height, abs=0.01)
    (saved,) = referee("validate", phone.folder / table["name"], "--json").reports
    assert saved["scores"] == dict(table["scores"]) and saved["photo"]["name"].endswith(ending)


def test_what_is_no_photo_of_one_sheet_gets_a_reason_and_leaves_no_file(phone, sure):
    page, pages, before = Image.open(BytesIO(sure.jpeg)), BytesIO(), files(phone.folder)
    page.save(pages, "PDF", save_all=True, append_images=[page.copy()])
    assert "has 2 pages" in phone.wait(phone.send(pages.getvalue())).json["summary"]
    record = b"game: molecule\nplayers: A, B\nrules: ../secret.txt\n"
    for content in (record, *(sure.jpeg[:cut] for cut in (0, 2, 300))):
        answer = phone.wait(phone.send(content))
        assert (
            answer.status_code == 422 and "secret" not in answer.text and str(phone.folder) not in answer.text
        )
    assert files(phone.folder) == before


def test_photos_corrections_and_games_have_limits(phone, sure, monkeypatch):
    table, before = phone.read(sure.jpeg), files(phone.folder).keys()
    for limit, value in {"UPLOAD_BYTES": 1_000_000, "CORRECTIONS": 1, "SAVED_GAMES": 0}.items():
        monkeypatch.setattr(limits, limit, value)
    large = phone.upload(f"molecule/photos?change={new_id()}", bytes(1_000_001))
    assert refusal(large) == (413, "too-large") and "1 MB" in large.json["summary"]
    table = correct(phone, table, "drop", atom=1).json
    assert refusal(correct(phone, table, "drop", atom=2)) == (422, "too-many-corrections")
    assert phone.act(table, "table/undo").status_code == 200
    assert refusal(phone.wait(phone.send(sure.jpeg))) == (429, "too-many-saved")
    assert files(phone.folder).keys() == before
    monkeypatch.setattr(limits, "WAITING_PHOTOS", 0)
    assert refusal(phone.get("photos")) == (429, "queue-full")


def test_any_correction_is_made_or_changes_nothing_and_any_question_is_answered(phone, sure):
    table, made = phone.read(sure.jpeg), []
    kinds = st.sampled_from(["set", "confirm", "drop", "add", "accept"])
    players = st.sampled_from([*dict(table["scores"]), None, "teal", "red: x", "red\nrules: x", "Nobody", ""])
    small = st.integers(0, 9) | st.integers(-1, 12) | st.integers() | st.just(10**400)
    usual = {"player": players, "atom": small | st.none(), "value": small, "x": small, "y": small}

    @settings(max_examples=150)
    @given(kinds, st.fixed_dictionaries(usual), st.lists(small, max_size=3))
    def attempt(kind, content, touching):
        assert ask(phone, table, **content).status_code in (200, 400, 422)
        response = correct(phone, table, kind, touching=touching, **content)
        if response.status_code == 200:
            made.append(phone.act(response.json, "table/undo"))
        assert response.status_code in (200, 400, 422) and phone.look(table).json == table

    attempt()
    assert len(made) > 5


def test_the_evening_shows_that_two_records_of_a_sheet_clash_and_offers_no_pen_as_a_name(alone, sure):
    alone.read(sure.jpeg)
    for names in (("Ada", "Ben"), ("Ben", "Ada")):
        name(alone, alone.read(sure.jpeg), *names)
    evening = alone.get("evening").json
    seen = [(game["obstacle"], game["needs_look"]) for game in evening["games"]]
    assert Counter(seen) == {(None, True): 1, ("same-photo", False): 2}
    assert sorted(evening["names"]) == ["Ada", "Ben"]
