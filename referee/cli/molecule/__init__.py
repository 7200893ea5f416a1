"""`referee molecule`."""

from referee.app import GAMES
from referee.cli.lazy import Group

app = Group(
    GAMES["molecule"],
    {
        "score": "referee.cli.molecule.commands:score",
        "try": "referee.cli.molecule.commands:try_move",
        "moves": "referee.cli.molecule.commands:moves",
    },
)
