"""`referee elementis play` and `learn`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from referee.app import store
from referee.app.elementis import machines, tutorial
from referee.app.elementis.games import DEFAULT_BOARD, Elementis, new_game, require_same_game
from referee.app.elementis.machines import DEFAULT_SEATS, DEFAULT_SECONDS, Levels
from referee.app.elementis.views import move_view, view
from referee.app.table import Table
from referee.cli.advice import file_argument, in_shell
from referee.cli.elementis.terminal import (
    TimeOption,
    ask_for,
    refusing,
    show_hints,
    show_move,
    show_position,
    trying_a_move,
)
from referee.cli.output import Styled, finish, report, say, warn
from referee.core.game import END
from referee.core.record import parse_setting
from referee.core.verdict import Illegal
from referee.core.words import listing

_MOVES_SHOWN_BY_WAVE = 3
_HELP = f"""\
Type a move such as "b1 fire" or "b1 f", or undo, hint, board, help or quit.
"end" stops the game and lets the scores decide. "note: ..." adds your own words to the record.
{tutorial.RULE}"""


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
    if not file:
        game = new_game(players, board, mode)
        table = store.at_free_name(
            store.numbered(Path(), "elementis", ".txt"), lambda at: Table.start(at, game)
        )
        file = str(table.path)
    elif not os.path.lexists(file):
        Table.start(Path(file), new_game(players, board, mode))
    with refusing(file):
        table = Table.open(Path(file), Elementis)
        levels = machines.handed_over(table.game, players) if players else table.game.levels
        require_same_game(table.game, board, mode)
        verdict = table.verdict()
    if verdict.faults:
        report(verdict)
        finish([verdict.status])
    for note in (*table.game.record.notes, *table.document.notes):
        warn(note)
    if not _play_to_the_end(table, levels, seed, seconds):
        # The record does not say who takes a seat that was handed over.
        handed = ("--players", players) if levels != table.game.levels else ()
        say(f"To go on later: referee elementis play {in_shell(file_argument(table.path), *handed)}")
        return
    say()
    report(table.verdict())
    if not (table.game.reported or table.game.position.finished):
        say(f'To play on after all, take the line "end" out of {table.path}.')


def _play_to_the_end(table: Table[Elementis], levels: Levels, seed: int | None, seconds: float) -> bool:
    """False if the players quit before that."""
    if table.game.to_move:
        say(f"The game is saved in {table.path} after each move.")
        if None in levels:
            say(_HELP)
    if not table.game.reported:
        say()
        show_position(view(table.game))
    while mover := table.game.to_move:
        if move := machines.machine_move(table.game, levels, seed, seconds):
            machines.note_stand_in(table)
            table.play(move)
            show_move(move_view(table.game), brief=True)
        elif (command := ask_for(table.game.name_of(mover))) is None:
            return False
        else:
            with trying_a_move():
                _obey(table, command, levels, seconds)
    return True


def _obey(table: Table[Elementis], command: str, levels: Levels, seconds: float) -> None:
    match command.lower():
        case "undo" | "u":
            try:
                say(f"Taken back: {listing(table.undo(table.game.last_step(levels)))}.")
                show_position(view(table.game))
            except Illegal as error:
                say(f"{str(error).capitalize()}.")
        case "hint":
            show_hints(machines.hints(table.game, seconds=seconds))
        case "board":
            show_position(view(table.game))
        case "" | "help" | "?":
            say(_HELP)
        case _ if setting := parse_setting(command, table.game.players):
            table.write(setting.key, setting.text)
            say(f"Added {setting.key}: {setting.text}")
        case _:
            (move,) = table.play(table.game.parse_move(command))
            if move is not END:
                show_move(move_view(table.game), brief=True)


def learn() -> None:
    """Learn the rules in a guided first game of five moves."""
    game = tutorial.first_game()
    say(tutorial.INTRODUCTION)
    say()
    show_position(view(game))
    for number, lesson in enumerate(tutorial.LESSONS, 1):
        say()
        say(Styled(f"Lesson {number} of {len(tutorial.LESSONS)}: {lesson.title}", bold=True))
        say(lesson.task)
        first = len(game.moves) + 1
        if not _solve(game, lesson):
            return
        for move in range(first, len(game.moves) + 1):
            show_move(move_view(game, move), brief=move > _MOVES_SHOWN_BY_WAVE)
        say(lesson.moral)
    say()
    say(f"{tutorial.FAREWELL} Play for real with: referee elementis play")


def _solve(game: Elementis, lesson: tutorial.Lesson) -> bool:
    """Asks until the answer is right, or the pupil stops."""
    while (text := ask_for(game.players[0])) is not None:
        if text.lower() in ("", "hint", "help", "?"):
            say(f'{tutorial.RULE}\nType "{lesson.moves[0]}" to go on, or quit to stop.')
            continue
        with trying_a_move():
            if not (advice := tutorial.answer(game, lesson, text)):
                return True
            say(f"{advice}, or type hint.")
    return False
