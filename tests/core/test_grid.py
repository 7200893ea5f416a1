"""The grid reader on two made-up styles. Each game's own tests have the forms that its players type."""

import re

import pytest

from referee.core.grid import GridStyle, mark_grid, write_grid
from referee.core.lines import GRID_ROW, read_lines
from referee.core.verdict import Unreadable

FREE = GridStyle(
    {"x": "X", "o": "O", ".": "."},
    lambda word: list(word) if re.fullmatch("[XO.]+", word) else [word],
    'write "."',
    lambda word: "write X or O",
)
FIXED = GridStyle({**FREE.cells, "": "."}, FREE.split, FREE.empty_advice, FREE.advice, 3, code="bad-board")
ROWS = [". . .", "X . O", ". O ."]


def marked(text, style):
    return mark_grid(read_lines(text.replace(" / ", "\n")), style, [])


def rows(text, style):
    return [line.text for line in marked(text, style) if line.name == GRID_ROW]


@pytest.mark.parametrize("style", [FREE, FIXED])
@pytest.mark.parametrize(
    "text",
    [
        ". . . / x . o / . O .",
        "... / X.O / .O.",
        "board: . . . / X . O / . O .",
        '".";".";"." / X; .; O / .;O;.',
        "a b c / 1. . . . / 2: X . O / 3) . O . / a b c",
        "| | a | b | c | / |:--|:--|:--|---| / |1|.|.|.| / |2|X|.|O| / |3|.|O|.|",
        "┌─┬─┬─┐ / │.│.│.│ / │X│.│O│ / │.│O│.│ / └─┴─┴─┘",
    ],
)
def test_the_forms_of_a_board(text, style):
    assert rows(text, style) == ROWS
    assert {line.name for line in marked(text, style)} <= {GRID_ROW, "board"}


@pytest.mark.parametrize(
    "text",
    [
        ",, / X,,O / ,O,",
        "\t\t / X\t\tO / \tO\t",
        ",a,b,c, / 1,,,, / ,,,, / 2,X,,O, / 3,,O,,",
        "| | | | / |X| |O| / | |O| |",
    ],
)
def test_a_blank_is_empty_only_where_the_game_says_so(text):
    assert rows(text, FIXED) == ROWS
    with pytest.raises(Unreadable, match="blank"):
        rows(text.replace("O", "O,X") if "a" in text else text, FREE)


def test_other_lines_stay_in_their_places():
    lines = marked("Club night,, / game: x / ... / X.O / .O. / Ada: a1", FIXED)
    assert [line.name for line in lines] == [None, "game", GRID_ROW, GRID_ROW, GRID_ROW, "Ada"]


def test_every_faulty_row_is_named():
    with pytest.raises(Unreadable) as refusal:
        rows(". . / X Q O / . O .", FIXED)
    faults = [refusal.value.fault, *refusal.value.further]
    assert [(fault.code, fault.line) for fault in faults] == [("bad-board", 1), ("bad-board", 2)]


def test_what_is_written_is_read_back():
    text = "\n".join(map("".join, write_grid([row.split() for row in ROWS], FREE)))
    assert text.split("\n")[:2] == ["    a   b   c", " 1  .   .   ."]
    assert rows(text, FREE) == ROWS
