"""`referee molecule`."""

from referee.app.games import GAMES
from referee.cli.lazy import lazy_app

app = lazy_app(
    GAMES["molecule"],
    {
        "score": "referee.cli.molecule.commands:score",
        "try": "referee.cli.molecule.commands:try_move",
        "moves": "referee.cli.molecule.commands:moves",
    },
)
