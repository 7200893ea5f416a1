"""`referee scrabble`."""

from referee.cli.lazy import lazy_app
from referee.games import GAMES

_MODULES = {
    "check": "check",
    "new": "keep",
    "play": "keep",
    "show": "keep",
    "undo": "keep",
    "hint": "hint",
    "table": "table",
    "card": "card",
    "add": "add",
}

app = lazy_app(GAMES["scrabble"], {name: f"{__name__}.{module}:{name}" for name, module in _MODULES.items()})
