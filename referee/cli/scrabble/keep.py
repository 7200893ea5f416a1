"""`new`, `play`, `show` and `undo`: keeping score one command at a time."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from referee.app.judging import refusal
from referee.app.scrabble import table as tables
from referee.app.scrabble.opening import Setup
from referee.app.scrabble.position import Agreed
from referee.app.scrabble.table import Table
from referee.cli.advice import adding
from referee.cli.output import ForceOption, JsonOption, finish, report, say
from referee.cli.scrabble import display
from referee.cli.scrabble.options import (
    BoardOption,
    DealOption,
    ModeOption,
    RecordArgument,
    ReferenceOption,
    RulesOption,
    ScoresOption,
    SeedOption,
    player_names,
)
from referee.cli.scrabble.trial import open_position
from referee.core.retired.asides import Aside, parse_aside
from referee.core.verdict import RefereeError
from referee.scrabble.records.scorepad import parse_entry, parse_scores


def new(
    file: RecordArgument,
    players: Annotated[str, typer.Option(metavar="NAMES", help="Two to four, in playing order: Ada,Ben")],
    mode: ModeOption = None,
    rules: RulesOption = None,
    reference: ReferenceOption = None,
    deal: DealOption = False,
    seed: SeedOption = None,
    board: BoardOption = None,
    scores: ScoresOption = None,
    force: ForceOption = False,
) -> None:
    """Start the record of a game."""
    setup = Setup(player_names(players), mode or (), rules, reference, deal, seed)
    table = Table.start(file, taking_over(setup, board, scores), replace=force)
    display.show_opening(table)
    display.show_remarks(table)
    display.show_position(table.view())


def taking_over(setup: Setup, board: str | None, scores: str | None) -> Setup:
    position = open_position(board, (), Agreed(setup.modes, setup.rules, setup.reference)) if board else None
    return setup._replace(board=position, scores=parse_scores(scores, setup.players) if scores else None)


def play(
    file: RecordArgument,
    move: Annotated[
        list[str],
        typer.Argument(
            metavar="MOVE",
            help='"8G H2O" runs across from row 8, column G, and "G8 H2O" down. '
            'Or: pass, "exchange 3", challenge, "left H,O", end, "note: ...". '
            'A name may stand first: "Ben: challenge".',
        ),
    ],
    as_json: JsonOption = False,
) -> None:
    """Score a turn and add it to the record. An illegal one is explained and not added."""
    typed = " ".join(move)
    try:
        table = Table.open(file)
        played = parse_aside(typed, table.players) or table.play(parse_entry(typed, table.players))
        if isinstance(played, Aside):
            table.write(played)
    except RefereeError as error:
        refuse(error, file, as_json, "Not played: ")
    if as_json:
        report(table.answer(f"Added {played if isinstance(played, Aside) else played.line}"), as_json)
    elif isinstance(played, Aside):
        display.show_aside(played, table.view())
    else:
        display.show_move(played, table.view(), adding(file))
    display.warn_about_file(table)


def show(
    file: RecordArgument,
    turns: Annotated[bool, typer.Option("--turns", help="List every turn with its arithmetic.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Show the board and the scores."""
    try:
        table = Table.open(file)
    except RefereeError as error:
        refuse(error, file, as_json)
    verdict = table.verdict()
    # In text, the position below says which racks are still to subtract.
    report(verdict if as_json else replace(verdict, notes=(*table.remarks, *table.notes)), as_json)
    if not as_json:
        if table.has_board:
            display.show_board(table.board())
        for turn in table.turns() if turns else table.turns()[-1:]:
            display.show_turn(turn)
        display.show_position(table.view())
    finish([verdict.status])


def undo(file: RecordArgument) -> None:
    """Take the last move out of the record."""
    for line in tables.undo(file):
        say(f"Took back line {line.number}: {line.raw}")


def refuse(error: RefereeError, file: Path, as_json: bool, lead: str = "", **details: object) -> NoReturn:
    if as_json:
        report(refusal(error, str(file), "scrabble", **details), as_json)
    else:
        display.show_refusal(error, lead, adding(file))
    finish([error.status])
