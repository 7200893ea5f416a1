"""What the tables of all games have in common: how one is begun, shown and changed.

A request names its table in the address, as `?table=NAME`. A change adds `seen` and `change` there, so
the body is the game's own.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import PureWindowsPath
from typing import Any, Generic

from flask import Blueprint, g, request

from referee.app import GAMES
from referee.app.serving.evening import Listed
from referee.app.serving.journal import Visitor
from referee.app.serving.room import Room
from referee.app.serving.tables import (
    MOST_PLAYERS,
    Change,
    OpenTable,
    can_discard,
    require_organiser,
    seated,
)
from referee.app.table import AnyGame, Table
from referee.core.game import END, Game
from referee.core.verdict import Verdict
from referee.web.fields import Fields, bad_request, sent
from referee.web.guard import IS_ORGANISER

Json = dict[str, Any]

_ID_LENGTHS = range(16, 65)
_MOST_POINTS = 99_999


def visitor() -> Visitor:
    return Visitor(g.phone, request.remote_addr or "", request.environ.get(IS_ORGANISER, False))


def this_change() -> Change:
    change = request.args.get("change", "")
    if len(change) not in _ID_LENGTHS:
        raise bad_request("a change needs an id")
    return Change(visitor(), change, request.args.get("seen", ""))


class Door:
    """The room's tables, for the request that is being answered."""

    def __init__(self, room: Room) -> None:
        self.room, self.tables = room, room.tables
        self.views: dict[type[Game[Any]], Callable[[Any], Json]] = {}

    @property
    def name(self) -> str:
        return request.args.get("table", "")

    def players(self, fields: Fields, named: Callable[[list[str]], Sequence[str]] = list) -> tuple[str, ...]:
        """From the field `players`. `named` may turn what was typed into names, as for machines."""
        return seated(named(fields.each("players", str, MOST_PLAYERS)), self.room.evening.now().names)

    def change(self, make: Callable[[OpenTable], object]) -> Json:
        self.tables.change(self.name, this_change(), make)
        return self.state()

    def state(self, name: str | None = None) -> Json:
        """All that the page shows of a table. A phone that has this version already is told only that."""
        with self.tables.look(name or self.name) as opened:
            may_change = self.tables.journal.may_change(opened.name, visitor())
            if request.args.get("since") == opened.version and not opened.refusal:
                return {"version": opened.version, "may_change": may_change, "unchanged": True}
            return {
                "name": opened.name,
                "version": opened.version,
                "is_saved": not opened.name.startswith("."),
                "may_change": may_change,
                "code": self.tables.journal.code_of(opened.name) if may_change else None,
                **(self._refusal(opened) if opened.refusal else self._game(opened.table)),
            }

    def _game(self, table: Table[Any]) -> Json:
        game, verdict = table.game, table.verdict()
        view = None if game.reported else self.views.get(type(game))
        return {
            "game": verdict.game,
            "status": verdict.status,
            **_standing(game, verdict),
            "faults": [fault.located(None) for fault in verdict.faults],
            "finished": verdict.finished,
            "to_move": game.name_of(game.to_move) if game.to_move and not game.illegal else None,
            "reported": bool(game.reported),
            "can_undo": table.can_undo(),
            "can_end": not (game.stopped or game.illegal or verdict.winners),
            "can_discard": can_discard(table),
            "rules": PureWindowsPath(game.record.value("rules")).name,
            "settings": {key: game.record.value(key) for key in ("mode", "rounds", "board")},
            "view": view and view(game),
        }

    def _refusal(self, opened: OpenTable) -> Json:
        """The fault may quote a file outside the folder, so only the organiser reads it."""
        assert opened.refusal
        faults = (opened.refusal.fault, *opened.refusal.further) if visitor().is_organiser else ()
        return {
            "status": "unreadable",
            "summary": "The record cannot be read. It can be corrected on the laptop.",
            "faults": [fault.located(None) for fault in faults],
            "scores": [],
            "winners": [],
        }


