"""Each player's games, wins and points, in order."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from referee.app.standings.names import alphabetical, spellings
from referee.app.standings.results import Result

RANKING = (
    "Players rank by wins, then by points. Those who are level on both share a place. "
    "A shared win is a win for each."
)


@dataclass
class Standing:
    game: str | None
    """None for all games together."""
    player: str
    rank: int = 0
    games: int = 0
    wins: int = 0
    points: int = 0
    corrected: int = 0
    """Of the games, those whose wrong claims were put right."""
    reported: int = 0
    """Of the games, those whose moves nobody recorded."""
    unsure: int = 0
    """Of the games, those with a doubt that a person should look at."""

    @property
    def marks(self) -> str:
        """`1 corrected, 2 reported`."""
        counts = {"corrected": self.corrected, "reported": self.reported, "unsure": self.unsure}
        return ", ".join(f"{count} {mark}" for mark, count in counts.items() if count)


def tables_of(results: Sequence[Result]) -> dict[str | None, list[Standing]]:
    """By game, in the alphabet's order, with all games together last."""
    names = spellings(player for result in results for player in result.scores)
    games = [*sorted({result.game or "" for result in results}), None] if results else []
    tables: dict[str | None, dict[str, Standing]] = {game: {} for game in games}
    for result in results:
        mark = result.mark and result.mark.code
        for player, points in result.scores.items():
            name = names[player.casefold()]
            for game in (result.game, None):
                row = tables[game].get(name) or tables[game].setdefault(name, Standing(game, name))
                row.games += 1
                row.wins += player in result.winners
                row.points += points
                row.corrected += mark == "corrected"
                row.reported += mark == "reported"
                row.unsure += mark == "unsure"
    return {game: _ranked(rows.values()) for game, rows in tables.items()}


def _ranked(rows: Iterable[Standing]) -> list[Standing]:
    ranked = sorted(rows, key=lambda row: (-row.wins, -row.points, alphabetical(row.player)))
    places: dict[tuple[int, int], int] = {}
    for place, row in enumerate(ranked, 1):
        row.rank = places.setdefault((row.wins, row.points), place)
    return ranked
