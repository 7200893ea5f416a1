"""Each player's games, wins and points, in order."""

from dataclasses import dataclass, replace

from referee.app.standings.names import alphabetical, better_spelling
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


class Totals:
    """A name is the same in any letter case."""

    def __init__(self) -> None:
        self._rows: dict[str | None, dict[str, Standing]] = {}

    def add(self, result: Result, times: int = 1) -> None:
        mark = result.mark and result.mark.code
        for game in (result.game, None):
            rows = self._rows.setdefault(game, {})
            for player, points in result.scores.items():
                row = rows.get(player.casefold()) or rows.setdefault(
                    player.casefold(), Standing(game, player)
                )
                row.player = better_spelling(row.player, player)
                row.games += times
                row.wins += times * (player in result.winners)
                row.points += times * points
                if mark:
                    setattr(row, mark, getattr(row, mark) + times)

    def ranked(self) -> dict[str | None, list[Standing]]:
        """By game, in the alphabet's order, with all games together last."""
        return {game: self._ranked(game) for game in sorted(self._rows, key=lambda game: (not game, game))}

    def _ranked(self, game: str | None) -> list[Standing]:
        rows = [replace(row, player=self._rows[None][key].player) for key, row in self._rows[game].items()]
        rows.sort(key=lambda row: (-row.wins, -row.points, alphabetical(row.player)))
        places: dict[tuple[int, int], int] = {}
        for place, row in enumerate(rows, 1):
            row.rank = places.setdefault((row.wins, row.points), place)
        return rows
