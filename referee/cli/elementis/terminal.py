"""What the commands share: boards and moves on the screen, and the prompt."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated

import typer

from referee.app.elementis.views import HintsView, MoveView, PositionView, write_board
from referee.app.games import refusal
from referee.cli.output import Styled, ask, finish, report, say
from referee.core.verdict import RefereeError

_SEAT_COLOURS = {"1": "cyan", "2": "yellow", "3": "magenta", "4": "green"}
_LONGEST_THOUGHT = 600


def _check_seconds(seconds: float) -> float:
    if not 0 < seconds <= _LONGEST_THOUGHT:
        raise typer.BadParameter(f"give a number of seconds above 0, up to {_LONGEST_THOUGHT}")
    return seconds


TimeOption = Annotated[
    float,
    typer.Option(
        "--time", metavar="SECONDS", callback=_check_seconds, help="How long to think about a move."
    ),
]


@contextmanager
def refusing(source: str, as_json: bool = False) -> Iterator[None]:
    """Ends the command with a verdict on `source` if it cannot be read."""
    try:
        yield
    except RefereeError as error:
        report(refusal(error, source, "elementis"), as_json)
        finish([error.status])


def ask_for(label: str) -> str | None:
    """What the user typed, or None to stop."""
    answer = ask(f"{label}> ")
    return None if answer is None or answer.lower() in ("quit", "q", "exit") else answer


@contextmanager
def trying_a_move() -> Iterator[None]:
    """Says what is wrong with a typed move. Trouble with the file ends the command."""
    try:
        yield
    except RefereeError as error:
        if error.source:
            raise
        say(f"Not played: {error}. Type help for the commands.")


def show_board(rows: Sequence[Sequence[str]], placed: str = "", captured: Collection[str] = ()) -> None:
    for label, *cells in write_board(rows, placed, captured):
        # A cell is " F1 ", or "[F1]" or "(F1)" when it is marked.
        say(label, *(Styled(cell, _SEAT_COLOURS.get(cell[2:3]), bold=cell[0] != " ") for cell in cells))


def show_position(position: PositionView) -> None:
    show_board(position.rows)
    say(position.caption)


def show_move(move: MoveView, brief: bool = False) -> None:
    """Each wave in words and on the board. `brief` draws only the board at the end."""
    say()
    say(Styled(f"Move {move.number}: {move.headline}", bold=True))
    *earlier, last = move.scenes
    for scene in earlier:
        say(scene.words)
        if not brief:
            show_board(scene.rows, move.cell, scene.captured)
    say(last.words)
    if move.other_mode:
        say(move.other_mode)
    show_board(move.position.rows, move.cell, move.captured if brief else last.captured)
    say(move.position.caption)


def show_hints(found: HintsView) -> None:
    for hint in found.hints:
        say(f"  {hint.move:9} {hint.outcome}")
    for note in found.notes:
        say(note)
