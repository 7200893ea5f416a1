from dataclasses import replace
from pathlib import Path

import pytest

from benchmarks.molecule_games import finished, game, photographed, with_foul
from referee.app.games import read_game
from referee.molecule.game import Molecule
from referee.molecule.notation.board import write_sheet
from referee.molecule.readings.choice import settle
from referee.molecule.rules import solver as support
from referee.molecule.rules.judgement import judge_sheet
from referee.molecule.sheet import Atom, Doubt, Reading, Sheet, Tolerances
from referee.molecule.verdict import verdict_of

# Red's 5 carries a 3 at 69,50, and blue is far behind.
BASE = (
    ("red", 5, 50, 50),
    ("red", 3, 69, 50),
    ("blue", 5, 150, 200),
    ("red", 5, 50, 250),
    ("red", 5, 90, 250),
)


def seen(*atoms, **fields):
    """A photo's sheet. Each atom is (chances by digit or by (digit, pen), x, y), with any other fields."""
    known = [Atom(number, *atom, error=0.5) for number, atom in enumerate(BASE, 1)]
    for number, (chances, x, y, *more) in enumerate(atoms, len(BASE) + 1):
        readings = tuple(
            Reading(*(key if isinstance(key, tuple) else (key, "red")), chance)
            for key, chance in chances.items()
        )
        value = next((reading.value for reading in readings if reading.value), 1)
        atom = Atom(number, readings[0].player, value, x, y, readings=readings, error=0.5)
        known.append(replace(atom, **more[0]) if more else atom)
    return Sheet(("red", "blue"), tuple(known), **fields)


def judge(sheet):
    return verdict_of(judge_sheet(settle(sheet)))


def doubts(verdict):
    return {atom["id"]: atom["doubt"] for atom in verdict.details["atoms"] if atom["doubt"]}


@pytest.mark.parametrize(
    ("chances", "status", "value"),
    [
        ({4: 0.6, 2: 0.4}, "valid", 2),
        ({2: 0.6, 4: 0.4}, "valid", 2),
        ({4: 0.9, 2: 0.1}, "valid", 2),
        ({4: 0.98, 2: 0.02}, "unsure", 2),
        ({4: 0.999, 2: 0.001}, "unsure", 2),
        ({4: 0.9999, 2: 0.0001}, "unsure", 2),
        ({4: 0.99999, 2: 0.00001}, "invalid", 4),
        ({2: 0.97, 3: 0.03}, "unsure", 2),
        ({2: 0.997, 3: 0.003}, "valid", 2),
        ({(2, "blue"): 0.6, 2: 0.4}, "valid", 2),
        ({None: 0.9, 2: 0.1}, "unsure", 2),
        ({None: 0.6, 4: 0.4}, "unsure", 4),
        ({None: 1.0}, "unsure", 1),
        ({2: 0.99, None: 0.01}, "valid", 2),
    ],
)
def test_the_rules_weigh_the_readings_of_an_atom_on_a_three(chances, status, value):
    verdict = judge(seen((chances, 88, 50)))
    atom = verdict.details["atoms"][-1]
    assert (verdict.status, atom["value"], atom["player"]) == (status, value, "red")
    assert list(doubts(verdict)) == [6] * (status == "unsure")


def test_a_number_that_the_atom_beside_it_has_too_needs_less_evidence():
    assert judge(seen(({3: 0.95, 2: 0.05}, 88, 50))).status == "valid"
    assert judge(seen(({2: 0.95, 3: 0.05}, 88, 50))).status == "unsure"


def test_an_odd_mark_that_the_players_built_on_is_a_digit():
    odd = ({3: 0.7, None: 0.3}, 88, 50)
    assert judge(seen(odd)).status == "unsure"
    assert judge(seen(odd, ({3: 1.0}, 107, 50))).status == "valid"
    assert judge(seen(({3: 0.4, None: 0.6}, 88, 50), ({3: 1.0}, 107, 50))).status == "unsure"


