from itertools import count
from random import Random

import pytest

from referee.app.elementis.games import open_game
from referee.elementis.lessons import LESSONS, OPENING
from referee.elementis.machine.budget import Budget
from referee.elementis.machine.evaluation import Evaluation
from referee.elementis.machine.levels import Level, choose
from referee.elementis.machine.playouts import best_chance
from referee.elementis.machine.search import best_moves
from referee.elementis.rules.board import Mode, Position
from referee.elementis.rules.boards import board_rows
from referee.elementis.rules.move import legal_moves, play


def stopped_clock():
    return 0


def position_of(text):
    return open_game(text.replace(" / ", "\n")).position


def late_position(seed, empty, seats=2):
    rng = Random(seed)
    position = Position.of_rows(board_rows(rng.choice(["small", "ring"])), seats, list(Mode)[seed % 2])
    while position.empty.bit_count() > empty:
        position = play(position, choose(position, rng.choice([Level.EASY, Level.MEDIUM]), rng)).after
    return position


def exhaustive(position, seat, known):
    """The final lead of `seat`, by trying every move to the end."""
    if position not in known:
        if position.finished:
            scores = position.scores
            known[position] = scores.pop(seat) - max(scores)
        else:
            leads = [exhaustive(play(position, move).after, seat, known) for move in legal_moves(position)]
            known[position] = max(leads) if position.turn == seat else min(leads)
    return known[position]


@pytest.mark.parametrize(
    ("seed", "empty", "seats"),
    [*((seed, 1 + seed % 4, 2) for seed in range(21, 45)), *((seed, 2 + seed % 3, 2) for seed in range(12))]
    + [(seed, 5, 2) for seed in range(4)]
    + [(seed, 4, 3 + seed // 2) for seed in range(4)],
)
def test_the_last_five_cells_agree_with_exhaustive_search(seed, empty, seats):
    position, known = late_position(seed, empty, seats), {}
    truth = {
        move: exhaustive(play(position, move).after, position.turn, known) for move in legal_moves(position)
    }
    for wanted in (1, 3, 20):
        choices = best_moves(position, wanted, Budget(1e-9))
        assert [choice.lead for choice in choices] == sorted(truth.values(), reverse=True)[:wanted]
        assert all(choice.exact and truth[choice.move] == choice.lead for choice in choices)
    assert truth[choose(position, Level.HARD, Random(seed), 1e-9)] == max(truth.values())


def test_a_search_that_is_cut_short_does_not_claim_to_be_exact():
    assert [choice.exact for choice in best_moves(late_position(1, 7), 3, Budget(0.001))] == [False] * 3


@pytest.mark.parametrize("empty", [12, 16])
def test_the_clock_ends_the_thinking(empty):
    ticks = count()
    position = late_position(0, empty)
    assert choose(position, Level.HARD, Random(0), 100, lambda: 10 * next(ticks)) in legal_moves(position)
    assert next(ticks) < 30


def test_exposed_pieces_count_for_whoever_moves_last():
    for text, lead in [
        ("turn: 1 / F1 F1 . # .", -2),
        ("turn: 1 / F1 F1 . E1 # .", 3),
        ("turn: 1 / mode: aggressive / F1 F1 . E1 # .", -3),
        ("turn: 1 / A2 A2 . # F2", 1),
    ]:
        position = position_of(text)
        assert Evaluation(position)(position) == lead


def test_medium_takes_the_most_pieces():
    position = position_of("turn: 1 / A2 . # . E2 E2 # W2 . A2 A2 A2")
    assert {str(choose(position, Level.MEDIUM, Random(seed))) for seed in range(5)} == {"d1 air"}


def test_medium_guards_before_it_captures():
    # Fire on h1 would take two pieces, but leave its own two open to water on c1.
    position = position_of("turn: 1 / F1 F1 . . # A2 A2 . .")
    for seed in range(5):
        after = play(position, choose(position, Level.MEDIUM, Random(seed))).after
        assert not any(play(after, reply).captured & position.owners[0] for reply in legal_moves(after))


def test_two_medium_machines_seldom_leave_a_player_with_nothing():
    routs = 0
    for seed in range(20):
        position, rng = Position.of_rows(board_rows("square"), 2, Mode.NORMAL), Random(seed)
        while not position.finished:
            position = play(position, choose(position, Level.MEDIUM, rng)).after
        routs += 0 in position.scores
    assert routs <= 5


def test_playouts_see_who_gets_a_group_last():
    # Three cells touch the air: whoever captures first also captures last. The fourth is for waiting.
    position = position_of("turn: 1 / . A2 A2 A2 A2 A2 . # . / # # # . # # # # #")
    move = best_chance(position, Budget(0.02, stopped_clock), Random(0))
    assert play(position, move).captured.bit_count() == 5


@pytest.mark.parametrize("level", list(Level))
@pytest.mark.parametrize("seats", [2, 3, 4])
def test_a_seeded_game_is_legal_and_repeats(level, seats):
    def game():
        position, rng, moves = Position.of_rows(board_rows("4x3"), seats, Mode.NORMAL), Random(7), []
        while not position.finished:
            moves.append(choose(position, level, rng, 0.005, stopped_clock))
            assert moves[-1] in legal_moves(position)
            position = play(position, moves[-1]).after
        return moves

    assert game() == game()


def test_the_sacrifice_in_the_guided_game_is_the_one_best_move():
    position = position_of(OPENING + "\n".join(move for lesson in LESSONS[:3] for move in lesson.moves))
    best, second = best_moves(position, 2, Budget())
    assert str(best.move) == LESSONS[3].moves[0]
    assert best.lead > second.lead
    assert play(position, best.move).captor == 1
