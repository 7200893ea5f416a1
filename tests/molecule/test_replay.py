from dataclasses import replace

import pytest

from benchmarks.molecule_games import game, played_scores
from referee.molecule.rules.judgement import judge_sheet

OPENING = "red: 5 at 50,50\nblue: 5 at 150,50\n"
# Blue's 5 shuts red's into the corner.
CORNERED = "red: 5 at 10,10\nblue: 5 at 24,24\n"


def faults(verdict):
    return [(fault.code, fault.line) for fault in verdict.faults]


@pytest.mark.parametrize("seed", range(4))
def test_a_whole_game_replays_to_its_end(seed):
    played = game(seed)
    judgement = judge_sheet(played)
    assert (judgement.faults, judgement.scores, judgement.finished) == ((), played_scores(played), True)
    bare = judge_sheet(replace(played, atoms=tuple(replace(atom, on=None) for atom in played.atoms)))
    assert not bare.faults
    assert sum(bare.scores.values()) >= sum(judgement.scores.values())


@pytest.mark.parametrize(
    ("turns", "code", "line"),
    [
        ("blue: 5 at 50,50", "out-of-turn", 4),
        ("red: 4 at 50,50", "bad-opening", 4),
        ("red: 5 at 50,50\nblue: pass", "bad-opening", 5),
        ("red: 5 at 50,50\nblue: 5 at 60,50", "overlap", 5),
        (OPENING + "blue: 4 at 169,50", "out-of-turn", 6),
        (OPENING + "red: 6 at 69,50", "bad-value", 6),
        (OPENING + "red: 4 at 100,100", "not-touching", 6),
        (OPENING + "red: 4 on 1 at 73,50", "not-touching", 6),
        (OPENING + "red: 4 on 4 at 69,50\nblue: 4 at 169,50", "no-such-atom", 6),
        (OPENING + "red: 4 on 3 at 69,50", "no-such-atom", 6),
        (OPENING + "red: 2 on 2 at 131,50", "wrong-owner", 6),
        (OPENING + "red: 5 on 1 at 69,50", "hanging-five", 6),
        (OPENING + "red: 5 at 69,50", "touching-five", 6),
        (OPENING + "red: 5 at 100,200", "forced-move", 6),
        (OPENING + "red: 1 at 131,50", "forced-move", 6),
        (OPENING + "red: pass", "needless-pass", 6),
        (OPENING + "red: 4 at 69,50\nblue: 4 at 169,50\nred: 2 on 1 at 31,50", "over-capacity", 8),
        # It would be supported by the later atom, on a sheet with no order.
        (OPENING + "red: 2 at 88,50\nblue: 4 at 169,50\nred: 4 at 69,50", "not-touching", 6),
    ],
)
def test_the_first_illegal_move_ends_the_replay(judged, turns, code, line):
    verdict = judged(turns + "\nred: 9 at 1,1\nresult: red 999")
    assert (verdict.status, faults(verdict)) == ("invalid", [(code, line)])


def test_only_the_moves_before_the_foul_score(judged):
    verdict = judged(OPENING + "red: 4 at 69,50\nblue: 3 at 100,200\nred: 4 at 88,50")
    assert (verdict.scores, verdict.winners) == ({"red": 9, "blue": 5}, ())


def test_opening_fives_may_touch(judged):
    assert judged("red: 5 at 50,50\nblue: 5 at 69,50").status == "valid"


def test_a_forced_move_is_shown_where_it_fits(judged):
    (fault,) = judged(OPENING + "red: 5 at 100,200").faults
    spot = fault.message.partition(", at ")[2].partition(";")[0]
    assert judged(OPENING + f"red: 1 on 1 at {spot}").status == "valid"


def test_a_player_with_no_room_to_spare_may_start_again_or_block(judged):
    assert judged(CORNERED + "red: 5 at 100,100").scores == {"red": 10, "blue": 5}
    blocked = judged(CORNERED + "red: 1 at 43,24")
    assert (blocked.status, blocked.scores) == ("valid", {"red": 5, "blue": 5})
    assert faults(judged(CORNERED + "red: pass")) == [("needless-pass", 6)]


