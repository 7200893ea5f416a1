"""`referee molecule`."""

from referee.cli.lazy import lazy_app
from referee.games import GAMES

app = lazy_app(
    GAMES["molecule"],
    {"score": "referee.cli.molecule.score:score", "moves": "referee.cli.molecule.moves:moves"},
)
