"""Molecule: a photo, its corrections, and saving it."""

from typing import Any
from unicodedata import category

from flask import Blueprint, Response, request

from referee.app.molecule import games, views
from referee.app.molecule.games import (
    AcceptDoubt,
    AddAtom,
    ConfirmAtom,
    Correction,
    DropAtom,
    Molecule,
    Seat,
    SetAtom,
)
from referee.app.molecule.views import Question, move_words
from referee.app.serving.room import Room
from referee.app.serving.sheet import OpenSheet
from referee.core import limits
from referee.core.text import plain
from referee.core.verdict import Unreadable
from referee.web.fields import Fields, bad_request, sent

Json = dict[str, Any]

_DIGITS = range(10)
_MOST_LISTED = 12


def routes(room: Room) -> Blueprint:
    api = Blueprint("molecule", __name__, url_prefix="/api/molecule")

    @api.get("/room")
    def has_room() -> Json:
        room.require_room()
        return {}

    @api.get("/saved")
    def saved() -> list[Json]:
        return [
            {"file": one.source, "status": one.status, "summary": one.summary, "scores": one.scores}
            for one in room.folder.latest()
        ]

    @api.post("/sheets")
    def upload() -> tuple[Json, int]:
        """The body is the photo itself."""
        request.max_content_length = limits.UPLOAD_BYTES
        return {"id": room.open(request.stream)}, 202

    @api.get("/sheets/<name>")
    def show(name: str) -> Json:
        with room.sheet(name) as sheet:
            if sheet.pending:
                return {"stage": "pending", "ahead": room.readers.ahead_of(sheet.job)}
            return _view(sheet)

    @api.delete("/sheets/<name>")
    def discard(name: str) -> Json:
        room.discard(name)
        return {}

    @api.get("/sheets/<name>/picture.jpg")
    def picture(name: str) -> Response:
        with room.sheet(name) as sheet:
            headers = {"Cache-Control": "private, max-age=86400"}
            return Response(sheet.picture, headers=headers, mimetype="image/jpeg")

    @api.post("/sheets/<name>/corrections")
    def correct(name: str) -> Json:
        fields = sent("version", "kind", "atom", "value", "player", "x", "y", "touching", "question")
        with room.sheet(name) as sheet:
            with sheet.changing(fields.get("version", int)) as game:
                games.correct(game, _correction(fields, game))
            return _view(sheet)

    @api.post("/sheets/<name>/names")
    def rename(name: str) -> Json:
        fields = sent("version", "seats")
        entries = [Fields(seat, "name", "player") for seat in fields.each("seats", dict, _MOST_LISTED)]
        seats = [Seat(_word(entry.get("name", str)), entry.get("player", str)) for entry in entries]
        with room.sheet(name) as sheet:
            with sheet.changing(fields.get("version", int)) as game:
                games.correct(game, games.NamePlayers(tuple(seats)))
            return _view(sheet)

    @api.post("/sheets/<name>/pens")
    def read_again(name: str) -> Json:
        fields = sent("version", "pens")
        pens = [_word(pen) for pen in fields.each("pens", str, _MOST_LISTED)]
        room.read_again(name, fields.get("version", int), pens)
        return show(name)

    @api.post("/sheets/<name>/undo")
    def undo(name: str) -> Json:
        with room.sheet(name) as sheet:
            with sheet.changing(sent("version").get("version", int), undoing=True) as game:
                game.pop()
            return _view(sheet)

    @api.post("/sheets/<name>/save")
    def save(name: str) -> Json:
        with room.sheet(name) as sheet:
            sheet.require_version(sent("version").get("version", int))
            sheet.save(room.folder)
            return _view(sheet)

    @api.get("/sheets/<name>/atoms/<int:number>")
    def capacity(name: str, number: int) -> Json:
        with room.sheet(name) as sheet:
            answer = views.may_add_to(sheet.game, number)
            return {
                "text": " ".join([answer.summary, *views.reasons(answer)]),
                "room": answer.details["place"],
            }

    @api.get("/sheets/<name>/moves")
    def moves(name: str) -> Json:
        with room.sheet(name) as sheet:
            found = views.open_moves(sheet.game)
        return {
            "verdict": found.verdict.to_json(),
            "players": [
                {
                    "player": player,
                    "moves": [{"text": move_words(move), "x": move.x, "y": move.y} for move in own],
                }
                for player, own in found.by_player.items()
            ],
            "offers": [
                {**one.circle._asdict(), "open": one.open, "labels": one.labels} for one in found.offers
            ],
        }

    return api


def _correction(fields: Fields, game: Molecule) -> Correction:
    value, player = fields.optional("value", int), fields.optional("player", str)
    if value is not None and value not in _DIGITS:
        raise bad_request("an atom's number is one digit")
    match fields.get("kind", str):
        case "set" if value is not None or player:
            return SetAtom(fields.get("atom", int), value, _word(player) if player else None)
        case "confirm":
            return ConfirmAtom(fields.get("atom", int))
        case "drop":
            return DropAtom(fields.get("atom", int))
        case "add" if value is not None and player:
            touching = tuple(fields.each("touching", int, _MOST_LISTED))
            return AddAtom(_word(player), value, None if touching else _point(fields, game), touching)
        case "accept":
            doubts = dict(enumerate(question.doubt for question in views.questions(game)))
            if doubt := doubts.get(fields.get("question", int)):
                return AcceptDoubt(doubt)
    raise bad_request("this is no correction that the sheet can take")


def _point(fields: Fields, game: Molecule) -> tuple[int, int]:
    x, y = fields.get("x", int), fields.get("y", int)
    width, height = _size(game)
    if not (0 <= x <= width and 0 <= y <= height):
        raise bad_request("that place is outside the photo")
    return x, y


def _word(typed: str) -> str:
    """A name or a pen, with a phone's curly quotes and stray spaces put right."""
    word = " ".join(plain(typed).split())
    if not 0 < len(word) <= limits.NAME_LENGTH or any(category(letter) in ("Cc", "Cs") for letter in word):
        raise Unreadable("bad-players", f"a name has 1 to {limits.NAME_LENGTH} letters")
    return word


def _size(game: Molecule) -> tuple[int, int]:
    return game.units.size


def _view(sheet: OpenSheet) -> Json:
    refusal = sheet.refusal and str(sheet.refusal)
    if not sheet.read:
        return {"stage": "failed", "refusal": refusal}
    game = sheet.game
    colours = views.colours_of(game.sheet)
    seats = list(colours)
    return {
        "stage": "ready",
        "refusal": refusal,
        "version": sheet.version,
        "size": _size(game),
        "verdict": game.verdict().to_json(),
        "players": [
            score._asdict()
            | {
                "atoms": list(score.atoms.items()),
                "colour": colours[score.player],
                "seat": seats.index(score.player),
            }
            for score in views.scores(game)
        ],
        "questions": list(map(_question, views.questions(game))),
        "can_undo": bool(game.moves),
        "file": sheet.record and sheet.record.path.name,
        "saved": sheet.saved,
    }


def _question(question: Question) -> Json:
    return {
        "text": question.text,
        "atom": question.atom and question.atom.id,
        "circle": question.circle and question.circle._asdict(),
        "about_pens": question.about_pens,
        "can_accept": question.doubt is not None,
    }
