"""The board, the scores and each move, for people."""

from dataclasses import replace
from typing import TYPE_CHECKING

from referee.app.scrabble.position import Trial
from referee.app.scrabble.views import BoardView, HintsView, MoveView, PositionView, TurnView
from referee.cli.advice import Adding, reworded
from referee.cli.output import STATUS_COLOURS, Styled, located, report, say, warn
from referee.core.retired.asides import Aside
from referee.core.retired.standings import score_line
from referee.core.verdict import RefereeError
from referee.core.words import counted, listing
from referee.scrabble.records.position import LEGEND
from referee.scrabble.rules.board import COLUMNS
from referee.scrabble.rules.premiums import PRINTED

if TYPE_CHECKING:
    from referee.app.scrabble.compounds import AdditionView
    from referee.app.scrabble.table import Table

_COLOURS = {"d": "cyan", "t": "blue", "D": "magenta", "T": "red"}
_PREMIUMS = {premium: Styled(mark, _COLOURS[premium]) for premium, mark in PRINTED.items()}
_CELL = 4


def show_board(board: BoardView) -> None:
    say("    " + "".join(column.ljust(_CELL) for column in COLUMNS).rstrip())
    for number, (row, premiums) in enumerate(zip(board.rows, board.premiums, strict=True), 1):
        marks = [
            _PREMIUMS.get(premium, Styled(".")) if cell == "." else Styled(cell, "yellow", True)
            for cell, premium in zip(row, premiums, strict=True)
        ]
        say(f"{number:>2}  ", *(mark._replace(text=mark.text.ljust(_CELL)) for mark in marks[:-1]), marks[-1])
    say(f"    {LEGEND}")


def show_opening(table: "Table") -> None:
    modes = f" Mode: {', '.join(table.modes)}." if table.modes else ""
    say(f"{table.path} keeps the score for {listing(table.players)}.{modes}")
    if table.drawn:
        draws = listing(f"{player} draws {tile}" for player, tile in table.drawn.items())
        say(f"{draws}. The lowest atomic number goes first.")


def show_position(position: PositionView) -> None:
    """The scores, and what happens next."""
    if mover := position.to_move:
        bag = "" if position.bag is None else f" {counted(position.bag, 'tile')} in the bag."
        say(f"{score_line(position.scores)}.{bag} {mover} to play.")
        if position.rack:
            say(f"{mover}'s rack: ", Styled(" ".join(position.rack), bold=True))
        return
    for step in position.ending:
        say(step)
    if position.open_to_challenge:
        say("The last play can still be challenged.")


def show_move(move: MoveView, position: PositionView, add: Adding) -> None:
    """What the move that was just entered did, and the position after it."""
    if move.turn:
        show_turn(move.turn, add)
    show_standing(position)


def show_aside(aside: Aside, position: PositionView) -> None:
    say(f"Added {aside}")
    if aside.key in ("end", "result"):
        show_standing(position)


def show_standing(position: PositionView) -> None:
    if not position.to_move:
        say(Styled(position.standing, "green", bold=True))
    show_position(position)


def show_turn(turn: TurnView, add: Adding | None = None) -> None:
    say(Styled(turn.headline, None if turn.points is None else "green", bold=True))
    for step in turn.steps:
        say(f"  {reworded(step, add)}")


def show_trial(trial: Trial, add: Adding) -> None:
    """A wrong claim has the arithmetic in its fault."""
    steps = [] if trial.verdict.faults else [f"  {step}" for step in trial.steps]
    report(replace(trial.verdict, source=None, notes=(*steps, *trial.verdict.notes)), add=add)


def show_addition(addition: "AdditionView") -> None:
    if addition.added:
        say(Styled(f"Added {addition.compound} to {addition.rules}.", "green", bold=True))
    else:
        say(f"{addition.compound} is listed already, so {addition.rules} is left as it was.")
    for note in addition.notes:
        say(note)


def show_hints(found: HintsView) -> None:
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


def show_remarks(table: "Table") -> None:
    for remark in table.remarks:
        say(remark)


def warn_about_file(table: "Table") -> None:
    for fault in table.faults:
        warn(located(fault, str(table.path)))
    for note in table.notes:
        warn(note)
