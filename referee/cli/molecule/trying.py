"""`referee molecule try`."""

from dataclasses import replace
from typing import Annotated

import typer

from referee.app.molecule.answers import BLANK_DETAILS, sentence
from referee.app.molecule.game import MoleculeGame
from referee.app.molecule.opening import Pages, Setup
from referee.cli.molecule import display, options, typed
from referee.cli.molecule.sheets import Run, open_pages
from referee.cli.output import JsonOption, finish, report, say
from referee.core.verdict import Status
from referee.vision.molecule import Reader


def try_move(
    name: options.SheetArgument,
    words: Annotated[
        list[str],
        typer.Argument(
            metavar="MOVE",
            help='Such as "red 3 on 12", "red 2 at 80,40", "red 5", "red block" or "red pass". '
            "score --annotate shows the atoms' numbers.",
        ),
    ],
    sets: options.SetOption = None,
    adds: options.AddOption = None,
    drops: options.DropOption = None,
    accept: options.AcceptOption = False,
    players: options.PlayersOption = None,
    rules: options.RulesOption = None,
    reader: options.ReaderOption = Reader.BOTH,
    page: options.PageOption = None,
    as_json: JsonOption = False,
) -> None:
    """Say whether one move may be made, and why. Nothing is written."""

    def opening() -> Pages:
        return open_pages(name, Setup(typed.parse_seats(players), rules, reader), page, one_only=True)

    def show(game: MoleculeGame) -> Status:
        game.correct(*typed.parse_options(sets or (), adds or (), drops or (), accept, game.has_player))
        verdict, questions = game.try_move(typed.parse_move(" ".join(words), game.has_player))
        if as_json or any(fault.line for fault in verdict.faults):
            report(verdict, as_json)
        else:
            reasons = tuple(fault._replace(message=sentence(fault.message)) for fault in verdict.faults)
            report(replace(verdict, source=None, faults=reasons))
        if not as_json:
            for line in display.corrections_for(questions, list(verdict.scores)):
                say(line)
        return verdict.status

    run = Run(as_json, **BLANK_DETAILS)
    run.each_sheet(name, opening, show)
    finish(run.statuses)
