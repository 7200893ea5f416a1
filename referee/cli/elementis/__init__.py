"""`referee elementis`."""

from referee.app import GAMES
from referee.cli.lazy import Group

_MODULES = {"learn": "play", "play": "play", "step": "study", "hint": "study", "boards": "boards"}

app = Group(
    GAMES["elementis"], {name: f"referee.cli.elementis.{module}:{name}" for name, module in _MODULES.items()}
)