def test_a_forced_move_needs_room_with_the_tolerance_to_spare(judged):
    def beside_the_edge(x):
        return judged(f"red: 5 at {x},10\nblue: 5 at {x + 13.5},23.5\nred: 5 at 100,200")

    # At the left edge a penny fits below the 5 only just; further in, it fits with room to spare.
    assert beside_the_edge(17).status == "valid"
    assert faults(beside_the_edge(30)) == [("forced-move", 6)]


def test_a_blocker_uses_capacity_and_supports_nothing(judged):
    blocked = CORNERED + "red: 1 on 2 at 42,31\n"
    assert faults(judged(blocked + "blue: 4 at 19,42\nred: 1 on 2 at 37,10")) == [("over-capacity", 8)]
    assert faults(judged(blocked + "blue: 1 on 3 at 61,31")) == [("on-blocker", 7)]


@pytest.mark.parametrize("last", ["2 on 1 at 31,50", "3 on 3 at 88,50"])
def test_a_later_move_decides_an_open_supporter(judged, last):
    # The 2 touches both the 5 and the 3. Either choice is legal, and each allows one of the last moves.
    turns = "red: 3 at 69,50\nblue: 1 at 169,50\nred: 2 at 59.5,66.5\nblue: 1 at 131,50\n"
    assert judged(f"{OPENING}{turns}red: {last}").status == "valid"
    both = f"{OPENING}{turns}red: 2 on 1 at 31,50\nblue: 1 at 150,69\nred: 3 on 3 at 88,50"
    assert faults(judged(both)) == [("over-capacity", 12)]


def test_passing_ends_the_game_only_when_nobody_can_move(judged):
    tiny = "red: 5 at 12,25\nblue: 5 at 38,25\nred: pass\nblue: pass\n"
    verdict = judged(tiny, "paper: 50 x 50")
    assert (verdict.status, verdict.finished, verdict.winners) == ("valid", True, ("red", "blue"))
    assert faults(judged(tiny + "red: pass", "paper: 50 x 50")) == [("game-over", 8)]


def test_a_pass_is_a_foul_while_a_blocker_fits(judged):
    verdict = judged("red: 5 at 11,25\nblue: 5 at 30,25\nred: pass", "paper: 60 x 50")
    assert faults(verdict) == [("needless-pass", 6)]
    assert "on atom 2 (blue 5)" in verdict.faults[0].message


def test_without_positions_capacity_and_ownership_are_still_checked(judged):
    turns = "red: 5\nblue: 5\nred: 4 on 1\nblue: 1 on 1\nred: 5\nblue: pass\n"
    verdict = judged(turns + "result: red 14, blue 5")
    assert (verdict.status, verdict.finished, verdict.winners) == ("valid", True, ("red",))
    assert (judged(turns).finished, judged(turns).winners) == (False, ())
    assert "room on the page" in verdict.notes[0]
    assert verdict.details["atoms"][0]["x"] is None
    assert faults(judged(turns + "red: 1 on 1")) == [("over-capacity", 10)]
    assert faults(judged(turns + "red: 2 on 2")) == [("wrong-owner", 10)]
    assert faults(judged(turns + "red: 1 on 4")) == [("on-blocker", 10)]
    assert judged(turns + "red: pass").finished


@pytest.mark.parametrize("turn", ["pass", "5 at 100,100", "1 at 43,24"])
def test_nothing_is_forced_where_the_edge_of_the_paper_is_not_known(judged, turn):
    verdict = judged(f"{CORNERED}red: {turn}", "paper: unknown")
    assert verdict.status == "valid"
    assert "nor are forced moves and passes" in verdict.notes[0]


def test_a_sheet_typed_player_by_player_is_told_about_order(judged):
    assert '"order: unknown"' in judged("red: 5 at 50,50\nred: 4 at 69,50").faults[0].message


def test_a_wrong_result_is_a_fault_on_its_line(judged):
    assert faults(judged(OPENING + "result: red 5, blue 6")) == [("wrong-result", 6)]
