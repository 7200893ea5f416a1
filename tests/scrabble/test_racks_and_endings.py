import random
import re

import pytest

from benchmarks.scrabble_games import self_play
from referee import api

WATER = "Ada: 8G H2O rack H,H,O,O,C,Na,*"
PASSES = ["Ben: pass", "Ada: pass"] * 2


def bag(**counts):
    points = {"H": 1, "O": 1, "S": 2, "Na": 2, "Cl": 2, "Pb": 10}
    return "tiles:\n" + "".join(f"  {t}: {{count: {n}, points: {points[t]}}}\n" for t, n in counts.items())


@pytest.mark.parametrize(
    ("lines", "code"),
    [
        (["Ada: 8G H2O rack H,O,O,O,C,Na,*"], "not-on-rack"),
        (["Ada: 8G H2O* rack H,H,O,O,C,Na,K"], "not-on-rack"),
        (["Ada: 8G H2O rack H,H,O"], "wrong-rack"),
        (["Ada: pass rack H,H,O,O,C,Pb,Pb"], "no-such-tile"),
        (["Ada: pass rack H,H,O,O,C,H,Pb", "Ben: 8G PbO"], "no-such-tile"),  # Ada has the only one
        (["Ada: 8G PbO", "Ben: exchange Pb"], "no-such-tile"),
        (["Ada: exchange K rack H,H,O,O,C,Na,*"], "not-on-rack"),
        (["Ada: exchange 8"], "bad-exchange"),
        (["Ada: exchange 0"], "bad-exchange"),
        ([WATER, "Ben: pass", "Ada: pass rack O,C,*,H,H,H,H"], "wrong-rack"),  # Na was kept
        ([WATER, "Ben: pass", "Ada: G7 NH4Cl"], "not-on-rack"),  # five unseen tiles, and only three drawn
        ([WATER, "Ben: pass", "Ada: exchange 1", "Ben: pass", "Ada: pass rack O,C,H,H,H,H,H"], "wrong-rack"),
        ([WATER, "Ben: left H,H,H,H,H,H,H"], "not-over"),
        ([WATER, *PASSES, "Ben: pass"], "game-over"),
        ([WATER, *PASSES, "Ben: left H,O"], "wrong-rack"),
        ([WATER, *PASSES, "Ada: left H,H,H,H,H,H,H"], "wrong-rack"),
    ],
)
def test_what_is_given_is_checked(refusal, lines, code):
    assert refusal(*lines) == ("invalid", (code, 4 + len(lines)))


@pytest.mark.parametrize(
    "lines",
    [
        [WATER, "Ben: pass", "Ada: G7 CH4"],
        [WATER, "Ben: pass", "Ada: exchange 1", "Ben: pass", "Ada: pass rack O,C,*,H,H,H,H"],
        [WATER, "Ben: pass", "Ada: exchange Na,*", "Ben: pass", "Ada: pass rack O,C,H,H,H,H,H"],
        ["Ada: exchange 1 rack H,H,O,O,C,H,Pb", "Ben: 8G PbO"],  # it may have gone back in the bag
        ["Ada: exchange Pb rack H,H,O,O,C,H,Pb", "Ben: 8G PbO"],
        ["Ben: 8G H2O", "Ada: pass"],  # anyone may start
    ],
)
def test_racks_that_are_possible(refusal, lines):
    assert refusal(*lines) == ("valid",)


def test_an_exchange_needs_one_tile_in_the_bag(refusal):
    assert refusal("Ada: exchange 7", "Ben: exchange H,H,H", house=bag(H=15)) == ("valid",)
    assert refusal("Ada: exchange 1", house=bag(H=14)) == ("invalid", ("bad-exchange", 5))


def test_a_short_rack_cannot_make_a_long_play(refusal):
    lines = ["Ada: 8D H2SO3", "Ben: pass", "Ada: D8 H2O"]
    assert refusal(*lines, house=bag(H=6, S=1, O=7)) == ("invalid", ("not-on-rack", 7))


@pytest.mark.parametrize(
    "left", [[], ["Ben: left Na,Cl,Pb,H,H,H,H"], ["Ada: left", "Ben: left H H H H Na Cl Pb"]]
)
def test_going_out_takes_the_other_rack_which_need_not_be_given(judge, left):
    verdict = judge(
        "Ada: 8E H2SO4", *left, "result: Ada 49, Ben -18", house=bag(H=6, S=1, O=4, Na=1, Cl=1, Pb=1)
    )
    assert (verdict.status, verdict.finished, verdict.winners) == ("valid", True, ("Ada",))
    assert verdict.scores == {"Ada": 31 + 18, "Ben": -18}


