"""`referee scrabble table`: the interactive scorepad."""

import math
import os
import threading

from referee.app.scrabble import games, views
from referee.app.scrabble.clock import Clock
from referee.app.scrabble.games import Scrabble, Setup
from referee.app.table import Table
from referee.cli.advice import IF_REAL
from referee.cli.output import Styled, ask, located, report, say, warn
from referee.cli.scrabble import display
from referee.cli.scrabble.game import start
from referee.cli.scrabble.options import (
    BoardOption,
    DealOption,
    ModeOption,
    PlayersOption,
    RecordArgument,
    ReferenceOption,
    RoundsOption,
    RulesOption,
    ScoresOption,
    SeedOption,
)
from referee.core.record import parse_setting
from referee.core.verdict import RefereeError

WARNING_SECONDS = 10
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
  accept XeF2   count a compound that your group agrees is real; its name may follow
  add XeF2      the same for later games too, in your house rules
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
    rounds: RoundsOption = None,
) -> None:
    """Keep score at the table, turn by turn. It saves after each turn, and resumes FILE if it exists."""
    if os.path.lexists(file):
        kept = games.open_table(file)
        if any((players, mode, rules, reference, deal, seed is not None, board, scores, rounds)):
            warn(f"{file} exists, so the game resumes with the players and rules that it has.")
        display.show_opening(kept, {})
    else:
        players = players or ask("Who plays? Give two to four names with commas between them: ") or ""
        setup = Setup(players, mode or (), rules, reference, deal, seed, rounds, scores=scores)
        kept = start(file, setup, board)
    say('Type a play such as "8G H2O", or "help".')
    display.warn_about_file(kept)
    try:
        _run(kept, Clock(kept))
    finally:
        say(f"The game is saved in {file}.")


def _run(table: Table[Scrabble], clock: Clock) -> None:
    if not (view := _show_board(table.game)).to_move:
        say(view.standing)
    while (typed := _ask(table, clock)) is not None and typed.lower() not in ("quit", "exit", "q"):
        try:
            if typed and not _obey(table, typed):
                _play(table, clock, typed)
        except RefereeError as error:
            display.show_refusal(error, add=_adding)


def _ask(table: Table[Scrabble], clock: Clock) -> str | None:
    if (mover := table.game.to_move) is None:
        return ask("The game is over. left, undo or quit> ")
    if not clock.timed:
        return ask(f"{mover}> ")
    # No system can cut a read short portably, so a thread watches the clock meanwhile.
    answered = threading.Event()
    turns = len(table.game.turns)
    prompt = f"{mover} ({math.ceil(clock.left)} s)> "
    watcher = threading.Thread(target=_watch, args=(clock, answered))
    clock.start()
    watcher.start()
    try:
        typed = ask(prompt)
    finally:
        answered.set()
        watcher.join()
        clock.stop()
    if typed is None or len(table.game.turns) == turns:
        return typed
    # The turn ended meanwhile. What was being typed must not become the next player's move.
    display.show_position(views.view(table.game))
    return typed if typed.lower() in ("undo", "quit") else ""


def _watch(clock: Clock, answered: threading.Event) -> None:
    if clock.left > WARNING_SECONDS:
        if answered.wait(clock.left - WARNING_SECONDS):
            return
        say(Styled(f"\n{WARNING_SECONDS} seconds left.", "yellow", bold=True))
    while clock.left > 0:
        if answered.wait(clock.left):
            return
    try:
        if late := clock.expire():
            say(Styled(f"\nTime is up, so {late} passes. Press Enter to go on.", "red", bold=True))
    except RefereeError as error:
        say(Styled(f"\nTime is up, but {located(error.fault, error.source)}", "red", bold=True))


def _obey(table: Table[Scrabble], typed: str) -> bool:
    """False if the line is no command."""
    if setting := parse_setting(typed, table.game.players):
        table.write(setting.key, setting.text)
        display.show_setting(table.game, setting.key, setting.text)
        return True
    word, _, rest = typed.partition(" ")
    name, colon, _ = typed.partition(":")
    # A player may be called "Check", and then has a colon after their name.
    is_player = colon and " ".join(name.split()).casefold() in map(str.casefold, table.game.players)
    match "" if is_player else word.lower():
        case "help":
            say(HELP)
        case "board" | "show" | "score":
            table.reload()
            _show_board(table.game)
        case "check":
            report(games.check(table.game, rest.strip()), add=_adding)
        case "try":
            display.show_trial(games.try_typed(table.game, rest), _adding)
        case "add":
            _add(table, rest)
        case "hint":
            display.show_hints(views.hints(table.game, _HINTS, rest.strip()))
        case "undo":
            for line in table.undo():
                say(f"Took back {line}")
            _show_board(table.game)
        case "pause":
            ask("The timer stands still. Press Enter to go on. ")
        case _:
            return False
    return True


def _adding(formula: str) -> str:
    formula = "".join(formula.split())
    return f"{IF_REAL}: type accept {formula}. For later games too: type add {formula}"


def _add(table: Table[Scrabble], typed: str) -> None:
    from referee.app.scrabble.compounds import NewCompound, add_to_game  # the YAML reader is slow to import
    from referee.cli.scrabble.compounds import show_addition

    formula, _, name = typed.strip().partition(" ")
    addition = add_to_game(table.path, NewCompound(formula, name.strip(" \"'") or None))
    table.reload()
    show_addition(addition)
    if addition.added:
        say("It counts from now on, so the play can be made.")


def _play(table: Table[Scrabble], clock: Clock, typed: str) -> None:
    before = views.view(table.game).board
    try:
        made, *_ = clock.play(table.game.parse_move(typed))
    except RefereeError as error:
        display.show_refusal(error, "Not played: ", _adding)
        return
    if (board := views.view(table.game).board) and board != before:
        display.show_board(board, table.game)
    display.show_move(table.game, table.game.write_move(made), _adding)


def _show_board(game: Scrabble) -> views.GameView:
    if (view := views.view(game)).board:
        display.show_board(view.board, game)
    display.show_position(view)
    return view
