"""`referee elementis`."""

from referee.cli.lazy import lazy_app
from referee.games import GAMES

app = lazy_app(
    GAMES["elementis"],
    {name: f"referee.cli.elementis.{name}:{name}" for name in ("learn", "play", "step", "hint", "boards")},
)
