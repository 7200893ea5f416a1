import pytest

from referee.core.record import parse_line
from referee.core.standings import check_result, outcome
from referee.core.verdict import Status, Unreadable, exit_status

SCORES = {"Player 1": 12, "Ben": -3}


def claim(text):
    return parse_line(f"result: {text}", 9)


@pytest.mark.parametrize("text", ["Player 1 12, Ben -3", "ben: -3; PLAYER 1 = 12.", "Player 1\t12"])
def test_a_true_result_has_no_fault(text):
    assert check_result(claim(text), SCORES) == ()


def test_a_false_result_gives_the_true_score():
    [fault] = check_result(claim("Player 1 12, Ben 3"), SCORES)
    assert fault == ("wrong-result", "the result gives Ben 3, but Ben has -3", 9)


@pytest.mark.parametrize("text", ["", "12-3", "Ben won", "Cy 4"])
def test_a_result_that_is_not_understood_is_no_foul(text):
    with pytest.raises(Unreadable):
        check_result(claim(text), SCORES)


def test_outcomes():
    assert outcome({"Ada": 1, "Ben": 0}, finished=True) == "Ada wins with 1 point"
    assert outcome({"Ada": 2, "Ben": 0}, finished=False) == "Ada leads with 2 points"
    assert outcome({"Ada": 2, "Ben": 2, "Cy": 1}, finished=True) == "Ada and Ben share the win with 2 points"


def test_the_exit_status_is_the_first_of_2_1_3_0():
    order = [Status.UNREADABLE, Status.INVALID, Status.UNSURE, Status.VALID]
    assert [exit_status(reversed(order[first:])) for first in range(4)] == [2, 1, 3, 0]
