"""What a doubt means, and what answers it, on a photo and on the sheet that is saved from it."""

from dataclasses import replace
from pathlib import Path

import pytest

from referee.molecule.sheet import Atom, Doubt, Spot

SURE = ("--set", "3=2", "--set", "4=blue")


@pytest.fixture(params=["photo", "saved"])
def sheet(request, scored, photo):
    def made(*options):
        scored(photo, *options, "--save", "saved.txt")
        return (photo, *options) if request.param == "photo" else ("saved.txt",)

    return made


@pytest.mark.parametrize(
    ("answer", "status", "blue"),
    [
        (("--drop", "6"), "valid", 10),
        (("--drop", "5", "--drop", "7"), "valid", 10),
        (("--set", "6=ok"), "valid", 25),
        (("--set", "7=5"), "valid", 25),
        (("--drop", "5", "--set", "6=ok"), "unsure", 20),
    ],
)
def test_one_answer_settles_all_that_shows_through(sheet, scored, reading, answer, status, blue):
    faint = [
        Atom(n, "blue", 5, 30 * n - 90, 260, error=0.5, doubts=(Doubt("show-through"),)) for n in (5, 6, 7)
    ]
    reading.change(atoms=(*reading.sheet.atoms, *faint))
    source = sheet(*SURE)
    (question,) = scored(*source)["questions"]
    assert (question["code"], question["atoms"]) == ("show-through", [5, 6, 7])
    report = scored(*source, *answer)
    assert (report["status"], report["scores"]["blue"]) == (status, blue)


def test_a_ring_that_may_be_no_atom_makes_no_foul_by_lying_on_another(sheet, scored, reading):
    five = reading.sheet.atoms[1]
    ghost = replace(five, id=5, x=five.x + 1, readings=(), doubts=(Doubt("no-atom"),))
    reading.change(atoms=(*reading.sheet.atoms, ghost))
    source = sheet(*SURE)
    assert scored(*source)["status"] == "unsure"
    assert scored(*source, "--drop", "5")["status"] == "valid"
    assert [fault["code"] for fault in scored(*source, "--set", "5=ok")["faults"]] == ["overlap"]


def test_the_doubt_about_a_rare_pen_goes_with_its_last_atom(sheet, scored, reading):
    stray = Atom(5, "green", 5, 60, 260, error=0.5)
    reading.change(
        players=(*reading.sheet.players, "green"),
        atoms=(*reading.sheet.atoms, stray),
        doubts=(Doubt("uneven-pens", pens=("red", "green")),),
    )
    source = sheet(*SURE)
    assert scored(*source)["status"] == "unsure"
    report = scored(*source, "--drop", "5")
    assert (report["status"], list(report["scores"])) == ("valid", ["red", "blue"])


def test_a_cover_that_may_hide_several_atoms_asks_until_no_more_are_hidden(sheet, scored, reading):
    reading.change(doubts=(Doubt("cover", Spot(150, 78, 40), 2),))
    source = sheet(*SURE)
    at = "750,345" if source[0] == "sheet.jpg" else "150,69"
    first = ("--add", f"blue 4 at {at}")
    assert [one["code"] for one in scored(*source, *first)["questions"]] == ["cover"]
    report = scored(*source, *first, "--add", "blue 3 touching 5", "--accept")
    assert (report["status"], report["scores"]["blue"]) == ("valid", 17)


def test_a_cover_with_room_for_one_atom_is_answered_by_that_atom(scored, photo, reading):
    five = reading.sheet.atoms[1]
    around = [replace(five, id=5 + n, x=x, y=y) for n, (x, y) in enumerate([(131, 69), (169, 69), (150, 88)])]
    reading.change(atoms=(*reading.sheet.atoms, *around), doubts=(Doubt("cover", Spot(150, 69, 18), 2),))
    assert scored(photo, *SURE, "--add", "blue 4 at 750,345")["status"] == "valid"


def test_a_saved_sheet_keeps_what_else_an_atom_may_be(scored, photo, reading):
    reading.change(doubts=(Doubt("other-pens", pens=("black", "pink"), inks=("red", "blue")),))
    report, saved = scored(photo, "--save", "saved.txt"), scored("saved.txt")
    for key, fields in (("atoms", ("doubt", "alternatives")), ("questions", ("atoms", "code", "text"))):
        assert [[one[f] for f in fields] for one in saved[key]] == [
            [one[f] for f in fields] for one in report[key]
        ]


def test_the_sentences_that_earlier_releases_saved_keep_their_meaning(scored, photo):
    Path("old.txt").write_text(
        "players: red, blue\norder: unknown\n"
        "? at 80,90 size 30: Something next to atom 1 may hide an atom, such as a coin.\n"
        "? The red atoms may be from two pens that look alike, so name the colours of the pens.\n"
        "red: 5 at 50,50\nred: 3 at 69,50 ? may be a 2\nblue: 5 at 150,50 ? smudged"
    )
    codes = {one["code"] for one in scored("old.txt")["questions"]}
    assert codes == {"cover", "alike-pens", "other-reading", "marked"}


def test_pens_that_were_misnamed_cannot_be_put_right_without_the_photo(scored, tmp_path):
    (path := tmp_path / "sheet.txt").write_text(
        "players: Ada=black, Ben=pink\norder: unknown\n? [other-pens] These pens look red and blue.\n"
        "black: 5 at 50,50\nblack: 3 at 69,50\npink: 5 at 150,50"
    )
    report = scored(path, "--players", "Ada=blue,Ben=red", "--accept")
    assert report["status"] == "unreadable" and "score its photo again" in report["faults"][0]["message"]


def test_a_name_that_is_another_players_pen_takes_none_of_their_atoms(scored, tmp_path):
    (path := tmp_path / "sheet.txt").write_text(
        "players: Blue=red, Ben=blue\norder: unknown\nred: 5 at 50,50\nblue: 5 at 150,50\nblue: 3 at 169,50"
    )
    assert scored(path)["scores"] == {"Blue": 5, "Ben": 8}
