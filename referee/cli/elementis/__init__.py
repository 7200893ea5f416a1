"""`referee elementis`."""

from referee.app.games import GAMES
from referee.cli.lazy import lazy_app

_MODULES = {"learn": "play", "play": "play", "step": "study", "hint": "study", "boards": "boards"}

app = lazy_app(
    GAMES["elementis"], {name: f"referee.cli.elementis.{module}:{name}" for name, module in _MODULES.items()}
)
