"""`referee scrabble`."""

from referee.app import GAMES
from referee.cli.lazy import Group

_COMMANDS = {
    "check": "check:check",
    "try": "game:try_move",
    "read": "read:read",
    "new": "game:new",
    "play": "game:play",
    "show": "game:show",
    "undo": "game:undo",
    "hint": "game:hint",
    "table": "table:table",
    "card": "compounds:card",
    "add": "compounds:add",
}

app = Group(GAMES["scrabble"], {name: f"{__name__}.{place}" for name, place in _COMMANDS.items()})
