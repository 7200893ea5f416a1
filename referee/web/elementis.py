"""Elementis: a game at a table, or a position that the phone asks about."""

from collections.abc import Sequence
from dataclasses import asdict

from flask import Blueprint

from referee.app.elementis.games import Elementis, game_of_rows, new_game, snapshot
from referee.app.elementis.machines import MACHINES, hints, machine_move, person_move, player_names
from referee.app.elementis.views import board_view, built_in_boards, move_view, view
from referee.app.table import Table
from referee.core import limits
from referee.core.verdict import Illegal
from referee.web.fields import Fields, sent
from referee.web.tables import Door, GameDoor, Json

# The whole room shares one machine.
_THINKING_SECONDS = 1
_POSITION = ("rows", "players", "turn", "mode", "moves")


def routes(shared: Door) -> Blueprint:
    api = Blueprint("elementis", __name__, url_prefix="/api/elementis")
    door = GameDoor(shared, Elementis, _view)

    @api.get("/choices")
    def choices() -> Json:
        return {"boards": list(map(asdict, built_in_boards())), "machines": list(MACHINES)}

    @api.post("/board")
    def board() -> Json:
        return asdict(board_view(sent("board").get("board", str)))

    @api.post("/tables")
    def begin() -> Json:
        fields = sent("players", "board", "mode")
        players = door.players(fields, _with_machines)
        return door.begin(new_game(players, fields.get("board", str), fields.get("mode", str)))

    @api.post("/step/tables")
    def begin_from_step() -> Json:
        fields = sent(*_POSITION)
        return door.begin(_asked_about(fields, door.players(fields, _with_machines)))

    @api.post("/move")
    def move() -> Json:
        typed = sent("move").get("move", str)
        return door.change(lambda table: table.play(person_move(table.game, typed)))

    @api.post("/machine")
    def machine() -> Json:
        chosen = machine_move(as_seen(), seconds=_THINKING_SECONDS)

        def play(table: Table[Elementis]) -> None:
            if not chosen:
                raise Illegal("out-of-turn", "no machine is to move")
            table.play(chosen)

        return door.change(play)

    @api.get("/hint")
    def hint() -> Json:
        return asdict(hints(as_seen(), top=1, seconds=_THINKING_SECONDS))

    @api.post("/step")
    def step() -> Json:
        game = _asked_about(sent(*_POSITION))
        position = view(game)
        standing = {"scores": list(position.scores.items()), "to_move": position.to_move}
        return _view(game) | standing | {"ending": position.ending}

    @api.post("/step/hint")
    def step_hint() -> Json:
        return asdict(hints(_asked_about(sent(*_POSITION)), top=1, seconds=_THINKING_SECONDS))

    def as_seen() -> Elementis:
        with door.look() as game:
            return snapshot(game)

    return api


def _with_machines(typed: list[str]) -> Sequence[str]:
    return player_names([MACHINES.get(name, name) for name in typed])


def _asked_about(fields: Fields, names: Sequence[str] = ()) -> Elementis:
    rows, mode = fields.grid("rows", limits.BOARD_SIDE), fields.get("mode", str)
    game = game_of_rows(rows, names or fields.get("players", int), fields.optional("turn", int), mode)
    for typed in fields.each("moves", str, limits.BOARD_SIDE**2):
        game.push(game.parse_move(typed))
    return game


def _view(game: Elementis) -> Json:
    position = view(game)
    return {
        "rows": position.rows,
        "mode": position.mode,
        "seat": game.to_move and game.players.index(game.to_move) + 1,
        "is_machine": bool(game.machine_to_move),
        "move": asdict(move_view(game)) if game.placed else None,
    }
