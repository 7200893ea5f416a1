"""`referee elementis play`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from referee.app.elementis.seats import DEFAULT_SEATS
from referee.app.elementis.table import Table, unused_path
from referee.cli.advice import file_argument, in_shell
from referee.cli.elementis.display import show_hints, show_move, show_position
from referee.cli.elementis.inputs import TimeOption, refusing
from referee.cli.elementis.prompt import ask_for, trying_a_move
from referee.cli.output import finish, report, say, warn
from referee.core.retired.asides import parse_aside
from referee.core.verdict import Illegal
from referee.core.words import listing
from referee.elementis.lessons import RULE
from referee.elementis.machine.budget import DEFAULT_SECONDS
from referee.elementis.records.notation import spoken
from referee.elementis.records.parsing import parse_turn
from referee.elementis.rules.boards import DEFAULT_BOARD

_HELP = f"""\
Type a move such as "b1 fire" or "b1 f", or undo, hint, board, help or quit.
"end" stops the game and lets the scores decide. "note: ..." adds your own words to the record.
{RULE}"""


def play(
    file: Annotated[
        str | None,
        typer.Argument(
            metavar="[FILE]", help="The record to start or resume. Without it: a new elementis-N.txt."
        ),
    ] = None,
    players: Annotated[
        str | None,
        typer.Option(
            metavar="SEATS",
            help="2 to 4 seats with commas between: a name or human, or easy, medium or hard for a machine.",
            show_default=DEFAULT_SEATS,
        ),
    ] = None,
    board: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="A built-in board, or a size such as 7x5.", show_default=DEFAULT_BOARD
        ),
    ] = None,
    mode: Annotated[
        str | None,
        typer.Option("--mode", metavar="MODE", help="normal or aggressive.", show_default="normal"),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Make the machines' choices repeatable.")
    ] = None,
    seconds: TimeOption = DEFAULT_SECONDS,
) -> None:
    """Play against people or machines. The record is saved after each move. New to the game? Try learn."""
    if file == "-":
        raise typer.BadParameter("the game is saved as it goes, so it needs a file's name", param_hint="FILE")
    path = Path(file) if file else unused_path(Path())
    if not os.path.lexists(path):
        Table.start(path, players, board, mode)
    with refusing(str(path)):
        table = Table.open(path, players, board, mode)
        verdict = table.verdict()
    if verdict.faults:
        report(verdict)
        finish([verdict.status])
    for note in table.notes:
        warn(note)
    _run(table, players, seed, seconds)


def _run(table: Table, seats: str | None, seed: int | None, seconds: float) -> None:
    if table.view().to_move:
        say(f"The game is saved in {table.path} after each move.")
        if table.has_people:
            say(_HELP)
    if table.has_board:
        say()
        show_position(table.view())
    while mover := table.view().to_move:
        if table.machine_to_move:
            for move in table.play_machines(seed, seconds):
                show_move(move, brief=True)
        elif (command := ask_for(mover, as_typed=True)) is not None:
            _obey(table, command, seconds)
        else:
            # The record does not show a seat that was handed to a machine, or taken from one.
            handed = ("--players", seats) if table.seats_differ else ()
            say(f"To go on later: referee elementis play {in_shell(file_argument(table.path), *handed)}")
            return
    say()
    report(table.verdict())
    if table.stopped_early:
        say(f'To play on after all, take the line "end" out of {table.path}.')


def _obey(table: Table, command: str, seconds: float) -> None:
    if aside := parse_aside(command, spoken(table.players)):
        with trying_a_move():
            table.write(aside)
            say(f"Added {aside}")
        return
    match command.lower():
        case "undo" | "u":
            _undo(table)
        case "hint":
            show_hints(table.hints(seconds=seconds))
        case "board":
            show_position(table.view())
        case "" | "help" | "?":
            say(_HELP)
        case _:
            with trying_a_move():
                show_move(table.play(parse_turn(command, table.players)), brief=True)


def _undo(table: Table) -> None:
    try:
        say(f"Taken back: {listing(table.undo())}.")
    except Illegal as error:
        say(f"{str(error).capitalize()}.")
    else:
        show_position(table.view())
