"""The board, the scores and each move, for people."""

from collections.abc import Sequence
from dataclasses import replace

from referee.app.scrabble import views
from referee.app.scrabble.games import Scrabble
from referee.app.table import Table
from referee.cli.advice import Adding, advised
from referee.cli.output import STATUS_COLOURS, Styled, located, report, say, warn
from referee.core.players import score_line
from referee.core.verdict import Note, RefereeError, Verdict
from referee.core.words import counted, listing

_COLOURS = {"2t": "cyan", "3t": "blue", "2f": "magenta", "3f": "red", ".": None}


def show_board(rows: Sequence[Sequence[str]], game: Scrabble) -> None:
    heading, *lines = views.printed_board(rows, game.rules)
    say(*heading)
    for label, *squares in lines:
        say(label, *map(_coloured, squares))
    say(f"    {views.LEGEND}")


def _coloured(square: str) -> Styled:
    mark = square.strip()
    return Styled(square, _COLOURS[mark]) if mark in _COLOURS else Styled(square, "yellow", bold=True)


def show_opening(table: Table[Scrabble], drawn: dict[str, str]) -> None:
    game = table.game
    modes = f" Mode: {', '.join(game.rules.modes)}." if game.rules.modes else ""
    say(f"{table.path} keeps the score for {listing(game.players)}.{modes}")
    if drawn:
        draws = listing(f"{player} draws {tile}" for player, tile in drawn.items())
        say(f"{draws}. The lowest atomic number goes first.")
    for note in without_ending(game.verdict()).notes:
        say(note)


def without_ending(verdict: Verdict) -> Verdict:
    """`show_position` says which racks are still to subtract."""
    return replace(verdict, notes=tuple(n for n in verdict.notes if n.code != "racks-unknown"))


def show_position(view: views.GameView) -> None:
    """The scores, and what happens next."""
    if mover := view.to_move:
        bag = "" if view.bag is None else f" {counted(view.bag, 'tile')} in the bag."
        say(f"{score_line(view.scores)}.{bag} {mover} to play.")
        if view.rack:
            say(f"{mover}'s rack: ", Styled(" ".join(view.rack), bold=True))
        if view.rounds_left == 1:
            say("The game is in its last round.")
        return
    for step in view.ending:
        say(step)
    if view.challengers:
        say("The last play can still be challenged.")


def show_standing(view: views.GameView) -> None:
    if not view.to_move:
        say(Styled(view.standing, "green", bold=True))
    show_position(view)


def show_move(game: Scrabble, line: str, add: Adding) -> None:
    """What the move that was just made did, and the position after it."""
    if turn := views.move_view(game):
        show_turn(turn)
        if turn.objection:
            say(f"  {advised(turn.objection, None, add).message}")
    else:
        say(f"Added {line}")
    show_standing(views.view(game))


def show_setting(game: Scrabble, key: str, value: str) -> None:
    say(f"Added {key}: {value}")
    if key == "result":
        show_standing(views.view(game))


def show_turn(turn: views.TurnView) -> None:
    say(Styled(turn.headline, "green" if turn.steps else None, bold=True))
    for step in turn.steps:
        say(f"  {step}")


def show_trial(verdict: Verdict, add: Adding) -> None:
    """A wrong claim has the arithmetic in its fault."""
    steps = [] if verdict.faults else [Note("step", f"  {step}") for step in verdict.details["arithmetic"]]
    report(replace(verdict, notes=(*steps, *verdict.notes)), add=add)


def show_hints(found: views.HintsView) -> None:
    if found.hints:
        say(Styled(f"The best play is {found.hints[0].label}, for {found.hints[0].points}.", "green", True))
    else:
        say(Styled(f"No formula can be played with {','.join(found.rack)}; exchange or pass.", bold=True))
    for number, hint in enumerate(found.hints, 1):
        say(f"{number:>2}. {hint.label} +{hint.points}, with {','.join(hint.tiles)}")
        for step in hint.steps:
            say(f"      {step}")
    for note in found.notes:
        say(note)


def show_refusal(error: RefereeError, lead: str = "", add: Adding | None = None) -> None:
    """A fault in the file names its line. One in what was typed has the `lead` before it."""
    for fault in (error.fault, *error.further):
        text = located(fault, error.source, add)
        say(Styled(text if error.source else f"{lead}{text}", STATUS_COLOURS[error.status], bold=True))


def warn_about_file(table: Table[Scrabble]) -> None:
    for fault in table.verdict().faults:
        warn(located(fault, str(table.path)))
    for note in table.document.notes:
        warn(note)
