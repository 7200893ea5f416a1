"""Elementis: a position and the moves after it. The phone keeps both."""

from dataclasses import asdict
from typing import Any

from flask import Blueprint

from referee.app.elementis.games import game_of_rows, play_on
from referee.app.elementis.views import board_view, built_in_boards, move_view, view
from referee.core import limits
from referee.web.fields import sent


def routes() -> Blueprint:
    api = Blueprint("elementis", __name__, url_prefix="/api/elementis")

    @api.get("/boards")
    def boards() -> list[dict[str, Any]]:
        return list(map(asdict, built_in_boards()))

    @api.get("/boards/<name>")
    def board(name: str) -> dict[str, Any]:
        return asdict(board_view(name))

    @api.post("/step")
    def step() -> dict[str, Any]:
        fields = sent("rows", "players", "turn", "mode", "moves")
        game = game_of_rows(
            fields.grid("rows", limits.BOARD_SIDE),
            fields.get("players", int),
            fields.optional("turn", int),
            fields.get("mode", str),
        )
        verdict = play_on(game, fields.each("moves", str, limits.BOARD_SIDE**2))
        return {
            "verdict": verdict.to_json(),
            "position": asdict(view(game)),
            "move": asdict(move_view(game)) if game.placed else None,
        }

    return api
