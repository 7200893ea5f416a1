"""`referee kit`: everything that a table needs, as one page to print."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from referee.app.elementis import kit as elementis
from referee.app.molecule import kit as molecule
from referee.app.scrabble import kit as scrabble
from referee.cli.output import ForceOption, say, wrote_page
from referee.cli.scrabble.options import ModeOption, RulesOption


class Kit(StrEnum):
    SCRABBLE = "scrabble"
    MOLECULE = "molecule"
    ELEMENTIS = "elementis"


_HOLDS = {
    Kit.SCRABBLE: "the rules, the card, a periodic table, a scorepad, the board, racks and tiles",
    Kit.MOLECULE: "the rules, a true-size penny, and how to take the photo",
    Kit.ELEMENTIS: "the rules, a sheet of pieces for each player, and the board",
}
_OPTIONS = {
    "--mode": Kit.SCRABBLE,
    "--rules": Kit.SCRABBLE,
    "--board": Kit.ELEMENTIS,
    "--players": Kit.ELEMENTIS,
}


def kit(
    game: Annotated[
        Kit, typer.Argument(metavar="GAME", help="scrabble, molecule or elementis.", case_sensitive=False)
    ],
    page: Annotated[
        Path, typer.Option(metavar="FILE.html", help="The page to print from a browser.", readable=False)
    ],
    mode: ModeOption = None,
    rules: RulesOption = None,
    board: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="An Elementis board, or a size such as 7x5. May be repeated."),
    ] = None,
    players: Annotated[
        str | None,
        typer.Option(metavar="N", help="How many play Elementis: 2, which is the default, 3 or 4."),
    ] = None,
    force: ForceOption = False,
) -> None:
    """Write everything that a table needs, as one page to print.

    The Scrabble kit follows --mode and --rules, and the Elementis kit --board and --players.
    """
    given = {"--mode": mode, "--rules": rules, "--board": board, "--players": players}
    for option, owner in _OPTIONS.items():
        if given[option] and game is not owner:
            raise typer.BadParameter(f"only the {owner.capitalize()} kit takes this", param_hint=option)
    if game is Kit.SCRABBLE:
        scrabble.write_kit(page, mode or (), rules, replace=force)
    elif game is Kit.ELEMENTIS:
        elementis.write_kit(page, board or (), players, replace=force)
    else:
        molecule.write_kit(page, replace=force)
    wrote_page(page)
    say(f"It holds {_HOLDS[game]}.")
    say('Print on one side of A4 or Letter, at a scale of 100% and not "Fit to page".')
