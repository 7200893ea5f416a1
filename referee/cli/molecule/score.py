"""`referee molecule score`."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from referee.app import store
from referee.app.molecule.game import MoleculeGame
from referee.app.molecule.opening import Pages, Setup
from referee.cli.advice import file_argument, in_shell
from referee.cli.molecule import display, options, typed
from referee.cli.molecule.sheets import Run, check_outputs, open_pages
from referee.cli.output import ForceOption, JsonOption, finish, interactive, report, say
from referee.core.verdict import Status, Unreadable, Verdict
from referee.vision.molecule import Reader


def score(
    paths: Annotated[list[str], typer.Argument(metavar="PHOTO_OR_RECORD", help="Each gets its own verdict.")],
    annotate: options.AnnotateOption = None,
    save: Annotated[
        Path | None,
        typer.Option("--save", metavar="FILE", readable=False, help="Write the sheet as a record to edit."),
    ] = None,
    sets: options.SetOption = None,
    adds: options.AddOption = None,
    drops: options.DropOption = None,
    accept: options.AcceptOption = False,
    players: options.PlayersOption = None,
    rules: options.RulesOption = None,
    reader: options.ReaderOption = Reader.BOTH,
    page: options.PageOption = None,
    ask: Annotated[bool, typer.Option(help="On a terminal, offer to ask the questions.")] = True,
    force: ForceOption = False,
    as_json: JsonOption = False,
) -> None:
    """Score a sheet from a photo or a record, and check it against the rules."""
    one_only = bool(annotate or save or sets or adds or drops or accept)
    if len(paths) > 1 and one_only:
        message = "--annotate, --save, --set, --add, --drop and --accept take one photo or record at a time"
        raise Unreadable("bad-usage", message)
    setup = Setup(typed.parse_seats(players), rules, reader)
    may_ask = ask and len(paths) == 1 and not as_json and interactive()

    def opening(name: str) -> Pages:
        check_outputs(name, annotate, save, force)
        return open_pages(name, setup, page, one_only)

    def conclude(game: MoleculeGame) -> Status:
        game.correct(*typed.parse_options(sets or (), adds or (), drops or (), accept, game.has_player))
        verdict = _deliver(game, annotate, save, force, as_json)
        if not as_json and game.has_room_left():
            same = _options({"--page": [game.source.page], "--players": [players], "--rules": [rules]})
            same += _options({"--drop": drops, "--add": adds, "--set": sets}) + ["--accept"] * accept
            command = (
                in_shell(file_argument(save)) if save else in_shell(file_argument(game.source.name), *same)
            )
            say(f"There is still room to draw. To see where: referee molecule moves {command}")
        if may_ask and any(question.atom or question.doubt for question in game.questions()):
            from referee.cli.molecule import prompt

            if prompt.ask_questions(game, annotate):
                # The files that are replaced are the ones written a moment ago.
                verdict = _deliver(game, annotate, save, force=True, as_json=False)
                if not save:
                    prompt.offer_to_save(game)
        if not as_json:
            for line in display.how_to_answer(game, verdict, annotate):
                say(line)
        return verdict.status

    run = Run(as_json, several_files=len(paths) > 1)
    for name in paths:
        run.each_sheet(name, partial(opening, name), conclude)
    finish(run.statuses)


def _options(given: Mapping[str, Sequence[object] | None]) -> list[object]:
    return [
        word for flag, values in given.items() for value in values or () if value for word in (flag, value)
    ]


def _deliver(
    game: MoleculeGame, picture: Path | None, record: Path | None, force: bool, as_json: bool
) -> Verdict:
    """Writes the files that were asked for, and prints the verdict."""
    verdict = game.verdict()
    if picture:
        store.write(picture, game.picture(picture.suffix), replace=force)
    if record:
        game.save(record, replace=force)
    report(verdict, as_json)
    if not as_json:
        for line in (*display.arithmetic(game.scores()), *display.pen_advice(game)):
            say(line)
    return verdict
