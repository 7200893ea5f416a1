import json
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.app.elementis.games import open_game
from referee.elementis.notation.board import write_board, write_caption
from referee.elementis.notation.players import unnamed
from referee.elementis.rules.board import Element, Mode, Move, Position
from referee.elementis.rules.move import legal_moves, play

CASES = Path(__file__).parents[3] / "shared" / "elementis" / "cases.jsonl"
BEATS = {"F": "A", "A": "E", "E": "W", "W": "F"}


@st.composite
def positions_with_move(draw, side=6):
    width, height = draw(st.integers(1, side)), draw(st.integers(1, side))
    seats = draw(st.integers(2, 4))
    rng = draw(st.randoms(use_true_random=True))
    elements = rng.sample("FAEW", rng.randint(1, 4))
    kinds = [".", "#", *(f"{element}{owner}" for element in elements for owner in unnamed(seats))]
    rows = [rng.choices(kinds, k=width) for _ in range(height)]
    move = Move(rng.randrange(width), rng.randrange(height), rng.choice(list(Element)))
    rows[move.row][move.column] = "."
    return Position.of_rows(rows, seats, rng.choice(list(Mode)), rng.randrange(seats)), move


def by_the_book(position, move):
    """The rules again, cell by cell. Gives the rows, and whether a tie had to be broken."""
    rows = position.rows()
    cells = {(x, y): cell for y, row in enumerate(rows) for x, cell in enumerate(row)}
    element, owner = "FAEW"[move.element], str(position.turn + 1)

    def opposing(x, y):
        around = [(x, y - 1), (x - 1, y), (x + 1, y), (x, y + 1)]
        return [at for at in around if cells.get(at, ".")[1:] not in ("", owner)]

    def capture(at):
        cells[at] = element + owner
        for other in opposing(*at):
            if cells[other][0] == BEATS[element]:
                capture(other)

    here = move.column, move.row
    attackers = Counter(cells[at] for at in opposing(*here) if BEATS[cells[at][0]] == element)
    if not attackers or position.mode == "aggressive":
        capture(here)
    if attackers:
        cells[here] = max(attackers, key=attackers.get)
    tied = list(attackers.values()).count(max(attackers.values(), default=0)) > 1
    return [[cells[x, y] for x in range(len(rows[0]))] for y in range(len(rows))], tied


@pytest.mark.parametrize(
    ("before", "move", "after"),
    [
        ("A2 . E2", "b1 fire", "F1 F1 E2"),
        ("E2 . W2", "b1 air", "A1 A1 W2"),
        ("W2 . F2", "b1 earth", "E1 E1 F2"),
        ("F2 . A2", "b1 water", "W1 W1 A2"),
        ("A1 . W1", "b1 fire", "A1 F1 W1"),
        (". A2 A3 A1 A2", "a1 fire", "F1 F1 F1 A1 A2"),
        (". A2 # A2", "a1 fire", "F1 F1 # A2"),
        (". A2 W2", "a1 fire", "F1 F1 W2"),
        (". E2 / E2 A2", "a1 fire", "F1 E2 / E2 A2"),
        ("E2 . / A2 E2", "b1 fire", "E2 F1 / A2 E2"),
        ("W2 . F1", "b1 fire", "W2 W2 F1"),
    ],
)
@pytest.mark.parametrize("mode", list(Mode))
def test_moves_that_both_modes_agree_on(board, before, move, after, mode):
    assert board(f"turn: 1 / {before}", move, mode=mode) == after


def test_only_aggressive_mode_captures_while_attacked(board):
    assert board("W2 . A2", "b1 fire") == "W2 W2 A2"
    assert board("W2 . A2", "b1 fire", mode="aggressive") == "W2 W2 F1"


@pytest.mark.parametrize(
    ("up", "left", "right", "down", "taken"),
    [
        ("W2", "W3", "W3", "W4", "W3"),
        ("W4", "W3", "W2", ".", "W4"),
        (".", "W4", "W2", "W3", "W4"),
        ("W1", ".", "W3", "W2", "W3"),
        ("W3", "W2", "W2", "W3", "W3"),
    ],
)
def test_most_attackers_then_up_left_right_down(step, up, left, right, down, taken):
    verdict = step(f"players: 4 / turn: 1 / # {up} # / {left} . {right} / # {down} #", "b2 fire")
    assert verdict.details["board"][1][1] == taken


def test_a_full_board_ends_the_game_and_ties_are_shared(step):
    assert step("F1 . .", "b1 fire").winners == ()
    verdict = step("F1 .", "b1 fire")
    assert (verdict.finished, verdict.winners, verdict.details["turn"]) == (True, ("1", "2"), None)


def test_a_cascade_crosses_the_largest_board(step):
    rows = [["A2"] * 26 for _ in range(26)]
    rows[25][25] = "."
    verdict = step("turn: 1 / " + " / ".join(map(" ".join, rows)), "z26 fire")
    assert verdict.scores == {"1": 676, "2": 0}
    assert len(verdict.details["moves"][0]["waves"]) == 50


@given(positions_with_move())
def test_every_move_follows_the_book_and_adds_one_piece(case):
    position, _ = case
    for move in legal_moves(position):
        after = play(position, move).after
        assert after.rows() == by_the_book(position, move)[0]
        assert sum(after.scores) == sum(position.scores) + 1


@given(positions_with_move(side=26))
def test_a_printed_board_reads_back_the_same(case):
    before, move = case
    effect = play(before, move)
    captured = before.shape.names(effect.captured)
    for position, marks in ((before, ()), (effect.after, (move.cell, captured))):
        text = "\n".join(map("".join, write_board(position.rows(), *marks)))
        assert open_game(text).position.rows() == position.rows()
        text += "\n" + write_caption(unnamed(len(position.owners)), position)
        start = open_game(text).position
        assert start == (position._replace(turn=start.turn) if position.finished else position)


@given(positions_with_move())
def test_turning_or_mirroring_changes_nothing_but_the_tie_break(case):
    position, move = case
    before, expected = position.rows(), play(position, move).after.rows()
    tied = by_the_book(position, move)[1]
    column, row = move.column, move.row
    for transposing in [True, False] * 4:  # all eight symmetries
        if transposing:
            before, expected = (
                [list(line) for line in zip(*rows, strict=True)] for rows in (before, expected)
            )
            column, row = row, column
        else:
            before, expected, row = before[::-1], expected[::-1], len(before) - 1 - row
        turned = Position.of_rows(before, len(position.owners), position.mode, position.turn)
        after = play(turned, Move(column, row, move.element)).after.rows()
        if tied:
            after[row][column] = after[row][column][0] + expected[row][column][1]
        assert after == expected


@pytest.mark.skipif(not CASES.exists(), reason="the reference cases are not here")
def test_the_reference_cases(step):
    cases = [json.loads(line) for line in CASES.read_text().splitlines()]
    assert cases
    for case in cases:
        verdict = step(case.pop("record")).to_json()
        assert {key: verdict[key] for key in (*case, "status")} == {**case, "status": "valid"}
