"""What the rules make of a reading. The readings are written out, so no network takes part."""

import pickle
from pathlib import Path

import pytest

from referee.app.scrabble import games, photo, photo_play
from referee.app.scrabble.formulas import load_rules
from referee.core.verdict import Unreadable
from referee.scrabble.sighting import SQUARES

RULES = load_rules()
WATER = "G8=H H8=H I8=O"


def seen(text, **flaws):
    """`G8=H H8=Cl|C` has a clear H, and a tile that is more likely Cl than C."""
    given = {
        photo.square_of(name): tuple(cells.split("|")) for name, cells in (w.split("=") for w in text.split())
    }
    touched = {code: [photo.square_of(name) for name in names] for code, names in flaws.items()}
    return photo.BoardReading(dict.fromkeys(SQUARES, (".",)) | given, touched, [])


def cell(verdict, name):
    return verdict.details["board"][int(name[1:]) - 1][ord(name[0]) - ord("A")]


def asked(verdict):
    return [question["squares"] for question in verdict.details["questions"]]


def test_each_line_is_named_or_has_its_squares_and_reason():
    verdict = photo.judge(seen(f"{WATER} I9=Cl I10=Na"), RULES)
    water, wrong = verdict.details["lines"]
    assert (water["formula"], water["name"], water["valid"]) == ("H2O", "water", True)
    assert (wrong["squares"], wrong["valid"]) == (["I8", "I9", "I10"], False)
    assert verdict.status == "invalid"
    assert verdict.faults[0].message.startswith("I8 to I10: ")


def test_a_clear_tile_is_never_mended():
    verdict = photo.judge(seen("H8=Na I8=C"), RULES)
    assert (verdict.status, cell(verdict, "I8"), asked(verdict)) == ("invalid", "C", [])


def test_the_reference_decides_between_likely_readings_and_says_so():
    verdict = photo.judge(seen("H8=Na I8=C|Cl"), RULES)
    assert (verdict.status, cell(verdict, "I8"), asked(verdict)) == ("valid", "Cl", [])
    assert [note.fields["squares"] for note in verdict.notes] == [["I8"]]


@pytest.mark.parametrize("tile", ["Cl|F", "C|N", "Cl|.", ".|Cl", "?", "Cl|*"])
def test_a_square_that_the_reference_cannot_decide_is_asked_about_and_is_no_foul(tile):
    verdict = photo.judge(seen(f"H8=Na I8={tile}"), RULES)
    assert (verdict.status, asked(verdict), verdict.faults) == ("unsure", [["I8"]], ())


def test_a_line_that_may_go_on_under_a_finger_is_no_foul():
    assert photo.judge(seen("G8=Na H8=O I8=?"), RULES).status == "unsure"


def test_a_foul_stands_whatever_is_asked_elsewhere():
    assert photo.judge(seen("H8=Cl I8=Na A1=?"), RULES).status == "invalid"


def test_a_poor_photo_proves_no_foul_until_its_squares_are_answered():
    reading = seen("H8=Cl I8=Na A1=?", blurred=["A1"])
    assert (photo.judge(reading, RULES).status, asked(photo.judge(reading, RULES))) == (
        "unsure",
        [[], ["A1"]],
    )
    assert photo.judge(reading.answered({"a1": "."}), RULES).status == "invalid"


def test_a_blank_is_asked_for_unless_only_one_element_fits():
    several = photo.judge(seen("H8=Na I8=*"), RULES)
    assert (several.status, cell(several, "I8")) == ("unsure", "*")
    assert {"Cl*", "F*"} <= set(several.details["questions"][0]["choices"])
    one = photo.judge(seen("F8=Ca G8=O H8=H I8=* J8=H"), RULES)
    assert (one.status, cell(one, "I8")) == ("valid", "O*")


def test_two_blanks_in_a_line_are_settled_together():
    verdict = photo.judge(seen("F8=Ca G8=O H8=* I8=* J8=H"), RULES)
    assert (cell(verdict, "H8"), cell(verdict, "I8")) == ("H*", "O*")


def test_a_line_that_no_blank_can_mend_is_a_foul():
    assert photo.judge(seen("G8=Pb H8=Na I8=* J8=Ag"), RULES).status == "invalid"


def test_letters_are_read_as_they_are_and_are_no_formula():
    verdict = photo.judge(seen("G8=Q H8=I I8=*"), RULES)
    assert (cell(verdict, "G8"), verdict.faults[0].code) == ("Q", "not-an-element")


def test_modes_apply():
    assert photo.judge(seen(WATER), load_rules(["organic"])).status == "invalid"


@pytest.mark.parametrize("answers", [{"P1": "H"}, {"A0": "H"}, {"A1": "Xx"}, {"A1": ""}, {"A1": "Q*"}])
def test_a_bad_answer_is_refused(answers):
    with pytest.raises(Unreadable) as refusal:
        seen(WATER).answered(answers)
    assert refusal.value.fault.code == "bad-correction"


