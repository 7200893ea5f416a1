from contextlib import suppress
from itertools import permutations, product
from pathlib import Path

import pytest

from benchmarks.scrabble_games import MIXES, self_play
from referee import api
from referee.app.games import read_game
from referee.app.scrabble.formulas import load_rules
from referee.chem import load_reference
from referee.core.verdict import Illegal
from referee.scrabble.hint import best_plays, legal_plays
from referee.scrabble.rules.board import ACROSS, DOWN, EMPTY, ROWS, SIDE, Play, place
from referee.scrabble.rules.ruleset import Rules
from referee.scrabble.rules.scoring import arithmetic, score_play
from referee.scrabble.rules.tiles import SYMBOLS


@pytest.fixture(scope="module")
def game():
    return read_game(self_play(1, ["ion", "biology"], reference="card"), Path())


def brute_force(board, rack, rules, stand_ins):
    """Lays each order of each part of the rack from each square. Gives each new board its score."""
    orders = {order for size in range(1, len(rack) + 1) for order in permutations(rack, size)}
    found = {}
    for start, step, order in product([at for row in ROWS for at in row], (ACROSS, DOWN), orders):
        for stand_in in stand_ins if "*" in order else [None]:
            tiles, blanks, waiting, square = [], set(), list(order), start
            while len(tiles) < SIDE and square < len(board) and (waiting or board[square]):
                tile = SYMBOLS[board[square]] or waiting.pop(0)
                blanks |= {len(tiles)} if tile == "*" else set()
                tiles.append(stand_in if tile == "*" else tile)
                square += step
            if waiting or (len(tiles) > 1 and not rules.compound(tuple(tiles))):
                continue
            with suppress(Illegal):
                placement = place(board, Play(start, step, tuple(tiles), frozenset(blanks)))
                points, valid = score_play(placement, rules)
                if valid:
                    found[placement.board] = points
    return found


@pytest.mark.parametrize("turn", [0, 3, 12])
def test_hint_finds_just_what_brute_force_does(game, turn):
    boards = [EMPTY] + [turn.placement.board for turn in game.turns if turn.placement]
    rack = ["H", "O", "O", "Na"]
    hints = {hint.placement.board: hint.points for hint in legal_plays(boards[turn], rack, game.rules)}
    assert hints
    assert hints == brute_force(boards[turn], rack, game.rules, [])


@pytest.mark.parametrize("any_order", [False, True])
def test_the_best_hint_with_a_blank_is_the_best_play(game, any_order):
    rules = Rules(load_reference("card").extended(any_order=any_order), ("ion",))
    board, rack = game.turns[4].placement.board, ["O", "Ca", "*"]
    every = brute_force(
        board, rack, rules, sorted({tile for line in rules.reference.lines() for tile in line})
    )
    hints = list(legal_plays(board, rack, rules))
    assert all(every[hint.placement.board] == hint.points for hint in hints)
    assert best_plays(board, rack, rules)[0].points == max(every.values())


def test_a_blank_goes_where_it_costs_least():
    best = best_plays(EMPTY, ["C", "H", "H", "H", "*"], load_rules(["junior"], reference="card"), 50)
    methane = next(hint for hint in best if hint.play.tiles == tuple("CHHHH"))
    assert methane.points == (2 + 3) * 2


@pytest.mark.parametrize("modes", MIXES, ids="+".join)
def test_self_play_finishes_and_validates(modes):
    seed = MIXES.index(modes)
    verdict = api.judge_text(self_play(seed, modes, 2 + seed % 3, reference="card"))
    assert (verdict.status, verdict.finished, verdict.notes) == ("valid", True, ())
    assert sum(move["score"] > 0 for move in verdict.details["moves"]) > 3


def test_the_arithmetic_that_is_shown_adds_up(game):
    plays = [turn for turn in game.turns if turn.placement]
    assert len(plays) > 20
    for turn in plays:
        steps = arithmetic(turn.placement, game.rules)
        assert steps[-1].endswith(f"= {turn.points}")
        for step in filter(lambda step: " = " in step, steps):
            terms, _, points = step.rpartition(": ")[2].partition(" = ")
            assert eval("".join(c for c in terms if c in "0123456789+×()").replace("×", "*")) == int(points)
