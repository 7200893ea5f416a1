"""`referee molecule score`, `try` and `moves`."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer

from referee.app.games import refusal
from referee.app.molecule import games, views
from referee.app.molecule.games import Page, Reader, Setup
from referee.app.printing import check_outputs
from referee.cli.advice import file_argument, in_shell
from referee.cli.molecule import display
from referee.cli.output import ForceOption, JsonOption, Styled, finish, interactive, report, say, warn
from referee.core.verdict import RefereeError, Status, Unreadable, Verdict

SheetArgument = Annotated[str, typer.Argument(metavar="PHOTO_OR_RECORD", help="The sheet as it stands.")]
AnnotateOption = Annotated[
    Path | None,
    typer.Option(
        "--annotate", metavar="FILE", readable=False, help="Draw the verdict into this .png or .jpg."
    ),
]
SetOption = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="ATOM=WHAT", help='Correct an atom: 17=4, 9=red, "9=on 12", or 9=ok.'),
]
AddOption = Annotated[
    list[str] | None,
    typer.Option(
        "--add", metavar="ATOM", help='Add a missed atom: "red 4 touching 12,13" or "red 4 at 1200,850".'
    ),
]
DropOption = Annotated[
    list[int] | None, typer.Option("--drop", metavar="NUMBER", help="Take away an atom that is not one.")
]
PlayersOption = Annotated[
    str | None,
    typer.Option("--players", metavar="PENS", help="The pens, such as red,blue, or Ada=red,Ben=blue."),
]
RulesOption = Annotated[
    Path | None,
    typer.Option("--rules", metavar="FILE", readable=False, help="House rules that set the tolerances."),
]
AcceptOption = Annotated[
    bool, typer.Option("--accept", help="You have checked the doubts about the whole sheet, and all is well.")
]
ReaderOption = Annotated[
    Reader, typer.Option("--reader", case_sensitive=False, help="What reads the numbers.")
]
PageOption = Annotated[
    int | None, typer.Option("--page", metavar="N", min=1, help="Only this page of a PDF or TIFF.")
]


class _Corrections(NamedTuple):
    sets: list[str] | None
    adds: list[str] | None
    drops: list[int] | None
    accept: bool

    def make(self, game: games.Molecule) -> None:
        """In this order, so that an atom which is added can be named as a supporter."""
        games.correct(
            game,
            *map(games.DropAtom, dict.fromkeys(self.drops or ())),
            *(games.parse_add(text, game.sheet) for text in self.adds or ()),
            *(games.parse_set(text, game.sheet) for text in self.sets or ()),
            *[games.AcceptDoubt()] * self.accept,
        )


def score(
    paths: Annotated[list[str], typer.Argument(metavar="PHOTO_OR_RECORD", help="Each gets its own verdict.")],
    annotate: AnnotateOption = None,
    save: Annotated[
        Path | None,
        typer.Option("--save", metavar="FILE", readable=False, help="Write the sheet as a record to edit."),
    ] = None,
    sets: SetOption = None,
    adds: AddOption = None,
    drops: DropOption = None,
    accept: AcceptOption = False,
    players: PlayersOption = None,
    rules: RulesOption = None,
    reader: ReaderOption = Reader.BOTH,
    page: PageOption = None,
    ask: Annotated[bool, typer.Option(help="On a terminal, offer to ask the questions.")] = True,
    force: ForceOption = False,
    as_json: JsonOption = False,
) -> None:
    """Score a sheet from a photo or a record, and check it against the rules."""
    corrections = _Corrections(sets, adds, drops, accept)
    one_only = bool(annotate or save or any(corrections))
    if len(paths) > 1 and one_only:
        message = "--annotate, --save, --set, --add, --drop and --accept take one photo or record at a time"
        raise Unreadable("bad-usage", message)
    setup = Setup(games.parse_seats(players), rules, reader)
    may_ask = ask and len(paths) == 1 and not as_json and interactive()

    def opening(name: str) -> games.Pages:
        check_outputs(name, annotate, save, force)
        return games.open_file(name, setup)

    def deliver(sheet: Page, force: bool) -> Verdict:
        if annotate:
            sheet.annotate(annotate, replace=force)
        if save:
            sheet.save(save, replace=force)
        report(verdict := sheet.verdict(), as_json)
        _say([] if as_json else display.sums(sheet))
        return verdict

    def conclude(sheet: Page) -> Status:
        corrections.make(sheet.game)
        verdict = deliver(sheet, force)
        if not as_json and views.has_room_left(sheet.game):
            given: dict[str, Sequence[object] | None] = {"--page": [sheet.number], "--players": [players]}
            given |= {"--rules": [rules], "--drop": drops, "--add": adds, "--set": sets}
            same = [word for flag in given for value in given[flag] or () if value for word in (flag, value)]
            command = (
                [file_argument(save)]
                if save
                else [file_argument(sheet.source), *same, *["--accept"] * accept]
            )
            say(f"There is still room to draw. To see where: referee molecule moves {in_shell(*command)}")
        if may_ask and any(question.atom or question.doubt for question in views.questions(sheet.game)):
            from referee.cli.molecule import prompt

            if prompt.ask_questions(sheet, annotate):
                verdict = deliver(sheet, force=True)  # it replaces only the files written a moment ago
                if not save:
                    prompt.offer_to_save(sheet)
        _say([] if as_json else display.how_to_answer(sheet, verdict, annotate))
        return verdict.status

    _each_sheet(paths, opening, conclude, page, one_only, as_json)


def try_move(
    name: SheetArgument,
    words: Annotated[
        list[str],
        typer.Argument(
            metavar="MOVE",
            help='Such as "red 3 on 12", "red 2 at 80,40", "red 5", "red block" or "red pass". '
            "score --annotate shows the atoms' numbers.",
        ),
    ],
    sets: SetOption = None,
    adds: AddOption = None,
    drops: DropOption = None,
    accept: AcceptOption = False,
    players: PlayersOption = None,
    rules: RulesOption = None,
    reader: ReaderOption = Reader.BOTH,
    page: PageOption = None,
    as_json: JsonOption = False,
) -> None:
    """Say whether one move may be made, and why. Nothing is written."""

    def show(sheet: Page) -> Status:
        _Corrections(sets, adds, drops, accept).make(sheet.game)
        if isinstance(move := sheet.game.parse_move(" ".join(words)), games.Step):
            raise Unreadable("bad-move", "that is a correction; give it with --set, --add or --drop")
        verdict = sheet.verdict(sheet.game.try_move(move))
        if as_json or any(fault.line for fault in verdict.faults):
            report(verdict, as_json)
        else:
            reasons = tuple(fault.reworded(games.sentence(fault.message)) for fault in verdict.faults)
            report(replace(verdict, source=None, faults=reasons))
        _say([] if as_json else display.corrections_for(verdict))
        return verdict.status

    def opening(name: str) -> games.Pages:
        return games.open_file(name, Setup(games.parse_seats(players), rules, reader))

    _each_sheet([name], opening, show, page, True, as_json, **games.TRY_DETAILS)


def moves(
    name: SheetArgument,
    annotate: AnnotateOption = None,
    sets: SetOption = None,
    adds: AddOption = None,
    drops: DropOption = None,
    accept: AcceptOption = False,
    players: PlayersOption = None,
    rules: RulesOption = None,
    reader: ReaderOption = Reader.BOTH,
    page: PageOption = None,
    force: ForceOption = False,
    as_json: JsonOption = False,
) -> None:
    """Show where each player can still draw, and whether the game is over."""
    corrections = _Corrections(sets, adds, drops, accept)

    def opening(name: str) -> games.Pages:
        check_outputs(name, annotate, None, force)
        return games.open_file(name, Setup(games.parse_seats(players), rules, reader))

    def show(sheet: Page) -> Status:
        corrections.make(sheet.game)
        found = views.open_moves(sheet.game)
        if annotate:
            sheet.annotate(annotate, replace=force, with_moves=True)
        report(sheet.verdict(found.verdict), as_json)
        _say([] if as_json else display.open_moves(found))
        return found.verdict.status

    one_only = bool(annotate or any(corrections))
    _each_sheet([name], opening, show, page, one_only, as_json, open_moves=[], closed_atoms=[], turn=None)


def _each_sheet(
    names: Sequence[str],
    opening: Callable[[str], games.Pages],
    act: Callable[[Page], Status],
    only: int | None,
    one_needed: bool,
    as_json: bool,
    **blank_details: Any,
) -> None:
    """Gives every sheet its verdict, whatever goes wrong with another, and then exits."""
    statuses: list[Status] = []
    warned: set[str] = set()

    def heading(name: str, page: int | None) -> None:
        if (len(names) > 1 or page) and not as_json:
            say("\n" if statuses else "", Styled(f"{name}, page {page}" if page else name, bold=True))

    def refuse(error: RefereeError, name: str, page: int | None) -> None:
        report(refusal(error, name, "molecule", page=page, **blank_details), as_json)
        statuses.append(error.status)

    for name in names:
        try:
            pages = opening(name)
            numbers = pages.numbers(only, one_needed)
        except RefereeError as error:
            heading(name, None)
            refuse(error, name, None)
            continue
        for number in numbers:
            heading(name, pages.label(number))
            try:
                sheet = pages.read(number)
                for warning in (warning for warning in sheet.warnings if warning not in warned):
                    warn(warning)
                warned.update(sheet.warnings)
                statuses.append(act(sheet))
            except RefereeError as error:
                refuse(error, name, pages.label(number))
    finish(statuses)


def _say(lines: Iterable[str]) -> None:
    for line in lines:
        say(line)
