"""`referee elementis boards`."""

from pathlib import Path
from typing import Annotated

import typer

from referee.app.elementis.kit import write_page
from referee.app.elementis.views import BoardView, board_view, built_in_boards
from referee.cli.elementis.terminal import show_board
from referee.cli.output import ForceOption, Styled, say, wrote_page
from referee.core.words import counted, listing


def boards(
    name: Annotated[
        str | None, typer.Argument(metavar="[NAME]", help="One board, or a size such as 7x5.")
    ] = None,
    page: Annotated[
        str | None, typer.Option(metavar="FILE.html", help="Write a blank board to print for paper play.")
    ] = None,
    force: ForceOption = False,
) -> None:
    """Show the built-in boards, or make a blank one to print."""
    if page is not None:
        write_page(Path(page), board_view(name) if name else board_view(), replace=force)
        wrote_page(page)
    elif name:
        _show(board_view(name))
    else:
        for built_in in built_in_boards():
            _show(built_in)
            say()
        say(f"Play on one by its name, as in: referee elementis play --board {built_in.name}")
        say(f"Print one, as in: referee elementis boards {built_in.name} --page {built_in.name}.html")


def _show(board: BoardView) -> None:
    seats = board.equal_turns_for
    turns = f", equal turns for {listing(seats, 'or')} players" if seats else ""
    default = " (the default)" if board.is_default else ""
    say(Styled(board.name, bold=True), f"{default} has {counted(board.cells, 'cell')}{turns}")
    show_board(board.rows)
