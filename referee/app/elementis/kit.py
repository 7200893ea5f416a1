"""What a table needs for Elementis, to print."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from referee.app.elementis.games import open_game
from referee.app.elementis.views import BoardView, board_view
from referee.app.printing import print_to
from referee.core.players import split_names
from referee.elementis.notation.players import read_players
from referee.elementis.rules.board import FEWEST_PLAYERS, Element

# The rules page's captions speak of these moves, which player 1 makes.
_EXAMPLES = {
    "capture": ("normal", ". A2 W2\n. A2 A2\na1 fire"),
    "defence": ("normal", "A2 . W2\nA2 . .\nb1 fire"),
    "aggressive": ("aggressive", "A2 . W2\nA2 . .\nb1 fire"),
}


class Example(NamedTuple):
    before: list[list[str]]
    cell: tuple[int, int]
    """The row and column of the move, from 0."""
    piece: str
    after: list[list[str]]


def write_kit(
    path: Path, boards: Sequence[str] = (), players: str | None = None, *, replace: bool = False
) -> None:
    """`players` are names or their number. The default is the usual board, for two."""
    seats = len(read_players(split_names(players))) if players else FEWEST_PLAYERS
    print_to(
        path,
        "elementis/kit.html",
        replace=replace,
        boards=list(map(board_view, boards)) or [board_view()],
        elements=list(map(str, Element)),
        seats=range(1, seats + 1),
        examples={name: _played(*example) for name, example in _EXAMPLES.items()},
    )


def write_page(path: Path, board: BoardView, *, replace: bool = False) -> None:
    print_to(path, "elementis/board.html", replace=replace, board=board)


def _played(mode: str, record: str) -> Example:
    game = open_game(record, mode, turn="1")
    (before, after), (move,) = game.positions, game.placed
    return Example(before.rows(), (move.row, move.column), f"{move.element.name[0]}1", after.rows())
