from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee import api
from referee.core.lines import read_lines
from referee.core.verdict import Unreadable
from referee.elementis.notation import NOTATION

NAMED = "game: elementis / players: Ada, Ben / board: / . . # / F1 . A2"


@pytest.mark.parametrize(
    "text",
    [
        "F1 . A2 / . # W2",
        "f1 . a2 / . # w2",
        "F1\t.\tA2 / .\t#\tW2",
        "F1\t\t.\t\tA2 / .\t\t#\t\tW2",
        "F1,.,A2 / ., #, W2,",
        '"F1";".";"A2" / ".";"#";"W2" / ;;',
        "F1.A2 / .#W2",
        "|F1|.|A2 / |.|#|W2",
        "F1\u00a0·\u00a0A2 / · # W2",
        "a b c / 1 F1 . A2 / 2 . # W2",
        "1 2 3 / 1. F1 . A2 / 2. . # W2",
        "A B C / 1: F1 . A2 1 / 2) . # W2 2 / A B C",
        ",a,b,c / 1,F1,.,A2 / 2,.,#,W2",
        "| | a | b | c | / |---|---|---|---| / | 1 | F1 | . | A2 | / | 2 | . | # | W2 |",
        "+--+--+--+ / |F1|. |A2| / +--+--+--+ / |. |# |W2| / +--+--+--+",
        "┌──┬──┬──┐ / │F1│. │A2│ / │. │# │W2│ / └──┴──┴──┘",
        "``` / F1 . A2 / . # W2 / ```",
        "board: F1 . A2 / . # W2",
        "BOARD: / F1 . A2 // top /  / . # W2",
        "Club night / F1 . A2 / . # W2",
        "# Round 2, the final. / F1 . A2 / . # W2",
        "F1 . A2 / . # W2 / Mode: Normal.",
    ],
)
def test_boards_as_people_type_them(board, text):
    assert board(text) == "F1 . A2 / . # W2"


@pytest.mark.parametrize(
    "move",
    [
        *("b1 fire", "B1 F", "fire b1", "f B1", "b1f", "Fire at b1", "b1, fire", "b1 - fire.", "b1: fire"),
        *("ada: b1 fire", "1. Ada: b1 fire", "1) b1 fire", "1\tb1\tfire", "1: b1 fire", "Player 1: b1 fire"),
        *("Turn 1: b1 fire", "Move 1. b1 fire", "#1 b1 fire", "Turn 1: Ada: b1 fire", "#1 Ada b1 fire"),
        *("Ada b1 fire", "ada - fire at b1", "1. Ada plays b1 fire", "Ada\tb1\tfire", "Ada,b1,fire"),
    ],
)
def test_moves_as_people_type_them(board, move):
    assert board(f"{NAMED} / {move}") == board(NAMED, move.removeprefix("1\t")) == ". F1 # / F1 . A2"


@pytest.mark.parametrize("move", ["a1 f", "a1 fire", "f a1", "A1 F"])
def test_a_move_that_looks_like_a_row(board, move):
    assert board(f". . / {move}") == "F1 ."


def test_numbers_before_moves_are_players_or_count_the_turns(step):
    for numbers in ("121", "123", "567"):
        moves = " / ".join(f"{number}: {cell}1 fire" for number, cell in zip(numbers, "abc", strict=True))
        assert step(f"board: small / {moves}").scores == {"1": 2, "2": 1}
    assert step("board: small / 1: a1 fire / 1: b1 fire").faults[0].code == "out-of-turn"


@pytest.mark.parametrize(
    ("text", "players", "turn"),
    [
        (". .", "12", "1"),
        ("F1 .", "12", "2"),
        ("F3 A1 .", "123", "3"),
        ("players: 4 / F1 F1 F1 F1 F1 .", "1234", "2"),
        ("players: A, B / turn: b / . .", "AB", "B"),
        ("players: A, B / turn: 2 / . .", "AB", "B"),
    ],
)
def test_players_and_turn(step, text, players, turn):
    verdict = step(text)
    assert ("".join(verdict.scores), verdict.details["turn"]) == (players, turn)


def test_named_and_sized_boards(board):
    assert board("board: 3x2") == ". . . / . . ."
    assert board("board: Ring").split(" / ")[2] == ". . # . ."


@pytest.mark.parametrize("line", ["mdoe: aggressive", "Aggressive mode", "game: elementis / Aggressive mode"])
def test_a_mode_in_the_place_of_a_title_is_used(step, line):
    assert step(f"{line} / . .").details["mode"] == "aggressive"


def test_a_column_may_be_indented(board):
    assert board("\tF1 / \t.") == "F1 / ."


def test_a_row_that_starts_with_a_gap_is_no_move(board):
    assert board(". . . / # f1 a2") == ". . . / # F1 A2"


