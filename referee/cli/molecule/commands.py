"""`referee molecule score`, `try` and `moves`."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import wraps
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from typer import Argument, Option

from referee.app.games import refusal
from referee.app.molecule import games, views
from referee.app.molecule.games import Page, Reader, Setup
from referee.app.printing import check_outputs
from referee.cli.advice import file_argument, in_shell
from referee.cli.molecule import display
from referee.cli.output import ForceOption, JsonOption, Styled, finish, interactive, report, say, warn
from referee.core.verdict import RefereeError, Status, Unreadable, Verdict

SheetArgument = Annotated[str, Argument(metavar="PHOTO_OR_RECORD", help="The sheet as it stands.")]
AnnotateOption = Annotated[
    Path | None, Option(metavar="FILE", readable=False, help="Draw the verdict into this .png or .jpg.")
]


class _Options(NamedTuple):
    """Those of every command: what to correct on a sheet, and how to read it."""

    set: Annotated[
        list[str] | None, Option(metavar="ATOM=WHAT", help='Correct an atom: 17=4, 9=red, "9=on 12" or 9=ok.')
    ] = None
    add: Annotated[
        list[str] | None,
        Option(metavar="ATOM", help='Add a missed atom: "red 4 touching 12,13" or "red 4 at 1200,850".'),
    ] = None
    drop: Annotated[list[int] | None, Option(metavar="NUMBER", help="Take away what is no atom.")] = None
    accept: Annotated[
        bool, Option("--accept", help="You have checked the doubts about the whole sheet, and all is well.")
    ] = False
    players: Annotated[
        str | None, Option(metavar="PENS", help="The pens, such as red,blue, or Ada=red,Ben=blue.")
    ] = None
    rules: Annotated[
        Path | None, Option(metavar="FILE", readable=False, help="House rules that set the tolerances.")
    ] = None
    reader: Annotated[Reader, Option(case_sensitive=False, help="What reads the numbers.")] = Reader.BOTH
    page: Annotated[int | None, Option(metavar="N", min=1, help="Only this page of a PDF or TIFF.")] = None
    as_json: JsonOption = False

    @property
    def corrects(self) -> bool:
        return bool(self.set or self.add or self.drop or self.accept)

    def correct(self, game: games.Molecule) -> None:
        """In this order, so that an atom which is added can be named as a supporter."""
        games.correct(
            game,
            *map(games.DropAtom, dict.fromkeys(self.drop or ())),
            *(games.parse_add(text, game.sheet) for text in self.add or ()),
            *(games.parse_set(text, game.sheet) for text in self.set or ()),
            *[games.AcceptDoubt()] * self.accept,
        )

    def repeated_for(self, sheet: Page) -> list[object]:
        """The words that give another command the same sheet."""
        given: dict[str, Sequence[object] | None] = {"--page": [sheet.number], "--players": [self.players]}
        given |= {"--rules": [self.rules], "--drop": self.drop, "--add": self.add, "--set": self.set}
        words = [word for flag in given for value in given[flag] or () if value for word in (flag, value)]
        return [file_argument(sheet.source), *words, *["--accept"] * self.accept]


def _with_options(command: Callable[..., None]) -> Callable[..., None]:
    """Typer sees each field of `_Options` in place of the command's first parameter."""

    @wraps(command)
    def run(*arguments: Any, **given: Any) -> None:
        options = _Options(**{name: given.pop(name) for name in _Options._fields if name in given})
        command(options, *arguments, **given)

    _, *own = inspect.signature(command).parameters.values()
    vars(run)["__signature__"] = inspect.Signature([*own, *inspect.signature(_Options).parameters.values()])
    return run


