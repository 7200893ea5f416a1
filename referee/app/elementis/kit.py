"""What a table needs for Elementis."""

from pathlib import Path
from typing import NamedTuple

from referee.app.elementis.boards import built_in_boards
from referee.app.printing import print_to
from referee.core.retired.record import parse_record
from referee.elementis.records.parsing import replay_record
from referee.elementis.rules.board import MOST_PLAYERS, Element

# The rules page's captions speak of these moves, which player 1 makes.
_EXAMPLES = {
    "capture": ("normal", ". A2 W2\n. A2 A2", "a1 fire"),
    "defence": ("normal", "A2 . W2\nA2 . .", "b1 fire"),
    "aggressive": ("aggressive", "A2 . W2\nA2 . .", "b1 fire"),
}


class Example(NamedTuple):
    before: list[list[str]]
    cell: tuple[int, int]
    """The row and column of the move, from 0."""
    piece: str
    after: list[list[str]]


def write_kit(path: Path, *, replace: bool = False) -> None:
    print_to(
        path,
        "elementis/kit.html",
        replace=replace,
        boards=built_in_boards(),
        elements=list(map(str, Element)),
        seats=range(1, MOST_PLAYERS + 1),
        examples={name: _played(*example) for name, example in _EXAMPLES.items()},
    )


def _played(mode: str, grid: str, typed: str) -> Example:
    replay = replay_record(parse_record(f"players: 2\nturn: 1\nboard:\n{grid}\n"), [typed], mode)
    ((before, turn),) = replay.steps()
    move = turn.move
    return Example(before.rows(), (move.row, move.column), f"{move.element.name[0]}1", replay.end.rows())
