import math
import random
from dataclasses import replace

import pytest

from benchmarks.molecule_games import TOUCH, finished, game, gap
from referee.molecule.rules.judgement import judge_sheet
from referee.molecule.rules.moves import open_moves
from referee.molecule.rules.position import Position
from referee.molecule.rules.room import Room
from referee.molecule.sheet import PENNY, STANDARD, Atom, Sheet


def moves_of(*atoms, paper=(210, 297)):
    sheet = Sheet(("red", "blue"), tuple(Atom(number, *atom) for number, atom in enumerate(atoms, 1)), paper)
    return {move[:4] for move in open_moves(Position(sheet, STANDARD))}


def test_the_value_is_what_capacity_is_left():
    moves = moves_of(("red", 5, 50, 50), ("red", 3, 69, 50), ("blue", 5, 150, 150))
    assert moves == {("red", "grow", 2, 1), ("red", "grow", 3, 2), ("blue", "grow", 4, 3)}


def test_a_player_without_room_may_start_or_block():
    moves = moves_of(("red", 5, 10, 10), ("blue", 5, 29, 10), ("blue", 4, 19.5, 26.5))
    assert {move for move in moves if move[0] == "red"} == {
        ("red", "start", 5, None),
        ("red", "block", 1, 2),
        ("red", "block", 1, 3),
    }


def test_either_end_of_a_chain_is_open_where_the_sheet_allows_both():
    moves = moves_of(("red", 5, 50, 50), ("red", 4, 69, 50), ("red", 4, 59.5, 66.5), ("blue", 5, 150, 150))
    assert {("red", "grow", 4, 2), ("red", "grow", 4, 3)} < moves


@pytest.mark.parametrize("seed", [3, 9])
def test_a_whole_game_is_over_though_other_supporters_would_free_an_atom(seed):
    judgement = judge_sheet(finished(game(seed)))
    assert judgement.finished
    assert not all(move.tight for move in open_moves(Position(judgement.sheet, STANDARD)))


def test_an_empty_sheet_offers_the_opening():
    assert moves_of() == {("red", "start", 5, None), ("blue", "start", 5, None)}


@pytest.mark.parametrize(("seed", "drawn"), [(0, 12), (1, 70), (2, 100)])
def test_every_listed_move_is_legal(seed, drawn):
    sheet = finished(game(seed))
    sheet = replace(sheet, atoms=sheet.atoms[:drawn])
    judgement = judge_sheet(sheet)
    assert not judgement.finished
    moves = open_moves(Position(sheet, STANDARD))
    for move in random.Random(seed).sample(moves, min(6, len(moves))):
        atom = Atom(drawn + 1, move.player, move.value, move.x, move.y, on=move.on)
        assert not judge_sheet(replace(sheet, atoms=(*sheet.atoms, atom))).faults
        assert move.on or all(gap(atom, other) > TOUCH for other in sheet.atoms)


@pytest.mark.parametrize(("fit", "spare"), [("tight", 0), ("roomy", TOUCH)])
def test_room_is_found_wherever_trying_each_direction_finds_it(fit, spare):
    sheet = finished(game(3))
    sheet = replace(sheet, atoms=sheet.atoms[:60])
    room = Room(sheet, STANDARD)

    def fits(host, x, y):
        coin = Atom(0, "red", 1, x, y)
        clear = [gap(coin, other) for other in sheet.atoms if other is not host]
        return min(*clear, min(x, y, 210 - x, 297 - y) - PENNY / 2) > spare - 1e-3

    for host in sheet.atoms:
        spot, reach = room.beside(host, fit), (host.diameter + PENNY) / 2
        if spot:
            assert fits(host, spot.x, spot.y)
        else:
            angles = map(math.radians, range(0, 360, 3))
            assert not any(
                fits(host, host.x + reach * math.cos(a), host.y + reach * math.sin(a)) for a in angles
            )