@_with_options
def score(
    options: _Options,
    paths: Annotated[list[str], Argument(metavar="PHOTO_OR_RECORD", help="Each gets its own verdict.")],
    annotate: AnnotateOption = None,
    save: Annotated[
        Path | None, Option(metavar="FILE", readable=False, help="Write the sheet as a record to edit.")
    ] = None,
    ask: Annotated[bool, Option(help="On a terminal, offer to ask the questions.")] = True,
    force: ForceOption = False,
) -> None:
    """Score a sheet from a photo or a record, and check it against the rules."""
    if len(paths) > 1 and (annotate or save or options.corrects):
        message = "--annotate, --save, --set, --add, --drop and --accept take one photo or record at a time"
        raise Unreadable("bad-usage", message)
    games.parse_seats(options.players)  # a slip there is told once, not for every file

    def deliver(sheet: Page, force: bool) -> Verdict:
        if annotate:
            sheet.annotate(annotate, replace=force)
        if save:
            sheet.save(save, replace=force)
        display.show(verdict := sheet.verdict(), options.as_json, display.sums(sheet))
        return verdict

    def conclude(sheet: Page) -> Status:
        verdict = deliver(sheet, force)
        if options.as_json:
            return verdict.status
        if views.has_room_left(sheet.game):
            words = [file_argument(save)] if save else options.repeated_for(sheet)
            say(f"There is still room to draw. To see where: referee molecule moves {in_shell(*words)}")
        if ask and len(paths) == 1 and interactive():
            from referee.cli.molecule import prompt

            if prompt.ask_questions(sheet, annotate):
                verdict = deliver(sheet, force=True)  # it replaces only the files written a moment ago
                if not save:
                    prompt.offer_to_save(sheet)
        for line in display.how_to_answer(sheet, verdict, annotate):
            say(line)
        return verdict.status

    _each_sheet(paths, options, conclude, {}, annotate, save, force)


@_with_options
def try_move(
    options: _Options,
    name: SheetArgument,
    words: Annotated[
        list[str],
        Argument(
            metavar="MOVE",
            help='Such as "red 3 on 12", "red 2 at 80,40", "red 5", "red block" or "red pass". '
            "score --annotate shows the atoms' numbers.",
        ),
    ],
) -> None:
    """Say whether one move may be made, and why. Nothing is written."""

    def answer(sheet: Page) -> Status:
        if isinstance(move := sheet.game.parse_move(" ".join(words)), games.Step):
            raise Unreadable("bad-move", "that is a correction; give it with --set, --add or --drop")
        verdict = sheet.verdict(sheet.game.try_move(move))
        if not (options.as_json or any(fault.line for fault in verdict.faults)):
            reasons = tuple(fault.reworded(games.sentence(fault.message)) for fault in verdict.faults)
            verdict = replace(verdict, source=None, faults=reasons)
        display.show(verdict, options.as_json, display.corrections_for(verdict))
        return verdict.status

    _each_sheet([name], options, answer, games.TRY_DETAILS, one_needed=True)


@_with_options
def moves(
    options: _Options, name: SheetArgument, annotate: AnnotateOption = None, force: ForceOption = False
) -> None:
    """Show where each player can still draw, and whether the game is over."""

    def answer(sheet: Page) -> Status:
        found = views.open_moves(sheet.game)
        if annotate:
            sheet.annotate(annotate, replace=force, with_moves=True)
        display.show(sheet.verdict(found.verdict), options.as_json, display.open_moves(found))
        return found.verdict.status

    blank_details: dict[str, Any] = {"open_moves": [], "closed_atoms": [], "turn": None}
    _each_sheet([name], options, answer, blank_details, annotate, force=force)


def _each_sheet(
    names: Sequence[str],
    options: _Options,
    act: Callable[[Page], Status],
    blank_details: dict[str, Any],
    annotate: Path | None = None,
    save: Path | None = None,
    force: bool = False,
    one_needed: bool = False,
) -> None:
    """Gives every sheet its verdict, whatever goes wrong with another, and then exits."""
    statuses: list[Status] = []
    warned: set[str] = set()

    def heading(name: str, page: int | None) -> None:
        if (len(names) > 1 or page) and not options.as_json:
            say("\n" if statuses else "", Styled(f"{name}, page {page}" if page else name, bold=True))

    def refuse(error: RefereeError, name: str, page: int | None) -> None:
        report(refusal(error, name, "molecule", page=page, **blank_details), options.as_json)
        statuses.append(error.status)

    for name in names:
        try:
            check_outputs(name, annotate, save, force)
            setup = Setup(games.parse_seats(options.players), options.rules, options.reader)
            pages = games.open_file(name, setup)
            numbers = pages.numbers(options.page, bool(one_needed or annotate or save or options.corrects))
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
                options.correct(sheet.game)
                statuses.append(act(sheet))
            except RefereeError as error:
                refuse(error, name, pages.label(number))
    finish(statuses)
