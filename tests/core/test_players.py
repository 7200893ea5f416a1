import pytest

from referee.core.players import outcome, split_result
from referee.core.verdict import Status, Unreadable, exit_status


@pytest.mark.parametrize("known", [(), ("Ada", "Player 2")])
@pytest.mark.parametrize(
    "form",
    [
        "{} 20, {} 16",
        "{}: 20; {} = 16.",
        "{} - 20, {} - 16",
        "{}-20, {}-16",
        "{} 20 pts and {} 16 points",
        "{} (20) vs {} (16)",
        "{} 20 {} 16",
        "{}\t20\t{}\t16",
        "{}, 20, {}, 16",
        "{} scored 20, and {} got 16",
    ],
)
def test_a_result_however_it_is_punctuated(form, known):
    assert split_result(form.format("Ada", "Player 2"), known) == [("Ada", 20), ("Player 2", 16)]


def test_a_name_may_hold_a_number_and_a_score_may_be_negative():
    assert split_result("Class 7 B 20, Ann-Marie -3") == [("Class 7 B", 20), ("Ann-Marie", -3)]
    assert split_result("Class 7-2: 20, Left 16") == [("Class 7-2", 20), ("Left", 16)]
    assert split_result("Won 20, Team 10 16") == [("Won", 20), ("Team 10", 16)]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Ben won",
        "Ada 20, Ben 16, Table no 3",
        "Ada 20, Ben 16, Nov 3",
        "Ada 20 16, Ben 3",
        "1st Ada 2, 2nd Ben 1",
        "Ada 20, Ben 16, table 3",
        "Ada 20, Ben 16 Cy 3",
        "Ada won 20, Ben 16",
        "Ada 2, 5 Nov 2026",
        "Ada 20 beat Ben 16",
        "Ada 20 to Ben 16",
        "Ada 20, Ben 16, November 25",
        "Ada 20, Ben 16, Year 9",
        "Ada 100 + 20, Ben 98",
        "Ada 125 - 4 = 121, Ben 118",
        "Ada 9-4=5, Ben 8",
        "Ada 3, Ben minus 4",
        "Ada 20, Ben 14, empty 2",
        "Final Ada 20, Ben 16",
        "Ada scored 20 but Ben only 16",
    ],
)
def test_what_is_no_name_and_score_makes_no_player(text):
    with pytest.raises(Unreadable, match="not a name and a score"):
        split_result(text)


def test_prose_about_known_players_is_shown_the_form_of_a_result():
    with pytest.raises(Unreadable, match='as in "Ada 0, Ben 0"'):
        split_result("Ben won 16-6", ("Ada", "Ben"))
    assert split_result("Final Boss 3, C+ 2", ("Final Boss", "C+")) == [("Final Boss", 3), ("C+", 2)]


def test_outcomes():
    assert outcome({"Ada": 1, "Ben": 0}, finished=True) == "Ada wins with 1 point"
    assert outcome({"Ada": 2, "Ben": 0}, finished=False) == "Ada leads with 2 points"
    assert outcome({"Ada": 2, "Ben": 2, "Cy": 1}, finished=True) == "Ada and Ben share the win with 2 points"


def test_the_exit_status_is_the_first_of_2_1_3_0():
    order = [Status.UNREADABLE, Status.INVALID, Status.UNSURE, Status.VALID]
    assert [exit_status(reversed(order[first:])) for first in range(4)] == [2, 1, 3, 0]
