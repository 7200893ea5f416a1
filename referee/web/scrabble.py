"""Molecular Scrabble: one formula, or one play on a board. The phone keeps the board."""

from dataclasses import asdict
from typing import Any

from flask import Blueprint

from referee.app.scrabble.formulas import Agreed, check_formulas, load_rules
from referee.app.scrabble.games import game_on, try_tiles
from referee.app.scrabble.views import MODE_LABELS, set_view
from referee.app.serving.room import Room
from referee.core import limits
from referee.web.fields import Fields, bad_request, sent

MODES = {mode: label for mode, label in MODE_LABELS.items() if mode not in ("speed", "challenge")}


def routes(room: Room) -> Blueprint:
    api = Blueprint("scrabble", __name__, url_prefix="/api/scrabble")

    def agreed(fields: Fields) -> Agreed:
        modes = fields.each("modes", str, len(MODES))
        if not MODES.keys() >= set(modes):
            raise bad_request(f"the modes are {', '.join(MODES)}")
        return Agreed(modes, room.rules.scrabble)

    @api.post("/set")
    def tiles() -> dict[str, Any]:
        return asdict(set_view(load_rules(*agreed(sent("modes"))))) | {"modes": MODES}

    @api.post("/check")
    def check() -> dict[str, Any]:
        fields = sent("formula", "modes")
        return check_formulas([fields.get("formula", str)], *agreed(fields))[0].to_json()

    @api.post("/try")
    def try_play() -> dict[str, Any]:
        fields = sent("lying", "new", "modes")
        lying, new = (fields.grid(name, limits.BOARD_SIDE) for name in ("lying", "new"))
        rules = load_rules(*agreed(fields))
        game_on(new, rules)  # refuses what is no board
        tiles = {f"{chr(65 + x)}{y}": cell for y, row in enumerate(new, 1) for x, cell in enumerate(row)}
        return try_tiles(game_on(lying, rules, whole=False), tiles).to_json()

    return api
