"""`referee scrabble table`: the interactive scorepad."""

import math
import os

from referee.app.scrabble.opening import Setup
from referee.app.scrabble.table import Table
from referee.cli.output import Styled, ask, located, report, say, warn
from referee.cli.scrabble import display
from referee.cli.scrabble.clock import WARNING_SECONDS, running
from referee.cli.scrabble.keep import taking_over
from referee.cli.scrabble.options import (
    BoardOption,
    DealOption,
    ModeOption,
    PlayersOption,
    RecordArgument,
    ReferenceOption,
    RulesOption,
    ScoresOption,
    SeedOption,
    player_names,
)
from referee.core.retired.asides import parse_aside
from referee.core.verdict import RefereeError
from referee.scrabble.records.scorepad import parse_entry
from referee.scrabble.records.tiles import parse_tiles

_HINTS = 3
HELP = """\
  8G H2O        play across from row 8, column G; G8 H2O plays down
  8G H2O*       a star marks a blank
  exchange H,O  or a number, exchange 2, when you have your own tiles
  pass
  challenge     in challenge mode; with more than two players, Ben: challenge
  end           stop here; the scores decide the game
  left H,O      the tiles left on a rack at the end
  check NaCl    ask about a formula
  try 8G H2O    ask about a play without making it
  add XeF2      count a compound that your group agrees is real; its name may follow
  note: ...     free text for the record; also date:, event:, round: and table:
  hint H,H,O,*  the best plays; a dealt rack need not be typed
  pause         stop the timer
  board, undo, help, quit"""


def table(
    file: RecordArgument,
    players: PlayersOption = None,
    mode: ModeOption = None,
    rules: RulesOption = None,
    reference: ReferenceOption = None,
    deal: DealOption = False,
    seed: SeedOption = None,
    board: BoardOption = None,
    scores: ScoresOption = None,
) -> None:
    """Keep score at the table, turn by turn. It saves after each turn, and resumes FILE if it exists."""
    if os.path.lexists(file):
        game = Table.open(file)
        if players or mode or rules or reference or deal or seed is not None or board or scores:
            warn(f"{file} exists, so the game resumes with the players and rules that it has.")
    else:
        players = players or ask("Who plays? Give two to four names with commas between them: ") or ""
        setup = Setup(player_names(players), mode or (), rules, reference, deal, seed)
        game = Table.start(file, taking_over(setup, board, scores))
    display.show_opening(game)
    display.show_remarks(game)
    say('Type a play such as "8G H2O", or "help".')
    display.warn_about_file(game)
    try:
        _run(game)
    finally:
        say(f"The game is saved in {file}.")


def _run(game: Table) -> None:
    _show_board(game)
    if not game.view().to_move:
        say(game.view().standing)
    while (typed := _ask(game)) is not None and typed.lower() not in ("quit", "exit", "q"):
        try:
            if typed and not _obey(game, typed):
                _play(game, typed)
        except RefereeError as error:
            display.show_refusal(error, add=_adding)


def _ask(game: Table) -> str | None:
    mover = game.view().to_move
    if mover is None:
        return ask("The game is over. left, undo or quit> ")
    if not game.timed:
        return ask(f"{mover}> ")
    clock = game.clock
    prompt = f"{mover} ({math.ceil(clock.left)} s)> "
    with running(clock, _warn_of_time, lambda: _time_is_up(game)):
        typed = ask(prompt)
    if typed is None or game.clock is clock:
        return typed
    # The turn ended meanwhile. What was being typed must not become the next player's move.
    display.show_position(game.view())
    return typed if typed.lower() in ("undo", "quit") else ""


def _warn_of_time() -> None:
    say(Styled(f"\n{WARNING_SECONDS} seconds left.", "yellow", bold=True))


def _time_is_up(game: Table) -> None:
    try:
        if passed := game.expire():
            say(Styled(f"\nTime is up, so {passed.player} passes. Press Enter to go on.", "red", bold=True))
    except RefereeError as error:
        say(Styled(f"\nTime is up, but {located(error.fault, error.source)}", "red", bold=True))


def _obey(game: Table, typed: str) -> bool:
    """False if the line is no command."""
    if aside := parse_aside(typed, game.players):
        game.write(aside)
        display.show_aside(aside, game.view())
        return True
    word, _, rest = typed.partition(" ")
    # A player may be called "Check", and then has a colon after their name.
    match "" if _starts_with_name(typed, game) else word.lower():
        case "help":
            say(HELP)
        case "board" | "show" | "score":
            game.reload()
            _show_board(game)
        case "check":
            report(game.check(rest.strip()), add=_adding)
        case "try":
            display.show_trial(game.try_move(parse_entry(rest, game.players)), _adding)
        case "add":
            _add(game, rest)
        case "hint":
            display.show_hints(game.hints(_HINTS, parse_tiles(rest.strip())))
        case "undo":
            for line in game.undo():
                say(f"Took back {line}")
            _show_board(game)
        case "pause":
            ask("The timer stands still. Press Enter to go on. ")
        case _:
            return False
    return True


def _starts_with_name(typed: str, game: Table) -> bool:
    name, colon, _ = typed.partition(":")
    return bool(colon) and " ".join(name.split()).casefold() in map(str.casefold, game.players)


def _adding(formula: str) -> str:
    return f"type add {''.join(formula.split())}"


def _add(game: Table, typed: str) -> None:
    from referee.app.scrabble.compounds import NewCompound  # the YAML reader is slow to import

    formula, _, name = typed.strip().partition(" ")
    addition = game.add_compound(NewCompound(formula, name.strip(" \"'") or None))
    display.show_addition(addition)
    if addition.added:
        say("It counts from now on, so the play can be made.")


def _play(game: Table, typed: str) -> None:
    try:
        move = game.play(parse_entry(typed, game.players))
    except RefereeError as error:
        display.show_refusal(error, "Not played: ", _adding)
        return
    if move.board_changed:
        display.show_board(game.board())
    display.show_move(move, game.view(), _adding)


def _show_board(game: Table) -> None:
    if game.has_board:
        display.show_board(game.board())
    display.show_position(game.view())
