from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.molecule_games import game
from referee import api
from referee.app.games import game_in, read_game
from referee.app.molecule.games import correct
from referee.core.lines import read_lines
from referee.core.verdict import Status, Unreadable
from referee.molecule.corrections import AddAtom, SetAtom
from referee.molecule.game import Molecule
from referee.molecule.notation.board import write_sheet
from referee.molecule.notation.move import parse_add, parse_set, write_correction
from referee.molecule.rules.judgement import judge_sheet
from referee.molecule.sheet import Atom, Doubt, Reading, Sheet, Spot


@pytest.mark.parametrize(
    "turn",
    [
        "RED : 4 ON 1 AT 69,50",
        "red:4 at (69, 50) on atom 1.",
        "3. red:\t4, on #1, at 69 50",
        "red: 4 at 69.0mm; 50 mm size 19 mm",
        "red: 4\u00a0at\u00a069，50 // a comment",
    ],
)
def test_a_move_as_people_type_it(judged, turn):
    verdict = judged(f"red: 5 at 50,50\nblue: 5 at 150,50\n{turn}")
    atom = verdict.details["atoms"][2]
    assert (verdict.status, atom["x"], atom["y"], atom["value"], atom["on"]) == ("valid", 69, 50, 4, 1)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("red: four at 69,50", "write a number"),
        ("red: 4.5 at 69,50", "write a number"),
        ("red: 4 at 69,5,50,2", "point for decimals"),
        ("red: 4 at 69,50 size 19,5", "point for decimals"),
        ("red: 4 at 69", "not understood"),
        ("red: 4 at 69,50 at 70,50", "each once"),
        ("red: 4 at nan,inf", "not understood"),
        ("red: 4", "needs a position"),
        ("red: 4? at 69,50", "before the"),
        ("red: 4 on 1", "for every atom or for none"),
        ("red: 4 at 69,50 within 99", "at most 20"),
        ("red: 4 at 69,50 shape abc", "32 letters"),
        (f"red: 4 at 69,50 shape {'m' * 33}", "32 letters"),
        ("red 4 at 69,50", "not a turn"),
        ("pink: 4 at 69,50", "not a player"),
        ("order: random", "not an order"),
        ("mode: junior", 'no "mode:" line'),
    ],
)
def test_what_is_not_understood_names_its_line_and_cause(judged, line, words):
    with pytest.raises(Unreadable, match=words) as error:
        judged(f"red: 5 at 50,50\nblue: 5 at 150,50\n{line}")
    assert error.value.fault.line == 6


@pytest.mark.parametrize(
    ("paper", "status"),
    [("A4", "invalid"), ("US Letter", "valid"), ("a4 landscape", "valid"), ("220 × 100 mm", "valid")],
)
def test_the_paper_sets_the_edge(judged, paper, status):
    assert judged("red: 5 at 206,50", f"paper: {paper}").status == status


@pytest.mark.parametrize("paper", ["a7", "0 x 0", "9999 x 100", ""])
def test_an_unknown_paper_is_refused(judged, paper):
    with pytest.raises(Unreadable, match="not a paper"):
        judged("red: 5 at 50,50", f"paper: {paper}")


def test_too_many_atoms_are_refused(judged):
    with pytest.raises(Unreadable, match="at most 500 atoms"):
        judged("red: 5 at 50,50\n" * 501)


def test_a_record_is_recognised_without_its_game_line():
    assert game_in(read_lines("players: red, blue\nred: 5 at 50,50")) == "molecule"


def test_a_question_mark_keeps_a_record_unsure(audited):
    verdict = audited("? The photo is cut off: take it again.\nred: 5 at 50,50 ? may be a 3\nresult: red 3")
    assert (verdict.status, verdict.details["atoms"][0]["doubt"]) == ("unsure", "may be a 3")
    assert verdict.details["sheet_doubts"] == ["The photo is cut off: take it again."]


def test_a_written_game_reads_back():
    played = game(1)
    read = read_game(write_sheet(judge_sheet(played)), Path(), Molecule).sheet
    assert [turn.player for turn in read.turns()] == [turn.player for turn in played.turns()]
    assert [replace(atom, line=None) for atom in read.atoms] == [
        replace(atom, line=None) for atom in played.atoms
    ]


def test_a_saved_photo_keeps_its_shapes_styles_spots_and_pens():
    atoms = (
        Atom(
            1,
            "Ada",
            5,
            50,
            50,
            error=0.4,
            shape="lmno" * 8,
            style=0,
            doubts=(Doubt("no-atom"), Doubt("other-reading", readings=(Reading(4, "light blue", 0),))),
        ),
        Atom(2, "light blue", 5, 150, 50, style=12, checked=True),
    )
    doubts = (Doubt("cover", Spot(-3.5, 80, 24.5), words="Lift it: now."), Doubt("marked", words="Blurred."))
    sheet = Sheet(("Ada", "light blue"), atoms, doubts=doubts, pens={"Ada": "red"})
    read = read_game(write_sheet(judge_sheet(sheet), [("photo", "a.pdf, page 2")]), Path(), Molecule).sheet
    assert replace(read, atoms=tuple(replace(atom, line=None) for atom in read.atoms)) == sheet


