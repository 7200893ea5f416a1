"""`try`, `new`, `play`, `show`, `undo` and `hint`: a game, one command at a time."""

import re
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from referee.app.archive.search import names_photo
from referee.app.games import refusal
from referee.app.scrabble import games, views
from referee.app.scrabble.formulas import Agreed, load_rules
from referee.app.scrabble.games import Scrabble, Setup
from referee.app.table import Table
from referee.cli.advice import adding
from referee.cli.output import ForceOption, JsonOption, finish, report, say, warn
from referee.cli.scrabble import display
from referee.cli.scrabble.options import (
    BoardOption,
    DealOption,
    ModeOption,
    RecordArgument,
    ReferenceOption,
    RoundsOption,
    RulesOption,
    ScoresOption,
    SeedOption,
)
from referee.core import limits
from referee.core.record import parse_setting
from referee.core.verdict import RefereeError, Status, Unreadable, Verdict, in_file

STANDARD_INPUT = "-"
_SQUARE = r"(?:[0-9]{1,2}[A-Oa-o]|[A-Oa-o][0-9]{1,2})"
_PLAY = rf"{_SQUARE} +[A-Za-z(]"
_BETWEEN_PLAYS = rf"[,;]\s*(?={_PLAY})"


def try_move(
    play: Annotated[
        list[str],
        typer.Argument(metavar="PLAY", help='"8G H2O" runs across from row 8, column G, and "G8 H2O" down.'),
    ],
    board: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="A board of 15 rows, a record or a photo, or - to paste one."),
    ] = None,
    on: Annotated[
        list[str] | None,
        typer.Option(metavar="PLAY", help='A formula that lies near the play, as in "8G H2O". Repeat it.'),
    ] = None,
    mode: ModeOption = None,
    rules: RulesOption = None,
    reference: ReferenceOption = None,
    as_json: JsonOption = False,
) -> None:
    """Say whether one play may be made, and what it scores. Nothing is saved."""
    add = adding(None if board == STANDARD_INPUT else board, rules, reference)
    try:
        _require_quotes(play, on or ())
        agreed = Agreed(mode or (), rules, reference)
        if board and names_photo(board) and not on:
            game, verdict = _try_on_photo(Path(board), agreed, " ".join(play))
        else:
            game = open_board(board, agreed)
            if lying := [one for typed in on or () for one in re.split(_BETWEEN_PLAYS, typed)]:
                game = games.with_tiles(game, lying)
            verdict = games.try_typed(game, " ".join(play))
    except RefereeError as error:
        report(refusal(error, board if as_json else None, "scrabble", **games.TRY_DETAILS), as_json, add)
        finish([error.status])
    if as_json:
        report(replace(verdict, source=board), as_json, add)
    else:
        display.show_trial(verdict, add)
        display.show_board(verdict.details["board"], game)
    finish([verdict.status])


def _try_on_photo(path: Path, agreed: Agreed, typed: str) -> tuple[Scrabble, Verdict]:
    from referee.app.scrabble import photo, photo_play

    game = open_board(None, agreed)
    with in_file(path):
        reading = photo.read_photo(path)
    return game, photo_play.try_typed(reading, game.rules, typed)


def _require_quotes(play: Sequence[str], on: Sequence[str]) -> None:
    """Otherwise the words of another formula would be taken for a part of the play."""
    several = sum(bool(re.match(_PLAY, word)) for word in play) > 1
    if several or any(re.fullmatch(_SQUARE, typed) for typed in on):
        message = "give one play, and each formula on the board in quotes with an --on of its own"
        raise Unreadable("bad-turn", f'{message}: --on "8G H2O"')


def open_board(board: str | None, agreed: Agreed) -> Scrabble:
    if board is None:
        return games.game_on(None, load_rules(*agreed))
    if names_photo(board):
        from referee.app.scrabble.photo_play import position_of

        return position_of(Path(board), load_rules(*agreed))
    if board != STANDARD_INPUT:
        return games.open_position(Path(board), agreed)
    if sys.stdin.isatty():
        warn("Type or paste the board, then press Ctrl-D (on Windows, Ctrl-Z and Enter).")
    with in_file(board):
        return games.read_position(sys.stdin.buffer.read(limits.TEXT_BYTES + 1), Path(), agreed)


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
    rounds: RoundsOption = None,
) -> None:
    """Start the record of a game."""
    setup = Setup(players, mode or (), rules, reference, deal, seed, rounds, scores=scores)
    table = start(file, setup, board, force)
    display.show_position(views.view(table.game))