def test_a_skipped_title_is_reported(step):
    assert step("Club night / . .").notes == ('Line 1, "Club night", was taken for a title.',)


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        (". . . / . . / . . .", "ragged-row", 2),
        (". . / . . . / . . .", "ragged-row", 1),
        (". . / X1 .", "unknown-cell", 2),
        ("X1 Y2 / . .", "unknown-cell", 1),
        (". . / F5 .", "unknown-cell", 2),
        (". . . / F1 A .", "unknown-cell", 2),
        (". . . / . fire .", "unknown-cell", 2),
        (". . / -- -- / . .", "unknown-cell", 2),
        ("F A / . .", "bad-label", 1),
        ("players: 2 / F3 .", "unknown-owner", 2),
        ("F1,,A2 / W2,,E1", "blank-cell", 1),
        ("F1\t\tA2 / W2\t\tE1", "blank-cell", 1),
        (".\t.\t.\t. / .\t.\t\t.\t.", "blank-cell", 2),
        (".\t.\t\t. / .\t\t.\t.", "blank-cell", 1),
        ("1 2 / a F1 . / b . .", "bad-label", 2),
        ("board: small / a1 fire / turn: 2 / b1 air", "unknown-line", 3),
        ("board: small / b1 F5", "bad-move", 2),
        ("2 . . / 1 . .", "bad-label", 1),
        ("a b c / . . / . .", "bad-label", 1),
        ("a b / 1 . . / a b / 1 F1 .", "two-boards", 3),
        ("board: small / . .", "two-boards", 2),
        ("board: hexagon", "unknown-board", 1),
        ("board: 27x2", "bad-board", 1),
        (". " * 27, "too-large", 1),
        (" / ".join(["."] * 27), "too-large", 27),
        pytest.param(". .\n" * 5000, "too-large", 27, id="endless-board"),
        ("game: elementis / a1 fire", "no-board", None),
        ("# #", "no-board", 1),
        ("first: Ben / . .", "unknown-line", 1),
        ("aggressive / . .", "unknown-line", 1),
        ("turn 2 / . .", "unknown-line", 1),
        ("fire1 air2 / . .", "unknown-line", 1),
        ("a1 fire / . .", "unknown-line", 1),
        pytest.param(f"Score: a;{' ' * 1900}x / . .", "unknown-line", 1, id="long-score-line"),
        ("mode: wild / . .", "unknown-mode", 1),
        ("players: 5 / . .", "bad-players", 1),
        ("turn: 3 / . .", "unknown-player", 1),
        (". . / a1 fure", "bad-move", 2),
        ("board: small / a1", "bad-move", 2),
        ("board: small / a1 fire b1 air", "bad-move", 2),
        (f"{NAMED} / Cy: a1 fire", "unknown-player", 6),
        (f"{NAMED} / Ada: pass", "bad-move", 6),
        ("game: scrabble / . .", "wrong-game", 1),
    ],
)
def test_what_is_not_understood_names_its_line(step, text, code, line):
    with pytest.raises(Unreadable) as refusal:
        step(text)
    assert (refusal.value.fault.code, refusal.value.fault.line) == (code, line)


@pytest.mark.parametrize(
    ("move", "code"),
    [
        ("a1 air", "occupied"),
        ("c1 air", "gap"),
        ("d1 air", "off-board"),
        ("a3 air", "off-board"),
        ("a0 air", "off-board"),
        ("Ada: b1 air", "out-of-turn"),
        ("Ada b1 air", "out-of-turn"),
    ],
)
def test_an_illegal_move_stops_the_replay(step, move, code):
    verdict = step(f"{NAMED} / a1 fire / {move} / b2 fire / result: Ada 9, Ben 9")
    assert (verdict.status, verdict.scores) == ("invalid", {"Ada": 2, "Ben": 1})
    assert [(fault.code, fault.line) for fault in verdict.faults] == [(code, 7)]


def test_a_pass_is_refused_with_the_rule(step):
    with pytest.raises(Unreadable, match="nobody passes"):
        step(NAMED, "pass")


def test_no_move_follows_the_last(step):
    assert step("F1 .", "b1 fire", "a1 fire").faults[0].code == "game-over"


def test_the_result_speaks_of_the_record_and_not_of_further_moves(step):
    assert step(f"{NAMED} / a1 fire / result: ada 2, Ben 1", "b1 water").status == "valid"
    verdict = step(f"{NAMED} / a1 fire / result: Ada 3, Ben 1")
    assert [(fault.code, fault.line) for fault in verdict.faults] == [("wrong-result", 7)]


@pytest.mark.parametrize("claim", ["1 2, 2 0", "Player 1 2, player 2 0", "P1: 2; P2: 0"])
def test_a_result_for_unnamed_players(step, claim):
    assert step(f"F1 F1 / result: {claim}").status == "valid"
    assert "but Player 1 has 1" in step(f"F1 # / result: {claim}").faults[0].message


def test_a_result_from_the_other_mode_is_pointed_out(step):
    text = "W2 . A2 / b1 fire / result: 1 1, 2 2"
    assert step(text).status == "invalid"
    assert "right in aggressive mode" in step(text).notes[0]
    assert step(text, mode="aggressive").status == "valid"
    assert "not checked" in step(f"mode: aggressive / {text}", mode="normal").notes[0]


