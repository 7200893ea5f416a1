"""What `validate` and `standings` both print: tables of players, and the files that were skipped."""

import unicodedata
from collections.abc import Iterator, Mapping, Sequence

from referee.app.standings.table import Standing
from referee.cli.output import Styled, harmless
from referee.core.words import counted


class Skipped:
    """Files in the folders that are neither records nor photos."""

    def __init__(self) -> None:
        self._count, self._first = 0, ""

    def add(self, path: str) -> None:
        self._count += 1
        self._first = self._first or path

    def lines(self) -> list[str]:
        line = f"Skipped {counted(self._count, 'other file')}, neither a record nor a photo"
        return [f"{line}, starting with {self._first}"] if self._count else []


def table_lines(tables: Mapping[str | None, Sequence[Standing]], places: bool) -> Iterator[str | Styled]:
    """Each table after an empty line."""
    digits = max((len(str(len(rows))) for rows in tables.values()), default=0)
    labelled = [
        (
            (game or "overall").capitalize(),
            [(f"{row.rank:>{digits}}  " * places + row.player, row) for row in rows],
        )
        for game, rows in tables.items()
    ]
    width = max((_width(text) for title, rows in labelled for text in (title, *dict(rows))), default=0)

    def line(name: str, games: object, wins: object, points: object, marks: str = "") -> str:
        return f"{name}{' ' * (width - _width(name))}  {games:>5}  {wins:>5}  {points:>7}  {marks}".rstrip()

    for title, rows in labelled:
        yield from ("", Styled(line(title, "Games", "Wins", "Points"), bold=True))
        yield from (line(label, row.games, row.wins, row.points, row.marks) for label, row in rows)


def _width(text: str) -> int:
    """Columns on a terminal, where an accent takes none and a Chinese character two."""
    spacing = (char for char in harmless(text) if unicodedata.category(char) not in ("Mn", "Me", "Cf"))
    return sum(1 + (unicodedata.east_asian_width(char) in "WF") for char in spacing)