@pytest.mark.parametrize(("pen", "status"), [("green", "valid"), ("blue", "unsure")])
def test_a_players_only_five_may_look_like_a_three(pen, status):
    sheet = seen(({(3, pen): 0.99, (5, pen): 0.01}, 150, 100))
    assert judge(replace(sheet, players=tuple({"red": 0, "blue": 0, pen: 0}))).status == status


def test_a_molecule_whose_only_five_is_misread_is_one_question():
    chain = [({(3, "green"): 1.0}, x, 100) for x in (119, 138, 157)]
    sheet = seen(({(3, "green"): 1.0, (5, "green"): 1e-5}, 100, 100), *chain)
    verdict = judge(replace(sheet, players=("red", "blue", "green")))
    assert (verdict.status, verdict.scores["green"], list(doubts(verdict))) == ("unsure", 14, [6])


@pytest.mark.parametrize(("five", "status"), [(1e-4, "unsure"), (1e-6, "invalid")])
def test_a_mark_that_stands_alone_may_be_a_five_that_looks_like_a_three(five, status):
    assert judge(seen(({3: 1 - five, 5: five}, 150, 100))).status == status


def test_a_doubt_lists_only_the_legal_alternatives():
    verdict = judge(seen(({2: 0.6, 4: 0.3, 3: 0.1}, 88, 50)))
    assert doubts(verdict) == {6: "may be a 3"}
    assert verdict.details["atoms"][-1]["alternatives"] == [{"value": 3, "player": "red"}]


def test_what_hangs_from_an_atom_settles_it():
    verdict = judge(seen(({1: 0.6, 3: 0.4}, 88, 50), ({3: 1.0}, 107, 50)))
    assert (verdict.status, verdict.scores["red"]) == ("valid", 24)


def test_readings_that_are_legal_only_together_are_both_doubts():
    verdict = judge(seen(({2: 0.7, 1: 0.3}, 83, 37), ({1: 0.7, 2: 0.3}, 83, 63)))
    assert "may be a 2" in doubts(verdict)[7]


def test_it_says_whether_the_winner_could_change():
    unclear = ({2: 0.7, 3: 0.3}, 88, 50)
    assert not judge(seen(unclear)).details["winner_could_change"]
    level = [({(5, "blue"): 1.0}, 150, y) for y in (20, 60, 100)]
    assert "could change" in judge(seen(unclear, *level)).summary


@pytest.mark.parametrize(
    ("x", "status"),
    [
        (90.8, "valid"),
        (91.3, "valid"),
        (91.7, "unsure"),
        (92.2, "invalid"),
        (85.4, "valid"),
        (84.8, "valid"),
        (84.4, "unsure"),
        (84.0, "invalid"),
    ],
)
def test_a_gap_or_an_overlap_gets_the_benefit_of_its_error(x, status):
    # The tolerance allows 85.2 to 90.9, and the two rims may be 1 mm off together.
    assert judge(seen(({2: 1.0}, x, 50))).status == status


def test_size_and_edge_get_the_benefit_of_their_errors():
    assert judge(seen(({5: 1.0}, 120, 120, {"diameter": 25.1}))).status == "valid"
    assert judge(seen(({5: 1.0}, 120, 120, {"diameter": 26.0}))).status == "invalid"
    assert judge(seen(({5: 1.0}, 5, 120))).status == "invalid"
    assert judge(seen(({5: 1.0}, 5, 120), edge_error=4)).status == "valid"
    assert judge(seen(({5: 1.0}, -50, 120), paper=None)).status == "valid"


@pytest.mark.parametrize(
    ("x", "points", "doubtful"),
    [(108, 1, False), (109.2, 1, False), (109.6, 1, True), (110.3, 0, True), (112, 0, False)],
)
def test_a_borderline_touch_is_a_doubt_where_it_decides_a_point(x, points, doubtful):
    verdict = judge(seen(({(1, "blue"): 1.0}, 88, 50), ({(5, "blue"): 1.0}, x, 50)))
    assert (verdict.details["atoms"][5]["points"], list(doubts(verdict))) == (points, [6] * doubtful)