def test_a_record_above_pasted_output_is_not_dropped(step):
    caption = "Score: Player 1 has 1, Player 2 has 0; Player 2 to move; normal mode."
    with pytest.raises(Unreadable, match="above a printed board"):
        step(f". . / b1 air / F1 . / {caption}")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("F1 . / . .", True),
        ("board: ring", True),
        ("players: A, B / A: h8 across H2O 5", False),
        ("Eggs, milk. / Ring Bo... / A1 and A2 are the pages to print.", False),
    ],
)
def test_recognising_a_position_without_a_game_line(text, expected):
    assert NOTATION.recognises(read_lines(text.replace(" / ", "\n"))) is expected


PIECES = [
    *(
        "\n",
        "\n",
        "\n",
        " ",
        " ",
        "\t",
        ",",
        ":",
        "|",
        ".",
        ". .",
        "#",
        "F1",
        "a2",
        "W4",
        "1",
        "2",
        "0",
        "²",
        "٣",
    ),
    *(
        "a",
        "b",
        "fire",
        "Ada",
        "board:",
        "players:",
        "turn:",
        "mode:",
        "result:",
        "small",
        "2x1",
        "---",
        "()",
    ),
    "Score: A has 1, B has 0; B to move; normal mode.",
]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=14).map("".join), st.booleans())
def test_any_text_gets_a_verdict(step, text, as_move):
    with suppress(Unreadable):
        verdict = step(". .", text) if as_move else step(text)
        pieces = [cell for row in verdict.details["board"] for cell in row if cell not in ".#"]
        assert sum(verdict.scores.values()) == len(pieces)


@pytest.mark.parametrize("stray", ["b1 fire", "F1 . A2"])
def test_a_move_or_row_above_the_game_line_is_no_title(referee, stray):
    result = referee("elementis", "step", "-", "--json", input=f"{stray}\ngame: elementis\nboard:\n. . .\n")
    assert [(fault["code"], fault["line"]) for fault in result.reports[0]["faults"]] == [
        ("misplaced-turn", 1)
    ]


@pytest.mark.parametrize(
    ("text", "what", "line"),
    [
        ("W1;.;F2 / ;; / E2;E2;A1", "row", 2),
        (",, / W1,.,F2", "row", 1),
        ("W1\t.\tF2 / \t\t / E2\tE2\tA1", "row", 2),
        ('"W1","." / "","" / "E2","A1"', "row", 2),
        ("|W1|. | / |  |  | / |E2|A1|", "row", 2),
        ("│W1│. │ / │  │  │ / │E2│A1│", "row", 2),
        ("W1,F2 / E2,A1 / ,", "row", 3),
        ("W1,. / E2,A1 / , / b1 air", "row", 3),
        ("W1,. / E2,A1 / , / a3 air", "row", 3),
        ("W1;F2; / E2;A1;", "column", 1),
        ("W1,.,, / E2,A1,,", "column", 1),
        ("W1, / E2,", "column", 1),
        ("1,W1,F2, / 2,E2,A1,", "column", 1),
        ("W1\tF2\t / E2\tA1\t", "column", 1),
        ("\tW1\t. / \tE2\tA1", "column", 1),
        ('"W1","F2","" / "E2","A1",""', "column", 1),
        ('"W1","","F2" / "E2","","A1"', "cell", 1),
        ("│W1│  │F2│ / │E2│  │A1│", "cell", 1),
    ],
)
def test_a_blank_row_or_column_never_vanishes(step, text, what, line):
    with pytest.raises(Unreadable, match=f"a {what} is blank") as refusal:
        step(text)
    assert (refusal.value.fault.code, refusal.value.fault.line) == ("blank-cell", line)


@pytest.mark.parametrize(
    "text",
    [
        ",a,b, / 1,W1,F2, / 2,E2,A1,",
        ",, / 1,W1,F2 / ,, / 2,E2,A1 / ,,",
        "W1 F2; / E2 A1;",
        "\tW1 F2\t / \t / \tE2 A1\t",
        "| | | / |---|---| / |W1|F2| / |E2|A1|",
        "W1,F2 / E2,A1 / , / result: 1 2, 2 2",
    ],
)
def test_blanks_that_cannot_be_cells_are_passed_over(board, text):
    assert board(text) == "W1 F2 / E2 A1"


def test_a_blank_row_below_that_decides_nothing_gets_a_note(step):
    assert "Line 3 is a blank row" in step("W1,. / .,A1 / , / b1 air").notes[0]


@pytest.mark.parametrize(
    ("numbers", "line"),
    [("1234", None), ("1122", None), ("1212", None), ("5678", None), ("1245", 5), ("1324", 4)],
)
def test_a_gap_in_the_numbers_of_unnamed_moves_is_refused(numbers, line):
    moves = "".join(f"{number}. {column}1 fire\n" for number, column in zip(numbers, "abcd", strict=True))
    faults = api.judge_text(f"game: elementis\nboard: small\n{moves}").faults
    assert [fault.line for fault in faults] == ([line] if line else [])
