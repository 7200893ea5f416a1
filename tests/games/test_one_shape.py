"""Seeded games of each kind and mode, played through the `Game` interface alone."""

from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from referee.app.games import read_game
from referee.app.table import Table
from referee.core.game import END
from referee.core.verdict import RefereeError

MOVES = 10
FORMULAS = {
    "H2O": "HHO", "CO2": "COO", "CO": "CO", "H2": "HH", "O2": "OO", "N2": "NN", "NO": "NO", "NH3": "NHHH",
    "CH4": "CHHHH", "HCN": "HCN", "CH2O": "CHHO", "H2S": "HHS", "HOC": "HOC",
}  # fmt: skip
PLAYERS = "players: Ada, Ben\n"
HEADERS = {
    "elementis": {
        "normal": f"{PLAYERS}board: 3x3\n",
        "aggressive": "players: Ada, Ben, Cy\nmode: aggressive\nboard: ring\n",
        "unnamed": "players: 4\nboard: 4x2\n",
        "position": "// week 2\nturn: 2\nF1 . A2 .\n.  # W3 .\nb1 water\n",
    },
    "molecule": {
        "placed": "players: red, blue\nred: 5 at 60,60\n",
        "unplaced": "players: Ada, Ben, Cy\nAda: 5\n",
        "empty": "players: Ada=red, Ben=blue\npaper: letter\n",
        "sheet": "players: red, blue\norder: unknown\nblue: 5 at 140,200\nred: 5 at 60,60\n",
    },
    "scrabble": {
        "plain": PLAYERS,
        "three": "// week 2\nplayers: Ada, Ben, Cy\nAda: 8G H2O\n",
        "dealt": f"{PLAYERS}seed: 3\n",
        "scorepad": "Player,Square,Formula,Score,Total\nAda,8G,H2O,6,6\nBen,I7,CO2,5,5\n",
        **{mode: f"{PLAYERS}mode: {mode}\n" for mode in ("ion", "organic", "biology", "junior", "speed")},
        "challenge": f"{PLAYERS}mode: challenge\n",
    },
}


def elementis_move(game, rng):
    return f"{rng.choice('abcde')}{rng.randint(1, 5)} {rng.choice(['fire', 'air', 'earth', 'water'])}"


def molecule_move(game, rng):
    value, atoms = rng.randint(1, 5), len(game.verdict().details["atoms"])
    place = rng.choice(
        [f"on {rng.randint(1, atoms + 1)}", f"at {rng.randint(20, 130)},{rng.randint(20, 190)}"]
    )
    return f"{game.to_move or rng.choice(game.players)}: {rng.choice([f'{value} {place}'] * 9 + ['pass'])}"


def scrabble_move(game, rng):
    """A formula through a tile on the board, which is often legal."""
    if rng.random() < 0.2:
        return f"{rng.choice(game.players)}: challenge"
    if rng.random() < 0.05:
        return rng.choice(["pass", "exchange 2", "accept HOC"])
    formula = rng.choice(list(FORMULAS))
    at = rng.randrange(len(FORMULAS[formula]))
    board = game.try_move(game.parse_move("pass")).details["board"]
    fitting = [(x, y) for y in range(15) for x in range(15) if board[y][x] == FORMULAS[formula][at]]
    x, y = rng.choice(fitting or [(7, 7)])
    square = rng.choice([f"{y + 1}{chr(65 + max(0, x - at))}", f"{chr(65 + x)}{max(1, y + 1 - at)}"])
    return f"{square} {formula}"


TYPISTS = {"elementis": elementis_move, "molecule": molecule_move, "scrabble": scrabble_move}


@pytest.fixture(
    params=[(kind, name, seed) for kind in HEADERS for name in HEADERS[kind] for seed in (1, 2)],
    ids=lambda case: "-".join(map(str, case)),
)
def start(request):
    """A game, and a function that gives the moves that someone might type next, legal or not."""
    kind, name, seed = request.param
    rng = Random(f"{name} {seed}")

    def attempts(game):
        for _ in range(150):
            with suppress(RefereeError):
                yield game.parse_move(TYPISTS[kind](game, rng))

    return read_game(f"game: {kind}\n{HEADERS[kind][name]}", Path()), attempts


def state(game):
    return game.verdict().to_json(), game.write_record(), game.to_move, list(game.moves)


def is_legal(game, move):
    with suppress(RefereeError):
        return game.try_move(move).status == "valid"
    return False


def legal_moves(current, attempts):
    """One for each turn of `current()`, which the caller makes, and `end` if the game lasts that long."""
    for made in range(MOVES):
        game = current()
        move = next((move for move in attempts(game) if is_legal(game, move)), None)
        if move is None or game.verdict().finished:
            assert made > 2
            break
        yield move
    if not current().verdict().finished:
        yield END


def test_try_move_changes_nothing_and_agrees_with_push(start):
    game, attempts = start
    refused = 0
    for legal in legal_moves(lambda: game, attempts):
        before = state(game)
        for move in (legal, *(move for _, move in zip(range(4), attempts(game), strict=False))):
            allowed = is_legal(game, move)
            assert state(game) == before
            try:
                game.push(move)
            except RefereeError:
                refused += 1
                assert not allowed
            else:
                assert allowed
                game.pop()
            assert state(game) == before
        assert isinstance(game.try_move(legal).details["points"], int)
        game.push(legal)
    assert refused


def test_pop_goes_back_through_every_state(start):
    game, attempts = start
    states = []
    for move in legal_moves(lambda: game, attempts):
        states.append(state(game))
        game.push(move)
        assert state(game) != states[-1]
    for earlier in reversed(states):
        game.pop()
        assert state(game) == earlier


def test_a_written_move_is_read_as_the_same_move(start):
    game, attempts = start
    for move in legal_moves(lambda: game, attempts):
        made = game.push(move)
        text, after = game.write_move(made), state(game)
        game.pop()
        assert game.push(game.parse_move(text)) == made
        assert state(game) == after


def test_a_written_record_replays_to_the_same_verdict(start):
    game, attempts = start
    for move in legal_moves(lambda: game, attempts):
        game.push(move)
        again = read_game(game.write_record(), Path())
        assert again.verdict().to_json() == game.verdict().to_json()
        assert (again.write_record(), again.to_move) == (game.write_record(), game.to_move)
    assert game.verdict().finished and game.verdict().winners


def test_a_table_keeps_its_file_and_its_game_alike(start, tmp_path):
    game, attempts = start
    table = Table.start(tmp_path / "game.txt", game)
    earlier = []
    for move in legal_moves(lambda: table.game, attempts):
        earlier.append((table.path.read_bytes(), table.verdict().to_json()))
        table.play(move)
        assert Table.open(table.path).verdict().to_json() == table.verdict().to_json()
    with pytest.raises(RefereeError):
        table.play(next(attempts(table.game)))
    for number, before in enumerate(reversed(earlier)):
        # Once a finished sheet is opened again, no atom on it is the last.
        if number == len(earlier) // 2 and game.record.value("order") != "unknown":
            table = Table.open(table.path)
        table.undo()
        assert (table.path.read_bytes(), table.verdict().to_json()) == before