def test_a_reading_can_pass_between_processes():
    reading = seen(WATER).answered({"A1": "mg*"})
    assert pickle.loads(pickle.dumps(reading)) == reading


def scored(text, *new):
    verdict = photo_play.judge_new(seen(text), RULES, new)
    return verdict.status, verdict.details["points"]


def test_new_tiles_score_with_the_premiums_under_them_alone():
    assert scored(WATER, "G8", "H8", "I8") == ("valid", 6)
    # C and O each lie on a double tile: 2 + 1 + 2.
    assert scored(f"{WATER} I7=C I9=O", "I7", "I9") == ("valid", 5)


def test_only_a_doubt_that_bears_on_the_play_makes_it_unsure():
    assert scored(f"{WATER} I7=C I9=O A1=? O14=* O15=Q", "I7", "I9") == ("valid", 5)
    for near in ("I10=?", "J7=.|*", "I6=?"):
        assert scored(f"{WATER} I7=C I9=O {near}", "I7", "I9") == ("unsure", 5)


def test_a_blank_that_cannot_change_the_score_leaves_the_play_valid():
    assert scored("H8=Na I8=*", "H8", "I8") == ("valid", 4)


def test_a_blank_that_could_earn_a_bonus_is_asked_for():
    verdict = photo_play.judge_new(seen("G8=H H8=H I8=*"), load_rules(["biology"]), ["G8", "H8", "I8"])
    assert verdict.status == "unsure"


def test_an_old_blank_stays_what_it_was():
    # It is the O of Ca(OH)2, so the new line is PbOCl, though PbCl2 would be valid.
    board = "F8=Ca G8=O H8=H I8=* J8=H I7=Pb I9=Cl"
    assert scored(board, "I7", "I9")[0] == "invalid"


def test_a_play_through_an_old_blank_is_unsure_while_another_element_would_make_it_a_foul():
    assert scored("H8=Na I8=* I9=O I10=O", "I9", "I10")[0] == "unsure"  # ClO2 is listed, and FO2 is not
    assert scored("H8=Na I8=Cl* I9=O I10=O", "I9", "I10") == ("valid", 3)


def test_new_tiles_must_be_there_and_in_one_line():
    assert scored(f"{WATER} I7=C G9=H", "I7", "G9")[0] == "invalid"
    with pytest.raises(Unreadable, match="no tile on A1"):
        scored(WATER, "A1")


def test_a_typed_play_is_tried_on_the_reading():
    assert photo_play.try_typed(seen(WATER), RULES, "I7 CO2").details["points"] == 5
    assert photo_play.try_typed(seen(f"{WATER} I10=?"), RULES, "I7 CO2").status == "unsure"
    assert photo_play.try_typed(seen(WATER), RULES, "I7 CS2").faults[0].code == "square-taken"
    through_blank = photo_play.try_typed(seen("G8=H H8=H I8=*"), RULES, "I7 CO2")
    assert (through_blank.status, through_blank.details["points"]) == ("unsure", 4)
    assert through_blank.summary.endswith("only if the blank on I8 was played as O.")


def kept(*modes):
    game = games.new_game(games.Setup("Ada, Ben", modes), Path())
    game.push(game.parse_move("8G H2O*"))
    return game


@pytest.mark.parametrize("old", ["G8=H H8=H I8=*", "G8=N|H H8=? I8=.|*"])
def test_the_record_answers_for_its_own_tiles(old):
    assert photo_play.compare(seen(f"{old} I7=C I9=O"), kept()) == ("I7 CO2", ["I7", "I9"], [], [], {})


@pytest.mark.parametrize(
    ("board", "said"),
    [
        ("H8=H I8=* I7=C I9=O", "G8 has no tile in the photo, and H in the record."),
        ("G8=H H8=H I8=O", "I8 has O in the photo, and a blank in the record."),
        ("G8=H H8=H I8=* I7=C G9=H", "The new tiles on I7 and G9 make no play"),
    ],
)
def test_any_other_difference_is_told_and_nothing_is_played(board, said):
    comparison = photo_play.compare(seen(board), kept())
    assert comparison.play is None
    assert comparison.differences[0].startswith(said)


def test_in_challenge_mode_a_new_blank_is_always_asked_for():
    reading = seen("G8=H H8=H I8=* I7=Ca I9=H I10=* I11=H")
    assert photo_play.compare(reading, kept()).play == "I7 CaOHO*H"
    comparison = photo_play.compare(reading, kept("challenge"))
    assert (comparison.play, comparison.questions[0].squares, comparison.questions[0].choices) == (
        None,
        ("I10",),
        (),
    )


def test_a_position_with_open_questions_is_saved_so_that_it_cannot_pass_for_sure(tmp_path, referee):
    photo.save(seen("H8=Na I8=Cl|F"), RULES, tmp_path / "open.txt", None)
    assert "// What lies on I8?" in (tmp_path / "open.txt").read_text()
    assert referee("validate", tmp_path / "open.txt").exit_code == 2
