"""Molecule: a photo becomes a table, whose sheet is corrected and asked about."""

from flask import Blueprint, Response, request

from referee.app.molecule import games, views
from referee.app.molecule.games import Correction, Molecule, MoleculeOnPhoto, Seat, Step
from referee.app.serving import sheets
from referee.app.serving.tables import spelt
from referee.app.table import Table
from referee.core import limits
from referee.core.verdict import Unreadable
from referee.web.fields import Fields, bad_request, sent
from referee.web.tables import Door, GameDoor, Json, this_change

_DIGITS = range(10)
_MOST_LISTED = 12
# They give a place in pixels, where the page draws a ring.
_ABOUT_A_PLACE = ("room", "fit")


def routes(shared: Door) -> Blueprint:
    api = Blueprint("molecule", __name__, url_prefix="/api/molecule")
    door, room = GameDoor(shared, MoleculeOnPhoto, _view), shared.room

    @api.post("/photos")
    def upload() -> Json:
        """The body is the photo itself. With a table's name, it takes the place of that table's photo."""
        request.max_content_length = limits.UPLOAD_BYTES
        if shared.name:
            sheets.read_again(room, this_change(), shared.name, request.stream, ())
        else:
            sheets.begin(room, this_change(), request.stream, saved="unsaved" not in request.args)
        return {}

    @api.post("/pens")
    def read_again() -> Json:
        pens = spelt(sent("pens").each("pens", str, _MOST_LISTED))
        sheets.read_again(room, this_change(), shared.name, None, pens)
        return {}

    @api.get("/photos/<ticket>")
    def progress(ticket: str) -> Json:
        # The journal outlasts a restart, and the queue does not.
        if (name := room.tables.journal.changed_by(ticket)) and room.tables.holds(name):
            return {"is_read": True, "ahead": None, "result": name}
        return room.photos.progress(ticket)._asdict()

    @api.get("/picture.jpg")
    def picture() -> Response:
        content = sheets.picture(room, shared.name)
        return Response(content, headers={"Cache-Control": "private, max-age=86400"}, mimetype="image/jpeg")

    @api.post("/correct")
    def correct() -> Json:
        fields = sent("kind", "atom", "value", "player", "x", "y", "touching", "players", "names")

        def play(table: Table[MoleculeOnPhoto]) -> None:
            if len(table.game.moves) >= limits.CORRECTIONS:
                message = f"the limit is {limits.CORRECTIONS} corrections; take the photo again"
                raise Unreadable("too-many-corrections", message)
            table.play(Step([_correction(fields, table.game, known)]))

        known = room.evening.now().names if fields.optional("names", list) else []
        return door.change(play)

    @api.post("/try")
    def may_draw() -> Json:
        """With only an atom, it asks for the most that its owner may hang from it."""
        fields = sent("player", "value", "atom", "x", "y")
        with door.look() as game:
            atom, player = fields.optional("atom", int), fields.optional("player", str)
            if player:
                at = _point(fields, game) if atom is None else None
                answer = views.may_draw(game, player, _digit(fields), at, atom)
            else:
                answer = views.may_add_to(game, fields.get("atom", int))
        return answer.to_json() | {"reasons": views.reasons(answer, without=_ABOUT_A_PLACE)}

    @api.get("/moves")
    def moves() -> Json:
        with door.look() as game:
            found = views.open_moves(game)
        listed = (move for own in found.by_player.values() for move in own)
        return {
            "summary": found.verdict.summary,
            "moves": [move._asdict() | {"text": views.move_words(move)} for move in listed],
            "closed": [
                {"atom": one.atom.id, "why": one.why, "text": views.why_closed(one)} for one in found.closed
            ],
            "offers": [
                one.circle._asdict() | {"open": one.open, "moves": [move._asdict() for move in one.moves]}
                for one in found.offers
            ],
        }

    return api


def _correction(fields: Fields, game: Molecule, known: list[str]) -> Correction:
    match fields.get("kind", str), fields.optional("player", str):
        case "set", None:
            return games.SetAtom(fields.get("atom", int), _digit(fields))
        case "set", str(player):
            return games.SetAtom(fields.get("atom", int), player=spelt([player])[0])
        case "confirm", _:
            return games.ConfirmAtom(fields.get("atom", int))
        case "drop", _:
            return games.DropAtom(fields.get("atom", int))
        case "add", str(player):
            touching = tuple(fields.each("touching", int, _MOST_LISTED))
            at = None if touching else _point(fields, game)
            return games.AddAtom(spelt([player])[0], _digit(fields), at, touching)
        case "accept", _ if (asked := _questions(game)) and asked[0].doubt:
            return games.AcceptDoubt(asked[0].doubt)
        case "names", _:
            names, players = (fields.each(field, str, _MOST_LISTED) for field in ("names", "players"))
            return games.NamePlayers(tuple(map(Seat, spelt(names, known), players)))
    raise bad_request("this is no correction that the sheet can take")


def _digit(fields: Fields) -> int:
    if (value := fields.get("value", int)) not in _DIGITS:
        raise bad_request("an atom's number is one digit")
    return value


def _point(fields: Fields, game: Molecule) -> tuple[int, int]:
    (x, y), (width, height) = (fields.get(axis, int) for axis in "xy"), game.units.size
    if not (0 <= x <= width and 0 <= y <= height):
        raise bad_request("that place is outside the photo")
    return x, y


def _questions(game: Molecule) -> list[views.Question]:
    """The pens come first, since naming them starts the corrections afresh."""
    return sorted(views.questions(game), key=lambda question: not question.about_pens)


def _view(game: Molecule) -> Json:
    colours = views.colours_of(game.sheet)
    return {
        "photo": [game.record.value("photo"), *game.units.matrix],
        "size": game.units.size,
        "verdict": game.verdict().to_json(),
        "players": [
            score._asdict() | {"colour": colours[score.player], "seat": game.players.index(score.player)}
            for score in views.scores(game)
        ],
        "questions": [
            {
                "text": question.text,
                "code": question.code,
                "atoms": [question.atom.id, *question.look_alikes] if question.atom else [],
                "circle": question.circle and question.circle._asdict(),
                "about_pens": question.about_pens,
            }
            for question in _questions(game)
        ],
    }
