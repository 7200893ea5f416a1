"""What every request must pass before the site sees it, and the headers that every answer carries."""

from collections.abc import Collection, Iterable
from secrets import compare_digest
from typing import Any, NamedTuple
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment
from wsgiref.util import shift_path_info

from flask import Response

from referee.web.network import LOOPBACK

IS_ORGANISER = "referee.is_organiser"
"""The entry of a request's environment that says whether it came from the laptop's own page."""
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
_HEADERS = [
    ("Content-Security-Policy", POLICY),
    ("Cross-Origin-Opener-Policy", "same-origin"),
    ("Cross-Origin-Resource-Policy", "same-origin"),
    # The key is in the address. With `no-referrer`, some browsers would not name the Origin either.
    ("Referrer-Policy", "same-origin"),
    ("X-Content-Type-Options", "nosniff"),
]
_NO_KEY = (
    "This link is not the referee's, or the referee has been restarted. Scan its QR code again. "
    "Every game is kept on the laptop, so nothing is lost."
)
# Without the key there is no style sheet, so the browser's own styles must do.
_REFUSAL = """<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>referee</title>
<h1>The referee needs its link</h1>
<h2>{}</h2>
"""


class Keys(NamedTuple):
    room: str
    organiser: str
    """It works only on the machine itself, since a projector may show it to everyone."""


def guarded(site: WSGIApplication, keys: Keys, hosts: Collection[str]) -> WSGIApplication:
    """The site, under `/KEY/`. A key in a cookie would go to every port of the machine."""
    # A browser leaves out the usual port.
    known = {*hosts, *(host.removesuffix(":80") for host in hosts)}

    def guard(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        def start(status: str, headers: list[tuple[str, str]], *more: Any) -> Any:
            return start_response(status, [*headers, *_HEADERS], *more)

        key = (shift_path_info(environ) or "").encode()
        is_local = environ.get("REMOTE_ADDR") == LOOPBACK
        environ[IS_ORGANISER] = is_local and compare_digest(key, keys.organiser.encode())
        has_key = environ[IS_ORGANISER] or compare_digest(key, keys.room.encode())
        if reason := _objection(environ, known) or (not has_key and _NO_KEY):
            refusal = Response(_REFUSAL.format(reason), 403, {"Cache-Control": "no-store"}, "text/html")
            return refusal(environ, start)
        return site(environ, start)

    return guard


def _objection(environ: WSGIEnvironment, hosts: Collection[str]) -> str | None:
    host = environ.get("HTTP_HOST", "").lower()
    # Another site can point its own name at this machine.
    if host not in hosts:
        return "The referee does not answer to this name. Use the link that it printed."
    if environ.get("HTTP_ORIGIN", f"http://{host}") != f"http://{host}":
        return "The referee takes no requests from another site."
    return None
