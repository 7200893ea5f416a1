"""Molecular Scrabble: a game at a table, or a formula or a play that the phone asks about."""

from dataclasses import asdict, replace
from pathlib import Path
from typing import cast

from flask import Blueprint, Response, request

from referee.app.scrabble.clock import Clock
from referee.app.scrabble.formulas import Agreed, check_formulas, load_rules
from referee.app.scrabble.games import Scrabble, Setup, game_on, new_game, spelt, try_tiles
from referee.app.scrabble.photo import BoardReading, judge, read_with_close_up
from referee.app.scrabble.photo_play import compare
from referee.app.scrabble.views import MODE_LABELS, TurnView, move_view, scorepad, set_view, view
from referee.app.table import Table
from referee.core import limits
from referee.core.game import END
from referee.core.verdict import Unreadable
from referee.web.fields import Fields, bad_request, sent
from referee.web.tables import Door, GameDoor, Json, this_change

# A question has no turns to time or to challenge.
_QUESTION_MODES = [mode for mode in MODE_LABELS if mode not in ("speed", "challenge")]


def routes(shared: Door) -> Blueprint:
    api = Blueprint("scrabble", __name__, url_prefix="/api/scrabble")
    door, room = GameDoor(shared, Scrabble, _view), shared.room
    clocks: dict[Path, Clock] = {}

    def agreed(fields: Fields, offered: list[str] = _QUESTION_MODES) -> Agreed:
        modes = fields.each("modes", str, len(offered))
        if not set(modes) <= set(offered):
            raise bad_request(f"the modes are {', '.join(offered)}")
        return Agreed(modes, room.rules.scrabble)

    def clock_of(table: Table[Scrabble]) -> Clock:
        """A record that was edited is a new table, whose clock waits to be started."""
        clock = clocks.get(table.path)
        if not clock or clock.table is not table:
            clock = Clock(table)
        if clock.timed:
            clocks[table.path] = clock
        return clock

    @api.post("/set")
    def tiles() -> Json:
        modes = {"modes": MODE_LABELS, "question_modes": _QUESTION_MODES}
        return asdict(set_view(load_rules(*agreed(sent("modes"))))) | modes

    @api.post("/check")
    def check() -> Json:
        fields = sent("formula", "modes")
        return check_formulas([fields.get("formula", str)], *agreed(fields))[0].to_json()

    @api.post("/spell")
    def spell() -> Json:
        symbols, blanks = spelt(sent("formula").get("formula", str), load_rules((), room.rules.scrabble))
        return {"cells": [symbol + "*" * (place in blanks) for place, symbol in enumerate(symbols)]}

    @api.post("/try")
    def try_on_board() -> Json:
        fields = sent("lying", "is_whole", "modes", "new", "across")
        lying, rules = fields.grid("lying", limits.BOARD_SIDE), load_rules(*agreed(fields))
        return _tried(game_on(lying, rules, whole=bool(fields.optional("is_whole", bool))), fields)

    @api.post("/tables")
    def begin() -> Json:
        fields = sent("players", "modes", "rounds")
        rules, rounds = agreed(fields, list(MODE_LABELS)), fields.optional("rounds", int)
        return door.begin(new_game(Setup(door.players(fields), *rules, rounds=rounds), room.tables.folder))

    @api.post("/table/try")
    def try_at_table() -> Json:
        with door.look() as game:
            return _tried(game, sent("new", "across"))

    @api.get("/scorepad")
    def turns() -> Json:
        with door.look() as game:
            return {"turns": list(map(_turn, scorepad(game)))}

    @api.post("/move")
    def move() -> Json:
        fields = sent("move", "player", "left")

        def play(table: Table[Scrabble]) -> None:
            made, player = table.game.parse_move(fields.get("move", str)), fields.optional("player", str)
            clock = clock_of(table)
            if left := fields.optional("left", int):
                clock.set_back(left)
            clock.play(replace(made, player=player) if player and made is not END else made)
            clock.start()

        return door.change(play)

    @api.get("/clock")
    def time_left() -> Json:
        with door.table() as table:
            clock = clock_of(table)
            return {"left": clock.left, "running": clock.running}

    @api.post("/clock/<any(start, stop, expire):action>")
    def set_clock(action: str) -> Json:
        return door.change(lambda table: getattr(clock_of(table), action)())

    @api.post("/photos")
    def upload() -> Json:
        """The body is the photo itself. It is read, and saved nowhere."""
        request.max_content_length = limits.UPLOAD_BYTES
        room.photos.submit(this_change().id, request.stream, read_with_close_up)
        return {}

    @api.get("/photos/<ticket>")
    def progress(ticket: str) -> Json:
        return room.photos.progress(ticket)._replace(result=ticket)._asdict()

    @api.get("/photos/<ticket>/board.jpg")
    def close_up(ticket: str) -> Response:
        return Response(photo(ticket)[1], mimetype="image/jpeg")

    @api.post("/photos/<ticket>/judge")
    def judge_photo(ticket: str) -> Json:
        fields = sent("answers", "modes")
        return judge(
            photo(ticket)[0].answered(fields.texts("answers")), load_rules(*agreed(fields))
        ).to_json()

    @api.post("/photos/<ticket>/compare")
    def compare_photo(ticket: str) -> Json:
        reading = photo(ticket)[0].answered(sent("answers").texts("answers"))
        with door.look() as game:
            found = compare(reading, game)
        return found._asdict() | {"questions": [question._asdict() for question in found.questions]}

    def photo(ticket: str) -> tuple[BoardReading, bytes]:
        if not (read := room.photos.progress(ticket)).is_read:
            raise Unreadable("not-read", "the photo is still being read")
        return cast(tuple[BoardReading, bytes], read.result)

    return api


def _tried(game: Scrabble, fields: Fields) -> Json:
    verdict = try_tiles(game, fields.texts("new"), fields.optional("across", bool))
    addable = verdict.faults[0].fields.get("addable") if verdict.faults else None
    return verdict.to_json() | {"addable": addable}


def _view(game: Scrabble) -> Json:
    last, shown = move_view(game), view(game)
    # The page has buttons for the racks, in place of the words on what to type.
    ending = [step for step in shown.ending if getattr(step, "code", "") != "racks-unknown"]
    return vars(shown) | {"set": vars(set_view(game.rules)), "last": last and _turn(last), "ending": ending}


def _turn(turn: TurnView) -> Json:
    fault = turn.objection
    return vars(turn) | {
        "objection": fault and fault.message,
        "addable": fault and fault.fields.get("addable"),
    }