def start(file: Path, setup: Setup, board: str | None, force: bool = False) -> Table[Scrabble]:
    if board:
        setup = setup._replace(board=open_board(board, Agreed(setup.modes, setup.rules, setup.reference)))
    table = Table.start(file, games.new_game(setup, file.parent), replace=force)
    display.show_opening(table, games.start_draw(setup, table.game.seed))
    return table


def play(
    file: RecordArgument,
    move: Annotated[
        list[str],
        typer.Argument(
            metavar="MOVE",
            help='"8G H2O" runs across from row 8, column G, and "G8 H2O" down. '
            'Or: pass, "exchange 3", challenge, "accept XeF6", "left H,O", end, "note: ...". '
            'A name may stand first: "Ben: challenge".',
        ),
    ],
    as_json: JsonOption = False,
) -> None:
    """Score a turn and add it to the record. An illegal one is explained and not added."""
    typed = " ".join(move)
    try:
        table = games.open_table(file)
        if setting := parse_setting(typed, table.game.players):
            table.write(setting.key, setting.text)
            line = f"{setting.key}: {setting.text}"
        else:
            made, *_ = table.play(table.game.parse_move(typed))
            line = table.game.write_move(made)
    except RefereeError as error:
        _refuse(error, file, as_json, "Not played: ")
    if as_json:
        report(_answer(table, f"Added {line}"), as_json)
    elif setting:
        display.show_setting(table.game, setting.key, setting.text)
    else:
        display.show_move(table.game, line, adding(file))
    display.warn_about_file(table)


def show(
    file: RecordArgument,
    turns: Annotated[bool, typer.Option("--turns", help="List every turn with its arithmetic.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Show the board and the scores."""
    try:
        table = Table.open(file, Scrabble)
        game, verdict = table.game, table.verdict()
    except RefereeError as error:
        _refuse(error, file, as_json)
    report(views.with_position(verdict, game) if as_json else display.without_ending(verdict), as_json)
    if not as_json:
        view = views.view(game)
        if view.board:
            display.show_board(view.board, game)
        for turn in game.turns if turns else game.turns[-1:]:
            display.show_turn(views.turn_view(turn))
        display.show_position(view)
    finish([verdict.status])


def undo(file: RecordArgument) -> None:
    """Take the last move out of the record."""
    for line in games.undo(file):
        say(f"Took back {line}")


def hint(
    file: RecordArgument,
    rack: Annotated[
        str | None,
        typer.Option(metavar="TILES", help='"H,H,O,O,C,Na,*", where * is a blank. Not needed if dealt.'),
    ] = None,
    top: Annotated[int, typer.Option(min=1, help="How many plays to list.")] = 5,
    as_json: JsonOption = False,
) -> None:
    """List the best legal plays for a rack on the current board."""
    try:
        table = games.open_table(file)
        found = views.hints(table.game, top, rack or "")
    except RefereeError as error:
        _refuse(error, file, as_json, rack=[], hints=[])
    if not as_json:
        display.show_hints(found)
        for note in table.document.notes:
            warn(note)
        return
    listed = [{"play": hint.play, "score": hint.points, "tiles": hint.tiles} for hint in found.hints]
    summary = f"The best play is {found.hints[0].play}." if found.hints else "No formula can be played."
    verdict = _answer(table, summary, rack=found.rack, hints=listed)
    report(replace(verdict, notes=(*found.notes, *table.document.notes)), as_json)


def _answer(table: Table[Scrabble], summary: str, **details: object) -> Verdict:
    """The verdict on a move or a hint, which wrong claims on earlier lines do not spoil."""
    verdict = views.with_position(table.verdict(), table.game, **details)
    return replace(verdict, status=Status.VALID, summary=summary, faults=())


def _refuse(error: RefereeError, file: Path, as_json: bool, lead: str = "", **details: object) -> NoReturn:
    if as_json:
        report(refusal(error, str(file), "scrabble", **details), as_json)
    else:
        placed = error.seen_from(error.source or str(file)) if error.fault.line else error
        display.show_refusal(placed, lead, adding(file))
    finish([error.status])
