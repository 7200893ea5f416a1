import pytest

BOGUS = "Ada: 8G NaCl2"


@pytest.mark.parametrize(
    ("mode", "play", "score"),
    [
        ("ion", "8G NaCl", 16),
        ("ion", "8G Na+Cl- +16", 16),
        ("ion", "8G Na*Cl", 8),
        ("ion", "8D Na2SO4", (2 * 2 * 2 + 2 * 2 + 2 + 4) * 2 + 15),
        ("ion", "8G H2O", 6),
        ("biology", "8G H2O", 6 + 5),
        ("biology", "8G Cl2", 8),
        ("organic", "8G CH4", 10),
        ("junior", "8G CH4", 10),
        ("speed", "8G H2O time 60", 6),
        ("", "8G H2O time 61", 6),
        ("Junior Chemist, Ion Rules, Speed Lab", "8G NaCl time 5", 16),
    ],
)
def test_first_plays(scores, mode, play, score):
    assert scores(f"Ada: {play}", mode=mode) == [score]


@pytest.mark.parametrize(
    ("mode", "play", "code"),
    [
        ("ion", "8G Na+Cl+", "unbalanced-charges"),
        ("ion", "8G Na-Cl+", "wrong-charges"),
        ("organic", "8G CO2", "not-organic"),
        ("organic", "8G H2O", "not-organic"),
        ("junior", "8G FeO", "not-junior"),
        ("junior", "8E H2SO4", "not-junior"),
        ("speed", "8G H2O time 61", "out-of-time"),
        ("speed", "exchange 2 time 61", "out-of-time"),
    ],
)
def test_what_a_mode_forbids(refusal, mode, play, code):
    assert refusal(f"Ada: {play}", mode=mode) == ("invalid", (code, 5))


def test_running_out_of_time_is_a_pass(scores):
    assert scores("Ada: pass time 75", mode="speed") == [0]


def test_old_tiles_double_as_ions_too(scores):
    assert scores("Ada: 8G NaCl", "Ben: H7 KCl", mode="ion") == [16, 10]


def test_the_biology_bonus_comes_once_and_for_a_cross_formula_too(scores):
    assert scores("Ada: 8G CO", "Ben: I8 OF2", mode="biology")[1] == (1 + 6 + 3) + 3 + 5
    assert scores("Ada: 8G CO", "Ben: I8 O2", mode="biology")[1] == 3 + 3 + 5


def test_cross_formulas_must_be_organic_too(refusal):
    assert refusal("Ada: 8G CH2O", "Ben: 7J CH4", mode="organic") == ("invalid", ("not-organic", 6))


def test_an_unknown_mode_is_named(refusal):
    assert refusal(mode="ionic") == ("unreadable", ("unknown-mode", 3))


def test_an_unchallenged_formula_stands_and_scores(scores):
    assert scores(f"{BOGUS} +12", "Ben: H7 HCl", mode="challenge") == [12, 3]


@pytest.mark.parametrize("claim", ["", "+12 total 12", "+0 total 0"])
def test_a_good_challenge_takes_the_tiles_off(scores, claim):
    assert scores(f"{BOGUS} {claim}", "Ben: challenge", "Ben: 8G H2O", mode="challenge") == [0, 6]


def test_withdrawn_tiles_are_back_on_the_rack(refusal):
    lines = ["Ada: 8G PbCl3", "Ben: challenge"]
    assert refusal(*lines, "Ben: pass", "Ada: 8G PbCl2", mode="challenge") == ("valid",)
    assert refusal(*lines, "Ben: 8G PbO", mode="challenge") == ("invalid", ("no-such-tile", 7))


def test_a_bad_cross_formula_or_a_mode_loses_a_challenge(scores):
    assert scores("Ada: 8G H2O", "Ben: J8 NaCl", "Ada: challenge", mode="challenge") == [6, 0]
    assert scores("Ada: 8G H2O", "Ben: challenge", mode="challenge, organic") == [0]


def test_a_failed_challenge_loses_the_next_turn(refusal):
    lines = ["Ada: 8G H2O", "Ben: challenge"]
    assert refusal(*lines, "Ada: pass", "Ben: pass", mode="challenge") == ("valid",)
    assert refusal(*lines, "Ben: pass", mode="challenge") == ("invalid", ("out-of-turn", 7))


def test_the_lost_turn_may_lie_further_round_the_table(refusal):
    lines = ["A: 8G H2O", "C: challenge", "B: pass", "A: pass", "B: pass", "C: pass"]
    assert refusal(*lines, players="A, B, C", mode="challenge") == ("valid",)


def test_a_lost_turn_is_not_a_pass(judge):
    lines = ["A: 8G H2O", "C: challenge", *(f"{player}: pass" for player in "BABCABC")]
    finished = [judge(*lines[:n], players="A, B, C", mode="challenge").finished for n in (8, 9)]
    assert finished == [False, True]


def test_a_challenge_can_undo_going_out(judge):
    house = "tiles: {H: {count: 14, points: 1}}"
    assert judge("Ada: 8G H7", mode="challenge", house=house).finished
    verdict = judge("Ada: 8G H7", "Ben: challenge", "Ben: 8G H2", mode="challenge", house=house)
    assert (verdict.status, verdict.finished, verdict.scores) == ("valid", False, {"Ada": 0, "Ben": 4})


@pytest.mark.parametrize(
    ("mode", "lines", "code"),
    [
        ("", ["Ada: 8G H2O", "Ben: challenge"], "bad-challenge"),
        ("challenge", [BOGUS, "Ada: challenge"], "bad-challenge"),
        ("challenge", [BOGUS, "Ben: pass", "Ben: challenge"], "bad-challenge"),
        ("challenge", [BOGUS, "Ben: challenge", "Ben: challenge"], "bad-challenge"),
        ("challenge", ["Ada: 1A NaCl2"], "off-centre"),
    ],
)
def test_faults_around_challenges(refusal, mode, lines, code):
    assert refusal(*lines, mode=mode) == ("invalid", (code, 4 + len(lines)))


def test_a_salt_that_the_group_adds_has_the_ions_of_the_chart(scores):
    assert scores("Ada: 8G CuF", mode="ion", house="compounds: [CuF]") == [(6 + 3) * 2 * 2]


def test_any_order_doubles_only_as_many_tiles_as_are_ions(scores):
    """FeO(OH) has one oxide ion, wherever the O of its hydroxide lies."""
    assert scores("Ada: 8G HOFeO", mode="ion", house="any_order: true") == [(1 + 1 + 5 * 2 + 1 * 2) * 2]


def test_any_order_finds_the_compound_that_the_mode_allows(refusal):
    """The tiles of carbonic acid are also those of performic acid."""
    assert refusal("Ada: 8G H2CO3", mode="organic", house="any_order: true") == ("valid",)
    assert refusal("Ada: 8G H2CO3", mode="organic") == ("invalid", ("not-organic", 5))
    assert refusal("Ada: 8G O2C", mode="organic", house="any_order: true") == ("invalid", ("not-organic", 5))
