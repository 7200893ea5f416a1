"""Look-alike marks are decided together. Red writes a row of marks in one style, hanging from a 5."""

from dataclasses import replace

import pytest

from referee.molecule.corrections import SetAtom, State, Step
from referee.molecule.sheet import IN_MM, STANDARD, Atom, Reading, Sheet, Style
from referee.molecule.verdict import verdict_of

FAINT = 1e-9


def row(chances, *, host=5, count=6, more=(), tie=0.01):
    """Atoms 1 and 2 are the 5s, atom 3 is red's `host`, and the marks from 4 on form a chain from it."""
    known = [("red", 5, 20, 50), ("blue", 5, 150, 250), ("red", host, 39, 50)]
    atoms = [Atom(number, *atom, error=0.3) for number, atom in enumerate(known, 1)]
    usual = max((value for value in chances if value), key=chances.get)
    readings = tuple(Reading(value, "red", 1.0 if value == usual else FAINT) for value in range(1, 6))
    atoms += [
        Atom(4 + n, "red", usual, 58 + 19 * n, 50, readings=readings, error=0.3, style=1)
        for n in range(count)
    ]
    atoms += [Atom(len(atoms) + n, *atom, error=0.3) for n, atom in enumerate(more, 1)]
    ties = {4 + n: tie / (2 if n == 1 else 1) for n in range(count)}
    style = Style(dict.fromkeys([1, 2, 3, 4, 5, None], FAINT) | chances, ties)
    return State(Sheet(("red", "blue"), tuple(atoms), styles={1: style}), STANDARD)


def verdict(state, *answers):
    return verdict_of(state.corrected(Step(answers), IN_MM).judgement)


def values(judged):
    return [atom["value"] for atom in judged.details["atoms"] if 4 <= atom["id"] <= 9]


def asked(judged):
    return [question["atoms"] for question in judged.details["questions"]]


def test_an_unclear_style_is_one_question_about_its_most_typical_mark():
    assert asked(verdict(row({4: 0.7, 1: 0.3}, host=4))) == [[5, 4, 6, 7, 8, 9]]


@pytest.mark.parametrize("value", [1, 2, 4])
def test_one_answer_settles_the_style(value):
    judged = verdict(row({4: 0.7, 1: 0.2, 2: 0.1}, host=4), SetAtom(5, value))
    assert (judged.status, values(judged), judged.scores["red"]) == ("valid", [value] * 6, 9 + 6 * value)


def test_an_answer_about_one_mark_does_not_overturn_a_clear_style():
    judged = verdict(row({4: 1.0}, host=4), SetAtom(9, 1))
    assert (judged.status, values(judged)) == ("valid", [4, 4, 4, 4, 4, 1])


def test_false_fives_are_read_as_the_legal_fours_that_they_may_be():
    judged = verdict(row({5: 0.95, 4: 0.05}, host=4))
    assert (judged.status, values(judged)) == ("valid", [4] * 6)


def scattered(chances):
    """Three of the marks each hang from a 1 of their own, so as 4s they are three fouls."""
    chains = [(("red", 5, 20, y), ("red", 1, 39, y)) for y in (100, 150)]
    state = row(chances, host=1, more=[atom for chain in chains for atom in chain])
    moved = {8: (58, 100), 9: (58, 150)}
    atoms = tuple(
        replace(a, x=moved[a.id][0], y=moved[a.id][1]) if a.id in moved else a for a in state.sheet.atoms
    )
    return replace(state, sheet=replace(state.sheet, atoms=atoms))


def test_several_fouls_overturn_a_style_that_is_fairly_clear():
    judged = verdict(scattered({4: 0.95, 1: 0.05}))
    assert (judged.status, values(judged)) == ("valid", [1] * 6)


def test_a_clear_style_is_never_overturned_without_asking():
    state = scattered({4: 0.9999, 1: 0.0001})
    assert (verdict(state).status, len(asked(verdict(state)))) == ("unsure", 1)
    assert verdict(state, SetAtom(5, 1)).status == "valid"
    assert verdict(state, SetAtom(5, 4)).status == "invalid"


@pytest.mark.parametrize(("chance", "status"), [(0.02, "unsure"), (0.001, "unsure"), (0.00001, "invalid")])
def test_deciding_together_does_not_hide_a_single_foul(chance, status):
    assert verdict(row({4: 1 - chance, 1: chance}, host=1)).status == status


def test_a_digit_that_only_its_style_might_be_does_not_mend_one_clear_mark():
    state = row({4: 1 - 1e-5, 1: 1e-5}, host=4, more=[("red", 1, 20, 69)])
    readings = (Reading(4, "red", 1.0), Reading(1, "red", 2e-6))
    atoms = tuple(replace(a, x=20, y=88, readings=readings) if a.id == 9 else a for a in state.sheet.atoms)
    assert verdict(replace(state, sheet=replace(state.sheet, atoms=atoms))).status == "invalid"


def test_a_style_that_is_no_digit_is_one_question():
    judged = verdict(row({None: 0.9, 4: 0.1}, host=4))
    assert len(asked(judged)) == 1
    assert "no number from 1 to 5" in judged.details["questions"][0]["text"]


def test_an_odd_style_that_the_players_built_on_is_a_digit():
    assert verdict(row({None: 0.7, 4: 0.3}, host=4)).status == "valid"


def test_a_lone_blocker_in_a_pen_of_its_own_goes_to_a_player_with_a_five():
    state = row({1: 1.0}, host=1)
    readings = (Reading(1, "pink", 0.6), Reading(1, "blue", 0.4), Reading(2, "pink", FAINT))
    blocker = Atom(10, "pink", 1, 20, 69, readings=readings, error=0.3)
    sheet = replace(state.sheet, players=("red", "blue", "pink"), atoms=(*state.sheet.atoms, blocker))
    judged = verdict(replace(state, sheet=sheet))
    assert (judged.status, judged.scores) == ("valid", {"red": 12, "blue": 5})


def test_a_pen_without_a_five_in_a_photo_is_a_doubt_and_no_foul():
    state = row({1: 1.0}, host=1, more=[("pink", 1, 20, 69)])
    judged = verdict(replace(state, sheet=replace(state.sheet, players=("red", "blue", "pink"))))
    assert (judged.status, asked(judged)) == ("unsure", [[10]])
