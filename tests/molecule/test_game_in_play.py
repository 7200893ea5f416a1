"""Molecule through the application layer, with no terminal."""

from dataclasses import replace
from pathlib import Path

import pytest

from referee.app.games import read_game
from referee.app.molecule import views
from referee.app.molecule.games import Setup, correct, open_file, open_photo
from referee.core.verdict import Illegal, Unreadable
from referee.molecule import corrections
from referee.molecule.corrections import AcceptDoubt, AddAtom, ConfirmAtom, DropAtom, SetAtom
from referee.molecule.game import Molecule
from referee.molecule.players import Seat
from referee.molecule.readings import choice
from referee.molecule.sheet import Doubt, Spot

LOOK_ALIKES = """
game: molecule
players: red, blue
order: unknown
red: 5 at 50,50 within 0.5
blue: 5 at 150,50
red: 4 at 69,50 style 1 ? may be a 1
red: 4 at 88,50 style 1 ? may be a 1
red: 2 at 150,150 style 2 ? may be a 5
blue: 4 at 169,50 style 1 ? may be a 1
"""


@pytest.fixture
def saved():
    return read_game(LOOK_ALIKES, Path(), Molecule)


def read(game):
    return {atom["id"]: (atom["value"], bool(atom["doubt"])) for atom in game.verdict().details["atoms"]}


def test_a_photo_goes_from_bytes_to_a_sure_saved_score(photo, reading):
    reading.change(doubts=(Doubt("cover", Spot(150.04, 70, 12), 2), Doubt("marked", words="Dim.")))
    page = open_photo(Path(photo).read_bytes(), Setup((Seat("Ada", "red"), Seat("Ben", "blue")))).read(1)
    game = page.game
    assert game.verdict().status == "unsure"
    while questions := views.questions(game):
        question = questions[0]
        if question.atom:
            correct(game, SetAtom(3, 3) if question.atom.id == 3 else ConfirmAtom(4))
        elif question.circle:
            assert question.whereabouts == "top right"
            correct(game, AddAtom("Ben", 2, question.circle[:2]))
        else:
            correct(game, AcceptDoubt(question.doubt))
        assert len(views.questions(game)) < len(questions)
    assert [tuple(score) for score in views.scores(game)] == [
        ("Ben", "blue", 12, {5: 2, 2: 1}, 0),
        ("Ada", "red", 8, {5: 1, 3: 1}, 0),
    ]
    assert [move.value for move in views.open_moves(game).by_player["Ada"]] == [3, 2]
    page.save(Path("game.txt"))
    again = open_file("game.txt").read(1).game.verdict()
    assert (again.status, again.scores, again.winners) == ("valid", {"Ada": 8, "Ben": 12}, ("Ben",))


def test_a_photo_is_audited_once_for_all_its_views(photo, monkeypatch):
    calls = []
    for module, name in ((choice, "settle"), (corrections, "judge_sheet")):
        real = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *given, real=real: calls.append(real) or real(*given))
    page = open_file(photo).read(1)
    game = page.game
    game.verdict(), views.questions(game), views.scores(game), page.picture(".jpg"), game.write_record()
    assert [call.__name__ for call in calls] == ["settle", "judge_sheet"]


def test_corrections_are_made_together_or_not_at_all_and_can_be_undone(saved):
    before = saved.verdict()
    with pytest.raises(Unreadable, match="no atom 9"):
        correct(saved, DropAtom(5), SetAtom(9, 1))
    assert saved.verdict() == before
    correct(saved, DropAtom(6))
    correct(saved, AddAtom("blue", 3, touching=(2,)))
    assert list(read(saved)) == [1, 2, 3, 4, 5, 7]
    saved.pop()
    saved.pop()
    assert saved.verdict() == before
    with pytest.raises(Illegal, match="no move"):
        saved.pop()


@pytest.mark.parametrize(
    ("answer", "look_alike"),
    [
        (SetAtom(3, 1), (1, False)),
        (SetAtom(3, 1, "red", 1), (1, False)),
        (ConfirmAtom(3), (4, False)),
        (SetAtom(3, player="red"), (4, True)),
        (SetAtom(3, 1, "blue"), (4, True)),
    ],
)
def test_on_a_saved_sheet_a_number_settles_that_players_atoms_of_the_same_style(saved, answer, look_alike):
    correct(saved, answer)
    assert [read(saved)[number] for number in (4, 5, 6)] == [look_alike, (2, True), (4, True)]


def test_ok_is_refused_where_another_answer_changes_what_it_would_accept(saved):
    with pytest.raises(Unreadable, match="read as red 4, but the other corrections make it red 1"):
        correct(saved, SetAtom(3, 1), ConfirmAtom(4))


def test_an_answer_on_a_photo_keeps_the_style_and_leaves_one_reading(photo, reading, monkeypatch):
    reading.change(atoms=tuple(replace(atom, style=atom.id) for atom in reading.sheet.atoms))
    game, settled = open_file(photo).read(1).game, []
    monkeypatch.setattr(choice, "settle", lambda sheet, _: settled.append(sheet) or sheet)
    correct(game, SetAtom(3, 4))
    game.verdict()
    atom = settled[-1].atoms[2]
    assert (atom.style, [one[:2] for one in atom.readings]) == (3, [(4, "red")])


def test_dropping_a_supporter_from_a_photo_frees_what_was_hung_from_it(saved):
    correct(saved, SetAtom(4, on=6))
    correct(saved, DropAtom(6), DropAtom(5), ConfirmAtom(3))
    assert (saved.verdict().status, saved.verdict().scores) == ("valid", {"red": 13, "blue": 5})


def test_an_audit_that_ran_out_of_time_cannot_be_accepted(saved, monkeypatch):
    monkeypatch.setattr("referee.molecule.rules.solver.SECONDS", -1)
    correct(saved, DropAtom(5), DropAtom(6), ConfirmAtom(3), AcceptDoubt())
    assert saved.verdict().status == "unsure"
    assert [question.doubt for question in views.questions(saved)] == [None]
