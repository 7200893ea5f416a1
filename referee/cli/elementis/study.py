"""`referee elementis step` and `hint`: questions about a position or a record, which change no file."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from referee.app.elementis import games, machines
from referee.app.elementis.views import move_view, view
from referee.cli.elementis.terminal import (
    TimeOption,
    ask_for,
    refusing,
    show_hints,
    show_move,
    show_position,
    trying_a_move,
)
from referee.cli.output import JsonOption, finish, interactive, located, report, say, warn
from referee.core import limits
from referee.core.words import counted

_STANDARD_INPUT = "-"
_WALK_HELP = """\
Enter or next: forward    back: one move back    start, end or a move's number: go there
a move such as "b1 fire": try it from here    record: leave the moves you tried    hint    quit"""

FileArgument = Annotated[
    str, typer.Argument(metavar="FILE", help="A position or a record, or - for standard input.")
]
MovesArgument = Annotated[
    list[str] | None, typer.Argument(metavar="MOVE", help='More moves to make, such as "b1 fire" or "b1 F1".')
]
ModeOption = Annotated[
    str | None, typer.Option("--mode", metavar="MODE", help="normal or aggressive, whatever the file says.")
]
TurnOption = Annotated[
    str | None,
    typer.Option(
        "--turn", metavar="PLAYER", help="Who moves first, by name or number, whatever the file says."
    ),
]


def step(
    file: FileArgument,
    moves: MovesArgument = None,
    mode: ModeOption = None,
    turn: TurnOption = None,
    walk: Annotated[bool, typer.Option("--walk", help="Go forward and back, and try other moves.")] = False,
    brief: Annotated[bool, typer.Option("--brief", help="Draw one board a move, not one a wave.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Explain each move: what was captured or lost, and why."""
    if walk and (as_json or file == _STANDARD_INPUT):
        raise typer.BadParameter("it asks questions, so it needs a file and no --json", param_hint="--walk")
    with refusing(file, as_json):
        game = games.open_game(_source(file), mode, turn)
        verdict = games.explain(game, games.paired(moves or ()))
    report(verdict.of(file), as_json)
    if as_json or game.reported:
        finish([verdict.status])
    if turn is None and not game.moves and game.illegal and game.illegal.code == "out-of-turn":
        say(f"If it is that player's turn on this board, add --turn {game.illegal.fields['seat']}")
    if walk:
        _walk(games.Walk(game), brief)
    else:
        _show_moves(game, brief)
        if interactive() and file != _STANDARD_INPUT and len(game.placed) > 3:
            warn("Add --walk to go through the moves one at a time.")
    finish([verdict.status])


def hint(
    file: FileArgument,
    moves: MovesArgument = None,
    mode: ModeOption = None,
    turn: TurnOption = None,
    top: Annotated[
        int, typer.Option("--top", min=1, metavar="N", help="How many moves to list.")
    ] = machines.HINTS,
    seconds: TimeOption = machines.DEFAULT_SECONDS,
    as_json: JsonOption = False,
) -> None:
    """Show the best moves and their outcome."""
    with refusing(file, as_json):
        game = games.open_game(_source(file), mode, turn)
        verdict, hints = machines.advice(game, games.play_on(game, games.paired(moves or ())), top, seconds)
    report(verdict.of(file), as_json)
    if not as_json and not game.reported:
        if hints.hints:
            show_hints(hints)
        say()
        show_position(view(game))
    finish([verdict.status])


def _source(file: str) -> Path | bytes:
    if file != _STANDARD_INPUT:
        return Path(file)
    if sys.stdin.isatty():
        warn("Type or paste the position, then press Ctrl-D (on Windows, Ctrl-Z and Enter).")
    return sys.stdin.buffer.read(limits.TEXT_BYTES + 1)


def _show_moves(game: games.Elementis, brief: bool) -> None:
    if game.placed:
        say("On the boards, [F1] is the new piece and (F1) is a piece just captured.")
    say()
    show_position(view(game, 0))
    for number in range(1, len(game.positions)):
        show_move(move_view(game, number), brief)


def _walk(walk: games.Walk, brief: bool) -> None:
    say(_WALK_HELP)
    moved = True
    while True:
        if moved and walk.game.placed:
            show_move(move_view(walk.game), brief)
        elif moved:
            say()
            show_position(view(walk.game))
        place = f"and {walk.tried} tried" if walk.tried else f"of {len(walk.record)}"
        if (command := ask_for(f"move {walk.made} {place}")) is None:
            return
        moved = _obey(walk, command.lower())


def _obey(walk: games.Walk, command: str) -> bool:
    """Whether there is a board to show afterwards."""
    match command:
        case "" | "next" | "n" if walk.tried:
            say("You have left the record. Try another move, or type back or record.")
        case "" | "next" | "n":
            return _go_to(walk, walk.made + 1)
        case "back" | "b" | "undo":
            if walk.back():
                return True
            say("This is the start.")
        case "start" | "end" | "record":
            return walk.go_to({"start": 0, "end": len(walk.record), "record": walk.made}[command])
        case "hint":
            show_hints(machines.hints(walk.game))
        case "help" | "?":
            say(_WALK_HELP)
        case number if number.isdecimal() and len(number) < 10:
            return _go_to(walk, int(number))
        case _:
            with trying_a_move():
                walk.game.push(walk.game.parse_move(command))
                return True
    return False


def _go_to(walk: games.Walk, made: int) -> bool:
    if walk.go_to(made):
        return True
    say(f"The record ends after {counted(len(walk.record), 'legal move')}.")
    if walk.illegal:
        say(located(walk.illegal, None))
    return False