def test_turns_and_the_result_go_by_name_or_by_pen():
    text = "players: Ada = red, Ben=blue\nada: 5\nBlue: 5\nred: 4 on 1\nresult: red 9, Ben 6"
    verdict = read_game(text, Path(), Molecule).verdict()
    assert verdict.scores == {"Ada": 9, "Ben": 5}
    assert [atom["pen"] for atom in verdict.details["atoms"]] == ["red", "blue", "red"]
    assert [fault.message for fault in verdict.faults] == ["the result gives Ben 6, but Ben has 5"]


@pytest.mark.parametrize("names", [("Ada=red", "Ben=blue"), ("=1+1", "x=y"), ("photo", "Ben")])
def test_a_name_that_looks_like_a_pen_or_a_photo_line_stays_a_name(names):
    text = "players: {0}, {1}\n{0}: 5\n{1}: 5".format(*names)
    assert read_game(text, Path(), Molecule).verdict().scores == dict.fromkeys(names, 5)


def test_two_players_cannot_share_a_pen():
    with pytest.raises(Unreadable, match="two players have the pen"):
        read_game("players: Ada=red, Ben=Red\nAda: 5", Path(), Molecule).verdict()


def test_a_question_gives_its_atoms_and_its_place(audited):
    verdict = audited("? at 80,90 size 30: Lift the coin.\nred: 5 at 50,50 ? may be a 3\nblue: 5 at 150,50")
    places = {(*one["atoms"], one["x"], one["y"], one["radius"]) for one in verdict.details["questions"]}
    assert places == {(80, 90, 15), (1, 50, 50, 9.53)}
    assert [one["text"] for one in verdict.details["questions"]] == list(verdict.notes[:2])


SEATED = Sheet(("blue 2", "Simon"), ())
NUMBERS = st.sampled_from(["0", "1", "2", "4", "5", "5", "-1", "19", "50", "69", "9999", ".5", "1e9"])
WORDS = NUMBERS | st.sampled_from(
    ["on", "at", ",", "size", "within", "shape", "m" * 32, "style", "checked", "?", "pass", "red", "=", "ok"]
)
SCRAPS = st.lists(WORDS | st.text(max_size=2), max_size=7).map(" ".join)
MOVES = st.builds("{} at {},{} size {}".format, st.integers(-1, 6), NUMBERS, NUMBERS, NUMBERS) | st.builds(
    "{} on {}".format, st.integers(-1, 6), st.integers(0, 6)
)
LINES = st.builds(
    "{}: {}".format,
    st.sampled_from(["red", "blue"] * 6 + ["paper", "result", "rules"]),
    MOVES | st.sampled_from(["5", "5 at 50,50", "5 at 69,50", "pass"]) | SCRAPS,
)


@settings(max_examples=200)
@given(st.sampled_from(["", "order: unknown"]), st.lists(LINES | st.text(max_size=8), max_size=6))
def test_any_text_gets_a_verdict(order, lines):
    with suppress(Unreadable):
        verdict = read_game(
            "\n".join(["players: red, blue", order, *lines]), Path("nowhere"), Molecule
        ).verdict()
        assert bool(verdict.faults) == (verdict.status == Status.INVALID)


@given(SCRAPS, SCRAPS)
def test_any_correction_is_made_or_refused(setting, adding):
    game = read_game("players: red, blue\norder: unknown\nred: 5 at 50,50", Path(), Molecule)
    for sets, adds in (([f"1={setting}"], []), ([], [f"red {adding}"])):
        with suppress(Unreadable):
            correct(
                game,
                *(parse_set(one, game.sheet) for one in sets),
                *(parse_add(one, game.sheet) for one in adds),
            )
            assert len(game.verdict().details["atoms"]) == 1 + len(adds)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("17=light blue 4", SetAtom(17, 4, "light blue")),
        ("#17 = red 4 on atom 12", SetAtom(17, 4, "red", 12)),
        ("17=4 on 12", SetAtom(17, 4, None, 12)),
        ("17=on12", SetAtom(17, on=12)),
        ("17=blue 2", SetAtom(17, None, "blue 2")),
        ("17=blue 2 4 on 3", SetAtom(17, 4, "blue 2", 3)),
        ("17=Simon 3", SetAtom(17, 3, "Simon")),
    ],
)
def test_a_correction_as_people_type_it(text, meant):
    assert parse_set(text, SEATED) == meant
    assert parse_set(write_correction(meant)[1], SEATED) == meant


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("red: 4 at (120, 85.5)", AddAtom("red", 4, (120, 85.5))),
        ("light blue 4 touching 12, 13", AddAtom("light blue", 4, None, (12, 13))),
        ("red 4 on 12 at 120,85", AddAtom("red", 4, (120, 85), (12,))),
    ],
)
def test_an_added_atom_as_people_type_it(text, meant):
    assert parse_add(text, SEATED) == parse_add(write_correction(meant)[1], SEATED) == meant


@pytest.mark.parametrize("stray", ["red: 5", "Ben: pass", "? poor light", "dropped", "end", "Ada 12"])
@pytest.mark.parametrize("below", ["", "game: molecule\n", "paper: a4\ngame: molecule\n"])
def test_a_part_of_the_game_is_never_skipped_as_a_title(stray, below):
    rest = f"{below}players: Ada=red, Ben=blue\nred: 5 at 50,50\nblue: 5 at 150,50\nred: 4 on 1 at 69,50"
    assert api.judge_text(f"Ada, Ben\ngame: molecule\n{rest.replace('game: molecule', '')}").status == "valid"
    assert api.judge_text(f"{stray}\n{rest}").status != "valid"
