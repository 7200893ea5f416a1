"""`read`: a board from a photo."""

from pathlib import Path
from typing import Annotated, Any

import typer

from referee.app.games import refusal
from referee.app.printing import check_outputs, write_output
from referee.app.scrabble import games, photo, photo_play
from referee.app.scrabble.formulas import load_rules
from referee.cli.advice import adding, file_argument, in_shell
from referee.cli.output import ForceOption, JsonOption, Styled, finish, report, say
from referee.cli.scrabble import display
from referee.cli.scrabble.options import ModeOption, RulesOption
from referee.core.verdict import RefereeError, Status, Unreadable, Verdict


def read(
    photos: Annotated[list[str], typer.Argument(metavar="PHOTO", help="Each gets its own verdict.")],
    new: Annotated[
        list[str] | None,
        typer.Option(metavar="SQUARES", help="Score the play that the tiles on these squares make: N2,O2"),
    ] = None,
    sets: Annotated[
        list[str] | None,
        typer.Option(
            "--set", metavar="SQUARE=TILE", help='Say what lies on a square: K1=Cl, "K1=Mg*" or H9=.'
        ),
    ] = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", readable=False, help="Write the position as a record.")
    ] = None,
    annotate: Annotated[
        Path | None,
        typer.Option(metavar="FILE", readable=False, help="Draw the verdict into this .png or .jpg."),
    ] = None,
    mode: ModeOption = None,
    rules: RulesOption = None,
    force: ForceOption = False,
    as_json: JsonOption = False,
) -> None:
    """Read a board from a photo, and judge every line on it or score one play."""
    one_only, statuses = bool(new or sets or save or annotate), list[Status]()
    if one_only and photos[1:]:
        raise Unreadable("bad-usage", "--new, --set, --save and --annotate take one photo at a time")
    blank: dict[str, Any] = {**(games.TRY_DETAILS if new else {}), **photo.READ_DETAILS}

    def judge(page: int) -> Verdict:
        agreed, picture = load_rules(mode or (), rules), file.open(page)
        reading = photo.look_at(picture).answered(dict(map(_answer, _items(sets))))
        verdict = photo_play.judge_new(reading, agreed, _items(new)) if new else photo.judge(reading, agreed)
        if annotate:
            write_output(annotate, photo.annotated(picture, verdict, annotate.suffix), replace=force)
        if save:
            photo.save(reading, agreed, save, rules, force)
        return verdict

    def tell(verdict: Verdict, name: str, page: int | None = None) -> None:
        if (photos[1:] or page) and not as_json:
            say("\n" if statuses else "", Styled(f"{name}, page {page}" if page else name, bold=True))
        verdict = verdict.of(name, {**verdict.details, "page": page})
        statuses.append(verdict.status)
        if as_json or not verdict.details["board"]:
            report(verdict, as_json, adding(None, rules))
        else:
            _show(verdict, mode or [], rules, save, annotate)

    for name in photos:
        try:
            check_outputs(name, annotate, save, force)
            file = photo.open_photo(Path(name))
            if one_only and file.pages > 1:
                raise Unreadable(
                    "one-board", f"the file has {file.pages} pages; these options take one board"
                )
        except RefereeError as error:
            tell(refusal(error, name, "scrabble", **blank), name)
            continue
        for page in range(1, file.pages + 1):
            try:
                verdict = judge(page)
            except RefereeError as error:
                verdict = refusal(error, name, "scrabble", **blank)
            tell(verdict, name, page if file.pages > 1 else None)
    finish(statuses)


def _items(options: list[str] | None) -> list[str]:
    """An option may be repeated, or hold a list."""
    return ",".join(options or ()).replace(" =", "=").replace("= ", "=").replace(",", " ").split()


def _answer(text: str) -> tuple[str, str]:
    square, equals, tile = text.partition("=")
    if not equals:
        raise Unreadable("bad-correction", "give the square and what lies on it, as in --set K1=Cl")
    return square, tile


def _show(
    verdict: Verdict, modes: list[str], rules: Path | None, save: Path | None, picture: Path | None
) -> None:
    details = verdict.details
    display.show_trial(verdict.of(None, {"arithmetic": [], **details}), adding(None, rules))
    display.show_board(details["board"], games.game_on(None, load_rules(modes, rules)))
    for line in details["lines"]:
        named = f" ({line['name']})" if line["name"] else ""
        state = {True: "", False: ": not valid", None: ": not judged yet"}[line["valid"]]
        say(f"  {line['squares'][0]:>3} to {line['squares'][-1]:<3}  {line['formula']}{named}{state}")
    if asked := next((question for question in details["questions"] if question["squares"]), None):
        example = f"{asked['squares'][0]}={next(iter(asked['choices']), 'O*')}"
        say(f"To answer, add an option for each square, as in: {in_shell('--set', example)}")
    for path in filter(None, (picture, save)):
        say(f"Wrote {file_argument(path)}.")
    if save and asked:
        say("Before you use the position, write the answer in place of each ? and each lone * in it.")