def test_going_out_against_two_racks(judge):
    table = {"players": "Ada, Ben, Cy", "house": bag(H=9, S=1, O=10, Pb=1)}
    unknown = judge("Ada: 8E H2SO4", **table)
    assert unknown.scores == {"Ada": 31 + 23, "Ben": 0, "Cy": 0}
    assert "Ben and Cy" in unknown.notes[0]
    known = judge("Ada: 8E H2SO4", "Cy: left H,H,H,H,H,H,H", **table)
    assert (known.scores, known.notes) == ({"Ada": 54, "Ben": -16, "Cy": -7}, ())


def test_two_rounds_of_passes_end_the_game_and_racks_decide_it(judge):
    verdict = judge("Ada: 8G H2O", *PASSES, "Ada: left Pb,H,H,H,H,H,*", "Ben: left O,O,O,O,O,O,K")
    assert (verdict.scores, verdict.winners) == ({"Ada": -9, "Ben": -9}, ("Ada", "Ben"))


@pytest.mark.parametrize(
    ("lines", "winners"),
    [
        (["Ada: 8G H2O", *PASSES], ()),
        # Ben's cheapest rack is four blanks and three tiles of one point, and so he ends on -3 at best.
        (["Ada: 8G H2O", *PASSES, "Ada: left H,H,H,H,H,H,Cl"], ("Ada",)),
        (["Ada: 8G H2O", *PASSES, "Ada: left H,H,H,H,H,Cl,Cl"], ()),
        (["Ada: 8G H2O", *PASSES, "Ben: left Pb,Ag,I,Cu,Zn,Br,Fe"], ("Ada",)),
    ],
)
def test_nobody_wins_while_an_unknown_rack_could_change_it(judge, lines, winners):
    verdict = judge(*lines)
    assert (verdict.status, verdict.finished, verdict.winners) == ("valid", True, winners)
    assert ("wins" in verdict.summary) == bool(winners)


def test_a_winner_who_is_named_wins_with_the_true_racks_too():
    named = []
    for seed in range(3):
        lines = self_play(seed, ["organic", "junior"], 2 + seed % 3, reference="card").splitlines()
        bare = [line.partition(" rack ")[0] for line in lines if not re.match("result|.*: left", line)]
        named.append(api.judge_text("\n".join(bare)).winners)
        assert named[-1] in ((), api.judge_text("\n".join(lines)).winners)
    assert () in named and any(named)


def test_a_withdrawn_play_gives_back_the_last_tiles_of_the_bag(judge):
    lines = ["Ada: 8G H4", "Ben: challenge", "Ben: exchange 2", "Ada: pass rack H,H,H,H,H,H,H"]
    assert judge(*lines, mode="challenge", house=bag(H=16)).faults == ()


def test_any_other_turn_restarts_the_count_of_passes(judge):
    verdict = judge("Ada: pass", "Ben: pass", "Ada: pass", "Ben: exchange 1", "Ada: pass", *PASSES[:2])
    assert (verdict.status, verdict.finished, verdict.winners) == ("valid", False, ())


def test_four_players_need_eight_passes(judge):
    passes = [f"{player}: pass" for player in "ABCD" * 2]
    assert [judge(*passes[:n], players="A, B, C, D").finished for n in (7, 8)] == [False, True]


@pytest.mark.parametrize(
    ("result", "expected"),
    [
        ("Ada 6, Ben 0", ("invalid", ("wrong-result", 10))),  # seven tiles are worth 3 at least
        ("Ada -4, Ben -9", ("unreadable", ("racks-missing", 10))),
        ("Ada 7, Ben -9", ("invalid", ("wrong-result", 10))),
    ],
)
def test_a_result_that_depends_on_unknown_racks_is_not_guessed(refusal, result, expected):
    assert refusal("Ada: 8G H2O", *PASSES, f"result: {result}") == expected


def test_a_true_record_stays_valid_whatever_it_leaves_out():
    """Games with few formulas have many exchanges, after which only a part of a rack is known."""
    record, chance = self_play(8, ["organic", "junior", "challenge"], 3, reference="card"), random.Random(0)
    assert record.count("exchange") > 3

    def vaguer(line):
        if chance.random() < 0.5:
            line = line.partition(" rack ")[0]
        if chance.random() < 0.5:
            line = re.sub(r"exchange (\S+)", lambda tiles: f"exchange {tiles[1].count(',') + 1}", line)
        return line

    for _ in range(100):
        verdict = api.judge_text("\n".join(map(vaguer, record.splitlines())))
        assert (verdict.faults, verdict.finished) == ((), True)