def test_an_incidental_borderline_touch_is_no_doubt():
    assert judge(seen(({2: 1.0}, 88, 50), ({5: 1.0}, 109.9, 50))).status == "valid"


def test_nobody_is_accused_beside_a_doubt_but_a_distant_foul_stands():
    foul, ghost = ({4: 1.0}, 88, 50), {"doubts": (Doubt("scribbled-out"),)}
    near = judge(seen(foul, ({(5, "blue"): 1.0}, 107, 50, ghost)))
    assert (near.status, list(doubts(near))) == ("unsure", [6, 7])
    far = judge(seen(foul, ({(5, "blue"): 1.0}, 150, 120, ghost)))
    assert (far.status, list(doubts(far))) == ("invalid", [7])


def test_nobody_is_accused_on_a_sheet_that_is_in_doubt():
    verdict = judge(seen(({4: 1.0}, 88, 50), doubts=(Doubt("marked", words="Two pens look alike."),)))
    assert (verdict.status, verdict.faults, verdict.notes[0]) == ("unsure", (), "Two pens look alike.")
    assert verdict.details["winner_could_change"]


def test_a_picture_of_something_else_keeps_its_digits():
    verdict = judge(seen(*(({3: 0.99, 5: 0.01}, 150, y) for y in (20, 60, 100, 140))))
    assert (verdict.status, [atom["value"] for atom in verdict.details["atoms"][5:]]) == ("unsure", [3] * 4)
    assert "does not look like a game" in verdict.notes[0]


def test_many_fouls_in_a_photo_are_doubts():
    sheet = finished(game(0))
    shrunk = tuple(replace(atom, diameter=10, error=0.2) if atom.value == 5 else atom for atom in sheet.atoms)
    assert judge(replace(sheet, atoms=shrunk)).status == "unsure"


def test_a_blurred_sheet_is_not_weighed_and_its_doubts_do_not_flood_the_screen():
    sheet = photographed(finished(game(0)), 0, clarity=2)
    verdict = judge(sheet)
    assert [atom["value"] for atom in verdict.details["atoms"]] == [atom.value for atom in sheet.atoms]
    assert (verdict.status, len(verdict.notes)) == ("unsure", 12)
    assert "take the photo again" in verdict.notes[0]


def test_running_out_of_time_is_a_doubt(monkeypatch):
    monkeypatch.setattr(support, "SECONDS", -1)
    assert "hard to read" in judge(seen(({2: 0.6, 4: 0.4}, 88, 50))).notes[0]


def test_a_photo_without_an_edge_is_not_held_to_another_coin():
    assert not judge_sheet(seen(paper=None), Tolerances(coin=30)).faults


@pytest.mark.parametrize("seed", range(12))
def test_noise_never_gives_a_sure_wrong_score_and_a_saved_sheet_reads_back_the_same(seed):
    truth = finished(game(seed % 4))
    sheet = photographed(truth, seed, clarity=5.5, wobble=0.3)
    if seed % 3 == 1:
        sheet = replace(sheet, paper=(297, 210), atoms=tuple(replace(a, x=a.y, y=a.x) for a in sheet.atoms))
    sheet = replace(sheet, paper=None) if seed % 3 == 2 else sheet
    verdict = judge(sheet)
    assert verdict.status == "unsure" or (verdict.status, verdict.scores) == (
        "valid",
        judge_sheet(truth).scores,
    )

    saved = read_game(write_sheet(judge_sheet(settle(sheet))), Path(), Molecule).verdict()
    assert (saved.status, saved.scores, doubts(saved)) == (verdict.status, verdict.scores, doubts(verdict))


@pytest.mark.parametrize(
    "kind", ["not-touching", "wrong-owner", "over-capacity", "overlap", "off-paper", "wrong-size"]
)
def test_a_clear_foul_on_a_noisy_sheet_is_named(kind):
    for seed in range(4):
        legal = finished(game(seed))
        sheet = with_foul(replace(legal, atoms=legal.atoms[:50]), kind, seed)
        verdict = judge(photographed(sheet, seed, clarity=8))
        assert any(fault.code == kind and "atom 51 " in fault.message for fault in verdict.faults)
