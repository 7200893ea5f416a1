"""The site: its files, its refusals, and each game's routes."""

import mimetypes
import secrets
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

import segno
from flask import Flask, Response, abort, g, jsonify, request
from flask.json.provider import DefaultJSONProvider
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from referee.app.games import refusal
from referee.app.molecule.views import PENS
from referee.app.serving.room import Room
from referee.core import limits
from referee.core.verdict import RefereeError, Unreadable, unexpected
from referee.web import elementis, molecule, network, scrabble, tables

_JSON_BYTES = 50_000
_HTTP_STATUSES = {
    "bad-request": 400,
    "not-your-table": 403,
    "not-the-laptop": 403,
    "wrong-code": 403,
    "no-such-game": 404,
    "no-such-photo": 404,
    "file-changed": 409,
    "too-large": 413,
    "too-many-saved": 429,
    "too-many-codes": 429,
    "queue-full": 429,
    "internal-error": 500,
}
# Windows takes these from its registry, where any program may have changed them.
_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
# A cookie, unlike a page's storage, is still there when the referee comes back on another port.
_PHONE_COOKIE = "referee-phone"
_COOKIE_SECONDS = 365 * 86_400


class Invitation(NamedTuple):
    links: Sequence[str] = ()
    """For phones, the likeliest first."""
    as_a_phone: str = ""
    """Opens the page on this machine with a phone's rights."""
    command: str = ""
    """Starts the same referee with `--lan`."""
    addresses: Sequence[str] = ()
    """Those that the machine had at the start."""


class _InOrder(DefaultJSONProvider):
    """Players come in the order of their seats."""

    sort_keys = False


def create_site(room: Room, invitation: Invitation) -> Flask:
    for ending, kind in _TYPES.items():
        mimetypes.add_type(kind, ending)
    site = Flask(__name__, static_url_path="/static")
    site.json = _InOrder(site)
    # Each start has new addresses, so nothing that a browser keeps goes stale.
    site.config.update(MAX_CONTENT_LENGTH=_JSON_BYTES, SEND_FILE_MAX_AGE_DEFAULT=86_400)
    door, links = tables.Door(room), invitation.links
    for routes in (tables.routes(door), molecule.routes(door), scrabble.routes(door), elementis.routes(door)):
        site.register_blueprint(routes)

    @site.before_request
    def know_the_phone() -> None:
        g.phone = request.cookies.get(_PHONE_COOKIE) or secrets.token_urlsafe()

    @site.get("/")
    def page() -> Response:
        return site.send_static_file("index.html")

    @site.get("/api/about")
    def about() -> Response:
        answer = jsonify(
            is_organiser=tables.visitor().is_organiser,
            rules={game: path.name for game, path in room.rules._asdict().items() if path},
            upload_bytes=limits.UPLOAD_BYTES,
            name_length=limits.NAME_LENGTH,
            code_length=limits.CODE_LENGTH,
            pens=PENS,
        )
        answer.set_cookie(_PHONE_COOKIE, g.phone, _COOKIE_SECONDS, httponly=True, samesite="Strict")
        return answer

    @site.get("/api/invitation")
    def invite() -> dict[str, Any]:
        moved = bool(links) and not set(network.lan_addresses()[:1]) <= set(invitation.addresses)
        own = {"as_a_phone": invitation.as_a_phone, "command": invitation.command}
        return {"links": links, "has_moved": moved} | (own if tables.visitor().is_organiser else {})

    @site.get("/qr/<int:number>.svg")
    def code(number: int) -> Response:
        if number >= len(links):
            abort(404)
        picture = BytesIO()
        segno.make_qr(links[number]).save(picture, "svg", light="white", omitsize=True)
        return Response(picture.getvalue(), mimetype="image/svg+xml")

    @site.after_request
    def keep_nothing(response: Response) -> Response:
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    site.register_error_handler(Exception, _refuse)
    return site


def _refuse(error: Exception) -> tuple[dict[str, Any], int]:
    status = None
    if isinstance(error, RequestEntityTooLarge):
        megabytes = (request.max_content_length or 0) / 1e6
        error = Unreadable("too-large", f"this is larger than the limit of {megabytes:g} MB")
    elif isinstance(error, HTTPException):
        status, error = error.code, Unreadable("bad-request", error.name.lower())
    known = error if isinstance(error, RefereeError) else unexpected(error)
    # A visitor learns which file is at fault, such as the house rules, but not where it lies.
    file = known.source and known.fault.code != "file-changed" and Path(known.source).name
    verdict = refusal(type(known)(known.fault.code, known.fault.located(file) if file else str(known)))
    return verdict.to_json(), status or _HTTP_STATUSES.get(known.fault.code, 422)