class GameDoor(Generic[AnyGame]):
    """What one game's routes use. `view` gives what its tab draws, and is called after every change."""

    def __init__(self, door: Door, kind: type[AnyGame], view: Callable[[AnyGame], Json]) -> None:
        self._door, self._kind = door, kind
        self.room, self.players = door.room, door.players
        door.views[kind] = view

    def begin(self, game: AnyGame) -> Json:
        return self._door.state(self.room.tables.begin(game, this_change()))

    def change(self, make: Callable[[Table[AnyGame]], object]) -> Json:
        """Refused unless the visitor may change the table and has seen it as it is. Made only once."""
        return self._door.change(lambda opened: make(self._own(opened)))

    @contextmanager
    def look(self) -> Iterator[AnyGame]:
        """For a question about the game as the phone has seen it. The table waits, so think on a copy."""
        with self.room.tables.look(self._door.name) as opened:
            # A change that is sent again finds the game changed, and is answered by `change`.
            if "change" not in request.args:
                opened.require_version(request.args.get("seen", ""))
            yield self._own(opened).game

    @contextmanager
    def table(self) -> Iterator[Table[AnyGame]]:
        """As it is now, whatever the phone has seen."""
        with self.room.tables.look(self._door.name) as opened:
            yield self._own(opened)

    def _own(self, opened: OpenTable) -> Table[AnyGame]:
        if not isinstance(opened.table.game, self._kind):
            raise bad_request("this table plays another game")
        return opened.table


def routes(door: Door) -> Blueprint:
    api = Blueprint("tables", __name__, url_prefix="/api")
    tables = door.tables

    @api.get("/photos")
    def has_room() -> Json:
        door.room.photos.require_room()
        return {}

    @api.get("/table")
    def show() -> Json:
        return door.state()

    @api.post("/table/undo")
    def undo() -> Json:
        return door.change(lambda opened: opened.table.undo())

    @api.get("/table/end")
    def if_ended() -> Json:
        with tables.look(door.name) as opened:
            return _standing(opened.table.game, opened.table.game.try_move(END))

    @api.post("/table/end")
    def end() -> Json:
        return door.change(lambda opened: opened.table.play(END))

    @api.post("/table/discard")
    def discard() -> Json:
        tables.discard(door.name, this_change())
        return {}

    @api.get("/table/record")
    def record() -> Json:
        require_organiser(visitor())
        with tables.look(door.name) as opened:
            return {"text": opened.text, "version": opened.version}

    @api.post("/table/record")
    def rewrite() -> Json:
        tables.rewrite(door.name, this_change(), sent("text").get("text", str))
        return door.state()

    @api.post("/join")
    def join() -> Json:
        return door.state(tables.journal.join(sent("code").get("code", str), visitor()))

    @api.post("/report")
    def report() -> Json:
        fields = sent("game", "players", "scores")
        game, players = fields.get("game", str), door.players(fields)
        scores = fields.each("scores", int, MOST_PLAYERS)
        if game not in GAMES or len(scores) != len(players) or max(map(abs, scores)) > _MOST_POINTS:
            raise bad_request(f"a result has a game, and a score up to {_MOST_POINTS:,} for each player")
        return door.state(tables.report(game, players, scores, this_change()))

    @api.get("/evening")
    def evening() -> Json:
        glance, own = door.room.evening.now(), tables.journal.tables_of(visitor())
        games = [
            game for game in glance.games if "all" in request.args or game.is_recent or _is_at(game, own)
        ]
        return {
            "games": [game._asdict() | {"is_own": game.name in own} for game in games],
            "earlier": len(glance.games) - len(games),
            "standings": glance.standings,
            "names": glance.names,
            "is_whole": glance.is_whole,
        }

    return api


def _standing(game: Game[Any], verdict: Verdict) -> Json:
    return {
        "summary": verdict.summary,
        "scores": [(game.name_of(player), points) for player, points in verdict.scores.items()],
        "winners": list(map(game.name_of, verdict.winners)),
    }


def _is_at(game: Listed, own: set[str]) -> bool:
    """A game may go on next week."""
    return game.name in own and not game.finished
